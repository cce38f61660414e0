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

    `healers` mend the medium wounds that time and blood allow, and `light_healers` their light ones first.
    """

    by_hand = False
    minutes: Positive | None = None
    healers: tuple[Id, ...] = ()
    light_healers: tuple[Id, ...] = ()

    def run(self, transaction: Transaction[State]) -> None:
        time = _time_since_the_fight(transaction.state)
        if self.minutes:
            transaction.set(downtime=replace(time, minutes=time.minutes + self.minutes))
        else:
            transaction.set(downtime=replace(time, dawn=True))
        transaction.emit(Rested(minutes=self.minutes))
        _rest_together(transaction, self, self.minutes)

    def label(self, labels: Labels) -> str:
        return rest_text(self.minutes)


class Sleep(Command, frozen=True, kw_only=True, tag="sleep"):
    """Let days pass. Each night is a `Rest`; `cures` is how many heavy wounds each tries to heal a day."""

    by_hand = False
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = 1
    healers: tuple[Id, ...] = ()
    cures: Mapping[Id, Annotated[int, Meta(ge=0, le=HEAVY_WOUNDS_A_SLEEP)]] = {}
    light_healers: tuple[Id, ...] = ()

    def run(self, transaction: Transaction[State]) -> None:
        first = _time_since_the_fight(transaction.state).days + 1
        last = first + self.days - 1
        for day in range(first, last + 1):
            first_event = len(transaction.events)
            before = transaction.state
            _rest_together(transaction, self, None)
            for fighter in ordered(transaction.state.fighters):
                sleep_a_day(transaction, fighter.id, self.cures.get(fighter.id, 0), log=day == last)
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


def uses_blood(fighter: Fighter) -> bool:
    """Whether to offer a fighter feeding, and the healing that costs blood."""
    return fighter.sheet.kind != "mortal"


def heal_at_rest(transaction: Transaction[State], who: str, minutes: int | None, light: bool, medium: int) -> None:
    """Heal the light wounds if asked, and then up to `medium` medium ones, as far as time and blood allow."""
    if light and not cure_refusal(transaction.state, transaction.state.fighters[who], "light", 1):
        Recover(who=who, wound="light").run(transaction)
    fighter = transaction.state.fighters[who]
    levels = min(medium, fighter.wounds.medium, fighter.blood)
    if minutes:
        levels = min(levels, minutes // MINUTES_A_MEDIUM_WOUND)
    if fighter.health and levels:
        Recover(who=who, wound="medium", levels=levels).run(transaction)


def sleep_a_day(transaction: Transaction[State], who: str, heavy: int, log: bool = False) -> None:
    """Count off a day of torpor, or else heal up to `heavy` heavy wounds."""
    fighter = transaction.state.fighters[who]
    if state_of(fighter, transaction.state.options) == "torpor":
        _count_down_torpor(transaction, fighter, log)
    else:
        _heal_asleep(transaction, fighter, heavy)


def _rest_together(transaction: Transaction[State], command: Rest | Sleep, minutes: int | None) -> None:
    for fighter in ordered(transaction.state.fighters):
        medium = fighter.wounds.medium if fighter.id in command.healers else 0
        heal_at_rest(transaction, fighter.id, minutes, fighter.id in command.light_healers, medium)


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
