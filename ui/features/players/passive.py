"""Turns a plain view into the session of a passive model, so that the GM's panels can draw it."""

import dataclasses
from collections.abc import Mapping

from tracker.engine.history import History
from tracker.engine.ruleset import Rules, Turn
from tracker.engine.state import Backdrop, Clock, Declaration, Fighter, Place, Sheet, Side, State, Zone
from tracker.games import GAMES
from tracker.players.view import FighterView, PlaceView, PlanView, View, ZoneView
from tracker.session import Session


class ShownFighter(Fighter, frozen=True, kw_only=True):
    """A fighter with an empty sheet. It carries its view, so the map sees a change of health and redraws its token."""

    view: FighterView


def passive_session(view: View, images: Mapping[str, bytes]) -> Session:
    """Make a session with no history, through which only the view and its own pictures can be reached."""
    session = Session(_rules(view), History(_state(view)))
    named = {fighter.portrait for fighter in view.fighters}
    if view.backdrop:
        named.add(view.backdrop.image)
    session.images = {digest: images[digest] for digest in named if digest in images}
    return session


def _rules(view: View) -> Rules:
    """The game's rules, with what the panels ask of them answered from the view."""
    moves = {plan.id for plan in view.plans if plan.pending_move}
    fighters = {fighter.id: fighter for fighter in view.fighters}
    return dataclasses.replace(
        GAMES[view.game],
        standing=lambda _state, fighter: fighters[fighter.id].status.standing,
        status=lambda _state, fighter: fighters[fighter.id].status,
        meters=lambda _state, fighter: fighters[fighter.id].meters,
        lanes=lambda _state: view.lanes,
        turn=lambda _state: Turn("", view.hint, waiting=view.waiting),
        is_move=lambda _state, declaration: declaration.id in moves,
    )


def _state(view: View) -> State:
    return State(
        id=view.id,
        title=view.title,
        clock=Clock(round=view.round, ended=view.ended),
        backdrop=Backdrop(view.backdrop.image, view.backdrop.frame) if view.backdrop else None,
        sides={side.id: Side(id=side.id, order=order, name=side.name) for order, side in enumerate(view.sides)},
        zones={zone.id: _zone(zone, order) for order, zone in enumerate(view.zones)},
        fighters={fighter.id: _fighter(fighter, order) for order, fighter in enumerate(view.fighters)},
        declarations={plan.id: _declaration(plan, order) for order, plan in enumerate(view.plans)},
    )


def _zone(zone: ZoneView, order: int) -> Zone:
    tags = tuple(tag.as_tag() for tag in zone.tags)
    return Zone(id=zone.id, order=order, name=zone.name, position=zone.position, links=zone.links, tags=tags)


def _fighter(fighter: FighterView, order: int) -> ShownFighter:
    return ShownFighter(
        id=fighter.id,
        order=order,
        name=fighter.name,
        side=fighter.side,
        sheet=Sheet(),
        place=_place(fighter.place),
        tags=tuple(tag.as_tag() for tag in fighter.tags),
        fled=fighter.fled,
        hidden=fighter.hidden,
        portrait=fighter.portrait,
        view=fighter,
    )


def _declaration(plan: PlanView, order: int) -> Declaration:
    place = _place(plan.place)
    return Declaration(id=plan.id, order=order, who=plan.who, target=plan.target, place=place, done=plan.done)


def _place(place: PlaceView | None) -> Place | None:
    return Place(place.zone, place.air) if place else None
