"""How the program plays Forged: each fighter settles its move, then plays what is worth most for its AP.

A side declares fighter by fighter on one board, so each knows what the earlier ones will do, and no blow is wasted.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.readiness import is_limited
from tracker.engine.state import ordered
from tracker.games.forged.odds.board import Board, Unit
from tracker.games.forged.odds.moving import choose_move
from tracker.games.forged.odds.options import Option, held, is_usable
from tracker.games.forged.odds.worth import Appraisal, book_damage, can_aim_at
from tracker.games.forged.rules.cards import NORMAL, SLOW
from tracker.games.forged.rules.declaring import is_newly_summoned, is_played
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import is_move
from tracker.games.forged.rules.phases import next_beat
from tracker.games.forged.rules.state import Declaration, State
from tracker.odds.simulation import Simulation

_SHORTLIST = 4  # of the enemies in reach, and of the allies, so many are weighed for a card
_TRIFLE = 0.5  # a play that is no attack must be worth more than this


class _Play(NamedTuple):
    option: Option
    aim: Unit
    late: bool
    worth: float


def fights_on(fighter: Fighter) -> bool:
    return fighter.conscious and not fighter.fled


def finish_round(simulation: Simulation[State]) -> Iterator[None]:
    """Play out the round, yielding after each phase.

    If no phase has resolved yet, everyone first spends the AP that they have left. What is declared already stands.
    """
    state = simulation.state
    if state.clock.beat is None:
        for side in ordered(state.sides):
            declare(simulation, [fighter.id for fighter in state.fighters.values() if fighter.side == side.id])
    while (beat := next_beat(simulation.state)) is not None:
        simulation.resolve(beat)
        yield


def declare(simulation: Simulation[State], who: Collection[str], unseen: Collection[str] = ()) -> None:
    """Spend the AP of these fighters of one side. The nearest to the enemy go first, as they have the least choice."""
    state = simulation.state
    fighters = (state.fighters[id_] for id_ in who)
    able = [fighter for fighter in fighters if fights_on(fighter) and not is_newly_summoned(state, fighter)]
    if state.clock.beat is not None:  # in mid-round, only those who have declared nothing at all
        acted = {declaration.who for declaration in state.declarations.values()}
        able = [fighter for fighter in able if fighter.id not in acted]
    if not able:
        return
    board = Board(simulation, able[0].side, unseen)
    if not board.enemies:
        return
    declared = _book_declared(board)
    places = {enemy.place for enemy in board.enemies}
    able.sort(key=lambda fighter: (min([board.apart(fighter.place, place) for place in places]), fighter.order))
    for fighter in able:
        if not board.force.forbidding(fighter, "acting"):
            _Turn(board, board.units[fighter.id], fighter.id in declared).play()


def unused_cards(state: State, fighter: Fighter) -> Iterator[str]:
    """Yield the fighter's cards and consumables that have only a text."""
    return (card.id for _action, card, _supply in held(state, fighter) if not is_usable(card))


def _book_declared(board: Board) -> set[str]:
    """Enter what the side has declared already on the board, and return who has. It never reads another side's."""
    declared = set()
    for declaration in board.state.declarations.values():
        user = board.units.get(declaration.who)
        if user is None or not user.ally or declaration.done or not is_played(declaration):
            continue
        declared.add(declaration.who)
        aim = board.units.get(declaration.target or declaration.who)
        if is_move(board.state, declaration):
            user.goes_to = declaration.place or (aim or user).place
            continue
        if declaration.place:
            aim = next((unit for unit in board.units.values() if unit.place == declaration.place), None)
        options = board.hands[declaration.who].options
        option = next((option for option in options if option.card.id == declaration.card), None)
        if aim and option:
            Appraisal(board, user, option, declaration.late, book=True).worth(aim, 0)
    return declared


class _Turn:
    """One fighter's declarations."""

    def __init__(self, board: Board, unit: Unit, has_declared: bool) -> None:
        self.board = board
        self.unit = unit
        self.has_declared = has_declared
        self.ap = unit.fighter.ap
        self.targets = board.targets_of(unit)
        self.supplies = {option: option.supply for option in board.hands[unit.fighter.id].options}
        self.moves = False
        self.pursuit: Declaration | None = None  # of an enemy, until a blow has been held for after it
        self.has_struck = False

    def play(self) -> None:
        self._move()
        while play := self._best_play():
            self._declare(play)

    def _move(self) -> None:
        board, unit = self.board, self.unit
        move = choose_move(board, unit, self.ap, self.targets)
        if move is None or self._has_slow_work():
            return
        simulation = board.simulation
        draft = replace(move.draft, id=simulation.new_id())
        if simulation.declare(draft):
            if draft.target and not board.units[draft.target].ally:
                self.pursuit = draft
            self.ap = simulation.state.fighters[unit.fighter.id].ap
            self.moves = True
            unit.goes_to = move.end
            self.supplies = {option: count for option, count in self.supplies.items() if option.beat != SLOW}

    def _pursue(self, victim: Unit) -> None:
        """Follow the victim of the first held blow rather than another who stands there: the two may part."""
        pursuit, self.pursuit = self.pursuit, None
        if pursuit and pursuit.target:
            quarry = self.board.units[pursuit.target]
            if quarry is not victim and quarry.goes_to == victim.goes_to:
                self.board.simulation.redirect(pursuit, victim.fighter.id)

    def _has_slow_work(self) -> bool:
        """F4: whether a slow card, which rules a move out, is worth more for its AP than the fighter's best blows."""
        rate = self.board.hands[self.unit.fighter.id].rate(0)
        slow = (option for option in self.supplies if option.beat == SLOW and option.cost <= self.ap)
        plays = filter(None, map(self._best_aim, slow))
        return any(play.worth > rate * max(1, play.option.cost) and self._is_allowed(play) for play in plays)

    def _best_play(self) -> _Play | None:
        """Return the play that is worth most for its AP, counting those that it would leave with no use."""
        plays = [play for option in self.supplies if option.cost <= self.ap and (play := self._best_aim(option))]
        if len(plays) < 2:
            return plays[0] if plays else None
        cheapest = min([play.option.cost or self.ap for play in plays])

        def for_its_ap(play: _Play) -> float:
            cost = play.option.cost
            return play.worth / (self.ap if cost and self.ap - cost < cheapest else cost or 0.01)

        return max(plays, key=for_its_ap)

    def _best_aim(self, option: Option) -> _Play | None:
        board = self.board
        if option.card.gives_ap and not option.damage.mean and (self.ap > option.cost or not self.has_struck):
            return None  # more AP are for one who has put its own to use
        if option.is_plain and not board.has_conditions:
            return self._plain_blow(option)
        best = None
        least = 0 if option.damage.mean else _TRIFLE
        for aim, late in self._aims(option):
            worth = Appraisal(board, self.unit, option, late).worth(aim, self.ap - option.cost)
            if worth > (best.worth if best else least):
                best = _Play(option, aim, late, worth)
                if not aim.ally and aim.is_open and board.has_a_pick(self.unit):
                    break
        return best

    def _plain_blow(self, option: Option) -> _Play | None:
        """With no conditions about, a blow goes to the first enemy in reach who needs it. This is only quicker."""
        spare = None
        for enemy in self.targets:
            is_better = enemy.left > 0 or not spare or enemy.spare_blows < spare[0].spare_blows
            if is_better and (late := self._timing(option, enemy)) is not None:
                spare = enemy, late
                if enemy.left > 0:
                    break
        if spare is None:
            return None
        return _Play(option, *spare, spare[0].harm_worth(option.damage.mean, option.damage.sure))

    def _aims(self, option: Option) -> list[tuple[Unit, bool]]:
        """Return the few fighters whom a card might be aimed at, each with whether it must wait for the move."""
        board, card = self.board, option.card
        if card.target == "self":
            waits = self.moves and option.beat == NORMAL and card.is_area
            return [(self.unit, False), (self.unit, True)] if waits else [(self.unit, False)]
        if card.target == "unconscious":
            return self._in_reach(option, [ally for ally in board.allies if not ally.standing])
        aims = self._in_reach(option, [enemy for enemy in self.targets if enemy.is_open])
        aims = aims or self._in_reach(option, sorted(self.targets, key=lambda enemy: enemy.spare_blows))
        if not option.damage.mean:
            aims += self._in_reach(option, [self.unit])
            others = (ally for ally in board.allies if ally is not self.unit)
            aims += self._in_reach(option, sorted(others, key=lambda ally: ally.left / ally.fighter.sheet.max_hp))
        return aims

    def _in_reach(self, option: Option, units: list[Unit]) -> list[tuple[Unit, bool]]:
        """Return the first few that the card reaches; for an area, one in each place."""
        found: list[tuple[Unit, bool]] = []
        is_area = option.card.is_area
        for unit in units:
            if is_area and any(other.place == unit.place for other, _late in found):
                continue
            late = self._timing(option, unit)
            if late is not None and can_aim_at(self.board, self.unit, option, unit):
                found.append((unit, late))
                if len(found) == _SHORTLIST:
                    break
        return found

    def _timing(self, option: Option, aim: Unit) -> bool | None:
        """F5: return False if the card reaches in its own phase, True if only after the move, and None if never."""
        apart, unit = self.board.apart, self.unit
        if apart(unit.place, aim.goes_to if option.beat == SLOW else aim.place) <= option.reach:
            return False
        if self.moves and option.beat == NORMAL and apart(unit.goes_to, aim.goes_to) <= option.reach:
            return True
        return None

    def _draft(self, play: _Play) -> Declaration:
        option, aim = play.option, play.aim
        at_zone = option.card.target == "zone"
        return Declaration(
            id=self.board.simulation.new_id(),
            who=self.unit.fighter.id,
            action=option.action,
            card=option.card.id,
            target=None if at_zone or option.card.target == "self" else aim.fighter.id,
            place=(aim.goes_to if play.late or option.beat == SLOW else aim.place) if at_zone else None,
            late=play.late,
        )

    def _is_allowed(self, play: _Play) -> bool:
        board, option = self.board, play.option
        untroubled = not (board.has_conditions or self.has_declared or is_limited(option.card))
        return (untroubled and option.is_plain and board.state.clock.beat is None) or board.allows(self._draft(play))

    def _declare(self, play: _Play) -> None:
        board, option = self.board, play.option
        simulation = board.simulation
        if not (self._is_allowed(play) and simulation.declare(self._draft(play))):
            del self.supplies[option]
            return
        self.ap = simulation.state.fighters[self.unit.fighter.id].ap
        if option.is_plain and not board.has_conditions:
            book_damage(play.aim, option.damage.sure)
        else:
            Appraisal(board, self.unit, option, play.late, book=True).worth(play.aim, self.ap)
        if play.late and not play.aim.ally:
            self._pursue(play.aim)
        self.has_struck |= option.damage.mean > 0
        self.supplies[option] -= 1
        if not self.supplies[option]:
            del self.supplies[option]
