"""What one Forged play is worth to its side, judged from the card's effects."""

from tracker.engine.effects import Condition
from tracker.engine.hits import guard_of
from tracker.engine.readiness import is_hidden_from
from tracker.engine.resolution import in_area
from tracker.games.forged.odds.board import Board, Unit
from tracker.games.forged.odds.options import Option, Spread, hand_of
from tracker.games.forged.rules.cards import NORMAL, SLOW, Effect
from tracker.games.forged.rules.fighter import TRAUMA_COST
from tracker.odds.appraisal import HORIZON, change_worth, zone_worth
from tracker.odds.board import CAUTION, FELLING

NEVER = -1e9  # the worth of a play that would fell an ally, or hit a fallen one
_FRIENDLY_FIRE = 1.5  # what a point of an ally's health costs
_KEEPING = 2  # what a consumable is worth unused
_REGENERATION = 2.5  # on average, in a round
_SUMMONS_EACH = 2  # for each standing member of the side


class Appraisal:
    """One play, aimed at a fighter or at its place. With `book`, working it out also enters it on the board."""

    def __init__(self, board: Board, user: Unit, option: Option, late: bool, book: bool = False) -> None:
        self.board = board
        self.user = user
        self.option = option
        self.card = option.card
        self.after_moves = late or option.beat == SLOW
        self.book = book
        self._dealt = 0.0

    def worth(self, aim: Unit, ap: int) -> float:
        """Return the play's worth. `ap` is what its user will have left."""
        board, user, card = self.board, self.user, self.card
        victims = self._victims(aim)
        self._dealt = 0
        worth = sum(self._hit(victim) for victim in victims) if card.damages_target else 0
        for effect, amount in zip(card.effects, self.option.amounts, strict=True):
            if effect.kind == "summon":
                worth += self._summon(effect)
            elif effect.on == "zone":
                worth += self._lay(effect, amount, aim)
            elif not effect.strikes_target:
                for unit in (user,) if effect.on == "self" else victims:
                    if board.force.reaches(effect, unit.fighter):
                        worth += self._affect(effect, amount, unit, aim, ap)
        if card.gives_ap:
            nearest = min(
                (board.apart(user.goes_to, enemy.place) for enemy in board.enemies if enemy.is_open), default=0
            )
            worth += card.gives_ap * board.hands[user.fighter.id].rate(nearest)
        if card.overheat_cost:
            worth += self._heat(user, -card.overheat_cost)
        return worth if self.option.action == "play" else worth - _KEEPING

    def _victims(self, aim: Unit) -> list[Unit]:
        board, card, user = self.board, self.card, self.user.fighter
        if card.is_area:
            centre = aim.goes_to if self.after_moves else aim.place
            if self.book and self.after_moves and card.damages_target and card.area != "enemies":
                board.shelled.add(centre)
            caught = []
            for unit in board.units.values():
                place = unit.goes_to if self.after_moves else unit.place
                near = board.apart(centre, place) <= card.radius if card.radius else place == centre
                if near and in_area(card.area, user, unit.fighter):
                    caught.append(unit)
            return caught
        if card.damages_target and aim.fighter.tags:
            guard = guard_of(board.force, board.state.fighters, user, aim.fighter, card.closeness)
            return [board.units.get(guard.id, aim) if guard else aim]
        return [aim]

    def _hit(self, victim: Unit) -> float:
        board, card, user = self.board, self.card, self.user
        damage = Spread()
        for effect, amount in zip(card.effects, self.option.amounts, strict=True):
            if effect.strikes_target and board.force.reaches(effect, victim.fighter):
                heat = user.fighter.overheat
                damage = damage.plus(Spread(heat, heat, heat) if effect.amount_from == "overheat" else amount)
        backlash = 0.0
        if board.has_conditions and damage.high:
            force, closeness = board.force, card.closeness
            bonus = force.total(user.fighter, "damage", closeness)
            bonus += force.total(victim.fighter, "vulnerability", closeness)
            armour = 0 if card.pierces else max(0, force.total(victim.fighter, "armour", closeness))
            damage = damage.shifted(bonus - armour)
            for active in force.on(victim.fighter):
                if active.condition.when == "attacked" and active.condition.fits(closeness):
                    backlash += _trigger_harm(board, active.condition, active.level)
        if not damage.high:
            return 0
        if victim.ally:
            worth = self._hurt(victim, card.strikes * damage.mean, card.strikes * damage.high)
            return worth if card.is_area else NEVER
        if not victim.standing:
            return 0
        self._dealt += damage.mean
        dodged = min(victim.dodges, card.strikes)
        landing = card.strikes - dodged
        worth = victim.harm_worth(landing * damage.mean, landing * damage.sure) + dodged * min(damage.mean, 2)
        if self.book:
            victim.dodges -= dodged
            book_damage(victim, landing * damage.sure)
        # Thorns make a target worse, but never worse than doing nothing, or the fight would stall.
        return max(worth / 5, worth - CAUTION * card.strikes * backlash)

    def _hurt(self, ally: Unit, damage: float, at_worst: float) -> float:
        if not ally.standing or at_worst >= ally.left:
            return NEVER
        if self.book:
            ally.left -= damage
        return -_FRIENDLY_FIRE * damage

    def _affect(self, effect: Effect, amount: Spread, unit: Unit, aim: Unit, ap: int) -> float:
        board = self.board
        match effect.kind:
            case "damage":
                return self._hurt(unit, amount.mean, amount.high)
            case "heal":
                return self._heal(unit, self._healing(effect, amount, unit))
            case "overheat":
                return self._heat(unit, -unit.hazard if effect.amount_from == "clear" else effect.amount)
            case "light_trauma" | "heavy_trauma":
                lost = TRAUMA_COST / 2 + max(0, unit.health - unit.fighter.max_hp + TRAUMA_COST) / 2
                return self._hurt(unit, lost, TRAUMA_COST) if unit.ally else lost * unit.is_open
            case "apply" | "remove":
                now = board.state.clock.round
                worth = change_worth(board, self.user, unit, effect, amount.mean, self._rounds(effect), now)
                if self.book:
                    unit.promised += (effect.condition,)
                return worth
            case "pull":
                return self._bring(unit, self.user, ap)
            case "charge":
                return self._bring(self.user, aim, ap)
            case "push":
                crowds_it = not unit.ally and unit.is_open and unit.place == self.user.goes_to and unit.place
                return 2 if crowds_it and self.user.fighter.sheet.habit == "keep_away" else 0
        return 0

    def _rounds(self, effect: Effect) -> float:
        """Return for how many rounds' attacks a condition will be in force. It counts from the next phase."""
        this_round = 1 if self.option.beat < NORMAL and not self.after_moves else 0
        return HORIZON if effect.rounds is None else min(HORIZON, this_round + 0.8 * effect.rounds)

    def _healing(self, effect: Effect, amount: Spread, unit: Unit) -> float:
        if effect.amount_from == "wake":
            return 0 if unit.standing else max(0, unit.fighter.wakes_at - unit.left)
        if effect.amount_from:
            return self._dealt if effect.amount_from == "dealt" else self.user.fighter.overheat
        return amount.mean

    def _heal(self, unit: Unit, amount: float) -> float:
        fighter = unit.fighter
        if not unit.ally:
            return -amount
        if unit.standing:
            amount = min(amount, max(0, fighter.max_hp - unit.left))
            worth = amount * (1 if 2 * unit.left < fighter.max_hp else CAUTION / 2)
        else:
            # It would wake by itself in time, so the gain is the rounds that it wakes sooner.
            lacks = fighter.wakes_at - unit.left - 1  # the least that it regenerates
            rounds = min(HORIZON, min(amount, max(0, lacks)) / _REGENERATION)
            worth = rounds * (1 + FELLING * unit.output)
        if self.book:
            unit.left += amount
        guarding = unit is not self.user and self.user.fighter.sheet.habit == "guard"
        return 2 * worth if guarding else worth

    def _heat(self, unit: Unit, change: int) -> float:
        before, after = unit.hazard, max(0, unit.hazard + change)
        if self.book:
            unit.hazard = after
        burn = _burn(after) - _burn(before)
        if not unit.ally:
            return CAUTION * min(burn, max(0, unit.left - _burn(before))) if unit.is_open else 0
        if burn <= 0:
            return -CAUTION * burn + (FELLING * unit.output if before >= unit.left > after else 0)
        if not unit.standing or 2 * after >= unit.left:
            return NEVER
        options = self.board.hands[unit.fighter.id].options
        vents = any(effect.amount_from == "overheat" for option in options for effect in option.card.effects)
        return -burn * (CAUTION / 2 if vents else CAUTION)

    def _bring(self, moved: Unit, to: Unit, ap: int) -> float:
        """Return the worth of a pull or a charge: the better blows that its user can then strike."""
        board, user = self.board, self.user
        enemy = to if moved is user else moved
        if enemy.ally or not enemy.is_open or user.goes_to != user.place or moved.place == to.place:
            return 0
        if moved is enemy and enemy.left < enemy.health:
            return NEVER  # it would be pulled from under the blows that are declared at it
        hand = board.hands[user.fighter.id]
        gain = hand.rate(0) - hand.rate(board.apart(moved.place, to.place))
        at_once = self.option.beat < NORMAL
        if self.book and at_once:
            moved.place = moved.goes_to = to.place
        return 0 if user.fighter.sheet.habit == "keep_away" else gain * (1 + ap * at_once)

    def _lay(self, effect: Effect, amount: Spread, aim: Unit) -> float:
        board = self.board
        condition = board.force.catalogue.conditions.get(effect.condition)
        place = aim.goes_to if self.after_moves else aim.place
        if condition is None or place is None or (place.zone, effect.condition) in board.laid:
            return 0
        if self.book:
            board.laid.add((place.zone, effect.condition))
            if effect.kind == "apply" and _trigger_harm(board, condition, 1) > 0:
                board.shelled.add(place)
        lies_there = any(tag.condition == effect.condition for tag in board.state.zones[place.zone].tags)
        if effect.kind == "remove":
            return -zone_worth(board, place, condition, 1, HORIZON) if lies_there else 0
        hinders = {"attacking", "being_targeted"} & set(condition.forbids)
        if hinders and any(unit.left < unit.health and _is_in(unit, place.zone) for unit in board.enemies):
            return 0  # it would spoil the blows that are declared there
        return 0 if lies_there else zone_worth(board, place, condition, amount.mean, self._rounds(effect))

    def _summon(self, effect: Effect) -> float:
        """Summons call no more of them, and a side keeps few, or they would multiply without end."""
        board = self.board
        template = board.state.cards[effect.template].template
        standing = [ally.fighter for ally in board.allies if ally.standing]
        summons = board.summoning + sum(bool(fighter.summoned) for fighter in standing)
        members = sum(not fighter.summoned for fighter in standing)
        if template is None or self.user.fighter.summoned or summons >= _SUMMONS_EACH * members:
            return NEVER
        if self.book:
            board.summoning += 1
        output = template.sheet.ap * hand_of(board.simulation, template).rate(0)
        return 2 * output + template.hp / 2


def book_damage(enemy: Unit, damage: float) -> None:
    if enemy.left <= 0:
        enemy.spare_blows += 1
    enemy.left -= damage


def can_aim_at(board: Board, user: Unit, option: Option, aim: Unit) -> bool:
    """Whether a card that reaches this fighter would not lose it as a target."""
    card = option.card
    if card.target == "unconscious" and aim.standing:
        return False
    for zone, id_ in board.laid:
        condition = board.force.catalogue.conditions[id_]
        if condition.fits(card.closeness) and option.damage.mean:
            hides = "being_targeted" in condition.forbids and card.target != "zone" and _is_in(aim, zone)
            if hides or ("attacking" in condition.forbids and _is_in(user, zone)):
                return False
    if card.target == "zone":
        return True
    return not (board.has_conditions and is_hidden_from(board.force, user.fighter, aim.fighter, card.closeness))


def _trigger_harm(board: Board, condition: Condition, level: int) -> float:
    """Return the health that a condition's trigger takes from its target."""
    effects = (effect for effect in condition.effects if isinstance(effect, Effect) and effect.on == "target")
    return sum(board.trigger_harm(effect, level) for effect in effects)


def _is_in(unit: Unit, zone: str) -> bool:
    return unit.place is not None and unit.place.zone == zone


def _burn(overheat: int) -> int:
    """F11: return the damage that so much overheat does in the next few rounds."""
    return sum(max(0, overheat - round_) for round_ in range(HORIZON))
