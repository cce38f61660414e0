"""What an order line asks of the rules at every key, remembered for as long as the fight stands still."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from tracker.engine.state import State

T = TypeVar("T")


class Lookups:
    """Remembered answers about one state. Those about any other are worked out afresh."""

    def __init__(self, state: State | None = None) -> None:
        self._state = state
        self._answers: dict[Hashable, Any] = {}

    def get(self, state: State, question: Hashable, work_out: Callable[[], T]) -> T:
        if state is not self._state:
            return work_out()
        if question not in self._answers:
            self._answers[question] = work_out()
        answer: T = self._answers[question]
        return answer
