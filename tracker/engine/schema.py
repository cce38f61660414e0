"""The types that a game's files are decoded into, built from the classes that the engine and the game list."""

import operator
from collections.abc import Iterable, Mapping
from functools import cache, reduce
from typing import Any, NamedTuple, TypedDict, get_args, get_origin

import msgspec

from tracker.engine import condition_events, edits, events, rounds, zones
from tracker.engine.events import Event
from tracker.engine.ruleset import Rules
from tracker.engine.transaction import Command


class Schema(NamedTuple):
    """The type arguments of StepOf and EntryOf for one game."""

    command: Any
    event: Any
    patch: Any


def stored_commands(rules: Rules) -> tuple[type[Command], ...]:
    """Return every command class that this game's files can hold."""
    return (*edits.COMMANDS, *rounds.COMMANDS, *zones.COMMANDS, *rules.commands)


def stored_events(rules: Rules) -> tuple[type[Event], ...]:
    """Return every event class that this game's files can hold."""
    return (*events.EVENTS, *condition_events.EVENTS, *rules.events)


@cache
def schema(rules: Rules) -> Schema:
    """Build the game's stored types. A listed class without a tag of its own raises TypeError."""
    for kind in (*stored_commands(rules), *stored_events(rules)):
        # Left to itself, msgspec would store the class's name, and a rename would break saved fights.
        if kind.__struct_config__.tag == kind.__name__:
            raise TypeError(f"{kind.__name__} is stored, so it needs an explicit tag")
    commands = (_with_game_records(kind, rules) for kind in stored_commands(rules))
    return Schema(_union(commands), _union(stored_events(rules)), _patch_type(rules))


def _union(kinds: Iterable[Any]) -> Any:
    return reduce(operator.or_, kinds)


def _with_game_records(command: Any, rules: Rules) -> Any:
    """Fill in a generic command, such as `AddFighter[F]`, with the game's own record class."""
    records = {"F": rules.fighter_type, "D": rules.declaration_type, "K": rules.card_type}
    arguments = tuple(records[variable.__name__] for variable in getattr(command, "__parameters__", ()))
    return command[arguments] if arguments else command


def _patch_type(rules: Rules) -> Any:
    """Build the type of a patch: any fields of the state. A table holds its changed rows, None for a removed one."""
    fields = {}
    for field in msgspec.structs.fields(rules.state_type):
        is_table = get_origin(field.type) is Mapping
        fields[field.name] = dict[str, get_args(field.type)[1] | None] if is_table else field.type  # type: ignore[misc]
    return TypedDict("Patch", fields, total=False)  # type: ignore[operator]
