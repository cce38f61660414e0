"""What the window can do, a module for each feature. Each has `install(window)`, which adds its actions and panels."""

from importlib import import_module

from ui.window import Window

# In the order of their entries in the menus.
_FEATURES = (
    "new",
    "files",
    "history",
    "play",
    "orders",
    "fighters",
    "forged",
    "growth",
    "masquerade",
    "timer",
    "correction",
    "library",
    "campaign",
    "importing",
    "reports",
    "odds",
    "players",
    "comfort",
)


def install_all(window: Window) -> None:
    for name in _FEATURES:
        import_module(f"ui.features.{name}").install(window)
