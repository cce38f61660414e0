"""The editors of a card, a consumable and a condition, and the one way in to all of Forged's editors."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.cautions import cautions
from tracker.engine.dice import Dice
from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.games.forged.rules.cards import BEATS, PHASE_NAMES, Card, Effect, checked
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.views.hand import face
from tracker.language import _, pgettext
from ui.forms.cards.clauses import Clause
from ui.forms.cards.editor import ClauseEditor, ConditionEditor
from ui.forms.cards.effects import signed_amount
from ui.forms.game_widgets import CardHome
from ui.games.forged.card_clauses import CARDS_ONLY, card_clauses, forged_condition_clauses
from ui.games.forged.template_editor import TemplateEditor
from ui.model import Model
from ui.widgets.basics import Combo, Spin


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
    return Effect(kind, amount=signed_amount(text))


def amount_hint(kind: str) -> str:
    """Return a placeholder that shows what `effect_from` expects for this kind."""
    hints = {"overheat": "+3", "light_trauma": "", "heavy_trauma": pgettext("thing", "Name")}
    return hints.get(kind, _("7 or 2d4"))


def edit_card(
    parent: QWidget, model: Model, card: Card | None, done: Callable[[Card], object], home: CardHome | None = None
) -> ClauseEditor[Card]:
    """Open the editor that suits `card`, or one on a new card if it is None. `done` receives the result."""
    card = card or Card(id=new_id(), name="", effects=(Effect("damage", Dice(1, 4)),))
    kind = ForgedConditionEditor if card.condition else TemplateEditor if card.template else CardEditor
    editor = kind(parent, model, card, done, home)
    editor.open()
    return editor


class ForgedConditionEditor(ConditionEditor[Card]):
    def vocabulary(self) -> Sequence[Clause]:
        return forged_condition_clauses(self.definitions)


class CardEditor(ClauseEditor[Card]):
    _set_aside: Clause | None = None

    def title(self) -> str:
        return _("Consumable") if self.old.consumable else _("Card")

    def vocabulary(self) -> Sequence[Clause]:
        return card_clauses(self.definitions)

    def add_fields(self) -> None:
        card = self.old
        fields = self.fields
        targets = {
            "any": _("anyone"),
            "self": _("only the user"),
            "unconscious": _("the unconscious"),
            "zone": _("a zone"),
        }
        self.consumable = fields.add("", QCheckBox(_("A consumable: fast, and used up")))
        self.cost = fields.add(_("AP"), Spin(0, MAX_STAT, card.cost))
        self.phase = fields.add(_("Phase"), Combo(phase_names() | {"passive": _("passive")}, card.phase))
        self.steps = fields.add(_("Steps"), Spin(0, MAX_STAT, card.steps))
        self.range = fields.add(_("Range"), Spin(0, MAX_STAT, card.range))
        self.target = fields.add(_("Target"), Combo(targets, card.target))
        self.consumable.setChecked(card.consumable)
        # Those who hold it keep it in a hand or in baggage, so it cannot change from one kind to the other.
        self.consumable.setEnabled(card.id not in self.model.state.cards)
        self.consumable.clicked.connect(lambda on: self._change_kind(on))
        self.phase.currentIndexChanged.connect(lambda: self._follow_phase())

    def field_values(self) -> dict[str, Any]:
        consumable = self.consumable.isChecked()
        made_consumable = consumable and not self.old.consumable
        return {
            "consumable": consumable,
            "cost": 0 if made_consumable else self.cost.value(),
            "phase": "fast" if made_consumable else self.phase.value,
            "steps": self.steps.value(),
            "range": self.range.value(),
            "target": "any" if self._is("movement") and not self.old.moves else self.target.value,
        }

    def follow_fields(self) -> None:
        consumable = self.consumable.isChecked()
        self.phase.setEnabled(not consumable)
        self.cost.setEnabled(not consumable and not self._is("passive"))
        self.steps.setEnabled(self._is("movement"))
        for field in (self.range, self.target):
            field.setEnabled(not self._is("movement") and not self._is("passive"))

    def offers(self, clause: Clause) -> bool:
        if self._is("passive"):
            return clause.kind == "condition" or clause.path in ("source", "replaces")
        return not (self.consumable.isChecked() and clause.path in (*CARDS_ONLY, "source", "replaces"))

    def checked(self, card: Card) -> Card:
        for shown in self.clauses.rows if card.consumable else ():
            if shown.clause.path in CARDS_ONLY:
                raise InputError(_("A consumable cannot have this clause: {clause}.").format(clause=shown.clause.label))
        if any(effect.amount_from == "dealt" and effect.on != "self" for effect in card.effects):
            raise InputError(_("Healing by the damage dealt can only be on the user."))
        return checked(card)

    def look(self, card: Card) -> Offer:
        return face(card, self.definitions.cards)

    def cautions(self, card: Card) -> list[str]:
        found = cautions(card, self.definitions.cards, card.passive)
        if card.radius and not card.is_area:
            found.append(_("A radius does nothing without an area, or a zone as the target."))
        return found

    def _is(self, phase: str) -> bool:
        return self.phase.value == phase and not self.consumable.isChecked()

    def _change_kind(self, consumable: bool) -> None:
        self.target.setCurrentIndex(self.target.findData("self" if consumable else "any"))
        self.clauses.finder.offer()
        self.refresh()

    def _follow_phase(self) -> None:
        """Set aside the untouched damage that a new card starts with, for as long as its phase allows none."""
        if self._is("movement") or self._is("passive"):
            for shown in self.effects[:1] if self.old.id not in self.definitions.cards else ():
                with suppress(InputError):
                    if (shown.value(),) == self.old.effects and self.old.damages_target:
                        self._set_aside = shown.clause
                        self.clauses.remove(shown)
        elif self._set_aside:
            if not self.effects:
                self.clauses.add(self._set_aside, self.old.effects[0])
            self._set_aside = None
        self.clauses.finder.offer()
        self.refresh()
