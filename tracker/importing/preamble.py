"""The text that stands before the first card, and so is part of none."""

import re

from tracker.importing.result import Note
from tracker.importing.text import excerpt
from tracker.language import _

_MARKS = re.compile(r"\[[^\[\]]{0,70}\]|</?\w{1,8}>|^```.*|^\W*(?:карта|card|название|name):\W*$", re.IGNORECASE)


def notes_on_preamble(text: str, line: int, name: str) -> list[Note]:
    """Return a note for each line with words before the first card, whose name is on `line` or above it."""
    lines = [" ".join(written.split()) for written in text.split("\n", line)[:line]]
    start = next((index for index in reversed(range(len(lines))) if name in lines[index]), line - 1)
    lead, found, _rest = lines[start].partition(name)
    message = _("“{text}” belongs to no card, and is left out")
    return [
        Note(_("line {line}").format(line=number), message.format(text=excerpt(words.strip())), line=number)
        for number, words in enumerate([*lines[:start], lead if found else ""], 1)
        if re.search(r"[^\W\d_]", _MARKS.sub("", words))
    ]
