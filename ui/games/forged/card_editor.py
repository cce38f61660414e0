"""The form for a card or a consumable, beside the card as it will look."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.amounts import read_number
from tracker.engine.dice import Dice
from tracker.engine.records import MAX_STAT, new_id
from tracker.errors import InputError
from tracker.games.forged.rules.cards import BEATS, PHASE_NAMES, Card, Effect
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.views.hand import face
from tracker.language import _, number, pgettext
from ui.model import Model
from ui.widgets.basics import Combo, Spin, button, column, label, row
from ui.widgets.card_face import CardFace
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, LongText, required, text_field


def effect_names() -> dict[str, str]:
    return {kind: _(name) for kind, name in EFFECT_NAMES.items()}


def phase_names() -> dict[str, str]:
    return {phase: _(PHASE_NAMES[beat]) for phase, beat in BEATS.items()}


def effect_from(kind: Any, text: str) -> Effect:
    """Parse an effect. `text` is dice for damage and healing, a number for overheat, or a heavy trauma's name."""
    if kind in ("damage", "heal"):
        return Effect(kind, Dice.parse_dealt(text))
    if kind != "overheat":
        return Effect(kind, name=text if kind == "heavy_trauma" else "")
    if abs(amount := read_number(text)) > MAX_STAT:
        fault = _("{value} is not from {low} to {high}.")
        raise InputError(fault.format(value=number(amount), low=number(-MAX_STAT), high=MAX_STAT))
    return Effect(kind, amount=amount)


def amount_hint(kind: str) -> str:
    """Return a placeholder that shows what `effect_from` expects for this kind."""
    hints = {"overheat": "+3", "light_trauma": "", "heavy_trauma": pgettext("thing", "Name")}
    return hints.get(kind, _("7 or 2d4"))


def edit_card(parent: QWidget, model: Model, card: Card | None, done: Callable[[Card], object]) -> "CardEditor":
    """Open the editor on `card`, or on a new one if it is None. `done` receives the result."""
    card = card or Card(id=new_id(), name="", effects=(Effect("damage", Dice(1, 4)),))
    editor = CardEditor(parent, model, card, done)
    editor.open()
    return editor


class EffectRow(QWidget):
    changed = Signal()

    def __init__(self, effect: Effect, remove: Callable[["EffectRow"], None]) -> None:
        super().__init__()
        texts = {"damage": effect.dice.label, "heal": effect.dice.label, "overheat": str(effect.amount)}
        self.kind = Combo(effect_names(), effect.kind)
        self.amount = text_field(texts.get(effect.kind, effect.name))
        self.on = Combo({"target": _("on the target"), "self": _("on the user")}, effect.on)
        for widget, name in ((self.kind, _("What")), (self.amount, _("Amount")), (self.on, _("Target"))):
            widget.setAccessibleName(name)
        layout = row(
            self.kind, self.amount, self.on, button("×", lambda: remove(self), "small", _("Remove the effect"))
        )
        for index, stretch in enumerate((3, 2, 3)):
            layout.setStretch(index, stretch)
        self.setLayout(layout)
        for signal in (self.kind.currentIndexChanged, self.amount.textChanged, self.on.currentIndexChanged):
            signal.connect(self._on_edit)
        self._on_edit()

    def effect(self) -> Effect:
        return replace(effect_from(self.kind.value, self.amount.text().strip()), on=self.on.currentData())

    def _on_edit(self) -> None:
        self.amount.setPlaceholderText(amount_hint(self.kind.value))
        self.amount.setEnabled(self.kind.value != "light_trauma")
        self.changed.emit()


class CardEditor(Dialog):
    def __init__(self, parent: QWidget, model: Model, card: Card, done: Callable[[Card], object]) -> None:
        self._card = card
        fields = Fields()
        targets = {"any": _("anyone"), "self": _("only the user"), "unconscious": _("the unconscious")}
        self.name = fields.add(pgettext("thing", "Name"), text_field(card.title))
        self.consumable = fields.add("", QCheckBox(_("A consumable: fast, and used up")))
        self.cost = fields.add(_("AP"), Spin(0, MAX_STAT, card.cost))
        self.phase = fields.add(_("Phase"), Combo(phase_names(), card.phase))
        self.steps = fields.add(_("Steps"), Spin(0, MAX_STAT, card.steps))
        self.range = fields.add(_("Range"), Spin(0, MAX_STAT, card.range))
        self.target = fields.add(_("Target"), Combo(targets, card.target))
        self.area = fields.add("", QCheckBox(_("Everyone in the target's place")))
        self.consumable.setChecked(card.consumable)
        # Those who hold it keep it in a hand or in baggage, so it cannot change from one kind to the other.
        self.consumable.setEnabled(card.id not in model.state.cards)
        self.area.setChecked(card.area)
        self.effects: list[EffectRow] = []
        self._effects = column(spacing=4)
        self._add_button = button(_("Add an effect"), lambda: self._add(Effect("overheat", amount=1)))
        self.text = LongText(card.text, _("Text for the GM to apply by hand"))
        self.text.setFixedHeight(model.theme.px(56))
        self.face = CardFace(model.theme)
        self._about = label(role="dim", wrap=True)
        self._about.setFixedWidth(model.theme.px(150))
        for effect in card.effects:
            self._add(effect)
        form = column(fields, self._effects, row(self._add_button, None), self.text, None)
        form.addStrut(model.theme.px(400))
        body = row(form, column(self.face, self._about, None), spacing=14)
        super().__init__(parent, _("Consumable") if card.consumable else _("Card"), body, lambda: done(self.card()))

        self.consumable.clicked.connect(
            lambda on: self.target.setCurrentIndex(self.target.findData("self" if on else "any"))
        )
        for signal in (
            self.cost.valueChanged,
            self.steps.valueChanged,
            self.range.valueChanged,
            self.phase.currentIndexChanged,
            self.target.currentIndexChanged,
            self.name.textChanged,
            self.consumable.toggled,
            self.area.toggled,
            self.text.textChanged,
        ):
            signal.connect(self._refresh)
        self._refresh()
        self.name.setFocus()

    def add_note(self, note: QWidget) -> None:
        """Put a note beside the buttons, where it is read before the change is made."""
        self.buttons.insertWidget(0, note, 1)

    def card(self) -> Card:
        return self._draft(required(self.name))

    def _draft(self, name: str) -> Card:
        old = self._card
        consumable = self.consumable.isChecked()
        same_name = name == old.title
        return replace(
            old,
            name=old.name if same_name else name,
            basic=old.basic and same_name,
            text=self.text.toPlainText().strip(),
            consumable=consumable,
            cost=0 if consumable else self.cost.value(),
            phase="fast" if consumable else self.phase.currentData(),
            steps=self.steps.value(),
            range=self.range.value(),
            target="any" if self._is_movement else self.target.currentData(),
            area=self.area.isChecked(),
            effects=() if self._is_movement else tuple(effect.effect() for effect in self.effects),
        )

    @property
    def _is_movement(self) -> bool:
        return self.phase.value == "movement" and not self.consumable.isChecked()

    def _add(self, effect: Effect) -> None:
        effect_row = EffectRow(effect, self._remove)
        self.effects.append(effect_row)
        self._effects.addWidget(effect_row)
        effect_row.changed.connect(lambda: self._refresh())
        self._refresh()

    def _remove(self, effect: EffectRow) -> None:
        self.effects.remove(effect)
        effect.hide()
        effect.deleteLater()
        self._refresh()

    def _refresh(self) -> None:
        for field in (self.cost, self.phase):
            field.setEnabled(not self.consumable.isChecked())
        self.steps.setEnabled(self._is_movement)
        for widget in (self.range, self.target, self.area, self._add_button, *self.effects):
            widget.setEnabled(not self._is_movement)
        try:
            offer = face(self._draft(self.name.text() or "…"))
        except InputError as error:
            self._about.setText(str(error))
        else:
            self.face.show_offer(offer)
            self._about.setText(offer.text)
