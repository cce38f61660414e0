"""What an import has read, and the commands that bring it into a fight."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.edits import AddFighter, AddSide, PutCard, SetTag, SetValue, names_used
from tracker.engine.names import Numbering, caseless
from tracker.engine.records import new_id
from tracker.engine.state import Card, Fighter, Side, State, Tag, Zone, next_order, ordered
from tracker.engine.transaction import Command
from tracker.engine.zones import GRID, AddZone, Link
from tracker.importing.columns import RosterColumns
from tracker.importing.text import excerpt, fold
from tracker.library.adapter import library_adapter
from tracker.library.merging import CardMerge
from tracker.library.references import cards_named, with_ids

T = TypeVar("T")


class Fix(NamedTuple):
    """A proposal: a sentence of the pasted text, and a replacement that is sure to be read."""

    sentence: str
    replacement: str


class Note(NamedTuple):
    """Something that the GM should know. One that `stops` the import has to be settled first."""

    place: str
    text: str
    stops: bool = False
    cell: tuple[int, int | None, int | None] | None = None  # the table, its row and its column
    option: str = ""  # how the command line can settle it
    line: int = 0  # of the text, if it is about one
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        return f"{self.place}: {self.text}" if self.place else self.text


class Issued(NamedTuple):
    """A certificate that was read, its holder's name, and the command that gives it if the holder is there."""

    card: Card
    holder: str
    command: Command | None


def _position(index: int, top: int = 0) -> tuple[int, int]:
    """Place zones in rows that run back and forth, so that a chain has only short links."""
    row, step = divmod(index, 4)
    column = 3 - step if row % 2 else step
    return column * GRID[0], top + row * GRID[1]


def _linked(zone: Zone, other: str) -> Zone:
    return replace(zone, links=tuple(dict.fromkeys((*zone.links, other))))


def _tagged(zone: Zone, tag: Tag) -> Zone:
    return replace(zone, tags=(*(old for old in zone.tags if old.key != tag.key), tag))


class ImportResult:
    """Records that are ready for the fight `state`. Sides, zones and cards that it has already are used again."""

    def __init__(self, columns: RosterColumns, state: State, library: Iterable[Card] = ()) -> None:
        self.columns = columns
        self.state = state
        self.notes: list[Note] = []
        self.fighters: list[Fighter] = []
        self.certificates: list[Issued] = []
        self.expects_holders = False  # even with no fighters, a certificate's holder should be among them
        self.moves_certificates = True  # one that was issued before goes to its listed holder
        self.written: list[Card] = []  # the cards that were read from notation
        self.defined: list[str] = []  # the ids of the conditions and summons that were written out likewise
        self.cards: dict[str, Card] = {}  # those, and the others that the fight lacks
        self.sides: dict[str, Side] = {}
        self.zones: dict[str, Zone] = {}
        self.title = ""  # for a fight that has none
        self.cast: list[tuple[Fighter, bool]] = []  # of a GM's notes: each fighter once, and whether it is the GM's
        self.of_the_cast: set[str] = set()  # the ids of their copies in `fighters`
        self.map: dict[str, Zone] = {}  # the zones as a GM's notes draw them, whatever the fight has
        self._map_edits: list[Command] = []  # of zones that the fight has
        self._linked = False  # the source says how its zones are linked
        self.library = known = list(library)
        self._library = {card.id: card for card in known}
        self._library_cards = {fold(card.title): card for card in known if card.playable}
        self._library_conditions = {fold(card.title): card for card in known if card.condition}
        self._named = {fold(card.title): card for card in state.cards.values() if card.playable and not card.one_off}
        self._side_ids = {fold(side.name): side.id for side in state.sides.values()}
        self._zone_ids = {fold(zone.name): zone.id for zone in state.zones.values()}

    @property
    def faults(self) -> list[Note]:
        return [note for note in self.notes if note.stops]

    @property
    def all_cards(self) -> dict[str, Card]:
        return {**self.state.cards, **{id_: card for id_, card in self.cards.items() if not self.is_built_in(card)}}

    @cached_property
    def issued_names(self) -> set[str]:
        """The caseless names of the fight's own certificates."""
        return {caseless(card.name) for card in self.state.cards.values() if card.unique}

    @property
    def new_cards(self) -> list[Card]:
        """The values of `cards`, with the conditions last, in the order in which they were defined."""
        return sorted(self.cards.values(), key=lambda card: card.order + 1 if card.condition else 0)

    @cached_property
    def outlook(self) -> State:
        """The fight with the new cards, sides and zones, once everything has been read."""
        state = self.state
        return replace(
            state, cards=self.all_cards, sides={**state.sides, **self.sides}, zones={**state.zones, **self.zones}
        )

    def side(self, name: str, players: bool = False) -> str:
        """Return the id of the side with this name, which is created if need be."""
        if fold(name) not in self._side_ids:
            side = Side(id=new_id(), name=name, players=players)
            self.sides[side.id] = side
            self._side_ids[fold(name)] = side.id
        return self._side_ids[fold(name)]

    def side_of(self, id_: str) -> Side:
        return self.sides.get(id_) or self.state.sides[id_]

    def zone(self, name: str) -> str:
        """Return the id of the zone with this name, which is created below the map if need be."""
        if fold(name) not in self._zone_ids:
            top = max((zone.position[1] + GRID[1] for zone in self.state.zones.values()), default=0)
            zone = Zone(id=new_id(), name=name, position=_position(len(self.zones), top))
            self.zones[zone.id] = zone
            self._zone_ids[fold(name)] = zone.id
        return self._zone_ids[fold(name)]

    def map_zone(self, name: str) -> str:
        """Return the id of a zone as `zone` does, and put it on the source's own map."""
        id_ = self.zone(name)
        self.map.setdefault(id_, Zone(id=id_, name=name, order=len(self.map), position=_position(len(self.map))))
        return id_

    @property
    def map_name(self) -> str:
        return self.title or excerpt(", ".join(zone.name for zone in self.map.values()))

    def link(self, one: str, other: str) -> None:
        """Link two zones of `map`. A new zone holds its links to those that are added before it."""
        if one == other:
            return
        for here, there in ((one, other), (other, one)):
            self.map[here] = _linked(self.map[here], there)
        order = [*self.state.zones, *self.zones]
        earlier, later = sorted((one, other), key=order.index)
        if zone := self.zones.get(later):
            self.zones[later] = _linked(zone, earlier)
        else:
            self._map_edits.append(Link(ends=(one, other)))
        self._linked = True

    def tag_zone(self, id_: str, tag: Tag) -> None:
        self.map[id_] = _tagged(self.map[id_], tag)
        if zone := self.zones.get(id_):
            self.zones[id_] = _tagged(zone, tag)
        else:
            self._map_edits.append(SetTag(who=id_, text=tag.text, condition=tag.condition, level=tag.level))

    @property
    def has_anything(self) -> bool:
        return bool(self.fighters or self.certificates or self.written or self.defined or self.zones or self._map_edits)

    @property
    def can_link_zones(self) -> bool:
        return not self._linked and bool(self.zones) and len(self.zones) + len(self.state.zones) > 1

    def link_zones(self) -> None:
        """Link each new zone to the one before it, and the first to the last zone of the map."""
        chain = [*ordered(self.state.zones)[-1:], *self.zones.values()]
        for before, zone in pairwise(chain):
            self.zones[zone.id] = replace(zone, links=(before.id,))

    def card_named(self, name: str) -> Card | None:
        """Find a card by name in this import, the fight or the library, in that order."""
        if card := self._named.get(fold(name)):
            return card
        if card := self._library_cards.get(fold(name)):
            return self.adopt(card, self._library)
        return None

    def condition_named(self, name: str) -> Card | None:
        """Find a condition by name in the fight or this import, or else in the library."""
        if card := self._conditions().get(fold(name)):
            return card
        if card := self._library_conditions.get(fold(name)):
            return self.adopt(card, self._library)
        return None

    def has_condition(self, name: str) -> bool:
        return fold(name) in self._conditions()

    def adopt(self, card: Card, source: Mapping[str, Card]) -> Card:
        """Return the fight's identical card, or else add a copy for the fight, with what it names in `source`."""
        source = {**source, card.id: card}
        merge = CardMerge(self.columns.rules, source, self.all_cards, foreign=True)
        id_ = merge.card(card.id)
        after_the_fights = next_order(self.state.cards.values())
        orders = {new: after_the_fights + source[old].order for old, new in merge.ids.items()}
        for copy in merge.added:
            self.cards[copy.id] = replace(copy, order=orders[copy.id])
            if copy.playable:
                self._named.setdefault(fold(copy.title), self.cards[copy.id])
        return self.all_cards[id_]

    def write(self, card: Card) -> None:
        """Add a card that was read from notation. It replaces the one with its id."""
        self.written.append(card)
        self.cards[card.id] = self._named[fold(card.title)] = card

    def namesake(self, card: Card) -> Card | None:
        return self._named.get(fold(card.title))

    def from_library(self, record: T) -> T:
        """Bring what a record names from the library, and return the record with the copies' ids."""
        named = cards_named(record, self._library)
        ids = {id_: self.adopt(card, self._library).id for id_, card in named.items()}
        return with_ids(record, lambda id_: ids.get(id_, id_))

    def _conditions(self) -> dict[str, Card]:
        return {fold(card.name): card for card in self.all_cards.values() if card.condition}

    @cached_property
    def _present(self) -> set[str]:
        return {caseless(fighter.name) for fighter in self.state.fighters.values()}

    def is_taken(self, name: str) -> bool:
        return caseless(name) in self._present

    def commands(self, holders: Iterable[str] = ()) -> list[Command]:
        """Return the commands that add everything in one step. The `holders` get the cards read from notation."""
        names = Numbering(names_used(self.state) | {fighter.name for fighter in self.fighters})
        newcomers = (
            replace(fighter, name=names.next(fighter.name)) if self.is_taken(fighter.name) else fighter
            for fighter in self.fighters
        )
        gifts = [card for card in self.written if not self.is_built_in(card)]
        return [
            *(AddSide(side=side) for side in self.sides.values()),
            *(PutCard(card=card) for card in self.new_cards if not self.is_built_in(card)),
            *(AddZone(zone=zone) for zone in self.zones.values()),
            *self._map_edits,
            *([SetValue(field="title", value=self.title)] if self.title and not self.state.title else []),
            *(AddFighter(fighter=fighter) for fighter in newcomers),
            *(issued.command for issued in self.certificates if issued.command),
            *self._settle_notes(),
            *(library_adapter(self.columns.rules).give(who, card, 1) for who in holders for card in gifts),
        ]

    def noted_name(self, line: str) -> str:
        """Return the caseless name in a line that an import made of an unknown card, such as `Weapons: Katana`."""
        label, colon, name = line.partition(": ")
        return caseless(name) if colon and self.columns.recognise(label) in self.columns.by_key else ""

    def _settle_notes(self) -> Iterator[Command]:
        """Yield the commands that drop such a line from the notes of whoever gets that certificate."""
        given: dict[str, set[str]] = {}
        for issued in self.certificates:
            if issued.command:
                given.setdefault(issued.holder, set()).add(caseless(issued.card.name))
        for fighter in (*self.fighters, *self.state.fighters.values()):
            if names := given.pop(fighter.name, None):
                lines = fighter.notes.splitlines()
                kept = [line for line in lines if self.noted_name(line) not in names]
                if kept != lines:
                    yield SetValue(subject=fighter.id, field="notes", value="\n".join(kept))

    def by_role(self, as_templates: bool) -> dict[bool, list[Fighter]]:
        """Return the fighters for the library, by whether they are templates. A roster's all are, or all are not."""
        roles = {as_templates: [fighter for fighter in self.fighters if fighter.id not in self.of_the_cast]}
        for fighter, is_enemy in self.cast:
            roles.setdefault(is_enemy, []).append(fighter)
        return roles

    def is_built_in(self, card: Card) -> bool:
        return card.id in self.state.cards and self.state.cards[card.id].basic
