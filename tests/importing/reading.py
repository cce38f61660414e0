"""Reading text and files as an import does, down to a script's keys."""

from pathlib import Path

from tracker.games import GAMES
from tracker.importing.export import script_keys
from tracker.importing.sources import open_file, open_text, read

INPUTS = Path(__file__).parents[1] / "inputs"


def import_result(source, game="forged", state=None, answers=None, fill=None, library=()):
    rules = GAMES[game]
    opened = (open_file if isinstance(source, Path) else open_text)(rules, source, answers or {})
    return read(rules, state or rules.new_state(""), [opened], fill or {}, library)


def fighters(source, game="forged", **options):
    result = import_result(source, game, **options)
    assert not result.faults, notes(result)
    return script_keys(result)["fighters"]


def notes(result):
    return "\n".join(map(str, result.notes))


def faults(source, game="forged", **options):
    return "\n".join(map(str, import_result(source, game, **options).faults))


def picked(keys, *names):
    return [tuple(key[name] for name in names) for key in keys]
