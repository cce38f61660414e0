"""Declaring a round by the forecast's tactic, as ordinary commands."""

from collections.abc import Collection, Iterable
from random import Random

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.events import Event
from tracker.engine.questions import Question, Roll
from tracker.engine.records import new_id
from tracker.engine.rounds import Declare, Withdraw
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State, ordered
from tracker.engine.transaction import Command
from tracker.odds.model import odds_model
from tracker.odds.simulation import Simulation


class _Recording(Simulation[State]):
    """A simulation that keeps the commands of the declarations that it accepts."""

    def __init__(self, rules: Rules, state: State) -> None:
        super().__init__(rules, state, Random(0))
        self.commands: list[Command] = []

    def ask(self, questions: Iterable[Question]) -> None:
        """Count on every check succeeding, with the lowest roll. The session asks for the real dice."""
        for question in questions:
            if isinstance(question, Roll):
                self.used[question.key] = Rolled(question.dice.totals[0])
            else:
                super().ask((question,))

    def new_id(self) -> str:
        return new_id()

    def declare(self, declaration: Declaration) -> bool:
        round_ = self.state.clock.round
        declaration = replace(declaration, drafted=round_)
        if accepted := super().declare(declaration):
            self.commands.append(Declare(round=round_, declaration=declaration))
        return accepted

    def redirect(self, declaration: Declaration, target: str) -> None:
        super().redirect(declaration, target)
        for index, command in enumerate(self.commands):
            if isinstance(command, Declare) and command.declaration.id == declaration.id:
                self.commands[index] = replace(command, declaration=replace(command.declaration, target=target))

    def withdraw(self, declaration: Declaration) -> None:
        """Withdraw it even if the AP that it gave have been spent by hand."""
        self.commands.append(Withdraw(declaration=declaration.id, forced=True))
        self.rules.withdraw(self, self.state.declarations[declaration.id])


def gms_fighters(state: State) -> list[str]:
    """Return the fighters of the GM's sides, without those whose habit leaves them to the GM."""
    fighters = (fighter for fighter in ordered(state.fighters) if not state.sides[fighter.side].players)
    return [fighter.id for fighter in fighters if fighter.sheet.habit != "manual"]


def with_outdated_drafts(rules: Rules, state: State) -> list[str]:
    """Return those who can still act, and have only drafted plays, one of which has lost its point."""
    model = odds_model(rules)
    waiting = [declaration for declaration in ordered(state.declarations) if not declaration.done]
    by_hand = {declaration.who for declaration in waiting if not declaration.drafted}
    outdated = dict.fromkeys(declaration.who for declaration in waiting if model.is_outdated(state, declaration))
    return [id_ for id_ in outdated if id_ not in by_hand and model.fights_on(state.fighters[id_])]


def draft_round(rules: Rules, state: State, who: Collection[str], past: Iterable[Event] = ()) -> list[Command]:
    """Return the commands that declare the round in progress for these fighters. `past` tells who hit whom.

    Those who have declared keep what they have, unless it only repeats an earlier round's draft, or is outdated.
    A side knows nothing of the other sides' declarations, nor of their hidden fighters.
    """
    recording = _Recording(rules, state)
    if any(state.fighters[id_].sheet.habit == "revenge" for id_ in who):
        recording.note_hits(past)
    waiting = [declaration for declaration in ordered(state.declarations) if not declaration.done]
    decided = {old.who for old in waiting if not 0 < old.drafted < state.clock.round}
    decided.difference_update(with_outdated_drafts(rules, state))
    free = set(who) - decided
    for stale in reversed(waiting):
        if stale.who in free:
            recording.withdraw(stale)
    for side in ordered(state.sides):
        if members := {id_ for id_ in free if state.fighters[id_].side == side.id}:
            unseen = {other.id for other in state.fighters.values() if other.hidden and other.side != side.id}
            odds_model(rules).declare(recording, members, unseen)
    return recording.commands
