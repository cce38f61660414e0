"""Choosing how much time passes: minutes, the rest of the night, or days."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.games.masquerade.rules.downtime import MAX_DAYS
from tracker.language import _
from ui.widgets.basics import Combo, Spin, row

_MINUTES_A_DAY = 24 * 60


class SpanPicker(QWidget):
    def __init__(self, kind: str, changed: Callable[[], object], with_days: bool = True) -> None:
        super().__init__()
        kinds = {"minutes": _("Minutes of rest"), "night": _("The rest of the night")}
        if with_days:
            kinds["days"] = _("Nights and days")
        self.kind = Combo(kinds, kind)
        self.kind.setAccessibleName(_("Time"))
        self.kind.setMinimumContentsLength(max(map(len, kinds.values())) + 1)
        self.count = Spin(1, _MINUTES_A_DAY)
        self.count.setAccessibleName(_("How many"))
        self.count.setKeyboardTracking(True)
        self.setLayout(row(self.kind, self.count))
        self._reset_count()
        self.kind.currentIndexChanged.connect(self._reset_count)
        self.kind.currentIndexChanged.connect(lambda: changed())
        self.count.valueChanged.connect(lambda: changed())

    @property
    def days(self) -> int:
        return self.count.value() if self.kind.value == "days" else 0

    @property
    def minutes(self) -> int | None:
        return self.count.value() if self.kind.value == "minutes" else None

    def _reset_count(self) -> None:
        days = self.kind.value == "days"
        self.count.setValue(1 if days else 5)
        self.count.setMaximum(MAX_DAYS if days else _MINUTES_A_DAY)
        self.count.setVisible(self.kind.value != "night")
