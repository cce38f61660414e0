"""The fight told round by round, to the GM or to the players."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tracker.engine.events import Event, FightEnded, Joined, RoundBegan
from tracker.engine.history import History, Step, patched
from tracker.engine.lines import Line
from tracker.engine.rounds import BeginRound, EndFight
from tracker.engine.state import State
from tracker.engine.transaction import Done, play
from tracker.language import _
from tracker.players.view import Players
from tracker.session import Session


class StoryLine(NamedTuple):
    line: Line
    by_hand: bool


class Chapter(NamedTuple):
    """A round, with the state that it left. Round 0 is the preparation, and None what came after the fight."""

    round: int | None
    lines: tuple[StoryLine, ...]
    state: State

    @property
    def title(self) -> str:
        return _("The fight is over") if self.round is None else round_title(self.round)


def round_title(round_: int) -> str:
    return _("Round {round}").format(round=round_) if round_ else _("Preparing")


def chapters(session: Session, players: Players | None = None, since: int = 0) -> Iterator[Chapter]:
    """Every chapter from round `since` on, with corrections worked in."""
    history, labels = session.history, session.rules.labels(session.state)
    first = _opening(history, since)
    state = history.state_after(first)
    round_: int | None = None if state.clock.ended else state.clock.round
    lines: list[StoryLine] = []
    for step in history.effective[first:]:
        before, state = state, patched(state, (step.patch,))
        told = players.told(step, before, state) if players else ((each, each.line(labels)) for each in step.events)
        for event, line in told:
            if isinstance(event, RoundBegan | FightEnded):
                if round_ is None or round_ >= since:
                    yield Chapter(round_, _tidy(lines), _just_before(event, session, step, before, state))
                round_, lines = event.round if isinstance(event, RoundBegan) else None, []
            elif round_ != 0 or not isinstance(event, Joined):
                lines.append(StoryLine(line, event.by_hand))
    yield Chapter(round_, _tidy(lines), state)


def _opening(history: History, round_: int) -> int:
    """How many steps come before the one that began this round."""
    if round_ > 0:
        for index in reversed(range(len(history.effective))):
            if any(
                isinstance(event, RoundBegan) and event.round == round_ for event in history.effective[index].events
            ):
                return index
    return 0


def _just_before(boundary: Event, session: Session, step: Step, before: State, after: State) -> State:
    """One step can finish a round and begin the next. The state between the two is stored nowhere."""
    if step.events[0] is boundary:
        return before
    if step.events[-1] is boundary and sum(isinstance(event, RoundBegan | FightEnded) for event in step.events) == 1:
        return after
    closing = BeginRound(round=boundary.round) if isinstance(boundary, RoundBegan) else EndFight()
    outcome = play(session.rules, before, takewhile(lambda command: command != closing, step.commands), step.answers)
    return outcome.state if isinstance(outcome, Done) else after


def _tidy(lines: list[StoryLine]) -> tuple[StoryLine, ...]:
    """Without headings that have nothing under them."""
    styles = [line.line.style for line in lines] + ["heading"]
    return tuple(line for index, line in enumerate(lines) if styles[index : index + 2] != ["heading", "heading"])
