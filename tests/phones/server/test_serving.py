"""The server's process: its start and end, its streams, and what it passes on."""

import asyncio
import json
import re
import socket
import subprocess
import sys

from tests.phones.server.wire import PATIENCE, Wire, next_event, next_view
from tracker.phones import protocol
from tracker.phones.server import command
from tracker.phones.server.relay import MOST_STREAMS, Phone, Stream

ANNA, BORIS = "a" * 32, "b" * 32


def modules_after(statement):
    script = f"import sys; {statement}; print(*sys.modules)"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()


def test_the_server_imports_no_qt_and_no_rules():
    loaded = modules_after("import tracker.phones.server.serving")
    assert "uvicorn" in loaded
    assert [name for name in loaded if re.match(r"PySide6|ui\b|tracker\.(engine|games|session|players)", name)] == []


def test_the_window_imports_no_server():
    assert not {"starlette", "uvicorn"} & set(modules_after("from tracker.phones.server import command"))


def test_a_bundle_starts_itself_as_the_server(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    program, *arguments = command("127.0.0.1", 0)
    with Wire(arguments=[program, "packaging/launcher.py", *arguments]) as wire:
        assert wire.request("GET", "/").status == 200


def test_it_ends_with_the_pipe_even_with_a_stream_open_and_half_a_line_unread(wire):
    wire.seat(ANNA)
    wire.process.stdin.write(b'{"type": "sh')
    wire.process.stdin.close()
    assert wire.process.wait(PATIENCE) == 0


def test_a_port_that_is_taken_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as other, Wire(other.getsockname()[1]) as wire:
        assert wire.first.busy
        assert wire.process.wait(PATIENCE) == 1


def test_a_killed_server_can_start_again_on_its_port_at_once(wire):
    wire.seat(ANNA)
    wire.process.kill()
    wire.process.wait()
    with Wire(wire.port) as again:
        assert again.first == protocol.Listening(port=wire.port)


def test_a_stream_gives_a_cookie_that_scripts_and_other_sites_cannot_use(wire):
    cookie = wire.request("GET", "/events?language=ru", token="guessable").headers["Set-Cookie"]
    opened = wire.hear()
    assert re.fullmatch("[0-9a-f]{32}", opened.token)
    assert opened.language == "ru"
    assert {f"phaseline={opened.token}", "HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))
    wire.request("GET", "/events")
    assert wire.hear().token != opened.token


def test_the_page_gives_no_cookie_that_could_replace_a_seat(wire):
    assert "Set-Cookie" not in wire.request("GET", "/").headers


def test_a_stream_names_the_pages_build_and_beats_in_silence(wire):
    stream = wire.request("GET", "/events")
    name, build = next_event(stream)
    assert name == "build"
    assert f'name="build" content="{build}"' in wire.request("GET", "/").read().decode()
    assert next_event(stream)[0] == "beat"


def test_each_stream_gets_only_its_own_views(wire):
    (annas, anna), (boriss, boris) = wire.seat(ANNA), wire.seat(BORIS)
    wire.show(anna, {"view": "between", "name": "Анна\n\nevent: x"})
    wire.show(boris, {"view": "between", "name": "Борис"})
    assert next_view(boriss)["name"] == "Борис"
    assert next_view(annas)["name"] == "Анна\n\nevent: x"


def test_a_slow_phone_is_kept_only_the_newest_view():
    async def read_late():
        stream = Stream(Phone(ANNA, "en", ""))
        stream.show(b"old")
        stream.show(b"new")
        return [await stream.next_view(0.01), await stream.next_view(0.01)]

    assert asyncio.run(read_late()) == [b"new", b""]


def test_the_window_hears_of_a_phone_that_is_gone(wire):
    connection = wire.begin("GET", "/events")
    opened = wire.hear()
    connection.close()
    assert wire.hear() == protocol.Closed(stream=opened.stream)


def test_a_phones_newest_stream_displaces_its_oldest(wire):
    oldest, *_others, newest = (wire.seat(ANNA) for _each in range(MOST_STREAMS + 1))
    for _beat in range(3):
        event = next_event(oldest[0])
    assert event is None
    wire.show(newest[1], {"view": "playing"})
    assert next_view(newest[0]) == {"view": "playing"}


def test_replies_find_their_own_intents_in_any_order(wire):
    annas = wire.begin("POST", "/intent", b'{"do": "ready"}', ANNA, {"Accept-Language": "de, ru-RU;q=0.8, en;q=0.5"})
    first = wire.hear()
    boriss = wire.begin("POST", "/intent", b"{}", BORIS)
    second = wire.hear()
    assert (first.token, first.language, first.body) == (ANNA, "ru", b'{"do": "ready"}')
    wire.say(protocol.Replied(request=second.request, reply=protocol.Reply()))
    wire.say(protocol.Replied(request=first.request, reply=protocol.Reply(status=409, text="Поздно")))
    response = wire.response(annas)
    assert (response.status, json.load(response)) == (409, {"status": 409, "text": "Поздно"})
    assert wire.response(boriss).status == 200


def test_a_picture_goes_only_to_a_seat_and_only_if_the_window_gives_it(wire):
    def fetch(data):
        connection = wire.begin("GET", "/pictures/abc", token=ANNA)
        wanted = wire.hear(protocol.PictureWanted)
        assert (wanted.token, wanted.hash) == (ANNA, "abc")
        wire.say(protocol.Picture(request=wanted.request, data=data))
        response = wire.response(connection)
        return response.status, response.headers["Content-Type"], response.read()

    assert wire.request("GET", "/pictures/abc").status == 403
    assert wire.request("GET", "/pictures/abc", token=ANNA).status == 404
    stream, number = wire.seat(ANNA)
    assert fetch(b"\x89PNG...") == (200, "image/png", b"\x89PNG...")
    assert fetch(b"<svg/>") == (200, "application/octet-stream", b"<svg/>")
    assert fetch(b"") == (404, None, b"")
    wire.show(number, {"view": "joining"})
    next_view(stream)
    assert wire.request("GET", "/pictures/abc", token=ANNA).status == 404
