"""Hits, the GM's verdicts on them, and what the GM should know beside a question, in words."""

from collections.abc import Iterable

from tracker.engine.questions import Question
from tracker.engine.state import State, Verdict
from tracker.engine.verdicts import PlannedHit
from tracker.language import _

_LONGEST = 400


def hit_titles(state: State, hits: Iterable[PlannedHit]) -> dict[str, str]:
    """Return a title for each hit, by its key. Hits that would read alike are numbered."""
    keys_by_title: dict[str, list[str]] = {}
    titles = {}
    for hit in hits:
        who, card = state.name_of(hit.declaration.who), state.name_of(hit.declaration.card)
        titles[hit.key] = f"{who} → {state.name_of(hit.victim)}: {card}"
        keys_by_title.setdefault(titles[hit.key], []).append(hit.key)
    for title, keys in keys_by_title.items():
        if len(keys) > 1:
            titles |= {key: f"{title} ({number})" for number, key in enumerate(keys, 1)}
    return titles


def verdict_text(state: State, verdict: Verdict) -> str:
    facts = []
    if verdict.cancel:
        facts.append(_("cancelled"))
    if verdict.to is not None:
        facts.append(_("goes to {name}").format(name=state.name_of(verdict.to)))
    if verdict.amount is not None:
        facts.append(_("damage {amount}").format(amount=verdict.amount))
    ruled = ", ".join(facts) or _("left to the rules")
    text = _("The hit on {name}: {verdict}").format(name=state.name_of(verdict.victim), verdict=ruled)
    return f"{text} ({verdict.reason})" if facts and verdict.reason else text


def remarks(state: State, question: Question) -> list[str]:
    """Return the reminder of the card that a question is about, and the verdicts on its hits."""
    declaration = state.declarations.get(question.about)
    card = state.cards.get(declaration.card if declaration else question.about)
    lines = [_("Reminder: {text}").format(text=brief(card.text))] if card and is_reminder(state, card.text) else []
    return lines + [verdict_text(state, verdict) for verdict in (declaration.verdicts if declaration else ())]


def is_reminder(state: State, text: str) -> bool:
    """Whether a card's text comes up for the GM to apply."""
    return bool(text.strip()) and text not in state.quiet_texts


def brief(reminder: str) -> str:
    """Return a reminder on one line, cut if it is very long. The log has all of it."""
    line = " ".join(reminder.split())
    return line if len(line) <= _LONGEST else line[:_LONGEST] + "…"
