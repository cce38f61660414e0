"""One running encounter in memory: its history, the dice already rolled, the open questions and its subscribers."""

import hashlib
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from random import Random
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from tracker.engine.dice import Rolled
from tracker.engine.events import Event
from tracker.engine.history import History, Patch, Step, StepOf, difference, patched
from tracker.engine.images import check_images
from tracker.engine.integrity import check_correction, check_questions, check_step, playing_stored_commands
from tracker.engine.questions import Answer, Answers, Question, Roll, default_answer
from tracker.engine.records import Record, Tally
from tracker.engine.revisions import revisions_between
from tracker.engine.rounds import BeginRound, Resolve
from tracker.engine.ruleset import Rules
from tracker.engine.schema import schema
from tracker.engine.state import State
from tracker.engine.transaction import Asked, Command, Done, Refused, play
from tracker.errors import InputError, explain
from tracker.language import _

C = TypeVar("C")
E = TypeVar("E")
P = TypeVar("P")


class PauseOf(Record, Generic[C], frozen=True, kw_only=True):
    """Commands that wait for answers, and the answers that they have so far."""

    commands: Annotated[tuple[C, ...], msgspec.Meta(min_length=1)]
    questions: tuple[Question, ...]
    answers: dict[str, Answer] = {}


class EntryOf(Record, Generic[C, E, P], frozen=True, kw_only=True):
    """One atomic change to a session. `pause` is the pause after it; dice set to None are forgotten."""

    step: StepOf[C, E, P] | None = None
    cursor: Tally | None = None
    pause: PauseOf[C] | None = None
    dice: dict[str, Rolled | None] = {}
    images: dict[str, bytes] = {}
    orders_in_doubt: tuple[str, ...] | None = None  # all of them, if they change


Pause = PauseOf[Command]
Entry = EntryOf[Command, Event, Patch]


class Session:
    """One running fight. Every change is an entry that passes through `commit`.

    The entry is checked, handed to `record` (the journal), and applied; then the subscribers are told.
    One that could not be loaded again is refused with InputError, and changes nothing.
    """

    def __init__(self, rules: Rules, history: History, random: Random | None = None) -> None:
        self.rules = rules
        self.history = history
        self.random = random or Random()
        self.pause: Pause | None = None
        # Dice outlive an undo: asked again, a roll comes with its old result filled in.
        self.dice: dict[str, Rolled] = {}
        self.images: dict[str, bytes] = {}
        self.orders_in_doubt: tuple[str, ...] = ()  # pasted lines that wait for the GM; no part of the history
        self.record: Callable[[Entry], None] = lambda entry: None
        self.clock: Callable[[], str] = lambda: ""  # the time to note on a step; a script or a forecast has none
        self._subscribers: list[Callable[[], object]] = []
        self._stored_command: Command | None = None  # the first of a pause that came from a file

    @property
    def state(self) -> State:
        return self.history.state

    def subscribe(self, subscriber: Callable[[], object]) -> None:
        """Call `subscriber` after every change."""
        self._subscribers.append(subscriber)

    def unsubscribe(self, subscriber: Callable[[], object]) -> None:
        self._subscribers.remove(subscriber)

    def resume(self, pause: Pause) -> None:
        """Open the questions that a file holds, or raise InputError if they do not fit the fight."""
        check_questions(self.rules, self.state, pause.questions)
        self.pause = pause
        self._stored_command = pause.commands[0]

    def do(self, commands: Sequence[Command]) -> Refused | None:
        """Run commands as one step. If they have questions, they wait in `pause`."""
        return self._attempt(tuple(commands), {}, self.pause)

    def play(self, commands: Sequence[Command]) -> Refused | None:
        """Run commands as `do` does. Then, if the turn is automatic and ready, resolve it as a second step."""
        refused = self.do(commands)
        if refused or self.pause:
            return refused
        turn = self.rules.turn(self.state)
        return self.do(turn.commands) if turn.automatic else None

    def answer(self, answers: Answers) -> Refused | None:
        """Answer the open questions. One that is left out is rolled afresh, or takes its default."""
        pause = self.pause
        if pause is None:
            return None
        given = {
            question.key: answers.get(question.key) or default_answer(question, self.random)
            for question in pause.questions
        }
        refused = self._attempt(pause.commands, pause.answers | given, None)
        if refused:
            self.cancel()
        return refused

    def cancel(self) -> None:
        """Close the open questions and drop the commands that were waiting for them."""
        if self.pause:
            self.commit(EntryOf())

    def undo(self, forget_dice: bool = False) -> None:
        """Close the open questions, or else take back the last step."""
        history = self.history
        if self.pause:
            self.commit(EntryOf(dice=dict.fromkeys(self.pause.answers) if forget_dice else {}))
        elif history.cursor:
            answers = history.steps[history.cursor - 1].answers
            self.commit(EntryOf(cursor=history.cursor - 1, dice=dict.fromkeys(answers) if forget_dice else {}))

    def redo(self) -> None:
        if self.history.cursor < len(self.history.steps):
            self.commit(EntryOf(cursor=self.history.cursor + 1))

    def rewind(self, count: int) -> None:
        """Go back to the moment after the first `count` effective steps.

        Redo reverses this; or undo does, if it went back past a correction.
        """
        cursor = self.history.cursor_for(count)
        if cursor is None:
            self.supersede(count, (), self.history.state_after(count))
        else:
            self.commit(EntryOf(cursor=cursor))

    def supersede(self, keeps: int, replacements: Iterable[Step], state: State, events: Iterable[Event] = ()) -> None:
        """As one step, replace the effective steps after the first `keeps` with others that lead to `state`."""
        steps = tuple(replacements)
        patch = difference(self.state, state)
        revisions = revisions_between(self.history.effective[keeps:], steps)
        step: Step = StepOf(commands=(), events=tuple(events), patch=patch, keeps=keeps, revisions=revisions)
        answers = {key: answer for replacement in steps for key, answer in replacement.answers.items()}
        self.commit(EntryOf(step=step, dice=self._new_dice(answers)))

    def keep_dice(self, dice: dict[str, Rolled]) -> None:
        """Store rolls that were made ahead of their questions."""
        self.commit(EntryOf(pause=self.pause, dice={**dice}))

    def keep_image(self, image: bytes) -> str:
        """Store a picture once, and return the hash by which the state can name it."""
        digest = hashlib.sha256(image).hexdigest()
        if digest not in self.images:
            self.commit(EntryOf(pause=self.pause, images={digest: image}))
        return digest

    def keep_orders_in_doubt(self, lines: Iterable[str]) -> None:
        """Store the pasted orders that wait for the GM, in place of those stored before."""
        kept = tuple(lines)
        if kept != self.orders_in_doubt:
            self.commit(EntryOf(pause=self.pause, orders_in_doubt=kept))

    def commit(self, entry: Entry) -> None:
        """Check an entry, journal it, apply it and notify the subscribers."""
        if entry.step and (now := self.clock()):
            entry = msgspec.structs.replace(entry, step=msgspec.structs.replace(entry.step, at=now))
        self._check(entry)
        self.record(entry)
        self.apply(entry)
        for subscriber in list(self._subscribers):
            subscriber()

    def apply(self, entry: Entry) -> None:
        """Apply an entry in memory only: no check, journal or notification."""
        if entry.step:
            self.history.push(entry.step)
        if entry.cursor is not None:
            self.history.seek(entry.cursor)
        self.pause = entry.pause
        self.images.update(entry.images)
        if entry.orders_in_doubt is not None:
            self.orders_in_doubt = entry.orders_in_doubt
        for key, rolled in entry.dice.items():
            if rolled is None:
                self.dice.pop(key, None)
            else:
                self.dice[key] = rolled

    def _check(self, entry: Entry) -> None:
        if entry.images:
            check_images((self.images | entry.images).values())
        if entry.step or entry.pause or entry.dice or entry.orders_in_doubt:
            check_bounds(entry, _entry_type(self.rules))
        step = entry.step
        if step and step.keeps is not None:
            if step.keeps > len(self.history.effective):
                raise InputError(_("its history contradicts itself"))
            kept = self.history.state_after(step.keeps)
            check_correction(self.rules, self.state, kept, step, self.history.effective[step.keeps :])
        elif step:
            check_step(self.rules, self.state, step)
        if entry.pause and entry.pause is not self.pause:
            check_questions(self.rules, patched(self.state, [step.patch] if step else []), entry.pause.questions)

    def _attempt(
        self, commands: tuple[Command, ...], answers: dict[str, Answer], waiting: Pause | None
    ) -> Refused | None:
        """Play commands and commit the step or the pause that results. `waiting` is a pause to keep open."""
        outcome = self._play(self.state, commands, answers)
        if isinstance(outcome, Refused):
            return outcome
        if isinstance(outcome, Asked):
            pause = PauseOf(commands=commands, questions=outcome.questions, answers=answers)
            self.commit(EntryOf(pause=pause, dice=self._new_dice(answers)))
            return None
        patch = difference(self.state, outcome.state)
        if patch or outcome.events:
            step = StepOf(commands=commands, events=outcome.events, answers=outcome.answers, patch=patch)
            still_open = self._ask_again(waiting, outcome.state) if waiting else None
            all_answers = answers | still_open.answers if still_open else answers
            self.commit(EntryOf(step=step, pause=still_open, dice=self._new_dice(all_answers)))
        elif self.pause is not waiting:
            self.cancel()
        return None

    def _ask_again(self, pause: Pause, state: State) -> Pause | None:
        """Return the pause as it is after the GM changed the state: it may have other questions, or none."""
        commands = pause.commands
        answers = dict(pause.answers)
        due = self.rules.turn(state).commands
        if due and isinstance(due[0], Resolve) and isinstance(commands[0], Resolve) and due[0] != commands[0]:
            return None  # a late declaration has put another beat first
        *earlier, last = commands
        if earlier and isinstance(last, BeginRound) and last not in due:
            commands = commands[:-1]  # somebody has gained a turn, so the round is not over after all
        outcome = self._play(state, commands, answers)
        if isinstance(outcome, Asked):
            return PauseOf(commands=commands, questions=outcome.questions, answers=answers)
        return None

    def _play(self, state: State, commands: tuple[Command, ...], answers: dict[str, Answer]) -> Done | Asked | Refused:
        """Play, adding to `answers` free rolls, and the dice of the sides that roll without asking."""
        while isinstance(outcome := self._play_once(state, commands, answers), Asked):
            unasked = [
                question
                for question in outcome.questions
                if isinstance(question, Roll) and _rolls_itself(state, question)
            ]
            if not unasked:
                break
            for roll in unasked:
                kept = self.dice.get(roll.key)
                answers[roll.key] = kept if kept and roll.accepts(kept) else roll.dice.roll(self.random)
        return outcome

    def _play_once(self, state: State, commands: tuple[Command, ...], answers: Answers) -> Done | Asked | Refused:
        from_file = bool(commands) and commands[0] is self._stored_command
        with playing_stored_commands() if from_file else nullcontext():
            return play(self.rules, state, commands, answers)

    def _new_dice(self, answers: Answers) -> dict[str, Rolled | None]:
        return {
            key: rolled
            for key, rolled in answers.items()
            if isinstance(rolled, Rolled) and self.dice.get(key) != rolled
        }


def check_bounds(record: Record, kind: Any) -> None:
    """Raise InputError if a file could not hold the record.

    Constructing a record checks nothing, so this takes it through JSON and back.
    """
    try:
        msgspec.json.decode(msgspec.json.encode(record), type=kind)
    except msgspec.ValidationError as error:
        # The path within an entry would mean nothing to the GM, but the last field's name may.
        raise InputError(explain(ValueError(re.sub(r"`\$.*\.(?=\w)", "`$.", str(error))))) from None
    except UnicodeError:
        raise InputError(_("the text holds a character that cannot be saved")) from None


@cache
def _entry_type(rules: Rules) -> Any:
    generic: Any = EntryOf
    return generic[tuple(schema(rules))]


def _rolls_itself(state: State, roll: Roll) -> bool:
    fighter = state.fighters.get(roll.who)
    return roll.topic == "free" or (fighter is not None and state.sides[fighter.side].auto_roll)
