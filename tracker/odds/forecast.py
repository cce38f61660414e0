"""Playing a fight out through the rules, and what many such fights add up to."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from tracker.engine.edits import RemoveFighter, add_copies
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, Fighter, Side, State, ordered
from tracker.engine.transaction import Command, Done, Refused, play
from tracker.errors import InputError
from tracker.language import _
from tracker.odds.model import OddsModel, odds_model
from tracker.odds.simulation import Simulation

MAX_ROUNDS = 100
_Z_95 = 1.959964


@dataclass
class Estimate:
    """Counts of fights, by the id of a side or a fighter. They only add up, so their order never matters."""

    fights: int = 0
    timeouts: int = 0  # fights that still went on when the rounds ran out
    wins: Counter[str] = field(default_factory=Counter)
    last_rounds: Counter[int] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)

    def add(self, other: "Estimate") -> None:
        self.fights += other.fights
        self.timeouts += other.timeouts
        self.wins += other.wins
        self.last_rounds += other.last_rounds
        self.falls += other.falls
        self.deaths += other.deaths

    def share(self, count: int) -> Fraction:
        return Fraction(count, self.fights)

    @property
    def draws(self) -> int:
        """The fights in which the last sides went out together."""
        return self.fights - self.wins.total() - self.timeouts

    def interval(self, count: int) -> tuple[float, float]:
        """Return Wilson's 95% interval for `count` of the fights. It stays accurate near 0 and 1."""
        square = _Z_95**2
        margin = _Z_95 * math.sqrt(count * (self.fights - count) / self.fights + square / 4)
        centre = count + square / 2
        low = (centre - margin) / (self.fights + square) if count else 0.0
        high = (centre + margin) / (self.fights + square) if count < self.fights else 1.0
        return low, high

    def over_by(self, percent: int) -> int:
        """Return the round by which `percent` of the fights have ended."""
        ended = 0
        for round_ in sorted(self.last_rounds):
            ended += self.last_rounds[round_]
            if 100 * ended >= percent * self.fights:
                return round_
        return 0


def rivals(state: State) -> list[Side]:
    """Return the sides that have fighters."""
    manned = {fighter.side for fighter in state.fighters.values()}
    return [side for side in ordered(state.sides) if side.id in manned]


def forecast_refusal(state: State) -> str:
    """Return the reason why there is nothing to forecast, or an empty string."""
    if state.clock.ended:
        return _("The fight is over, so there is nothing to forecast.")
    return _("A forecast needs fighters on two sides.") if len(rivals(state)) < 2 else ""


def unused_cards(rules: Rules, state: State) -> list[str]:
    """Return the ids of the cards that someone in the fight holds, and that the tactic never plays."""
    model = odds_model(rules)
    present = (
        fighter for fighter in ordered(state.fighters) if not fighter.fled and rules.standing(state, fighter) != "dead"
    )
    return list(dict.fromkeys(card for fighter in present for card in model.unused_cards(state, fighter)))


def with_one_more(rules: Rules, state: State, who: str) -> State:
    """Return the state with an unhurt copy of this fighter beside it."""
    return _apply(rules, state, add_copies(state, rules.unhurt(state.fighters[who])))


def without(rules: Rules, state: State, who: str) -> State:
    return _apply(rules, state, [RemoveFighter(who=who)])


def play_out(rules: Rules, start: State, seed: int, number: int) -> Estimate:
    """Simulate one fight. Its dice depend only on the seed and its number, not on which process plays it."""
    model = odds_model(rules)
    simulation = Simulation(rules, start, Random(f"{seed}/{number}"))
    fallen: set[str] = set()
    sides: set[str] = set()
    for state in _play_rounds(simulation, model):
        fighters = state.fighters.values()
        out = (fighter for fighter in fighters if not model.fights_on(fighter))
        fallen.update(fighter.id for fighter in out if not fighter.fled or rules.standing(state, fighter) != "up")
        sides = {fighter.side for fighter in fighters if model.fights_on(fighter) and model.holds_the_field(fighter)}
        if len(sides) < 2:
            break
    end = simulation.state
    return Estimate(
        fights=1,
        timeouts=int(len(sides) > 1),
        wins=Counter(sides if len(sides) == 1 else ()),
        last_rounds=Counter((end.clock.round,)),
        falls=Counter(fallen),
        deaths=Counter(fighter.id for fighter in end.fighters.values() if rules.standing(end, fighter) == "dead"),
    )


def _play_rounds(simulation: Simulation[State], model: OddsModel[State, Fighter, Declaration]) -> Iterator[State]:
    """Yield the starting state, and the state after each upkeep and each beat, until the rounds run out."""
    yield simulation.state
    for played in range(MAX_ROUNDS):
        if played or not simulation.state.clock.round:
            simulation.next_round()
            yield simulation.state
        for _beat in model.finish_round(simulation):
            yield simulation.state


def _apply(rules: Rules, state: State, commands: list[Command]) -> State:
    outcome = play(rules, state, commands, {})
    if isinstance(outcome, Refused):
        raise InputError(rules.labels(state).reason(outcome.reason))
    assert isinstance(outcome, Done)
    return outcome.state
