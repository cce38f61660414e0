"""What a game gives importing and exporting: its roster format, and perhaps a notation for cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State
from tracker.engine.transaction import Command, F, K, S
from tracker.engine.views import Bar
from tracker.importing.columns import Keys, RosterColumns, Titles
from tracker.importing.result import ImportResult
from tracker.importing.row import Row
from tracker.language import N_

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, eq=False)
class CertificateFormat(RosterColumns, Generic[F, K]):
    """The columns of a table of cards that are one object each. It has the keys `number`, `name` and `holder`."""

    telling: frozenset[str]  # the keys that tell such a table from a list of people
    certificate: Callable[[Row, K | None], K]  # from the row, and the card that has its number already
    number_of: Callable[[K], str]
    is_spent: Callable[[K], bool]
    issue: Callable[[str, str], Command]  # from the ids of a fighter and a card
    # For a preview and for print: its numbers, the rounds that it holds, and those that a holder has fired.
    facts: Callable[[K], list[str]]
    rounds: Callable[[K], int]
    fired: Callable[[F, K], int]


@dataclass(frozen=True, eq=False)
class CastColumn(Generic[S, F]):
    """A game's column in the table of a cast. It shows its `bar`, or else the number at its one path."""

    label: str  # a message id
    paths: tuple[str, ...]  # of the numbers that are edited in its cells
    bar: Callable[[S, F], Bar | None] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class RosterFormat(RosterColumns, Generic[S, F, K]):
    """A game's columns, and the conversions between a row, a fighter and the keys of a fight script."""

    fighter: Callable[[Row, Keys], F]  # from the row, and the fields that every game shares
    fighter_keys: Callable[[S, F, Titles], Keys]
    fighter_cells: Callable[[S, F, Keys], Keys]  # the values to export, given the fighter's keys
    card_keys: Callable[[K, Titles], tuple[str, Keys]]  # the script's table that a card belongs in, and its keys
    # A fighter as a corrected sheet's row leaves it, given the fighter before and the one that the row alone makes.
    corrected: Callable[[Row, F, F], F] = lambda row, old, read: old
    certificates: CertificateFormat[F, K] | None = None
    cast_columns: tuple[CastColumn[S, F], ...] = ()


@dataclass(frozen=True, kw_only=True)
class CardNotation(Generic[T, K]):
    """How a game's cards are written as text. `T` is the text of one card, as found."""

    find_cards: Callable[[str], tuple[list[T], list[int]]]  # with the numbers of the lines that lack a card's name
    add_cards: Callable[[ImportResult, Sequence[T]], Sequence[K]]
    card_facts: Callable[[K], str]  # how a card is played
    # A GM's notes as a whole: fighters with their cards, and a map. `find_notes` gives None for any other text.
    find_notes: Callable[[str], Any] = lambda text: None
    add_notes: Callable[[ImportResult, Any], None] = lambda result, notes: None
    write_cards: Callable[[Sequence[K], Mapping[str, K]], str]  # with all that they name, as text that is read back
    # Message ids: what the import dialog suggests, and the least that makes a card.
    hints: tuple[str, ...] = (
        N_("Or write cards: Rivet Gun (AP: 1, normal) Deals 1d4 damage to the target. Range 3."),
        N_("Or paste your notes whole, with the fighters, their cards and the zones."),
    )
    shortest: str = N_("Name (AP: 1, normal)")


def roster_format(rules: Rules) -> RosterFormat[State, Fighter, Card]:
    return rules.adapter("roster", RosterFormat)


def card_notation(rules: Rules) -> CardNotation[Any, Card]:
    return rules.adapter("notation", CardNotation)
