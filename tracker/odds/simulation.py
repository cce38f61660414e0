"""Running the rules with nobody to ask."""

from collections.abc import Hashable, Iterable
from random import Random
from typing import Any

from msgspec.structs import replace

from tracker.engine.events import Event
from tracker.engine.questions import Question, default_answer
from tracker.engine.rounds import BeginRound, Declare, Resolve
from tracker.engine.state import Card, Declaration, Fighter
from tracker.engine.transaction import Command, Mechanics, Refused, S, Transaction


class Simulation(Transaction[S]):
    """A transaction that answers every question at once, with a roll or the default ruling."""

    def __init__(self, rules: Mechanics[S, Fighter, Declaration, Card], state: S, random: Random) -> None:
        super().__init__(rules, state, {})
        self.hit_by: dict[str, str] = {}  # for each fighter, the enemy who hurt it last
        self.memo: dict[Hashable, Any] = {}  # what the tactic has worked out from the cards, which never change here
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

    def redirect(self, declaration: Declaration, target: str) -> None:
        """Give a declaration that was just made another target, which the rules would treat alike."""
        self.put(replace(self.state.declarations[declaration.id], target=target))

    def resolve(self, beat: int) -> None:
        self._run(Resolve(round=self.state.clock.round, beat=beat))
        if any(fighter.sheet.habit == "revenge" for fighter in self.state.fighters.values()):
            self.note_hits(self.events)
        self.events.clear()
        self.used.clear()

    def next_round(self) -> None:
        self._run(BeginRound(round=self.state.clock.round + 1))

    def note_hits(self, events: Iterable[Event]) -> None:
        """Remember who last hurt whom in these events."""
        fighters = self.state.fighters
        for event in events:
            attacker = fighters.get(event.actor or "")
            victim = fighters.get(event.target or "")
            if attacker and victim and attacker.side != victim.side and event.damage:
                self.hit_by[victim.id] = attacker.id

    def _run(self, command: Command) -> None:
        command.run(self)
