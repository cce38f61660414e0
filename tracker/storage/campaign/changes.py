"""What a write-back changes, in words."""

from itertools import chain
from typing import NamedTuple

from tracker.engine.edits import value_at
from tracker.engine.ruleset import Rules
from tracker.engine.state import Clock, Fighter, State, ordered
from tracker.language import _, number
from tracker.storage.campaign.chronicle import Campaign, before
from tracker.storage.campaign.party import members_in, outcome, party
from tracker.storage.travel import keeping
from tracker.table import Table


class Change(NamedTuple):
    label: str
    before: str
    after: str


class Returning(NamedTuple):
    """A member in a write-back. One who is new to the campaign is compared with how it entered the fight."""

    fighter: Fighter
    new: bool
    changes: tuple[Change, ...]


class WriteBack(NamedTuple):
    outcome: State
    members: list[Returning]
    absent: list[str]  # the names of members who took no part, and stay as they were


def write_back_of(table: Table, campaign: Campaign) -> WriteBack:
    rules, state = table.rules, table.state
    known, left = party(rules, before(campaign, state.id)), outcome(rules, campaign, state)
    members = []
    for member, fighter in members_in(known, state).items():
        home, earlier = (known, member) if member in known.fighters else (_entered(table, fighter.id), fighter.id)
        was, now = ledger(rules, home, home.fighters[earlier]), ledger(rules, left, left.fighters[member])
        rows = (Change(label, was.get(label) or "—", now.get(label) or "—") for label in {**was, **now})
        changes = tuple(row for row in rows if row.before != row.after)
        members.append(Returning(left.fighters[member], member not in known.fighters, changes))
    absent = [each.name for each in ordered(known.fighters) if each.id not in (*left.fighters, *campaign.retired)]
    return WriteBack(left, members, absent)


def ledger(rules: Rules, state: State, fighter: Fighter) -> dict[str, str]:
    """Every lasting value of a fighter, by its label."""
    game, values = keeping(rules), {_("Name"): fighter.name}
    for field in rules.fighter_fields:
        if field.path not in game.fleeting:
            value = value_at(fighter, field.path)
            if isinstance(value, bool):
                values[_(field.label)] = _("yes") if value else _("no")
            else:
                values[_(field.label)] = number(value) if isinstance(value, int) else _(field.choices.get(value, ""))
    cards = sorted(state.name_of(id_) for id_ in fighter.sheet.cards if not state.cards[id_].basic)
    return values | {
        _(next(iter(game.card_kinds.values()))[1]): ", ".join(cards),
        **game.belongings(state, fighter),
        _("Tags"): ", ".join(tag.text for tag in fighter.tags),
    }


def _entered(table: Table, who: str) -> State:
    """The first moment of the fight, past its preparation, with this fighter in it."""
    history = table.history
    moments = chain([history.start], (state for _step, state in history.moments()))
    return next((state for state in moments if who in state.fighters and state.clock != Clock()), table.state)
