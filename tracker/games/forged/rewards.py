"""What a side has earned by the enemies that it defeated (F22, F23)."""

from typing import NamedTuple, cast

from tracker.engine.history import History
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.growth_events import Awarded, RankPointsAwarded
from tracker.games.forged.rules.state import State


class Rewards(NamedTuple):
    """The defeated enemies who have a reward, and the sums that are still to be awarded."""

    defeated: tuple[Fighter, ...] = ()
    xp: int = 0
    rank_points: int = 0


def rewards_due(history: History, side: str) -> Rewards:
    """Return the rewards for the other sides' fighters who were dead or unconscious when the fight ended.

    Nothing is due before the end. An award of any size after it settles that kind of reward.
    """
    present = cast(State, history.start)
    last_seen = dict(present.fighters)  # the end wakes the unconscious, and the GM may have removed the dead
    awards: set[type] = set()
    for step, state in history.moments():
        present = cast(State, state)
        if present.clock.ended:
            awards |= {type(event) for event in step.events if event.about_side == side}
        else:
            last_seen |= present.fighters
            awards.clear()
    if not present.clock.ended:
        return Rewards()
    fallen = (present.fighters.get(id_, fighter) for id_, fighter in last_seen.items() if not fighter.conscious)
    enemies = (fighter for fighter in fallen if fighter.side != side)
    defeated = tuple(enemy for enemy in enemies if enemy.sheet.reward_xp or enemy.sheet.reward_rank_points)
    xp = sum(enemy.sheet.reward_xp for enemy in defeated)
    points = sum(enemy.sheet.reward_rank_points for enemy in defeated)
    return Rewards(defeated, 0 if Awarded in awards else xp, 0 if RankPointsAwarded in awards else points)
