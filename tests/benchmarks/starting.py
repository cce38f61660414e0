"""One start of the program, or of a bare QMainWindow. It prints its memory once it has painted, and leaves."""

import os
import sys
from pathlib import Path


def resident_mb():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def leave_when_painted():
    from PySide6.QtCore import QEvent, QObject, QTimer
    from PySide6.QtWidgets import QApplication, QMainWindow

    def leave():
        print(resident_mb(), flush=True)
        os._exit(0)

    class Watch(QObject):
        def eventFilter(self, _watched, event):
            if event.type() == QEvent.Type.Paint:
                QTimer.singleShot(0, leave)
            return False

    run = QApplication.exec

    def watched_run(*_application):
        window = next(widget for widget in QApplication.topLevelWidgets() if isinstance(widget, QMainWindow))
        window.installEventFilter(Watch(window))
        return run()

    QApplication.exec = watched_run


class WhenQtIsWanted:
    """An import hook, so that the program loads Qt when it would by itself."""

    def find_spec(self, name, *_where):
        if name == "ui.application":
            leave_when_painted()


if __name__ == "__main__":
    if sys.argv[1] == "bare":
        leave_when_painted()
        from PySide6.QtWidgets import QApplication, QMainWindow

        application, bare = QApplication([]), QMainWindow()
        bare.resize(1366, 700)
        bare.show()
        application.exec()
    else:
        from ui.cli import main

        sys.meta_path.insert(0, WhenQtIsWanted())
        main([])
