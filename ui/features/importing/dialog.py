"""The import dialog: what was pasted or opened, and how it is read."""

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

from tracker.campaign.file import campaigns
from tracker.campaign.joining import KnownFighters
from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.importing import preview
from tracker.importing.adapters import card_notation, roster_format
from tracker.importing.known_cards import known_cards
from tracker.importing.layouts import TableFinder
from tracker.importing.result import Fix, ImportResult, Note
from tracker.importing.rewriting import span_of
from tracker.importing.sources import Source, nothing_found, open_file, open_text, read
from tracker.language import _
from tracker.library.file import Library
from ui.features.importing.destinations import Destinations
from ui.features.importing.file_types import SUFFIXES
from ui.features.importing.mapping import MappingPage
from ui.features.importing.remarks import Remarks, WrappingList
from ui.model import Model
from ui.widgets.basics import Combo, button, column, label, literal, row, widget_of
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import text_field
from ui.widgets.file_dialogs import choose_file

_LINES_SHOWN = 500
_TYPING_PAUSE_MS = 150


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, model: Model) -> None:
        self.model = model
        self.pages: list[MappingPage] = []
        self._columns = roster_format(model.rules)
        self._library = Library(model.rules).data
        self._known = KnownFighters(model.rules, model.state, self._library, campaigns(model.rules))
        self._cards = known_cards(model.rules, self._library)
        self._source = Source()
        self._notes: list[Note] = []
        self.where = Destinations(model, self._library)
        body = column(self._build_top(), self._build_middle(), self._build_fill_line(), self.where, spacing=8)
        body.setStretch(1, 1)
        super().__init__(parent, _("Import Cards or a Roster"), body, self._import, _("Import"))
        self.resize_scaled(model.theme, 1080, 660)
        self.where.changed.connect(lambda: self.ok.setEnabled(self.where.ready))
        self.setAcceptDrops(True)
        self._typing_timer = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self._read_text)
        self.text.textChanged.connect(self._typing_timer.start)

    def load(self, what: Path | str) -> None:
        """Open a file, or take pasted text."""
        self.origin.setText(what.name if isinstance(what, Path) else "")
        self._open(what)
        self.text.setPlainText("" if self._source.layouts else self._source.text)
        self._typing_timer.stop()
        self._show_tables()
        focused = self.pages[0].view if self.pages else self.text
        focused.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.load(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    # Layout

    def _build_top(self) -> QWidget:
        self.origin = label(role="title")
        self.by_hand = button(_("Read it as a table"), self._map_by_hand)
        kinds = _("Cards and rosters") + f" (*{' *'.join(SUFFIXES)});;" + _("All files") + " (*)"
        opener = button(_("Open a file…"), lambda: choose_file(self, _("Import Cards or a Roster"), kinds, self.load))
        paster = button(_("Paste"), lambda: self.load(QApplication.clipboard().text()))
        return widget_of(row(opener, paster, self.by_hand, self.origin, None))

    def _build_middle(self) -> QWidget:
        self.text = QPlainTextEdit()
        self.text.setAccessibleName(_("The text to import"))
        self.text.setTabChangesFocus(True)
        self.text.setAcceptDrops(False)
        hints = [_("Paste cells from a spreadsheet, with their headers.")]
        if "notation" in self.model.rules.adapters:
            hints += map(_, card_notation(self.model.rules).hints)
        self.text.setPlaceholderText(" ".join(hints))
        self.tabs = QTabWidget()
        self.tabs.setTabBarAutoHide(True)
        self.found_title, self.notes_title = label(role="title"), label(role="title")
        self.found, self.notes = WrappingList(_("What was read")), Remarks(self.model.theme)
        self.notes.chosen.connect(self._follow)
        self.link_zones = QCheckBox(_("Link the new zones in a row"))
        self.link_zones.toggled.connect(self._read)
        remarks = column(self.notes_title, self.notes, row(self.link_zones, None))
        lists = row(column(self.found_title, self.found), remarks, spacing=10)
        splitter = QSplitter(Qt.Orientation.Vertical)
        splitter.setChildrenCollapsible(False)
        splitter.setStyleSheet("QSplitter::handle { background: transparent; }")
        splitter.addWidget(widget_of(column(self.text, self.tabs)))
        splitter.addWidget(widget_of(lists))
        splitter.setSizes([1000, 1200])
        return splitter

    def _build_fill_line(self) -> QWidget:
        sides = [side.name for side in ordered(self.model.state.sides)]
        self.side = Combo(dict(zip(sides, sides, strict=True)))
        self.side.setEditable(True)
        self.side.setMinimumContentsLength(10)
        self.side.setEditText("")
        self.side.setAccessibleName(_("Side"))
        self.side.editTextChanged.connect(self._read)
        self.numbers = {key: text_field(length=6) for key in self._columns.fillable[1:]}
        # With large text, each caption stands over its field.
        pair = column if self.model.theme.large else row
        line = row(label(_("For rows that lack it:"), "dim"), pair(label(_("Side")), self.side, spacing=3), spacing=10)
        for key, field in self.numbers.items():
            field.setAccessibleName(_(self._columns.by_key[key].label))
            field.setFixedWidth(self.model.theme.px(44))
            field.textChanged.connect(self._read)
            line.addLayout(pair(label(field.accessibleName()), field, spacing=3))
        line.addStretch(1)
        self._fill_line = widget_of(line)
        return self._fill_line

    # Reading

    def _read_text(self) -> None:
        self._typing_timer.stop()
        self._open(self.text.toPlainText())
        self._show_tables()

    def _open(self, what: Path | str) -> None:
        rules = self.model.rules
        try:
            self._source = open_file(rules, what) if isinstance(what, Path) else open_text(rules, what)
        except InputError as error:
            self._source = Source(notes=[Note("", str(error), stops=True)])

    def _map_by_hand(self) -> None:
        source = self._source
        finder = TableFinder(self._columns, {})
        source.layouts += (finder.table(grid, False, 0) for grid in source.unknown)
        source.unknown.clear()
        self.text.clear()
        self._typing_timer.stop()
        self._show_tables()

    def _show_tables(self) -> None:
        for page in self.pages:
            page.deleteLater()
        self.tabs.clear()
        tables = self._source.layouts
        self.pages = [
            MappingPage(table.columns or self._columns, table, self.model.theme, len(tables) > 1) for table in tables
        ]
        for page in self.pages:
            self.tabs.addTab(page, literal(page.table.grid.name or page.table.place(page.table.header_row)))
            page.changed.connect(self._read)
        self.text.setVisible(not tables or not self.text.document().isEmpty())
        self.tabs.setVisible(bool(tables))
        self._fill_line.setVisible(any(table.columns is self._columns for table in tables))
        self.by_hand.setVisible(self._source.may_be_a_table)
        self._read()

    def _read(self) -> None:
        model = self.model
        source = self._source
        source.layouts = [page.table for page in self.pages]
        fill = {key: field.text().strip() for key, field in self.numbers.items()}
        fill["side"] = " ".join(self.side.currentText().split())
        result = read(
            model.rules, model.state, [source], fill, self._cards, self.link_zones.isChecked(), expects_holders=True
        )
        self.link_zones.setVisible(result.can_link_zones)
        warning = _("on the players' side, this sheet will replace the campaign's. To keep that one, add it by name")
        members = self._known.absent_members(fighter.name for fighter in result.fighters)
        result.notes[:0] = (Note(name, warning) for name in members)
        self._notes = sorted(result.notes, key=lambda note: (not note.stops, not note.fixes))
        if (source.unknown or source.layouts) and not (result.faults or result.has_anything):
            self._notes.insert(0, Note("", str(nothing_found(model.rules)), stops=True))
        for index, page in enumerate(self.pages):
            page.mark([note for note in result.notes if note.cell and note.cell[0] == index])
        self._show_result(result)
        self.where.offer(result)

    def _show_result(self, result: ImportResult) -> None:
        self.found.clear()
        for entry in islice(preview.entries(result), 2 * _LINES_SHOWN):
            self.found.addItem("\n".join(line[:400] for line in entry))
        text = self.text.toPlainText()
        self.notes.show_notes(self._notes[:_LINES_SHOWN], lambda note, fix: bool(span_of(fix, text, note.line)))
        summary = preview.summary(result)
        self.found_title.setText(_("Read: {what}").format(what=summary) if summary else _("What was read"))
        stopped = any(note.stops for note in self._notes)
        self.notes_title.setText(_("Settle these first") if stopped else _("Worth a look"))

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
        self.where.deliver()
