"""The widgets that a game has of its own. They are found in `ui/games/<id>/`, and imported on first use."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, Literal, NamedTuple

from PySide6.QtWidgets import QWidget

from tracker.engine.questions import Question
from tracker.engine.ruleset import Rules
from ui.forms.fighters import HarmForm
from ui.forms.form import Form
from ui.model import Model


class GameWidgets(NamedTuple):
    """A game's own widgets. Every one is optional, and what is None is not offered."""

    # The rest of the selected fighter's sheet. It keeps itself up to date.
    sheet: Callable[[Model], QWidget] | None = None
    # Direct damage to the selected fighters. Its first field takes the amount.
    harm: Callable[[Model], Form] = HarmForm
    improvise: Callable[[Model], Form] | None = None
    # Opens a dialog for a card, or with None for a new one, and hands the result to the callback.
    edit_card: Callable[[QWidget, Model, Any, Callable[[Any], object]], object] | None = None
    # Something to show under an open question.
    beside_question: Callable[[Model, Question], QWidget | None] = lambda model, question: None


def widgets_of(rules: Rules) -> GameWidgets:
    module = game_module(rules, "widgets")
    return module.WIDGETS if module else GameWidgets()


def game_module(rules: Rules, name: Literal["menu", "widgets"]) -> ModuleType | None:
    """Import a module of the game's folder in `ui/games`, if there is one."""
    package = f"ui.games.{rules.id}"
    if find_spec(package) and find_spec(f"{package}.{name}"):
        return import_module(f"{package}.{name}")
    return None
