"""The View menu's language, theme, text size and layout, and what Help says about the program."""

from functools import partial

from PySide6.QtCore import QPointF

from tracker.language import LANGUAGES, N_, _, language, set_language
from ui.settings import remember
from ui.theme import TEXT_SIZES
from ui.window import Window


def install(window: Window) -> None:
    menus, theme = window.menus, window.model.theme
    size = round(100 * theme.scale)

    def choose(key: str, value: object) -> None:
        remember(key, value)
        if key == "language":
            set_language(str(value))
        window.rebuild_wanted.emit()

    def resize(step: int) -> None:
        index = TEXT_SIZES.index(size) + step
        if 0 <= index < len(TEXT_SIZES):
            choose("text_size", TEXT_SIZES[index])

    def zoom(factor: float) -> None:
        window.map.zoom_by(factor, QPointF(window.map.rect().center()))

    menus.separate("view")
    menus.add("view", N_("Zoom In on the Map"), partial(zoom, 1.25), "+", "=")
    menus.add("view", N_("Zoom Out of the Map"), partial(zoom, 0.8), "-")
    menus.add("view", N_("Fit the Map"), window.map.fit, "0")
    menus.add("view", N_("Reset the Panels"), window.reset_layout)
    menus.separate("view")
    menus.add("view", N_("Light Theme"), partial(choose, "dark", not theme.dark), checked=lambda: not theme.dark)
    sizes = menus.submenu("view", N_("Text Size"))
    menus.add("view", N_("Larger Text"), partial(resize, 1), "Ctrl+=", "Ctrl++", within=sizes)
    menus.add("view", N_("Smaller Text"), partial(resize, -1), "Ctrl+-", within=sizes)
    sizes.addSeparator()
    for each in TEXT_SIZES:
        menus.add(
            "view", f"{each}%", partial(choose, "text_size", each), checked=partial(size.__eq__, each), within=sizes
        )
    languages = menus.submenu("view", N_("Language · Язык"))
    for code, name in LANGUAGES.items():
        menus.add(
            "view", name, partial(choose, "language", code), checked=partial(language().__eq__, code), within=languages
        )
    menus.add("help", N_("About Phaseline"), partial(_about, window))
    menus.separate("file")
    menus.add("file", N_("Quit"), window.close, "Ctrl+Q")


def _about(window: Window) -> None:
    from importlib.metadata import PackageNotFoundError, version

    from PySide6.QtWidgets import QMessageBox

    try:
        name = f"Phaseline {version('phaseline')}"
    except PackageNotFoundError:
        name = "Phaseline"
    QMessageBox.about(window, _("About Phaseline"), f"{name}\n\n{_('A combat tracker for Forged and Masquerade.')}")
