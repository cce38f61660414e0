"""The menu entry that opens the table to phones. Nothing else of the feature is loaded before it is used."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tracker.language import N_
from ui.shell.window import Window

if TYPE_CHECKING:
    from ui.features.phones.host import Host

# Where the menu entry first opens the table: on every address, and on the port that was used last.
FROM_THE_MENU: tuple[str, int | None] = ("0.0.0.0", None)


@dataclass
class _Opened:
    """Holds the host once there is one."""

    host: "Host | None" = None


def install(window: Window) -> None:
    window.menus.add("view/players", N_("Phones at the Table…"), lambda: _show(window))
    if host := window.kept.ensure(_Opened).host:
        _present(window, host)


def open_table(window: Window, address: str, port: int | None = None) -> "Host":
    """Start listening, unless the table is open. With no `port`, it is the one used last; with 0, any."""
    from ui.features.phones.host import Host

    opened = window.kept[_Opened]
    if opened.host is None:
        opened.host = Host(window)
        _present(window, opened.host)
    if not opened.host.is_open:
        opened.host.open(address, port)
    return opened.host


def _present(window: Window, host: "Host") -> None:
    from ui.features.phones.banners import PhoneBanners

    host.move_to(window)
    PhoneBanners(window, host)


def _show(window: Window) -> None:
    from ui.features.phones.dialog import show_dialog

    known = window.kept[_Opened].host
    address, port = (known.address, known.wanted_port) if known else FROM_THE_MENU
    show_dialog(window, open_table(window, address, port))
