"""What the fight scripts of every game share: the common keys, the set-up, and playing through a session."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import Annotated, Any, NamedTuple, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.habits import Habit
from tracker.engine.questions import Answer, Question, Roll
from tracker.engine.records import MAX_ZONES, Positive, Text
from tracker.engine.state import Place, Side, State, Zone
from tracker.engine.transaction import Command, Refused
from tracker.engine.zones import GRID
from tracker.errors import InputError
from tracker.language import _
from tracker.session import Session

Label = Annotated[str, Meta(min_length=1, max_length=120)]
Cell = Annotated[float, Meta(ge=-300, le=300)]
T = TypeVar("T")
S = TypeVar("S", bound=State)


class Keys(Struct, kw_only=True, forbid_unknown_fields=True):
    """The base of a script's TOML tables. Unknown keys are refused."""

    pass


class FighterKeys(Keys, kw_only=True):
    name: Label
    side: Label
    zone: Label | None = None
    notes: Text = ""
    hidden: bool = False
    habit: Habit = ""
    conditions: dict[Label, Positive] = {}  # their levels
    columns: dict[Label, Text] = {}  # a spreadsheet's cells that the rules do not use


class ScriptKeys(Keys, kw_only=True):
    rules: str
    title: Label | None = None
    zones: Annotated[list[Label], Meta(max_length=MAX_ZONES)] = []
    links: list[tuple[Label, Label]] = []
    layout: dict[Label, tuple[Cell, Cell]] = {}  # a zone's column and row
    zone_conditions: dict[Label, dict[Label, Positive]] = {}


class Refusal(NamedTuple):
    round: int
    play: int
    reason: str


class ScriptFormat(NamedTuple):
    """A game's adapter for fight scripts: the keys of a script, and the function that plays it."""

    keys: type[ScriptKeys]
    play: Callable[[Any, Random], tuple[Session, list[Refusal]]]


class Names:
    """The ids of one kind of thing in a script."""

    def __init__(self, prefix: str, names: Iterable[str], unknown: str, built_in: Iterable[str] = ()) -> None:
        self.ids = {name: name for name in built_in}
        self._unknown = unknown
        for number, name in enumerate(names, 1):
            if name in self.ids:
                raise InputError(_("the name “{name}” is used twice").format(name=name))
            self.ids[name] = f"{prefix}{number}"

    def __getitem__(self, name: str) -> str:
        if name not in self.ids:
            raise InputError(self._unknown.format(name=name))
        return self.ids[name]


class ScriptSetup:
    """The fighters, sides and zones that a script names."""

    def __init__(self, script: ScriptKeys, fighters: Iterable[FighterKeys]) -> None:
        self._script = script
        roster = list(fighters)
        self.fighters = Names("f", (fighter.name for fighter in roster), _("there is no fighter named “{name}”"))
        self.sides = Names("s", dict.fromkeys(fighter.side for fighter in roster), _("there is no side named “{name}”"))
        self.zones = Names("z", script.zones, _("there is no zone named “{name}”"))

    def apply_to(self, state: S) -> S:
        """Return the state with the script's title, sides and map."""
        sides = {
            id_: Side(id=id_, name=name, order=order, players=order == 0)
            for order, (name, id_) in enumerate(self.sides.ids.items())
        }
        return replace(state, title=self._script.title or "", sides=sides, zones=self._map())

    def shared_fields(self, keys: FighterKeys, order: int, air: bool = False) -> dict[str, Any]:
        """Return a fighter's constructor arguments that every game has."""
        zone = keys.zone or next(iter(self._script.zones), None)
        return {
            "id": self.fighters[keys.name],
            "order": order,
            "name": keys.name,
            "side": self.sides[keys.side],
            "place": Place(self.zones[zone], air) if zone else None,
            "notes": keys.notes,
            "hidden": keys.hidden,
            "columns": keys.columns,
        }

    def _map(self) -> dict[str, Zone]:
        script = self._script
        links: dict[str, dict[str, None]] = {id_: {} for id_ in self.zones.ids.values()}
        for one_name, other_name in script.links:
            one, other = self.zones[one_name], self.zones[other_name]
            if one != other:
                links[one][other] = links[other][one] = None
        cells = {self.zones[name]: cell for name, cell in script.layout.items()}
        columns = max(3, math.ceil(math.sqrt(len(links))))
        zones = {}
        for order, (name, id_) in enumerate(self.zones.ids.items()):
            # Rows run back and forth, so that a chain of zones has only short links.
            row, column = divmod(order, columns)
            if row % 2:
                column = columns - 1 - column
            x, y = cells.get(id_, (column, row))
            position = (round(x * GRID[0]), round(y * GRID[1]))
            zones[id_] = Zone(id=id_, order=order, name=name, position=position, links=tuple(links[id_]))
        return zones


def perform(
    session: Session, command: Command, given: Callable[[Question], Answer | None] = lambda _: None
) -> Refused | None:
    """Run a command to its end. A question that the script does not answer is rolled, or takes its default."""
    refused = session.do([command])
    while session.pause:
        answers = {question.key: given(question) for question in session.pause.questions}
        refused = session.answer({key: answer for key, answer in answers.items() if answer})
    return refused


def scripted_roll(question: Roll, total: int | None, where: str) -> Rolled | None:
    if total is None:
        return None
    try:
        return question.dice.read(str(total))
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put the place in the script before the text of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def at_play(round_: int, play: int) -> str:
    return _("round {round}, play {play}").format(round=round_, play=play)


def the_one_action(actions: Mapping[str, T | None]) -> tuple[str, T]:
    """Return the only key that is set, and its value. None or several raise InputError."""
    chosen = [(key, value) for key, value in actions.items() if value is not None]
    if len(chosen) != 1:
        raise InputError(_("it needs exactly one of these keys: {keys}").format(keys=", ".join(actions)))
    return chosen[0]
