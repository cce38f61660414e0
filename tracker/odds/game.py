"""What the odds, the charts and the forecast need to know of a game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple

from tracker.engine.ruleset import D, F, S
from tracker.engine.views import Standing
from tracker.odds.rehearsal import Rehearsal
from tracker.odds.spread import Spread


class Odds(NamedTuple):
    """What one play may do to one victim.

    `hit`, `damage` and `healing` are the play's own. `together` is the damage and `ends` the victim's standing once
    the `others`, already declared at it in the same beat, have landed too.
    """

    victim: str
    hit: Fraction
    damage: Spread[int]
    healing: Spread[int]
    others: int
    together: Spread[int]
    starts: Standing
    ends: Spread[Standing]

    @property
    def fell(self) -> Fraction:
        """Killing a fighter who stands fells it too."""
        return self.ends.chance(lambda end: self.starts == "up" and end != "up")

    @property
    def kill(self) -> Fraction:
        return self.ends.chance(lambda end: end == "dead" and self.starts != "dead")

    @property
    def wake(self) -> Fraction:
        return self.ends.chance(lambda end: end == "up" and self.starts != "up")


class Vitals(NamedTuple):
    health: int
    overheat: int = 0
    traumas: int = 0


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S, F, D]):
    odds: Callable[[S, D], Iterator[Odds]]  # for each victim, the named target first
    lands: Callable[[S, D], bool]  # without a ruling
    vitals: Callable[[F], Vitals]
    full_health: Callable[[F], int]
    fights_on: Callable[[F], bool]  # a side with nobody who does has lost
    finish_round: Callable[[Rehearsal[S]], Iterator[None]]  # by the tactic, pausing after each beat
    tactic: str  # in words, for the screen
