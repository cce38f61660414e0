"""Adding the cards that were read to an import, beside those that the fight has."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.names import Numbering
from tracker.engine.records import new_id
from tracker.engine.state import Card as AnyCard
from tracker.engine.state import Tag
from tracker.games.forged.notation.card_text import CardText
from tracker.games.forged.notation.cards import CardReading, Flag, kind_written, read_card
from tracker.games.forged.notation.clauses import read_rule
from tracker.games.forged.notation.defining import Definer, Trait
from tracker.games.forged.roster import basic_named
from tracker.games.forged.rules.cards import BASIC_CARDS, Card, Condition
from tracker.importing.clauses.definitions import Definitions, kind_of
from tracker.importing.clauses.words import split_sentences, stem
from tracker.importing.clauses.written import Unread
from tracker.importing.result import ImportResult, Note
from tracker.importing.text import excerpt, fold
from tracker.language import _
from tracker.library.references import with_ids


def add_cards(result: ImportResult, texts: Sequence[CardText]) -> list[Card]:
    """Build the cards and add them to the import with all that they need, and return them in the texts' order.

    Where a name is taken, the card is renamed or replaces its namesake. The texts may name each other.
    """
    definitions = Definitions(result)
    ids = _ids(result, texts, definitions)
    names = Numbering([text.name for text in texts] + list(BASIC_CARDS))
    readings = []
    cards = []
    for text, id_ in zip(texts, ids, strict=True):
        reading = read_card(text, id_, definitions)
        readings.append(reading._replace(card=definitions.keep(reading.card)))
        cards.append(_add(result, readings[-1], names))
    moved = {id_: card.id for id_, card in zip(ids, cards, strict=True) if id_ != card.id}
    for id_, card in result.cards.items() if moved else ():
        result.cards[id_] = with_ids(card, lambda named: moved.get(named, named))
    for card in cards:
        if card.template:
            result.cards[card.id] = with_ids(result.cards[card.id], str, lambda tag: _as_defined(tag, result))
    result.written[:] = (result.cards[card.id] for card in result.written)
    granted = {id_ for card in result.all_cards.values() if card.condition for id_ in card.condition.grants}
    for text, reading, card in zip(texts, readings, cards, strict=True):
        if reading.needs_grant and card.id not in granted:
            reading.flags.append(Flag(_("it is only for a certain stage, but no card here opens it")))
        if text.beyond:
            message = _("the text from “{text}” on is not taken as part of it")
            reading.flags.append(Flag(message.format(text=excerpt(text.beyond))))
        place = _("line {line}, “{name}”").format(line=text.line, name=text.name)
        result.notes += (Note(place, flag.text, line=text.line, fixes=flag.fixes) for flag in reading.flags)
    return [with_ids(card, lambda named: moved.get(named, named)) for card in cards]


def add_rule(result: ImportResult, name: str, text: str, zone: str = "") -> AnyCard | None:
    """Add the condition that a rule describes, at level 1, and return it. Return None unless all of it is read.

    The rule of a `zone` may name it: "In the Furnace everyone gains 1 overheat at the start of a round".
    """
    definitions = Definitions(result)
    definer = Definer(definitions, name, re.search("[а-я]", fold(text)) is not None)
    if zone:
        words = " ".join(rf"{re.escape(word)}\w{{0,3}}" for word in stem(zone).split())
        text = re.sub(rf"\b(?:во?|на|in|on|at) (?:the )?(?:зоне )?{words}\b", "in the zone", fold(text))
    holder = Card(id="", name=name, phase="passive")
    try:
        traits = [trait for sentence in split_sentences(text) for trait in read_rule(sentence, holder, definer)]
        if not traits:
            return None
        condition = Condition(**Trait.joined(traits).fields)
    except Unread:
        return None
    id_ = definitions.keep(definitions.define(Card(id="", name=name, condition=condition)))
    return result.all_cards[id_]


def _as_defined(tag: Tag, result: ImportResult) -> Tag:
    """Return a summon's condition with what follows from its definition, which may have been read after it."""
    condition = result.all_cards[tag.condition].condition
    assert condition
    return replace(tag, temporary=not condition.lasting, secret=condition.secret)


def _ids(result: ImportResult, texts: Sequence[CardText], definitions: Definitions) -> list[str]:
    """Return an id for each text. The first of a name takes the place of the fight's namesake."""
    present = {(kind_of(card), fold(card.name)): card.id for card in result.state.cards.values() if not card.playable}
    ids: dict[str, None] = {}
    for text in texts:
        kind = kind_written(text)
        id_ = definitions.expect(kind, text.name, present.get((kind, fold(text.name)), ""))
        ids[new_id() if id_ in ids else id_] = None
    return list(ids)


def _add(result: ImportResult, reading: CardReading, names: Numbering) -> Card:
    card, flags, _needs_grant = reading
    replaces = Flag(_("it replaces the fight's card of this name, for everyone who holds it"))
    if not card.playable:
        return _add_definition(result, card, flags, replaces)
    basic = BASIC_CARDS.get(basic_named(card.name) or "")
    old = result.namesake(card)
    assert old is None or isinstance(old, Card)
    if basic and basic == replace(
        card, id=basic.id, order=basic.order, name=basic.name, basic=True, text="", flavour=""
    ):
        card = replace(card, id=basic.id)
        flags[:] = [Flag(_("it plays as the built-in card, which everyone has"))]
    elif old and old in result.written and old == replace(card, id=old.id):
        flags.clear()
        return old
    elif old in result.written or (old and old.consumable != card.consumable):
        card = replace(card, name=names.next(card.name))
        flags.append(Flag(_("the name is used more than once, so this one is “{name}”").format(name=card.name)))
    elif old and not old.basic:
        card = replace(card, id=old.id, order=old.order, replaces=card.replaces or old.replaces)
        if card != old:
            flags.append(replaces)
    if card.id not in result.cards:
        result.write(card)
    return card


def _add_definition(result: ImportResult, card: Card, flags: list[Flag], replaces: Flag) -> Card:
    if old := result.state.cards.get(card.id):
        card = replace(card, order=old.order)
        if card != old:
            flags.append(replaces)
    else:
        others = [other.name for other in result.all_cards.values() if kind_of(other) == kind_of(card)]
        name = Numbering(others).next(card.name) if fold(card.name) in map(fold, others) else card.name
        card = replace(card, name=name, order=max(other.order for other in result.all_cards.values()) + 1)
    result.cards[card.id] = card
    result.defined.append(card.id)
    return card
