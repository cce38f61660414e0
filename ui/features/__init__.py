"""What the window can do, in a folder for each feature. Its `menu.install(window)` adds its actions and panels."""

from importlib import import_module

from tracker.games import GAMES
from ui.forms.game_widgets import game_module
from ui.shell.when import When
from ui.shell.window import Window

# In the order of their entries within a group of a menu. The games' own entries come between the two.
_BEFORE_GAMES = ("new", "files", "history", "play", "orders", "rulings", "fighters")
_AFTER_GAMES = (
    "timer",
    "correction",
    "library",
    "campaign",
    "importing",
    "reports",
    "printing",
    "odds",
    "players",
    "phones",
    "view",
)
# These can put something into a window's first picture: its title, a tab, a button or a banner.
_ON_SCREEN = ("files", "orders", "rulings", "fighters", "timer", "library", "campaign", "odds")


class Features:
    """Installs each feature and game into a window once. Their entries keep their order, whichever comes first."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._waiting = {name: rank for rank, name in enumerate((*_BEFORE_GAMES, *GAMES, *_AFTER_GAMES))}

    def install_on_screen(self) -> None:
        """Install what the first picture of the window's present fight needs."""
        self._install(*_ON_SCREEN, self._window.model.rules.id)

    def install_all(self) -> None:
        self._install(*self._waiting)

    def _install(self, *names: str) -> None:
        window, menus = self._window, self._window.menus
        for name in filter(self._waiting.__contains__, names):
            with menus.ranked(self._waiting.pop(name)):
                if name not in GAMES:
                    import_module(f"ui.features.{name}.menu").install(window)
                elif menu := game_module(name, "menu"):
                    with menus.shown_while(When(window.model).playing(name)):
                        menu.install(window)
        menus.refresh()
