"""The stored records of a fight's history."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from tracker.engine.events import Event
from tracker.engine.questions import Answer
from tracker.engine.records import MAX_TALLY, Name, Record, Tally
from tracker.engine.transaction import Command

# Fields of the state: for a table, its changed rows (None for a removed one); otherwise the new value.
Patch = dict[str, Any]

C = TypeVar("C")
E = TypeVar("E")
P = TypeVar("P")


class RevisionOf(Record, Generic[C, E, P], frozen=True, kw_only=True):
    """A step of a corrected past, as what differs from the superseded step numbered `base`, or from an empty one."""

    base: Tally | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_TALLY)] = 1  # any steps after the first follow `base` unchanged
    commands: tuple[C, ...] | None = None
    events: tuple[E | Tally, ...] | None = None  # a number stands for that event of the base
    answers: dict[str, Answer | None] = {}  # None for one that is no longer asked
    patch: P | None = None
    omits: dict[str, tuple[str, ...]] = {}  # rows of the base's patch, by field; with none listed, the whole field
    at: Name | None = None


class StepOf(Record, Generic[C, E, P], frozen=True, kw_only=True):
    """One undoable step. A correction keeps the first `keeps` effective steps and puts others after them.

    Those are stored as `revisions`, or in older files, whole as `replacements`.
    """

    commands: tuple[C, ...]
    events: tuple[E, ...] = ()
    answers: dict[str, Answer] = {}
    patch: P
    keeps: Tally | None = None
    replacements: "tuple[StepOf[C, E, P], ...]" = ()
    revisions: tuple[RevisionOf[C, E, P], ...] = ()
    at: Name = ""  # the local clock time, as in 2030-01-31T23:59:00, if it was played in the window


Step = StepOf[Command, Event, Patch]
Revision = RevisionOf[Command, Event, Patch]
