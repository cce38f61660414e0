"""Commands that play a fight: rounds, declarations and beats."""

from typing import Generic, TypeVar

from msgspec.structs import replace

from tracker.engine.events import FightEnded, RoundBegan, Untagged
from tracker.engine.lines import Reader
from tracker.engine.records import Balance, Id, Tally, new_id
from tracker.engine.state import Clock, Declaration, Place, State, next_order, ordered
from tracker.engine.work import Command, Refused, Work, existing
from tracker.language import _

D = TypeVar("D", bound=Declaration)


class BeginRound(Command, frozen=True, kw_only=True, tag="begin_round"):
    by_hand = False
    round: Tally

    def run(self, work: Work[State]) -> None:
        _must_be_round(work.state, self.round - 1)
        work.set(clock=Clock(self.round), declarations={})
        work.emit(RoundBegan(round=self.round))
        for fighter in ordered(work.state.fighters):
            expired = [tag for tag in fighter.tags if tag.last_round is not None and tag.last_round < self.round]
            if expired:
                work.put(replace(fighter, tags=tuple(tag for tag in fighter.tags if tag not in expired)))
                work.events += [Untagged(target=fighter.id, text=tag.text) for tag in expired]
        work.rules.begin_round(work)

    def label(self, reader: Reader) -> str:
        return _("Begin round {round}").format(round=self.round)


class Declare(Command, Generic[D], frozen=True, kw_only=True, tag="declare"):
    by_hand = False
    round: Tally
    declaration: D

    def run(self, work: Work[State]) -> None:
        _must_be_round(work.state, self.round)
        _accept(work, replace(self.declaration, order=next_order(work.state.declarations.values())))

    def label(self, reader: Reader) -> str:
        who, card = reader.name(self.declaration.who), self.declaration.card
        return f"{who}: {reader.name(card)}" if card else _("Declaration of {name}").format(name=who)


class Withdraw(Command, frozen=True, kw_only=True, tag="withdraw"):
    by_hand = False
    declaration: Id

    def run(self, work: Work[State]) -> None:
        work.rules.withdraw(work, _unresolved(work.state, self.declaration))

    def label(self, reader: Reader) -> str:
        return _("Withdraw a declaration")


class Aim(Command, frozen=True, kw_only=True, tag="aim"):
    """Point a declaration at another fighter or place."""

    by_hand = False
    declaration: Id
    at: Id | Place

    def run(self, work: Work[State]) -> None:
        old = _unresolved(work.state, self.declaration)
        at, state = self.at, work.state
        existing(state.zones.get(at.zone) if isinstance(at, Place) else state.fighters.get(at))
        _amend(work, old, work.rules.aim(state, old, at))

    def label(self, reader: Reader) -> str:
        return _("Aim elsewhere")


class Shift(Command, frozen=True, kw_only=True, tag="shift"):
    """Move a declaration to another beat."""

    by_hand = False
    declaration: Id
    beat: Balance

    def run(self, work: Work[State]) -> None:
        old = _unresolved(work.state, self.declaration)
        _amend(work, old, work.rules.shifted(work.state, old, self.beat))

    def label(self, reader: Reader) -> str:
        return _("Move to another phase")


class Resolve(Command, frozen=True, kw_only=True, tag="resolve"):
    by_hand = False
    round: Tally
    beat: Balance

    def run(self, work: Work[State]) -> None:
        _must_be_round(work.state, self.round)
        work.rules.resolve(work, self.beat)

    def label(self, reader: Reader) -> str:
        return _("Resolve, round {round}").format(round=self.round)


class EndFight(Command, frozen=True, kw_only=True, tag="end_fight"):
    by_hand = False

    def run(self, work: Work[State]) -> None:
        _must_be_round(work.state, work.state.clock.round)
        work.set(clock=replace(work.state.clock, ended=True), declarations={})
        work.emit(FightEnded())
        work.rules.end_fight(work)

    def label(self, reader: Reader) -> str:
        return _("End the fight")


def declaring(state: State, *drafts: Declaration) -> list[Command]:
    """The commands that declare these. A declaration made while preparing starts the fight."""
    start: list[Command] = [] if state.clock.round else [BeginRound(round=1)]
    round_ = state.clock.round or 1
    return start + [Declare(round=round_, declaration=replace(draft, id=draft.id or new_id())) for draft in drafts]


def _must_be_round(state: State, round_: int) -> None:
    if state.clock.ended:
        raise Refused("fight_over")
    if state.clock.round != round_:
        raise Refused("wrong_round")


def _unresolved(state: State, id_: str) -> Declaration:
    declaration = existing(state.declarations.get(id_))
    if declaration.done:
        raise Refused("already_resolved")
    return declaration


def _accept(work: Work[State], declaration: Declaration, amends: Declaration | None = None) -> None:
    state = work.state
    existing(state.fighters.get(declaration.who))
    for card in (declaration.card, *work.rules.references(declaration)):
        if card:
            existing(state.cards.get(card))
    if declaration.target is not None:
        existing(state.fighters.get(declaration.target))
    if declaration.place is not None:
        existing(state.zones.get(declaration.place.zone))
    reason = work.rules.refusal(state, declaration)
    if reason != declaration.overruled:
        work.object_to(reason, declaration.who)
        declaration = replace(declaration, overruled=reason or "")
    work.rules.declare(work, declaration, amends)


def _amend(work: Work[State], old: Declaration, new: Declaration | None) -> None:
    """Judge the changed declaration as if the old one had never been made, and leave the others alone."""
    if new is None:
        raise Refused("cannot_aim")
    others = {id_: other for id_, other in work.state.declarations.items() if id_ != old.id}
    work.rules.withdraw(work, old)
    work.set(declarations=others)
    _accept(work, new, old)


COMMANDS = (BeginRound, Declare, Withdraw, Aim, Shift, Resolve, EndFight)
