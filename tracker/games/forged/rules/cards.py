"""Cards and consumables (F19 to F21)."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tracker.engine import state as engine
from tracker.engine.dice import Dice
from tracker.engine.records import Id, Modifier, Name, Record, Stat
from tracker.language import N_

MAX_EFFECTS = 50
UPKEEP, INSTANT, FAST, NORMAL, MOVEMENT, SLOW = range(-3, 3)

Phase = Literal["instant", "fast", "normal", "movement", "slow"]
Target = Literal["any", "self", "unconscious"]
Source = Literal["", "race", "class", "advance"]
EffectKind = Literal["damage", "heal", "overheat", "light_trauma", "heavy_trauma"]

BEATS: dict[Phase, int] = {"instant": INSTANT, "fast": FAST, "normal": NORMAL, "movement": MOVEMENT, "slow": SLOW}
PHASE_NAMES = {
    UPKEEP: N_("upkeep"),
    INSTANT: N_("instant"),
    FAST: N_("fast"),
    NORMAL: N_("normal"),
    MOVEMENT: N_("movement"),
    SLOW: N_("slow"),
}


class Effect(Record, frozen=True):
    """One thing that a card does.

    Damage and healing use `dice`, overheat uses `amount`, and a heavy trauma has a `name`.
    """

    kind: EffectKind
    dice: Dice = Dice()
    amount: Modifier = 0
    on: Literal["target", "self"] = "target"
    name: Name = ""


class Card(engine.Card, frozen=True, kw_only=True):
    """A card or a consumable.

    Its `text` is for the GM to apply by hand. A consumable's cost and phase are fixed by F21.
    """

    cost: Stat = 1
    phase: Phase = "normal"
    range: Stat = 0
    target: Target = "any"
    area: bool = False
    steps: Stat = 1
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    consumable: bool = False
    replaces: Id = ""  # the basic card whose place it takes (F19)
    source: Source = ""

    @property
    def moves(self) -> bool:
        return self.phase == "movement" and not self.consumable

    @property
    def damages_target(self) -> bool:
        return any(effect.kind == "damage" and effect.on == "target" for effect in self.effects)


def dice_of(card: Card, effect: Effect, extra_dice: int) -> Dice:
    """F23: return the effect's dice plus the extra dice, which fixed amounts and consumables do not get."""
    if extra_dice and effect.dice.count and not card.consumable:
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
