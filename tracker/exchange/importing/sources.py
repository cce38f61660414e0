"""The way in: a file or pasted text becomes a source, which the GM may correct, and sources are read into a haul."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tracker.engine.names import Numbering
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, State
from tracker.errors import InputError
from tracker.exchange.importing.card_text import Written, find_cards
from tracker.exchange.importing.cards import read_card
from tracker.exchange.importing.columns import Game
from tracker.exchange.importing.forged_roster import FORGED_ROSTER, basic_named
from tracker.exchange.importing.grids import Grid, split_text
from tracker.exchange.importing.haul import Haul, Note
from tracker.exchange.importing.layouts import MAX_TABLES, Answers, Finder, Layout
from tracker.exchange.importing.masquerade_roster import MASQUERADE_ROSTER
from tracker.exchange.importing.rows import read_rosters
from tracker.exchange.importing.text import clean, decode, fold
from tracker.exchange.importing.workbooks import is_workbook, read_workbook
from tracker.forged.cards import BASIC_CARDS
from tracker.forged.cards import Card as ForgedCard
from tracker.language import _
from tracker.storage.files import MEGABYTE, blaming, check_size, read_bytes
from tracker.storage.library import store

MAX_FILE = 10 * MEGABYTE

_NOTHING: Mapping[str, str] = {}
_GAMES = {game.rules.id: game for game in (FORGED_ROSTER, MASQUERADE_ROSTER)}


def game_of(rules: Rules) -> Game:
    return _GAMES[rules.id]


@dataclass
class Source:
    text: str = ""  # what the cards were looked for in
    layouts: list[Layout] = field(default_factory=list)
    cards: list[Written] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    unknown: list[Grid] = field(default_factory=list)  # sheets with neither, which the GM may map by hand


def open_file(rules: Rules, path: Path, answers: Answers = _NOTHING, sheet: str | None = None) -> Source:
    with blaming(path):
        data = read_bytes(path, MAX_FILE)
        if not is_workbook(data):
            return open_text(rules, decode(data), answers)
        source = Source()
        grids = read_workbook(data)
        chosen = [grid for grid in grids if sheet is None or fold(grid.name) == fold(sheet)]
        if sheet is not None and not chosen:
            fault = _("it has no sheet named “{name}”, only these: {names}")
            raise InputError(fault.format(name=sheet, names=", ".join(grid.name for grid in grids)))
        for grid in chosen:
            text = "\n".join(" ".join(filter(None, row)) for row in grid.rows)
            _survey(source, game_of(rules), grid, text, answers)
            source.text += f"{text}\n\n"
        return source


def open_text(rules: Rules, text: str, answers: Answers = _NOTHING) -> Source:
    check_size(len(text), MAX_FILE)
    text = clean(text)
    source = Source(text)
    if re.match(r"\s*(?:[{\[]\s*\"|\{\\rtf|%PDF|<\?xml|<!doctype|<html)", text, re.IGNORECASE):
        raise InputError(
            _("it is not plain text or a spreadsheet; copy the cards or the cells from it, and paste them")
        )
    _survey(source, game_of(rules), split_text(text, Finder(game_of(rules), answers).score), text, answers)
    return source


def _survey(source: Source, game: Game, grid: Grid, text: str, answers: Answers) -> None:
    """A table with names in it is a roster. Anything else is searched for cards first."""
    layouts = Finder(game, answers).tables(grid)
    if game.has_notation and not any(map(_is_plainly_a_roster, layouts)):
        cards, nameless = find_cards(text)
        if cards:
            source.cards += cards
            skipped = _("a cost with no card's name before it is left out")
            source.notes += (Note(_("line {line}").format(line=line), skipped) for line in dict.fromkeys(nameless))
            return
    opening = Grid("", [row[:100] for row in grid.rows[:100]])
    likeliest = max((game, *_GAMES.values()), key=lambda each: Finder(each, answers).score(opening))
    if likeliest is not game and Finder(likeliest, answers).score(opening) > Finder(game, answers).score(opening) + 1:
        hint = _("the headers look like those of another game: {game}").format(game=_(likeliest.rules.title))
        source.notes.append(Note("", hint, option=f"--rules {likeliest.rules.id}"))
    source.layouts += layouts
    # Beside a roster, a table that lacks a sheet's first number is something else: weapons, loot, a list of cards.
    rosters = [each for each in source.layouts if {"", *game.required[0]}.intersection(each.meanings)]
    for each in source.layouts:
        each.included = not rosters or any(each is roster for roster in rosters)
    if len(source.layouts) > MAX_TABLES:
        raise InputError(_("it has more than {count} tables").format(count=MAX_TABLES))
    if not layouts and any(map(any, grid.rows)):
        source.unknown.append(grid)


def _is_plainly_a_roster(layout: Layout) -> bool:
    return "name" in layout.meanings and bool(layout.headers[layout.meanings.index("name")])


def read(
    rules: Rules,
    state: State,
    sources: Sequence[Source],
    fill: Mapping[str, str] = _NOTHING,
    library: Iterable[Card] = (),
) -> Haul:
    """Cards come first, so that a roster can name them."""
    haul = Haul(game_of(rules), state, library)
    cards = [each for source in sources for each in source.cards]
    names = Numbering([each.name for each in cards] + list(BASIC_CARDS))
    for written in cards:
        _add_card(haul, written, names)
    haul.notes += (note for source in sources for note in source.notes)
    unread = (grid.name for source in sources for grid in source.unknown if grid.name)
    haul.notes += (Note(_("sheet “{name}”").format(name=name), _("nothing was found on it")) for name in unread)
    read_rosters(haul, [layout for source in sources for layout in source.layouts], fill)
    if haul.zones and state.zones:
        listed = ", ".join(zone.name for zone in haul.zones.values())
        haul.notes.append(Note("", _("these zones are new, and have no links yet: {zones}").format(zones=listed)))
    return haul


def _add_card(haul: Haul, written: Written, names: Numbering) -> None:
    card, flags = read_card(written)
    basic = BASIC_CARDS.get(basic_named(card.name) or "")
    old = haul.namesake(card)
    assert old is None or isinstance(old, ForgedCard)  # only Forged has a notation
    if basic and basic == replace(card, id=basic.id, order=basic.order, name=basic.name, basic=True, text=""):
        card, flags = replace(card, id=basic.id), [_("it plays as the built-in card, which everyone has")]
    elif old in haul.written and old == replace(card, id=old.id):
        return
    elif old in haul.written or (old and old.consumable != card.consumable):
        card = replace(card, name=names.next(card.name))
        flags.append(_("the name is used more than once, so this one is “{name}”").format(name=card.name))
    elif old and not old.basic:
        card = replace(card, id=old.id, order=old.order, replaces=old.replaces)
        if card != old:
            flags.append(_("it replaces the fight's card of this name, for everyone who holds it"))
    if card.id not in haul.cards:
        haul.write(card)
    place = _("line {line}, “{name}”").format(line=written.line, name=written.name)
    haul.notes += (Note(place, flag) for flag in flags)


def keep_in_library(haul: Haul, as_templates: bool = False) -> None:
    """With the cards that the fighters hold, each in the place of its namesake."""
    cards = haul.all_cards
    held = (id_ for fighter in haul.fighters for id_ in haul.game.held(fighter))
    needed = dict.fromkeys((*(card.id for card in haul.written), *held))
    store(haul.game.rules, [cards[id_] for id_ in needed], haul.fighters, as_templates)


def nothing_found(rules: Rules) -> InputError:
    game = game_of(rules)
    headers = ", ".join(_(game.by_key[group[0]].label) for group in (("name",), *game.required))
    if game.has_notation:
        fault = _(
            "no cards and no fighters were found: a card needs “Name (AP: 1, normal)”, "
            "and a roster needs rows under the headers {headers}"
        )
    else:
        fault = _("no fighters were found: a roster needs rows under the headers {headers}")
    return InputError(fault.format(headers=headers))
