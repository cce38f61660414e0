"""One side's picture of a round while it declares: who threatens whom, and what its own plays will already do.

Worth is counted in points of health, so that a blow, a shield and a stun can be compared. The figures are rules of
thumb; the fight itself is always played by the rules.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple

from tracker.engine.effects import Closeness
from tracker.engine.in_force import InForce
from tracker.engine.state import Place
from tracker.engine.transaction import F

FAR = 1_000  # the distance between two who have no way to each other
CAUTION = 0.7  # damage prevented, against damage dealt: at 1, two sides could shield and heal for ever
FELLING = 0.5  # what felling a fighter is worth besides the damage, in rounds of its output
_SPARE = 0.02  # what a blow at one who is bound to fall anyway is worth, for each point
_PICKED_HABITS = ("nearest", "weakest", "revenge", "guard")


@dataclass(slots=True, eq=False)
class Unit(Generic[F]):
    """A fighter as the side sees it. `left`, `chance_up` and `promised` change as the side declares."""

    fighter: F
    ally: bool
    standing: bool
    health: float  # what it can lose before it is out
    output: float  # the damage that it deals in a round, at its best
    hits: float  # the hits that this takes
    closeness: Closeness  # of its best attack from where it stands
    left: float  # `health` and its shields, less the damage declared at it, plus the healing
    place: Place | None
    goes_to: Place | None  # where it will be after its move, if the side knows of one
    weight: float = 1  # what a point of an enemy's health is worth
    in_reach: float = 1  # the share of its output that it can deal without moving
    chance_up: float = 1  # that no single declared blow fells it
    dodges: int = 0
    hazard: int = 0  # a level of ongoing harm, with what is declared
    spare_blows: int = 0  # declared at it once it was bound to fall
    promised: tuple[str, ...] = ()  # the conditions that the side has declared on it, or off it

    @property
    def is_open(self) -> bool:
        """Whether it stands, and is not yet bound to fall."""
        return self.standing and self.left > 0 and self.chance_up > 0.25

    def harm_worth(self, damage: float, sure: float) -> float:
        """Return what it is worth to deal it `damage` on average, of which `sure` can be counted on."""
        if self.left <= 0:
            return _SPARE * damage / (1 + self.spare_blows)
        worth = min(damage, self.left) * self.weight
        if sure >= self.left:
            worth += FELLING * self.output
        return self.chance_up * worth + _SPARE * damage


def _urgency(enemy: Unit[Any]) -> float:
    """Return its output for each point of its health. The higher, the sooner it is best felled."""
    return (enemy.output + 0.1) / enemy.left


class Pressure(NamedTuple):
    """The damage and the hits that a fighter can expect in a round."""

    damage: float = 0
    hits: float = 0


class Board(Generic[F]):
    """The units of one side and its enemies. A game supplies the distances, and the worth of its own numbers."""

    def __init__(self, force: InForce[Any, F], units: Iterable[Unit[F]], hit_by: Mapping[str, str]) -> None:
        self.force = force
        self.units = {unit.fighter.id: unit for unit in units}
        self.allies = [unit for unit in self.units.values() if unit.ally]
        enemies = (unit for unit in self.units.values() if unit.standing and not unit.ally)
        self.enemies = sorted(enemies, key=_urgency, reverse=True)
        if self.enemies:
            usual = sum(unit.output + 0.1 for unit in self.enemies) / sum(unit.left for unit in self.enemies)
            for unit in self.enemies:
                unit.weight = min(3, 0.3 + 0.9 * _urgency(unit) / usual)
        self._hit_by = hit_by

    # What a game supplies

    def apart(self, here: Place | None, there: Place | None) -> int:
        raise NotImplementedError

    def threat(self, attacker: Unit[F], victim: Unit[F]) -> tuple[float, Closeness]:
        """Return the share of its output that one could deal the other in this round, and how."""
        return 1, attacker.closeness

    def modifier_worth(self, name: str, amount: int, bearer: Unit[F], pressure: Pressure) -> float:
        """Return what a modifier is worth to its bearer in one round."""
        raise NotImplementedError

    def trigger_harm(self, effect: Any, level: float) -> float:
        """Return the health that one effect of a trigger takes from its victim. Healing is negative."""
        raise NotImplementedError

    # Reading the board

    def targets_of(self, unit: Unit[F]) -> list[Unit[F]]:
        """Return the standing enemies, in the order that the fighter's habit would have them."""
        habit = unit.fighter.sheet.habit
        if habit not in _PICKED_HABITS:
            return self.enemies
        if habit == "weakest":
            return sorted(self.enemies, key=lambda enemy: enemy.health)
        first = self._hit_by.get(unit.fighter.id) if habit == "revenge" else None
        post = (self.ward_of(unit) or unit).place
        return sorted(self.enemies, key=lambda enemy: (enemy.fighter.id != first, self.apart(post, enemy.place)))

    def has_a_pick(self, unit: Unit[F]) -> bool:
        """Whether its habit chooses its target, rather than the worth of the blow."""
        return unit.fighter.sheet.habit in _PICKED_HABITS

    def ward_of(self, unit: Unit[F]) -> Unit[F] | None:
        """Return whom a guard stays with: the standing ally with the least health, who is no guard itself."""
        if unit.fighter.sheet.habit != "guard":
            return None
        others = (ally for ally in self.allies if ally.standing and ally.fighter.sheet.habit != "guard")
        return min(others, key=lambda ally: ally.health, default=None)

    def pressure_on(self, unit: Unit[F], only: Closeness | None = None) -> Pressure:
        close = self._pressures.get((unit, "close"), Pressure())
        distant = self._pressures.get((unit, "distant"), Pressure())
        if only:
            return close if only == "close" else distant
        return Pressure(close.damage + distant.damage, close.hits + distant.hits)

    @cached_property
    def _pressures(self) -> dict[tuple[Unit[F], Closeness], Pressure]:
        """Share each fighter's output among its enemies, the most to the frail and to those it can hurt most."""
        found: dict[tuple[Unit[F], Closeness], Pressure] = {}
        allies = [ally for ally in self.allies if ally.standing]
        for attackers, victims in ((self.enemies, allies), (allies, self.enemies)):
            for attacker in attackers:
                threats = [(victim, *self.threat(attacker, victim)) for victim in victims]
                draws = [share**3 * (victim.output + 1) / victim.health for victim, share, _how in threats]
                whole = sum(draws)
                for (victim, share, how), draw in zip(threats, draws, strict=True):
                    if draw:
                        part = share * draw / whole
                        damage, hits = found.get((victim, how), (0, 0))
                        found[victim, how] = Pressure(damage + part * attacker.output, hits + part * attacker.hits)
        return found
