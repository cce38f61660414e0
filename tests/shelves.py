"""Libraries and campaigns to test with."""

import base64

from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.exchange.library_samples import add_samples
from tracker.exchange.scripting import perform
from tracker.rulesets import RULESETS
from tracker.storage.library import Library
from tracker.table import Table

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def stocked(game):
    library = Library(RULESETS[game])
    add_samples(library)
    return library


def empty_table(rules):
    return Table(rules, History(rules.new_state(new_id())))


def named(table, name):
    (found,) = [each for each in table.values() if each.name == name]
    return found


def do(table, *commands):
    for command in commands:
        assert perform(table, command) is None
