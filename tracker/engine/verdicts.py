"""The hits on which the GM can rule: those yet to land, and the one behind a line of the log."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tracker.engine.condition_events import Avoided, Guarded, Redirected
from tracker.engine.events import Event
from tracker.engine.hits import recipient
from tracker.engine.questions import Answers, Ruling
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State, Verdict, in_roster_order


class PlannedHit(NamedTuple):
    """One strike of a declaration, on the fighter whom the rules send it to."""

    declaration: Declaration
    strike: int
    victim: str

    @property
    def key(self) -> str:
        return f"{self.declaration.id}/{self.strike}/{self.victim}"

    @property
    def verdict(self) -> Verdict | None:
        return self.declaration.verdict_on(self.victim, self.strike)

    def is_asked_by(self, key: str) -> bool:
        """Whether the question with this key is about its strike."""
        return _strike_of(self.declaration, key) == self.strike


def coming_hits(rules: Rules, state: State, answers: Answers, beats: Collection[int] | None = None) -> list[PlannedHit]:
    """Return the hits of the open declarations, in the order in which they will land; perhaps only in some beats.

    `answers` holds what the GM has already decided: a new target for a lost one, or whom a burst catches.
    """
    position = {lane.beat: index for index, lane in enumerate(rules.lanes(state))}
    waiting = [declaration for declaration in state.declarations.values() if not declaration.done]
    due = in_roster_order(state, (plan for plan in waiting if beats is None or plan.beat in beats))
    due.sort(key=lambda declaration: position.get(declaration.beat, len(position)))
    return [hit for declaration in due for hit in _hits_of(rules, state, declaration, answers)]


def likeliest_hit(hits: Sequence[PlannedHit], asked: Sequence[str], selected: Collection[str]) -> PlannedHit:
    """Return the hit of the first question in `asked` that has one, else one by the selected, or on them, or any."""
    by_question = [hit for key in asked for hit in hits if hit.is_asked_by(key)]
    by_selected = [hit for hit in hits if hit.declaration.who in selected]
    on_selected = [hit for hit in hits if hit.victim in selected]
    return (by_question or by_selected or on_selected or hits)[0]


def hit_behind(event: Event, events: Sequence[Event], state: State, hits: Sequence[PlannedHit]) -> PlannedHit | None:
    """Return the hit that one of a step's `events` tells of, if it tells of any. `state` is that before the step."""
    if isinstance(event, Guarded):
        return next((hit for hit in hits if hit.victim == event.actor != hit.declaration.target), None)
    if isinstance(event, Redirected):
        sent = (hit for hit in hits if hit.verdict and hit.verdict.to == event.target)
        return next((hit for hit in sent if hit.victim == event.actor), None)
    fitting = [hit for hit in hits if _parties(event) == _parties_of_hit(state, hit)]
    if event.roll_key:
        return next((hit for hit in fitting if hit.is_asked_by(event.roll_key)), None)
    # Without dice, like hits differ only in their order.
    alike = (other for other in events if _parties(other) == _parties(event))
    blows = [other for other in alike if other.damage or isinstance(other, Avoided) or other is event]
    index = next((index for index, other in enumerate(blows) if other is event), 0)
    return fitting[min(index, len(fitting) - 1)] if fitting else None


def _hits_of(rules: Rules, state: State, declaration: Declaration, answers: Answers) -> list[PlannedHit]:
    planned = list(rules.planned_hits(state, declaration))
    for key, answer in answers.items():
        strike = _strike_of(declaration, key)
        if strike is None or not isinstance(answer, Ruling):
            continue
        if isinstance(answer.value, tuple):
            planned = [(number, victim) for number, victim in planned if victim in answer.value]
        elif answer.value in state.fighters and (aimed := rules.aim(state, declaration, str(answer.value))):
            planned = [hit for hit in planned if hit[0] != strike]
            planned += [hit for hit in rules.planned_hits(state, aimed) if hit[0] == strike]
    planned.sort(key=lambda hit: (hit[0], hit[1] != declaration.target))
    return [PlannedHit(declaration, strike, victim) for strike, victim in planned]


def _strike_of(declaration: Declaration, key: str) -> int | None:
    """Return the strike that a question's key names, or None if it is about something else.

    Such a key begins with `declaration/`, or for a later strike with `declaration/number.`.
    """
    if not key.startswith(f"{declaration.id}/"):
        return None
    numbered = re.match(r"([0-9]{1,9})\.", key[len(declaration.id) + 1 :])
    return int(numbered[1]) if numbered else 0


def _parties(event: Event) -> tuple[str | None, str, str | None]:
    return event.actor, getattr(event, "card", ""), event.target


def _parties_of_hit(state: State, hit: PlannedHit) -> tuple[str, str, str]:
    declaration = hit.declaration
    return declaration.who, declaration.card, recipient(state, declaration, hit.victim, hit.strike).who
