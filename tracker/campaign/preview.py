"""What writing a fight back would do, and what the GM must decide first."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.campaign.cast import cast_of
from tracker.campaign.changes import Change, compare, happenings, lasting_values
from tracker.campaign.data import DESK, GONE, Campaign, Entry
from tracker.campaign.deltas import merged
from tracker.campaign.fights import unanswered, with_result
from tracker.campaign.ledger import Clash
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.language import _
from tracker.session import Session


class MemberChanges(NamedTuple):
    fighter: Fighter
    new: bool
    changes: tuple[Change, ...]
    corrections: tuple[Change, ...]  # against the result that this one replaces


class Question(NamedTuple):
    """A clash in words. Its answer goes under `key`: False for `earlier`, and True for `own`."""

    key: str
    text: str
    earlier: str
    own: str
    answer: bool | None = None  # the one that is stored


class WriteBack(NamedTuple):
    outcome: State  # the members who took part, as the cast has them just after the fight
    members: list[MemberChanges]
    absent: list[str]  # the names of members who took no part, and stay as they were
    questions: list[Question]  # those that are still open
    answered: list[Question]  # about this fight; `answers` can change them
    carried_off: list[str]  # in words: the certificates that leave with someone who is no member


def write_back_of(session: Session, campaign: Campaign, answers: Mapping[str, bool] | None = None) -> WriteBack:
    """Describe what writing this fight back would change, without writing it."""
    rules, id_ = session.rules, session.state.id
    changed = with_result(campaign, session, answers)
    cast = cast_of(rules, changed)
    entry = changed.entry(id_)
    assert entry
    replaced = {}
    if (old := campaign.entry(id_)) and old.counts:
        replaced = {was.fighter.id: was.fighter for was in happenings(rules, campaign, entry.members, id_)}
    members = []
    for order, (_entry, fighter, new, changes) in enumerate(happenings(rules, changed, entry.members, id_)):
        values = (lasting_values(rules, cast.state, one) for one in (replaced.get(fighter.id, fighter), fighter))
        members.append(MemberChanges(replace(fighter, order=order), new, changes, compare(*values)))
    earlier = cast_of(rules, campaign).state.fighters
    affected = (id_ for id_, fighter in cast.state.fighters.items() if fighter != earlier.get(id_))
    accounted_for = {*entry.members, *cast.retired, *affected}
    return WriteBack(
        replace(cast.state, fighters={member.fighter.id: member.fighter for member in members}),
        members,
        [fighter.name for fighter in ordered(cast.state.fighters) if fighter.id not in accounted_for],
        [_question(rules, changed, clash) for clash in unanswered(rules, campaign, changed)],
        [_question(rules, changed, one) for one in cast.clashes if one.entry == id_ and one.key in entry.answers],
        [
            _("{card} is taken by {name}, who is not in the cast.").format(card=cast.state.name_of(card), name=name)
            for card in entry.certificates
            if card in cast.holdings and (name := cast.holdings[card].outsider)
        ],
    )


def questions_about(rules: Rules, campaign: Campaign, member: str) -> dict[str, list[Question]]:
    """Return the clashes that bear on a member, answered or not, by the ids of their entries."""
    questions: dict[str, list[Question]] = {}
    for clash in cast_of(rules, campaign).clashes:
        if member == clash.subject or (clash.kind in ("holder", "item") and member in (clash.earlier, clash.own)):
            questions.setdefault(clash.entry, []).append(_question(rules, campaign, clash))
    return questions


def _question(rules: Rules, campaign: Campaign, clash: Clash) -> Question:
    entry = campaign.entry(clash.entry)
    assert entry
    return _worded(rules, cast_of(rules, campaign).state, entry, clash)._replace(answer=entry.answers.get(clash.key))


def _worded(rules: Rules, state: State, entry: Entry, clash: Clash) -> Question:
    names = {"name": state.name_of(clash.subject), "title": entry.title or _("Untitled")}
    if clash.kind == "death":
        dies, lives = _("The death stands"), _("Lives: the deadly fight does not count for this character")
        if clash.own:
            text = _("{name} died in “{title}”, but lived through another fight meanwhile.")
            return Question(clash.key, text.format(**names), lives, dies)
        text = _("{name} lived through “{title}”, but has died elsewhere.")
        return Question(clash.key, text.format(**names), dies, lives)
    if clash.kind == "holder":
        text = _("“{name}” went one way in “{title}”, and another elsewhere. Where is it?").format(**names)
        places = {DESK: _("at the desk"), GONE: _("spent or withdrawn")}
        earlier, own = (places.get(id_) or state.name_of(id_) for id_ in (clash.earlier, clash.own))
        return Question(clash.key, text, earlier, own)
    if clash.kind == "item":
        text = _("{name} parted with the last “{item}” in “{title}”, and elsewhere too. Who has it?")
        receivers = (_("nobody") if id_ == GONE else state.name_of(id_) for id_ in (clash.earlier, clash.own))
        earlier, own = receivers
        return Question(clash.key, text.format(item=state.name_of(clash.path[-1]), **names), earlier, own)
    values = (_values_with(rules, state, clash, value) for value in (clash.earlier, clash.own))
    unworded = Change(clash.path[-1], *(msgspec.json.encode(value).decode() for value in (clash.earlier, clash.own)))
    change = next(iter(compare(*values)), unworded)
    text = _("{name}: “{label}” was set one way in “{title}”, and another elsewhere. Which stands?")
    return Question(clash.key, text.format(label=change.label, **names), change.before, change.after)


def _values_with(rules: Rules, state: State, clash: Clash, value: Any) -> dict[str, str]:
    member = merged(state.fighters[clash.subject], [(clash.path, value, value)], lambda change, now: value)
    return lasting_values(rules, state, member)
