"""One campaign in the cast's window: its table, its certificates and fights beside it, and the next fight below."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QMenu, QSplitter, QTabWidget, QWidget

from tracker.campaign import edits
from tracker.campaign.file import CampaignFile, campaign_of
from tracker.language import _, ngettext, pgettext
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.cast_view import CastView
from ui.features.campaign.certificate_list import CertificateList
from ui.features.campaign.fight_list import FightList
from ui.features.campaign.history import open_history
from ui.features.campaign.lineup import LineupBox
from ui.features.campaign.member_actions import MemberActions
from ui.features.campaign.time_passing import has_calendar, open_time
from ui.shell.window import Window
from ui.widgets.basics import button, column, label, restyle, row, tooltip, widget_of
from ui.widgets.fields import menu_button, text_field
from ui.widgets.keys import shortcut, with_key_names

_SIDE_PANEL = 280  # its width at the usual text size


class CastPage(QWidget):
    def __init__(self, window: Window, file: CampaignFile, leave: Callable[[], object]) -> None:
        super().__init__()
        self._leave = leave
        self.cast = cast = CastModel(window, file, self)
        self.view = CastView(cast)
        self.members = MemberActions(cast, self.view, leave)
        self.lineup = LineupBox(cast, self.view)
        self.fights = FightList(cast)
        self.certificates = CertificateList(cast, self.view) if cast.table.has_certificates else None
        self._message = label(wrap=True)
        self._count = label(role="dim")
        self._night = label(role="title")
        self.calendar = widget_of(row(self._night, self._build_time_button(), spacing=10))

        self.tabs = QTabWidget()
        if self.certificates:
            self.tabs.addTab(self.certificates, _("Certificates"))
        self.tabs.addTab(self.fights, pgettext("list", "Fights"))
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.setStyleSheet("QSplitter::handle { background: transparent; }")
        splitter.addWidget(widget_of(column(self._build_tools(), self.view)))
        splitter.addWidget(self.tabs)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([cast.theme.px(600), cast.theme.px(_SIDE_PANEL)])
        layout = column(splitter, self._message, self.lineup)
        layout.setStretch(0, 1)
        self.setLayout(layout)

        self._add_keys()
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._open_menu)
        self.view.selectionModel().selectionChanged.connect(self._enable)
        self.view.rows.modelReset.connect(self._show)
        self.lineup.started.connect(leave)
        self.fights.opened.connect(leave)
        cast.told.connect(self._tell)
        self._show()
        session = window.model.session
        unwritten = session.state.clock.ended and campaign_of(session.state, [file]) and not file.holds(session)
        cast.warn(file.fault or (_("The open fight's result is not yet in this campaign.") if unwritten else ""))

    def focus_first(self) -> None:
        """A gang is picked already, and may want a title. A larger cast starts with a name."""
        focused = self.lineup.title if self.lineup.is_gang else self.lineup.sides[0].field
        focused.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Enter and ↓ lead from the search to the table."""
        keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent) or event.key() not in keys:
            return False
        self.view.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and not event.isAutoRepeat() and self.lineup.isAncestorOf(self.focusWidget()):
            self.lineup.start.click()
        else:
            super().keyPressEvent(event)

    def _build_time_button(self) -> QWidget:
        cast = self.cast
        if has_calendar(cast.rules):
            return button(_("Time Passes…"), lambda: open_time(self, cast.theme, cast.file, cast.reload))
        self._night.hide()
        between = button(_("Time between fights"), partial(cast.attempt, partial(self.lineup.begin, downtime=True)))
        between.setToolTip(tooltip(_("Opens the party with no fight, for rest, promotion or new gear.")))
        return between

    def _build_tools(self) -> QWidget:
        self.search = text_field(hint=with_key_names(_("Search · Ctrl+F")))
        self.search.setAccessibleName(_("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self.view.search)
        self.search.installEventFilter(self)
        self._undo = button("↶", self._undo_last, name=_("Undo"))
        self._redo = button("↷", self._redo_next, name=_("Redo"))
        self._sheet = button(_("Sheet…"), self.members.open_sheet)
        self._history = button(_("History…"), self._open_history)
        self._retire = button(_("Retire"), self.members.retire)
        self._join = menu_button(_("Join the fight"), self.members.offer_sides)
        self._join.setVisible(False)
        add = button(_("Add…"), self.members.add)
        tools = row(self.search, self._count, self._join, self._sheet, self._history, self._retire, add)
        tools.addLayout(row(self._undo, self._redo, spacing=2))
        tools.setStretch(0, 1)
        return widget_of(tools)

    def _add_keys(self) -> None:
        def add(owner: QWidget, handler: Callable[[], object], *keys: str) -> None:
            key = QShortcut(owner)
            key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            key.setAutoRepeat(False)
            key.activated.connect(handler)
            key.setKeys([shortcut(each) for each in keys])

        add(self, self._undo_last, "Ctrl+Z")
        add(self, self._redo_next, "Ctrl+Y", "Ctrl+Shift+Z")
        add(self, self.search.setFocus, "Ctrl+F")
        add(self, self.lineup.start.click, "Ctrl+Return", "Ctrl+Enter")
        add(self.view, self.members.retire, "Del")
        if self.certificates:
            add(self, self.certificates.issue, "Ctrl+N")
            for owner in (self.view, self.certificates):
                add(owner, self.certificates.hand_over, "G", "П")

    def _open_menu(self, where: QPoint) -> None:
        if not self.view.selected:
            return
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        menu.addAction(_("Sheet…"), self.members.open_sheet)
        menu.addAction(_("History…"), self._open_history)
        if self.members.can_join():
            self.members.offer_sides(menu.addMenu(_("Join the fight")))
        if self.certificates:
            menu.addAction(_("Issue a Certificate") + "…", self.certificates.issue)
            if any(map(self.cast.table.held_by, self.view.selected)):
                menu.addAction(_("Hand Over or Loot…"), self.certificates.hand_over)
        menu.addAction(self.members.retiring_text(), self.members.retire)
        menu.popup(self.view.viewport().mapToGlobal(where))

    def _open_history(self) -> None:
        cast = self.cast
        open_history(self, cast.window, cast.file, self.view.current, changed=cast.reload, leaving=self._leave)

    def _undo_last(self) -> None:
        if entry := edits.to_undo(self.cast.file.content):
            self.cast.change(edits.undo, _("Undone: {what}").format(what=self.cast.table.about(entry)))

    def _redo_next(self) -> None:
        if entry := edits.to_redo(self.cast.file.content):
            self.cast.change(edits.redo, _("Redone: {what}").format(what=self.cast.table.about(entry)))

    def _tell(self, text: str, is_fault: bool) -> None:
        self._message.setText(text or " ")
        restyle(self._message, "warn" if is_fault else "dim")

    def _show(self) -> None:
        campaign = self.cast.file.content
        shown, total = len(self.view.rows.ids), len(self.cast.table.members)
        whole = ngettext("{count} character", "{count} characters", total).format(count=total)
        self._count.setText(whole if shown == total else f"{shown} / {total}")
        self._night.setText(_("Night {number}").format(number=campaign.night))
        for control, entry in ((self._undo, edits.to_undo(campaign)), (self._redo, edits.to_redo(campaign))):
            control.setEnabled(entry is not None)
            control.setToolTip(tooltip(control.accessibleName(), self.cast.table.about(entry) if entry else ""))
        self._enable()

    def _enable(self) -> None:
        for control in (self._sheet, self._history, self._retire, self._join):
            control.setEnabled(self.view.selectionModel().hasSelection())
        self._join.setVisible(self.members.can_join())
        self._retire.setText(self.members.retiring_text())
        self._retire.setAccessibleName(self._retire.text())
