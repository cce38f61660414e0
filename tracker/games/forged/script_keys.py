"""The keys of a Forged fight script, and the records that they stand for."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.effects import MAX_EFFECTS, Area
from tracker.engine.names import distinct
from tracker.engine.records import MAX_FIGHTERS, MAX_STAT, Id, Modifier, Name, Positive, Stat, Tally, Text
from tracker.engine.state import Place, Tag
from tracker.errors import InputError
from tracker.games.forged.rules.cards import (
    BASIC_CARDS,
    MAX_STRIKES,
    AmountFrom,
    Card,
    Condition,
    Effect,
    ForcedMove,
    Phase,
    Source,
    Target,
    checked,
)
from tracker.games.forged.rules.fighter import SLOTS, Fighter, Sheet, Trauma
from tracker.games.forged.rules.state import Options
from tracker.language import _
from tracker.scripts.common import FighterKeys, Keys, Label, ScriptKeys, located, the_one_action
from tracker.scripts.conditions import SharedConditionKeys, SharedEffectKeys, TriggerRolls, Vocabulary

BasicCard = Literal["melee", "ranged", "move", "first_aid"]


# The words that can stand for the amount of each kind of effect.
_AMOUNT_WORDS: dict[str, tuple[AmountFrom, ...]] = {
    "damage": ("overheat", "level"),
    "heal": ("overheat", "dealt", "wake", "level"),
    "apply": ("level",),
}
_IN_TRIGGERS = ("damage", "heal", "overheat", "apply", "remove")


class EffectKeys(SharedEffectKeys, kw_only=True):
    damage: Label | Stat | None = None
    heal: Label | Stat | None = None
    overheat: Modifier | Literal["clear", "level"] | None = None
    trauma: Literal["light", "heavy"] | None = None
    move: ForcedMove | None = None
    summon: Label | None = None
    name: Name = ""  # a heavy trauma's

    def effect(self, vocabulary: Vocabulary) -> Effect:
        keys = ("damage", "heal", "overheat", "trauma", "apply", "remove", "move", "summon")
        key, value = the_one_action({key: getattr(self, key) for key in keys})
        shared = self.shared_fields(vocabulary)
        if key in ("damage", "heal"):
            return _with_amount(Effect("damage" if key == "damage" else "heal", **shared), value)
        if key == "apply":
            return _with_amount(Effect("apply", **shared), 1 if self.level is None else self.level)
        if key == "remove":
            return Effect("remove", **shared)
        if isinstance(self.overheat, int):
            return Effect("overheat", amount=self.overheat, **shared)
        if self.overheat:
            return Effect("overheat", amount_from=self.overheat, **shared)
        if self.move:
            if (self.move == "charge") != (self.on == "self"):
                raise InputError(_("a charge goes with on = “self”, and a pull or a push without it"))
            return Effect(self.move, **shared)
        if self.summon:
            if self.only_if or self.unless:
                raise InputError(_("a summon has no test"))
            return Effect("summon", template=vocabulary.template(self.summon), **shared)
        return Effect("light_trauma" if self.trauma == "light" else "heavy_trauma", name=self.name, **shared)


def _with_amount(effect: Effect, amount: str | int) -> Effect:
    for word in _AMOUNT_WORDS[effect.kind]:
        if amount == word:
            if word == "dealt" and effect.on != "self":
                raise InputError(_("“dealt” goes only with on = “self”"))
            return replace(effect, amount_from=word)
    return replace(effect, dice=Dice.parse(str(amount)))


def _effects(name: str, keys: list[EffectKeys], vocabulary: Vocabulary, in_trigger: bool) -> tuple[Effect, ...]:
    try:
        effects = tuple(effect.effect(vocabulary) for effect in keys)
        for effect in effects:
            if in_trigger and (effect.kind not in _IN_TRIGGERS or effect.amount_from not in ("", "level", "clear")):
                raise InputError(_("a trigger cannot do that"))
            if not in_trigger and effect.amount_from == "level":
                raise InputError(_("only a condition has a “level” to use"))
    except InputError as error:
        raise InputError(_("an effect of “{name}”: {fault}").format(name=name, fault=error)) from None
    return effects


class ConditionKeys(SharedConditionKeys, kw_only=True):
    effects: Annotated[list[EffectKeys], Meta(max_length=MAX_EFFECTS)] = []

    def card(self, id_: str, vocabulary: Vocabulary) -> Card:
        effects = _effects(self.name, self.effects, vocabulary, in_trigger=True)
        with located(self.name):
            condition = Condition(**self.shared_fields(vocabulary, effects))
        return Card(id=id_, name=self.name, text=self.text, flavour=self.flavour, condition=condition)


class ItemKeys(Keys, kw_only=True):
    name: Label
    range: Stat = 0
    target: Target = "self"
    area: Area = False
    radius: Stat = 0
    pierces: bool = False
    gives_ap: Stat = 0
    effects: Annotated[list[EffectKeys], Meta(max_length=MAX_EFFECTS)] = []
    text: Text = ""
    flavour: Text = ""

    def card(self, id_: str, vocabulary: Vocabulary) -> Card:
        return Card(
            id=id_,
            name=self.name,
            text=self.text,
            flavour=self.flavour,
            range=self.range,
            target=self.target,
            area=self.area,
            radius=self.radius,
            pierces=self.pierces,
            gives_ap=self.gives_ap,
            effects=_effects(self.name, self.effects, vocabulary, in_trigger=False),
            consumable=True,
            phase="fast",
            cost=0,
        )


class CardKeys(ItemKeys, kw_only=True):
    cost: Stat = 1
    phase: Phase = "normal"
    target: Target = "any"
    steps: Stat = 1
    source: Source = ""
    replaces: BasicCard | None = None
    strikes: Annotated[int, Meta(ge=1, le=MAX_STRIKES)] = 1
    cooldown: Stat | None = None
    per_round: Positive | None = None
    per_fight: Positive | None = None
    overheat_cost: Stat = 0

    def card(self, id_: str, vocabulary: Vocabulary) -> Card:
        card = replace(
            super().card(id_, vocabulary),
            consumable=False,
            phase=self.phase,
            cost=self.cost,
            steps=self.steps,
            source=self.source,
            replaces=self.replaces or "",
            strikes=self.strikes,
            cooldown=self.cooldown,
            per_round=self.per_round,
            per_fight=self.per_fight,
            overheat_cost=self.overheat_cost,
        )
        return checked(card)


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
    race: Name = ""
    class_: Name = field(default="", name="class")
    reward_xp: Tally = 0
    reward_rank_points: Tally = 0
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
            race=self.race,
            class_=self.class_,
            reward_xp=self.reward_xp,
            reward_rank_points=self.reward_rank_points,
            advances=tuple(self.advances),
            habit=self.habit,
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


class TemplateKeys(ForgedFighterKeys, kw_only=True):
    """A fighter to summon. It has no side and no zone."""

    side: None = None  # type: ignore[assignment]
    zone: None = None


class PlayKeys(Keys, kw_only=True):
    who: Label
    card: Label | None = None
    use: Label | None = None
    load: list[Label] | None = None
    give: Label | None = None
    target: Label | None = None
    targets: Annotated[list[Label], Meta(max_length=MAX_STRIKES)] = []
    at: Label | None = None
    to: Label | None = None
    air: bool = False
    pursue: Label | None = None
    late: bool = False
    source: Literal["slot", "baggage"] = field(default="slot", name="from")
    count: Positive = 1
    rolls: list[int] = []


class RoundKeys(Keys, kw_only=True):
    regeneration: dict[Label, int] = {}
    triggers: TriggerRolls = {}
    plays: list[PlayKeys] = []


class EndKeys(Keys, kw_only=True):
    xp: dict[Label, Annotated[int, Meta(ge=0, le=10**6)]] = {}


class ForgedScript(ScriptKeys, kw_only=True):
    options: Options = Options()
    conditions: list[ConditionKeys] = []
    templates: list[TemplateKeys] = []
    cards: list[CardKeys] = []
    items: list[ItemKeys] = []
    fighters: Annotated[list[ForgedFighterKeys], Meta(max_length=MAX_FIGHTERS)] = []
    rounds: list[RoundKeys] = []
    end: EndKeys | None = None
