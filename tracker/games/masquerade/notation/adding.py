"""Adding the cards that were read to an import, beside those that the fight has."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.names import Numbering
from tracker.engine.state import Card, next_order
from tracker.errors import InputError
from tracker.games.masquerade.notation.card_text import CardText
from tracker.games.masquerade.notation.cards import CardReader
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.importing.clauses.definitions import Definitions, Kind, kind_of
from tracker.importing.result import ImportResult, Note
from tracker.importing.text import fold
from tracker.language import _


def add_cards(result: ImportResult, texts: Sequence[CardText]) -> list[Weapon]:
    """Build the cards and add them to the import. They can name each other, and each replaces the fight's namesake."""
    definitions = Definitions(result)
    # Conditions come first, so that one which is drafted for a power does not take the name of a pasted one.
    named = sorted(_with_free_names(result, texts), key=lambda text: text.kind != "condition")
    olds = [_namesake(result, text) for text in named]
    ids = [
        definitions.expect(_kind(text), text.name, old.id if old else "") for text, old in zip(named, olds, strict=True)
    ]
    cards = []
    for id_, text, old in zip(ids, named, olds, strict=True):
        reader = CardReader(text, definitions)
        try:
            card = definitions.keep(reader.card(id_))
        except InputError as error:
            reader.notes.append(Note("", str(error), stops=True))
        else:
            card = replace(card, order=old.order if old else next_order(result.all_cards.values()))
            if old and card != old:
                reader.notes.append(Note("", _("it replaces the fight's card of this name, for everyone who holds it")))
            _add(result, card)
            cards.append(card)
        result.notes += (note._replace(place=_place(text), line=text.line) for note in dict.fromkeys(reader.notes))
        stray = _("it belongs to no card, and is left out")
        result.notes += (Note(_("line {line}").format(line=line), stray, line=line) for line in text.beyond)
    return cards


def _add(result: ImportResult, card: Weapon) -> None:
    if card.playable:
        result.write(card)
    else:
        result.cards[card.id] = card
        result.defined.append(card.id)


def _with_free_names(result: ImportResult, texts: Sequence[CardText]) -> Iterator[CardText]:
    """Yield each card once. One gets a number if its name is an earlier one's, or that of a card it cannot replace."""
    names = Numbering([*(text.name for text in texts), *(card.title for card in result.state.cards.values())])
    seen: dict[tuple[Kind, str], CardText] = {}
    for text in texts:
        first = seen.setdefault((_kind(text), fold(text.name)), text)
        old = _namesake(result, text)
        if first is text and not (isinstance(old, Weapon) and (old.basic or bool(old.power) != (text.kind == "power"))):
            yield text
        elif first is text or (first.kind, first.head, first.lines) != (text.kind, text.head, text.lines):
            name = names.next(text.name)
            why = _("the name is used more than once, so this one is “{name}”").format(name=name)
            result.notes.append(Note(_place(text), why, line=text.line))
            yield text._replace(name=name)


def _kind(text: CardText) -> Kind:
    return "condition" if text.kind == "condition" else "card"


def _namesake(result: ImportResult, text: CardText) -> Card | None:
    cards = (card for card in result.state.cards.values() if kind_of(card) == _kind(text) and not card.one_off)
    return next((card for card in cards if fold(card.title) == fold(text.name)), None)


def _place(text: CardText) -> str:
    return _("line {line}, “{name}”").format(line=text.line, name=text.name)
