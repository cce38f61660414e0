"""The game's calendar: adding the time that has passed to a campaign, and who is away meanwhile."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.campaign.data import Campaign, with_entry
from tracker.campaign.deltas import Delta, value_at
from tracker.campaign.edits import with_edit
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State
from tracker.language import _
from tracker.library.adapter import library_adapter


def with_time(
    rules: Rules, campaign: Campaign, after: State, title: str, nights: int, price: int, unpaid: Mapping[str, int]
) -> Campaign:
    """Add one entry for the time that leaves the cast as `after`. If nights pass, their price is remembered."""
    changed = with_edit(rules, campaign, after, "time", title, nights=nights)
    if not nights:
        return changed
    entry = changed.entries[-1]
    entry = replace(entry, unpaid=unpaid, changes=_with_countdowns(rules, after, entry.changes))
    return replace(with_entry(changed, entry), night_price=price)


def _with_countdowns(
    rules: Rules, after: State, changes: Mapping[str, tuple[Delta, ...]]
) -> dict[str, tuple[Delta, ...]]:
    """Name every running countdown, even one that was lengthened and so ends as it began. The ledger relies on it."""
    changes = dict(changes)
    for name in library_adapter(rules).countdowns:
        path = tuple(name.split("."))
        for id_, member in after.fighters.items():
            own = changes.get(id_, ())
            if (left := value_at(member, path)) and all(change[0] != path for change in own):
                changes[id_] = (*own, (path, left, left))
    return changes


def absence_of(rules: Rules, state: State, fighter: Fighter, night: int) -> str:
    """Say until which night a member is out of play, if they are. `night` is the present one."""
    return library_adapter(rules).absence(state, fighter, night)


def unpaid_tonight(campaign: Campaign) -> Mapping[str, int]:
    """Return how much of the price each member could not pay when days last passed."""
    return next((entry.unpaid for entry in reversed(campaign.entries) if entry.counts and entry.nights), {})


def fighting(campaign: Campaign) -> dict[str, str]:
    """Return the members who are in an open fight, each with that fight's title."""
    return {member: fight.title or _("Untitled") for fight in campaign.open_fights for member in fight.members}


def time_has_passed_since(campaign: Campaign, fight: str) -> bool:
    """Whether a day has passed since a fight was written back, or a rest has changed one who was in it."""
    entry = campaign.entry(fight)
    if entry is None or not entry.counts:
        return False
    later = campaign.entries[campaign.entries.index(entry) + 1 :]
    times = (other for other in later if other.counts and other.kind == "time")
    return any(time.nights or not time.changes.keys().isdisjoint(entry.members) for time in times)
