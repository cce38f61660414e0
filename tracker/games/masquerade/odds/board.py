"""A Masquerade side's picture of the round, and what the game's own numbers are worth."""

from collections.abc import Collection
from functools import lru_cache

from tracker.engine.hits import defences
from tracker.engine.state import Place, ordered
from tracker.engine.zones import distances
from tracker.games.masquerade.rules.attacks import D10, blow, hits
from tracker.games.masquerade.rules.conditions import force_of, wound_penalty
from tracker.games.masquerade.rules.health import helpless, in_play
from tracker.games.masquerade.rules.state import Action, Declaration, Fighter, Options, State
from tracker.games.masquerade.rules.weapons import UNARMED, Effect, Weapon
from tracker.games.masquerade.views.hand import usable_cards
from tracker.odds import board as shared
from tracker.odds.board import CAUTION, FAR, Pressure
from tracker.odds.simulation import Simulation

Unit = shared.Unit[Fighter]


class Board(shared.Board[Fighter]):
    def __init__(self, simulation: Simulation[State], side: str, unseen: Collection[str]) -> None:
        self.state = state = simulation.state
        self.force = force_of(state)
        self._memo = simulation.memo
        everyone = ordered(state.fighters)
        seen = [fighter for fighter in everyone if in_play(fighter, state.options) and fighter.id not in unseen]
        ours = _typical([fighter for fighter in seen if fighter.side == side])
        theirs = _typical([fighter for fighter in seen if fighter.side != side])
        units = [self._unit(fighter, side, theirs if fighter.side == side else ours) for fighter in seen]
        super().__init__(self.force, units, simulation.hit_by)

    def apart(self, here: Place | None, there: Place | None) -> int:
        """The rules have no ranges, so only habits ask this."""
        return distances(self.state.zones, here.zone).get(there.zone, FAR) if here and there else 0

    def modifier_worth(self, name: str, amount: int, bearer: Unit, pressure: Pressure) -> float:
        aim = bearer.output / max(bearer.hits, 0.1) / 10  # what 1 more of chance adds
        parry = CAUTION * pressure.damage / 5
        if name in ("stamina", "fortitude", "armour", "vulnerability"):
            saved = min(pressure.damage, (-amount if name == "vulnerability" else amount) * pressure.hits)
            return CAUTION * saved if saved > 0 else saved
        if name == "penalty":
            return min(-amount, wound_penalty(self.state, bearer.fighter).value) * aim
        if name in ("chance", "dexterity"):
            amount = min(amount, max(1, round(10 - 10 * bearer.hits)))
        muscle = max(bearer.hits, 0.3) if bearer.closeness == "close" else 0
        each = {
            "chance": aim,
            "dexterity": aim + parry,
            "defence": parry,
            "damage": bearer.hits,
            "strength": muscle,
            "potence": muscle,
            "actions": bearer.output,
        }
        return max(-bearer.output - pressure.damage, amount * each.get(name, 0))

    def trigger_harm(self, effect: Effect, level: float) -> float:
        amount = level if effect.amount_from == "level" else effect.dice.lowest
        return {"damage": amount, "heal": -amount, "blood": -effect.amount / 3}.get(effect.kind, 0)

    def _unit(self, fighter: Fighter, side: str, opponent: Fighter | None) -> Unit:
        health = max(1, fighter.health - 1)  # at 1 it can no longer attack
        unit = shared.Unit(
            fighter,
            ally=fighter.side == side,
            standing=not helpless(fighter),
            health=health,
            output=0,
            hits=0,
            closeness="close",
            left=health,
            place=fighter.place,
            goes_to=fighter.place,
        )
        if opponent:
            key = (fighter.id, fighter.health, fighter.tags, opponent.id, opponent.tags)
            if key not in self._memo:
                self._memo[key] = self._best_attack(fighter, opponent)
            unit.output, unit.hits, unit.closeness = self._memo[key]
        for active in defences(self.force, fighter) if fighter.tags else ():
            if active.condition.absorbs == "hits":
                unit.dodges += active.level
            else:
                unit.left += active.level
        return unit

    def _best_attack(self, fighter: Fighter, opponent: Fighter) -> tuple[float, float, str]:
        """Return the damage and the hits of a round with the fighter's best weapon, and its closeness."""
        attacks = []
        actions = max(1, 1 + self.force.total(fighter, "actions"))
        for weapon in weapons_of(self.state, fighter):
            numbers = blow(self.state, Declaration(id="", who=fighter.id, card=weapon.id), opponent)
            landing = actions * sum(bullets("attack", numbers.chance, self.state.options).values()) / D10.sides
            attacks.append((landing * min(numbers.damage, opponent.sheet.health), landing, weapon.closeness))
        return max(attacks)


def can_rise(fighter: Fighter) -> bool:
    """Whether it is immobilised, and can heal itself back into the fight."""
    return fighter.health == 1 and fighter.wounds.light > 0 and fighter.blood > 0


def weapons_of(state: State, fighter: Fighter) -> list[Weapon]:
    return [*(card for card in usable_cards(state, fighter) if card.is_weapon), state.cards[UNARMED.id]]


@lru_cache(maxsize=256)
def bullets(action: Action, chance: int, options: Options) -> dict[int, int]:
    """Return on how many faces of the d10 an attack hits so many times. The misses are left out."""
    attack = Declaration(id="", who="", action=action)
    counts = [hits(attack, chance, roll, options) for roll in range(1, D10.sides + 1)]
    return {count: counts.count(count) for count in counts if count}


def _typical(fighters: list[Fighter]) -> Fighter | None:
    """Return the one with the middle soak, against whom the other side's weapons are rated."""
    standing = [fighter for fighter in fighters if not helpless(fighter)] or fighters
    return sorted(standing, key=lambda fighter: fighter.sheet.soak)[(len(standing) - 1) // 2] if standing else None
