"""The one way through the rules: a state, commands and answers give a result, questions or a refusal."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.events import Event, Overruled
from tracker.engine.lines import Labels
from tracker.engine.questions import Answer, Answers, Question, Roll, Ruling
from tracker.engine.records import Record
from tracker.engine.state import Entity, State, next_order

if TYPE_CHECKING:
    from tracker.engine.ruleset import Rules

S = TypeVar("S", bound=State)
T = TypeVar("T")


class Command(Record, frozen=True, kw_only=True, tag_field="do"):
    """A change that still means the same when it is played again on a corrected past.

    Its `tag` is its name in files. `forced` sets the rules' objections aside.
    """

    by_hand: ClassVar[bool] = True  # the log marks its events as the GM's own doing
    forced: bool = False

    def run(self, transaction: "Transaction[Any]") -> None:
        raise NotImplementedError

    def label(self, labels: Labels) -> str:
        """Its name in the Undo menu."""
        raise NotImplementedError


class Done(NamedTuple):
    state: State
    events: tuple[Event, ...]
    answers: dict[str, Answer]


class Asked(Exception):
    def __init__(self, questions: tuple[Question, ...]) -> None:
        self.questions = questions


class Refused(Exception):
    def __init__(self, reason: str, overrulable: bool = False) -> None:
        self.reason = reason
        self.overrulable = overrulable


class Transaction(Generic[S]):
    """The scratch pad of one run. It is thrown away unless the run finishes, so the old state stands."""

    def __init__(self, rules: "Rules", state: S, answers: Answers) -> None:
        self.rules = rules
        self.state = state
        self.events: list[Event] = []
        self.used: dict[str, Answer] = {}
        self.forced = False
        self._answers = answers

    def set(self, **fields: object) -> None:
        self.state = replace(self.state, **fields)

    def put(self, *entities: Entity) -> None:
        """Add or replace rows of one table."""
        if entities:
            rows = dict(getattr(self.state, entities[0].table))
            for entity in entities:
                rows[entity.id] = entity
            self.state = replace(self.state, **{entities[0].table: rows})

    def enter(self, entity: Entity) -> None:
        """Add a row at the end of its table, or replace one where it stands."""
        rows = getattr(self.state, entity.table)
        self.put(replace(entity, order=rows[entity.id].order if entity.id in rows else next_order(rows.values())))

    def drop(self, entity: Entity) -> None:
        rows = dict(getattr(self.state, entity.table))
        del rows[entity.id]
        self.set(**{entity.table: rows})

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def object_to(self, reason: str | None, who: str) -> None:
        """Refuse for this reason, if there is one, unless the GM overrules it."""
        if reason and not self.forced:
            raise Refused(reason, overrulable=True)
        if reason:
            self.emit(Overruled(actor=who, reason=reason))

    def ask(self, questions: Iterable[Question]) -> None:
        """Go on only if all of these have answers; otherwise stop, and ask for the rest together."""
        unanswered = []
        for question in questions:
            answer = self._answers.get(question.key)
            if answer is not None and question.accepts(answer):
                self.used[question.key] = answer
            else:
                unanswered.append(question)
        if unanswered:
            raise Asked(tuple(unanswered))

    def rolled(self, question: Roll) -> Rolled:
        answer = self._answer(question)
        assert isinstance(answer, Rolled)
        return answer

    def ruling(self, question: Question, kind: type[T]) -> T:
        answer = self._answer(question)
        assert isinstance(answer, Ruling)
        assert isinstance(answer.value, kind)
        return answer.value

    def _answer(self, question: Question) -> Answer:
        if question.key not in self.used:
            self.ask((question,))
        return self.used[question.key]


def existing(entity: T | None) -> T:
    """What a command names may have been removed, in a corrected past."""
    if entity is None:
        raise Refused("gone")
    return entity


def play(rules: "Rules", state: State, commands: Iterable[Command], answers: Answers) -> Done | Asked | Refused:
    """Run commands as one. There is no clock, randomness or file in here."""
    transaction = Transaction(rules, state, answers)
    try:
        for command in commands:
            transaction.forced = command.forced
            first = len(transaction.events)
            command.run(transaction)
            if command.by_hand:
                transaction.events[first:] = [replace(event, by_hand=True) for event in transaction.events[first:]]
    except (Asked, Refused) as stop:
        return stop.with_traceback(None)
    return Done(transaction.state, tuple(transaction.events), transaction.used)
