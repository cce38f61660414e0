"""A card's effects in a few words, for its face and for the preview of a drag."""

from collections.abc import Callable, Iterable
from typing import assert_never

from tracker.engine.effects import Term
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.rules.conditions import TESTS
from tracker.language import _, ngettext, signed

# Gives the name of a condition or of a fighter to summon, by its id.
Namer = Callable[[str], str]


def effect_figure(effect: Effect, name_of: Namer) -> str:
    """Return the word or the dice that stand for an effect in large type."""
    match effect.kind:
        case "damage":
            return _amount(effect)
        case "heal":
            return _("healing") if effect.amount_from else f"+{effect.dice.label}"
        case "overheat":
            return _("heat {amount}").format(amount="→ 0" if effect.amount_from == "clear" else _heat(effect))
        case "light_trauma" | "heavy_trauma":
            return _("trauma")
        case "apply":
            return _with_level(effect, name_of)
        case "remove":
            return f"− {name_of(effect.condition)}"
        case "pull":
            return _("pull")
        case "push":
            return _("push")
        case "charge":
            return _("charge")
        case "summon":
            return f"+ {name_of(effect.template)}"
        case _:
            assert_never(effect.kind)


def effect_text(effect: Effect, name_of: Namer) -> str:
    """Return one line that says what an effect does, to whom, and when."""
    text = _deed(effect, name_of)
    if effect.on == "zone":
        text = _("{effect}, on the zone").format(effect=text)
    elif effect.on == "self" and effect.kind != "charge":
        text = _("{effect}, on the user").format(effect=text)
    if effect.only_if:
        text = _("{effect}, if: {test}").format(effect=text, test=_test(effect.only_if, name_of))
    if effect.unless:
        text = _("{effect}, unless: {test}").format(effect=text, test=_test(effect.unless, name_of))
    return text


def terms_text(terms: Iterable[Term], name_of: Namer) -> str:
    """Return named numbers, such as `+1 Marked, −1 Plates`."""
    return ", ".join(f"{signed(term.amount)} {name_of(term.source.label)}" for term in terms)


def _deed(effect: Effect, name_of: Namer) -> str:
    match effect.kind:
        case "damage" | "heal":
            name = _(EFFECT_NAMES[effect.kind])
            if effect.amount_from:
                return f"{name}: {_amount(effect)}"
            span = f" = {effect.dice.lowest}…{effect.dice.highest}" if effect.dice.count else ""
            return f"{name} {effect.dice.label}{span}"
        case "overheat":
            if effect.amount_from == "clear":
                return _("Clears all overheat")
            return f"{_(EFFECT_NAMES[effect.kind])} {_heat(effect)}"
        case "light_trauma" | "heavy_trauma":
            return ": ".join(filter(None, (_(EFFECT_NAMES[effect.kind]), effect.name)))
        case "apply":
            return ", ".join((_with_level(effect, name_of), *_limits(effect)))
        case "remove":
            return _("Removes {condition}").format(condition=name_of(effect.condition))
        case "pull":
            return _("Pulls into the user's zone")
        case "push":
            return _("Pushes into a neighbouring zone")
        case "charge":
            return _("The user charges to the target")
        case "summon":
            return _("Summons {name}").format(name=name_of(effect.template))
        case _:
            assert_never(effect.kind)


def _amount(effect: Effect) -> str:
    match effect.amount_from:
        case "":
            return effect.dice.label
        case "level":
            return _("level")
        case "overheat" | "clear":
            return _("own overheat")
        case "dealt":
            return _("the damage dealt")
        case "wake":
            return _("enough to wake")
        case _:
            assert_never(effect.amount_from)


def _heat(effect: Effect) -> str:
    return f"+{_amount(effect)}" if effect.amount_from else signed(effect.amount)


def _with_level(effect: Effect, name_of: Namer) -> str:
    name = name_of(effect.condition)
    level = _amount(effect)
    return name if level == "1" else f"{name} {level}"


def _limits(effect: Effect) -> list[str]:
    limits = []
    if effect.rounds == 0:
        limits.append(_("for this round"))
    elif effect.rounds:
        text = ngettext("for this round and {count} more", "for this round and {count} more", effect.rounds)
        limits.append(text.format(count=effect.rounds))
    if effect.uses:
        limits.append(ngettext("for {count} attack", "for {count} attacks", effect.uses).format(count=effect.uses))
    return limits


def _test(test_or_condition: str, name_of: Namer) -> str:
    test = TESTS.get(test_or_condition)
    return _(test.label) if test else name_of(test_or_condition)
