"""Cutting an order into phrases: fighters, zones, cards, verbs, numbers and the words between them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from tracker.engine.amounts import AMOUNT
from tracker.engine.ruleset import Rules
from tracker.engine.state import State, ordered
from tracker.orders.grammar import order_grammar
from tracker.orders.lexicon import Family, lexicon, vocabulary
from tracker.orders.names import EXACT, INFLECTED, Hit, closest, is_plural, tokens

ACTIONS = ("card", "verb")
AIMS = ("fighters", "zone")

_LITTLE_WORDS = ("to", "and", "filler", "beside", "negation", "condition")
_DICE = r"(?:\d{0,9}[dдк]\d{1,9}(?:[-+−]\d{1,9})?|\d{1,9})"
_FACES = r"\d{1,9}(?:\s*[,;+\s]\s*\d{1,9})*"
_SUM_OF_DICE = r"\d*[dдк]\d+(?:\+\d*[dдк]\d+)*"
_ROLLED = rf"(?:roll(?:ed|s)?|dice|брос(?:ок|ки)|выпало|куб(?:ик)?[иы]?|🎲|{_SUM_OF_DICE}(?=\s*[:=]))\s*[:=]?\s*"
_NUMBER_PATTERNS = (
    ("count", r"[xх×*]\s?(\d{1,9})(?!\w)|(\d{1,9})(?:[xх×]|\s?(?:раза?|times|шт))(?!\w)"),
    ("roll", rf"[(\[]\s*(?:{_ROLLED})?({_FACES})\s*[)\]]|(?:{_ROLLED}|=\s*)(\d{{1,9}}(?:[ +]\d{{1,9}})*)(?!\w)"),
    ("filler", r"(?:за\s+|for\s+)?[-−]?\d{1,2}\s?(?:од|ap)(?=\s*(?:[),;.]|$))|(?:(?<=\d)|(?<=\d ))(?:hp|оз|хп)$"),
    ("unknown", r"[№#]\s*\d+"),  # so that an error names the whole of a number that nothing has
    ("amount", rf"([-+−–]{_DICE})(?!\w)"),
    ("number", rf"(?=\d)({_DICE})(?!\w)"),
)
_NUMBERS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _NUMBER_PATTERNS]
_ONLY_AMOUNT = re.compile(rf"[-+−–:\s]*{AMOUNT}", re.IGNORECASE)
_MEMBER = (
    r"(?:[#№]|номер|number)?\s*([0-9]{1,9})(?:(?:[-–—]|\.\.|\s[-–—]\s(?=\d+\s*:))([0-9]{1,9}))?(?![0-9]*[dдк]?[0-9])"
)
_FIRST_MEMBER = re.compile(rf"(?:-(?=\d)|\s*){_MEMBER}")
_NEXT_MEMBER = re.compile(rf"\s*(?:[,&/]|и\b|and\b)\s*{_MEMBER}", re.IGNORECASE)
_A_WORD = re.compile(r"\s*(?!(?:и|and)\b)[^\W\d]", re.IGNORECASE)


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
    group: str = ""  # how it names several without their numbers: plural, each, side or everyone
    family: Family | None = None


class Scanner:
    """Reads the phrases of one text, using the names in the fight and the game's grammar."""

    def __init__(self, rules: Rules, state: State, text: str) -> None:
        self.rules = rules
        self.state = state
        self.text = text
        self.grammar = order_grammar(rules)
        self.tokens = tokens(text)
        self.names = lexicon(state)
        self.keywords = vocabulary(rules)
        self._has_digits = any(map(str.isdecimal, text))
        self._has_lists = _NEXT_MEMBER.search(text) is not None
        self._starts = [token.start for token in self.tokens]
        self._fighters: dict[tuple[int, bool], Phrase | None] = {}
        self._readings: dict[int, list[Phrase]] = {}

    def said(self, phrase: Phrase) -> str:
        return self.text[phrase.start : phrase.end]

    def index(self, offset: int) -> int:
        """The number of the first token at or after a character."""
        return bisect_left(self._starts, offset)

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
            elif self.grammar.wounds and phrase.kind not in ("filler", "chatter"):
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

        readings = self.readings(at) or [Phrase("unknown", self.tokens[at].start, self.tokens[at].end)]
        return max(readings, key=merit) if len(readings) > 1 else readings[0]

    def readings(self, at: int) -> list[Phrase]:
        """Return every phrase that could start at token `at`."""
        if at not in self._readings:
            self._readings[at] = list(self._read(at))
        return self._readings[at]

    def _read(self, at: int) -> Iterator[Phrase]:
        typed, keywords = self.tokens, self.keywords
        if fighters := self.fighters(at):
            yield fighters
        if zones := self.names.zones.find(typed, at):
            yield self._phrase("zone", at, zones, closest(zones))
        kinds = keywords.kinds.find(typed, at)
        cards = self.names.cards.find(typed, at)
        if kinds and kinds[0].meaning in _LITTLE_WORDS:  # the `to` of `Back to Back` is not that card
            cards = [hit for hit in cards if hit.whole or hit.end > kinds[0].end]
        if cards:
            yield self._phrase("card", at, cards, cards)
        if verbs := keywords.verbs.find(typed, at):
            yield self._phrase("verb", at, verbs, closest(verbs)[0])
        if kinds:
            yield self._phrase(closest(kinds)[0], at, kinds, None)
        if wounds := keywords.wounds.find(typed, at):
            yield self._phrase("wound", at, wounds, wounds[0].meaning)
        if numerals := keywords.numerals.find(typed, at):
            yield self._phrase("count", at, numerals, str(numerals[0].meaning))
        if ordinals := keywords.ordinals.find(typed, at):
            yield self._phrase("ordinal", at, ordinals, ordinals[0].meaning)
        for kind, pattern in _NUMBERS if self._has_digits else ():
            if found := pattern.match(self.text, typed[at].start):
                yield Phrase(kind, *found.span(), found[found.lastindex or 0])

    def fighters(self, at: int, listing: bool = False) -> Phrase | None:
        """Read fighters at token `at`: `Болту`, `Резчик 1-2`, `второго резчика`, `все резчики`, a side, or everyone."""
        listing = listing and self._has_lists
        if (at, listing) not in self._fighters:
            self._fighters[at, listing] = self._read_fighters(at, listing)
        return self._fighters[at, listing]

    def _read_fighters(self, at: int, listing: bool) -> Phrase | None:
        typed, state = self.tokens, self.state
        start = typed[at].start
        every = self.keywords.groups.find(typed, at)
        ordinal = self.keywords.ordinals.find(typed, at)
        lead = every or ordinal
        hits = self.names.families.find(typed, lead[0].end) if lead else []
        if any(hit.fit >= INFLECTED for hit in hits):
            group = "" if ordinal else "each" if every[0].meaning == "each" else "plural"
            return self._family(start, hits, listing, [ordinal[0].meaning] if ordinal else [], group)

        hits = self.names.families.find(typed, at)
        named = [self._family(start, hits, listing)] if hits else []
        if sides := self.names.sides.find(typed, at):
            ids = closest(sides)
            side = self._phrase("fighters", at, sides, None)
            if not named or (side.end, side.rank[0]) > (named[0].end, named[0].rank[0]):
                members = self._in_the_fight(fighter.id for fighter in ordered(state.fighters) if fighter.side in ids)
                named = [side._replace(value=Crowd(members, len(ids) == 1, group="side"))]
        if every and every[0].meaning == "all" and not (named and named[0].rank[0] == EXACT):
            everyone = self._in_the_fight(fighter.id for fighter in ordered(state.fighters))
            return self._phrase("fighters", at, every, Crowd(everyone, group="everyone"))
        return named[0] if named else None

    def _family(
        self, start: int, hits: list[Hit[Family]], listing: bool, numbers: Sequence[int] = (), group: str = ""
    ) -> Phrase:
        last = self.tokens[hits[0].end - 1]
        end = last.end
        numbered = [hit for hit in hits if len(hit.meaning.ids) > len(hit.meaning.unnumbered)]
        if numbered and not numbers:
            numbers, end = self._numbers(end, listing)
        if numbers:
            hits = numbered or hits
        rank = max(hit.rank for hit in hits)
        named = closest(hits)
        members = named[0].ids if len(named) == 1 else [id_ for family in named for id_ in family.ids]
        inflected = rank[0] == INFLECTED
        family = named[0] if len(named) == 1 else None
        plural = family and len(members) > 1 and any(is_plural(last.text, word.text) for word in tokens(family.name))
        if numbers:
            found = {number: [id_ for one in named for id_ in one.by_number.get(number, ())] for number in numbers}
            sure = bool(found[numbers[0]] and found[numbers[-1]]) and all(len(ids) < 2 for ids in found.values())
            chosen = [id_ for ids in found.values() for id_ in ids]
            crowd = Crowd(tuple(chosen if sure else members), sure, inflected and not plural, family=family)
        elif group or plural:
            crowd = Crowd(self._in_the_fight(members), len(named) == 1, group=group or "plural", family=family)
        else:
            meant = (family.unnumbered if family and rank[0] == EXACT else None) or members
            ids = self._in_the_fight(meant) or tuple(meant)
            crowd = Crowd(ids, len(ids) == 1, inflected, family=family)
        return Phrase("fighters", start, end, crowd, rank)

    def _numbers(self, offset: int, listing: bool) -> tuple[list[int], int]:
        """Read the numbers after a name (`1`, `1-3`, `1, 2 и 4`), and return them with the offset where they end.

        Among targets, a later number with a word after it counts that word instead.
        """
        numbers: list[int] = []
        found = _FIRST_MEMBER.match(self.text, offset)
        while found and (listing or not numbers or not _A_WORD.match(self.text, found.end())):
            low, high = sorted((int(found[1]), int(found[2] or found[1])))
            numbers += [*range(low, min(high, low + len(self.state.fighters) + len(self.state.gone))), high]
            offset = found.end()
            found = _NEXT_MEMBER.match(self.text, offset)
        return numbers, offset

    def _in_the_fight(self, ids: Iterable[str]) -> tuple[str, ...]:
        return self.names.in_the_fight(self.rules, self.state, tuple(ids))

    def _phrase(self, kind: str, at: int, hits: Sequence[Hit[Any]], value: object) -> Phrase:
        end = self.tokens[hits[0].end - 1].end
        return Phrase(kind, self.tokens[at].start, end, value, max(hit.rank for hit in hits))


_RECENT = 16
_recent: dict[str, Scanner] = {}


def scanner_for(rules: Rules, state: State, text: str) -> Scanner:
    """Return a scanner of the text: a recent one, if it serves, since an order and its beginnings are read often."""
    scanner = _recent.pop(text, None)
    if not (scanner and scanner.state is state and scanner.rules is rules):
        scanner = Scanner(rules, state, text)
    _recent[text] = scanner
    if len(_recent) > _RECENT:
        del _recent[next(iter(_recent))]
    return scanner
