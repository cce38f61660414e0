"""Declarations: what they cost, when they resolve, and why one is refused (F2 to F5, F21)."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.cards import BEATS, FAST, NORMAL, SLOW, Card
from tracker.games.forged.rules.movement import is_move, steps_from
from tracker.games.forged.rules.state import SLOTS, Declaration, Fighter, State


def cost(state: State, declaration: Declaration) -> int:
    """Return the declaration's cost in AP."""
    if declaration.action == "play":
        return state.cards[declaration.card].cost
    return 0 if declaration.action == "use_slot" else 1


def beat_of(state: State, declaration: Declaration) -> int:
    """Return the number of the phase in which the declaration resolves."""
    if declaration.action != "play":
        return FAST
    beat = BEATS[state.cards[declaration.card].phase]
    return SLOW if beat == NORMAL and declaration.late else beat


def refusal(state: State, declaration: Declaration) -> str | None:
    """F4: return the first reason to refuse the declaration, given the fighter's others this round, or None."""
    fighter = state.fighters[declaration.who]
    if not fighter.conscious:
        return "cannot_act"
    if fighter.fled:
        return "fled"
    earlier = [other for other in state.declarations.values() if other.who == fighter.id]
    if declaration.action == "play":
        reason = _card_refusal(state, fighter, declaration, earlier)
    else:
        reason = _item_refusal(state, fighter, declaration, earlier)
    if reason:
        return reason
    if cost(state, declaration) > fighter.ap:
        return "no_ap"
    if state.clock.beat is not None and beat_of(state, declaration) <= state.clock.beat:
        return "phase_passed"
    return None


def declare(transaction: Transaction[State], declaration: Declaration, amends: Declaration | None) -> None:
    """F3: record the declaration and pay its AP at once."""
    state = transaction.state
    fighter = state.fighters[declaration.who]
    target = state.fighters[declaration.target or declaration.who]
    paid = min(fighter.ap, cost(state, declaration))
    conscious = amends.target_was_conscious if amends and amends.target == declaration.target else target.conscious
    transaction.put(replace(declaration, beat=beat_of(state, declaration), paid=paid, target_was_conscious=conscious))
    transaction.put(replace(fighter, ap=fighter.ap - paid))


def withdraw(transaction: Transaction[State], declaration: Declaration) -> None:
    """Remove the declaration and refund its AP. Cards held until after a withdrawn move return to phase 0."""
    fighter = transaction.state.fighters[declaration.who]
    transaction.drop(declaration)
    transaction.put(replace(fighter, ap=fighter.ap + declaration.paid))
    state = transaction.state
    own = [other for other in state.declarations.values() if other.who == fighter.id]
    may_hold = state.options.hold_without_moving or any(is_move(state, other) for other in own)
    if not may_hold and (state.clock.beat is None or state.clock.beat < NORMAL):
        for held in own:
            if held.late and held.beat == SLOW and not held.overruled:
                on_time = replace(held, late=False)
                transaction.put(replace(on_time, beat=beat_of(state, on_time)))


def reconcile_card(transaction: Transaction[State], before: Card) -> None:
    """Move the waiting declarations of an edited card to its new phase.

    If the card has become a move, or ceased to be one, their aim no longer fits and they are withdrawn.
    """
    lost_aim = transaction.state.cards[before.id].moves != before.moves
    declarations = transaction.state.declarations.values()
    waiting = [other.id for other in declarations if other.card == before.id and not other.done]
    for id_ in waiting:
        declaration = transaction.state.declarations[id_]  # afresh, since withdrawing one can change another
        if lost_aim:
            withdraw(transaction, declaration)
        else:
            transaction.put(replace(declaration, beat=beat_of(transaction.state, declaration)))


def shifted(state: State, declaration: Declaration, beat: int) -> Declaration | None:
    """F5: return the declaration moved to `beat`, or None. Only a normal card can move, to phase 0 or phase 2."""
    if declaration.action == "play" and state.cards[declaration.card].phase == "normal" and beat in (NORMAL, SLOW):
        return replace(declaration, late=beat == SLOW)
    return None


def lacks_item(fighter: Fighter, declaration: Declaration, earlier: Iterable[Declaration]) -> bool:
    """Return whether the fighter lacks the consumables, counting those that its earlier declarations will take."""
    waiting = [other for other in earlier if not other.done] + [declaration]
    if declaration.action == "use_slot":
        uses = sum(other.action == "use_slot" and other.card == declaration.card for other in waiting)
        return uses > fighter.sheet.slots.count(declaration.card)
    taken: Counter[str] = sum(map(_takes_from_baggage, waiting), Counter())
    return any(taken[item] > fighter.sheet.baggage.get(item, 0) for item in _takes_from_baggage(declaration))


def _takes_from_baggage(declaration: Declaration) -> Counter[str]:
    if declaration.action == "load":
        return Counter(declaration.items)
    if declaration.action == "use_baggage":
        return Counter({declaration.card: 1})
    if declaration.action == "give":
        return Counter({declaration.card: declaration.count})
    return Counter()


def _card_refusal(state: State, fighter: Fighter, declaration: Declaration, earlier: list[Declaration]) -> str | None:
    card = state.cards[declaration.card]
    phases = [state.cards[other.card].phase for other in earlier if other.action == "play"]
    moving = "movement" in phases
    if card.moves and moving:
        return "second_move"
    if (card.phase == "slow" and moving) or (card.moves and "slow" in phases):
        return "slow_after_move"
    if card.phase == "normal" and declaration.late and not (moving or state.options.hold_without_moving):
        return "late_without_move"
    if card.moves and declaration.place and fighter.place:
        steps = steps_from(state, fighter.place, fighter.sheet.flies).get(declaration.place)
        if steps is None or steps > card.steps:
            return "too_far"
    if card.target == "self" and declaration.target not in (None, fighter.id):
        return "self_only"
    return None


def _item_refusal(state: State, fighter: Fighter, declaration: Declaration, earlier: list[Declaration]) -> str | None:
    at_another = declaration.target not in (None, fighter.id)
    if declaration.action == "give":
        receiver = state.fighters.get(declaration.target or "")
        if not at_another or receiver is None or receiver.side != fighter.side:
            return "not_ally"
    elif declaration.action == "load":
        if len(declaration.items) > SLOTS:
            return "too_many"
    elif at_another and state.cards[declaration.card].target == "self":
        return "self_only"
    return "no_item" if lacks_item(fighter, declaration, earlier) else None
