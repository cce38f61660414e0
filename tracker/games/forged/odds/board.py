"""A Forged side's picture of the round: distances, and what the game's own numbers are worth."""

from collections.abc import Collection

from tracker.engine.effects import Closeness
from tracker.engine.hits import defences
from tracker.engine.state import Place, ordered
from tracker.games.forged.odds.options import Hand, hand_of, spread_of
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.conditions import force_of, full_ap
from tracker.games.forged.rules.declaring import refusal
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import distance
from tracker.games.forged.rules.state import Declaration, State
from tracker.odds import board as shared
from tracker.odds.board import CAUTION, FAR, Pressure
from tracker.odds.simulation import Simulation

Unit = shared.Unit[Fighter]


class Board(shared.Board[Fighter]):
    def __init__(self, simulation: Simulation[State], side: str, unseen: Collection[str]) -> None:
        self.simulation = simulation
        self.state = state = simulation.state
        self.force = force_of(state)
        self.has_conditions = bool(self.force.catalogue.conditions)
        self.hands: dict[str, Hand] = {}
        self.laid: set[tuple[str, str]] = set()  # each zone and condition that the side has declared
        self.shelled: set[Place | None] = set()  # where its slow areas and fires will fall: allies keep out
        self.summoning = 0  # the summons that it has declared
        self._distances: dict[tuple[Place | None, Place | None], int] = simulation.memo.setdefault("distances", {})
        seen = (fighter for fighter in ordered(state.fighters) if fighter.in_play and fighter.id not in unseen)
        super().__init__(self.force, [self._unit(fighter, side) for fighter in seen], simulation.hit_by)
        if self.has_conditions:
            self._note_reach()

    def apart(self, here: Place | None, there: Place | None) -> int:
        known = self._distances.get((here, there))
        if known is None:
            found = distance(self.state, here, there)
            known = self._distances[here, there] = FAR if found is None else found
        return known

    def allows(self, draft: Declaration) -> bool:
        """Whether the rules would accept a declaration, after those that the side has made."""
        return refusal(self.simulation.state, draft) is None

    def threat(self, attacker: Unit, victim: Unit) -> tuple[float, Closeness]:
        hand = self.hands[attacker.fighter.id]
        if not attacker.output:
            return 0, "close"
        apart = self.apart(attacker.place, victim.place)
        standing = hand.rate(apart)
        moving = hand.rate(max(0, apart - hand.moves[0].steps)) / 2 if hand.moves else 0
        close = hand.closeness == "close" and (not apart or moving > standing)
        return max(standing, moving) / hand.rates[0], "close" if close else "distant"

    def modifier_worth(self, name: str, amount: int, bearer: Unit, pressure: Pressure) -> float:
        if name in ("armour", "vulnerability"):
            if name == "armour":
                amount = max(amount, -max(0, self.force.total(bearer.fighter, "armour")))
            saved = min(pressure.damage, (amount if name == "armour" else -amount) * pressure.hits)
            return CAUTION * saved if saved > 0 else saved
        blows = bearer.hits * (1 + bearer.in_reach) / 3  # some of its AP go on moving, and on other cards
        each = {
            "damage": blows,
            "dice": 2 * blows,
            "ap": bearer.output / max(1, bearer.fighter.sheet.ap),
            "move_cost": -0.2,
        }
        return max(-bearer.output, amount * each.get(name, 0.2))

    def trigger_harm(self, effect: Effect, level: float) -> float:
        amount = level if effect.amount_from == "level" else spread_of(effect.dice).mean
        if effect.kind == "overheat":
            return 1.5 * (effect.amount or amount)
        return {"damage": amount, "heal": -amount, "light_trauma": 4, "heavy_trauma": 4}.get(effect.kind, 0)

    def _note_reach(self) -> None:
        """Note how each fighter can attack from where it stands, on which the worth of conditions depends."""
        standing = [unit for unit in self.units.values() if unit.standing]
        places = {ally: {unit.place for unit in standing if unit.ally != ally} for ally in (True, False)}
        for unit in standing:
            hand = self.hands[unit.fighter.id]
            nearest = min((self.apart(unit.place, place) for place in places[unit.ally]), default=0)
            if nearest and unit.output:
                unit.in_reach = hand.rate(nearest) / hand.rate(0)
                unit.closeness = "distant" if unit.in_reach else "close"

    def _unit(self, fighter: Fighter, side: str) -> Unit:
        hand = self.hands[fighter.id] = hand_of(self.simulation, fighter)
        ap = full_ap(self.state, fighter) if self.has_conditions else fighter.sheet.ap
        health = max(1, fighter.hp)
        unit = shared.Unit(
            fighter,
            ally=fighter.side == side,
            standing=fighter.conscious,
            health=health,
            output=ap * hand.rate(0),
            hits=ap / hand.cost if hand.rates else 0,
            closeness=hand.closeness,
            left=health if fighter.conscious else fighter.hp,
            place=fighter.place,
            goes_to=fighter.place,
            hazard=fighter.overheat,
        )
        if fighter.tags and fighter.conscious:
            for active in defences(self.force, fighter):
                if active.condition.absorbs == "hits":
                    unit.dodges += active.level
                else:
                    unit.left += active.level
        return unit
