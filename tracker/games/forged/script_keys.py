"""The keys of a Forged fight script, and the records that they stand for."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.names import distinct
from tracker.engine.records import MAX_FIGHTERS, MAX_STAT, Id, Modifier, Name, Positive, Stat, Tally, Text
from tracker.engine.state import Place, Tag
from tracker.errors import InputError
from tracker.games.forged.rules.cards import BASIC_CARDS, MAX_EFFECTS, Card, Effect, Phase, Source, Target
from tracker.games.forged.rules.state import SLOTS, Fighter, Options, Sheet, Trauma
from tracker.language import _
from tracker.scripts.common import FighterKeys, Keys, Label, ScriptKeys, the_one_action

BasicCard = Literal["melee", "ranged", "move", "first_aid"]


class EffectKeys(Keys, kw_only=True):
    damage: Label | Stat | None = None
    heal: Label | Stat | None = None
    overheat: Modifier | None = None
    trauma: Literal["light", "heavy"] | None = None
    on: Literal["target", "self"] = "target"
    name: Name = ""  # of a heavy trauma

    def effect(self) -> Effect:
        the_one_action({"damage": self.damage, "heal": self.heal, "overheat": self.overheat, "trauma": self.trauma})
        if self.damage is not None:
            return Effect("damage", Dice.parse(str(self.damage)), on=self.on)
        if self.heal is not None:
            return Effect("heal", Dice.parse(str(self.heal)), on=self.on)
        if self.overheat is not None:
            return Effect("overheat", amount=self.overheat, on=self.on)
        return Effect("light_trauma" if self.trauma == "light" else "heavy_trauma", on=self.on, name=self.name)


class ItemKeys(Keys, kw_only=True):
    name: Label
    range: Stat = 0
    target: Target = "self"
    area: bool = False
    effects: Annotated[list[EffectKeys], Meta(max_length=MAX_EFFECTS)] = []
    text: Text = ""

    def card(self, id_: str) -> Card:
        try:
            effects = tuple(effect.effect() for effect in self.effects)
        except InputError as error:
            raise InputError(_("an effect of “{name}”: {fault}").format(name=self.name, fault=error)) from None
        shared = Card(id=id_, name=self.name, text=self.text, range=self.range, target=self.target, area=self.area)
        return replace(shared, effects=effects, consumable=True, phase="fast", cost=0)


class CardKeys(ItemKeys, kw_only=True):
    cost: Stat = 1
    phase: Phase = "normal"
    target: Target = "any"
    steps: Stat = 1
    source: Source = ""
    replaces: BasicCard | None = None

    def card(self, id_: str) -> Card:
        if self.phase == "movement" and self.effects:
            raise InputError(_("“{name}” is a movement card, which has steps and no effects").format(name=self.name))
        card = replace(super().card(id_), consumable=False, phase=self.phase, cost=self.cost, steps=self.steps)
        return replace(card, source=self.source, replaces=self.replaces or "")


class TraumaKeys(Keys, kw_only=True):
    name: Name = ""
    note: Text = ""


class ForgedFighterKeys(FighterKeys, kw_only=True):
    max_hp: Positive
    ap: Stat
    hp: Modifier | None = None
    unconscious: bool = False
    dead: bool = False
    fled: bool = False
    air: bool = False
    flies: bool = False
    regenerates: bool = True
    light_traumas: Stat = 0
    heavy_traumas: Stat | Annotated[list[TraumaKeys], Meta(max_length=MAX_STAT)] = 0
    overheat: Stat = 0
    extra_dice: Annotated[int, Meta(ge=0, le=MAX_DICE)] = 0
    xp: Tally = 0
    rank: Id = ""
    rank_points: Tally = 0
    advances: list[Id] = []
    tags: list[Label] = []
    cards: list[Label] = []
    without: list[BasicCard] = []
    slots: Annotated[list[Label], Meta(max_length=SLOTS)] = []
    baggage: dict[Label, Stat] = {}

    def fighter(self, card_id: Callable[[str], str], item_id: Callable[[str], str], **shared: Any) -> Fighter:
        heavy = [TraumaKeys()] * self.heavy_traumas if isinstance(self.heavy_traumas, int) else self.heavy_traumas
        basics = (id_ for id_ in BASIC_CARDS if id_ not in self.without)
        sheet = Sheet(
            max_hp=self.max_hp,
            ap=self.ap,
            extra_dice=self.extra_dice,
            flies=self.flies,
            regenerates=self.regenerates,
            heavy_traumas=tuple(Trauma(trauma.name, trauma.note) for trauma in heavy),
            cards=tuple(dict.fromkeys((*basics, *map(card_id, self.cards)))),
            slots=tuple(map(item_id, self.slots)),
            baggage={id_: count for name, count in self.baggage.items() if (id_ := item_id(name)) and count},
            xp=self.xp,
            rank=self.rank,
            rank_points=self.rank_points,
            advances=tuple(self.advances),
        )
        fighter = Fighter(
            sheet=sheet, hp=0, light_traumas=self.light_traumas, overheat=self.overheat, ap=self.ap, **shared
        )
        fighter = replace(fighter, fled=self.fled, tags=tuple(map(Tag, distinct(self.tags))))
        hp = fighter.max_hp if self.hp is None else self.hp
        grounded = fighter.place and Place(fighter.place.zone)
        if self.dead:
            return replace(fighter, hp=self.hp or 0, state="dead", place=grounded)
        if fighter.max_hp <= 0:
            raise InputError(_("the traumas of “{name}” leave no maximum HP").format(name=self.name))
        if hp > fighter.max_hp:
            fault = _("“{name}” has {hp} HP, above the maximum of {maximum}")
            raise InputError(fault.format(name=self.name, hp=hp, maximum=fighter.max_hp))
        if hp <= 0 and not self.unconscious:
            raise InputError(_("“{name}” has {hp} HP, and so needs unconscious = true").format(name=self.name, hp=hp))
        if self.unconscious:
            return replace(fighter, hp=hp, state="unconscious", place=grounded)
        return replace(fighter, hp=hp)


class PlayKeys(Keys, kw_only=True):
    who: Label
    card: Label | None = None
    use: Label | None = None
    load: list[Label] | None = None
    give: Label | None = None
    target: Label | None = None
    to: Label | None = None
    air: bool = False
    pursue: Label | None = None
    late: bool = False
    source: Literal["slot", "baggage"] = field(default="slot", name="from")
    count: Positive = 1
    rolls: list[int] = []


class RoundKeys(Keys, kw_only=True):
    regeneration: dict[Label, int] = {}
    plays: list[PlayKeys] = []


class EndKeys(Keys, kw_only=True):
    xp: dict[Label, Annotated[int, Meta(ge=0, le=10**6)]] = {}


class ForgedScript(ScriptKeys, kw_only=True):
    options: Options = Options()
    cards: list[CardKeys] = []
    items: list[ItemKeys] = []
    fighters: Annotated[list[ForgedFighterKeys], Meta(max_length=MAX_FIGHTERS)] = []
    rounds: list[RoundKeys] = []
    end: EndKeys | None = None
