"""Fighters by side, as cards. They shrink until all are in view, since nobody can scroll a television."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from tracker.engine.state import Fighter
from ui.model import Model
from ui.panels.fighter_card import Look, Shape, bar_box, height_for, look_of, render, width_for
from ui.panels.tokens import describe_fighter, halo_of
from ui.widgets.painting import rounded, write
from ui.widgets.theme import Theme

_MARGIN, _GAP, _HEADING = 6, 3, 18
_WIDEST_NEED = 300  # a name that needs a wider card than this is shortened
_WIDEST_CARD = 340
_SMALLEST_TEXT = 0.82
_FORMS: tuple[tuple[Shape, float], ...] = (
    ("card", 1.3), ("card", 1.15), ("card", 1), ("card", 0.9), ("row", 1), ("row", 0.9), ("card", 0.8), ("line", 1),
    ("line", 0.9), ("line", 0.83), ("card", 0.7), ("line", 0.75), ("line", 0.68), ("line", 0.6), ("line", 0.54),
)  # fmt: skip


class Plan(NamedTuple):
    """Where each side's heading and each fighter's card stand, by their ids."""

    shape: Shape
    theme: Theme
    headings: dict[str, QRect]
    cards: dict[str, QRect]
    bottom: int


def plan_for(sides: Mapping[str, Mapping[str, Look]], size: QSize, theme: Theme, largest: float) -> Plan:
    """Return the roomiest plan that holds everyone. `largest` is how far cards may outgrow the theme's text."""
    margin = theme.px(_MARGIN)
    room = QRect(QPoint(), size).adjusted(margin, margin // 2, -margin, -margin)
    for shape, scale in _forms(theme.scale, largest):
        plan = _laid_out(sides, room, shape, replace(theme, scale=scale), theme.px(_HEADING))
        if plan and plan.bottom <= room.bottom() + theme.px(_GAP):
            break
    assert plan  # tokens always have one
    return plan


def _forms(scale: float, largest: float) -> Iterator[tuple[Shape, float]]:
    """Yield shapes with their scales, roomiest first."""
    for shape, factor in _FORMS:
        if factor <= largest and scale * factor >= min(scale, _SMALLEST_TEXT):
            yield shape, scale * factor
    if scale > 1:  # names in small letters say more than large initials
        yield "line", _SMALLEST_TEXT
    for step in range(12):
        yield "token", scale * 0.85**step


def _laid_out(
    sides: Mapping[str, Mapping[str, Look]], room: QRect, shape: Shape, theme: Theme, heading: int
) -> Plan | None:
    """Lay the sides out one under another, or return None if that would shorten a name."""
    gap = theme.px(_GAP if shape == "card" else 1)
    looks = [look for side in sides.values() for look in side.values()]
    needed = min(theme.px(_WIDEST_NEED), max((width_for(look, shape, theme) for look in looks), default=1))
    if needed > room.width() and shape != "token":
        return None
    across = max(1, (room.width() + gap) // (needed + gap))
    width = needed
    if shape != "token":
        most = max(map(len, sides.values()), default=1)
        across = ceil(most / ceil(most / across))  # as few columns as give that many rows
        width = min(theme.px(_WIDEST_CARD), (room.width() + gap) // across - gap)
    headings, cards = {}, {}
    y = room.top()
    for side, members in sides.items():
        headings[side] = QRect(room.left() + 2, y, room.width() - 2, heading)
        y += heading
        ids = list(members)
        for first in range(0, len(ids), across):
            row = ids[first : first + across]
            height = max(height_for(members[id_], shape, theme, width) for id_ in row)
            for column, id_ in enumerate(row):
                cards[id_] = QRect(room.left() + column * (width + gap), y, width, height)
            y += height + gap
    return Plan(shape, theme, headings, cards, y)


class Lineup(QWidget):
    """Only draws: the mouse is its parent's. Cards are child labels, so that each has an accessible name."""

    def __init__(self, model: Model, shows: Callable[[Fighter], bool] = lambda fighter: True) -> None:
        super().__init__()
        self._model = model
        self._shows = shows
        self.cards: dict[str, QLabel] = {}
        self.plan = Plan("card", model.theme, {}, {}, 0)
        self._looks: dict[str, Look] = {}
        self._drawn: dict[str, tuple[object, ...]] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        model.fighters_changed.connect(self._refresh)
        model.selection_changed.connect(self._redraw)
        model.aiming.changed.connect(self._redraw)

    def target_at(self, where: QPoint) -> str | None:
        point = self.mapFromGlobal(where)
        return next((id_ for id_, rect in self.plan.cards.items() if rect.contains(point)), None)

    def bar_rect(self, id_: str) -> QRect | None:
        """Return where a fighter's bar is, in this widget."""
        if (card := self.plan.cards.get(id_)) is None:
            return None
        box = bar_box(self.plan.shape, self.plan.theme, card.width()).translated(card.topLeft())
        if self.plan.shape == "line":  # its bar is a hairline along the foot
            box.moveTop(card.center().y())
        if self.plan.shape != "token" and not self._looks[id_].status.bar.segments:
            box.setLeft(box.center().x())  # clear of the name and the word that stand in its place
        return box

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(set(self._looks))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh(set())

    def paintEvent(self, event: QPaintEvent) -> None:
        model, painter = self._model, QPainter(self)
        if model.passive:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded(painter, self.rect(), model.theme.colour("panel"), 8)
        for side, rect in self.plan.headings.items():
            if side in model.state.sides and rect.intersects(event.rect()):
                colour = model.theme.side_colour(model.side_index(side))
                write(painter, model.theme, rect, model.state.name_of(side).upper(), colour, 10.5, bold=True)

    def _refresh(self, touched: set[str]) -> None:
        model = self._model
        if not self.isVisible():
            return
        fighters = list(filter(self._shows, model.roster()))
        self._keep_cards_for(fighters)
        sides: dict[str, dict[str, Look]] = {}
        for fighter in fighters:
            if fighter.id in touched or fighter.id not in self._looks:
                self._looks[fighter.id] = look_of(model, fighter)
                self.cards[fighter.id].setAccessibleName(describe_fighter(model, fighter))
            sides.setdefault(fighter.side, {})[fighter.id] = self._looks[fighter.id]
        before = self.plan
        self.plan = plan_for(sides, self.size(), model.theme, largest=1.15 if model.passive else 1.3)
        if before.headings != self.plan.headings or len(touched) >= len(fighters):
            self.update()
        self._redraw()

    def _keep_cards_for(self, fighters: Sequence[Fighter]) -> None:
        ids = {fighter.id for fighter in fighters}
        for id_ in self.cards.keys() - ids:
            self._looks.pop(id_, None)
            self._drawn.pop(id_, None)
            self.cards[id_].hide()
            self.cards.pop(id_).deleteLater()
        for id_ in ids - self.cards.keys():
            self.cards[id_] = QLabel(self)
            self.cards[id_].show()

    def _redraw(self) -> None:
        model, plan = self._model, self.plan
        if not self.isVisible():
            return
        previews = model.aiming.preview.bars if model.aiming.preview else {}
        for id_, rect in plan.cards.items():
            face = (self._looks[id_], plan.shape, halo_of(model, id_), previews.get(id_), plan.theme)
            if self._drawn.get(id_) != (face, rect):
                self._drawn[id_] = (face, rect)
                self.cards[id_].setPixmap(render(*face, (rect.width(), rect.height()), self.devicePixelRatioF()))
                self.cards[id_].setGeometry(rect)
