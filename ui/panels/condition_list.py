"""All that bears on the selected fighter. A click on what is applied changes it, and its cross takes it off."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from tracker.language import _
from tracker.wording.conditions import Entry, entries, explanation
from ui.forms.conditions import TagForm, removal
from ui.model import Model
from ui.widgets.basics import tooltip, with_role
from ui.widgets.painting import CENTRE, write
from ui.widgets.theme import Theme

_LINE, _CROSS, _GAP = 17, 18, 6
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
_LONGEST_REMINDER = 240  # the tooltip has the rest
_SHARE_OF_WINDOW = 0.26  # past this it scrolls, so that the log keeps some room


class ConditionList(QAbstractScrollArea):
    form_wanted = Signal(object)

    def __init__(self, model: Model) -> None:
        super().__init__()
        with_role(self, "clear")
        self._model = model
        self.entries: list[Entry] = []
        self._pictures: list[tuple[QRect, QPixmap]] = []
        self.setAccessibleName(_("Conditions"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(model.theme.px(_LINE))
        self.hide()

    def refresh(self) -> None:
        model, fighter = self._model, self._model.fighter
        listed = entries(model.rules, model.state, fighter) if fighter else []
        if listed != self.entries:
            self.entries = listed
            self.setAccessibleDescription("\n".join(entry.text for entry in listed))
            self.setVisible(bool(listed))
            self._lay_out()

    def box_of(self, index: int) -> QRect:
        """Return where an entry is, in the viewport's coordinates."""
        return self._pictures[index][0].translated(0, -self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self.viewport())
        painter.translate(0, -self.verticalScrollBar().value())
        for box, picture in self._pictures:
            painter.drawPixmap(box.topLeft(), picture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        model, fighter = self._model, self._model.fighter
        entry = self._entry_at(event.position().toPoint())
        if not (entry and entry.tag and fighter and model.editable and event.button() == Qt.MouseButton.LeftButton):
            return
        if event.position().x() >= self._width() - model.theme.px(_CROSS):
            model.do([removal(fighter.id, entry.tag)])
        else:
            self.form_wanted.emit(TagForm(model, (fighter.id,), entry.tag.text))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Do nothing: the second click would take off whatever has moved under the pointer."""

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            entry = self._entry_at(event.pos())
            lines = explanation(self._model.rules, self._model.state, entry) if entry else []
            QToolTip.showText(event.globalPos(), tooltip(*lines), self)
            return True
        return super().viewportEvent(event)

    def _entry_at(self, point: QPoint) -> Entry | None:
        return next((entry for index, entry in enumerate(self.entries) if self.box_of(index).contains(point)), None)

    def _width(self) -> int:
        """Return the width beside a scroll bar, shown or not, so that its coming never wraps the lines anew."""
        return max(40, self.width() - self.verticalScrollBar().sizeHint().width())

    def _lay_out(self) -> None:
        width, ratio = self._width(), self.devicePixelRatioF()
        self._pictures = []
        height = 0
        for entry in self.entries:
            picture = _render(entry, self._model.theme, width, ratio)
            box = QRect(0, height, width, round(picture.height() / ratio))
            self._pictures.append((box, picture))
            height += box.height()
        shown = min(height, round(self.window().height() * _SHARE_OF_WINDOW / self._model.theme.scale))
        self.setFixedHeight(shown)
        self.verticalScrollBar().setRange(0, height - shown)
        self.verticalScrollBar().setPageStep(shown)
        self.viewport().update()


@lru_cache(maxsize=256)
def _render(entry: Entry, theme: Theme, width: int, ratio: float) -> QPixmap:
    """Draw an entry: its title, its facts beside it if they fit and otherwise below, and then its reminder."""
    px, metrics = theme.px, theme.metrics(10)
    line = QRect(0, 0, width - px(_CROSS), px(_LINE))
    facts = " · ".join(entry.facts)
    beside = line.adjusted(theme.metrics(11, True).horizontalAdvance(entry.title) + px(_GAP), 0, 0, 0)
    fits = metrics.horizontalAdvance(facts) <= beside.width()
    reminder = " ".join(entry.reminder.split())
    if len(reminder) > _LONGEST_REMINDER:
        reminder = reminder[:_LONGEST_REMINDER] + "…"
    paragraphs = []
    height = line.height()
    for text, colour in (("" if fits else facts, "dim"), (reminder, "warn")):
        if text:
            room = QRect(px(_GAP), height - 1, width - px(_GAP), 0)
            room.setHeight(metrics.boundingRect(room, _WRAPPED, text).height())
            paragraphs.append((room, text, colour))
            height += room.height()
    picture = QPixmap(round(width * ratio), round(height * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(theme.colour("panel"))
    painter = QPainter(picture)
    write(painter, theme, line, entry.title, "dim" if entry.dormant else "text", 11, bold=True)
    if fits:
        write(painter, theme, beside, facts, "dim", 10)
    if entry.tag:
        write(painter, theme, QRect(line.right(), 0, px(_CROSS), line.height()), "×", "dim", 13, align=CENTRE)
    painter.setFont(theme.font(10))
    for room, text, colour in paragraphs:
        painter.setPen(theme.colour(colour))
        painter.drawText(room, _WRAPPED, text)
    painter.end()
    return picture
