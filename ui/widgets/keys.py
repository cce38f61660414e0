"""Keys as this system has them. The program is written with a PC's, and a Mac's differ.

On a Mac, Qt itself takes Ctrl for ⌘ in a shortcut, but not in a text that names one.
"""

import re
import sys

from PySide6.QtGui import QKeyEvent, QKeySequence

ON_MAC = sys.platform == "darwin"

# A Mac laptop has no Delete, and the system keeps F11 for showing the desktop, ⌘M for minimising, and ⌘Tab.
_MAC_SHORTCUTS = {
    "Del": "Ctrl+Backspace",
    "F11": "Ctrl+Shift+P",
    "Shift+F11": "Ctrl+Shift+F",
    "Ctrl+M": "Ctrl+Shift+M",
    "Ctrl+Tab": "Ctrl+]",
}
_MAC_SIGNS = {"Ctrl+": "⌘", "Shift+": "⇧", "Alt+": "⌥", "Backspace": "⌫"}


def shortcut(keys: str) -> QKeySequence:
    """Return this system's shortcut for a PC's."""
    return QKeySequence(_MAC_SHORTCUTS.get(keys, keys) if ON_MAC else keys)


def is_pressed(event: QKeyEvent, keys: str) -> bool:
    """Return whether the event is a PC's shortcut, or this system's for it."""
    return QKeySequence(event.keyCombination()) in (QKeySequence(keys), shortcut(keys))


def with_key_names(text: str) -> str:
    """Return a text that names a PC's shortcuts with this system's in their place."""
    if not ON_MAC:
        return text
    text = re.sub(r"[\w+]+", lambda word: _MAC_SHORTCUTS.get(word[0], word[0]), text)
    for name, sign in _MAC_SIGNS.items():
        text = text.replace(name, sign)
    return text
