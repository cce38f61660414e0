"""The intents that have been carried out, so that a retry applies once, even after a restart."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.language import _
from tracker.phones.protocol import Reply

KEPT = 2000

# An intent's key, and its reply or None while it is being carried out.
_Line = tuple[str, Reply | None]


class Receipts:
    """A file with a line before each intent is carried out, and another after. Without a disk, memory serves."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._replies: dict[str, Reply | None] = {}
        with suppress(OSError):
            for line in path.read_bytes().splitlines():
                with suppress(ValueError):  # a line that was cut short
                    key, reply = msgspec.json.decode(line, type=_Line)
                    self._replies[key] = reply
        self._shorten()

    def of(self, phone: str, intent: str) -> Reply | None:
        """Return the reply to an intent that has been here before."""
        key = _key(phone, intent)
        if key not in self._replies:
            return None
        return self._replies[key] or Reply(status=409, text=_("The laptop stopped just then. See if it was done."))

    def carry_out(self, phone: str, intent: str, act: Callable[[], Reply]) -> Reply:
        key = _key(phone, intent)
        self._note(key, None)
        reply = act()
        self._note(key, reply)
        if len(self._replies) > 2 * KEPT:
            self._shorten()
        return reply

    def _note(self, key: str, reply: Reply | None) -> None:
        self._replies[key] = reply
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode((key, reply)))

    def _shorten(self) -> None:
        if len(self._replies) > KEPT:
            self._replies = dict(list(self._replies.items())[-KEPT:])
            with suppress(OSError):
                self._path.write_bytes(b"\n".join(map(msgspec.json.encode, self._replies.items())))


def _key(phone: str, intent: str) -> str:
    return hashlib.sha256(f"{phone}/{intent}".encode()).hexdigest()[:32]
