"""The names of a fight and the keywords of its game, indexed once for all the orders that are read against them."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from tracker.engine.names import caseless, split_number
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, State, ordered
from tracker.orders.grammar import Verb, order_grammar
from tracker.orders.names import Names, misspells, shared_start, tokens
from tracker.orders.words import NUMERALS, ORDINALS, WORDS, Keywords, in_both_languages

_NAMING = attrgetter("id", "name", "order")
_SHORTEST_ROOT = 5
_LONGEST_SUFFIX = 4


class Family(NamedTuple):
    """Fighters that share a name: their ids in the roster's order, and by their numbers. No number counts as 1."""

    name: str
    ids: list[str]
    by_number: dict[int, list[str]]
    unnumbered: list[str]


class Vocabulary(NamedTuple):
    """A game's keywords, by what they give."""

    verbs: Keywords[Verb]
    kinds: Keywords[str]
    wounds: Keywords[Mapping[str, object]]
    numerals: Keywords[int]
    ordinals: Keywords[int]
    groups: Keywords[str]


@cache
def vocabulary(rules: Rules) -> Vocabulary:
    grammar = order_grammar(rules)
    return Vocabulary(
        Keywords((verb, verb.words) for verb in grammar.verbs),
        Keywords((*grammar.words.items(), *WORDS.items())),
        Keywords(grammar.wounds),
        Keywords(NUMERALS.items()),
        Keywords(ORDINALS.items()),
        Keywords((kind, WORDS[kind]) for kind in ("all", "each")),
    )


class Lexicon:
    """The names of a fight's fighters, sides, zones and cards."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._naming = _naming(state)
        self.families = Names((family.name, family) for family in families(state))
        self.sides = Names((side.name, side.id) for side in state.sides.values())
        self.zones = Names((zone.name, zone.id) for zone in ordered(state.zones))
        self.cards = Names(_card_names(state.cards))
        self._present: dict[tuple[str, ...], tuple[str, ...]] = {}
        self.misspelt = lru_cache(maxsize=4096)(self._misspelt)

    def serves(self, state: State) -> bool:
        """Whether the state has the same names. Declaring changes the fighters' rows, but not those."""
        own = self._state
        if not (own.cards is state.cards and own.zones is state.zones and own.sides is state.sides):
            return False
        if own.fighters is not state.fighters and self._naming != _naming(state):
            return False
        if own is not state:
            self._state, self._present = state, {}
        return True

    def in_the_fight(self, rules: Rules, state: State, ids: tuple[str, ...]) -> tuple[str, ...]:
        """Return those of the fighters who have neither died nor fled."""
        known = self._present if state is self._state else {}
        if ids not in known:
            fighters = (state.fighters[id_] for id_ in ids)
            known[ids] = tuple(one.id for one in fighters if not one.fled and rules.standing(state, one) != "dead")
        return known[ids]

    def cards_from_root(self, verb: str) -> list[str]:
        """Return the cards with a one-word name that has the verb's root: `уклоняюсь` is `Уклонение`."""
        found = []
        for name, id_ in self.cards.rows:
            word, *more = (token.text for token in tokens(name) or tokens("?"))
            if not more and shared_start(verb, word) >= max(_SHORTEST_ROOT, len(word) - _LONGEST_SUFFIX):
                found.append(id_)
        return found

    def _misspelt(self, typed: str) -> list[str]:
        """Return the words of names that `typed` may be a slip for, as they are written."""
        return [written for word, written in self._words.items() if misspells(typed, word)]

    @cached_property
    def _words(self) -> dict[str, str]:
        return dict(word for names in (self.families, self.zones, self.cards) for word in names.words())


_latest: list[Lexicon] = []


def lexicon(state: State) -> Lexicon:
    if not (_latest and _latest[0].serves(state)):
        _latest[:] = [Lexicon(state)]
    return _latest[0]


def families(state: State) -> list[Family]:
    found: dict[str, Family] = {}
    for fighter in ordered(state.fighters):
        name, number = split_number(fighter.name)
        family = found.setdefault(caseless(name), Family(name, [], {}, []))
        family.ids.append(fighter.id)
        family.by_number.setdefault(1 if number is None else number, []).append(fighter.id)
        if number is None:
            family.unnumbered.append(fighter.id)
    return list(found.values())


def _naming(state: State) -> list[tuple[str, str, int]]:
    return list(map(_NAMING, state.fighters.values()))


def _card_names(cards: Mapping[str, Card]) -> Iterator[tuple[str, str]]:
    for card in cards.values():
        if card.playable and not card.one_off:
            names = in_both_languages(card.name) if card.basic else (card.title,)
            for name in names:
                yield name, card.id
            if card.unique and "№" in card.title:
                yield from ((sign + card.title.rpartition("№")[2], card.id) for sign in "№#")
