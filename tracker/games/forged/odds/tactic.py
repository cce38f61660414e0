"""How the forecast plays Forged: revive, else strike the weakest in reach, else close in."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.state import ordered
from tracker.games.forged.rules.cards import Card, dice_of
from tracker.games.forged.rules.declaring import cost
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import distance
from tracker.games.forged.rules.phases import next_beat
from tracker.games.forged.rules.state import Action, Declaration, State
from tracker.odds.distribution import totals
from tracker.odds.simulation import Simulation

# A free card could be played for ever, so it is played once; and no card more often than this.
MAX_REPEATS = 20


class _Play(NamedTuple):
    action: Action
    card: str
    cost: int
    worth: float
    supply: int


def fights_on(fighter: Fighter) -> bool:
    return fighter.conscious and not fighter.fled


def finish_round(simulation: Simulation[State]) -> Iterator[None]:
    """Play out the round, yielding after each phase.

    If no phase has resolved yet, everyone first spends the AP that they have left. What is declared already stands.
    """
    state = simulation.state
    if state.clock.beat is None:
        roster = [fighter for fighter in ordered(state.fighters) if fighter.in_play]
        weakest_first = sorted((fighter for fighter in roster if fighter.conscious), key=attrgetter("hp"))
        unconscious = (fighter for fighter in roster if not fighter.conscious)
        nearest_to_waking = sorted(unconscious, key=lambda fighter: fighter.wakes_at - fighter.hp)
        for fighter in roster:
            if fighter.conscious:
                fallen = [other for other in nearest_to_waking if other.side == fighter.side]
                enemies = [other for other in weakest_first if other.side != fighter.side]
                if not any(_play_at(simulation, fighter, target) for target in (*fallen, *enemies)):
                    _close_in(simulation, fighter, enemies)
    while (beat := next_beat(simulation.state)) is not None:
        simulation.resolve(beat)
        yield


def _play_at(simulation: Simulation[State], fighter: Fighter, target: Fighter) -> bool:
    """Declare the cards that heal an ally most, or hurt an enemy most. False if there are none."""
    state = simulation.state
    apart = distance(state, fighter.place, target.place)
    if apart is None:
        return False
    ally = target.side == fighter.side
    extra = fighter.sheet.extra_dice
    suitable_targets = ("any", "unconscious") if ally else ("any",)
    plays = []
    for action, id_, supply in _hand(fighter):
        card = state.cards[id_]
        if card.range < apart or card.moves or card.target not in suitable_targets:
            continue
        worth = -_expected_harm(card, extra) if ally else _expected_harm(card, extra)
        if worth > 0 and not (card.area and not ally and _endangers_an_ally(state, fighter, target)):
            price = cost(state, Declaration(id="", who=fighter.id, card=id_, action=action))
            free_card = action == "play" and not price
            plays.append(_Play(action, id_, price, worth, 1 if free_card else supply))
    declared = False
    for play in _best_plays(tuple(plays), fighter.ap):
        declared |= simulation.declare(
            Declaration(id=simulation.new_id(), who=fighter.id, action=play.action, card=play.card, target=target.id)
        )
    return declared


def _close_in(simulation: Simulation[State], fighter: Fighter, enemies: list[Fighter]) -> None:
    """Pursue the nearest enemy, with the longest move that the rules accept."""
    state = simulation.state
    apart = {other.id: far for other in enemies if (far := distance(state, fighter.place, other.place))}
    if not apart:
        return
    quarry = min(apart, key=apart.__getitem__)
    moves = (card for id_ in fighter.sheet.cards if (card := state.cards[id_]).moves)
    for card in sorted(moves, key=lambda move: -move.steps):
        if simulation.declare(Declaration(id=simulation.new_id(), who=fighter.id, card=card.id, target=quarry)):
            return


def _hand(fighter: Fighter) -> Iterator[tuple[Action, str, int]]:
    """Yield each action and card open to the fighter, with how many times it can be played."""
    sheet = fighter.sheet
    for card in sheet.cards:
        yield "play", card, MAX_REPEATS
    for item in sheet.slots:
        yield "use_slot", item, 1
    for item, count in sheet.baggage.items():
        yield "use_baggage", item, min(count, MAX_REPEATS)


def _endangers_an_ally(state: State, fighter: Fighter, target: Fighter) -> bool:
    there = (other for other in state.fighters.values() if other.place == target.place and other.in_play)
    return any(other.side == fighter.side and other.id != fighter.id for other in there)


@lru_cache(maxsize=1024)
def _best_plays(plays: tuple[_Play, ...], ap: int) -> tuple[_Play, ...]:
    """Return the plays that are worth most together and cost at most `ap` (a knapsack problem)."""
    by_cost: dict[int, tuple[float, tuple[_Play, ...]]] = {0: (0, ())}
    for play in plays:
        for _copy in range(play.supply):
            for spent, (worth, chosen) in list(by_cost.items()):
                new_cost = spent + play.cost
                if new_cost > ap:
                    continue
                to_beat = by_cost[new_cost][0] if new_cost in by_cost else 0
                if worth + play.worth > to_beat:
                    by_cost[new_cost] = (worth + play.worth, (*chosen, play))
    return max(by_cost.values(), key=lambda option: option[0])[1]


@lru_cache(maxsize=1024)
def _expected_harm(card: Card, extra_dice: int) -> float:
    """Return the damage that the card's target can expect, less the healing."""
    signs = {"damage": 1, "heal": -1}
    aimed = (effect for effect in card.effects if effect.on == "target" and effect.kind in signs)
    return sum(signs[effect.kind] * _mean(dice_of(card, effect, extra_dice)) for effect in aimed)


def _mean(dice: Dice) -> float:
    if dice.lowest:
        return (dice.lowest + dice.highest) / 2
    return float(totals(dice).map(dice.amount).mean())
