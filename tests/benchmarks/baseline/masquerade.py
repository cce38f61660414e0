"""The baseline in Masquerade: strike the weakest who can be hurt, else reload."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from tracker.engine.hits import guard_of
from tracker.engine.readiness import is_limited
from tracker.engine.state import ordered
from tracker.games.masquerade.rules.attacks import D10, blow, hits, victims_question
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.health import helpless
from tracker.games.masquerade.rules.refusals import refusal
from tracker.games.masquerade.rules.state import Action, Declaration, Fighter, Options, State
from tracker.games.masquerade.rules.weapons import UNARMED, Weapon
from tracker.games.masquerade.views.hand import usable_cards
from tracker.games.masquerade.views.timeline import is_awaited

# A fighter with more actions than this in one slot passes the rest, so that every forecast ends soon.
MAX_ACTIONS = 20


def declare(simulation, who):
    unresolved = [declaration for declaration in simulation.state.declarations.values() if not declaration.done]
    for fighter in map(simulation.state.fighters.get, who):
        own = [declaration for declaration in unresolved if declaration.who == fighter.id]
        while is_awaited(simulation.state, fighter, own):
            own.append(replace(_choose_action(simulation.state, fighter, own), id=simulation.new_id()))
            simulation.declare(own[-1])


def _choose_action(state: State, fighter: Fighter, earlier: list[Declaration]) -> Declaration:
    """Return an action that the rules allow, after the fighter's `earlier` ones in this slot."""
    passing = Declaration(id="", who=fighter.id, action="pass")
    if len(earlier) >= MAX_ACTIONS:
        return passing
    if helpless(fighter):
        healing = replace(passing, action="heal")
        return passing if refusal(state, healing) else healing
    enemies = [
        other for other in ordered(state.fighters) if other.side != fighter.side and other.health and not other.fled
    ]
    enemies.sort(key=attrgetter("health"))
    weapons = [*(card for card in usable_cards(state, fighter) if card.is_weapon), state.cards[UNARMED.id]]
    loaded = [weapon for weapon in weapons if not _is_empty(fighter, weapon, earlier)]
    if attack := _best_attack(state, fighter, loaded, enemies):
        return attack
    reloading = {declaration.card for declaration in earlier if declaration.action == "reload"}
    empty = [weapon for weapon in weapons if weapon not in loaded and weapon.id not in reloading]
    if attack := _best_attack(state, fighter, empty, enemies):
        return replace(passing, action="reload", card=attack.card)
    return passing


def _is_empty(fighter: Fighter, weapon: Weapon, earlier: list[Declaration]) -> bool:
    """Whether the weapon has no shot left after the slot's earlier ones."""
    ammo = fighter.ammo(weapon)
    if ammo is None:
        return False
    shots = [other.action for other in earlier if other.card == weapon.id and other.action != "reload"]
    return ammo <= len(shots) or "burst" in shots


def _best_attack(state: State, fighter: Fighter, weapons: list[Weapon], enemies: list[Fighter]) -> Declaration | None:
    """Return the best attack on the first enemy whom any of the weapons can hurt without catching an ally."""
    force = force_of(state)
    for enemy in enemies:
        best, best_worth = None, 0
        for weapon in weapons:
            actions: tuple[Action, ...] = ("attack", "burst") if weapon.automatic else ("attack",)
            for action in actions:
                attack = Declaration(id="", who=fighter.id, action=action, card=weapon.id, target=enemy.id)
                victim = enemy
                if enemy.tags and action == "attack" and weapon.kind != "explosive":
                    victim = guard_of(force, state.fighters, fighter, enemy, weapon.closeness) or enemy
                numbers = blow(state, attack, victim)
                worth = numbers.damage * _hits_in_ten_rolls(action, numbers.chance, state.options)
                if worth > best_worth and _spares_allies(state, attack, victim) and _is_allowed(state, attack):
                    best, best_worth = attack, worth
        if best:
            return best
    return None


def _spares_allies(state: State, attack: Declaration, victim: Fighter) -> bool:
    area = victims_question(state, attack)
    side = state.fighters[attack.who].side
    return all(state.fighters[id_].side != side for id_ in (area.default if area else (victim.id,)))


def _is_allowed(state: State, attack: Declaration) -> bool:
    """Whether conditions and the weapon's limits allow the attack, if the weapon is loaded."""
    restricted = force_of(state).catalogue.bans or is_limited(state.cards[attack.card])
    return not restricted or refusal(state, attack) in (None, "no_ammo")


@lru_cache(maxsize=256)
def _hits_in_ten_rolls(action: Action, chance: int, options: Options) -> int:
    attack = Declaration(id="", who="", action=action)
    return sum(hits(attack, chance, roll, options) for roll in range(1, D10.sides + 1))
