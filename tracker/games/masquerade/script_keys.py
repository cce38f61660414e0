"""The keys of a Masquerade fight script, and the records that they stand for."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from tracker.engine.dice import Dice
from tracker.engine.effects import MAX_EFFECTS
from tracker.engine.names import distinct
from tracker.engine.records import MAX_FIGHTERS, Modifier, Positive, Stat, Tally, Text
from tracker.engine.state import Tag
from tracker.errors import InputError
from tracker.games.masquerade.rules.disciplines import Discipline, discipline_key
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, Creature, Fighter, Options, Sheet, Wounds
from tracker.games.masquerade.rules.weapons import (
    UNARMED,
    Check,
    Condition,
    Effect,
    EffectKind,
    Power,
    Weapon,
    WeaponKind,
    WoundKind,
    ability_key,
    numbered_title,
)
from tracker.language import _
from tracker.scripts.common import FighterKeys, Keys, Label, ScriptKeys, located, the_one_action
from tracker.scripts.conditions import SharedConditionKeys, SharedEffectKeys, TriggerRolls, Vocabulary

_IN_TRIGGERS = ("damage", "heal", "blood", "apply", "remove")


class EffectKeys(SharedEffectKeys, kw_only=True):
    damage: Label | Stat | None = None
    heal: Label | Stat | None = None
    blood: Label | Modifier | None = None
    drain: Label | Stat | None = None
    wound: WoundKind = "medium"

    def effect(self, vocabulary: Vocabulary, in_trigger: bool) -> Effect:
        """Return the effect. A word for its amount is a trigger's "level" or dice, and otherwise a rating."""
        kinds: tuple[EffectKind, ...] = ("damage", "heal", "blood", "drain", "apply", "remove")
        key, amount = the_one_action({kind: getattr(self, kind) for kind in kinds})
        kind = next(kind for kind in kinds if kind == key)
        if in_trigger and kind not in _IN_TRIGGERS:
            raise InputError(_("a trigger cannot do that"))
        effect = Effect(kind, wound=self.wound, **self.shared_fields(vocabulary))
        if kind == "remove":
            return effect
        if kind == "apply":
            amount = 1 if self.level is None else self.level
        if amount == "level" and not in_trigger:
            raise InputError(_("only a condition has a “level” to use"))
        if amount == "level":
            return replace(effect, amount_from="level")
        if not in_trigger and isinstance(amount, str) and not re.search(r"\d", amount):
            return replace(effect, amount_from=ability_key(amount))
        dice = Dice.parse(str(amount))
        if kind == "blood" and dice.count:
            raise InputError(_("“blood” is a number, not dice"))
        return replace(effect, amount=dice.bonus) if kind == "blood" else replace(effect, dice=dice)


def _effects(name: str, keys: list[EffectKeys], vocabulary: Vocabulary, in_trigger: bool = False) -> tuple[Effect, ...]:
    try:
        return tuple(effect.effect(vocabulary, in_trigger) for effect in keys)
    except InputError as error:
        raise InputError(_("an effect of “{name}”: {fault}").format(name=name, fault=error)) from None


class ConditionKeys(SharedConditionKeys, kw_only=True):
    effects: Annotated[list[EffectKeys], Meta(max_length=MAX_EFFECTS)] = []

    def card(self, id_: str, vocabulary: Vocabulary) -> Weapon:
        effects = _effects(self.name, self.effects, vocabulary, in_trigger=True)
        with located(self.name):
            condition = Condition(**self.shared_fields(vocabulary, effects))
        return Weapon(id=id_, name=self.name, text=self.text, flavour=self.flavour, condition=condition)


class _HeldKeys(Keys, kw_only=True):
    """The keys that a weapon and a power share."""

    name: Label
    text: Text = ""
    flavour: Text = ""
    pierces: bool = False
    cooldown: Stat | None = None
    per_round: Positive | None = None
    per_fight: Positive | None = None
    effects: Annotated[list[EffectKeys], Meta(max_length=MAX_EFFECTS)] = []

    @property
    def title(self) -> str:
        return self.name

    def _card(self, id_: str, vocabulary: Vocabulary, **own: Any) -> Weapon:
        shared = {name: getattr(self, name) for name in _HeldKeys.__struct_fields__}
        shared["effects"] = _effects(self.name, self.effects, vocabulary)
        return Weapon(id=id_, **shared, **own)


class WeaponKeys(_HeldKeys, kw_only=True):
    kind: WeaponKind
    ability: Label
    modifier: Modifier = 0
    table_damage: Stat = 0
    wound: WoundKind | Literal["claws"] = "medium"
    magazine: Positive | None = None
    automatic: bool = False
    number: Label | Tally | None = None
    holder: Label | None = None

    @property
    def _number(self) -> str:
        return "" if self.number is None else str(self.number)

    @property
    def title(self) -> str:
        return numbered_title(self.name, self._number)

    def card(self, id_: str, vocabulary: Vocabulary) -> Weapon:
        return self._card(
            id_,
            vocabulary,
            kind=self.kind,
            ability=ability_key(self.ability),
            modifier=self.modifier,
            table_damage=self.table_damage,
            wound=self.wound,
            magazine=self.magazine,
            automatic=self.automatic,
            number=self._number,
        )


class CheckKeys(Keys, kw_only=True):
    add: Annotated[list[Label], Meta(max_length=20)] = []
    against: Annotated[list[Label], Meta(max_length=20)] = []
    bonus: Modifier = 0

    def check(self) -> Check:
        return Check(
            add=tuple(map(ability_key, self.add)), against=tuple(map(ability_key, self.against)), bonus=self.bonus
        )


class PowerKeys(_HeldKeys, kw_only=True):
    blood: Stat = 0
    willpower: Stat = 0
    target: Literal["self", "any"] = "self"
    free: bool = False
    check: CheckKeys | None = None
    discipline: Label | None = None
    level: Positive | None = None

    def card(self, id_: str, vocabulary: Vocabulary) -> Weapon:
        check = self.check.check() if self.check else None
        if self.level and not self.discipline:
            raise InputError(_("“{name}” has a “level” but no “discipline”").format(name=self.name))
        discipline = Discipline(discipline_key(self.discipline), self.level or 1) if self.discipline else None
        power = Power(
            blood=self.blood,
            willpower=self.willpower,
            target=self.target,
            free=self.free,
            check=check,
            discipline=discipline,
        )
        return self._card(id_, vocabulary, power=power)


class WoundKeys(Keys, kw_only=True):
    light: Stat = 0
    medium: Stat = 0
    heavy: Stat = 0


class MasqueradeFighterKeys(FighterKeys, kw_only=True):
    strength: Stat
    dexterity: Stat
    stamina: Stat
    intuition: Stat
    kind: Creature = "vampire"
    potence: Stat = 0
    fortitude: Stat = 0
    armour: Stat = 0
    health: Positive = 7
    blood: Stat = 0
    willpower: Stat = 0
    wounds: WoundKeys | None = None
    abilities: dict[Label, Stat] = {}
    weapons: list[Label] = []
    powers: list[Label] = []
    max_blood: Stat | None = None
    fired: dict[Label, Stat] = {}  # rounds gone from each magazine
    torpor_days: Annotated[int, Meta(ge=0, le=MAX_TORPOR_DAYS)] = 0
    fled: bool = False
    tags: list[Label] = []

    def fighter(self, weapon_id: Callable[[str], str], **shared: Any) -> Fighter:
        sheet = Sheet(
            strength=self.strength,
            dexterity=self.dexterity,
            stamina=self.stamina,
            intuition=self.intuition,
            kind=self.kind,
            potence=self.potence,
            fortitude=self.fortitude,
            armour=self.armour,
            health=self.health,
            max_blood=self.max_blood,
            habit=self.habit,
            abilities={ability_key(name): rating for name, rating in self.abilities.items()},
            cards=tuple(
                id_ for id_ in dict.fromkeys(map(weapon_id, (*self.weapons, *self.powers))) if id_ != UNARMED.id
            ),
        )
        wounds = Wounds(**asdict(self.wounds or WoundKeys()))
        return Fighter(
            sheet=sheet,
            wounds=wounds,
            blood=self.blood,
            willpower=self.willpower,
            fired={weapon_id(name): count for name, count in self.fired.items()},
            torpor_days=self.torpor_days,
            fled=self.fled,
            tags=tuple(map(Tag, distinct(self.tags))),
            initiative=sheet.initiative,
            actions=1,
            **shared,
        )


class PlayKeys(Keys, kw_only=True):
    who: Label
    attack: Label | None = None
    burst: Label | None = None
    reload: Label | None = None
    heal: Literal["light"] | None = None
    power: Label | None = None
    target: Label | None = None
    nearby: list[Label] = []
    roll: int | None = None
    bonus: Modifier = 0


class RoundKeys(Keys, kw_only=True):
    triggers: TriggerRolls = {}
    plays: list[PlayKeys] = []


class CureKeys(Keys, kw_only=True):
    who: Label
    heal: WoundKind
    levels: Positive = 1


class EndKeys(Keys, kw_only=True):
    plays: list[CureKeys] = []


class MasqueradeScript(ScriptKeys, kw_only=True):
    options: Options = Options()
    conditions: list[ConditionKeys] = []
    weapons: list[WeaponKeys] = []
    powers: list[PowerKeys] = []
    # `phaseline import --json` prints these for every game.
    cards: tuple[()] = ()
    items: tuple[()] = ()
    fighters: Annotated[list[MasqueradeFighterKeys], Meta(max_length=MAX_FIGHTERS)] = []
    rounds: list[RoundKeys] = []
    end: EndKeys | None = None
