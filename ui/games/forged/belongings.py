"""Forged's own part of a fighter's sheet: rank, cards, consumables and heavy traumas."""

from collections.abc import Iterator
from functools import partial
from typing import cast

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QLayout, QMenu, QPushButton, QWidget

from tracker.engine.edits import Equip, PutCard, SetValue
from tracker.engine.records import new_id
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.games.forged.rules.cards import BASIC_CARDS, Card
from tracker.games.forged.rules.commands import Stock
from tracker.games.forged.rules.fighter import SLOTS, Fighter
from tracker.games.forged.rules.growth import ReplaceCard
from tracker.games.forged.rules.state import State
from tracker.language import _
from tracker.library.adapter import library_adapter
from ui.games.forged.card_editor import edit_card
from ui.games.forged.growth_rank import rank_box
from ui.model import Model
from ui.panels.sheet_part import SheetPart
from ui.widgets.basics import button, column, label, literal, row
from ui.widgets.fields import Lines, list_row, menu_button


class Belongings(SheetPart):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shown: object = None
        self._lines = Lines(spacing=1)
        self.setLayout(column(self._lines))

    def refresh(self) -> None:
        state = self._model.state
        fighter = self._model.fighter
        if not (isinstance(state, State) and isinstance(fighter, Fighter)):
            return
        if (shown := (fighter.id, fighter.sheet, state.cards, state.growth)) == self._shown:
            return
        self._shown = shown
        with self._lines.refilled() as lines:
            for line in self._rows(state, fighter):
                lines.addLayout(line)

    def _rows(self, state: State, fighter: Fighter) -> Iterator[QLayout]:
        who = fighter.id
        sheet = fighter.sheet
        yield _heading(_("Rank"), rank_box(self._model, fighter))
        yield _heading(_("Cards"), self._add_button(state, fighter, consumable=False))
        for card in (state.cards[id_] for id_ in sheet.cards):
            remove = self._command_button("×", _("Remove"), Equip(who=who, card=card.id, held=False))
            yield list_row(card.title, self._edit_button(card), remove)
        yield _heading(_("Consumables"), self._add_button(state, fighter, consumable=True))
        for item in (state.cards[id_] for id_ in sheet.slots):
            unload = Stock(who=who, card=item.id, count=-1, slot=True)
            stow = Stock(who=who, card=item.id, count=1)
            to_baggage = self._command_button("↓", _("To baggage"), unload, stow)
            remove = self._command_button("×", _("Remove"), unload)
            text = _("{item}, in a slot").format(item=item.title)
            yield list_row(text, self._edit_button(item), to_baggage, remove)
        for id_, count in sheet.baggage.items():
            take_one = Stock(who=who, card=id_, count=-1)
            to_slot = self._command_button("↑", _("To a slot"), take_one, Stock(who=who, card=id_, count=1, slot=True))
            to_slot.setEnabled(len(sheet.slots) < SLOTS)
            fewer = self._command_button("−", _("One fewer"), take_one)
            more = self._command_button("+", _("One more"), Stock(who=who, card=id_, count=1))
            yield list_row(f"{state.name_of(id_)} ×{count}", self._edit_button(state.cards[id_]), to_slot, fewer, more)
        if sheet.heavy_traumas:
            yield _heading(_("Heavy traumas"))
        for index, trauma in enumerate(sheet.heavy_traumas):
            rest = msgspec.to_builtins(sheet.heavy_traumas[:index] + sheet.heavy_traumas[index + 1 :])
            cure = SetValue(subject=who, field="sheet.heavy_traumas", value=list(rest))
            name = trauma.name or _("Heavy trauma")
            text = f"{name}: {trauma.note}" if trauma.note else name
            yield list_row(text, self._command_button("×", _("Remove"), cure))

    def _command_button(self, sign: str, name: str, *commands: Command) -> QPushButton:
        return button(sign, lambda: self._model.do(commands), "small", name)

    def _edit_button(self, card: Card) -> QPushButton:
        edit = button(_("edit"), partial(self._edit, card), "small")
        edit.setAccessibleName(_("Edit {name}").format(name=card.title))
        return edit

    def _edit(self, old: Card) -> None:
        """Open the card editor. F19: a basic card changes for this fighter alone, unless the GM says otherwise."""
        model = self._model
        fighter = model.fighter
        assert fighter
        alone = QCheckBox(literal(_("Only for {name}").format(name=fighter.name)))
        alone.setChecked(old.id in BASIC_CARDS)

        def done(card: Card) -> None:
            if not alone.isChecked():
                model.require([PutCard(card=card)])
            elif card != old:
                name = f"{old.title}+" if card.title == old.title else card.title
                own = replace(card, id=new_id(), name=name, basic=False, replaces=old.id)
                model.require([ReplaceCard(who=fighter.id, card=own)])

        note = alone if alone.isChecked() else label(_("Changes it for everyone who holds it."), "dim", wrap=True)
        edit_card(self.window(), model, old, done).add_note(note)

    def _add_button(self, state: State, fighter: Fighter, consumable: bool) -> QPushButton:
        """Return the Add button, which offers a new card from the editor or one already in the encounter."""

        def fill(menu: QMenu) -> None:
            menu.addAction(_("New…"), lambda: give_new(self.window(), self._model, consumable))
            for card in ordered(state.cards):
                suits = card.playable and card.consumable == consumable and not card.one_off
                if suits and card.id not in fighter.sheet.cards:
                    menu.addAction(literal(card.title), partial(self._model.do, _giving(self._model, card)))

        add = menu_button(_("Add"), fill)
        add.setAccessibleName(_("Add a consumable") if consumable else _("Add a card"))
        return add


def _heading(text: str, *buttons: QWidget) -> QLayout:
    line = row(label(text, "title"), None, *buttons)
    line.setContentsMargins(0, 6, 0, 0)
    return line


def give_new(parent: QWidget, model: Model, consumable: bool) -> None:
    """Open the editor on a new card or consumable, and give the result to everyone selected."""
    blank = cast(Card, library_adapter(model.rules).new_card(new_id(), "consumable" if consumable else "card"))
    edit_card(parent, model, blank, lambda card: model.require([PutCard(card=card), *_giving(model, card)]))


def _giving(model: Model, card: Card) -> list[Command]:
    return [
        Stock(who=who, card=card.id, count=1) if card.consumable else Equip(who=who, card=card.id)
        for who in model.selection
    ]
