"""The types that a game's files are decoded into, worked out from its classes."""

import operator
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple, TypedDict, get_args, get_origin

import msgspec

from tracker.engine.events import Event
from tracker.engine.ruleset import Rules
from tracker.engine.work import Command


class Schema(NamedTuple):
    """The arguments of StepOf and EntryOf for one game."""

    command: Any
    event: Any
    patch: Any


@cache
def schema(rules: Rules) -> Schema:
    records = {"F": rules.fighter_type, "D": rules.declaration_type, "K": rules.card_type}
    commands = [
        kind[tuple(records[each.__name__] for each in variables)]
        if (variables := getattr(kind, "__parameters__", ()))
        else kind
        for kind in _kinds(Command, rules)
    ]
    fields = {}
    for field in msgspec.structs.fields(rules.state_type):
        is_table = get_origin(field.type) is Mapping
        fields[field.name] = dict[str, get_args(field.type)[1] | None] if is_table else field.type  # type: ignore[misc]
    patch = TypedDict("Patch", fields, total=False)  # type: ignore[misc]
    return Schema(reduce(operator.or_, commands), reduce(operator.or_, _kinds(Event, rules)), patch)


def _kinds(base: type[Any], rules: Rules) -> Iterator[Any]:
    """The classes without subclasses under `base` that are shared, or belong to this game."""
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from _kinds(kind, rules)
        elif kind.__module__.startswith(("tracker.engine.", f"tracker.{rules.id}.")):
            yield kind
