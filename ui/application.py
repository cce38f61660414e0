"""Starting the program, and building its window again when the language or the theme changes."""

import gc
import sys
import time
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEventLoop, QLibraryInfo, QTimer, QTranslator
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.games import GAMES
from tracker.language import LANGUAGES, language, set_language, system_language
from tracker.session import Session
from ui.features import Features
from ui.features.files import menu as documents
from ui.settings import setting
from ui.shell.kept import Kept
from ui.shell.window import Window
from ui.widgets.theme import TEXT_SIZES, Theme

_ICON_MS = 250
_LONGEST_WAIT_S = 0.5  # for the first picture: a window that opens minimised is never painted


class Program:
    """The running program: one window at a time."""

    def __init__(
        self,
        application: QApplication,
        path: Path | None = None,
        chosen_language: str | None = None,
        paint_first: bool = False,
    ) -> None:
        """Open the window. With `paint_first` the fight is painted before the features that do not show are loaded."""
        self._application = application
        self._translator = QTranslator(application)
        code = chosen_language or setting("language", "")
        set_language(code if code in LANGUAGES else system_language())
        rules = next(iter(GAMES.values()))
        self.window = self._build(Session(rules, History(rules.new_state(new_id()))), Kept())
        features = Features(self.window)
        features.install_on_screen()
        documents.start(self.window, path)
        features.install_on_screen()  # the fight may be of another game
        self.window.show()
        if paint_first:
            self._paint()
        features.install_all()

    def _paint(self) -> None:
        """Wait until the window is painted. Keys and clicks stay in their queue meanwhile."""
        deadline = time.monotonic() + _LONGEST_WAIT_S
        all_but_input = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
        while not self.window.windowHandle().isExposed() and time.monotonic() < deadline:
            time.sleep(0.001)
            self._application.processEvents(all_but_input)
        self._application.processEvents(all_but_input)  # what the first picture has left to do

    def _build(self, session: Session, kept: Kept) -> Window:
        self._application.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language() != "en" and self._translator.load(f"qtbase_{language()}", folder):
            self._application.installTranslator(self._translator)
        size = setting("text_size", 100)
        theme = Theme(setting("dark", True), (size if size in TEXT_SIZES else 100) / 100)
        theme.apply(self._application)
        window = Window(session, theme, kept)
        window.setFocus()
        window.rebuild_wanted.connect(lambda: QTimer.singleShot(0, window, self._rebuild))
        return window

    def _rebuild(self) -> None:
        old = self.window
        old.model.editors.flush()
        old.remember_layout()
        self.window = self._build(old.model.session, old.kept)
        Features(self.window).install_all()
        self.window.model.select(old.model.selection)
        self.window.take_typing_from(old)
        self.window.show()
        self.window.model.questions_changed.emit()
        old.retire()
        old.deleteLater()


def new_application() -> QApplication:
    application = QApplication([sys.argv[0], "-style", "Fusion"])
    application.setApplicationName("Phaseline")
    application.setDesktopFileName("phaseline")
    return application


def start(path: Path | None, chosen_language: str | None, phones: tuple[str, int] | None = None) -> int:
    """Open the window, run until it closes, and return the exit status. `phones` is where to open the table."""
    application = new_application()
    program = Program(application, path, chosen_language, paint_first=True)
    if phones:
        from ui.features.phones.menu import open_table

        open_table(program.window, *phones)
    gc.freeze()
    gc.enable()
    # Reading an SVG loads Qt's plugins for it, which the first frame need not wait for.
    icon = str(files("resources") / "icons" / "phaseline.svg")
    QTimer.singleShot(_ICON_MS, application, lambda: application.setWindowIcon(QIcon(icon)))
    status = application.exec()
    del program
    return status
