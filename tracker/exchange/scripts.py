"""Fight scripts and samples, and opening a file that may be a script or an encounter."""

import tomllib
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from tracker.engine.history import History
from tracker.engine.rounds import BeginRound
from tracker.errors import InputError, explain
from tracker.exchange.forged_keys import ForgedScript
from tracker.exchange.forged_script import play_forged
from tracker.exchange.masquerade_keys import MasqueradeScript
from tracker.exchange.masquerade_script import play_masquerade
from tracker.exchange.scripting import Refusal, ScriptKeys, perform
from tracker.language import _, language
from tracker.storage import encounter
from tracker.storage.files import blaming, read_text
from tracker.table import Table

_GAMES: dict[str, tuple[type[ScriptKeys], Callable[[Any, Random], tuple[Table, list[Refusal]]]]] = {
    "forged": (ForgedScript, play_forged),
    "masquerade": (MasqueradeScript, play_masquerade),
}


class Played(NamedTuple):
    table: Table
    refusals: list[Refusal]
    is_script: bool = True

    @property
    def result(self) -> dict[str, Any]:
        """What `run --json` prints."""
        return self.table.rules.summarise(self.table.state) | {"refused": [each._asdict() for each in self.refusals]}


def play_script(text: str, seed: int | None = None) -> Played:
    try:
        content = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(_("it is not a fight script in TOML: {fault}").format(fault=error)) from None
    game = content.get("rules")
    if not isinstance(game, str) or game not in _GAMES:
        raise InputError(
            _("a fight script needs the key “rules”, set to one of: {games}").format(games=", ".join(_GAMES))
        )
    keys, play = _GAMES[game]
    try:
        script = msgspec.convert(content, keys)
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None
    return Played(*play(script, Random(seed)))


def run_file(path: Path, seed: int | None = None) -> Played:
    with blaming(path):
        return play_script(read_text(path), seed)


def open_file(path: Path, seed: int | None = None) -> Played:
    """An encounter or a script, told apart by its content and then by its name."""
    with blaming(path):
        text = read_text(path)
        if text.lstrip().startswith("{") or path.suffix.lower() == encounter.SUFFIX:
            return Played(encounter.decode(text), [], is_script=False)
        return play_script(text, seed)


def sample(game: str) -> Table:
    """The game's sample fight in the reader's language, at the start of its first round."""
    table = play_script((files("resources") / "samples" / f"{game}.{language()}.toml").read_text("utf-8")).table
    perform(table, BeginRound(round=1))
    return Table(table.rules, History(table.state))
