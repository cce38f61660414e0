"""Banners that outlive a window that is built again. Their words are marked with N_, to follow the language."""

from collections.abc import Sequence
from functools import partial

from tracker.language import N_, _
from ui.panels.messages import Choice
from ui.shell.window import Window


class PersistentBanners:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._shown: dict[str, tuple[str, Sequence[Choice], dict[str, object]]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._shown

    def move_to(self, window: Window) -> None:
        """Show the same banners in a rebuilt window."""
        self._window = window
        for key, (message, choices, values) in self._shown.items():
            self.say(key, message, choices, **values)

    def say(self, key: str, message: str, choices: Sequence[Choice] = (), **values: object) -> None:
        """Show a banner that stays until the program dismisses it. `values` fill the message's placeholders."""
        self._shown[key] = (message, choices, values)
        self._window.banner(key, _(message).format(**values), [(_(words), handler) for words, handler in choices])

    def tell(self, key: str, message: str, choices: Sequence[Choice] = (), **values: object) -> None:
        """Show a banner that the GM can dismiss."""
        self.say(key, message, [*choices, (N_("Dismiss"), partial(self.dismiss, key))], **values)

    def dismiss(self, *keys: str) -> None:
        for key in keys:
            if self._shown.pop(key, None):
                self._window.banner(key, "")
