"""The web server that phones talk to. It runs in a process of its own, and knows neither Qt nor any rules.

The window's process imports only this module. All the rest is loaded in the child.
"""

import sys

# With this first argument, a bundle's program is the server.
BUNDLE_OPTION = "--serve-phones"
_START = (
    "import sys; sys.path[:] = sys.argv[3:]; from tracker.phones.server.serving import serve; serve(*sys.argv[1:3])"
)


def command(host: str, port: int) -> list[str]:
    """Return the command that starts the server. It finds its modules where this process does."""
    if getattr(sys, "frozen", False):
        return [sys.executable, BUNDLE_OPTION, host, str(port)]
    return [sys.executable, "-c", _START, host, str(port), *sys.path]
