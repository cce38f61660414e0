"""One start of the program, or of a bare QMainWindow.

It prints its memory when its first picture is drawn, when it takes keys, and when its first key is painted.
"""

import os
import sys
from pathlib import Path


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def watch_the_start(painted, ready):
    """Call `painted(window)` when the first picture is whole, and `ready(window)` when input is taken as well."""
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QApplication, QMainWindow

    show, run = QMainWindow.show, QApplication.exec
    windows = []

    class Watch(QObject):
        def eventFilter(self, window, event):
            if event.type() == QEvent.Type.Paint:
                window.removeEventFilter(self)
                # The window paints before its children, and a posted event waits for them all.
                QApplication.postEvent(self, QEvent(QEvent.Type.User))
            return False

        def customEvent(self, _event):
            painted(windows[0])
            self.setObjectName("painted")

    def watched_show(window):
        windows.extend((window, Watch(window)))
        window.installEventFilter(windows[1])
        show(window)

    def watched_run(*_application):
        window, watch = windows
        watch.objectNameChanged.connect(lambda: ready(window))
        if watch.objectName():
            QTimer.singleShot(0, lambda: ready(window))
        return run()

    QMainWindow.show, QApplication.exec = watched_show, watched_run


def tell(_window):
    print(resident_mb(), flush=True)


def leave(window):
    tell(window)
    os._exit(0)


def press_a_key_and_leave(window):
    """Take the first card, which aims it and works out its odds."""
    from PySide6.QtWidgets import QApplication

    tell(window)
    window.menus["Take a card by its number"].trigger()
    assert window.model.aiming.preview
    QApplication.processEvents()
    leave(window)


def start_program(painted, ready, arguments=()):
    from ui.cli import main

    class WhenQtIsWanted:
        """An import hook, so that the program loads Qt when it would by itself."""

        def find_spec(self, name, *_where):
            if name == "ui.application":
                watch_the_start(painted, ready)

    sys.meta_path.insert(0, WhenQtIsWanted())
    main(list(arguments))


if __name__ == "__main__":
    if sys.argv[1] == "bare":
        watch_the_start(tell, leave)
        from PySide6.QtWidgets import QApplication, QMainWindow

        application, bare = QApplication([]), QMainWindow()
        bare.resize(1366, 700)
        bare.show()
        application.exec()
    else:
        start_program(tell, press_a_key_and_leave)
