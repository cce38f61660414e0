"""The editor of the ladder, the thresholds and the advances."""

import re
from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QCompleter, QGridLayout, QSizePolicy, QWidget

from tracker.engine.dice import MAX_DICE
from tracker.engine.edits import PutCard
from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.growth import SetGrowth, growth_of
from tracker.games.forged.rules.ladder import MAX_THRESHOLDS, Advance, Growth, Rank
from tracker.games.forged.rules.state import State
from tracker.language import _
from ui.forms.game_widgets import CardHome
from ui.games.forged.card_editor import edit_card
from ui.games.forged.growth_fighter import reject_consumable
from ui.model import Model
from ui.widgets.basics import Combo, Spin, button, clear_layout, column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, text_field


def thresholds_from(text: str) -> tuple[int, ...]:
    """Parse a list of running totals of experience, or raise InputError."""
    words = re.findall(r"[^\s,;]+", text)
    if len(words) > MAX_THRESHOLDS or not all(re.fullmatch(r"[0-9]{1,9}", word) for word in words):
        fault = _("Thresholds are up to {count} whole numbers, such as 20, 50, 100.")
        raise InputError(fault.format(count=MAX_THRESHOLDS))
    totals = tuple(map(int, words))
    if list(totals) != sorted(totals):
        raise InputError(_("Thresholds are running totals, so none can be less than the one before it."))
    return totals


class TablesEditor(Dialog):
    """The dialog that edits the growth tables.

    Edits go into `ranks`, lowest first, and `advances`, and reach the encounter as one step.
    """

    def __init__(self, parent: QWidget, model: Model) -> None:
        self.model = model
        self.state = cast(State, model.state)
        growth = growth_of(self.state)
        self.ranks = {rank.id: rank for rank in growth.ladder}
        self.advances = {advance.card.id: advance for advance in growth.advances}
        self._definitions: dict[str, Card] = {}  # made or changed for the advances
        self._ladder, self._advances = QGridLayout(), QGridLayout()
        fields = Fields()
        self.mind = fields.add(_("A mind appears at"), Combo({}))
        totals = ", ".join(map(str, growth.thresholds))
        self.thresholds = fields.add(_("An advance at experience"), text_field(totals, length=12 * MAX_THRESHOLDS))
        self.sample = fields.add("", QCheckBox(_("These are still samples")))
        self.sample.setChecked(growth.sample)
        self._fill(growth.mind)
        ladder = column(label(_("Ladder"), "title"), self._ladder, row(button(_("Add a rank"), self._add_rank), None))
        more = row(button(_("Add an advance…"), partial(self._edit_card, None)), None)
        advances = column(label(_("Advances"), "title"), self._advances, more, None)
        arrange = column if model.theme.scale > 1 else row
        body = arrange(column(ladder, fields, None, spacing=14), advances, spacing=28)
        super().__init__(parent, _("Ranks and Advances"), body, self._save)

    def _save(self) -> None:
        if not all(rank.name for rank in self.ranks.values()):
            raise InputError(_("Every rank needs a name."))
        growth = Growth(
            ladder=tuple(self.ranks.values()),
            mind=self.mind.value,
            thresholds=thresholds_from(self.thresholds.text()),
            advances=tuple(self.advances.values()),
            sample=self.sample.isChecked(),
        )
        self.model.require([*(PutCard(card=card) for card in self._definitions.values()), SetGrowth(growth=growth)])

    def _fill(self, mind: str | None = None) -> None:
        _fill_grid(
            self._ladder,
            (_("Rank"), _("Rank points"), "+" + _("HP"), "+" + _("AP"), _("+dice")),
            [self._rank_row(rank) for rank in reversed(self.ranks.values())],
        )
        self._fill_choices(mind)

    def _fill_choices(self, mind: str | None = None) -> None:
        """Refill every widget that lists the ranks by name."""
        self.mind.offer({"": _("no rank")} | self._rank_names(), mind or self.mind.value)
        rows = [cells for advance in self.advances.values() for cells in self._advance_rows(advance)]
        _fill_grid(self._advances, (_("Card"), _("Improves"), _("Open from")), rows)

    def _rank_names(self) -> dict[str, str]:
        return {rank.id: rank.name for rank in reversed(self.ranks.values())}

    def _rank_row(self, rank: Rank) -> list[QWidget]:
        def edit(field: str, value: object) -> None:
            self.ranks[rank.id] = replace(self.ranks[rank.id], **{field: value})

        def rename(text: str) -> None:
            edit("name", text.strip())
            self._fill_choices()

        name = text_field(rank.name)
        name.setMinimumWidth(self.model.theme.px(110))
        name.textEdited.connect(rename)
        cells: list[QWidget] = [name]
        for field, high in (("points", 999_999), ("hp", MAX_STAT), ("ap", MAX_STAT), ("dice", MAX_DICE)):
            spin = Spin(0, max(high, getattr(rank, field)), getattr(rank, field))
            spin.valueChanged.connect(partial(edit, field))
            cells.append(spin)
        up = button("↑", partial(self._raise_rank, rank.id), "small", _("Move up"))
        up.setEnabled(rank.id != next(reversed(self.ranks)))
        remove = button("×", partial(self._remove_rank, rank.id), "small", _("Remove"))
        remove.setEnabled(len(self.ranks) > 1)
        return [*cells, up, remove]

    def _advance_rows(self, advance: Advance) -> list[list[QWidget]]:
        id_ = advance.card.id

        def edit() -> None:
            self.advances[id_] = replace(self.advances[id_], improves=improves.value, rank=rank.value)

        def remove() -> None:
            del self.advances[id_]
            self._fill_choices()

        playable = (card for card in ordered(self.state.cards) if card.playable)
        known = [*playable, *(other.card for other in self.advances.values())]
        cards = {card.id: card.title for card in known if card.id != id_ and not (card.consumable or card.one_off)}
        if advance.improves:
            cards.setdefault(advance.improves, _("a card that is not in this fight"))
        improves = Combo({"": _("a new card")} | cards, advance.improves)
        rank = Combo({"": _("any rank")} | self._rank_names(), advance.rank)
        for combo, width in ((improves, 16), (rank, 9)):
            combo.setMinimumContentsLength(width)
            combo.currentIndexChanged.connect(edit)
        card = button(advance.card.title, partial(self._edit_card, advance.card))
        race = self._limit_field(advance, "race", _("Race"), _("any race"))
        class_ = self._limit_field(advance, "class_", _("Class"), _("any class"))
        return [[card, improves, rank, button("×", remove, "small", _("Remove"))], [label(), race, class_]]

    def _limit_field(self, advance: Advance, field: str, name: str, hint: str) -> QWidget:
        """Return the field that limits an advance to a race or a class. It completes those on the fight's sheets."""
        id_ = advance.card.id

        def edit(text: str) -> None:
            self.advances[id_] = replace(self.advances[id_], **{field: " ".join(text.split())})

        limit = text_field(getattr(advance, field), hint)
        limit.setAccessibleName(name)
        limit.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # as wide as the box above it
        known = {getattr(fighter.sheet, field) for fighter in self.state.fighters.values()}
        completer = QCompleter(sorted(filter(None, known)), limit)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        limit.setCompleter(completer)
        limit.textChanged.connect(edit)
        return limit

    def _add_rank(self) -> None:
        top = self.ranks[next(reversed(self.ranks))]
        rank = replace(top, id=new_id(), name=_("New rank"))
        self.ranks[rank.id] = rank
        self._fill()

    def _raise_rank(self, id_: str) -> None:
        order = list(self.ranks)
        rung = order.index(id_)
        order.insert(rung + 1, order.pop(rung))
        self.ranks = {rank_id: self.ranks[rank_id] for rank_id in order}
        self._fill()

    def _remove_rank(self, id_: str) -> None:
        """Remove a rank. Advances or a mind that began there begin at the next one up, or at the new top."""
        rung = list(self.ranks).index(id_)
        del self.ranks[id_]
        successor = list(self.ranks)[min(rung, len(self.ranks) - 1)]
        for key, advance in self.advances.items():
            if advance.rank == id_:
                self.advances[key] = replace(advance, rank=successor)
        self._fill(successor if self.mind.value == id_ else None)

    def _edit_card(self, card: Card | None) -> None:
        def keep(new: Card) -> None:
            advance = self.advances.get(new.id, Advance(card=new))
            self.advances[new.id] = replace(advance, card=reject_consumable(new))
            self._fill_choices()

        def define(cards: Sequence[Card]) -> None:
            self._definitions |= {definition.id: definition for definition in cards}

        home = CardHome({**self.state.cards, **self._definitions}, define, offers_library=True)
        edit_card(self, self.model, card, keep, home)


def _fill_grid(grid: QGridLayout, headings: Sequence[str], rows: Sequence[Sequence[QWidget]]) -> None:
    clear_layout(grid)
    grid.setSpacing(4)
    for place, heading in enumerate(headings):
        grid.addWidget(label(heading, "dim"), 0, place)
    for number, cells in enumerate(rows, 1):
        for place, cell in enumerate(cells):
            cell.setAccessibleName(cell.accessibleName() or headings[place])
            grid.addWidget(cell, number, place)
