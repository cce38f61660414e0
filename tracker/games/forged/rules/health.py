"""Damage, healing, traumas and settling (F8 to F10, F14)."""

from dataclasses import dataclass, field
from typing import assert_never

from msgspec.structs import replace

from tracker.engine.dice import Dice, Rolled
from tracker.engine.events import Died, Moved
from tracker.engine.questions import Choice
from tracker.engine.state import Place, ordered
from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.events import Fell, Healed, Heated, Hit, Limited, Spared, Traumatised, Woke
from tracker.games.forged.rules.state import TRAUMA_COST, Consciousness, Fighter, Options, State, Trauma


@dataclass(slots=True)
class PendingChanges:
    """The changes to one fighter that are collected during a phase, or a step of upkeep, and applied together."""

    damage: int = 0
    healing: int = 0
    overheat: int = 0
    light_traumas: int = 0
    heavy_traumas: list[Trauma] = field(default_factory=list)
    hits: set[str] = field(default_factory=set)  # the declarations that dealt at least 1 damage

    def add(self, effect: Effect, amount: int, source: str) -> None:
        """Add one effect. `amount` is what its dice came to."""
        if effect.kind == "damage":
            self.damage += amount
            if amount:
                self.hits.add(source)
        elif effect.kind == "heal":
            self.healing += amount
        elif effect.kind == "overheat":
            self.overheat += effect.amount
        elif effect.kind == "light_trauma":
            self.light_traumas += 1
        elif effect.kind == "heavy_trauma":
            self.heavy_traumas.append(Trauma(effect.name))
        else:
            assert_never(effect.kind)


PendingByFighter = dict[str, PendingChanges]


def with_changes(fighter: Fighter, changes: PendingChanges, options: Options) -> Fighter:
    """F10: return the fighter with the changes applied, following the rule's steps in order."""
    hp = fighter.hp + changes.healing - changes.damage
    light = fighter.light_traumas + changes.light_traumas
    sheet = fighter.sheet
    if changes.heavy_traumas:
        sheet = replace(sheet, heavy_traumas=(*sheet.heavy_traumas, *changes.heavy_traumas))
    state: Consciousness = fighter.state

    if not fighter.conscious:
        if options.extra_traumas == "per_hit":
            light += len(changes.hits)
        elif options.extra_traumas == "per_phase" and changes.hits:
            light += 1
    elif hp <= 0:
        if sheet.regenerates:
            state = "unconscious"
            light += 1
        else:
            state = "dead"
        if not options.knockout_overflow:
            hp = 0

    overheat = max(0, fighter.overheat + changes.overheat)
    after = replace(fighter, hp=hp, light_traumas=light, sheet=sheet, overheat=overheat, state=state)
    if after.max_hp <= 0:
        after = replace(after, state="dead")
    if hp > max(0, after.max_hp):
        after = replace(after, hp=max(0, after.max_hp))
    if fighter.state == after.state == "unconscious" and changes.healing and after.hp >= after.wakes_at:
        after = replace(after, state="conscious")
    return _grounded(after)


def settle(transaction: Transaction[State], pending: PendingByFighter) -> None:
    """Apply every fighter's pending changes, and log what they lead to."""
    state = transaction.state
    changed = []
    for before in sorted((state.fighters[id_] for id_ in pending), key=lambda fighter: fighter.order):
        changes = pending[before.id]
        after = with_changes(before, changes, state.options)
        changed.append(after)
        total = before.hp + changes.healing - changes.damage
        if total != after.hp and after.state != "dead":
            transaction.emit(Limited(target=before.id, sum=total, hp=after.hp))
        _log_changes(transaction, before, after)
    transaction.put(*changed)


def inflict(
    transaction: Transaction[State],
    pending: PendingByFighter,
    victim: Fighter,
    effect: Effect,
    *,
    dice: Dice,
    rolled: Rolled | None,
    key: str | None,
    source: str,
    actor: str | None = None,
    card: str = "",
) -> None:
    """Add one effect to a victim's pending changes, and log it."""
    changes = pending.setdefault(victim.id, PendingChanges())
    hp = victim.hp + changes.healing - changes.damage
    changes.add(effect, dice.amount(rolled.total if rolled else 0), source)
    if effect.kind == "damage":
        fallen = not victim.conscious
        transaction.emit(
            Hit(actor=actor, target=victim.id, card=card, dice=dice, rolled=rolled, key=key, hp=hp, fallen=fallen)
        )
    elif effect.kind == "heal":
        transaction.emit(Healed(actor=actor, target=victim.id, card=card, dice=dice, rolled=rolled, key=key, hp=hp))
    elif effect.kind == "overheat":
        transaction.emit(Heated(actor=actor, target=victim.id, card=card, amount=effect.amount))
    elif effect.kind == "light_trauma" or effect.kind == "heavy_trauma":
        pass  # logged by `settle`, with the maximum HP that it leaves
    else:
        assert_never(effect.kind)


def check_sides(transaction: Transaction[State], beat: int) -> None:
    """F14: ask the GM whether each side with nobody conscious dies.

    A side that the GM spared is not asked about again until one of its members has woken.
    """
    state = transaction.state
    standing = {fighter.side for fighter in state.fighters.values() if fighter.conscious}
    transaction.put(
        *(replace(gang, spared=False) for gang in state.gangs.values() if gang.spared and gang.id in standing)
    )
    doomed = {fighter.side for fighter in state.fighters.values() if fighter.in_play} - standing
    if not doomed:
        return
    questions = [
        Choice(key=f"{state.clock.round}/{beat}/{side.id}", topic="side_death", about=side.id, options=("die", "spare"))
        for side in ordered(state.sides)
        if side.id in doomed and not state.gang(side.id).spared
    ]
    transaction.ask(questions)
    for question in questions:
        if transaction.ruling(question, str) == "spare":
            transaction.put(replace(state.gang(question.about), spared=True))
            transaction.emit(Spared(side=question.about))
            continue
        for fighter in ordered(state.fighters):
            if fighter.side == question.about and fighter.in_play:
                transaction.put(replace(fighter, state="dead"))
                transaction.emit(Died(target=fighter.id, cause="side_died"))


def reconcile(transaction: Transaction[State], before: Fighter) -> None:
    """Bring the rest of a fighter into line with a value that the GM has just set."""
    edited = after = transaction.state.fighters[before.id]
    if after.sheet.ap != before.sheet.ap:
        after = replace(after, ap=max(0, after.ap + after.sheet.ap - before.sheet.ap))
    if after.sheet.max_hp != before.sheet.max_hp and before.hp == before.max_hp:
        after = replace(after, hp=after.max_hp)
    if after.conscious and not before.conscious:
        after = replace(after, hp=max(1, after.hp))
    if after.state != "dead":
        changes = PendingChanges(healing=max(0, edited.hp - before.hp))
        options = replace(transaction.state.options, knockout_overflow=True)
        after = with_changes(replace(after, hp=after.hp - changes.healing), changes, options)
    after = _grounded(after)
    if edited.hp != before.hp and after.hp != edited.hp:
        transaction.emit(Limited(target=after.id, sum=edited.hp, hp=after.hp))
    transaction.put(after)
    _log_changes(transaction, edited, after)


def _grounded(fighter: Fighter) -> Fighter:
    """Return the fighter, on the ground if it is unconscious or dead."""
    if not fighter.conscious and fighter.place and fighter.place.air:
        return replace(fighter, place=Place(fighter.place.zone))
    return fighter


def _log_changes(transaction: Transaction[State], before: Fighter, after: Fighter) -> None:
    """Log the fall, traumas, death, waking and landing between `before` and `after`. Waking ends a side's reprieve."""
    who = before.id
    if before.conscious and after.state == "unconscious":
        transaction.emit(Fell(target=who))
    if after.traumas > before.traumas:
        heavy = after.sheet.heavy_traumas[len(before.sheet.heavy_traumas) :]
        light = [None] * (after.light_traumas - before.light_traumas)
        for count, trauma in enumerate((*light, *heavy)):
            maximum = before.max_hp - count * TRAUMA_COST
            name = trauma.name if trauma else ""
            transaction.emit(
                Traumatised(target=who, heavy=trauma is not None, name=name, max_hp=maximum, cost=TRAUMA_COST)
            )
    if after.state == "dead" and before.state != "dead":
        transaction.emit(Died(target=who, cause="traumas" if after.max_hp <= 0 else "no_regeneration"))
    if after.conscious and not before.conscious:
        transaction.emit(Woke(target=who, hp=after.hp, max_hp=after.max_hp))
        if (gang := transaction.state.gang(after.side)).spared:
            transaction.put(replace(gang, spared=False))
    if after.place != before.place:
        transaction.emit(Moved(actor=who, origin=before.place, place=after.place))
