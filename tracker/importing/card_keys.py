"""Writing what every game's cards, conditions and effects share as the keys of a fight script."""

from msgspec import Struct
from msgspec.structs import fields

from tracker.engine.dice import Dice
from tracker.engine.effects import Condition, Effect
from tracker.engine.state import Card, Fighter
from tracker.importing.columns import Keys, Titles


def unusual(record: Struct, *names: str) -> Keys:
    """Return those of these fields that do not have their defaults. A script's keys have the same names."""
    values = ((field, getattr(record, field.name)) for field in fields(record) if field.name in names)
    return {
        field.name: list(value) if isinstance(value, tuple) else value
        for field, value in values
        if value != field.default and value != {}
    }


def amount_key(effect: Effect) -> str | int:
    """Return an effect's amount or level: a word, dice or a number."""
    return effect.amount_from or (str(effect.dice) if effect.dice.count else effect.dice.bonus)


def shared_effect_keys(effect: Effect, titles: Titles) -> Keys:
    """Return an effect's place, limits and tests, and all of an `apply` or a `remove`."""
    keys: Keys = {effect.kind: titles[effect.condition]} if effect.kind in ("apply", "remove") else {}
    if effect.kind == "apply":
        if effect.amount_from or effect.dice != Dice(bonus=1):
            keys["level"] = amount_key(effect)
        keys |= unusual(effect, "rounds", "turns", "uses")
    tests = {"if": effect.only_if, "unless": effect.unless}
    return keys | {"on": effect.on} | {key: titles.get(test, test) for key, test in tests.items() if test}


def condition_keys(card: Card, condition: Condition, effects: list[Keys], titles: Titles) -> Keys:
    plain = ("modifiers", "forbids", "absorbs", "guards", "when", "area", "only", "unless", "aura")
    named = {"if": condition.only_if, "grants": [titles[id_] for id_ in condition.grants], "effects": effects}
    return {
        **unusual(card, "text", "flavour"),
        **unusual(condition, *plain, "stacks", "lasting", "secret"),
        **{key: value for key, value in named.items() if value},
    }


def tag_keys(fighter: Fighter, titles: Titles) -> Keys:
    """Return a fighter's plain tags, and the levels of its conditions."""
    levels = {titles[tag.condition]: tag.level for tag in fighter.tags if tag.condition}
    plain = [tag.text for tag in fighter.tags if not tag.condition]
    return {"tags": plain, **({"conditions": levels} if levels else {})}
