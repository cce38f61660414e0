"""Controls that name ratings: attributes, Willpower, or an ability of any name (C11)."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from tracker.engine.names import caseless
from tracker.engine.records import MAX_NAME
from tracker.errors import InputError
from tracker.games.masquerade.rules.conditions import ATTRIBUTES
from tracker.games.masquerade.rules.disciplines import DISCIPLINES, discipline_key, discipline_title
from tracker.games.masquerade.rules.weapons import ABILITIES, ability_key
from tracker.games.masquerade.views.describe import rating_title
from tracker.language import N_, _
from ui.forms.cards.search import translations
from ui.widgets.basics import Combo, column

_KNOWN = {**ATTRIBUTES, "willpower": N_("Willpower"), **ABILITIES}


class RatingBox(Combo):
    """A rating that is picked, or typed in either language. It may be left empty."""

    def __init__(self, key: str) -> None:
        super().__init__({known: rating_title(known) for known in ("", *_KNOWN, key)}, key)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)

    @property
    def value(self) -> str:
        text = self.currentText()
        if text == self.itemText(self.currentIndex()):
            return super().value
        for key, title in _KNOWN.items():
            if caseless(text) in map(caseless, translations(title)):
                return key
        return ability_key(_short(text))


class DisciplineBox(Combo):
    """A discipline that is picked, or typed in either language."""

    def __init__(self, key: str) -> None:
        super().__init__({known: discipline_title(known) for known in (*DISCIPLINES, key)}, key)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)

    @property
    def value(self) -> str:
        return discipline_key(_short(self.currentText()))


def _short(text: str) -> str:
    if len(text) > MAX_NAME:
        fault = _("The text is too long. Characters: {length}, and the limit is {limit}.")
        raise InputError(fault.format(length=len(text), limit=MAX_NAME))
    return text


class RatingSum(QWidget):
    """Ratings that add up. There is always an empty box for one more."""

    edited = Signal()

    def __init__(self, name: str, keys: Sequence[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._boxes: list[RatingBox] = []
        self._column = column(None, spacing=2)
        self.setLayout(self._column)
        for key in (*keys, ""):
            self._add(key)
        self.setFocusProxy(self._boxes[0])

    def ratings(self) -> tuple[str, ...]:
        return tuple(box.value for box in self._boxes if box.value)

    def _add(self, key: str) -> None:
        box = RatingBox(key)
        box.setAccessibleName(self.accessibleName())
        box.currentTextChanged.connect(self._grow)
        self._column.insertWidget(len(self._boxes), box)
        self._boxes.append(box)

    def _grow(self) -> None:
        if self._boxes[-1].currentText():
            self._add("")
        self.edited.emit()
