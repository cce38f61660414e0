"""`phaseline import`: print the cards or the roster that a file holds."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from tracker.engine.ruleset import Rules
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.importing import preview
from tracker.importing.adapters import roster_format
from tracker.importing.columns import SKIP
from tracker.importing.export import script_keys
from tracker.importing.known_cards import known_cards
from tracker.importing.result import ImportResult, Note
from tracker.importing.sources import Source, keep_in_library, nothing_found, open_file, read
from tracker.importing.text import fold
from tracker.language import _, ngettext
from tracker.library.file import Library

_FAULTS_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    games = [rules.id for rules in GAMES.values() if "roster" in rules.adapters]
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help=_("cards as text, or a roster as CSV, TSV, xlsx or ods"))
    add("--rules", choices=games, help=_("the game; a table of certificates needs none"))
    add("--json", action="store_true", help=_("print what was read in the keys of a fight script"))
    add("--sheet", metavar="NAME", help=_("read only this sheet of a workbook"))
    add("--column", action="append", default=[], metavar="HEADER=KEY", help=_("say what a column means, or skip it"))
    add("--fill", action="append", default=[], metavar="KEY=VALUE", help=_("give a side or a number that rows lack"))
    add("--link-zones", action="store_true", help=_("link the zones in a row, in the order of the file"))
    add("--library", action="store_true", help=_("also store it in the library"))


def run(arguments: Namespace) -> None:
    rules = GAMES[arguments.rules] if arguments.rules else _game_of_certificates(arguments)
    columns = roster_format(rules)
    keys = dict.fromkeys((*columns.by_key, *(columns.certificates.by_key if columns.certificates else ()), SKIP))
    answers = {fold(header): _known(key, keys) for header, key in map(_pair, arguments.column)}
    fill = {_known(key, columns.fillable): value for key, value in map(_pair, arguments.fill)}
    sources = [open_file(rules, path, answers, arguments.sheet) for path in arguments.files]
    for path, source in zip(arguments.files, sources, strict=True):
        if not (source.layouts or source.cards or source.outlines):
            option = '--column "…=name"' if source.may_be_a_table else ""
            nothing = Note("", str(nothing_found(rules)), stops=True, option=option)
            raise InputError(f"{path}: {_faults([nothing, *source.notes])}")
    headers = {fold(header) for source in sources for layout in source.layouts for header in layout.headers}
    if unused := sorted(answers.keys() - headers):
        raise InputError(_("no column is headed “{text}”").format(text=unused[0]))

    library = known_cards(rules, Library(rules).data)
    result = read(rules, rules.new_state(""), sources, fill, library, arguments.link_zones)
    files = ", ".join(map(str, arguments.files))
    if result.faults:
        raise InputError(f"{files}: {_faults(result.notes)}")
    if not result.has_anything:
        raise InputError(f"{files}: {nothing_found(rules)}")
    if arguments.library and result.certificates:
        raise InputError(_("a numbered certificate belongs to a fight or a cast, not to the library"))
    if arguments.library:
        keep_in_library(result)
    print(json.dumps(script_keys(result), ensure_ascii=False) if arguments.json else _describe(result, sources))
    sys.stdout.flush()
    for note in result.notes:
        print(_with_option(note), file=sys.stderr)
    if arguments.library:
        print(_("Stored in the library: {what}").format(what=preview.summary(result)), file=sys.stderr)


def _game_of_certificates(arguments: Namespace) -> Rules:
    """Return the game whose certificates the files list. For any other files, ask for the game."""
    for rules in GAMES.values():
        if "roster" in rules.adapters and (format_ := roster_format(rules).certificates):
            sources = (open_file(rules, path, sheet=arguments.sheet) for path in arguments.files)
            with suppress(InputError):
                if any(layout.columns is format_ for source in sources for layout in source.layouts):
                    return rules
    raise InputError(_("say which game it is for, with --rules"))


def _pair(argument: str) -> tuple[str, str]:
    left, equals, right = argument.rpartition("=")
    if not equals or not right.strip():
        raise InputError(_("“{text}” needs an equals sign with something after it").format(text=argument))
    return left.strip(), right.strip()


def _known(key: str, keys: Collection[str]) -> str:
    if key not in keys:
        raise InputError(_("“{key}” is not one of these keys: {keys}").format(key=key, keys=", ".join(keys)))
    return key


def _with_option(note: Note) -> str:
    return f"{note} ({note.option})" if note.option else str(note)


def _faults(notes: list[Note]) -> str:
    """Describe what stops the import, with the options that may settle it."""
    faults = [note for note in notes if note.stops or note.option]
    messages = [_with_option(note) for note in faults[:_FAULTS_SHOWN]]
    if (more := len(faults) - _FAULTS_SHOWN) > 0:
        messages.append(ngettext("and {count} more fault", "and {count} more faults", more).format(count=more))
    return "; ".join(messages)


def _describe(result: ImportResult, sources: list[Source]) -> str:
    lines: list[str] = []
    for card in preview.cards_read(result):
        price, *details = preview.card_entry(result, card)
        lines += (price, *(f"    {line}" for line in details))
    for layout in (layout for source in sources for layout in source.layouts if layout.included):
        lines.append(_("Columns: {mapping}").format(mapping=preview.mapping(layout)))
    for fighter in result.fighters:
        lines.append(
            f"{fighter.name} ({result.outlook.name_of(fighter.side)}): {preview.fighter_facts(result, fighter)}"
        )
    lines += (": ".join(entry) for entry in preview.certificate_entries(result))
    lines += (": ".join(entry) for entry in preview.zone_entries(result))
    return "\n".join(lines)
