"""One Masquerade step: a slot, a free power or a round's triggers. All is judged against its start (M2, C12)."""

from collections import Counter
from collections.abc import Sequence
from typing import Self, assert_never

from msgspec.structs import replace

from tracker.engine.condition_events import Avoided, Reminded
from tracker.engine.effects import Source
from tracker.engine.hits import Incoming, Landed, Recipient
from tracker.engine.readiness import is_limited, with_play
from tracker.engine.resolution import Amount, Cause, Resolution
from tracker.engine.transaction import Transaction
from tracker.games.masquerade.rules.certificates import spend_if_thrown
from tracker.games.masquerade.rules.conditions import CONDITIONS
from tracker.games.masquerade.rules.events import Attacked, BloodChanged, Mended, PowerUsed, Struck
from tracker.games.masquerade.rules.health import settle
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.strikes import Outcome, Strike, amount_of, check_chance, outcome, plain_soak
from tracker.games.masquerade.rules.weapons import Effect, WoundKind

# What a strike came to on one recipient. With no hit, nothing landed.
_Result = tuple[Recipient, Outcome, Landed | None]


class Step(Resolution[State, Fighter, Effect]):
    """Wounds and prices go into the transaction as they come. Drained and gained blood waits for the settling."""

    rules = CONDITIONS

    def __init__(self, transaction: Transaction[State], key: str) -> None:
        """`key` begins the keys of the questions about torpor."""
        super().__init__(transaction)
        self._key = key
        self._healed: Counter[tuple[str, WoundKind]] = Counter()
        self._drains: list[tuple[str, str, int]] = []  # user, victim, amount
        self._blood: Counter[str] = Counter()

    def next_step(self) -> Self:
        return type(self)(self.transaction, self._key)

    def judge(self, strikes: Sequence[Strike]) -> list[list[_Result]]:
        """C6: return what each strike, all in play order, comes to on each of its recipients."""
        outcomes = [
            [(receiver, self._outcome(strike, receiver)) for receiver in strike.recipients] for strike in strikes
        ]
        incoming = [
            (receiver.who, Incoming(result.damage, strike.card.closeness, receiver.verdict))
            for strike, results in zip(strikes, outcomes, strict=True)
            for receiver, result in results
            if result.is_hit
        ]
        landed = iter(self.land_hits(incoming))
        return [
            [(receiver, result, next(landed) if result.is_hit else None) for receiver, result in results]
            for results in outcomes
        ]

    def play(self, strike: Strike, results: list[_Result]) -> None:
        """Pay for one judged strike, log it, and collect its effects."""
        for receiver, _outcome, _landed in results:
            self.tell_diversion(receiver)
        if strike.card.power:
            self._use_power(strike, results)
        else:
            self._attack(strike, results)
        for receiver, result, landed in results:
            missed = not result.succeeds and (strike.card.is_weapon or strike.card.damage_effect)
            if landed or missed:
                self.note_attack(strike.user, self.fighters[receiver.who], strike.card.closeness, strike.spent, landed)
        user = self._now(strike.user)
        if strike.roll and user.bonus:
            user = replace(user, bonus=0)
        if is_limited(strike.card):
            user = with_play(user, strike.card, self.start.clock.round)
        self.transaction.put(user)
        if strike.card.text:
            self.transaction.emit(Reminded(target=user.id, card=strike.card.id, text=strike.card.text))

    def affect(self, cause: Cause, effect: Effect, victim: Fighter, amount: Amount) -> None:
        match effect.kind:
            case "damage":
                self._wound(victim, effect.wound, amount.value)
                self.transaction.emit(self._struck(cause, effect, victim, amount))
            case "heal":
                levels = self.heal(victim, effect.wound, amount.value)
                source = cause.trigger or Source(cause.card, (cause.user or victim.id,))
                self.transaction.emit(Mended(target=victim.id, wound=effect.wound, levels=levels, source=source))
            case "blood":
                self._blood[victim.id] += amount.value if effect.amount_from else effect.amount
            case "drain":
                self._drains.append((cause.user or victim.id, victim.id, amount.value))
            case "apply" | "remove":
                self.change_condition(cause, effect, victim.id, amount.value)
            case _:
                assert_never(effect.kind)

    def heal(self, fighter: Fighter, wound: WoundKind, levels: int) -> int:
        """Heal up to so many of the wounds that were there when the step opened, and return how many."""
        there = self.fighters[fighter.id].wounds.of(wound) - self._healed[fighter.id, wound]
        healed = min(levels, there)
        self._healed[fighter.id, wound] += healed
        self._wound(fighter, wound, -healed)
        return healed

    def settle(self) -> None:
        self._move_blood()
        settle(self.transaction, self.fighters, self._key)

    def _now(self, fighter: Fighter) -> Fighter:
        return self.transaction.state.fighters[fighter.id]

    def _wound(self, victim: Fighter, wound: WoundKind, levels: int) -> None:
        if levels:
            now = self._now(victim)
            self.transaction.put(replace(now, wounds=now.wounds.plus(wound, levels)))

    def _outcome(self, strike: Strike, receiver: Recipient) -> Outcome:
        roll = self.transaction.rolled(strike.roll).total if strike.roll else 0
        return outcome(self.start, strike, self.fighters[receiver.who], roll)

    def _attack(self, strike: Strike, results: list[_Result]) -> None:
        assert strike.roll
        weapon = strike.card
        burst = strike.declaration.action == "burst"
        wounded = []
        for receiver, result, landed in results:
            assert result.blow
            if landed and landed.cancelled:
                self._tell_avoided(strike, receiver, landed)
                continue
            event = Attacked(
                actor=strike.user.id,
                target=receiver.who,
                card=weapon.id,
                burst=burst,
                blow=result.blow,
                rolled=self.transaction.rolled(strike.roll),
                key=strike.roll.key,
                hits=result.bullets,
            )
            if landed and (landed.shields or receiver.verdict):
                event = replace(event, shields=landed.shields, left=landed.damage, ruled=receiver.has_fixed_damage)
                event = receiver.explained(event)
            self.transaction.emit(event)
            if event.damage:
                wounded.append(self.fighters[receiver.who])
                self._wound(wounded[-1], result.wound, event.damage)
        if wounded:
            self._effects(strike, wounded)
        if weapon.magazine:
            shooter = self._now(strike.user)
            fired = weapon.magazine if burst else min(weapon.magazine, shooter.fired.get(weapon.id, 0) + 1)
            self.transaction.put(replace(shooter, fired={**shooter.fired, weapon.id: fired}))
        spend_if_thrown(self.transaction, self._now(strike.user), weapon)

    def _use_power(self, strike: Strike, results: list[_Result]) -> None:
        assert strike.card.power
        user = self._now(strike.user)
        blood = min(user.blood, strike.card.power.blood)
        willpower = min(user.willpower, strike.card.power.willpower)
        self.transaction.put(replace(user, blood=user.blood - blood, willpower=user.willpower - willpower))
        for receiver, result, landed in results:
            victim = self.fighters[receiver.who]
            used = PowerUsed(actor=user.id, target=victim.id, card=strike.card.id, blood=blood, willpower=willpower)
            if strike.roll:
                ratings, terms = check_chance(self.start, strike, victim)
                used = replace(used, ratings=ratings, terms=terms, failed=not result.succeeds)
                used = replace(used, rolled=self.transaction.rolled(strike.roll), key=strike.roll.key)
            self.transaction.emit(used)
            if landed and landed.cancelled:
                self._tell_avoided(strike, receiver, landed)
                self._effects(strike, [])
            elif result.succeeds:
                if landed:
                    self._land_power(strike, receiver, result, landed)
                self._effects(strike, [victim])

    def _land_power(self, strike: Strike, receiver: Recipient, result: Outcome, landed: Landed) -> None:
        effect = strike.card.damage_effect
        assert effect
        victim = self.fighters[receiver.who]
        amount = Amount.fixed(amount_of(self.start, effect, strike.user))
        event = replace(
            self._struck(Cause(strike.user.id, strike.card.id), effect, victim, amount),
            soak=plain_soak(strike.card, victim),
            terms=(*result.terms, *landed.shields),
            left=landed.damage,
            ruled=receiver.has_fixed_damage,
        )
        self.transaction.emit(receiver.explained(event))
        self._wound(victim, result.wound, landed.damage)

    def _effects(self, strike: Strike, victims: list[Fighter]) -> None:
        """Collect a strike's effects, other than its hit, on these victims and on its user."""
        cause = Cause(strike.user.id, strike.card.id)
        for effect in strike.card.effects:
            amount = Amount.fixed(amount_of(self.start, effect, strike.user))
            if effect.on == "zone":
                target = self.fighters.get(strike.declaration.target or strike.user.id)
                if target and target.place:
                    self.change_condition(cause, effect, target.place.zone, amount.value)
            elif not effect.strikes_target:
                for fighter in [strike.user] if effect.on == "self" else victims:
                    if self.force.reaches(effect, fighter):
                        self.affect(cause, effect, fighter, amount)

    def _tell_avoided(self, strike: Strike, receiver: Recipient, landed: Landed) -> None:
        key = strike.roll.key if strike.roll else None
        avoided = Avoided(actor=strike.user.id, target=receiver.who, card=strike.card.id, dodge=landed.dodge, key=key)
        self.transaction.emit(receiver.explained(avoided))

    def _struck(self, cause: Cause, effect: Effect, victim: Fighter, amount: Amount) -> Struck:
        return Struck(
            actor=cause.user,
            target=victim.id,
            card=cause.card,
            trigger=cause.trigger,
            wound=effect.wound,
            dice=amount.dice,
            rolled=amount.rolled,
            key=amount.key,
            left=amount.value,
        )

    def _move_blood(self) -> None:
        """C12: after the prices, each drain takes what it can. Then what was drained and gained is netted."""
        fighters = self.transaction.state.fighters
        drained: Counter[str] = Counter()
        net = Counter(self._blood)
        for user, victim, amount in self._drains:
            taken = min(amount, fighters[victim].blood - drained[victim])
            drained[victim] += taken
            net[victim] -= taken
            net[user] += taken
        for fighter in sorted((fighters[id_] for id_ in net), key=lambda fighter: fighter.order):
            blood = fighter.capped(fighter.blood + net[fighter.id])
            if blood != fighter.blood:
                self.transaction.put(replace(fighter, blood=blood))
                self.transaction.emit(BloodChanged(target=fighter.id, before=fighter.blood, after=blood))
