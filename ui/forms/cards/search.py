"""Finding clauses by a few typed words, in either language."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from tracker.engine.names import caseless
from tracker.language import LANGUAGES, _, catalogue
from ui.forms.cards.clauses import Clause

_AMOUNT = re.compile(r"[-+−]?\d\S*|[dдк]\d\S*", re.IGNORECASE)
_STEM = 4  # letters that are enough to know a word with another ending


class Found(NamedTuple):
    """A clause on offer. It may come with an amount, with the id of a card, or with the name of one to define."""

    text: str
    clause: Clause
    amount: str = ""
    card: str = ""
    new_name: str = ""


@cache
def translations(message: str) -> tuple[str, ...]:
    """Return a message in every language."""
    return tuple(catalogue(code).gettext(message) for code in LANGUAGES) if message else ()


def search(typed: str, clauses: Sequence[Clause], titles: Callable[[str], Mapping[str, str]]) -> list[Found]:
    """Return what the text may mean, best first. `titles` gives the cards of a kind that a clause can name."""
    amount = next((word for word in typed.split() if _AMOUNT.fullmatch(word)), "")
    name = " ".join(word for word in typed.split() if word != amount)
    wanted = _words(name)
    if not wanted:
        return [Found(clause.label, clause, amount) for clause in clauses]
    ranked = sorted(_matches(wanted, clauses, titles), key=lambda match: match[0])
    found = [match._replace(amount=amount) for _rank, match in ranked]
    for clause in clauses:
        if clause.kind and caseless(name) not in map(caseless, titles(clause.kind).values()):
            text = _("{clause}: define “{name}”…").format(clause=clause.label, name=name)
            found.append(Found(text, clause, amount, new_name=name))
    return found


def _matches(
    wanted: Sequence[str], clauses: Sequence[Clause], titles: Callable[[str], Mapping[str, str]]
) -> Iterator[tuple[int, Found]]:
    """Yield each match with its rank: by its title, by a card's name, by its other words, and then by stems."""
    stems = [word[: max(_STEM, len(word) - 3)] for word in wanted]
    for clause in clauses:
        own = _words(*translations(clause.title))
        others = own + _words(*translations(clause.words))
        for rank, sought, words in ((0, wanted, own), (2, wanted, others), (4, stems, others)):
            if _has_all(sought, words):
                yield rank, Found(clause.label, clause)
                break
        for id_, title in titles(clause.kind).items() if clause.kind else ():
            name = _words(title)
            if _has_all(stems, own + name) and any(_has_all([stem], name) for stem in stems):
                yield 1 if _has_all(wanted, own + name) else 3, Found(f"{clause.label}: {title}", clause, card=id_)


def _words(*texts: str) -> list[str]:
    return re.findall(r"\w+", " ".join(texts).casefold().replace("ё", "е"))


def _has_all(beginnings: Sequence[str], words: Sequence[str]) -> bool:
    return all(any(word.startswith(beginning) for word in words) for beginning in beginnings)
