"""Arrows on the map: every declared move, and the aims of whoever is selected or being asked about."""

from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from tracker.engine.state import Declaration
from ui.model import Model
from ui.panels.map_layout import FOOT, Layout
from ui.widgets.theme import Theme


class Arrow(NamedTuple):
    """An arrow in the map's units. It bows through `bend`, clear of the row of tokens that it starts in."""

    side: int
    move: bool
    start: QPointF
    bend: QPointF
    end: QPointF


def arrows(model: Model, plan: Layout) -> list[Arrow]:
    state = model.state
    pause = model.session.pause if model.past is None else None
    asked = {question.about for question in pause.questions} if pause else set()
    found = []
    for declaration in state.declarations.values():
        move = not declaration.done and model.rules.is_move(state, declaration)
        wanted = move or declaration.id in asked or (not declaration.done and declaration.who in model.selection[-1:])
        for target in dict.fromkeys(declaration.aims or (None,)) if wanted else ():
            if course := _course(plan, declaration, target):
                found.append(Arrow(model.side_index(state.fighters[declaration.who].side), move, *course))
    return found


def draw_arrow(painter: QPainter, theme: Theme, arrow: Arrow) -> None:
    colour = theme.side_colour(arrow.side)
    path = QPainterPath(arrow.start)
    path.quadTo(arrow.bend, arrow.end)
    painter.strokePath(path, QPen(colour, 2.2, Qt.PenStyle.DashLine) if arrow.move else QPen(colour, 1.1))
    back = QLineF(arrow.end, arrow.bend).angle()
    wings = (arrow.end + QLineF.fromPolar(12 if arrow.move else 9, back + turn).p2() for turn in (-25, 25))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([arrow.end, *wings]))
    painter.drawEllipse(arrow.start, 3, 3)


def _course(plan: Layout, declaration: Declaration, target: str | None) -> tuple[QPointF, QPointF, QPointF] | None:
    """Return the start, bend and end of a declaration's arrow to a target or to its place, or None if it has none."""
    if declaration.who not in plan.tokens or target == declaration.who:
        return None
    x, y, size = plan.tokens[declaration.who]
    if target and target in plan.tokens:
        end_x, end_y, end_size = plan.tokens[target]
    elif declaration.place and declaration.place in plan.places:
        area = plan.places[declaration.place].adjusted(30, 22, -30, -22 if declaration.place.air else -FOOT - 22)
        end_x, end_y = max(area.left(), min(area.right(), x)), max(area.top(), min(area.bottom(), y))
        end_size = 0
    else:
        return None
    line = QLineF(x, y, end_x, end_y)
    if line.length() < 1:
        return None
    upward = line.angle() + (90 if line.dx() >= 0 else -90)
    bend = line.center() + QLineF.fromPolar(min(90, 40 + line.length() / 4), upward).p2()
    return _edge(line.p1(), bend, size), bend, _edge(line.p2(), bend, end_size)


def _edge(centre: QPointF, towards: QPointF, size: float) -> QPointF:
    return centre + QLineF.fromPolar(size * 0.47, QLineF(centre, towards).angle()).p2()
