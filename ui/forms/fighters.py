"""Forms for the GM's manual changes that every game shares: new fighters, copies and healing."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QCheckBox, QCompleter

from tracker.engine.dice import Dice
from tracker.engine.edits import DirectEffect, add_copies, side_named
from tracker.engine.names import caseless
from tracker.engine.state import Fighter, Place, ordered
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.language import _
from ui.forms.form import Form
from ui.forms.reason import add_reason, reason_in
from ui.model import Model
from ui.widgets.basics import Combo, Spin, label
from ui.widgets.fields import required, text_field

if TYPE_CHECKING:
    from tracker.campaign.joining import KnownFighters

MOST_AT_ONCE = 400


def selected_names(model: Model) -> str:
    return short_list(model, model.selection)


def short_list(model: Model, ids: tuple[str, ...]) -> str:
    names = [model.state.name_of(id_) for id_ in ids]
    return ", ".join(names if len(names) <= 4 else [*names[:3], f"+{len(names) - 3}"])


class AddFighterForm(Form):
    """Adds fighters. A name is enough: a known one brings its sheet, and any other starts with sample numbers."""

    def __init__(self, model: Model, place: Place | None = None, side: str | None = None) -> None:
        super().__init__(model, _("New fighter"), _("Add"))
        self.subjects = ()
        sides = {side.id: side.name for side in ordered(model.state.sides)} or {"": _("Party")}
        if len(sides) == 1:
            sides["enemies"] = _("Enemies")
        self.name = self.fields.add(_("Name"), text_field())
        self.side = self.fields.add(_("Side"), Combo(sides, side or (model.fighter.side if model.fighter else None)))
        self.side.setEditable(True)
        self.count = self.fields.add(_("How many"), Spin(1, MOST_AT_ONCE, 1))
        self.hidden = self.fields.add("", QCheckBox(_("Hidden from the players")))
        self.source = self.fields.add("", label(role="dim", wrap=True))
        self.new_sheet = self.fields.add("", QCheckBox(_("Start a new sheet instead")))
        self._place = place or (model.fighter.place if model.fighter else None)
        self._known: KnownFighters | None = None
        if model.state.campaign:
            self._complete_members()
        self._show_source()
        for signal in (self.name.textChanged, self.count.valueChanged, self.new_sheet.toggled):
            signal.connect(self._show_source)

    def commands(self) -> list[Command]:
        from tracker.campaign.joining import join, who_joins

        name = required(self.name)
        side_name = " ".join(self.side.currentText().split())
        if not side_name:
            raise InputError(_("Fill in: {field}").format(field=_("Side")))
        side, commands = side_named(self.model.state, side_name)
        known = self._known_fighters()
        newcomer = who_joins(known, name, self.count.value(), self.new_sheet.isChecked())
        if newcomer.portrait and self.model.editable:
            self.model.session.keep_image(newcomer.portrait)
        newcomer = newcomer._replace(fighter=replace(newcomer.fighter, hidden=self.hidden.isChecked()))
        return commands + join(known, newcomer, side, self._place, self.count.value())

    def apply(self) -> bool:
        before = self.model.state.fighters
        done = super().apply()
        if done:
            self.model.select(fighter.id for fighter in reversed(self.model.roster()) if fighter.id not in before)
        return done

    def _complete_members(self) -> None:
        """Under the name, list the absent members whom it may mean, by character or by player."""
        from tracker.campaign.search import MemberSearch

        known = self._known_fighters()
        absent = {
            one.fighter.id: one.fighter
            for one in known.everyone
            if one.source == "campaign" and not known.in_fight(one)
        }
        search = MemberSearch(absent.values())
        names = QStringListModel(self)
        completer = QCompleter(names, self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.name.setCompleter(completer)

        def offer(text: str) -> None:
            found = [absent[id_].name for id_ in search.find(text)]
            is_whole = caseless(text) in map(caseless, found)  # then no list is left open to take the Enter
            names.setStringList([] if is_whole else found)

        self.name.textEdited.connect(offer)

    def _known_fighters(self) -> "KnownFighters":
        from tracker.campaign.file import campaigns
        from tracker.campaign.joining import KnownFighters
        from tracker.library.samples import stocked_library

        model = self.model
        if self._known is None or self._known.state is not model.state:
            self._known = KnownFighters(model.rules, model.state, stocked_library(model.rules), campaigns(model.rules))
        return self._known

    def _show_source(self) -> None:
        """For a known name, say whose sheet it brings or why it cannot, and offer a new one."""
        from tracker.campaign.joining import who_joins

        text = ""
        if name := " ".join(self.name.text().split()):
            known = self._known_fighters()
            try:
                newcomer = who_joins(known, name, self.count.value())
            except InputError as error:
                text = str(error)
            else:
                text = "" if newcomer.source == "new" else f"{newcomer.name}: {known.describe(newcomer)}"
        self.source.setText(text)
        self.fields.setRowVisible(self.source, bool(text) and not self.new_sheet.isChecked())
        self.fields.setRowVisible(self.new_sheet, bool(text))


class CopiesForm(Form):
    def __init__(self, model: Model, fighter: Fighter) -> None:
        super().__init__(model, _("Unhurt copies of {name}").format(name=fighter.name), _("Add"))
        self._fighter = fighter
        self.count = self.fields.add(_("How many"), Spin(1, MOST_AT_ONCE, 1))
        self.count.selectAll()

    def commands(self) -> list[Command]:
        return add_copies(self.model.state, self.model.rules.unhurt(self._fighter), self.count.value())


class _AmountForm(Form):
    """Asks for an amount, and runs the command that `make` builds for the selected fighters."""

    def __init__(self, model: Model, title: str, make: Callable[[tuple[str, ...], Dice], Command]) -> None:
        super().__init__(model, title.format(names=selected_names(model)))
        self._targets = model.selection
        self._make = make
        self.amount = self.fields.add(_("Amount"), text_field(hint=_("7 or 2d4")))
        self.reason = add_reason(self.fields)

    def commands(self) -> list[Command]:
        command = self._make(self._targets, Dice.parse_dealt(required(self.amount)))
        return [replace(command, reason=reason_in(self.reason)) if isinstance(command, DirectEffect) else command]


class HealForm(_AmountForm):
    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Heal: {names}"), model.rules.heal)


class HarmForm(_AmountForm):
    """Direct damage, for a game that has no form of its own."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Damage: {names}"), model.rules.harm)
