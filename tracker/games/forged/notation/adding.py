"""Adding the cards that were read to an import, beside those that the fight has."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.names import Numbering
from tracker.games.forged.notation.card_text import CardText
from tracker.games.forged.notation.cards import read_card
from tracker.games.forged.notation.keeping import with_unsaid
from tracker.games.forged.roster import basic_named
from tracker.games.forged.rules.cards import BASIC_CARDS, Card
from tracker.importing.result import ImportResult, Note
from tracker.language import _


def add_cards(result: ImportResult, texts: Sequence[CardText]) -> list[Card]:
    """Build the cards and add them to the import, renaming or replacing where a name is taken."""
    names = Numbering([text.name for text in texts] + list(BASIC_CARDS))
    return [_add_card(result, text, names) for text in texts]


def _add_card(result: ImportResult, written: CardText, names: Numbering) -> Card:
    card, flags = read_card(written)
    basic = BASIC_CARDS.get(basic_named(card.name) or "")
    old = result.namesake(card)
    assert old is None or isinstance(old, Card)
    if basic and basic == replace(card, id=basic.id, order=basic.order, name=basic.name, basic=True, text=""):
        card = replace(card, id=basic.id)
        flags = [_("it plays as the built-in card, which everyone has")]
    elif old in result.written and old == replace(card, id=old.id):
        return old
    elif old in result.written or (old and old.consumable != card.consumable):
        card = replace(card, name=names.next(card.name))
        flags.append(_("the name is used more than once, so this one is “{name}”").format(name=card.name))
    elif old and not old.basic:
        card = _keeping(replace(card, id=old.id, order=old.order, replaces=old.replaces), old, flags)
        if card != old:
            flags.append(_("it replaces the fight's card of this name, for everyone who holds it"))
    elif isinstance(kept := result.library_namesake(card), Card) and kept.consumable == card.consumable:
        card = result.from_library(_keeping(card, kept, flags))
    if card.id not in result.cards:
        result.write(card)
    place = _("line {line}, “{name}”").format(line=written.line, name=written.name)
    result.notes += (Note(place, flag) for flag in flags)
    return card


def _keeping(card: Card, old: Card, flags: list[str]) -> Card:
    kept = with_unsaid(card, old)
    if kept != card:
        flags.append(_("it keeps what text cannot say from the known card of this name, such as conditions and limits"))
    return kept
