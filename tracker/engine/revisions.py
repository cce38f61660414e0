"""The stored form of a correction: each new step as its difference from a step that it supersedes.

A correction of an early round plays thousands of steps again, and most come out as they were, or nearly.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.engine.events import Event
from tracker.engine.steps import Patch, Revision, RevisionOf, Step, StepOf

_BLANK: Step = StepOf(commands=(), patch={})


def revisions_between(old: Sequence[Step], new: Sequence[Step]) -> tuple[Revision, ...]:
    """Return the revisions that make the `new` steps out of the `old`."""
    revisions: list[Revision] = []
    unchanged = False  # whether the last revision only repeats old steps
    for base, step in zip(_bases(old, new), new, strict=True):
        repeats = base is not None and step == old[base]
        if not repeats:
            revisions.append(_revision(base, _BLANK if base is None else old[base], step))
        elif unchanged and base == (revisions[-1].base or 0) + revisions[-1].count:
            revisions[-1] = replace(revisions[-1], count=revisions[-1].count + 1)
        else:
            revisions.append(RevisionOf(base=base))
        unchanged = repeats
    return tuple(revisions)


def replacements_of(correction: Step, superseded: Sequence[Step]) -> list[Step]:
    """Return the steps that a correction puts in place of the `superseded`.

    Raise LookupError if it names one that is not there, or names them out of order.
    """
    steps = list(correction.replacements)
    unused = 0
    for revision in correction.revisions:
        if revision.base is None:
            steps.append(_revised(_BLANK, revision))
            continue
        if not unused <= revision.base <= len(superseded) - revision.count:
            raise LookupError(revision.base)
        unused = revision.base + revision.count
        steps.append(_revised(superseded[revision.base], revision))
        steps += superseded[revision.base + 1 : unused]
    return steps


def _bases(old: Sequence[Step], new: Sequence[Step]) -> Iterator[int | None]:
    """Yield, for each new step, the number of the old one that it most likely came from."""
    old_commands = [msgspec.json.encode(step.commands) for step in old]
    new_commands = [msgspec.json.encode(step.commands) for step in new]
    for _kind, first, end, new_first, new_end in SequenceMatcher(None, old_commands, new_commands).get_opcodes():
        for base in range(first, first + new_end - new_first):
            yield base if base < end else None


def _revision(base: int | None, old: Step, new: Step) -> Revision:
    patch: Patch = {}
    for name, change in new.patch.items():
        if name not in old.patch:
            patch[name] = change
        elif change != old.patch[name]:
            patch[name] = _changed_rows(old.patch[name], change) if isinstance(change, dict) else change
    omits: dict[str, tuple[str, ...]] = {}
    for name, change in old.patch.items():
        if name not in new.patch:
            omits[name] = ()
        elif isinstance(change, dict) and (keys := change.keys() - new.patch[name].keys()):
            omits[name] = tuple(sorted(keys))
    unasked = dict.fromkeys(key for key in old.answers if key not in new.answers)
    return RevisionOf(
        base=base,
        commands=None if new.commands == old.commands else new.commands,
        events=None if new.events == old.events else _with_repeats_numbered(old.events, new.events),
        answers=_changed_rows(old.answers, new.answers) | unasked,
        patch=patch or None,
        omits=omits,
        at=None if new.at == old.at else new.at,
    )


def _changed_rows(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: row for key, row in new.items() if key not in old or old[key] != row}


def _with_repeats_numbered(old: Sequence[Event], new: Sequence[Event]) -> tuple[Event | int, ...]:
    numbers = {msgspec.json.encode(event): number for number, event in enumerate(old)}
    return tuple(numbers.get(msgspec.json.encode(event), event) for event in new)


def _revised(old: Step, revision: Revision) -> Step:
    if revision == RevisionOf(base=revision.base, count=revision.count):
        return old
    patch = dict(old.patch)
    for name, keys in revision.omits.items():
        rows = patch.pop(name)
        if keys and isinstance(rows, dict):
            omitted = set(keys)
            patch[name] = {key: row for key, row in rows.items() if key not in omitted}
    for name, change in (revision.patch or {}).items():
        patch[name] = patch.get(name, {}) | change if isinstance(change, dict) else change
    events = old.events if revision.events is None else revision.events
    return StepOf(
        commands=old.commands if revision.commands is None else revision.commands,
        events=tuple(old.events[event] if isinstance(event, int) else event for event in events),
        answers={key: answer for key, answer in (old.answers | revision.answers).items() if answer is not None},
        patch=patch,
        at=old.at if revision.at is None else revision.at,
    )
