"""The conditions and summons that a card's ordinary words stand for, and their definitions."""

import re
from typing import NamedTuple

from msgspec.structs import asdict, replace

from tracker.engine.dice import Dice
from tracker.games.forged.notation.parts import Said
from tracker.games.forged.notation.wordings import DOWN, LESS, LOSES
from tracker.games.forged.rules.cards import BASIC_CARDS, Card, Condition, Effect
from tracker.games.forged.rules.fighter import Fighter, Sheet
from tracker.importing.clauses import usual
from tracker.importing.clauses.definitions import Definitions, Kind
from tracker.importing.clauses.words import nominative, stem
from tracker.importing.clauses.written import Fields, Unread, dice, whole
from tracker.language import LANGUAGES, N_, catalogue

_BY_LEVEL = (Effect("damage", amount_from="level"),)
USUAL: dict[str, Fields] = usual.USUAL | {
    N_("Armour"): {"modifiers": {"armour": 1}},
    N_("Haste"): {"modifiers": {"ap": 1}},
    N_("Slowed"): {"modifiers": {"ap": -1}},
    N_("Bleeding"): {"stacks": True, "when": "upkeep", "effects": _BY_LEVEL},
    N_("Thorns"): {"when": "attacked", "only": "close", "effects": _BY_LEVEL},
    N_("Burning Ground"): {"unless": "hovering", "when": "round_end", "effects": _BY_LEVEL},
}
_NAMES = {code: {name: catalogue(code).gettext(name) for name in USUAL} for code in LANGUAGES}
_ONE = Dice(bonus=1)
_SHEET = {"hp": "оз|хп|hp", "ap": "од|ap"}


class Trait(NamedTuple):
    """A condition's fields at a level, or else the id of a `known` one."""

    fields: Fields
    level: Dice = _ONE
    name: str = ""
    known: str = ""

    @property
    def helps(self) -> bool:
        gains = (amount > 0 for key, amount in self.fields.get("modifiers", {}).items() if key != "vulnerability")
        return "absorbs" in self.fields or "being_targeted" in self.fields.get("forbids", ()) or any(gains)

    def having(self, **fields: object) -> "Trait":
        if self.known:
            raise Unread
        return self._replace(fields=self.fields | fields)

    def baked(self) -> Fields:
        """Return the fields of a condition that does the same at level 1."""
        if self.known or "absorbs" in self.fields:
            raise Unread
        modifiers = {key: amount * self.level.bonus for key, amount in self.fields.get("modifiers", {}).items()}
        return self.fields | ({"modifiers": modifiers} if modifiers else {})

    @staticmethod
    def joined(traits: "list[Trait]") -> "Trait":
        """Return one trait that does what all these do. They must agree on when and for whom they hold."""
        fields = traits[0].baked()
        for trait in traits[1:]:
            more = trait.baked()
            shared = ["only", "only_if", "aura", *(("when", "area") if "when" in fields and "when" in more else ())]
            repeated = fields.get("modifiers", {}).keys() & more.get("modifiers", {}).keys()
            if repeated or any(fields.get(key) != more.get(key) for key in shared):
                raise Unread
            for key, value in more.items():
                if key in fields and isinstance(value, dict | tuple):
                    value = fields[key] | value if isinstance(value, dict) else fields[key] + value
                fields = fields | {key: value}
        return Trait(fields)


def trait_of(part: Said) -> Trait:
    """Return the condition that a part's verb stands for, and take the marks that narrow it."""
    attacks = part.take("attacks")
    only = part.take("only") or attacks.removeprefix("all")
    narrowed = {"only": only} if only else {}
    match part.kind:
        case "Stunned" | "Rooted" if not attacks and not only:
            return Trait(USUAL[part.kind])
        case "Guarded" if part.aim == "target" and (attacks or re.match("прикрыва|guard", part.words)):
            return Trait(USUAL["Guarded"] | narrowed)
        case "attacking" | "being_targeted":
            return Trait({"forbids": (part.kind,)} | narrowed)
        case "Shield" | "block":
            name = "" if part.kind == "Shield" else "own"
            return Trait(USUAL["Shield"] | narrowed, dice(part.groups["amount"]), name)
        case "Dodge" if "uses" in part.marks:
            return Trait(USUAL["Dodge"] | narrowed, dice(part.take("uses")))
        case "smoke" if not attacks:
            return Trait(USUAL["Smoke"])
        case "impossible" if attacks and "where" in part.marks:
            bans = ("attacking", "being_targeted") if part.take("outward") else ("being_targeted",)
            return Trait({"forbids": bans} | narrowed)
    if not part.kind.startswith("+"):
        raise Unread
    modifier = part.kind[1:]
    amount = whole(part.groups.get("n", "1"))
    if re.search(rf"\b(?:{DOWN}|{LESS}|{LOSES})\b", part.words):
        amount = -amount
    if part.against and (attacks or "uses" in part.marks):
        if modifier != "damage":
            raise Unread
        modifier = "vulnerability"
    if modifier == "vulnerability" and amount < 0:
        modifier, amount = "armour", -amount
    if not amount or (only and modifier not in ("damage", "dice", "armour", "vulnerability")):
        raise Unread
    return Trait({"modifiers": {modifier: 1 if amount > 0 else -1}} | narrowed, Dice(bonus=abs(amount)))


class Definer:
    """Finds or drafts what one card needs. A condition that is not a usual one is named after the card."""

    def __init__(self, definitions: Definitions, name: str, russian: bool) -> None:
        self.definitions = definitions
        self._name = name
        self.names = _NAMES["ru" if russian else "en"]

    def find(self, kind: Kind, name: str) -> str:
        """Return the id for a name, or "". The usual conditions and the basic cards are known in every language."""
        if id_ := self.definitions.named(kind, name):
            return id_
        if kind == "card":
            titles = ((id_, catalogue(code).gettext(card.name)) for id_, card in BASIC_CARDS.items() for code in _NAMES)
            return next((id_ for id_, title in titles if stem(title) == stem(name)), "")
        for names in _NAMES.values() if kind == "condition" else ():
            for key, title in names.items():
                if stem(title) == stem(name):
                    return self._define(USUAL[key], title, any_name=True)
        return ""

    def condition_named(self, name: str) -> str:
        return self._named("condition", name)

    def card_named(self, name: str) -> str:
        return self._named("card", name)

    def fields_of(self, trait: Trait) -> Fields:
        known = self.definitions.get(trait.known) if trait.known else None
        return asdict(known.condition) if known and known.condition else trait.fields

    def applying(self, trait: Trait, for_good: bool = False) -> Effect:
        """Return the effect that applies a trait. Armour that is gained or lost `for_good` adds up."""
        fields, level = trait.fields, trait.level
        if trait.known:
            return Effect("apply", level, condition=trait.known)
        effects = fields.get("effects", ())
        fixed = Dice(bonus=max(1, effects[0].dice.bonus)) if effects else _ONE
        if fields == USUAL["Thorns"] | {"effects": (Effect("damage", fixed),)} and not trait.name:
            fields, level = USUAL["Thorns"], fixed
        key = "" if trait.name else next((key for key, known in USUAL.items() if known == fields), "")
        if fields in ({"modifiers": {"armour": 1}}, {"modifiers": {"armour": -1}}):
            # Armour that shared a definition with other armour would be hidden by it.
            fields, key = (fields | {"stacks": True}, key) if for_good else (fields, "")
        if key:
            return Effect("apply", level, condition=self._define(fields, self.names[key], any_name=True))
        name = self._name if trait.name in ("", "own") else trait.name
        return Effect("apply", level, condition=self._define(fields, name))

    def template(self, name: str, sheet: str) -> str:
        """Return a summon's id. One that is given as "(HP 6, AP 1)" only shoots, and does not regenerate."""
        if not sheet:
            return self._named("template", name)
        numbers = {}
        for piece in re.split("[,;] ?", sheet):
            for key, words in _SHEET.items():
                if found := re.fullmatch(rf"(?:{words}):? ?(\d{{1,4}})|(\d{{1,4}}) ?(?:{words})", piece):
                    numbers[key] = int(found[1] or found[2])
                    break
            else:
                raise Unread
        if len(numbers) != len(_SHEET) or not numbers["hp"]:
            raise Unread
        name = nominative(name)
        stats = Sheet(max_hp=numbers["hp"], ap=numbers["ap"], regenerates=False, cards=("ranged",))
        return self.definitions.define(Card(id="", name=name, template=summoned(name, stats)))

    def _named(self, kind: Kind, name: str) -> str:
        if id_ := self.find(kind, name.strip('«»“”" ')):
            return id_
        raise Unread

    def _define(self, fields: Fields, name: str, any_name: bool = False) -> str:
        card = Card(id="", name=name, condition=Condition(**fields))
        return self.definitions.define(card, self._name, any_name)


def summoned(name: str, sheet: Sheet) -> Fighter:
    """Return a template's fighter, at full health."""
    fighter = Fighter(id="", name=name, side="", sheet=sheet, hp=0, ap=sheet.ap)
    return replace(fighter, hp=fighter.max_hp)
