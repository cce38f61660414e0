"""The clauses that every game has: those of a condition, and the limits on playing a card."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tracker.engine.describing import ABSORBS, AREAS, AURAS, BANS, MOMENTS, ONLY, PIERCES, SWITCHES
from tracker.engine.in_force import ConditionRules
from tracker.engine.records import MAX_STAT
from tracker.language import N_, _
from ui.forms.cards.clauses import Clause, Inputs
from ui.forms.cards.inputs import choice, named, number, saying
from ui.widgets.basics import Spin, label

_WORDS = {
    "acting": N_("stun stunned paralysed sleep"),
    "moving": N_("root rooted held immobilised"),
    "being_targeted": N_("invisible hidden stealth"),
    "damage": N_("shield barrier"),
    "guards": N_("guard protect cover"),
    "stacks": N_("stacks stacking"),
    "secret": N_("secret hidden"),
}
AREA_WORDS = N_("area explosion blast")


def limit_clauses() -> list[Clause]:
    return [
        number(N_("cooldown in rounds"), "cooldown", None, words=N_("recharge")),
        number(N_("times a fight"), "per_fight", None, low=1, words=N_("once limit")),
        number(N_("times a round"), "per_round", None, low=1, words=N_("once limit")),
    ]


def piercing_clause() -> Clause:
    return saying(PIERCES, "pierces", words=N_("pierces piercing"))


def condition_clauses(
    rules: ConditionRules[Any, Any], effects: Sequence[Clause], grants: Sequence[Clause]
) -> list[Clause]:
    """Return a condition's clauses, given the game's own for the effects of a trigger and for what it grants."""
    tests = {key: _(test.label) for key, test in rules.tests.items()}
    return [
        *(saying(title, "condition.forbids", ban, (), _WORDS.get(ban, "")) for ban, title in BANS.items()),
        *(_modifier(key, title) for key, title in rules.modifiers.items()),
        *(saying(title, "condition.absorbs", key, None, _WORDS.get(key, "")) for key, title in ABSORBS.items()),
        *(saying(title, "condition.when", key, None, N_("trigger upkeep")) for key, title in MOMENTS.items()),
        *effects,
        *(saying(title, "condition.area", area, words=AREA_WORDS) for area, title in AREAS.items()),
        *grants,
        *(saying(title, "condition.aura", key, None) for key, title in AURAS.items()),
        *(saying(title, "condition.only", key, None) for key, title in ONLY.items()),
        choice(N_("Only if"), "condition.only_if", tests),
        choice(N_("Unless"), "condition.unless", tests),
        *(saying(title, f"condition.{key}", words=_WORDS.get(key, "")) for key, title in SWITCHES.items()),
    ]


def _modifier(key: str, title: str) -> Clause:
    inputs = partial(_modifier_inputs, title)
    return Clause(title, "condition.modifiers", {}, (key, 1), inputs, lambda item: bool(item[0] == key))


def _modifier_inputs(title: str, item: tuple[str, int]) -> Inputs:
    key, amount = item
    spin = named(_(title), Spin(-MAX_STAT, MAX_STAT, amount))
    return Inputs(lambda: (key, spin.value()), [spin, label(_("per level"), "dim")], amount=spin)
