"""The one way through the rules: a state, commands and answers give a result, questions or a refusal."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.events import Event, Overruled
from tracker.engine.habits import HABITS
from tracker.engine.in_force import ConditionRules
from tracker.engine.lines import Labels
from tracker.engine.questions import Answer, Answers, Question, Roll, Ruling
from tracker.engine.records import Record
from tracker.engine.state import Card, Declaration, Entity, Fighter, Place, State, next_order
from tracker.engine.views import SHARED_FIELDS, Field
from tracker.language import N_

S = TypeVar("S", bound=State)
F = TypeVar("F", bound=Fighter)
D = TypeVar("D", bound=Declaration)
K = TypeVar("K", bound=Card)
T = TypeVar("T")

HABIT = Field("sheet.habit", N_("Habit"), choices=HABITS, secret=True)


class Command(Record, frozen=True, kw_only=True, tag_field="do"):
    """A change that still means the same when it is played again on a corrected past.

    Its `tag` is its name in files. `forced` sets the rules' objections aside.
    """

    by_hand: ClassVar[bool] = True  # the log marks its events as the GM's own doing
    forced: bool = False

    def run(self, transaction: "Transaction[Any]") -> None:
        raise NotImplementedError

    def annotate(self, events: list[Event]) -> list[Event]:
        """Return its events as the log keeps them: marked, if they are the GM's own doing."""
        return [replace(event, by_hand=True) for event in events] if self.by_hand else events

    def label(self, labels: Labels) -> str:
        """Return the command's name in the Undo menu."""
        raise NotImplementedError


class Done(NamedTuple):
    """The result of a finished run, with the answers that it used."""

    state: State
    events: tuple[Event, ...]
    answers: dict[str, Answer]


class Asked(Exception):
    """A run stopped for questions. It is run again from the start once they have answers."""

    def __init__(self, questions: tuple[Question, ...]) -> None:
        self.questions = questions


class Refused(Exception):
    """The rules refused a command. `reason` is a code, which `Labels.reason` words."""

    def __init__(self, reason: str, overrulable: bool = False) -> None:
        self.reason = reason
        self.overrulable = overrulable


@dataclass(frozen=True, kw_only=True, eq=False)
class Mechanics(Generic[S, F, D, K]):
    """The part of a game that the engine's commands call. `RuleSet` adds what the panels and the files need.

    Its type arguments are the game's own classes of state, fighter, declaration and card.
    """

    # Ready a newcomer for the round in progress.
    admit: Callable[[S, F], F] = lambda state, fighter: fighter
    # Draw the consequences of the GM's edit, given the fighter or the card as it was before.
    reconcile: Callable[["Transaction[S]", F], None] = lambda transaction, before: None
    reconcile_card: Callable[["Transaction[S]", K], None] = lambda transaction, before: None
    # The code of the reason why a card cannot be put into the fight, if there is one.
    card_refusal: Callable[[S, K], str | None] = lambda state, card: None
    # Give a fighter a card that is one object, taking it from whoever has it.
    give_unique: Callable[["Transaction[S]", F, K], None] = lambda transaction, fighter, card: None
    begin_round: Callable[["Transaction[S]"], None] = lambda transaction: None
    # The code of the reason why a declaration is against the rules, if it is.
    refusal: Callable[[S, D], str | None]
    # Enter a declaration. The last argument is the one that it amends, if any.
    declare: Callable[["Transaction[S]", D, D | None], None]
    withdraw: Callable[["Transaction[S]", D], None]
    # Take out a declaration that is about to be entered again, changed. Without this, it is withdrawn.
    set_aside: Callable[["Transaction[S]", D], None] | None = None
    # The code of the reason why the GM should think again before withdrawing it, if there is one.
    withdrawal_refusal: Callable[[S, D], str | None] = lambda state, declaration: None
    # The declaration aimed at a fighter or a place, or moved to another beat; None if it cannot go there.
    aim: Callable[[S, D, str | Place], D | None]
    shifted: Callable[[S, D, int], D | None] = lambda state, declaration, beat: None
    # The declaration with its strikes dealt out to these fighters in turn; None if it has too few.
    spread: Callable[[S, D, Sequence[str]], D | None] = lambda state, declaration, targets: None
    resolve: Callable[["Transaction[S]", int], None]
    # Play out the end of a round, before what lasts until then expires.
    end_round: Callable[["Transaction[S]"], None] = lambda transaction: None
    end_fight: Callable[["Transaction[S]"], None] = lambda transaction: None
    # The ids of the cards that a record names outside the fields that every game has.
    references: Callable[[F | D], Iterable[str]] = lambda record: ()

    conditions: ConditionRules[S, F] = ConditionRules()  # noqa: RUF009 (it is frozen)
    # The hits that a declaration is bound to make, each as the number of its strike and its victim.
    planned_hits: Callable[[S, D], Sequence[tuple[int, str]]] = lambda state, declaration: ()

    # The values that the GM can change: house rules, a fighter's own, and those whose names vary by fight.
    switches: tuple[Field, ...] = ()
    fighter_fields: tuple[Field, ...]
    ratings: Callable[[S], Iterable[Field]] = lambda state: ()

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        """The shared fields, the house rules and the fighter's fields, by their dotted paths."""
        switches = (field._replace(path=f"options.{field.path}") for field in self.switches)
        return {field.path: field for field in (*SHARED_FIELDS, HABIT, *switches, *self.fighter_fields)}


class Transaction(Generic[S]):
    """The working state of one run. It is thrown away unless the run finishes, so the old state stands."""

    def __init__(self, rules: Mechanics[S, Fighter, Declaration, Card], state: S, answers: Answers) -> None:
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
        """Return the answer to a roll, or raise Asked if it has none yet."""
        answer = self._answer(question)
        assert isinstance(answer, Rolled)
        return answer

    def ruling(self, question: Question, kind: type[T]) -> T:
        """Return the value of the GM's ruling, or raise Asked if there is none yet."""
        answer = self._answer(question)
        assert isinstance(answer, Ruling)
        assert isinstance(answer.value, kind)
        return answer.value

    def _answer(self, question: Question) -> Answer:
        if question.key not in self.used:
            self.ask((question,))
        return self.used[question.key]


def existing(entity: T | None) -> T:
    """Return the entity, or refuse if it is None: a corrected past may have removed what a command names."""
    if entity is None:
        raise Refused("gone")
    return entity


def play(
    rules: Mechanics[S, Fighter, Declaration, Card], state: S, commands: Iterable[Command], answers: Answers
) -> Done | Asked | Refused:
    """Run commands as one. There is no clock, randomness or file in here."""
    transaction = Transaction(rules, state, answers)
    try:
        for command in commands:
            transaction.forced = command.forced
            first = len(transaction.events)
            command.run(transaction)
            transaction.events[first:] = command.annotate(transaction.events[first:])
    except (Asked, Refused) as stop:
        return stop.with_traceback(None)
    return Done(transaction.state, tuple(transaction.events), transaction.used)
