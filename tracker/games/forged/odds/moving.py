"""Whether a Forged fighter moves, and where: to strike harder, to keep away, to guard, or out of harm's way."""

from typing import NamedTuple

from tracker.engine.state import Place
from tracker.games.forged.odds.board import Board, Unit
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.conditions import steps_of
from tracker.games.forged.rules.declaring import cost
from tracker.games.forged.rules.movement import steps_from, towards
from tracker.games.forged.rules.state import Declaration
from tracker.odds.appraisal import HORIZON, rounds_left, worth_to
from tracker.odds.board import FAR

_BETTER = 1.1  # a move must beat staying by this much, since its plays can lose their targets


class Move(NamedTuple):
    draft: Declaration
    end: Place


class _Legs(NamedTuple):
    """The fighter's best movement card."""

    card: Card
    cost: int
    steps: int


def choose_move(board: Board, unit: Unit, ap: int, targets: list[Unit]) -> Move | None:
    """Return the move that the fighter should make, if any. `targets` are the enemies in its order of choice."""
    here = unit.place
    if here is None or not targets:
        return None
    habit = unit.fighter.sheet.habit
    quarry = _quarry(board, unit, targets)
    in_harms_way = board.has_conditions and _ground_worth(board, unit, here) < -unit.output / 2
    if quarry.place == here and habit not in ("guard", "keep_away") and not in_harms_way:
        return None
    legs = _legs(board, unit, ap)
    if legs is None:
        return None
    if ward := board.ward_of(unit):
        return _pursuit(board, unit, legs, ward) if ward.goes_to != here else None
    nearest = min(board.apart(here, enemy.place) for enemy in targets)
    if habit == "keep_away" and nearest < max(1, len(board.hands[unit.fighter.id].rates)):
        return _retreat(board, unit, legs, nearest) if nearest <= 1 else None
    move = _pursuit(board, unit, legs, quarry)
    if move and _is_worth_closing(board, unit, ap, legs, move, quarry):
        return _held_back(board, unit, legs, move) if _runs_ahead(board, unit, move) else move
    return _escape(board, unit, legs, quarry) if in_harms_way else None


def _quarry(board: Board, unit: Unit, targets: list[Unit]) -> Unit:
    """Return the enemy to close with: its habit's pick, or else the nearest who is not yet bound to fall."""
    here = unit.place
    open_ = [enemy for enemy in targets if enemy.is_open and board.apart(here, enemy.place) < FAR] or targets
    return open_[0] if board.has_a_pick(unit) else min(open_, key=lambda enemy: board.apart(here, enemy.place))


def _legs(board: Board, unit: Unit, ap: int) -> _Legs | None:
    state = board.state
    for card in board.hands[unit.fighter.id].moves:
        draft = Declaration(id="", who=unit.fighter.id, card=card.id)
        price = cost(state, draft)
        if price <= ap and board.allows(draft):
            return _Legs(card, price, steps_of(state, unit.fighter, card))
    return None


def _pursuit(board: Board, unit: Unit, legs: _Legs, other: Unit) -> Move | None:
    if unit.place is None or other.goes_to is None:
        return None
    key = (unit.place, other.goes_to, legs.steps, unit.fighter.sheet.flies)
    memo = board.simulation.memo
    if key not in memo:
        memo[key] = towards(board.state, *key)
    end = memo[key]
    if end == unit.place or end in board.shelled:
        return None
    draft = Declaration(id="", who=unit.fighter.id, card=legs.card.id, target=other.fighter.id)
    return Move(draft, end)


def _is_worth_closing(board: Board, unit: Unit, ap: int, legs: _Legs, move: Move, quarry: Unit) -> bool:
    """Compare the damage of the next few rounds from here with that of closing in, whose moves cost AP."""
    hand = board.hands[unit.fighter.id]
    if not hand.rates:
        return False
    apart = board.apart(unit.place, quarry.place)
    if not hand.rate(apart) or not _can_hurt_from(board, unit, quarry, apart):
        return True
    if hand.rate(apart) >= hand.rates[0]:
        return False
    full_ap = max(ap, unit.fighter.sheet.ap)
    staying = HORIZON * full_ap * hand.rate(apart)
    closing = 0.0
    for _round in range(HORIZON):
        moves = hand.rate(apart) < hand.rates[0]
        apart = max(0, apart - legs.steps * moves)
        closing += (full_ap - legs.cost * moves) * hand.rate(apart)
    if board.has_conditions and unit.place:
        staying += _ground_worth(board, unit, unit.place)
        closing += _ground_worth(board, unit, move.end) / 2
    return closing > _BETTER * staying


def _runs_ahead(board: Board, unit: Unit, move: Move) -> bool:
    """Whether a long move would leave it alone, ahead of slower allies, among enemies who can fell it."""
    if board.apart(unit.place, move.end) < 2 or board.has_a_pick(unit):
        return False
    others = [ally for ally in board.allies if ally.standing and ally is not unit]
    for ally in others:
        moves = board.hands[ally.fighter.id].moves
        if board.apart(ally.place, move.end) <= (moves[0].steps if moves else 0):
            return False
    return bool(others) and sum(enemy.output for enemy in board.enemies if enemy.place == move.end) >= unit.left


def _held_back(board: Board, unit: Unit, legs: _Legs, move: Move) -> Move | None:
    assert unit.place
    return _step(unit, legs, towards(board.state, unit.place, move.end, 1, unit.fighter.sheet.flies))


def _can_hurt_from(board: Board, unit: Unit, quarry: Unit, apart: int) -> bool:
    """Whether its shots are of any use: smoke may forbid them, and armour stop them."""
    if not (board.has_conditions and apart):
        return True
    force = board.force
    if force.forbidding(unit.fighter, "attacking", "distant"):
        return False
    if force.forbidding(quarry.fighter, "being_targeted", "distant"):
        return False
    armour = force.total(quarry.fighter, "armour", "distant")
    shots = (option for option in board.hands[unit.fighter.id].options if option.reach >= apart)
    return any(option.card.pierces or option.damage.mean > armour for option in shots)


def _retreat(board: Board, unit: Unit, legs: _Legs, nearest: int) -> Move | None:
    """Go as far from the enemies as the fighter can while it still reaches one, if that is farther than now."""
    reach = max(1, len(board.hands[unit.fighter.id].rates) - 1)

    def room(place: Place) -> int:
        return min(board.apart(place, enemy.place) for enemy in board.enemies)

    farther = [place for place in _within(board, unit, legs) if nearest < room(place) <= reach]
    best = max(farther, key=lambda place: (room(place), _ground_worth(board, unit, place)), default=None)
    return _step(unit, legs, best)


def _escape(board: Board, unit: Unit, legs: _Legs, quarry: Unit) -> Move | None:
    """Leave a harmful zone, if the harm is more than the damage that leaving gives up."""
    hand = board.hands[unit.fighter.id]

    def worth(place: Place) -> float:
        output = unit.fighter.sheet.ap * hand.rate(board.apart(place, quarry.place))
        price = 0 if place == unit.place else legs.cost * hand.rate(0)
        return HORIZON * output + _ground_worth(board, unit, place) - price

    best = max(_within(board, unit, legs), key=worth, default=None)
    return None if best == unit.place else _step(unit, legs, best)


def _within(board: Board, unit: Unit, legs: _Legs) -> list[Place]:
    """Return the places that one move can reach, its own first. Only a flier takes to the air."""
    assert unit.place
    flies = unit.fighter.sheet.flies
    steps = steps_from(board.state, unit.place, flies)
    near = (place for place, count in steps.items() if count <= legs.steps and place not in board.shelled)
    return [place for place in near if flies or not place.air]


def _step(unit: Unit, legs: _Legs, place: Place | None) -> Move | None:
    if place is None:
        return None
    return Move(Declaration(id="", who=unit.fighter.id, card=legs.card.id, place=place), place)


def _ground_worth(board: Board, unit: Unit, place: Place) -> float:
    """Return what the triggers that lie on a zone are worth to one who stays there."""
    conditions = board.force.catalogue.conditions
    now = board.state.clock.round
    tags = (tag for tag in board.state.zones[place.zone].tags if tag.condition in conditions)
    acting = (tag for tag in tags if conditions[tag.condition].when)
    return sum(worth_to(board, unit, conditions[tag.condition], tag.level, rounds_left(tag, now)) for tag in acting)
