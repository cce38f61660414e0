"""Starting another fight: an empty one, or a sample."""

from functools import partial

from tracker.games import GAMES
from tracker.language import N_
from ui.features.files import menu as files
from ui.shell.window import Window


def install(window: Window) -> None:
    window.menus.add("file/open", N_("New Encounter…"), partial(_open_dialog, window), "Ctrl+N")
    samples = window.menus.submenu("file/open", N_("Open a Sample"))
    for rules in GAMES.values():
        if "script" in rules.adapters:
            window.menus.add(samples, rules.title, partial(_open_sample, window, rules.id))


def _open_dialog(window: Window) -> None:
    from ui.features.new.dialog import NewEncounter

    NewEncounter(window, window.model.rules, partial(files.begin, window)).open()


def _open_sample(window: Window, game: str) -> None:
    from tracker.scripts.loading import sample

    files.begin(window, sample(game))
