"""An open table in the real window, on loopback."""

import time

from ui.features.phones.menu import open_table


def until(gm, condition, seconds=30, pause=0.002):
    """Keep the window running until the condition holds, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        gm.settle()
        time.sleep(pause)
    return value


def host_table(gm, port=0):
    """Open the table, and return its host once it listens: see `.port`, `.table.seats.code` and `.server.pid`."""
    host = open_table(gm.window, "127.0.0.1", port)
    until(gm, lambda: host.port)
    return host


def approve(gm, host):
    """Wait for a request, and click Approve in the window's banner."""
    request = until(gm, lambda: next(iter(host.table.seats.requests.values()), None))
    until(gm, lambda: not host.is_publishing)
    gm.click(gm.button("Approve", gm.window.banners))
    until(gm, lambda: host.table.seats.of(request.phone) and not host.is_publishing)
