"""The refusals that conditions and a card's own limits give rise to (C5)."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from tracker.engine.effects import Ban, Closeness
from tracker.engine.in_force import Active, InForce
from tracker.engine.state import Card, Declaration, Fighter, State

F = TypeVar("F", bound=Fighter)


def is_withheld(force: InForce[Any, F], fighter: F, card: str) -> bool:
    """Whether some condition grants this card, and the fighter neither holds it nor is granted it now."""
    return card in force.catalogue.grantable and card not in fighter.sheet.cards and card not in force.granted(fighter)


def forbidden_by(force: InForce[Any, F], fighter: F, ban: Ban | None, closeness: Closeness | None) -> Active | None:
    """Return the condition that forbids a play. `ban` is "moving" or "attacking" if the play is either."""
    if stun := force.forbidding(fighter, "acting"):
        return stun
    return force.forbidding(fighter, ban, closeness if ban == "attacking" else None) if ban else None


def is_hidden_from(force: InForce[Any, F], user: F, target: F, closeness: Closeness) -> bool:
    """Whether a condition keeps a fighter from being the named target of another side's play."""
    return target.side != user.side and force.forbidding(target, "being_targeted", closeness) is not None


def is_limited(card: Card) -> bool:
    return not (card.cooldown is None and card.per_round is None and card.per_fight is None)


def ready_in(state: State, fighter: Fighter, card: Card, declared: int) -> int | None:
    """Return the first round from this one in which a card can be played, or None if it is used up for the fight.

    `declared` counts the fighter's declarations of it in this round, whatever came of them.
    """
    round_ = max(1, state.clock.round)
    earlier = [played for played in fighter.played.get(card.id, ()) if played < round_]
    if card.per_fight is not None and len(earlier) + declared >= card.per_fight:
        return None
    ready = round_
    if card.per_round is not None and declared >= card.per_round:
        ready = round_ + 1
    if card.cooldown is not None and (declared or earlier):
        last = round_ if declared else max(earlier)
        ready = max(ready, last + card.cooldown + 1)
    return ready


def times_declared(declarations: Iterable[Declaration], draft: Declaration) -> int:
    """Count the other declarations of the same card by the same fighter."""
    return sum((other.who, other.card) == (draft.who, draft.card) and other.id != draft.id for other in declarations)


def is_ready(state: State, draft: Declaration, plays: Iterable[Declaration]) -> bool:
    """Whether the draft keeps within its card's limits, given this round's `plays`."""
    card = state.cards[draft.card]
    if not is_limited(card):
        return True
    ready = ready_in(state, state.fighters[draft.who], card, times_declared(plays, draft))
    return ready == max(1, state.clock.round)


def with_play(fighter: F, card: Card, round_: int) -> F:
    """Return the fighter with one more play of a limited card on its record."""
    return replace(fighter, played={**fighter.played, card.id: (*fighter.played.get(card.id, ()), round_)})
