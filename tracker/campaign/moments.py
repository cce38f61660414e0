"""The moments of a fight that touched one member, for settling a dispute."""

from contextlib import suppress
from typing import NamedTuple

from tracker.campaign.cast import cast_of
from tracker.campaign.changes import Change, compare, lasting_values
from tracker.campaign.data import Campaign, Entry
from tracker.campaign.encounters import file_of, last_copy
from tracker.campaign.party import members_in
from tracker.engine.lines import Line
from tracker.errors import InputError
from tracker.session import Session
from tracker.storage.encounter import decode
from tracker.storage.files import read_text
from tracker.wording.log import step_label


class Moment(NamedTuple):
    steps: int  # how many effective steps lead to it, its own included
    fighter: str  # the member's id in the fight
    round: int
    at: str  # the clock time, if the step has one
    title: str
    lines: tuple[Line, ...]  # of the log, that name the member
    changes: tuple[Change, ...]


def played(fight: Entry) -> Session | None:
    """Read a fight from its file, or from its last backup if that has later play. Return None if both are gone."""
    found = []
    if path := file_of(fight):
        with suppress(InputError):
            found.append(decode(read_text(path)))
    if copy := last_copy(fight.id):
        with suppress(InputError):
            found.append(copy.load())
    return max(found, key=_last_played, default=None)


def moments_of(session: Session, campaign: Campaign, member: str) -> list[Moment]:
    """Return the steps of a fight that changed a member, or whose log names them."""
    rules = session.rules
    who = _fighter_of(session, campaign, member)
    labels = rules.labels(session.state)
    moments = []
    before = session.history.start
    for count, (step, after) in enumerate(session.history.moments(), 1):
        was, now = before.fighters.get(who), after.fighters.get(who)
        changes: tuple[Change, ...] = ()
        if was and now and was != now:
            changes = compare(lasting_values(rules, before, was), lasting_values(rules, after, now))
        lines = tuple(event.line(labels) for event in step.events if who in (event.actor, event.target))
        if lines or changes:
            moments.append(Moment(count, who, before.clock.round, step.at, step_label(step, labels), lines, changes))
        before = after
    return moments


def _fighter_of(session: Session, campaign: Campaign, member: str) -> str:
    """Return a member's id in a fight, even if they were removed from it before its end."""
    known = cast_of(session.rules, campaign).state
    if fighter := members_in(session.rules, known, session.state).get(member):
        return fighter.id
    states = (session.history.start, *(state for _step, state in session.history.moments()))
    return next((one.id for state in states for one in state.fighters.values() if one.origin == member), "")


def _last_played(session: Session) -> str:
    return max((step.at for step in session.history.steps), default="")
