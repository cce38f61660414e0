"""The descriptor that a game gives the rest of the program."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import Any, Literal, NamedTuple, TypeVar, cast

from tracker.engine.dice import Dice
from tracker.engine.events import Event
from tracker.engine.lines import Labels
from tracker.engine.questions import Question
from tracker.engine.state import Card, Declaration, Fighter, State
from tracker.engine.transaction import Command, D, F, K, Mechanics, S
from tracker.engine.views import Bar, Lane, Offer, Preview, Prompt, Reach, Standing, Status
from tracker.errors import InputError
from tracker.language import N_, _

T = TypeVar("T")

# The optional parts of a game. Each is a module of the game's package, which defines `ADAPTER`.
AdapterName = Literal["library", "notation", "odds", "orders", "roster", "script"]

_Dealing = Callable[[tuple[str, ...], Dice], Command]  # the GM's own damage or healing, from targets and an amount

_REASONS = {
    "gone": N_("It is no longer in the fight."),
    "wrong_round": N_("It belongs to another round."),
    "fight_over": N_("The fight is over."),
    "already_resolved": N_("It has already been resolved."),
    "fled": N_("The fighter has fled."),
    "not_granted": N_("The fighter does not have it now."),
    "forbidden": N_("A condition forbids it."),
    "not_ready": N_("It is not ready yet."),
    "target_hidden": N_("A condition hides the target."),
    "no_receiver": N_("A hit cannot go to one who has died or fled."),
    "dead_bearer": N_("The dead hold no conditions."),
    "cannot_aim": N_("It cannot be aimed there."),
    "too_crowded": N_("The encounter has reached its limit of fighters or zones."),
}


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
class RuleSet(Mechanics[S, F, D, K]):
    """The one descriptor of a game: its mechanics, its records, its views and its adapters."""

    id: str  # stored in its files
    title: str  # this and the other texts are message ids, translated when shown
    summary: str
    reasons: Mapping[str, str] = field(default_factory=dict)  # refusals and causes of death, by their codes

    # What its files hold
    state_type: type[S]
    fighter_type: type[F]
    declaration_type: type[D]
    card_type: type[K]
    commands: tuple[type[Command], ...]  # besides the engine's
    events: tuple[type[Event], ...]  # besides the engine's
    summarise: Callable[[S], dict[str, Any]]  # what `run --json` and `show --json` print

    # Making things
    new_state: Callable[[str], S]  # from an id
    new_fighter: Callable[[str, str, str], F]  # from an id, a name and a side
    unhurt: Callable[[F], F]  # the same sheet, unhurt
    harm: _Dealing
    heal: _Dealing
    harm_kinds: Mapping[str, _Dealing] = field(default_factory=dict)  # by their names, if damage is of several kinds

    # What the panels draw
    turn: Callable[[S], Turn]
    lanes: Callable[[S], Sequence[Lane]]
    standing: Callable[[S, F], Standing]
    status: Callable[[S, F], Status]
    meters: Callable[[S, F], Sequence[Bar]]
    offers: Callable[[S, F], Sequence[Offer]]
    reach: Callable[[S, D], Reach]
    preview: Callable[[S, D], Preview]
    prompt: Callable[[S, Question], Prompt]
    # The clauses that say what a card or a definition does, given the table of cards. Its reminder is not among them.
    card_lines: Callable[[K, Mapping[str, K]], Sequence[str]] = lambda card, cards: ()
    # A card's clauses with one holder's own numbers, for a printed card.
    lines_in_hand: Callable[[S, F, K], Sequence[str]] = lambda state, fighter, card: ()
    is_move: Callable[[S, D], bool] = lambda state, declaration: False  # the map draws it as an arrow
    has_air: bool = False  # each zone has a place above the ground
    has_timer: bool = False  # the time to declare is limited
    improvises: bool = False  # its widgets have a form for a one-off action
    slots: int = 0  # places beside the hand, for offers of the group "slot"
    reserve_label: str = ""  # the button that shows offers of the group "reserve", with a {count}

    # Optional parts
    package: str = ""
    adapters: tuple[AdapterName, ...] = ()

    @cached_property
    def all_reasons(self) -> Mapping[str, str]:
        return {**_REASONS, **self.reasons}

    def labels(self, state: State) -> Labels:
        return Labels(state, self.all_reasons, self.fields)

    def adapter(self, name: AdapterName, kind: type[T]) -> T:
        """Return one of the game's adapters, importing it on first use. A missing one raises InputError."""
        if name not in self.adapters:
            raise InputError(_("This is not available in the game “{game}”.").format(game=_(self.title)))
        adapter = import_module(f"{self.package}.{name}").ADAPTER
        if not isinstance(adapter, kind):
            raise TypeError(f"{self.package}.{name}.ADAPTER must be a {kind.__name__}")
        return adapter

    def widened(self) -> "Rules":
        """Return this game as shared code sees it, in terms of the engine's base classes.

        Python's types cannot say "some game's own classes", so this is the one cast. It is sound as long as a game is
        only given records that it made, which `Session` checks for all that it stores.
        """
        return cast("Rules", self)


Rules = RuleSet[State, Fighter, Declaration, Card]
