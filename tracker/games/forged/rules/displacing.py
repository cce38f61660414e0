"""Pulls, pushes, charges and summons, which follow the settling of their phase (C10)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.edits import names_used
from tracker.engine.events import Joined, Moved
from tracker.engine.names import Numbering
from tracker.engine.questions import Choice
from tracker.engine.records import MAX_FIGHTERS
from tracker.engine.state import Place, ordered
from tracker.engine.transaction import Transaction
from tracker.engine.zones import distances
from tracker.games.forged.rules.cards import ForcedMove
from tracker.games.forged.rules.movement import is_move
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.strikes import Strike, aimed_place

STAY = "stay"


class Displacement(NamedTuple):
    strike: Strike
    kind: ForcedMove
    who: str


class Summoning(NamedTuple):
    strike: Strike
    effect: int  # its position on the card


def displace(transaction: Transaction[State], start: State, moves: Sequence[Displacement]) -> None:
    """Carry out the first forced move, in play order, of each fighter who lives. The GM picks where a push ends."""
    first: dict[str, Displacement] = {}
    for move in moves:
        if transaction.state.fighters[move.who].state != "dead" and start.zones:
            first.setdefault(move.who, move)
    pushes = {who: _push_question(start, move) for who, move in first.items() if move.kind == "push"}
    transaction.ask(filter(None, pushes.values()))
    for who, move in first.items():
        if move.kind == "push":
            question = pushes[who]
            zone = transaction.ruling(question, str) if question else STAY
            end = None if zone == STAY else Place(zone)
        elif move.kind == "pull":
            end = _ground(move.strike.user.place)
        else:
            end = aimed_place(start, move.strike.play.declaration)
        _put_down(transaction, who, end)


def summon(transaction: Transaction[State], start: State, summonings: Sequence[Summoning]) -> None:
    """Add a numbered copy of each template at the end of the roster. It has no AP until the next round."""
    for strike, index in summonings:
        effect = strike.card.effects[index]
        card = start.cards[effect.template]
        if card.template is None or len(transaction.state.fighters) >= MAX_FIGHTERS:
            continue
        beside_user = transaction.state.fighters[strike.user.id].place
        copy = replace(
            card.template,
            id=f"{strike.play.key}{index}",
            name=Numbering(names_used(transaction.state)).next(card.name),
            side=strike.user.side,
            place=_ground(beside_user if effect.on == "self" else aimed_place(start, strike.play.declaration)),
            ap=0,
            summoned=start.clock.round,
        )
        transaction.enter(copy)
        transaction.emit(Joined(target=copy.id))


def _push_question(state: State, move: Displacement) -> Choice | None:
    """Offer the neighbouring zones. The default is the first that is farther from the user, or else no move."""
    here = state.fighters[move.who].place
    origin = move.strike.user.place
    if here is None or origin is None or not state.zones[here.zone].links:
        return None
    links = distances(state.zones, origin.zone)
    neighbours = [zone.id for zone in ordered(state.zones) if zone.id in state.zones[here.zone].links]
    farther = [zone for zone in neighbours if here.zone in links and links[zone] > links[here.zone]]
    options = tuple(dict.fromkeys((*(farther or [STAY]), *neighbours, STAY)))
    declaration = move.strike.play.declaration
    key = f"{move.strike.play.key}push/{move.who}"
    return Choice(key=key, topic="push", who=move.who, about=declaration.id, options=options)


def _put_down(transaction: Transaction[State], who: str, end: Place | None) -> None:
    """Move a fighter, and mark its waiting move, which may now be too far. The fallen land on the ground."""
    state = transaction.state
    fighter = state.fighters[who]
    if not fighter.conscious:
        end = _ground(end)
    if end is None or end == fighter.place:
        return
    transaction.put(replace(fighter, place=end))
    transaction.emit(Moved(actor=who, origin=fighter.place, place=end))
    waiting = (declaration for declaration in state.declarations.values() if not declaration.done)
    own_moves = (move for move in waiting if move.who == who and is_move(state, move))
    transaction.put(*(replace(move, displaced=True) for move in own_moves))


def _ground(place: Place | None) -> Place | None:
    return Place(place.zone) if place else None
