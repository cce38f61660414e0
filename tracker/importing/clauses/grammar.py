"""Splits an ordinary sentence into parts, and accounts for every word of it.

A *mark* is a phrase that can stand anywhere in a clause: whom it reaches, how long it lasts, when it happens. Marks are
taken out first, so word order does not matter. What is left of each clause has to be a known *core*, from end to end.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tracker.importing.clauses.written import Unread

MAX_SENTENCE = 500
_FIRST_MARK = 0xE000  # a mark is replaced by one character of the private use area
_MARK = "[\ue000-\uf8ff]"
_JOINT = re.compile(
    r"(,? (?:а также|а затем|и затем|после чего|затем|and then|then|and|plus|but|и|а|но) |,? (?=(?:или|or) )|[,;:] )"
)


class Mark(NamedTuple):
    slot: str
    value: str
    words: str
    leads: bool = False  # it stands before the core


@dataclass
class Part:
    """One clause: its kind of core, that core's named groups, and the marks that stood in it."""

    kind: str
    words: str
    groups: dict[str, str] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)

    def values(self, slot: str) -> list[str]:
        return list(dict.fromkeys(mark.value for mark in self.marks if mark.slot == slot))

    def value(self, slot: str) -> str:
        """Return the slot's value, or "". Two different ones cannot be read."""
        values = self.values(slot)
        if len(values) > 1:
            raise Unread
        return values[0] if values else ""


@dataclass(frozen=True)
class Grammar:
    """Patterns in the order in which they are tried. Their upper-case words stand for the patterns in `macros`.

    A mark is (slot, value, pattern), and `#` in its value stands for the pattern's group `n`. A mark with no slot is
    filler. A core is (kind, pattern).
    """

    macros: Mapping[str, str]
    marks: Iterable[tuple[str, str, str]]
    cores: Iterable[tuple[str, str]]

    def parts(self, text: str) -> list[Part]:
        """Return the parts of a normalised sentence. A part of the kind "" has only marks."""
        if len(text) > MAX_SENTENCE or re.search(_MARK, text):
            raise Unread
        marked, marks = self.marked(text)
        pieces = _JOINT.split(marked)
        parts = []
        start = 0
        while start < len(pieces):
            # A core may have joints inside it, so the longest one wins.
            for end in range(min(len(pieces), start + 7), start, -2):
                if part := self._part("".join(pieces[start:end]), marks, whole=end == start + 1):
                    break
            else:
                raise Unread
            parts.append(part)
            start = end + 1
        return parts

    def marked(self, text: str) -> tuple[str, list[Mark]]:
        """Return the text with a character in place of each mark, and the marks."""
        marks: list[Mark] = []
        for slot, value, pattern in self._marks:
            while found := pattern.search(text):
                marks.append(Mark(slot, value.replace("#", found.groupdict().get("n") or "1"), found[0]))
                text = text[: found.start()] + chr(_FIRST_MARK + len(marks) - 1) + text[found.end() :]
        return re.sub(rf"\(({_MARK}(?: {_MARK})*)\)", r"\1", text), marks

    def _part(self, text: str, marks: list[Mark], whole: bool) -> Part | None:
        core = " ".join(re.sub(_MARK, " ", text).split()).replace(" ,", ",")
        opening = len(text) - len(re.sub(rf"^(?:{_MARK}| )+", "", text))
        own = [
            marks[ord(found[0]) - _FIRST_MARK]._replace(leads=found.start() < opening)
            for found in re.finditer(_MARK, text)
        ]
        own = [mark for mark in own if mark.slot]
        if not core:
            return Part("", "", {}, own) if whole else None
        for kind, pattern in self._cores:
            if found := pattern.fullmatch(core):
                groups = {key.rstrip("_"): words for key, words in found.groupdict().items() if words}
                return Part(kind, core, groups, own)
        return None

    @cached_property
    def _marks(self) -> list[tuple[str, str, re.Pattern[str]]]:
        return [
            (slot, value, re.compile(rf"(?<![\w-])(?:{self._expanded(pattern)})(?![\w'-])"))
            for slot, value, pattern in self.marks
        ]

    @cached_property
    def _cores(self) -> list[tuple[str, re.Pattern[str]]]:
        return [(kind, re.compile(self._expanded(pattern))) for kind, pattern in self.cores]

    def _expanded(self, pattern: str) -> str:
        names = "|".join(sorted(self.macros, key=len, reverse=True))
        return re.sub(names, lambda name: f"(?:{self._expanded(self.macros[name[0]])})", pattern)
