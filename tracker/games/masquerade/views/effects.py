"""A power's price, check and effects in a few words, with its user's own numbers."""

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.effects import total
from tracker.games.masquerade.rules.conditions import force_of, rating, wound_penalty
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.strikes import amount_of
from tracker.games.masquerade.rules.terms import wounds_text
from tracker.games.masquerade.rules.weapons import Effect, Power, Weapon
from tracker.games.masquerade.views.describe import effect_text, rating_title
from tracker.language import _, number, signed


def price_text(power: Power) -> str:
    blood = _("{count} blood").format(count=power.blood) if power.blood else ""
    will = _("{count} will").format(count=power.willpower) if power.willpower else ""
    return ", ".join(filter(None, (blood, will))) or _("no price")


def check_text(state: State, user: Fighter, card: Weapon) -> str:
    """Return the user's side of a power's check, less the target's ratings by name. Empty if it has no check."""
    power = card.power
    if not (power and power.check):
        return ""
    check = power.check
    chance = sum(rating(state, user, name).value for name in check.add) + check.bonus + user.bonus
    chance -= wound_penalty(state, user).value
    if card.damage_effect:
        chance += total(force_of(state).terms(user, "chance", card.closeness))
    return " − ".join((_("check {chance}").format(chance=number(chance)), *map(rating_title, check.against)))


def effect_figure(state: State, user: Fighter, effect: Effect) -> str:
    """Return what an effect does, as briefly as a card's face needs it."""
    amount = amount_of(state, effect, user)
    match effect.kind:
        case "damage":
            return wounds_text(effect.wound, amount)
        case "heal":
            return _("heals {wounds}").format(wounds=wounds_text(effect.wound, amount))
        case "blood":
            return _("blood {count}").format(count=signed(amount))
        case "drain":
            return _("drains {count}").format(count=amount)
        case "remove":
            return f"− {state.name_of(effect.condition)}"
        case "apply":
            name = state.name_of(effect.condition)
            return name if amount == 1 else f"{name} {amount}"


def effect_line(state: State, user: Fighter, effect: Effect) -> str:
    """Return an effect's whole clause, with the user's own number in place of a rating's name."""
    if effect.amount_from:
        amount = amount_of(state, effect, user)
        effect = replace(effect, amount_from="", amount=amount, dice=Dice(bonus=amount))
    return effect_text(effect, state.cards)
