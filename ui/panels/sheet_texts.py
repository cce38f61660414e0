"""Storing the texts of a sheet: a fighter's name, notes and the like."""

from collections.abc import Iterable

from tracker.engine.edits import SetValue, value_at
from tracker.engine.history import Step
from tracker.engine.state import Fighter
from tracker.errors import InputError
from tracker.session import EntryOf
from ui.model import Model
from ui.model.open_editors import RefusedText
from ui.widgets.fields import LongText, TextField, check_length


class SheetTexts:
    """Turns typed text into steps. One spell of typing is one step, however often it is stored on the way."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._unfinished: Step | None = None

    def shown(self, fighter: Fighter, path: str) -> str:
        """Return what the field should hold: the text that was refused, if any, or else the fighter's own."""
        refused = self._model.editors.refused.get((fighter.id, path))
        return refused.text if refused and self._model.editable else str(value_at(fighter, path))

    def store(
        self,
        who: str,
        path: str,
        text: str,
        field: TextField | LongText,
        finished: bool = True,
        others: Iterable[str] = (),
    ) -> None:
        """Make `text` the value of a fighter, and of `others`. If refused, it waits among the model's refused ones."""
        editors = self._model.editors
        try:
            check_length(field)
            with editors.store():
                self._set(dict.fromkeys((who, *others)), path, text)
        except InputError as error:
            editors.refuse(who, path, RefusedText(text, str(error)))
        else:
            editors.forget(who, path)
        if finished:
            self.finish()

    def finish(self) -> None:
        """End the spell of typing, so that the next text is a step of its own."""
        self._unfinished = None

    def _set(self, ids: Iterable[str], path: str, text: str) -> None:
        session = self._model.session
        fighters = session.state.fighters
        differing = [id_ for id_ in ids if id_ not in fighters or value_at(fighters[id_], path) != text]
        if not differing:
            return
        history = session.history
        if history.cursor and history.steps[history.cursor - 1] is self._unfinished:
            # Not `undo`, which would close the open questions.
            session.commit(EntryOf(cursor=history.cursor - 1, pause=session.pause))
        before = history.cursor
        self._model.require([SetValue(subject=id_, field=path, value=text) for id_ in differing])
        self._unfinished = history.steps[before] if history.cursor > before else None
