"""All that passes between a phone, the server's process and the window's. It is JSON, and every field is always sent.

A phone is sent whole views, and sends intents. Texts are plain, and already in the phone's language.
"""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

MAX_BODY = 16 * 1024  # of an intent, in bytes

Key = Annotated[str, Meta(max_length=1000)]
Typed = Annotated[str, Meta(max_length=400)]


class Part(Struct, frozen=True, kw_only=True):
    """A piece of a view."""


class Spot(Part, frozen=True, kw_only=True):
    """A zone's ground, or the air over it."""

    zone: Key
    air: bool = False


class Meter(Part, frozen=True, kw_only=True):
    """A bar. Each segment is a `Fill` of the engine's views and a number of cells; `line` is a mark after so many."""

    label: str
    text: str
    segments: tuple[tuple[str, int], ...]
    line: int | None = None


class Mark(Part, frozen=True, kw_only=True):
    """A condition or a badge, and what it does."""

    text: str
    tone: str = "plain"  # or good, warn, bad
    note: str = ""


class Person(Part, frozen=True, kw_only=True):
    """A fighter in sight. One whose numbers the seat may not know has no `bar`, and its `figure` is a word."""

    id: str
    name: str
    side: str
    place: Spot | None
    portrait: str  # a picture's hash, or ""
    standing: str  # up, down or dead
    figure: str
    bar: Meter | None
    marks: tuple[Mark, ...]
    fled: bool
    hidden: bool  # from the other players
    ready: bool = False  # its player has said so


class Team(Part, frozen=True, kw_only=True):
    id: str
    name: str
    index: int  # decides its colour and shape


class Area(Part, frozen=True, kw_only=True):
    """A zone of the map. `position` is its centre."""

    id: str
    name: str
    position: tuple[int, int]
    links: tuple[str, ...]
    marks: tuple[Mark, ...]


class Card(Part, frozen=True, kw_only=True):
    """An offer in the hand. One that is not `aimed` is declared with no target.

    `targets` and `places` are in reach, the likeliest first. Others may be tried, and the reply says if they will do.
    """

    key: str
    title: str
    cost: int
    kind: str
    sign: str  # what it does, as drawn on it, or ""
    colour: str  # that sign's, by its name in the theme
    figure: str
    note: str
    text: str
    refusal: str  # why it cannot be played now, or ""
    aimed: bool
    group: str  # hand, slot or reserve
    stock: int  # how many things in the reserve it stands for
    strikes: int  # how many targets it can be spread over
    targets: tuple[str, ...]
    places: tuple[Spot, ...]


class Play(Part, frozen=True, kw_only=True):
    """A chip of the timeline. Withdrawing names the last of `declarations`, which is empty if the seat may not."""

    who: str
    text: str
    done: bool
    declarations: tuple[str, ...] = ()
    warning: str = ""


class Beat(Part, frozen=True, kw_only=True):
    """A phase or a slot of this round."""

    title: str
    when: str  # past, now or later
    plays: tuple[Play, ...]


class Hand(Part, frozen=True, kw_only=True):
    """The fighter for whom the phone declares."""

    who: str
    name: str
    meters: tuple[Meter, ...]
    pips: tuple[int, int] | None  # action points: left, of
    marks: tuple[Mark, ...]
    cards: tuple[Card, ...]


class Ask(Part, frozen=True, kw_only=True):
    """An open question. A player is asked only rolls; the remote is asked all four kinds."""

    key: str
    kind: Literal["roll", "choice", "ticks", "count"]
    title: str
    note: str = ""
    dice: str = ""  # such as 2d4+1
    low: int = 0  # the range of a count, or of a roll's faces added up
    high: int = 0
    options: tuple[tuple[str, str], ...] = ()  # each one's value and label
    default: tuple[str, ...] = ()
    answer: str = ""  # a roll that has been given, while others are awaited


class Entry(Part, frozen=True, kw_only=True):
    """A line of the log. Each span is a text, and whether it is strong."""

    spans: tuple[tuple[str, bool], ...]
    arithmetic: str = ""
    style: str = "plain"  # or heading, grave


class Timer(Part, frozen=True, kw_only=True):
    """The time to declare, as it was when the view was sent. The page counts down by itself while it is `running`."""

    who: str
    left_ms: int
    length_ms: int
    running: bool


class Section(Part, frozen=True, kw_only=True):
    """A part of a character's sheet, or one certificate. Each row is a label, which may be empty, and a text."""

    title: str
    rows: tuple[tuple[str, str], ...]


class Sheet(Part, frozen=True, kw_only=True):
    name: str
    meters: tuple[Meter, ...]
    marks: tuple[Mark, ...]
    sections: tuple[Section, ...]
    cards: tuple[Section, ...]  # cards or certificates


class Controls(Part, frozen=True, kw_only=True):
    """The remote's buttons. A label is "" while its button can do nothing; its intent carries the mark beside it."""

    resolve: str
    resolve_mark: str
    undo: str
    undo_mark: str
    has_timer: bool
    harm_kinds: tuple[tuple[str, str], ...]  # the key and the label of each kind of damage, if there are several


class Character(Part, frozen=True, kw_only=True):
    id: str
    name: str
    taken: bool  # another phone has it; the GM may still approve


class Joining(Struct, frozen=True, kw_only=True, tag_field="view", tag="joining"):
    """The view of a phone without a seat."""

    characters: tuple[Character, ...]
    asked: str = ""  # the id of the character for which it awaits approval
    notice: str = ""  # such as that the GM declined


class Between(Struct, frozen=True, kw_only=True, tag_field="view", tag="between"):
    """The view of a player whose character is in no fight that the window holds."""

    name: str
    sheet: Sheet | None
    notice: str = ""  # what the sheet lacks


class Playing(Struct, frozen=True, kw_only=True, tag_field="view", tag="playing"):
    """A player's view of the fight or, with `controls`, the remote's."""

    game: str  # forged or masquerade
    title: str
    round: str  # in words
    moment: str  # stands for the fight, round and slot; intents repeat it
    ended: bool
    hint: str
    waiting: tuple[str, ...]  # the fighters whose turn it is to declare
    timer: Timer | None
    ready: bool | None  # None where there is no Ready to say
    crew: tuple[str, ...]  # a player's character and its summons; empty on the remote
    hand: Hand | None  # the player's own, or that of the fighter whom `Look` chose
    asks: tuple[Ask, ...]
    beats: tuple[Beat, ...]
    sides: tuple[Team, ...]
    zones: tuple[Area, ...]
    has_air: bool
    fighters: tuple[Person, ...]
    log: tuple[Entry, ...]  # the latest lines, oldest first
    sheet: Sheet | None
    controls: Controls | None = None


View = Joining | Between | Playing


class BaseIntent(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="do"):
    """What a phone asks for. Its `id` is random, and stays the same in a retry."""

    id: Annotated[str, Meta(pattern=r"^[0-9A-Za-z_-]{8,64}\Z")]


class Join(BaseIntent, frozen=True, kw_only=True, tag="join"):
    character: Key


class Unlock(BaseIntent, frozen=True, kw_only=True, tag="unlock"):
    """Become the GM's remote."""

    code: Typed


class Leave(BaseIntent, frozen=True, kw_only=True, tag="leave"):
    """Give up the seat, or stop asking for one."""


class Declare(BaseIntent, frozen=True, kw_only=True, tag="declare"):
    """Play a card: at a place, at a fighter, at one fighter for each strike, or at nothing."""

    moment: Key
    who: Key
    card: Key  # its key in the hand
    targets: Annotated[tuple[Key, ...], Meta(max_length=100)] = ()
    place: Spot | None = None


class Withdraw(BaseIntent, frozen=True, kw_only=True, tag="withdraw"):
    declaration: Key


class Ready(BaseIntent, frozen=True, kw_only=True, tag="ready"):
    moment: Key
    ready: bool = True


class Answer(BaseIntent, frozen=True, kw_only=True, tag="answer"):
    """Answer one question: typed dice or "" to roll them, a count in digits, an option's value, or the ticked ones."""

    question: Key
    value: Typed | tuple[Key, ...] = ""


class Look(BaseIntent, frozen=True, kw_only=True, tag="look"):
    """Show another hand: a summon's or, on the remote, anyone's."""

    who: Key


class Resolve(BaseIntent, frozen=True, kw_only=True, tag="resolve"):
    """On the remote, resolve the turn. While questions are open, it rolls and confirms whatever is unanswered."""

    mark: Key


class Undo(BaseIntent, frozen=True, kw_only=True, tag="undo"):
    mark: Key


class Harm(BaseIntent, frozen=True, kw_only=True, tag="harm"):
    """On the remote, deal damage or heal. `amount` is a number or dice."""

    moment: Key
    targets: Annotated[tuple[Key, ...], Meta(min_length=1, max_length=200)]
    amount: Typed
    heal: bool = False
    kind: Key = ""  # one of the controls' `harm_kinds`


class RunTimer(BaseIntent, frozen=True, kw_only=True, tag="timer"):
    action: Literal["pause", "resume", "restart"]


SeatedIntent = Declare | Withdraw | Ready | Answer | Look | Resolve | Undo | Harm | RunTimer
Intent = Join | Unlock | Leave | SeatedIntent


class Reply(Struct, frozen=True, kw_only=True):
    """The outcome of an intent, with its HTTP status.

    200 is done and in the journal; 400 malformed; 403 not this seat's right; 409 stale or against the rules;
    429 too many guesses. `text` is the reason or, with 200, a remark such as what was rolled.
    """

    status: int = 200
    text: str = ""


# Between the two processes, each message is one line of JSON. A `token` is a phone's cookie: 32 hex digits, which the
# server makes at random for a phone that has none. Only the window knows which tokens have seats.


class Message(Struct, frozen=True, kw_only=True, tag_field="type", tag=str.lower):
    """A message between the server's process and the window's."""


class Listening(Message, frozen=True, kw_only=True):
    port: int


class Failed(Message, frozen=True, kw_only=True):
    """The server could not listen, and exits."""

    busy: bool  # the port is taken
    reason: str


class Opened(Message, frozen=True, kw_only=True):
    """A phone has opened a stream. The window answers with a `Show`, and with another whenever the view changes."""

    stream: int
    token: str
    language: str
    address: str = ""


class Closed(Message, frozen=True, kw_only=True):
    stream: int


class Posted(Message, frozen=True, kw_only=True):
    """A phone has sent an intent, which the window has yet to parse. It answers with `Replied`."""

    request: int
    token: str
    language: str
    body: bytes
    address: str = ""


class PictureWanted(Message, frozen=True, kw_only=True):
    """A phone asks for a portrait. The window answers with `Picture`."""

    request: int
    token: str
    hash: str


class Show(Message, frozen=True, kw_only=True):
    stream: int
    view: Raw  # a View


class Replied(Message, frozen=True, kw_only=True):
    request: int
    reply: Reply


class Picture(Message, frozen=True, kw_only=True):
    request: int
    data: bytes  # empty if there is none that this phone may see


FromServer = Listening | Failed | Opened | Closed | Posted | PictureWanted
ToServer = Show | Replied | Picture
