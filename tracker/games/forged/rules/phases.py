"""Resolving a phase: everything is judged against its start, and applied together (F6, F7, F20)."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.events import Dropped, Moved, Noted, Overruled
from tracker.engine.questions import Choice, Roll
from tracker.engine.state import Place, in_roster_order, ordered
from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.cards import Effect, dice_of
from tracker.games.forged.rules.declaring import lacks_item
from tracker.games.forged.rules.events import PhaseBegan
from tracker.games.forged.rules.health import PendingByFighter, check_sides, inflict, settle
from tracker.games.forged.rules.items import move_items
from tracker.games.forged.rules.movement import in_range, is_move, resolve_moves
from tracker.games.forged.rules.state import Declaration, Fighter, State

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

    able = [declaration for declaration in due if _can_go_ahead(transaction, declaration)]
    moves = [declaration for declaration in able if is_move(start, declaration)]
    played = _confirm_targets(transaction, [declaration for declaration in able if not is_move(start, declaration)])
    rolls = {declaration.id: rolls_of(start, declaration) for declaration in played}
    transaction.ask([roll for card_rolls in rolls.values() for roll in card_rolls.values()])

    pending: PendingByFighter = {}
    for declaration in played:
        if declaration.action not in ("load", "give"):
            _play(transaction, start, declaration, rolls[declaration.id], pending)
    move_items(transaction, played)
    for move, origin, end in resolve_moves(start, moves):
        transaction.put(replace(transaction.state.fighters[move.who], place=end))
        transaction.emit(Moved(actor=move.who, target=move.target, origin=origin, place=end))

    transaction.put(*[replace(declaration, done=True) for declaration in (*due, *played)])
    latest = beat if start.clock.beat is None else max(beat, start.clock.beat)
    transaction.set(clock=replace(start.clock, beat=latest))
    settle(transaction, pending)
    check_sides(transaction, beat)


def lost_target(state: State, declaration: Declaration, places: Mapping[str, Place | None] | None = None) -> str | None:
    """F7: return why the card has lost its target, or None. `places` overrides where the fighters are."""
    if declaration.action == "load":
        return None
    user = state.fighters[declaration.who]
    target = state.fighters.get(declaration.target or declaration.who)
    if target is None or target.fled:
        return "target_gone"
    if target.state == "dead":
        return "target_dead"
    card = state.cards[declaration.card]
    gift = declaration.action == "give"
    here, there = (places[user.id], places[target.id]) if places else (user.place, target.place)
    if not in_range(state, here, there, 0 if gift else card.range):
        return "out_of_range"
    if gift:
        return None
    if card.target == "unconscious" and target.conscious:
        return "target_conscious"
    if not target.conscious and declaration.target_was_conscious and card.damages_target:
        return "target_fell"
    return None


def rolls_of(state: State, declaration: Declaration) -> dict[int, Roll]:
    """Return the roll of each effect that has dice, by the effect's position on the card."""
    if declaration.action in ("load", "give"):
        return {}
    card = state.cards[declaration.card]
    extra = state.fighters[declaration.who].sheet.extra_dice
    rolls = {}
    for index, effect in enumerate(card.effects):
        if effect.dice.count:
            dice = dice_of(card, effect, extra)
            key = f"{declaration.id}/{index}/{dice}"
            rolls[index] = Roll(key=key, topic=effect.kind, who=declaration.who, about=declaration.id, dice=dice)
    return rolls


def victims(state: State, declaration: Declaration, effect: Effect) -> list[Fighter]:
    """F20: return the fighters that an effect falls on.

    An area takes in everyone living in the target's place, but not the user.
    """
    user = state.fighters[declaration.who]
    target = state.fighters.get(declaration.target or declaration.who)
    if effect.on == "self":
        return [user] if user.in_play else []
    if target is None:
        return []
    if state.cards[declaration.card].area:
        return [
            fighter
            for fighter in ordered(state.fighters)
            if fighter.in_play and fighter.place == target.place and fighter is not user
        ]
    return [target] if target.in_play else []


def drop_reason(state: State, declaration: Declaration) -> str | None:
    """F6: return why the user cannot carry out the declaration, or None. A reason that the GM overruled is ignored."""
    fighter = state.fighters[declaration.who]
    reason = None
    if not fighter.conscious:
        reason = "cannot_act"
    elif fighter.fled:
        reason = "fled"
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


def _confirm_targets(transaction: Transaction[State], declarations: list[Declaration]) -> list[Declaration]:
    """Return the declarations to play, after asking the GM about each card that has lost its target.

    The GM may drop it, play it anyway, or aim it elsewhere.
    """
    state = transaction.state
    lost = {}
    for declaration in declarations:
        if why := lost_target(state, declaration):
            lost[declaration.id] = _lost_target_question(state, declaration, why)
    transaction.ask(lost.values())
    kept = []
    for declaration in declarations:
        question = lost.get(declaration.id)
        if question is None:
            kept.append(declaration)
            continue
        ruling = transaction.ruling(question, str)
        if ruling == DROP:
            transaction.emit(Dropped.of(declaration, question.topic))
        elif ruling == ANYWAY:
            transaction.emit(Overruled(actor=declaration.who, reason=question.topic))
            kept.append(declaration)
        else:
            kept.append(replace(declaration, target=ruling))
    return kept


def _lost_target_question(state: State, declaration: Declaration, why: str) -> Choice:
    """Build the choice for a card that has lost its target. A harmful card lists enemies first; any other, allies."""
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
    options = (DROP, *anyway, *targets)
    return Choice(key=f"{declaration.id}/target", topic=why, who=declaration.who, about=declaration.id, options=options)


def _play(
    transaction: Transaction[State],
    start: State,
    declaration: Declaration,
    rolls: Mapping[int, Roll],
    pending: PendingByFighter,
) -> None:
    card = start.cards[declaration.card]
    events_before = len(transaction.events)
    for index, effect in enumerate(card.effects):
        roll = rolls.get(index)
        for victim in victims(start, declaration, effect):
            inflict(
                transaction,
                pending,
                victim,
                effect,
                dice=roll.dice if roll else effect.dice,
                rolled=transaction.rolled(roll) if roll else None,
                key=roll.key if roll else None,
                source=declaration.id,
                actor=declaration.who,
                card=card.id,
            )
    if card.text or len(transaction.events) == events_before:
        transaction.emit(Noted(actor=declaration.who, target=declaration.target, card=card.id, text=card.text))
