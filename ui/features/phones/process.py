"""The server's process: starting it, its lines of JSON, and starting it again when it dies."""

import msgspec
from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from tracker.phones.protocol import Failed, FromServer, Listening, ToServer
from tracker.phones.server import command

_MESSAGE = msgspec.json.Decoder(FromServer)
_RESTART_MS = 200
_MOST_FALSE_STARTS = 3
_EXIT_MS = 1000


class ServerProcess(QObject):
    """The child exits when its input closes, so it does not outlive the window even after a crash."""

    received = Signal(object)  # a message; `Failed` means that it has given up
    died = Signal()  # and will be started again

    def __init__(self) -> None:
        super().__init__()
        self._process: QProcess | None = None
        self._where = ("", 0)
        self._false_starts = 0
        self._restart = QTimer(self, singleShot=True, interval=_RESTART_MS)
        self._restart.timeout.connect(self._launch)

    @property
    def pid(self) -> int:
        return self._process.processId() if self._process else 0

    def start(self, address: str, port: int) -> None:
        self.stop()
        self._where = (address, port)
        self._false_starts = 0
        self._launch()

    def stop(self) -> None:
        self._restart.stop()
        if process := self._process:
            self._process = None
            process.blockSignals(True)
            process.closeWriteChannel()
            if process.state() != QProcess.ProcessState.NotRunning and not process.waitForFinished(_EXIT_MS):
                process.kill()
                process.waitForFinished(_EXIT_MS)
            process.deleteLater()

    def send(self, message: ToServer) -> None:
        if self._process and self._process.state() == QProcess.ProcessState.Running:
            self._process.write(msgspec.json.encode(message) + b"\n")

    def _launch(self) -> None:
        process = self._process = QProcess(self)
        self._false_starts += 1
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._ended)
        process.errorOccurred.connect(self._could_not_start)
        program, *arguments = command(*self._where)
        process.start(program, arguments)

    def _read(self) -> None:
        while self._process and self._process.canReadLine():
            try:
                message = _MESSAGE.decode(self._process.readLine().data())
            except ValueError:  # something else was printed, as by a site's start-up script
                continue
            if isinstance(message, Listening):
                self._where = (self._where[0], message.port)
                self._false_starts = 0
            elif isinstance(message, Failed):
                self.stop()
            self.received.emit(message)

    def _could_not_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._ended()

    def _ended(self) -> None:
        self._read()
        if process := self._process:
            printed = bytes(process.readAllStandardError().data()).decode(errors="replace").strip()
            reason = printed.rpartition("\n")[2] or process.errorString()
            self.stop()
            if self._false_starts >= _MOST_FALSE_STARTS:
                self.received.emit(Failed(busy=False, reason=reason))
            else:
                self._restart.start()
                self.died.emit()
