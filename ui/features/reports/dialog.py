"""Choosing a report, seeing it, and copying or saving it. The map's picture is one more format."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QFontDatabase, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QApplication, QStackedWidget, QTextBrowser, QWidget

from tracker.errors import InputError
from tracker.language import _
from tracker.players.building import view_of
from tracker.players.readers import Alliance, are_rivals
from tracker.players.story import latest_round, rounds
from tracker.players.view import round_title
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from ui.features.players.map_picture import map_picture
from ui.features.reports.readers import readers_of
from ui.model import Model
from ui.settings import remember, setting
from ui.widgets.basics import Combo, button, column, label, row
from ui.widgets.dialogs import Page
from ui.widgets.file_dialogs import export

MAP = "png"
_PREVIEWED_LINES = 1_500


class ReportDialog(Page):
    def __init__(self, parent: QWidget, model: Model, alliance: Alliance, as_map: bool = False) -> None:
        super().__init__(parent, _("Report"))
        self._model = model
        self._content: str | QPixmap = ""
        self._name = ""
        self._readers = readers_of(model.session, alliance)
        self._rivals = are_rivals(model.session, alliance)

        spans = {"": _("The whole fight")}
        spans |= {str(round_): round_title(round_) for round_ in reversed(rounds(model.session))}
        whole = as_map or model.session.state.clock.ended
        self.span = Combo(spans, "" if whole else str(latest_round(model.session)))
        titles = {key: reader.title for key, reader in self._readers.items()}
        self.readers = Combo(titles, "players" if self._rivals else setting("report/readers", "gm"))
        self.readers.setMaxVisibleItems(20)
        formats = {name: _(format_.label) for name, format_ in FORMATS.items()} | {MAP: _("The map as PNG")}
        self.format = Combo(formats, MAP if as_map else setting("report/format", "text"))
        choices = row(spacing=10)
        for name, combo in ((_("Covers"), self.span), (_("Readers"), self.readers), (_("Format"), self.format)):
            combo.setAccessibleName(name)
            combo.currentIndexChanged.connect(self._refresh)
            choices.addLayout(column(label(name, "dim"), combo, spacing=2), 1)

        self.text, self._picture, self._pages = QTextBrowser(), _Picture(), QStackedWidget()
        self.text.setAccessibleName(_("Preview"))
        self.text.setOpenLinks(False)
        self.text.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.text.setTabChangesFocus(True)
        self.text.document().setDocumentMargin(12)
        self._pages.addWidget(self.text)
        self._pages.addWidget(self._picture)
        self._note = label(role="dim", wrap=True)
        self._copy, self._save = button(_("Copy"), self.copy, "primary"), button(_("Save…"), self._ask_where)
        self._copy.setDefault(True)
        buttons = row(self._note, self.close_button(), self._save, self._copy)
        buttons.setStretch(0, 1)
        self.lay_out(choices, self._pages, buttons, stretchy=self._pages)
        self.resize_scaled(model.theme, 780, 600)
        self._refresh()

    def copy(self) -> None:
        # A QMimeData made in Python and left on the clipboard can crash the program as it exits.
        if isinstance(self._content, QPixmap):
            QApplication.clipboard().setImage(self._content.toImage())
        else:
            QApplication.clipboard().setText(self._content)
        self._finish(self._readers[self.readers.value].copied)

    def _refresh(self) -> None:
        session, round_ = self._model.session, int(self.span.value) if self.span.value else None
        reader = self._readers[self.readers.value]
        view = view_of(session, reader.viewer, round_)
        content = report(view)
        parts = (content.title[:60], round_title(round_) if round_ else "", reader.suffix)
        self._name = " - ".join(filter(None, parts))
        self._note.setText(reader.note)
        try:
            if self.format.value == MAP:
                self._content = self._picture.picture = map_picture(view, session.images, self._model.theme.dark)
            else:
                self._content = FORMATS[self.format.value].write(content)
                self._preview(self._content)
        except InputError as error:
            self._content = ""
            self._preview(str(error))
        self._pages.setCurrentWidget(self._picture if isinstance(self._content, QPixmap) else self.text)
        self._picture.update()
        for control in (self._copy, self._save):
            control.setEnabled(bool(self._content))

    def _preview(self, text: str) -> None:
        lines = text.split("\n")
        if len(lines) > _PREVIEWED_LINES:
            text = "\n".join([*lines[:_PREVIEWED_LINES], "", _("The preview stops here. The report is whole.")])
        self.text.clear()
        if self.format.value == "html":
            self.text.setFont(self._model.theme.font())
            self.text.setHtml(text)
        else:
            fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            fixed.setPixelSize(self._model.theme.px(12))
            self.text.setFont(fixed)
            self.text.setPlainText(text)

    def _ask_where(self) -> None:
        suffix = ".png" if self.format.value == MAP else FORMATS[self.format.value].suffix
        kinds = f"{self.format.currentText()} (*{suffix})"
        export(self, _("Save the Report"), kinds, self._name + suffix, self._bytes, self._finish, self._note.setText)

    def _bytes(self) -> bytes:
        if isinstance(self._content, str):
            return self._content.encode()
        buffer = QBuffer()
        self._content.save(buffer, "PNG")
        return bytes(buffer.data().data())

    def _finish(self, news: str) -> None:
        if not self._rivals:  # one side's or character's secrets must never be what the next Enter copies
            remember("report/readers", self.readers.value if self.readers.value in ("gm", "public") else "players")
        if self.format.value != MAP:
            remember("report/format", self.format.value)
        self._model.notify(news)
        self.accept()


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture = QPixmap()
        self.setAccessibleName(_("Map"))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, frame = QPainter(self), self.rect()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        frame.setSize(self.picture.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio))
        frame.moveCenter(self.rect().center())
        painter.drawPixmap(frame, self.picture)
