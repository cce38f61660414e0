"""What a Forged fighter can play, sorted by what each card is good for."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.dice import Dice
from tracker.engine.effects import Closeness
from tracker.games.forged.rules.cards import BEATS, FAST, Card, Effect
from tracker.games.forged.rules.conditions import force_of, range_of
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.state import Action, State
from tracker.games.forged.rules.strikes import dice_for
from tracker.games.forged.views.hand import playable_cards
from tracker.odds.distribution import totals
from tracker.odds.simulation import Simulation

# No card is played more often than this in a round. A free one could be played for ever, so it is played once.
MAX_REPEATS = 20


class Spread(NamedTuple):
    """An amount's least, average and greatest."""

    low: float = 0
    mean: float = 0
    high: float = 0

    def plus(self, other: "Spread") -> "Spread":
        return Spread(self.low + other.low, self.mean + other.mean, self.high + other.high)

    def shifted(self, by: float) -> "Spread":
        """Return the amount with a bonus or a penalty. It is never less than 0."""
        low, mean, high = self.low + by, self.mean + by, self.high + by
        if low >= 0:
            return Spread(low, mean, high)
        return Spread(0, high * (high + 1) / (2 * (high - low + 1)), high) if high > 0 else Spread()

    @property
    def sure(self) -> float:
        """What can be counted on. It is under the average, or half of the planned falls would fail."""
        return self.mean - 0.15 * (self.high - self.low)


@dataclass(slots=True, eq=False)
class Option:
    """A card or a consumable in one fighter's hands."""

    action: Action
    card: Card
    cost: int
    supply: int
    reach: int
    beat: int
    amounts: tuple[Spread, ...]  # of each effect
    damage: Spread  # of one strike, without the effects that have an `if`
    is_plain: bool  # it is one blow at one target, and nothing else


class Hand(NamedTuple):
    options: list[Option]
    moves: list[Card]  # the longest first
    rates: list[float]  # for each distance, the most damage that it can keep dealing for 1 AP
    cost: int  # of its best attack
    closeness: Closeness

    def rate(self, apart: int) -> float:
        return self.rates[apart] if apart < len(self.rates) else 0


def hand_of(simulation: Simulation[State], fighter: Fighter) -> Hand:
    state = simulation.state
    sheet = fighter.sheet
    conditions = tuple([(active.card.id, active.level) for active in force_of(state).on(fighter)])
    key = (sheet.cards, sheet.slots, tuple(sheet.baggage.items()), sheet.extra_dice, conditions)
    hand: Hand | None = simulation.memo.get(key)
    if hand is None:
        hand = simulation.memo[key] = _hand(state, fighter)
    return hand


def held(state: State, fighter: Fighter) -> Iterator[tuple[Action, Card, int]]:
    """Yield each action and card open to the fighter, with how many times it can be played."""
    sheet = fighter.sheet
    for id_ in playable_cards(state, fighter):
        card = state.cards[id_]
        yield "play", card, MAX_REPEATS if card.cost else 1
    for item in dict.fromkeys(sheet.slots):
        yield "use_slot", state.cards[item], sheet.slots.count(item)
    for item, count in sheet.baggage.items():
        if count:
            yield "use_baggage", state.cards[item], min(count, MAX_REPEATS)


def is_usable(card: Card) -> bool:
    """Whether the card does anything that the tactic can judge. Its text is for the GM."""
    return bool(card.moves or card.effects or card.gives_ap)


@lru_cache(maxsize=1024)
def spread_of(dice: Dice) -> Spread:
    low, high = dice.lowest, dice.highest
    if low or not high:
        return Spread(low, (low + high) / 2, high)
    if len(dice.totals) > 200:
        return spread_of(Dice(dice.count, dice.sides, 0, dice.more)).shifted(dice.bonus)
    return Spread(low, float(totals(dice).map(dice.amount).mean()), high)


def _hand(state: State, fighter: Fighter) -> Hand:
    cards = [entry for entry in held(state, fighter) if is_usable(entry[1])]
    options = [_option(state, fighter, *entry) for entry in cards if not entry[1].moves]
    moves = sorted((card for _action, card, _supply in cards if card.moves), key=lambda card: (-card.steps, card.cost))
    attacks = [(option, _rate(state, fighter, option)) for option in options if option.damage.mean]
    if not attacks:
        return Hand(options, moves, [], 1, "close")
    farthest = min(len(state.zones) + 1, max(_span(option) for option, _worth in attacks))
    rates = [max(rate for option, rate in attacks if _span(option) >= apart) for apart in range(farthest + 1)]
    best = max(attacks, key=lambda attack: attack[1])[0]
    return Hand(options, moves, rates, max(1, best.cost), best.card.closeness)


def _option(state: State, fighter: Fighter, action: Action, card: Card, supply: int) -> Option:
    amounts = tuple(spread_of(dice_for(state, fighter, card, effect)) for effect in card.effects)
    damage = Spread()
    for effect, amount in zip(card.effects, amounts, strict=True):
        if effect.strikes_target and not effect.only_if and (card.target == "any" or card.is_area):
            damage = damage.plus(amount)
    single = action == "play" and card.target == "any" and card.strikes == 1 and not card.is_area
    return Option(
        action=action,
        card=card,
        cost=card.cost if action == "play" else int(action == "use_baggage"),
        supply=supply,
        reach=0 if card.target == "self" else range_of(state, fighter, card),
        beat=BEATS[card.phase] if action == "play" else FAST,
        amounts=amounts,
        damage=damage,
        is_plain=single and all(map(_is_a_blow, card.effects)) and not (card.gives_ap or card.overheat_cost),
    )


def _is_a_blow(effect: Effect) -> bool:
    return effect.strikes_target and not (effect.only_if or effect.unless or effect.amount_from)


def _span(option: Option) -> int:
    return option.reach + option.card.radius


def _rate(state: State, fighter: Fighter, option: Option) -> float:
    """Return an attack's damage for 1 AP. One that cannot be played round after round counts for a part of that."""
    card = option.card
    bonus = force_of(state).total(fighter, "damage", card.closeness)
    rate = card.strikes * option.damage.shifted(bonus).mean / max(1, option.cost)
    if option.action != "play" or card.per_fight or card.cooldown or card.overheat_cost:
        return rate / 4
    return rate / 2 if card.per_round or not option.cost else rate
