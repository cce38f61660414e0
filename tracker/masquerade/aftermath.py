"""Healing after the fight, and waking from torpor (M13, M16 to M18)."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.lines import Reader
from tracker.engine.records import Id, Positive
from tracker.engine.work import Command, Refused, Work, existing
from tracker.language import _
from tracker.masquerade.events import Mended
from tracker.masquerade.health import lightest_healed, settle, state_of
from tracker.masquerade.state import Fighter, State
from tracker.masquerade.weapons import WoundKind

MINUTES_A_MEDIUM_WOUND = 5
HEAVY_WOUNDS_A_SLEEP = 2


class Cure(NamedTuple):
    levels: int
    blood: int
    willpower: int = 0
    minutes: int = 0


def cure(fighter: Fighter, wound: WoundKind, levels: int) -> Cure:
    """What it heals and what it costs. Heavy wounds take one day sleep."""
    if wound == "light":
        return Cure(fighter.wounds.light, blood=1)
    if wound == "medium":
        return Cure(levels, blood=levels, minutes=MINUTES_A_MEDIUM_WOUND * levels)
    return Cure(1, blood=1) if levels == 1 else Cure(HEAVY_WOUNDS_A_SLEEP, blood=1 + 5, willpower=1)


def cure_refusal(state: State, fighter: Fighter, wound: WoundKind, levels: int) -> str | None:
    price = cure(fighter, wound, levels)
    if not state.clock.ended:
        return "fight_not_over"
    if not fighter.health:
        return "cannot_act"
    if fighter.wounds.of(wound) < levels:
        return "nothing_to_heal"
    if fighter.blood < price.blood:
        return "no_blood"
    return "no_willpower" if fighter.willpower < price.willpower else None


class Recover(Command, frozen=True, kw_only=True, tag="recover"):
    by_hand = False
    who: Id
    wound: WoundKind
    levels: Positive = 1

    def run(self, work: Work[State]) -> None:
        before = work.state.fighters
        fighter = existing(before.get(self.who))
        work.object_to(cure_refusal(work.state, fighter, self.wound, self.levels), self.who)
        # Overruled, it takes what there is, and the log says no more than that.
        price = cure(fighter, self.wound, self.levels)
        held = (fighter.wounds.of(self.wound), fighter.blood, fighter.willpower, price.minutes)
        price = Cure(*map(min, price, held)) if fighter.wounds.of(self.wound) else Cure(0, blood=0)
        work.put(
            replace(
                fighter,
                wounds=fighter.wounds.plus(self.wound, -price.levels),
                blood=fighter.blood - price.blood,
                willpower=fighter.willpower - price.willpower,
                rest_minutes=fighter.rest_minutes + price.minutes,
            )
        )
        # Fighters rest side by side, so tonight has lasted as long as the longest rest.
        time = work.state.downtime
        work.set(downtime=replace(time, minutes=max(time.minutes, fighter.rest_minutes + price.minutes)))
        work.emit(Mended(target=self.who, wound=self.wound, **price._asdict()))
        settle(work, before, "recovery")

    def label(self, reader: Reader) -> str:
        return f"{_('Healing')}: {reader.name(self.who)}"


class WakeFromTorpor(Command, frozen=True, kw_only=True, tag="wake_from_torpor"):
    """M13: at health 1, the lightest wounds going first."""

    who: Id

    def run(self, work: Work[State]) -> None:
        before = work.state.fighters
        fighter = existing(before.get(self.who))
        if state_of(fighter, work.state.options) != "torpor":
            raise Refused("not_in_torpor")
        excess = fighter.wounds.total - (fighter.sheet.health - 1)
        work.put(replace(fighter, wounds=lightest_healed(fighter.wounds, excess)))
        settle(work, before, "recovery")

    def label(self, reader: Reader) -> str:
        return _("Wake {name} from torpor").format(name=reader.name(self.who))


COMMANDS = (Recover, WakeFromTorpor)
