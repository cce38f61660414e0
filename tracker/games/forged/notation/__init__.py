"""Reading Forged cards from text."""

from tracker.games.forged.notation.adding import add_cards
from tracker.games.forged.notation.card_text import find_cards
from tracker.games.forged.notation.facts import card_facts
from tracker.games.forged.notation.notes import add_notes
from tracker.games.forged.notation.notes_outline import find_notes
from tracker.games.forged.notation.written import write_cards
from tracker.importing.adapters import CardNotation

ADAPTER = CardNotation(
    find_cards=find_cards,
    add_cards=add_cards,
    card_facts=card_facts,
    write_cards=write_cards,
    find_notes=find_notes,
    add_notes=add_notes,
)
