"""Time between fights: rest at night, sleep by day, torpor running out, and feeding (M13, M16, M17)."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.engine.lines import Reader
from tracker.engine.records import MAX_STAT, Id, Positive
from tracker.engine.state import ordered
from tracker.engine.work import Command, Refused, Work, existing
from tracker.language import _
from tracker.masquerade.aftermath import (
    HEAVY_WOUNDS_A_SLEEP,
    MINUTES_A_MEDIUM_WOUND,
    Recover,
    WakeFromTorpor,
    cure_refusal,
)
from tracker.masquerade.events import Fed, Rested, Slept, TorporShortened, rest_text
from tracker.masquerade.health import state_of
from tracker.masquerade.state import Downtime, Fighter, State
from tracker.masquerade.terms import days_text

MAX_DAYS = 365


def begin(work: Work[State]) -> None:
    """Time counts from the end of this fight, whatever a campaign carried over from the last one."""
    work.set(downtime=Downtime())
    work.put(*[replace(each, rest_minutes=0, bonus=0) for each in work.state.fighters.values()])


class Rest(Command, frozen=True, kw_only=True, tag="rest"):
    """Minutes pass, or with none the rest of the night. `healers` mend the medium wounds that time and blood allow."""

    by_hand = False
    minutes: Positive | None = None
    healers: tuple[Id, ...] = ()

    def run(self, work: Work[State]) -> None:
        time = _time_since_the_fight(work.state)
        work.set(downtime=replace(time, minutes=time.minutes + (self.minutes or 0), dawn=time.dawn or not self.minutes))
        work.emit(Rested(minutes=self.minutes))
        _heal_at_rest(work, self.healers, self.minutes)

    def label(self, reader: Reader) -> str:
        return rest_text(self.minutes)


class Sleep(Command, frozen=True, kw_only=True, tag="sleep"):
    """Nights and days pass. `healers` rest each night; `cures` is how many heavy wounds each tries to heal a day."""

    by_hand = False
    days: Annotated[int, Meta(ge=1, le=MAX_DAYS)] = 1
    healers: tuple[Id, ...] = ()
    cures: Mapping[Id, Annotated[int, Meta(ge=0, le=HEAVY_WOUNDS_A_SLEEP)]] = {}

    def run(self, work: Work[State]) -> None:
        first = _time_since_the_fight(work.state).days + 1
        last = first + self.days - 1
        for day in range(first, last + 1):
            start, before = len(work.events), work.state
            _heal_at_rest(work, self.healers, None)
            for fighter in ordered(work.state.fighters):
                if state_of(fighter, work.state.options) == "torpor":
                    _lie_in_torpor(work, fighter, tell=day == last)
                else:
                    _heal_asleep(work, fighter, self.cures.get(fighter.id, 0))
            if work.state is before:
                work.emit(Slept(day=last))
                break
            if day == last or len(work.events) > start:
                work.events.insert(start, Slept(day=day))
        work.set(downtime=Downtime(days=last))
        work.put(*[replace(each, rest_minutes=0) for each in work.state.fighters.values() if each.rest_minutes])

    def label(self, reader: Reader) -> str:
        return f"{_('Day sleep')}: {days_text(self.days)}"


class Feed(Command, frozen=True, kw_only=True, tag="feed"):
    """The game gives no blood pools and no rules for the hunt, so the GM names the amount."""

    by_hand = False
    who: Id
    blood: Positive

    def run(self, work: Work[State]) -> None:
        fighter = existing(work.state.fighters.get(self.who))
        work.object_to(None if fighter.health else "cannot_act", self.who)
        blood = min(MAX_STAT, fighter.blood + self.blood)
        work.put(replace(fighter, blood=blood))
        work.emit(Fed(target=self.who, before=fighter.blood, after=blood))

    def label(self, reader: Reader) -> str:
        return _("Feeding: {name}").format(name=reader.name(self.who))


def _time_since_the_fight(state: State) -> Downtime:
    if not state.clock.ended:
        raise Refused("fight_not_over")
    return state.downtime


def _heal_at_rest(work: Work[State], healers: tuple[str, ...], minutes: int | None) -> None:
    for fighter in ordered(work.state.fighters):
        levels = min(fighter.wounds.medium, fighter.blood)
        if minutes:
            levels = min(levels, minutes // MINUTES_A_MEDIUM_WOUND)
        if fighter.id in healers and fighter.health and levels:
            Recover(who=fighter.id, wound="medium", levels=levels).run(work)


def _lie_in_torpor(work: Work[State], fighter: Fighter, tell: bool) -> None:
    """A torpor whose length the GM has not decided does not run out."""
    if fighter.torpor_days == 1:
        WakeFromTorpor(who=fighter.id).run(work)
    elif fighter.torpor_days:
        work.put(replace(fighter, torpor_days=fighter.torpor_days - 1))
        if tell:
            work.emit(TorporShortened(target=fighter.id, days=fighter.torpor_days - 1))


def _heal_asleep(work: Work[State], fighter: Fighter, wanted: int) -> None:
    for levels in range(wanted, 0, -1):
        if not cure_refusal(work.state, fighter, "heavy", levels):
            Recover(who=fighter.id, wound="heavy", levels=levels).run(work)
            return


COMMANDS = (Rest, Sleep, Feed)
