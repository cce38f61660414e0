"""What a gang can grow into: thresholds of experience, advances, and the ladder of ranks (F22, F23)."""

from typing import Annotated

from msgspec import Meta, field

from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.names import caseless
from tracker.engine.records import Id, Name, Record, Stat, Tally
from tracker.games.forged.rules.cards import Card, Effect
from tracker.games.forged.rules.fighter import Sheet
from tracker.language import _

MAX_RANKS = 50
MAX_THRESHOLDS = 200
MAX_ADVANCES = 500


class Rank(Record, frozen=True, kw_only=True):
    """A rank. It takes `points` in all, and promotion to it adds `hp`, `ap` and `dice` to the sheet."""

    id: Id
    name: Name
    points: Tally = 0
    hp: Stat = 0
    ap: Stat = 0
    dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] = 0


class Advance(Record, frozen=True, kw_only=True):
    """An extra card, or a better version of the card `improves`. Open from `rank` up, and known by its card's id.

    With a `race` or a `class_`, it is only for fighters who have it.
    """

    card: Card
    improves: Id = ""
    rank: Id = ""
    race: Name = ""
    class_: Name = field(default="", name="class")

    def fits(self, sheet: Sheet) -> bool:
        limits = ((self.race, sheet.race), (self.class_, sheet.class_))
        return all(caseless(limit) == caseless(own) for limit, own in limits if limit)


class Growth(Record, frozen=True, kw_only=True):
    """An encounter's tables of ranks, thresholds and advances.

    The ladder runs from the lowest rank up, and `mind` is the first rank above the line of consciousness.
    """

    ladder: Annotated[tuple[Rank, ...], Meta(min_length=1, max_length=MAX_RANKS)]
    mind: Id = ""
    thresholds: Annotated[tuple[Tally, ...], Meta(max_length=MAX_THRESHOLDS)] = ()
    advances: Annotated[tuple[Advance, ...], Meta(max_length=MAX_ADVANCES)] = ()
    sample: bool = False

    def rung(self, rank: str) -> int:
        """Return a rank's index on the ladder. A sheet that names no rank is at the bottom."""
        return next((rung for rung, other in enumerate(self.ladder) if other.id == rank), 0)

    def rank(self, rank: str) -> Rank:
        return self.ladder[self.rung(rank)]

    def above(self, rank: str) -> Rank | None:
        """Return the next rank up, or None at the top."""
        rung = self.rung(rank) + 1
        return self.ladder[rung] if rung < len(self.ladder) else None

    def advance(self, card: str) -> Advance | None:
        return next((advance for advance in self.advances if advance.card.id == card), None)


def sample_growth() -> Growth:
    """Return the sample tables.

    The game gives only the ranks' names and the line of consciousness. Every number and every advance is a sample.
    """
    ladder = (
        Rank(id="omicron", name=_("Ο Omicron")),
        Rank(id="xi", name=_("Ξ Xi"), points=3, hp=4, dice=1),
        Rank(id="nu", name=_("Ν Nu"), points=8, hp=6, ap=1, dice=1),
        Rank(id="mu", name=_("Μ Mu"), points=15, hp=8, ap=1, dice=1),
        Rank(id="lambda", name=_("Λ Lambda"), points=25, hp=10, ap=1, dice=1),
    )
    thresholds = (20, 50, 100, 170, 260, 380)
    return Growth(ladder=ladder, mind="nu", thresholds=thresholds, advances=_sample_advances(), sample=True)


def _sample_advances() -> tuple[Advance, ...]:
    def damage(notation: str) -> Effect:
        return Effect("damage", Dice.parse(notation))

    piston = Card(id="sample_piston", name=_("Piston Punch (sample)"), effects=(damage("2d3"),))
    barrel = Card(id="sample_barrel", name=_("Long Barrel (sample)"), range=5, effects=(damage("1d3"),))
    springs = Card(id="sample_springs", name=_("Spring Legs (sample)"), phase="movement", steps=2)
    jab = Card(id="sample_jab", name=_("Quick Jab (sample)"), phase="fast", effects=(damage("1d3"),))
    mending = (Effect("heal", Dice(2, 4)),)
    jolt = Card(id="sample_jolt", name=_("Jump Start (sample)"), phase="slow", target="unconscious", effects=mending)
    scalding = (damage("1d4"), Effect("overheat", amount=2))
    steam = Card(id="sample_steam", name=_("Steam Jet (sample)"), cost=2, range=1, area=True, effects=scalding)
    hammer = Card(id="sample_hammer", name=_("Drop Hammer (sample)"), effects=(damage("2d4+1"),))
    return (
        Advance(card=piston, improves="melee"),
        Advance(card=barrel, improves="ranged"),
        Advance(card=springs, improves="move"),
        Advance(card=jab),
        Advance(card=jolt, improves="first_aid", rank="xi"),
        Advance(card=steam, rank="nu"),
        Advance(card=hammer, improves=piston.id, rank="mu"),
    )
