"""What just befell each fighter, in a sign or two, from the events that a viewer is told."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tracker.engine.events import Died, Event
from tracker.engine.ruleset import Rules
from tracker.language import pgettext
from tracker.players.fresh_steps import Played
from tracker.players.telling import Teller
from tracker.players.view import LineView
from tracker.players.viewer import Knowledge, Viewer


class Flash(NamedTuple):
    kind: Literal["damage", "healing", "block", "miss", "fall"]
    text: str


_Told = list[tuple[Event, LineView]]


def flashes(rules: Rules, played: Sequence[Played], viewer: Viewer) -> dict[str, tuple[Flash, ...]]:
    """Return the flashes of each fighter in the viewer's sight. They say nothing that the viewer's log does not."""
    if not played:
        return {}
    present = played[-1].after
    knowledge = Knowledge.of(viewer, present)
    teller = Teller(rules, present, knowledge)
    told: dict[str, _Told] = {}
    for steps, before, after in played:
        # The log tells of a blow at "someone". A flash would say at whom.
        in_sight = present.fighters.keys() - knowledge.at(before, after).hidden
        for step in steps:
            for event, line in teller.told(step, before, after):
                if event.target and event.target in in_sight:
                    told.setdefault(event.target, []).append((event, line))
    return {id_: found for id_, befell in told.items() if (found := tuple(_summed_up(befell)))}


def _summed_up(told: _Told) -> Iterator[Flash]:
    events = [event for event, _line in told]
    if damage := sum(event.damage for event in events):
        yield Flash("damage", f"−{damage}")
    if healing := sum(event.healing for event in events):
        yield Flash("healing", f"+{healing}")
    if any(event.blocked for event in events):
        yield Flash("block", pgettext("flash", "block"))
    elif not damage and any(event.missed for event in events):
        yield Flash("miss", pgettext("flash", "miss"))
    if any(isinstance(event, Died) for event in events):
        yield Flash("fall", pgettext("flash", "dies"))
    elif any(line.style == "grave" for _event, line in told):
        yield Flash("fall", pgettext("flash", "falls"))
