"""What a hand means beyond one look at it: the key of each card, and the same card in other fighters' hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from tracker.engine.copies import listed
from tracker.engine.names import caseless
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, Fighter, Place, State
from tracker.engine.views import Offer
from tracker.language import _

KEYS = 19  # how many of a hand's numbers have a key


class CardNumbers:
    """Numbers one fighter's cards from 1. A card keeps its number while others come and go, and when it returns."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, int], int] = {}  # by a card's role, and which of its kind it is

    def of(self, offers: Sequence[Offer]) -> dict[int, Offer]:
        """Return the offers by their numbers, in order."""
        seen: Counter[str] = Counter()
        present = {}
        for offer in sorted(offers, key=lambda offer: offer.rank):
            role = offer.role or offer.key
            seen[role] += 1
            present[role, seen[role]] = offer
        for card in present:
            if card not in self._given:
                self._given[card] = self._free_number(present)
        return dict(sorted((self._given[card], offer) for card, offer in present.items()))

    def _free_number(self, present: Iterable[tuple[str, int]]) -> int:
        """Return the first unused number. Once the keys have run out, take that of a card which has left."""
        used = set(self._given.values())
        number = next(number for number in count(1) if number not in used)
        gone = self._given.keys() - set(present)
        if number > KEYS and gone:
            return self._given.pop(min(gone, key=self._given.__getitem__))
        return number


class Part(NamedTuple):
    """One fighter's part in a card that several play. With an `obstacle` it stays out, and may have no draft."""

    who: str
    draft: Declaration | None
    obstacle: str = ""


class GroupPlay:
    """A card from one hand, played by several fighters. Each plays its own version of it."""

    def __init__(self, rules: Rules, state: State, fighters: Iterable[Fighter], card: Offer) -> None:
        self._rules = rules
        self._state = state
        self._offers = {fighter.id: _counterpart(card, rules.offers(state, fighter)) for fighter in fighters}

    def parts(self, target: str | Place | None) -> list[Part]:
        """Return each fighter's part with this target. A card that needs none is played on each one's self."""
        return [self._part(who, offer, target) for who, offer in self._offers.items()]

    def _part(self, who: str, offer: Offer | None, target: str | Place | None) -> Part:
        rules, state = self._rules, self._state
        if offer is None:
            return Part(who, None, _("No such card in the hand."))
        draft: Declaration | None = offer.draft
        reason: str | None = offer.refusal
        if offer.aimed and target is not None:
            if target == who and who not in rules.reach(state, offer.draft).fighters:
                return Part(who, None, _("It is the target."))
            draft = rules.aim(state, offer.draft, target)
            reason = rules.refusal(state, draft) if draft else "cannot_aim"
        if not reason:
            return Part(who, draft)
        why = offer.why if reason == offer.refusal else ""
        return Part(who, draft, why or rules.labels(state).reason(reason))


def left_out(state: State, parts: Iterable[Part]) -> list[str]:
    """Return a line for each obstacle, with the names of those whom it stops."""
    stopped: dict[str, list[str]] = {}
    for part in parts:
        if part.obstacle:
            stopped.setdefault(part.obstacle, []).append(state.name_of(part.who))
    return [f"{listed(names)}: {obstacle}" for obstacle, names in stopped.items()]


def warnings(rules: Rules, state: State, parts: Iterable[Part]) -> list[str]:
    """Return a line for each warning, such as a target out of range, with the names of those who play in spite of it.

    Those in one place with no conditions and nothing declared share a preview, so that a crowd does not slow a drag.
    """
    found: dict[object, str] = {}
    declared = {declaration.who for declaration in state.declarations.values()}
    warned = []
    for who, draft, obstacle in parts:
        if draft and not obstacle:
            fighter = state.fighters[who]
            alike = who if fighter.tags or who in declared else (fighter.place, fighter.sheet.cards, draft.card)
            if alike not in found:
                found[alike] = rules.preview(state, draft).warning
            warned.append(Part(who, draft, found[alike]))
    return left_out(state, warned)


def _counterpart(card: Offer, offers: Sequence[Offer]) -> Offer | None:
    """Return the card itself, or else the one in its role, or else its namesake."""
    title = caseless(card.title)
    for matches in (
        lambda offer: offer.key == card.key,
        lambda offer: card.role and offer.role == card.role,
        lambda offer: offer.group == card.group and caseless(offer.title) == title,
    ):
        if found := next(filter(matches, offers), None):
            return found
    return None
