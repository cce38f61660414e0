"""Masquerade's weapons, powers and conditions as text."""

from tracker.games.masquerade.notation.adding import add_cards
from tracker.games.masquerade.notation.card_text import find_cards
from tracker.games.masquerade.notation.writing import card_facts
from tracker.importing.adapters import CardNotation

ADAPTER = CardNotation(find_cards=find_cards, add_cards=add_cards, card_facts=card_facts)
