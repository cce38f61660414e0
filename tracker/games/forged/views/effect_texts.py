"""A card's effects in a few words, for its face and for the preview of a drag."""

from collections.abc import Callable, Iterable, Mapping
from typing import assert_never

from tracker.engine.effects import Term
from tracker.games.forged.rules.cards import Card, Effect
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.views.describe import effect_text
from tracker.language import _, capitalised, signed


def effect_figure(effect: Effect, cards: Mapping[str, Card]) -> str:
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
            return _with_level(effect, cards)
        case "remove":
            return f"− {_name(effect.condition, cards)}"
        case "pull":
            return _("pull")
        case "push":
            return _("push")
        case "charge":
            return _("charge")
        case "summon":
            return f"+ {_name(effect.template, cards)}"
        case _:
            assert_never(effect.kind)


def preview_text(effect: Effect, cards: Mapping[str, Card]) -> str:
    """Return an effect's clause. Plain damage or healing shows the span of its dice instead."""
    if effect.kind not in ("damage", "heal") or effect != Effect(effect.kind, effect.dice):
        return capitalised(effect_text(effect, cards))
    span = f" = {effect.dice.lowest}…{effect.dice.highest}" if effect.dice.count else ""
    return f"{_(EFFECT_NAMES[effect.kind])} {effect.dice.label}{span}"


def terms_text(terms: Iterable[Term], name_of: Callable[[str], str]) -> str:
    """Return named numbers, such as `+1 Marked, −1 Plates`."""
    return ", ".join(f"{signed(term.amount)} {name_of(term.source.label)}" for term in terms)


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


def _with_level(effect: Effect, cards: Mapping[str, Card]) -> str:
    name = _name(effect.condition, cards)
    level = _amount(effect)
    return name if level == "1" else f"{name} {level}"


def _name(id_: str, cards: Mapping[str, Card]) -> str:
    return cards[id_].title if id_ in cards else "?"
