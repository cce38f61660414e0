"""The list of entries, under a heading for each kind. An entry can be dragged out of it."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QDrag, QPainter, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tracker.engine.views import Badge
from tracker.language import _
from tracker.library.listing import ListedEntry
from ui.panels.tokens import initials, picture
from ui.widgets.basics import tooltip, with_role
from ui.widgets.painting import CENTRE, badge_width, draw_badge, rounded, write
from ui.widgets.theme import Theme

MIME = "application/x-phaseline-entry"

_ID = Qt.ItemDataRole.UserRole
_SIDE_COLOURS = {"characters": 0, "templates": 1}


class EntryList(QListWidget):
    def __init__(self, theme: Theme, count: Callable[[], int]) -> None:
        """`count` returns how many copies a drag would bring."""
        super().__init__()
        with_role(self, "clear")
        self.theme = theme
        self.rows: dict[str, ListedEntry] = {}
        self.images: Mapping[str, bytes] = {}
        self._count = count
        self.setAccessibleName(_("Library"))
        self.setItemDelegate(_Rows(self))
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.DragOnly)
        self.setMinimumHeight(theme.px(40))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def chosen(self) -> list[ListedEntry]:
        return [self.rows[self.id_of(item)] for item in self.selectedItems()]

    def id_of(self, item: QListWidgetItem) -> str:
        return str(item.data(_ID))

    def fill(
        self, rows: Sequence[ListedEntry], headings: Mapping[str, str], images: Mapping[str, bytes], show: str
    ) -> None:
        """Replace the rows, and select `show`, or else what was selected, or else the first entry."""
        wanted = [show, *(row.id for row in self.chosen), *(row.id for row in rows[:1])]
        scrolled = self.verticalScrollBar().value()
        self.clear()
        self.rows = {row.id: row for row in rows}
        self.images = images
        items = {}
        kind = ""
        for row in rows:
            if row.kind != kind:
                kind = row.kind
                QListWidgetItem(headings[kind], self).setFlags(Qt.ItemFlag.NoItemFlags)
            item = items[row.id] = QListWidgetItem(row.name, self)
            item.setData(_ID, row.id)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, row.about)
            item.setToolTip(tooltip(row.name, row.about))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        for id_ in wanted:
            if id_ in items:
                self.setCurrentItem(items[id_])
                break

    def startDrag(self, actions: Qt.DropAction) -> None:
        if not (rows := self.chosen):
            return
        data = QMimeData()
        drag = QDrag(self)
        data.setData(MIME, "\n".join(row.id for row in rows).encode())
        drag.setMimeData(data)
        text = ", ".join(row.name for row in rows)
        if self._count() > 1:
            text += f" ×{self._count()}"
        drag.setPixmap(self._drag_label(text))
        drag.setHotSpot(QPoint(-12, -12))
        drag.exec(Qt.DropAction.CopyAction)

    def _drag_label(self, text: str) -> QPixmap:
        theme = self.theme
        ratio = self.devicePixelRatioF()
        width = min(theme.px(260), theme.metrics(12, True).horizontalAdvance(text) + theme.px(18))
        rect = QRect(0, 0, width, theme.px(24))
        pixmap = QPixmap(rect.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(theme.colour("button"))
        with QPainter(pixmap) as painter:
            write(painter, theme, rect, text, "ink", bold=True, align=CENTRE)
        return pixmap


class _Rows(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, self._view.theme.px(35 if index.data(_ID) and not self._view.theme.large else 20))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme = self._view.theme
        rect = QRect(option.rect)
        px = theme.px
        row = self._view.rows.get(index.data(_ID))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if row is None:
            write(painter, theme, rect.adjusted(px(4), px(3), 0, 0), index.data().upper(), "dim", 10, bold=True)
        else:
            if option.state & QStyle.StateFlag.State_Selected:
                rounded(painter, rect, theme.colour("raised"), 6)
            line = rect.adjusted(px(8), px(2), -px(4), 0)
            line.setHeight(px(16))
            if not self._view.theme.large:
                self._draw_icon(painter, QRect(rect.left() + px(4), rect.center().y() - px(12), px(26), px(26)), row)
                line.setLeft(rect.left() + px(37))
                about = theme.metrics(10.5).elidedText(row.about, Qt.TextElideMode.ElideRight, line.width() - 2)
                write(painter, theme, line.translated(0, px(15)), about, "dim", 10.5)
            mark = Badge(_("sample"))
            marked = badge_width(theme, mark) if row.sample else 0
            write(painter, theme, line.adjusted(0, 0, -marked - 2, 0), row.name, bold=True)
            if row.sample:
                draw_badge(painter, theme, line.adjusted(line.width() - marked, 0, 0, 0), mark)
        painter.restore()

    def _draw_icon(self, painter: QPainter, rect: QRect, row: ListedEntry) -> None:
        """Draw an entry's picture; or else a token for a fighter, a small card for a card, two zones for a map."""
        theme = self._view.theme
        image = self._view.images.get(row.picture)
        if image:
            whole = picture(image)
            side = min(whole.width(), whole.height())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(rect, whole, QRect((whole.width() - side) // 2, 0, side, side))
        elif row.kind in _SIDE_COLOURS:
            radius = rect.width() / 2 if row.kind == "characters" else rect.width() / 4
            rounded(painter, rect, theme.side_fill(_SIDE_COLOURS[row.kind]), radius)
            write(painter, theme, rect, initials(row.name), "ink", 10, bold=True, align=CENTRE)
        elif row.kind == "maps":
            half = rect.width() // 2
            painter.setPen(theme.colour("dim"))
            painter.drawLine(rect.topLeft() + QPoint(4, 4), rect.bottomRight() - QPoint(4, 4))
            for zone in (rect.adjusted(0, 1, -half, -half - 2), rect.adjusted(half, half + 2, 0, -1)):
                rounded(painter, zone, theme.colour("link"), 3)
        else:
            card = rect.adjusted(theme.px(3), 0, -theme.px(3), 0)
            rounded(painter, card, theme.colour("good") if row.kind == "consumable" else theme.side_fill(0), 3)
            rounded(painter, card.adjusted(0, theme.px(3), 0, 0), theme.colour("line"), 3)
            write(painter, theme, card.adjusted(0, theme.px(3), 0, 0), row.name[:1], size=10, bold=True, align=CENTRE)
