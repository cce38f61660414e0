"""Resolving a phase: everything is judged against its start, and applied together (F6, F7, F20)."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.events import Dropped, Moved, Overruled
from tracker.engine.questions import Choice
from tracker.engine.readiness import is_hidden_from, is_limited, with_play
from tracker.engine.resolution import Amount, Cause
from tracker.engine.state import Place, in_roster_order, ordered
from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.conditions import force_of, range_of
from tracker.games.forged.rules.declaring import forbidding, is_played, is_too_far, lacks_item
from tracker.games.forged.rules.events import PhaseBegan
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.health import check_sides
from tracker.games.forged.rules.items import move_items
from tracker.games.forged.rules.movement import in_range, is_move, resolve_moves
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.step import Step
from tracker.games.forged.rules.strikes import Play, plan, plays_of

DROP, ANYWAY = "drop", "anyway"


def next_beat(state: State) -> int | None:
    """Return the earliest phase with an unresolved declaration, or None."""
    return min((declaration.beat for declaration in state.declarations.values() if not declaration.done), default=None)


def resolve(transaction: Transaction[State], beat: int) -> None:
    """Resolve one phase: ask for its rulings and rolls, then apply its cards and moves together."""
    start = transaction.state
    waiting = (declaration for declaration in start.declarations.values() if not declaration.done)
    due = in_roster_order(start, [declaration for declaration in waiting if declaration.beat == beat])
    if not due:
        return
    transaction.emit(PhaseBegan(round=start.clock.round, beat=beat))

    step = Step(transaction)
    able = [declaration for declaration in due if _can_go_ahead(transaction, declaration)]
    plays = _confirm(transaction, [play for declaration in able for play in plays_of(start, declaration)])
    played = _as_played(start, plays)
    step.play(plan(start, [play for play in plays if is_played(play.declaration)], step.uses))
    _pay_and_record(step, played)
    move_items(transaction, played)
    for move, origin, end in resolve_moves(start, [move for move in played if is_move(start, move)]):
        transaction.put(replace(transaction.state.fighters[move.who], place=end))
        transaction.emit(Moved(actor=move.who, target=move.target, origin=origin, place=end))

    transaction.put(*[replace(declaration, done=True) for declaration in (*due, *played)])
    latest = beat if start.clock.beat is None else max(beat, start.clock.beat)
    transaction.set(clock=replace(start.clock, beat=latest))
    step.finish()
    check_sides(transaction, beat)


def lost_target(state: State, declaration: Declaration, places: Mapping[str, Place | None] | None = None) -> str | None:
    """F7: return why the card has lost its target, or None. `places` overrides where the fighters are."""
    if declaration.action == "load":
        return None
    user = state.fighters[declaration.who]
    target = state.fighters.get(declaration.target or declaration.who)
    card = state.cards[declaration.card]
    gift = declaration.action == "give"
    here = places[user.id] if places else user.place
    if card.target == "zone" and declaration.place and not gift:
        return None if in_range(state, here, declaration.place, range_of(state, user, card)) else "out_of_range"
    if target is None or target.fled:
        return "target_gone"
    if target.state == "dead":
        return "target_dead"
    if is_hidden_from(force_of(state), user, target, card.closeness):
        return "target_hidden"
    there = places[target.id] if places else target.place
    if not in_range(state, here, there, 0 if gift else range_of(state, user, card)):
        return "out_of_range"
    if gift:
        return None
    if card.target == "unconscious" and target.conscious:
        return "target_conscious"
    if not target.conscious and declaration.target_was_conscious and card.damages_target:
        return "target_fell"
    return None


def drop_reason(state: State, declaration: Declaration) -> str | None:
    """F6: return why the user cannot carry out the declaration, or None. A reason that the GM overruled is ignored."""
    fighter = state.fighters[declaration.who]
    reason = None
    if not fighter.conscious:
        reason = "cannot_act"
    elif fighter.fled:
        reason = "fled"
    elif forbidding(state, declaration):
        reason = "forbidden"
    if not (reason or declaration.overruled or declaration.action == "play"):
        # The GM may have taken the consumable away since.
        own = (other for other in state.declarations.values() if other.who == fighter.id)
        earlier = (other for other in own if other.order < declaration.order)
        return "no_item" if lacks_item(fighter, declaration, earlier) else None
    return None if reason == declaration.overruled else reason


def _can_go_ahead(transaction: Transaction[State], declaration: Declaration) -> bool:
    """Return whether nothing hinders the declaration. If something does, log it as dropped."""
    if reason := drop_reason(transaction.state, declaration):
        transaction.emit(Dropped.of(declaration, reason))
    return not reason


def _confirm(transaction: Transaction[State], plays: list[Play]) -> list[Play]:
    """Return the plays that go ahead, after asking the GM about each lost target and each move that is now too far.

    The GM may drop it, play it anyway, or aim it elsewhere.
    """
    questions = [_question(transaction.state, play) for play in plays]
    transaction.ask(filter(None, questions))
    kept = []
    for play, question in zip(plays, questions, strict=True):
        declaration = play.declaration
        if question is None:
            kept.append(play)
            continue
        ruling = transaction.ruling(question, str)
        if ruling == DROP:
            transaction.emit(Dropped.of(declaration, question.topic))
        elif ruling == ANYWAY:
            if question.default != ANYWAY:
                transaction.emit(Overruled(actor=declaration.who, reason=question.topic))
            kept.append(play)
        else:
            kept.append(play._replace(declaration=replace(declaration, target=ruling)))
    return kept


def _question(state: State, play: Play) -> Choice | None:
    declaration = play.declaration
    if is_move(state, declaration):
        why = "too_far" if declaration.displaced and is_too_far(state, declaration) else None
        options: tuple[str, ...] = (ANYWAY, DROP)
    else:
        why = lost_target(state, declaration)
        options = _lost_target_options(state, declaration, why) if why else ()
    if why is None:
        return None
    return Choice(key=f"{play.key}target", topic=why, who=declaration.who, about=declaration.id, options=options)


def _as_played(state: State, plays: list[Play]) -> list[Declaration]:
    """Return each declaration of which any play goes ahead, aimed as it was played unless it has several strikes."""
    played: dict[str, Declaration] = {}
    for play in plays:
        declaration = play.declaration
        if len(plays_of(state, declaration)) > 1:
            declaration = state.declarations[declaration.id]
        played.setdefault(declaration.id, declaration)
    return list(played.values())


def _pay_and_record(step: Step, played: list[Declaration]) -> None:
    """Net each card's cost in overheat, and record the plays of cards that have a limit (C5, C9)."""
    transaction = step.transaction
    for declaration in filter(is_played, played):
        card = step.start.cards[declaration.card]
        user = transaction.state.fighters[declaration.who]
        if card.overheat_cost:
            price = Effect("overheat", amount=-card.overheat_cost)
            step.affect(Cause(user.id, card.id), price, user, Amount.fixed(0))
        if is_limited(card):
            transaction.put(with_play(user, card, step.start.clock.round))


def _lost_target_options(state: State, declaration: Declaration, why: str) -> tuple[str, ...]:
    """Return what the GM can do with a card that has lost its target. Only a harmful card lists enemies first."""
    if declaration.place and declaration.target is None:
        return (DROP, ANYWAY)
    side = state.fighters[declaration.who].side
    gift = declaration.action == "give"
    harmful = state.cards[declaration.card].damages_target and not gift

    def can_aim_at(fighter: Fighter) -> bool:
        if fighter.id == declaration.who and (harmful or gift):
            return False
        if gift and fighter.side != side:
            return False
        return not lost_target(state, replace(declaration, target=fighter.id))

    others = [
        fighter for fighter in ordered(state.fighters) if fighter.id != declaration.target and can_aim_at(fighter)
    ]
    allies = [fighter.id for fighter in others if fighter.side == side]
    enemies = [fighter.id for fighter in others if fighter.side != side]
    targets = enemies + allies if harmful else allies + enemies
    anyway = () if why == "target_gone" else (ANYWAY,)
    return (DROP, *anyway, *targets)
