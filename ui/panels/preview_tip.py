"""The note beside the pointer that says what a card would do."""

import html
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QWidget

from ui.model import Model
from ui.model.aiming import Target
from ui.widgets.basics import with_role

_MOST_LINES = 14


class PreviewTip(QLabel):
    def __init__(self, model: Model, window: QWidget, locate: Callable[[Target], QPoint]) -> None:
        """Make the tip. `locate` gives a target's global position, for when the keyboard chose it."""
        super().__init__(window)
        with_role(self, "strip")
        self._model = model
        self._locate = locate
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setMargin(7)
        self.hide()
        model.aiming.changed.connect(self._update_text)
        model.aiming.pointed.connect(self._move_beside)

    def _update_text(self) -> None:
        preview = self._model.aiming.preview
        if preview is None:
            self.hide()
            return
        shown = preview.lines if len(preview.lines) <= _MOST_LINES else (*preview.lines[: _MOST_LINES - 1], "…")
        lines = [f"<b>{html.escape(preview.title)}</b>", *map(html.escape, shown)]
        if preview.warning:
            warning = html.escape(preview.warning).replace("\n", "<br>")
            lines.append(f'<span style="color:{self._model.theme.hex("warn")}">{warning}</span>')
        self.setText("<br>".join(lines))
        self.adjustSize()

    def _move_beside(self, where: QPoint | None) -> None:
        aiming = self._model.aiming
        window = self.window()
        if aiming.preview is None or aiming.target is None:
            return
        point = window.mapFromGlobal(self._locate(aiming.target) if where is None else where)
        # Up and to the right: the dragged card hangs below the pointer, and the roster's bars are on the left.
        x, y = max(point.x() + 26, self._model.theme.px(300)), point.y() - self.height() - 18
        self.move(max(0, min(x, window.width() - self.width())), max(0, y))
        self.show()
        self.raise_()
