"""Which of a round's declarations came to nothing. The state marks them as done, just like those that were played."""

from tracker.engine.events import Dropped, RoundBegan
from tracker.engine.history import History


def fizzled(history: History, count: int | None = None) -> dict[str, str]:
    """Return the reason's code for each one, by its id: in the present round, or after `count` effective steps."""
    reasons: dict[str, str] = {}
    steps = history.effective
    for index in reversed(range(len(steps) if count is None else min(count, len(steps)))):
        for event in reversed(steps[index].events):
            if isinstance(event, RoundBegan):
                return reasons
            if isinstance(event, Dropped):
                reasons[event.declaration] = event.reason
    return reasons
