"""The View menu's language, theme, text size and layout, and what Help says about the program."""

from functools import partial
from operator import eq

from PySide6.QtCore import QPointF

from tracker.language import LANGUAGES, N_, language, set_language
from ui.features.view.flashing import FlashSwitch, WindowFlashes
from ui.settings import remember
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.theme import TEXT_SIZES

_ANY_HEIGHT = 2**24 - 1


def install(window: Window) -> None:
    menus, theme = window.menus, window.model.theme
    when = When(window.model)
    size = round(100 * theme.scale)

    def choose(key: str, value: object) -> None:
        if not window.keeps_typing():
            return
        remember(key, value)
        if key == "language":
            set_language(str(value))
        window.rebuild_wanted.emit()

    def resize(step: int) -> None:
        choose("text_size", TEXT_SIZES[TEXT_SIZES.index(size) + step])

    def zoom(factor: float) -> None:
        window.map.zoom_by(factor, QPointF(window.map.rect().center()))

    menus.add("view/map", N_("Zoom In on the Map"), partial(zoom, 1.25), "+", "=", enabled=when.has_zones)
    menus.add("view/map", N_("Zoom Out of the Map"), partial(zoom, 0.8), "-", enabled=when.has_zones)
    menus.add("view/map", N_("Fit the Map"), window.map.fit, "0", enabled=when.has_zones)
    flashes = window.kept.ensure(FlashSwitch)
    WindowFlashes(window, flashes)
    menus.add("view/look", N_("Flash Damage and Healing"), flashes.toggle, checked=lambda: flashes.on)
    menus.add("view/look", N_("Light Theme"), partial(choose, "dark", not theme.dark), checked=lambda: not theme.dark)
    sizes = menus.submenu("view/look", N_("Text Size"))
    menus.add(sizes, N_("Larger Text"), partial(resize, 1), "Ctrl+=", "Ctrl++").setEnabled(size < TEXT_SIZES[-1])
    menus.add(sizes, N_("Smaller Text"), partial(resize, -1), "Ctrl+-").setEnabled(size > TEXT_SIZES[0])
    sizes.addSeparator()
    for other in TEXT_SIZES:
        menus.add(sizes, f"{other}%", partial(choose, "text_size", other), checked=partial(eq, size, other))
    languages = menus.submenu("view/look", N_("Language · Язык"))
    for code, name in LANGUAGES.items():
        menus.add(languages, name, partial(choose, "language", code), checked=partial(eq, language(), code))
    menus.add("view/look", N_("Reset the Panels"), window.reset_layout)
    menus.add("help/program", N_("About Phaseline"), partial(_show_about, window))
    menus.add("file/quit", N_("Quit"), window.close, "Ctrl+Q")
    if theme.large:
        window.tabs.widget.currentChanged.connect(partial(_make_room, window))


def _make_room(window: Window, tab: int) -> None:
    """Hide the selected fighter's bars on every tab but the log: large text leaves no room for them there."""
    window.meters.setMaximumHeight(0 if tab else _ANY_HEIGHT)


def _show_about(window: Window) -> None:
    from ui.features.view.about import About

    About(window, window.model.theme).open()
