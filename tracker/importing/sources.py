"""Importing: a file or pasted text becomes a `Source`, which the GM may correct and `read` makes a result of."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.importing.adapters import RosterFormat, card_notation, roster_format
from tracker.importing.certificates import as_certificates, is_certificates, read_certificates
from tracker.importing.grids import Grid, split_text
from tracker.importing.layouts import MAX_TABLES, Answers, Layout, TableFinder
from tracker.importing.preamble import notes_on_preamble
from tracker.importing.result import ImportResult, Note
from tracker.importing.rows import read_rosters
from tracker.importing.text import clean, decode, fold
from tracker.importing.workbooks import is_workbook, read_workbook
from tracker.language import _
from tracker.library.data import id_for, with_map
from tracker.library.file import Library, store
from tracker.library.references import needed_by
from tracker.storage.files import MEGABYTE, check_size, naming_file, read_bytes

MAX_FILE = 10 * MEGABYTE

_NOTHING: Mapping[str, str] = {}


@dataclass
class Source:
    """The tables and cards that were found in one file or pasted text."""

    text: str = ""  # what the cards were looked for in
    layouts: list[Layout] = field(default_factory=list)
    cards: list[Any] = field(default_factory=list)  # as the game's notation found them
    outlines: list[Any] = field(default_factory=list)  # a GM's notes as a whole, likewise
    notes: list[Note] = field(default_factory=list)
    unknown: list[Grid] = field(default_factory=list)  # sheets with neither, which the GM may map by hand

    @property
    def may_be_a_table(self) -> bool:
        """Whether a sheet on which nothing was found has several columns."""
        return any(len(line) > 1 for grid in self.unknown for line in grid.rows)


def open_file(rules: Rules, path: Path, answers: Answers = _NOTHING, sheet: str | None = None) -> Source:
    with naming_file(path):
        data = read_bytes(path, MAX_FILE)
        if not is_workbook(data):
            return open_text(rules, decode(data), answers)
        source = Source()
        grids = read_workbook(data, path)
        chosen = [grid for grid in grids if sheet is None or fold(grid.name) == fold(sheet)]
        if sheet is not None and not chosen:
            fault = _("it has no sheet named “{name}”, only these: {names}")
            raise InputError(fault.format(name=sheet, names=", ".join(grid.name for grid in grids)))
        for grid in chosen:
            text = "\n".join(" ".join(filter(None, row)) for row in grid.rows)
            _scan_grid(source, roster_format(rules), grid, text, answers)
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
    columns = roster_format(rules)
    finders = [TableFinder(kind, answers) for kind in (columns, columns.certificates) if kind]
    grid = split_text(text, lambda grid: max(finder.score(grid) for finder in finders))
    _scan_grid(source, columns, grid, text, answers)
    return source


def _scan_grid(
    source: Source, columns: RosterFormat[State, Fighter, Card], grid: Grid, text: str, answers: Answers
) -> None:
    """Add a grid's tables or cards to the source.

    A table with names in it is a roster. Anything else is searched for cards first.
    """
    finder = TableFinder(columns, answers)
    layouts = _with_certificates(columns, finder, grid, answers)
    if "notation" in columns.rules.adapters and not any(map(_is_plainly_a_roster, layouts)):
        if not any(map(finder.is_roster, layouts)) and (outline := card_notation(columns.rules).find_notes(text)):
            source.outlines.append(outline)
            return
        cards, nameless = card_notation(columns.rules).find_cards(text)
        if cards:
            source.cards += cards
            source.notes += notes_on_preamble(text, cards[0].line, cards[0].name)
            skipped = _("a cost with no card's name before it is left out")
            source.notes += (
                Note(_("line {line}").format(line=line), skipped, line=line) for line in dict.fromkeys(nameless)
            )
            return
    opening = Grid("", [row[:100] for row in grid.rows[:100]])

    def score(candidate: RosterFormat[State, Fighter, Card]) -> int:
        return max(TableFinder(kind, answers).score(opening) for kind in (candidate, candidate.certificates) if kind)

    others = (roster_format(rules) for rules in GAMES.values() if "roster" in rules.adapters)
    likeliest = max((columns, *others), key=score)
    if likeliest is not columns and score(likeliest) > score(columns) + 1:
        hint = _("the headers look like those of another game: {game}").format(game=_(likeliest.rules.title))
        source.notes.append(Note("", hint, option=f"--rules {likeliest.rules.id}"))
    source.layouts += layouts
    # Beside a roster, a table that lacks a sheet's first number is something else: weapons, loot, a list of cards.
    rosters = [layout for layout in source.layouts if finder.is_roster(layout)]
    for layout in source.layouts:
        layout.included = not rosters or layout.columns is not columns or any(layout is roster for roster in rosters)
    if len(source.layouts) > MAX_TABLES:
        raise InputError(_("it has more than {count} tables").format(count=MAX_TABLES))
    if not layouts and any(map(any, grid.rows)):
        source.unknown.append(grid)


def _with_certificates(
    columns: RosterFormat[State, Fighter, Card], finder: TableFinder, grid: Grid, answers: Answers
) -> list[Layout]:
    """Return a grid's tables, with those of certificates read by their own columns."""
    layouts = finder.tables(grid)
    if not (format_ := columns.certificates):
        return layouts
    own = TableFinder(format_, answers)
    if any(map(finder.is_roster, layouts)):
        return [layout if finder.is_roster(layout) else as_certificates(format_, own, layout) for layout in layouts]
    tables = [layout for layout in own.tables(grid) if is_certificates(format_, layout)]
    return tables if tables and own.score(grid) >= finder.score(grid) else layouts


def _is_plainly_a_roster(layout: Layout) -> bool:
    return "name" in layout.meanings and bool(layout.headers[layout.meanings.index("name")])


def read(
    rules: Rules,
    state: State,
    sources: Sequence[Source],
    fill: Mapping[str, str] = _NOTHING,
    library: Iterable[Card] = (),
    link_zones: bool = False,
    expects_holders: bool = False,
    moves_certificates: bool = True,
) -> ImportResult:
    """Read the sources into records for the fight `state`. Cards come first, so that a roster can name them."""
    result = ImportResult(roster_format(rules), state, library)
    result.expects_holders = expects_holders
    result.moves_certificates = moves_certificates
    if cards := [text for source in sources for text in source.cards]:
        card_notation(rules).add_cards(result, cards)
    for outline in (outline for source in sources for outline in source.outlines):
        card_notation(rules).add_notes(result, outline)
    result.notes += (note for source in sources for note in source.notes)
    unread = (grid.name for source in sources for grid in source.unknown if grid.name)
    result.notes += (Note(_("sheet “{name}”").format(name=name), _("nothing was found on it")) for name in unread)
    layouts = [layout for source in sources for layout in source.layouts]
    read_rosters(result, layouts, fill)
    if certificates := roster_format(rules).certificates:
        read_certificates(result, certificates, layouts)
    if link_zones and result.can_link_zones:
        result.link_zones()
    elif result.can_link_zones and not result.faults:
        listed = ", ".join(zone.name for zone in result.zones.values())
        text = _(
            "these zones are new and have no links, so nobody can move to them: {zones}; they can be linked in a row"
        )
        result.notes.append(Note("", text.format(zones=listed), option="--link-zones"))
    return result


def keep_in_library(result: ImportResult, as_templates: bool = False) -> None:
    """Store the result in the library, with all the cards that it needs. Each entry replaces its namesake.

    A GM's notes say who is an enemy, and each kind of enemy is stored once, as a template. Their map is stored too.
    """
    rules, cards = result.columns.rules, result.all_cards
    named = needed_by(rules, (*result.written, *result.defined, *result.fighters, *result.zones.values()), cards)
    needed = dict.fromkeys((*(card.id for card in result.written), *named))
    for templates, fighters in result.by_role(as_templates).items():
        store(rules, [cards[id_] for id_ in needed], fighters, templates)
    if result.map:
        drawn = replace(result.outlook, zones=result.map, backdrop=None)
        name = result.map_name
        Library(rules).change(lambda data: with_map(rules, data, drawn, id_for(data.maps, name), name, {}))


def nothing_found(rules: Rules) -> InputError:
    """Return the error for a source with no cards and no fighters, which says what was expected."""
    columns = roster_format(rules)
    headers = ", ".join(_(columns.by_key[group[0]].label) for group in (("name",), *columns.required))
    if "notation" in columns.rules.adapters:
        fault = _(
            "no cards and no fighters were found: a card needs “{card}”, "
            "and a roster needs rows under the headers {headers}"
        ).replace("{card}", _(card_notation(rules).shortest))
    else:
        fault = _("no fighters were found: a roster needs rows under the headers {headers}")
    return InputError(fault.format(headers=headers))
