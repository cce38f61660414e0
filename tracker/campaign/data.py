"""A campaign is an ordered list of entries. Each holds what it changed, and the cast is what they add up to."""

from collections.abc import Mapping
from datetime import datetime
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from tracker.campaign.deltas import Delta
from tracker.engine.records import Id, Name, Record, Tally, Text
from tracker.engine.state import Card, Fighter

F = TypeVar("F", bound=Fighter)
K = TypeVar("K", bound=Card)

Kind = Literal["fight", "edit", "import", "time", "certificates"]

# Where a certificate is, when no member holds it.
DESK = ""
GONE = "-"  # spent or withdrawn
UNISSUED = "?"


class Holding(Record, frozen=True):
    """Where a certificate is, and how much of its ammunition is used."""

    holder: Id = UNISSUED
    used: Tally = 0
    outsider: Name = ""  # one who is no member and carried it off; it then counts as at the desk


class EntryOf(Record, Generic[F, K], frozen=True, kw_only=True):
    """One thing that happened to the cast. A fight's entry has the id of its encounter."""

    id: Id
    kind: Kind
    title: Name = ""
    at: Name = ""  # the local clock time, as in 2030-01-31T23:59:00; from a file of version 1, only the date
    night: Tally = 1  # of the game's calendar
    undone: bool = False  # it is kept, but does not count

    # What it changed
    added: Mapping[Id, F] = {}  # new members as they came, without their certificates
    changes: Mapping[Id, tuple[Delta, ...]] = {}  # by member
    certificates: Mapping[Id, tuple[Delta, ...]] = {}  # to each one's Holding
    cards: Mapping[Id, K] = {}  # edited for all who hold them
    settings: tuple[Delta, ...] = ()  # house rules and tables
    retired: Mapping[Id, bool] = {}
    nights: Tally = 0  # that passed
    unpaid: Mapping[Id, Tally] = {}  # by member: how much of those nights' price they could not pay
    dead: tuple[Id, ...] = ()  # members whom it found dead
    died: tuple[Id, ...] = ()

    # Of a fight
    members: tuple[Id, ...] = ()  # who took part
    open: bool = False  # started, and not yet written back
    path: Text = ""  # its encounter's file, if it has one
    follows: Id = ""  # the last entry that had been written when it started
    contested: tuple[Id, ...] = ()  # those who died in it, and meanwhile lived through another fight
    answers: Mapping[Text, bool] = {}  # for each clash, by its key: whether this entry's version stands

    @property
    def counts(self) -> bool:
        return not self.open and not self.undone


class CampaignOf(Record, Generic[F, K], frozen=True, kw_only=True):
    id: Id
    name: Name
    entries: tuple[EntryOf[F, K], ...] = ()
    redo: tuple[Id, ...] = ()  # the undone edits that can be redone, the next one last
    cards: Mapping[Id, K] = {}  # all that any entry names, each as it first came
    quiet_texts: tuple[Text, ...] = ()
    images: Mapping[Id, bytes] = {}
    night_price: Tally = 0  # what each night cost when days last passed

    def entry(self, id_: str) -> EntryOf[F, K] | None:
        return next((entry for entry in self.entries if entry.id == id_), None)

    @property
    def fights(self) -> list[EntryOf[F, K]]:
        return [entry for entry in self.entries if entry.kind == "fight"]

    @property
    def open_fights(self) -> list[EntryOf[F, K]]:
        return [entry for entry in self.entries if entry.open and not entry.undone]

    @property
    def night(self) -> int:
        """The present night of the game's calendar, counting from 1."""
        return 1 + sum(entry.nights for entry in self.entries if entry.counts)


Entry = EntryOf[Fighter, Card]
Campaign = CampaignOf[Fighter, Card]


def new_entry(campaign: Campaign, id_: str, kind: Kind, title: str = "") -> Entry:
    """Return an empty entry with the present clock time and night."""
    return EntryOf(id=id_, kind=kind, title=title, at=clock_time(), night=campaign.night)


def clock_time() -> str:
    return datetime.now().isoformat(timespec="seconds")


def with_entry(campaign: Campaign, entry: Entry) -> Campaign:
    """Put an entry in the place of the one with its id, or else last."""
    if campaign.entry(entry.id) is None:
        return replace(campaign, entries=(*campaign.entries, entry))
    return replace(campaign, entries=tuple(entry if old.id == entry.id else old for old in campaign.entries))


def without_entry(campaign: Campaign, id_: str) -> Campaign:
    return replace(campaign, entries=tuple(entry for entry in campaign.entries if entry.id != id_))


def with_undone(campaign: Campaign, id_: str, undone: bool = True) -> Campaign:
    """Make any one entry not count, or count again. Those after it keep their own changes."""
    entry = campaign.entry(id_)
    return with_entry(campaign, replace(entry, undone=undone)) if entry else campaign


def before(campaign: Campaign, id_: str) -> Campaign:
    """Return the campaign without a written entry and all that came after it."""
    for index, entry in enumerate(campaign.entries):
        if entry.id == id_ and not entry.open:
            return replace(campaign, entries=campaign.entries[:index])
    return campaign
