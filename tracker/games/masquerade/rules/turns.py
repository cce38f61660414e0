"""Whose turn it is, and how many actions it has (M1, M3, C13)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.effects import Source
from tracker.engine.in_force import catalogue
from tracker.engine.state import ordered
from tracker.engine.transaction import Transaction
from tracker.games.masquerade.rules.certificates import without_taken
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.health import settle
from tracker.games.masquerade.rules.state import Declaration, Fighter, State


def extra_actions(state: State, fighter: Fighter) -> int:
    """C13: return the actions that conditions add or take. They count in the fighter's first turn of a round."""
    extra = force_of(state).total(fighter, "actions")
    if extra and any(
        action.who == fighter.id and action.done and not is_free(state, action)
        for action in state.declarations.values()
    ):
        return 0
    return extra


def actions_left(state: State, fighter: Fighter) -> int:
    return max(0, fighter.actions + extra_actions(state, fighter)) if fighter.actions else 0


def is_free(state: State, declaration: Declaration) -> bool:
    """C11: whether it is a power that takes no action."""
    power = state.cards[declaration.card].power if declaration.action == "power" else None
    return bool(power and power.free)


def has_a_turn(state: State, fighter: Fighter) -> bool:
    """Return whether the fighter has yet to act this round. The immobilised have a turn only while they could heal."""
    can_heal = fighter.health == 1 and fighter.wounds.light > 0 and fighter.blood > 0
    if not (fighter.actions and not fighter.fled and (fighter.health > 1 or can_heal)):
        return False
    return actions_left(state, fighter) > 0 and not force_of(state).forbidding(fighter, "acting")


def held_back_by(state: State, fighter: Fighter) -> tuple[Source, ...]:
    """Return the conditions that leave a fighter no action: one that forbids acting, or those that take actions."""
    force = force_of(state)
    if stun := force.forbidding(fighter, "acting"):
        return (stun.source,)
    if extra_actions(state, fighter) + max(1, fighter.actions) > 0:
        return ()
    return tuple(term.source for term in force.terms(fighter, "actions") if term.amount < 0)


def loses_its_turn(state: State, fighter: Fighter) -> bool:
    """Whether only conditions keep the fighter from acting in its slot."""
    return bool(fighter.actions and fighter.health > 1 and not fighter.fled and held_back_by(state, fighter))


def has_declared(state: State, fighter: Fighter, waiting: Sequence[Declaration]) -> bool:
    """Whether a slot need not wait for the fighter: it has declared all that conditions allow it, or has passed."""
    own = [declaration for declaration in waiting if declaration.who == fighter.id]
    if not own:
        return False
    if len(own) > extra_actions(state, fighter) or not has_a_turn(state, fighter):
        return True
    return any(declaration.action == "pass" for declaration in own)


def yet_to_come(state: State) -> list[Fighter]:
    """Return the fighters whose slots have not come in this round."""
    last = state.clock.beat
    return [fighter for fighter in ordered(state.fighters) if last is None or fighter.initiative < last]


def turns_left(state: State) -> dict[int, list[Fighter]]:
    """Return the fighters still to act, by slot, highest first.

    Turns are counted by fighter, so no edit skips or repeats one. A slot in which nobody acts is listed only if
    something ends with it that bears on what others may declare.
    """
    declared = {declaration.who for declaration in state.declarations.values() if not declaration.done}
    slots: dict[int, list[Fighter]] = {}
    for fighter in ordered(state.fighters):
        if has_a_turn(state, fighter) or fighter.id in declared:
            slots.setdefault(fighter.initiative, []).append(fighter)
    conditions = catalogue(state)
    if conditions.has_auras or "being_targeted" in conditions.bans:
        for fighter in yet_to_come(state):
            ending = (conditions.conditions.get(tag.condition) for tag in fighter.tags if tag.turns == 1)
            if any(condition and (condition.aura or "being_targeted" in condition.forbids) for condition in ending):
                slots.setdefault(fighter.initiative, [])
    return dict(sorted(slots.items(), reverse=True))


def admit(state: State, fighter: Fighter) -> Fighter:
    """Return a joining fighter with its initiative set. If its slot has passed, it first acts next round."""
    initiative = fighter.sheet.initiative
    passed = state.clock.beat is not None and initiative >= state.clock.beat
    return replace(without_taken(state, fighter), initiative=initiative, actions=0 if passed else 1)


def reconcile(transaction: Transaction[State], before: Fighter) -> None:
    """Update the order and the fighter's state after the GM has edited it.

    M1: only while the fight is being prepared does the order follow the sheets without a re-sort.
    """
    fighter = transaction.state.fighters[before.id]
    clock = transaction.state.clock
    if not clock.round and fighter.sheet.initiative != before.sheet.initiative:
        transaction.put(replace(fighter, initiative=fighter.sheet.initiative))
    follow_initiative(transaction)
    settle(transaction, {before.id: before}, f"{clock.round}/edit")


def follow_initiative(transaction: Transaction[State]) -> None:
    """Move each waiting declaration to its fighter's current slot."""
    state = transaction.state
    waiting = (declaration for declaration in state.declarations.values() if not declaration.done)
    transaction.put(*(replace(declaration, beat=state.fighters[declaration.who].initiative) for declaration in waiting))
