"""Orders that put a condition on fighters or zones, or take it off: `Boss stunned 1`, `Болт снять щит`."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.applying import bearer_of
from tracker.engine.condition_events import counted_limits
from tracker.engine.edits import SetTag
from tracker.engine.names import caseless
from tracker.engine.records import MAX_STAT
from tracker.engine.state import Card, State, Tag, ordered
from tracker.language import _, ngettext, pgettext
from tracker.library.data import LibraryData
from tracker.library.known_conditions import brought_in, known_conditions
from tracker.orders.names import PREFIX, Hit, Names, Token, closest, find, misspells, tokens
from tracker.orders.phrases import Phrase, Scanner
from tracker.orders.plan import AmbiguousOrder, Fix, Plan, UnreadableOrder
from tracker.orders.targets import named
from tracker.orders.words import find_words, in_both_languages

_REMOVING = "not | no | no longer | remove | lose | loses | off | не | без | нет | снять | сними | убрать | убери"
_FILLERS = ": | - | — | – | , | is | are | has | have | gets | get | for | from | на | с | со | у | получа*"
_WORDS = {
    "duration": "round | rounds | turn | turns | ход | хода | ходов | раунд*",
    "uses": "attack | attacks | use | uses | атак*",
    "level": "level | lvl | ур | ур . | уров*",
    "secret": "secret | secretly | тайно | втайне | секретно | скрытно",
    "source": "by | from | от",
}
_SHORTEST_PREFIX = 3
_LONGEST_ENDING = 3
_LONGEST_NAME = 3  # words
_PARTICIPLE = re.compile("(.{4,}н)[аоы]")  # `оглушена` begins as `оглушение` does


class Details(NamedTuple):
    """What follows a condition's name. `numbers` are those that no word explains."""

    numbers: tuple[int, ...] = ()
    level: int | None = None
    duration: int | None = None
    uses: int | None = None
    secret: bool = False
    source: Phrase | None = None


class ConditionOrder(NamedTuple):
    """An order that reads as one about a condition. `names` has more than one if the name is ambiguous."""

    bearers: list[Phrase]
    names: list[str]
    span: tuple[int, int]  # of the name
    removing: bool
    details: Details
    in_full: bool  # the name is neither cut short nor a part of a longer one


def condition_names(state: State, library: LibraryData) -> list[str]:
    return [card.name for card in known_conditions(state, library).values()]


def zones_named(scanner: Scanner, offset: int) -> tuple[list[Phrase], int]:
    """Return the zones that are listed from `offset` on, and the offset where the rest starts."""
    found: list[Phrase] = []
    end = offset
    while (at := scanner.index(offset)) < len(scanner.tokens):
        zone = next((reading for reading in scanner.readings(at) if reading.kind == "zone"), None)
        if zone is None:
            break
        found.append(zone)
        end = zone.end
        then = scanner.phrase(end)
        if then is None or then.kind != "and":
            break
        offset = then.end
    return found, end


def read_condition(
    scanner: Scanner, library: LibraryData, fighters_at: Callable[[int], tuple[list[Phrase], int]]
) -> ConditionOrder | None:
    """Read the whole text as an order about a condition, or return None. `fighters_at` reads a list of fighters."""
    typed = scanner.tokens
    first, leading = _after(typed, 0, _REMOVING)
    first = _after_fillers(typed, first)
    if first == len(typed):
        return None
    state = scanner.state
    defined = condition_names(state, library)
    offset = typed[first].start
    lists = sorted(
        (found for found in (fighters_at(offset), zones_named(scanner, offset)) if found[0]),
        key=lambda found: (found[1], found[0][0].rank),
        reverse=True,
    )
    for bearers, end in (*lists, ([], offset)):
        at, removing = _after(typed, _after_fillers(typed, scanner.index(end)), _REMOVING)
        at = _after_fillers(typed, at)
        removing |= leading
        tables = (state.fighters, state.zones) if removing else ()
        tagged = (tag.text for table in tables for row in table.values() for tag in row.tags)
        names = {caseless(name): name for name in (*tagged, *defined)}
        hits = _find_name(typed, at, list(names.values()))
        details = _details(scanner, hits[0].end) if hits else None
        if details is None:
            continue
        if removing and details.source and not bearers:  # `remove shield from Bolt`
            bearers, details = [details.source], details._replace(source=None)
        if not removing or details == Details():
            span = typed[at].start, typed[hits[0].end - 1].end
            return ConditionOrder(
                bearers, closest(hits), span, removing, details, any(_in_full(hit, typed[at]) for hit in hits)
            )
    return None


def unknown_condition(plan: Plan, scanner: Scanner, library: LibraryData, offset: int) -> AmbiguousOrder | None:
    """Return the doubt for an order that has the shape of a condition's, but a name that none has.

    The bearers' names end at `offset`.
    """
    typed = scanner.tokens
    at, removing = _after(typed, _after_fillers(typed, scanner.index(offset)), _REMOVING)
    at = _after_fillers(typed, at)
    for end in range(at + 1, min(at + _LONGEST_NAME, len(typed)) + 1):
        span = typed[at].start, typed[end - 1].end
        details = _details(scanner, end)
        if details is None or not (removing or details != Details()):
            continue
        kinds = {phrase.kind for phrase in scanner.phrases(span[0]) if phrase.start < span[1]}
        if not all(token.text.isalpha() for token in typed[at:end]) or kinds & {"verb", "fighters"}:
            return None
        if details.source and (
            "card" in kinds or scanner.names.cards_from_root(typed[at].text)
        ):  # `уклоняюсь от Прораба`
            return None
        if "unknown" not in kinds:
            continue
        names = condition_names(scanner.state, library)
        near = [name for name in names if any(misspells(typed[at].text, word.text) for word in tokens(name))]
        message = _("No condition or card is called “{text}”.").format(text=plan.text[slice(*span)])
        return UnreadableOrder(message, (plan.rewritten(*span, name) for name in near))
    return None


def may_mean_an_action(scanner: Scanner, order: ConditionOrder, selected: Sequence[str]) -> bool:
    """Whether the order is only a name, which may as well be a card in the hand, a verb, or an entry of a menu."""
    if order.removing or order.details != Details():
        return False
    if not order.in_full:
        return True
    if order.bearers and order.bearers[0].kind == "zone":
        return False
    rules, state = scanner.rules, scanner.state
    at, end = (scanner.index(offset) for offset in order.span)
    ids = [id_ for phrase in order.bearers for id_ in phrase.value.ids] or selected
    offers = (offer for id_ in ids for offer in rules.offers(state, state.fighters[id_]))
    names = [name for offer in offers for name in (offer.title, state.name_of(offer.draft.card))]
    names += [name for flag in ("hidden", "fled") for name in in_both_languages(rules.fields[flag].label)]
    rivals = [
        *find(scanner.tokens, at, ((name, None) for name in names)),
        *find_words(scanner.tokens, at, ((None, verb.words) for verb in scanner.grammar.verbs)),
    ]
    return any(hit.end >= end for hit in rivals)


def names_after(scanner: Scanner, library: LibraryData, bearers: Sequence[str], offset: int) -> list[str]:
    """Return the names of conditions that may follow the text, in which the bearers' names end at `offset`."""
    typed = scanner.tokens
    at, removing = _after(typed, _after_fillers(typed, scanner.index(offset)), _REMOVING)
    if _after_fillers(typed, at) < len(typed):
        return []
    applied = [tag.text for who in bearers if (bearer := bearer_of(scanner.state, who)) for tag in bearer.tags]
    return applied if removing else condition_names(scanner.state, library)


def plan_condition(
    plan: Plan, library: LibraryData, order: ConditionOrder, selected: Sequence[str], most: int | None
) -> None:
    bearers = list(dict.fromkeys(id_ for phrase in order.bearers for id_ in _bearers(plan, phrase))) or list(selected)
    if not bearers:
        fixes = (Fix(fighter.name, f"{fighter.name}: {plan.text}") for fighter in ordered(plan.state.fighters))
        raise AmbiguousOrder(_("Whose order is this?"), fixes)
    bearers = list(plan.first_of(bearers, most))
    plan.who = tuple(id_ for id_ in bearers if id_ in plan.state.fighters)
    names = order.names
    if order.removing:
        names = [name for name in names if any(_tag_on(plan.state, who, name) for who in bearers)] or names[:1]
    if len(names) > 1:
        question = _("Which one is “{text}”?").format(text=plan.text[slice(*order.span)])
        raise AmbiguousOrder(question, (plan.rewritten(*order.span, name) for name in names))
    if order.removing:
        _take_off(plan, bearers, names[0])
    else:
        known = known_conditions(plan.state, library)[caseless(names[0])]
        card, bringing = brought_in(plan.rules, plan.state, library, known)
        if bringing:
            plan.do(bringing)
            plan.notes.append(f"{card.name}: {_('from the library')}")
        for who in bearers:
            _put_on(plan, who, card, order.details)


def _after(typed: Sequence[Token], at: int, words: str) -> tuple[int, bool]:
    """Return the number of the token after one of these words, and whether one stands at `at`."""
    hits = find_words(typed, at, [(0, words)])
    return (hits[0].end, True) if hits else (at, False)


def _after_fillers(typed: Sequence[Token], at: int) -> int:
    found = True
    while found:
        at, found = _after(typed, at, _FILLERS)
    return at


def _find_name(typed: Sequence[Token], at: int, names: list[str]) -> list[Hit[str]]:
    if at == len(typed):
        return []
    index = _indexed(tuple(names))
    hits = index.find(typed, at)
    if not hits and (participle := _PARTICIPLE.fullmatch(typed[at].text)):
        hits = index.find([*typed[:at], typed[at]._replace(text=participle[1]), *typed[at + 1 :]], at)
    return [hit for hit in hits if hit.fit > PREFIX or len(typed[at].text) >= _SHORTEST_PREFIX]


@lru_cache(maxsize=8)
def _indexed(names: tuple[str, ...]) -> Names[str]:
    return Names((name, name) for name in names)


def _in_full(hit: Hit[str], first: Token) -> bool:
    """Whether all the name's words are there, none cut by more than an ending: `оглушён` for `оглушение`."""
    return hit.whole and (hit.fit > PREFIX or len(tokens(hit.meaning)[0].text) - len(first.text) <= _LONGEST_ENDING)


def _details(scanner: Scanner, at: int) -> Details | None:
    """Read all that follows the name, or return None if any of it says nothing of a condition."""
    typed = scanner.tokens
    details = Details()
    while at < len(typed):
        number = typed[at].number
        hits = find_words(typed, at + (number is not None), _WORDS.items())
        word, end = (hits[0].meaning, hits[0].end) if hits else ("", at + 1)
        following = typed[end].number if end < len(typed) else None
        if number is not None and word in ("duration", "uses", "level") and getattr(details, word) is None:
            details = details._replace(**{word: number})  # type: ignore[arg-type]
        elif number is not None and at and typed[at - 1].text in ("for", "на") and details.duration is None:
            details, end = details._replace(duration=number), at + 1
        elif number is not None:
            details, end = details._replace(numbers=(*details.numbers, number)), at + 1
        elif word == "level" and following is not None and details.level is None:
            details, end = details._replace(level=following), end + 1
        elif word == "duration" and details.duration is None:  # `на ход`
            details = details._replace(duration=1)
        elif word == "secret":
            details = details._replace(secret=True)
        elif (word == "source" or typed[at].text in ("с", "со")) and end < len(typed) and not details.source:
            if not (source := scanner.fighters(end)):
                return None
            details, end = details._replace(source=source), scanner.index(source.end)
        elif typed[at].text not in ("for", "a", "на", ",", "."):
            return None
        at = end
    return details


def _bearers(plan: Plan, phrase: Phrase) -> Iterator[str]:
    if phrase.kind == "fighters":
        yield from named(plan, phrase)
    elif len(phrase.value) == 1:
        yield from phrase.value
    else:
        fixes = (plan.rewritten(phrase.start, phrase.end, plan.state.name_of(id_)) for id_ in phrase.value)
        raise AmbiguousOrder(_("Which one is “{text}”?").format(text=plan.text[phrase.start : phrase.end]), fixes)


def _tag_on(state: State, who: str, name: str) -> Tag | None:
    bearer = bearer_of(state, who)
    return next((tag for tag in (bearer.tags if bearer else ()) if caseless(tag.text) == caseless(name)), None)


def _take_off(plan: Plan, bearers: list[str], name: str) -> None:
    for who in bearers:
        if tag := _tag_on(plan.state, who, name):
            plan.do([SetTag(who=who, text=tag.text, condition=tag.condition, present=False)])
            plan.notes.append(_("{bearer}: {text} ends").format(bearer=plan.state.name_of(who), text=tag.text))
    if not plan.commands:
        names = ", ".join(map(plan.state.name_of, bearers))
        raise AmbiguousOrder(_("{names}: “{condition}” is not applied.").format(names=names, condition=name))


def _level_and_duration(details: Details, has_level: bool) -> tuple[int, int | None]:
    """Share out the bare numbers: the first is the level if the condition has one, and the next the duration."""
    numbers = list(details.numbers)
    level, duration = details.level, details.duration
    if numbers and level is None and has_level:
        level = numbers.pop(0)
    if numbers and duration is None:
        duration = numbers.pop(0)
    if numbers:
        raise AmbiguousOrder(_("“{text}” is not understood.").format(text=numbers[0]))
    for label, value in ((_("Level"), level), (_("Duration"), duration), (_("Attacks"), details.uses)):
        if value is not None and not 1 <= value <= MAX_STAT:
            fault = _("{label}: the value must be from {low} to {high}.")
            raise AmbiguousOrder(fault.format(label=label, low=1, high=MAX_STAT))
    return level or 1, duration


def _put_on(plan: Plan, who: str, card: Card, details: Details) -> None:
    """Plan the condition as given. What is already applied keeps its source, and stays secret."""
    state, condition = plan.state, card.condition
    assert condition
    level, duration = _level_and_duration(details, condition.has_level)
    on_fighter = who in state.fighters
    if details.uses and not on_fighter:
        raise AmbiguousOrder(_("A zone makes no attacks."))
    old = _tag_on(state, who, card.name)
    sources = named(plan, details.source) if details.source else (old.source if old else "",)
    if len(sources) > 1 or (condition.guards and on_fighter and not sources[0]):
        head = plan.text[: details.source.start] if details.source else f"{plan.text} {pgettext('order', 'by')} "
        fixes = (Fix(other.name, head + other.name) for other in ordered(state.fighters) if other.id != who)
        raise AmbiguousOrder(_("Who guards?") if condition.guards else _("Name one fighter."), fixes)
    in_turns = on_fighter and plan.rules.conditions.limit == "turns"
    command = SetTag(
        who=who,
        text=card.name,
        condition=card.id,
        level=level,
        rounds=None if in_turns else duration,
        turns=duration if in_turns else None,
        uses=details.uses,
        source=sources[0],
        secret=details.secret or (old.secret if old else condition.secret),
    )
    plan.do([command], who)
    plan.notes.append(f"{state.name_of(who)}: {', '.join(_words(state, command, condition.has_level))}")


def _words(state: State, command: SetTag, has_level: bool) -> Iterator[str]:
    yield command.text
    if has_level or command.level != 1:
        yield _("level {level}").format(level=command.level)
    if command.rounds:
        yield ngettext("for {count} round", "for {count} rounds", command.rounds).format(count=command.rounds)
    yield from counted_limits(command.turns, command.uses)
    if command.source:
        yield _("source: {name}").format(name=state.name_of(command.source))
    if command.secret:
        yield _("secret")
