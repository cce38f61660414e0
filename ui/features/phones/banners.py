"""What the window itself shows of the phones: a request for a seat, a failure, and who is connected and Ready."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from tracker.language import _
from tracker.phones.seats import Seat
from ui.features.phones.dialog import failure_text, request_text, show_dialog
from ui.features.phones.host import Host
from ui.panels.messages import Choice
from ui.shell.window import Window
from ui.widgets.basics import button, tooltip

_RETRY_MS = 100


class PhoneBanners(QObject):
    """Nothing here takes the focus, and nothing moves while a mouse button is down."""

    def __init__(self, window: Window, host: Host) -> None:
        super().__init__(window)
        self._window = window
        self._host = host
        self._shown: tuple[str, Seat | None] = ("", None)
        self.summary = button("", partial(show_dialog, window, host))
        self.summary.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        window.side.insertWidget(0, self.summary)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._refresh)
        host.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._retry.start()
            return
        self._show_summary()
        host = self._host
        request = next(iter(host.table.seats.requests.values()), None)
        choices: list[Choice] = []
        text = ""
        if host.failure:
            text = failure_text(host)
            choices = [(_("Try another port"), partial(host.open, host.address, 0)), (_("Dismiss"), host.close)]
        elif request:
            text = request_text(host, request)
            choices = [
                (_("Approve"), partial(host.approve, request)),
                (_("Decline"), partial(host.take_away, request.phone)),
            ]
        if (text, request) != self._shown:
            self._shown = (text, request)
            self._window.banner("phones", text, choices)

    def _show_summary(self) -> None:
        table = self._host.table
        seats = [seat for seat in table.seats.taken if table.streams_of(seat.phone) or table.is_ready(seat)]
        players = [seat for seat in seats if table.takes_ready(seat)]
        text = _("Phones: {count}").format(count=sum(bool(table.streams_of(seat.phone)) for seat in seats))
        late = ""
        if players:
            names = [seat.name for seat in players if not table.is_ready(seat)]
            text += " · " + _("ready: {ready} of {count}").format(ready=len(players) - len(names), count=len(players))
            late = _("Not ready: {names}.").format(names=", ".join(names)) if names else ""
        self.summary.setText(text)
        self.summary.setToolTip(tooltip(late))
        self.summary.setVisible(self._host.is_open)
