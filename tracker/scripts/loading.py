"""Fight scripts and samples, and opening a file that may be a script or an encounter."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

import msgspec

from tracker.engine.history import History
from tracker.engine.integrity import check_state
from tracker.engine.rounds import BeginRound
from tracker.engine.ruleset import Rules
from tracker.engine.transaction import Done, play
from tracker.errors import InputError, explain
from tracker.games import GAMES
from tracker.language import _, language
from tracker.scripts.common import Refusal, ScriptFormat
from tracker.session import Session, check_bounds
from tracker.storage import encounter
from tracker.storage.files import MEGABYTE, as_text, naming_file, read_bytes, read_text
from tracker.storage.formats import MAX_NESTING, check_brackets, too_deep

MAX_SCRIPT = 2 * MEGABYTE
MAX_ROUNDS = 10_000

_BLANKS_AND_MARKS = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"
_STRINGS_AND_COMMENTS = "|".join(
    (
        r'"{3}(?:\\.|"{1,2}(?!")|[^"\\])*+"{0,5}',
        r"'{3}.*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*+"?',
        r"'[^'\n]*'?",
        r"#[^\n]*",
    )
)


class ScriptResult(NamedTuple):
    session: Session
    refusals: list[Refusal]

    @property
    def result(self) -> dict[str, Any]:
        """What `run --json` prints."""
        return self.session.rules.summarise(self.session.state) | {
            "refused": [refusal._asdict() for refusal in self.refusals]
        }


def play_script(text: str, seed: int | None = None) -> ScriptResult:
    content = _toml(text)
    game = content.get("rules")
    if not isinstance(game, str) or game not in GAMES or "script" not in GAMES[game].adapters:
        games = [rules.id for rules in GAMES.values() if "script" in rules.adapters]
        raise InputError(
            _("a fight script needs the key “rules”, set to one of: {games}").format(games=", ".join(games))
        )
    if isinstance(rounds := content.get("rounds"), list) and len(rounds) > MAX_ROUNDS:
        raise InputError(_("it is past the limit of {rounds} rounds").format(rounds=MAX_ROUNDS))
    script_format = GAMES[game].adapter("script", ScriptFormat)
    try:
        script = msgspec.convert(content, script_format.keys)
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None
    session, refusals = script_format.play(script, Random(seed))
    check_bounds(session.history.start, session.rules.state_type)
    check_state(session.rules, session.history.start)
    return ScriptResult(session, refusals)


def run_file(path: Path, seed: int | None = None) -> ScriptResult:
    with naming_file(path):
        return play_script(_script_text(read_bytes(path, MAX_SCRIPT)), seed)


def open_file(path: Path, seed: int | None = None) -> ScriptResult:
    """Load a saved encounter or play a script, whichever the file is."""
    if is_script(path):
        return run_file(path, seed)
    with naming_file(path):
        return ScriptResult(encounter.decode(read_text(path)), [])


def is_script(path: Path) -> bool:
    """Whether a file is a script rather than an encounter, going by its name and its first character.

    A pipe cannot be read twice, so it counts as an encounter.
    """
    with naming_file(path):
        if path.suffix.lower() == encounter.SUFFIX or not path.is_file():
            return False
        with path.open("rb") as file:
            return not file.read(4096).lstrip(_BLANKS_AND_MARKS).startswith(b"{")


def sample(game: str) -> Session:
    """Return the game's sample fight in the user's language, at the start of its first round."""
    session = play_script(sample_script(GAMES[game], "fight")).session
    begun = play(session.rules, session.state, [BeginRound(round=1)], {})
    assert isinstance(begun, Done)
    return Session(session.rules, History(begun.state))


def sample_script(rules: Rules, name: Literal["fight", "library"], code: str = "") -> str:
    """Return the text of one of the game's samples, in the language `code` or else the user's."""
    return (files(rules.package) / "samples" / f"{name}.{code or language()}.toml").read_text("utf-8")


def _script_text(data: bytes) -> str:
    """Decode a script and normalise its newlines. Old Russian editors save in Windows-1251, so that is the fallback."""
    return as_text(data, "cp1251").replace("\r\n", "\n").replace("\r", "\n")


def _toml(text: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError(_("it is empty"))
    if text.lstrip().startswith("{"):
        raise InputError(_("it is JSON, not a fight script; “phaseline show” reads a saved encounter"))
    # The parser's time and memory grow with the square of a dotted key's length.
    outline = re.sub(_STRINGS_AND_COMMENTS, "", text, flags=re.DOTALL)
    if re.search(rf"(?:\.[\w \t-]*+){{{MAX_NESTING}}}", outline):
        raise too_deep()
    check_brackets(outline.encode())
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"line (\d+), column (\d+)\)$", str(error))
        fault = _("it is not a fight script in TOML: {fault}").format(fault=str(error)[:200])
        if place and language() != "en":
            fault = _("it is not a fight script in TOML: see line {line}, column {column}").format(
                line=place[1], column=place[2]
            )
        raise InputError(fault) from None
