"""Tells steps that have just been played from those that undo, redo or opening a file bring back."""

from typing import NamedTuple

from tracker.engine.history import Step
from tracker.engine.state import State
from tracker.session import Session


class Played(NamedTuple):
    """Steps that were just played, with the states around them."""

    steps: tuple[Step, ...]
    before: State
    after: State


class FreshSteps:
    _state: State
    _cursor: int

    def __init__(self, session: Session) -> None:
        self._start(session)

    def take(self, session: Session) -> Played | None:
        """Return what was played since the last call, which may be nothing; or None if the fight jumped instead."""
        history = session.history
        if session is not self._session:
            self._start(session)
            return None
        known = min(len(self._seen), len(history.steps))
        while known and self._seen[known - 1] is not history.steps[known - 1]:
            known -= 1
        self._seen[known:] = history.steps[known:]
        played = Played(tuple(history.steps[known : history.cursor]), self._state, session.state)
        went_on = history.cursor - len(played.steps) == self._cursor
        corrected = any(step.keeps is not None for step in played.steps)
        self._state, self._cursor = session.state, history.cursor
        return played if went_on and not corrected else None

    def _start(self, session: Session) -> None:
        self._session = session
        self._seen = list(session.history.steps)
        self._state, self._cursor = session.state, session.history.cursor
