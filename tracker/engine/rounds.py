"""Commands that play a fight: rounds, declarations and beats."""

from typing import Generic, TypeVar

from msgspec.structs import replace

from tracker.engine.applying import end_with_the_fight, expire_round, resume_limits
from tracker.engine.events import Dropped, FightEnded, RoundBegan
from tracker.engine.lines import Labels
from tracker.engine.records import Balance, Id, Tally, new_id
from tracker.engine.state import Clock, Declaration, Place, State, Verdict, next_order
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.language import _

D = TypeVar("D", bound=Declaration)


class BeginRound(Command, frozen=True, kw_only=True, tag="begin_round"):
    by_hand = False
    round: Tally

    def run(self, transaction: Transaction[State]) -> None:
        _require_round(transaction.state, self.round - 1)
        _close_round(transaction)
        transaction.set(clock=Clock(self.round), declarations={})
        transaction.emit(RoundBegan(round=self.round))
        resume_limits(transaction)
        transaction.rules.begin_round(transaction)

    def label(self, labels: Labels) -> str:
        return _("Begin round {round}").format(round=self.round)


class EndRound(Command, frozen=True, kw_only=True, tag="end_round"):
    """Play out the end of a round without beginning the next, as a script does. `BeginRound` does both."""

    by_hand = False
    round: Tally

    def run(self, transaction: Transaction[State]) -> None:
        _require_round(transaction.state, self.round)
        _close_round(transaction)

    def label(self, labels: Labels) -> str:
        return _("End round {round}").format(round=self.round)


class Declare(Command, Generic[D], frozen=True, kw_only=True, tag="declare"):
    by_hand = False
    round: Tally
    declaration: D

    def run(self, transaction: Transaction[State]) -> None:
        _require_round(transaction.state, self.round)
        declaration = replace(self.declaration, order=next_order(transaction.state.declarations.values()))
        try:
            _accept(transaction, declaration)
        except Refused as refused:
            # Refusing the whole step would take back the failed roll and its price.
            if not (refused.overrulable and any(event.upsets_plans for event in transaction.events)):
                raise
            transaction.emit(Dropped.of(declaration, refused.reason))

    def label(self, labels: Labels) -> str:
        who = labels.name(self.declaration.who)
        card = self.declaration.card
        return f"{who}: {labels.name(card)}" if card else _("Declaration of {name}").format(name=who)


class Withdraw(Command, frozen=True, kw_only=True, tag="withdraw"):
    by_hand = False
    declaration: Id

    def run(self, transaction: Transaction[State]) -> None:
        declaration = _unresolved(transaction.state, self.declaration)
        transaction.object_to(transaction.rules.withdrawal_refusal(transaction.state, declaration), declaration.who)
        transaction.rules.withdraw(transaction, declaration)

    def label(self, labels: Labels) -> str:
        return _("Withdraw a declaration")


class Aim(Command, frozen=True, kw_only=True, tag="aim"):
    """Point a declaration at another fighter or place."""

    by_hand = False
    declaration: Id
    at: Id | Place

    def run(self, transaction: Transaction[State]) -> None:
        old = _unresolved(transaction.state, self.declaration)
        at = self.at
        state = transaction.state
        existing(state.zones.get(at.zone) if isinstance(at, Place) else state.fighters.get(at))
        _amend(transaction, old, transaction.rules.aim(state, old, at))

    def label(self, labels: Labels) -> str:
        return _("Aim elsewhere")


class Spread(Command, frozen=True, kw_only=True, tag="spread"):
    """Deal the strikes of a declaration out to several fighters, in turn."""

    by_hand = False
    declaration: Id
    targets: tuple[Id, ...]

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        old = _unresolved(state, self.declaration)
        for target in self.targets:
            existing(state.fighters.get(target))
        _amend(transaction, old, transaction.rules.spread(state, old, self.targets) if self.targets else None)

    def label(self, labels: Labels) -> str:
        return _("Spread the strikes")


class Shift(Command, frozen=True, kw_only=True, tag="shift"):
    """Move a declaration to another beat."""

    by_hand = False
    declaration: Id
    beat: Balance

    def run(self, transaction: Transaction[State]) -> None:
        old = _unresolved(transaction.state, self.declaration)
        _amend(transaction, old, transaction.rules.shifted(transaction.state, old, self.beat))

    def label(self, labels: Labels) -> str:
        return _("Move to another phase")


class RuleOnHit(Command, frozen=True, kw_only=True, tag="rule_on_hit"):
    """Give the GM's verdict on a hit that has yet to land. One that changes nothing lifts the earlier verdict."""

    declaration: Id
    verdict: Verdict

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        declaration = _unresolved(state, self.declaration)
        existing(state.fighters.get(self.verdict.victim) or state.gone.get(self.verdict.victim))
        if self.verdict.to is not None:
            receiver = existing(state.fighters.get(self.verdict.to))
            if receiver.fled or not transaction.rules.conditions.living(state, receiver):
                raise Refused("no_receiver")
        earlier = declaration.verdict_on(self.verdict.victim, self.verdict.strike)
        verdicts = tuple(verdict for verdict in declaration.verdicts if verdict is not earlier)
        if self.verdict.changes_anything:
            verdicts += (self.verdict,)
        transaction.put(replace(declaration, verdicts=verdicts))

    def label(self, labels: Labels) -> str:
        return _("Ruling on a hit on {name}").format(name=labels.name(self.verdict.victim))


class Resolve(Command, frozen=True, kw_only=True, tag="resolve"):
    by_hand = False
    round: Tally
    beat: Balance

    def run(self, transaction: Transaction[State]) -> None:
        _require_round(transaction.state, self.round)
        transaction.rules.resolve(transaction, self.beat)

    def label(self, labels: Labels) -> str:
        return _("Resolve, round {round}").format(round=self.round)


class EndFight(Command, frozen=True, kw_only=True, tag="end_fight"):
    by_hand = False

    def run(self, transaction: Transaction[State]) -> None:
        _require_round(transaction.state, transaction.state.clock.round)
        transaction.set(clock=replace(transaction.state.clock, ended=True), declarations={})
        transaction.emit(FightEnded())
        end_with_the_fight(transaction)
        transaction.rules.end_fight(transaction)

    def label(self, labels: Labels) -> str:
        return _("End the fight")


def declare_commands(state: State, *drafts: Declaration) -> list[Command]:
    """Return the commands that declare these drafts. A declaration made while preparing starts the fight."""
    start: list[Command] = [] if state.clock.round else [BeginRound(round=1)]
    round_ = state.clock.round or 1
    return start + [Declare(round=round_, declaration=replace(draft, id=draft.id or new_id())) for draft in drafts]


def _require_round(state: State, round_: int) -> None:
    if state.clock.ended:
        raise Refused("fight_over")
    if state.clock.round != round_:
        raise Refused("wrong_round")


def _unresolved(state: State, id_: str) -> Declaration:
    declaration = existing(state.declarations.get(id_))
    if declaration.done:
        raise Refused("already_resolved")
    return declaration


def _accept(transaction: Transaction[State], declaration: Declaration, amends: Declaration | None = None) -> None:
    state = transaction.state
    existing(state.fighters.get(declaration.who))
    for card in (declaration.card, *transaction.rules.references(declaration)):
        if card:
            existing(state.cards.get(card))
    if declaration.target is not None:
        existing(state.fighters.get(declaration.target))
    if declaration.place is not None:
        existing(state.zones.get(declaration.place.zone))
    reason = transaction.rules.refusal(state, declaration)
    if reason != declaration.overruled:
        transaction.object_to(reason, declaration.who)
        declaration = replace(declaration, overruled=reason or "")
    transaction.rules.declare(transaction, declaration, amends)


def _amend(transaction: Transaction[State], old: Declaration, new: Declaration | None) -> None:
    """Judge the changed declaration as if the old one had never been made, and leave the others alone."""
    if new is None:
        raise Refused("cannot_aim")
    others = {id_: other for id_, other in transaction.state.declarations.items() if id_ != old.id}
    set_aside = transaction.rules.set_aside or transaction.rules.withdraw
    set_aside(transaction, old)
    transaction.set(declarations=others)
    _accept(transaction, replace(new, drafted=0), old)


def _close_round(transaction: Transaction[State]) -> None:
    """Run the triggers of the round's end, then let its conditions expire. It happens only once for a round."""
    before = transaction.state
    if before.clock.round and not before.clock.closed:
        transaction.rules.end_round(transaction)
        expire_round(transaction)
        if transaction.state is not before or transaction.events:
            transaction.set(clock=replace(transaction.state.clock, closed=True))


COMMANDS = (BeginRound, EndRound, RuleOnHit, Declare, Withdraw, Aim, Spread, Shift, Resolve, EndFight)
