"""The powers that a sheet's disciplines bring (M19)."""

from collections.abc import Iterable, Mapping, Sequence

from tracker.engine.edits import Equip, SetValue
from tracker.engine.names import caseless
from tracker.engine.state import Card
from tracker.engine.transaction import Command
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.commands import SetAbility
from tracker.games.masquerade.rules.disciplines import Discipline, discipline_key
from tracker.games.masquerade.rules.state import Sheet, State
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.library.merging import CardMerge

# The disciplines that are numbers of every sheet, by their fields. The others are among its abilities.
_FIELDS = {"sheet.potence": "potence", "sheet.fortitude": "fortitude"}


def ratings_of(sheet: Sheet) -> dict[str, int]:
    """Return every rating that may be a discipline."""
    return {**sheet.abilities, "potence": sheet.potence, "fortitude": sheet.fortitude}


def powers_due(
    ratings: Mapping[str, int], held: Iterable[Card], fight: Mapping[str, Card], library: Sequence[Card]
) -> list[tuple[Discipline, Weapon]]:
    """Return the powers that these ratings bring, lowest level first.

    The library may list a card under several names. The fight's power of any of those names hides it.
    """
    own = {caseless(card.name) for card in fight.values() if isinstance(card, Weapon) and card.power}
    hidden = {*fight, *(card.id for card in library if caseless(card.name) in own)}
    shelf = {card.id: card for card in library if card.id not in hidden}.values()
    known = {caseless(card.name): card for card in (*shelf, *fight.values()) if isinstance(card, Weapon) and card.power}
    names = {caseless(card.name) for card in held}
    due = []
    for name, card in known.items():
        discipline = card.power.discipline if card.power else None
        if discipline and name not in names and _level(ratings, discipline) >= discipline.level:
            due.append((discipline, card))
    return sorted(due, key=lambda pair: pair[0].level)


def raised_by(state: State, command: Command) -> tuple[str, dict[str, int]] | None:
    """Return the fighter and the rating that a command raises, if that may be a discipline."""
    if isinstance(command, SetAbility):
        who, name, level = command.who, command.ability, command.rating
    elif isinstance(command, SetValue) and command.field in _FIELDS and isinstance(command.value, int):
        who, name, level = command.subject, _FIELDS[command.field], command.value
    else:
        return None
    if who not in state.fighters:
        return None
    before = _level(ratings_of(state.fighters[who].sheet), Discipline(discipline_key(name)))
    return (who, {name: level}) if level > before else None


def learning(
    state: State, raised: Iterable[tuple[str, Mapping[str, int]]], library: Sequence[Card]
) -> tuple[list[Command], list[str]]:
    """Return the commands that give fighters the powers of their raised ratings, and the names of those powers."""
    merge = CardMerge(MASQUERADE, {card.id: card for card in library}, state.cards)
    gifts: list[Command] = []
    names = []
    for who, ratings in raised:
        held = (state.cards[id_] for id_ in state.fighters[who].sheet.cards)
        for _discipline, card in powers_due(ratings, held, state.cards, library):
            gifts.append(Equip(who=who, card=card.id if card.id in state.cards else merge.card(card.id)))
            names.append(card.name)
    return [*merge.commands(), *gifts], list(dict.fromkeys(names))


def _level(ratings: Mapping[str, int], discipline: Discipline) -> int:
    return max((rating for name, rating in ratings.items() if discipline.is_named(name)), default=0)
