"""Divides the history of a fight into rounds."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from tracker.engine.events import Dropped, Event, FightEnded, Joined, RoundBegan
from tracker.engine.history import History, Step, patched
from tracker.engine.integrity import check_state, playing_stored_commands
from tracker.engine.rounds import BeginRound, EndFight, EndRound
from tracker.engine.state import State
from tracker.engine.transaction import Done, play
from tracker.errors import InputError
from tracker.players.telling import Teller
from tracker.players.view import ChapterView, LineView
from tracker.session import Session


def rounds(session: Session) -> range:
    """The rounds that the history holds."""
    return range(max(1, session.history.start.clock.round), session.state.clock.round + 1)


def latest_round(session: Session) -> int | None:
    """The last round in which something was resolved, or else the first."""
    played = rounds(session)
    if not played:
        return None
    if session.state.clock.beat is None:
        return max(played[0], played[-1] - 1)
    return played[-1]


def chapters(session: Session, teller: Teller, since: int) -> Iterator[tuple[ChapterView, State]]:
    """Yield every chapter from round `since` on, with the state that it left. Corrections are worked in."""
    history = session.history
    first = opening(history, since)
    state = history.state_after(first)
    round_: int | None = None if state.clock.ended else state.clock.round
    lines: list[LineView] = []
    for step in history.effective[first:]:
        before = state
        state = patched(before, (step.patch,))
        for event, line in teller.told(step, before, state):
            if isinstance(event, RoundBegan | FightEnded):
                if round_ is None or round_ >= since:
                    yield _chapter(round_, lines), _just_before(event, session, step, before, state)
                round_ = event.round if isinstance(event, RoundBegan) else None
                lines = []
            elif round_ != 0 or not isinstance(event, Joined):
                lines.append(line)
    yield _chapter(round_, lines), state


def dropped_since(history: History, round_: int) -> set[str]:
    """The ids of the declarations that came to nothing, from this round on."""
    steps = history.effective[opening(history, round_) :]
    return {event.declaration for step in steps for event in step.events if isinstance(event, Dropped)}


def opening(history: History, round_: int) -> int:
    """How many steps come before the one that began this round."""
    if round_ > 0:
        for index in reversed(range(len(history.effective))):
            if any(
                isinstance(event, RoundBegan) and event.round == round_ for event in history.effective[index].events
            ):
                return index
    return 0


def _just_before(boundary: Event, session: Session, step: Step, before: State, after: State) -> State:
    """The state just before a round began or the fight ended.

    One step can finish a round and begin the next. The state between the two is not stored, so it is replayed.
    """
    if step.events[0] is boundary:
        return before
    if step.events[-1] is boundary and sum(isinstance(event, RoundBegan | FightEnded) for event in step.events) == 1:
        return after
    closing = BeginRound(round=boundary.round) if isinstance(boundary, RoundBegan) else EndFight()
    earlier = list(takewhile(lambda command: command != closing, step.commands))
    if isinstance(boundary, RoundBegan):
        earlier.append(EndRound(round=boundary.round - 1))
    with suppress(InputError), playing_stored_commands():
        if isinstance(outcome := play(session.rules, before, earlier, step.answers), Done):
            check_state(session.rules, outcome.state)
            return outcome.state
    return after


def _chapter(round_: int | None, lines: list[LineView]) -> ChapterView:
    """Make a chapter, leaving out headings that have nothing under them."""
    styles = [line.style for line in lines] + ["heading"]
    kept = (line for index, line in enumerate(lines) if styles[index : index + 2] != ["heading", "heading"])
    return ChapterView(round=round_, lines=tuple(kept))
