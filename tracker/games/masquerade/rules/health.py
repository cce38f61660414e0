"""Health, its states, torpor and final death (M12 to M14)."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec.structs import replace

from tracker.engine.applying import without_conditions
from tracker.engine.events import Died
from tracker.engine.questions import Count
from tracker.engine.state import ordered
from tracker.engine.transaction import Transaction
from tracker.games.masquerade.rules.events import StateChanged
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, WOUND_KINDS, Fighter, Options, State, Wounds

_STATES = {4: "bruised", 3: "wounded", 2: "badly_wounded", 1: "immobilised"}
_PENALTIES = {3: 1, 2: 3}


def death_limits(fighter: Fighter, options: Options) -> Wounds:
    """M14: return the number of wounds of each kind that brings final death."""
    health = fighter.sheet.health
    return Wounds(options.light_limit * health, options.medium_limit * health, options.heavy_limit * health)


def nearness_of_death(fighter: Fighter, options: Options) -> Fraction:
    """Return the wounds as a share of their limit. 1 or more is final death."""
    limits = death_limits(fighter, options)
    shares = [Fraction(fighter.wounds.of(kind), limits.of(kind)) for kind in WOUND_KINDS]
    return sum(shares, Fraction()) if options.final_death == "weighted" else max(shares)


def is_dead(fighter: Fighter, options: Options) -> bool:
    return not fighter.health and nearness_of_death(fighter, options) >= 1


def in_play(fighter: Fighter, options: Options) -> bool:
    return not fighter.fled and not is_dead(fighter, options)


def state_of(fighter: Fighter, options: Options) -> str:
    if fighter.health:
        return _STATES.get(fighter.health, "healthy")
    if is_dead(fighter, options):
        return "dead"
    return "torpor" if fighter.sheet.kind == "vampire" else "down"


def penalty(fighter: Fighter) -> int:
    """Return what the fighter's wounds take off its chance to hit."""
    return _PENALTIES.get(fighter.health, 0)


def helpless(fighter: Fighter) -> bool:
    return fighter.health <= 1


def lightest_healed(wounds: Wounds, levels: int) -> Wounds:
    """Return the wounds with `levels` of them healed, the lightest first."""
    for kind in WOUND_KINDS:
        healed = min(levels, wounds.of(kind))
        wounds = wounds.plus(kind, -healed)
        levels -= healed
    return wounds


def settle(transaction: Transaction[State], before: Mapping[str, Fighter], key: str) -> None:
    """Log how the fighters' states have changed since `before`, and ask the days of each torpor that has just begun."""
    options = transaction.state.options
    changed = []
    for new in ordered(transaction.state.fighters):
        old = before.get(new.id)
        if old is None or old is new:
            continue
        state = state_of(new, options)
        if state != state_of(old, options):
            changed.append((old, new, state))
    torpors = {
        new.id: Count(key=f"{key}/{new.id}/torpor", topic="torpor", who=new.id, low=1, high=MAX_TORPOR_DAYS)
        for _old, new, state in changed
        if state == "torpor"
    }
    transaction.ask(torpors.values())
    for old, new, state in changed:
        days = transaction.ruling(torpors[new.id], int) if new.id in torpors else 0
        transaction.put(replace(without_conditions(new) if state == "dead" else new, torpor_days=days))
        if state == "dead":
            transaction.emit(Died(target=new.id, cause="final_death"))
        else:
            transaction.emit(StateChanged(target=new.id, state=state, health=(old.health, new.health), days=days))
