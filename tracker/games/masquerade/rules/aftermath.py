"""Healing after the fight, and waking from torpor (M13, M16 to M18)."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.lines import Labels
from tracker.engine.records import Id, Positive
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.games.masquerade.rules.events import Mended
from tracker.games.masquerade.rules.health import lightest_healed, settle, state_of
from tracker.games.masquerade.rules.state import Fighter, State, Wounds
from tracker.games.masquerade.rules.weapons import WoundKind
from tracker.language import _

MINUTES_A_MEDIUM_WOUND = 5
HEAVY_WOUNDS_A_SLEEP = 2


class Cure(NamedTuple):
    """The wound levels that a cure heals, and what it costs."""

    levels: int
    blood: int
    willpower: int = 0
    minutes: int = 0


def cure(fighter: Fighter, wound: WoundKind, levels: int) -> Cure:
    """Return what healing these wounds achieves and costs. Heavy wounds take one day sleep."""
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
    """Heal a fighter's wounds of one kind after the fight, and pay the cost."""

    by_hand = False
    who: Id
    wound: WoundKind
    levels: Positive = 1

    def run(self, transaction: Transaction[State]) -> None:
        before = transaction.state.fighters
        fighter = existing(before.get(self.who))
        transaction.object_to(cure_refusal(transaction.state, fighter, self.wound, self.levels), self.who)
        # An overruled cure heals and spends only what the fighter has, and logs those amounts.
        price = cure(fighter, self.wound, self.levels)
        if wounds := fighter.wounds.of(self.wound):
            price = Cure(
                levels=min(price.levels, wounds),
                blood=min(price.blood, fighter.blood),
                willpower=min(price.willpower, fighter.willpower),
                minutes=price.minutes,
            )
        else:
            price = Cure(0, blood=0)
        transaction.put(
            replace(
                fighter,
                wounds=fighter.wounds.plus(self.wound, -price.levels),
                blood=fighter.blood - price.blood,
                willpower=fighter.willpower - price.willpower,
                rest_minutes=fighter.rest_minutes + price.minutes,
            )
        )
        # Fighters rest side by side, so tonight has lasted as long as the longest rest.
        time = transaction.state.downtime
        transaction.set(downtime=replace(time, minutes=max(time.minutes, fighter.rest_minutes + price.minutes)))
        transaction.emit(Mended(target=self.who, wound=self.wound, **price._asdict()))
        settle(transaction, before, "recovery")

    def label(self, labels: Labels) -> str:
        return f"{_('Healing')}: {labels.name(self.who)}"


def wounds_on_waking(fighter: Fighter) -> Wounds:
    return lightest_healed(fighter.wounds, fighter.wounds.total - (fighter.sheet.health - 1))


class WakeFromTorpor(Command, frozen=True, kw_only=True, tag="wake_from_torpor"):
    """M13: wake a fighter from torpor at health 1, healing the lightest wounds first."""

    who: Id

    def run(self, transaction: Transaction[State]) -> None:
        before = transaction.state.fighters
        fighter = existing(before.get(self.who))
        if state_of(fighter, transaction.state.options) != "torpor":
            raise Refused("not_in_torpor")
        transaction.put(replace(fighter, wounds=wounds_on_waking(fighter)))
        settle(transaction, before, "recovery")

    def label(self, labels: Labels) -> str:
        return _("Wake {name} from torpor").format(name=labels.name(self.who))


COMMANDS = (Recover, WakeFromTorpor)
