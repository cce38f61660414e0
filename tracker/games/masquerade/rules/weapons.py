"""Weapon certificates (M7 to M9), abilities, and the firearm damage table."""

from collections.abc import Collection, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from tracker.engine import state as engine
from tracker.engine.effects import MAX_EFFECTS, Closeness
from tracker.engine.effects import Condition as BaseCondition
from tracker.engine.effects import Effect as BaseEffect
from tracker.engine.names import caseless
from tracker.engine.records import Modifier, Name, Positive, Record, Stat
from tracker.errors import InputError
from tracker.games.masquerade.rules.disciplines import Discipline
from tracker.language import N_, _

WeaponKind = Literal["melee", "thrown", "firearm", "explosive"]
WoundKind = Literal["light", "medium", "heavy"]
EffectKind = Literal["damage", "heal", "blood", "drain", "apply", "remove"]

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


def numbered_title(name: str, number: str) -> str:
    """Return a certificate's name with its number. Tables and scripts use it, so it is not translated."""
    return f"{name} №{number}" if number else name


class Effect(BaseEffect, frozen=True):
    """C12. Its amount is the fixed part of `dice`, or `amount` for blood, or the user's rating in `amount_from`."""

    kind: EffectKind
    wound: WoundKind = "medium"

    @property
    def strikes_target(self) -> bool:
        return self.kind == "damage" and self.on == "target"


class Condition(BaseCondition, frozen=True, kw_only=True):
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()


class Check(Record, frozen=True, kw_only=True):
    """A d10 against the user's ratings in `add`, less the target's in `against`."""

    add: tuple[Name, ...] = ()
    against: tuple[Name, ...] = ()
    bonus: Modifier = 0


class Power(Record, frozen=True, kw_only=True):
    """C11: what makes a card a power."""

    blood: Stat = 0
    willpower: Stat = 0
    target: Literal["self", "any"] = "self"
    free: bool = False  # it takes no action, and works at once
    check: Check | None = None
    discipline: Discipline | None = None  # a sheet that has it at this level gets the power


class Weapon(engine.Card, frozen=True, kw_only=True):
    """A weapon's certificate. Without a magazine, its ammunition is not counted.

    With `power` set it is a power instead, and with `condition` a condition's definition. Neither uses the fields
    from `kind` to `automatic`.
    """

    kind: WeaponKind = "melee"
    ability: Name = ""
    modifier: Modifier = 0
    table_damage: Stat = 0
    wound: WoundKind | Literal["claws"] = "medium"
    magazine: Positive | None = None
    automatic: bool = False
    number: Name = ""  # an issued certificate's; without one, it is only a kind of weapon that many can hold
    spent: bool = False  # a numbered grenade that has been thrown; it stays for the log, and keeps its number taken
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    power: Power | None = None
    condition: Condition | None = None

    def __post_init__(self) -> None:
        allowed = MODIFIERS[self.kind]
        if self.modifier not in allowed and not self.one_off:
            fault = _("the modifier of “{name}” is {modifier}, and a certificate of its kind allows {low} to {high}")
            raise InputError(fault.format(name=self.name, modifier=self.modifier, low=allowed[0], high=allowed[-1]))

        damage = [effect for effect in self.effects if effect.kind == "damage"]
        if damage and self.power is None:
            raise InputError(_("“{name}” is a weapon, whose effects cannot be damage").format(name=self.name))
        if sum(effect.strikes_target for effect in damage) > 1:
            raise InputError(_("“{name}” has more than one damage effect on its target").format(name=self.name))
        if any(effect.dice.count for effect in self.effects):
            raise InputError(_("the amounts of “{name}” are numbers or ratings, not dice").format(name=self.name))
        if self.power and self.power.free and self.power.target != "self":
            raise InputError(_("“{name}” is a free power, which works only on its user").format(name=self.name))

    @property
    def is_weapon(self) -> bool:
        return self.power is None and self.condition is None

    @property
    def unique(self) -> bool:
        return bool(self.number)

    @property
    def title(self) -> str:
        return numbered_title(_(self.name) if self.basic else self.name, self.number)

    @property
    def is_expendable(self) -> bool:
        """M20: whether using it up ends it, as with a numbered grenade but not a launcher."""
        return self.unique and self.kind == "explosive" and self.ability != "firearms"

    @property
    def closeness(self) -> Closeness:
        return "close" if self.is_weapon and self.kind == "melee" else "distant"

    @property
    def damage_effect(self) -> Effect | None:
        """The effect that makes a power an attack, if it has one."""
        return next((effect for effect in self.effects if effect.strikes_target), None)

    def references(self) -> Iterator[str]:
        yield from super().references()
        for effect in self.effects:
            yield from effect.references()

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
