"""What a game tells the library and the campaign: its kinds of card, and what outlasts a fight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic

from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State
from tracker.engine.transaction import Command, F, K, S

CAST = "cast"  # the id of the one side that a campaign keeps its members on


@dataclass(frozen=True, kw_only=True)
class LibraryAdapter(Generic[S, F, K]):
    card_kinds: Mapping[str, tuple[str, str]]  # message ids for one and for many
    kind_of: Callable[[K], str]
    known_by_id: Callable[[K], bool]  # it is the same card wherever it has that id, so it is never renamed
    new_card: Callable[[str, str], K]  # id, kind
    about_card: Callable[[K, Mapping[str, K]], str]  # given the cards that it may name
    about_fighter: Callable[[F], str]
    give: Callable[[str, K, int], Command]  # to whom, what, how many

    # For a game with summons: the fighter that a card defines, that card with another, and whether one is a copy.
    template_of: Callable[[K], F | None] = lambda card: None
    with_template: Callable[[K, F], K] = lambda card, fighter: card
    is_summoned: Callable[[F], bool] = lambda fighter: False
    condition_name: Callable[[object], str] = lambda part: ""  # if this part of a record names a condition by name

    first_samples: Mapping[str, int] = field(default_factory=dict)  # how many the first edition had, by ids' prefix

    without_round_state: Callable[[F], F]  # without what belongs to one round
    lasting: Callable[[S], S]  # given a state with only the players' sides; what they own goes to CAST
    transient_fields: frozenset[str]  # the paths of fighter fields that a write-back does not show
    belongings: Callable[[S, F], Mapping[str, str]]  # what a write-back shows besides the fields

    # How a campaign adds results up. A path is of a fighter or of the state, and may end in * for a table's rows.
    adds_up: Mapping[str, range] = field(default_factory=dict)  # numbers whose changes are summed, with their bounds
    countdowns: frozenset[str] = frozenset()  # those of them that clash if two fights both start them
    longest: Mapping[str, int] = field(default_factory=dict)  # lists with a limit
    is_dead: Callable[[S, F], bool] = lambda state, fighter: False
    # A member with all that follows from a change, given it before and after, and whether any value was summed.
    settled: Callable[[S, F, F, bool], F] = lambda state, before, after, summed: after

    stocks: frozenset[str] = frozenset()  # tables of things that can be given away, and so given twice

    # For a game with a calendar
    # Until when a fighter is out of play, in words, given the present night.
    absence: Callable[[S, F, int], str] = lambda state, fighter, night: ""
    # A member who is out of play, after nights that passed before that was known.
    # The mapping has what those nights have added to the member's numbers, by their paths.
    caught_up: Callable[[S, F, int, Mapping[str, int]], F] = lambda state, fighter, nights, changes: fighter
    days_passed: Callable[[S], int] = lambda state: 0  # within one encounter, since its fight ended

    # For a game with unique cards
    number_of: Callable[[K], str] = lambda card: ""
    capacity: Callable[[K], int | None] = lambda card: None  # of its ammunition, if that is counted
    used: Callable[[F, str], int] = lambda fighter, card: 0  # of the ammunition of a card in hand
    with_used: Callable[[F, str, int], F] = lambda fighter, card, used: fighter
    is_spent: Callable[[K], bool] = lambda card: False  # whether a fight has used it up
    as_spent: Callable[[K], K] = lambda card: card


def library_adapter(rules: Rules) -> LibraryAdapter[State, Fighter, Card]:
    return rules.adapter("library", LibraryAdapter)
