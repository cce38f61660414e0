"""What a game gives the engine and the panels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from tracker.engine.dice import Dice
from tracker.engine.events import Event
from tracker.engine.lines import Labels
from tracker.engine.questions import Question
from tracker.engine.state import Card, Declaration, Fighter, Place, State
from tracker.engine.transaction import Command, Transaction
from tracker.engine.views import Bar, Field, Lane, Offer, Preview, Prompt, Reach, Standing, Status
from tracker.language import N_

S = TypeVar("S", bound=State)
F = TypeVar("F", bound=Fighter)
D = TypeVar("D", bound=Declaration)

_REASONS = {
    "gone": N_("It is no longer in the fight."),
    "wrong_round": N_("It belongs to another round."),
    "fight_over": N_("The fight is over."),
    "already_resolved": N_("It has already been resolved."),
    "fled": N_("The fighter has fled."),
    "cannot_aim": N_("It cannot be aimed there."),
    "too_crowded": N_("The encounter has reached its limit of fighters or zones."),
}
_FIELDS = (
    Field("name", N_("Name")),
    Field("title", N_("Title")),
    Field("side", N_("Side")),
    Field("fled", N_("Fled")),
    Field("hidden", N_("Hidden from the players")),
    Field("players", N_("The players' side")),
    Field("auto_roll", N_("Roll without asking")),
)


class Turn(NamedTuple):
    """What the Resolve key does now, and who has yet to declare.

    With no `commands` the key has to wait. An `automatic` turn runs as soon as a declaration makes it ready.
    """

    label: str
    hint: str
    commands: tuple[Command, ...] = ()
    waiting: tuple[str, ...] = ()
    automatic: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Generic[S, F, D]):
    """A game's records, rules and views."""

    id: str
    title: str
    summary: str
    state_type: type[S]
    fighter_type: type[F]
    declaration_type: type[D]
    card_type: type[Card]
    reasons: Mapping[str, str]
    switches: tuple[Field, ...]
    fighter_fields: tuple[Field, ...]
    has_air: bool
    has_timer: bool
    slots: int

    # Making things
    new_state: Callable[[str], S]
    new_fighter: Callable[[str, str, str], F]  # id, name, side
    refreshed: Callable[[F], F]  # the same sheet, unhurt
    harm: Callable[[tuple[str, ...], Dice], Command]
    heal: Callable[[tuple[str, ...], Dice], Command]

    # The rules
    admit: Callable[[S, F], F]  # a newcomer, ready for this round
    reconcile: Callable[[Transaction[S], F], None]  # follow up the GM's edit, given the fighter before it
    reconcile_card: Callable[[Transaction[S], Any], None] = lambda transaction, before: None  # the same for a card
    begin_round: Callable[[Transaction[S]], None]
    refusal: Callable[[S, D], str | None]
    declare: Callable[[Transaction[S], D, D | None], None]  # given the declaration that it amends, if any
    withdraw: Callable[[Transaction[S], D], None]
    shifted: Callable[[S, D, int], D | None]  # the declaration in another beat, if it can go there
    resolve: Callable[[Transaction[S], int], None]
    end_fight: Callable[[Transaction[S]], None]

    # What the panels draw
    turn: Callable[[S], Turn]
    lanes: Callable[[S], Sequence[Lane]]
    standing: Callable[[S, F], Standing]
    status: Callable[[S, F], Status]
    meters: Callable[[S, F], Sequence[Bar]]
    offers: Callable[[S, F], Sequence[Offer]]
    aim: Callable[[S, D, str | Place], D | None]  # a draft dropped on a fighter or a place
    reach: Callable[[S, D], Reach]
    preview: Callable[[S, D], Preview]
    prompt: Callable[[S, Question], Prompt]
    ratings: Callable[[S], Iterable[Field]] = lambda state: ()  # further fields, whose names vary from fight to fight
    is_move: Callable[[S, D], bool] = lambda state, declaration: False  # the map draws it as an arrow

    # Files
    commands: tuple[type[Command], ...]  # the game's own; with the engine's, all that its files can hold
    events: tuple[type[Event], ...]
    summarise: Callable[[S], dict[str, Any]]  # what `run --json` and `show --json` print
    references: Callable[[F | D], Iterable[str]]  # ids of cards that it needs beyond the shared fields

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        switches = (field._replace(path=f"options.{field.path}") for field in self.switches)
        return {field.path: field for field in (*_FIELDS, *switches, *self.fighter_fields)}

    @cached_property
    def all_reasons(self) -> Mapping[str, str]:
        return {**_REASONS, **self.reasons}

    def labels(self, state: State) -> Labels:
        return Labels(state, self.all_reasons, self.fields)


Rules = RuleSet[Any, Any, Any]
