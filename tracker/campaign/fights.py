"""A fight's entry: open from its start, and filled in with what the fight changed when it is written back."""

from collections.abc import Iterator, Mapping
from itertools import chain

from msgspec.structs import replace

from tracker.campaign.cast import Cast, cast_of
from tracker.campaign.data import (
    DESK,
    GONE,
    Campaign,
    Entry,
    Holding,
    before,
    clock_time,
    new_entry,
    with_entry,
    without_entry,
)
from tracker.campaign.deltas import value_at
from tracker.campaign.ledger import Clash
from tracker.campaign.party import members_in
from tracker.campaign.recording import Version, holdings_in, recorded
from tracker.engine.history import History
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, Tag
from tracker.library.adapter import library_adapter
from tracker.library.merging import CardMerge
from tracker.library.transfer import pictures_of
from tracker.session import Session


def with_started(rules: Rules, campaign: Campaign, state: State, instead_of: str = "") -> Campaign:
    """Add an open entry for a fight, in the place of the open one `instead_of`, if any."""
    if (left := campaign.entry(instead_of)) and left.open:
        campaign = without_entry(campaign, instead_of)
    follows = next((entry.id for entry in reversed(campaign.entries) if not entry.open), "")
    entry = replace(new_entry(campaign, state.id, "fight"), open=True, follows=follows)
    return with_progress(rules, with_entry(campaign, entry), state)


def with_progress(rules: Rules, campaign: Campaign, state: State, path: str = "") -> Campaign:
    """Note where a fight's file is, and while it is open, its title and who is in it."""
    entry = campaign.entry(state.id)
    if entry is None:
        return campaign
    if entry.open:
        known = cast_of(rules, campaign).state
        members = tuple(id_ for id_ in members_in(rules, known, state) if id_ in known.fighters)
        entry = replace(entry, title=state.title, members=members)
    return with_entry(campaign, replace(entry, path=path or entry.path))


def with_result(campaign: Campaign, session: Session, answers: Mapping[str, bool] | None = None) -> Campaign:
    """Write what a fight changed into the campaign. Its first result goes last, and a later one replaces it there.

    `answers` say for clashes, by their keys, whether the version of the clash's own entry stands.
    """
    rules, state = session.rules, session.state
    cast = cast_of(rules, campaign)
    old = campaign.entry(state.id) or new_entry(campaign, state.id, "fight")
    members = members_in(rules, cast.state, state)
    entry = replace(old, title=state.title, members=tuple(members), open=False, undone=False)
    start, end = _versions(campaign, cast, session, members)
    changed, entry = recorded(rules, campaign, cast, entry, start, end)
    entry = replace(
        entry,
        added={**_still_needed(campaign, old), **entry.added},
        contested=tuple(_contested(campaign, entry, start)),
    )
    if old.open:
        changed = without_entry(changed, old.id)
        entry = replace(entry, at=clock_time())
    portraits = pictures_of(replace(state, fighters=members, backdrop=None), session.images)
    changed = replace(with_entry(changed, entry), images={**campaign.images, **portraits})
    return with_answers(rules, changed, answers) if answers else changed


def unanswered(rules: Rules, campaign: Campaign, changed: Campaign) -> list[Clash]:
    """Return the clashes that a change to a campaign brings about, and that have no answer yet."""
    old = cast_of(rules, campaign).clashes
    answers = {entry.id: entry.answers for entry in changed.entries}
    clashes = cast_of(rules, changed).clashes
    return [clash for clash in clashes if clash not in old and clash.key not in answers[clash.entry]]


def with_answers(rules: Rules, campaign: Campaign, answers: Mapping[str, bool]) -> Campaign:
    """Store each answer with its entry, in the place of any earlier one. It may bring another clash to light."""
    while True:
        for clash in cast_of(rules, campaign).clashes:
            entry = campaign.entry(clash.entry)
            if entry and clash.key in answers and entry.answers.get(clash.key) != answers[clash.key]:
                campaign = with_entry(
                    campaign, replace(entry, answers={**entry.answers, clash.key: answers[clash.key]})
                )
                break
        else:
            return campaign


def _versions(campaign: Campaign, cast: Cast, session: Session, members: dict[str, Fighter]) -> tuple[Version, Version]:
    """Return the members as each of them entered the fight, and as they are now."""
    rules, state = session.rules, session.state
    earlier = cast_of(rules, before(campaign, state.id)).state
    seen = _Seen(rules, session.history, {fighter.id: id_ for id_, fighter in members.items()})
    starts = {}
    cards = {**state.cards, **seen.cards}
    for id_, fighter in members.items():
        known = earlier.fighters.get(id_)
        if known is None and fighter.origin not in cast.state.fighters:
            starts[id_] = seen.prepared.get(fighter.id, fighter)
        elif known is None or fighter.origin == id_:
            starts[id_] = seen.entered[fighter.id]
        else:  # a namesake brings its own sheet, and only the rest adds up
            merge = CardMerge(rules, earlier.cards, cards)
            starts[id_] = replace(seen.entered[fighter.id], sheet=merge.adopt(known.sheet))
            cards = merge.cards
    opening = session.history.start
    if not earlier.fighters:  # the first fight gives the campaign its house rules
        opening = earlier
        cards |= rules.new_state("").cards
    was, now = _holdings(rules, campaign, cast, state, seen)
    ends = {id_: _with_rounds_left(state, fighter) for id_, fighter in members.items()}
    # That a certificate is spent is said by its holding alone, which a clash can overrule.
    unspent = {id_: seen.cards[id_] for id_, card in state.cards.items() if library_adapter(rules).is_spent(card)}
    closing = replace(state, cards={**state.cards, **unspent})
    return Version(replace(opening, cards=cards), starts, was), Version(closing, ends, now)


class _Seen:
    """Each fighter, card and certificate of a fight as it was first seen, and each certificate as it was last."""

    def __init__(self, rules: Rules, history: History, members: Mapping[str, str]) -> None:
        self.entered: dict[str, Fighter] = {}
        self.prepared: dict[str, Fighter] = {}  # after the preparation, if the fight was ever started
        self.cards: dict[str, Card] = {}
        self.first: dict[str, Holding] = {}
        self.last: dict[str, Holding] = {}
        self.first_bearer: dict[str, str] = {}
        self.last_bearer: dict[str, str] = {}
        first_round = min(1, history.state.clock.round)
        previous = None
        for state in chain([history.start], (state for _step, state in history.moments())):
            if previous is None or state.cards is not previous.cards:
                self.cards = {**state.cards, **self.cards}
            self.entered = {**state.fighters, **self.entered}
            if state.clock.round >= first_round:
                self.prepared = {**state.fighters, **self.prepared}
            if previous is None or state.fighters is not previous.fighters or state.cards is not previous.cards:
                for card, held in holdings_in(rules, state, {id_: id_ for id_ in state.fighters}).items():
                    bearer = state.fighters[held.holder]
                    self.first_bearer.setdefault(card, bearer.id)
                    self.last_bearer[card] = bearer.id
                    self.last[card] = replace(held, holder=members.get(bearer.id) or bearer.origin or DESK)
                    self.first.setdefault(card, self.last[card])
            previous = state


def _holdings(
    rules: Rules, campaign: Campaign, cast: Cast, state: State, seen: _Seen
) -> tuple[dict[str, Holding], dict[str, Holding]]:
    """Return where the fight found each certificate, and where it left it. An outsider's is at the desk."""
    adapter = library_adapter(rules)
    members = {*cast.state.fighters, *members_in(rules, cast.state, state)}
    merge = CardMerge(rules, state.cards, cast.state.cards)
    # The entry that first names a certificate issues it. That may be this fight's own earlier result.
    counting = (entry for entry in reversed(campaign.entries) if entry.counts)
    issuers = {id_: entry.id for entry in counting for id_ in entry.certificates}

    def placed(holding: Holding) -> Holding:
        return holding if holding.holder in members else replace(holding, holder=DESK)

    was, now = {}, {}
    for id_ in sorted(seen.last.keys() & state.cards.keys()):
        card = state.cards[id_]
        first, last = placed(seen.first[id_]), placed(seen.last[id_])
        bearer = state.fighters.get(seen.last_bearer[id_])
        if bearer and id_ not in bearer.sheet.cards:
            last = replace(last, holder=GONE if adapter.is_spent(card) else DESK)
        elif bearer and last.holder == DESK and (first.holder != DESK or seen.first_bearer[id_] != bearer.id):
            last = replace(last, outsider=bearer.name)
        if issuers.get(merge.own_copy(card), state.id) != state.id:
            was[id_], now[id_] = first, last
        elif card.unique and members.intersection((first.holder, last.holder)):
            now[id_] = last
    return was, now


def _still_needed(campaign: Campaign, old: Entry) -> dict[str, Fighter]:
    """Return those whom a fight's earlier result added, and whom other entries have touched since."""
    others = [entry for entry in campaign.entries if entry is not old]
    return {
        id_: member
        for id_, member in old.added.items()
        if any(id_ in entry.members or id_ in entry.changes for entry in others)
    }


def _contested(campaign: Campaign, entry: Entry, start: Version) -> Iterator[str]:
    """Yield those who died in a fight, though one that it did not start from had them live."""
    earlier = before(campaign, entry.id).entries
    ids = [other.id for other in earlier]
    since = earlier[ids.index(entry.follows) + 1 :] if entry.follows in ids else earlier
    for id_ in entry.died:
        for other in since:
            if other.counts and id_ in other.members and not _started_from(start.members[id_], other, id_):
                yield id_
                break


def _started_from(fighter: Fighter, other: Entry, member: str) -> bool:
    """Whether a fighter came with another fight's changes already made, as a latecomer may."""
    changes = other.changes.get(member, ())
    return bool(changes) and all(value_at(fighter, path) == after for path, _before, after in changes)


def _with_rounds_left(state: State, fighter: Fighter) -> Fighter:
    """Return a fighter whose conditions count their rounds from the next fight, as those set between fights must."""
    past = max(1, state.clock.round) - 1

    def counted(tag: Tag) -> Tag:
        if not tag.condition or tag.last_round is None or tag.last_round <= past:
            return tag
        return replace(tag, last_round=None, rounds_left=tag.last_round - past)

    return replace(fighter, tags=tuple(map(counted, fighter.tags)))
