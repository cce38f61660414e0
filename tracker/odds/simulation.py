"""Running the rules with nobody to ask."""

from collections.abc import Iterable
from random import Random

from tracker.engine.questions import Question, default_answer
from tracker.engine.rounds import BeginRound, Declare, Resolve
from tracker.engine.state import Card, Declaration, Fighter
from tracker.engine.transaction import Command, Mechanics, Refused, S, Transaction


class Simulation(Transaction[S]):
    """A transaction that answers every question at once, with a roll or the default ruling."""

    def __init__(self, rules: Mechanics[S, Fighter, Declaration, Card], state: S, random: Random) -> None:
        super().__init__(rules, state, {})
        self._random = random
        self._plays = 0

    def ask(self, questions: Iterable[Question]) -> None:
        for question in questions:
            self.used[question.key] = default_answer(question, self._random)

    def new_id(self) -> str:
        self._plays += 1
        return f"rehearsed {self._plays}"

    def declare(self, declaration: Declaration) -> bool:
        """Make a declaration, and return whether the rules accepted it."""
        try:
            self._run(Declare(round=self.state.clock.round, declaration=declaration))
        except Refused:
            return False
        return True

    def resolve(self, beat: int) -> None:
        self._run(Resolve(round=self.state.clock.round, beat=beat))
        self.events.clear()
        self.used.clear()

    def next_round(self) -> None:
        self._run(BeginRound(round=self.state.clock.round + 1))

    def _run(self, command: Command) -> None:
        command.run(self)
