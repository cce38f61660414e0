"""How two states of a fight differ, and which actions a correction skipped, in words."""

from tracker.correction import SkippedAction
from tracker.engine.edits import value_at
from tracker.engine.events import Dropped
from tracker.engine.lines import Labels
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.language import _


def differences(rules: Rules, before: State, after: State) -> list[str]:
    """Return a line for each fighter who differs. Those whose standing changed come first."""
    lines: list[tuple[bool, str]] = []
    for old in ordered(before.fighters):
        new = after.fighters.get(old.id)
        if new and new != old:
            was, now = rules.status(before, old), rules.status(after, new)
            facts = [f"{was.word} → {now.word}"] if was.standing != now.standing else []
            facts += _changed_values(rules, rules.labels(after), old, new)
            text = "; ".join(facts) or _("belongings or tags differ")
            lines.append((was.standing == now.standing, f"{new.name}: {text}"))
    return [text for _same, text in sorted(lines, key=lambda line: line[0])]


def skipped_text(skipped: SkippedAction, labels: Labels) -> str:
    what = skipped.what.line(labels).text if isinstance(skipped.what, Dropped) else skipped.what.label(labels)
    return _("Round {round}: {what}. {reason}").format(
        round=skipped.round, what=what, reason=labels.reason(skipped.reason)
    )


def _changed_values(rules: Rules, labels: Labels, old: Fighter, new: Fighter) -> list[str]:
    facts = []
    for field in (*rules.fighter_fields, *rules.ratings(labels.state)):
        was, now = value_at(old, field.path), value_at(new, field.path)
        if was != now and field.path != "state":
            facts.append(f"{_(field.label)} {labels.value(field.path, was)} → {labels.value(field.path, now)}")
    if old.place != new.place:
        facts.append(f"{labels.state.place_name(old.place)} → {labels.state.place_name(new.place)}")
    return facts
