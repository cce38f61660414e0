"""The start of a round (F11 to F13) and the end of the fight (F15)."""

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import remove_fighter
from tracker.engine.questions import Roll
from tracker.engine.state import ordered
from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.cards import SLOW, UPKEEP
from tracker.games.forged.rules.conditions import force_of, full_ap
from tracker.games.forged.rules.events import Burned, Recovered, Regenerated
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.health import PendingChanges, check_sides, settle
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.step import Step

REGENERATION = Dice(1, 4)
ROUND_END = SLOW + 1


def begin_round(transaction: Transaction[State]) -> None:
    """Run the upkeep: refill AP, apply overheat and regeneration, and check for fallen sides."""
    round_ = transaction.state.clock.round
    roster = ordered(transaction.state.fighters)
    rolls = [
        Roll(key=f"{round_}/{fighter.id}", topic="regeneration", who=fighter.id, dice=REGENERATION)
        for fighter in roster
        if fighter.in_play and not fighter.conscious and fighter.sheet.regenerates
    ]
    transaction.ask(rolls)
    transaction.put(*(replace(fighter, ap=fighter.sheet.ap, burned=0, regained=0) for fighter in roster))
    if transaction.state.options.upkeep_order == "overheat_first":
        _burn(transaction)
        _regenerate(transaction, rolls)
    else:
        _regenerate(transaction, rolls)
        _burn(transaction)
    check_sides(transaction, UPKEEP)
    state = transaction.state
    if "ap" in force_of(state).catalogue.modifiers:
        transaction.put(*[replace(fighter, ap=full_ap(state, fighter)) for fighter in state.fighters.values()])


def end_round(transaction: Transaction[State]) -> None:
    """C7: fire the triggers of the round's end, as a step after the last phase."""
    if "round_end" in force_of(transaction.state).catalogue.moments:
        step = Step(transaction)
        step.note_moment("round_end")
        step.finish()
        check_sides(transaction, ROUND_END)


def _burn(transaction: Transaction[State]) -> None:
    """Run the overheat step, in which the triggers of upkeep fire too."""
    hot = [fighter for fighter in ordered(transaction.state.fighters) if fighter.overheat and fighter.in_play]
    if not hot and "upkeep" not in force_of(transaction.state).catalogue.moments:
        return
    step = Step(transaction)
    transaction.events += [Burned(target=fighter.id, overheat=fighter.overheat, hp=fighter.hp) for fighter in hot]
    transaction.put(*(replace(fighter, burned=fighter.overheat) for fighter in hot))
    step.pending |= {fighter.id: PendingChanges(damage=fighter.overheat, overheat=-1) for fighter in hot}
    step.note_moment("upkeep")
    step.finish()


def _regenerate(transaction: Transaction[State], rolls: list[Roll]) -> None:
    pending = {}
    for roll in rolls:
        fighter = transaction.state.fighters[roll.who]
        rolled = transaction.rolled(roll)
        if fighter.in_play:
            transaction.emit(Regenerated(target=fighter.id, dice=roll.dice, rolled=rolled, key=roll.key, hp=fighter.hp))
            transaction.put(replace(fighter, regained=rolled.total))
            pending[fighter.id] = PendingChanges(healing=rolled.total)
    settle(transaction, pending)


def end_fight(transaction: Transaction[State]) -> None:
    """F15: clear the survivors' light traumas and overheat, and wake or heal them. Summons leave (C10)."""
    for summon in ordered(transaction.state.fighters):
        if summon.summoned:
            remove_fighter(transaction, summon)
    for before in ordered(transaction.state.fighters):
        if before.state == "dead":
            continue
        after = replace(before, light_traumas=0, overheat=0, state="conscious")
        if transaction.state.options.after_fight == "full_heal":
            after = replace(after, hp=after.max_hp)
        elif not before.conscious:
            after = replace(after, hp=max(after.hp, after.wakes_at))
        if after != before:
            transaction.put(after)
            transaction.emit(Recovered(target=after.id, hp=(before.hp, after.hp), max_hp=(before.max_hp, after.max_hp)))


def unhurt(fighter: Fighter) -> Fighter:
    """Return the fighter as at the start of a fight: the same sheet, at full HP. A summon stays one."""
    fresh = Fighter(id=fighter.id, name=fighter.name, side=fighter.side, sheet=fighter.sheet, hp=0)
    return replace(
        fresh,
        hp=max(0, fresh.max_hp),
        state="conscious" if fresh.max_hp > 0 else "dead",
        place=fighter.place,
        notes=fighter.notes,
        hidden=fighter.hidden,
        origin=fighter.origin,
        portrait=fighter.portrait,
        summoned=fighter.summoned,
    )


def admit(state: State, fighter: Fighter) -> Fighter:
    """Return a joining fighter with full AP, which it gets without waiting for an upkeep."""
    return replace(fighter, ap=full_ap(state, fighter))
