"""Exact odds in Forged: every way that a phase's dice can fall, settled by the rules themselves."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from tracker.engine.views import Standing
from tracker.games.forged.rules.cards import SLOW, Effect
from tracker.games.forged.rules.declaring import beat_of
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.health import PendingChanges, with_changes
from tracker.games.forged.rules.movement import is_move, places_after_moving
from tracker.games.forged.rules.phases import drop_reason, lost_target
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import Play, plan, reached, rolls_of
from tracker.games.forged.views.bars import standing
from tracker.odds.distribution import Budget, Distribution, certain
from tracker.odds.model import Odds

# The pending changes that dice decide: damage, healing, and the number of cards that dealt damage.
Sums = tuple[int, int, int]
# The effects of one card that fall on one victim, with their positions on the card.
Share = list[tuple[int, Effect]]


def lands(state: State, declaration: Declaration) -> bool:
    """Return whether the declaration still has its target when its phase comes."""
    return not _has_effects(state, declaration) or not lost_target(_at_its_phase(state, declaration), declaration)


def odds(state: State, declaration: Declaration) -> Iterator[Odds]:
    """Yield the odds for each victim, the named target first, counting the other cards declared for that phase."""
    if not _has_effects(state, declaration) or (declaration.target or declaration.who) not in state.fighters:
        return
    beat = beat_of(state, declaration)
    state = _at_its_phase(state, declaration)
    budget = Budget()
    own = _shares(state, declaration)
    same_phase = [
        other
        for other in state.declarations.values()
        if other.beat == beat and other.id != declaration.id and not other.done
    ]
    declared = [
        (other, _shares(state, other))
        for other in same_phase
        if _has_effects(state, other) and not drop_reason(state, other) and not lost_target(state, other)
    ]
    for id_ in sorted(own, key=lambda victim: victim != declaration.target):
        others = [(other, shares[id_]) for other, shares in declared if id_ in shares]
        yield _victim_odds(state, state.fighters[id_], [(declaration, own[id_]), *others], budget)


def _victim_odds(state: State, victim: Fighter, plays: list[tuple[Declaration, Share]], budget: Budget) -> Odds:
    own = together = _card_sums(state, *plays[0], budget)
    for play in plays[1:]:
        together = budget.joined(together, _card_sums(state, *play, budget), _add_sums)
    changes = PendingChanges()
    for _declaration, share in plays:
        for _index, effect in share:
            _add(changes, effect, 0)
    sources = [declaration.id for declaration, _share in plays]

    def end(rolled: Sums) -> Standing:
        changes.damage, changes.healing, hit_count = rolled
        changes.hits = set(sources[:hit_count])
        return standing(state, with_changes(victim, changes, state.options))

    return Odds(
        victim=victim.id,
        hit=Fraction(1),  # F8: there is no roll to hit
        damage=own.map(lambda rolled: rolled[0]),
        healing=own.map(lambda rolled: rolled[1]),
        others=len(plays) - 1,
        together=together.map(lambda rolled: rolled[0]),
        starts=standing(state, victim),
        ends=budget.judged(together, end),
    )


def _card_sums(state: State, declaration: Declaration, share: Share, budget: Budget) -> Distribution[Sums]:
    """Return the distribution of what one card adds to one victim's pending changes."""
    rolls = rolls_of(state, Play(declaration))
    sums = certain((0, 0, 0))
    for index, effect in share:
        dice = rolls[index].dice if index in rolls else effect.dice
        sums = budget.joined(sums, _effect_sums(effect, budget.totals(dice).map(dice.amount)), _add_sums)
    return sums.map(lambda rolled: (rolled[0], rolled[1], min(1, rolled[2])))


def _effect_sums(effect: Effect, amounts: Distribution[int]) -> Distribution[Sums]:
    def added(amount: int) -> Sums:
        changes = PendingChanges()
        _add(changes, effect, amount)
        return changes.damage, changes.healing, len(changes.hits)

    return amounts.map(added)


def _add(changes: PendingChanges, effect: Effect, amount: int) -> None:
    if effect.kind == "damage":
        changes.damage += amount
        changes.hits = {""} if amount else set()
    elif effect.kind == "heal":
        changes.healing += amount
    elif effect.kind in ("light_trauma", "heavy_trauma"):
        changes.light_traumas += 1


def _add_sums(one: Sums, other: Sums) -> Sums:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]


def _shares(state: State, declaration: Declaration) -> dict[str, Share]:
    shares: dict[str, Share] = {}
    for index, effect in enumerate(state.cards[declaration.card].effects):
        for victim in reached(state, plan(state, [Play(declaration)])[0], effect):
            shares.setdefault(victim.who, []).append((index, effect))
    return shares


def _has_effects(state: State, declaration: Declaration) -> bool:
    return declaration.action not in ("load", "give") and not is_move(state, declaration)


def _at_its_phase(state: State, declaration: Declaration) -> State:
    """Return the state at the declaration's phase. By the slow phase, the moves declared so far have happened."""
    if beat_of(state, declaration) != SLOW:
        return state
    places = places_after_moving(state)
    fighters = {id_: replace(fighter, place=places[id_]) for id_, fighter in state.fighters.items()}
    return replace(state, fighters=fighters)
