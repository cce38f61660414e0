"""Finding cards among other text. One starts a line with `Name (kind)`, and runs to a blank line or the next."""

import re
from typing import NamedTuple

from tracker.engine.records import MAX_NAME
from tracker.errors import InputError
from tracker.games.masquerade.notation.wordings import KIND_WORDS, opens_a_power
from tracker.games.masquerade.notation.writing import KINDS
from tracker.importing.clauses.words import QUOTED, unquoted
from tracker.importing.clauses.written import key_of
from tracker.importing.text import fold
from tracker.language import _

MAX_CARDS = 1_000
MAX_TEXT = 1_000_000

_BULLET = re.compile(r"^\s*(?:[-*•–—>]|#+|\d{1,3}[.)])\s+")
_HEAD = re.compile(
    rf"(?P<name>{QUOTED}|[^()\t;]{{0,{MAX_NAME}}})\s?\((?P<inside>[^()]{{1,300}})\)[ .:–—-]*(?P<body>.*)"
)
# A card of a kind that is not known. Its sentences must not go to the card above it.
_LIKE_A_HEAD = re.compile(r"[A-ZА-ЯЁ][^\W\d]*(?:[ -][^\W\d]+){0,3} \([^()]{1,300}\)(?::| [-–—])? [A-ZА-ЯЁ+]")


class CardText(NamedTuple):
    line: int
    name: str
    kind: str  # "power", "condition" or a kind of weapon
    head: list[str]  # the rest of what its brackets hold
    lines: list[str]
    beyond: list[int]  # the numbers of the lines after its end that belong to no card


def find_cards(text: str) -> tuple[list[CardText], list[int]]:
    """Return the cards in the text, and the numbers of the lines where a kind has no name before it."""
    if len(text) > MAX_TEXT:
        raise InputError(_("the text is longer than the limit of {count} characters").format(count=MAX_TEXT))
    cards: list[CardText] = []
    nameless = []
    ended = False
    for number, written in enumerate(text.split("\n"), 1):
        line = _BULLET.sub("", written).replace("**", "").strip()
        card = _card_at(number, line)
        if card and card.name:
            cards.append(card)
            ended = False
        elif card:
            nameless.append(number)
            ended = True
        elif not line:
            ended = ended or bool(cards and cards[-1].lines)
        elif cards and (ended or _LIKE_A_HEAD.match(line)):
            ended = True
            cards[-1].beyond.append(number)
        elif cards:
            cards[-1].lines.append(line)
    if len(cards) > MAX_CARDS:
        raise InputError(_("it has more than {count} cards").format(count=MAX_CARDS))
    return cards, nameless


def _card_at(number: int, line: str) -> CardText | None:
    if not (found := _HEAD.fullmatch(line)):
        return None
    first, *rest = (piece.strip() for piece in re.split("[,;]", found["inside"]))
    spelled = (kind for kind, words in KIND_WORDS.items() if re.fullmatch(words, fold(first)))
    kind = key_of(first, KINDS) or next(spelled, "")
    if not kind and opens_a_power(first):
        kind, rest = "power", [first, *rest]
    name = unquoted(found["name"].strip())
    if not kind or len(name) > MAX_NAME:
        return None
    return CardText(number, name, kind, list(filter(None, rest)), [found["body"]] if found["body"] else [], [])
