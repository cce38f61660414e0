"""Correcting the past: amend one step, and play the later commands again with the dice already rolled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.engine.condition_events import Tagged
from tracker.engine.dice import Dice, Rolled
from tracker.engine.edits import Adjust, DirectEffect, PutCard, SetValue
from tracker.engine.events import Corrected, Dropped, Event
from tracker.engine.history import Step, StepOf, difference, patched
from tracker.engine.integrity import check_step, playing_stored_commands
from tracker.engine.questions import Answer, Answers, Question, default_answer
from tracker.engine.rounds import Aim, Resolve
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.engine.transaction import Asked, Command, Done, Refused, play
from tracker.engine.views import Prompt
from tracker.session import Session

_LEVEL_TOPICS = ("apply", "trigger")


class Amendment(NamedTuple):
    """Changes to the effective history. Steps are counted from 0."""

    step: int
    answers: Answers = {}  # in place of that step's own
    commands: Sequence[Command] | None = None  # in place of that step's own
    insertions: Mapping[int, Sequence[Command]] = {}  # to go before the step with that number

    @property
    def first(self) -> int:
        """The number of the earliest step that it changes."""
        return min([self.step, *self.insertions])

    def answers_for(self, step: Step) -> Answers:
        """Return the answers with which to replay the amended step.

        A card aimed elsewhere keeps its dice. Rulings on it, such as whom a burst caught, are made anew.
        """
        aimed = tuple(
            f"{command.declaration}/" for command in self.insertions.get(self.step, ()) if isinstance(command, Aim)
        )
        answers = step.answers | dict(self.answers)
        return {
            key: answer for key, answer in answers.items() if isinstance(answer, Rolled) or not key.startswith(aimed)
        }


class SkippedAction(NamedTuple):
    """Something that was done, and no longer applies."""

    round: int
    what: Command | Dropped
    reason: str


@dataclass
class Replay:
    """The result of a replay: the `steps` that follow the first `keeps`, and the `state` that they lead to."""

    keeps: int
    state: State
    steps: list[Step] = field(default_factory=list)
    skipped_actions: list[SkippedAction] = field(default_factory=list)
    # What the replay had to ask, with the wording that it had at that moment.
    asked: dict[str, tuple[Question, Prompt]] = field(default_factory=dict)


@playing_stored_commands()
def replay(session: Session, amendment: Amendment, supplied: dict[str, Answer]) -> Replay:
    """Play the history again with the amendment, leaving the session's history as it is.

    A new question takes its answer from `supplied`, or else its default. New dice are added to `supplied`.
    Raise InputError if a command makes no sense.
    """
    recorded = session.history.state_after(amendment.first)
    result = Replay(amendment.first, recorded)
    for number, step in enumerate(session.history.effective[result.keeps :], result.keeps):
        _run(session, result, amendment.insertions.get(number, ()), {}, supplied, step.at)
        amended = number == amendment.step
        commands = amendment.commands if amended and amendment.commands is not None else step.commands
        if commands:
            answers = amendment.answers_for(step) if amended else step.answers
            done = len(result.steps)
            retimed = list(_retime(session.rules, commands, recorded, result.state))
            _run(session, result, retimed, answers, supplied, step.at)
            result.skipped_actions += _newly_dropped(step, result.steps[done:], recorded.clock.round)
        else:
            result.steps.append(step)
        recorded = patched(recorded, (step.patch,))
    return result


def accept(session: Session, corrected: Replay) -> None:
    """Commit a replay to the session, as one step that can be undone."""
    if corrected.steps != session.history.effective[corrected.keeps :]:
        round_ = max(1, session.history.state_after(corrected.keeps).clock.round)
        session.supersede(corrected.keeps, corrected.steps, corrected.state, [Corrected(round=round_)])


def adjustments(present: State, plain: State, corrected: State) -> list[Command]:
    """Return commands that give cards, fighters and zones what the amendment changes, without rewriting the history.

    `plain` is the replay without the amendment.
    """
    commands: list[Command] = []
    for card in ordered(corrected.cards):
        if card.id in present.cards and (old := plain.cards.get(card.id, card)) != card:
            fields = (name for name in card.__struct_fields__ if getattr(old, name) != getattr(card, name))
            adjusted = replace(present.cards[card.id], **{name: getattr(card, name) for name in fields})
            commands.append(PutCard(card=adjusted))
    for fighter in ordered(corrected.fighters):
        if fighter.id in present.fighters and fighter.id in plain.fighters:
            values = dict(_changed_fields(plain.fighters[fighter.id], fighter))
            if values:
                commands.append(Adjust(who=fighter.id, values=values))
    for zone in ordered(corrected.zones):
        if zone.id in present.zones and zone.id in plain.zones and zone.tags != plain.zones[zone.id].tags:
            commands.append(Adjust(who=zone.id, values={"tags": _as_json(zone.tags)}))
    return commands


def in_only_one(one: State, other: State) -> list[Fighter]:
    """Return the fighters who are in one state and not in the other, such as a summons. No adjustment covers them."""
    everyone = ordered({**one.fighters, **other.fighters})
    return [fighter for fighter in everyone if (fighter.id in one.fighters) != (fighter.id in other.fighters)]


def step_behind(session: Session, step: int, event: Event | None) -> int:
    """Return the step to amend for a line of this one: its own, or that in which its trigger's dice were rolled."""
    key = event.roll_key if event else None
    steps = session.history.effective
    return next((number for number in range(step, -1, -1) if key in steps[number].answers), step) if key else step


@playing_stored_commands()
def questions_of(session: Session, step: int) -> dict[str, Question]:
    """Return the questions that a step's rolls and rulings answered, in the order that they were asked."""
    done = session.history.effective[step]
    before = session.history.state_after(step)
    found: dict[str, Question] = {}
    while True:
        outcome = play(session.rules, before, done.commands, {key: done.answers[key] for key in found})
        asked = outcome.questions if isinstance(outcome, Asked) else ()
        answered = {question.key: question for question in asked if question.accepts(done.answers.get(question.key))}
        if not answered:
            return found
        found |= answered


@playing_stored_commands()
def check_values(session: Session, step: int) -> None:
    """Raise InputError if a step sets a value that its field cannot hold, even behind a command that is refused."""
    before = session.history.state_after(step)
    for command in session.history.effective[step].commands:
        if isinstance(command, SetValue):
            play(session.rules, before, [command], {})


def questions_behind(event: Event, step: Step, questions: Sequence[Question]) -> list[Question]:
    """Return those of a step's questions that bear on one of its log lines. All of them bear on a heading."""
    if isinstance(event, Dropped):
        return [question for question in questions if question.about == event.declaration]
    named = {event.actor, event.target} - {None}
    if not named:
        return list(questions)
    keys = {event.roll_key} if event.roll_key else {other.roll_key for other in step.events if other.target in named}
    if isinstance(event, Tagged):
        # The dice of a level have no line of their own, and may be anybody's.
        told = {other.roll_key for other in step.events}
        keys |= {question.key for question in questions if question.topic in _LEVEL_TOPICS} - told
    causes = {_cause(question) for question in questions if question.key in keys}
    return [
        question
        for question in questions
        if _cause(question) in causes or (not event.roll_key and question.who in (*named, ""))
    ]


def _cause(question: Question) -> tuple[str, str]:
    """Return what the questions of one play, or of one bearer's trigger, have in common."""
    return question.about or question.key, question.who if question.topic == "trigger" else ""


def amount_dealt(command: Command) -> Dice | None:
    """Return the damage or healing that the GM dealt by hand, or None for any other command."""
    return command.amount if isinstance(command, DirectEffect) and command.amount != Dice() else None


def with_amount(command: Command, dice: Dice) -> Command:
    """Return the same command, dealing another amount."""
    return command.with_amount(dice) if isinstance(command, DirectEffect) else command


def _run(
    session: Session,
    result: Replay,
    commands: Sequence[Command],
    answers: Answers,
    supplied: dict[str, Answer],
    at: str,
) -> None:
    """Play commands as one step with the clock time `at`, leaving out those that are now refused."""
    given = dict(answers)
    remaining = list(commands)
    while remaining:
        outcome = play(session.rules, result.state, remaining, given)
        if isinstance(outcome, Done):
            patch = difference(result.state, outcome.state)
            if patch or outcome.events:
                step = StepOf(commands=tuple(remaining), events=outcome.events, answers=outcome.answers, patch=patch)
                result.state = check_step(session.rules, result.state, step)
                result.steps.append(replace(step, at=at))
            return
        if isinstance(outcome, Refused):
            refused = next(
                count
                for count in range(len(remaining))
                if isinstance(play(session.rules, result.state, remaining[: count + 1], given), Refused)
            )
            result.skipped_actions.append(
                SkippedAction(result.state.clock.round, remaining.pop(refused), outcome.reason)
            )
            continue
        for question in outcome.questions:
            known = (supplied.get(question.key), session.dice.get(question.key))
            fitting = (candidate for candidate in known if candidate and question.accepts(candidate))
            answer = next(fitting, None) or default_answer(question, session.random)
            given[question.key] = answer
            if isinstance(answer, Rolled):
                supplied[question.key] = answer
            result.asked[question.key] = (question, session.rules.prompt(result.state, question))


def _retime(rules: Rules, commands: Sequence[Command], recorded: State, now: State) -> Iterator[Command]:
    """Yield the commands, with each Resolve moved to the beats that its declarations are in during the replay.

    A changed sheet can put a declaration in another beat, but it still resolves when it did. Those who acted at once,
    and no longer do, go in the order of their new beats.
    """
    for command in commands:
        if not isinstance(command, Resolve):
            yield command
            continue
        due = [
            declaration.id
            for declaration in recorded.declarations.values()
            if declaration.beat == command.beat and not declaration.done
        ]
        beats = {now.declarations[id_].beat for id_ in due if id_ in now.declarations}
        if beats <= {command.beat}:
            yield command
        else:
            yield from (replace(command, beat=lane.beat) for lane in rules.lanes(now) if lane.beat in beats)


def _newly_dropped(old: Step, new: Sequence[Step], round_: int) -> list[SkippedAction]:
    already = {event.declaration for event in old.events if isinstance(event, Dropped)}
    dropped = (event for step in new for event in step.events if isinstance(event, Dropped))
    return [SkippedAction(round_, event, event.reason) for event in dropped if event.declaration not in already]


def _changed_fields(old: msgspec.Struct, new: msgspec.Struct, prefix: str = "") -> Iterator[tuple[str, object]]:
    """Yield the dotted path and the new value, as JSON, of each field that differs."""
    for name in new.__struct_fields__:
        before, after = getattr(old, name), getattr(new, name)
        if before == after:
            continue
        if isinstance(before, msgspec.Struct) and isinstance(after, msgspec.Struct) and name != "place":
            yield from _changed_fields(before, after, f"{prefix}{name}.")
        else:
            yield prefix + name, _as_json(after)


def _as_json(value: object) -> object:
    return msgspec.json.decode(msgspec.json.encode(value))
