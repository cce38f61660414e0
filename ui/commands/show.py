"""`phaseline show`: print how a saved encounter stands."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.engine.state import ordered
from tracker.exchange.scripts import open_file
from tracker.language import _


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=_("print it as one line of JSON"))


def run(arguments: Namespace) -> None:
    table = open_file(arguments.file).table
    rules, state = table.rules, table.state
    if arguments.json:
        print(json.dumps(rules.summarise(state), ensure_ascii=False))
        return
    for fighter in ordered(state.fighters):
        status = rules.status(state, fighter)
        badges = [badge.text for badge in status.badges]
        word = "" if any(badge.startswith(status.word) for badge in badges) else status.word
        facts = (status.bar.text, word, *badges)
        print(f"{fighter.name} ({state.name_of(fighter.side)}): {', '.join(filter(None, facts))}")
