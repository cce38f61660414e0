"""Which rows the roster has, and what each of them shows now."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from tracker.engine.copies import copy_number, spans, with_copies
from tracker.engine.names import caseless, split_number
from tracker.engine.state import Fighter
from tracker.engine.views import Badge, Bar
from tracker.language import _
from tracker.wording.conditions import Mark
from ui.model import Model
from ui.panels.roster_copies import Cell, CellsRow, CopiesRow, StatesRow
from ui.panels.roster_rows import Aim, FighterRow, SideRow
from ui.panels.tokens import describe_fighter, token_style

Look = SideRow | FighterRow | CopiesRow | CellsRow | StatesRow
Folding = Literal["plain", "folded", "unfolded"]  # plain copies have no heading


class Item(NamedTuple):
    """A row. Folded copies have three kinds: a heading, lines of cells, and their conditions.

    `key` is the id of the side or the fighter, or the key of the group of copies. `ids` are the fighters in it.
    """

    kind: Literal["side", "fighter", "folded", "unfolded", "cells", "states"]
    key: str
    ids: tuple[str, ...]


def arrange(model: Model, columns: int, folding: Callable[[str, int], Folding]) -> list[Item]:
    """Return the rows. `folding` is asked about each group of copies, with its key and size."""
    items: list[Item] = []
    side = None
    for key, group in with_copies(model.roster()).items():
        if group[0].side != side:
            side = group[0].side
            items.append(Item("side", side, tuple(fighter.id for fighter in model.roster() if fighter.side == side)))
        ids = tuple(fighter.id for fighter in group)
        way = folding(key, len(ids)) if len(ids) > 1 else "plain"
        if way != "plain":
            items.append(Item(way, key, ids))
        if way == "folded":
            items += [Item("cells", key, ids[start : start + columns]) for start in range(0, len(ids), columns)]
            items.append(Item("states", key, ids))
        else:
            items += [Item("fighter", id_, (id_,)) for id_ in ids]
    return items


def describe(model: Model, item: Item) -> str:
    """Return a row in words."""
    fighters = [model.state.fighters[id_] for id_ in item.ids if id_ in model.state.fighters]
    if item.kind == "side" or not fighters:
        return model.state.name_of(item.key)
    if item.kind in ("fighter", "cells"):
        return "; ".join(describe_fighter(model, fighter) for fighter in fighters)
    return f"{split_number(fighters[0].name)[0]} {spans(map(copy_number, fighters))}"


class _Attention(NamedTuple):
    """What a row shows of a fighter that is not in the fighter itself."""

    selected: bool = False
    aim: Aim = ""
    preview: Bar | None = None
    declared: bool = False


class Looks:
    """Says how rows look. A look is kept until one of its fighters changes, or the attention that it gets."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._rows: dict[str, FighterRow] = {}
        self._looks: dict[Item, Look] = {}
        self._attention: dict[str, _Attention] = {}

    def forget(self, touched: set[str]) -> None:
        present = self._model.state.fighters
        self._rows = {id_: row for id_, row in self._rows.items() if id_ in present and id_ not in touched}
        self._looks = {item: look for item, look in self._looks.items() if touched.isdisjoint(item.ids)}

    def clear(self) -> None:
        """Forget the looks of rows, when there are other rows."""
        self._looks.clear()

    def follow_attention(self) -> None:
        """Catch up with who is selected, aimed at and has declared."""
        model, aiming = self._model, self._model.aiming
        selected = set(model.selection)
        declared = {declaration.who for declaration in model.state.declarations.values()}
        bars = aiming.preview.bars if aiming.preview else {}
        aims: dict[str, Aim] = dict.fromkeys(aiming.reach.fighters, "reach")
        for id_ in (aiming.target, *aiming.ticked):
            if isinstance(id_, str):
                aims[id_] = "target"
        old = self._attention
        self._attention = {
            id_: _Attention(id_ in selected, aims.get(id_, ""), bars.get(id_), id_ in declared)
            for id_ in (*selected, *declared, *bars, *aims)
        }
        changed = {id_ for id_, _attention in old.items() ^ self._attention.items()}
        for item in [item for item in self._looks if item.kind in ("fighter", "cells")]:
            if not changed.isdisjoint(item.ids):
                del self._looks[item]

    def of(self, item: Item) -> Look:
        if item not in self._looks:
            self._looks[item] = self._make(item)
        return self._looks[item]

    def _make(self, item: Item) -> Look:
        match item.kind:
            case "side":
                return self._side(item.key)
            case "fighter":
                selected, aim, preview, _declared = self._attention.get(item.key, _Attention())
                return self._plain(item.key)._replace(selected=selected, aim=aim, preview=preview)
            case "folded" | "unfolded":
                return self._copies(item)
            case "cells":
                return CellsRow(tuple(map(self._cell, item.ids)))
            case "states":
                return self._states_of(item.ids)

    def _side(self, id_: str) -> SideRow:
        model = self._model
        side = model.state.sides[id_]
        notes = (_("players") if side.players else "", _("auto dice") if side.auto_roll else "")
        note = " · ".join(filter(None, notes))
        return SideRow(side.name, model.side_index(id_), note)

    def _plain(self, id_: str) -> FighterRow:
        """Return a fighter's row with nothing selected or aimed."""
        if id_ not in self._rows:
            model = self._model
            fighter = model.state.fighters[id_]
            status, marks = model.status(fighter), model.marks(fighter)
            marked = {caseless(mark.name) for mark in marks if mark.kind == "outside"}
            own = (badge for badge in status.badges if not marked or caseless(badge.text) not in marked)
            style = token_style(model, fighter, ring=False)
            self._rows[id_] = FighterRow(fighter.name, style, status, (*_flags(fighter), *own), marks, fighter.fled)
        return self._rows[id_]

    def _cell(self, id_: str) -> Cell:
        row, attention = self._plain(id_), self._attention.get(id_, _Attention())
        return Cell(
            number=copy_number(self._model.state.fighters[id_]),
            side=row.style.side,
            standing=row.status.standing,
            left=row.status.bar.text.partition("/")[0],
            bar=attention.preview or row.status.bar,
            declared=attention.declared,
            fled=row.fled,
            selected=attention.selected,
            aim=attention.aim,
        )

    def _copies(self, item: Item) -> CopiesRow:
        model = self._model
        fighters = [model.state.fighters[id_] for id_ in item.ids]
        standing = sum(model.status(fighter).standing == "up" and not fighter.fled for fighter in fighters)
        return CopiesRow(
            name=split_number(fighters[0].name)[0],
            numbers=spans(map(copy_number, fighters)),
            note=_("{count} of {total} stand").format(count=standing, total=len(fighters)),
            folded=item.kind == "folded",
            faded=not standing,
        )

    def _states_of(self, ids: tuple[str, ...]) -> StatesRow:
        """Return each badge and condition of the living copies once, with the numbers of those who have it."""
        living = [id_ for id_ in ids if self._plain(id_).status.standing != "dead"]
        holders: dict[Badge | Mark, list[int]] = {}
        for id_ in living:
            row = self._plain(id_)
            own: tuple[Badge | Mark, ...] = (*row.badges, *row.marks)
            for state in own:
                holders.setdefault(state, []).append(copy_number(self._model.state.fighters[id_]))
        states = []
        for state, numbers in holders.items():
            who = _("all") if len(numbers) == len(living) > 1 else _("#{numbers}").format(numbers=spans(numbers))
            states.append(state._replace(text=f"{who}: {state.text}"))
        return StatesRow(tuple(states))


def _flags(fighter: Fighter) -> list[Badge]:
    flags = []
    if fighter.fled:
        flags.append(Badge(_("fled")))
    if fighter.hidden:
        flags.append(Badge(_("hidden")))
    return flags
