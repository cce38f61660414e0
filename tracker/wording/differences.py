"""How two states of a fight differ, and which actions a correction skipped, in words."""

from tracker.correction import SkippedAction, in_only_one
from tracker.engine.condition_events import counted_limits
from tracker.engine.edits import value_at
from tracker.engine.events import Dropped
from tracker.engine.lines import Labels
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, Tag, ordered
from tracker.language import _


def differences(rules: Rules, before: State, after: State) -> list[str]:
    """Return a line for each fighter or zone that differs. Those whose standing changed come first."""
    lines: list[tuple[bool, str]] = []
    for old in ordered(before.fighters):
        new = after.fighters.get(old.id)
        if new and new != old:
            was, now = rules.status(before, old), rules.status(after, new)
            facts = [f"{was.word} → {now.word}"] if was.standing != now.standing else []
            facts += _changed_values(rules, rules.labels(after), old, new)
            facts += _changed_tags(after, old.tags, new.tags)
            text = "; ".join(facts) or _("belongings or plays left differ")
            lines.append((was.standing == now.standing, f"{new.name}: {text}"))
    for fighter in in_only_one(before, after):
        template = _("{name} is in the fight") if fighter.id in after.fighters else _("{name} is not in the fight")
        lines.append((False, template.format(name=fighter.name)))
    for zone in ordered(after.zones):
        if zone.id in before.zones and (facts := _changed_tags(after, before.zones[zone.id].tags, zone.tags)):
            lines.append((True, f"{zone.name}: {'; '.join(facts)}"))
    return [text for _same, text in sorted(lines, key=lambda line: line[0])]


def skipped_text(skipped: SkippedAction, labels: Labels) -> str:
    what = skipped.what.line(labels).text if isinstance(skipped.what, Dropped) else skipped.what.label(labels)
    return _("Round {round}: {what}. {reason}").format(
        round=skipped.round, what=what, reason=labels.reason(skipped.reason)
    )


def _changed_tags(state: State, old: tuple[Tag, ...], new: tuple[Tag, ...]) -> list[str]:
    was = {tag.key: tag for tag in old}
    now = {tag.key: tag for tag in new}
    facts = [_("without {condition}").format(condition=tag.text) for key, tag in was.items() if key not in now]
    for key, tag in now.items():
        if key not in was:
            facts.append(_("with {condition}").format(condition=_tag_text(state, tag)))
        elif tag != was[key]:
            source = tag.source != was[key].source
            facts.append(f"{_tag_text(state, was[key], source, True)} → {_tag_text(state, tag, source, True)}")
    return facts


def _tag_text(state: State, tag: Tag, source: bool = False, level: bool = False) -> str:
    """Word a condition with its limits; with its source if asked, and with its level if asked or above 1."""
    details = counted_limits(tag.turns, tag.uses)
    if tag.last_round is not None:
        details.append(_("to the end of round {round}").format(round=tag.last_round))
    if source and tag.source:
        details.append(state.name_of(tag.source))
    text = f"{tag.text} {tag.level}" if tag.condition and (level or tag.level != 1) else tag.text
    return f"{text} ({', '.join(details)})" if details else text


def _changed_values(rules: Rules, labels: Labels, old: Fighter, new: Fighter) -> list[str]:
    facts = []
    for field in (*rules.fighter_fields, *rules.ratings(labels.state)):
        was, now = value_at(old, field.path), value_at(new, field.path)
        if was != now and field.path != "state":
            facts.append(f"{_(field.label)} {labels.value(field.path, was)} → {labels.value(field.path, now)}")
    if old.place != new.place:
        facts.append(f"{labels.state.place_name(old.place)} → {labels.state.place_name(new.place)}")
    return facts
