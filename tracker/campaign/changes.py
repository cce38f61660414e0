"""What a write-back changes, in words."""

from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.data import Campaign, before
from tracker.campaign.party import members_in, outcome, party
from tracker.engine.edits import value_at
from tracker.engine.names import name_order
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.session import Session
from tracker.wording.conditions import limits, with_facts, with_level


class Change(NamedTuple):
    label: str
    before: str
    after: str


class MemberChanges(NamedTuple):
    """What a write-back changes for one member. A new member is compared with how it entered the fight."""

    fighter: Fighter
    new: bool
    changes: tuple[Change, ...]
    corrections: tuple[Change, ...]  # against the result that this one replaces


class WriteBack(NamedTuple):
    """A preview of writing a fight's outcome back to its campaign."""

    outcome: State
    members: list[MemberChanges]
    absent: list[str]  # the names of members who took no part, and stay as they were


def write_back_of(session: Session, campaign: Campaign) -> WriteBack:
    """Describe what writing this fight back would change, without writing it."""
    rules = session.rules
    state = session.state
    known = party(rules, before(campaign, state.id))
    result = outcome(rules, campaign, state)
    chapter = campaign.chapter(state.id)
    replaced = chapter.outcome if chapter else None

    def earlier_values(then: State, who: str) -> dict[str, str]:
        """Return a member's earlier values, worded by this fight's tables, so that a renamed rank is no change."""
        return lasting_values(rules, replace(result, cards=then.cards), then.fighters[who])

    members = []
    for member, fighter in members_in(rules, known, state).items():
        is_new = member not in known.fighters
        was = (
            earlier_values(_state_on_entry(session, fighter.id), fighter.id)
            if is_new
            else earlier_values(known, member)
        )
        now = lasting_values(rules, result, result.fighters[member])
        old = earlier_values(replaced, member) if replaced and member in replaced.fighters else now
        members.append(MemberChanges(result.fighters[member], is_new, _compare(was, now), _compare(old, now)))
    accounted_for = {*result.fighters, *campaign.retired}
    absent = [fighter.name for fighter in ordered(known.fighters) if fighter.id not in accounted_for]
    return WriteBack(result, members, absent)


def lasting_values(rules: Rules, state: State, fighter: Fighter) -> dict[str, str]:
    """Return every value of a fighter that outlasts a fight, by its label."""
    adapter = library_adapter(rules)
    labels = rules.labels(state)
    lasting = (field for field in rules.fighter_fields if field.path not in adapter.transient_fields)
    cards = [state.cards[id_] for id_ in fighter.sheet.cards if not state.cards[id_].basic]
    held = {
        _(label): ", ".join(sorted((card.title for card in cards if adapter.kind_of(card) == kind), key=name_order))
        for kind, (_one, label) in adapter.card_kinds.items()
    }
    conditions = (tag for tag in fighter.tags if tag.condition and not tag.temporary)
    return {
        _("Name"): fighter.name,
        **{_(field.label): labels.value(field.path, value_at(fighter, field.path)) for field in lasting},
        **{label: names for label, names in held.items() if names},
        **adapter.belongings(state, fighter),
        _("Tags"): ", ".join(tag.text for tag in fighter.tags if not tag.condition),
        _("Lasting conditions"): ", ".join(
            with_facts(with_level(tag.text, tag.level), tuple(limits(tag))) for tag in conditions
        ),
    }


def _compare(was: dict[str, str], now: dict[str, str]) -> tuple[Change, ...]:
    rows = (Change(label, was.get(label) or "—", now.get(label) or "—") for label in {**was, **now})
    return tuple(row for row in rows if row.before != row.after)


def _state_on_entry(session: Session, who: str) -> State:
    """Return the first state with this fighter in it, skipping the preparation if the fight was ever started."""
    history = session.history
    moments = chain([history.start], (state for _step, state in history.moments()))
    first_round = min(1, session.state.clock.round)
    return next(
        (state for state in moments if who in state.fighters and state.clock.round >= first_round), session.state
    )
