"""Phones at a table: one kind speaks to a `Table` directly, and the other to the real server over loopback."""

import json
import secrets
import socket

import msgspec

from tracker.phones.protocol import Opened, Posted, Reply, View
from tracker.phones.seats import Seat, phone_of
from tracker.phones.table import Table


class Thumb:
    """What a player does, in terms of `view` and `post`."""

    view = None

    def send(self, do, **fields):
        return self.post(json.dumps({"do": do, "id": secrets.token_hex(8), **fields}).encode())

    def id_of(self, name):
        return next(person.id for person in self.view.fighters if person.name == name)

    def card(self, title):
        return next(card for card in self.view.hand.cards if card.title == title)

    def intent(self, title, *targets):
        view = self.view
        ids = [self.id_of(name) for name in targets]
        return {"moment": view.moment, "who": view.hand.who, "card": self.card(title).key, "targets": ids}

    def declare(self, title, *names, **changes):
        return self.send("declare", **self.intent(title, *names) | changes)

    def join(self, name):
        return self.send("join", character=next(each.id for each in self.view.characters if each.name == name))

    def plays(self):
        return [play for beat in self.view.beats for play in beat.plays]

    def log(self):
        return ["".join(text for text, _strong in entry.spans) for entry in self.view.log]


class Desk:
    """Stands for the window."""

    def __init__(self, session):
        self.session = session
        self.countdown = (None, 0)
        self.answering = False
        self.journalled = True

    def timer(self):
        return self.countdown

    def run_timer(self, action):
        raise AssertionError("only the window has a timer")

    def is_answering(self):
        return self.answering

    def is_journalled(self):
        return self.journalled


class Room:
    def __init__(self, session, folder):
        self.desk = Desk(session)
        self.table = Table(self.desk, folder)

    def phone(self, token=None, language="en"):
        return Phone(self.table, token or secrets.token_hex(16), language)

    def seat(self, name, language="en"):
        """A phone in the seat of any fighter, even one who is not on offer."""
        state = self.desk.session.state
        fighter = next(fighter for fighter in state.fighters.values() if fighter.name == name)
        phone = self.phone(language=language)
        self.table.seats.put(Seat(phone=phone.name, character=f"{state.id}/{fighter.id}", name=name))
        return phone

    def remote(self, language="en"):
        phone = self.phone(language=language)
        assert phone.send("unlock", code=self.table.seats.code).status == 200
        return phone


class Phone(Thumb):
    def __init__(self, table, token, language):
        self.table, self.token, self.language = table, token, language
        self.name = phone_of(token)
        self.stream = len(table.streams) + 1
        self.received = []
        table.open(Opened(stream=self.stream, token=token, language=language))

    def poll(self):
        """Return the bytes that the table has for it, if any."""
        show = self.table.show(self.stream)
        if show:
            self.received.append(bytes(show.view))
        return self.received[-1] if show else None

    @property
    def view(self):
        self.poll()
        return msgspec.json.decode(self.received[-1], type=View)

    def post(self, body, address=""):
        return self.table.take(Posted(request=1, token=self.token, language=self.language, body=body, address=address))


class WiredPhone(Thumb):
    """It never blocks, since the window runs in the same thread. `wait(condition)` keeps the window running."""

    def __init__(self, port, wait, token=None):
        self.port, self._wait = port, wait
        self.token = token or secrets.token_hex(16)
        self.latest = b""
        self.count = 0  # of views
        self._unread = b""
        self.stream = self._request("GET /events")
        wait(self.poll)

    def close(self):
        self.stream.close()

    def poll(self):
        self._unread += _available(self.stream)[0]
        *events, self._unread = self._unread.split(b"\n\n")
        for event in events:
            if b"event: view\n" in event:
                self.latest = event.partition(b"data: ")[2]
                self.count += 1
        return self.count

    @property
    def view(self):
        self.poll()
        return msgspec.json.decode(self.latest, type=View)

    def start(self, body):
        return self._request("POST /intent", body)

    def finish(self, connection):
        received = bytearray()

        def has_ended():
            data, ended = _available(connection)
            received.extend(data)
            return ended

        with connection:
            self._wait(has_ended)
        return msgspec.json.decode(received.partition(b"\r\n\r\n")[2], type=Reply)

    def post(self, body):
        return self.finish(self.start(body))

    def _request(self, line, body=b""):
        """HTTP/1.0, so that an answer comes unchunked and ends with its connection."""
        connection = socket.create_connection(("127.0.0.1", self.port))
        head = f"{line} HTTP/1.0\r\nHost: 127.0.0.1:{self.port}\r\nCookie: phaseline={self.token}\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        connection.sendall(head.encode() + body)
        connection.setblocking(False)
        return connection


def _available(connection):
    """Return what has arrived, and whether the connection has ended."""
    data = b""
    try:
        while piece := connection.recv(1 << 16):
            data += piece
    except BlockingIOError:
        return data, False
    except ConnectionError:
        pass
    return data, True
