"""Arrows on the map: every declared move, and the aims of whoever is selected or being asked about."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPolygonF

from tracker.engine.state import Declaration
from ui.model import Model
from ui.panels.map_layout import FOOT, Layout
from ui.widgets.painting import CENTRE, rounded, write
from ui.widgets.theme import Theme

_CROWD = 5  # so many who move alike share an arrow


class Arrow(NamedTuple):
    """An arrow in the map's units. It bows through `bend`, clear of the row of tokens that it starts in."""

    side: int
    move: bool
    start: QPointF
    bend: QPointF
    end: QPointF
    movers: int = 1  # how many fighters it stands for


def arrows(model: Model, plan: Layout) -> list[Arrow]:
    state = model.state
    pause = model.session.pause if model.past is None else None
    asked = {question.about for question in pause.questions} if pause else set()
    found = []
    moves: dict[tuple[object, ...], list[Arrow]] = {}  # by the side, where they start, and their goal
    for declaration in state.declarations.values():
        move = not declaration.done and model.rules.is_move(state, declaration)
        wanted = move or declaration.id in asked or (not declaration.done and declaration.who in model.selection[-1:])
        for target in dict.fromkeys(declaration.aims or (None,)) if wanted else ():
            if course := _course(plan, declaration, target):
                fighter = state.fighters[declaration.who]
                arrow = Arrow(model.side_index(fighter.side), move, *course)
                if move:
                    moves.setdefault((fighter.side, fighter.place, target, declaration.place), []).append(arrow)
                else:
                    found.append(arrow)
    return [*(arrow for alike in moves.values() for arrow in _bundled(alike)), *found]


def _bundled(alike: list[Arrow]) -> list[Arrow]:
    """Return a crowd's arrows as one, the shortest, with their number."""
    if len(alike) < _CROWD:
        return alike
    shortest = min(alike, key=lambda arrow: QLineF(arrow.start, arrow.end).length())
    return [shortest._replace(movers=len(alike))]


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
    if arrow.movers > 1:
        plain = replace(theme, scale=1, dark=True)  # in the map's units
        badge = QRect(0, 0, 28, 18)
        badge.moveCenter(path.pointAtPercent(0.7).toPoint())
        rounded(painter, badge, theme.side_fill(arrow.side), 8)
        write(painter, plain, badge, f"×{arrow.movers}", "ink", 12, bold=True, align=CENTRE)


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
