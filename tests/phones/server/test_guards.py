"""Bad requests to the test's own server. Each is refused, and the window hears nothing of it."""

import json
import select
import sys
import time
from contextlib import closing, suppress

import pytest

from tests.phones.server.wire import PATIENCE, Wire, next_view
from tracker.phones import protocol
from tracker.phones.server.connections import MOST_FROM_ONE_ADDRESS
from tracker.phones.server.guards import Allowance, Refusal
from tracker.phones.server.relay import MOST_INTENTS_WAITING, MOST_STREAMS_WITHOUT_SEATS

ANNA, BORIS = "a" * 32, "b" * 32
two_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")


def body_of(size):
    return b'{"a": "%b"}' % (b"x" * (size - 9))


@pytest.fixture(scope="module")
def shared():
    with Wire() as running:
        yield running


BAD = {
    "no cookie": (403, {"token": ""}),
    "a made-up cookie": (403, {"token": "gm"}),
    "a foreign host": (421, {"headers": {"Host": "elsewhere.example"}}),
    "a host that only starts well": (421, {"headers": {"Host": "localhost.elsewhere.example:80"}}),
    "a foreign origin": (403, {"headers": {"Origin": "http://elsewhere.example"}}),
    "another port's origin": (403, {"headers": {"Origin": "http://127.0.0.1:1"}}),
    "a hidden origin": (403, {"headers": {"Origin": "null"}}),
    "a form": (415, {"headers": {"Content-Type": "text/plain"}}),
    "a byte too many": (413, {"body": body_of(protocol.MAX_BODY + 1)}),
    "a huge length, before its body": (413, {"body": None, "headers": {"Content-Length": "9" * 12}}),
    "too much, in pieces": (413, {"body": [body_of(protocol.MAX_BODY + 1)]}),
    "nothing": (400, {"body": b""}),
    "malformed": (400, {"body": b'{"do": '}),
    "not UTF-8": (400, {"body": b'{"do": "\xff"}'}),
    "not an object": (400, {"body": b"[1]"}),
    "a number without end": (400, {"body": b'{"a": %b}' % (b"9" * 9000)}),
    "deep": (400, {"body": b'{"a": %b}' % (b"[" * 50 + b"]" * 50)}),
    "very deep": (400, {"body": b'{"a":' + b"[" * 16000}),
}


@pytest.mark.parametrize(("status", "fault"), BAD.values(), ids=BAD)
def test_a_bad_intent_is_refused_with_a_reason(shared, status, fault):
    response = shared.request("POST", "/intent", **{"body": b"{}", "token": ANNA} | fault)
    assert response.status == status
    assert json.load(response)["text"]
    assert [message for message in shared.heard() if isinstance(message, protocol.Posted)] == []


@pytest.mark.parametrize(
    "body", [body_of(protocol.MAX_BODY), rb'{"name": "\"[[[[[[[[{{{{"}'], ids=["16 KB", "brackets"]
)
def test_what_only_looks_bad_is_passed_on(shared, body):
    origin = {"Host": "table.test:1", "Origin": "http://table.test:1"}
    shared.begin("POST", "/intent", body, ANNA, origin)
    assert shared.hear(protocol.Posted).body == body


@pytest.mark.parametrize("path", ["/", "/events", "/pictures/abc"])
def test_other_sites_can_read_nothing(shared, path):
    assert shared.request("GET", path, token=ANNA, headers={"Host": "elsewhere.example"}).status == 421
    assert shared.request("GET", path, token=ANNA, headers={"Origin": "http://elsewhere.example"}).status == 403


def test_a_refusal_is_in_the_phones_language(shared):
    response = shared.request("POST", "/intent?language=ru", b"{", ANNA)
    assert json.load(response)["text"] == "Стол не понял запроса."


@pytest.mark.parametrize("path", ["/../locale/ru.po", "/%2e%2e/__init__.py", "/vendor/", "/vendor/../../__init__.py"])
def test_only_the_pages_files_are_served(shared, path):
    assert shared.request("GET", path).status == 404


def test_the_policy_allows_only_the_servers_own_files(shared):
    policy = shared.request("GET", "/").headers["Content-Security-Policy"]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules["default-src"] == rules["frame-ancestors"] == "'none'"
    assert set(rules.values()) == {"'none'", "'self'"}


def is_closed(connection):
    try:
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(65536)
    except ConnectionError:
        return True


def test_half_sent_requests_are_cut_off_but_a_stream_is_not(wire):
    stream, number = wire.seat(ANNA)
    head = b"POST /intent HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    whole = b"GET /main.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
    starts = (b"", head, head + b"Content-Length: 9\r\n\r\n{", whole + head, head + b"Slowly: ")
    connections = [wire.connect() for _start in starts]
    for connection, start in zip(connections, starts, strict=True):
        connection.sendall(start)
    deadline = time.monotonic() + PATIENCE
    while not all([is_closed(connection) for connection in connections]):  # noqa: C419 (each must be read)
        assert time.monotonic() < deadline
        with suppress(ConnectionError):
            connections[-1].sendall(b"x")
        time.sleep(0.1)
    assert wire.heard() == []
    wire.show(number, {"view": "playing"})
    assert next_view(stream) == {"view": "playing"}


def is_served(wire, token):
    connection = wire.begin("POST", "/intent", b"{}", token)
    while (posted := wire.hear(protocol.Posted)).token != token:
        pass
    wire.say(protocol.Replied(request=posted.request, reply=protocol.Reply()))
    return wire.response(connection).status == 200


@pytest.mark.parametrize("seated", [True, False], ids=["by a seat", "with made-up tokens"])
def test_a_flood_of_intents_starves_neither_the_window_nor_a_seat_at_the_same_address(wire, seated):
    wire.seat(ANNA)
    wire.seat(BORIS)
    tokens = [BORIS if seated else f"{number:032x}" for number in range(80)]
    for token in tokens[:MOST_INTENTS_WAITING]:
        wire.begin("POST", "/intent", b"{}", token)
        wire.hear(protocol.Posted)
    refused = wire.request("POST", "/intent", b"{}", tokens[-1])
    assert (refused.status, refused.headers["Retry-After"]) == (429, "1")
    assert {wire.request("POST", "/intent", b"{}", token).status for token in tokens} == {429}
    assert is_served(wire, ANNA)


def test_a_phone_that_reconnects_without_end_runs_out_of_allowance(wire):
    def reconnect():
        connection = wire.begin("GET", "/events", token=BORIS)
        with closing(connection), connection.getresponse() as response:
            return response.status

    wire.seat(ANNA)
    assert any(reconnect() == 429 for _each in range(500))
    assert is_served(wire, ANNA)


@two_addresses
def test_a_flood_of_streams_leaves_room_for_others(wire):
    wire.seat(ANNA)
    statuses = [wire.request("GET", "/events").status for _each in range(MOST_STREAMS_WITHOUT_SEATS + 1)]
    assert statuses == [200] * MOST_STREAMS_WITHOUT_SEATS + [429]
    assert wire.request("GET", "/events", token=ANNA).status == 200
    assert wire.request("GET", "/events", source="127.0.0.2").status == 200


@two_addresses
def test_a_flood_of_connections_leaves_room_for_other_addresses(wire):
    for _each in range(MOST_FROM_ONE_ADDRESS):
        wire.connect("127.0.0.2")
    with pytest.raises(ConnectionError):
        wire.request("GET", "/", source="127.0.0.2")
    assert is_served(wire, ANNA)


def test_an_allowance_comes_back_with_time_and_is_each_callers_own():
    def granted(caller):
        for count in range(100):
            try:
                allowance.spend(caller)
            except Refusal:
                return count
        return None

    now = 0
    allowance = Allowance(burst=5, per_second=2, clock=lambda: now)
    assert (granted("one"), granted("one"), granted("other")) == (5, 0, 5)
    now = 1.5
    assert granted("one") == 3
    now = 1000
    assert granted("one") == 5
