"""The Resolve key."""

from time import monotonic

from tracker.engine.state import State
from ui.model import Model

_DOUBLE_TAP_SECONDS = 0.4


class ResolveKey:
    """Takes the next step. A double tap that begins a round does not also skip it, with nothing declared."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._fresh_round: State | None = None
        self._begun_at = 0.0

    def press(self) -> None:
        model = self._model
        if model.state is self._fresh_round and monotonic() - self._begun_at < _DOUBLE_TAP_SECONDS:
            return
        before = model.state.clock.round
        model.advance()
        if model.state.clock.round > before and model.turn.commands and not model.state.declarations:
            self._fresh_round = model.state
            self._begun_at = monotonic()
