"""What was read, in words, for the GM to check before anything changes."""

from tracker.engine.state import Fighter
from tracker.importing.adapters import roster_format
from tracker.importing.cells import written
from tracker.importing.columns import ABILITY, SKIP, Keys
from tracker.importing.export import cell_values
from tracker.importing.layouts import Layout
from tracker.importing.result import ImportResult
from tracker.language import _, ngettext, number


def summary(result: ImportResult) -> str:
    fighters, cards = len(result.fighters), len(result.written)
    parts = (
        fighters and ngettext("{count} fighter", "{count} fighters", fighters).format(count=fighters),
        cards and ngettext("{count} card", "{count} cards", cards).format(count=cards),
    )
    return ", ".join(part for part in parts if part)


def fighter_facts(result: ImportResult, fighter: Fighter) -> str:
    """Describe a fighter in one line: every number that is not 0, and whatever else is out of the ordinary."""
    game = roster_format(result.game.rules)
    state = result.outlook
    titles = {id_: state.cards[id_].title for id_ in game.held(fighter)}
    values = cell_values(game, state, fighter, titles)
    usual = cell_values(game, state, game.rules.new_fighter("", "", fighter.side), {})
    labels: Keys = {column.key: _(column.label) for column in game.columns if column.exported}
    del labels["name"], labels["side"]
    labels |= {key: key.partition(":")[2].capitalize() for key in values if key.startswith(f"{ABILITY}:")}
    facts = []
    for key, label in labels.items():
        value = values.get(key)
        if isinstance(value, bool):
            facts += [f"{label}: {written(value)}"] if value != usual[key] else []
        elif isinstance(value, int):
            facts += [f"{label} {number(value)}"] if value or key == "hp" else []
        elif value and value != usual.get(key):
            listed = [f"{name} ×{count}" for name, count in value.items()] if isinstance(value, dict) else value
            facts.append(f"{label}: {' '.join((listed if isinstance(listed, str) else ', '.join(listed)).split())}")
    return " · ".join(facts)


def mapping(layout: Layout) -> str:
    """Describe what each column is read as."""
    pairs = ((header, key) for header, key in zip(layout.headers, layout.meanings, strict=True) if key != SKIP)
    return ", ".join(f"{' '.join(header.split()) or '…'} → {key}" for header, key in pairs)
