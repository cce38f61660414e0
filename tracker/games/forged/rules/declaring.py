"""Declarations: what they cost, when they resolve, and why one is refused (F2 to F5, F21)."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.in_force import Active
from tracker.engine.readiness import forbidden_by, is_limited, is_ready, is_withheld
from tracker.engine.records import MAX_STAT
from tracker.engine.state import ordered
from tracker.engine.transaction import Refused, Transaction, existing
from tracker.games.forged.rules.cards import BEATS, FAST, NORMAL, SLOW, Card
from tracker.games.forged.rules.conditions import force_of, steps_of
from tracker.games.forged.rules.fighter import SLOTS, Fighter
from tracker.games.forged.rules.movement import is_move, steps_from
from tracker.games.forged.rules.state import Declaration, State


def cost(state: State, declaration: Declaration) -> int:
    """Return the AP that a declaration costs its fighter now."""
    if declaration.action != "play":
        return 0 if declaration.action == "use_slot" else 1
    card = state.cards[declaration.card]
    if card.moves:
        return min(MAX_STAT, max(0, card.cost + force_of(state).total(state.fighters[declaration.who], "move_cost")))
    return card.cost


def is_played(declaration: Declaration) -> bool:
    """Whether a card or a consumable takes effect, rather than being loaded or handed over."""
    return declaration.action not in ("load", "give")


def forbidding(state: State, declaration: Declaration) -> Active | None:
    """C5: return the condition that forbids a declaration, if one does."""
    force = force_of(state)
    if not force.catalogue.bans:
        return None
    fighter = state.fighters[declaration.who]
    if is_move(state, declaration):
        return forbidden_by(force, fighter, "moving", None)
    if is_played(declaration) and (card := state.cards[declaration.card]).damages_target:
        return forbidden_by(force, fighter, "attacking", card.closeness)
    return forbidden_by(force, fighter, None, None)


def beat_of(state: State, declaration: Declaration) -> int:
    """Return the number of the phase in which the declaration resolves."""
    if declaration.action != "play":
        return FAST
    beat = BEATS[state.cards[declaration.card].phase]
    return SLOW if beat == NORMAL and declaration.late else beat


def refusal(state: State, declaration: Declaration) -> str | None:
    """F4: return the first reason to refuse the declaration, given the fighter's others this round, or None."""
    fighter = state.fighters[declaration.who]
    if not fighter.conscious or is_newly_summoned(state, fighter):
        return "cannot_act"
    if fighter.fled:
        return "fled"
    earlier = [other for other in state.declarations.values() if other.who == fighter.id]
    if reason := _condition_refusal(state, fighter, declaration, earlier):
        return reason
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


def is_newly_summoned(state: State, fighter: Fighter) -> bool:
    """C10: a summon acts from the next round."""
    return bool(fighter.summoned) and fighter.summoned == state.clock.round


def declare(transaction: Transaction[State], declaration: Declaration, amends: Declaration | None) -> None:
    """F3: enter a declaration and pay its AP. The AP that its card gives are the fighter's at once (C9)."""
    state = transaction.state
    fighter = state.fighters[declaration.who]
    card = state.cards[declaration.card] if is_played(declaration) else None
    if card and (card.passive or not card.playable):
        raise Refused("passive")  # it has no phase, so there is nothing for the GM to overrule
    gives = card.gives_ap if card and not amends else 0
    target = state.fighters[declaration.target or declaration.who]
    same_aim = amends is not None and (amends.target, amends.targets) == (declaration.target, declaration.targets)
    fallen = tuple(id_ for id_ in declaration.targets if not existing(state.fighters.get(id_)).conscious)
    entered = replace(
        declaration,
        beat=beat_of(state, declaration),
        paid=min(fighter.ap, cost(state, declaration)),
        gave=amends.gave if amends else gives,
        owed=0,
        target_was_conscious=amends.target_was_conscious if amends and same_aim else target.conscious,
        fallen_targets=amends.fallen_targets if amends and same_aim else fallen,
    )
    transaction.put(entered)
    transaction.put(replace(fighter, ap=fighter.ap - entered.paid + gives))
    if gives:
        _pay_debts(transaction, fighter.id)


def set_aside(transaction: Transaction[State], declaration: Declaration) -> None:
    """Withdraw a declaration in order to amend it. Its fighter keeps the AP that it gave."""
    withdraw(transaction, replace(declaration, gave=0))


def withdrawal_refusal(state: State, declaration: Declaration) -> str | None:
    """C9: object to withdrawing a card whose AP have paid for others."""
    return "ap_spent" if declaration.gave > state.fighters[declaration.who].ap + declaration.paid else None


def withdraw(transaction: Transaction[State], declaration: Declaration) -> None:
    """Remove the declaration and refund its AP. Cards held until after a withdrawn move return to phase 0."""
    fighter = transaction.state.fighters[declaration.who]
    transaction.drop(declaration)
    ap = fighter.ap + declaration.paid - declaration.gave
    transaction.put(replace(fighter, ap=max(0, ap)))
    _leave_unpaid(transaction, fighter.id, -ap)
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
    card = transaction.state.cards[before.id]
    lost_aim = _aim_kind(card) != _aim_kind(before) or card.passive or not card.playable
    declarations = transaction.state.declarations.values()
    waiting = [other.id for other in declarations if other.card == before.id and not other.done]
    for id_ in waiting:
        declaration = transaction.state.declarations[id_]  # afresh, since withdrawing one can change another
        if lost_aim:
            withdraw(transaction, declaration)
        else:
            transaction.put(replace(declaration, beat=beat_of(transaction.state, declaration)))


def is_too_far(state: State, move: Declaration) -> bool:
    """Whether the place of a move is more steps from its fighter than the card gives."""
    fighter = state.fighters[move.who]
    if move.place is None or fighter.place is None:
        return False
    steps = steps_from(state, fighter.place, fighter.sheet.flies).get(move.place)
    return steps is None or steps > steps_of(state, fighter, state.cards[move.card])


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


def _aim_kind(card: Card) -> tuple[bool, bool]:
    return card.moves, card.target == "zone"


def _waiting(state: State, who: str) -> list[Declaration]:
    return [
        declaration for declaration in ordered(state.declarations) if declaration.who == who and not declaration.done
    ]


def _leave_unpaid(transaction: Transaction[State], who: str, owed: int) -> None:
    """Take AP that the fighter no longer has back from its latest declarations, so that they refund nothing."""
    for declaration in reversed(_waiting(transaction.state, who)) if owed > 0 else ():
        taken = min(owed, declaration.paid)
        transaction.put(replace(declaration, paid=declaration.paid - taken, owed=declaration.owed + taken))
        owed -= taken


def _pay_debts(transaction: Transaction[State], who: str) -> None:
    """Spend new AP first on the declarations that a withdrawal left unpaid."""
    for declaration in _waiting(transaction.state, who):
        fighter = transaction.state.fighters[who]
        if repaid := min(fighter.ap, declaration.owed):
            transaction.put(replace(declaration, paid=declaration.paid + repaid, owed=declaration.owed - repaid))
            transaction.put(replace(fighter, ap=fighter.ap - repaid))


def _condition_refusal(
    state: State, fighter: Fighter, declaration: Declaration, earlier: list[Declaration]
) -> str | None:
    """C5, C9: the reasons that come straight after `cannot_act` and `fled`."""
    card = state.cards[declaration.card] if is_played(declaration) else None
    if card and (card.passive or not card.playable):
        return "passive"
    if (force := force_of(state)).catalogue.conditions:
        if card and declaration.action == "play" and is_withheld(force, fighter, card.id):
            return "not_granted"
        if forbidding(state, declaration):
            return "forbidden"
    if card and is_limited(card) and not is_ready(state, declaration, (other for other in earlier if is_played(other))):
        return "not_ready"
    if card and card.overheat_cost:
        waiting = (other for other in earlier if is_played(other) and not other.done)
        needed = sum(state.cards[other.card].overheat_cost for other in waiting)
        if fighter.overheat - needed < card.overheat_cost:
            return "no_overheat"
    return None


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
    if card.moves and is_too_far(state, declaration):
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
