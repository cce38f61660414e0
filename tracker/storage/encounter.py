"""The .encounter file: versioned UTF-8 JSON that holds results, so opening one never runs the rules."""

from typing import Any, Generic, TypeVar

import msgspec

from tracker.engine.dice import Rolled
from tracker.engine.history import History, StepOf
from tracker.engine.records import Record, Tally
from tracker.errors import InputError, explain
from tracker.language import _
from tracker.rulesets import RULESETS
from tracker.storage.schema import schema
from tracker.table import PauseOf, Table

FORMAT = "phaseline-encounter"
VERSION = 1
SUFFIX = ".encounter"

S = TypeVar("S")
C = TypeVar("C")
E = TypeVar("E")
P = TypeVar("P")


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0
    rules: str = ""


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


def encode(table: Table) -> bytes:
    history = table.history
    content = _File(
        format=FORMAT,
        version=VERSION,
        rules=table.rules.id,
        start=history.start,
        steps=history.steps,
        cursor=history.cursor,
        pause=table.pause,
        dice=table.dice,
        images=table.images,
    )
    return msgspec.json.encode(content) + b"\n"


def decode(text: str) -> Table:
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT or header.rules not in RULESETS:
            raise InputError(_("it is not a Phaseline encounter"))
        if header.version != VERSION:
            raise InputError(_("it was saved by a newer version of Phaseline"))
        rules = RULESETS[header.rules]
        generic: Any = _File
        content = msgspec.json.decode(text, type=generic[(rules.state_type, *schema(rules))])
    except msgspec.ValidationError as error:
        raise InputError(explain(error)) from None
    except msgspec.DecodeError:
        raise InputError(_("it is cut short or is not JSON")) from None
    table = Table(rules, History(content.start, content.steps, content.cursor))
    table.pause, table.dice, table.images = content.pause, content.dice, content.images
    return table
