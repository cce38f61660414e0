"""The map: distances between zones, and the commands that draw it."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.edits import first_place
from tracker.engine.lines import Labels
from tracker.engine.records import MAX_ZONES, Id
from tracker.engine.state import Place, State, Tombstone, Zone
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.language import _

# The distance between the corners of neighbouring zones, when the program lays them out.
GRID = (260, 220)

_distance_cache: tuple[Mapping[str, Zone], dict[str, dict[str, int]]] = ({}, {})


def distances(zones: Mapping[str, Zone], start: str) -> Mapping[str, int]:
    """Count the links from `start` to each zone that can be reached. Results are cached for the latest map."""
    global _distance_cache
    if _distance_cache[0] is not zones:
        _distance_cache = (zones, {})
    known = _distance_cache[1]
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
    """Add a zone. Fighters who were off the map step into the first one added."""

    zone: Zone

    def run(self, transaction: Transaction[State]) -> None:
        if len(transaction.state.zones) >= MAX_ZONES:
            raise Refused("too_crowded")
        transaction.enter(replace(self.zone, links=()))
        for neighbour in self.zone.links:
            Link(ends=(self.zone.id, neighbour)).run(transaction)
        off_map = (fighter for fighter in transaction.state.fighters.values() if fighter.place is None)
        transaction.put(*(replace(fighter, place=Place(self.zone.id)) for fighter in off_map))

    def label(self, labels: Labels) -> str:
        return _("Add {name}").format(name=self.zone.name)


class RemoveZone(Command, frozen=True, kw_only=True, tag="remove_zone"):
    """Remove a zone. Those in it step to a neighbour, and moves to it are withdrawn."""

    zone: Id

    def run(self, transaction: Transaction[State]) -> None:
        zone = existing(transaction.state.zones.get(self.zone))
        for declaration in list(transaction.state.declarations.values()):
            if declaration.place and declaration.place.zone == zone.id and not declaration.done:
                transaction.rules.withdraw(transaction, declaration)
        for neighbour in zone.links:
            Link(ends=(zone.id, neighbour), linked=False).run(transaction)
        transaction.drop(zone)
        transaction.put(Tombstone(id=zone.id, name=zone.name))
        destination = Place(zone.links[0]) if zone.links else first_place(transaction.state)
        inside = (
            fighter
            for fighter in transaction.state.fighters.values()
            if fighter.place and fighter.place.zone == zone.id
        )
        transaction.put(*(replace(fighter, place=destination) for fighter in inside))

    def label(self, labels: Labels) -> str:
        return _("Remove {name}").format(name=labels.name(self.zone))


class Link(Command, frozen=True, kw_only=True, tag="link"):
    ends: tuple[Id, Id]
    linked: bool = True

    def run(self, transaction: Transaction[State]) -> None:
        for here, there in (self.ends, self.ends[::-1]):
            zone = existing(transaction.state.zones.get(here))
            if here != there and (there in zone.links) != self.linked:
                others = tuple(link for link in zone.links if link != there)
                transaction.put(replace(zone, links=(*others, there) if self.linked else others))

    def label(self, labels: Labels) -> str:
        return _("Link zones") if self.linked else _("Unlink zones")


COMMANDS = (AddZone, RemoveZone, Link)
