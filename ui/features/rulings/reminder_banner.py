"""The banner that lists the reminders which the GM has yet to tick off."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from tracker.engine.edits import PutCard
from tracker.engine.state import Card
from tracker.language import _, ngettext
from tracker.wording.reminders import Reminder, Reminders, reminder_text
from ui.shell.window import Window
from ui.widgets.basics import literal

_MOST_LINES = 5
_MOST_CHARACTERS = 800


class ReminderBanner:
    """Shows the latest few. Ticking them off brings up the rest, so that none goes unread."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._model = model = window.model
        self._reminders = window.kept.ensure(Reminders, self._opened)
        self._text = ""
        self.shown: list[list[Reminder]] = []
        model.loaded.connect(self._start)
        model.log_changed.connect(self._refresh)
        self._refresh()

    def tick_off(self) -> None:
        self._reminders.tick_off(reminder for group in self.shown for reminder in group)
        self._refresh()

    def fill_cards(self, menu: QMenu) -> None:
        """Add an entry for each card on show, which makes its text flavour."""
        for id_ in dict.fromkeys(group[0].card for group in self.shown):
            if card := self._model.session.state.cards.get(id_):
                menu.addAction(literal(card.title), partial(self._make_flavour, card))

    def _make_flavour(self, card: Card) -> None:
        flavour = "\n".join(filter(None, (card.flavour, card.text)))
        if self._model.do([PutCard(card=replace(card, text="", flavour=flavour))]):
            waiting = (reminder for group in self._reminders.waiting(self._model.state) for reminder in group)
            self._reminders.tick_off(reminder for reminder in waiting if reminder.card == card.id)
            self._refresh()

    def _offer_cards(self) -> None:
        menu = QMenu(self._window)
        menu.aboutToHide.connect(menu.deleteLater)
        self.fill_cards(menu)
        menu.popup(QCursor.pos())

    def _opened(self) -> Reminders:
        reminders = Reminders()
        reminders.start(self._model.session.history.effective)
        return reminders

    def _start(self) -> None:
        self._reminders.start(self._model.session.history.effective)

    def _refresh(self) -> None:
        session = self._model.session
        self._reminders.follow(session.history.effective)
        waiting = self._reminders.waiting(session.state)
        lines: list[str] = []
        for group in reversed(waiting[-_MOST_LINES:]):
            if sum(map(len, lines)) < _MOST_CHARACTERS:
                lines.insert(0, reminder_text(session.state, group))
        self.shown = waiting[len(waiting) - len(lines) :]
        if more := len(waiting) - len(lines):
            lines.append(ngettext("and {count} more", "and {count} more", more).format(count=more))
        text = "\n".join([_("Reminders, to apply by hand:"), *lines]) if lines else ""
        if text != self._text:
            self._text = text
            choices = [(_("Only flavour…"), self._offer_cards), (_("Done · F4"), self.tick_off)]
            self._window.banner("reminders", text, choices)
            self._window.menus.refresh()
