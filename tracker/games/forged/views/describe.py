"""Writes what a Forged card, consumable, condition or summoned fighter does, clause by clause."""

from collections.abc import Mapping

from tracker.engine.describing import AREAS, Describer, shared_clauses
from tracker.engine.dice import Dice
from tracker.games.forged.rules.cards import Card, Effect, dice_of
from tracker.games.forged.rules.conditions import CONDITIONS
from tracker.games.forged.rules.fighter import Fighter
from tracker.language import N_, _, ngettext, signed

# Effects whose amount is no number, by their kind and what stands for it.
WORDED = {
    ("damage", "level"): N_("deals 1 damage per level"),
    ("damage", "overheat"): N_("deals damage equal to the user's overheat"),
    ("heal", "level"): N_("heals 1 HP per level"),
    ("heal", "overheat"): N_("heals as much as the user's overheat"),
    ("heal", "dealt"): N_("heals as much as the damage dealt"),
    ("heal", "wake"): N_("heals enough to wake"),
    ("overheat", "level"): N_("overheat +1 per level"),
    ("overheat", "clear"): N_("clears all overheat"),
}
PLAIN_EFFECTS = {
    "light_trauma": N_("inflicts a light trauma"),
    "heavy_trauma": N_("inflicts a heavy trauma"),
    "pull": N_("pulls the target in"),
    "push": N_("pushes the target away"),
    "charge": N_("charges to the target"),
}
TARGETS = {"zone": N_("aimed at a zone"), "unconscious": N_("only on the unconscious")}


def card_lines(card: Card, cards: Mapping[str, Card], extra_dice: int = 0) -> list[str]:
    """Return the clauses of a card or a definition. Cost, phase and range are on its face, and are left out."""
    describer = Describer(CONDITIONS, cards)
    if card.condition:
        return describer.condition(card.condition, lambda effect: effect_text(effect, cards, in_trigger=True))
    if card.template:
        return _template_lines(card.template, describer)
    lines = [
        effect_text(effect, cards, dice_of(card, effect, extra_dice), passive=card.passive) for effect in card.effects
    ]
    if card.target in TARGETS:
        lines.append(_(TARGETS[card.target]))
    if card.area:
        lines.append(_(AREAS[card.area]))
    if card.radius and card.is_area:
        lines.append(_("radius {count}").format(count=card.radius))
    if card.strikes > 1:
        lines.append(ngettext("{count} strike", "{count} strikes", card.strikes).format(count=card.strikes))
    if card.overheat_cost:
        lines.append(_("spends {count} overheat").format(count=card.overheat_cost))
    if card.gives_ap:
        lines.append(_("gives {count} AP").format(count=card.gives_ap))
    return lines + shared_clauses(card)


def effect_text(
    effect: Effect, cards: Mapping[str, Card], dice: Dice | None = None, in_trigger: bool = False, passive: bool = False
) -> str:
    """Return one effect's clause. `dice` stands for its own, when the holder has extra dice."""
    describer = Describer(CONDITIONS, cards)
    text = _action(effect, describer, dice or effect.dice)
    if passive or effect.kind == "charge":  # these can reach nobody but their user
        effect = Effect(effect.kind, only_if=effect.only_if, unless=effect.unless)
    return describer.qualified(effect, text, in_trigger)


def _action(effect: Effect, describer: Describer, dice: Dice) -> str:
    if worded := WORDED.get((effect.kind, effect.amount_from)):
        return _(worded)
    match effect.kind:
        case "damage":
            return _("deals {amount} damage").format(amount=dice.label)
        case "heal":
            return _("heals {amount} HP").format(amount=dice.label)
        case "overheat":
            return _("overheat {amount}").format(amount=signed(effect.amount))
        case "apply" | "remove":
            return describer.applying(effect)
        case "summon":
            return _("summons {name}").format(name=describer.name(effect.template))
        case _:
            text = _(PLAIN_EFFECTS[effect.kind])
            return f"{text} " + _("“{name}”").format(name=effect.name) if effect.name else text


def _template_lines(fighter: Fighter, describer: Describer) -> list[str]:
    sheet = fighter.sheet
    lines = [_("{hp} HP, {ap} AP").format(hp=fighter.max_hp, ap=sheet.ap)]
    if sheet.flies:
        lines.append(_("flies"))
    if held := (*sheet.cards, *sheet.slots, *sheet.baggage):
        lines.append(_("holds {names}").format(names=", ".join(map(describer.name, dict.fromkeys(held)))))
    for tag in fighter.tags:
        name = describer.name(tag.condition) if tag.condition else _("“{name}”").format(name=tag.text)
        lines.append(_("starts with {name}").format(name=name if tag.level == 1 else f"{name} {tag.level}"))
    return lines
