"""The difference between two versions of a record, and merging it into a third."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from tracker.engine.records import Name

R = TypeVar("R", bound=Struct)

Path = Annotated[tuple[Name, ...], Meta(min_length=1)]  # stored names of fields, and keys of tables
Delta = tuple[Path, Any, Any]  # a value before and after, as JSON data; None if its table had no such row

_NO_PARENT = object()


def deltas(before: R, after: R) -> tuple[Delta, ...]:
    """Return every value that differs. A list is one value."""
    return tuple(_differences((), before, after))


def merged(record: R, changes: Sequence[Delta], combine: Callable[[Delta, Any], Any]) -> R:
    """Return a record with the changes made.

    Where a value is no longer what a change started from, `combine` is given the change and that value, and decides.
    """
    if not changes:
        return record
    data = msgspec.to_builtins(record)
    for change in changes:
        path, before, after = change
        now = value_at(record, path)
        if now is _NO_PARENT:
            continue
        value = after if now == before else combine(change, now)
        parent = data
        for key in path[:-1]:
            parent = parent.setdefault(key, {})
        if value is None:
            parent.pop(path[-1], None)
        else:
            parent[path[-1]] = value
    return msgspec.convert(data, type(record))


def merged_list(before: list[Any], after: list[Any], now: list[Any]) -> list[Any]:
    """Return `now` without the items that were taken from `before`, and with those that were added to it."""
    added = list(after)
    result = list(now)
    for item in before:
        if item in added:
            added.remove(item)
        elif item in result:
            result.remove(item)
    return result + added


def _differences(path: tuple[str, ...], before: Any, after: Any) -> Iterator[Delta]:
    if before == after:
        return
    if isinstance(before, Struct) and type(before) is type(after):
        for stored, name in zip(before.__struct_encode_fields__, before.__struct_fields__, strict=True):
            yield from _differences((*path, stored), getattr(before, name), getattr(after, name))
    elif isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in {**before, **after}:
            yield from _differences((*path, key), before.get(key), after.get(key))
    else:
        yield path, _plain(before), _plain(after)


def value_at(value: Any, path: Sequence[str]) -> Any:
    for key in path:
        if value is None:
            return _NO_PARENT
        if isinstance(value, Struct):
            value = getattr(value, value.__struct_fields__[value.__struct_encode_fields__.index(key)])
        else:
            value = value.get(key)
    return _plain(value)


def _plain(value: Any) -> Any:
    return value if value is None or isinstance(value, int | str) else msgspec.json.decode(msgspec.json.encode(value))
