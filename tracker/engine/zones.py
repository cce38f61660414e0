"""The map: distances between zones, and the commands that draw it."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.edits import first_place
from tracker.engine.lines import Reader
from tracker.engine.records import MAX_ZONES, Id
from tracker.engine.state import Gone, Place, State, Zone
from tracker.engine.work import Command, Refused, Work, existing
from tracker.language import _

# The distance between the corners of neighbouring zones, when the program lays them out.
GRID = (260, 220)

_measured: tuple[Mapping[str, Zone], dict[str, dict[str, int]]] = ({}, {})


def distances(zones: Mapping[str, Zone], start: str) -> Mapping[str, int]:
    """Links from `start` to each zone that can be reached. The last map's answers are remembered."""
    global _measured
    if _measured[0] is not zones:
        _measured = (zones, {})
    known = _measured[1]
    if start not in known:
        found = known[start] = {start: 0}
        frontier = [start]
        for zone in frontier:
            for neighbour in zones[zone].links:
                if neighbour not in found:
                    found[neighbour] = found[zone] + 1
                    frontier.append(neighbour)
    return known[start]


class AddZone(Command, frozen=True, kw_only=True, tag="add_zone"):
    """Fighters who were off the map step into the first zone."""

    zone: Zone

    def run(self, work: Work[State]) -> None:
        if len(work.state.zones) >= MAX_ZONES:
            raise Refused("too_crowded")
        work.enter(replace(self.zone, links=()))
        for neighbour in self.zone.links:
            Link(ends=(self.zone.id, neighbour)).run(work)
        homeless = (fighter for fighter in work.state.fighters.values() if fighter.place is None)
        work.put(*(replace(fighter, place=Place(self.zone.id)) for fighter in homeless))

    def label(self, reader: Reader) -> str:
        return _("Add {name}").format(name=self.zone.name)


class RemoveZone(Command, frozen=True, kw_only=True, tag="remove_zone"):
    """Those in it step to a neighbour, and moves to it are withdrawn."""

    zone: Id

    def run(self, work: Work[State]) -> None:
        zone = existing(work.state.zones.get(self.zone))
        for declaration in list(work.state.declarations.values()):
            if declaration.place and declaration.place.zone == zone.id and not declaration.done:
                work.rules.withdraw(work, declaration)
        for neighbour in zone.links:
            Link(ends=(zone.id, neighbour), linked=False).run(work)
        work.drop(zone)
        work.put(Gone(id=zone.id, name=zone.name))
        refuge = Place(zone.links[0]) if zone.links else first_place(work.state)
        inside = (each for each in work.state.fighters.values() if each.place and each.place.zone == zone.id)
        work.put(*(replace(fighter, place=refuge) for fighter in inside))

    def label(self, reader: Reader) -> str:
        return _("Remove {name}").format(name=reader.name(self.zone))


class Link(Command, frozen=True, kw_only=True, tag="link"):
    ends: tuple[Id, Id]
    linked: bool = True

    def run(self, work: Work[State]) -> None:
        for here, there in (self.ends, self.ends[::-1]):
            zone = existing(work.state.zones.get(here))
            if here != there and (there in zone.links) != self.linked:
                others = tuple(link for link in zone.links if link != there)
                work.put(replace(zone, links=(*others, there) if self.linked else others))

    def label(self, reader: Reader) -> str:
        return _("Link zones") if self.linked else _("Unlink zones")


COMMANDS = (AddZone, RemoveZone, Link)
