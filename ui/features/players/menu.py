"""Opening the players' screen, choosing its display, and freezing it."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QMenu

from tracker.language import N_, _
from ui.features.timer.countdown import Countdown
from ui.features.view.flashing import FlashSwitch
from ui.settings import remember, setting
from ui.shell.window import Window
from ui.widgets.basics import literal

if TYPE_CHECKING:
    from ui.features.players.screen import PlayersScreen


def install(window: Window) -> None:
    control, menus = _ScreenControl(window), window.menus
    menus.add("view/players", N_("Players' Screen"), control.toggle, "F11", checked=lambda: control.screen)
    menus.submenu("view/players", N_("Put the Players' Screen"), control.list_displays)
    menus.add(
        "view/players",
        N_("Freeze the Players' Screen"),
        lambda: control.freeze(not control.frozen),
        "Shift+F11",
        enabled=lambda: control.screen,
        checked=lambda: control.frozen,
    )


@dataclass
class OpenScreen:
    """Holds the players' screen while it is open."""

    screen: "PlayersScreen | None" = None


class _ScreenControl(QObject):
    """One window's control of the screen, which outlives it when the language or the theme changes."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._kept = window.kept.ensure(OpenScreen)
        window.closed.connect(self._close)
        window.model.changed.connect(self._show_mode)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._unplugged)
        if screen := self.screen:
            screen.follow(window.model)
            screen.closed.connect(self._forget)
            self.freeze(screen.frozen)
            self._show_mode()

    @property
    def screen(self) -> "PlayersScreen | None":
        return self._kept.screen

    @property
    def frozen(self) -> bool:
        return bool(self.screen and self.screen.frozen)

    def toggle(self) -> None:
        """It opens where it was last put, or else on a second display; but never over the GM's whole window."""
        if self.screen:
            self._close()
            return
        others = [screen for screen in QGuiApplication.screens() if screen is not self._window.screen()]
        chosen = setting("players/display", "?")
        others.sort(key=lambda screen: screen.name() != chosen)
        self._open(others[0] if others and chosen else None)

    def list_displays(self, menu: QMenu) -> None:
        menu.addAction(_("In a Window"), partial(self._choose, None))
        for display in QGuiApplication.screens():
            size = display.size() * display.devicePixelRatio()
            text = _("Full Screen on {name}, {width}×{height}").format(
                name=display.model() or display.name(), width=size.width(), height=size.height()
            )
            mine = " · " + _("this display") if display is self._window.screen() else ""
            menu.addAction(literal(text + mine), partial(self._choose, display))

    def freeze(self, frozen: bool) -> None:
        if self.screen:
            self.screen.freeze(frozen)
        text = _("The players' screen is frozen: they see none of your changes.") if frozen else ""
        self._window.banner("players", text, [(_("Unfreeze"), partial(self.freeze, False))])
        self._window.menus.refresh()

    def _show_mode(self) -> None:
        """While the screen is open to several players' sides, say what it shows them, and offer the other way."""
        if self.screen:
            from ui.features.players.mode import show_mode

            show_mode(self._window, self.screen)

    def _choose(self, display: QScreen | None) -> None:
        remember("players/display", (display.name() or "?") if display else "")
        self._open(display)

    def _open(self, display: QScreen | None) -> None:
        from tracker.players.readers import Alliance
        from ui.features.players.poster import Poster
        from ui.features.players.screen import PlayersScreen

        screen = self.screen
        if screen is None:
            kept = self._window.kept
            poster, alliance = kept.ensure(Poster), kept.ensure(Alliance)
            screen = PlayersScreen(self._window.model, kept[Countdown], poster, kept[FlashSwitch], alliance)
            self._kept.screen = screen
            screen.closed.connect(self._forget)
        screen.show_on(display)
        self._show_mode()
        # The keys stay with the GM, unless the screen shares a display with the GM's window and would open behind it.
        front = screen if display in (None, self._window.screen()) else self._window
        front.raise_()
        front.activateWindow()
        self._window.menus.refresh()

    def _unplugged(self, _display: QScreen) -> None:
        """The system would move it, still full screen, over the GM's window."""
        if self.screen and self.screen.isFullScreen():
            self.screen.show_on(None)

    def _close(self) -> None:
        if self.screen:
            self.screen.close()

    def _forget(self) -> None:
        self._kept.screen = None
        self.freeze(False)
        self._window.banner("players/mode", "")
