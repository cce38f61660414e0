"""What the odds, the charts and the forecast need to know of a game."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, NamedTuple

from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, Fighter, State
from tracker.engine.transaction import D, F, S
from tracker.engine.views import Standing
from tracker.odds.distribution import Distribution
from tracker.odds.simulation import Simulation


class Odds(NamedTuple):
    """What one play may do to one victim.

    `hit`, `damage` and `healing` are the play's own. `together` is the damage and `ends` the victim's standing once
    the `others`, already declared at it in the same beat, have landed too.
    """

    victim: str
    hit: Fraction
    damage: Distribution[int]
    healing: Distribution[int]
    others: int
    together: Distribution[int]
    starts: Standing
    ends: Distribution[Standing]
    omits_triggers: bool = False  # the beat can set off triggers, which these odds leave out
    is_attack: bool = True  # otherwise `hit` is the chance that its check succeeds

    @property
    def fell(self) -> Fraction:
        """The chance that a standing victim goes down. Killing it counts too."""
        return self.ends.chance(lambda end: self.starts == "up" and end != "up")

    @property
    def kill(self) -> Fraction:
        return self.ends.chance(lambda end: end == "dead" and self.starts != "dead")

    @property
    def wake(self) -> Fraction:
        return self.ends.chance(lambda end: end == "up" and self.starts != "up")


class Vitals(NamedTuple):
    """The numbers of a fighter that the charts follow."""

    health: int
    hazard: int = 0  # a level of ongoing harm, drawn as a second line
    injuries: int = 0  # lasting ones; each gain is marked


@dataclass(frozen=True, kw_only=True)
class OddsModel(Generic[S, F, D]):
    odds: Callable[[S, D], Iterator[Odds]]  # for each victim, the named target first
    lands: Callable[[S, D], bool]  # without a ruling
    vitals: Callable[[F], Vitals]
    full_health: Callable[[F], int]
    fights_on: Callable[[F], bool]  # a side with nobody who does has lost
    finish_round: Callable[[Simulation[S]], Iterator[None]]  # by the tactic, pausing after each beat
    # Declare by the tactic for these fighters of one side, who know nothing of the fighters in the last argument.
    declare: Callable[[Simulation[S], Collection[str], Collection[str]], None]
    tactic: str  # in words; this and the texts below are message ids
    holds_the_field: Callable[[F], bool] = lambda fighter: True  # false for one who fights, but keeps no side in
    # The ids of the fighter's cards that the tactic never plays.
    unused_cards: Callable[[S, F], Iterable[str]] = lambda state, fighter: ()
    # Whether a play that was drafted ahead of its turn has lost its point, in a game that lets it be chosen again.
    is_outdated: Callable[[S, D], bool] = lambda state, declaration: False
    hazard_name: str = ""  # what the charts call `Vitals.hazard`
    hazard_text: str = ""  # the same, with its {level}
    injury_name: str = ""  # what they call one more of `Vitals.injuries`


def odds_model(rules: Rules) -> OddsModel[State, Fighter, Declaration]:
    return rules.adapter("odds", OddsModel)
