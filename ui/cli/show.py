"""`phaseline show`: print how a saved encounter stands, or a campaign's cast, or a library's fighters."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.engine.state import Side, State, ordered
from tracker.language import _
from tracker.scripts.loading import open_file
from tracker.storage.files import naming_file, read_text
from tracker.wording.conditions import entries, tag_entry


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help=_("print it as one line of JSON"))


def run(arguments: Namespace) -> None:
    rules, state = _read(arguments.file)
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


def _read(path: Path) -> tuple[Rules, State]:
    suffix = path.suffix.lower()
    if suffix in _READERS:
        with naming_file(path):
            return _READERS[suffix](read_text(path))
    session = open_file(path).session
    return session.rules, session.state


def _cast(text: str) -> tuple[Rules, State]:
    from tracker.campaign.file import CODEC
    from tracker.campaign.party import party

    rules, campaign = CODEC.decode(text)
    state = party(rules, campaign)
    return rules, replace(state, sides={id_: replace(side, name=campaign.name) for id_, side in state.sides.items()})


def _library(text: str) -> tuple[Rules, State]:
    from tracker.library.file import CODEC
    from tracker.library.scratch import scratch_encounter

    rules, data = CODEC.decode(text)
    characters = Side(id="characters", name=_("Characters"), players=True)
    templates = Side(id="templates", name=_("Enemy templates"), order=1)
    fighters = {
        id_: replace(fighter, side=data.table_of(id_), order=order, place=None)
        for order, (id_, fighter) in enumerate(data.fighters.items())
    }
    sides = {side.id: side for side in (characters, templates)}
    return rules, replace(scratch_encounter(rules, data), sides=sides, fighters=fighters)


_READERS = {".campaign": _cast, ".library": _library}
