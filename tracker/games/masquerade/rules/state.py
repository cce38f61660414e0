"""A Masquerade encounter's records."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.engine import state as engine
from tracker.engine.names import unique_names
from tracker.engine.records import Id, Modifier, Name, Positive, Record, Stat, Tally, Text
from tracker.games.masquerade.rules.weapons import (
    ABILITIES,
    SAMPLE_TABLE,
    UNARMED,
    TableRow,
    Weapon,
    WoundKind,
    ability_key,
)

WOUND_KINDS: tuple[WoundKind, ...] = ("light", "medium", "heavy")
MAX_TORPOR_DAYS = 20

Creature = Literal["vampire", "mortal", "supernatural"]
Action = Literal["attack", "burst", "heal", "reload", "pass", "other"]


class Options(engine.Options, frozen=True, kw_only=True):
    natural_rolls: bool = False
    helpless_dodge: bool = True
    burst_hits: Literal["chance", "margin"] = "chance"
    burst_ignores: Literal["weapon_modifier", "ability", "both"] = "weapon_modifier"
    vampire_claws: WoundKind = "medium"
    final_death: Literal["per_kind", "weighted"] = "per_kind"
    # M14: final death comes at these multiples of the starting health.
    light_limit: Positive = 5
    medium_limit: Positive = 3
    heavy_limit: Positive = 2


class Wounds(Record, frozen=True):
    light: Tally = 0
    medium: Tally = 0
    heavy: Tally = 0

    @property
    def total(self) -> int:
        return self.light + self.medium + self.heavy

    def of(self, kind: WoundKind) -> int:
        if kind == "light":
            return self.light
        if kind == "medium":
            return self.medium
        return self.heavy

    def plus(self, kind: WoundKind, levels: int) -> "Wounds":
        return replace(self, **{kind: max(0, self.of(kind) + levels)})


class Sheet(engine.Sheet, frozen=True, kw_only=True):
    """A character sheet. Its `cards` are weapon certificates; everyone also has bare hands."""

    strength: Stat
    dexterity: Stat
    stamina: Stat
    intuition: Stat
    kind: Creature = "vampire"
    potence: Stat = 0
    fortitude: Stat = 0
    armour: Stat = 0
    health: Positive = 7
    abilities: Mapping[Name, Stat] = {}

    @property
    def initiative(self) -> int:
        return self.dexterity + self.intuition

    @property
    def soak(self) -> int:
        return self.stamina + self.fortitude + self.armour

    def rating(self, ability: str) -> int:
        """Return the rating in an ability, however a certificate spells its key."""
        if ability in self.abilities or ability in ABILITIES:
            return self.abilities.get(ability, 0)
        return self.abilities.get(ability_key(ability, self.abilities), 0)


class Fighter(engine.Fighter, frozen=True, kw_only=True):
    sheet: Sheet
    wounds: Wounds = Wounds()
    blood: Stat = 0
    willpower: Stat = 0
    fired: Mapping[Id, Tally] = {}  # rounds gone from each magazine
    initiative: Tally = 0  # its slot, which follows the sheet only when the GM re-sorts
    actions: Tally = 0  # left this round
    bonus: Modifier = 0  # the GM's bonus or penalty, which the next attack uses up
    torpor_days: Annotated[int, Meta(ge=0, le=MAX_TORPOR_DAYS)] = 0  # left; 0 in torpor means undecided
    rest_minutes: Tally = 0

    @property
    def health(self) -> int:
        return max(0, self.sheet.health - self.wounds.total)

    def magazines(self, weapons: Mapping[str, Weapon]) -> dict[str, Weapon]:
        """Return the weapons whose ammunition is counted, by title. Duplicate titles are made unique."""
        counted = [weapons[id_] for id_ in self.sheet.cards if weapons[id_].magazine]
        return dict(zip(unique_names(weapon.title for weapon in counted), counted, strict=True))

    def ammo(self, weapon: Weapon) -> int | None:
        """Return the rounds left in the weapon, or None if they are not counted."""
        return None if weapon.magazine is None else max(0, weapon.magazine - self.fired.get(weapon.id, 0))


class Declaration(engine.Declaration, frozen=True, kw_only=True):
    """A declared action. Its `card` is the weapon, and `text` describes an action of the `other` kind."""

    action: Action = "attack"
    bonus: Modifier = 0
    text: Text = ""


class Downtime(Record, frozen=True):
    """The time since the fight: days slept through, and how far the present night has gone."""

    days: Tally = 0
    minutes: Tally = 0
    dawn: bool = False


class State(engine.State, frozen=True, kw_only=True):
    options: Options = Options()
    cards: Mapping[Id, Weapon] = {}
    fighters: Mapping[Id, Fighter] = {}
    declarations: Mapping[Id, Declaration] = {}
    damage_table: Mapping[Id, TableRow] = {}
    downtime: Downtime = Downtime()


def new_state(id_: str) -> State:
    return State(id=id_, cards={UNARMED.id: UNARMED}, damage_table=SAMPLE_TABLE)


def new_fighter(id_: str, name: str, side: str) -> Fighter:
    """Return a thug with sample numbers, since the game sets no starting ones."""
    sheet = Sheet(strength=3, dexterity=2, stamina=2, intuition=2, abilities={"brawl": 3})
    return Fighter(id=id_, name=name, side=side, sheet=sheet)
