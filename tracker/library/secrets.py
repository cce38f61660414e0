"""A fight as a player's printed cards or phone may tell it."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State
from tracker.library.adapter import library_adapter


def without_secrets(rules: Rules, state: State) -> State:
    """Return the state with no secret condition applied, held as a passive, or applied by a card.

    A secret definition stays, empty and nameless, for the tests of other cards that ask about it.
    """
    adapter = library_adapter(rules)
    secret = {id_ for id_, card in state.cards.items() if card.condition and card.condition.secret}

    def open_effects(record: Any) -> Any:
        effects = getattr(record, "effects", ())
        kept = tuple(effect for effect in effects if effect.condition not in secret)
        return replace(record, effects=kept) if effects else record

    def is_secret_passive(card: Card) -> bool:
        named = set(card.references())
        return card.passive and bool(named) and named <= secret

    def open_fighter(fighter: Fighter) -> Fighter:
        hand = tuple(id_ for id_ in fighter.sheet.cards if not is_secret_passive(state.cards[id_]))
        tags = tuple(tag for tag in fighter.tags if not tag.secret and tag.condition not in secret)
        return replace(fighter, tags=tags, sheet=replace(fighter.sheet, cards=hand))

    def open_card(card: Card) -> Card:
        if card.condition and card.id in secret:
            return replace(card, name="?", text="", flavour="", condition=type(card.condition)(secret=True))
        if card.condition:
            return replace(card, condition=open_effects(card.condition))
        template = adapter.template_of(card)
        return adapter.with_template(card, open_fighter(template)) if template else open_effects(card)

    return replace(
        state,
        cards={id_: open_card(card) for id_, card in state.cards.items()},
        fighters={id_: open_fighter(fighter) for id_, fighter in state.fighters.items()},
    )
