"""What a sheet of people or a table of certificates would change in a campaign, and one certificate typed in."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import cast_of
from tracker.campaign.certificates import check_number
from tracker.campaign.data import DESK, Campaign
from tracker.campaign.edits import member_of, with_edit
from tracker.engine.names import caseless
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, State, next_order
from tracker.errors import InputError
from tracker.importing.adapters import roster_format
from tracker.importing.grids import Grid
from tracker.importing.layouts import Layout, TableFinder
from tracker.importing.result import ImportResult, Issued, Note
from tracker.importing.row import Row
from tracker.importing.sources import Source, read
from tracker.importing.text import excerpt
from tracker.importing.updating import Comparison, compare_sheet, played
from tracker.language import _
from tracker.library.adapter import CAST


class CastChanges(NamedTuple):
    """The cast before and after an import, and what differs, in words. While a note `stops`, it is not applied."""

    before: State
    after: State
    entries: list[list[str]]  # each is a heading, and the lines under it
    notes: list[Note]
    strayed: int  # how many certificates are no longer with their listed holders

    @property
    def is_ready(self) -> bool:
        return bool(self.entries) and not any(note.stops for note in self.notes)


def changes_from(
    rules: Rules, campaign: Campaign, source: Source, library: Iterable[Card] = (), take_back: bool = False
) -> CastChanges:
    """Compare a source with the cast. Only with `take_back` does an issued certificate go to its listed holder."""
    state = cast_of(rules, campaign).state
    changes = CastChanges(state, state, [], [], 0)
    format_ = roster_format(rules).certificates
    are_certificates = [bool(format_) and layout.columns is format_ for layout in source.layouts if layout.included]
    if not (are_certificates and all(are_certificates)):
        changes = _with_people(changes, compare_sheet(rules, state, [source], library))
    if any(are_certificates):
        changes = _with_certificates(rules, changes, source, take_back)
    return changes


def with_changes(rules: Rules, campaign: Campaign, changes: CastChanges, title: str) -> Campaign:
    return with_edit(rules, campaign, changes.after, "import", title, before=changes.before)


def _with_people(changes: CastChanges, comparison: Comparison) -> CastChanges:
    state = changes.after
    fighters = dict(state.fighters)
    entries = []
    for old, new, differences in comparison.updated:
        fighters[old.id] = new
        entries.append([old.name, *(f"{what}: {was or '—'} → {now or '—'}" for what, was, now in differences)])
    for order, new in enumerate(comparison.new, next_order(fighters.values())):
        fighters[new.id] = replace(new, side=CAST, place=None, order=order, origin=new.id)
        facts = " · ".join(f"{heading}: {text}" for heading, text in new.columns.items())
        entries.append([_("{name} joins the cast").format(name=new.name), *filter(None, [facts])])
    notes = list(comparison.notes)
    if comparison.missing and not comparison.faults:
        names = excerpt(", ".join(member.name for member in comparison.missing))
        notes.append(Note("", _("not in this sheet, and unchanged: {names}").format(names=names)))
    after = replace(state, fighters=fighters, cards={**state.cards, **comparison.cards})
    return changes._replace(after=after, entries=entries, notes=notes)


def _with_certificates(rules: Rules, changes: CastChanges, source: Source, take_back: bool) -> CastChanges:
    format_ = roster_format(rules).certificates
    assert format_
    state = changes.after
    # Every table keeps its place, by which a note points at its cell.
    layouts = [layout if layout.columns is format_ else _left_out(layout) for layout in source.layouts]
    result = read(rules, state, [Source(layouts=layouts)], expects_holders=True, moves_certificates=take_back)
    holders = {id_: member.name for member in state.fighters.values() for id_ in member.sheet.cards}
    names = {member.name for member in state.fighters.values()}
    entries = []
    strayed = 0
    for card, holder, command in result.certificates:
        old = state.cards.get(card.id)
        facts = " · ".join(format_.facts(card))
        if old is None:
            entries.append([f"{card.title} — {holder if command else _('at the desk')}", facts])
            continue
        lines = [_difference([old.name, *format_.facts(old)], [card.name, *format_.facts(card)])] if old != card else []
        if holder in names:
            has_strayed = holders.get(card.id) != holder
            strayed += has_strayed
            if has_strayed and take_back:
                lines.append(f"{_('Holder')}: {holders.get(card.id, _('at the desk'))} → {holder}")
        if lines:
            entries.append([card.title, *lines])
    after = state if result.faults else played(rules, state, result.commands())
    return CastChanges(changes.before, after, changes.entries + entries, changes.notes + result.notes, strayed)


def _difference(old: list[str], new: list[str]) -> str:
    """Word how a certificate's facts differ. What differs in none of them is its flavour."""
    was = " · ".join(fact for fact in old if fact not in new)
    now = " · ".join(fact for fact in new if fact not in old)
    return f"{was or '—'} → {now or '—'}" if was or now else _("Notes")


def _left_out(layout: Layout) -> Layout:
    other = copy(layout)
    other.included = False
    return other


def typed_certificate(
    rules: Rules, campaign: Campaign, cells: Mapping[str, str], library: Iterable[Card] = ()
) -> tuple[ImportResult, Card]:
    """Read cells, by their columns' keys, as a row of certificates. What they omit comes from a namesake, if any."""
    roster = roster_format(rules)
    format_ = roster.certificates
    assert format_
    given = {key: text for key, text in cells.items() if text.strip()}
    for key in ("name", "number"):
        if key not in given:
            raise InputError(_("Fill in: {field}").format(field=_(format_.by_key[key].label)))
    state = cast_of(rules, campaign).state
    result = ImportResult(roster, state, library)
    grid = Grid("", [[_(format_.by_key[key].label) for key in given], list(given.values())])
    layout = TableFinder(format_, {}).table(grid, False, 0)
    layout.columns, layout.meanings = format_, list(given)
    row = Row(result, layout, 0, 1)
    if not row.read({}):
        raise InputError(result.faults[0].text)
    name = caseless(given["name"])
    issued = (card for card in reversed(list(state.cards.values())) if card.unique and caseless(card.name) == name)
    like = next(issued, None) or result.card_named(given["name"])
    if like and format_.is_spent(like):
        like = campaign.cards.get(like.id)
    if like:
        row.values["name"] = like.name
    card = format_.certificate(row, like and replace(like, id=new_id(), basic=False))
    check_number(rules, campaign, format_.number_of(card))
    return result, card


def with_issued(
    rules: Rules, campaign: Campaign, cells: Mapping[str, str], holder: str = DESK, library: Iterable[Card] = ()
) -> Campaign:
    """Issue a typed certificate to a member, as importing its row would, or leave it at the desk."""
    result, card = typed_certificate(rules, campaign, cells, library)
    result.cards[card.id] = card
    if holder != DESK:
        format_ = roster_format(rules).certificates
        assert format_
        result.certificates.append(Issued(card, member_of(result.state, holder).name, format_.issue(holder, card.id)))
    return with_edit(rules, campaign, played(rules, result.state, result.commands()), "certificates", card.title)
