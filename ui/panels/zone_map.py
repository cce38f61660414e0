"""The map that the GM edits: selecting, moving tokens, and drawing zones and links.

A fight without a map shows its fighters here as cards, which take all that tokens take.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from tracker.engine.edits import MoveToken, SetValue
from tracker.engine.state import Place, ordered
from tracker.engine.zones import GRID, Link, RemoveZone
from tracker.language import _
from tracker.wording.conditions import explanation, tag_entry
from ui.forms.conditions import TagForm, removal
from ui.forms.fighters import AddFighterForm
from ui.forms.naming import NameForm, NewZoneForm
from ui.model import Model
from ui.model.aiming import Target
from ui.panels.map_layout import ZONE_HEIGHT, ZONE_WIDTH, free_spot
from ui.panels.map_view import MapView
from ui.panels.tokens import describe_fighter
from ui.widgets.basics import button, literal, row, tooltip, widget_of
from ui.widgets.painting import RIGHT, write
from ui.widgets.theme import Theme

if TYPE_CHECKING:
    from ui.panels.lineup import Lineup

_KNOB = 8


class _Grip(NamedTuple):
    """What the mouse took hold of, where, and where that thing was."""

    kind: Literal["token", "card", "zone", "link", "map"]
    id: str
    start: QPointF
    origin: QPointF


class ZoneMap(MapView):
    form_wanted = Signal(object)
    lineup_toggled = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        # By mime type: what to do with something from outside that is dropped on the map.
        self.drop_takers: dict[str, Callable[[QMimeData, str | Place | None], object]] = {}
        self._grip: _Grip | None = None
        self._pointer: QPointF | None = None  # once the grip has moved far enough to be a drag
        self._hovered = ""
        self.lineup: Lineup | None = None  # while it stands in for the map
        self._built_lineup: Lineup | None = None
        self._fit_button = button(_("Fit"), self.fit, "small")
        tools = (button(_("+ Zone"), self.add_zone, "small"), self._fit_button)
        for tool in tools:
            tool.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        corner = widget_of(row(*tools, None, margin=4, spacing=0))
        corner.setParent(self)
        corner.adjustSize()
        self.covered = QRectF(corner.rect())
        self.setMouseTracking(True)
        self.setAcceptDrops(True)

    def refresh(self) -> None:
        super().refresh()
        state = self.model.state
        self._fit_button.setVisible(bool(state.zones))
        if (bool(state.fighters) and not state.zones and not state.backdrop) != (self.lineup is not None):
            self._toggle_lineup()
        if self.lineup:
            self.lineup.setGeometry(self.rect().adjusted(0, round(self.covered.bottom()) - 8, 0, 0))
            self.lineup.show()

    def target_at(self, where: QPoint) -> Target | None:
        return self.lineup.target_at(where) if self.lineup else super().target_at(where)

    def locate(self, target: Target) -> QPoint:
        if self.lineup and target in self.lineup.cards:
            return self.lineup.mapToGlobal(self.lineup.cards[target].geometry().center())
        return super().locate(target)

    def add_zone(self, centre: QPointF | None = None) -> None:
        """Open the form for a new zone. With no centre given, the zone goes to the right of the last one."""
        last = next(reversed(self.plan.zones.values()), None)
        wanted = last.topLeft() + QPointF(GRID[0], 0) if last else QPointF()
        if centre is not None:
            wanted = centre - QPointF(ZONE_WIDTH, ZONE_HEIGHT) / 2
        self.form_wanted.emit(NewZoneForm(self.model, free_spot(self.model.state, wanted)))

    def knob_of(self, zone: str) -> QPointF:
        """Return the position of the handle from which a zone's link is drawn."""
        rect = self.to_view(self.plan.zones[zone])
        return QPointF(rect.right() - 2 * _KNOB, rect.top() + 2 * _KNOB)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        model, point = self.model, event.position()
        self.window().setFocus()
        target = self.target_at(event.globalPosition().toPoint())
        if event.button() == Qt.MouseButton.RightButton:
            return
        if event.button() == Qt.MouseButton.LeftButton and model.aiming.draft:
            model.aiming.drop(target)
            return
        self._grip = _Grip("map", "", point, self.offset)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if isinstance(target, str):
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                model.toggle(target)
            elif target not in model.selection:
                model.select([target])
            if self.lineup:
                self._grip = _Grip("card", target, point, point)
            elif model.editable:
                self._grip = _Grip("token", target, point, QPointF(self.tokens[target].pos()))
        elif target and model.editable:
            on_knob = (point - self.knob_of(target.zone)).manhattanLength() <= 2 * _KNOB
            self._grip = _Grip(
                "link" if on_knob else "zone", target.zone, point, self.plan.zones[target.zone].topLeft()
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        grip = self._grip
        point = event.position()
        where = event.globalPosition().toPoint()
        if grip is None:
            self.model.aiming.hover(self.target_at(where), where)
            place = self.plan.place_at(self.to_map(point))
            self._set_hovered(place.zone if place and self.model.editable and not self.model.aiming.draft else "")
            return
        shift = point - grip.start
        if self._pointer is None and shift.manhattanLength() < QApplication.startDragDistance():
            return
        self._pointer = point
        if grip.kind == "map" and not self.lineup:
            self.offset = grip.origin + shift
            self.fitted = False
            self.redraw()
        elif grip.kind == "zone":
            self.moved = {grip.id: grip.origin + shift / self.zoom}
            self.refresh()
        elif grip.kind == "token" and grip.id in self.tokens:
            self.tokens[grip.id].move((grip.origin + shift).toPoint())
            self.tokens[grip.id].raise_()
        else:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        model = self.model
        grip = self._grip
        dragged = self._pointer is not None
        moved = self.moved
        self._grip = None
        self._pointer = None
        self.moved = {}
        if grip is None:
            return
        place = self.plan.place_at(self.to_map(event.position()))
        if grip.kind == "token" and grip.id in self.tokens:
            self.tokens[grip.id].move(grip.origin.toPoint())
            if dragged and place:
                model.do([MoveToken(who=who, place=place) for who in dict.fromkeys((*model.selection, grip.id))])
        if grip.kind in ("token", "card"):
            if not dragged and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                model.select([grip.id])
        elif dragged and grip.kind == "zone":
            spot = free_spot(model.state, moved[grip.id], ignoring=grip.id)
            model.do([SetValue(subject=grip.id, field="position", value=list(spot))])
        elif dragged and grip.kind == "link" and place and grip.id in model.state.zones:
            model.do([Link(ends=(grip.id, place.zone), linked=place.zone not in model.state.zones[grip.id].links)])
        self.refresh()
        if grip.kind == "link":
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        target = self.target_at(event.globalPosition().toPoint())
        if isinstance(target, str) or not self.model.editable:
            self.mousePressEvent(event)
        elif target:
            self.form_wanted.emit(NameForm(self.model, target.zone))
        else:
            self.add_zone(self.to_map(event.position()))

    def leaveEvent(self, _event: QEvent) -> None:
        self._set_hovered("")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        model = self.model
        target = self.target_at(event.globalPos())
        if model.aiming.draft or not model.editable:
            model.aiming.cancel()
        elif isinstance(target, str):
            model.select(model.selection if target in model.selection else [target])
            model.menu_wanted.emit(event.globalPos())
        else:
            self._context_menu(target, self.to_map(QPointF(event.pos()))).popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            target = self.target_at(event.globalPos())
            if isinstance(target, str):
                text = describe_fighter(self.model, self.model.state.fighters[target])
            elif target:
                hint = _("Drag a zone to move it, and its ring to another zone to link or unlink them.")
                text = self._about_conditions(target.zone) or hint
            else:
                text = ""
            QToolTip.showText(event.globalPos(), "" if self.model.aiming.draft else tooltip(text), self)
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(event.mimeData().hasFormat(kind) for kind in self.drop_takers))

    def dropEvent(self, event: QDropEvent) -> None:
        for kind, take in self.drop_takers.items():
            if event.mimeData().hasFormat(kind):
                take(event.mimeData(), self.target_at(self.mapToGlobal(event.position().toPoint())))
                event.acceptProposedAction()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        theme = self.model.theme
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.lineup:
            line = QRect(0, 0, self.width() - theme.px(10), round(self.covered.bottom()))
            line.setLeft(round(self.covered.right()))
            write(painter, theme, line, _("No zones: everyone is within reach."), "dim", 11, align=RIGHT)
        elif not self.plan.zones:
            painter.setPen(theme.colour("dim"))
            text = _("There are no zones, so everyone is within reach.\nDouble-click here to add a zone.")
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, text)
        if self._hovered in self.plan.zones:
            painter.setPen(QPen(theme.colour("accent"), 2))
            knob = self.knob_of(self._hovered)
            painter.drawEllipse(knob, _KNOB - 2, _KNOB - 2)
            caption = QRect(round(knob.x()) - 2 * _KNOB - 96, round(knob.y()) - _KNOB, 100, 2 * _KNOB)
            write(painter, Theme(theme.dark), caption, _("link"), "accent", 10, align=RIGHT)
        if self._grip and self._grip.kind == "link" and self._pointer is not None:
            painter.setPen(QPen(theme.colour("accent"), 2, Qt.PenStyle.DashLine))
            painter.drawLine(self._grip.start, self._pointer)

    def _toggle_lineup(self) -> None:
        from ui.panels.lineup import Lineup

        if self.lineup:
            self.lineup.hide()
            self.lineup = None
        else:
            self.lineup = self._built_lineup = self._built_lineup or Lineup(self.model)
            self.lineup.setParent(self)
            self.lineup.lower()
        self.update()
        self.lineup_toggled.emit()

    def _about_conditions(self, zone: str) -> str:
        rules, state = self.model.rules, self.model.state
        lines = (line for tag in state.zones[zone].tags for line in explanation(rules, state, tag_entry(state, tag)))
        return "\n".join(filter(None, lines))

    def _open_conditions(self, zone: str, name: str = "") -> None:
        self.form_wanted.emit(TagForm(self.model, (zone,), name))

    def _set_hovered(self, zone: str) -> None:
        if zone != self._hovered:
            self._hovered = zone
            self.update()

    def _context_menu(self, place: Place | None, point: QPointF) -> QMenu:
        model = self.model
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if place is None:
            menu.addAction(_("Add a Zone…"), lambda: self.add_zone(point))
            menu.addAction(_("Fit the Map"), self.fit)
            return menu
        zone = model.state.zones[place.zone]
        menu.addAction(_("Add a Fighter…"), lambda: self.form_wanted.emit(AddFighterForm(model, place)))
        menu.addAction(_("Rename…"), lambda: self.form_wanted.emit(NameForm(model, zone.id)))
        menu.addAction(_("Condition…"), lambda: self._open_conditions(zone.id))
        for tag in zone.tags:
            applied = menu.addMenu(literal(tag_entry(model.state, tag).title))
            applied.addAction(_("Edit…"), partial(self._open_conditions, zone.id, tag.text))
            applied.addAction(_("Take off"), partial(model.do, [removal(zone.id, tag)]))
        links = menu.addMenu(_("Linked To"))
        for other in ordered(model.state.zones):
            if other is zone:
                continue
            link = Link(ends=(zone.id, other.id), linked=other.id not in zone.links)
            action = links.addAction(literal(other.name), partial(model.do, [link]))
            action.setCheckable(True)
            action.setChecked(not link.linked)
        links.setEnabled(not links.isEmpty())
        menu.addAction(_("Delete the Zone"), lambda: model.do([RemoveZone(zone=zone.id)]))
        return menu
