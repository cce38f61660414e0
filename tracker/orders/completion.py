"""What may come next in an order, and finding a menu's action by its name."""

from collections.abc import Iterable
from functools import lru_cache, partial
from typing import TypeVar

from tracker.engine.state import Fighter, ordered
from tracker.language import pgettext
from tracker.library.data import LibraryDataOf
from tracker.orders.conditions import names_after, zones_named
from tracker.orders.names import fit, tokens
from tracker.orders.newcomers import names_to_add
from tracker.orders.phrases import ACTIONS, AIMS, scanner_for
from tracker.orders.plan import Fix
from tracker.orders.reader import MAX_LENGTH, OrderContext, subject
from tracker.orders.words import in_both_languages

T = TypeVar("T")

_LATIN, _CYRILLIC = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.<>{}~", "ёйцукенгшщзхъфывапролджэячсмитьбюбюхъё"
_OTHER_LAYOUT = str.maketrans(_CYRILLIC[:33] + _LATIN, _LATIN[:33] + _CYRILLIC)


def completions(context: OrderContext, text: str) -> list[Fix]:
    """Return the order with its unfinished last name completed in each way that fits.

    After a space, return it with each name that may come next.
    """
    if len(text) > MAX_LENGTH:
        return []
    typed = tokens(text)
    starts = [token.start for token in typed[-3:] if token.text.isalpha()]
    fresh = not text or not text[-1].isalnum()
    if fresh:
        starts.append(len(text))
    for start in starts:
        head = text[:start]
        tail = [token.text for token in tokens(text[start:])]
        gap = " " if head and not head[-1].isspace() and not tail else ""
        begun = bool(tail)
        following = context.lookups.get(
            context.state, ("after", head, begun), partial(_following, context, head, begun)
        )
        found = [
            Fix(name.rstrip(":"), f"{head}{gap}{name} ")
            for name, words in following.items()
            if _continues(tail, words, fresh)
        ]
        if found:
            return found
    return []


def actions_named(text: str, actions: Iterable[tuple[str, T]]) -> list[tuple[bool, T]]:
    """Return the actions whose names have all the typed words, best first, each with whether it has no others.

    `actions` pairs each action with its message id.
    """
    typed = _words(text)
    initials = {word[0] for word in typed}
    found = []
    for message, action in actions:
        if not initials <= _initials_of(message):
            continue
        names = _names_of(message)
        fitting = [words for words in names if len(words) >= len(set(typed)) and _has_all(words, typed)]
        if typed and fitting:
            # The exact name ranks first, then one that starts with the first typed word, then the shortest.
            rank = min((words != typed, not fit(typed[0], words[0]), len(words)) for words in fitting)
            found.append((rank, action))
    found.sort(key=lambda ranked: ranked[0])
    return [(not inexact, action) for (inexact, _starts_otherwise, _length), action in found]


def after_the_names(context: OrderContext, text: str) -> str:
    """Return what follows the fighters that the text begins with, or an empty string if it begins with none."""
    subjects, start = subject(scanner_for(context.rules, context.state, text[:MAX_LENGTH]), 0)
    return text[start:] if subjects and all(phrase.value.sure for phrase in subjects) else ""


def in_other_layout(text: str) -> str:
    """What the same keys would have typed under the other keyboard layout."""
    return text.lower().translate(_OTHER_LAYOUT)


@lru_cache(maxsize=2048)
def _names_of(message: str) -> list[list[str]]:
    return [_words(name.replace("&", "")) for name in in_both_languages(message)]


@lru_cache(maxsize=2048)
def _initials_of(message: str) -> set[str]:
    return {word[0] for words in _names_of(message) for word in words}


def _words(text: str) -> list[str]:
    return [token.text for token in tokens(text) if token.text.isalnum()]


def _has_all(words: list[str], typed: list[str]) -> bool:
    return all(any(fit(typed_word, word) for word in words) for typed_word in typed)


def _following(context: OrderContext, head: str, begun: bool) -> dict[str, list[str]]:
    """Return each name that may follow `head`, with its words."""
    names = (*_expected(context, head), *_conditions(context, head, begun))
    return {name: [token.text for token in tokens(name.rstrip(":"))] for name in names}


def _continues(tail: list[str], words: list[str], fresh: bool) -> bool:
    """Whether a name's `words` complete those in `tail`. `fresh` means that the last of them is finished."""
    if not tail:
        return True
    if fresh:
        return len(words) > len(tail) and words[: len(tail)] == tail
    *done, last = tail
    return len(words) >= len(tail) and words[: len(done)] == done and words[len(done)].startswith(last)


def _conditions(context: OrderContext, head: str, begun: bool) -> list[str]:
    """Return the conditions that may follow `head`. The library's wait for a letter, so that the list stays short."""
    scanner = scanner_for(context.rules, context.state, head)
    subjects, start = subject(scanner, 0)
    bearers = [id_ for phrase in subjects for id_ in phrase.value.ids]
    if not subjects:
        zones, start = zones_named(scanner, 0)
        bearers = [id_ for phrase in zones for id_ in phrase.value] or list(context.selected)
    if not (bearers and (head.strip() or begun)):
        return []
    return names_after(scanner, context.data() if begun else LibraryDataOf(), bearers, start)


def _actions(context: OrderContext, who: Fighter) -> list[str]:
    offers = sorted(context.rules.offers(context.state, who), key=lambda offer: bool(offer.refusal))
    return [
        *(offer.title for offer in offers if offer.group != "reserve"),
        *(context.state.name_of(offer.draft.card) for offer in offers if offer.draft.card),
        pgettext("order", "withdraw"),
        pgettext("order", "re-aim"),
        pgettext("order", "put"),
        pgettext("order", "repeat"),
        pgettext("order", "improvise"),
    ]


def _expected(context: OrderContext, head: str) -> list[str]:
    """Return the names and keywords that may follow `head`."""
    rules, state = context.rules, context.state
    scanner = scanner_for(rules, state, head)
    roster = ordered(state.fighters)
    first = scanner.phrase(0)
    if first and first.kind == "add":
        done = any(phrase.kind not in ("number", "count") for phrase in scanner.phrases(first.end))
        return [] if done else names_to_add(context.known_fighters())

    subjects, start = subject(scanner, 0, bool(context.selected))
    ids = subjects[0].value.ids if subjects else context.selected
    who = state.fighters.get(ids[0]) if ids else None
    if first is None:
        names = [fighter.name for fighter in roster] + [side.name for side in ordered(state.sides)]
        return [*(f"{name}:" for name in names), *(_actions(context, who) if who else ()), pgettext("order", "add")]

    kinds = [phrase.kind for phrase in scanner.phrases(start)]
    last = max((at for at, kind in enumerate(kinds) if kind in ("and", "then")), default=-1)
    clause = set(kinds[last + 1 :])
    if (
        who is None
        or "negation" in kinds
        or ("unknown" in kinds and not clause & {*ACTIONS})
        or clause & {"amount", "number", "improvise", "repeat"}
    ):
        return []
    if clause & {*AIMS, "air", "ground", "self"}:
        return [pgettext("order", "after moving")] if scanner.grammar.late_beat and "late" not in clause else []
    if not clause & {*ACTIONS, "to", "put", "aim"}:
        return _actions(context, who)
    enemies_first = sorted(roster, key=lambda fighter: fighter.side == who.side)
    fighters = [fighter.name for fighter in enemies_first if fighter is not who]
    zones = [zone.name for zone in ordered(state.zones)]
    if rules.has_air:
        zones.append(pgettext("order", "air"))
    return zones + fighters if "put" in clause else fighters + zones
