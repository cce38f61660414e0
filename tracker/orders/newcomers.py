"""`add 5 cutter to Yard`: reading how many join the fight, under what name, and where."""

import re

from tracker.campaign.joining import KnownFighters, Newcomer, added_by, join, who_joins
from tracker.engine.names import caseless, distinct, name_order, split_number
from tracker.engine.state import Place
from tracker.errors import InputError
from tracker.language import _, capitalised
from tracker.orders.declarations import MAX_COUNT
from tracker.orders.names import closest, find, tokens
from tracker.orders.plan import AmbiguousOrder, Fix, Plan
from tracker.orders.plurals import singular
from tracker.orders.words import NUMERALS, find_words

MAX_NAME = 100

_COUNT = re.compile(r"^\s*[xх×]?([0-9]{1,9})[xх×]?(?:\s+|$)|\s+[xх×*]\s?([0-9]{1,9})(?!\S)", re.IGNORECASE)
_WHERE = re.compile(r"\s+(?:to|in|into|at|for|on|в|во|на|к|за|->|→|@)\s+", re.IGNORECASE)
_QUOTED = re.compile(r'["«“](.+)["»”]')


def add(plan: Plan, known: KnownFighters, text: str) -> None:
    """Add fighters to the plan. `text` is what follows the word `add`."""
    count, text = _split_count(text)
    name, side, place = _split_side_and_place(plan, text.strip())
    if not 1 <= count <= MAX_COUNT:
        raise AmbiguousOrder(_("The count must be from 1 to {limit}.").format(limit=MAX_COUNT))
    if not name or len(name) > MAX_NAME:
        raise AmbiguousOrder(_("Give a name of at most {limit} characters.").format(limit=MAX_NAME))

    try:
        newcomer = _newcomer(plan, known, name, count)
        commands = join(known, newcomer, side, place, count)
    except InputError as error:
        raise AmbiguousOrder(str(error)) from None
    plan.do(commands)
    if newcomer.portrait:
        plan.images.append(newcomer.portrait)

    added = [plan.state.fighters[fighter.id] for fighter in added_by(commands)]
    names = added[0].name if count == 1 else f"{added[0].name} … {added[-1].name}"
    where = [plan.state.name_of(added[0].side)]
    if added[0].place:
        where.append(plan.state.place_name(added[0].place))
    plan.notes.append(" · ".join([_("Add {name}").format(name=names), known.describe(newcomer), *where]))


def names_to_add(known: KnownFighters) -> list[str]:
    """Return the names to suggest after `add`: the fight's own first, and no character who is there already."""
    free = [newcomer for newcomer in _nameable(known, numbered=False) if not known.in_fight(newcomer)]
    free.sort(key=lambda newcomer: (newcomer.source == "library", name_order(newcomer.name)))
    return distinct(newcomer.name for newcomer in free)


def _split_count(text: str) -> tuple[int, str]:
    """Return the number of copies, and the text without it."""
    if found := _COUNT.search(text):
        return int(found[1] or found[2]), text[: found.start()] + text[found.end() :]
    typed = tokens(text)
    if hits := find_words(typed, 0, NUMERALS.items()):
        return hits[0].meaning, text[typed[hits[0].end - 1].end :]
    return 1, text


def _split_side_and_place(plan: Plan, text: str) -> tuple[str, str, Place | None]:
    """Split the text into a name, a side and a place. What is no side or zone stays in the name: `Man in Black`."""
    state = plan.state
    side = ""
    place = None
    for found in reversed(list(_WHERE.finditer(text))):
        typed = tokens(text[found.end() :])
        hits = find(typed, 0, ((state.name_of(id_), id_) for id_ in (*state.sides, *state.zones)))
        if not hits or hits[0].end < len(typed):
            break
        first, *others = closest(hits)
        if others:
            said = text[found.end() :]
            fixes = (Fix(name, name.join(plan.text.rsplit(said, 1))) for name in map(state.name_of, (first, *others)))
            raise AmbiguousOrder(_("Which one is “{text}”?").format(text=said), fixes)
        if first in state.sides:
            side = first
        else:
            place = Place(first)
        text = text[: found.start()]
    return text, side, place


def _newcomer(plan: Plan, known: KnownFighters, name: str, count: int) -> Newcomer:
    """Return who is meant by a name that may be quoted, shortened or inflected."""
    if (quoted := _QUOTED.fullmatch(name)) and quoted[1].strip():
        return who_joins(known, quoted[1].strip(), count, new=True)
    if full_name := _known_name(plan, known, name, count):
        return who_joins(known, full_name, count)
    name = singular(name) if count > 1 else name
    return who_joins(known, capitalised(name), count, new=True)


def _known_name(plan: Plan, known: KnownFighters, name: str, count: int) -> str:
    """Return the known name that the text stands for, if any.

    Several are never taken for a character whose name is only alike: `3 клещей` are not Клещи.
    """
    names = distinct(
        newcomer.name
        for newcomer in _nameable(known, numbered=name[-1].isdigit())
        if count == 1 or not _is_one_person(known, newcomer) or caseless(newcomer.name) == caseless(name)
    )
    typed = tokens(name)
    hits = find(typed, 0, zip(names, names, strict=True))
    if not hits or hits[0].end < len(typed):
        return ""
    meant = closest(hits)
    if len(meant) > 1:
        fixes = (Fix(title, title.join(plan.text.rsplit(name, 1))) for title in meant)
        raise AmbiguousOrder(_("Which one is “{text}”?").format(text=name), fixes)
    return meant[0]


def _nameable(known: KnownFighters, numbered: bool) -> list[Newcomer]:
    """Return those who may be meant. A numbered name in the fight counts only if a number was typed."""
    names = (fighter.name for fighter in known.state.fighters.values())
    left_out = set() if numbered else {name for name in names if split_number(name)[1] is not None}
    return [newcomer for newcomer in known.everyone if newcomer.name not in left_out]


def _is_one_person(known: KnownFighters, newcomer: Newcomer) -> bool:
    """Whether it is a character, or a fighter of the players who is not one of a series."""
    if newcomer.source != "fight":
        return newcomer.is_character
    return known.state.sides[newcomer.fighter.side].players and split_number(newcomer.fighter.name)[1] is None
