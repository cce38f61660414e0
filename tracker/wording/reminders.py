"""The reminders that have come up in a fight, and which of them the GM has yet to tick off."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.engine.events import RoundBegan
from tracker.engine.history import Step, shared_steps
from tracker.engine.state import State
from tracker.wording.verdicts import brief, is_reminder

_MOST_NAMES = 4


class Reminder(NamedTuple):
    """One that has come up. It holds no step's number, so it is still the same after a correction of the past."""

    round: int
    whose: str
    target: str
    card: str
    text: str


class _Seen(NamedTuple):
    """What one step brought up."""

    round: int  # in which it left the fight
    reminders: tuple[Reminder, ...]


class Reminders:
    """Follows a history. A reminder that is undone loses its tick, since what the GM did about it is undone too."""

    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._seen: list[_Seen] = []
        self._came: Counter[Reminder] = Counter()
        self._ticked: Counter[Reminder] = Counter()

    def start(self, steps: Sequence[Step]) -> None:
        """Take up a fight that was just opened. Only what came up with its latest result is still to be done."""
        self.follow(steps)
        results = [seen.reminders for step, seen in zip(steps, self._seen, strict=True) if step.events]
        self._ticked = self._came - Counter(results[-1] if results else ())

    def follow(self, steps: Sequence[Step]) -> None:
        """Catch up with the effective steps."""
        shared = shared_steps(self._steps, steps)
        self._steps[shared:] = steps[shared:]
        undone = [reminder for seen in self._seen[shared:] for reminder in seen.reminders]
        del self._seen[shared:]
        if undone:
            self._came -= Counter(undone)
        for step in steps[shared:]:
            self._seen.append(_read(step, self._seen[-1].round if self._seen else 0))
            self._came.update(self._seen[-1].reminders)
        if undone:
            self._ticked &= self._came

    def waiting(self, state: State) -> list[list[Reminder]]:
        """Return those not ticked off, with those of one card together, and the card that came up last at the end."""
        groups: dict[tuple[str, str], list[Reminder]] = {}
        for reminder in (self._came - self._ticked).elements():
            if is_reminder(state, reminder.text):
                key = (reminder.card, reminder.text)
                groups[key] = [*groups.pop(key, ()), reminder]
        return list(groups.values())

    def tick_off(self, reminders: Iterable[Reminder]) -> None:
        self._ticked.update(reminders)


def reminder_text(state: State, group: Sequence[Reminder]) -> str:
    """Word the reminders of one card as a line: `Bolt → Boss · Hook: Pulls the target`."""
    counts = Counter(" → ".join(state.name_of(id_) for id_ in (one.whose, one.target) if id_) for one in group)
    names = [f"{name} ×{count}" if count > 1 else name for name, count in counts.items()]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"+{len(names) - _MOST_NAMES + 1}"]
    card = f"{state.name_of(group[0].card)}: {brief(group[0].text)}"
    return " · ".join(filter(None, (", ".join(names), card)))


def _read(step: Step, round_: int) -> _Seen:
    reminders = []
    for event in step.events:
        if isinstance(event, RoundBegan):
            round_ = event.round
        elif event.reminder.strip():
            whose = event.actor or event.target or ""
            target = event.target if event.target and event.target != whose else ""
            reminders.append(Reminder(round_, whose, target, getattr(event, "card", ""), event.reminder))
    return _Seen(round_, tuple(reminders))
