"""Which conditions are in force on a fighter, and what they add up to (C2, C4). Nothing here changes a record."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from tracker.engine.effects import Ban, Closeness, Condition, Effect, Source, Term
from tracker.engine.names import caseless
from tracker.engine.records import MAX_STAT
from tracker.engine.state import Card, Fighter, State, Tag, ordered

S = TypeVar("S", bound=State)
F = TypeVar("F", bound=Fighter)


class Way(NamedTuple):
    """One way in which a condition reaches a fighter."""

    condition: str
    level: int
    kind: Literal["applied", "innate", "zone", "aura"]
    origin: str = ""  # the passive card, the zone, or the fighter whose aura it is
    tag: Tag | None = None  # if it was applied to this fighter, its zone or the aura's fighter


class Test(NamedTuple, Generic[F]):
    """Something that a condition or an effect can ask of a fighter."""

    label: str  # a message id
    passes: Callable[[F], bool]


@dataclass(frozen=True, kw_only=True, eq=False)
class ConditionRules(Generic[S, F]):
    """What a game supplies to conditions: its numbers, its tests, and who counts as living and standing."""

    modifiers: Mapping[str, str] = field(default_factory=dict)  # each number's label, a message id
    tests: Mapping[str, Test[F]] = field(default_factory=dict)
    limit: Literal["rounds", "turns"] = "rounds"  # what durations are counted in
    living: Callable[[S, F], bool] = lambda state, fighter: True
    standing: Callable[[F], bool] = lambda fighter: True
    # What a fighter has from its own sheet, given the ids of the conditions by their caseless names.
    innate: Callable[[S, F, Mapping[str, str]], Iterable[Way]] = lambda state, fighter, named: ()
    # The fighter with the same numbers, but with nothing besides its cards that gives it a condition.
    without_innate: Callable[[F], F] = lambda fighter: fighter


class Active(NamedTuple):
    """A condition in force on one fighter, with every way in which it gets there."""

    bearer: str
    card: Card
    condition: Condition
    ways: tuple[Way, ...]

    @property
    def level(self) -> int:
        levels = [way.level for way in self.ways]
        return min(MAX_STAT, sum(levels)) if self.condition.stacks else max(levels)

    def share_of(self, modifier: str) -> int:
        """Return a modifier times the level, kept within what a sheet could hold so that sums stay storable."""
        return max(-MAX_STAT, min(MAX_STAT, self.condition.modifiers[modifier] * self.level))

    @property
    def applied(self) -> Tag | None:
        """What is applied to the bearer itself. Dodges, shields, guards and uses belong to this alone."""
        return self.ways[0].tag if self.ways[0].kind == "applied" else None

    @property
    def source(self) -> Source:
        """Its name in the log, and who may read it there. One that comes from a single passive goes by that card."""
        first, *others = self.ways
        label = first.origin if first.kind == "innate" and first.origin and not others else self.card.id
        if any(way.tag.secret if way.tag else self.condition.secret for way in self.ways):
            return Source(label)
        return Source(label, (self.bearer, *(way.origin for way in self.ways if way.kind == "aura")))


class Catalogue:
    """The conditions that a table of cards defines."""

    def __init__(self, cards: Mapping[str, Card]) -> None:
        self.cards = cards
        defined = [(card, card.condition) for card in ordered(cards) if card.condition]
        self.conditions = {card.id: condition for card, condition in defined}
        self.rank = {id_: rank for rank, id_ in enumerate(self.conditions)}
        self.named = {caseless(card.name): card.id for card, _condition in reversed(defined)}
        self.grantable = {id_ for condition in self.conditions.values() for id_ in condition.grants}
        self.bans = {ban for condition in self.conditions.values() for ban in condition.forbids}
        self.modifiers = {name for condition in self.conditions.values() for name in condition.modifiers}
        self.moments = {condition.when for condition in self.conditions.values() if condition.when}
        self.has_auras = any(condition.aura for condition in self.conditions.values())


class InForce(Generic[S, F]):
    """The conditions of one moment. Each fighter's are worked out when first asked for."""

    def __init__(self, rules: ConditionRules[S, F], state: S, earlier: "InForce[S, F] | None" = None) -> None:
        """What was worked out for an `earlier` moment is kept for the fighters who have not changed since."""
        self.rules = rules
        self.catalogue = catalogue(state)
        self._state = state
        self._known: dict[str, tuple[F, tuple[Active, ...]]] = {}
        if earlier and not self.catalogue.has_auras and earlier._has_setting(rules, state):
            self._known = earlier._known

    def is_for(self, rules: ConditionRules[S, F], state: S) -> bool:
        """Whether it also holds for this state, which may differ in its clock and declarations."""
        if not self.catalogue.conditions:
            return self._state.cards is state.cards and self.rules is rules
        return self._state.fighters is state.fighters and self._has_setting(rules, state)

    def _has_setting(self, rules: ConditionRules[S, F], state: S) -> bool:
        own = self._state
        return (
            own.cards is state.cards
            and own.zones is state.zones
            and own.options is state.options
            and self.rules is rules
        )

    def on(self, fighter: F, spent: Collection[str] = ()) -> tuple[Active, ...]:
        """Return what is in force on a fighter, in the order of definition.

        The applied conditions in `spent` have run out of uses, and count only if they reach it in another way too.
        """
        if not self.catalogue.conditions:
            return ()
        if spent:
            return self._gather(fighter, spent)
        known = self._known.get(fighter.id)
        if known is None or known[0] is not fighter:
            known = self._known[fighter.id] = fighter, self._gather(fighter)
        return known[1]

    def ways(self, fighter: F) -> tuple[Way, ...]:
        """Return every way to a living fighter, including those whose test fails and the auras that it gives off."""
        if not (self.catalogue.conditions and self.rules.living(self._state, fighter)):
            return ()
        return (*self._own_ways(fighter), *self._outside_ways(fighter))

    def is_dormant(self, way: Way, fighter: F) -> bool:
        """Whether one of a fighter's ways does nothing now: its test fails, or the giver of the aura is down."""
        condition = self.catalogue.conditions[way.condition]
        if condition.aura and way.kind in ("applied", "innate"):
            return not self.rules.standing(fighter)
        return not self._passes(condition, fighter)

    def terms(
        self, fighter: F, modifier: str, closeness: Closeness | None = None, spent: Collection[str] = ()
    ) -> list[Term]:
        """Return each condition's share of a modifier. Give `closeness` for the modifiers that `only` limits."""
        if modifier not in self.catalogue.modifiers:
            return []
        return [
            Term(active.share_of(modifier), active.source)
            for active in self.on(fighter, spent)
            if active.condition.modifiers.get(modifier) and active.condition.fits(closeness)
        ]

    def total(self, fighter: F, modifier: str, closeness: Closeness | None = None, spent: Collection[str] = ()) -> int:
        """Return the sum of `terms`, without the work of naming them."""
        amount = 0
        if modifier in self.catalogue.modifiers:
            for active in self.on(fighter, spent):
                if modifier in active.condition.modifiers and active.condition.fits(closeness):
                    amount += active.share_of(modifier)
        return amount

    def forbidding(self, fighter: F, ban: Ban, closeness: Closeness | None = None) -> Active | None:
        """Return the first condition that forbids this to the fighter, if any does."""
        if ban in self.catalogue.bans:
            for active in self.on(fighter):
                if ban in active.condition.forbids and active.condition.fits(closeness):
                    return active
        return None

    def granted(self, fighter: F) -> list[str]:
        """Return the ids of the cards that the fighter can use without holding them."""
        if not self.catalogue.grantable:
            return []
        grants = (id_ for active in self.on(fighter) for id_ in active.condition.grants)
        return [id_ for id_ in dict.fromkeys(grants) if id_ not in fighter.sheet.cards]

    def reaches(self, effect: Effect, fighter: F) -> bool:
        """C3: whether the fighter passes an effect's `if` and `unless`."""
        if effect.only_if and not self._holds(effect.only_if, fighter):
            return False
        return not (effect.unless and self._holds(effect.unless, fighter))

    def _holds(self, test_or_condition: str, fighter: F) -> bool:
        if test := self.rules.tests.get(test_or_condition):
            return test.passes(fighter)
        return any(active.card.id == test_or_condition for active in self.on(fighter))

    def _gather(self, fighter: F, spent: Collection[str] = ()) -> tuple[Active, ...]:
        if not self.rules.living(self._state, fighter):
            return ()
        conditions = self.catalogue.conditions
        ways: dict[str, list[Way]] = {}
        for way in self._own_ways(fighter):
            if not conditions[way.condition].aura and not (way.kind == "applied" and way.condition in spent):
                ways.setdefault(way.condition, []).append(way)
        for way in self._outside_ways(fighter):
            ways.setdefault(way.condition, []).append(way)
        return tuple(
            Active(fighter.id, self.catalogue.cards[id_], conditions[id_], tuple(ways[id_]))
            for id_ in sorted(ways, key=self.catalogue.rank.__getitem__)
            if self._passes(conditions[id_], fighter)
        )

    def _passes(self, condition: Condition, fighter: F) -> bool:
        tests = self.rules.tests
        if condition.only_if in tests and not tests[condition.only_if].passes(fighter):
            return False
        return not (condition.unless in tests and tests[condition.unless].passes(fighter))

    def _own_ways(self, fighter: F) -> Iterator[Way]:
        """Yield what is applied to the fighter, and then what its sheet gives it."""
        conditions = self.catalogue.conditions
        for tag in fighter.tags:
            if tag.condition in conditions:
                yield Way(tag.condition, tag.level, "applied", tag=tag)
        for way in self.rules.innate(self._state, fighter, self.catalogue.named):
            if way.condition in conditions and way.level > 0:
                yield way

    def _outside_ways(self, fighter: F) -> Iterator[Way]:
        """Yield what lies on the fighter's zone, and the auras there that reach it."""
        if fighter.fled:
            return
        zone = fighter.place.zone if fighter.place else None
        for tag in self._state.zones[zone].tags if zone else ():
            if tag.condition in self.catalogue.conditions:
                yield Way(tag.condition, tag.level, "zone", zone or "", tag)
        for emitter, way in self.auras.get(zone, ()):
            reaches_allies = self.catalogue.conditions[way.condition].aura == "allies"
            if emitter.id != fighter.id and (emitter.side == fighter.side) == reaches_allies:
                yield Way(way.condition, way.level, "aura", emitter.id, way.tag)

    @cached_property
    def auras(self) -> Mapping[str | None, list[tuple[F, Way]]]:
        """The auras of those who stand, by their zones."""
        found: dict[str | None, list[tuple[F, Way]]] = {}
        fighters: list[Any] = ordered(self._state.fighters) if self.catalogue.has_auras else []
        for fighter in fighters:
            if self.rules.standing(fighter) and not fighter.fled:
                for way in self._own_ways(fighter):
                    if self.catalogue.conditions[way.condition].aura:
                        found.setdefault(fighter.place.zone if fighter.place else None, []).append((fighter, way))
        return found


_last_catalogue = Catalogue({})
_last_in_force: InForce[Any, Any] | None = None


def catalogue(state: State) -> Catalogue:
    """Return the conditions that a fight defines. The last answer is remembered."""
    global _last_catalogue
    if _last_catalogue.cards is not state.cards:
        _last_catalogue = Catalogue(state.cards)
    return _last_catalogue


def in_force(rules: ConditionRules[S, F], state: S) -> InForce[S, F]:
    """Return the conditions of this moment. The last answer is remembered."""
    global _last_in_force
    last = _last_in_force
    if last is None or not ((last._state is state and last.rules is rules) or last.is_for(rules, state)):
        last = _last_in_force = InForce(rules, state, last)
    return last
