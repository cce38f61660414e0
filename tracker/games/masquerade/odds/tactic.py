"""How the program plays Masquerade: free powers that pay for their blood, then the action that is worth most.

A side declares fighter by fighter on one board, so each knows what the earlier ones will do, and no blow is wasted.
"""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from tracker.engine.readiness import is_limited
from tracker.engine.state import ordered
from tracker.games.masquerade.odds.board import Board, Unit, can_rise, weapons_of
from tracker.games.masquerade.odds.worth import Appraisal
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.health import helpless
from tracker.games.masquerade.rules.refusals import refusal
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.games.masquerade.rules.strikes import is_strike
from tracker.games.masquerade.rules.turns import is_free, turns_left
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.games.masquerade.views.hand import usable_cards
from tracker.games.masquerade.views.timeline import is_awaited
from tracker.odds.appraisal import HORIZON
from tracker.odds.simulation import Simulation

# A fighter with more actions than this in one slot passes the rest, so that every forecast ends soon.
MAX_ACTIONS = 20
_SHORTLIST = 6  # so many of the enemies whom a card can affect are weighed for it, and so many allies
_MOST_FREE_POWERS = 3  # in one turn
_EMPTYING = 0.7  # what is left of a burst's worth, since a reload must follow
_AT_CLOSE_QUARTERS = 0.2  # what one who keeps away makes of a melee attack


def fights_on(fighter: Fighter) -> bool:
    """Return whether the fighter can still attack. Whoever can act can, if only with bare hands."""
    return not helpless(fighter) and not fighter.fled


def unused_cards(state: State, fighter: Fighter) -> list[str]:
    """Return the ids of the fighter's powers that have only a text."""
    return [card.id for card in usable_cards(state, fighter) if card.power and not card.effects]


def is_outdated(state: State, declaration: Declaration) -> bool:
    """Return whether it is aimed at an enemy who is out of the fight, and cannot heal back into it."""
    target = state.fighters.get(declaration.target or "")
    if target is None or target.side == state.fighters[declaration.who].side:
        return False
    return target.fled or (helpless(target) and not can_rise(target))


def finish_round(simulation: Simulation[State]) -> Iterator[None]:
    """Play out the round, yielding after each slot. What is declared already stands."""
    while slots := turns_left(simulation.state):
        initiative, members = next(iter(slots.items()))
        simulation.set(declarations=_still_counting(simulation.state))
        for side in dict.fromkeys(fighter.side for fighter in members):
            declare(simulation, [fighter.id for fighter in members if fighter.side == side])
        simulation.resolve(initiative)
        yield


def declare(simulation: Simulation[State], who: Collection[str], unseen: Collection[str] = ()) -> None:
    """Declare all that these fighters of one side have yet to, the earliest slot first."""
    state = simulation.state
    waiting = [declaration for declaration in state.declarations.values() if not declaration.done]
    fighters = [fighter for fighter in ordered(state.fighters) if fighter.id in who]
    board = None
    for fighter in sorted(fighters, key=lambda fighter: -fighter.initiative):
        own = [declaration for declaration in waiting if declaration.who == fighter.id]
        used: list[str] = []
        while is_awaited(simulation.state, simulation.state.fighters[fighter.id], own):
            board = board or _board(simulation, fighter.side, unseen)
            turn = _Turn(board, simulation.state, board.units[fighter.id], own)
            power = turn.free_power(used)
            action = replace(power or turn.action(), id=simulation.new_id())
            simulation.declare(action)
            if power:
                used.append(power.card)
                board = None  # it has taken effect
            else:
                own.append(action)
                _book(board, simulation.state, action)


def _board(simulation: Simulation[State], side: str, unseen: Collection[str]) -> Board:
    """Return the side's board, with what it has declared already. It never reads another side's declarations."""
    board = Board(simulation, side, unseen)
    for declaration in simulation.state.declarations.values():
        user = board.units.get(declaration.who)
        if user and user.ally and not declaration.done:
            _book(board, simulation.state, declaration)
    return board


def _book(board: Board, state: State, declaration: Declaration) -> None:
    if is_strike(declaration) or declaration.action == "heal":
        Appraisal(board, state, declaration, book=True).worth()


class _Turn:
    """The choice of one action, after the fighter's `earlier` ones in this slot."""

    def __init__(self, board: Board, state: State, unit: Unit, earlier: list[Declaration]) -> None:
        self.board = board
        self.state = state
        self.unit = unit
        self.fighter = state.fighters[unit.fighter.id]
        self.earlier = earlier
        self.passing = Declaration(id="", who=self.fighter.id, action="pass")
        self.powers = [card for card in usable_cards(state, self.fighter) if card.power and card.effects]

    def free_power(self, used: list[str]) -> Declaration | None:
        """Return the best free power that pays for itself, other than those `used` in this turn."""
        if not self.board.enemies or len(used) >= _MOST_FREE_POWERS:
            return None
        free = (card for card in self.powers if card.power and card.power.free and card.id not in used)
        return self._best([choice for card in free for choice in self._uses_of(card)])

    def action(self) -> Declaration:
        """Return the best action that the rules allow."""
        if len(self.earlier) >= MAX_ACTIONS:
            return self.passing
        healing = replace(self.passing, action="heal")
        if helpless(self.fighter):
            return self._best([(1, healing)]) or self.passing
        choices = [choice for weapon in weapons_of(self.state, self.fighter) for choice in self._attacks_with(weapon)]
        for card in self.powers:
            if card.power and not card.power.free:
                choices += self._uses_of(card)
        if self.fighter.wounds.light and self.fighter.blood:
            choices.append((self._worth(healing), healing))
        return self._best(self._by_habit(choices)) or self.passing

    def _attacks_with(self, weapon: Weapon) -> list[tuple[float, Declaration]]:
        attack = replace(self.passing, action="attack", card=weapon.id)
        choices = self._aimed(attack, self._targets())
        if weapon.automatic:
            bursts = self._aimed(replace(attack, action="burst"), self._targets())
            spends = weapon.magazine and self.fighter.ammo(weapon) != 1
            choices += [(worth * (_EMPTYING if spends else 1), burst) for worth, burst in bursts]
        if weapon.closeness == "close" and self.fighter.sheet.habit == "keep_away":
            choices = [(worth * _AT_CLOSE_QUARTERS, choice) for worth, choice in choices]
        if not (choices and _is_empty(self.fighter, weapon, self.earlier)):
            return choices
        if any(other.action == "reload" and other.card == weapon.id for other in self.earlier):
            return []
        shots = min(HORIZON, weapon.magazine or 1)  # over which the reload's action is spread
        return [(max(worth for worth, _choice in choices) * shots / (shots + 1), replace(attack, action="reload"))]

    def _uses_of(self, card: Weapon) -> list[tuple[float, Declaration]]:
        use = replace(self.passing, action="power", card=card.id)
        if card.power and card.power.target == "self":
            return [(self._worth(use), use)]
        allies = [] if card.damage_effect else sorted(self.board.allies, key=lambda ally: ally.fighter.health)
        return self._aimed(use, self._targets()) + self._aimed(use, allies)

    def _targets(self) -> list[Unit]:
        rising = [unit for unit in self.board.units.values() if not unit.ally and can_rise(unit.fighter)]
        return sorted([*self.board.targets_of(self.unit), *rising], key=lambda enemy: not enemy.is_open)

    def _aimed(self, draft: Declaration, units: list[Unit]) -> list[tuple[float, Declaration]]:
        """Return the draft aimed at each of the first few on whom it is worth anything."""
        found = []
        card = self.state.cards[draft.card]
        for unit in units:
            if not unit.ally and self.board.force.forbidding(unit.fighter, "being_targeted", card.closeness):
                continue
            aimed = replace(draft, target=unit.fighter.id)
            if (worth := self._worth(aimed)) > 0:
                found.append((worth, aimed))
                if len(found) == _SHORTLIST:
                    break
        return found

    def _by_habit(self, choices: list[tuple[float, Declaration]]) -> list[tuple[float, Declaration]]:
        """Leave out what is aimed at other enemies than the first of its habit's whom it can affect."""
        if not self.board.has_a_pick(self.unit):
            return choices
        allowed = [(worth, choice) for worth, choice in choices if refusal(self.state, choice) is None]
        aimed_at = {choice.target for _worth, choice in allowed}
        enemies = [enemy.fighter.id for enemy in self._targets() if enemy.fighter.id in aimed_at]
        return [(worth, choice) for worth, choice in allowed if choice.target not in enemies[1:]]

    def _worth(self, draft: Declaration) -> float:
        return Appraisal(self.board, self.state, draft).worth()

    def _best(self, choices: list[tuple[float, Declaration]]) -> Declaration | None:
        ranked = sorted(choices, key=lambda choice: -choice[0])
        return next((choice for worth, choice in ranked if worth > 0 and refusal(self.state, choice) is None), None)


def _still_counting(state: State) -> dict[str, Declaration]:
    """Return the declarations that the rules still read: those waiting, those of limited cards, and first turns.

    With many of the GM's extra actions, looking through all that were taken would be most of the work.
    """
    has_extra_actions = "actions" in force_of(state).catalogue.modifiers
    kept = {}
    acted = set()
    for id_, declaration in state.declarations.items():
        if not declaration.done or (declaration.card and is_limited(state.cards[declaration.card])):
            kept[id_] = declaration
        elif has_extra_actions and declaration.who not in acted and not is_free(state, declaration):
            acted.add(declaration.who)
            kept[id_] = declaration
    return kept


def _is_empty(fighter: Fighter, weapon: Weapon, earlier: list[Declaration]) -> bool:
    """Whether the weapon has no shot left after the slot's earlier ones."""
    ammo = fighter.ammo(weapon)
    if ammo is None:
        return False
    shots = [other.action for other in earlier if other.card == weapon.id and other.action != "reload"]
    return ammo <= len(shots) or "burst" in shots
