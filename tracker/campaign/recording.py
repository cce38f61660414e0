"""Turning a before and an after into an entry. Fights, edits, imports and time all go through `recorded`."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import Cast
from tracker.campaign.data import UNISSUED, Campaign, Entry, Holding
from tracker.campaign.deltas import deltas
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Clock, Fighter, Side, State, ordered
from tracker.library.adapter import CAST, library_adapter
from tracker.library.merging import CardMerge
from tracker.library.transfer import out_of_fight, without_certificates


class Version(NamedTuple):
    """Some members at one moment, in the terms of `state`, which gives the cards and the settings."""

    state: State
    members: Mapping[str, Fighter]  # by their ids in the cast
    holdings: Mapping[str, Holding] = {}


def recorded(
    rules: Rules, campaign: Campaign, cast: Cast, entry: Entry, before: Version, after: Version
) -> tuple[Campaign, Entry]:
    """Return the campaign with the cards that it lacked, and `entry` filled in with what changed.

    A member whom the cast lacks is added, as `before` has them if it does. So is one whom `entry` has added before.
    """
    adapter = library_adapter(rules)
    known = cast.state
    forward = CardMerge(rules, after.state.cards, known.cards)
    new = {id_ for id_ in after.members if id_ not in known.fighters or id_ in entry.added}
    edited = [id_ for id_, card in after.state.cards.items() if not _same(card, before.state.cards.get(id_))]
    touched = [
        id_
        for id_, fighter in after.members.items()
        if id_ in new or fighter != before.members.get(id_) or not set(edited).isdisjoint(fighter.sheet.cards)
    ]
    ends = {id_: forward.adopt(_as_member(rules, after, id_)) for id_ in touched}
    settings = forward.adopt(_settings(rules, after.state))
    moved = {id_: holding for id_, holding in after.holdings.items() if holding != before.holdings.get(id_)}
    for id_ in moved:
        forward.card(id_)
    cards = _edited_cards(forward, known.cards, {id_: after.state.cards[id_] for id_ in edited})

    backward = CardMerge(rules, before.state.cards, forward.cards)
    backward.ids |= {id_: there for id_, there in forward.ids.items() if id_ not in edited}
    starts = {
        id_: backward.adopt(_as_member(rules, before, id_)) if id_ in before.members else ends[id_] for id_ in touched
    }
    changes = {
        id_: tuple(delta for delta in deltas(starts[id_], end) if ".".join(delta[0]) not in adapter.transient_fields)
        for id_, end in ends.items()
    }
    certificates = {
        forward.ids[id_]: deltas(before.holdings.get(id_, Holding(UNISSUED)), holding) for id_, holding in moved.items()
    }
    dead = [id_ for id_ in after.members if adapter.is_dead(before.state, before.members.get(id_) or ends[id_])]
    entry = replace(
        entry,
        added={id_: starts[id_] for id_ in touched if id_ in new},
        changes={id_: own for id_, own in changes.items() if own},
        certificates=certificates,
        cards=cards,
        settings=deltas(backward.adopt(_settings(rules, before.state)), settings),
        dead=tuple(id_ for id_ in dead if id_ in ends or id_ in entry.members),
        died=tuple(id_ for id_, end in ends.items() if id_ not in dead and adapter.is_dead(after.state, end)),
    )
    return _with_cards(rules, campaign, backward.cards, after.state), entry


def holdings_in(rules: Rules, state: State, members: Mapping[str, str]) -> dict[str, Holding]:
    """Return the certificates that are in someone's hand. `members` gives the holder to note for a fighter's id."""
    used = library_adapter(rules).used
    return {
        card: Holding(members[fighter.id], used(fighter, card))
        for fighter in state.fighters.values()
        for card in fighter.sheet.cards
        if state.cards[card].unique
    }


def _as_member(rules: Rules, version: Version, id_: str) -> Fighter:
    fighter = without_certificates(rules, out_of_fight(rules, version.members[id_]), version.state.cards)
    return replace(fighter, id=id_, origin=id_, side=CAST, order=0)


def _settings(rules: Rules, state: State) -> State:
    """Return the house rules and the tables. The first of the players' sides lends the cast's own its name."""
    players = [side for side in ordered(state.sides) if side.players]
    bare = replace(state, id="", title="", campaign="", clock=Clock(), backdrop=None, quiet_texts=())
    bare = replace(bare, zones={}, cards={}, fighters={}, declarations={}, gone={})
    kept = library_adapter(rules).lasting(replace(bare, sides={side.id: side for side in players}))
    side = replace(players[0], id=CAST, order=0) if players else Side(id=CAST, name="—", players=True)
    return replace(kept, sides={CAST: side})


def _edited_cards(merge: CardMerge, known: Mapping[str, Card], edited: Mapping[str, Card]) -> dict[str, Card]:
    """Return the edits of cards that are one for all, such as a condition. Any other becomes its holder's own."""
    cards = {}
    for card in edited.values():
        if there := merge.own_copy(card):
            name = known[there].name if card.condition else card.name
            cards[there] = replace(merge.adopt(card), id=there, name=name, order=0)
    return cards


def _with_cards(rules: Rules, campaign: Campaign, cards: Mapping[str, Card], source: State) -> Campaign:
    """Add the cards that are new to the campaign. The others only take their new places in the order."""
    built_in = rules.new_state("").cards
    first = {id_: campaign.cards.get(id_, card) for id_, card in cards.items() if id_ not in built_in}
    pool = {
        id_: card if card.order == cards[id_].order else replace(card, order=cards[id_].order)
        for id_, card in first.items()
    }
    quiet = {card.text for card in cards.values()}.intersection(source.quiet_texts)
    return replace(campaign, cards=pool, quiet_texts=tuple(sorted(quiet.union(campaign.quiet_texts))))


def _same(card: Card, other: Card | None) -> bool:
    return card is other or (other is not None and replace(other, order=card.order) == card)
