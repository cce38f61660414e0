"""The start of a round (F11 to F13) and the end of the fight (F15)."""

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.questions import Roll
from tracker.engine.state import ordered
from tracker.engine.work import Work
from tracker.forged.cards import UPKEEP
from tracker.forged.events import Burned, Recovered, Regenerated
from tracker.forged.health import Toll, check_sides, settle
from tracker.forged.state import Fighter, State

REGENERATION = Dice(1, 4)


def begin_round(work: Work[State]) -> None:
    round_ = work.state.clock.round
    roster = ordered(work.state.fighters)
    rolls = [
        Roll(key=f"{round_}/{fighter.id}", topic="regeneration", who=fighter.id, dice=REGENERATION)
        for fighter in roster
        if fighter.in_play and not fighter.conscious and fighter.sheet.regenerates
    ]
    work.ask(rolls)
    work.put(*(replace(fighter, ap=fighter.sheet.ap, burned=0, regained=0) for fighter in roster))
    if work.state.options.upkeep_order == "overheat_first":
        _burn(work)
        _regenerate(work, rolls)
    else:
        _regenerate(work, rolls)
        _burn(work)
    check_sides(work, UPKEEP)


def _burn(work: Work[State]) -> None:
    hot = [fighter for fighter in ordered(work.state.fighters) if fighter.overheat and fighter.in_play]
    work.events += [Burned(target=fighter.id, overheat=fighter.overheat, hp=fighter.hp) for fighter in hot]
    work.put(*(replace(fighter, burned=fighter.overheat) for fighter in hot))
    settle(work, {fighter.id: Toll(damage=fighter.overheat, overheat=-1) for fighter in hot})


def _regenerate(work: Work[State], rolls: list[Roll]) -> None:
    tolls = {}
    for roll in rolls:
        fighter, rolled = work.state.fighters[roll.who], work.rolled(roll)
        if fighter.in_play:
            work.emit(Regenerated(target=fighter.id, dice=roll.dice, rolled=rolled, key=roll.key, hp=fighter.hp))
            work.put(replace(fighter, regained=rolled.total))
            tolls[fighter.id] = Toll(healing=rolled.total)
    settle(work, tolls)


def end_fight(work: Work[State]) -> None:
    for before in ordered(work.state.fighters):
        if before.state == "dead":
            continue
        after = replace(before, light_traumas=0, overheat=0, state="conscious")
        if work.state.options.after_fight == "full_heal":
            after = replace(after, hp=after.max_hp)
        elif not before.conscious:
            after = replace(after, hp=max(after.hp, after.wakes_at))
        if after != before:
            work.put(after)
            work.emit(Recovered(target=after.id, hp=(before.hp, after.hp), max_hp=(before.max_hp, after.max_hp)))


def refreshed(fighter: Fighter) -> Fighter:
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
    )


def admit(state: State, fighter: Fighter) -> Fighter:
    """A newcomer has full AP at once, without an upkeep."""
    return replace(fighter, ap=fighter.sheet.ap)
