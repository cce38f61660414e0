"""A fighter's sheet and hand as printed cards, in any game."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.engine.edits import value_at
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State
from tracker.engine.views import Offer
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.library.references import needed_by
from tracker.library.secrets import without_secrets
from tracker.wording.conditions import limits, with_facts, with_level
from ui.features.printing.card import Paragraph, PrintedCard


def fighter_cards(rules: Rules, state: State, fighter: Fighter) -> list[PrintedCard]:
    """Return the fighter's sheet and hand, then those of its summons, then the conditions that they all name."""
    state = without_secrets(rules, state)
    fighter = state.fighters[fighter.id]
    needed = needed_by(rules, fighter, state.cards).values()
    holders = [fighter]
    for card in needed:
        if template := library_adapter(rules).template_of(card):
            holders.append(replace(template, id=card.id, side=fighter.side, place=fighter.place))
    cards = [printed for holder in holders for printed in _Holder(rules, state, holder).cards()]
    for card in needed:
        if card.condition and not card.condition.secret:
            body = _body(rules.card_lines(card, state.cards), card)
            cards.append(PrintedCard(card.title, (Paragraph("kind", _("Condition")), *body), fighter.name))
    return cards


class _Holder:
    """One fighter's own cards. Their numbers are the sheet's: conditions come and go, and have their own cards."""

    def __init__(self, rules: Rules, state: State, fighter: Fighter) -> None:
        self._rules = rules
        self._adapter = library_adapter(rules)
        self._fighter = fighter
        self._grants = _grants(rules, state, fighter)
        cards = {id_: _inert(card) for id_, card in state.cards.items()}
        self._state = replace(state, cards=cards, fighters={fighter.id: fighter}, declarations={})

    def cards(self) -> Iterator[PrintedCard]:
        yield self._sheet()
        fighter = self._fighter
        sheet = replace(fighter.sheet, cards=(*fighter.sheet.cards, *self._grants))
        fresh = replace(self._rules.unhurt(fighter), sheet=sheet)
        offers = self._rules.offers(replace(self._state, fighters={fresh.id: fresh}), fresh)
        yield from (self._offered(offer) for offer in offers if offer.group == "hand")
        for card in (self._state.cards[id_] for id_ in sheet.cards):
            if card.passive:
                yield self._card(card.title, Paragraph("kind", self._kind(card, _("passive"))), *self._text(card))
        yield from self._stock([offer for offer in offers if offer.group == "slot" or offer.stock])

    def _card(self, title: str, *paragraphs: Paragraph) -> PrintedCard:
        return PrintedCard(title, paragraphs, self._fighter.name)

    def _sheet(self) -> PrintedCard:
        rules, state, fighter = self._rules, self._state, self._fighter
        labels = rules.labels(state)
        values = {bar.label: bar.text for bar in rules.meters(state, fighter)}
        for field in rules.fighter_fields:
            value = value_at(fighter, field.path)
            if field.path.startswith("sheet.") and not field.secret and value is not None and value != "":
                values[_(field.label)] = labels.value(field.path, value)
        values = {**values, **self._adapter.belongings(state, fighter)}
        values[_("Conditions applied")] = ", ".join(
            with_facts(with_level(tag.text, tag.level, None), tuple(limits(tag))) for tag in fighter.tags
        )
        lines = (Paragraph("text", f"{label}: {value}") for label, value in values.items() if value)
        return self._card(fighter.name, *lines)

    def _offered(self, offer: Offer) -> PrintedCard:
        card = self._state.cards.get(offer.key)
        cost = _("{count} AP").format(count=offer.cost) if offer.cost else ""
        kind = Paragraph("kind", self._kind(card, cost, offer.kind))
        text = self._text(card) if card else [Paragraph("text", offer.text)]
        return self._card(offer.title, kind, *_face(offer), *text)

    def _stock(self, offers: list[Offer]) -> Iterator[PrintedCard]:
        """Yield one card for each kind of consumable, with how many there are in all."""
        counts = Counter[str]()
        for offer in offers:
            counts[offer.draft.card] += offer.stock or 1
        for id_, offer in {offer.draft.card: offer for offer in offers}.items():
            card = self._state.cards[id_]
            name = _(self._adapter.card_kinds[self._adapter.kind_of(card)][0])
            kind = Paragraph("kind", f"{name} ×{counts[id_]} · {offer.kind}")
            yield self._card(card.title, kind, *_face(offer), *self._text(card))

    def _kind(self, card: Card | None, *facts: str) -> str:
        granted = self._grants.get(card.id) if card else None
        return " · ".join(filter(None, (*facts, granted and _("only under “{name}”").format(name=granted))))

    def _text(self, card: Card) -> list[Paragraph]:
        return _body(self._rules.lines_in_hand(self._state, self._fighter, card), card)


def _grants(rules: Rules, state: State, fighter: Fighter) -> dict[str, str]:
    """Return the cards that a condition of the fighter's, or of its cards, would grant, with that condition's name."""
    adapter = library_adapter(rules)
    own = {id_: card for id_, card in state.cards.items() if not adapter.template_of(card)}
    return {
        id_: card.title
        for card in needed_by(rules, fighter, own).values()
        for id_ in (card.condition.grants if card.condition else ())
        if id_ not in fighter.sheet.cards
    }


def _inert(card: Card) -> Card:
    return replace(card, condition=type(card.condition)()) if card.condition else card


def _face(offer: Offer) -> list[Paragraph]:
    return [Paragraph("figure", offer.figure), Paragraph("note", offer.note)]


def _body(clauses: Iterable[str], card: Card) -> list[Paragraph]:
    lines = (Paragraph("text", f"• {clause}") for clause in clauses)
    return [*lines, Paragraph("text", card.text), Paragraph("flavour", card.flavour)]
