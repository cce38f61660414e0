"""Which fighter a seat stands for. A character goes by the id that it has, or will have, as a campaign's member."""

from tracker.engine.state import Fighter, State, ordered


def characters(state: State) -> dict[str, Fighter]:
    """Return the fighters by their characters' ids. Of two with one origin, that on a players' side has it."""
    found: dict[str, Fighter] = {}
    for fighter in sorted(ordered(state.fighters), key=lambda fighter: not state.sides[fighter.side].players):
        has_origin = fighter.origin and fighter.origin not in found
        found[fighter.origin if has_origin else f"{state.id}/{fighter.id}"] = fighter
    return found


def on_offer(state: State) -> dict[str, str]:
    """Return the names that a phone may ask for: those in sight on the players' sides, or on any if none is theirs."""
    sides = {side.id for side in state.sides.values() if side.players} or state.sides.keys()
    return {
        id_: fighter.name for id_, fighter in characters(state).items() if fighter.side in sides and not fighter.hidden
    }
