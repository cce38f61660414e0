"""An entry is edited in a scratch encounter, with the same commands and panels as a fight."""

from msgspec.structs import replace

from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, Side, State
from tracker.language import _
from tracker.storage.library.shelf import Shelf, all_cards


def bench(rules: Rules, shelf: Shelf, *fighters: Fighter) -> State:
    """These fighters, with every card of the library within reach."""
    side = Side(id="library", name=_("Library"), players=True)
    roster = {each.id: replace(each, side=side.id, place=None) for each in fighters}
    state: State = replace(
        rules.new_state("bench"), sides={side.id: side}, cards=all_cards(rules, shelf), fighters=roster
    )
    return state
