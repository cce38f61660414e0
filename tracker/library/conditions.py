"""A condition's definition as a kind of entry, which every game with conditions has."""

from typing import Any

from tracker.engine.effects import Condition
from tracker.engine.in_force import ConditionRules
from tracker.language import N_, _, signed

CONDITION_KIND = {"condition": (N_("Condition"), N_("Conditions"))}

_BANS = {
    "acting": N_("cannot act"),
    "moving": N_("cannot move"),
    "attacking": N_("cannot attack"),
    "being_targeted": N_("cannot be targeted"),
}
_ABSORBS = {"hits": N_("cancels hits"), "damage": N_("absorbs damage")}
_MOMENTS = {
    "upkeep": N_("acts as a round begins"),
    "round_end": N_("acts as a round ends"),
    "hits": N_("acts on hitting"),
    "attacked": N_("acts when attacked"),
    "falls": N_("acts on falling"),
}


def about_condition(rules: ConditionRules[Any, Any], condition: Condition, reminder: str) -> str:
    """Sum a condition up in one line. One that does nothing by itself goes by its reminder."""
    facts = [f"{_(rules.modifiers.get(name, name))} {signed(value)}" for name, value in condition.modifiers.items()]
    facts += (_(_BANS[ban]) for ban in condition.forbids)
    if condition.absorbs:
        facts.append(_(_ABSORBS[condition.absorbs]))
    if condition.guards:
        facts.append(_("attacks go to the guard"))
    if condition.grants:
        facts.append(_("grants something to play"))
    if condition.when:
        facts.append(_(_MOMENTS[condition.when]))
    if condition.aura:
        facts.append(_("aura"))
    if condition.lasting:
        facts.append(_("outlasts the fight"))
    return " · ".join(facts) or " ".join(reminder.split()) or _("only a name")
