"""Adding entries up, one at a time: numbers are summed, lists are merged, and what cannot be is a clash."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.campaign.data import DESK, GONE, UNISSUED, Campaign, Entry, Holding
from tracker.campaign.deltas import Delta, Path, merged, merged_list, value_at
from tracker.engine.records import MAX_STAT
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, Side, State, Tag
from tracker.language import _
from tracker.library.adapter import CAST, library_adapter


class Clash(NamedTuple):
    """Two versions that cannot both stand: an entry's own, and the one that the entries before it had left."""

    entry: str
    kind: Literal["death", "holder", "item", "value"]
    subject: str  # a member, or for a holder the certificate
    path: tuple[str, ...]
    earlier: Any  # a value, a holder or an item's receiver; for a death, whether the member is dead
    own: Any

    @property
    def key(self) -> str:
        """What its answer is stored under. It names both versions, so that another clash is asked about anew."""
        return json.dumps(self[1:], ensure_ascii=False, sort_keys=True)[:MAX_STAT]


class Ledger:
    """The running sum of a campaign's entries.

    A certificate is a row of `holdings` and is on no member's sheet here, so it cannot come to exist twice.
    """

    def __init__(self, rules: Rules, campaign: Campaign) -> None:
        self._rules = rules
        self._adapter = library_adapter(rules)
        blank = rules.new_state(campaign.id)
        sides = {CAST: Side(id=CAST, name=_("Party"), players=True)}
        self.settings: State = self._adapter.lasting(
            replace(blank, campaign=campaign.id, sides=sides, cards={}, quiet_texts=campaign.quiet_texts)
        )
        self.cards: dict[str, Card] = {**blank.cards, **campaign.cards}
        self.members: dict[str, Fighter] = {}
        self.holdings: dict[str, Holding] = {}
        self.retired: set[str] = set()
        self.clashes: list[Clash] = []
        # Whoever an entry touches is in the cast, even if the entry that added them is undone or comes later.
        self._arrivals = {id_: new for entry in reversed(campaign.entries) for id_, new in entry.added.items()}
        self._last_alive: dict[str, Fighter] = {}
        self._receivers: dict[tuple[str, Path], str] = {}  # who last got some of a member's stock, or GONE
        self._days: list[Entry] = []  # the entries in which nights passed

    def enter(self, entry: Entry) -> None:
        for id_, card in entry.cards.items():
            self.cards[id_] = replace(card, order=self.cards[id_].order)
        self.settings = merged(self.settings, entry.settings, self._combine_setting)
        doubled = list(self._doubled_items(entry)) if self._adapter.stocks else []
        unnoticed = self._unnoticed(entry)
        for id_ in dict.fromkeys((*entry.members, *entry.added, *entry.changes)):
            if member := self.members.get(id_) or entry.added.get(id_) or self._arrivals.get(id_):
                self.members[id_] = self._caught_up(entry, member, self._after(entry, member))
        for id_, member in unnoticed.items():  # what they did in those days, they could not have done
            self.members[id_] = self._adapter.caught_up(self.settings, member, entry.nights, {})
        for id_, path, count in doubled:
            self._take_back(id_, path, count)
        for id_, changes in entry.certificates.items():
            self._move(entry, self.cards[id_], changes)
        self.retired.difference_update(entry.members, entry.retired)
        self.retired.update(id_ for id_, retired in entry.retired.items() if retired)
        if entry.nights:
            self._days.append(entry)

    def holding(self, id_: str, certificates: Iterable[str]) -> Fighter:
        """Return a member with these certificates in hand."""
        member = self.members[id_]
        held = sorted(certificates, key=lambda card: self.cards[card].order)
        if not held:
            return member
        member = replace(member, sheet=replace(member.sheet, cards=(*held, *member.sheet.cards)))
        for card in held:
            member = self._adapter.with_used(member, card, self.holdings[card].used)
        return member

    def _after(self, entry: Entry, member: Fighter) -> Fighter:
        """Return a member after an entry. If a death is ruled out, so is all that its fight did to them."""
        id_ = member.id
        if not self._is_dead(member):
            self._last_alive[id_] = member
            if id_ in entry.contested and not self._stands(entry, Clash(entry.id, "death", id_, (), False, True)):
                return member
            result = self._changed(entry, member)
            if id_ in entry.died and not self._is_dead(result):  # healing elsewhere does not undo a death
                return self._changed(entry, member, outright=True)
            return result
        if id_ in entry.dead:
            return self._changed(entry, member)
        if entry.kind == "fight" and id_ not in entry.died:
            clash = Clash(entry.id, "death", id_, (), True, False)
            if self._stands(entry, clash, unasked=False):
                return self._changed(entry, self._last_alive.get(id_, member))
        result = self._changed(entry, member)
        return result if self._is_dead(result) else member

    def _unnoticed(self, days: Entry) -> dict[str, Fighter]:
        """Return those for whom some days did not count down, since a fight was corrected after they had passed."""
        paths = {tuple(name.split(".")) for name in self._adapter.countdowns} if days.nights else set()
        return {
            id_: member
            for id_, member in self.members.items()
            if any(value_at(member, path) for path in paths)
            and paths.isdisjoint(path for path, _before, _after in days.changes.get(id_, ()))
        }

    def _caught_up(self, entry: Entry, before: Fighter, after: Fighter) -> Fighter:
        """Count an absence from the night of the fight that began it, though days passed while that was open."""
        missed = [days for days in self._days if days.night >= entry.night] if entry.kind == "fight" else []
        if missed and not self._adapter.absence(self.settings, before, entry.night):
            for days in missed:
                after = self._slept_through(days, after)
        return after

    def _slept_through(self, days: Entry, member: Fighter) -> Fighter:
        changes = {
            ".".join(path): (after or 0) - (before or 0)
            for path, before, after in days.changes.get(member.id, ())
            if ".".join(path) in self._adapter.adds_up
        }
        return self._adapter.caught_up(self.settings, member, days.nights, changes)

    def _changed(self, entry: Entry, member: Fighter, outright: bool = False) -> Fighter:
        changes = entry.changes.get(member.id)
        if not changes:
            return member
        summed = False

        def combine(change: Delta, now: Any) -> Any:
            nonlocal summed
            summed = True
            path, _before, after = change
            if (total := self._sum(change, now)) is not None:
                return after if outright else total or self._zero(path)
            if isinstance(now, list) and (items := self._items(change, now)) is not None:
                return items
            if now == after or self._stands(entry, Clash(entry.id, "value", member.id, path, now, after)):
                return after
            return now

        result = merged(member, changes, combine)
        state = replace(self.settings, cards=self.cards)
        return self._adapter.without_round_state(self._adapter.settled(state, member, result, summed))

    def _sum(self, change: Delta, now: Any) -> int | None:
        """Return a number with a change added, within its bounds, or None if it is not one that adds up."""
        path, before, after = change
        name = ".".join(path)
        bounds = self._adapter.adds_up.get(name) or self._adapter.adds_up.get(".".join((*path[:-1], "*")))
        if bounds is None or (name in self._adapter.countdowns and not before and now):
            return None
        total: int = (now or 0) + (after or 0) - (before or 0)
        return max(bounds[0], min(bounds[-1], total))

    def _zero(self, path: tuple[str, ...]) -> int | None:
        """Return what stands for nought: a table drops such a row."""
        return 0 if ".".join(path) in self._adapter.adds_up else None

    def _items(self, change: Delta, now: list[Any]) -> list[Any] | None:
        """Return a list with a change merged in, or None if it has no room for that."""
        path, before, after = change
        if path == ("tags",):
            return self._tags(before, after, now)
        items = merged_list(before, after, now)
        if path == ("sheet", "cards"):
            return list(dict.fromkeys(items))
        return items if len(items) <= self._adapter.longest.get(".".join(path), len(items)) else None

    def _tags(self, *versions: list[Any]) -> list[Any]:
        """Merge tags by what they are. The levels of a condition that stacks add up."""
        before, after, now = ({tag.key: tag for tag in msgspec.convert(tags, list[Tag])} for tags in versions)
        for key in before.keys() - after.keys():
            now.pop(key, None)
        for key, tag in after.items():
            old, there = before.get(key), now.get(key)
            gained = tag.level - (old.level if old else 0)
            if tag == old or not (there or gained):
                continue
            condition = self.cards[tag.condition].condition if tag.condition else None
            if condition and condition.stacks:
                now[key] = replace(tag, level=min(MAX_STAT, gained + (there.level if there else 0)))
            else:
                now[key] = tag
        return [msgspec.to_builtins(tag) for tag in now.values() if tag.level > 0]

    def _doubled_items(self, entry: Entry) -> Iterator[tuple[str, Path, int]]:
        """Yield who must give up how many of an item, since its giver parted with more of it than there was."""
        moves = [
            (id_, path, (after or 0) - (before or 0))
            for id_, changes in entry.changes.items()
            for path, before, after in changes
            if ".".join(path[:-1]) in self._adapter.stocks
        ]
        for giver, path, change in moves:
            if change >= 0:
                continue
            gains = {id_: gain for id_, other, gain in moves if other == path and gain > 0}
            receiver = max(gains, key=gains.__getitem__, default=GONE)
            earlier = self._receivers.get((giver, path), GONE)
            self._receivers[giver, path] = receiver
            lacking = -change - (value_at(self.members[giver], path) or 0) if giver in self.members else 0
            if lacking <= 0 or earlier == receiver == GONE:
                continue
            if earlier == receiver or not self._stands(entry, Clash(entry.id, "item", giver, path, earlier, receiver)):
                self._receivers[giver, path] = earlier
                yield receiver, path, lacking
            else:
                yield earlier, path, lacking

    def _take_back(self, id_: str, path: Path, count: int) -> None:
        if member := self.members.get(id_):
            held = value_at(member, path)
            left = max(0, (held or 0) - count)
            self.members[id_] = merged(member, [(path, held, left or None)], lambda change, now: now)

    def _combine_setting(self, change: Delta, now: Any) -> Any:
        total = self._sum(change, now)
        return change[2] if total is None else total

    def _move(self, entry: Entry, card: Card, changes: tuple[Delta, ...]) -> None:
        def combine(change: Delta, now: Any) -> Any:
            path, before, after = change
            if path == ("used",):
                return max(0, min(self._adapter.capacity(card) or 0, now + after - before))
            if path == ("outsider",) or now in (after, UNISSUED):
                return after
            clash = Clash(entry.id, "holder", card.id, (), now, after)
            return after if self._stands(entry, clash, unasked=now != GONE) else now

        holding = merged(self.holdings.get(card.id, Holding()), changes, combine)
        self.holdings[card.id] = holding if holding.holder == DESK else replace(holding, outsider="")

    def _stands(self, entry: Entry, clash: Clash, unasked: bool = True) -> bool:
        """Note a clash, and tell whether the entry's own version stands. Only a fight's clashes are asked about."""
        if entry.kind == "fight" and clash not in self.clashes:
            self.clashes.append(clash)
        return entry.answers.get(clash.key, unasked)

    def _is_dead(self, member: Fighter) -> bool:
        return self._adapter.is_dead(self.settings, member)
