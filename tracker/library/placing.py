"""The commands that bring a library entry into an encounter. They carry copies, so the entry stays clean."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec.structs import replace

from tracker.engine.edits import AddSide, SetTag, SetValue
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Side, State, ordered
from tracker.engine.transaction import Command
from tracker.engine.zones import AddZone, RemoveZone
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.library.data import Map
from tracker.library.merging import CardMerge


def usual_side(state: State, players: bool) -> tuple[str, list[Command]]:
    """Return the id of the first side that is, or is not, the players', and the commands that add it if needed."""
    for side in ordered(state.sides):
        if side.players == players:
            return side.id, []
    party = Side(id=new_id(), name=_("Party"), players=True)
    enemies = Side(id=new_id(), name=_("Enemies"))
    if players:
        return party.id, [AddSide(side=party)]
    if state.sides:
        return enemies.id, [AddSide(side=enemies)]
    # An encounter's first side becomes the players', so the enemies cannot come first.
    return enemies.id, [AddSide(side=party), AddSide(side=enemies)]


def place_card(
    rules: Rules, state: State, id_: str, cards: Mapping[str, Card], holders: Iterable[str], count: int
) -> list[Command]:
    """Return the commands that add a card to the encounter and give `count` of it to each holder.

    A condition is applied instead, at the level `count`, and its holders may be zones. Nobody holds a summon.
    """
    merge = CardMerge(rules, cards, state.cards)
    merged_id = merge.card(id_)
    card = merge.cards[merged_id]
    commands = merge.commands()
    if card.condition:
        commands += (SetTag(who=who, text=card.name, condition=card.id, level=count) for who in holders)
    elif card.playable:
        commands += (library_adapter(rules).give(who, card, count) for who in holders)
    return commands


def place_map(rules: Rules, state: State, map_: Map, cards: Mapping[str, Card]) -> list[Command]:
    """Return the commands that replace the encounter's map. Everyone steps into the new map's first zone.

    `cards` has the definitions of its hazards.
    """
    merge = CardMerge(rules, cards, state.cards)
    zones = [merge.adopt(zone) for zone in ordered(map_.zones)]
    commands: list[Command] = [*merge.commands(), *(RemoveZone(zone=zone) for zone in state.zones)]
    ids: dict[str, str] = {}
    for zone in zones:
        links = tuple(ids[link] for link in zone.links if link in ids)
        ids[zone.id] = new_id()
        commands.append(AddZone(zone=replace(zone, id=ids[zone.id], links=links)))
    return [*commands, SetValue(field="backdrop", value=msgspec.to_builtins(map_.backdrop))]
