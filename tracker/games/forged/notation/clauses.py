"""What an ordinary sentence of a card means. It is read whole, or `Unread` is raised."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.games.forged.notation.defining import Definer, Trait, trait_of
from tracker.games.forged.notation.parts import OPENERS, Said, said_in
from tracker.games.forged.rules.cards import MAX_STRIKES, Card, Effect
from tracker.games.forged.rules.conditions import TESTS
from tracker.importing.clauses.words import nominative, spelled
from tracker.importing.clauses.written import Fields, Unread, dice, whole
from tracker.importing.text import fold
from tracker.language import _

_AREAS = {"all": True, "enemies": "enemies", "allies": "allies"}
_AROUND = ("own", "its", "any")  # the zone of a condition's bearer
_BANS = ("impossible", "Rooted", "Stunned", "attacking", "being_targeted")
_DYING = r"гибел|погиб|смерт|умира|уничтож|death|dies?\b|destroy"
_BOUNDS = {"strikes": (1, MAX_STRIKES), "per_round": (1, 9999), "per_fight": (1, 9999)}


class Aimed(NamedTuple):
    """An effect, and whom its words name: "self", "target", "unconscious", "area", "zone", or "" for nobody."""

    aim: str
    effect: Effect
    helps: bool = False
    instead: bool = False  # of the effect before it, when its test is passed
    adds: bool = False  # to the damage before it


@dataclass
class Meaning:
    """A sentence's effects, what it sets for the whole card, and what the GM should check."""

    effects: list[Aimed] = field(default_factory=list)
    settings: Fields = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def set(self, key: str, value: object) -> None:
        if self.settings.setdefault(key, value) != value:
            raise Unread


def read_sentence(sentence: str, card: Card, owner: str, definer: Definer) -> Meaning:
    """Read one sentence of a card that has its cost and phase."""
    return _Sentence(sentence, card, owner, definer).read()


def read_rule(sentence: str, card: Card, definer: Definer) -> list[Trait]:
    """Read a sentence that says what a condition does to whoever has it."""
    return _Sentence(sentence, card, "", definer).traits()


class _Sentence:
    def __init__(self, text: str, card: Card, owner: str, definer: Definer) -> None:
        self.text = text
        self.card = card
        self.definer = definer
        self.said, settings = said_in(text, owner)
        self.meaning = Meaning()
        for key, value in settings.items():
            self.meaning.set(key, value if key == "replaces" else whole(value, *_BOUNDS.get(key, (0, 9999))))
        self.durations = {part.marks["lasts"] for part in self.said if "lasts" in part.marks}
        self.unused = set(self.durations)

    def read(self) -> Meaning:
        if self.card.passive:
            self._passive()
        else:
            waiting = list(self.said)
            while waiting:
                self._active(waiting.pop(0), waiting)
        self._account()
        return self.meaning

    def traits(self) -> list[Trait]:
        for part in self.said:
            if part.marks.get("crowd") == "all" and part.marks.get("where") in (None, "any"):
                del part.marks["crowd"]
                part.take("where")
                part.aim = "self"
            elif part.aim == "target" and part.marks.get("when") not in ("attacked", "hits"):
                part.aim = "self"
        traits = [self._innate(part) for part in self.said]
        self._account()
        if self.meaning.settings or self.meaning.warnings:
            raise Unread
        return traits

    def _account(self) -> None:
        """Refuse the sentence if a mark has been left over."""
        if self.unused or any(part.marks.keys() - {"lasts"} for part in self.said):
            raise Unread

    def _passive(self) -> None:
        traits = [self._innate(part) for part in self.said]
        if len(traits) > 1 and all(trait.fields.get("only_if") for trait in traits):
            traits = [Trait.joined(traits)]
        for trait in traits:
            self.meaning.effects.append(Aimed("", self.definer.applying(trait, for_good=True)))

    def _innate(self, part: Said) -> Trait:
        """Return what a part of a passive gives its holder."""
        if part.aim == "it":
            part.aim = "self"
        if "when" in part.marks:
            trait, bearer = self._trigger(part)
        else:
            trait, bearer = self._trait(part), part.aim
            if bearer == "crowd" and part.marks["crowd"] != "all" and part.take("where") in _AROUND:
                trait, bearer = trait.having(aura=part.take("crowd")), "self"
        if bearer not in ("", "self") or trait.fields.keys() & {"absorbs", "guards"}:
            raise Unread
        whose, _space, test = part.take("test").partition(" ")
        if whose == "target" or (test and ("aura" in trait.fields or test not in TESTS)):
            raise Unread
        return trait.having(only_if=test) if test else trait

    def _active(self, part: Said, rest: list[Said]) -> None:
        if part.aim == "it":
            part.aim = "target" if part.marks.get("when") == "attacked" else self._last_aim()
        if part.kind == "steps" and part.marks.get("where") == "target" and "n" not in part.groups:
            part.take("where")
            part.kind, part.aim = "charge", "target"
        if self._setting(part):
            return
        name = ""
        defines = part.kind == "named" and re.search(rf"{re.escape(part.groups['name'])}[^,;:]*:", fold(self.text))
        if rest and (defines or part.kind in OPENERS) and self._is_lasting(rest[0]):
            name = nominative(spelled(part.groups["name"], self.text)) if defines else ""
            opener, part = part, rest.pop(0)
            if "n" in opener.groups:
                raise Unread
            if opener.kind == "label" and re.match("станови|become", opener.words):
                opener.aim = opener.aim or "self"
            if where := opener.take("where"):
                part.marks["where"] = where
            elif part.aim in ("", "it", "self") and not (part.aim == "self" and part.has_subject):
                part.aim = opener.aim
            elif opener.aim == "self" and part.aim == "target":
                part.aim = "self"
            elif opener.aim not in ("", part.aim):
                raise Unread
        if "when" in part.marks:
            trait, part.aim = self._trigger(part)
            while rest and rest[0].marks.get("when") == trait.fields["when"]:
                more, bearer = self._trigger(rest[0])
                if bearer != part.aim:
                    raise Unread
                trait = Trait.joined([trait, more])
                if bearer == "crowd":
                    rest[0].marks = {key: value for key, value in rest[0].marks.items() if part.marks.get(key) != value}
                rest.pop(0)
            self._add_condition(part, trait._replace(name=name) if name else trait)
        elif effect := self._instant(part):
            instead = part.kind == "instead" or bool(part.take("instead"))
            helps = effect.kind == "heal" or effect.amount < 0 or effect.amount_from == "clear"
            self._add(part, effect, helps, instead)
        else:
            trait = self._trait(part)
            self._add_condition(part, trait._replace(name=name) if name else trait)

    def _last_aim(self) -> str:
        return "target" if self.card.range or not self.meaning.effects else self.meaning.effects[-1].aim

    def _is_lasting(self, part: Said) -> bool:
        return "when" in part.marks or part.kind.startswith("+") or part.kind in _BANS

    def _setting(self, part: Said) -> bool:
        """Read a part that sets a field of the card, and return whether it was one."""
        mine = part.aim in ("", "self")
        if part.kind == "self":
            self.meaning.set("self", 1)
        elif part.kind == "heat cost" and mine:
            self.meaning.set("overheat_cost", whole(part.groups["n"]))
        elif part.kind == "steps" and mine:
            if "n" not in part.groups and part.take("where") != "next":
                raise Unread
            self.meaning.set("steps", whole(part.groups.get("n", "1")))
        elif part.kind == "+ap" and mine and (part.marks.get("lasts") or min(self.durations, default="this")) == "this":
            gain = trait_of(part).baked()["modifiers"]["ap"]
            if gain < 0:
                raise Unread
            self.unused.discard("this")
            self.meaning.set("gives_ap", gain)
        else:
            return False
        return True

    def _instant(self, part: Said) -> Effect | None:
        """Return the effect of a part that leaves no condition behind."""
        groups = part.groups
        earlier = [aimed.effect for aimed in self.meaning.effects]
        match part.kind:
            case "damage" | "instead":
                return Effect("damage", dice(groups["amount"]))
            case "+damage" if part.marks.get("test", "").startswith(("target", "it")) and not self.durations:
                if re.search("меньше|less|fewer|сниж|уменьш|reduc|-", part.words):
                    raise Unread
                return Effect("damage", dice(groups["n"].lstrip("+")))
            case "heal":
                if part.words[0].isdigit() and not any(effect.kind == "heal" for effect in earlier):
                    raise Unread
                return Effect("heal", dice(groups["amount"]))
            case "heat damage":
                return Effect("damage", amount_from="overheat")
            case "same damage":
                if [(aimed.aim or "self", aimed.effect.amount_from) for aimed in self.meaning.effects] != [
                    ("self", "clear")
                ]:
                    raise Unread
                self.meaning.effects[0] = self.meaning.effects[0]._replace(aim="self")
                return Effect("damage", amount_from="overheat")
            case "same heal" if part.aim in ("", "self"):
                part.aim = "self"
                return Effect("heal", amount_from="dealt")
            case "wake" if part.aim == "unconscious":
                return Effect("heal", amount_from="wake")
            case "clear":
                return Effect("overheat", amount_from="clear")
            case "overheat" | "cool":
                return Effect("overheat", amount=whole(groups["n"]) * (-1 if part.kind == "cool" else 1))
            case "trauma" if groups["weight"] in ("легк", "light") and "name" not in groups:
                return Effect("light_trauma")
            case "trauma" if groups["weight"] in ("тяжел", "heavy"):
                return Effect("heavy_trauma", name=spelled(groups.get("name", ""), self.text))
            case "pull" | "push" if part.aim != "self":
                if part.marks.get("where") == ("own" if part.kind == "pull" else "next") and part.aim != "crowd":
                    part.take("where")
                return Effect("pull" if part.kind == "pull" else "push")
            case "charge" if part.aim == "target":
                self.meaning.set("target", 1)
                part.aim = "self"
                return Effect("charge")
            case "summon" if part.aim in ("", "self"):
                where = part.take("where")
                if where in ("next", "its"):
                    raise Unread
                part.aim = "self" if where == "own" else "nobody"
                name = spelled(groups["name"], self.text)
                return Effect("summon", template=self.definer.template(name, groups.get("sheet", "")))
            case "remove":
                return Effect("remove", condition=self.definer.condition_named(groups["name"]))
        return None

    def _trait(self, part: Said) -> Trait:
        if part.kind == "grants":
            return Trait({"grants": (self.definer.card_named(part.groups["name"]),)})
        if part.kind == "named":
            level = Dice(bonus=whole(part.groups.get("n", "1"), 1))
            return Trait({}, level=level, known=self.definer.condition_named(part.groups["name"]))
        if "all" in part.groups:
            self.meaning.warnings.append(_("the armour that is lost has no number, and is set to 1"))
        trait = trait_of(part)
        if not part.aim and (part.kind in ("+damage", "+dice", "+range", "+steps") or "получаем" in part.words):
            part.aim = "" if re.match("да[ею]т|give|grant", part.words) else "self"
        return trait

    def _trigger(self, part: Said) -> tuple[Trait, str]:
        """Return a part's trigger, and the aim of whoever bears it."""
        when = part.take("when")
        fields: dict[str, Any] = {"when": when}
        if when == "falls" and re.search(_DYING, fold(self.text)):
            self.meaning.warnings.append(_("what is said of dying also happens on falling unconscious"))
        effect = self._instant(part)
        if not effect and self.card.passive and part.kind in ("named", "Stunned", "Rooted"):
            trait = self._trait(part)
            effect = replace(self.definer.applying(trait), rounds=self._rounds(part, trait))
        if not effect or effect.kind not in ("damage", "heal", "overheat", "apply", "remove"):
            raise Unread
        if effect.amount_from not in ("", "clear") or part.kind in ("instead", "+damage"):
            raise Unread
        bearer = part.aim
        harms = effect.kind in ("damage", "apply") or effect.amount > 0
        if when in ("attacked", "hits"):
            part.take("if")
            if only := part.take("only"):
                fields["only"] = only
            if not part.aim and effect.kind == "heal":
                part.aim = "self"
            if part.aim == "crowd" or not (part.aim or harms):
                raise Unread
            effect = replace(effect, on="self" if part.aim == "self" else "target")
            bearer = "self"
        elif bearer == "crowd" and (self.card.passive or when == "falls" or part.marks.get("where") == "own"):
            if part.take("where") not in _AROUND:
                raise Unread
            fields["area"] = _AREAS[part.take("crowd")]
            bearer = "self"
        elif not bearer and harms and (self.card.passive or when == "falls"):
            raise Unread
        return Trait(fields | {"effects": (effect,)}), bearer

    def _add_condition(self, part: Said, trait: Trait) -> None:
        uses = part.take("uses")
        if uses and not trait.fields.get("modifiers", {}).keys() & {"damage", "dice", "range"}:
            raise Unread
        lasts = self._lasts(part)
        if not (lasts or uses or trait.known or "absorbs" in trait.fields):
            raise Unread  # it would last for the whole fight, which the text does not say
        rounds = self._rounds(part, trait)
        applying = self.definer.applying(trait, for_good=lasts == "fight")
        effect = replace(applying, rounds=rounds, uses=int(uses) if uses else None)
        on_zone = (part.marks.get("crowd") == "all" and "when" in trait.fields) or not part.aim
        if on_zone and "where" in part.marks:
            part.take("crowd")
            where = part.take("where")
            if where in ("next", "its"):
                raise Unread
            self.meaning.set("centre", "own" if where == "own" else "chosen")
            self.meaning.effects.append(Aimed("zone", replace(effect, on="zone")))
        elif part.kind in (*OPENERS, "impossible"):
            raise Unread
        else:
            self._add(part, effect, trait.helps)

    def _lasts(self, part: Said) -> str:
        return part.marks.get("lasts") or (min(self.durations) if len(self.durations) == 1 else "")

    def _rounds(self, part: Said, trait: Trait) -> int | None:
        """Return how many rounds after this one a condition lasts. This one counts if the condition can act in it."""
        lasts = self._lasts(part)
        self.unused.discard(lasts)
        fields = self.definer.fields_of(trait)
        at_upkeep = fields.get("when") == "upkeep" or set(fields.get("modifiers", ())) == {"ap"}
        early = self.card.phase in ("instant", "fast") and not self.card.passive
        acts_now = not at_upkeep and (early or fields.get("when") == "round_end")
        if lasts.isdigit():
            return int(lasts) - acts_now
        if lasts == "this" and at_upkeep:
            raise Unread
        if lasts == "later" and not at_upkeep and self.card.phase != "slow":
            self.meaning.warnings.append(_("what is said of the next round also holds for the rest of this one"))
        return {"this": 0, "next": 1, "later": 1}.get(lasts)

    def _add(self, part: Said, effect: Effect, helps: bool, instead: bool = False) -> None:
        aim = part.aim
        whose, _space, test = part.take("test").partition(" ")
        if (test and (whose == "self") != (aim == "self")) or (instead and not test):
            raise Unread  # a test is asked of whoever the effect reaches
        if test and test not in TESTS:
            test = self.definer.condition_named(test)
        if aim == "crowd":
            aim = "area"
            self._set_area(part)
        elif aim in ("target", "unconscious") and part.marks.get("where") in ("own", "next"):
            self.meaning.set("range", int(part.take("where") == "next"))
        if effect.kind == "damage" and part.marks.get("only") == "close":
            part.take("only")
            self.meaning.set("range", 0)
        adds = part.kind == "+damage"
        self.meaning.effects.append(Aimed(aim, replace(effect, only_if=test), helps, instead, adds))

    def _set_area(self, part: Said) -> None:
        where = part.take("where")
        radius = part.take("radius")
        if where in ("next", "its") or not (where or radius or re.search("площад|област|an area", fold(self.text))):
            raise Unread  # "all enemies" may mean the whole map
        self.meaning.set("area", _AREAS[part.take("crowd")])
        self.meaning.set("radius", int(radius or 0))
        if where in ("own", "chosen", "target"):
            self.meaning.set("centre", where)
        elif radius and not where:
            self.meaning.set("centre", "own")
