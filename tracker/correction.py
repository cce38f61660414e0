"""Correcting the past: amend one step, and play the later commands again with the dice already rolled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.engine.edits import Adjust
from tracker.engine.events import Corrected, Dropped
from tracker.engine.history import Step, StepOf, difference, patched
from tracker.engine.questions import Answer, Answers, Question, Roll, default_answer
from tracker.engine.rounds import Resolve
from tracker.engine.state import State, ordered
from tracker.engine.views import Prompt
from tracker.engine.work import Asked, Command, Done, Refused, play
from tracker.table import Table


class Amendment(NamedTuple):
    """Changes to the effective story. Steps are counted from 0."""

    step: int
    answers: Answers = {}  # in place of that step's own
    commands: Sequence[Command] | None = None  # in place of that step's own
    insertions: Mapping[int, Sequence[Command]] = {}  # to go before the step with that number

    @property
    def first(self) -> int:
        return min([self.step, *self.insertions])


class Lapse(NamedTuple):
    """Something that was done, and no longer applies."""

    round: int
    what: Command | Dropped
    reason: str


@dataclass
class Replay:
    keeps: int
    state: State
    steps: list[Step] = field(default_factory=list)
    lapses: list[Lapse] = field(default_factory=list)
    # What the new course of events had to ask, with the wording that it had at that moment.
    asked: dict[str, tuple[Question, Prompt]] = field(default_factory=dict)


def replay(table: Table, amendment: Amendment, supplied: dict[str, Answer]) -> Replay:
    """A new question takes its answer from `supplied`, or adds its default there. The table is not changed."""
    recorded = table.history.state_after(amendment.first)
    result = Replay(amendment.first, recorded)
    for number, step in enumerate(table.history.effective[result.keeps :], result.keeps):
        _run(table, result, amendment.insertions.get(number, ()), {}, supplied)
        amended = number == amendment.step
        commands = amendment.commands if amended and amendment.commands is not None else step.commands
        if commands:
            answers = step.answers | dict(amendment.answers) if amended else step.answers
            done = len(result.steps)
            _run(table, result, list(_retimed(commands, recorded, result.state)), answers, supplied)
            result.lapses += _newly_dropped(step, result.steps[done:], recorded.clock.round)
        else:
            result.steps.append(step)
        recorded = patched(recorded, (step.patch,))
    return result


def accept(table: Table, corrected: Replay) -> None:
    """As one step that can be undone."""
    if corrected.steps != table.history.effective[corrected.keeps :]:
        round_ = max(1, table.history.state_after(corrected.keeps).clock.round)
        table.supersede(corrected.keeps, corrected.steps, corrected.state, [Corrected(round=round_)])


def adjustments(present: State, plain: State, corrected: State) -> list[Command]:
    """Commands that leave the story alone, and only give the fighters what the amendment changes for them.

    `plain` is the replay without the amendment.
    """
    commands: list[Command] = []
    for fighter in ordered(corrected.fighters):
        if fighter.id in present.fighters and fighter.id in plain.fighters:
            values = dict(_differing(plain.fighters[fighter.id], fighter))
            commands += [Adjust(who=fighter.id, values=values)] if values else []
    return commands


def roll_question(table: Table, step: int, key: str) -> Roll | None:
    """The question that a step's roll answered."""
    done = table.history.effective[step]
    others = {each: answer for each, answer in done.answers.items() if each != key}
    outcome = play(table.rules, table.history.state_after(step), done.commands, others)
    questions = outcome.questions if isinstance(outcome, Asked) else ()
    return next((each for each in questions if isinstance(each, Roll) and each.key == key), None)


def _run(
    table: Table, result: Replay, commands: Sequence[Command], answers: Answers, supplied: dict[str, Answer]
) -> None:
    """Play commands as one step, leaving out those that are now refused."""
    given, left = dict(answers), list(commands)
    while left:
        outcome = play(table.rules, result.state, left, given)
        if isinstance(outcome, Done):
            patch = difference(result.state, outcome.state)
            if patch or outcome.events:
                result.steps.append(
                    StepOf(commands=tuple(left), events=outcome.events, answers=outcome.answers, patch=patch)
                )
            result.state = patched(result.state, (patch,))
            return
        if isinstance(outcome, Refused):
            refused = next(
                count
                for count in range(len(left))
                if isinstance(play(table.rules, result.state, left[: count + 1], given), Refused)
            )
            result.lapses.append(Lapse(result.state.clock.round, left.pop(refused), outcome.reason))
            continue
        for question in outcome.questions:
            if not question.accepts(supplied.get(question.key)):
                kept = table.dice.get(question.key)
                supplied[question.key] = (
                    kept if kept and question.accepts(kept) else default_answer(question, table.random)
                )
            given[question.key] = supplied[question.key]
            result.asked[question.key] = (question, table.rules.prompt(result.state, question))


def _retimed(commands: Sequence[Command], recorded: State, now: State) -> Iterator[Command]:
    """A changed sheet can put a declaration in another beat. It still resolves when it did."""
    for command in commands:
        if not isinstance(command, Resolve):
            yield command
            continue
        due = [each.id for each in recorded.declarations.values() if each.beat == command.beat and not each.done]
        beats = dict.fromkeys(now.declarations[id_].beat for id_ in due if id_ in now.declarations)
        yield from (replace(command, beat=beat) for beat in beats or (command.beat,))


def _newly_dropped(old: Step, new: Sequence[Step], round_: int) -> list[Lapse]:
    already = {event.declaration for event in old.events if isinstance(event, Dropped)}
    dropped = (event for step in new for event in step.events if isinstance(event, Dropped))
    return [Lapse(round_, event, event.reason) for event in dropped if event.declaration not in already]


def _differing(old: msgspec.Struct, new: msgspec.Struct, prefix: str = "") -> Iterator[tuple[str, object]]:
    """The dotted path and new value, as JSON, of each field that differs."""
    for name in new.__struct_fields__:
        before, after = getattr(old, name), getattr(new, name)
        if before == after:
            continue
        if isinstance(before, msgspec.Struct) and isinstance(after, msgspec.Struct) and name != "place":
            yield from _differing(before, after, f"{prefix}{name}.")
        else:
            yield prefix + name, msgspec.json.decode(msgspec.json.encode(after))
