"""The readings of a pasted round, as a list that has widgets only for the lines in view."""

import html
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QCoreApplication, Qt, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QScrollBar, QWidget

from tracker.engine.state import State
from tracker.language import _
from tracker.orders.draft import Line
from tracker.orders.plan import Fix
from ui.features.orders.plans import described, tinted
from ui.model import Model
from ui.widgets.basics import button, column, label, literal, row, with_role
from ui.widgets.fields import menu_button

_MOST_BUTTONS = 3
_GAP = 4


class DraftLines(QWidget):
    """Each line with its reading and its fixes. It scrolls by whole lines."""

    fix_chosen = Signal(int, object)  # the line's index, and the Fix

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self.shown: Sequence[Line] = ()
        self._state: State | None = None
        self._texts: dict[int, tuple[Line, str]] = {}
        self._frames: dict[int, _LineFrame] = {}
        self.bar = QScrollBar(self)
        self.bar.valueChanged.connect(self._lay_out)
        self.setAccessibleName(_("How it is read"))

    def show_lines(self, lines: Sequence[Line], state: State | None) -> None:
        """Show the lines as they would go in `state`, the whole round's. Without it, those unchanged stay as shown."""
        self.shown = lines
        if state is not None:
            self._texts.clear()
        self._state = state
        self.bar.setMaximum(max(0, len(lines) - 1))
        self._lay_out()

    def reveal(self, index: int) -> None:
        """Scroll, if need be, so that a line is wholly in view."""
        frame = self._frames.get(index)
        if frame is None or frame.geometry().bottom() > self.height():
            self.bar.setValue(max(0, index - 1))

    def buttons(self, index: int | None = None) -> list[QPushButton]:
        """Return the buttons of one line, or of all that are in view."""
        return [one for at, frame in self._frames.items() if index in (None, at) for one in frame.buttons]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def wheelEvent(self, event: QWheelEvent) -> None:
        QCoreApplication.sendEvent(self.bar, event)

    def _lay_out(self) -> None:
        bar = self.bar
        width = self.width() - bar.sizeHint().width() - _GAP
        old, self._frames = self._frames, {}
        top = 0
        for index in range(bar.value(), len(self.shown)):
            if top >= self.height():
                break
            frame = self._frames[index] = self._frame(index, old)
            height = frame.heightForWidth(width)
            frame.setGeometry(0, top, width, height)
            frame.show()
            top += height + _GAP
        for frame in old.values():
            frame.hide()
            frame.deleteLater()
        bar.setGeometry(width + _GAP, 0, bar.sizeHint().width(), self.height())
        bar.setPageStep(max(1, len(self._frames) - 1))
        bar.setVisible(bar.value() > 0 or top > self.height())

    def _frame(self, index: int, old: dict[int, "_LineFrame"]) -> "_LineFrame":
        """Return a line's frame: the one that it had, unless its standing or its fixes have changed."""
        line = self.shown[index]
        fixes = line.plan.doubts[0].fixes if line.standing == "doubtful" else None
        if index in old and old[index].fixes == fixes:
            frame = old.pop(index)
        else:
            frame = _LineFrame(self, self._model, index, fixes)
        if index not in self._texts or self._is_stale(self._texts[index][0], line):
            self._texts[index] = line, self._text(line)
        frame.words.setText(self._texts[index][1])
        return frame

    @staticmethod
    def _is_stale(old: Line, new: Line) -> bool:
        """Whether a line must be worded again before the whole round is."""
        return (old.plan.text, old.standing) != (new.plan.text, new.standing)

    def _text(self, line: Line) -> str:
        written = tinted(self._model, line.plan.text[:300])
        if line.standing == "replaced":
            note = _("Replaced by line {number}.").format(number=line.replaced_by)
            return f"<s>{written}</s><br>{html.escape(note)}"
        return "<br>".join(filter(None, (written, described(self._model, line.plan, self._state or line.plan.state))))


class _LineFrame(QFrame):
    """One line. It has `fixes`, if only an empty tuple of them, when it is in doubt."""

    def __init__(self, lines: DraftLines, model: Model, index: int, fixes: tuple[Fix, ...] | None) -> None:
        super().__init__(lines)
        with_role(self, "clear" if fixes is None else "asking")
        self.fixes = fixes
        self._choose = partial(lines.fix_chosen.emit, index)
        self.words = label(wrap=True)
        self.words.setTextFormat(Qt.TextFormat.RichText)
        number = label(f"{index + 1}", "dim")
        number.setFixedWidth(model.theme.px(30))
        number.setAlignment(Qt.AlignmentFlag.AlignTop)
        inside = column(self.words, spacing=4)
        if len(fixes or ()) > _MOST_BUTTONS:
            self.buttons = [menu_button(_("Choose"), self._fill)]
        else:
            self.buttons = [button(fix.label[:40], partial(self._choose, fix)) for fix in fixes or ()]
        for fix_button in self.buttons:
            fix_button.setAutoDefault(True)
        if self.buttons:
            inside.addLayout(row(*self.buttons, None))
        self.setLayout(row(number, inside, margin=6, spacing=0))
        self.ensurePolished()

    def _fill(self, menu: QMenu) -> None:
        for fix in self.fixes or ():
            menu.addAction(literal(fix.label), partial(self._choose, fix))
