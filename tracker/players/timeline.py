"""The round as a viewer knows it: which declarations they see, in which lanes, and who is awaited."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.engine.state import Clock, Declaration, State, Tombstone
from tracker.engine.views import Chip, Lane
from tracker.language import _
from tracker.players.conditions import without_unknown_conditions
from tracker.players.viewer import Knowledge

SOMEONE = "someone"  # the id that stands for every hidden fighter


class Timeline(NamedTuple):
    lanes: tuple[Lane, ...]
    waiting: tuple[str, ...]
    hint: str


def visible_state(rules: Rules, state: State, knowledge: Knowledge, dropped: set[str]) -> State:
    """The state without the fighters, plans and conditions that the viewer cannot see, for the rules to describe.

    It still holds everyone's numbers, so it must never reach the viewer.
    """
    if knowledge.viewer.is_gm:
        return state
    state = without_unknown_conditions(rules, state, knowledge)
    hidden = knowledge.hidden
    fighters = {id_: fighter for id_, fighter in state.fighters.items() if id_ not in hidden}
    declarations = {
        id_: replace(declaration, target=SOMEONE) if declaration.target in hidden else declaration
        for id_, declaration in state.declarations.items()
        if declaration.who in fighters
        and (declaration.who in knowledge.own or _was_played_openly(rules, declaration, dropped))
    }
    gone = {**state.gone, SOMEONE: Tombstone(id=SOMEONE, name=_("someone"))}
    visible = replace(state, fighters=fighters, declarations=declarations, gone=gone)
    return replace(visible, clock=replace(state.clock, beat=_last_beat(rules, visible)))


def timeline(rules: Rules, visible: State, knowledge: Knowledge) -> Timeline:
    """Describe the round of a `visible_state`."""
    turn = rules.turn(visible)
    if knowledge.viewer.is_gm:
        return Timeline(tuple(rules.lanes(visible)), turn.waiting, turn.hint)
    waiting = tuple(id_ for id_ in turn.waiting if id_ in knowledge.own)
    return Timeline(players_lanes(rules, visible, knowledge.own), waiting, _hint(visible, waiting))


def players_lanes(rules: Rules, visible: State, own: frozenset[str]) -> tuple[Lane, ...]:
    """Return the lanes of a `visible_state` for whoever plays the fighters in `own`."""
    return _with_marker(list(_lanes(rules, visible, own)), visible.clock)


def _was_played_openly(rules: Rules, declaration: Declaration, dropped: set[str]) -> bool:
    """Whether anyone may see a declaration: it has been played, and lists none of its fighter's supplies."""
    played = declaration.done and declaration.id not in dropped
    return played and set(rules.references(declaration)) <= {declaration.card}


def _last_beat(rules: Rules, visible: State) -> int | None:
    """The last beat in which the viewer saw something resolved. The real one would show that the hidden have acted."""
    resolved = {declaration.beat for declaration in visible.declarations.values() if declaration.done}
    if not resolved:
        return None
    return next((lane.beat for lane in reversed(rules.lanes(visible)) if lane.beat in resolved), None)


def _lanes(rules: Rules, visible: State, own: frozenset[str]) -> Iterator[Lane]:
    """Yield the lanes. One that exists only for others is named after their sides, as its title is their initiative."""
    own_fighters = {id_: fighter for id_, fighter in visible.fighters.items() if id_ in own}
    known_beats = {lane.beat for lane in rules.lanes(replace(visible, fighters=own_fighters, declarations={}))}
    for lane in rules.lanes(visible):
        chips = tuple(_chips(lane, own))
        if lane.beat in known_beats or any(chip.who in own for chip in chips):
            yield Lane(lane.beat, lane.title, lane.when, chips)
        elif chips:
            sides = dict.fromkeys(visible.name_of(visible.fighters[chip.who].side) for chip in chips)
            yield Lane(None, ", ".join(sides), lane.when, chips)


def _chips(lane: Lane, own: frozenset[str]) -> Iterator[Chip]:
    """Yield a lane's chips without the GM's warnings, and without others' notes: “burns 2” gives a number away."""
    for chip in lane.chips:
        is_note = chip.done and not chip.declarations
        if chip.who in own:
            yield Chip(chip.who, chip.text, chip.declarations, chip.done)
        elif not is_note:
            yield Chip(chip.who, chip.text, done=chip.done)


def _with_marker(lanes: list[Lane], clock: Clock) -> tuple[Lane, ...]:
    """Mark the last past lane as current if no lane is. A missing marker would show that a hidden fighter is acting."""
    past = [index for index, lane in enumerate(lanes) if lane.when == "past"]
    if past and not clock.ended and all(lane.when != "now" for lane in lanes):
        lanes[past[-1]] = lanes[past[-1]]._replace(when="now")
    return tuple(lanes)


def _hint(visible: State, waiting: tuple[str, ...]) -> str:
    if visible.clock.ended:
        return _("The fight is over.")
    if waiting:
        return _("Yet to declare: {names}.").format(names=", ".join(map(visible.name_of, waiting)))
    return ""
