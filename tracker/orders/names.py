"""Finding names in what was typed: in any case, by prefix, and with any Russian or English ending."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from tracker.engine.names import caseless
from tracker.orders.plurals import singular

T = TypeVar("T")

PREFIX, INFLECTED, EXACT = 1, 2, 3

_SHORTEST_MISSPELT = 4
_ROOM_FOR_TWO_SLIPS = 8
_LONGEST_ENDING = 3
_NUMBER_SIGNS = ("№", "#", "номер", "number")

_LETTER = r"[^\W\d_ʼ]"
_TOKEN = re.compile(rf"{_LETTER}(?:{_LETTER}|[\u0300-\u036f\xad])*|[0-9]{{1,9}}|\S")
_NOMINATIVE = re.compile("ая|яя|ое|ее|ые|ие|ый|ий|ой|[аяоеьйыи]")
_PLURAL = re.compile("[ыи]|[ыи][ех]|ов|ев|[ая]м|[аяыи]ми|[ая]х|e?s")
_ENDING = re.compile(f"{_NOMINATIVE.pattern}|{_PLURAL.pattern}|[ую]|[оеыи]м|ей|[оеьую]ю|[ое]го|[ое]му")
_FLEETING_VOWEL = re.compile("(.+)[ое]([бвклмнрстц])ь?")


class Token(NamedTuple):
    """A word, a number or one sign, folded, and where it stands in the text."""

    text: str
    start: int
    end: int

    @property
    def number(self) -> int | None:
        return int(self.text) if self.text.isascii() and self.text.isdigit() else None


class Hit(NamedTuple, Generic[T]):
    """A matched name, which ends before token number `end`. Of two that end alike, the higher `rank` is the closer."""

    end: int
    fit: int
    whole: bool
    meaning: T

    @property
    def rank(self) -> tuple[int, bool]:
        return self.fit, self.whole and self.fit > PREFIX


class Index(Generic[T]):
    """The rows of a table by the words that they can begin with, so that a word is tried on few of them."""

    def __init__(self, rows: Iterable[tuple[str, T]], matches: Callable[[str, str], object]) -> None:
        self._matches = matches
        self._by_letter: dict[str, list[tuple[str, T]]] = defaultdict(list)
        for word, row in rows:
            self._by_letter[word[0]].append((word, row))
        self.rows_for = lru_cache(maxsize=4096)(self._rows_for)

    def _rows_for(self, typed: str) -> list[T]:
        found = (row for word, row in self._by_letter.get(typed[0], ()) if self._matches(typed, word))
        return list({id(row): row for row in found}.values())


class Names(Generic[T]):
    """Names with their meanings, indexed for `find`."""

    def __init__(self, names: Iterable[tuple[str, T]]) -> None:
        self.rows = list(names)
        self._index = Index(((word.text, row) for row in self.rows for word in tokens(row[0])), fit)

    def find(self, typed: Sequence[Token], at: int) -> list[Hit[T]]:
        rows = self._index.rows_for(typed[at].text) if at < len(typed) else ()
        return find(typed, at, rows) if rows else []

    def words(self) -> Iterator[tuple[str, str]]:
        """Yield each word of each name, folded and as it is written."""
        for name, _meaning in self.rows:
            yield from ((word.text, name[word.start : word.end]) for word in tokens(name) if word.text.isalpha())


@lru_cache(maxsize=8192)
def tokens(text: str) -> tuple[Token, ...]:
    return tuple(Token(fold(found[0]), *found.span()) for found in _TOKEN.finditer(text))


def fold(word: str) -> str:
    """Return a token in the form to compare by. A sign stays a sign, though `№` would compare as `no`."""
    folded = caseless(word)
    return word if folded.isalnum() and not word[0].isalnum() else folded or word


@lru_cache(maxsize=65536)
def fit(typed: str, word: str) -> int:
    """Return how closely `typed` matches `word`: EXACT, INFLECTED, PREFIX, or 0 for not at all."""
    if typed == word:
        return EXACT
    if not typed.isalpha() or typed[0] != word[0]:
        return 0
    if word.startswith(typed):
        return PREFIX
    return INFLECTED if _endings(typed, word) or _singular(typed) == word else 0


def is_plural(typed: str, word: str) -> bool:
    return typed != word and (_singular(typed) == word or any(map(_PLURAL.fullmatch, _endings(typed, word))))


def shared_start(one: str, other: str) -> int:
    """Return how many letters two words begin with alike."""
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def misspells(typed: str, word: str) -> bool:
    """Whether `typed` is a letter or two away from `word`, in any of its forms. Short words are never taken so."""
    if min(len(typed), len(word)) < _SHORTEST_MISSPELT or abs(len(typed) - len(word)) > _LONGEST_ENDING + 1:
        return False
    if len(set(typed[:4]) & set(word[:4])) < 2:
        return False
    slips = 1 if len(word) < _ROOM_FOR_TWO_SLIPS else 2
    cuts = range(1, _LONGEST_ENDING + 1)
    forms = [typed, *(typed[:-cut] for cut in cuts if _ENDING.fullmatch(typed[-cut:]))]
    pairs = ((form, stem) for form in forms for stem in _stems(word))
    return any(min(map(len, pair)) >= _SHORTEST_MISSPELT and _within(*pair, slips) for pair in pairs)


def find(typed: Sequence[Token], at: int, names: Iterable[tuple[str, T]]) -> list[Hit[T]]:
    """Return the names that match the most tokens from `at` on. Any run of a name's words matches the name."""
    hits = []
    for name, meaning in names:
        words = [token.text for token in tokens(name)]
        starts = (first for first, word in enumerate(words) if not first or word.isalpha())
        runs = [run for first in starts if (run := _match_from(typed, at, words, first))]
        if runs:
            hits.append(Hit(*max(runs), meaning))
    end = max((hit.end for hit in hits), default=0)
    return [hit for hit in hits if hit.end == end]


def closest(hits: Sequence[Hit[T]]) -> list[T]:
    """Return the meanings of the best-ranked hits. More than one means that the text is ambiguous."""
    if len(hits) == 1:
        return [hits[0].meaning]
    best = max((hit.rank for hit in hits), default=None)
    meanings: list[T] = []
    for hit in hits:
        if hit.rank == best and hit.meaning not in meanings:
            meanings.append(hit.meaning)
    return meanings


def _match_from(typed: Sequence[Token], start: int, words: list[str], first: int) -> tuple[int, int, bool] | None:
    """Match the text against a name from its word number `first`, and return a hit's `end`, `fit` and `whole`.

    The signs inside a name may be left out.
    """
    at = end = start
    worst = EXACT
    for word in words[first:]:
        closeness = fit(typed[at].text, word) if at < len(typed) else 0
        if word == "№" and at < len(typed) and typed[at].text in _NUMBER_SIGNS:
            at += 1
        elif word in ("№", "#") and at == start and not closeness:
            return None  # a bare number is a roll or a count
        elif not word.isalnum():
            if closeness:
                at += 1
        elif closeness:
            end = at + 1
            worst = min(worst, closeness)
            abbreviated = closeness == PREFIX and end < len(typed) and typed[end].text == "."
            at = end + 1 if abbreviated else end
        else:
            return (end, worst, False) if end > start else None
    return (at, worst, not first) if at > start else None


def _endings(typed: str, word: str) -> list[str]:
    """The endings by which `typed` may be a form of `word`: Шило and Шилу, Стрелок and Стрелка, Лев and Льву."""
    stems = _stems(word)
    return [typed[len(stem) :] for stem in stems if typed.startswith(stem) and _ENDING.fullmatch(typed[len(stem) :])]


@lru_cache(maxsize=8192)
def _stems(word: str) -> list[str]:
    stems = [word, *(word[:-cut] for cut in (1, 2) if len(word) > cut + 1 and _NOMINATIVE.fullmatch(word[-cut:]))]
    if fleeting := _FLEETING_VOWEL.fullmatch(word):
        stems += [fleeting[1] + sign + fleeting[2] for sign in ("", "ь", "й")]
    return stems


_singular = lru_cache(maxsize=8192)(singular)


def _within(one: str, other: str, slips: int) -> bool:
    """Whether so many letters left out, added, changed or swapped turn one word into the other."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    same = shared_start(one, other)
    one, other = one[same:], other[same:]
    mended = ((one[1:], other), (one, other[1:]), (one[1:], other[1:]), (one[1::-1] + one[2:], other))
    return any(_within(*pair, slips - 1) for pair in mended)
