"""The form that puts a condition on fighters or a zone, changes it, or takes it off."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QListWidget

from tracker.engine.applying import bearer_of
from tracker.engine.edits import PutCard, SetTag
from tracker.engine.effects import Condition
from tracker.engine.names import caseless
from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.state import Card, Tag
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from tracker.wording.conditions import rounds_left
from ui.forms.fighters import short_list
from ui.forms.form import Form
from ui.forms.game_widgets import widgets_of
from ui.model import Model
from ui.widgets.basics import Combo, Spin, button, label, row
from ui.widgets.fields import required, text_field

_MATCHES_SHOWN = 4
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


def removal(bearer: str, tag: Tag) -> SetTag:
    return SetTag(who=bearer, text=tag.text, condition=tag.condition, present=False)


class TagForm(Form):
    """Shows only the fields that the named condition has use for. An unknown name is a plain tag."""

    def __init__(self, model: Model, bearers: Sequence[str] = (), name: str = "") -> None:
        """Make the form for these fighters or zones, or else for the selected fighters."""
        from tracker.library.samples import stocked_library

        subjects = tuple(bearers) or model.selection
        super().__init__(model, _("Condition: {names}").format(names=short_list(model, subjects)))
        self.subjects = subjects
        self._library = stocked_library(model.rules)
        self._on_fighters = subjects[0] in model.state.fighters
        self._filled_from: Tag | None = None
        self.text = self.fields.add(_("Condition"), text_field(hint=_("type, or pick with ↓")))
        self.matches = self.fields.add("", QListWidget())
        self.matches.setAccessibleName(_("Conditions"))
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.level = self.fields.add(_("Level"), Spin(1, MAX_STAT, 1))
        self.duration = self.fields.add(_("Rounds"), Spin(0, MAX_STAT))
        self.uses = self.fields.add(_("Attacks"), Spin(0, MAX_STAT))
        self.uses.setSpecialValueText(_("no limit"))
        others = {fighter.id: fighter.name for fighter in model.roster() if fighter.id not in subjects}
        self.guard = self.fields.add(_("Guard"), Combo(others, self._first_ally()))
        self.secret = self.fields.add("", QCheckBox(_("Hidden from the players")))
        self.about = self.fields.add("", label(role="dim", wrap=True))
        self.define = button(_("Define…"), self._edit_definition)
        self.remove = button(_("Take off"), self._take_off)
        self.fields.addRow(row(self.define, self.remove, None))
        self.text.installEventFilter(self)
        self.text.textChanged.connect(self._follow_name)
        self.text.textEdited.connect(self._offer_matches)
        self.matches.currentTextChanged.connect(self._pick)
        self.text.setText(name)
        self._follow_name()
        self._offer_matches()

    def commands(self) -> list[Command]:
        name = required(self.text)
        card, commands = self._definition_in_the_fight()
        condition = card.condition if card else None
        if self._guards(condition) and not self.guard.value:
            raise InputError(_("Fill in: {field}").format(field=_("Guard")))
        duration = self.duration.value() or None
        in_turns = self._counts_turns(condition)
        for who in self.subjects:
            old = self._tag_on(who)
            source = old.source if old else ""
            commands.append(
                SetTag(
                    who=who,
                    text=card.name if card else name,
                    condition=card.id if card else "",
                    level=self.level.value() if self.fields.isRowVisible(self.level) else 1,
                    rounds=None if in_turns else duration,
                    turns=duration if in_turns else None,
                    uses=(self.uses.value() or None) if self.fields.isRowVisible(self.uses) else None,
                    source=self.guard.value if self._guards(condition) else source,
                    secret=self.secret.isChecked(),
                )
            )
        return commands

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let the arrows in the name's field pick among the matches."""
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed in _STEPS and self.matches.count():
            self.matches.setCurrentRow(max(self.matches.currentRow() + _STEPS[pressed], -1) % self.matches.count())
            return True
        return False

    def _typed(self) -> str:
        return caseless(" ".join(self.text.text().split()))

    def _known(self) -> dict[str, Card]:
        from tracker.library.known_conditions import known_conditions

        return known_conditions(self.model.state, self._library)

    def _definition(self) -> Card | None:
        """Return the named condition. Of namesakes, it is the one that is already applied."""
        applied = self._applied()
        return (self.model.state.cards.get(applied.condition) if applied else None) or self._known().get(self._typed())

    def _definition_in_the_fight(self) -> tuple[Card | None, list[Command]]:
        from tracker.library.known_conditions import brought_in

        card = self._definition()
        return brought_in(self.model.rules, self.model.state, self._library, card) if card else (None, [])

    def _tags_on(self, who: str) -> tuple[Tag, ...]:
        bearer = bearer_of(self.model.state, who)
        return bearer.tags if bearer else ()

    def _tag_on(self, who: str) -> Tag | None:
        return next((tag for tag in self._tags_on(who) if caseless(tag.text) == self._typed()), None)

    def _applied(self) -> Tag | None:
        return next(filter(None, map(self._tag_on, self.subjects)), None)

    def _first_ally(self) -> str | None:
        first = self.model.state.fighters.get(self.subjects[0])
        allies = (fighter for fighter in self.model.roster() if first and fighter.side == first.side)
        return next((ally.id for ally in allies if ally.id not in self.subjects), None)

    def _guards(self, condition: Condition | None) -> bool:
        return bool(condition and condition.guards and self._on_fighters)

    def _counts_turns(self, condition: Condition | None) -> bool:
        """Whether the duration is in the bearer's turns. A plain tag and a zone count rounds in every game."""
        return bool(condition and self._on_fighters and self.model.rules.conditions.limit == "turns")

    def _offer_matches(self) -> None:
        """List the names that hold what is typed: first those that begin with it, and first those applied."""
        typed = self._typed()
        applied = (tag.text for who in self.subjects for tag in self._tags_on(who))
        names = {caseless(name): name for name in (*applied, *(card.name for card in self._known().values()))}
        keys = sorted((key for key in names if typed in key), key=lambda key: not key.startswith(typed))
        self.matches.clear()
        self.matches.addItems([] if keys == [typed] else [names[key] for key in keys])
        self.matches.ensurePolished()
        rows = min(self.matches.count(), _MATCHES_SHOWN)
        self.matches.setFixedHeight(rows * self.matches.sizeHintForRow(0) + 4)
        self.fields.setRowVisible(self.matches, bool(rows))

    def _pick(self, name: str) -> None:
        if name:
            self.text.setText(name)

    def _follow_name(self) -> None:
        card, applied = self._definition(), self._applied()
        condition = card.condition if card else None
        if applied or self._filled_from:
            self._fill_in(applied or Tag(""))
        self._filled_from = applied
        if condition and condition.secret and not applied:
            self._filled_from = Tag("", secret=True)
            self.secret.setChecked(True)
        unit = _("Turns") if self._counts_turns(condition) else _("Rounds")
        self.duration.setAccessibleName(unit)
        if isinstance(caption := self.fields.labelForField(self.duration), QLabel):
            caption.setText(unit)
        ends = condition and not condition.lasting
        self.duration.setSpecialValueText(_("until the fight ends") if ends else _("until removed"))
        has_level = (condition and (condition.has_level or condition.stacks)) or (applied and applied.level != 1)
        self.fields.setRowVisible(self.level, bool(has_level))
        self.fields.setRowVisible(self.uses, bool(condition and self._on_fighters))
        self.fields.setRowVisible(self.guard, self._guards(condition))
        self.about.setText(self._about(card) if card else "")
        self.fields.setRowVisible(self.about, bool(self.about.text()))
        self.define.setText(_("Edit…") if card else _("Define…"))
        self.define.setAccessibleName(self.define.text())
        self.define.setVisible(bool(widgets_of(self.model.rules).edit_card) and "library" in self.model.rules.adapters)
        self.remove.setVisible(applied is not None)

    def _fill_in(self, tag: Tag) -> None:
        self.level.setValue(min(tag.level, MAX_STAT))
        self.duration.setValue(tag.turns or rounds_left(tag, self.model.state.clock.round) or 0)
        self.uses.setValue(tag.uses or 0)
        self.secret.setChecked(tag.secret)
        if (index := self.guard.findData(tag.source)) >= 0:
            self.guard.setCurrentIndex(index)

    def _about(self, card: Card) -> str:
        state = self.model.state
        own = state.cards.get(card.id) is card
        clauses = self.model.rules.card_lines(card, state.cards if own else {**state.cards, **self._library.cards})
        return " · ".join(filter(None, ("" if own else _("from the library"), *clauses, card.text)))

    def _take_off(self) -> None:
        if self.model.do(removal(who, tag) for who in self.subjects if (tag := self._tag_on(who))):
            self.finished.emit()

    def _edit_definition(self) -> None:
        from tracker.library.adapter import library_adapter

        model = self.model
        edit_card = widgets_of(model.rules).edit_card
        card, bringing = self._definition_in_the_fight()
        # The editor offers the fight's cards, so all that a library's condition names must be there first.
        if edit_card and (not bringing or model.do(bringing)):
            if card is None:
                blank = library_adapter(model.rules).new_card(new_id(), "condition")
                card = replace(blank, name=" ".join(self.text.text().split()))
            edit_card(self.window(), model, model.state.cards.get(card.id, card), self._defined)

    def _defined(self, card: Card) -> None:
        self.model.require([PutCard(card=card)])
        self.text.setText(card.name)
        self._follow_name()
        self._offer_matches()
        self.text.setFocus()
