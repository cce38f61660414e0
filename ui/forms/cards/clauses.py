"""What a clause is, and how a record is taken apart into clauses and put together again."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.language import _, capitalised

R = TypeVar("R", bound=Struct)


class Inputs(NamedTuple):
    """The controls of one clause. Those on further lines are labelled with their accessible names."""

    read: Callable[[], Any]
    line: Sequence[QWidget] = ()  # beside its title
    below: Sequence[QWidget] = ()
    rare: Sequence[QWidget] = ()  # shown on request, or from the start with `unusual`
    unusual: bool = False
    amount: QWidget | None = None  # takes a number that was typed with the clause's word


def no_inputs(value: Any) -> Inputs:
    return Inputs(lambda: value)


@dataclass(frozen=True, eq=False)
class Clause:
    """One thing that a record can say, kept in the field at `path`.

    If the field is a tuple or a mapping, a clause's value is one of its items. Several clauses can share a field.
    """

    title: str  # this and `words` are message ids
    path: str  # with dots, such as "condition.absorbs"
    off: Any  # the field's value when no clause sets it
    start: Any  # the value of a new clause
    inputs: Callable[[Any], Inputs] = no_inputs
    shows: Callable[[Any], bool] = lambda value: True  # whether a value of its field is this clause
    words: str = ""  # others by which it is found
    repeats: bool = False
    # A clause that names a card of this kind is also found by that card's name. `naming` makes its value from the id.
    kind: str = ""
    naming: Callable[[str], Any] = lambda id_: id_

    @property
    def label(self) -> str:
        text = _(self.title)
        return capitalised(text)

    def displaces(self, other: "Clause") -> bool:
        """Whether a record cannot say both."""
        return self.path == other.path and not isinstance(self.off, tuple | Mapping)


def taken_apart(record: Struct, clauses: Sequence[Clause]) -> Iterator[tuple[Clause, Any]]:
    """Yield the clauses that a record says, each with its value."""
    for path, off in {clause.path: clause.off for clause in clauses}.items():
        held: Any = record
        for name in path.split("."):
            held = getattr(held, name)
        if isinstance(off, Mapping):
            values = list(held.items())
        elif isinstance(off, tuple):
            values = list(held)
        else:
            values = [] if held == off else [held]
        for value in values:
            yield next(clause for clause in clauses if clause.path == path and clause.shows(value)), value


def put_together(clauses: Iterable[Clause], said: Iterable[tuple[Clause, Any]]) -> dict[str, Any]:
    """Return the value of every field that the clauses can set, by its path."""
    fields = {clause.path: clause.off for clause in clauses}
    for clause, value in said:
        if isinstance(clause.off, Mapping):
            key, amount = value
            fields[clause.path] = {**fields[clause.path], key: fields[clause.path].get(key, 0) + amount}
        elif isinstance(clause.off, tuple):
            fields[clause.path] = (*fields[clause.path], value)
        else:
            fields[clause.path] = value
    return fields


def with_fields(record: R, fields: Mapping[str, Any]) -> R:
    """Return the record with these paths set, all at once. Every other field stays as it is."""
    own = {path: value for path, value in fields.items() if "." not in path}
    inner: dict[str, dict[str, Any]] = {}
    for path, value in fields.items():
        name, _dot, rest = path.partition(".")
        if rest:
            inner.setdefault(name, {})[rest] = value
    return replace(record, **own, **{name: with_fields(getattr(record, name), rest) for name, rest in inner.items()})
