"""The cast's window: choosing, making and managing a campaign, and its spreadsheets."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.games import GAMES
from tracker.importing.export import roster_csv
from tracker.language import _
from ui.features.campaign.cast_page import CastPage
from ui.features.library.choosing import confirm_deleting
from ui.features.library.restoring import RestoreDialog
from ui.shell.window import Window
from ui.widgets.basics import Combo, button, clear_layout, column, label, row, tooltip, widget_of
from ui.widgets.dialogs import Dialog, Page
from ui.widgets.fields import Fields, menu_button, required, text_field
from ui.widgets.file_dialogs import export
from ui.widgets.keys import shortcut


class CastWindow(Page):
    """Whatever is changed here is saved at once."""

    def __init__(self, window: Window, chosen: str = "") -> None:
        super().__init__(window, _("Cast"))
        self._window = window
        self._files: dict[str, CampaignFile] = {}
        self.page: CastPage | None = None
        self.campaign = Combo({})
        self.campaign.setAccessibleName(_("Campaign"))
        self.campaign.activated.connect(lambda: self._show())
        self._calendar = row()
        self._importer = button(_("Import…"), self.import_table)
        self._importer.setToolTip(tooltip(_("A corrected sheet, more people, or a table of certificates.")))
        self._exporter = button(_("Export…"), self._export)
        manage = menu_button(_("Manage"), self._fill_manage)
        top = row(self.campaign, manage, self._importer, self._exporter, None, self._calendar, self.close_button())
        top.setStretch(0, 2)
        top.setStretch(4, 1)
        self._top = widget_of(top)
        self._body = column()
        self.lay_out(self._top, self._body, stretchy=self._body)
        self.setAcceptDrops(True)
        QShortcut(shortcut("Ctrl+I"), self, self.import_table)
        self._list(chosen)

    @property
    def _file(self) -> CampaignFile:
        return self._files[self.campaign.value]

    def import_table(self, what: Path | str = "", new: bool = False) -> None:
        """Open the import of a table into this campaign or, with `new` or none here, into a new one."""
        from ui.features.campaign.cast_import import CastImportDialog

        file = self._file if self._files and not new else None
        dialog = CastImportDialog(self, self._window, file)
        dialog.accepted.connect(lambda: self._imported(dialog.file))
        dialog.load(what)
        dialog.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        self.import_table(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def _imported(self, file: CampaignFile) -> None:
        if self.page and self.page.cast.file is file and self.page.cast.table.members:
            self.page.cast.reload()
        else:
            self._list(file.path.stem)

    def _list(self, chosen: str) -> None:
        model = self._window.model
        with_campaigns = (rules for rules in GAMES.values() if "library" in rules.adapters)
        games = sorted(with_campaigns, key=lambda rules: rules is not model.rules)
        found = [file for rules in games for file in campaigns(rules)]
        own = campaign_of(model.session.state, found)
        self._files = {file.path.stem: file for file in found}
        names = {id_: f"{file.content.name} · {_(file.rules.title)}" for id_, file in self._files.items()}
        self.campaign.offer(names, chosen or (own.path.stem if own else None))
        self._top.setVisible(bool(found))
        self._show()
        self.resize_scaled(model.theme, *((1270, 700) if found else (560, 150)))
        if self.isVisible():
            self.move(self.pos() + self.screen().availableGeometry().center() - self.frameGeometry().center())

    def _show(self) -> None:
        clear_layout(self._body)
        clear_layout(self._calendar)
        self.page = CastPage(self._window, self._file, self.accept) if self._files else None
        self._body.addWidget(self.page or self._build_welcome())
        if self.page:
            self._calendar.addWidget(self.page.calendar)
            for control in (self._importer, self._exporter):
                control.setVisible("roster" in self._file.rules.adapters)
            self.page.show()
            self.page.focus_first()

    def _build_welcome(self) -> QWidget:
        words = _(
            "There is no campaign yet. Make a cast from a spreadsheet, or drop one here. "
            "Or end a fight, and its players' side can begin one."
        )
        sheet = button(_("From a spreadsheet…"), self.import_table, "primary")
        sheet.setDefault(True)
        buttons = row(None, self.close_button(), button(_("An empty cast…"), self._new), sheet)
        return widget_of(column(label(words, wrap=True), None, buttons))

    def _fill_manage(self, menu: QMenu) -> None:
        menu.addAction(_("New Cast from a Spreadsheet…"), partial(self.import_table, "", True))
        menu.addAction(_("New Empty Cast…"), self._new)
        menu.addSeparator()
        menu.addAction(_("Rename…"), self._rename)
        menu.addAction(_("Restore…"), lambda: RestoreDialog(self, self._file, self._relist).open())
        menu.addAction(_("Delete…"), self._delete)

    def _relist(self) -> None:
        self._list(self.campaign.value)

    def _new(self) -> None:
        fields = Fields()
        name = fields.add(_("Title"), text_field())
        games = {id_: _(rules.title) for id_, rules in GAMES.items() if "library" in rules.adapters}
        game = fields.add(_("Game"), Combo(games, self._window.model.rules.id))

        def create() -> None:
            file = CampaignFile.new(GAMES[game.value], required(name))
            file.change(lambda campaign: campaign)
            self._list(file.path.stem)

        Dialog(self, _("New campaign"), fields, create).open()

    def _rename(self) -> None:
        fields = Fields()
        file = self._file
        name = fields.add(_("Title"), text_field(file.content.name))

        def rename() -> None:
            file.change(lambda campaign: replace(campaign, name=required(name)))
            self._relist()

        Dialog(self, _("Campaign"), fields, rename).open()

    def _delete(self) -> None:
        def delete() -> None:
            self._file.discard()
            self._list("")

        question = _("Delete the campaign “{name}”? Its encounter files stay.").format(name=self._file.content.name)
        confirm_deleting(self, question, delete)

    def _export(self) -> None:
        assert self.page
        cast = self.page.cast
        content = partial(roster_csv, cast.rules, cast.table.state)
        export(
            self, _("Export the Cast"), "CSV (*.csv)", f"{cast.file.content.name}.csv", content, cast.tell, cast.warn
        )
