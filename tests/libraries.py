"""Libraries and campaigns to test with."""

import base64

from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.games import GAMES
from tracker.library.file import Library
from tracker.library.samples import add_samples
from tracker.scripts.common import perform
from tracker.session import Session

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def stocked(game):
    library = Library(GAMES[game])
    add_samples(library)
    return library


def empty_session(rules):
    return Session(rules, History(rules.new_state(new_id())))


def named(session, name):
    (found,) = [each for each in session.values() if each.name == name]
    return found


def do(session, *commands):
    for command in commands:
        assert perform(session, command) is None
