"""Exact odds in Forged: every way that a phase's dice can fall, settled by the rules themselves."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from tracker.engine.in_force import Active
from tracker.engine.views import Standing
from tracker.games.forged.odds.sums import Sums, sums_of
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.health import PendingChanges, with_changes
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import Strike, reached
from tracker.games.forged.views.bars import standing
from tracker.games.forged.views.outlook import Outlook, at_its_phase, going_ahead, has_effects, outlook
from tracker.odds.distribution import Budget
from tracker.odds.model import Odds


def lands(state: State, declaration: Declaration) -> bool:
    """Return whether the declaration still has a target when its phase comes."""
    return not has_effects(state, declaration) or bool(going_ahead(at_its_phase(state, declaration), declaration))


def odds(state: State, declaration: Declaration) -> Iterator[Odds]:
    """Yield the odds for each victim, the named target first, counting the other cards declared for that phase."""
    if not has_effects(state, declaration):
        return
    phase = outlook(state, declaration)
    budget = Budget()
    touched = [_touched(phase.state, strike) for strike in phase.strikes]
    victims = dict.fromkeys(id_ for strike in phase.own for id_ in _touched(phase.state, strike))
    for id_ in sorted(victims, key=lambda victim: victim != declaration.target):
        at_it = {strike.play.declaration.id for strike, ids in zip(phase.strikes, touched, strict=True) if id_ in ids}
        yield _victim_odds(phase, phase.state.fighters[id_], len(at_it) - 1, budget)


def _victim_odds(phase: Outlook, victim: Fighter, others: int, budget: Budget) -> Odds:
    state = phase.state
    own = sums_of(state, victim, phase.own, budget)
    shares_defences = any(effect.amount_from == "dealt" for effect in phase.own[0].card.effects)
    together = sums_of(state, victim, phase.strikes, budget) if others or shares_defences else own

    def end(sums: Sums) -> Standing:
        hits = set(map(str, range(sums.blows)))
        changes = PendingChanges(sums.damage, sums.healing, light_traumas=sums.traumas, hits=hits)
        return standing(state, with_changes(victim, changes, state.options))

    return Odds(
        victim=victim.id,
        hit=Fraction(1),  # F8: there is no roll to hit
        damage=own.map(lambda sums: sums.damage),
        healing=own.map(lambda sums: sums.healing),
        others=others,
        together=together.map(lambda sums: sums.damage),
        starts=standing(state, victim),
        ends=budget.judged(together, end),
        omits_triggers=_omits_triggers(phase, victim),
    )


def _touched(state: State, strike: Strike) -> list[str]:
    return [receiver.who for effect in strike.card.effects for receiver in reached(state, strike, effect)]


def _omits_triggers(phase: Outlook, victim: Fighter) -> bool:
    """Whether a trigger that harms or heals can come of the play itself, or reach its victim from another play."""
    state = phase.state
    if force_of(state).catalogue.moments.isdisjoint(("hits", "attacked", "falls")):
        return False
    if any(_possible_triggers(state, phase.own)):
        return True
    possible = list(_possible_triggers(state, phase.strikes))
    if any(active.condition.area or victim.id in (active.bearer, target) for active, target in possible):
        return True
    # A trigger can fell someone, whose own fall then reaches the victim.
    hurt = {id_ for active, target in possible for id_ in (active.bearer, target)}
    return any(active.condition.area for id_ in hurt for active in _triggers(state, id_, "falls"))


def _possible_triggers(state: State, strikes: Sequence[Strike]) -> Iterator[tuple[Active, str]]:
    """Yield each trigger that the strikes may set off, with its target."""
    for strike in strikes:
        for id_ in _touched(state, strike):
            yield from ((active, id_) for active in _triggers(state, id_, "falls"))
        for receiver in strike.recipients if strike.card.damages_target else ():
            user = strike.user.id
            for bearer, moment, target in ((user, "hits", receiver.who), (receiver.who, "attacked", user)):
                fitting = (one for one in _triggers(state, bearer, moment) if one.condition.fits(strike.card.closeness))
                yield from ((active, target) for active in fitting)


def _triggers(state: State, bearer: str, moment: str) -> Iterator[Active]:
    for active in force_of(state).on(state.fighters[bearer]):
        condition = active.condition
        if condition.when == moment and any(effect.kind in ("damage", "heal") for effect in condition.effects):
            yield active
