"""Time between fights: rest at night, sleep by day, torpor running out, and feeding (M13, M16, M17)."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.engine.lines import Labels
from tracker.engine.records import Id, Positive
from tracker.engine.state import ordered
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.games.masquerade.rules.aftermath import (
    HEAVY_WOUNDS_A_SLEEP,
    MINUTES_A_MEDIUM_WOUND,
    Recover,
    WakeFromTorpor,
    cure_refusal,
)
from tracker.games.masquerade.rules.events import Fed, Rested, Slept, TorporShortened, rest_text
from tracker.games.masquerade.rules.health import state_of
from tracker.games.masquerade.rules.state import Downtime, Fighter, State
from tracker.games.masquerade.rules.terms import days_text
from tracker.language import _

MAX_DAYS = 365


def begin(transaction: Transaction[State]) -> None:
    """Start counting downtime from the end of this fight, whatever a campaign carried over from the last one."""
    transaction.set(downtime=Downtime())
    transaction.put(*[replace(fighter, rest_minutes=0, bonus=0) for fighter in transaction.state.fighters.values()])


class Rest(Command, frozen=True, kw_only=True, tag="rest"):
    """Let `minutes` pass, or with None the rest of the night.

    `healers` mend the medium wounds that time and blood allow.
    """

    by_hand = False
    minutes: Positive | None = None
    healers: tuple[Id, ...] = ()

    def run(self, transaction: Transaction[State]) -> None:
        time = _time_since_the_fight(transaction.state)
        if self.minutes:
            transaction.set(downtime=replace(time, minutes=time.minutes + self.minutes))
        else:
            transaction.set(downtime=replace(time, dawn=True))
        transaction.emit(Rested(minutes=self.minutes))
        _heal_at_rest(transaction, self.healers, self.minutes)

    def label(self, labels: Labels) -> str:
        return rest_text(self.minutes)


class Sleep(Command, frozen=True, kw_only=True, tag="sleep"):
    """Let days pass. `healers` rest each night; `cures` is how many heavy wounds each tries to heal a day."""

    by_hand = False
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = 1
    healers: tuple[Id, ...] = ()
    cures: Mapping[Id, Annotated[int, Meta(ge=0, le=HEAVY_WOUNDS_A_SLEEP)]] = {}

    def run(self, transaction: Transaction[State]) -> None:
        first = _time_since_the_fight(transaction.state).days + 1
        last = first + self.days - 1
        for day in range(first, last + 1):
            first_event = len(transaction.events)
            before = transaction.state
            _heal_at_rest(transaction, self.healers, None)
            for fighter in ordered(transaction.state.fighters):
                if state_of(fighter, transaction.state.options) == "torpor":
                    _count_down_torpor(transaction, fighter, log=day == last)
                else:
                    _heal_asleep(transaction, fighter, self.cures.get(fighter.id, 0))
            if transaction.state is before:  # nothing changed, so nothing will on the remaining days
                transaction.emit(Slept(day=last))
                break
            if day == last or len(transaction.events) > first_event:
                transaction.events.insert(first_event, Slept(day=day))
        transaction.set(downtime=Downtime(days=last))
        rested = [fighter for fighter in transaction.state.fighters.values() if fighter.rest_minutes]
        transaction.put(*[replace(fighter, rest_minutes=0) for fighter in rested])

    def label(self, labels: Labels) -> str:
        return f"{_('Day sleep')}: {days_text(self.days)}"


class Feed(Command, frozen=True, kw_only=True, tag="feed"):
    """Give a fighter blood. The game has no blood pools and no rules for the hunt, so the GM names the amount."""

    by_hand = False
    who: Id
    blood: Positive

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        transaction.object_to(None if fighter.health else "cannot_act", self.who)
        blood = max(fighter.blood, fighter.capped(fighter.blood + self.blood))
        transaction.put(replace(fighter, blood=blood))
        transaction.emit(Fed(target=self.who, before=fighter.blood, after=blood))

    def label(self, labels: Labels) -> str:
        return _("Feeding: {name}").format(name=labels.name(self.who))


def _time_since_the_fight(state: State) -> Downtime:
    if not state.clock.ended:
        raise Refused("fight_not_over")
    return state.downtime


def _heal_at_rest(transaction: Transaction[State], healers: tuple[str, ...], minutes: int | None) -> None:
    for fighter in ordered(transaction.state.fighters):
        levels = min(fighter.wounds.medium, fighter.blood)
        if minutes:
            levels = min(levels, minutes // MINUTES_A_MEDIUM_WOUND)
        if fighter.id in healers and fighter.health and levels:
            Recover(who=fighter.id, wound="medium", levels=levels).run(transaction)


def _count_down_torpor(transaction: Transaction[State], fighter: Fighter, log: bool) -> None:
    """Count off one day of torpor, waking the fighter on the last. A torpor of undecided length does not run out."""
    if fighter.torpor_days == 1:
        WakeFromTorpor(who=fighter.id).run(transaction)
    elif fighter.torpor_days:
        transaction.put(replace(fighter, torpor_days=fighter.torpor_days - 1))
        if log:
            transaction.emit(TorporShortened(target=fighter.id, days=fighter.torpor_days - 1))


def _heal_asleep(transaction: Transaction[State], fighter: Fighter, wanted: int) -> None:
    for levels in range(wanted, 0, -1):
        if not cure_refusal(transaction.state, fighter, "heavy", levels):
            Recover(who=fighter.id, wound="heavy", levels=levels).run(transaction)
            return


COMMANDS = (Rest, Sleep, Feed)
