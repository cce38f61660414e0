"""A round of slots: declaring, resolving a slot at once, and the steps before and after them (M2, M15, C3, C7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.applying import after_a_turn, update_tags
from tracker.engine.effects import Moment
from tracker.engine.events import Dropped, Noted
from tracker.engine.questions import Question
from tracker.engine.state import in_roster_order
from tracker.engine.transaction import Refused, Transaction
from tracker.games.masquerade.rules.attacks import is_attack, victims_question
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.events import Mended, Passed, Reloaded, SlotBegan, TurnLost
from tracker.games.masquerade.rules.refusals import HEALED_IN_A_FIGHT, drop_reason, suits_action, surplus
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.games.masquerade.rules.step import Step
from tracker.games.masquerade.rules.strikes import is_strike, plan, rolls_of
from tracker.games.masquerade.rules.turns import (
    extra_actions,
    has_a_turn,
    held_back_by,
    is_free,
    loses_its_turn,
    yet_to_come,
)
from tracker.games.masquerade.rules.weapons import Weapon


def begin_round(transaction: Transaction[State]) -> None:
    """Give everyone an action, and fire the triggers of upkeep."""
    transaction.put(*[replace(fighter, actions=1) for fighter in transaction.state.fighters.values()])
    _fire(transaction, "upkeep")


def end_round(transaction: Transaction[State]) -> None:
    """Let the slots go by that nobody had a turn in, and fire the triggers of the round's end."""
    _skip(transaction, yet_to_come(transaction.state))
    _fire(transaction, "round_end")


def declare(transaction: Transaction[State], declaration: Declaration, amends: Declaration | None) -> None:
    """Enter a declaration in its fighter's slot. A free power takes effect at once, as a step of its own (C11)."""
    state = transaction.state
    if is_strike(declaration) and not suits_action(state.cards[declaration.card], declaration.action):
        raise Refused("gone")  # a corrected past has made something else of the card
    declaration = replace(declaration, beat=state.fighters[declaration.who].initiative)
    if is_free(state, declaration):
        step = Step(transaction, declaration.id)
        _play(step, [declaration])
        transaction.put(replace(declaration, done=True))
        step.finish()
    else:
        transaction.put(declaration)


def withdraw(transaction: Transaction[State], declaration: Declaration) -> None:
    transaction.drop(declaration)


def reconcile_card(transaction: Transaction[State], before: Weapon) -> None:
    """Withdraw the waiting declarations of a card that has become another kind of thing, or a free power."""
    state = transaction.state
    for declaration in state.declarations.values():
        waits = declaration.card == before.id and not declaration.done
        if waits and (not suits_action(state.cards[before.id], declaration.action) or is_free(state, declaration)):
            withdraw(transaction, declaration)


def resolve(transaction: Transaction[State], initiative: int) -> None:
    """M2: resolve one slot. Every action is judged against the slot's start, so two can fell each other."""
    coming = yet_to_come(transaction.state)
    _skip(transaction, [fighter for fighter in coming if fighter.initiative > initiative])
    start = transaction.state
    waiting = (declaration for declaration in start.declarations.values() if not declaration.done)
    due = in_roster_order(start, [action for action in waiting if start.fighters[action.who].initiative == initiative])
    if due:
        transaction.emit(SlotBegan(round=start.clock.round, initiative=initiative))
    actors = [declaration.who for declaration in due]
    for fighter in coming:
        if fighter.initiative == initiative and fighter.id not in actors:
            _tell_if_turn_is_lost(transaction, start, start.fighters[fighter.id])
    step = Step(transaction, f"{start.clock.round}/{initiative}")
    too_many = surplus(start, due)
    _play(step, [declaration for declaration in due if _can_go_ahead(transaction, declaration, too_many)])

    transaction.put(*[replace(declaration, done=True, beat=initiative) for declaration in due])
    _spend_actions(transaction, start, initiative, actors)
    last = start.clock.beat
    transaction.set(clock=replace(start.clock, beat=initiative if last is None else min(last, initiative)))
    step.count_turn(fighter.id for fighter in coming if fighter.initiative == initiative)
    step.finish()


def when_slot_comes(state: State, initiative: int) -> State:
    """Return the state without the conditions whose last turn goes by before this slot comes."""
    earlier = (fighter for fighter in yet_to_come(state) if fighter.initiative > initiative)
    changed = {
        fighter.id: replace(fighter, tags=tuple(filter(None, map(after_a_turn, fighter.tags))))
        for fighter in earlier
        if any(tag.turns for tag in fighter.tags)
    }
    return replace(state, fighters={**state.fighters, **changed}) if changed else state


def _play(step: Step, declarations: list[Declaration]) -> None:
    """Ask for the victims and the dice of these actions together, then play them in order."""
    transaction = step.transaction
    start = step.start
    striking = [declaration for declaration in declarations if is_strike(declaration)]
    areas = {attack.id: victims_question(start, attack) for attack in striking if is_attack(attack)}
    questions: list[Question | None] = []
    for declaration in striking:
        questions += [areas.get(declaration.id), *rolls_of(start, declaration)]
    transaction.ask(filter(None, questions))
    caught = {
        id_: [option for option in area.options if option in transaction.ruling(area, tuple)]
        for id_, area in areas.items()
        if area
    }
    strikes = plan(start, striking, caught, step.uses)
    judged = zip(strikes, step.judge(strikes), strict=True)
    for declaration in declarations:
        if is_strike(declaration):
            step.play(*next(judged))
        else:
            _act(step, declaration)


def _fire(transaction: Transaction[State], moment: Moment) -> None:
    if moment in force_of(transaction.state).catalogue.moments:
        step = Step(transaction, f"{transaction.state.clock.round}/{moment}")
        step.note_moment(moment)
        step.finish()


def _skip(transaction: Transaction[State], fighters: Sequence[Fighter]) -> None:
    """C3: let these fighters' slots go by with nothing in them. That counts against what lasts for so many turns."""
    state = transaction.state
    for fighter in fighters:
        _tell_if_turn_is_lost(transaction, state, fighter)
        if any(tag.turns for tag in fighter.tags):
            # One who was held until now does not get its turn back when the hold ends.
            actions = fighter.actions if has_a_turn(state, fighter) else 0
            update_tags(transaction, replace(fighter, actions=actions), after_a_turn)


def _tell_if_turn_is_lost(transaction: Transaction[State], state: State, fighter: Fighter) -> None:
    if loses_its_turn(state, fighter):
        transaction.emit(TurnLost(target=fighter.id, causes=held_back_by(state, fighter)))


def _can_go_ahead(transaction: Transaction[State], declaration: Declaration, too_many: list[Declaration]) -> bool:
    """Return whether nothing hinders the declaration. If something does, log it as dropped."""
    why = drop_reason(transaction.state, declaration) or ("already_acted" if declaration in too_many else None)
    if why:
        transaction.emit(Dropped.of(declaration, why))
    return not why


def _spend_actions(transaction: Transaction[State], start: State, initiative: int, actors: list[str]) -> None:
    """Take the actions that were used. Those who could not act have lost their turn once their slot has gone by."""
    spent = []
    for before in start.fighters.values():
        fighter = transaction.state.fighters[before.id]
        if before.id in actors:
            used = max(1, actors.count(before.id) - extra_actions(start, before))
            spent.append(replace(fighter, actions=max(0, fighter.actions - used)))
        elif before.actions and before.initiative >= initiative and not has_a_turn(start, before):
            spent.append(replace(fighter, actions=0))
    transaction.put(*spent)


def _act(step: Step, declaration: Declaration) -> None:
    """Carry out an action that is neither an attack nor a power."""
    transaction = step.transaction
    fighter = transaction.state.fighters[declaration.who]
    if declaration.action == "heal":
        levels = step.heal(fighter, "light", HEALED_IN_A_FIGHT)
        blood = min(1, fighter.blood) if levels else 0
        transaction.put(replace(transaction.state.fighters[fighter.id], blood=fighter.blood - blood))
        transaction.emit(Mended(target=fighter.id, wound="light", levels=levels, blood=blood))
    elif declaration.action == "reload":
        fired = {weapon: count for weapon, count in fighter.fired.items() if weapon != declaration.card}
        transaction.put(replace(fighter, fired=fired))
        transaction.emit(Reloaded(actor=fighter.id, card=declaration.card))
    elif declaration.action == "other":
        transaction.emit(Noted(actor=fighter.id, target=declaration.target, text=declaration.text))
    else:
        transaction.emit(Passed(actor=fighter.id))
