"""Adding a GM's notes to an import: the sides, the fighters with their cards, and the map."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.applying import tag_of
from tracker.engine.records import MAX_FIGHTERS
from tracker.engine.state import Fighter, ordered
from tracker.errors import InputError
from tracker.games.forged.notation.adding import add_cards
from tracker.games.forged.notation.notes_lines import SideHeading, about_zone
from tracker.games.forged.notation.notes_outline import Line, Outline, Section
from tracker.games.forged.notation.notes_sheets import SheetRow, condition_from, line_place
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.fighter import Sheet
from tracker.games.forged.rules.growth import growth_of
from tracker.games.forged.rules.state import State
from tracker.importing.result import ImportResult, Note
from tracker.importing.row import Row
from tracker.importing.rows import add_numbered, fighter_of
from tracker.importing.text import excerpt, fold
from tracker.language import _


def add_notes(result: ImportResult, outline: Outline) -> None:
    texts = [card._replace(owner=section.name) for section in outline.sections for card in section.cards]
    built = iter(add_cards(result, texts))
    hands = {section: [next(built) for _text in section.cards] for section in outline.sections}
    strays = _add_map(result, outline)
    strays += (line for section in outline.sections if not section.name for line in section.unread)
    fighters = [section for section in outline.sections if section.name]
    _keep_strays(result, strays, fighters)
    for line in outline.assumed_sides:
        _flag(result, line.number, _("“{text}” is taken for the name of a side").format(text=line.text))
    _add_fighters(result, fighters, hands)
    unowned = (card for section in outline.sections if not section.name for card in hands[section])
    if loose := [card.name for card in unowned if card.playable]:
        text = _("these stand under no fighter, so nobody holds them yet: {names}")
        result.notes.append(Note("", text.format(names=excerpt(", ".join(loose)))))


def _flag(result: ImportResult, line: int, text: str, stops: bool = False) -> None:
    result.notes.append(Note(line_place(line), text, stops, line=line))


def _keep_strays(result: ImportResult, strays: list[Line], fighters: list[Section]) -> None:
    """Put each line that belongs to nobody into the notes of the fighter under it, or else of the last one."""
    for line in sorted(strays):
        keeper = next(
            (section for section in fighters if section.line > line.number), fighters[-1] if fighters else None
        )
        if keeper:
            keeper.unread.append(line)
        else:
            _flag(result, line.number, _("“{text}” is not understood, and is left out").format(text=excerpt(line.text)))


# Fighters


def _add_fighters(result: ImportResult, sections: list[Section], hands: dict[Section, list[Card]]) -> None:
    if sum(section.count for section in sections) + len(result.state.fighters) + len(result.fighters) > MAX_FIGHTERS:
        result.notes.append(
            Note("", _("a fight holds at most {count} fighters").format(count=MAX_FIGHTERS), stops=True)
        )
        return
    sides = _sides(result, sections)
    zones = [*ordered(result.state.zones), *result.zones.values()]
    read: list[tuple[Row, Fighter, int]] = []
    unplaced = False
    # A script's first side is the players'.
    for section in sorted(sections, key=lambda section: not result.side_of(sides[section]).players):
        row = SheetRow(result, section, hands[section])
        if not row.read_sheet():
            continue
        if not (count := row.values.pop("count", section.count)):
            row.flag(None, _("no copies are asked for, so the row is left out"))
            continue
        row.values["side"] = row.values.get("side") or result.side_of(sides[section]).name
        if zones and not row.values.get("zone"):
            row.values["zone"] = zones[0].name
            unplaced = True
        try:
            fighter = fighter_of(row)
        except InputError as error:
            row.flag(None, str(error), stops=True)
        else:
            read.append((row, fighter, count))
            result.cast.append((fighter, not result.side_of(fighter.side).players))
    before = len(result.fighters)
    add_numbered(result, read)
    result.of_the_cast.update(fighter.id for fighter in result.fighters[before:])
    if any(_lacks_rank_dice(result, fighter) for _row, fighter, _count in read):
        text = _("a rank adds no dice to the cards as they are written; to add some, write “Extra dice: 1”")
        result.notes.append(Note("", text))
    if unplaced and len(zones) > 1:
        result.notes.append(Note("", _("fighters with no zone start in “{zone}”").format(zone=zones[0].name)))


def _lacks_rank_dice(result: ImportResult, fighter: Fighter) -> bool:
    assert isinstance(result.state, State)
    assert isinstance(fighter.sheet, Sheet)
    lowest = growth_of(result.state).ladder[0]
    return fighter.sheet.rank not in ("", lowest.id) and not fighter.sheet.extra_dice


def _sides(result: ImportResult, sections: Sequence[Section]) -> dict[Section, str]:
    """Create the sides, the players' first, and return the id of each fighter's."""
    state = result.state
    ours = [side for side in ordered(state.sides) if side.players]
    manned = any(state.sides[fighter.side].players for fighter in state.fighters.values())
    headings = list(dict.fromkeys(section.side for section in sections))
    gangs = [heading for heading in headings if heading and heading.allegiance == "players"]
    unclaimed = [heading for heading in headings if not heading or heading.allegiance == "others"]
    party = next(iter(gangs or ([] if manned else unclaimed[:1] if unclaimed[:1] == headings[:1] else [])), False)
    ids: dict[SideHeading | None, str] = {}
    for heading in sorted(headings, key=lambda heading: heading != party):
        name = heading.name if heading else _("Party") if party is None else _("Imported")
        unnamed = not heading or (not heading.named and heading.allegiance == "players")
        if unnamed and ours and (heading or party is None):
            ids[heading] = ours[0].id
        elif heading == party and not manned:
            ids[heading] = result.side(name, players=True)
            ours = [result.side_of(ids[heading])]
        else:
            if not state.sides and not result.sides:
                result.side(_("Party"), players=True)  # a fight's first side is the players'
            ids[heading] = result.side(name)
        side = result.side_of(ids[heading])
        if not heading:
            result.notes.append(Note("", _("fighters with no side join “{side}”").format(side=side.name)))
        elif heading in gangs and not side.players:
            text = _("the players have another side already, so “{side}” is the GM's")
            result.notes.append(Note("", text.format(side=side.name)))
    return {section: ids[section.side] for section in sections}


# The map


def _add_map(result: ImportResult, outline: Outline) -> list[Line]:
    """Add the zones, their links and their hazards. Return the sentences that were not understood."""
    result.title = result.title or outline.title
    names = {fold(name): name for row in outline.chains for name in row}
    for row in outline.chains:
        for one, other in pairwise([result.map_zone(name) for name in row]):
            result.link(one, other)
    strays = []
    for line in outline.about_the_map:
        found = about_zone(line.text, list(names.values()))
        if not found:
            strays.append(line)
            continue
        zone, rule = found
        named = re.fullmatch(r"([^:.]{1,40}): (.+)", rule)
        name, rule = named.groups() if named else (zone, rule)
        known = result.condition_named(rule.rstrip("."))
        condition = known or condition_from(result, name, rule, line.number, zone)
        result.tag_zone(result.map_zone(zone), tag_of(condition))
    return strays
