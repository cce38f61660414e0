"""How two states of a fight differ, and what lapsed on the way, in words."""

from tracker.correction import Lapse
from tracker.engine.edits import value_at
from tracker.engine.events import Dropped
from tracker.engine.lines import Reader
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.language import _


def differences(rules: Rules, before: State, after: State) -> list[str]:
    """A line for each fighter who differs. Those who now stand, or no longer do, come first."""
    lines: list[tuple[bool, str]] = []
    for old in ordered(before.fighters):
        new = after.fighters.get(old.id)
        if new and new != old:
            was, now = rules.status(before, old), rules.status(after, new)
            facts = [f"{was.word} → {now.word}"] if was.standing != now.standing else []
            facts += _values(rules, rules.reader(after), old, new)
            text = "; ".join(facts) or _("belongings or tags differ")
            lines.append((was.standing == now.standing, f"{new.name}: {text}"))
    return [text for _same, text in sorted(lines, key=lambda line: line[0])]


def lapse_text(lapse: Lapse, reader: Reader) -> str:
    what = lapse.what.line(reader).text if isinstance(lapse.what, Dropped) else lapse.what.label(reader)
    return _("Round {round}: {what}. {reason}").format(round=lapse.round, what=what, reason=reader.reason(lapse.reason))


def _values(rules: Rules, reader: Reader, old: Fighter, new: Fighter) -> list[str]:
    facts = []
    for field in (*rules.fighter_fields, *rules.ratings(reader.state)):
        was, now = value_at(old, field.path), value_at(new, field.path)
        if was != now and field.path != "state":
            facts.append(f"{_(field.label)} {reader.value(field.path, was)} → {reader.value(field.path, now)}")
    if old.place != new.place:
        facts.append(f"{reader.state.place_name(old.place)} → {reader.state.place_name(new.place)}")
    return facts
