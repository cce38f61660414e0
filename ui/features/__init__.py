"""What the window can do, a module for each feature. Each has `install(window)`, which adds its actions and panels."""

from importlib import import_module

from ui.shell.window import Window

# In the order of their entries within a group of a menu.
_FEATURES = (
    "new",
    "files",
    "history",
    "play",
    "orders",
    "fighters",
    "games.forged",
    "games.masquerade",
    "timer",
    "correction",
    "library",
    "campaign",
    "importing",
    "reports",
    "odds",
    "players",
    "view",
)


def install_all(window: Window) -> None:
    for name in _FEATURES:
        import_module(f"ui.{name}.menu" if "." in name else f"ui.features.{name}.menu").install(window)
