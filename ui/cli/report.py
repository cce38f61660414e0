"""`phaseline report`: print a report of an encounter or a fight script."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.errors import InputError
from tracker.language import _
from tracker.players.building import view_of
from tracker.players.readers import all_players, of_named_fighter, of_named_sides
from tracker.players.viewer import Viewer
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from tracker.scripts.loading import open_file
from tracker.session import Session
from tracker.storage.files import naming_file, write_atomically


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=_("an encounter or a fight script"))
    parser.add_argument("--format", choices=FORMATS, default="text", help=_("by default plain text"))
    readers = parser.add_mutually_exclusive_group()
    readers.add_argument("--players", action="store_true", help=_("tell only what the players may know"))
    readers.add_argument("--public", action="store_true", help=_("tell only what is public: nobody's numbers"))
    readers.add_argument("--side", action="append", metavar="NAME", help=_("for one side; repeat it for allies"))
    readers.add_argument("--character", metavar="NAME", help=_("for one character's player"))
    parser.add_argument("--round", type=int, metavar="N", help=_("one round, not the whole fight"))
    parser.add_argument("--seed", type=int, metavar="N", help=_("repeat the rolls that the script leaves out"))
    parser.add_argument("--output", type=Path, metavar="OUT", help=_("write it to this file instead of printing it"))


def run(arguments: Namespace) -> None:
    session = open_file(arguments.file, arguments.seed).session
    with naming_file(arguments.file):
        content = report(view_of(session, _viewer(session, arguments), arguments.round))
    text = FORMATS[arguments.format].write(content)
    if arguments.output is None:
        print(text, end="")
        return
    with naming_file(arguments.output):
        if arguments.output.exists() and arguments.output.samefile(arguments.file):
            raise InputError(_("it is the fight itself, which the report would replace"))
        write_atomically(arguments.output, text.encode())


def _viewer(session: Session, arguments: Namespace) -> Viewer:
    if arguments.side:
        return of_named_sides(session, arguments.side)
    if arguments.character is not None:
        return of_named_fighter(session, arguments.character)
    if arguments.public:
        return Viewer.public()
    return all_players(session) if arguments.players else Viewer.gm()
