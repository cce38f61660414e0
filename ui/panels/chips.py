"""A declaration in the timeline. It can be withdrawn, aimed elsewhere or dragged to another lane."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.rounds import Shift, Withdraw
from tracker.engine.views import Chip
from tracker.language import _, number
from ui.model import Model
from ui.panels.dragging import Draggable, target_under
from ui.panels.tokens import initials
from ui.widgets.basics import tooltip
from ui.widgets.painting import CENTRE, rounded, striped, write


def chip_texts(model: Model, chip: Chip) -> tuple[str, str]:
    """Return a chip's text twice: in full, and with names cut to their tokens' initials."""
    state = model.state
    name = state.name_of(chip.who)
    text = chip.text
    declaration = state.declarations.get(chip.declarations[0]) if chip.declarations else None
    for target in dict.fromkeys(declaration.aims if declaration else ()):
        head, found, tail = text.rpartition(state.name_of(target))
        text = head + initials(found) + tail if found else text
    mark = ("! " if chip.warning else "") + ("§ " if chip.ruled else "")
    if not text:
        return name, name
    dot = "" if text.startswith("→") else "· "
    return f"{mark}{name} {dot}{chip.text}", f"{mark}{initials(name)} {dot}{text}"


class ChipWidget(Draggable):
    def __init__(self, model: Model, parent: QWidget, beat_at: Callable[[QPoint], int | None]) -> None:
        super().__init__(parent)
        self._model = model
        self._beat_at = beat_at
        self.chip = Chip("", "")
        self._drawn: tuple[object, ...] = ()
        self._texts = ("", "")
        self._side = 0

    def put(self, chip: Chip, texts: tuple[str, str], side: int, rect: QRect) -> None:
        to_draw = (chip, texts, side, chip.who in self._model.selection)
        if to_draw != self._drawn:
            self._drawn = to_draw
            self.chip = chip
            self._texts = texts
            self._side = side
            how = _("Drag it onto another target, or click × to withdraw it.") if self.can_drag() else ""
            spreading = _("Right-click it to spread its strikes.") if how and chip.strikes > 1 else ""
            ruled = _("The GM has ruled on its hit.") if chip.ruled else ""
            self.setAccessibleName(" ".join(filter(None, (texts[0], chip.warning, ruled))))
            self.setToolTip(tooltip(texts[0], chip.warning, ruled, how, spreading))
            self.update()
        if rect != self.geometry():
            self.setGeometry(rect)

    def can_drag(self) -> bool:
        return bool(self.chip.declarations) and not self.chip.done and self._model.editable

    def clicked(self) -> None:
        self._model.select([self.chip.who])

    def lifted(self) -> None:
        self._model.aiming.pick(self._model.state.declarations[self.chip.declarations[-1]])

    def carried(self, where: QPoint) -> None:
        self._model.aiming.hover(target_under(self.window(), where), where)

    def dropped(self, where: QPoint) -> None:
        aiming = self._model.aiming
        beat = self._beat_at(where)
        if aiming.draft and beat in self.chip.shifts_to and beat is not None:
            aiming.cancel()
            self._shift(beat)
        else:
            aiming.drop(target_under(self.window(), where))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_cross = event.button() == Qt.MouseButton.LeftButton and self._cross_rect().contains(
            event.position().toPoint()
        )
        if self.can_drag() and on_cross and event.type() == QMouseEvent.Type.MouseButtonPress:
            self._withdraw()
        else:
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.can_drag():
            return
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Withdraw"), self._withdraw)
        menu.addAction(_("Aim elsewhere"), self.lifted)
        if self.chip.strikes > 1:
            menu.addAction(_("Spread the strikes"), self._spread)
        for beat in self.chip.shifts_to:
            menu.addAction(_("Move to phase {beat}").format(beat=number(beat)), partial(self._shift, beat))
        menu.popup(event.globalPos())

    def enterEvent(self, _event: object) -> None:
        self.update()

    def leaveEvent(self, _event: object) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, chip = self._model.theme, self.chip
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(0.6 if chip.done else 1)
        striped(
            painter, self.rect(), QRect(0, 0, 3, self.height()), theme.colour("raised"), theme.side_fill(self._side), 4
        )
        if not chip.done and (chip.warning or chip.who in self._model.selection):
            rounded(painter, self.rect(), None, 4, QPen(theme.colour("warn" if chip.warning else "link"), 1))
        room = self.rect().adjusted(theme.px(8), 0, -theme.px(4), 0)
        full, short = self._texts
        fits = theme.metrics(11).horizontalAdvance(full) <= room.width()
        write(painter, theme, room, full if fits else short, "warn" if chip.warning else "text", 11)
        if self.underMouse() and self.can_drag():
            rounded(painter, self._cross_rect(), theme.colour("line"), 3)
            write(painter, theme, self._cross_rect(), "×", size=13, bold=True, align=CENTRE)

    def _cross_rect(self) -> QRect:
        return QRect(self.width() - self.height(), 0, self.height(), self.height())

    def _withdraw(self) -> None:
        self._model.do([Withdraw(declaration=self.chip.declarations[-1])])

    def _spread(self) -> None:
        self._model.aiming.spread(self._model.state.declarations[self.chip.declarations[-1]], self.chip.strikes)

    def _shift(self, beat: int) -> None:
        self._model.do([Shift(declaration=self.chip.declarations[-1], beat=beat)])
