"""The campaign's certificates: each is one object, with a number, at most one holder, and its ammunition."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import cast_of
from tracker.campaign.data import DESK, GONE, Campaign, Holding
from tracker.campaign.edits import member_of, with_edit
from tracker.engine.names import caseless, name_order
from tracker.engine.records import MAX_NAME, new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State
from tracker.errors import InputError
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.library.merging import CardMerge


class Certificate(NamedTuple):
    card: Card
    number: str
    holder: Fighter | None  # None at the desk
    ammunition: int | None  # what is left, if it is counted
    capacity: int | None


def certificates(rules: Rules, campaign: Campaign) -> list[Certificate]:
    """Return the certificates that are in play, by their numbers."""
    adapter = library_adapter(rules)
    cast = cast_of(rules, campaign)
    found = []
    for id_, holding in cast.holdings.items():
        card = cast.state.cards[id_]
        capacity = adapter.capacity(card)
        left = None if capacity is None else max(0, capacity - holding.used)
        found.append(
            Certificate(card, adapter.number_of(card), cast.state.fighters.get(holding.holder), left, capacity)
        )
    return sorted(found, key=lambda certificate: name_order(certificate.number))


def next_number(rules: Rules, campaign: Campaign) -> str:
    """Return the number after the highest that was ever issued."""
    numbers = map(library_adapter(rules).number_of, cast_of(rules, campaign).state.cards.values())
    return str(1 + max((int(number) for number in numbers if number.isdecimal()), default=0))


def check_number(rules: Rules, campaign: Campaign, number: str) -> None:
    for other in certificates(rules, campaign):
        if caseless(other.number) == caseless(number):
            raise InputError(_("The number {number} is taken by “{name}”.").format(number=number, name=other.card.name))


def issue(
    rules: Rules, campaign: Campaign, card: Card, holder: str = DESK, cards: Mapping[str, Card] | None = None
) -> Campaign:
    """Issue a numbered card, fully loaded, to a member or the desk. `cards` has any definitions that it names."""
    number = library_adapter(rules).number_of(card)
    if not card.unique:
        raise InputError(_("A certificate needs a number."))
    check_number(rules, campaign, number)
    state = cast_of(rules, campaign).state
    # A number that has gone out of play may be issued again, and is then another object.
    card = replace(card, id=new_id())
    merge = CardMerge(rules, cards or {}, state.cards)
    card = replace(merge.adopt(card), id=merge.own_copy(card) or card.id)
    after = replace(state, cards={**merge.cards, card.id: card})
    return _with_holdings(rules, campaign, after, {card.id: Holding(holder)})


def hand_over(rules: Rules, campaign: Campaign, card: str, holder: str) -> Campaign:
    """Give a certificate, with its ammunition, to a member or the desk."""
    return hand_over_all(rules, campaign, [card], holder)


def hand_over_all(rules: Rules, campaign: Campaign, cards: Iterable[str], holder: str) -> Campaign:
    """Hand several certificates over in one entry."""
    holdings = {card: replace(_holding(rules, campaign, card), holder=holder) for card in cards}
    return _with_holdings(rules, campaign, cast_of(rules, campaign).state, holdings)


def withdraw(rules: Rules, campaign: Campaign, card: str) -> Campaign:
    """Take a certificate out of play."""
    return hand_over(rules, campaign, card, GONE)


def _holding(rules: Rules, campaign: Campaign, card: str) -> Holding:
    holding = cast_of(rules, campaign).holdings.get(card)
    if holding is None:
        raise InputError(_("This certificate is no longer in play."))
    return holding


def _with_holdings(rules: Rules, campaign: Campaign, after: State, holdings: Mapping[str, Holding]) -> Campaign:
    for holding in holdings.values():
        if holding.holder not in (DESK, GONE):
            member_of(after, holding.holder)
    title = ", ".join(map(after.name_of, holdings))[:MAX_NAME]
    return with_edit(rules, campaign, after, "certificates", title, holdings=holdings)
