"""The cast as a table: its columns, what each cell shows, and what an edit of a cell changes."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import cast_of
from tracker.campaign.certificates import Certificate, certificates
from tracker.campaign.data import Campaign, Entry, with_entry
from tracker.campaign.edits import member_of, with_edit, with_retired
from tracker.campaign.nights import absence_of, unpaid_tonight
from tracker.campaign.search import MemberSearch
from tracker.engine.edits import value_at
from tracker.engine.names import name_order
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.engine.views import Badge, Bar
from tracker.importing.adapters import CastColumn, roster_format
from tracker.importing.kept_columns import headings
from tracker.importing.text import excerpt
from tracker.language import N_, _, number


class TableColumn(NamedTuple):
    kind: Literal["name", "kept", "game", "conditions", "certificates"]
    title: str
    game: CastColumn[State, Fighter] | None = None


class Cell(NamedTuple):
    text: str
    bar: Bar | None = None
    badges: tuple[Badge, ...] = ()


class CastTable:
    """One moment of a campaign, as rows and columns. Cells are worked out when they are first asked for."""

    def __init__(self, rules: Rules, campaign: Campaign) -> None:
        self.rules = rules
        self.cast = cast_of(rules, campaign)
        self.state = self.cast.state
        self.members = ordered(self.state.fighters)
        self.search = MemberSearch(self.members)
        self.certificates = certificates(rules, campaign)
        self._night = campaign.night
        self._unpaid = unpaid_tonight(campaign)
        self._format = roster_format(rules) if "roster" in rules.adapters else None
        self._fights = {id_: fight for fight in campaign.open_fights for id_ in fight.members}
        self._held: dict[str, list[Certificate]] = {}
        for certificate in self.certificates:
            if certificate.holder:
                self._held.setdefault(certificate.holder.id, []).append(certificate)
        self._cells: dict[tuple[str, TableColumn], Cell] = {}
        self.columns = self._columns()
        self.active = [member.id for member in self.members if self.is_active(member.id)]

    @property
    def has_certificates(self) -> bool:
        return bool(self._format and self._format.certificates)

    def held_by(self, member: str) -> list[Certificate]:
        return self._held.get(member, [])

    def is_active(self, member: str) -> bool:
        """Whether a member is neither dead nor retired."""
        is_dead = self.rules.standing(self.state, self.state.fighters[member]) == "dead"
        return not is_dead and member not in self.cast.retired

    def cautions(self, id_: str) -> list[Badge]:
        """Return what speaks against a member's starting a fight."""
        member = self.state.fighters[id_]
        status = self.rules.status(self.state, member)
        found = []
        if status.standing != "up":
            found.append(Badge(absence_of(self.rules, self.state, member, self._night) or status.word, "bad"))
        if id_ in self.cast.retired:
            found.append(Badge(_("retired")))
        if fight := self._fights.get(id_):
            found.append(Badge(_("in “{title}”").format(title=fight.title or _("Untitled")), "good"))
        return found

    def about(self, entry: Entry) -> str:
        """Name an entry in a few words: by its title, or else by whom it changed."""
        members = dict.fromkeys((*entry.added, *entry.changes, *entry.retired))
        names = (entry.added[id_].name if id_ in entry.added else self.state.name_of(id_) for id_ in members)
        return entry.title or excerpt(", ".join(names)) or _("Edit")

    def cell(self, member: str, column: TableColumn) -> Cell:
        if (member, column) not in self._cells:
            self._cells[member, column] = self._cell(self.state.fighters[member], column)
        return self._cells[member, column]

    def sort_key(self, member: str, column: TableColumn) -> tuple[bool, int, tuple[tuple[int, str], ...]]:
        """Return what a column is sorted by. Empty cells go last."""
        cell = self.cell(member, column)
        amount = 0
        if column.game and len(column.game.paths) == 1:
            amount = int(value_at(self.state.fighters[member], column.game.paths[0]))
        return not cell.text, amount, name_order(cell.text)

    def _columns(self) -> list[TableColumn]:
        """Put the kept columns of words beside the name, and those of bare numbers last."""
        kept = [TableColumn("kept", heading) for heading in headings(self.members)]
        numbers = [
            column for column in kept if all(one.columns.get(column.title, "0").isdecimal() for one in self.members)
        ]
        games = (self._format and self._format.cast_columns) or (
            CastColumn(N_("Health"), (), lambda state, member: self.rules.status(state, member).bar),
        )
        return [
            TableColumn("name", _("Character")),
            *(column for column in kept if column not in numbers),
            *(TableColumn("game", _(column.label), column) for column in games),
            TableColumn("conditions", _("State")),
            *([TableColumn("certificates", _("Certificates"))] if self.has_certificates else []),
            *numbers,
        ]

    def _cell(self, member: Fighter, column: TableColumn) -> Cell:
        if column.game and column.game.bar:
            bar = column.game.bar(self.state, member)
            return Cell(bar.text if bar else "", bar)
        if column.game:
            return Cell(number(value_at(member, column.game.paths[0])))
        if column.kind == "name":
            return Cell(member.name)
        if column.kind == "kept":
            return Cell(member.columns.get(column.title, ""))
        if column.kind == "certificates":
            return Cell(", ".join(map(_with_ammunition, self.held_by(member.id))))
        status = self.rules.status(self.state, member)
        unpaid = self._unpaid.get(member.id) if status.standing == "up" else None
        badges = (
            *self.cautions(member.id),
            *([Badge(_("rose {count} blood short").format(count=unpaid), "bad")] if unpaid else ()),
            *(status.badges if status.standing == "up" else ()),
            *(Badge(f"{tag.text} {tag.level}" if tag.level > 1 else tag.text, "warn") for tag in member.tags),
        )
        return Cell(", ".join(badge.text for badge in badges), badges=badges)


def ammunition_of(certificate: Certificate) -> str:
    return "" if certificate.capacity is None else f"{certificate.ammunition}/{certificate.capacity}"


def _with_ammunition(certificate: Certificate) -> str:
    return f"{certificate.card.name} {ammunition_of(certificate)}".strip()


def alone(state: State, member: Fighter) -> State:
    """Return the cast's state with only this member in it, for its sheet to be edited."""
    return replace(state, fighters={member.id: member})


def with_sheet(
    rules: Rules, campaign: Campaign, before: State, edited: State, images: Mapping[str, bytes] | None = None
) -> Campaign:
    """Record the edits of a member who was taken `alone` out of the cast's state `before`."""
    after = replace(edited, fighters={**before.fighters, **edited.fighters})
    changed = with_edit(rules, campaign, after, before=before)
    return replace(changed, images={**changed.images, **images}) if images else changed


def with_cell(rules: Rules, campaign: Campaign, id_: str, heading: str, text: str) -> Campaign:
    """Set a member's cell in a kept column."""
    state = cast_of(rules, campaign).state
    member = member_of(state, id_)
    columns = {key: value for key, value in {**member.columns, heading: text.strip()}.items() if value}
    return with_sheet(rules, campaign, state, alone(state, replace(member, columns=columns)))


def with_all_retired(campaign: Campaign, members: Sequence[str], retired: bool) -> Campaign:
    """Retire several members, or bring them back, in one entry."""
    changed = with_retired(campaign, members[0], retired)
    return with_entry(changed, replace(changed.entries[-1], retired=dict.fromkeys(members, retired)))
