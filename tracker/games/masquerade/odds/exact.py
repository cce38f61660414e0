"""Exact odds in Masquerade: every face of every d10 in a slot, judged by the rules themselves."""

import operator
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.hits import Incoming, Landed, defences, land
from tracker.engine.views import Standing
from tracker.games.masquerade.rules.attacks import D10
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.refusals import HEALED_IN_A_FIGHT, drop_reason
from tracker.games.masquerade.rules.state import WOUND_KINDS, Declaration, Fighter, State, Wounds
from tracker.games.masquerade.rules.strikes import Strike, amount_of, attacks
from tracker.games.masquerade.rules.weapons import Effect, WoundKind
from tracker.games.masquerade.views.bars import standing
from tracker.games.masquerade.views.prospects import Prospect, has_its_aim, incoming, prospect
from tracker.odds.distribution import Budget, Distribution, certain, totals
from tracker.odds.model import Odds

_FACES = totals(D10)


class _Success(NamedTuple):
    """A strike that succeeds on one recipient, before dodges and shields."""

    who: str
    hit: Incoming | None
    wound: WoundKind
    # The strike's position in the slot. It is left out where only the hit matters, so that like hits merge.
    strike: int | None


class _Toll(NamedTuple):
    """The wounds that one fighter is dealt, and the healing that it is offered."""

    taken: Wounds = Wounds()
    healing: Wounds = Wounds()


class _Result(NamedTuple):
    """What some strikes do to one fighter, and the part of it that is the previewed strike's."""

    whole: _Toll = _Toll()
    own: _Toll = _Toll()
    reached: bool = False  # the previewed strike succeeded on it, and was not cancelled


def lands(state: State, declaration: Declaration) -> bool:
    """Return whether the declaration still has its target."""
    return drop_reason(state, declaration) != "no_target"


def odds(state: State, declaration: Declaration) -> Iterator[Odds]:
    """Yield the odds for each victim, the named target first, counting the other actions declared for that slot."""
    if not has_its_aim(state, declaration):
        return
    ahead = prospect(state, declaration)
    budget = Budget()
    omits_triggers = _may_trigger(ahead)
    victims = dict.fromkeys(receiver.who for receiver in ahead.own.recipients)
    for id_ in sorted(victims, key=lambda victim: victim != declaration.target):
        yield _Reckoning(ahead, ahead.state.fighters[id_], budget).odds()._replace(omits_triggers=omits_triggers)


def _may_trigger(ahead: Prospect) -> bool:
    """Whether any of those who strike or are struck in the slot has a trigger that the slot can set off."""
    state = ahead.state
    force = force_of(state)

    def has(who: str, moment: str, strike: Strike | None = None) -> bool:
        conditions = (active.condition for active in force.on(state.fighters[who]))
        closeness = strike.card.closeness if strike else None
        return any(condition.when == moment and condition.fits(closeness) for condition in conditions)

    for strike in ahead.strikes if force.catalogue.moments - {None} else ():
        user = strike.user.id
        if any(effect.kind == "damage" for effect in strike.card.effects) and has(user, "falls"):
            return True
        for receiver in strike.recipients if attacks(state, strike.declaration) else ():
            if has(user, "hits", strike) or has(receiver.who, "attacked", strike) or has(receiver.who, "falls"):
                return True
    return False


class _Reckoning:
    """Works out the odds for one victim.

    Strikes that share a dodge or a shield are judged together. Each of the others is judged alone, and added.
    """

    def __init__(self, ahead: Prospect, victim: Fighter, budget: Budget) -> None:
        self._ahead = ahead
        self._victim = victim
        self._budget = budget
        self._force = force_of(ahead.state)
        # What the victim's own strikes do to it depends on how they land on others.
        watched = {victim.id}
        for strike in ahead.strikes:
            if self._effects(strike, "self"):
                watched.update(receiver.who for receiver in strike.recipients)
        self._defences = {id_: defences(self._force, ahead.state.fighters[id_]) for id_ in watched}

    def odds(self) -> Odds:
        ahead, victim, budget = self._ahead, self._victim, self._budget
        heals = ahead.healers.count(victim.id)
        others = heals
        results = certain(_Result(_Toll(healing=Wounds(light=heals * HEALED_IN_A_FIGHT))))
        contested: Distribution[tuple[_Success, ...]] = certain(())
        for position, strike in enumerate(ahead.strikes):
            reached = {receiver.who for receiver in strike.recipients} & self._defences.keys()
            if not reached:
                continue
            if strike is not ahead.own and (victim.id in reached or self._effects(strike, "self")):
                others += 1
            successes = _FACES.map(partial(self._successes, position))
            if any(self._defences[id_] for id_ in reached):
                contested = budget.joined(contested, successes, operator.add)
            else:
                results = budget.joined(results, successes.map(self._result), _sum_of_results)
        results = budget.joined(results, budget.judged(contested, self._result), _sum_of_results)
        tolls = results.map(lambda result: result.whole)
        return Odds(
            victim=victim.id,
            hit=results.chance(lambda result: result.reached),
            damage=results.map(lambda result: result.own.taken.total),
            healing=results.map(lambda result: self._healed(result.own).total),
            others=others,
            together=tolls.map(lambda toll: toll.taken.total),
            starts=standing(ahead.state, victim),
            ends=budget.judged(tolls, self._end),
            is_attack=attacks(ahead.state, ahead.own.declaration),
        )

    def _effects(self, strike: Strike, on: str) -> list[Effect]:
        """Return a strike's effects on its target or on its user, other than its hit, that wound or heal the victim."""
        if on == "self" and strike.user.id != self._victim.id:
            return []
        effects = (effect for effect in strike.card.effects if effect.on == on and not effect.strikes_target)
        wounding = (effect for effect in effects if effect.kind in ("damage", "heal"))
        return [effect for effect in wounding if self._force.reaches(effect, self._victim)]

    def _successes(self, position: int, roll: int) -> tuple[_Success, ...]:
        ahead = self._ahead
        strike = ahead.strikes[position]
        matters = strike is ahead.own or self._effects(strike, "target") or self._effects(strike, "self")
        found = []
        for receiver in strike.recipients:
            if receiver.who in self._defences and (result := ahead.outcome(strike, receiver, roll)).succeeds:
                hit = incoming(strike, receiver, result) if result.is_hit else None
                found.append(_Success(receiver.who, hit, result.wound, position if matters else None))
        return tuple(found)

    def _landed(self, successes: tuple[_Success, ...]) -> list[Landed]:
        """Pass the hits through their recipients' dodges and shields. A success that is no hit lands with no damage."""
        left = {}
        for id_, defending in self._defences.items():
            hits = [success.hit for success in successes if success.who == id_ and success.hit]
            left[id_] = iter(land(defending, hits)[0])
        return [next(left[success.who]) if success.hit else Landed(0) for success in successes]

    def _result(self, successes: tuple[_Success, ...]) -> _Result:
        """Return what these successes, in play order, do to the victim (C6, C12)."""
        result = _Result()
        effective = set()  # the strikes whose effects on their users apply
        for success, landed in zip(successes, self._landed(successes), strict=True):
            strike = None if success.strike is None else self._ahead.strikes[success.strike]
            is_power = strike is not None and not strike.card.is_weapon
            if success.strike is not None and (is_power or landed.damage):
                effective.add(success.strike)
            if success.who == self._victim.id and not landed.cancelled:
                toll = _Toll(taken=Wounds().plus(success.wound, landed.damage))
                if strike and (is_power or landed.damage):
                    toll = self._with_effects(toll, strike, "target")
                own = strike is self._ahead.own
                result = _sum_of_results(result, _Result(toll, toll if own else _Toll(), own))
        for strike in (self._ahead.strikes[position] for position in effective):
            toll = self._with_effects(_Toll(), strike, "self")
            result = _sum_of_results(result, _Result(toll, toll if strike is self._ahead.own else _Toll()))
        return result

    def _with_effects(self, toll: _Toll, strike: Strike, on: str) -> _Toll:
        for effect in self._effects(strike, on):
            wounds = Wounds().plus(effect.wound, amount_of(self._ahead.state, effect, strike.user))
            toll = _sum_of_tolls(toll, _Toll(taken=wounds) if effect.kind == "damage" else _Toll(healing=wounds))
        return toll

    def _healed(self, toll: _Toll) -> Wounds:
        """C12: healing takes only the wounds that were there when the step opened."""
        return Wounds(*(min(toll.healing.of(kind), self._victim.wounds.of(kind)) for kind in WOUND_KINDS))

    def _end(self, toll: _Toll) -> Standing:
        had, healed = self._victim.wounds, self._healed(toll)
        wounds = Wounds(*(had.of(kind) - healed.of(kind) + toll.taken.of(kind) for kind in WOUND_KINDS))
        return standing(self._ahead.state, replace(self._victim, wounds=wounds))


def _sum_of_results(first: _Result, second: _Result) -> _Result:
    whole = _sum_of_tolls(first.whole, second.whole)
    return _Result(whole, _sum_of_tolls(first.own, second.own), first.reached or second.reached)


def _sum_of_tolls(first: _Toll, second: _Toll) -> _Toll:
    return _Toll(_sum_of_wounds(first.taken, second.taken), _sum_of_wounds(first.healing, second.healing))


def _sum_of_wounds(first: Wounds, second: Wounds) -> Wounds:
    return Wounds(first.light + second.light, first.medium + second.medium, first.heavy + second.heavy)
