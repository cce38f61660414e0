"""The widgets that a game has of its own. They are found in `ui/games/<id>/`, and imported on first use."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal, NamedTuple, Protocol

from PySide6.QtWidgets import QWidget

from tracker.engine.questions import Question
from tracker.engine.ruleset import Rules
from tracker.engine.transaction import Command
from ui.forms.fighters import HarmForm
from ui.forms.form import Form
from ui.model import Model


class CardHome(NamedTuple):
    """Where an edited card is going, if not into the model's fight."""

    cards: Mapping[str, Any]  # those that it can name there
    keep: Callable[[Sequence[Any]], object]  # stores the definitions made or changed on the way, before the card
    offers_library: bool = False  # the library's definitions can be named too, and are then passed to `keep`


class EditCard(Protocol):
    def __call__(
        self, parent: QWidget, model: Model, card: Any, done: Callable[[Any], object], home: CardHome | None = None, /
    ) -> object:
        """Open the editor that suits a card or a definition, or with None a new card, and hand the result to `done`.

        Without a `home`, definitions made on the way join the fight in the same step as the commands of `done`.
        """


class GameWidgets(NamedTuple):
    """A game's own widgets. Every one is optional, and what is None is not offered."""

    # The rest of the selected fighter's sheet. It keeps itself up to date.
    sheet: Callable[[Model], QWidget] | None = None
    # Makes changes to sheets in one step, with whatever follows from them.
    edit_sheets: Callable[[Model, Sequence[Command]], bool] = Model.do
    # Direct damage to the selected fighters. Its first field takes the amount.
    harm: Callable[[Model], Form] = HarmForm
    improvise: Callable[[Model], Form] | None = None
    edit_card: EditCard | None = None


def widgets_of(rules: Rules) -> GameWidgets:
    module = game_module(rules.id, "widgets")
    return module.WIDGETS if module else GameWidgets()


def beside_question(model: Model, question: Question) -> QWidget | None:
    """Return what the game shows under an open question. It has a module apart, so that dice wait for no editor."""
    module = game_module(model.rules.id, "questions")
    return module.beside_question(model, question) if module else None


@cache
def game_module(game: str, name: Literal["menu", "widgets", "questions", "time_passing"]) -> ModuleType | None:
    """Import a module of the game's folder in `ui/games`, if there is one."""
    package = f"ui.games.{game}"
    if find_spec(package) and find_spec(f"{package}.{name}"):
        return import_module(f"{package}.{name}")
    return None
