"""Bringing cards from one table into another, with the definitions that they name, under ids that are free there."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from tracker.engine.edits import PutCard, SetValue
from tracker.engine.names import caseless, free_name
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Tag, next_order, ordered
from tracker.engine.transaction import Command
from tracker.library.adapter import library_adapter
from tracker.library.references import cards_named, conditions_by_name, needed_by, with_ids

T = TypeVar("T")


class CardMerge:
    """Brings cards from `source` into a copy of `target`. One that is already there, under any id, is reused.

    In a fight, a name means one condition. The fight's own copy of a condition stands even if it has been edited, and
    another of the same name gets a number. A library, for which `namesakes` is set, keeps both as they are.
    A unique card is known by its number, and keeps its id unless another card has that.
    With `foreign`, the source's ids mean nothing in the target, but for those of basic cards.
    """

    def __init__(
        self,
        rules: Rules,
        source: Mapping[str, Card],
        target: Mapping[str, Card],
        *,
        namesakes: bool = False,
        foreign: bool = False,
    ) -> None:
        self.ids: dict[str, str] = {}  # the target's id for each of the source's that has been brought
        self._rules = rules
        self._source = source
        self._target = target
        self._named = {**target, **source}  # a source's card may name one that only the target has, such as a basic one
        self._namesakes = namesakes
        self._foreign = foreign
        self._cards = dict(target)
        self._taken: set[str] = set()  # two like pistols in one hand must stay two

    @property
    def added(self) -> list[Card]:
        """The cards that the target lacked."""
        return [card for id_, card in self._cards.items() if id_ not in self._target]

    @property
    def cards(self) -> dict[str, Card]:
        """The target with all that has been brought."""
        return self._cards | {id_: replace(self._cards[id_], order=order) for id_, order in self._reordered().items()}

    def commands(self) -> list[Command]:
        """Return the commands that make these changes to a fight."""
        return [
            *(PutCard(card=card) for card in self.added),
            *(SetValue(subject=id_, field="order", value=order) for id_, order in self._reordered().items()),
        ]

    def adopt(self, record: T) -> T:
        """Bring over the cards that a record names, and return the record with their ids in the target."""
        for id_ in cards_named(record, self._source):
            self._bring(id_)
        self._bring_by_name(record)
        return self._translated(record)

    def card(self, id_: str) -> str:
        """Bring a card over, once, and return its id in the target."""
        self._bring(id_)
        self._bring_by_name(self._source[id_])
        return self.ids[id_]

    def _bring(self, first: str) -> None:
        """Find or add a card and all that it names. Ids are given out first, since cards may name each other."""
        new = []
        waiting = [first]
        for id_ in waiting:
            if id_ in self.ids:
                continue
            if pairs := self._found(id_):
                self.ids |= pairs
                self._taken.update(pairs.values())
                continue
            card = self._entered(self._source[id_])
            self.ids[id_] = card.id
            self._taken.add(card.id)
            new.append(card)
            waiting += cards_named(card, self._source)
        for card in new:
            self._cards[card.id] = self._translated(card)

    def _bring_by_name(self, record: object) -> None:
        """Bring the conditions that are named by name. In a fight that has one of the name, that is the one meant."""
        for holder in (record, *needed_by(self._rules, record, self._source).values()):
            for card in conditions_by_name(self._rules, holder, self._source).values():
                if self._namesakes or caseless(card.name) not in map(caseless, self._condition_names()):
                    self._bring(card.id)

    def _entered(self, card: Card) -> Card:
        """Add a card under a free id and name. What it names is still the source's."""
        id_ = new_id() if self._foreign or card.id in self._cards else card.id
        name = free_name(card.name, self._condition_names()) if card.condition and not self._namesakes else card.name
        self._cards[id_] = replace(card, id=id_, name=name, order=next_order(self._cards.values()))
        return self._cards[id_]

    def _condition_names(self) -> list[str]:
        return [card.name for card in self._cards.values() if card.condition]

    def _translated(self, record: T) -> T:
        def follow(tag: Tag) -> Tag:
            card = self._cards.get(tag.condition)
            return (
                replace(tag, text=card.name, temporary=not card.condition.lasting) if card and card.condition else tag
            )

        return with_ids(record, lambda id_: self.ids.get(id_, id_), follow)

    def _found(self, id_: str) -> dict[str, str]:
        """Return the target's ids for a card and all that it names, if the target has its like."""
        card = self._source[id_]
        if own := self.own_copy(card):
            return {id_: own}
        if card.unique:
            return {}
        if id_ in self._target and (pairs := self._paired(id_, id_)):
            return pairs
        likely = (other for other in self._target.values() if _may_be(other, card))
        return next(filter(None, (self._paired(id_, other.id) for other in likely)), {})

    def own_copy(self, card: Card) -> str:
        """Return the id under which the target has this very card, however it has been edited there."""
        if card.unique:
            return self._numbered.get(caseless(library_adapter(self._rules).number_of(card)), "")
        there = self._target.get(card.id)
        if there is None:
            return ""
        if self._known_by_id(card):
            return there.id
        if self._foreign or self._namesakes or not (card.condition and there.condition):
            return ""
        return there.id if _may_be(there, card) else ""

    @cached_property
    def _numbered(self) -> dict[str, str]:
        number_of = library_adapter(self._rules).number_of
        return {caseless(number_of(card)): id_ for id_, card in self._target.items() if card.unique}

    def _known_by_id(self, card: Card) -> bool:
        return card.basic if self._foreign else library_adapter(self._rules).known_by_id(card)

    def _paired(self, first: str, candidate: str) -> dict[str, str]:
        """Pair two cards, and then the cards that they name, rings included. Return nothing if any pair differs."""
        pairs: dict[str, str] = {}
        waiting = [(first, candidate)]
        for id_, other_id in waiting:
            card, other = self._named[id_], self._target[other_id]
            own = self.own_copy(card) if id_ in self._source else id_
            if known := self.ids.get(id_) or pairs.get(id_) or own:
                if known != other_id:
                    return {}
                continue
            shape, named = _shape(card, self._named)
            other_shape, other_named = _shape(other, self._target)
            taken = not card.condition and (other_id in self._taken or other_id in pairs.values())
            if taken or self._known_by_id(card) or not _may_be(other, card) or shape != other_shape:
                return {}
            pairs[id_] = other_id
            waiting += zip(named, other_named, strict=False)
        return pairs

    def _reordered(self) -> dict[str, int]:
        """Return the orders that must change for each new condition to stand among the others as in the source.

        The order of definition decides which shield goes first (C6). A fight's own keep theirs among themselves, and
        a library's follow the source's.
        """
        standing = [card for card in ordered(self._cards) if card.condition]
        brought = [id_ for id_ in self.ids.values() if id_ in self._cards and self._cards[id_].condition]
        if not any(self._namesakes or id_ not in self._target for id_ in brought):
            return {}
        wanted = [card.id for card in standing if card.id in self._target]
        conditions = [card.id for card in ordered(self._source) if card.condition]
        there = [self.ids.get(id_) or self._found(id_).get(id_, "") for id_ in conditions]
        if self._namesakes:
            shared = [id_ for id_ in dict.fromkeys(there) if id_ in wanted]
            in_turn = iter(shared)
            wanted = [next(in_turn) if id_ in shared else id_ for id_ in wanted]
        for index, id_ in reversed(list(enumerate(there))):
            if id_ and id_ not in wanted:
                later = (wanted.index(other) for other in there[index + 1 :] if other)
                wanted.insert(min(later, default=len(wanted)), id_)
        orders = {}
        order = -1
        for id_, place in zip(wanted, standing, strict=True):
            order = max(order + 1, place.order)
            if order != self._cards[id_].order:
                orders[id_] = order
        return orders


def _may_be(other: Card, card: Card) -> bool:
    """Whether `other` has the name that `card` might have been given in the target."""
    if not (card.condition and other.condition):
        return other.name == card.name
    return caseless(card.name) in (caseless(other.name), caseless(re.sub(r" \(\d+\)$", "", other.name)))


def _shape(card: Card, cards: Mapping[str, Card]) -> tuple[Card, list[str]]:
    """Return what a card is apart from its table, and the cards that it names, which are only counted off in it."""
    numbers = {id_: f"#{number}" for number, id_ in enumerate(cards_named(card, cards))}
    bare = replace(card, id="", order=0, name="")
    shape = with_ids(bare, lambda id_: numbers.get(id_, id_), lambda tag: replace(tag, text="", temporary=False))
    return shape, list(numbers)
