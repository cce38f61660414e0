"""Finds the parts of a card or a condition that are allowed, but would do nothing (C2)."""

from collections.abc import Iterable, Iterator, Mapping

from tracker.engine.effects import Effect
from tracker.engine.state import Card
from tracker.language import _


def cautions(card: Card, cards: Mapping[str, Card], passive: bool = False) -> list[str]:
    """Return a sentence for each such part. A `passive` card's conditions reach its holder without being applied."""
    own = card.condition
    effects: Iterable[Effect] = own.effects if own else getattr(card, "effects", ())
    found = []
    if own and own.aura and (own.absorbs or own.guards):
        found.append(_("In an aura, a shield, a dodge or a guard does nothing: it must be applied to the fighter."))
    if own and own.when and not (own.effects or card.text):
        found.append(_("Nothing happens at its moment. Add an effect, such as “deals damage”, or a reminder."))
    for effect in effects:
        applied = card if effect.condition == card.id else cards.get(effect.condition)
        if effect.kind == "apply" and applied:
            found += _about_applying(effect, applied, passive)
    return list(dict.fromkeys(found))


def _about_applying(effect: Effect, applied: Card, passive: bool) -> Iterator[str]:
    condition = applied.condition
    if condition is None or not (passive or effect.on == "zone"):
        return
    if condition.absorbs or condition.guards:
        text = _("“{name}” will not absorb, dodge or guard: for that it must be applied to the fighter itself.")
        yield text.format(name=applied.title)
    if effect.uses or effect.turns:
        text = _("“{name}” will not count attacks or turns: for that it must be applied to the fighter itself.")
        yield text.format(name=applied.title)
    if passive and effect.rounds is not None:
        yield _("“{name}” will not count rounds: a passive card always works.").format(name=applied.title)
