"""A member of the party as the campaign's dialogs show it."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.campaign.data import Entry
from tracker.engine.state import Fighter
from tracker.language import _
from ui.model import Model
from ui.panels.tokens import describe_fighter, token, token_style
from ui.widgets.painting import RIGHT, draw_bar, write


class Member(QWidget):
    """A widget with a member's token, name, figure and bar. `model` is a passive one that holds the party."""

    def __init__(self, model: Model, fighter: Fighter) -> None:
        super().__init__()
        self._theme = model.theme
        self._name = fighter.name
        self._status = model.status(fighter)
        self._token_style = token_style(model, fighter)
        self.setAccessibleName(describe_fighter(model, fighter))
        self.setFixedSize(QSize(270, 40) * model.theme.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        status = self._status
        painter = QPainter(self)
        px = theme.px
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawPixmap(0, px(2), token(self._token_style, theme, px(36), self.devicePixelRatioF()))
        line = QRect(px(42), px(2), self.width() - px(44), px(18))
        about = status.figure if status.standing == "up" else status.word
        taken = write(painter, theme, line, about, "text" if status.standing == "up" else "bad", align=RIGHT)
        write(painter, theme, line.adjusted(0, 0, -taken - px(6), 0), self._name, bold=True)
        draw_bar(painter, theme, QRect(line.left(), px(23), line.width(), px(11)), status.bar)


def title_of(entry: Entry) -> str:
    return entry.title or _("Untitled")
