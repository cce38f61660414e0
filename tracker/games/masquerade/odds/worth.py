"""What one Masquerade action is worth to its side, judged from the weapon's or the power's effects."""

from tracker.games.masquerade.odds.board import Board, Unit, bullets, can_rise
from tracker.games.masquerade.rules.attacks import D10, blow
from tracker.games.masquerade.rules.refusals import HEALED_IN_A_FIGHT
from tracker.games.masquerade.rules.state import Declaration, State
from tracker.games.masquerade.rules.strikes import Strike, amount_of, check_chance, outcome, plan
from tracker.games.masquerade.rules.weapons import Effect, WoundKind
from tracker.odds.appraisal import HORIZON, change_worth, zone_worth
from tracker.odds.board import CAUTION, FELLING

NEVER = -1e9  # the worth of an attack that would hurt an ally
_NAMED = 1.001  # of two bursts that catch the same fighters, take the one that names a fighter whom it hurts
_BLOOD = 0.3  # what a point of blood or Willpower is worth, in health
_LAST_BLOOD = 2  # below this much, a point is worth several times more: it is what heals the immobilised


class Appraisal:
    """One action. With `book`, working it out also enters it on the board."""

    def __init__(self, board: Board, state: State, draft: Declaration, book: bool = False) -> None:
        self.board = board
        self.state = state
        self.draft = draft
        self.user = board.units[draft.who]
        self.book = book

    def worth(self) -> float:
        if self.draft.action == "heal":
            return self._heal(self.user, "light", HEALED_IN_A_FIGHT) - self._price(1, 0) / 2
        (strike,) = plan(self.state, [self.draft])
        victims = [self.board.units[each.who] for each in strike.recipients if each.who in self.board.units]
        worth = 0.0
        succeeds = 0.0
        for victim in victims:
            faces, damage = self._outcomes(strike, victim)
            if damage and faces and victim.ally:
                return NEVER
            chance = sum(faces.values()) / D10.sides if damage or strike.card.power else 0
            succeeds = max(succeeds, chance)
            for effect in strike.card.effects:
                if effect.on == "target" and not effect.strikes_target:
                    worth += chance * self._affect(strike, effect, victim)
            if damage:
                is_named = victim.fighter.id == self.draft.target
                worth += self._hit(victim, faces, damage) * (_NAMED if is_named else 1)
        for effect in strike.card.effects:
            if effect.on != "target" and victims:
                worth += succeeds * self._affect(strike, effect, self.user if effect.on == "self" else victims[0])
        power = strike.card.power
        return worth - self._price(power.blood, power.willpower) if power else worth

    def _outcomes(self, strike: Strike, victim: Unit) -> tuple[dict[int, int], int]:
        """Return the faces of the d10 for each number of hits, and the damage of one hit."""
        state = self.state
        if strike.card.power is None:
            numbers = blow(state, self.draft, victim.fighter)
            return bullets(self.draft.action, numbers.chance, state.options), numbers.damage
        faces = {1: D10.sides}
        if strike.roll:
            faces = bullets("power", check_chance(state, strike, victim.fighter).value, state.options)
        return faces, outcome(state, strike, victim.fighter, 1).damage

    def _hit(self, enemy: Unit, faces: dict[int, int], damage: int) -> float:
        if not enemy.standing:
            return self._keep_down(enemy, sum(faces.values()) / D10.sides)
        chances = [(count * damage, ways / D10.sides) for count, ways in faces.items()]
        worth = sum(chance * enemy.harm_worth(dealt, dealt) for dealt, chance in chances)
        if enemy.dodges:
            if self.book:
                enemy.dodges -= 1
            return worth / 2
        if self.book:
            enemy.spare_blows += enemy.left <= 0
            enemy.chance_up *= 1 - sum(chance for dealt, chance in chances if dealt >= enemy.left)
            grazes = sum(chance * dealt for dealt, chance in chances if dealt < enemy.left)
            enemy.left -= grazes
        return worth

    def _keep_down(self, enemy: Unit, chance: float) -> float:
        """Return the worth of a hit on one who is out: none, unless it is about to heal and rise."""
        if not can_rise(enemy.fighter):
            return 0
        worth = chance * enemy.chance_up * (1 + enemy.output)
        if self.book:
            enemy.chance_up *= 1 - chance
        return worth

    def _affect(self, strike: Strike, effect: Effect, unit: Unit) -> float:
        board = self.board
        if effect.on != "zone" and not board.force.reaches(effect, unit.fighter):
            return 0
        amount = amount_of(self.state, effect, strike.user)
        sign = 1 if unit.ally else -1
        match effect.kind:
            case "damage":
                return NEVER if amount >= unit.left else -amount
            case "heal":
                return sign * self._heal(unit, effect.wound, amount)
            case "blood":
                return sign * _BLOOD * (unit.fighter.capped(unit.fighter.blood + amount) - unit.fighter.blood)
            case "drain":
                return 0 if unit.ally else 2 * _BLOOD * min(amount, unit.fighter.blood)
        return self._change(strike, effect, unit, amount)

    def _change(self, strike: Strike, effect: Effect, unit: Unit, level: int) -> float:
        board = self.board
        rounds: float = min(HORIZON, effect.turns or HORIZON)
        if effect.rounds is not None:
            at_once = strike.card.power and strike.card.power.free
            rounds = min(rounds, effect.rounds + (1 if at_once else 0.5))
        if effect.on == "zone":
            condition = board.force.catalogue.conditions.get(effect.condition)
            if condition is None or unit.place is None:
                return 0
            lies_there = any(tag.condition == effect.condition for tag in self.state.zones[unit.place.zone].tags)
            if lies_there == (effect.kind == "apply"):
                return 0
            return zone_worth(board, unit.place, condition, level or 1, rounds) * (-1 if lies_there else 1)
        worth = change_worth(board, self.user, unit, effect, level, rounds, self.state.clock.round)
        if self.book:
            unit.promised += (effect.condition,)
        return worth

    def _heal(self, unit: Unit, wound: WoundKind, levels: int) -> float:
        fighter = unit.fighter
        coming = max(0, unit.left - unit.health)
        levels = int(max(0, min(levels, fighter.wounds.of(wound) - coming)))
        if self.book:
            unit.left += levels
        if not unit.standing:
            rises = levels and fighter.sheet.health - fighter.wounds.total + levels > 1
            return levels + 2 * FELLING * unit.output if rises else levels / 4
        return levels * (CAUTION / 2 if fighter.health <= 3 else CAUTION / 4)

    def _price(self, blood: int, willpower: int) -> float:
        scarce = self.state.fighters[self.draft.who].blood - blood < _LAST_BLOOD
        return _BLOOD * (blood * (4 if scarce else 1) + willpower)
