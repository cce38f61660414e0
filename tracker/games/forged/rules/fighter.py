"""A Forged fighter and its sheet."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from tracker.engine import state as engine
from tracker.engine.dice import MAX_DICE
from tracker.engine.records import Balance, Id, Name, Positive, Record, Stat, Tally, Text

TRAUMA_COST = 4
SLOTS = 3
Consciousness = Literal["conscious", "unconscious", "dead"]


class Trauma(Record, frozen=True):
    """A heavy trauma. Light ones are only counted."""

    name: Name = ""
    note: Text = ""


class Sheet(engine.Sheet, frozen=True, kw_only=True):
    max_hp: Positive  # before traumas
    ap: Stat
    extra_dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] = 0
    flies: bool = False
    regenerates: bool = True
    heavy_traumas: tuple[Trauma, ...] = ()
    slots: Annotated[tuple[Id, ...], Meta(max_length=SLOTS)] = ()
    baggage: Mapping[Id, Tally] = {}
    xp: Tally = 0
    advances: tuple[Id, ...] = ()
    rank: Id = ""
    rank_points: Tally = 0
    race: Name = ""
    class_: Name = field(default="", name="class")
    # What defeating this fighter is worth.
    reward_xp: Tally = 0
    reward_rank_points: Tally = 0


class Fighter(engine.Fighter, frozen=True, kw_only=True):
    sheet: Sheet
    hp: Balance
    state: Consciousness = "conscious"
    light_traumas: Tally = 0
    overheat: Tally = 0
    ap: Tally = 0  # left this round
    # This round's upkeep, for the timeline.
    burned: Tally = 0
    regained: Tally = 0
    summoned: Tally = 0  # the round in which it was summoned, if it was (C10)

    @property
    def traumas(self) -> int:
        return self.light_traumas + len(self.sheet.heavy_traumas)

    @property
    def max_hp(self) -> int:
        """F9: the maximum HP after traumas."""
        return self.sheet.max_hp - TRAUMA_COST * self.traumas

    @property
    def wakes_at(self) -> int:
        """F10.5: the HP at which an unconscious fighter wakes. Half the maximum, rounded up: 4 of 7."""
        return (self.max_hp + 1) // 2

    @property
    def conscious(self) -> bool:
        return self.state == "conscious"

    @property
    def in_play(self) -> bool:
        return self.state != "dead" and not self.fled
