"""An entry is edited in a scratch encounter, with the same commands and panels as a fight."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Clock, Fighter, Side, State
from tracker.engine.transaction import Command
from tracker.language import _
from tracker.library.adapter import library_adapter
from tracker.library.data import LibraryData, Map, Role, all_cards, with_edited_card, with_entry, with_fighter, with_map
from tracker.library.transfer import out_of_fight, standing


def scratch_encounter(
    rules: Rules,
    library: LibraryData,
    fighters: Iterable[Fighter] = (),
    map_: Map | None = None,
    like: State | None = None,
) -> State:
    """Build an encounter with every card of the library, and the house rules and tables of the encounter `like`."""
    side = Side(id="library", name=_("Library"), players=True)
    map_ = map_ or Map(id="", name="")
    return replace(
        like or rules.new_state("scratch"),
        clock=Clock(),
        sides={side.id: side},
        zones=map_.zones,
        backdrop=map_.backdrop,
        cards=all_cards(rules, library),
        fighters={fighter.id: replace(fighter, side=side.id, place=None) for fighter in fighters},
        declarations={},
        gone={},
    )


def table_edits(history: History) -> list[Command]:
    """Return the commands that edited the tables which a scratch encounter borrowed, and no library entry."""
    entries = {"fighters", "cards", "zones", "backdrop"}
    steps = history.steps[: history.cursor]
    return [command for step in steps if not entries & step.patch.keys() for command in step.commands]


def with_scratch_edits(
    rules: Rules, library: LibraryData, role: Role, start: State, end: State, images: Mapping[str, bytes]
) -> LibraryData:
    """Store the scratch encounter's fighter, and the cards edited there."""
    library, cards = _with_edited_cards(rules, library, start, end)
    (fighter,) = end.fighters.values()
    return with_fighter(rules, library, role, fighter, cards, images)


def with_scratch_summon(rules: Rules, library: LibraryData, card: Card, start: State, end: State) -> LibraryData:
    """Store the scratch encounter's fighter as the one that `card` defines, and the cards edited there."""
    library, cards = _with_edited_cards(rules, library, start, end)
    (fighter,) = end.fighters.values()
    template = replace(out_of_fight(rules, fighter), id="", side="", order=0, portrait="", tags=standing(fighter.tags))
    return with_edited_card(rules, library, library_adapter(rules).with_template(card, template), cards)


def with_scratch_map(
    rules: Rules, library: LibraryData, entry: Map, start: State, end: State, images: Mapping[str, bytes]
) -> LibraryData:
    """Store the scratch encounter's map under the id and the name of `entry`, and the cards edited there."""
    library, cards = _with_edited_cards(rules, library, start, end)
    return with_map(rules, library, replace(end, cards=cards), entry.id, entry.name, images)


def _with_edited_cards(
    rules: Rules, library: LibraryData, start: State, end: State
) -> tuple[LibraryData, dict[str, Card]]:
    """Store the cards that were edited, and return what each of the scratch encounter's ids now stands for.

    An edited basic card becomes the fighter's own.
    """
    built_in = rules.new_state("").cards
    cards: dict[str, Card] = dict(end.cards)
    for id_, card in end.cards.items():
        if card != start.cards.get(id_):
            if id_ in built_in:
                cards[id_] = replace(card, id=new_id(), name=card.title, basic=False)
            else:
                library = with_entry(library, "cards", card)
        elif id_ in library.cards:
            cards[id_] = library.cards[id_]  # another window may have edited it meanwhile
    return library, cards
