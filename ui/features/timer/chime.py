"""The time-up chime, audible across a table. The system's alert is the last resort: many desktops keep it silent."""

import atexit
import math
import shutil
import struct
import sys
import tempfile
import wave
from contextlib import suppress
from functools import cache
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication

_PLAYERS = ("afplay", "pw-play", "paplay", "aplay")
_RATE = 22_050  # samples a second
_NOTES = (880, 660)  # in hertz
_NOTE_SECONDS = 0.3


def ring() -> None:
    try:
        path = str(_recording())
        if sys.platform == "win32":
            import winsound

            winsound.PlaySound(path, winsound.SND_FILENAME | winsound.SND_ASYNC)
        else:
            _play(path, list(filter(None, map(shutil.which, _PLAYERS))))
    except (OSError, RuntimeError):  # the second is how winsound fails
        QApplication.beep()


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
def _recording() -> Path:
    """Write two fading notes to a temporary WAV file, and close it: Windows cannot play one that is still open."""
    count = round(_RATE * _NOTE_SECONDS)
    samples = [
        round(24_000 * (1 - at / count) * math.sin(math.tau * pitch * at / _RATE))
        for pitch in _NOTES
        for at in range(count)
    ]
    with tempfile.NamedTemporaryFile(prefix="phaseline-", suffix=".wav", delete=False) as file:
        path = Path(file.name)
    atexit.register(_remove, path)
    with wave.open(str(path), "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes(struct.pack(f"={len(samples)}h", *samples))
    return path


def _remove(path: Path) -> None:
    with suppress(OSError):  # it may still be playing
        path.unlink()
