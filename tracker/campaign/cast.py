"""The cast: what a campaign's entries add up to."""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.data import DESK, GONE, UNISSUED, Campaign, Holding
from tracker.campaign.ledger import Clash, Ledger
from tracker.engine.ruleset import Rules
from tracker.engine.state import State
from tracker.library.adapter import library_adapter


class Cast(NamedTuple):
    """Every member as they stand, the dead and the retired too.

    `state` has them on one side, under their ids as members, with their certificates in hand. It also has the house
    rules, and every card that the campaign has known.
    """

    state: State
    retired: frozenset[str]
    holdings: Mapping[str, Holding]  # of the certificates in play, by their cards' ids
    gone: Mapping[str, Holding]  # of those that are spent or withdrawn
    clashes: tuple[Clash, ...]  # answered or not


_recent: deque[tuple[Campaign, Cast]] = deque(maxlen=4)


def cast_of(rules: Rules, campaign: Campaign) -> Cast:
    """Add up a campaign's entries. The last few results are remembered, so asking again costs nothing."""
    for known, cast in tuple(_recent):
        if known is campaign:
            return cast
    ledger = Ledger(rules, campaign)
    for entry in campaign.entries:
        if entry.counts:
            ledger.enter(entry)
    cast = cast_from(rules, ledger)
    _recent.append((campaign, cast))
    return cast


def cast_from(rules: Rules, ledger: Ledger) -> Cast:
    holdings, gone = {}, {}
    cards = dict(ledger.cards)
    hands = defaultdict(list)
    for id_, holding in ledger.holdings.items():
        if holding.holder in ledger.members:
            holdings[id_] = holding
            hands[holding.holder].append(id_)
        elif holding.holder == GONE:
            gone[id_] = holding
            cards[id_] = library_adapter(rules).as_spent(cards[id_])
        elif holding.holder != UNISSUED:
            holdings[id_] = replace(holding, holder=DESK)
    fighters = {id_: replace(ledger.holding(id_, hands[id_]), order=order) for order, id_ in enumerate(ledger.members)}
    state = replace(ledger.settings, cards=cards, fighters=fighters)
    return Cast(state, frozenset(ledger.retired), holdings, gone, tuple(ledger.clashes))
