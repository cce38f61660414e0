"""The records that say what a card or a condition does (C1, C3, C7). Each game narrows them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from tracker.engine.dice import Dice
from tracker.engine.records import Balance, Id, Modifier, Name, Positive, Record, Stat

MAX_EFFECTS = 50

Closeness = Literal["close", "distant"]
Sides = Literal["allies", "enemies"]
Area = bool | Sides
Ban = Literal["acting", "moving", "attacking", "being_targeted"]
Moment = Literal["upkeep", "round_end", "hits", "attacked", "falls"]


class Effect(Record, frozen=True):
    """One thing that a card or a trigger does. Every game has the kinds "apply" and "remove"."""

    kind: str
    dice: Dice = Dice()  # the amount of damage or healing, or the level to apply
    amount: Modifier = 0  # for the kinds whose amount can be negative
    on: Literal["target", "self", "zone"] = "target"
    name: Name = ""
    amount_from: Name = ""  # a value that stands for the amount: a trigger's "level", or one of the game's own
    condition: Id = ""  # to apply or remove
    # The limits of what is applied.
    rounds: Stat | None = None
    turns: Positive | None = None
    uses: Positive | None = None
    # A test of the game, or a condition's id. It is asked of each fighter whom the effect would reach.
    only_if: Id = ""
    unless: Id = ""

    def references(self) -> Iterator[str]:
        """Yield the ids of the definitions that it cannot work without."""
        if self.condition:
            yield self.condition


class Condition(Record, frozen=True, kw_only=True):
    """What a condition does to its bearer. Its name and its reminder are on the `Card` that holds this."""

    modifiers: Mapping[Name, Modifier] = {}  # each is multiplied by the level
    forbids: tuple[Ban, ...] = ()
    absorbs: Literal["hits", "damage"] | None = None
    guards: bool = False
    grants: tuple[Id, ...] = ()
    # Its trigger.
    when: Moment | None = None
    area: Area = False
    effects: Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)] = ()
    only: Closeness | None = None
    # A test of the game, which the bearer must pass or fail.
    only_if: Name = ""
    unless: Name = ""
    aura: Sides | None = None
    stacks: bool = False
    lasting: bool = False
    secret: bool = False  # only the GM learns of it

    def fits(self, closeness: Closeness | None) -> bool:
        """C4: whether it bears on a close or a distant play. None stands for what `only` does not limit."""
        return closeness is None or self.only in (None, closeness)

    @property
    def has_level(self) -> bool:
        """Whether its level changes what it does."""
        scaled = any(effect.amount_from == "level" for effect in self.effects)
        return bool(self.modifiers or self.absorbs or scaled)


class Source(Record, frozen=True):
    """The condition or passive card behind a number, and whose secret that is. With no owners, it is the GM's."""

    label: Id
    owners: tuple[Id, ...] = ()


class Term(Record, frozen=True):
    """One named number of a sum, such as `− 1 Plates`."""

    amount: Balance
    source: Source


def total(terms: Iterable[Term]) -> int:
    return sum([term.amount for term in terms]) if terms else 0


def negated(terms: list[Term]) -> list[Term]:
    return [Term(-term.amount, term.source) for term in terms]


def floored(base: int, terms: list[Term]) -> list[Term]:
    """Return the terms, with penalties cut back so that they take `base` to no less than 0."""
    excess = -(base + total(terms))
    if excess <= 0:
        return terms
    kept = []
    for term in reversed(terms):
        relief = min(excess, max(0, -term.amount))
        excess -= relief
        if term.amount + relief:
            kept.append(Term(term.amount + relief, term.source))
    return kept[::-1]
