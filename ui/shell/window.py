"""The main window's layout, and the places where features plug into it."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from tracker.language import _
from tracker.session import Session
from ui.forms.form import Form
from ui.model import Model
from ui.panels.centre import Centre
from ui.panels.hand import Hand
from ui.panels.log import Log
from ui.panels.messages import Banners, Choice, Notices
from ui.panels.meters import Meters
from ui.panels.preview_tip import PreviewTip
from ui.panels.roster import Roster
from ui.panels.tabs import Tabs
from ui.panels.timeline import Timeline
from ui.panels.tray import Tray
from ui.panels.turn_box import TurnBox
from ui.panels.zone_map import ZoneMap
from ui.settings import remember, setting
from ui.shell.held_keys import HeldKeys
from ui.shell.kept import Kept
from ui.shell.menus import Menus
from ui.widgets.basics import column, label, row, widget_of
from ui.widgets.drafts import draft_of, fill_in
from ui.widgets.theme import Theme


class Window(QMainWindow):
    """The main window. A change of language or theme builds a new one around the same session and `kept`."""

    rebuild_wanted = Signal()
    closed = Signal()  # for good, not for a rebuild
    retired = Signal()  # either way
    campaigns_wanted = Signal(str)  # the id of the campaign to show, or ""
    cast_import_wanted = Signal(QWidget)  # the import dialog whose tables are to go to a campaign's cast

    def __init__(self, session: Session, theme: Theme, kept: Kept) -> None:
        super().__init__()
        self.kept = kept
        self.model = model = Model(session, theme, self)
        self.menus = Menus(self, model.editors.flush)
        self.may_close: list[Callable[[], bool]] = [self.keeps_typing]
        # The first to return True has taken a file that was dropped on the window, at a global point.
        self.file_takers: list[Callable[[Path, QPoint], bool]] = []
        # Widgets whose typed text is carried into a rebuilt window, besides the tray.
        self.carried: list[QWidget] = []
        self._replaced = False
        self._held_keys = HeldKeys(self)

        self.timeline = Timeline(model)
        self.roster = Roster(model)
        self.map = ZoneMap(model)
        self.hand = Hand(model)
        self.meters = Meters(model)
        self.tray = Tray(model, self.meters)
        self.tabs = Tabs()
        self.centre = Centre(self.map, self.tabs)
        self.banners = Banners()
        self.log = Log(model)
        self.notices = Notices(model, self.map, self.hand)
        self.status = label(role="dim")
        self.status.setContentsMargins(0, 4, 10, 0)
        if self.menuBar().isNativeMenuBar():  # it is the system's, as on a Mac, and has no corner
            self.statusBar().addPermanentWidget(self.status)
        else:
            self.menuBar().setCornerWidget(self.status)
        self.tabs.add(_("Log"), lambda: self.log)
        self.turn_box = TurnBox(model)
        self.top = row(self.timeline, self.turn_box)
        self.top.setStretch(0, 1)
        self.side = column(self.tray, self.tabs)
        self.side.setStretch(1, 1)
        self._lay_out(theme)
        PreviewTip(model, self, self.map.locate)

        self.setAcceptDrops(True)
        self.setFocusProxy(self.roster)
        self.turn_box.confirmed.connect(self.tray.questions.confirm.click)
        self.hand.form_wanted.connect(self.ask)
        self.map.form_wanted.connect(self.ask)
        self.roster.form_wanted.connect(self.ask)
        self.meters.conditions.form_wanted.connect(self.ask)
        model.menu_wanted.connect(lambda where: self.menus.menus["fighter"].popup(where))
        # Queued, or the banner would move the panels under the click that ended the typing.
        model.editors.refused_changed.connect(self._show_refused_text, Qt.ConnectionType.QueuedConnection)
        for signal in (model.changed, model.selection_changed, model.aiming.changed):
            signal.connect(self.menus.refresh)

    def ask(self, form: Form) -> None:
        """Open a form in the tray."""
        self.tray.open(form)

    def banner(self, key: str, text: str, choices: Sequence[Choice] = ()) -> None:
        """Show a lasting message across the top. An empty text takes it away."""
        self.banners.put(key, text, choices)

    def keeps_typing(self) -> bool:
        """Flush the editors, and return whether the fight or the window can be left with no text lost."""
        if self.model.editors.flush():
            return True
        self.model.notify(_("First mend the text that is not saved, or discard it."))
        return False

    def take_typing_from(self, old: "Window") -> None:
        """Carry over what is typed, but not yet confirmed, in the window that this one replaces."""
        old.tray.keep_draft()
        self.tray.drafts = old.tray.drafts
        for key, question in self.tray.questions.rows.items():
            fill_in(question, draft_of(old.tray.questions.rows[key]))
        for source, target in zip(old.carried, self.carried, strict=True):
            fill_in(target, draft_of(source))

    def set_status(self, text: str) -> None:
        """Set the text at the right end of the menu bar, or of the status bar if the menus are the system's."""
        if text != self.status.text():
            self.status.setText(text)
            if not self.menuBar().isNativeMenuBar():
                self.menuBar().setCornerWidget(self.status)
                self.menuBar().adjustSize()

    def reset_layout(self) -> None:
        theme = self.model.theme
        width, height = self.width(), self.height() - self.menuBar().sizeHint().height()
        # Large text takes more room, but leaves some for the map.
        wider, taller = min(theme.scale, width / 900), min(theme.scale, height / 470)
        top = round(150 * taller)
        hand = round(132 * min(theme.scale, height / 390))
        side = max(round(292 * wider), width // 5)
        # The stretchy part of each splitter takes what is left, less the margins and handles.
        margins = 18
        whole, middle, centre = self._splitters
        whole.setSizes([top, height - top - margins])
        middle.setSizes([side, width - 2 * side - margins, side])
        centre.setSizes([height - top - hand - margins, hand])

    def retire(self) -> None:
        """Close without asking, to make way for a rebuilt window."""
        self._replaced = True
        self.close()

    def remember_layout(self) -> None:
        remember("window/geometry", self.saveGeometry())
        for index, splitter in enumerate(self._splitters):
            remember(self._layout_key(index), splitter.saveState())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._replaced and not all(agrees() for agrees in self.may_close):
            event.ignore()
            return
        self.remember_layout()
        self.retired.emit()
        if not self._replaced:
            self.closed.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self._held_keys)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.menus.press_as_latin(event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        where = self.mapToGlobal(event.position().toPoint())  # Wayland does not tell where the cursor is in a drag
        if any(takes(path, where) for takes in self.file_takers):
            event.acceptProposedAction()

    def _show_refused_text(self) -> None:
        editors = self.model.editors
        lines = (
            _("Not saved, on the sheet of {name}. {fault}").format(name=self.model.state.name_of(who), fault=text.fault)
            for (who, _path), text in editors.refused.items()
        )
        self.banner("typed", "\n".join(lines), [(_("Discard the text"), editors.discard_refused)])

    def _lay_out(self, theme: Theme) -> None:
        down, across = Qt.Orientation.Vertical, Qt.Orientation.Horizontal
        whole, middle, centre = self._splitters = (QSplitter(down), QSplitter(across), QSplitter(down))
        layout = column(self.banners, whole)
        layout.setContentsMargins(6, 2, 6, 6)
        layout.setStretch(1, 1)
        self.setCentralWidget(widget_of(layout))
        # From the outside in: a widget that gets a new parent is styled again, with all that it holds.
        _fill(whole, widget_of(self.top), middle, stretchy=1)
        _fill(middle, self.roster, centre, widget_of(self.side), stretchy=1)
        _fill(centre, self.centre, self.hand, stretchy=0)
        if not self.restoreGeometry(setting("window/geometry", QByteArray())):
            room = self.screen().availableSize()
            self.resize(
                min(room.width(), max(1366, room.width() * 4 // 5)),
                min(room.height(), max(700, room.height() * 4 // 5)),
            )
            if room.height() < 800:  # there is no room for the frame besides
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout()
        for index, splitter in enumerate(self._splitters):
            splitter.restoreState(setting(self._layout_key(index), QByteArray()))

    def _layout_key(self, index: int) -> str:
        return f"window/splitter{index}at{round(100 * self.model.theme.scale)}"


def _fill(splitter: QSplitter, *widgets: QWidget, stretchy: int) -> None:
    splitter.setHandleWidth(6)
    splitter.setChildrenCollapsible(False)
    for widget in widgets:
        splitter.addWidget(widget)
    splitter.setStretchFactor(stretchy, 1)
