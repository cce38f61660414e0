"""Reads back Masquerade's own clauses, as `writing` and `views.describe` word them."""

import re

from tracker.games.masquerade.notation.ratings import check_of, known_rating
from tracker.games.masquerade.notation.writing import ABILITY, AUTOMATIC, CLAWS, NUMBERS, TARGETS, WOUNDS
from tracker.games.masquerade.rules.conditions import CONDITIONS
from tracker.games.masquerade.rules.disciplines import Discipline, discipline_key
from tracker.games.masquerade.rules.terms import WOUND_NAMES
from tracker.games.masquerade.rules.weapons import Effect, ability_key
from tracker.importing.clauses.definitions import Definitions
from tracker.importing.clauses.written import Fields, Unread, WrittenReader, card_fields, dice, key_of, match, whole
from tracker.language import _

_AMOUNTS = {
    "damage": "deals {amount} damage ({wound} wounds)",
    "heal": "heals {amount} ({wound} wounds)",
    "drain": "drains {amount} blood",
    "blood": "blood {amount}",
}
_NAME = re.compile(r"(?!.*\b(?:vs|versus|against|if|and|or|против|если|или|и)\b)[^\W\d][\w '’-]{0,199}", re.IGNORECASE)


class WrittenClause:
    """Reads one clause of a card of some kind. `flags` gets what the GM should be told of it."""

    def __init__(self, kind: str, definitions: Definitions, flags: list[str]) -> None:
        self._kind = kind
        self._flags = flags
        self._shared = WrittenReader(CONDITIONS, definitions.named, self._action, self._level)

    def read(self, clause: str) -> Fields:
        """Return the fields that the clause sets, or raise `Unread`."""
        shared = card_fields(clause)
        if self._kind == "condition":
            return shared if shared.keys() & {"text", "flavour"} else self._shared.condition([clause], Effect)
        return shared or (self._of_a_power(clause) if self._kind == "power" else self._of_a_weapon(clause))

    def _of_a_power(self, clause: str) -> Fields:
        if target := key_of(clause, TARGETS):
            return {"target": target}
        if match(clause, "takes no action"):
            return {"free": True}
        for key, message in (("blood", "costs {count} blood"), ("willpower", "costs {count} Willpower")):
            if found := match(clause, message):
                return {key: whole(found["count"])}
        if found := match(clause, "check: {own} against the target's {other}") or match(clause, "check: {own}"):
            return {"check": check_of(found["own"], found.groupdict().get("other", ""), self._rating)}
        if found := match(clause, "discipline: {discipline}"):
            name, _space, level = found["discipline"].rpartition(" ")
            if _NAME.fullmatch(name):
                return {"discipline": Discipline(discipline_key(name), whole(level, 1))}
        return {"effects": (Effect(**self._shared.effect(clause)),)}

    def _of_a_weapon(self, clause: str) -> Fields:
        for key, message in NUMBERS.items():
            if found := match(clause, message):
                return {key: whole(found["count"], 1 if key == "magazine" else 0)}
        if match(clause, AUTOMATIC):
            return {"automatic": True}
        if match(clause, CLAWS):
            return {"wound": "claws"}
        if found := match(clause, "if it wounds, {effect}"):
            return {"effects": (Effect(**self._shared.effect(found["effect"])),)}
        if found := match(clause, ABILITY):
            return {"ability": self._rating(found["ability"])}
        if found := match(clause, WOUNDS):
            return {"wound": _wound(found["wound"])}
        raise Unread

    def _action(self, text: str) -> Fields | None:
        source = re.search(r"\[(.+?)\]", text)
        plain = text.replace(source[0], "1") if source else text
        for kind, message in _AMOUNTS.items():
            if not (found := match(plain, message)):
                continue
            fields: Fields = {"kind": kind}
            if "wound" in found.groupdict():
                fields["wound"] = _wound(found["wound"])
            if not source:
                return fields | (
                    {"amount": whole(found["amount"])} if kind == "blood" else self._level(found["amount"])
                )
            if found["amount"] not in ("1", "+1"):
                raise Unread
            return fields | self._level(f"= {source[1]}")
        return None

    def _level(self, text: str) -> Fields:
        if not text.startswith("= "):
            return {"dice": dice(text)}
        name = text.removeprefix("= ")
        return {"amount_from": "level" if match(name, "the level") else self._rating(name)}

    def _rating(self, name: str) -> str:
        try:
            return known_rating(name)
        except Unread:
            if not _NAME.fullmatch(name):
                raise
        self._flags.append(_("“{name}” is read as an ability, which is 0 on a sheet that lacks it").format(name=name))
        return ability_key(name)


def _wound(text: str) -> str:
    if kind := key_of(text, WOUND_NAMES):
        return kind
    raise Unread
