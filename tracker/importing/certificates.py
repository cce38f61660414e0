"""Reading a table of certificates, which are cards that are one object each, and giving them to their holders."""

from collections.abc import Sequence

from tracker.engine.names import caseless
from tracker.engine.state import Card, Fighter
from tracker.errors import InputError
from tracker.importing.adapters import CertificateFormat
from tracker.importing.layouts import Layout, TableFinder
from tracker.importing.result import ImportResult, Issued
from tracker.importing.row import Row
from tracker.importing.rows import check_columns, is_entry
from tracker.importing.text import fold
from tracker.language import _


def is_certificates(format_: CertificateFormat[Fighter, Card], layout: Layout) -> bool:
    """Whether a table lists single objects: it says what kind each is, and has a holder or a number for it."""
    meanings = set(layout.meanings)
    if "name" not in meanings:
        return False
    return bool(meanings & format_.telling) and bool(meanings & {"holder", "number"})


def as_certificates(format_: CertificateFormat[Fighter, Card], finder: TableFinder, layout: Layout) -> Layout:
    """Return a table that was found beside a roster as one of certificates, if it is that."""
    other = finder.table(layout.grid, layout.sideways, layout.header_row)
    other.rows = layout.rows
    return other if is_certificates(format_, other) and "holder" in other.meanings else layout


def read_certificates(
    result: ImportResult, format_: CertificateFormat[Fighter, Card], layouts: Sequence[Layout]
) -> None:
    """Read the tables of certificates among `layouts` into `result.certificates`, once the fighters have been read."""
    issued = {caseless(format_.number_of(card)): card for card in result.all_cards.values() if card.unique}
    places: dict[str, str] = {}
    for table, layout in enumerate(layouts):
        if layout.columns is not format_ or not layout.included:
            continue
        check_columns(result, layout, table, {})
        for index in layout.rows:
            row = Row(result, layout, table, index)
            if not is_entry(row, layout, index) or not row.read({}):
                continue
            number = row.values["number"]
            key = caseless(number)
            if key in places:
                fault = _("the number {number} is used twice; the first is at {place}")
                row.flag("number", fault.format(number=number, place=places[key]), stops=True)
                continue
            places[key] = layout.place(index)
            try:
                _add(row, format_, issued.get(key))
            except InputError as error:
                row.flag(None, str(error), stops=True)


def _add(row: Row, format_: CertificateFormat[Fighter, Card], old: Card | None) -> None:
    result = row.result
    card = format_.certificate(row, old)
    name = row.values.get("holder", "")
    if old and old.name != card.name:
        row.flag("name", _("this number was “{old}”, which it replaces").format(old=old.name))
    if format_.is_spent(card):
        row.flag("number", _("{card} is spent, and stays so").format(card=card.title))
        return
    holder = _holder(row, name) if name else None
    previous = next((fighter for fighter in result.state.fighters.values() if card.id in fighter.sheet.cards), None)
    stays = old is not None and not result.moves_certificates
    if stays and holder and holder is not previous:
        told = _("{card} is listed for {name}, but stays where it is: {place}")
        place = previous.name if previous else _("at the desk")
        row.flag("holder", told.format(card=card.title, name=holder.name, place=place))
    elif holder and previous and previous.id != holder.id:
        row.flag("holder", _("{card} is taken from {name}, who holds it").format(card=card.title, name=previous.name))
    if card != result.state.cards.get(card.id):
        result.cards[card.id] = card
    command = format_.issue(holder.id, card.id) if holder and not stays else None
    result.certificates.append(Issued(card, holder.name if holder else name, command))


def _holder(row: Row, name: str) -> Fighter | None:
    """Find the one fighter who has this name, or else whose name has all its words. Newcomers come first."""
    result = row.result
    everyone = (*result.fighters, *result.state.fighters.values())
    for fighters in (result.fighters, result.state.fighters.values()):
        found = [fighter for fighter in fighters if fold(fighter.name) == fold(name)]
        if len(found) == 1:
            return found[0]
    words = set(fold(name).split())
    found = [fighter for fighter in everyone if words <= set(fold(fighter.name).split())]
    if len(found) == 1:
        row.flag("holder", _("“{text}” is read as {name}").format(text=name, name=found[0].name))
        return found[0]
    if found:
        row.flag("holder", _("“{text}” fits several people, so the certificate is given to nobody").format(text=name))
    elif everyone or result.expects_holders:
        row.flag("holder", _("nobody here is named “{text}”, so the certificate is given to nobody").format(text=name))
    return None
