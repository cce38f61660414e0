"""What it is worth to a side to put a condition on someone or take it off, judged from what the condition does."""

from typing import Any

from tracker.engine.effects import Condition, Effect
from tracker.engine.state import Place, Tag
from tracker.odds.board import CAUTION, Board, Unit

HORIZON = 3  # rounds: what comes later is too unsure to count
_GUARDS_ZEAL = 3  # how much more a guard makes of protecting another


def change_worth(
    board: Board[Any], user: Unit[Any], bearer: Unit[Any], effect: Effect, level: float, rounds: float, now: int
) -> float:
    """Return what an "apply" or a "remove" on a fighter is worth to the side, if it would act for so many rounds."""
    condition = board.force.catalogue.conditions.get(effect.condition)
    if condition is None or not bearer.is_open:
        return 0
    adds_up = condition.stacks and effect.kind == "apply"
    if effect.condition in bearer.promised and not adds_up:
        return 0
    held = next((tag for tag in bearer.fighter.tags if tag.condition == effect.condition), None)
    sign = 1 if bearer.ally else -1
    if effect.kind == "remove":
        return -sign * worth_to(board, bearer, condition, held.level, rounds_left(held, now)) if held else 0
    if effect.uses:
        rounds = min(rounds, effect.uses / max(1, bearer.hits))
    worth = worth_to(board, bearer, condition, level, rounds)
    if condition.guards:
        worth += rounds * _guarding(board, user, bearer, condition)
    if held and not adds_up:
        already = worth_to(board, bearer, condition, held.level, rounds_left(held, now))
        worth = 0 if condition.guards or abs(already) >= abs(worth) else worth - already
    if bearer is not user and bearer.ally and worth > 0 and user.fighter.sheet.habit == "guard":
        worth *= _GUARDS_ZEAL
    # Each further level of one condition in a round is less sure to be of use.
    return sign * worth / (1 + bearer.promised.count(effect.condition))


def zone_worth(board: Board[Any], place: Place, condition: Condition, level: float, rounds: float) -> float:
    """Return what a condition on a zone is worth to the side. Half of its time, the fighters will have left."""
    there = (unit for unit in board.units.values() if unit.is_open and unit.goes_to and unit.goes_to.zone == place.zone)
    rounds = min(rounds, (1 + rounds) / 2)
    return sum(worth_to(board, unit, condition, level, rounds) * (1.5 if unit.ally else -1) for unit in there)


def rounds_left(tag: Tag, now: int) -> float:
    if tag.last_round is not None:
        return min(HORIZON, tag.last_round - now + 1)
    return min(HORIZON, tag.turns or HORIZON)


def worth_to(board: Board[Any], bearer: Unit[Any], condition: Condition, level: float, rounds: float) -> float:
    """Return what a condition is worth to its bearer over so many rounds. A harmful one is negative."""
    if rounds <= 0 or level <= 0:
        return 0
    if condition.aura:
        helped = condition.aura == "allies"
        near = (unit for unit in board.units.values() if unit is not bearer and unit.place == bearer.place)
        reached = (unit for unit in near if unit.standing and (unit.ally == bearer.ally) == helped)
        return sum(_direct_worth(board, unit, condition, level, rounds) for unit in reached) * (1 if helped else -1)
    return _direct_worth(board, bearer, condition, level, rounds)


def _direct_worth(board: Board[Any], bearer: Unit[Any], condition: Condition, level: float, rounds: float) -> float:
    tests = board.force.rules.tests
    if condition.only_if in tests and not tests[condition.only_if].passes(bearer.fighter):
        return 0
    if condition.unless in tests and tests[condition.unless].passes(bearer.fighter):
        return 0
    pressure = board.pressure_on(bearer, condition.only)
    attacks_so = condition.fits(bearer.closeness)
    each_round = sum(
        board.modifier_worth(name, round(amount * level), bearer, pressure)
        for name, amount in condition.modifiers.items()
        if attacks_so or name not in ("damage", "dice", "chance")
    )
    if "acting" in condition.forbids or ("attacking" in condition.forbids and attacks_so):
        each_round -= bearer.output * (bearer.in_reach if condition.only == "distant" else 1)
    elif "moving" in condition.forbids:
        each_round -= bearer.output * (1 - bearer.in_reach) / 2
    if "being_targeted" in condition.forbids:
        each_round += CAUTION * pressure.damage / 2  # most of it goes to an ally instead
    if condition.grants:
        each_round += 1 + bearer.output / 3
    worth = each_round * rounds + _trigger_worth(board, bearer, condition, level, rounds)
    if condition.absorbs and pressure.hits:
        holds = level * (pressure.damage / pressure.hits if condition.absorbs == "hits" else 1)
        in_danger = pressure.damage >= bearer.left
        worth += min(holds, pressure.damage * rounds) * (1.2 if in_danger else CAUTION)
    return worth


def _trigger_worth(board: Board[Any], bearer: Unit[Any], condition: Condition, level: float, rounds: float) -> float:
    if condition.when is None:
        return 0
    times = {
        "upkeep": rounds,
        "round_end": rounds,
        "hits": rounds * bearer.hits * condition.fits(bearer.closeness),
        "attacked": rounds * board.pressure_on(bearer, condition.only).hits,
        "falls": 0.3,
    }[condition.when]
    at_an_enemy = condition.when in ("hits", "attacked") or condition.area in (True, "enemies")
    worth = 0.0
    for effect in condition.effects:
        harm = CAUTION * times * board.trigger_harm(effect, level)
        if at_an_enemy and effect.on != "self":
            worth += harm
        else:
            fells = harm >= bearer.left
            worth -= bearer.left + (HORIZON - 1) * bearer.output if fells else harm
    return worth


def _guarding(board: Board[Any], guard: Unit[Any], ward: Unit[Any], condition: Condition) -> float:
    """Return what it is worth to the ward, in a round, that the guard takes its hits."""
    if guard is ward or not ward.ally or guard.goes_to != ward.goes_to:
        return 0
    sturdier = 1 if guard.fighter.sheet.habit == "guard" else max(0, 1 - ward.health / guard.health)
    return CAUTION * sturdier * board.pressure_on(ward, condition.only).damage
