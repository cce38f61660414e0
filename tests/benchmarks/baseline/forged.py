"""The baseline in Forged: revive, else strike the weakest in reach, else close in."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.in_force import catalogue
from tracker.engine.readiness import is_limited, ready_in, times_declared
from tracker.engine.state import ordered
from tracker.games.forged.rules.cards import Card, dice_of
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.declaring import cost, is_newly_summoned, is_played, refusal
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import distance
from tracker.games.forged.rules.phases import lost_target
from tracker.games.forged.rules.state import Action, Declaration, State
from tracker.games.forged.rules.strikes import Play, damage_of, fixed_amount, hit_terms, plan
from tracker.games.forged.views.hand import playable_cards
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


def declare(simulation, who):
    state = simulation.state
    roster = [fighter for fighter in ordered(state.fighters) if fighter.in_play]
    weakest_first = sorted((fighter for fighter in roster if fighter.conscious), key=attrgetter("hp"))
    unconscious = (fighter for fighter in roster if not fighter.conscious)
    nearest_to_waking = sorted(unconscious, key=lambda fighter: fighter.wakes_at - fighter.hp)
    for fighter in roster:
        if fighter.id in who and fighter.conscious and not is_newly_summoned(state, fighter):
            fallen = [other for other in nearest_to_waking if other.side == fighter.side]
            enemies = [other for other in weakest_first if other.side != fighter.side]
            if not (_play_at_one(simulation, fighter, fallen) or _play_at_one(simulation, fighter, enemies)):
                _close_in(simulation, fighter, enemies)


def _play_at_one(simulation: Simulation[State], fighter: Fighter, targets: list[Fighter]) -> bool:
    """Play at the first target that any card is good for. The targets are all allies, or all enemies."""
    if not targets:
        return False
    state = simulation.state
    ally = targets[0].side == fighter.side
    conditions = bool(catalogue(state).conditions)
    hand = [
        (action, card, supply, not conditions and _is_plain(card))
        for action, card, supply in _hand(state, fighter)
        if _is_for(card, ally)
    ]
    return any(_play_at(simulation, fighter, target, hand) for target in targets)


def _play_at(
    simulation: Simulation[State], fighter: Fighter, target: Fighter, hand: list[tuple[Action, Card, int, bool]]
) -> bool:
    """Declare the cards that heal an ally most, or hurt an enemy most. False if there are none."""
    state = simulation.state
    apart = distance(state, fighter.place, target.place)
    if apart is None:
        return False
    ally = target.side == fighter.side
    plays = []
    for action, card, supply, plain in hand:
        if plain and card.range < apart:
            continue
        draft = _draft(fighter, action, card, target)
        harm = _plain_harm(card, fighter.sheet.extra_dice) if plain else _harm(state, draft, target)
        worth = -harm if ally else harm
        if worth > 0:
            price = cost(state, draft)
            free_card = action == "play" and not price
            most = 1 if free_card else supply if plain else min(supply, _plays_left(state, draft))
            plays.append(_Play(action, card.id, price, worth, most))
    declared = False
    for play in _best_plays(tuple(plays), fighter.ap):
        draft = _draft(fighter, play.action, state.cards[play.card], target, simulation.new_id())
        declared |= simulation.declare(draft)
    return declared


def _draft(fighter: Fighter, action: Action, card: Card, target: Fighter, id_: str = "") -> Declaration:
    named = None if card.target in ("zone", "self") else target.id
    place = target.place if card.target == "zone" else None
    return Declaration(id=id_, who=fighter.id, action=action, card=card.id, target=named, place=place)


def _is_for(card: Card, ally: bool) -> bool:
    """Whether the card can heal a fallen ally, or else hurt an enemy."""
    if card.moves or (card.target == "self" and not card.area) or (card.target == "unconscious" and not ally):
        return False
    wanted = "heal" if ally else "damage"
    fits = False
    for effect in card.effects:
        if effect.kind == "summon":
            return False  # summons that summon would multiply without end
        fits = fits or (effect.kind == wanted and effect.on == "target")
    return fits


def _is_plain(card: Card) -> bool:
    """Whether, with no conditions about, the card is worth the same at any target in range and any time."""
    if card.is_area or card.strikes > 1 or card.overheat_cost or is_limited(card):
        return False
    return not any(effect.only_if or effect.unless or effect.amount_from for effect in card.effects)


def _harm(state: State, draft: Declaration, target: Fighter) -> float:
    """Return about how much damage, less healing, a draft does to the target.

    It is 0 if the rules refuse it, it does not reach, or its area would hurt an ally.
    """
    if lost_target(state, draft) or refusal(state, draft):
        return 0
    (strike,) = plan(state, [Play(draft)])
    user = strike.user
    caught = [state.fighters[receiver.who] for receiver in strike.recipients]
    if strike.card.is_area:
        endangers = target.side != user.side and any(fighter.side == user.side for fighter in caught)
        if endangers or target.id not in (fighter.id for fighter in caught):
            return 0
    victim = target if strike.card.is_area else caught[0]  # its guard, if it has one
    damage, healing = [], []
    for index, effect in enumerate(strike.card.effects):
        if effect.on == "target" and force_of(state).reaches(effect, victim):
            dice = strike.rolls[index].dice if index in strike.rolls else fixed_amount(effect, user, victim).dice
            if effect.kind == "damage":
                damage.append(dice)
            elif effect.kind == "heal":
                healing.append(dice)
    dealt = sum(map(_mean, damage))
    if damage and (terms := hit_terms(state, strike, victim)):
        extremes = (sum(dice.lowest for dice in damage), sum(dice.highest for dice in damage))
        dealt = sum(damage_of(rolled, terms) for rolled in extremes) / 2
    return strike.card.strikes * (dealt - sum(map(_mean, healing)))


def _plays_left(state: State, draft: Declaration) -> int:
    """Return how often a card's limits and its cost in overheat let it be declared now."""
    card = state.cards[draft.card]
    fighter = state.fighters[draft.who]
    declared = times_declared((other for other in state.declarations.values() if is_played(other)), draft)
    most = min(MAX_REPEATS, fighter.overheat // card.overheat_cost - declared) if card.overheat_cost else MAX_REPEATS
    if not is_limited(card):
        return most
    return sum(ready_in(state, fighter, card, declared + more) == state.clock.round for more in range(most))


def _close_in(simulation: Simulation[State], fighter: Fighter, enemies: list[Fighter]) -> None:
    """Pursue the nearest enemy, with the longest move that the rules accept."""
    state = simulation.state
    apart = {other.id: far for other in enemies if (far := distance(state, fighter.place, other.place))}
    if not apart:
        return
    quarry = min(apart, key=apart.__getitem__)
    moves = (card for _action, card, _supply in _hand(state, fighter) if card.moves)
    for card in sorted(moves, key=lambda move: -move.steps):
        if simulation.declare(Declaration(id=simulation.new_id(), who=fighter.id, card=card.id, target=quarry)):
            return


def _hand(state: State, fighter: Fighter) -> Iterator[tuple[Action, Card, int]]:
    """Yield each action and card open to the fighter, with how many times it can be played."""
    sheet = fighter.sheet
    for card in playable_cards(state, fighter):
        yield "play", state.cards[card], MAX_REPEATS
    for item in sheet.slots:
        yield "use_slot", state.cards[item], 1
    for item, count in sheet.baggage.items():
        yield "use_baggage", state.cards[item], min(count, MAX_REPEATS)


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
def _plain_harm(card: Card, extra_dice: int) -> float:
    """Return the damage that the card's target can expect, less the healing."""
    signs = {"damage": 1, "heal": -1}
    aimed = (effect for effect in card.effects if effect.on == "target" and effect.kind in signs)
    return sum(signs[effect.kind] * _mean(dice_of(card, effect, extra_dice)) for effect in aimed)


def _mean(dice: Dice) -> float:
    if dice.lowest:
        return (dice.lowest + dice.highest) / 2
    return float(totals(dice).map(dice.amount).mean())
