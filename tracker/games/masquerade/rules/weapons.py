"""Weapon certificates (M7 to M9), abilities, and the firearm damage table."""

from collections.abc import Collection
from typing import Literal

from tracker.engine import state as engine
from tracker.engine.names import caseless
from tracker.engine.records import Modifier, Name, Positive, Stat
from tracker.errors import InputError
from tracker.language import N_, _

WeaponKind = Literal["melee", "thrown", "firearm", "explosive"]
WoundKind = Literal["light", "medium", "heavy"]

MODIFIERS: dict[WeaponKind, range] = {
    "melee": range(6),
    "thrown": range(6),
    "firearm": range(6),
    "explosive": range(5, 16),
}

# An ability can have any name. These are known in both languages.
ABILITIES = {
    "brawl": N_("Brawl"),
    "melee": N_("Melee"),
    "firearms": N_("Firearms"),
    "throwing": N_("Throwing"),
    "archery": N_("Archery"),
}
_RUSSIAN_ABILITIES = {
    "драка": "brawl",
    "фехтование": "melee",
    "огнестрел": "firearms",
    "метание": "throwing",
    "стрельба из лука": "archery",
}


def ability_key(name: str, known: Collection[str] = ()) -> str:
    """Return the spelling of an ability that is stored, whatever the name's case or language.

    If one of the `known` keys is the same name, it is that key.
    """
    lowered = " ".join(name.casefold().split())
    key = _RUSSIAN_ABILITIES.get(caseless(name), lowered)
    if key in known or key in ABILITIES:
        return key
    return next((other for other in known if caseless(other) == caseless(key)), key)


def ability_title(key: str) -> str:
    return _(ABILITIES[key]) if key in ABILITIES else key.capitalize()


class Weapon(engine.Card, frozen=True, kw_only=True):
    """A weapon certificate. Without a magazine, its ammunition is not counted."""

    kind: WeaponKind
    ability: Name
    modifier: Modifier = 0
    table_damage: Stat = 0
    wound: WoundKind | Literal["claws"] = "medium"
    magazine: Positive | None = None
    automatic: bool = False

    def __post_init__(self) -> None:
        allowed = MODIFIERS[self.kind]
        if self.modifier not in allowed and not self.one_off:
            fault = _("the modifier of “{name}” is {modifier}, and a certificate of its kind allows {low} to {high}")
            raise InputError(fault.format(name=self.name, modifier=self.modifier, low=allowed[0], high=allowed[-1]))

    @property
    def uses_table(self) -> bool:
        return self.kind in ("firearm", "explosive")


class TableRow(engine.Entity, frozen=True, kw_only=True):
    """A line of the damage table, from which a certificate takes its table damage."""

    table = "damage_table"
    name: Name
    damage: Stat
    sample: bool = False  # an invented number, and a translated name

    @property
    def title(self) -> str:
        return _("{name} (sample)").format(name=_(self.name)) if self.sample else self.name


UNARMED = Weapon(id="unarmed", name=N_("Bare hands"), basic=True, kind="melee", ability="brawl", wound="light")

_SAMPLE_DAMAGE = (
    (N_("Pistol"), 4),
    (N_("Submachine gun"), 4),
    (N_("Assault rifle"), 5),
    (N_("Shotgun"), 6),
    (N_("Grenade"), 2),
)
SAMPLE_TABLE = {
    f"row{order}": TableRow(id=f"row{order}", order=order, name=name, damage=damage, sample=True)
    for order, (name, damage) in enumerate(_SAMPLE_DAMAGE)
}
