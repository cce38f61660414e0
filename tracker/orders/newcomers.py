"""`add 5 cutter to Yard`: copies of a fighter in the fight, of a library entry, or of nothing but a name."""

import re
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tracker.engine.edits import AddFighter, add_copies
from tracker.engine.records import new_id
from tracker.engine.state import Card, Fighter, Place
from tracker.language import _
from tracker.library.data import LibraryData, all_cards
from tracker.library.placing import place_fighter, usual_side
from tracker.orders.declarations import MAX_COUNT
from tracker.orders.names import closest, find, tokens
from tracker.orders.phrases import families
from tracker.orders.plan import AmbiguousOrder, Fix, Plan
from tracker.orders.words import NUMERALS, find_words

MAX_NAME = 100

_COUNT = re.compile(r"^\s*[xх×]?([0-9]{1,9})[xх×]?(?:\s+|$)|\s+[xх×*]\s?([0-9]{1,9})(?!\S)", re.IGNORECASE)
_WHERE = re.compile(r"\s+(?:to|in|into|at|for|on|в|во|на|к|за|->|→|@)\s+", re.IGNORECASE)
_QUOTED = re.compile(r'["«“](.+)["»”]')


def add(plan: Plan, load_library: Callable[[], LibraryData], text: str) -> None:
    """Add fighters to the plan. `text` is what follows the word `add`."""
    count, text = _split_count(text)
    name, side, place = _split_side_and_place(plan, text.strip())
    if not 1 <= count <= MAX_COUNT:
        raise AmbiguousOrder(_("The count must be from 1 to {limit}.").format(limit=MAX_COUNT))
    if not name or len(name) > MAX_NAME:
        raise AmbiguousOrder(_("Give a name of at most {limit} characters.").format(limit=MAX_NAME))

    library = load_library()
    quoted = _QUOTED.fullmatch(name)
    original = None if quoted else _find_original(plan, library.fighters, name)
    cards: Mapping[str, Card] | None = None
    if original is None:
        name = quoted[1] if quoted else name[0].upper() + name[1:]
        original = plan.rules.new_fighter(new_id(), name, "")
        source = _("new, with sample numbers")
    elif original is plan.state.fighters.get(original.id):
        source = _("like {name}").format(name=original.name)
        side = side or original.side
        original = replace(plan.rules.unhurt(original), origin="")
    else:
        cards = all_cards(plan.rules, library)
        source = _("from the library")
        if original.portrait in library.images:
            plan.images.append(library.images[original.portrait])
    if not side:
        side, commands = usual_side(plan.state, players=original.id in library.characters)
        plan.do(commands)

    if cards is None:
        plan.do(add_copies(plan.state, replace(original, side=side, place=place or original.place), count))
    else:
        plan.do(place_fighter(plan.rules, plan.state, original, cards, side, place, count))
    added = [plan.state.fighters[command.fighter.id] for command in plan.commands if isinstance(command, AddFighter)]
    names = added[0].name if count == 1 else f"{added[0].name} … {added[-1].name}"
    where = [plan.state.name_of(side)]
    if added[0].place:
        where.append(plan.state.place_name(added[0].place))
    plan.notes.append(" · ".join([_("Add {name}").format(name=names), source, *where]))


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


def _find_original(plan: Plan, entries: Mapping[str, Fighter], name: str) -> Fighter | None:
    """Return the fighter to copy, if any has this name. One in the fight comes before its namesake in the library."""
    known = {entry.name.casefold(): (entry.name, entry) for entry in entries.values()}
    known |= {family.name.casefold(): (family.name, family.members[0][1]) for family in families(plan.state)}
    if name[-1].isdigit():
        known |= {fighter.name.casefold(): (fighter.name, fighter) for fighter in plan.state.fighters.values()}
    typed = tokens(name)
    hits = find(typed, 0, ((entry[0], entry) for entry in known.values()))
    if not hits or hits[0].end < len(typed):
        return None
    meant = closest(hits)
    if len(meant) > 1:
        fixes = (Fix(title, title.join(plan.text.rsplit(name, 1))) for title, _entry in meant)
        raise AmbiguousOrder(_("Which one is “{text}”?").format(text=name), fixes)
    return meant[0][1]
