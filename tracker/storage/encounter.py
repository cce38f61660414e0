"""The .encounter file: versioned UTF-8 JSON that holds results, so opening one never runs the rules."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from tracker.engine.dice import Rolled
from tracker.engine.history import History, StepOf
from tracker.engine.images import check_images
from tracker.engine.integrity import check_counts, check_history, check_state
from tracker.engine.records import Record, Tally
from tracker.engine.schema import schema
from tracker.engine.state import with_quiet_texts
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import N_, _
from tracker.session import PauseOf, Session, check_bounds
from tracker.storage.formats import Format, only_additions, parse
from tracker.storage.guarded import GuardedFile, fingerprint

ENCOUNTER = Format("phaseline-encounter", N_("it is not a Phaseline encounter"), (only_additions,))
SUFFIX = ".encounter"

S = TypeVar("S")
C = TypeVar("C")
E = TypeVar("E")
P = TypeVar("P")


class _StartOutline(msgspec.Struct):
    fighters: dict[str, msgspec.Raw] = {}
    zones: dict[str, msgspec.Raw] = {}


class _Outline(msgspec.Struct):
    """The parts of a file that can be checked without building the fight."""

    rules: str
    start: _StartOutline


class _File(Record, Generic[S, C, E, P], frozen=True, kw_only=True):
    format: str
    version: int
    rules: str
    start: S
    steps: list[StepOf[C, E, P]]
    cursor: Tally
    pause: PauseOf[C] | None = None
    dice: dict[str, Rolled] = {}
    images: dict[str, bytes] = {}
    orders_in_doubt: tuple[str, ...] = ()


def encode(session: Session) -> bytes:
    """Return the fight as a file, or raise InputError if `decode` would refuse it.

    The session has checked every step, so only the state that it was given to start from is checked here.
    """
    history = session.history
    check_bounds(history.start, session.rules.state_type)
    check_state(session.rules, history.start)
    content = _File(
        format=ENCOUNTER.name,
        version=ENCOUNTER.version,
        rules=session.rules.id,
        start=history.start,
        steps=history.steps,
        cursor=history.cursor,
        pause=session.pause,
        dice=session.dice,
        images=session.images,
        orders_in_doubt=session.orders_in_doubt,
    )
    return msgspec.json.encode(content) + b"\n"


@contextmanager
def _pause_gc() -> Iterator[None]:
    """Pause the garbage collector. Loading makes no garbage, yet collecting dominates a long history's load time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_pause_gc()
def decode(text: str) -> Session:
    data = ENCOUNTER.current(text)
    outline = parse(data, _Outline)
    check_counts(len(outline.start.fighters), len(outline.start.zones))
    game = outline.rules
    if game not in GAMES:
        raise InputError(_("it is a fight of an unknown game, “{game}”").format(game=game[:40]))
    rules = GAMES[game]
    generic: Any = _File
    content = parse(data, generic[(rules.state_type, *schema(rules))])
    check_history(rules, content.start, content.steps, content.cursor)
    check_images(content.images.values())
    if any(fingerprint(image) != digest for digest, image in content.images.items()):
        raise InputError(_("one of its pictures is damaged"))
    start = content.start
    if content.version == 1:
        start = with_quiet_texts(start, *(step.patch.get("cards", {}) for step in content.steps))
    session = Session(rules, History(start, content.steps, content.cursor))
    if content.pause:
        session.resume(content.pause)
    session.dice = content.dice
    session.images = content.images
    session.orders_in_doubt = content.orders_in_doubt
    return session


def guarded(path: Path) -> GuardedFile[Session]:
    file = GuardedFile(path, ENCOUNTER, decode, note)
    file.backups.suffix = SUFFIX
    return file


def note(session: Session) -> str:
    """Return the note for a backup's name: the fight's round and title."""
    return "-".join((str(session.state.clock.round), *re.findall(r"\w+", session.state.title)))[:40]
