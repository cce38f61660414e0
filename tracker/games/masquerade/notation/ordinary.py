"""Reads a sentence as people word it. It is understood whole, or not at all."""

import re
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.games.masquerade.notation.ratings import check_of, known_rating
from tracker.games.masquerade.notation.wordings import ACTS, GRAMMAR, MODIFIERS
from tracker.games.masquerade.rules.disciplines import DISCIPLINES, Discipline, discipline_key
from tracker.games.masquerade.rules.weapons import ABILITIES, Condition, Effect, Weapon
from tracker.importing.clauses.definitions import Definitions
from tracker.importing.clauses.grammar import Mark, Part
from tracker.importing.clauses.usual import USUAL
from tracker.importing.clauses.words import normalised
from tracker.importing.clauses.written import Fields, Unread, dice, whole
from tracker.language import _

_POWER_FACTS = ("blood", "willpower", "free", "check", "discipline")
_WEAPON_FACTS = ("modifier", "table_damage", "magazine", "automatic", "claws", "wounds", "ability", "rating")
_LIMITS = ("cooldown", "per_round", "per_fight", "pierces")
_HARMFUL = ("damage", "drain", "lose", "lowers", "Stunned", "Rooted", "attacking")
_REVERSED_CHECK = re.compile(
    r"\b(?:target|victim|enemy|цели|жертвы|противника|врага)\b.* (?:против|against|vs|versus)\b"
    r"|\b(?:против|against|vs|versus)\b[^,;]* (?:your|ваш\w+|the user's)\b"
)
_TESTS = {"if": "only_if", "unless": "unless"}


class Aimed(NamedTuple):
    """An effect whose place depends on the rest of its card. `whom` is "self", "target", or "" if it is not said."""

    effect: Effect
    whom: str
    harmful: bool


class OrdinarySentence:
    """Reads one sentence of the card `name`. `flags` gets what had to be assumed."""

    def __init__(self, name: str, kind: str, definitions: Definitions, flags: list[str]) -> None:
        self._name = name
        self._kind = kind
        self._definitions = definitions
        self._flags = flags

    def read(self, sentence: str) -> list[Fields]:
        """Return the fields that each of its clauses sets, or raise `Unread`."""
        text = normalised(sentence)
        if _REVERSED_CHECK.search(text):
            raise Unread
        parts = GRAMMAR.parts(text)
        if self._kind not in ("power", "condition") and all(_is_only_a_wound(part) for part in parts):
            return [{"wound": part.value("wound")} for part in parts]
        parts = _with_shared_marks(parts)
        said = []
        for index, part in enumerate(parts):
            bare_price = part.kind in ("blood", "willpower") and "pays" not in part.groups
            if bare_price and index and parts[index - 1].kind not in _POWER_FACTS:
                raise Unread
            if _names_another_party(part):
                raise Unread
            if self._kind == "condition":
                said.append(self._of_a_condition(part))
            elif part.kind in (*_POWER_FACTS, *_WEAPON_FACTS, *_LIMITS):
                said.append(self._fact(part))
            else:
                said.append({"effects": (self._of_a_card(part),)})
        return said

    def _fact(self, part: Part) -> Fields:
        kind, groups = part.kind, part.groups
        if kind not in (*_LIMITS, *(_POWER_FACTS if self._kind == "power" else _WEAPON_FACTS)):
            raise Unread
        if kind == "table_damage" and self._kind not in ("firearm", "explosive"):
            raise Unread
        _allow(part, *{"check": ("whom",), "wounds": ("wound",)}.get(kind, ()))
        match kind:
            case "free" | "pierces" | "automatic":
                return {kind: True}
            case "claws":
                return {"wound": "claws"}
            case "wounds" if part.value("wound"):
                return {"wound": part.value("wound")}
            case "check":
                return {"check": check_of(groups["own"], groups.get("other", ""))}
            case "ability" | "rating" if known_rating(groups["name"]) in ABILITIES:
                return {"ability": known_rating(groups["name"])}
            case "discipline" if "said" in groups or discipline_key(groups["name"]) in DISCIPLINES:
                level = int(groups["n"]) if groups["n"].isdigit() else len(groups["n"])
                if "said" in groups and discipline_key(groups["name"]) not in DISCIPLINES:
                    self._flags.append(_("“{name}” is read as a discipline").format(name=groups["name"]))
                return {"discipline": Discipline(discipline_key(groups["name"]), level)}
            case "wounds" | "ability" | "rating" | "discipline":
                raise Unread
        return {kind: whole(groups.get("n", "1"), 1 if kind.startswith("per_") else 0)}

    def _of_a_condition(self, part: Part) -> Fields:
        when, whom = part.value("when"), part.value("whom")
        if not when:
            _allow(part, "whom")
            if whom == "attacker" or "amount" in part.groups:
                raise Unread
            return {"stacks": True} if part.kind == "stacks" else _traits(part)
        _allow(part, "when", "whom", "wound", "lasts", "uses")
        # A blow has two parties, so its trigger has to say which of them is meant.
        other = {"hits": "target", "attacked": "attacker"}.get(when)
        if whom not in (("self", "bearer", other) if other else ("self", "bearer", "target", "")):
            raise Unread
        effect = self._effect(part)
        return {"when": when, "effects": (replace(effect, on="self") if other and whom != other else effect,)}

    def _of_a_card(self, part: Part) -> Aimed:
        _allow(part, "whom", "wound", "lasts", "uses", *_TESTS, "passed" if self._kind == "power" else "wounding")
        whom = part.value("whom")
        tests = {field: part.value(slot) for slot, field in _TESTS.items() if part.value(slot)}
        harmful = part.kind in _HARMFUL or part.groups.get("n", "").startswith("-")
        # A test is asked of whoever the effect reaches, and these words ask it of the target.
        if whom in ("bearer", "attacker") or (tests and (whom == "self" or not (whom or harmful))):
            raise Unread
        if ("gets" in part.groups or part.kind == "lose") and not whom:
            raise Unread
        effect = replace(self._effect(part), **tests)
        if effect.dice.count or (effect.kind == "damage" and self._kind != "power"):
            raise Unread
        return Aimed(effect, whom, harmful)

    def _effect(self, part: Part) -> Effect:
        kind, groups = part.kind, part.groups
        if part.value("wound") and kind not in ("damage", "heal"):
            raise Unread
        if kind not in ("damage", "heal", "drain", "gain", "lose", "remove"):
            return self._applying(part)
        if part.value("lasts") or part.value("uses"):
            raise Unread
        if kind == "remove":
            return Effect("remove", condition=self._named(groups["name"]))
        if kind in ("gain", "lose"):
            return Effect("blood", amount=whole(groups["n"]) * (1 if kind == "gain" else -1))
        fields: Fields = {"kind": kind}
        fields |= (
            {"amount_from": known_rating(groups["rating"])} if "rating" in groups else {"dice": dice(groups["amount"])}
        )
        if wound := part.value("wound"):
            fields["wound"] = wound
        elif kind != "drain":
            self._flags.append(_("no kind of wound is given, so it is medium"))
        return Effect(**fields)

    def _applying(self, part: Part) -> Effect:
        if part.kind == "apply":
            id_ = self._named(part.groups["name"])
        else:
            usual = "Shield" if part.kind == "block" else part.kind
            name = _(usual) if usual in USUAL else self._name
            card = Weapon(id="", name=name, condition=Condition(**_traits(part)))
            id_ = self._definitions.define(card, self._name)
        lasts, uses = part.value("lasts"), part.value("uses")
        turns = int(lasts) if lasts.isdigit() else None
        if lasts in ("this", "next", "later"):
            turns = 1
            words = next(mark.words for mark in part.marks if mark.slot == "lasts")
            self._flags.append(_("“{text}” is read as 1 turn of the bearer").format(text=words))
        elif not (lasts or uses):
            self._flags.append(_("no duration is given, so the condition stays for the whole fight"))
        level = dice(part.groups["amount"]) if "amount" in part.groups else Dice(bonus=1)
        return Effect("apply", level, condition=id_, turns=turns, uses=int(uses) if uses else None)

    def _named(self, name: str) -> str:
        if id_ := self._definitions.named("condition", name.strip('«»“”"')):
            return id_
        raise Unread


def _traits(part: Part) -> Fields:
    """Return the fields of the condition that a clause describes."""
    kind, groups = part.kind, part.groups
    if kind in USUAL or kind == "block":
        return USUAL.get(kind, USUAL["Shield"])
    if kind in ("attacking", "being_targeted"):
        return {"forbids": (kind,)}
    if kind == "actions":
        return {"modifiers": {"actions": whole(groups.get("n", "1"), 1)}}
    if kind not in ("changes", "raises", "lowers"):
        raise Unread
    what = next((key for key, words in MODIFIERS.items() if re.fullmatch(words, groups["what"])), "")
    # "Takes +1 damage" and "deals +1 damage" change different numbers.
    if not what and re.match(r"нанос|deal|\+|-", part.words):
        what = "damage"
    if not what or not whole(groups["n"]):
        raise Unread
    return {"modifiers": {what: whole(groups["n"]) * (-1 if kind == "lowers" else 1)}}


def _names_another_party(part: Part) -> bool:
    """Whether the one named is not the one affected: the target deals damage, or cannot attack somebody."""
    named = [mark for mark in part.marks if mark.slot == "whom"]
    if re.match(r"не мо|нельзя|can", part.words):
        return any(not mark.leads for mark in named)
    acts = part.kind != "changes" and re.match(ACTS, part.words) is not None
    return acts and any(mark.leads and not re.match("(?:на|с|у|to|on) |себе|цели", mark.words) for mark in named)


def _allow(part: Part, *slots: str) -> None:
    if any(mark.slot not in slots for mark in part.marks):
        raise Unread


def _is_only_a_wound(part: Part) -> bool:
    return not part.kind and {mark.slot for mark in part.marks} == {"wound"}


def _with_shared_marks(parts: list[Part]) -> list[Part]:
    """Return the parts that have a core, each with the marks of its neighbours that hold for it too.

    What opens a clause holds for those after it, and a duration for the conditions listed before it.
    """
    cores: list[Part] = []
    carried: list[Mark] = []
    for part in parts:
        if not part.kind and part is parts[-1] and cores:
            cores[-1].marks += part.marks
            continue
        if not part.kind and part is parts[-1]:
            raise Unread
        own = {mark.slot for mark in part.marks}
        inherited = [mark for mark in carried if mark.slot not in own]
        shared = (mark for mark in part.marks if mark.slot == "when" or (mark.leads and mark.slot != "wound"))
        carried = [*inherited, *(shared if part.kind else part.marks)]
        if part.kind:
            cores.append(Part(part.kind, part.words, part.groups, [*part.marks, *inherited]))
    lasting = ("changes", "raises", "lowers", "actions", "apply", "attacking", "being_targeted", *USUAL)
    for part, following in reversed(list(pairwise(cores))):
        if part.kind in lasting and not (part.values("lasts") or part.values("uses")):
            part.marks += [mark for mark in following.marks if mark.slot in ("lasts", "uses")]
    return cores
