"""Writes what a Masquerade weapon, power or condition does, clause by clause."""

from collections.abc import Iterable, Mapping

from tracker.engine.describing import Describer, shared_clauses
from tracker.games.masquerade.rules.conditions import ATTRIBUTES, CONDITIONS
from tracker.games.masquerade.rules.terms import WOUND_NAMES
from tracker.games.masquerade.rules.weapons import Check, Effect, Power, Weapon, ability_title
from tracker.language import _, signed


def card_lines(card: Weapon, cards: Mapping[str, Weapon]) -> list[str]:
    """Return the clauses of a weapon, a power or a condition. A weapon's own numbers are on its face."""
    if card.condition:
        describer = Describer(CONDITIONS, cards)
        return describer.condition(card.condition, lambda effect: effect_text(effect, cards, in_trigger=True))
    effects = [effect_text(effect, cards) for effect in card.effects]
    if card.power:
        lines = [*_power_lines(card.power), *effects, *shared_clauses(card)]
        if discipline := card.power.discipline:
            lines.append(_("discipline: {discipline}").format(discipline=discipline.title))
        return lines
    return [*(_("if it wounds, {effect}").format(effect=text) for text in effects), *shared_clauses(card)]


def effect_text(effect: Effect, cards: Mapping[str, Weapon], in_trigger: bool = False) -> str:
    describer = Describer(CONDITIONS, cards)
    return describer.qualified(effect, _action(effect, describer), in_trigger)


def rating_title(key: str) -> str:
    """Return the name of an attribute, of Willpower or of an ability."""
    if key == "willpower":
        return _("Willpower")
    return _(ATTRIBUTES[key]) if key in ATTRIBUTES else ability_title(key)


def check_text(check: Check) -> str:
    own = _sum(check.add) or "0"
    if check.bonus:
        own = f"{own} {signed(check.bonus)}" if check.add else signed(check.bonus)
    if check.against:
        return _("check: {own} against the target's {other}").format(own=own, other=_sum(check.against))
    return _("check: {own}").format(own=own)


def _sum(ratings: Iterable[str]) -> str:
    return " + ".join(map(rating_title, ratings))


def _power_lines(power: Power) -> list[str]:
    lines = [_("costs {count} blood").format(count=power.blood)] if power.blood else []
    if power.willpower:
        lines.append(_("costs {count} Willpower").format(count=power.willpower))
    if power.free:
        lines.append(_("takes no action"))
    return [*lines, check_text(power.check)] if power.check else lines


def _action(effect: Effect, describer: Describer) -> str:
    source = effect.amount_from
    rating = _("the level") if source == "level" else rating_title(source)
    amount = f"[{rating}]" if source else effect.dice.label
    wound = _(WOUND_NAMES[effect.wound])
    match effect.kind:
        case "damage":
            return _("deals {amount} damage ({wound} wounds)").format(amount=amount, wound=wound)
        case "heal":
            return _("heals {amount} ({wound} wounds)").format(amount=amount, wound=wound)
        case "blood":
            return _("blood {amount}").format(amount=f"+{amount}" if source else signed(effect.amount))
        case "drain":
            return _("drains {amount} blood").format(amount=amount)
        case "apply" | "remove":
            return describer.applying(effect, f"= {rating}" if source else "")
