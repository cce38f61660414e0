"""The widgets that each game has of its own, chosen in this one table and imported on first use."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from PySide6.QtWidgets import QWidget

from tracker.engine.questions import Question
from tracker.engine.ruleset import Rules
from ui.forms.form import Form
from ui.model import Model

_MODULES = {"forged": "ui.games.forged.widgets", "masquerade": "ui.games.masquerade.widgets"}


class GameWidgets(NamedTuple):
    # The rest of the selected fighter's sheet. It keeps itself up to date.
    sheet: Callable[[Model], QWidget]
    # Direct damage to the selected fighters. Its first field takes the amount.
    harm: Callable[[Model], Form]
    improvise: Callable[[Model], Form]
    # Opens a dialog for a card, or with None for a new one, and hands the result to the callback.
    edit_card: Callable[[QWidget, Model, Any, Callable[[Any], object]], object]
    # Something to show under an open question.
    beside_question: Callable[[Model, Question], QWidget | None] = lambda model, question: None


def widgets_of(rules: Rules) -> GameWidgets:
    widgets: GameWidgets = import_module(_MODULES[rules.id]).WIDGETS
    return widgets
