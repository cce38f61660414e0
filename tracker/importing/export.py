"""Exporting: an import's result as the keys of a fight script, and a fight's roster as CSV."""

import csv
import io
from collections.abc import Collection, Iterable, Mapping

from tracker.engine.names import Numbering
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, ordered
from tracker.importing.adapters import RosterFormat, roster_format
from tracker.importing.card_data import write_card_data
from tracker.importing.card_keys import tag_keys
from tracker.importing.cells import written
from tracker.importing.columns import ABILITY, KEPT, Keys, Titles
from tracker.importing.kept_columns import header_for, headings
from tracker.importing.result import ImportResult
from tracker.importing.text import fold
from tracker.language import _, language
from tracker.library.adapter import library_adapter
from tracker.library.references import needed_by


def script_keys(result: ImportResult) -> Keys:
    """Return what was read as the keys of a fight script. Only `rules` is lacking."""
    format_ = roster_format(result.columns.rules)
    titles = _titles(result.new_cards, result.state.cards)
    holders = {issued.card.id: issued.holder for issued in result.certificates if issued.holder}
    keys: Keys = {"cards": [], "items": [], **_card_tables(format_, result.new_cards, titles, holders)}
    keys["fighters"] = [_fighter_keys(format_, result.outlook, fighter, titles) for fighter in result.fighters]
    if result.zones:
        keys["zones"] = [zone.name for zone in result.zones.values()]
    if links := [[result.outlook.name_of(id_), zone.name] for zone in result.zones.values() for id_ in zone.links]:
        keys["links"] = links
    tagged = (zone for zone in result.zones.values() if zone.tags)
    if hazards := {zone.name: {titles[tag.condition]: tag.level for tag in zone.tags} for zone in tagged}:
        keys["zone_conditions"] = hazards
    if result.title:
        keys["title"] = result.title
    return keys


def roster_csv(rules: Rules, state: State) -> bytes:
    """Return the roster as CSV that a spreadsheet in the user's country opens.

    The last column carries each fighter's cards, and the definitions that it needs. Summons are left out.
    """
    format_ = roster_format(rules)
    built_in = rules.new_state("").cards
    rows = []
    for fighter in ordered(state.fighters):
        if library_adapter(rules).is_summoned(fighter):
            continue
        needed = [card for id_, card in needed_by(rules, fighter, state.cards).items() if id_ not in built_in]
        conditions = ordered({card.id: card for card in needed if card.condition})
        cards = [*(card for card in needed if not card.condition), *conditions]
        titles = _titles(cards, built_in)
        values = cell_values(format_, state, fighter, titles)
        if cards:
            orders = [card.order for card in conditions]
            values["card_data"] = write_card_data(_card_tables(format_, cards, titles, {}), orders)
        rows.append(values | {f"{KEPT}:{heading}": text for heading, text in fighter.columns.items()})
    headers = {"name": _(format_.by_key["name"].label)}
    headers |= {f"{KEPT}:{heading}": header_for(format_, heading) for heading in headings(ordered(state.fighters))}
    headers |= {
        column.key: _(column.label) for column in format_.columns if column.exported and column.key != "card_data"
    }
    for key in sorted({key for row in rows for key in row if key.startswith(f"{ABILITY}:")}):
        headers[key] = _("Ability: {name}").format(name=key.partition(":")[2])
    headers["card_data"] = _(format_.by_key["card_data"].label)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language() == "ru" else ",", quoting=csv.QUOTE_ALL)
    writer.writerow(headers.values())
    writer.writerows([written(row.get(key)) for key in headers] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def cell_values(format_: RosterFormat[State, Fighter, Card], state: State, fighter: Fighter, titles: Titles) -> Keys:
    return format_.fighter_cells(state, fighter, _fighter_keys(format_, state, fighter, titles))


def _titles(cards: list[Card], built_in: Collection[str]) -> Titles:
    """Return each card's name in a script, where cards, conditions and templates are named apart."""
    return {
        **{id_: id_ for id_ in built_in},
        **_unique_titles((card for card in cards if card.playable), built_in),
        **_unique_titles((card for card in cards if card.condition), ()),
        **_unique_titles((card for card in cards if not (card.playable or card.condition)), ()),
    }


def _unique_titles(cards: Iterable[Card], reserved: Collection[str]) -> Titles:
    """Return a unique name for each card: names must be unique within a script, though not within a fight."""
    names = {card.id: card.title for card in cards}
    numbering = Numbering([*reserved, *names.values()])
    seen = set()
    for id_, name in names.items():
        if name in reserved or fold(name) in seen:
            names[id_] = numbering.next(name)
        seen.add(fold(name))
    return names


def _card_tables(
    format_: RosterFormat[State, Fighter, Card], cards: Iterable[Card], titles: Titles, holders: Mapping[str, str]
) -> dict[str, list[Keys]]:
    tables: dict[str, list[Keys]] = {}
    for card in cards:
        table, keys = format_.card_keys(card, titles)
        if card.id in holders:
            keys["holder"] = holders[card.id]
        tables.setdefault(table, []).append({"name": card.name if card.unique else titles[card.id], **keys})
    return tables


def _fighter_keys(format_: RosterFormat[State, Fighter, Card], state: State, fighter: Fighter, titles: Titles) -> Keys:
    return {
        "name": fighter.name,
        "side": state.sides[fighter.side].name,
        **({"zone": state.zones[fighter.place.zone].name} if fighter.place else {}),
        **format_.fighter_keys(state, fighter, titles),
        "fled": fighter.fled,
        "hidden": fighter.hidden,
        **tag_keys(fighter, titles),
        "notes": fighter.notes,
        **({"columns": dict(fighter.columns)} if fighter.columns else {}),
    }
