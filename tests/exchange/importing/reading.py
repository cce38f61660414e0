"""Reading text and files as an import does, down to a script's keys."""

from pathlib import Path

from tracker.exchange.importing.export import script_keys
from tracker.exchange.importing.sources import open_file, open_text, read
from tracker.rulesets import RULESETS

INPUTS = Path(__file__).parents[2] / "inputs"


def haul_of(source, game="forged", state=None, answers=None, fill=None, library=()):
    rules = RULESETS[game]
    opened = (open_file if isinstance(source, Path) else open_text)(rules, source, answers or {})
    return read(rules, state or rules.new_state(""), [opened], fill or {}, library)


def fighters(source, game="forged", **options):
    haul = haul_of(source, game, **options)
    assert not haul.faults, notes(haul)
    return script_keys(haul)["fighters"]


def notes(haul):
    return "\n".join(map(str, haul.notes))


def faults(source, game="forged", **options):
    return "\n".join(map(str, haul_of(source, game, **options).faults))


def picked(keys, *names):
    return [tuple(each[name] for name in names) for each in keys]
