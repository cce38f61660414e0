"""Joins the table to the window and to the server's process. It outlives a window that is built again."""

from collections import deque

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from tracker.phones import protocol
from tracker.phones.seats import Seat, phone_of
from tracker.phones.table import Table
from tracker.storage.home import home
from ui.features.phones.desk import WindowDesk
from ui.features.phones.process import ServerProcess
from ui.shell.window import Window

FIRST_PORT = 8417
_AFTER_THE_PAINT_MS = 5
_CAMPAIGNS_MS = 2000


class Host(QObject):
    """Views are built one at a time between the window's own events, so the GM never waits for all of them."""

    changed = Signal()  # anything that the dialog or the banners show

    def __init__(self, window: Window) -> None:
        super().__init__()
        self._desk = WindowDesk(window)
        self.table = Table(self._desk, home() / "phones")
        self.server = ServerProcess()
        self.is_open = False
        self.address = ""
        self.wanted_port = 0
        self.port = 0  # once it listens
        self.failure: protocol.Failed | None = None
        self.visited = False  # some phone has arrived
        self._due: deque[int] = deque()  # the streams whose views may be out of date
        self._publisher = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._publisher.timeout.connect(self._publish_one)
        # It fires once the change has been dealt with, however long that takes. The window is painted about then.
        self._painted = QTimer(self, singleShot=True, interval=0)
        self._painted.timeout.connect(lambda: self._publisher.start(_AFTER_THE_PAINT_MS))
        self._watcher = QTimer(self, interval=_CAMPAIGNS_MS)
        self._watcher.timeout.connect(self._follow_campaigns)
        self._desk.timer_changed.connect(self.publish)
        self.server.received.connect(self._receive)
        self.server.died.connect(self._forget_streams)

    @property
    def is_publishing(self) -> bool:
        return self._painted.isActive() or self._publisher.isActive()

    def move_to(self, window: Window) -> None:
        self._desk.window = window
        window.model.changed.connect(self.publish)
        window.model.loaded.connect(self._follow_campaigns)
        window.closed.connect(self.close)

    def open(self, address: str, port: int | None) -> None:
        self.address = address
        self.wanted_port = (self.table.seats.port or FIRST_PORT) if port is None else port
        self.is_open, self.failure, self.visited = True, None, False
        self.table.characters.refresh()
        self._watcher.start()
        self._forget_streams()
        self.server.start(address, self.wanted_port)

    def close(self) -> None:
        """Stop listening. The seats stay for the next time."""
        self.server.stop()
        self._watcher.stop()
        self.is_open, self.failure = False, None
        self.table.seats.requests.clear()
        self._forget_streams()

    def approve(self, request: Seat) -> None:
        self.table.seats.approve(request)
        self.publish()

    def take_away(self, phone: str) -> None:
        self.table.seats.take_away(phone)
        self.publish()

    def let_allies_see_plans(self, allowed: bool) -> None:
        self.table.seats.let_allies_see_plans(allowed)
        self.publish()

    def casts(self) -> dict[str, str]:
        return self.table.characters.casts(self._desk.session)

    def offer_cast(self, campaign: str) -> None:
        self.table.seats.offer_cast(campaign)
        self.publish()

    def publish(self) -> None:
        """Bring every phone up to date, once the window has painted."""
        if self.is_open:
            self._due.extend(self.table.streams.keys() - set(self._due))
            if not self.is_publishing:
                self._painted.start()

    def _publish_one(self) -> None:
        if self._due:
            self._publisher.start(0)
            self._show(self._due.popleft())
        else:
            self.changed.emit()

    def _show(self, stream: int) -> None:
        if show := self.table.show(stream):
            self.server.send(show)

    def _receive(self, message: protocol.FromServer) -> None:
        match message:
            case protocol.Listening():
                self.port = self.wanted_port = message.port
                self.table.seats.keep_port(message.port)
                self.changed.emit()
            case protocol.Failed():
                self.close()
                self.failure = message
                self.changed.emit()
            case protocol.Opened():
                self.visited = True
                self.table.open(message)
                self._show(message.stream)
                self.changed.emit()
            case protocol.Closed():
                self.table.streams.pop(message.stream, None)
                self.changed.emit()
            case protocol.Posted():
                self._take(message)
            case protocol.PictureWanted():
                self.server.send(protocol.Picture(request=message.request, data=self.table.picture(message)))

    def _take(self, posted: protocol.Posted) -> None:
        with self._desk.window.model.from_afar():
            reply = self.table.take(posted)
        if reply.status == 200:
            for stream in self.table.streams_of(phone_of(posted.token)):
                self._show(stream)
            self.publish()
        self.server.send(protocol.Replied(request=posted.request, reply=reply))

    def _forget_streams(self) -> None:
        self.port = 0
        self.table.streams.clear()
        self._due.clear()
        self.changed.emit()

    def _follow_campaigns(self) -> None:
        if self.table.characters.refresh():
            self.publish()
