"""Finding, in the pasted text, the sentence that a proposal replaces."""

import re

from tracker.importing.result import Fix

# What may stand between two words that were read as neighbours: spaces, a line break, and marks of emphasis or a quote.
_MARK = r"(?:[*_`\xad\u200b-\u200f\u2060]|</?\w{1,6}>|\[/?[biu]\])"
_GAP = rf"(?:[\s>]|{_MARK})+"


def span_of(fix: Fix, text: str, line: int) -> tuple[int, int] | None:
    """Return where the sentence first stands from this line on, which is counted from 1."""
    start = sum(len(earlier) + 1 for earlier in text.split("\n")[: max(line - 1, 0)])
    words = (f"{_MARK}*".join(map(re.escape, re.findall(r"\w+|\W", word))) for word in fix.sentence.split())
    # A whole sentence is preferred to the same words inside another.
    pattern = _GAP.join(words)
    opening = r"(?<![\w,] )(?<!\w)"
    found = re.compile(opening + pattern).search(text, start) or re.compile(pattern).search(text, start)
    return found.span() if found and pattern else None
