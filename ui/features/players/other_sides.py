"""The other sides on the players' screen: a word for each fighter's health."""

from itertools import groupby
from math import ceil

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.engine.state import Fighter
from tracker.language import _
from ui.features.players.passive import ShownFighter
from ui.model import Model
from ui.panels.marks import draw_wrapped, wrapped_height
from ui.panels.tokens import describe_fighter, studs, token, token_style
from ui.widgets.painting import rounded, write

_TITLE, _ROW, _TOKEN, _MARGIN = 18, 35, 30, 7


def _is_own(fighter: Fighter) -> bool:
    return isinstance(fighter, ShownFighter) and fighter.view.own


class OtherSides(QWidget):
    """Draws a row for each fighter while there is room, and otherwise groups the tokens by their health word."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self._model = model
        self._sides: dict[str, list[Fighter]] = {}
        self.setAccessibleName(_("The other sides"))
        model.changed.connect(self._refresh)

    def _refresh(self) -> None:
        model = self._model
        fighters = [fighter for fighter in model.roster() if not _is_own(fighter)]
        self._sides = {side: list(members) for side, members in groupby(fighters, lambda fighter: fighter.side)}
        self.setAccessibleDescription("\n".join(describe_fighter(model, fighter) for fighter in fighters))
        self.setVisible(bool(fighters))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        model, theme, px, painter = self._model, self._model.theme, self._model.theme.px, QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounded(painter, self.rect(), theme.colour("panel"), 8)
        line = QRect(px(_MARGIN), px(3), self.width() - 2 * px(_MARGIN), px(_TITLE))
        room = self.height() - px(6) - px(_TITLE) * len(self._sides)
        roomy = sum(self._height(fighter, line) for members in self._sides.values() for fighter in members) <= room
        crowds = {side: self._by_word(members) for side, members in self._sides.items()}
        pitch = self._pitch([alike for crowd in crowds.values() for alike in crowd.values()], line.width(), room)
        for side, members in self._sides.items():
            colour = theme.side_colour(model.side_index(side))
            write(painter, theme, line, model.state.name_of(side).upper(), colour, 11, bold=True)
            line.translate(0, line.height())
            if roomy:
                for fighter in members:
                    line.translate(0, self._row(painter, line, fighter))
            else:
                for alike in crowds[side].values():
                    line.translate(0, self._crowd(painter, line, alike, pitch))

    def _word(self, fighter: Fighter) -> str:
        return _("fled") if fighter.fled else self._model.status(fighter).word

    def _tone(self, fighter: Fighter) -> str:
        return "dim" if fighter.fled or self._model.status(fighter).standing == "up" else "bad"

    def _by_word(self, fighters: list[Fighter]) -> dict[str, list[Fighter]]:
        """Group fighters by their health word, with those still fighting first."""
        crowds: dict[str, list[Fighter]] = {}
        for fighter in sorted(fighters, key=lambda other: (other.fled, self._model.status(other).standing != "up")):
            crowds.setdefault(self._word(fighter), []).append(fighter)
        return crowds

    def _pitch(self, crowds: list[list[Fighter]], width: int, room: int) -> int:
        """The largest step from token to token at which they all fit."""
        px = self._model.theme.px
        for across in range(max(1, width // px(_TOKEN)), width // 4):
            rows = sum(ceil(len(crowd) / across) for crowd in crowds)
            if rows * (width // across) + px(_TITLE) * len(crowds) <= room:
                return width // across
        return 4

    def _row(self, painter: QPainter, line: QRect, fighter: Fighter) -> int:
        theme, px = self._model.theme, self._model.theme.px
        self._token(painter, line.topLeft() + QPoint(0, px(3)), fighter, px(_TOKEN))
        name = line.adjusted(px(_TOKEN + 5), 0, 0, 0)
        write(painter, theme, name, fighter.name, size=13, bold=True)
        write(painter, theme, name.translated(0, px(15)), self._word(fighter), self._tone(fighter), 11)
        draw_wrapped(painter, theme, line.translated(0, px(_ROW)), self._model.marks(fighter))
        return self._height(fighter, line)

    def _height(self, fighter: Fighter, line: QRect) -> int:
        theme = self._model.theme
        return theme.px(_ROW) + wrapped_height(self._model.marks(fighter), theme, line.width())

    def _crowd(self, painter: QPainter, line: QRect, alike: list[Fighter], pitch: int) -> int:
        write(painter, self._model.theme, line, self._word(alike[0]), self._tone(alike[0]))
        across = line.width() // pitch
        for index, fighter in enumerate(alike):
            down, right = divmod(index, across)
            self._token(painter, line.bottomLeft() + QPoint(right, down) * pitch, fighter, pitch, studded=True)
        return line.height() + pitch * ceil(len(alike) / across)

    def _token(self, painter: QPainter, corner: QPoint, fighter: Fighter, size: int, studded: bool = False) -> None:
        look = token_style(self._model, fighter, ring=False)._replace(
            studs=studs(self._model, fighter) if studded else ()
        )
        painter.drawPixmap(corner, token(look, self._model.theme, size, self.devicePixelRatioF()))
