"""A private X server."""

import os
import subprocess

_servers = []


def start_xvfb():
    """Return its display name. It ends when its last client leaves, so Qt never loses it first."""
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-terminate"]
    _servers.append(subprocess.Popen(command, pass_fds=[writing], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
    os.close(writing)
    with os.fdopen(reading) as announced:
        return f":{int(announced.readline())}"
