"""Exact odds in Masquerade: every face of every d10 in a slot, judged by the rules themselves."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.views import Standing
from tracker.games.masquerade.rules.attacks import D10, blow, hits, is_attack, victims_question
from tracker.games.masquerade.rules.refusals import drop_reason
from tracker.games.masquerade.rules.slots import levels_healed
from tracker.games.masquerade.rules.state import Declaration, Fighter, State, Wounds
from tracker.games.masquerade.rules.weapons import WoundKind
from tracker.games.masquerade.views.bars import standing
from tracker.odds.distribution import Budget, Distribution, certain, totals
from tracker.odds.model import Odds

_FACES = totals(D10)


def lands(state: State, declaration: Declaration) -> bool:
    """Return whether the declaration still has its target."""
    return drop_reason(state, declaration) != "no_target"


def odds(state: State, declaration: Declaration) -> Iterator[Odds]:
    """Yield the odds for each victim, the named target first, counting the other actions declared for that slot."""
    if not is_attack(declaration) or declaration.target not in state.fighters:
        return
    slot = state.fighters[declaration.who].initiative
    budget = Budget()
    same_slot = [
        other
        for other in state.declarations.values()
        if state.fighters[other.who].initiative == slot and other.id != declaration.id and not other.done
    ]
    declared = [
        (other, caught(state, other))
        for other in same_slot
        if (is_attack(other) or other.action == "heal") and not drop_reason(state, other)
    ]
    for id_ in sorted(caught(state, declaration), key=lambda victim: victim != declaration.target):
        others = [other for other, victims in declared if id_ in victims]
        yield _victim_odds(state, state.fighters[id_], declaration, others, budget)


def caught(state: State, declaration: Declaration) -> tuple[str, ...]:
    """Return the ids of those whom the action falls on, if the GM leaves the proposed victims as they are."""
    area = victims_question(state, declaration) if is_attack(declaration) else None
    return area.default if area else (declaration.target or declaration.who,)


def _bullets(state: State, declaration: Declaration, chance: int) -> Distribution[int]:
    """Return the distribution of the number of hits."""
    return _FACES.map(lambda roll: hits(declaration, chance, roll, state.options))


def _victim_odds(
    state: State, victim: Fighter, declaration: Declaration, others: list[Declaration], budget: Budget
) -> Odds:
    def wounding(attack: Declaration) -> Distribution[tuple[WoundKind, int]]:
        numbers = blow(state, attack, victim)
        return _bullets(state, attack, numbers.chance).map(lambda count: (numbers.wound, count * numbers.damage))

    healed = 0
    taken = certain(Wounds())
    for other in (declaration, *others):
        if is_attack(other):
            taken = budget.joined(taken, wounding(other), lambda wounds, more: wounds.plus(*more))
        else:
            healed += levels_healed(victim, healed)
    had = victim.wounds.plus("light", -healed)

    def end(new: Wounds) -> Standing:
        wounds = Wounds(had.light + new.light, had.medium + new.medium, had.heavy + new.heavy)
        return standing(state, replace(victim, wounds=wounds))

    return Odds(
        victim=victim.id,
        hit=_bullets(state, declaration, blow(state, declaration, victim).chance).chance(bool),
        damage=wounding(declaration).map(lambda wound: wound[1]),
        healing=certain(0),
        others=len(others),
        together=taken.map(lambda wounds: wounds.total),
        starts=standing(state, victim),
        ends=budget.judged(taken, end),
    )
