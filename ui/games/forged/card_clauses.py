"""The clauses of Forged's cards, consumables and conditions."""

from dataclasses import replace as vary
from functools import partial

from msgspec.structs import replace

from tracker.engine.describing import AREAS
from tracker.engine.dice import Dice
from tracker.games.forged.rules.cards import BASIC_CARDS, MAX_STRIKES, Effect
from tracker.games.forged.rules.conditions import CONDITIONS
from tracker.games.forged.views.describe import PLAIN_EFFECTS
from tracker.language import N_, _, pgettext
from ui.forms.cards.clauses import Clause, Inputs
from ui.forms.cards.common import AREA_WORDS, condition_clauses, limit_clauses, piercing_clause
from ui.forms.cards.definitions import Definitions
from ui.forms.cards.effects import EffectInputs, effect_clause
from ui.forms.cards.inputs import Picker, choice, named, number, reference, saying
from ui.widgets.basics import Combo
from ui.widgets.fields import text_field

# The fields that a consumable does not have (C9).
CARDS_ONLY = ("cooldown", "per_round", "per_fight", "strikes", "overheat_cost")

_SOURCES = {
    "level": N_("the level"),
    "overheat": N_("the user's overheat"),
    "dealt": N_("the damage dealt"),
    "wake": N_("what it takes to wake"),
    "clear": N_("minus all of it"),
}
# What can stand for the amount of each kind of effect: on a card, and in a trigger.
_ON_CARDS = {"damage": ("overheat",), "heal": ("overheat", "dealt", "wake"), "overheat": ("clear",), "apply": ()}
_IN_TRIGGERS = {"damage": ("level",), "heal": ("level",), "overheat": ("clear", "level"), "apply": ("level",)}


def card_clauses(definitions: Definitions) -> list[Clause]:
    inputs = partial(_effect_inputs, definitions, False)
    damage, apply, heal, overheat, remove = _common_effects(definitions, in_trigger=False)
    cooldown, *other_limits = limit_clauses()
    plain = [
        Effect("push"),
        Effect("pull"),
        Effect("charge", on="self"),
        Effect("light_trauma"),
        Effect("heavy_trauma"),
    ]
    summon = effect_clause(Effect("summon"), inputs, False, N_("summons a fighter"), N_("turret drone minion"))
    sources = {"race": _("by race"), "class": _("by class"), "advance": _("by an advance")}
    return [
        damage,
        apply,
        heal,
        overheat,
        cooldown,
        *(saying(title, "area", area, words=AREA_WORDS) for area, title in AREAS.items()),
        number(N_("radius of the area"), "radius"),
        piercing_clause(),
        *other_limits,
        remove,
        *(effect_clause(effect, inputs, False, PLAIN_EFFECTS[effect.kind]) for effect in plain),
        vary(summon, kind="summon", naming=lambda id_: replace(summon.start, template=id_)),
        number(N_("number of strikes"), "strikes", 1, 2, 1, MAX_STRIKES),
        number(N_("spends overheat"), "overheat_cost"),
        number(N_("gives AP"), "gives_ap"),
        choice(N_("replaces a basic card"), "replaces", {id_: card.title for id_, card in BASIC_CARDS.items()}),
        choice(N_("is gained"), "source", sources),
    ]


def forged_condition_clauses(definitions: Definitions) -> list[Clause]:
    grants = reference(N_("grants a card"), "condition.grants", definitions, "card")
    return condition_clauses(CONDITIONS, _common_effects(definitions, in_trigger=True), [grants])


def _common_effects(definitions: Definitions, in_trigger: bool) -> list[Clause]:
    clause = partial(effect_clause, inputs=partial(_effect_inputs, definitions, in_trigger), in_trigger=in_trigger)
    return [
        clause(Effect("damage", Dice(1, 4))),
        clause(Effect("apply", Dice(bonus=1))),
        clause(Effect("heal", Dice(1, 4))),
        clause(Effect("overheat", amount=1), title=N_("changes overheat"), words=N_("heat cool vent")),
        clause(Effect("remove")),
    ]


def _effect_inputs(definitions: Definitions, in_trigger: bool, effect: Effect) -> Inputs:
    inputs = EffectInputs(effect, definitions, CONDITIONS, in_trigger)
    sources = _IN_TRIGGERS if in_trigger else _ON_CARDS
    if effect.kind in sources:
        keys = filter(None, (*sources[effect.kind], effect.amount_from))
        labels = {"": "—"} | {key: _(_SOURCES[key]) for key in keys}
        inputs.add_amount(Combo(labels, effect.amount_from), signed=effect.kind == "overheat")
    elif effect.kind == "heavy_trauma":
        name = named(pgettext("thing", "Name"), text_field(effect.name, pgettext("thing", "Name")))
        inputs.add("name", name, lambda: name.text().strip())
    elif effect.kind == "summon":
        picker = Picker(definitions, "summon", effect.template, _("Summoned fighter"))
        inputs.add("template", picker, picker.chosen)
    return inputs.finish(aimed=effect.kind not in ("push", "pull", "charge"), tested=effect.kind != "summon")
