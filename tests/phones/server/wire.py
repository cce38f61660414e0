"""The real server on loopback, with the test in the window's place at the other end of its pipes."""

import http.client
import json
import queue
import socket
import subprocess
import threading

import msgspec

from tracker.phones import protocol
from tracker.phones.server import command

PATIENCE = 30


class Wire:
    def __init__(self, port=0, arguments=None):
        self.process = subprocess.Popen(
            arguments or command("127.0.0.1", port), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._heard = queue.Queue()
        self._to_close = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.first = self.hear()
        self.port = getattr(self.first, "port", None)

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        for each in self._to_close:
            each.close()
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stdin.close()
        self.process.stdout.close()

    def _read(self):
        for line in self.process.stdout:
            self._heard.put(msgspec.json.decode(line, type=protocol.FromServer))

    def hear(self, kind=protocol.Message):
        """The next message of this kind."""
        while not isinstance(message := self._heard.get(timeout=PATIENCE), kind):
            pass
        return message

    def heard(self):
        """All that the server has said so far. A stream that is opened last marks the end."""
        marker = "f" * 32
        self.request("GET", "/events", token=marker)
        messages = []
        while getattr(message := self.hear(), "token", "") != marker:
            messages.append(message)
        return messages

    def say(self, message):
        self.process.stdin.write(msgspec.json.encode(message) + b"\n")
        self.process.stdin.flush()

    def show(self, stream, view):
        self.say(protocol.Show(stream=stream, view=msgspec.Raw(msgspec.json.encode(view))))

    def connect(self, source="127.0.0.1"):
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (source, 0))
        self._to_close.append(connection)
        return connection

    def begin(self, method, path, body=None, token="", headers=None, source="127.0.0.1"):
        """Send a request, and return its connection."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.sock = self.connect(source)
        usual = {"Content-Type": "application/json"} | ({"Cookie": f"phaseline={token}"} if token else {})
        connection.request(method, path, body, usual | (headers or {}))
        return connection

    def response(self, connection):
        response = connection.getresponse()
        self._to_close.append(response)
        return response

    def request(self, *arguments, **options):
        return self.response(self.begin(*arguments, **options))

    def seat(self, token):
        """Open a stream and show it a seat's view. Return the response, and the stream's number."""
        response = self.request("GET", "/events", token=token)
        while (opened := self.hear(protocol.Opened)).token != token:
            pass
        self.show(opened.stream, {"view": "between"})
        next_view(response)
        return response, opened.stream


def next_event(response):
    """A stream's next event, as its name and data, or None at its end."""
    name, data, _blank = (response.readline().decode().strip() for _line in range(3))
    return (name.removeprefix("event: "), data.removeprefix("data: ")) if name else None


def next_view(response):
    while (event := next_event(response))[0] != "view":
        pass
    return json.loads(event[1])
