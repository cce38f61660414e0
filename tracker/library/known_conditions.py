"""The conditions that the GM can name: the fight's own, and then the library's."""

from tracker.engine.names import caseless
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, State, ordered
from tracker.engine.transaction import Command
from tracker.library.data import LibraryData, all_cards
from tracker.library.merging import CardMerge


def known_conditions(state: State, library: LibraryData) -> dict[str, Card]:
    """Return the definitions by their caseless names. The fight's own hides a namesake, and the GM's own a sample."""
    known: dict[str, Card] = {}
    shelf = sorted(library.cards.values(), key=lambda card: (caseless(card.name), card.id in library.samples))
    for card in (*ordered(state.cards), *shelf):
        if card.condition:
            known.setdefault(caseless(card.name), card)
    return known


def brought_in(rules: Rules, state: State, library: LibraryData, card: Card) -> tuple[Card, list[Command]]:
    """Return a known condition as the fight will have it, and the commands that bring it with all that it names."""
    if state.cards.get(card.id) is card:
        return card, []
    merge = CardMerge(rules, all_cards(rules, library), state.cards)
    id_ = merge.card(card.id)
    return merge.cards[id_], merge.commands()
