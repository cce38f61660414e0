"""One fighter's bars, conditions, cards and sheet, from a state that holds no secret of the seat's."""

from collections.abc import Iterator

from tracker.engine.edits import value_at
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State
from tracker.engine.views import Offer, Reach
from tracker.importing.adapters import roster_format
from tracker.language import _, capitalised
from tracker.library.adapter import library_adapter
from tracker.phones.board import meter, spot
from tracker.phones.protocol import Card, Hand, Mark, Section, Sheet
from tracker.wording.conditions import entries, explanation
from tracker.wording.signs import sign_colour


def hand(rules: Rules, state: State, fighter: Fighter, closed: str) -> Hand:
    """Describe a hand. `closed` is the reason why nothing can be declared now, if there is one."""
    offered = rules.offers(state, fighter)
    offers = sorted((offer for offer in offered if offer.group == "hand"), key=lambda offer: offer.rank)
    offers += [offer for offer in offered if offer.group != "hand"]
    return Hand(
        who=fighter.id,
        name=fighter.name,
        meters=tuple(map(meter, rules.meters(state, fighter))),
        pips=rules.status(state, fighter).pips,
        marks=_marks(rules, state, fighter),
        cards=tuple(_card(rules, state, offer, closed) for offer in offers),
    )


def why_refused(rules: Rules, state: State, offer: Offer) -> str:
    return offer.why or rules.labels(state).reason(offer.refusal) if offer.refusal else ""


def sheet(rules: Rules, state: State, fighter: Fighter) -> Sheet:
    return Sheet(
        name=fighter.name,
        meters=tuple(map(meter, rules.meters(state, fighter))),
        marks=_marks(rules, state, fighter),
        sections=(Section(title=_("Sheet"), rows=tuple(row for row in _values(rules, state, fighter) if row[1])),),
        cards=tuple(_held(rules, state, fighter, id_) for id_ in fighter.sheet.cards),
    )


def _held(rules: Rules, state: State, fighter: Fighter, id_: str) -> Section:
    """Describe a card, or a certificate with its numbers and the ammunition that is left."""
    card = state.cards[id_]
    lines = [*rules.lines_in_hand(state, fighter, card), card.text, card.flavour]
    if card.unique and (certificates := roster_format(rules).certificates):
        rounds = certificates.rounds(card)
        left = _("Ammunition left: {count}").format(count=max(0, rounds - certificates.fired(fighter, card)))
        lines = [*certificates.facts(card), left if rounds else "", *rules.card_lines(card, state.cards), *lines[-2:]]
    return Section(title=card.title, rows=tuple(("", capitalised(line)) for line in lines if line))


def _values(rules: Rules, state: State, fighter: Fighter) -> Iterator[tuple[str, str]]:
    labels = rules.labels(state)
    for field in rules.fighter_fields:
        if field.path.startswith("sheet.") and not field.secret and value_at(fighter, field.path) not in (None, ""):
            yield _(field.label), labels.value(field.path, value_at(fighter, field.path))
    if "library" in rules.adapters:
        yield from library_adapter(rules).belongings(state, fighter).items()


def _marks(rules: Rules, state: State, fighter: Fighter) -> tuple[Mark, ...]:
    found = entries(rules, state, fighter)
    named = {state.name_of(entry.card) for entry in found if entry.card}  # a heavy trauma is a badge too
    badges = (badge for badge in rules.status(state, fighter).badges if badge.text not in named)
    marks = [Mark(text=badge.text, tone=badge.tone) for badge in badges]
    for entry in found:
        _title, *lines = explanation(rules, state, entry)
        marks.append(Mark(text=entry.title, note="\n".join(filter(None, (", ".join(entry.facts), *lines)))))
    return tuple(marks)


def _card(rules: Rules, state: State, offer: Offer, closed: str) -> Card:
    refusal = closed or why_refused(rules, state, offer)
    reach = rules.reach(state, offer.draft) if offer.aimed and not refusal else Reach()
    side = state.fighters[offer.draft.who].side

    def unlikeliness(id_: str) -> tuple[bool, bool, int]:
        fighter = state.fighters[id_]
        return (fighter.side == side) != reach.friendly, rules.standing(state, fighter) != "up", fighter.order

    # Only those that the card itself goes to: any other card, dropped on a place, takes a fighter there.
    places = [place for place in state.places(rules.has_air) if place in reach.places]
    aimed = rules.aim(state, offer.draft, places[0]) if places else None
    return Card(
        key=offer.key,
        title=offer.title,
        cost=offer.cost,
        kind=offer.kind,
        sign=offer.sign,
        colour=sign_colour(offer.sign),
        figure=offer.figure,
        note=offer.note,
        text=offer.text,
        refusal=refusal,
        aimed=offer.aimed,
        group=offer.group,
        stock=offer.stock,
        strikes=offer.strikes,
        targets=tuple(sorted(reach.fighters, key=unlikeliness)),
        places=tuple(map(spot, places)) if aimed and aimed.place else (),
    )
