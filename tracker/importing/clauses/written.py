"""Reads back the clauses that `tracker.engine.describing` writes, by matching its own messages in every language."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from tracker.engine.describing import ABSORBS, AREAS, AURAS, BANS, MOMENTS, ONLY, PIERCES, SWITCHES
from tracker.engine.dice import Dice
from tracker.engine.in_force import ConditionRules
from tracker.errors import InputError
from tracker.importing.clauses.definitions import Kind
from tracker.importing.clauses.words import QUOTED, quoted, split_outside_quotes, unquoted
from tracker.language import LANGUAGES, N_, _, catalogue

K = TypeVar("K")
Fields = dict[str, Any]  # of a record that is being built

_OWN_WORDS = {"text": N_("reminder: {name}"), "flavour": N_("flavour: {name}")}
_HOLES = {"count": r"\d{1,4}", "hp": r"\d{1,4}", "ap": r"\d{1,4}", "name": QUOTED, "amount": r"[-−+\d][-−+\ddдк ]*"}
_catalogue = cache(catalogue)


class Unread(Exception):
    """The text is not wholly understood, so none of it may be applied."""


@cache
def _patterns(message: str, plural: str) -> list[re.Pattern[str]]:
    wordings = dict.fromkeys(
        _catalogue(code).ngettext(message, plural, count) if plural else _catalogue(code).gettext(message)
        for code in LANGUAGES
        for count in (1, 2, 5)
    )
    escaped = (re.sub("[её]", "[её]", re.escape(wording)) for wording in wordings)
    return [re.compile(re.sub(r"\\\{(\w+)\\\}", _hole, text), re.IGNORECASE) for text in escaped]


def _hole(found: re.Match[str]) -> str:
    return f"(?P<{found[1]}>{_HOLES.get(found[1], '.+')})"


def match(text: str, message: str, plural: str = "") -> re.Match[str] | None:
    """Match the whole text against a message in any language. The groups are the message's placeholders."""
    return next(filter(None, (pattern.fullmatch(text) for pattern in _patterns(message, plural))), None)


def key_of(text: str, messages: Mapping[K, str]) -> K | None:
    return next((key for key, message in messages.items() if match(text, message)), None)


def dice(text: str) -> Dice:
    if re.fullmatch(r"\d+ ?[-−] ?\d+", text):
        raise Unread  # a span of numbers, not a difference
    try:
        return Dice.parse(text)
    except InputError:
        raise Unread from None


def whole(text: str, least: int = -9999, most: int = 9999) -> int:
    digits = text.replace("−", "-").replace(" ", "")
    if not re.fullmatch(r"[+-]?\d{1,4}", digits) or not least <= int(digits) <= most:
        raise Unread
    return int(digits)


def own_words(text: str, flavour: str) -> list[str]:
    """Write a reminder and flavour as clauses, which `card_fields` reads back."""
    words = {"text": text, "flavour": flavour}
    return [_(message).format(name=quoted(words[key])) for key, message in _OWN_WORDS.items() if words[key]]


def card_fields(clause: str) -> Fields:
    """Return the fields that a clause of any game's card sets. There are none if it is another clause."""
    if match(clause, PIERCES):
        return {"pierces": True}
    if key := key_of(clause, {"per_round": "once a round", "per_fight": "once a fight"}):
        return {key: 1}
    if found := match(clause, "cooldown {count}"):
        return {"cooldown": int(found["count"])}
    for key, period in (("per_round", "round"), ("per_fight", "fight")):
        if found := match(clause, f"{{count}} time a {period}", f"{{count}} times a {period}"):
            return {key: whole(found["count"], 1)}
    for key, message in _OWN_WORDS.items():
        if found := match(clause, message):
            return {key: unquoted(found["name"])}
    return {}


@dataclass(frozen=True)
class WrittenReader:
    """The reverse of a `Describer`. Its methods raise `Unread`."""

    rules: ConditionRules[Any, Any]
    find: Callable[[Kind, str], str]  # the id for a name, or ""
    action: Callable[[str], Fields | None]  # reads one of the game's own effects, with no place and no test
    level: Callable[[str], Fields] = lambda text: {"dice": dice(text)}

    def named(self, kind: Kind, name: str) -> str:
        if id_ := self.find(kind, unquoted(name)):
            return id_
        raise Unread

    def effect(self, clause: str) -> Fields:
        """Return the fields of an effect, with its place and tests."""
        text, *tests = split_outside_quotes(clause, ", ")
        fields: Fields = {}
        # A comma may also belong to the effect's words, or to those of a test.
        while tests and not (fields := self._tests(tests)):
            text += f", {tests.pop(0)}"
        places = {"on the zone: {effect}": "zone", "on the bearer: {effect}": "self", "on oneself: {effect}": "self"}
        for message, place in places.items():
            if found := match(text, message):
                text = found["effect"]
                fields["on"] = place
        return fields | (self.action(text) or self._applying(text))

    def condition(self, clauses: list[str], effect: Callable[..., Any]) -> Fields:
        """Return the fields of a condition. `effect` makes the game's record from an effect's fields."""
        fields: Fields = {}
        for clause in clauses:
            for key, value in self._trait(clause, effect).items():
                if key == "modifiers":
                    value = fields.get(key, {}) | value
                elif key == "forbids":
                    value = fields.get(key, ()) + value
                elif key in fields:
                    raise Unread
                fields[key] = value
        return fields

    def _trait(self, clause: str, effect: Callable[..., Any]) -> Fields:
        for field, messages in (("aura", AURAS), ("absorbs", ABSORBS), ("only", ONLY)):
            if key := key_of(clause, messages):
                return {field: key}
        if ban := key_of(clause, BANS):
            return {"forbids": (ban,)}
        if switch := key_of(clause, SWITCHES):
            return {switch: True}
        found = match(clause, "{what} {amount} per level")
        if found and (modifier := key_of(found["what"], self.rules.modifiers)):
            return {"modifiers": {modifier: whole(found["amount"])}}
        if found := match(clause, "grants {names}"):
            return {"grants": tuple(self.named("card", name) for name in split_outside_quotes(found["names"], ", "))}
        tests = self._tests([clause])
        if tests and set(tests.values()) <= self.rules.tests.keys():
            return tests
        opening, _colon, effects = clause.partition(": ")
        listed = [] if match(effects, "the reminder comes up") else split_outside_quotes(effects, "; ")
        return _moment(opening) | {"effects": tuple(effect(**self.effect(text)) for text in listed)}

    def _tests(self, pieces: list[str]) -> Fields:
        """Read pieces that were parted by commas as "if", "unless" or both. Return nothing if they are not."""
        text = ", ".join(pieces)
        if found := match(text, "unless {test}"):
            return {"unless": self._test(found["test"])}
        if found := match(pieces[0], "if {test}"):
            rest = self._tests(pieces[1:]) if pieces[1:] else {}
            if pieces[1:] and set(rest) != {"unless"}:
                raise Unread
            return {"only_if": self._test(found["test"])} | rest
        return {}

    def _test(self, text: str) -> str:
        if key := key_of(text, {key: test.label for key, test in self.rules.tests.items()}):
            return key
        if found := match(text, "under {name}"):
            return self.named("condition", found["name"])
        raise Unread

    def _applying(self, text: str) -> Fields:
        if found := match(text, "removes {name}"):
            return {"kind": "remove", "condition": self.named("condition", found["name"])}
        words = text.split(" ")
        for count in range(min(len(words), 40), 1, -1):
            opening = " ".join(words[:count])
            if found := match(opening, "applies {name} at the same level"):
                level: Fields = {"amount_from": "level"}
            elif found := match(opening, "applies {name} (level {level})"):
                level = self.level(found["level"])
            elif found := match(opening, "applies {name}"):
                level = {"dice": Dice(bonus=1)}
            else:
                continue
            limits = self._limits(" ".join(words[count:]))
            return {"kind": "apply", "condition": self.named("condition", found["name"])} | level | limits
        raise Unread

    def _limits(self, text: str) -> Fields:
        limits: Fields = {}
        more = ("for this round and {count} more round", "for this round and {count} more rounds")
        for part in filter(None, re.split(" (?:or|или) ", text)):
            ends = key_of(part, {0: "until the end of this round", 1: "until the end of the next round"})
            if ends is not None:
                limits["rounds"] = ends
            elif found := match(part, *more):
                limits["rounds"] = int(found["count"])
            elif found := match(part, "for {count} turn", "for {count} turns"):
                limits["turns"] = whole(found["count"], 1)
            elif found := match(part, "for {count} attack", "for {count} attacks"):
                limits["uses"] = whole(found["count"], 1)
            else:
                raise Unread
        if limits.keys() - {self.rules.limit, "uses"}:
            raise Unread
        return limits


def _moment(text: str) -> Fields:
    if match(text, "when the bearer is attacked, to the attacker"):
        return {"when": "attacked"}
    words, _bracket, whom = text.removesuffix(")").partition(" (")
    moment, area = key_of(words, MOMENTS), key_of(whom, AREAS)
    if not moment or (whom and not area):
        raise Unread
    return {"when": moment, "area": area or False}
