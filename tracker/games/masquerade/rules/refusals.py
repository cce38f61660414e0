"""Why an action is refused when it is declared, or dropped when its slot comes (M4, C5, C11, C13)."""

from collections import Counter

from msgspec.structs import replace

from tracker.engine.in_force import Active
from tracker.engine.readiness import forbidden_by, is_hidden_from, is_ready, is_withheld
from tracker.games.masquerade.rules.attacks import is_attack
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.health import in_play
from tracker.games.masquerade.rules.state import Action, Declaration, Fighter, State
from tracker.games.masquerade.rules.strikes import attacks, is_strike
from tracker.games.masquerade.rules.turns import actions_left, is_free
from tracker.games.masquerade.rules.weapons import Power, Weapon

HEALED_IN_A_FIGHT = 2

_HEALING = Power(blood=1)
_NO_PRICE = Power()


def refusal(state: State, declaration: Declaration) -> str | None:
    """M4: return the first reason why a declaration is against the rules, or None."""
    fighter = state.fighters[declaration.who]
    own = [other for other in state.declarations.values() if other.who == fighter.id and other.id != declaration.id]
    waiting = [other for other in own if not other.done]
    if not fighter.health or (fighter.health == 1 and declaration.action not in ("heal", "pass")):
        return "cannot_act"
    if fighter.fled:
        return "fled"
    if declaration.card and is_withheld(force_of(state), fighter, declaration.card):
        return "not_granted"
    if reason := _certificate_refusal(state, fighter, declaration):
        return reason
    if forbidding(state, declaration):
        return "forbidden"
    if is_strike(declaration) and not is_ready(state, declaration, (other for other in own if is_strike(other))):
        return "not_ready"
    if len(waiting) >= actions_left(state, fighter) and not is_free(state, declaration):
        return "already_acted"
    if is_strike(declaration) and (reason := _aim_refusal(state, fighter, declaration)):
        return reason
    if is_attack(declaration):
        return _weapon_refusal(state, fighter, declaration, waiting)
    return _price_refusal(state, fighter, declaration, waiting)


def suits_action(card: Weapon, action: Action) -> bool:
    """Whether a card is what an action needs: a power to use, or a weapon to attack with or to reload."""
    return card.power is not None and card.playable if action == "power" else card.is_weapon


def forbidding(state: State, declaration: Declaration) -> Active | None:
    """C5: return the condition that forbids a declaration, if one does."""
    force = force_of(state)
    fighter = state.fighters[declaration.who]
    if attacks(state, declaration):
        return forbidden_by(force, fighter, "attacking", state.cards[declaration.card].closeness)
    return forbidden_by(force, fighter, None, None)


def _certificate_refusal(state: State, fighter: Fighter, declaration: Declaration) -> str | None:
    """M20: only its holder can use a numbered certificate."""
    card = state.cards.get(declaration.card)
    if card is None or not card.unique:
        return None
    if card.id not in fighter.sheet.cards:
        return "spent" if card.spent else "not_granted"
    return "not_reloadable" if declaration.action == "reload" and card.is_expendable else None


def _aim_refusal(state: State, fighter: Fighter, declaration: Declaration) -> str | None:
    card = state.cards[declaration.card]
    target = state.fighters.get(declaration.target or fighter.id)
    if target is None or not in_play(target, state.options):
        return "no_target"
    if card.power and card.power.target == "self" and target is not fighter:
        return "self_only"
    return "target_hidden" if is_hidden_from(force_of(state), fighter, target, card.closeness) else None


def _weapon_refusal(state: State, fighter: Fighter, declaration: Declaration, waiting: list[Declaration]) -> str | None:
    weapon = state.cards[declaration.card]
    if declaration.action == "burst" and not weapon.automatic:
        return "not_automatic"
    ammo = 1 if weapon.is_expendable and not weapon.magazine else fighter.ammo(weapon)
    shots = [other.action for other in waiting if is_attack(other) and other.card == weapon.id]
    return "no_ammo" if ammo is not None and (ammo <= len(shots) or "burst" in shots) else None


def _price_refusal(state: State, fighter: Fighter, declaration: Declaration, waiting: list[Declaration]) -> str | None:
    """Check a healing or a power against the wounds, blood and Willpower that the slot's earlier ones leave."""
    if declaration.action == "heal":
        heals = sum(other.action == "heal" for other in waiting)
        if fighter.wounds.light <= HEALED_IN_A_FIGHT * heals:
            return "nothing_to_heal"
    price = _price(state, declaration)
    earlier = [_price(state, other) for other in waiting]
    if price.blood and fighter.blood < price.blood + sum(other.blood for other in earlier):
        return "no_blood"
    if price.willpower and fighter.willpower < price.willpower + sum(other.willpower for other in earlier):
        return "no_willpower"
    return None


def _price(state: State, declaration: Declaration) -> Power:
    if declaration.action == "heal":
        return _HEALING
    return (state.cards[declaration.card].power if declaration.action == "power" else None) or _NO_PRICE


def surplus(state: State, due: list[Declaration]) -> list[Declaration]:
    """C13: return the last of a slot's declarations, for which conditions no longer leave their fighter an action."""
    if "actions" not in force_of(state).catalogue.modifiers:
        return []
    made: Counter[str] = Counter()
    extra = []
    for declaration in due:
        made[declaration.who] += 1
        if made[declaration.who] > actions_left(state, state.fighters[declaration.who]) and not declaration.overruled:
            extra.append(declaration)
    return extra


def drop_reason(state: State, declaration: Declaration) -> str | None:
    """Return why the declaration cannot go ahead, or None. One made ahead of its slot is judged again when it comes."""
    reason = refusal(replace(state, declarations={}), declaration)
    if reason not in (None, "already_acted", declaration.overruled):
        return reason
    if not is_strike(declaration):
        return None
    # Overruling another reason does not cover a lost target, and nothing can hit a fighter who was removed.
    target = state.fighters.get(declaration.target or declaration.who)
    lost = target is None or not (in_play(target, state.options) or declaration.overruled == "no_target")
    return "no_target" if lost else None
