"""Comparing names, and telling namesakes apart."""

import re
from collections.abc import Collection, Iterable
from itertools import count

# The Latin letters that look like Russian ones, in one case or the other.
LOOKALIKES = str.maketrans("abcehkmoptxy", "авсенкмортху")

_NUMBERED = re.compile(r"(.*\S)\s+[#№]?([0-9]{1,9})")
_ROOM_FOR_A_NUMBER = 190


def caseless(text: str) -> str:
    """Fold a text for comparison. ё becomes е, since Russians swap them as freely as they change case."""
    return text.casefold().replace("ё", "е")


def split_number(name: str) -> tuple[str, int | None]:
    """Split `Cutter 2` into `("Cutter", 2)`. A name with no number gives None."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


class Numbering:
    """Gives copies the numbers after the highest that is taken. A bare name counts as number 1."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._last: dict[str, int] = {}
        for stem, number in map(split_number, taken):
            self._last[stem] = max(self._last.get(stem, 0), 1 if number is None else number)

    def has_family(self, name: str) -> bool:
        """Whether this name is taken, bare or with a number after it."""
        return name in self._last

    def next(self, name: str) -> str:
        stem, _number = split_number(name)
        self._last[stem] = self._last.get(stem, 0) + 1
        return f"{stem} {self._last[stem]}"


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name itself or, if it is taken, the first free one like `Name (2)`."""
    if name not in taken:
        return name
    variants = (f"{name[:_ROOM_FOR_A_NUMBER]} ({number})" for number in count(2))
    return next(variant for variant in variants if variant not in taken)


def is_variant(name: str, original: str) -> bool:
    """Whether `free_name` may have made `name` from `original`."""
    return name == original or name.startswith(f"{original[:_ROOM_FOR_A_NUMBER]} (")


def unique_names(names: Iterable[str]) -> list[str]:
    """Return the names made unique, to serve as keys: the second `Thug` becomes `Thug (2)`."""
    given = list(names)
    taken = set(given)
    seen = set()
    result = []
    for name in given:
        unique = free_name(name, taken) if name in seen else name
        result.append(unique)
        seen.add(name)
        taken.add(unique)
    return result
