"""The window's side of the phones, with the real server on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys
from functools import partial

import pytest
from PySide6.QtWidgets import QApplication

from tests.phones.hosting import approve, host_table, until
from tests.phones.seated import WiredPhone
from tracker.phones.protocol import Between, Joining, Playing
from ui.cli import main
from ui.features.phones.addresses import QNetworkInterface, rank
from ui.features.phones.menu import open_table
from ui.features.players.poster import Poster
from ui.features.timer.countdown import Countdown
from ui.panels.sheet import Sheet


@pytest.fixture
def host(gm):
    return host_table(gm)


@pytest.fixture
def connect(gm, host):
    phones = []

    def make(token=None):
        phones.append(WiredPhone(host.port, partial(until, gm), token))
        return phones[-1]

    yield make
    for phone in phones:
        phone.close()


@pytest.fixture
def seat(gm, host, connect):
    def make(name=None):
        phone = connect()
        if name:
            phone.join(name)
            approve(gm, host)
        else:
            phone.send("unlock", code=host.table.seats.code)
        until(gm, lambda: isinstance(phone.view, Playing))
        return phone

    return make


def refuses_connections(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_menu_opens_the_table_and_the_dialog_seats_and_unseats(gm):
    gm.menu("Phones at the Table…")
    dialog, host, poster = gm.dialog(), host_table(gm), gm.window.kept[Poster]
    port = host.port
    assert not dialog.isModal()
    assert dialog.link.text() == poster.text == f"http://127.0.0.1:{port}/"
    assert not dialog.code.pixmap().isNull()
    assert host.table.seats.code[:4] + " " not in " ".join(gm.texts(dialog))
    phone = WiredPhone(port, partial(until, gm))
    with phone.stream:
        phone.join("Bolt")
        until(gm, lambda: "A phone asks to play Bolt." in gm.texts(dialog))
        gm.click(gm.button("Approve"))
        until(gm, lambda: isinstance(phone.view, Playing))
        phone.send("ready", moment=phone.view.moment)
        until(gm, lambda: "Bolt · connected · ready" in gm.texts(dialog))
        assert gm.button("Phones: 1 · ready: 1 of 1", gm.window)
        gm.click(gm.button("Take the seat away"))
        until(gm, lambda: isinstance(phone.view, Joining))
    gm.click(gm.button("No phone arrives?"))
    assert any("firewall" in text for text in gm.texts(dialog))
    gm.click(gm.button("Close the table"))
    assert poster.picture is None
    assert refuses_connections(port)


def test_a_busy_port_is_told_of_and_another_can_be_taken(gm):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        host = open_table(gm.window, "127.0.0.1", port)
        until(gm, lambda: f"Phones cannot join: another program uses port {port}." in gm.texts())
        gm.click(gm.button("Try another port"))
        assert until(gm, lambda: host.port) != port


def test_a_server_that_cannot_start_is_given_up_with_its_reason(gm, monkeypatch):
    monkeypatch.setattr("ui.features.phones.process.command", lambda *_: [sys.executable, "-c", "exit('broken')"])
    open_table(gm.window, "127.0.0.1", 0)
    until(gm, lambda: "Phones cannot join: broken" in gm.texts())


def test_a_tap_leaves_the_gm_s_selection_and_typing_alone(gm, seat):
    bolt = seat("Bolt")
    gm.click(gm.row("Bolt"))
    gm.menu("Open the Sheet")
    field = QApplication.focusWidget()
    gm.press("Ctrl+A")
    gm.type("1+")
    for _point in range(gm["Bolt"].ap):
        assert bolt.declare("Melee Attack", "Cutter 1").status == 200
    assert gm.chip("Melee Attack → Cutter 1")
    assert (gm.model.selection, QApplication.focusWidget(), field.text()) == ((gm["Bolt"].id,), field, "1+")
    gm.type("4")
    gm.press("Return")
    assert gm["Bolt"].hp == 5


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_a_half_typed_name_is_still_stored_after_a_tap(gm, seat, game):
    gm.load(game)
    first = gm.model.roster()[0]
    phone = seat(first.name)
    gm.menu("Open the Sheet")
    gm.click(gm.window.findChild(Sheet).editors["name"].input)
    gm.press("Ctrl+A")
    gm.type("riv")
    card = phone.view.hand.cards[0]
    assert phone.declare(card.title, targets=card.targets[:1]).status == 200
    gm.type("et")
    gm.press("Return")
    assert gm["rivet"].id == first.id


@pytest.mark.parametrize("dragged", [True, False])
def test_a_tap_leaves_the_gm_s_card_on_its_way(gm, seat, dragged):
    bolt = seat("Bolt")
    gm.click(gm.row("Cutter 1"))
    (gm.lift if dragged else gm.click)(gm.card("Melee Attack"))
    assert bolt.declare("Melee Attack", "Cutter 2").status == 200
    (gm.drop if dragged else gm.click)(gm.token("Awl"))
    assert gm.chip("Melee Attack → Awl")
    assert gm.chip("Melee Attack → Cutter 2")


def test_a_tap_under_a_drag_that_comes_to_nothing_is_shown_after_it(gm, seat):
    bolt = seat("Bolt")
    gm.lift(gm.card("Melee Attack"))
    bolt.declare("Melee Attack", "Cutter 2")
    gm.drop(gm.window.log)
    until(gm, lambda: gm.state.declarations)


def test_a_tap_does_not_end_a_look_at_the_past(gm, seat):
    bolt, remote = seat("Bolt"), seat()
    remote.send("harm", moment=remote.view.moment, targets=["f6"], amount="1")
    remote.send("harm", moment=remote.view.moment, targets=["f6"], amount="1")
    gm.press("PgUp", "PgUp")
    past = gm.model.past
    assert bolt.declare("Melee Attack", "Cutter 1").status == 200
    assert past is not None
    assert (gm.model.past, gm.state.declarations) == (past, {})
    until(gm, bolt.plays)
    gm.press("Esc")
    assert gm.chip("Melee Attack → Cutter 1")


def test_the_gm_s_half_typed_die_stays_while_phones_answer(gm, seat):
    bolt, awl = seat("Bolt"), seat("Awl")
    bolt.declare("Melee Attack", "Cutter 1")
    awl.declare("Melee Attack", "Cutter 2")
    before = gm["Cutter 1"].hp, gm["Cutter 2"].hp
    gm.press("Space")
    gm.type("4")
    for phone in (awl, bolt):
        until(gm, lambda phone=phone: phone.view.asks)
        phone.send("answer", question=phone.view.asks[0].key, value="2")
    assert [row.editor.text() for row in gm.window.tray.questions.rows.values()] == ["4", "2"]
    gm.press("Return")
    assert (gm["Cutter 1"].hp, gm["Cutter 2"].hp) == (before[0] - 4, before[1] - 2)


def test_questions_that_a_phone_opens_do_not_take_the_focus(gm, seat):
    remote = seat()
    remote.declare("Melee Attack", "Cutter 1")
    focused = QApplication.focusWidget()
    remote.send("resolve", mark=until(gm, lambda: remote.plays() and remote.view.controls.resolve_mark))
    assert gm.window.tray.questions.isVisible()
    assert QApplication.focusWidget() is focused


def test_the_remote_runs_the_timer_that_players_see(gm, seat):
    gm.load("masquerade")
    rita, remote = seat("Rita"), seat()
    remote.send("timer", action="restart")
    until(gm, lambda: rita.view.timer.running)
    remote.send("timer", action="pause")
    until(gm, lambda: not rita.view.timer.running)
    assert rita.view.timer.left_ms == gm.window.kept[Countdown].left_ms


def test_a_server_that_dies_comes_back_and_a_retry_applies_once(gm, host, seat, connect):
    bolt, port, pid = seat("Bolt"), host.port, host.server.pid
    body = json.dumps({"do": "declare", "id": "12345678", **bolt.intent("Melee Attack", "Cutter 1")}).encode()
    bolt.post(body)
    os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    until(gm, lambda: host.server.pid not in (0, pid) and host.port)
    assert host.port == port
    assert connect(bolt.token).post(body).status == 200
    assert len(gm.state.declarations) == 1


def test_the_table_survives_a_new_window_and_another_fight(gm, seat):
    bolt, old = seat("Bolt"), gm.window
    gm.window.rebuild_wanted.emit()
    until(gm, lambda: gm.window is not old)
    bolt.declare("Melee Attack", "Cutter 1")
    assert gm.chip("Melee Attack → Cutter 1")
    gm.model.undo()
    until(gm, lambda: not bolt.plays())
    gm.load("masquerade")
    until(gm, lambda: isinstance(bolt.view, Between))


def test_the_server_ends_with_the_window_and_the_next_start_has_the_port_the_seat_and_the_play(gm, host, seat):
    bolt, port = seat("Bolt"), host.port
    bolt.declare("Melee Attack", "Cutter 1")
    gm.quit()
    assert refuses_connections(port)
    gm.start()
    assert host_table(gm, None).port == port
    again = WiredPhone(port, partial(until, gm), bolt.token)
    with again.stream:
        assert [play.text for play in again.plays()] == ["Melee Attack → Cutter 1"]


def test_wifi_is_offered_first_and_virtual_adapters_last():
    kinds = QNetworkInterface.InterfaceType
    adapters = [("docker0", kinds.Ethernet), ("eth0", kinds.Ethernet), ("wlan0", kinds.Wifi)]
    assert sorted(adapters, key=lambda adapter: rank(*adapter)) == adapters[::-1]


@pytest.mark.parametrize("text", ["8417", "127.0.0.1:", "127.0.0.1:70000", ":80", "127.0.0.1:x"])
def test_the_command_line_refuses_a_bad_address(text, capsys):
    with pytest.raises(SystemExit):
        main(["--phones", text])
    assert "an address and a port" in capsys.readouterr().err


_START = """
import sys
from PySide6.QtCore import QTimer
from ui import application, cli
made = application.Program
def program(app, *arguments, **options):
    def report():
        heavy = ("tracker.phones", "segno", "PySide6.QtNetwork")
        print([name for name in sys.modules if name.startswith(heavy)], flush=True)
    started = made(app, *arguments, **options)
    QTimer.singleShot(0, report)
    return started
application.Program = program
cli.main(sys.argv[1:])
"""


@pytest.mark.parametrize("opens", [False, True])
def test_only_the_option_loads_and_listens_and_a_killed_window_leaves_no_server(gm, opens):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    option = ["--phones", f"127.0.0.1:{port}"] if opens else []
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen([sys.executable, "-c", _START, *option], stdout=subprocess.PIPE, env=environment) as window:
        try:
            assert (window.stdout.readline().strip() != b"[]") == opens
            until(gm, lambda: refuses_connections(port) != opens)
        finally:
            window.kill()
    until(gm, lambda: refuses_connections(port))
