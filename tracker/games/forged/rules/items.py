"""Consumables going in and out of slots and baggage (F21)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.transaction import Transaction
from tracker.games.forged.rules.events import Gave, Loaded
from tracker.games.forged.rules.fighter import SLOTS, Fighter
from tracker.games.forged.rules.state import Declaration, State


def with_baggage(fighter: Fighter, item: str, change: int) -> Fighter:
    """Return the fighter with `change` more of the item in its baggage, or fewer if negative."""
    baggage = {**fighter.sheet.baggage, item: fighter.sheet.baggage.get(item, 0) + change}
    baggage = {id_: count for id_, count in baggage.items() if count > 0}
    return replace(fighter, sheet=replace(fighter.sheet, baggage=baggage))


def with_slots(fighter: Fighter, item: str, change: int) -> Fighter:
    """Return the fighter with `change` more of the item in its slots, or fewer if negative."""
    slots = list(fighter.sheet.slots)
    if change > 0:
        slots += [item] * change
    else:
        for _taken in range(min(-change, slots.count(item))):
            slots.remove(item)
    return replace(fighter, sheet=replace(fighter.sheet, slots=tuple(slots[:SLOTS])))


def move_items(transaction: Transaction[State], declarations: Sequence[Declaration]) -> None:
    """Take out, load and hand over a phase's consumables. Uses come first, since they free slots; gifts arrive last."""
    for use in declarations:
        if use.action in ("use_slot", "use_baggage"):
            take = with_slots if use.action == "use_slot" else with_baggage
            transaction.put(take(transaction.state.fighters[use.who], use.card, -1))
    for load in declarations:
        if load.action == "load":
            _load(transaction, load)
    for gift in declarations:
        if gift.action == "give":
            _give(transaction, gift)


def _load(transaction: Transaction[State], load: Declaration) -> None:
    fighter = transaction.state.fighters[load.who]
    loaded = []
    for item in load.items:
        if len(fighter.sheet.slots) < SLOTS:
            fighter = with_slots(with_baggage(fighter, item, -1), item, 1)
            loaded.append(item)
    transaction.put(fighter)
    transaction.emit(Loaded(actor=fighter.id, items=tuple(loaded)))


def _give(transaction: Transaction[State], gift: Declaration) -> None:
    giver = transaction.state.fighters[gift.who]
    receiver = gift.target or gift.who
    transaction.put(with_baggage(giver, gift.card, -gift.count))
    transaction.put(with_baggage(transaction.state.fighters[receiver], gift.card, gift.count))
    transaction.emit(Gave(actor=giver.id, target=receiver, card=gift.card, count=gift.count))
