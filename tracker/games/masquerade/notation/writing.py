"""Writes a weapon, a power or a condition as one line, which pasting reads back."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tracker.engine.describing import in_a_line
from tracker.games.masquerade.rules.terms import WEAPON_KINDS, WOUND_NAMES
from tracker.games.masquerade.rules.weapons import Weapon, ability_title
from tracker.games.masquerade.views.describe import card_lines
from tracker.importing.clauses.words import escaped, quoted
from tracker.importing.clauses.written import own_words
from tracker.language import N_, _
from tracker.library.references import cards_named, cards_of

KINDS = {"power": N_("power"), "condition": N_("condition"), **WEAPON_KINDS}
TARGETS = {"self": N_("target: only the user"), "any": N_("target: anyone")}
NUMBERS = {
    "modifier": N_("modifier {count}"),
    "table_damage": N_("table damage {count}"),
    "magazine": N_("magazine of {count}"),
}
ABILITY = N_("ability: {ability}")
WOUNDS = N_("{wound} wounds")
CLAWS = N_("wounds as claws do")
AUTOMATIC = N_("fires bursts")


def write_cards(chosen: Iterable[Weapon], cards: Mapping[str, Weapon]) -> str:
    """Return a line for each chosen card, and for all that they name."""
    listed = (cards[id_] for id_ in cards_of(tuple(card.id for card in chosen), cards))
    return "\n".join(write_card(card, cards) for card in listed if not card.basic)


def write_card(card: Weapon, cards: Mapping[str, Weapon]) -> str:
    """Return the card as text. `cards` has the definitions that it names."""
    named = {id_: replace(cards[id_], name=escaped(cards[id_].name)) for id_ in cards_named(card, cards)}
    clauses = [*own_clauses(card), *card_lines(card, named), *own_words(card.text, card.flavour)]
    name = card.title if re.fullmatch(r"[^\W\d_]+(?:[ '’-][^\W_]+)*", card.title) else quoted(card.title)
    return f"{name} ({_(KINDS[kind_of(card)])}) {in_a_line(clauses)}".rstrip()


def card_facts(card: Weapon) -> str:
    """Return what kind of card it is, and how it is used."""
    return in_a_line([_(KINDS[kind_of(card)]), *own_clauses(card)])


def kind_of(card: Weapon) -> str:
    if card.condition:
        return "condition"
    return "power" if card.power else card.kind


def own_clauses(card: Weapon) -> list[str]:
    """Describe what a card's face shows in the hand, and its clauses therefore leave out."""
    if not card.is_weapon:
        return [_(TARGETS[card.power.target])] if card.power else []
    clauses = [_(ABILITY).format(ability=ability_title(card.ability))] if card.ability else []
    numbers = {
        "modifier": card.modifier,
        "table_damage": card.table_damage if card.uses_table else card.table_damage or None,
        "magazine": card.magazine,
    }
    clauses += [_(NUMBERS[key]).format(count=count) for key, count in numbers.items() if count is not None]
    clauses.append(_(CLAWS) if card.wound == "claws" else _(WOUNDS).format(wound=_(WOUND_NAMES[card.wound])))
    return [*clauses, _(AUTOMATIC)] if card.automatic else clauses
