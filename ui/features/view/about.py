"""Help ▸ About."""

from importlib.metadata import PackageNotFoundError, version
from importlib.resources import files

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QWidget

from tracker.language import _
from tracker.storage.home import home
from ui.widgets.basics import column, label, row
from ui.widgets.dialogs import Page
from ui.widgets.theme import Theme


class About(Page):
    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, _("About Phaseline"))
        try:
            name = f"Phaseline {version('phaseline')}"
        except PackageNotFoundError:
            name = "Phaseline"
        icon = QIcon(str(files("resources") / "icons" / "phaseline.svg"))
        picture = label()
        picture.setPixmap(icon.pixmap(QSize(72, 72) * theme.scale, self.devicePixelRatioF()))
        where = _("The library, campaigns and backups are in {folder}").format(folder=home())
        words = column(
            label(name, "title"),
            label(_("A combat tracker for Forged and Masquerade."), wrap=True),
            label(where, "dim", wrap=True),
            None,
        )
        body = row(column(picture, None), words, spacing=16)
        body.setStretch(1, 1)
        self.lay_out(body, row(None, self.close_button()), stretchy=body)
        self.resize_scaled(theme, 460, 150)
