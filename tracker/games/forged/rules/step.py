"""One Forged step: strikes and triggers add to each fighter's pending changes, which then settle together."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from tracker.engine.condition_events import Avoided
from tracker.engine.effects import Term
from tracker.engine.events import Noted
from tracker.engine.hits import Incoming, Landed, Recipient
from tracker.engine.records import MAX_TALLY
from tracker.engine.resolution import Amount, Cause, Resolution
from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.conditions import CONDITIONS
from tracker.games.forged.rules.displacing import Displacement, Summoning, displace, summon
from tracker.games.forged.rules.events import Healed, Heated, Hit, Part
from tracker.games.forged.rules.fighter import Fighter, Trauma
from tracker.games.forged.rules.health import PendingByFighter, PendingChanges, settle
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.strikes import (
    Strike,
    aimed_place,
    damage_of,
    damaging_effects,
    fixed_amount,
    hit_terms,
    reached,
)


class _Hit(NamedTuple):
    """One strike's hit on one recipient."""

    parts: dict[int, Amount]  # by the position of each damage effect
    terms: list[Term]
    landed: Landed


_Hits = dict[Recipient, _Hit]


class Step(Resolution[State, Fighter, Effect]):
    rules = CONDITIONS

    def __init__(self, transaction: Transaction[State]) -> None:
        super().__init__(transaction)
        self.pending: PendingByFighter = {}
        self._displacements: list[Displacement] = []
        self._summonings: list[Summoning] = []

    def changes(self, fighter: Fighter) -> PendingChanges:
        if fighter.id not in self.pending:
            self.pending[fighter.id] = PendingChanges()
        return self.pending[fighter.id]

    def play(self, strikes: Sequence[Strike]) -> None:
        """Ask for the dice of a phase's strikes, land their hits, and collect all their effects in play order."""
        self.transaction.ask(
            roll for strike in strikes for index, roll in strike.rolls.items() if self._is_needed(strike, index)
        )
        for strike, hits in zip(strikes, self._hits_of(strikes), strict=True):
            self._play_one(strike, hits)

    def affect(self, cause: Cause, effect: Effect, victim: Fighter, amount: Amount) -> None:
        match effect.kind:
            case "damage":
                self.harm(cause, victim, amount)
            case "heal":
                self._heal(cause, victim, amount)
            case "overheat":
                self._heat(cause, effect, victim, amount)
            case "light_trauma":
                self.changes(victim).light_traumas += 1
            case "heavy_trauma":
                self.changes(victim).heavy_traumas.append(Trauma(effect.name))
            case "apply" | "remove":
                self.change_condition(cause, effect, victim.id, amount.value)
            case "pull" | "push" | "charge" | "summon":
                pass  # only a card can do these, and `_play_effect` notes them
            case _:
                assert_never(effect.kind)

    def harm(self, cause: Cause, victim: Fighter, amount: Amount, blow: str = "") -> None:
        """Deal damage that passes by armour, dodges and shields. A `blow` counts against the unconscious (F10.3)."""
        self._deal(self._hit_event(cause, victim, amount), victim, blow)

    def settle(self) -> None:
        settle(self.transaction, self.pending)

    def after_settling(self) -> None:
        if self._displacements:
            displace(self.transaction, self.start, self._displacements)
        if self._summonings:
            summon(self.transaction, self.start, self._summonings)

    def _is_needed(self, strike: Strike, index: int) -> bool:
        """Whether to ask for an effect's roll: not if it has a test that nobody passes."""
        effect = strike.card.effects[index]
        return not (effect.only_if or effect.unless) or effect.on == "zone" or any(reached(self.start, strike, effect))

    def _amount(self, strike: Strike, index: int, victim: Fighter, dealt: int = 0) -> Amount:
        if roll := strike.rolls.get(index):
            return Amount(roll.dice, self.transaction.rolled(roll), roll.key)
        return fixed_amount(strike.card.effects[index], strike.user, victim, dealt)

    def _hits_of(self, strikes: Sequence[Strike]) -> list[_Hits]:
        """C6: return each strike's hits, with what dodges and shields leave of them."""
        made = []
        incoming = []
        for number, strike in enumerate(strikes):
            for receiver in strike.recipients:
                victim = self.fighters[receiver.who]
                indices = damaging_effects(self.start, strike, victim) if victim.in_play else []
                if parts := {index: self._amount(strike, index, victim) for index in indices}:
                    terms = hit_terms(self.start, strike, victim)
                    damage = damage_of(sum([part.value for part in parts.values()]), terms)
                    made.append((number, receiver, parts, terms))
                    incoming.append((victim.id, Incoming(damage, strike.card.closeness, receiver.verdict)))
        hits: list[_Hits] = [{} for _strike in strikes]
        for (number, receiver, parts, terms), landed in zip(made, self.land_hits(incoming), strict=True):
            hits[number][receiver] = _Hit(parts, terms, landed)
        return hits

    def _play_one(self, strike: Strike, hits: _Hits) -> None:
        transaction = self.transaction
        card = strike.card
        events_before = len(transaction.events)
        for receiver in hits:
            self.tell_diversion(receiver)
        for index in range(len(card.effects)):
            self._play_effect(strike, index, hits)
        for receiver, hit in hits.items():
            self.note_attack(strike.user, self.fighters[receiver.who], card.closeness, strike.spent, hit.landed)
        untold = len(transaction.events) == events_before and not card.moves
        if untold or (card.text and not strike.play.number):
            target = None if card.moves else strike.play.declaration.target
            transaction.emit(Noted(actor=strike.user.id, target=target, card=card.id, text=card.text))

    def _play_effect(self, strike: Strike, index: int, hits: _Hits) -> None:
        effect = strike.card.effects[index]
        cause = Cause(strike.user.id, strike.card.id)
        if effect.kind == "summon":
            self._summonings.append(Summoning(strike, index))
        elif effect.on == "zone" and (place := aimed_place(self.start, strike.play.declaration)):
            self.change_condition(cause, effect, place.zone, self._amount(strike, index, strike.user).value)
        for receiver in reached(self.start, strike, effect):
            victim = self.fighters[receiver.who]
            hit = hits.get(receiver) if effect.on == "target" else None
            if hit and effect.strikes_target:
                self._land(strike, receiver, hit, index)
            elif hit and hit.landed.cancelled:
                continue
            elif effect.kind in ("pull", "push", "charge"):
                self._displacements.append(Displacement(strike, effect.kind, victim.id))
            elif effect.amount_from != "wake" or not victim.conscious:
                dealt = sum(each.landed.damage for each in hits.values())
                self.affect(cause, effect, victim, self._amount(strike, index, victim, dealt))

    def _land(self, strike: Strike, receiver: Recipient, hit: _Hit, index: int) -> None:
        """Log and deal a hit. One that nothing changed is told effect by effect, and any other as one sum."""
        victim = self.fighters[receiver.who]
        cause = Cause(strike.user.id, strike.card.id)
        blow = f"{strike.play.key}{receiver.verdict.victim if receiver.verdict else ''}"
        terms = (*hit.terms, *hit.landed.shields)
        verdict = receiver.verdict
        if not (terms or verdict or hit.landed.cancelled):
            self.harm(cause, victim, hit.parts[index], blow)
            return
        if index != min(hit.parts):
            return
        first, *more = hit.parts.values()
        if hit.landed.cancelled:
            avoided = Avoided(
                actor=cause.user, target=victim.id, card=cause.card, dodge=hit.landed.dodge, key=first.key
            )
            self.transaction.emit(receiver.explained(avoided))
            return
        ruled = receiver.has_fixed_damage
        event = replace(
            self._hit_event(cause, victim, first),
            more=tuple(Part(part.dice, part.rolled) for part in more),
            terms=() if ruled else terms,
            left=min(MAX_TALLY, hit.landed.damage),
            ruled=ruled,
        )
        self._deal(receiver.explained(event), victim, blow)

    def _hit_event(self, cause: Cause, victim: Fighter, amount: Amount) -> Hit:
        return Hit(
            actor=cause.user,
            target=victim.id,
            card=cause.card,
            trigger=cause.trigger,
            dice=amount.dice,
            rolled=amount.rolled,
            key=amount.key,
            hp=self._running_hp(victim),
            fallen=not victim.conscious,
        )

    def _deal(self, event: Hit, victim: Fighter, blow: str) -> None:
        changes = self.changes(victim)
        amount = event.amount
        changes.damage += amount
        if blow and amount:
            changes.hits.add(blow)
        self.transaction.emit(event)

    def _heal(self, cause: Cause, victim: Fighter, amount: Amount) -> None:
        event = Healed(
            actor=cause.user,
            target=victim.id,
            card=cause.card,
            trigger=cause.trigger,
            dice=amount.dice,
            rolled=amount.rolled,
            key=amount.key,
            hp=self._running_hp(victim),
        )
        self.changes(victim).healing += amount.value
        self.transaction.emit(event)

    def _heat(self, cause: Cause, effect: Effect, victim: Fighter, amount: Amount) -> None:
        change = effect.amount
        if effect.amount_from == "clear":
            change = -victim.overheat
        elif effect.amount_from == "level":
            change = amount.value
        self.changes(victim).overheat += change
        heated = Heated(actor=cause.user, target=victim.id, card=cause.card, trigger=cause.trigger, amount=change)
        self.transaction.emit(heated)

    def _running_hp(self, victim: Fighter) -> int:
        changes = self.changes(victim)
        return victim.hp + changes.healing - changes.damage
