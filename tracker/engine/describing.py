"""Writes what a card or a condition does, clause by clause, from its record. Each game adds its own clauses.

A clause starts in lower case and has no full stop. A reminder and flavour are the GM's own words, and are no clauses.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tracker.engine.condition_events import counted_limits, rounds_limit
from tracker.engine.dice import Dice
from tracker.engine.effects import Area, Ban, Condition, Effect, Moment
from tracker.engine.in_force import ConditionRules
from tracker.engine.state import Card
from tracker.language import N_, _, ngettext, signed

BANS: dict[Ban, str] = {
    "acting": N_("cannot act"),
    "moving": N_("cannot move"),
    "attacking": N_("cannot attack"),
    "being_targeted": N_("cannot be targeted by enemies"),
}
MOMENTS: dict[Moment, str] = {
    "upkeep": N_("at the start of a round"),
    "round_end": N_("at the end of a round"),
    "hits": N_("when the bearer hits"),
    "attacked": N_("when the bearer is attacked"),
    "falls": N_("when the bearer falls"),
}
ABSORBS = {"damage": N_("absorbs 1 damage per level"), "hits": N_("dodges one hit per level")}
AURAS = {"allies": N_("an aura for allies in the zone"), "enemies": N_("an aura for enemies in the zone")}
ONLY = {"close": N_("only for close attacks"), "distant": N_("only for distant attacks")}
AREAS: dict[Area, str] = {
    True: N_("everyone in the target's place"),
    "allies": N_("allies in the target's place"),
    "enemies": N_("enemies in the target's place"),
}
SWITCHES = {
    "guards": N_("attacks on the bearer go to whoever applied it"),
    "stacks": N_("levels add up"),
    "lasting": N_("outlasts the fight"),
    "secret": N_("only the GM sees it"),
}
PIERCES = N_("ignores armour")


def in_a_line(clauses: Iterable[str]) -> str:
    return " · ".join(clauses)


@dataclass(frozen=True)
class Describer:
    """The clauses that all games share, given a game's conditions and the table of cards that records name."""

    rules: ConditionRules[Any, Any]
    cards: Mapping[str, Card]

    def name(self, id_: str) -> str:
        """Return a card's or a definition's name in quotes, where it needs no grammatical case."""
        return _("“{name}”").format(name=self.cards[id_].title if id_ in self.cards else "?")

    def applying(self, effect: Effect, rating: str = "") -> str:
        """Describe applying or removing. `rating` names the game's own value that stands for the level."""
        name = self.name(effect.condition)
        if effect.kind == "remove":
            return _("removes {name}").format(name=name)
        text = _("applies {name}").format(name=name)
        if effect.amount_from == "level":
            text = _("applies {name} at the same level").format(name=name)
        elif rating or effect.dice != Dice(bonus=1):
            text = _("applies {name} (level {level})").format(name=name, level=rating or effect.dice.label)
        limits = _(" or ").join(_limits(effect))
        return f"{text} {limits}" if limits else text

    def qualified(self, effect: Effect, text: str, in_trigger: bool = False) -> str:
        """Add to an effect's text whom it reaches, and its tests."""
        if effect.on == "zone":
            text = _("on the zone: {effect}").format(effect=text)
        elif effect.on == "self":
            text = (_("on the bearer: {effect}") if in_trigger else _("on oneself: {effect}")).format(effect=text)
        return ", ".join([text, *self._tests(effect.only_if, effect.unless)])

    def condition(self, condition: Condition, effect_text: Callable[[Any], str]) -> list[str]:
        """Describe a condition. `effect_text` describes one effect of its trigger."""
        clauses = [_(AURAS[condition.aura])] if condition.aura else []
        for key, amount in condition.modifiers.items():
            what = _(self.rules.modifiers.get(key, key))
            clauses.append(_("{what} {amount} per level").format(what=what, amount=signed(amount)))
        clauses += [_(BANS[ban]) for ban in condition.forbids]
        if condition.absorbs:
            clauses.append(_(ABSORBS[condition.absorbs]))
        if condition.grants:
            clauses.append(_("grants {names}").format(names=", ".join(map(self.name, condition.grants))))
        if condition.when:
            clauses.append(_trigger(condition, condition.when, "; ".join(map(effect_text, condition.effects))))
        if condition.only:
            clauses.append(_(ONLY[condition.only]))
        clauses += self._tests(condition.only_if, condition.unless)
        return clauses + [_(text) for key, text in SWITCHES.items() if getattr(condition, key)]

    def _tests(self, only_if: str, unless: str) -> list[str]:
        texts = [_("if {test}").format(test=self._test(only_if))] if only_if else []
        return [*texts, _("unless {test}").format(test=self._test(unless))] if unless else texts

    def _test(self, key: str) -> str:
        test = self.rules.tests.get(key)
        return _(test.label) if test else _("under {name}").format(name=self.name(key))


def shared_clauses(card: Card) -> list[str]:
    """Describe what a card of any game can have: piercing, and how often it can be played."""
    clauses = [_(PIERCES)] if card.pierces else []
    if card.cooldown is not None:
        clauses.append(_("cooldown {count}").format(count=card.cooldown))
    if card.per_round == 1:
        clauses.append(_("once a round"))
    elif count := card.per_round:
        clauses.append(ngettext("{count} time a round", "{count} times a round", count).format(count=count))
    if card.per_fight == 1:
        clauses.append(_("once a fight"))
    elif count := card.per_fight:
        clauses.append(ngettext("{count} time a fight", "{count} times a fight", count).format(count=count))
    return clauses


def _limits(effect: Effect) -> list[str]:
    rounds = [] if effect.rounds is None else [rounds_limit(effect.rounds)]
    return rounds + counted_limits(effect.turns or None, effect.uses or None)


def _trigger(condition: Condition, moment: Moment, effects: str) -> str:
    text = _(MOMENTS[moment])
    if condition.area:
        text += f" ({_(AREAS[condition.area])})"
    elif moment == "attacked" and any(effect.on == "target" for effect in condition.effects):
        text = _("when the bearer is attacked, to the attacker")
    return f"{text}: " + (effects or _("the reminder comes up"))
