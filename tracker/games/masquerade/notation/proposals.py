"""The clauses that are nearest to a sentence which was not read, with its numbers filled in."""

import re
from collections.abc import Iterator

from tracker.games.masquerade.rules.terms import WOUND_NAMES
from tracker.importing.clauses.words import normalised
from tracker.language import _

_NEAREST = (
    (r"урон|ран[аыуи]|повреж|damag|wound", "deals {amount} damage ({wound} wounds)"),
    (r"леч|исцел|heal|mend", "heals {amount} ({wound} wounds)"),
    (r"пь[ею]|пив|сос|сас|drain|drink|suck|feed", "drains {amount} blood"),
    (r"кров|\bвр\b|blood", "costs {count} blood"),
    (r"псв|вол[яию]|willpower", "costs {count} Willpower"),
    (r"перезар|откат|cooldown|recharg", "cooldown {count}"),
    (r"(?:игнор|пробив|сквозь|минуя|обход|ignor|pierc|bypass|through).*(?:брон|поглощ|armou?r|soak)", "ignores armour"),
)
_WOUNDS = {"light": "легк|light", "heavy": "тяжел|аггр|heavy|aggrav"}


def nearest_clauses(sentence: str) -> Iterator[str]:
    text = normalised(sentence)
    wound = next((kind for kind, words in _WOUNDS.items() if re.search(words, text)), "medium")
    for words, message in _NEAREST:
        if found := re.search(words, text):
            numbers = sorted(re.finditer(r"\d{1,4}", text), key=lambda number: abs(number.start() - found.start()))
            count = numbers[0][0] if numbers else "1"
            yield _(message).format(amount=count, count=count, wound=_(WOUND_NAMES[wound]))
