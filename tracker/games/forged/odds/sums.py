"""The distribution of what a phase's strikes add up to for one fighter.

Strikes are independent, apart from the dodges and shields that their hits share. So a hit that must pass those is
held back until every strike is counted, and all else is summed at once.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tracker.engine.effects import Closeness
from tracker.engine.hits import Incoming, Landed, Recipient, defences, land
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.strikes import Strike, damage_of, damaging_effects, fixed_amount, hit_terms, reached
from tracker.odds.distribution import Budget, Distribution, certain

_SUMMED = ("damage", "heal", "light_trauma", "heavy_trauma")


class Sums(NamedTuple):
    """The pending changes that decide whether a fighter stands. `blows` are counted only on the unconscious."""

    damage: int = 0
    healing: int = 0
    traumas: int = 0
    blows: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(self[0] + other[0], self[1] + other[1], self[2] + other[2], self[3] + other[3])


class _Hit(NamedTuple):
    """A hit before dodges and shields."""

    victim: str
    damage: int
    closeness: Closeness
    riders: Sums  # the play's other effects on the fighter, which a dodge cancels too
    feeds: int  # how many times over its damage heals the fighter


class _Tally(NamedTuple):
    sums: Sums = Sums()
    held: tuple[_Hit, ...] = ()  # the largest first, and ties in play order
    undodged: int = 0  # the damage of the hits that no dodge is left for, before shields


def sums_of(state: State, fighter: Fighter, strikes: Sequence[Strike], budget: Budget) -> Distribution[Sums]:
    return _Count(state, fighter, strikes, budget).sums()


class _Count:
    def __init__(self, state: State, fighter: Fighter, strikes: Sequence[Strike], budget: Budget) -> None:
        self._state = state
        self._fighter = fighter
        self._strikes = strikes
        self._budget = budget
        # Hits on others matter if the fighter is healed by what it deals to them.
        drained = {receiver.who for strike in strikes if self._feeds(strike) for receiver in strike.recipients}
        self._defences = {id_: defences(force_of(state), state.fighters[id_]) for id_ in (fighter.id, *drained)}
        own = self._defences[fighter.id]
        self._shields = [active for active in own if active.condition.absorbs == "damage"]
        self._dodges = sum(active.applied.level for active in own if active.applied and active not in self._shields)
        # Then only the sum of the hits that are not dodged matters, which keeps the outcomes few.
        self._pools = fighter.conscious and not drained and not any(active.condition.only for active in own)

    def sums(self) -> Distribution[Sums]:
        tallies = certain(_Tally())
        for strike in self._strikes:
            users_and_victims = {strike.user.id, *(receiver.who for receiver in strike.recipients)}
            if not users_and_victims.isdisjoint(self._defences):
                tallies = self._budget.joined(tallies, self._tallies(strike), self._joined)
        if any(tally.held for tally in tallies.ways):
            return self._budget.judged(tallies, self._landed)
        return tallies.map(self._landed)

    def _tallies(self, strike: Strike) -> Distribution[_Tally]:
        """Return what one strike may come to, over the rolls that matter to the fighter."""
        state = self._state
        hits = [
            (receiver, indices)
            for receiver in strike.recipients
            if receiver.who in self._defences
            and state.fighters[receiver.who].in_play
            and (indices := damaging_effects(state, strike, state.fighters[receiver.who]))
        ]
        others = list(self._other_effects(strike))
        needed = {index for _receiver, indices in hits for index in indices} | {index for _receiver, index in others}
        rolled = sorted(needed & strike.rolls.keys())
        falls: Distribution[tuple[int, ...]] = certain(())
        for index in rolled:
            dice = strike.rolls[index].dice
            amounts = self._budget.totals(dice).map(dice.amount)
            falls = self._budget.joined(falls, amounts, lambda earlier, amount: (*earlier, amount))
        terms = {receiver: hit_terms(state, strike, state.fighters[receiver.who]) for receiver, _indices in hits}
        feeds = self._feeds(strike)

        def tally(fall: tuple[int, ...]) -> _Tally:
            amounts = dict(zip(rolled, fall, strict=True))
            riders = dict.fromkeys(terms, Sums())
            result = _Tally()
            for receiver, index in others:
                sums = self._effect_sums(strike, index, amounts)
                if receiver in riders and strike.card.effects[index].on == "target":
                    riders[receiver] = riders[receiver].plus(sums)
                else:
                    result = result._replace(sums=result.sums.plus(sums))
            for receiver, indices in hits:
                parts = (self._amount(strike, index, amounts, receiver.who) for index in indices)
                damage = damage_of(sum(parts), terms[receiver])
                hit = _Hit(receiver.who, damage, strike.card.closeness, riders[receiver], feeds)
                result = self._joined(result, self._hit_tally(hit, receiver))
            return result

        return falls.map(tally)

    def _other_effects(self, strike: Strike) -> Iterator[tuple[Recipient, int]]:
        """Yield the position of each effect on the fighter that is no hit and does not depend on one."""
        for index, effect in enumerate(strike.card.effects):
            if effect.kind in _SUMMED and not effect.strikes_target and effect.amount_from != "dealt":
                receivers = reached(self._state, strike, effect)
                yield from ((receiver, index) for receiver in receivers if receiver.who == self._fighter.id)

    def _feeds(self, strike: Strike) -> int:
        """Count the strike's effects that heal the fighter by what it deals."""
        draining = (effect for effect in strike.card.effects if effect.kind == "heal" and effect.amount_from == "dealt")
        receivers = (receiver for effect in draining for receiver in reached(self._state, strike, effect))
        return sum(receiver.who == self._fighter.id for receiver in receivers)

    def _amount(self, strike: Strike, index: int, rolled: Mapping[int, int], victim: str) -> int:
        if index in rolled:
            return rolled[index]
        return fixed_amount(strike.card.effects[index], strike.user, self._state.fighters[victim]).value

    def _effect_sums(self, strike: Strike, index: int, rolled: Mapping[int, int]) -> Sums:
        kind = strike.card.effects[index].kind
        if kind not in ("damage", "heal"):
            return Sums(traumas=1)
        amount = self._amount(strike, index, rolled, self._fighter.id)
        return Sums(damage=amount) if kind == "damage" else Sums(healing=amount)

    def _hit_tally(self, hit: _Hit, receiver: Recipient) -> _Tally:
        """Hold a hit back if it has dodges or shields to pass, and otherwise land it."""
        settled_by_gm = receiver.has_fixed_damage or (receiver.verdict and receiver.verdict.cancel)
        if self._defences[hit.victim] and not settled_by_gm:
            return _Tally(held=(hit,))
        (landed,), _lost = land((), [Incoming(hit.damage, hit.closeness, receiver.verdict)])
        return _Tally(self._hit_sums(hit, landed))

    def _hit_sums(self, hit: _Hit, landed: Landed) -> Sums:
        if landed.cancelled:
            return Sums()
        taken = landed.damage if hit.victim == self._fighter.id else 0
        blows = int(taken > 0 and not self._fighter.conscious)
        return hit.riders.plus(Sums(taken, hit.feeds * landed.damage, blows=blows))

    def _joined(self, earlier: _Tally, later: _Tally) -> _Tally:
        sums = earlier.sums.plus(later.sums)
        undodged = earlier.undodged + later.undodged
        held = earlier.held
        if later.held:
            held = tuple(sorted(held + later.held, key=lambda hit: -hit.damage))
        if self._pools:
            for hit in held[self._dodges :]:
                sums = sums.plus(hit.riders)
                undodged += hit.damage
            held = held[: self._dodges]
        return _Tally(sums, held, undodged)

    def _landed(self, tally: _Tally) -> Sums:
        sums = tally.sums
        if tally.undodged:
            (landed,), _lost = land(self._shields, [Incoming(tally.undodged, "close")])
            sums = sums.plus(Sums(landed.damage))
        for victim in {hit.victim for hit in tally.held}:
            hits = [hit for hit in tally.held if hit.victim == victim]
            results, _lost = land(self._defences[victim], [Incoming(hit.damage, hit.closeness) for hit in hits])
            for hit, landed in zip(hits, results, strict=True):
                sums = sums.plus(self._hit_sums(hit, landed))
        return sums
