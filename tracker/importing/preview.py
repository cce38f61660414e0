"""What was read, in words, for the GM to check before anything changes."""

from tracker.engine.state import Fighter
from tracker.importing.adapters import roster_format
from tracker.importing.cells import written
from tracker.importing.columns import ABILITY, SKIP, Keys
from tracker.importing.export import cell_values
from tracker.importing.layouts import Layout
from tracker.importing.result import ImportResult
from tracker.language import _, ngettext, number
from tracker.library.references import cards_named


def summary(result: ImportResult) -> str:
    fighters, cards = len(result.fighters), len(result.written)
    parts = []
    if fighters:
        parts.append(ngettext("{count} fighter", "{count} fighters", fighters).format(count=fighters))
    if cards:
        parts.append(ngettext("{count} card", "{count} cards", cards).format(count=cards))
    return ", ".join(parts)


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
