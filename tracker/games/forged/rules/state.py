"""A Forged encounter's records."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from tracker.engine import state as engine
from tracker.engine.records import Id, Positive, Stat, Tally
from tracker.games.forged.rules.cards import BASIC_CARDS, INSTANT, MAX_STRIKES, SLOW, Card
from tracker.games.forged.rules.fighter import Fighter, Sheet
from tracker.games.forged.rules.ladder import Growth

Action = Literal["play", "use_slot", "use_baggage", "load", "give"]


class Options(engine.Options, frozen=True, kw_only=True):
    hold_without_moving: bool = False
    knockout_overflow: bool = False
    extra_traumas: Literal["per_hit", "per_phase", "manual"] = "per_hit"
    upkeep_order: Literal["overheat_first", "regeneration_first"] = "overheat_first"
    after_fight: Literal["wake", "full_heal"] = "wake"
    hover_adds_range: bool = True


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
    targets: Annotated[tuple[Id, ...], Meta(max_length=MAX_STRIKES)] = ()  # of each strike, if they differ
    fallen_targets: tuple[Id, ...] = ()  # those of `targets` who were not conscious at declaring
    gave: Stat = 0  # the AP that its user got for declaring it
    owed: Stat = 0  # the part of its cost that was paid with AP since taken back
    displaced: bool = False  # its user has since been pushed or pulled

    @property
    def aims(self) -> tuple[str, ...]:
        return self.targets or super().aims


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
        """Return the living members of a side, without its summons."""
        members = (fighter for fighter in self.fighters.values() if fighter.side == side and not fighter.summoned)
        return [fighter for fighter in members if fighter.state != "dead"]


def new_state(id_: str) -> State:
    return State(id=id_, cards=BASIC_CARDS)


def new_fighter(id_: str, name: str, side: str) -> Fighter:
    """Return a fighter with sample numbers, since the game sets no starting ones."""
    return Fighter(id=id_, name=name, side=side, hp=12, sheet=Sheet(max_hp=12, ap=3, cards=tuple(BASIC_CARDS)))
