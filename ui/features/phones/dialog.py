"""The table's dialog: the QR code, the seats, and what to check. The fight goes on while it is open."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QLayout, QPushButton

from tracker.language import _
from tracker.phones.seats import Seat
from ui.features.phones.addresses import addresses, qr_code, url
from ui.features.phones.host import Host
from ui.features.players.poster import Poster
from ui.settings import remember, setting
from ui.shell.window import Window
from ui.widgets.basics import Combo, button, clear_layout, column, label, row, scroll_area, widget_of
from ui.widgets.dialogs import Page

_CODE_SIZE = 264
_PATIENCE_MS = 30_000
_NETWORK_MS = 3000


def show_dialog(window: Window, host: Host) -> None:
    dialog = next((shown for shown in window.findChildren(TableDialog) if shown.isVisible()), None)
    dialog = dialog or TableDialog(window, host)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()


def failure_text(host: Host) -> str:
    if host.failure is None:
        return ""
    if host.failure.busy:
        return _("Phones cannot join: another program uses port {port}.").format(port=host.wanted_port)
    return _("Phones cannot join: {reason}").format(reason=host.failure.reason)


def request_text(host: Host, request: Seat) -> str:
    text = _("A phone asks to play {name}.").format(name=request.name)
    if any(seat.character == request.character for seat in host.table.seats.taken):
        text += " " + _("Approving takes the seat from another phone.")
    elif sum(other.character == request.character for other in host.table.seats.requests.values()) > 1:
        text += " " + _("So does another phone.")
    return text


class TableDialog(Page):
    def __init__(self, window: Window, host: Host) -> None:
        super().__init__(window, _("Phones"))
        self._host = host
        self._theme = window.model.theme
        self._poster = window.kept.ensure(Poster)
        self._url = ""
        self._listed: object = None
        self._networks: dict[str, str] = {}
        self.code = label()
        self.code.setFixedSize(self._theme.px(_CODE_SIZE), self._theme.px(_CODE_SIZE))
        self.code.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.link = label(role="title")
        self.link.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.address = Combo({})
        self.address.setAccessibleName(_("Address"))
        self.address.activated.connect(self._choose_address)
        self.on_screen = QCheckBox(_("On the players' screen too"))
        self.on_screen.setChecked(True)
        self.on_screen.toggled.connect(self._show_poster)
        self.allies = QCheckBox(_("Allies see each other's declarations"))
        self.allies.setChecked(host.table.seats.allies_see_plans)
        self.allies.toggled.connect(host.let_allies_see_plans)
        self.cast = Combo({})
        self.cast.setAccessibleName(_("Characters on offer"))
        self.cast.activated.connect(lambda: host.offer_cast(self.cast.value))
        self._cast_row = widget_of(row(label(_("Characters on offer")), self.cast))
        self._casts: dict[str, str] | None = None
        self._fault = label(role="bad", wrap=True)
        self._other_port = button(_("Try another port"), lambda: host.open(host.address, 0))
        self._seats = column(spacing=4)
        self._remote_code = label(role="title")
        self._reveal = button(_("Show the remote's code"), self._toggle_code)
        self._advice = label(_advice(), "warn", wrap=True)
        self._ask_advice = button(_("No phone arrives?"), self._advise)
        self._lay_out()
        QTimer.singleShot(_PATIENCE_MS, self, self._lose_patience)
        network = QTimer(self, interval=_NETWORK_MS)
        network.timeout.connect(self._find_addresses)
        network.start()
        host.changed.connect(self._refresh)
        self.finished.connect(self._take_poster_down)
        window.retired.connect(self.reject)
        self._find_addresses()

    def _lay_out(self) -> None:
        self._remote_code.hide()
        self._advice.hide()
        left = column(self.code, self.link, self.address, self.on_screen, None)
        how = label(_("Players join this computer's Wi-Fi, scan the code, and pick a character."), "dim", wrap=True)
        seats = scroll_area(widget_of(column(self._advice, self._seats, None, spacing=10)))
        remote = row(self._reveal, self._remote_code, None)
        choices = column(self._cast_row, self.allies, remote, spacing=8)
        right = column(how, self._fault, row(self._other_port, None), seats, choices, spacing=8)
        right.setStretch(3, 1)
        body = row(left, right, spacing=16)
        body.setStretch(1, 1)
        buttons = row(
            self._ask_advice,
            None,
            button(_("Close the table"), self._close_table),
            button(_("Back to the fight"), self.reject, "primary"),
        )
        self.lay_out(body, buttons, stretchy=body)
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)
        self.resize_scaled(self._theme, 780, 460)

    def _find_addresses(self) -> None:
        found = addresses(self._host.address)
        if found != self._networks:
            self._networks = found
            labels = {address: " · ".join(filter(None, (address, name))) for address, name in found.items()}
            chosen = setting("phones/address", "")
            self.address.offer(labels, chosen if chosen in found else next(iter(found), ""))
        self.address.setVisible(len(found) > 1)
        self._refresh()

    def _choose_address(self) -> None:
        remember("phones/address", self.address.value)
        self._refresh()

    def _refresh(self) -> None:
        host = self._host
        offline = "" if self._networks else _("This computer is on no network. Join a Wi-Fi, or a phone's hotspot.")
        self._fault.setText("\n".join(filter(None, (failure_text(host), offline, host.table.seats.fault))))
        self._fault.setVisible(bool(self._fault.text()))
        self._other_port.setVisible(host.failure is not None)
        code = host.table.seats.code
        self._remote_code.setText(f"{code[:4]} {code[4:]}")
        self._show_code(url(self.address.value, host.port) if host.port and self._networks else "")
        self._list_casts()
        self._list_seats()

    def _list_casts(self) -> None:
        casts = self._host.casts()
        if casts != self._casts:
            self._casts = casts
            labels = {id_: _("the cast of “{name}”").format(name=name) for id_, name in casts.items()}
            self.cast.offer({"": _("this fight's")} | labels, self._host.table.seats.cast)
            self._cast_row.setVisible(bool(casts))

    def _show_code(self, text: str) -> None:
        if text == self._url:
            return
        self._url = text
        self.link.setText(text)
        self.code.clear()
        if text:
            image = qr_code(text)
            ratio = self.devicePixelRatioF()
            side = int(self.code.width() * ratio) // image.width() * image.width()
            picture = QPixmap.fromImage(image.scaled(side, side))
            picture.setDevicePixelRatio(ratio)
            self.code.setPixmap(picture)
        self._show_poster()

    def _show_poster(self) -> None:
        if self._url and self.on_screen.isChecked():
            self._poster.put(qr_code(self._url), self._url)
        else:
            self._poster.clear()

    def _take_poster_down(self) -> None:
        self.on_screen.setChecked(False)

    def _list_seats(self) -> None:
        host, table = self._host, self._host.table
        requests = [(request, request_text(host, request)) for request in table.seats.requests.values()]
        seats = [(seat.phone, self._seat_text(seat)) for seat in table.seats.taken]
        if (requests, seats) == self._listed:
            return
        self._listed = (requests, seats)
        clear_layout(self._seats)
        lines = [self._request_row(*request) for request in requests] + [self._seat_row(*seat) for seat in seats]
        for line in lines:
            self._seats.addWidget(widget_of(line))
        if not lines:
            self._seats.addWidget(label(_("Nobody has a seat yet."), "dim"))

    def _request_row(self, request: Seat, text: str) -> QLayout:
        approve = button(_("Approve"), partial(self._host.approve, request), "primary")
        decline = button(_("Decline"), partial(self._host.take_away, request.phone))
        return _line(text, approve, decline)

    def _seat_text(self, seat: Seat) -> str:
        table = self._host.table
        facts = (
            seat.name or _("the GM's remote"),
            _("connected") if table.streams_of(seat.phone) else _("away"),
            "" if seat.is_remote or table.fighter_of(seat) else _("not in this fight"),
            _("ready") if table.is_ready(seat) else "",
        )
        return " · ".join(filter(None, facts))

    def _seat_row(self, phone: str, text: str) -> QLayout:
        return _line(text, button(_("Take the seat away"), partial(self._host.take_away, phone)))

    def _toggle_code(self) -> None:
        shown = self._remote_code.isHidden()
        self._remote_code.setVisible(shown)
        self._reveal.setText(_("Hide the remote's code") if shown else _("Show the remote's code"))

    def _advise(self) -> None:
        self._advice.setVisible(self._advice.isHidden())

    def _lose_patience(self) -> None:
        if not self._host.visited:
            self._advice.show()

    def _close_table(self) -> None:
        self._host.close()
        self.reject()


def _line(text: str, *buttons: QPushButton) -> QLayout:
    """Lay out a row of the list. Its buttons are never the default, so a stray Enter approves nobody."""
    for each in buttons:
        each.setAutoDefault(False)
    line = row(label(text, wrap=True), *buttons)
    line.setStretch(0, 1)
    return line


def _advice() -> str:
    checks = (
        _("The phone is on the same Wi-Fi as this computer, with mobile data and any VPN off."),
        _("The firewall lets Phaseline in. Its question may be behind this window."),
        _("A guest Wi-Fi keeps devices apart. Use a phone's hotspot instead."),
        _("If this computer has several addresses, try another from the list."),
    )
    return "\n".join((_("If no phone arrives, check:"), *(f"• {check}" for check in checks)))
