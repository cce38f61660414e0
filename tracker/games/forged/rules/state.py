"""A Forged encounter's records."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from tracker.engine import state as engine
from tracker.engine.dice import MAX_DICE
from tracker.engine.records import Balance, Id, Name, Positive, Record, Stat, Tally, Text
from tracker.games.forged.rules.cards import BASIC_CARDS, INSTANT, SLOW, Card
from tracker.games.forged.rules.ladder import Growth

TRAUMA_COST = 4
SLOTS = 3

Consciousness = Literal["conscious", "unconscious", "dead"]
Action = Literal["play", "use_slot", "use_baggage", "load", "give"]


class Options(engine.Options, frozen=True, kw_only=True):
    hold_without_moving: bool = False
    knockout_overflow: bool = False
    extra_traumas: Literal["per_hit", "per_phase", "manual"] = "per_hit"
    upkeep_order: Literal["overheat_first", "regeneration_first"] = "overheat_first"
    after_fight: Literal["wake", "full_heal"] = "wake"
    hover_adds_range: bool = True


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


class Declaration(engine.Declaration, frozen=True, kw_only=True):
    """A declared card or use of consumables.

    A movement card has a `place`, or a `target` to pursue. Any other card with no target is aimed at its user.
    """

    beat: Annotated[int, Meta(ge=INSTANT, le=SLOW)] = 0
    action: Action = "play"
    late: bool = False  # a normal card held for phase 2
    items: tuple[Id, ...] = ()  # to load
    count: Positive = 1  # to hand over
    paid: Stat = 0
    target_was_conscious: bool = True


class Gang(engine.Entity, frozen=True, kw_only=True):
    """What this game remembers about the side with the same id."""

    table = "gangs"
    xp_left: Tally = 0
    spared: bool = False


class State(engine.State, frozen=True, kw_only=True):
    options: Options = Options()
    cards: Mapping[Id, Card] = {}
    fighters: Mapping[Id, Fighter] = {}
    declarations: Mapping[Id, Declaration] = {}
    gangs: Mapping[Id, Gang] = {}
    growth: Growth | None = None

    def gang(self, side: str) -> Gang:
        return self.gangs.get(side) or Gang(id=side)

    def living(self, side: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.side == side and fighter.state != "dead"]


def new_state(id_: str) -> State:
    return State(id=id_, cards=BASIC_CARDS)


def new_fighter(id_: str, name: str, side: str) -> Fighter:
    """Return a fighter with sample numbers, since the game sets no starting ones."""
    return Fighter(id=id_, name=name, side=side, hp=12, sheet=Sheet(max_hp=12, ap=3, cards=tuple(BASIC_CARDS)))
