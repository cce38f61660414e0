"""Finding names in what was typed: in any case, by prefix, and with any Russian or English ending."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from tracker.engine.names import caseless

T = TypeVar("T")

PREFIX, INFLECTED, EXACT = 1, 2, 3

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
    if not typed.isalpha():
        return 0
    if word.startswith(typed):
        return PREFIX
    return INFLECTED if _endings(typed, word) else 0


def is_plural(typed: str, word: str) -> bool:
    return typed != word and any(map(_PLURAL.fullmatch, _endings(typed, word)))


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
        if not word.isalnum():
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
    stems = [word, *(word[:-cut] for cut in (1, 2) if len(word) > cut + 1 and _NOMINATIVE.fullmatch(word[-cut:]))]
    if transient_fields := _FLEETING_VOWEL.fullmatch(word):
        stems += [transient_fields[1] + sign + transient_fields[2] for sign in ("", "ь", "й")]
    return [typed[len(stem) :] for stem in stems if typed.startswith(stem) and _ENDING.fullmatch(typed[len(stem) :])]
