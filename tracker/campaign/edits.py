"""Changing the cast outside a fight, and undoing that."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tracker.campaign.cast import cast_of
from tracker.campaign.data import DESK, GONE, Campaign, Entry, Holding, Kind, new_entry, with_entry, with_undone
from tracker.campaign.recording import Version, holdings_in, recorded
from tracker.engine.names import caseless
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, next_order, ordered
from tracker.errors import InputError
from tracker.language import _
from tracker.library.adapter import CAST, library_adapter
from tracker.library.merging import CardMerge


def with_edit(
    rules: Rules,
    campaign: Campaign,
    after: State,
    kind: Kind = "edit",
    title: str = "",
    *,
    before: State | None = None,
    nights: int = 0,
    holdings: Mapping[str, Holding] | None = None,
) -> Campaign:
    """Add an entry for all that differs between the cast's state and `after`, unless nothing does.

    `before` is the state that `after` was made from, if the cast may have changed since. A fighter with a new id
    becomes a member, and one who is missing stays as they were. A certificate that is new or has left a hand, and is
    in no other, lies at the desk. `holdings` overrules that, and says outright where certificates are.
    """
    cast = cast_of(rules, campaign)
    before = before or cast.state
    _check_names(before, after)
    was = holdings_in(rules, before, {id_: id_ for id_ in before.fighters})
    now = holdings_in(rules, after, {id_: id_ for id_ in after.fighters})
    _check_holders(after, now)
    for id_, card in after.cards.items():
        if id_ in was and was[id_].holder in after.fighters:
            now.setdefault(id_, replace(was[id_], holder=GONE if library_adapter(rules).is_spent(card) else DESK))
        elif card.unique and id_ not in before.cards:
            now.setdefault(id_, Holding(DESK))
    now |= holdings or {}
    merge = CardMerge(rules, after.cards, cast.state.cards)
    for id_ in now.keys() - was.keys():
        own = merge.own_copy(after.cards[id_])
        if there := cast.holdings.get(own) or cast.gone.get(own):
            # A sheet knows nothing of the ammunition that was used before the certificate came to it.
            was[id_] = there if id_ in (holdings or {}) else replace(there, used=0)
    entry = replace(new_entry(campaign, new_id(), kind, title), nights=nights)
    members = {fighter.id: fighter for fighter in ordered(after.fighters)}
    versions = Version(before, before.fighters, was), Version(after, members, now)
    changed, entry = recorded(rules, campaign, cast, entry, *versions)
    if not (entry.added or entry.changes or entry.certificates or entry.cards or entry.settings or nights):
        return campaign
    return _with_done(changed, entry)


def with_members(
    rules: Rules, campaign: Campaign, fighters: Iterable[Fighter], cards: Mapping[str, Card], kind: Kind = "edit"
) -> Campaign:
    """Add members, with those of `cards` that they need. One from the library has its `origin` as its id."""
    state = cast_of(rules, campaign).state
    merge = CardMerge(rules, cards, state.cards)
    members = dict(state.fighters)
    for order, fighter in enumerate(fighters, next_order(members.values())):
        id_ = fighter.origin if fighter.origin and fighter.origin not in members else new_id()
        members[id_] = replace(merge.adopt(fighter), id=id_, side=CAST, order=order)
    return with_edit(rules, campaign, replace(state, cards=merge.cards, fighters=members), kind)


def with_name(rules: Rules, campaign: Campaign, member: str, name: str) -> Campaign:
    state = cast_of(rules, campaign).state
    renamed = replace(member_of(state, member), name=name.strip())
    return with_edit(rules, campaign, replace(state, fighters={**state.fighters, member: renamed}))


def with_retired(campaign: Campaign, member: str, retired: bool) -> Campaign:
    """Retire a member, or bring one back. Taking part in a fight also brings one back."""
    return _with_done(campaign, replace(new_entry(campaign, new_id(), "edit"), retired={member: retired}))


def member_of(state: State, member: str) -> Fighter:
    if member not in state.fighters:
        raise InputError(_("This character is no longer in the cast."))
    return state.fighters[member]


def to_undo(campaign: Campaign) -> Entry | None:
    """Return the last entry that counts and is no fight. A fight is undone in its own encounter."""
    return next((entry for entry in reversed(campaign.entries) if entry.counts and entry.kind != "fight"), None)


def to_redo(campaign: Campaign) -> Entry | None:
    return campaign.entry(campaign.redo[-1]) if campaign.redo else None


def undo(campaign: Campaign) -> Campaign:
    entry = to_undo(campaign)
    return replace(with_undone(campaign, entry.id), redo=(*campaign.redo, entry.id)) if entry else campaign


def redo(campaign: Campaign) -> Campaign:
    entry = to_redo(campaign)
    return replace(with_undone(campaign, entry.id, False), redo=campaign.redo[:-1]) if entry else campaign


def _with_done(campaign: Campaign, entry: Entry) -> Campaign:
    return replace(with_entry(campaign, entry), redo=())


def _check_names(before: State, after: State) -> None:
    """Refuse a name that is empty or taken. Namesakes whom a fight has brought may stay."""
    names = {id_: old.name for id_, old in before.fighters.items()}
    named = [new for new in ordered(after.fighters) if names.get(new.id) != new.name]
    if not named:
        return
    taken = {caseless(names[id_]) for id_ in names.keys() - {fighter.id for fighter in named}}
    for fighter in named:
        if not fighter.name.strip():
            raise InputError(_("A character needs a name."))
        if caseless(fighter.name) in taken:
            raise InputError(_("The cast already has a character called “{name}”.").format(name=fighter.name))
        taken.add(caseless(fighter.name))


def _check_holders(state: State, holdings: Mapping[str, Holding]) -> None:
    for fighter in state.fighters.values():
        for card in fighter.sheet.cards:
            if card in holdings and holdings[card].holder != fighter.id:
                fault = _("“{card}” is one object, so {name} and {other} cannot both hold it.")
                other = state.name_of(holdings[card].holder)
                raise InputError(fault.format(card=state.name_of(card), name=fighter.name, other=other))
