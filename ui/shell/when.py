"""Conditions for when an action can work, or belongs in a menu at all."""

from collections.abc import Callable

from tracker.engine.ruleset import AdapterName
from ui.model import Model


class When:
    def __init__(self, model: Model) -> None:
        self._model = model

    def editable(self) -> bool:
        return self._model.editable

    def has_fighters(self) -> bool:
        return bool(self._model.state.fighters)

    def has_zones(self) -> bool:
        return bool(self._model.state.zones)

    def has_history(self) -> bool:
        return self._model.session.history.cursor > 0

    def unfinished(self) -> bool:
        """Return whether the fight is editable, and is still being prepared or fought."""
        return self._model.editable and not self._model.state.clock.ended

    def fighting(self) -> bool:
        return self.unfinished() and self.has_fighters()

    def selected(self) -> bool:
        return self._model.editable and self._model.fighter is not None

    def selected_in_fight(self) -> bool:
        return self.selected() and self.unfinished()

    def playing(self, game: str) -> Callable[[], bool]:
        return lambda: self._model.rules.id == game

    def game_has(self, adapter: AdapterName) -> Callable[[], bool]:
        return lambda: adapter in self._model.rules.adapters
