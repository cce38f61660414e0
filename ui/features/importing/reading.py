"""What every import dialog has: what was pasted or opened, and how it is read."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QPlainTextEdit,
    QSplitter,
    QTabWidget,
    QWidget,
)

from tracker.engine.ruleset import Rules
from tracker.errors import InputError
from tracker.importing.adapters import card_notation, roster_format
from tracker.importing.known_cards import known_cards
from tracker.importing.layouts import TableFinder
from tracker.importing.result import Fix, Note
from tracker.importing.rewriting import span_of
from tracker.importing.sources import Source, open_file, open_text
from tracker.language import _
from tracker.library.file import Library
from ui.features.importing.file_types import SUFFIXES
from ui.features.importing.mapping import MappingPage
from ui.features.importing.remarks import Remarks, WrappingList
from ui.widgets.basics import button, column, label, literal, row, widget_of
from ui.widgets.dialogs import Dialog
from ui.widgets.file_dialogs import choose_file
from ui.widgets.theme import Theme

_LINES_SHOWN = 500
_TYPING_PAUSE_MS = 150


class ReadingDialog(Dialog):
    """Base of the import dialogs. A subclass reads the source, and delivers it to what its `foot` says."""

    def __init__(self, parent: QWidget, rules: Rules, theme: Theme, title: str, foot: QWidget, verb: str) -> None:
        self.theme = theme
        self.pages: list[MappingPage] = []
        self.source = Source()
        self.opened: Path | str = ""
        self.use_rules(rules)
        body = column(self._build_top(), self._build_middle(), foot, spacing=8)
        body.setStretch(1, 1)
        super().__init__(parent, title, body, self._import, verb)
        self.resize_scaled(theme, 1080, 660)
        self.setAcceptDrops(True)
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self._read_text)
        self.text.textChanged.connect(self._typing_timer.start)

    def read(self) -> None:
        """Read the `mapped_source`, and pass the outcome to `show_reading`."""
        raise NotImplementedError

    def deliver(self) -> None:
        raise NotImplementedError

    def use_rules(self, rules: Rules) -> None:
        self.rules = rules
        self.columns = roster_format(rules)
        self.library = Library(rules).data
        self.library_cards = known_cards(rules, self.library)

    def load(self, what: Path | str) -> None:
        """Open a file, or take pasted text."""
        self.origin.setText(what.name if isinstance(what, Path) else "")
        self.open_source(what)
        self.text.setPlainText("" if self.source.layouts else self.source.text)
        self._typing_timer.stop()
        self._show_tables()
        focused = self.pages[0].view if self.pages else self.text
        focused.setFocus()

    def take_over(self, source: Source) -> None:
        """Go on with tables that the GM has corrected in another dialog."""
        self.source = source
        self._show_tables()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.load(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    # Layout

    def _build_top(self) -> QWidget:
        self.origin = label(role="title")
        self.by_hand = button(_("Read it as a table"), self._map_by_hand)
        kinds = _("Cards and rosters") + f" (*{' *'.join(SUFFIXES)});;" + _("All files") + " (*)"
        opener = button(_("Open a file…"), lambda: choose_file(self, self.windowTitle(), kinds, self.load))
        paster = button(_("Paste"), lambda: self.load(QApplication.clipboard().text()))
        return widget_of(row(opener, paster, self.by_hand, self.origin, None))

    def _build_middle(self) -> QWidget:
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(_("The text to import"))
        self.text.setTabChangesFocus(True)
        self.text.setAcceptDrops(False)
        hints = [_("Paste cells from a spreadsheet, with their headers.")]
        if "notation" in self.rules.adapters:
            hints += map(_, card_notation(self.rules).hints)
        self.text.setPlaceholderText(" ".join(hints))
        self.tabs = QTabWidget()
        self.tabs.setTabBarAutoHide(True)
        self.found_title, self.notes_title = label(role="title"), label(role="title")
        self.found, self.notes = WrappingList(_("What was read")), Remarks(self.theme)
        self.notes.chosen.connect(self._follow)
        self.link_zones = QCheckBox(_("Link the new zones in a row"))
        self.link_zones.hide()
        self.link_zones.toggled.connect(self.read)
        remarks = column(self.notes_title, self.notes, row(self.link_zones, None))
        lists = row(column(self.found_title, self.found), remarks, spacing=10)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.setChildrenCollapsible(False)
        splitter.setStyleSheet("QSplitter::handle { background: transparent; }")
        splitter.addWidget(widget_of(column(self.text, self.tabs)))
        splitter.addWidget(widget_of(lists))
        splitter.setSizes([1000, 1200])
        return splitter

    # Reading

    def _read_text(self) -> None:
        self._typing_timer.stop()
        self.open_source(self.text.toPlainText())
        self._show_tables()

    def open_source(self, what: Path | str) -> None:
        rules = self.rules
        self.opened = what
        try:
            self.source = open_file(rules, what) if isinstance(what, Path) else open_text(rules, what)
        except InputError as error:
            self.source = Source(notes=[Note("", str(error), stops=True)])

    def _map_by_hand(self) -> None:
        source = self.source
        finder = TableFinder(self.columns, {})
        source.layouts += (finder.table(grid, False, 0) for grid in source.unknown)
        source.unknown.clear()
        self.text.clear()
        self._typing_timer.stop()
        self._show_tables()

    def _show_tables(self) -> None:
        for page in self.pages:
            page.deleteLater()
        self.tabs.clear()
        tables = self.source.layouts
        self.pages = [
            MappingPage(table.columns or self.columns, table, self.theme, len(tables) > 1) for table in tables
        ]
        for page in self.pages:
            self.tabs.addTab(page, literal(page.table.grid.name or page.table.place(page.table.header_row)))
            page.changed.connect(self.read)
        self.text.setVisible(not tables or not self.text.document().isEmpty())
        self.tabs.setVisible(bool(tables))
        self.by_hand.setVisible(self.source.may_be_a_table)
        self.read()

    def mapped_source(self) -> Source:
        """Return the source with its tables as the GM has corrected them."""
        self.source.layouts = [page.table for page in self.pages]
        return self.source

    def show_reading(self, heading: str, entries: Iterable[list[str]], notes: list[Note]) -> None:
        for index, page in enumerate(self.pages):
            page.mark([note for note in notes if note.cell and note.cell[0] == index])
        self.found.clear()
        for entry in islice(entries, 2 * _LINES_SHOWN):
            self.found.addItem("\n".join(line[:400] for line in entry))
        text = self.text.toPlainText()
        notes = sorted(notes, key=lambda note: (not note.stops, not note.fixes))
        self.notes.show_notes(notes[:_LINES_SHOWN], lambda note, fix: bool(span_of(fix, text, note.line)))
        self.found_title.setText(heading)
        self.notes_title.setText(_("Settle these first") if any(note.stops for note in notes) else _("Worth a look"))

    def _follow(self, note: Note, fix: Fix | None) -> None:
        """Accept a proposal, or else show the cell or the line that a note is about."""
        if fix:
            self._accept(note, fix)
        elif cell := note.cell:
            self.tabs.setCurrentIndex(cell[0])
            self.pages[cell[0]].point_at(*cell[1:])
        elif note.line:
            cursor = QTextCursor(self.text.document().findBlockByNumber(note.line - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)

    def _accept(self, note: Note, fix: Fix) -> None:
        """Rewrite the sentence as an edit of the text, which Ctrl+Z there takes back."""
        text = self.text.toPlainText()
        if span := span_of(fix, text, note.line):
            # Qt counts in UTF-16 units.
            start, end = (len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2 for offset in span)
            cursor = self.text.textCursor()
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(fix.replacement)
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)
        scrolled = self.found.verticalScrollBar().value()
        self._read_text()
        self.found.doItemsLayout()
        self.found.verticalScrollBar().setValue(scrolled)
        # Until a line is chosen anew, Enter only shows a note.
        self.notes.setCurrentRow(0)

    def _import(self) -> None:
        if self._typing_timer.isActive():
            self._read_text()
        self.deliver()
