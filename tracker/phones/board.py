"""The map and those on it, as a phone draws them."""

from typing import NamedTuple

from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, Place, State, Zone, ordered
from tracker.engine.views import Bar
from tracker.phones.protocol import Area, Mark, Meter, Person, Spot, Team
from tracker.phones.sight import Sight
from tracker.players.conditions import tag_views
from tracker.players.viewer import Knowledge, Viewer
from tracker.wording.conditions import tag_mark


class Board(NamedTuple):
    sides: tuple[Team, ...]
    zones: tuple[Area, ...]
    fighters: tuple[Person, ...]


def board(sight: Sight) -> Board:
    """Return the GM's board, or the one of all players from whom the same fighters are hidden: it has no numbers."""
    rules, true = sight.scene.rules, sight.scene.state
    knowledge = sight.knowledge if sight.is_gm else Knowledge(Viewer.public(), sight.knowledge.hidden, frozenset())
    fighters = ordered(sight.state.fighters)
    shown = {fighter.side for fighter in fighters} | Viewer.players(true).sides
    sides = [side for side in ordered(true.sides) if sight.is_gm or side.id in shown]
    zones = (
        Area(id=zone.id, name=zone.name, position=zone.position, links=zone.links, marks=_marks(true, zone, knowledge))
        for zone in ordered(true.zones)
    )
    return Board(
        tuple(Team(id=side.id, name=side.name, index=index) for index, side in enumerate(sides)),
        tuple(zones),
        tuple(person(rules, sight.state, true.fighters[fighter.id], knowledge) for fighter in fighters),
    )


def person(rules: Rules, known: State, fighter: Fighter, knowledge: Knowledge) -> Person:
    """Describe a fighter of the true state."""
    status = rules.status(known, known.fighters[fighter.id])
    own = fighter.id in knowledge.own
    return Person(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        place=spot(fighter.place) if fighter.place else None,
        portrait=fighter.portrait,
        standing=status.standing,
        figure=status.figure if own else status.word,
        bar=meter(status.bar) if own else None,
        marks=_marks(known, fighter, knowledge),
        fled=fighter.fled,
        hidden=fighter.hidden,
    )


def spot(place: Place) -> Spot:
    return Spot(zone=place.zone, air=place.air)


def meter(bar: Bar) -> Meter:
    segments = tuple((segment.fill, segment.size) for segment in bar.segments)
    return Meter(label=bar.label, text=bar.text, segments=segments, line=bar.line)


def _marks(state: State, bearer: Fighter | Zone, knowledge: Knowledge) -> tuple[Mark, ...]:
    tags = tag_views(state, bearer, knowledge)
    return tuple(Mark(text=tag_mark(tag.as_tag(), state.clock.round).text) for tag in tags)
