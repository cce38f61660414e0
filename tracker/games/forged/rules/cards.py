"""Cards and consumables (F19 to F21)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.engine import state as engine
from tracker.engine.dice import Dice
from tracker.engine.effects import MAX_EFFECTS, Area, Closeness
from tracker.engine.effects import Condition as BaseCondition
from tracker.engine.effects import Effect as BaseEffect
from tracker.engine.records import Id, Stat
from tracker.errors import InputError
from tracker.games.forged.rules.fighter import Fighter
from tracker.language import N_, _

MAX_STRIKES = 20
UPKEEP, INSTANT, FAST, NORMAL, MOVEMENT, SLOW = range(-3, 3)

Phase = Literal["instant", "fast", "normal", "movement", "slow", "passive"]
Target = Literal["any", "self", "unconscious", "zone"]
Source = Literal["", "race", "class", "advance"]
DirectKind = Literal["damage", "heal", "overheat", "light_trauma", "heavy_trauma"]
ForcedMove = Literal["pull", "push", "charge"]
EffectKind = Literal[DirectKind, "apply", "remove", ForcedMove, "summon"]
# C10: "overheat" is the user's, "dealt" what its hits were left with, and "wake" what the victim lacks to wake.
# Overheat can "clear" all that the victim has, and a trigger can use its condition's "level".
AmountFrom = Literal["", "level", "overheat", "dealt", "wake", "clear"]

BEATS: dict[Phase, int] = {
    "instant": INSTANT,
    "fast": FAST,
    "normal": NORMAL,
    "movement": MOVEMENT,
    "slow": SLOW,
    "passive": UPKEEP,
}
PHASE_NAMES = {
    UPKEEP: N_("upkeep"),
    INSTANT: N_("instant"),
    FAST: N_("fast"),
    NORMAL: N_("normal"),
    MOVEMENT: N_("movement"),
    SLOW: N_("slow"),
}


class Effect(BaseEffect, frozen=True):
    """Damage, healing and a level use `dice`, overheat uses `amount`, and a heavy trauma has a `name`."""

    kind: EffectKind
    amount_from: AmountFrom = ""
    template: Id = ""  # the card that defines the fighter to summon

    @property
    def strikes_target(self) -> bool:
        return self.kind == "damage" and self.on == "target"

    def references(self) -> Iterator[str]:
        yield from filter(None, (self.condition, self.template))


class Condition(BaseCondition, frozen=True, kw_only=True):
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()


class Card(engine.Card, frozen=True, kw_only=True):
    """A card or a consumable.

    Its `text` is for the GM to apply by hand. A consumable's cost and phase are fixed by F21.
    """

    cost: Stat = 1
    phase: Phase = "normal"
    range: Stat = 0
    target: Target = "any"
    area: Area = False
    steps: Stat = 1
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    consumable: bool = False
    replaces: Id = ""  # the basic card whose place it takes (F19)
    source: Source = ""
    # C9
    radius: Stat = 0
    strikes: Annotated[int, Meta(ge=1, le=MAX_STRIKES)] = 1
    overheat_cost: Stat = 0
    gives_ap: Stat = 0
    # With either of these it is no card to play, but a definition that cards name.
    condition: Condition | None = None
    template: Fighter | None = None  # what a summon is a copy of

    @property
    def playable(self) -> bool:
        return self.condition is None and self.template is None

    @property
    def passive(self) -> bool:
        return self.phase == "passive" and not self.consumable

    @property
    def is_area(self) -> bool:
        return bool(self.area) or self.target == "zone"

    @property
    def closeness(self) -> Closeness:
        return "distant" if self.range else "close"

    def references(self) -> Iterator[str]:
        yield from super().references()
        for effect in self.effects:
            yield from effect.references()
        if self.template:
            sheet = self.template.sheet
            yield from (*sheet.cards, *sheet.slots, *sheet.baggage)
            yield from (tag.condition for tag in self.template.tags if tag.condition)

    @property
    def moves(self) -> bool:
        return self.phase == "movement" and not self.consumable

    @property
    def damages_target(self) -> bool:
        for effect in self.effects:  # noqa: SIM110 (it is asked many times for each play, and `any` is slower)
            if effect.kind == "damage" and effect.on == "target":
                return True
        return False


def checked(card: Card) -> Card:
    """Return the card, or raise InputError if its phase allows no such effects (C9)."""
    if card.moves and any(effect.on != "self" or effect.kind == "charge" for effect in card.effects):
        fault = _("“{name}” is a movement card, whose effects can only be on its user")
        raise InputError(fault.format(name=card.title))
    if card.passive and any(effect.kind != "apply" or effect.dice.count for effect in card.effects):
        fault = _("“{name}” is passive, so it can only apply conditions at fixed levels")
        raise InputError(fault.format(name=card.title))
    return card


def dice_of(card: Card, effect: Effect, extra_dice: int) -> Dice:
    """F23: return the effect's dice plus the extra dice, which fixed amounts and consumables do not get."""
    if extra_dice and effect.dice.count and effect.kind != "apply" and not card.consumable:
        return replace(effect.dice, count=effect.dice.count + extra_dice)
    return effect.dice


BASIC_CARDS = {
    card.id: card
    for card in (
        Card(id="melee", order=1, name=N_("Melee Attack"), basic=True, effects=(Effect("damage", Dice(2, 2)),)),
        Card(
            id="ranged", order=2, name=N_("Ranged Attack"), basic=True, range=4, effects=(Effect("damage", Dice(1, 2)),)
        ),
        Card(id="move", order=3, name=N_("Move"), basic=True, phase="movement"),
        Card(
            id="first_aid",
            order=4,
            name=N_("First Aid"),
            basic=True,
            phase="slow",
            target="unconscious",
            effects=(Effect("heal", Dice(1, 4)),),
        ),
    )
}
