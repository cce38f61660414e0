"""Comparing and sorting names, and telling namesakes apart."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

# The Latin letters that look like Russian ones, in one case or the other.
LOOKALIKES = str.maketrans("abcehkmoptxy", "авсенкмортху")

_SIGNS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑‒–—―−", "-"))
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
# Accents and invisible signs. The marks of й, ў and ї are not accents: they make other letters.
_IGNORED = re.compile(r"(?!(?<=[иу])\u0306|(?<=і)\u0308)[\u0300-\u036f\xad\u200b-\u200f\u2060\ufe0f\ufeff]")
_TWO_ALPHABETS = re.compile("[а-я][a-z]|[a-z][а-я]")
_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile("([0-9]+)")
_NUMBERED = re.compile(r"(.*\S)\s+[#№]?([0-9]{1,9})")
_ROOM_FOR_A_NUMBER = 190


@lru_cache(maxsize=8192)
def caseless(text: str) -> str:
    """Return the key by which names are compared. It is never shown or stored.

    It ignores case, spacing, accents (ё is е, but й is not и), the kind of apostrophe or dash, the Unicode form,
    and Latin letters that have strayed into a Russian word.
    """
    letters = unicodedata.normalize("NFKD", text.translate(_SIGNS)).casefold()
    plain = unicodedata.normalize("NFC", _IGNORED.sub("", letters)).translate(_PLAIN_LETTERS)
    if _TWO_ALPHABETS.search(plain):
        plain = _WORD.sub(_in_one_alphabet, plain)
    return " ".join(plain.split())


def name_order(name: str) -> tuple[tuple[int, str], ...]:
    """Return the key by which names are sorted: as they are compared, but with `Guard 2` before `Guard 10`."""
    parts = _DIGITS.split(caseless(name))  # text and digits by turns
    return tuple(_by_value(part) if index % 2 else (0, part) for index, part in enumerate(parts))


def distinct(names: Iterable[str]) -> list[str]:
    """Return each name once, in its first spelling."""
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(caseless(name), name)
    return list(first.values())


def split_number(name: str) -> tuple[str, int | None]:
    """Split `Cutter 2` into `("Cutter", 2)`. A name with no number gives None."""
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


class Numbering:
    """Gives copies the numbers that are not taken. A bare name counts as number 1."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken: dict[str, set[int]] = defaultdict(set)
        for stem, number in map(split_number, taken):
            self._taken[caseless(stem)].add(1 if number is None else number)

    def next(self, name: str) -> str:
        """Return the name with the first free number, counting from its own."""
        stem, own = split_number(name)
        taken = self._taken[caseless(stem)]
        number = next(number for number in count(own or 1) if number not in taken)
        taken.add(number)
        return f"{stem} {number}"


def free_name(name: str, taken: Iterable[str]) -> str:
    """Return the name itself or, if it is taken, the first free one like `Name (2)`."""
    keys = set(map(caseless, taken))
    return next(variant for variant in _variants(name) if caseless(variant) not in keys)


def is_variant(name: str, original: str) -> bool:
    """Whether `free_name` may have made `name` from `original`."""
    key = caseless(name)
    return key == caseless(original) or key.startswith(caseless(f"{original[:_ROOM_FOR_A_NUMBER]} ("))


def unique_names(names: Iterable[str]) -> list[str]:
    """Return the names made unique, to serve as exact keys: the second `Thug` becomes `Thug (2)`."""
    given = list(names)
    taken = set(given)
    seen = set()
    result = []
    for name in given:
        unique = next(variant for variant in _variants(name) if variant not in taken) if name in seen else name
        result.append(unique)
        seen.add(name)
        taken.add(unique)
    return result


def _variants(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[:_ROOM_FOR_A_NUMBER]} ({number})"


def _in_one_alphabet(word: re.Match[str]) -> str:
    return word[0].translate(LOOKALIKES) if _TWO_ALPHABETS.search(word[0]) else word[0]


def _by_value(digits: str) -> tuple[int, str]:
    significant = digits.lstrip("0")
    return len(significant), significant
