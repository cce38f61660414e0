"""The server's process, from its start to its end. It speaks with the window's in lines of JSON."""

import asyncio
import errno
import os
import signal
import socket
import threading
from queue import SimpleQueue

import msgspec
import uvicorn

from tracker.phones.protocol import Failed, FromServer, Listening, ToServer
from tracker.phones.server.application import application
from tracker.phones.server.connections import Connection
from tracker.phones.server.relay import Relay

# By number, as a Windows program without a console may have no `sys.stdin` even when it is given pipes.
_INPUT, _OUTPUT = 0, 1


def serve(host: str, port: str) -> None:
    """Serve until the window's process closes the pipe, as it does by ending in any way."""
    # Ctrl+C in a terminal reaches both processes. It is the window's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, int(port)), family=family)
    except OSError as error:
        failure = Failed(busy=error.errno == errno.EADDRINUSE, reason=(error.strerror or "").partition(" (while")[0])
        os.write(_OUTPUT, _line(failure))
        raise SystemExit(1) from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    outbox: SimpleQueue[FromServer] = SimpleQueue()
    relay = Relay(outbox.put)
    server = _server(relay)
    loop = asyncio.new_event_loop()
    outbox.put(Listening(port=listener.getsockname()[1]))
    threading.Thread(target=_write, args=(outbox,), daemon=True).start()
    # Off the main thread, uvicorn leaves the signals alone, and does not wait for open streams before it ends.
    threading.Thread(target=_run, args=(loop, server, listener), daemon=True).start()
    decoder = msgspec.json.Decoder(ToServer)
    with os.fdopen(_INPUT, "rb") as lines:
        for line in lines:
            if line.endswith(b"\n"):  # a window that is killed may leave half a line
                loop.call_soon_threadsafe(relay.take, decoder.decode(line))
    os._exit(0)


def _server(relay: Relay) -> uvicorn.Server:
    config = uvicorn.Config(
        application(relay),
        http=Connection,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_config=None,
        log_level="error",
        access_log=False,
    )
    # On Windows, loading a library can wait for ever while another thread reads the standard input.
    config.load()
    return uvicorn.Server(config)


def _run(loop: asyncio.AbstractEventLoop, server: uvicorn.Server, listener: socket.socket) -> None:
    try:
        loop.run_until_complete(server.serve([listener]))
    finally:
        os._exit(1)


def _write(outbox: "SimpleQueue[FromServer]") -> None:
    """Write in a thread, so that heartbeats go on while the window is too busy to read."""
    try:
        with os.fdopen(_OUTPUT, "wb") as pipe:
            while True:
                pipe.write(_line(outbox.get()))
                pipe.flush()
    finally:
        os._exit(0)


def _line(message: FromServer) -> bytes:
    return msgspec.json.encode(message) + b"\n"
