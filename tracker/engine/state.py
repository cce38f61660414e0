"""An encounter at one moment: immutable records in tables keyed by id. Each game narrows these classes.

A table's own order means nothing, since undo can change it. Whatever has an order carries it in `order`.
"""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Annotated, ClassVar, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.effects import Condition
from tracker.engine.habits import Habit
from tracker.engine.names import caseless, unique_names
from tracker.engine.records import Balance, Id, Name, Positive, Record, Stat, Tally, Text
from tracker.language import _

Coordinate = Annotated[int, Meta(ge=-100_000, le=100_000)]


class Entity(Record, frozen=True, kw_only=True):
    """A row of the state's table named `table`."""

    table: ClassVar[str]
    id: Id
    order: Tally = 0


class Tag(Record, frozen=True):
    """A condition that is applied to a fighter or a zone (C3). Without a `condition`, it is only a name."""

    text: Name  # its name
    last_round: Tally | None = None  # it ends when this round does
    condition: Id = ""  # the card that defines it
    level: Tally = 1
    source: Id = ""  # the fighter who applied it
    turns: Tally | None = None  # the bearer's turns that are left of it
    uses: Tally | None = None  # the bearer's attacks that are left of it
    rounds_left: Tally | None = None  # stands for `last_round` between two fights
    temporary: bool = False  # it ends with the fight
    secret: bool = False  # only the GM learns of it

    @property
    def key(self) -> str:
        """What a bearer holds only one of: the condition, or else the name."""
        return self.condition or caseless(self.text)


class Side(Entity, frozen=True, kw_only=True):
    table = "sides"
    name: Name
    players: bool = False
    auto_roll: bool = False


class Zone(Entity, frozen=True, kw_only=True):
    table = "zones"
    name: Name
    position: tuple[Coordinate, Coordinate] = (0, 0)
    links: tuple[Id, ...] = ()
    tags: tuple[Tag, ...] = ()


class Place(Record, frozen=True):
    """A zone's ground, or the air over it."""

    zone: Id
    air: bool = False


class Card(Entity, frozen=True, kw_only=True):
    """Something that a fighter can play: a card, a consumable, a weapon or a power. Its `text` is a reminder.

    With `condition` set, it is instead the definition of a condition. Definitions share the table of cards, so they
    go wherever a fighter or a card that names them goes: into the library, a campaign or another fight.
    """

    table = "cards"
    name: Name
    text: Text = ""
    basic: bool = False  # ships with the game, so its name is translated
    one_off: bool = False  # improvised for one declaration
    flavour: Text = ""  # description that names no rule
    condition: Condition | None = None
    pierces: bool = False  # its hits skip armour (C6)
    # How often it can be played (C5).
    cooldown: Stat | None = None
    per_round: Positive | None = None
    per_fight: Positive | None = None

    @property
    def playable(self) -> bool:
        """Whether it can be in a hand, rather than being a definition that cards name."""
        return self.condition is None

    @property
    def passive(self) -> bool:
        """Whether it acts by being held, and is never played."""
        return False

    @property
    def unique(self) -> bool:
        """Whether it is one object: it has at most one holder, and keeps its id wherever it goes."""
        return False

    def references(self) -> Iterator[str]:
        """Yield the ids of the other cards that it cannot work without."""
        if self.condition:
            yield from self.condition.grants
            for effect in self.condition.effects:
                yield from effect.references()

    @property
    def title(self) -> str:
        return _(self.name) if self.basic else self.name


class Sheet(Record, frozen=True, kw_only=True):
    """The part of a fighter that lasts from fight to fight."""

    cards: tuple[Id, ...] = ()
    habit: Habit = ""


class Fighter(Entity, frozen=True, kw_only=True):
    """A sheet, and its condition in this fight."""

    table = "fighters"
    name: Name
    side: Id
    sheet: Sheet
    place: Place | None = None
    tags: tuple[Tag, ...] = ()
    notes: Text = ""
    fled: bool = False
    hidden: bool = False
    origin: Id = ""  # the library or campaign entry that it came from
    portrait: Id = ""  # an image's hash
    played: Mapping[Id, tuple[Tally, ...]] = {}  # for each card with a limit, the round of each play in this fight
    columns: Mapping[Name, Text] = {}  # a spreadsheet's cells that the rules do not use, by their headings


class Verdict(Record, frozen=True, kw_only=True):
    """The GM's ruling on a declaration's hit on one victim: cancel it, fix its damage, or send it to someone else."""

    victim: Id
    strike: Stat = 0  # which of a card's strikes, counting from 0
    cancel: bool = False
    amount: Stat | None = None  # the damage that lands, whatever the dice, armour, dodges and shields
    to: Id | None = None
    reason: Name = ""

    @property
    def changes_anything(self) -> bool:
        return self.cancel or self.amount is not None or self.to is not None


class Declaration(Entity, frozen=True, kw_only=True):
    """What a fighter means to do this round."""

    table = "declarations"
    who: Id
    card: Id = ""
    target: Id | None = None
    place: Place | None = None
    beat: Balance = 0
    overruled: Name = ""  # the refusal that the GM set aside
    done: bool = False
    verdicts: tuple[Verdict, ...] = ()
    author: Name = ""  # the player who declared it from a phone; empty for the GM
    drafted: Tally = 0  # the round for which the tactic chose it, unless the GM has changed it since

    @property
    def aims(self) -> tuple[str, ...]:
        """The fighters that it is aimed at: one for each strike, if they differ."""
        return (self.target,) if self.target else ()

    def verdict_on(self, victim: str, strike: int = 0) -> Verdict | None:
        if not self.verdicts:
            return None
        return next((ruled for ruled in self.verdicts if (ruled.victim, ruled.strike) == (victim, strike)), None)


class Tombstone(Entity, frozen=True, kw_only=True):
    """What is left of a removed fighter, zone or card, so that the log can still name it."""

    table = "gone"
    name: Name
    side: Id = ""
    hidden: bool = False


class Clock(Record, frozen=True):
    """How far the fight has got. Round 0 is preparation; `beat` is the last one resolved in this round."""

    round: Tally = 0
    beat: Balance | None = None
    ended: bool = False
    closed: bool = False  # the end of this round has been played out
    trigger_rolls: tuple[tuple[str, Rolled], ...] = ()  # by their keys; a trigger rolls once a round (C7)


class Options(Record, frozen=True, kw_only=True):
    """A game's house-rule switches."""


class Backdrop(Record, frozen=True):
    """A picture under the map: an image's hash, and its left, top, width and height."""

    image: Id
    frame: tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class State(Record, frozen=True, kw_only=True):
    id: Id
    title: Name = ""
    campaign: Id = ""
    clock: Clock = Clock()
    options: Options = Options()
    backdrop: Backdrop | None = None
    sides: Mapping[Id, Side] = {}
    zones: Mapping[Id, Zone] = {}
    cards: Mapping[Id, Card] = {}
    fighters: Mapping[Id, Fighter] = {}
    declarations: Mapping[Id, Declaration] = {}
    gone: Mapping[Id, Tombstone] = {}
    quiet_texts: tuple[Text, ...] = ()  # of cards from before reminders, which never come up as such

    def find(self, id_: str) -> Fighter | Zone | Side | Card | None:
        return self.fighters.get(id_) or self.zones.get(id_) or self.sides.get(id_) or self.cards.get(id_)

    def name_of(self, id_: str | None) -> str:
        found = self.find(id_ or "") or self.gone.get(id_ or "")
        if found is None:
            return "?"
        return found.title if isinstance(found, Card) else found.name

    def places(self, air: bool = True) -> list[Place]:
        """Return every place in the map's order: each zone's ground, then its air."""
        levels = (False, True) if air else (False,)
        return [Place(zone.id, aloft) for zone in ordered(self.zones) for aloft in levels]

    def place_name(self, place: Place | None) -> str:
        if place is None:
            return _("off the map")
        zone = self.name_of(place.zone)
        return _("{zone}, air").format(zone=zone) if place.air else zone


E = TypeVar("E", bound=Entity)
D = TypeVar("D", bound=Declaration)
N = TypeVar("N", bound=Fighter | Side)
_ORDER = attrgetter("order")


def ordered(table: Mapping[str, E]) -> list[E]:
    return sorted(table.values(), key=_ORDER)


def by_name(entities: Iterable[N]) -> dict[str, N]:
    """Key the entities by name. Namesakes are numbered, so that none is lost."""
    listed = list(entities)
    return dict(zip(unique_names(entity.name for entity in listed), listed, strict=True))


def in_roster_order(state: State, declarations: Iterable[D]) -> list[D]:
    """Sort declarations by their fighters' order, so that it never matters which fighter declared first."""
    return sorted(declarations, key=lambda declaration: (state.fighters[declaration.who].order, declaration.order))


def with_quiet_texts(state: State, *later_cards: Mapping[str, Card | None]) -> State:
    """Keep the cards' texts from coming up as reminders. Files of version 1 did not tell rules from flavour."""
    texts = {card.text for cards in (state.cards, *later_cards) for card in cards.values() if card and card.text}
    return replace(state, quiet_texts=tuple(sorted(texts)))


def next_order(entities: Iterable[Entity]) -> int:
    return max(map(_ORDER, entities), default=0) + 1
