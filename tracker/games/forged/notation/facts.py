"""Describing an imported card in words, for the GM to check."""

from tracker.games.forged.rules.cards import Card
from tracker.games.forged.views.hand import face
from tracker.language import _


def card_facts(card: Card) -> str:
    """Return how the card is played: its price, its phase and its reach."""
    offer = face(card, {})
    price = _("consumable") if card.consumable else _("{cost} AP, {phase}").format(cost=card.cost, phase=offer.kind)
    if card.moves:
        return f"{price} · {offer.figure} {offer.note}"
    reach = _("range {range}").format(range=card.range) if card.range and card.target not in ("any", "zone") else ""
    return " · ".join(filter(None, (price, offer.note, reach)))
