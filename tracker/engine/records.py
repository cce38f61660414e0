"""The base of everything that is stored, and the bounds that stored values keep to."""

import os
from typing import Annotated

from msgspec import Meta, Struct

MAX_STAT = 9_999
MAX_TALLY = 10**9
MAX_FIGHTERS = 2_000
MAX_ZONES = 500
MAX_NAME = 200
MAX_TEXT = 20_000

Id = Annotated[str, Meta(max_length=200)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
# A number that somebody types on a sheet or a card.
Stat = Annotated[int, Meta(ge=0, le=MAX_STAT)]
Positive = Annotated[int, Meta(ge=1, le=MAX_STAT)]
Modifier = Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)]
# A number that grows in play.
Tally = Annotated[int, Meta(ge=0, le=MAX_TALLY)]
Balance = Annotated[int, Meta(ge=-MAX_TALLY, le=MAX_TALLY)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of every stored value. Files leave defaults out, so changing a default changes the file format."""


def new_id() -> str:
    """Return a random id for a new command. The rules never call this: a command carries the ids that it creates."""
    return os.urandom(6).hex()
