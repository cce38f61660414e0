"""Reading the names of ratings, and a check that is made of them."""

import re
from collections.abc import Callable

from tracker.games.masquerade.rules.conditions import ATTRIBUTES
from tracker.games.masquerade.rules.disciplines import DISCIPLINES, discipline_key
from tracker.games.masquerade.rules.weapons import ABILITIES, Check, ability_key
from tracker.importing.clauses.words import stem
from tracker.importing.clauses.written import Unread, key_of, whole
from tracker.language import N_, catalogue

_TITLES = {**ATTRIBUTES, "willpower": N_("Willpower"), **ABILITIES}
_RUSSIAN = catalogue("ru")
_STEMS = {
    **{stem(_RUSSIAN.gettext(title)): _RUSSIAN.gettext(title).casefold() for title in DISCIPLINES.values()},
    **{stem(_RUSSIAN.gettext(title)): key for key, title in _TITLES.items()},
    **dict.fromkeys(map(stem, ("воля", "сила воли", "псв", "will")), "willpower"),
    stem("стрельба"): "firearms",
    "armor": "armour",
}


def known_rating(text: str) -> str:
    """Return the key of an attribute, Willpower, a usual ability or a usual discipline, in any grammatical case."""
    if key := key_of(text, _TITLES) or _STEMS.get(stem(text)):
        return key
    if discipline_key(text) in DISCIPLINES:
        return ability_key(text)
    raise Unread


def check_of(own: str, other: str, rating: Callable[[str], str] = known_rating) -> Check:
    """Read the two sums of a check. The user's may end in a bonus."""
    bonus = 0
    if found := re.search(r"(?:^|[-−+] ?)\d+$", own):
        own, bonus = own[: found.start()].strip(), whole(found[0])
    add, against = ([name.strip() for name in text.split("+")] if text else [] for text in (own, other))
    return Check(add=tuple(map(rating, add)), against=tuple(map(rating, against)), bonus=bonus)
