"""How the forecast plays Masquerade: strike the weakest who can be hurt, else reload."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from tracker.engine.state import ordered
from tracker.games.masquerade.odds.exact import caught
from tracker.games.masquerade.rules.attacks import D10, blow, hits
from tracker.games.masquerade.rules.health import helpless
from tracker.games.masquerade.rules.state import Action, Declaration, Fighter, Options, State
from tracker.games.masquerade.rules.turns import turns_left
from tracker.games.masquerade.rules.weapons import UNARMED
from tracker.odds.simulation import Simulation


def fights_on(fighter: Fighter) -> bool:
    """Return whether the fighter can still attack. Whoever can act can, if only with bare hands."""
    return not helpless(fighter) and not fighter.fled


def finish_round(simulation: Simulation[State]) -> Iterator[None]:
    """Play out the round, yielding after each slot. What is declared already stands."""
    while slots := turns_left(simulation.state):
        state = simulation.state
        initiative, members = next(iter(slots.items()))
        # With many extra actions, looking through those already taken would be most of the work.
        simulation.set(
            declarations={id_: declaration for id_, declaration in state.declarations.items() if not declaration.done}
        )
        declared = {declaration.who for declaration in simulation.state.declarations.values()}
        for fighter in members:
            if fighter.id not in declared:
                choice = replace(_choose_action(state, fighter), id=simulation.new_id())
                if not simulation.declare(choice):
                    simulation.declare(Declaration(id=choice.id, who=fighter.id, action="pass"))
        simulation.resolve(initiative)
        yield


def _choose_action(state: State, fighter: Fighter) -> Declaration:
    if helpless(fighter):
        return Declaration(id="", who=fighter.id, action="heal")
    enemies = [
        other for other in ordered(state.fighters) if other.side != fighter.side and other.health and not other.fled
    ]
    enemies.sort(key=attrgetter("health"))
    weapons = (*fighter.sheet.cards, UNARMED.id)
    empty = [weapon for weapon in weapons if fighter.ammo(state.cards[weapon]) == 0]
    if attack := _best_attack(state, fighter, [weapon for weapon in weapons if weapon not in empty], enemies):
        return attack
    if attack := _best_attack(state, fighter, empty, enemies):
        return Declaration(id="", who=fighter.id, action="reload", card=attack.card)
    return Declaration(id="", who=fighter.id, action="pass")


def _best_attack(state: State, fighter: Fighter, weapons: list[str], enemies: list[Fighter]) -> Declaration | None:
    """Return the best attack on the first enemy whom any of the weapons can hurt without catching an ally."""
    for enemy in enemies:
        best, best_worth = None, 0
        for weapon in weapons:
            actions: tuple[Action, ...] = ("attack", "burst") if state.cards[weapon].automatic else ("attack",)
            for action in actions:
                attack = Declaration(id="", who=fighter.id, action=action, card=weapon, target=enemy.id)
                numbers = blow(state, attack, enemy)
                worth = numbers.damage * _hits_in_ten_rolls(action, numbers.chance, state.options)
                if worth > best_worth and all(
                    state.fighters[id_].side != fighter.side for id_ in caught(state, attack)
                ):
                    best, best_worth = attack, worth
        if best:
            return best
    return None


@lru_cache(maxsize=256)
def _hits_in_ten_rolls(action: Action, chance: int, options: Options) -> int:
    attack = Declaration(id="", who="", action=action)
    return sum(hits(attack, chance, roll, options) for roll in range(1, D10.sides + 1))
