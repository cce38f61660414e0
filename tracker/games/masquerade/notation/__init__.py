"""Masquerade's weapons, powers and conditions as text."""

from tracker.games.masquerade.notation.adding import add_cards
from tracker.games.masquerade.notation.card_text import find_cards
from tracker.games.masquerade.notation.writing import card_facts, write_cards
from tracker.importing.adapters import CardNotation
from tracker.language import N_

ADAPTER = CardNotation(
    find_cards=find_cards,
    add_cards=add_cards,
    card_facts=card_facts,
    write_cards=write_cards,
    hints=(N_("Or write powers: Scorch (power) Costs 1 blood. Deals 4 heavy damage to the target."),),
    shortest=N_("Name (power)"),
)
