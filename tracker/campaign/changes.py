"""What an entry changed for a member, in words: for a member's history, and for the preview of a write-back."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.data import Campaign, Entry
from tracker.campaign.ledger import Ledger
from tracker.engine.edits import value_at
from tracker.engine.names import name_order
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.wording.conditions import limits, with_facts, with_level


class _InHand(str):
    """The value of a certificate that is held: its ammunition, or else a word."""


class Change(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        if isinstance(self.before, _InHand) != isinstance(self.after, _InHand):
            gains = isinstance(self.after, _InHand)
            value = self.after if gains else self.before
            card = self.label if value == _("in hand") else f"{self.label} ({value})"
            return (_("Gains: {card}") if gains else _("Parts with: {card}")).format(card=card)
        return f"{self.label}: {self.before} → {self.after}"


class Happening(NamedTuple):
    """What one entry did to one member. A new member is compared with how it came."""

    entry: Entry
    fighter: Fighter  # as the entry left it
    new: bool
    changes: tuple[Change, ...]

    @property
    def encounter(self) -> str:
        """The id of the encounter in which it happened, if it did in one."""
        return self.entry.id if self.entry.kind == "fight" else ""


def history_of(rules: Rules, campaign: Campaign, member: str) -> list[Happening]:
    """Return the entries that touched a member, the oldest first. A fight that left them unchanged is among them."""
    return list(happenings(rules, campaign, [member]))


def happenings(rules: Rules, campaign: Campaign, members: Collection[str], only: str = "") -> Iterator[Happening]:
    """Yield what each entry did to each of these members, or what the entry `only` did."""
    ledger = Ledger(rules, campaign)

    def now(member: str) -> Fighter | None:
        held = (card for card, holding in ledger.holdings.items() if holding.holder == member)
        return ledger.holding(member, held) if member in ledger.members else None

    for entry in campaign.entries:
        if not entry.counts:
            continue
        if only and entry.id != only:
            ledger.enter(entry)
            continue
        earlier = {member: now(member) for member in members}
        cards = dict(ledger.cards) if entry.cards else ledger.cards
        ledger.enter(entry)
        # Both are worded by the later tables, so that a renamed rank is no change.
        state = replace(ledger.settings, cards=ledger.cards)
        for member, was in earlier.items():
            fighter = now(member)
            named = member in entry.members or member in entry.retired or member in entry.unpaid
            if fighter is None or (fighter == was and not named):
                continue
            first = was or entry.added.get(member, fighter)
            changes = compare(
                lasting_values(rules, replace(state, cards=cards), first), lasting_values(rules, state, fighter)
            )
            if member in entry.retired:
                words = (_("in play"), _("retired"))
                changes += (Change(_("State"), *(words if entry.retired[member] else words[::-1])),)
            yield Happening(entry, fighter, was is None, changes)
        if only:
            return


def lasting_values(rules: Rules, state: State, fighter: Fighter) -> dict[str, str]:
    """Return every value of a fighter that outlasts a fight, by its label."""
    adapter = library_adapter(rules)
    labels = rules.labels(state)
    lasting = (field for field in rules.fighter_fields if field.path not in adapter.transient_fields)
    cards = [state.cards[id_] for id_ in fighter.sheet.cards if not state.cards[id_].basic]
    belongings = dict(adapter.belongings(state, fighter))
    belongings |= {card.title: _InHand(belongings.get(card.title, _("in hand"))) for card in cards if card.unique}
    cards = [card for card in cards if not card.unique]
    held = {
        _(label): ", ".join(sorted((card.title for card in cards if adapter.kind_of(card) == kind), key=name_order))
        for kind, (_one, label) in adapter.card_kinds.items()
    }
    conditions = (tag for tag in fighter.tags if tag.condition and not tag.temporary)
    return {
        **fighter.columns,
        _("Name"): fighter.name,
        **{_(field.label): labels.value(field.path, value_at(fighter, field.path)) for field in lasting},
        **{label: names for label, names in held.items() if names},
        **belongings,
        _("Tags"): ", ".join(tag.text for tag in fighter.tags if not tag.condition),
        _("Lasting conditions"): ", ".join(
            with_facts(with_level(tag.text, tag.level), tuple(limits(tag))) for tag in conditions
        ),
    }


def compare(was: dict[str, str], now: dict[str, str]) -> tuple[Change, ...]:
    rows = (Change(label, was.get(label) or "—", now.get(label) or "—") for label in {**was, **now})
    return tuple(row for row in rows if row.before != row.after)
