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


def install_all(window: Window) -> None:
    _install_features(window, _BEFORE_GAMES)
    for rules in GAMES.values():
        if menu := game_module(rules, "menu"):
            with window.menus.shown_while(When(window.model).playing(rules.id)):
                menu.install(window)
    _install_features(window, _AFTER_GAMES)


def _install_features(window: Window, names: tuple[str, ...]) -> None:
    for name in names:
        import_module(f"ui.features.{name}.menu").install(window)
