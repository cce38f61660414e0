"""Cutting an order into phrases: fighters, zones, cards, verbs, numbers and the words between them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tracker.engine.amounts import AMOUNT
from tracker.engine.names import caseless, split_number
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, State, ordered
from tracker.orders.grammar import order_grammar
from tracker.orders.names import EXACT, INFLECTED, Hit, closest, find, is_plural, tokens
from tracker.orders.words import NUMERALS, ORDINALS, WORDS, find_words, in_both_languages

ACTIONS = ("card", "verb")
AIMS = ("fighters", "zone")

_DICE = r"(?:\d{0,9}[dдк]\d{1,9}(?:[-+−]\d{1,9})?|\d{1,9})"
_FACES = r"\d{1,9}(?:\s*[,;+\s]\s*\d{1,9})*"
_SUM_OF_DICE = r"\d*[dдк]\d+(?:\+\d*[dдк]\d+)*"
_ROLLED = rf"(?:roll(?:ed|s)?|dice|брос(?:ок|ки)|выпало|куб(?:ик)?[иы]?|🎲|{_SUM_OF_DICE}(?=\s*[:=]))\s*[:=]?\s*"
_NUMBERS = (
    ("count", r"[xх×*]\s?(\d{1,9})(?!\w)|(\d{1,9})(?:[xх×]|\s?(?:раза?|times|шт))(?!\w)"),
    ("roll", rf"[(\[]\s*(?:{_ROLLED})?({_FACES})\s*[)\]]|(?:{_ROLLED}|=\s*)(\d{{1,9}}(?:[ +]\d{{1,9}})*)(?!\w)"),
    ("filler", r"(?:за\s+|for\s+)?[-−]?\d{1,2}\s?(?:од|ap)(?=\s*(?:[),;.]|$))|(?:(?<=\d)|(?<=\d ))(?:hp|оз|хп)$"),
    ("amount", rf"([-+−–]{_DICE})(?!\w)"),
    ("number", rf"(?=\d)({_DICE})(?!\w)"),
)
_ONLY_AMOUNT = re.compile(rf"[-+−–:\s]*{AMOUNT}", re.IGNORECASE)
_MEMBER = r"[#№]?\s*([0-9]{1,9})(?:(?:[-–—]|\.\.|\s[-–—]\s(?=\d+\s*:))([0-9]{1,9}))?(?![0-9]*[dдк]?[0-9])"
_FIRST_MEMBER = re.compile(rf"(?:-(?=\d)|\s*){_MEMBER}")
_NEXT_MEMBER = re.compile(rf"\s*(?:[,&/]|и\b|and\b)\s*{_MEMBER}", re.IGNORECASE)


class Phrase(NamedTuple):
    """A stretch of the text, read as one thing of some `kind`. `start` and `end` count characters."""

    kind: str
    start: int
    end: int
    value: Any = None
    rank: tuple[int, bool] = (EXACT, True)


class Crowd(NamedTuple):
    """The fighters that a name means: all of `ids` if it is `sure`, or else an unknown one of them."""

    ids: tuple[str, ...]
    sure: bool = True
    inflected: bool = False


class Family(NamedTuple):
    """Fighters that share a name, each with its number."""

    name: str
    members: list[tuple[int | None, Fighter]]


def families(state: State) -> list[Family]:
    found: dict[str, Family] = {}
    for fighter in ordered(state.fighters):
        name, number = split_number(fighter.name)
        found.setdefault(caseless(name), Family(name, [])).members.append((number, fighter))
    return list(found.values())


def _card_names(state: State) -> Iterator[tuple[str, str]]:
    for card in state.cards.values():
        if not (card.one_off or card.condition):
            names = in_both_languages(card.name) if card.basic else (card.name,)
            for name in names:
                yield name, card.id


class Scanner:
    """Reads the phrases of one text, using the names in the fight and the game's grammar."""

    def __init__(self, rules: Rules, state: State, text: str) -> None:
        self.rules = rules
        self.state = state
        self.text = text
        self.grammar = order_grammar(rules)
        self.tokens = tokens(text)
        self._families = [(family.name, family) for family in families(state)]

    def said(self, phrase: Phrase) -> str:
        return self.text[phrase.start : phrase.end]

    def index(self, offset: int) -> int:
        """The number of the first token at or after a character."""
        return next((at for at, token in enumerate(self.tokens) if token.start >= offset), len(self.tokens))

    def phrases(self, offset: int) -> list[Phrase]:
        """Return all phrases from `offset` on. An ambiguous word is an action at first, and an aim after an action."""
        found: list[Phrase] = []
        expected: Sequence[str] = ACTIONS
        while phrase := self.phrase(offset, expected):
            found.append(phrase)
            offset = phrase.end
            if phrase.kind in ("and", "then", *AIMS):
                expected = ACTIONS
            elif phrase.kind in ("to", "put", *ACTIONS):
                expected = AIMS
            elif self.grammar.wounds and phrase.kind != "filler":
                kinds = {earlier.kind for earlier in found}
                if kinds <= {"amount", "number", "filler"} or _ONLY_AMOUNT.fullmatch(self.text, found[0].start, offset):
                    expected = ("wound",)  # `-3 fire` is no shot
        return found

    def phrase(self, offset: int, expected: Sequence[str] = ()) -> Phrase | None:
        """Return the next phrase: the longest reading, then the closest, then the one of an `expected` kind."""
        at = self.index(offset)
        if at == len(self.tokens):
            return None

        def merit(phrase: Phrase) -> tuple[object, ...]:
            wanted = phrase.kind in expected
            return phrase.end, wanted and phrase.rank >= (INFLECTED, True), phrase.rank, wanted

        unknown = Phrase("unknown", self.tokens[at].start, self.tokens[at].end)
        return max(self.readings(at), key=merit, default=unknown)

    def readings(self, at: int) -> Iterator[Phrase]:
        """Yield every phrase that could start at token `at`."""
        typed = self.tokens
        grammar = self.grammar
        if fighters := self.fighters(at):
            yield fighters
        if hits := find(typed, at, ((zone.name, zone.id) for zone in ordered(self.state.zones))):
            yield self._phrase("zone", at, hits, closest(hits))
        if hits := find(typed, at, _card_names(self.state)):
            yield self._phrase("card", at, hits, hits)
        if verbs := find_words(typed, at, ((verb, verb.words) for verb in grammar.verbs)):
            yield self._phrase("verb", at, verbs, closest(verbs)[0])
        if hits := find_words(typed, at, (*grammar.words.items(), *WORDS.items())):
            yield self._phrase(closest(hits)[0], at, hits, None)
        if wounds := find_words(typed, at, grammar.wounds):
            yield self._phrase("wound", at, wounds, wounds[0].meaning)
        if numerals := find_words(typed, at, NUMERALS.items()):
            yield self._phrase("count", at, numerals, str(numerals[0].meaning))
        for kind, pattern in _NUMBERS:
            if found := re.compile(pattern, re.IGNORECASE).match(self.text, typed[at].start):
                yield Phrase(kind, *found.span(), found[found.lastindex or 0])

    def fighters(self, at: int, listing: bool = False) -> Phrase | None:
        """Read fighters at token `at`: `Болту`, `Резчик 1-2`, `второго резчика`, `все резчики`, a side, or everyone."""
        typed = self.tokens
        start = self.tokens[at].start
        every = find_words(typed, at, [(0, WORDS["all"])])
        ordinal = find_words(typed, at, ORDINALS.items())
        lead = every or ordinal
        if lead and (hits := find(typed, lead[0].end, self._families)) and max(hit.fit for hit in hits) >= INFLECTED:
            return self._family(start, hits, listing, [ordinal[0].meaning] if ordinal else [], bool(every))

        hits = find(typed, at, self._families)
        named = [self._family(start, hits, listing)] if hits else []
        if sides := find(typed, at, ((side.name, side.id) for side in self.state.sides.values())):
            ids = closest(sides)
            on_side = [fighter for fighter in ordered(self.state.fighters) if fighter.side in ids]
            members = self._ids_in_the_fight(on_side)
            side = self._phrase("fighters", at, sides, Crowd(members, len(ids) == 1))
            if not named or (side.end, side.rank[0]) > (named[0].end, named[0].rank[0]):
                named = [side]
        if every and not (named and named[0].rank[0] == EXACT):
            return self._phrase("fighters", at, every, Crowd(self._ids_in_the_fight(ordered(self.state.fighters))))
        return named[0] if named else None

    def _family(
        self, start: int, hits: list[Hit[Family]], listing: bool, numbers: Sequence[int] = (), every: bool = False
    ) -> Phrase:
        last = self.tokens[hits[0].end - 1]
        end = last.end
        numbered = [hit for hit in hits if any(number is not None for number, _fighter in hit.meaning.members)]
        if numbered and not numbers:
            numbers, end = self._numbers(end, listing)
        if numbers:
            hits = numbered or hits
        rank = max(hit.rank for hit in hits)
        named = closest(hits)
        members = [member for family in named for member in family.members]
        inflected = rank[0] == INFLECTED
        plural = len(named) == 1 and len(members) > 1 and is_plural(last.text, tokens(named[0].name)[-1].text)
        if numbers:
            chosen = [(number or 1, fighter.id) for number, fighter in members if (number or 1) in numbers]
            found = sorted(number for number, _id in chosen)
            sure = len(found) == len(set(found)) and {numbers[0], numbers[-1]} <= set(found)
            ids = tuple(id_ for _number, id_ in chosen) if sure else tuple(fighter.id for _number, fighter in members)
            crowd = Crowd(ids, sure, inflected and not plural)
        elif every or plural:
            crowd = Crowd(self._ids_in_the_fight([fighter for _number, fighter in members]), len(named) == 1)
        else:
            bare = [fighter for number, fighter in members if number is None and len(named) == 1 and rank[0] == EXACT]
            meant = bare or [fighter for _number, fighter in members]
            ids = self._ids_in_the_fight(meant) or tuple(fighter.id for fighter in meant)
            crowd = Crowd(ids, len(ids) == 1, inflected)
        return Phrase("fighters", start, end, crowd, rank)

    def _numbers(self, offset: int, listing: bool) -> tuple[list[int], int]:
        """Read the numbers after a name (`1`, `1-3`, `1, 2 и 4`), and return them with the offset where they end.

        Among targets, a later number with a word after it counts that word instead.
        """
        numbers: list[int] = []
        found = _FIRST_MEMBER.match(self.text, offset)
        while found and (listing or not numbers or not self.text[found.end() :].lstrip()[:1].isalpha()):
            low, high = sorted((int(found[1]), int(found[2] or found[1])))
            numbers += [*range(low, min(high, low + len(self.state.fighters) + len(self.state.gone))), high]
            offset = found.end()
            found = _NEXT_MEMBER.match(self.text, offset)
        return numbers, offset

    def _ids_in_the_fight(self, fighters: list[Fighter]) -> tuple[str, ...]:
        return tuple(
            fighter.id
            for fighter in fighters
            if not fighter.fled and self.rules.standing(self.state, fighter) != "dead"
        )

    def _phrase(self, kind: str, at: int, hits: Sequence[Hit[Any]], value: object) -> Phrase:
        end = self.tokens[hits[0].end - 1].end
        return Phrase(kind, self.tokens[at].start, end, value, max(hit.rank for hit in hits))
