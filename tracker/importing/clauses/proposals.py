"""What is proposed for a sentence that was not read."""

from collections.abc import Callable, Iterable

from tracker.importing.clauses.words import as_sentence
from tracker.importing.result import Fix

MAX_FIXES = 4


def fixes_for(sentence: str, clauses: Iterable[str], is_read: Callable[[str], bool]) -> tuple[Fix, ...]:
    """Return the first few of the proposed clauses that would be read in the sentence's place."""
    replacements = dict.fromkeys(map(as_sentence, clauses))
    return tuple(Fix(sentence, text) for text in replacements if is_read(text))[:MAX_FIXES]
