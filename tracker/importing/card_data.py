"""The cell of an exported roster that defines a fighter's cards, and all that they name, in a script's keys."""

import json
from collections.abc import Mapping
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.engine.records import Tally
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, ordered
from tracker.errors import InputError
from tracker.importing.columns import Keys
from tracker.language import _
from tracker.scripts.common import ScriptFormat

# Version 1 had no conditions, powers or templates. A later one must be refused, since its keys may mean more.
_VERSION = 2
_TABLES = frozenset({"cards", "items", "weapons", "powers", "conditions", "templates"})


def write_card_data(tables: Keys, orders: list[int]) -> str:
    """Return the cell. `orders` are its conditions' places among the fight's, which no single row has all of."""
    data = {"version": _VERSION, **tables, **({"orders": orders} if orders else {})}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def read_card_data(rules: Rules, cell: str) -> Mapping[str, Card]:
    """Return the cell's cards, with the game's basic ones, by ids that mean nothing elsewhere."""
    script_format = rules.adapter("script", ScriptFormat)
    damaged = InputError(_("the card data is damaged; clear the cell, or leave the column out"))
    try:
        content = msgspec.json.decode(cell, type=dict[str, Any])
        if content.pop("version", None) not in (1, _VERSION):
            raise InputError(_("it was written by a later release"))
        orders = msgspec.convert(content.pop("orders", []), list[Tally])
        if not content.keys() <= _TABLES:
            raise damaged
        script = msgspec.convert(content | {"rules": rules.id}, script_format.keys)
    except (msgspec.MsgspecError, RecursionError):
        raise damaged from None
    session, _refusals = script_format.play(script, Random())
    cards = session.state.cards
    conditions = (card for card in ordered(cards) if card.condition)
    return {**cards, **{card.id: replace(card, order=order) for card, order in zip(conditions, orders, strict=False)}}
