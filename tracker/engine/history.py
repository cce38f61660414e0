"""History is a list and a cursor. A step holds the records that it changed, so undo never runs the rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from operator import is_not
from typing import Any

from msgspec.structs import replace

from tracker.engine.revisions import replacements_of
from tracker.engine.state import State
from tracker.engine.steps import Patch, Step, StepOf

__all__ = ["History", "Patch", "Step", "StepOf", "difference", "inverse", "patched", "shared_steps", "stand_in"]


def difference(before: State, after: State) -> Patch:
    """Return the patch that turns `before` into `after`."""
    patch: Patch = {}
    for name in before.__struct_fields__:
        old, new = getattr(before, name), getattr(after, name)
        if old is new:
            continue
        if isinstance(new, Mapping):
            rows = {key: row for key, row in new.items() if (was := old.get(key)) is not row and was != row}
            rows.update(dict.fromkeys(old.keys() - new.keys()))
            if rows:
                patch[name] = rows
        elif old != new:
            patch[name] = new
    return patch


def patched(state: State, patches: Iterable[Patch]) -> State:
    """Apply patches in turn. Each table is copied at most once, however many there are."""
    fields: dict[str, Any] = {}
    for patch in patches:
        for name, change in patch.items():
            if not isinstance(change, dict):
                fields[name] = change
                continue
            if name not in fields:
                fields[name] = dict(getattr(state, name))
            for key, row in change.items():
                if row is None:
                    fields[name].pop(key, None)
                else:
                    fields[name][key] = row
    return replace(state, **fields)


def inverse(state: State, patch: Patch) -> Patch:
    """Return the patch that undoes `patch`, given the state before it."""
    undo: Patch = {}
    for name, change in patch.items():
        old = getattr(state, name)
        undo[name] = {key: old.get(key) for key in change} if isinstance(change, dict) else old
    return undo


def shared_steps(old: Sequence[Step], new: Sequence[Step]) -> int:
    """Return how many effective steps a history has in common with an earlier copy of them.

    It looks from the end, which is quick. But a correction keeps the very same later steps wherever they come out
    unchanged, so if the stand-in of one has come or gone, it looks from the start.
    """
    shared = min(len(old), len(new))
    while shared and old[shared - 1] is not new[shared - 1]:
        shared -= 1
    if all(step.commands for step in (*old[shared:], *new[shared:])):
        return shared
    return next(compress(range(shared), map(is_not, old, new)), shared)


class History:
    """A fight's steps and its current state.

    `steps[:cursor]` are done and the rest can be redone. `effective` is the done steps with corrections worked in.
    """

    def __init__(self, start: State, steps: Iterable[Step] = (), cursor: int = 0) -> None:
        self.start = start
        self.state = start
        self.steps = list(steps)
        self.cursor = 0
        self.effective: list[Step] = []
        # For each step that is done: the records that it overwrote, and the effective steps that it superseded.
        self._overwritten: list[tuple[Patch, list[Step]]] = []
        self.seek(cursor)

    def push(self, step: Step) -> None:
        self.steps[self.cursor :] = [step]
        self.seek(self.cursor + 1)

    def seek(self, cursor: int) -> None:
        while self.cursor < cursor:
            self._forward(self.steps[self.cursor])
        while self.cursor > cursor:
            self._back(self.steps[self.cursor - 1])

    def state_after(self, count: int) -> State:
        """Return the state after the first `count` effective steps."""
        return patched(self.start, (step.patch for step in self.effective[:count]))

    def moments(self) -> Iterator[tuple[Step, State]]:
        """Yield each effective step with the state that it left."""
        state = self.start
        for step in self.effective:
            state = patched(state, (step.patch,))
            yield step, state

    def cursor_for(self, count: int) -> int | None:
        """Return the cursor that leaves the first `count` effective steps, or None if a correction is in the way."""
        cursor = self.cursor - (len(self.effective) - count)
        if cursor < 0 or any(step.keeps is not None for step in self.steps[cursor : self.cursor]):
            return None
        return cursor

    def _forward(self, step: Step) -> None:
        keeps = len(self.effective) if step.keeps is None else step.keeps
        superseded = self.effective[keeps:]
        self._overwritten.append((inverse(self.state, step.patch), superseded))
        self.effective[keeps:] = [step] if step.keeps is None else [*replacements_of(step, superseded), stand_in(step)]
        self.state = patched(self.state, (step.patch,))
        self.cursor += 1

    def _back(self, step: Step) -> None:
        patch, superseded = self._overwritten.pop()
        self.effective[-1 if step.keeps is None else step.keeps :] = superseded
        self.state = patched(self.state, (patch,))
        self.cursor -= 1


def stand_in(correction: Step) -> Step:
    """Return a correction's stand-in among the effective steps: its events only. Its replacements hold the change."""
    return StepOf(commands=(), events=correction.events, patch={}, at=correction.at)
