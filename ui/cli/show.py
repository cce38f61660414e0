"""`phaseline show`: print how a saved encounter stands."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.engine.state import ordered
from tracker.language import _
from tracker.scripts.loading import open_file
from tracker.wording.conditions import entries, tag_entry


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=_("print it as one line of JSON"))


def run(arguments: Namespace) -> None:
    session = open_file(arguments.file).session
    rules, state = session.rules, session.state
    if arguments.json:
        print(json.dumps(rules.summarise(state), ensure_ascii=False))
        return
    for fighter in ordered(state.fighters):
        status = rules.status(state, fighter)
        badges = [badge.text for badge in status.badges]
        word = "" if any(badge.startswith(status.word) for badge in badges) else status.word
        facts = (status.bar.text, word, *badges, *(entry.text for entry in entries(rules, state, fighter)))
        print(f"{fighter.name} ({state.name_of(fighter.side)}): {', '.join(filter(None, facts))}")
    for zone in ordered(state.zones):
        if zone.tags:
            print(f"{zone.name}: {', '.join(tag_entry(state, tag).text for tag in zone.tags)}")
