"""What a game describes and the panels draw. Texts here are already in the user's language."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from tracker.engine.records import MAX_STAT
from tracker.engine.state import Declaration, Place
from tracker.language import N_

Tone = Literal["plain", "good", "warn", "bad"]
Standing = Literal["up", "down", "dead"]
# The looks of a bar's cells. The theme gives each a colour and a mark.
Fill = Literal[
    "health", "empty", "negative", "hazard",
    "lost_for_now", "lost_for_good",  # taken off the maximum
    "minor_wound", "major_wound", "severe_wound",
    "resource", "life_resource",
    "loss", "risk", "gain",  # in a preview
]  # fmt: skip
# What a card does and how soon, at a glance. Each has a drawn sign.
Sign = Literal["", "strike", "shoot", "blast", "heal", "guard", "boost", "hinder", "move", "summon", "supply"]
Pace = Literal["", "instant", "fast", "normal", "movement", "slow"]
# The order in which a hand is numbered. What comes and goes is last, so that the rest have the same keys without it.
OWN_RANK, SLOT_RANK, GRANTED_RANK = 100, 200, 300


class Segment(NamedTuple):
    fill: Fill
    size: int


class Bar(NamedTuple):
    """A meter's cells, from left to right. `line` is a mark after that many cells."""

    label: str
    text: str
    segments: tuple[Segment, ...]
    line: int | None = None


class Badge(NamedTuple):
    text: str
    tone: Tone = "plain"


class Status(NamedTuple):
    """What a fighter's roster row and token show. `word` is the health without numbers; `pips` is (left, of)."""

    standing: Standing
    health: float
    word: str
    figure: str
    bar: Bar
    badges: tuple[Badge, ...] = ()
    pips: tuple[int, int] | None = None


class Chip(NamedTuple):
    """An item in a lane: one fighter's similar declarations or, if it has none, a note or an empty turn."""

    who: str
    text: str
    declarations: tuple[str, ...] = ()
    done: bool = False
    warning: str = ""
    shifts_to: tuple[int, ...] = ()
    ruled: bool = False  # the GM has ruled on one of its hits
    strikes: int = 1  # how many targets each of its declarations can be spread over


class Lane(NamedTuple):
    """One beat of the round, as the timeline draws it."""

    beat: int | None
    title: str
    when: Literal["past", "now", "later"]
    chips: tuple[Chip, ...] = ()


class Offer(NamedTuple):
    """A card in the hand. `draft` is its declaration, still without an id or an aim."""

    key: str
    title: str
    draft: Declaration
    cost: int = 0
    kind: str = ""
    figure: str = ""
    note: str = ""
    text: str = ""
    refusal: str = ""
    why: str = ""  # the refusal in a few words that name its cause: the condition, or the round when it is ready
    aimed: bool = True
    group: Literal["hand", "slot", "reserve"] = "hand"
    stock: int = 0  # how many things in the reserve it stands for
    strikes: int = 1  # how many targets it can be spread over
    sign: Sign = ""
    pace: Pace = ""  # stands for `kind` on a small face
    price: str = ""  # stands for `kind` on a small face, if it is paid in something else than `cost`
    role: str = ""  # shared by a card and those that replace it, which have one key
    rank: int = OWN_RANK


class Reach(NamedTuple):
    """What lights up during a drag, and a caption for some zones."""

    fighters: frozenset[str] = frozenset()
    places: frozenset[Place] = frozenset()
    captions: Mapping[str, str] = {}
    friendly: bool = False  # the card is meant for allies


class Preview(NamedTuple):
    """What a declaration would do, and each victim's bar with the result marked."""

    title: str
    lines: tuple[str, ...] = ()
    warning: str = ""
    bars: Mapping[str, Bar] = {}


class Option(NamedTuple):
    value: str
    label: str
    note: str = ""


class Prompt(NamedTuple):
    """A worded question."""

    title: str
    note: str = ""
    options: tuple[Option, ...] = ()


class Field(NamedTuple):
    """A value that the GM can change, by its dotted path. Labels are message ids, translated when shown."""

    path: str
    label: str
    low: int = 0
    high: int = MAX_STAT
    choices: Mapping[str, str] = {}
    optional: bool = False  # a number that may be None, or a text that may be empty
    rare: bool = False  # it seldom changes, so it is at the foot of the sheet
    secret: bool = False  # no player is shown it, even on their own side


SHARED_FIELDS = (
    Field("name", N_("Name")),
    Field("title", N_("Title")),
    Field("side", N_("Side")),
    Field("fled", N_("Fled")),
    Field("hidden", N_("Hidden from the players")),
    Field("players", N_("The players' side")),
    Field("auto_roll", N_("Roll without asking")),
)


def segments(*parts: tuple[Fill, int]) -> tuple[Segment, ...]:
    return tuple(Segment(fill, size) for fill, size in parts if size > 0)
