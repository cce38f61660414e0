"""Forged's own part of a fighter's sheet: rank, cards, consumables and heavy traumas."""

from functools import partial
from typing import cast

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton, QWidget

from tracker.engine.edits import Equip, PutCard, SetValue
from tracker.engine.records import new_id
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.games.forged.rules.cards import BASIC_CARDS, Card
from tracker.games.forged.rules.commands import Stock
from tracker.games.forged.rules.growth import ReplaceCard
from tracker.games.forged.rules.state import SLOTS, Fighter, State
from tracker.language import _
from tracker.library.adapter import library_adapter
from ui.games.forged.card_editor import edit_card
from ui.games.forged.growth_rank import rank_box
from ui.model import Model
from ui.panels.sheet_part import SheetPart
from ui.widgets.basics import button, clear_layout, column, label, literal, row
from ui.widgets.fields import list_row, menu_button


class Belongings(SheetPart):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shown: object = None
        self._column = column(spacing=1)
        self.setLayout(self._column)

    def refresh(self) -> None:
        state, fighter = self._model.state, self._model.fighter
        if not (isinstance(state, State) and isinstance(fighter, Fighter)):
            return
        if (shown := (fighter.id, fighter.sheet, state.cards, state.growth)) == self._shown:
            return
        self._shown = shown
        clear_layout(self._column)
        who, sheet = fighter.id, fighter.sheet
        self._heading(_("Rank"), rank_box(self._model, fighter))
        self._heading(_("Cards"), self._adder(state, fighter, consumable=False))
        for card in (state.cards[id_] for id_ in sheet.cards):
            self._line(
                card.title, self._editor(card), self._sign("×", _("Remove"), Equip(who=who, card=card.id, held=False))
            )
        self._heading(_("Consumables"), self._adder(state, fighter, consumable=True))
        for item in (state.cards[id_] for id_ in sheet.slots):
            out, back = Stock(who=who, card=item.id, count=-1, slot=True), Stock(who=who, card=item.id, count=1)
            text = _("{item}, in a slot").format(item=item.title)
            self._line(
                text, self._editor(item), self._sign("↓", _("To baggage"), out, back), self._sign("×", _("Remove"), out)
            )
        for id_, count in sheet.baggage.items():
            less, more = Stock(who=who, card=id_, count=-1), Stock(who=who, card=id_, count=1)
            to_slot = self._sign("↑", _("To a slot"), less, Stock(who=who, card=id_, count=1, slot=True))
            to_slot.setEnabled(len(sheet.slots) < SLOTS)
            signs = (to_slot, self._sign("−", _("One fewer"), less), self._sign("+", _("One more"), more))
            self._line(f"{state.name_of(id_)} ×{count}", self._editor(state.cards[id_]), *signs)
        if sheet.heavy_traumas:
            self._heading(_("Heavy traumas"))
        for index, trauma in enumerate(sheet.heavy_traumas):
            rest = msgspec.to_builtins(sheet.heavy_traumas[:index] + sheet.heavy_traumas[index + 1 :])
            cure = self._sign("×", _("Remove"), SetValue(subject=who, field="sheet.heavy_traumas", value=list(rest)))
            self._line(": ".join(filter(None, (trauma.name or _("Heavy trauma"), trauma.note))), cure)

    def _heading(self, text: str, *buttons: QWidget) -> None:
        self._column.addSpacing(6)
        self._column.addLayout(row(label(text, "title"), None, *buttons))

    def _line(self, text: str, *buttons: QWidget) -> None:
        self._column.addLayout(list_row(text, *buttons))

    def _sign(self, sign: str, name: str, *commands: Command) -> QPushButton:
        return button(sign, lambda: self._model.do(commands), "small", name)

    def _editor(self, card: Card) -> QPushButton:
        made = button(_("edit"), partial(self._edit, card), "small")
        made.setAccessibleName(_("Edit {name}").format(name=card.title))
        return made

    def _edit(self, old: Card) -> None:
        """Open the card editor. F19: a basic card changes for this fighter alone, unless the GM says otherwise."""
        model, fighter = self._model, self._model.fighter
        assert fighter
        alone = QCheckBox(literal(_("Only for {name}").format(name=fighter.name)))
        alone.setChecked(old.id in BASIC_CARDS)

        def done(card: Card) -> None:
            if not alone.isChecked():
                model.do([PutCard(card=card)])
            elif card != old:
                name = f"{old.title}+" if card.title == old.title else card.title
                own = replace(card, id=new_id(), name=name, basic=False, replaces=old.id)
                model.do([ReplaceCard(who=fighter.id, card=own)])

        note = alone if alone.isChecked() else label(_("Changes it for everyone who holds it."), "dim", wrap=True)
        edit_card(self.window(), model, old, done).add_note(note)

    def _adder(self, state: State, fighter: Fighter, consumable: bool) -> QPushButton:
        """Return the Add button, which offers a new card from the editor or one already in the encounter."""

        def fill(menu: QMenu) -> None:
            menu.addAction(_("New…"), lambda: give_new(self.window(), self._model, consumable))
            for card in ordered(state.cards):
                if card.consumable == consumable and not card.one_off and card.id not in fighter.sheet.cards:
                    menu.addAction(literal(card.title), partial(_give, self._model, card))

        made = menu_button(_("Add"), fill)
        made.setAccessibleName(_("Add a consumable") if consumable else _("Add a card"))
        return made


def give_new(parent: QWidget, model: Model, consumable: bool) -> None:
    """Open the editor on a new card or consumable, and give the result to everyone selected."""
    blank = cast(Card, library_adapter(model.rules).new_card(new_id(), "consumable" if consumable else "card"))
    edit_card(parent, model, blank, lambda card: _give(model, card, PutCard(card=card)))


def _give(model: Model, card: Card, *first: Command) -> None:
    given = (
        Stock(who=who, card=card.id, count=1) if card.consumable else Equip(who=who, card=card.id)
        for who in model.selection
    )
    model.do([*first, *given])
