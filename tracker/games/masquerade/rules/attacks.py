"""Chances, damage, bursts and kinds of wound (M5 to M11)."""

from tracker.engine.dice import Dice
from tracker.engine.questions import Roll, Ticks
from tracker.engine.state import ordered
from tracker.games.masquerade.rules.events import Blow
from tracker.games.masquerade.rules.health import helpless, in_play, penalty
from tracker.games.masquerade.rules.state import Declaration, Fighter, Options, State
from tracker.games.masquerade.rules.weapons import Weapon, WoundKind

D10 = Dice(1, 10)
MAX_BULLETS = 5


def blow(state: State, declaration: Declaration, victim: Fighter) -> Blow:
    """Return the terms of an attack's chance and damage against one victim."""
    attacker = state.fighters[declaration.who]
    weapon = state.cards[declaration.card]
    options = state.options
    ignored = options.burst_ignores if declaration.action == "burst" else None
    sheet = attacker.sheet
    return Blow(
        dexterity=sheet.dexterity,
        ability=0 if ignored in ("ability", "both") else sheet.rating(weapon.ability),
        dodge=0 if helpless(victim) and not options.helpless_dodge else victim.sheet.dexterity,
        penalty=penalty(attacker),
        bonus=declaration.bonus + attacker.bonus,
        force=weapon.table_damage if weapon.uses_table else sheet.strength,
        potence=0 if weapon.uses_table else sheet.potence,
        modifier=0 if ignored in ("weapon_modifier", "both") else weapon.modifier,
        soak=victim.sheet.soak,
        wound=wound_kind(weapon, attacker, victim, options),
    )


def hits(declaration: Declaration, chance: int, roll: int, options: Options) -> int:
    """Return how many times a roll hits: once at most, unless it is a burst."""
    natural = options.natural_rolls and roll in (1, 10)
    hit = roll == 1 if natural else roll <= chance
    if not hit:
        return 0
    if declaration.action != "burst":
        return 1
    bullets = chance if options.burst_hits == "chance" else chance - roll + 1
    return max(1, min(MAX_BULLETS, bullets))


def wound_kind(weapon: Weapon, attacker: Fighter, victim: Fighter, options: Options) -> WoundKind:
    """M11: return the kind of wound that the weapon deals. For claws, a vampire is not supernatural to a vampire."""
    if weapon.wound != "claws":
        return weapon.wound
    if attacker.sheet.kind == "mortal":
        return "medium"
    return options.vampire_claws if attacker.sheet.kind == victim.sheet.kind == "vampire" else "heavy"


def is_attack(declaration: Declaration) -> bool:
    return declaration.action in ("attack", "burst")


def roll_of(declaration: Declaration) -> Roll:
    return Roll(key=f"{declaration.id}/0/{D10}", topic="attack", who=declaration.who, about=declaration.id, dice=D10)


def victims_question(state: State, declaration: Declaration) -> Ticks | None:
    """Return the question of whom a burst or an explosive catches, or None for any other attack.

    Zones are not metres, so those in the target's zone are only proposed.
    """
    if declaration.action != "burst" and state.cards[declaration.card].kind != "explosive":
        return None
    target = state.fighters.get(declaration.target or "")
    zone = target.place if target else None
    exposed = [
        fighter
        for fighter in ordered(state.fighters)
        if fighter.id != declaration.who and in_play(fighter, state.options)
    ]
    proposed = tuple(fighter.id for fighter in exposed if fighter is target or (zone and fighter.place == zone))
    # The target first, then the others who are proposed.
    exposed.sort(key=lambda fighter: (fighter is not target, fighter.id not in proposed))
    return Ticks(
        key=f"{declaration.id}/victims",
        topic="victims",
        who=declaration.who,
        about=declaration.id,
        options=tuple(fighter.id for fighter in exposed),
        default=proposed,
    )
