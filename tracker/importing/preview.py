"""What was read, in words, for the GM to check before anything changes."""

from collections.abc import Iterator

from tracker.engine.state import Card, Fighter
from tracker.importing.adapters import card_notation, roster_format
from tracker.importing.cells import written
from tracker.importing.columns import ABILITY, SKIP, Keys
from tracker.importing.export import cell_values
from tracker.importing.layouts import Layout
from tracker.importing.result import ImportResult
from tracker.language import _, ngettext, number
from tracker.library.references import cards_named, conditions_by_name


def summary(result: ImportResult) -> str:
    fighters, cards = len(result.fighters), len(result.written) + len(result.defined)
    parts = []
    if fighters:
        parts.append(ngettext("{count} fighter", "{count} fighters", fighters).format(count=fighters))
    if cards:
        parts.append(ngettext("{count} card", "{count} cards", cards).format(count=cards))
    if count := len(result.certificates):
        parts.append(ngettext("{count} certificate", "{count} certificates", count).format(count=count))
    if zones := len(result.zones):
        parts.append(ngettext("{count} zone", "{count} zones", zones).format(count=zones))
    return ", ".join(parts)


def card_entry(result: ImportResult, card: Card) -> list[str]:
    """Describe a card: how it is played, then what the program applies, its reminder and its flavour."""
    rules, cards = result.columns.rules, result.outlook.cards
    if card.playable:
        price = card_notation(rules).card_facts(card)
    else:
        price = _("condition") if card.condition else _("Summoned fighter").lower()
    lines = [f"{card.name} — {price}"]
    if applied := "; ".join(rules.card_lines(card, cards)):
        lines.append(applied)
    named = cards_named(card, cards).values() if card.playable else ()
    definitions = (other for other in named if not other.playable)
    lines += (
        f"{other.name}: {'; '.join(filter(None, (*rules.card_lines(other, cards), other.text)))}"
        for other in definitions
    )
    if card.text:
        lines.append(_("Reminder: {text}").format(text=card.text))
    if card.flavour:
        lines.append(_("Flavour: {text}").format(text=card.flavour))
    return lines


def entries(result: ImportResult) -> Iterator[list[str]]:
    """Describe all that was read. Each entry is a heading and the lines under it."""
    state = result.outlook
    for fighter in result.fighters:
        yield [f"{fighter.name} — {state.name_of(fighter.side)}", fighter_facts(result, fighter)]
    yield from certificate_entries(result)
    yield from zone_entries(result)
    for card in cards_read(result):
        yield card_entry(result, card)


def certificate_entries(result: ImportResult) -> Iterator[list[str]]:
    if format_ := roster_format(result.columns.rules).certificates:
        for card, holder, _command in result.certificates:
            yield [" — ".join(filter(None, (card.title, holder))), " · ".join(format_.facts(card))]


def zone_entries(result: ImportResult) -> Iterator[list[str]]:
    """Describe the new zones that have links or hazards."""
    state = result.outlook
    for zone in result.zones.values():
        linked = [*zone.links, *(other.id for other in result.zones.values() if zone.id in other.links)]
        if linked or zone.tags:
            links = _("linked to: {zones}").format(zones=", ".join(map(state.name_of, linked))) if linked else ""
            hazards = f"{_('Conditions applied')}: {', '.join(tag.text for tag in zone.tags)}" if zone.tags else ""
            yield [zone.name, " · ".join(filter(None, (links, hazards)))]


def cards_read(result: ImportResult) -> list[Card]:
    """Return the cards and definitions that were written out, and the new conditions on fighters and zones."""
    bearers = (*result.defined, *result.fighters, *result.zones.values())
    named = cards_named(bearers, result.cards) | conditions_by_name(result.columns.rules, bearers, result.cards)
    return [*result.written, *(card for card in named.values() if not card.playable)]


def fighter_facts(result: ImportResult, fighter: Fighter) -> str:
    """Describe a fighter in one line: every number that is not 0, and whatever else is out of the ordinary."""
    format_ = roster_format(result.columns.rules)
    state = result.outlook
    titles = {id_: card.title for id_, card in cards_named(fighter, state.cards).items()}
    values = cell_values(format_, state, fighter, titles)
    usual = cell_values(format_, state, format_.rules.new_fighter("", "", fighter.side), {})
    labels: Keys = {column.key: _(column.label) for column in format_.columns if column.exported}
    del labels["name"], labels["side"]
    labels |= {key: key.partition(":")[2].capitalize() for key in values if key.startswith(f"{ABILITY}:")}
    facts = []
    for key, label in labels.items():
        value = values.get(key)
        if isinstance(value, bool):
            if value != usual[key]:
                facts.append(f"{label}: {written(value)}")
        elif isinstance(value, int):
            if value or key == "hp":
                facts.append(f"{label} {number(value)}")
        elif value and value != usual.get(key):
            facts.append(f"{label}: {_one_line(value)}")
    facts += (f"{heading}: {_one_line(text)}" for heading, text in fighter.columns.items())
    return " · ".join(facts)


def _one_line(value: str | list[str] | dict[str, int]) -> str:
    if isinstance(value, dict):
        value = [f"{name} ×{count}" for name, count in value.items()]
    text = value if isinstance(value, str) else ", ".join(value)
    return " ".join(text.split())


def mapping(layout: Layout) -> str:
    """Describe what each column is read as."""
    pairs = ((header, key) for header, key in zip(layout.headers, layout.meanings, strict=True) if key != SKIP)
    return ", ".join(f"{' '.join(header.split()) or '…'} → {key}" for header, key in pairs)
