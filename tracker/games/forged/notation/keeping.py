"""What a pasted card keeps of the one that it replaces: all that a card's text has no way to say."""

from msgspec.structs import replace

from tracker.engine.effects import MAX_EFFECTS
from tracker.games.forged.rules.cards import Card, Effect

_UNSAID = ("flavour", "pierces", "cooldown", "per_round", "per_fight", "radius", "strikes", "overheat_cost", "gives_ap")
_SAID_KINDS = ("damage", "heal", "overheat", "light_trauma", "heavy_trauma")


def with_unsaid(card: Card, old: Card) -> Card:
    """Return the pasted `card` with the conditions, limits and aims of `old`."""
    card = replace(card, **{name: getattr(old, name) for name in _UNSAID})
    if old.passive:
        return replace(card, phase=old.phase, target=old.target, effects=old.effects)
    if old.target == "zone" and not card.moves:
        card = replace(card, target=old.target, area=old.area)
    if isinstance(old.area, str):
        card = replace(card, area=old.area)
    effects = [effect for effect in _effects(card, old) if effect.on == "self" or not card.moves]
    if effects != list(card.effects) and card.target == "self":
        card = replace(card, target=old.target)
    if any(map(_is_unsaid, old.effects)) and not card.range:
        card = replace(card, range=old.range)
    return replace(card, effects=tuple(effects[:MAX_EFFECTS]))


def _effects(card: Card, old: Card) -> list[Effect]:
    """Return the old effects with the pasted ones in the places of their likes, and then the other pasted ones."""
    pasted = list(card.effects)
    effects = []
    for effect in old.effects:
        like = next((new for new in pasted if (new.kind, new.on) == (effect.kind, effect.on)), None)
        if like and not effect.amount_from:
            pasted.remove(like)
            effects.append(replace(effect, dice=like.dice, amount=like.amount))
        elif _is_unsaid(effect):
            effects.append(effect)
    unchanged = not any(map(_is_unsaid, old.effects))
    return list(card.effects) if unchanged else effects + pasted


def _is_unsaid(effect: Effect) -> bool:
    return effect.kind not in _SAID_KINDS or any((effect.amount_from, effect.only_if, effect.unless, effect.name))
