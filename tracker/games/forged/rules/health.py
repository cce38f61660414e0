"""Damage, healing, traumas and settling (F8 to F10, F14)."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from tracker.engine.applying import without_conditions
from tracker.engine.events import Died, Moved
from tracker.engine.questions import Choice
from tracker.engine.state import Place, ordered
from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.events import Fell, Limited, Spared, Traumatised, Woke
from tracker.games.forged.rules.fighter import TRAUMA_COST, Consciousness, Fighter, Trauma
from tracker.games.forged.rules.state import Options, State


@dataclass(slots=True)
class PendingChanges:
    """The changes to one fighter that are collected during a phase, or a step of upkeep, and applied together."""

    damage: int = 0
    healing: int = 0
    overheat: int = 0
    light_traumas: int = 0
    heavy_traumas: list[Trauma] = field(default_factory=list)
    hits: set[str] = field(default_factory=set)  # the plays that dealt at least 1 damage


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
    return _grounded(without_conditions(after) if after.state == "dead" else after)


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


def check_sides(transaction: Transaction[State], beat: int) -> None:
    """F14: ask the GM whether each side with nobody conscious dies. Summons do not keep it alive.

    A side that the GM spared is not asked about again until one of its members has woken.
    """
    state = transaction.state
    standing = {fighter.side for fighter in state.fighters.values() if fighter.conscious and not fighter.summoned}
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
                transaction.put(without_conditions(replace(fighter, state="dead")))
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
    after = _grounded(without_conditions(after) if after.state == "dead" else after)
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
