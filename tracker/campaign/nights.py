"""The game's calendar: adding the time that has passed to a campaign, and who is away meanwhile."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.campaign.data import Campaign, with_entry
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
    return replace(with_entry(changed, replace(changed.entries[-1], unpaid=unpaid)), night_price=price)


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
