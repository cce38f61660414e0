"""The keys of a Masquerade fight script, and the records that they stand for."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import asdict

from tracker.engine.names import distinct
from tracker.engine.records import MAX_FIGHTERS, Modifier, Positive, Stat, Text
from tracker.engine.state import Tag
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, Creature, Fighter, Options, Sheet, Wounds
from tracker.games.masquerade.rules.weapons import UNARMED, Weapon, WeaponKind, WoundKind, ability_key
from tracker.scripts.common import FighterKeys, Keys, Label, ScriptKeys


class WeaponKeys(Keys, kw_only=True):
    name: Label
    kind: WeaponKind
    ability: Label
    modifier: Modifier = 0
    table_damage: Stat = 0
    wound: WoundKind | Literal["claws"] = "medium"
    magazine: Positive | None = None
    automatic: bool = False
    text: Text = ""

    def weapon(self, id_: str, order: int = 0) -> Weapon:
        fields: dict[str, Any] = asdict(self) | {"ability": ability_key(self.ability)}
        return Weapon(id=id_, order=order, **fields)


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
            abilities={ability_key(name): rating for name, rating in self.abilities.items()},
            cards=tuple(id_ for id_ in dict.fromkeys(map(weapon_id, self.weapons)) if id_ != UNARMED.id),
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
    target: Label | None = None
    nearby: list[Label] = []
    roll: int | None = None
    bonus: Modifier = 0


class RoundKeys(Keys, kw_only=True):
    plays: list[PlayKeys] = []


class CureKeys(Keys, kw_only=True):
    who: Label
    heal: WoundKind
    levels: Positive = 1


class EndKeys(Keys, kw_only=True):
    plays: list[CureKeys] = []


class MasqueradeScript(ScriptKeys, kw_only=True):
    options: Options = Options()
    weapons: list[WeaponKeys] = []
    # `phaseline import --json` prints these for every game.
    cards: tuple[()] = ()
    items: tuple[()] = ()
    fighters: Annotated[list[MasqueradeFighterKeys], Meta(max_length=MAX_FIGHTERS)] = []
    rounds: list[RoundKeys] = []
    end: EndKeys | None = None
