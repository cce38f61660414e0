"""Which fighters are copies of one another, and how to name some of them briefly."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from tracker.engine.names import caseless, split_number
from tracker.engine.state import Fighter


def with_copies(fighters: Iterable[Fighter]) -> dict[str, list[Fighter]]:
    """Gather those of one side whose names differ only in a final number. Each group is where its first one was."""
    groups: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        groups.setdefault(group_key(fighter), []).append(fighter)
    return groups


def group_key(fighter: Fighter) -> str:
    return f"{fighter.side}/{_parts(fighter.name)[0]}"


def copy_number(fighter: Fighter) -> int:
    """Return the number that ends a copy's name. A bare name counts as number 1."""
    return _parts(fighter.name)[1]


def spans(numbers: Iterable[int]) -> str:
    """Return numbers as `1–3, 5, 6`."""
    parts = []
    for _offset, pairs in groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _index, number in pairs]
        parts += [f"{run[0]}–{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def listed(names: Iterable[str]) -> str:
    """Return names as `Bolt; Cutter 1–3, 5`."""
    numbers: dict[tuple[str, bool], list[int]] = {}
    for stem, number in map(split_number, names):
        numbers.setdefault((stem, number is None), []).extend([] if number is None else [number])
    return "; ".join(f"{stem} {spans(found)}".rstrip() for (stem, _bare), found in numbers.items())


@lru_cache(maxsize=2048)
def _parts(name: str) -> tuple[str, int]:
    stem, number = split_number(name)
    return caseless(stem), 1 if number is None else number
