"""Range, steps and pursuit (F16 to F18)."""

from collections.abc import Iterator, Mapping, Sequence

from tracker.engine.state import Place, Zone, in_roster_order
from tracker.engine.zones import distances
from tracker.games.forged.rules.conditions import steps_of
from tracker.games.forged.rules.state import Declaration, State

_steps_cache: tuple[Mapping[str, Zone], dict[tuple[Place, bool], dict[Place, int]]] = ({}, {})


def distance(state: State, here: Place | None, there: Place | None) -> int | None:
    """Return the range between two places, or None if no way leads there. With no map, everyone is together."""
    if here is None or there is None or here == there:
        return 0
    links = distances(state.zones, here.zone).get(there.zone)
    if links is None:
        return None
    if here.air != there.air and state.options.hover_adds_range:
        return links + 1
    return links


def in_range(state: State, here: Place | None, there: Place | None, reach: int) -> bool:
    apart = distance(state, here, there)
    return apart is not None and apart <= reach


def steps_from(state: State, start: Place, flies: bool) -> Mapping[Place, int]:
    """Return the number of steps to each place that can be reached. Results are cached for the latest map."""
    global _steps_cache
    if _steps_cache[0] is not state.zones:
        _steps_cache = (state.zones, {})
    known = _steps_cache[1]
    if (start, flies) not in known:
        known[start, flies] = _count_steps(state, start, flies)
    return known[start, flies]


def _count_steps(state: State, start: Place, flies: bool) -> dict[Place, int]:
    found = {start: 0}
    frontier = [start]
    for place in frontier:
        for neighbour in _neighbours(state, place, flies):
            if neighbour not in found:
                found[neighbour] = found[place] + 1
                frontier.append(neighbour)
    return found


def towards(state: State, start: Place, goal: Place, steps: int, flies: bool) -> Place:
    """Return the place reached after up to `steps` steps towards the goal.

    Between equally short ways, it takes the zone listed first, and ground before air.
    """
    if start == goal:
        return start
    left = steps_from(state, goal, flies)
    here = start
    for _step in range(min(steps, left.get(start, 0))):
        closer = [place for place in _neighbours(state, here, flies) if left[place] < left[here]]
        here = min(closer, key=lambda place: (state.zones[place.zone].order, place.air))
    return here


def resolve_moves(
    state: State, moves: Sequence[Declaration]
) -> Iterator[tuple[Declaration, Place | None, Place | None]]:
    """Yield each move with its start and end, in the order that the moves happen. `moves` must be in roster order."""
    places = {fighter.id: fighter.place for fighter in state.fighters.values()}
    for move in moves:
        if move.target is None:
            start = places[move.who]
            places[move.who] = move.place or start
            yield move, start, places[move.who]

    pursuits = [move for move in moves if move.target is not None]
    while pursuits:
        waits_on = {move.who: move.target for move in pursuits}
        free = [declaration for declaration in pursuits if declaration.target not in waits_on]
        if free:
            move = free[0]
        else:
            move = next(declaration for declaration in pursuits if _in_cycle(declaration.who, waits_on))
        pursuits.remove(move)
        start = places[move.who]
        quarry = state.fighters.get(move.target or "")
        if start and quarry and quarry.in_play and (goal := places[quarry.id]):
            flies = state.fighters[move.who].sheet.flies
            places[move.who] = towards(
                state, start, goal, steps_of(state, state.fighters[move.who], state.cards[move.card]), flies
            )
        yield move, start, places[move.who]


def is_move(state: State, declaration: Declaration) -> bool:
    return declaration.action == "play" and state.cards[declaration.card].moves


def places_after_moving(state: State) -> dict[str, Place | None]:
    """Return where everyone will stand if the moves declared so far all happen."""
    waiting = (declaration for declaration in state.declarations.values() if not declaration.done)
    moves = in_roster_order(state, (declaration for declaration in waiting if is_move(state, declaration)))
    places = {fighter.id: fighter.place for fighter in state.fighters.values()}
    return places | {move.who: end for move, _start, end in resolve_moves(state, moves)}


def _neighbours(state: State, place: Place, flies: bool) -> Iterator[Place]:
    yield Place(place.zone, not place.air)
    if flies or not place.air:
        for zone in state.zones[place.zone].links:
            yield Place(zone, place.air)


def _in_cycle(who: str, waits_on: Mapping[str, str | None]) -> bool:
    """Return whether the chain of pursuits that starts at `who` leads back to it."""
    link: str | None = who
    for _hop in waits_on:
        link = waits_on.get(link or "")
        if link == who:
            return True
    return False
