"""A declaration among the other plays of its phase, as they would go ahead now. The preview and the odds share it."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.state import in_roster_order, next_order
from tracker.games.forged.rules.cards import SLOW
from tracker.games.forged.rules.declaring import beat_of, is_played
from tracker.games.forged.rules.movement import is_move, places_after_moving
from tracker.games.forged.rules.phases import drop_reason, lost_target
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import Play, Strike, plan, plays_of


class Outlook(NamedTuple):
    """The state when a phase opens, and its strikes in play order. `own` are those of the one declaration."""

    state: State
    strikes: list[Strike]
    own: list[Strike]


def outlook(state: State, declaration: Declaration) -> Outlook:
    """Plan the declaration's phase. Plays that have lost their targets are left out, unless all of its own have."""
    beat = beat_of(state, declaration)
    state = at_its_phase(state, declaration)
    if declaration.id not in state.declarations:
        declaration = replace(declaration, order=next_order(state.declarations.values()))
    due = (other for other in state.declarations.values() if other.beat == beat and not other.done)
    others = [other for other in due if other.id != declaration.id and _is_able(state, other)]
    plays: list[Play] = []
    for one in in_roster_order(state, [*others, declaration]):
        ahead = going_ahead(state, one)
        plays += plays_of(state, one) if one is declaration and not ahead else ahead
    strikes = plan(state, plays)
    return Outlook(state, strikes, [strike for strike in strikes if strike.play.declaration.id == declaration.id])


def going_ahead(state: State, declaration: Declaration) -> list[Play]:
    """Return the declaration's plays that still have their targets."""
    return [play for play in plays_of(state, declaration) if not lost_target(state, play.declaration)]


def has_effects(state: State, declaration: Declaration) -> bool:
    """Whether it is a card or a consumable played for its effects, and not a move."""
    return is_played(declaration) and not is_move(state, declaration)


def at_its_phase(state: State, declaration: Declaration) -> State:
    """Return the state at the declaration's phase. By the slow phase, the moves declared so far have happened."""
    if beat_of(state, declaration) != SLOW:
        return state
    places = places_after_moving(state)
    fighters = {id_: replace(fighter, place=places[id_]) for id_, fighter in state.fighters.items()}
    return replace(state, fighters=fighters)


def _is_able(state: State, declaration: Declaration) -> bool:
    return has_effects(state, declaration) and not drop_reason(state, declaration)
