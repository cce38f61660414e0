"""What one viewer may see of a fight, as plain data that can be drawn, printed or sent as JSON.

These records repeat some of the state's on purpose: a field that the state gains later is not in them.
Their texts are already in the user's language.
"""

from typing import Literal

from msgspec import Struct

from tracker.engine.lines import Span
from tracker.engine.state import Tag
from tracker.engine.views import Bar, Lane, Status
from tracker.language import _


class SideView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    name_now: str  # differs from `name` in a past round, if it was renamed since


class TagView(Struct, frozen=True, kw_only=True):
    """An applied condition. Its level and limits are only for its bearer's viewer, and the rest only for the GM."""

    text: str
    last_round: int | None = None
    level: int | None = None  # also None where it changes nothing
    rounds_left: int | None = None
    turns: int | None = None
    uses: int | None = None
    source: str = ""  # a name
    secret: bool = False

    def as_tag(self) -> Tag:
        """Return it as a plain tag, to be worded and drawn as the GM's are."""
        return Tag(
            self.text,
            self.last_round,
            level=self.level or 1,
            rounds_left=self.rounds_left,
            turns=self.turns,
            uses=self.uses,
            secret=self.secret,
        )


class InfluenceView(Struct, frozen=True, kw_only=True):
    """A condition that a fighter has from a passive, a trauma, its zone or an aura. `origin` is a name."""

    text: str
    level: int
    kind: str
    origin: str
    dormant: bool


class ZoneView(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    position: tuple[int, int]
    links: tuple[str, ...]
    tags: tuple[TagView, ...]


class BackdropView(Struct, frozen=True, kw_only=True):
    """A picture under the map: an image's hash, and its left, top, width and height."""

    image: str
    frame: tuple[int, int, int, int]


class PlaceView(Struct, frozen=True, kw_only=True):
    zone: str
    air: bool
    name: str


class FighterView(Struct, frozen=True, kw_only=True):
    """A fighter in sight. Unless it is the viewer's `own`, it has no meters, and its status is only a word."""

    id: str
    name: str
    name_now: str  # differs from `name` in a past round, if it was renamed since
    side: str
    own: bool
    place: PlaceView | None
    portrait: str  # an image's hash
    fled: bool
    hidden: bool  # from other viewers
    tags: tuple[TagView, ...]
    influences: tuple[InfluenceView, ...]  # only for the GM
    status: Status
    meters: tuple[Bar, ...]
    notes: str  # only for the GM


class PlanView(Struct, frozen=True, kw_only=True):
    """The aim of a declaration by one of the viewer's own fighters. Its words are on its chip."""

    id: str
    who: str
    target: str | None
    place: PlaceView | None
    done: bool
    pending_move: bool  # the map draws it as an arrow


class LineView(Struct, frozen=True, kw_only=True):
    """A line of the log, with as much of its arithmetic as the viewer may know."""

    spans: tuple[Span, ...]
    arithmetic: str = ""
    style: Literal["plain", "heading", "grave"] = "plain"
    by_hand: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class ChapterView(Struct, frozen=True, kw_only=True):
    """The lines of one round. Round 0 is the preparation, and None is what came after the fight."""

    round: int | None
    lines: tuple[LineView, ...]

    @property
    def title(self) -> str:
        return _("The fight is over") if self.round is None else round_title(self.round)


class View(Struct, frozen=True, kw_only=True):
    """One moment of a fight, and the log that led to it. Sides, zones and fighters are in the GM's order."""

    id: str
    game: str
    game_title: str
    title: str
    round: int
    ended: bool
    only_round: int | None  # the one round that was asked for, if any
    past: bool  # that round is finished, and this is its end
    sides: tuple[SideView, ...]
    zones: tuple[ZoneView, ...]
    backdrop: BackdropView | None
    fighters: tuple[FighterView, ...]
    lanes: tuple[Lane, ...]
    plans: tuple[PlanView, ...]
    waiting: tuple[str, ...]  # the viewer's own fighters who have yet to declare
    hint: str
    chapters: tuple[ChapterView, ...]


def round_title(round_: int) -> str:
    return _("Round {round}").format(round=round_) if round_ else _("Preparing")
