"""The time-up chime, audible across a table. The system's alert is the last resort: many desktops keep it silent."""

import io
import math
import shutil
import struct
import sys
import wave
from functools import cache

from PySide6.QtCore import QDir, QProcess, QTemporaryFile
from PySide6.QtWidgets import QApplication

_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_RATE = 22_050  # samples a second
_NOTES = (880, 660)  # in hertz
_NOTE_SECONDS = 0.3


def ring() -> None:
    path = _recording().fileName()
    if not path:
        QApplication.beep()
    elif sys.platform == "win32":
        import winsound

        winsound.PlaySound(path, winsound.SND_FILENAME | winsound.SND_ASYNC)
    else:
        _play(path, list(filter(None, map(shutil.which, _PLAYERS))))


def _play(path: str, players: list[str]) -> None:
    """Play the file with the first of `players` that works, or beep if none does."""
    if not players:
        QApplication.beep()
        return
    process = QProcess(QApplication.instance())

    def ended() -> None:
        if process.exitCode() or process.error() != QProcess.ProcessError.UnknownError:
            _play(path, players[1:])
        process.deleteLater()

    process.finished.connect(ended)
    process.errorOccurred.connect(lambda error: ended() if error == QProcess.ProcessError.FailedToStart else None)
    process.start(players[0], [path])


@cache
def _recording() -> QTemporaryFile:
    """Return a temporary WAV file of two fading notes. It has no name if it could not be made."""
    count = round(_RATE * _NOTE_SECONDS)
    samples = [
        round(24_000 * (1 - at / count) * math.sin(math.tau * pitch * at / _RATE))
        for pitch in _NOTES
        for at in range(count)
    ]
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes(struct.pack(f"={len(samples)}h", *samples))
    file = QTemporaryFile(QDir.temp().filePath("phaseline-XXXXXX.wav"))
    file.setParent(QApplication.instance())
    if file.open():
        file.write(sound.getvalue())
        file.close()
    return file
