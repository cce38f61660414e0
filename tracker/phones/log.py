"""The latest lines of the log for each seat. A step is worded once for a seat, not at every change."""

from tracker.engine.events import FightEnded, Joined, RoundBegan
from tracker.engine.history import History, Step, patched, shared_steps
from tracker.engine.state import State
from tracker.phones.protocol import Entry
from tracker.phones.sight import Sight
from tracker.players.story import opening
from tracker.players.telling import Teller

MAX_LINES = 60

# A line, and whether it is a heading that is left out if nothing follows it.
_Told = tuple[Entry, bool]


class RecentSteps:
    """The steps of this round and the one before, with the states between them."""

    def __init__(self) -> None:
        self._history: History | None = None
        self._all: list[Step] = []
        self._first = 0
        self._states: list[State] = []  # before each step from the first on, and after the last
        self.eventful: list[tuple[Step, State, State]] = []

    def follow(self, history: History) -> None:
        first = opening(history, history.state.clock.round - 1)
        shared = shared_steps(self._all, history.effective)
        if history is not self._history or first != self._first or shared < first:
            self._states = [history.state_after(first)]
        else:
            del self._states[shared - first + 1 :]
        for step in history.effective[first + len(self._states) - 1 :]:
            self._states.append(patched(self._states[-1], (step.patch,)))
        self._history, self._all, self._first = history, list(history.effective), first
        moments = zip(history.effective[first:], self._states, self._states[1:], strict=False)
        self.eventful = [moment for moment in moments if moment[0].events]


class SeatLog:
    """One seat's log in one language."""

    def __init__(self) -> None:
        self._words_depend_on: object = None
        self._told: dict[int, tuple[Step, State, list[_Told]]] = {}  # by the step's identity

    def lines(self, sight: Sight, recent: RecentSteps) -> tuple[Entry, ...]:
        state = sight.scene.state
        names = [(fighter.name, fighter.side) for fighter in state.fighters.values()]
        depend_on = (sight.knowledge, names, state.cards, state.zones, state.sides, state.gone)
        earlier = self._told if depend_on == self._words_depend_on else {}
        self._words_depend_on, self._told = depend_on, {}
        teller = Teller(sight.scene.rules, state, sight.knowledge, sight.scene.wordings())
        latest_first: list[Entry] = []
        for step, before, after in reversed(recent.eventful):
            known = earlier.get(id(step))
            told = known[2] if known and known[1] is before else _tell(teller, step, before, after)
            self._told[id(step)] = (step, before, told)
            for entry, needs_lines in reversed(told):
                if not needs_lines or (latest_first and latest_first[-1].style != "heading"):
                    latest_first.append(entry)
            if len(latest_first) >= MAX_LINES:
                break
        return tuple(reversed(latest_first[:MAX_LINES]))


def _tell(teller: Teller, step: Step, before: State, after: State) -> list[_Told]:
    return [
        (
            Entry(spans=tuple(line.spans), arithmetic=line.arithmetic, style=line.style),
            line.style == "heading" and not isinstance(event, RoundBegan | FightEnded),
        )
        for event, line in teller.told(step, before, after)
        if after.clock.round or not isinstance(event, Joined)
    ]
