"""Numbered certificates as printed cards, with boxes in which to tick off ammunition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tracker.engine.names import name_order
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, State
from tracker.importing.adapters import roster_format
from tracker.language import _
from tracker.library.secrets import without_secrets
from ui.features.printing.card import Paragraph, PrintedCard
from ui.features.printing.pages import cards_pdf

_BOXES_IN_A_GROUP = 5
_GROUPS_IN_A_LINE = 2
_MOST_BOXES = 100


class Certificate(NamedTuple):
    """A certificate to print. With no `holder`, a line is left to write one on. `fired` boxes come crossed out."""

    card: Card
    holder: str = ""
    fired: int = 0


def certificates_in(rules: Rules, state: State) -> list[Certificate]:
    """Return the certificates of a fight or a cast that are not spent, by their numbers."""
    format_ = roster_format(rules).certificates
    if format_ is None:
        return []
    state = without_secrets(rules, state)
    holders = {id_: fighter for fighter in state.fighters.values() for id_ in fighter.sheet.cards}
    cards = [card for card in state.cards.values() if card.unique and not format_.is_spent(card)]
    return [
        Certificate(card, holder.name, format_.fired(holder, card))
        if (holder := holders.get(card.id))
        else Certificate(card)
        for card in sorted(cards, key=lambda card: name_order(format_.number_of(card)))
    ]


def certificates_pdf(rules: Rules, certificates: Iterable[Certificate], cards: Mapping[str, Card], title: str) -> bytes:
    """Return a PDF of the certificates, nine to a page. `cards` has the conditions that they name."""
    return cards_pdf((printed(rules, certificate, cards) for certificate in certificates), title)


def printed(rules: Rules, certificate: Certificate, cards: Mapping[str, Card]) -> PrintedCard:
    format_ = roster_format(rules).certificates
    assert format_
    card = certificate.card
    paragraphs = [
        Paragraph("figure", f"№{format_.number_of(card)}"),
        Paragraph("note", f"{_('Holder')}: {certificate.holder or '_' * 16}"),
        *(Paragraph("text", fact) for fact in format_.facts(card)),
        *(Paragraph("text", f"• {clause}") for clause in rules.card_lines(card, cards)),
        Paragraph("text", card.text),
        Paragraph("boxes", _boxes(format_.rounds(card), certificate.fired)),
    ]
    return PrintedCard(card.name, tuple(paragraphs), _("Certificate"))


def _boxes(rounds: int, fired: int) -> str:
    """Return a box for each round, in groups that can be counted at a glance. Too many to tick get a line instead."""
    if rounds > _MOST_BOXES:
        return f"{max(0, rounds - fired)} − {'_' * 8}"
    boxes = ("☒" * fired + "☐" * rounds)[:rounds]
    groups = [boxes[start : start + _BOXES_IN_A_GROUP] for start in range(0, rounds, _BOXES_IN_A_GROUP)]
    lines = (groups[start : start + _GROUPS_IN_A_LINE] for start in range(0, len(groups), _GROUPS_IN_A_LINE))
    return "\n".join(map(" ".join, lines))
