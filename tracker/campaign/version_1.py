"""Campaigns of version 1, which kept the party as each fight left it, and their migration."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from tracker.campaign.cast import cast_from
from tracker.campaign.data import Campaign, CampaignOf, Entry, EntryOf
from tracker.campaign.ledger import Ledger
from tracker.campaign.recording import Version, recorded
from tracker.engine.integrity import check_state
from tracker.engine.records import Id, Name, Record
from tracker.engine.ruleset import Rules
from tracker.engine.state import State, ordered, with_quiet_texts

S = TypeVar("S", bound=State)


class _Chapter(Record, Generic[S], frozen=True, kw_only=True):
    encounter: Id
    title: Name = ""
    date: Name = ""
    follows: Id = ""
    outcome: S | None = None  # the ended state cut down to the party, each fighter under its id as a member
    set_aside: bool = False


class _Campaign(Record, Generic[S], frozen=True, kw_only=True):
    id: Id
    name: Name
    chapters: tuple[_Chapter[S], ...] = ()
    retired: tuple[Id, ...] = ()
    images: Mapping[Id, bytes] = {}


def content_type(rules: Rules) -> Any:
    generic: Any = _Campaign
    return generic[rules.state_type]


def migrate(rules: Rules, old: _Campaign[State]) -> Campaign:
    """Make each chapter an entry that leads from the party before it to its outcome."""
    campaign: Campaign = CampaignOf(id=old.id, name=old.name, images=old.images)
    ledger = Ledger(rules, campaign)
    entries = []
    for chapter in old.chapters:
        entry: Entry = EntryOf(
            id=chapter.encounter,
            kind="fight",
            title=chapter.title,
            at=chapter.date,
            follows=chapter.follows,
            undone=chapter.set_aside,
            open=chapter.outcome is None,
        )
        if chapter.outcome:
            check_state(rules, chapter.outcome)
            cast = cast_from(rules, ledger)
            members = {fighter.id: fighter for fighter in ordered(chapter.outcome.fighters)}
            versions = Version(cast.state, cast.state.fighters), Version(with_quiet_texts(chapter.outcome), members)
            campaign, entry = recorded(rules, campaign, cast, replace(entry, members=tuple(members)), *versions)
            ledger.cards = {**campaign.cards, **ledger.cards}
        if entry.counts:
            ledger.enter(entry)
        entries.append(entry)
    if old.retired:
        date = entries[-1].at if entries else ""
        entries.append(EntryOf(id="retired", kind="edit", at=date, retired=dict.fromkeys(old.retired, True)))
    return replace(campaign, entries=tuple(entries))
