"""Twelve phones at a fight of forty: how soon a tap reaches them all, and what they cost the GM.

The phones are stream clients on loopback, in the window's own thread. No browser draws anything.
"""

import json
import secrets
import statistics
import time
from functools import partial
from random import Random

from tests.benchmarks.playing import endless_play, fight, painted
from tests.phones.hosting import host_table, until
from tests.phones.seated import WiredPhone
from tracker.engine.dice import Dice
from tracker.phones.seats import Seat, phone_of
from ui.features.files import menu as files

PHONES = 12
FIGHTERS = 40


def benchmark(gm, report):
    files.begin(gm.window, fight(FIGHTERS, steps=1))
    host = host_table(gm)
    host.let_allies_see_plans(True)  # so that every tap changes every page
    phones = _seat_phones(gm, host)
    taps, dice = _tap_times(gm, host, phones)
    for what, samples in (("a declaration", taps), ("the last die of a phase", dice)):
        times, work = zip(*samples, strict=True)
        figure = f"{statistics.median(times):.0f} ms, p95 {_p95(times):.0f} ms"
        figure += f"; the window's CPU, p95 {_p95(work):.0f} ms"
        report(f"{what} reaches {PHONES} phones, {FIGHTERS} fighters", figure, "", "p95 ≤ 100 ms", _p95(times) <= 100)
    alone, watched, slices = _action_times(gm, host, phones)
    ratio = statistics.median(watched) / statistics.median(alone)
    figure = f"{statistics.median(watched):.1f} ms, {ratio:.2f}×; then views in slices of p95 {_p95(slices):.1f} ms"
    report(
        f"the GM's action with {PHONES} phones", figure, f"{statistics.median(alone):.1f} ms", "≤ 1.2×", ratio <= 1.2
    )
    for phone in phones:
        phone.close()
    host.close()


def _p95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def _spin(gm, condition):
    until(gm, condition, pause=0.001)


def _seat_phones(gm, host):
    phones = []
    for fighter in gm.model.roster()[:PHONES]:
        token = secrets.token_hex(16)
        host.table.seats.put(Seat(phone=phone_of(token), character=f"{gm.state.id}/{fighter.id}", name=fighter.name))
        phones.append(WiredPhone(host.port, partial(_spin, gm), token))
    return phones


def _rest(gm, host, phones, seconds=0.03):
    """Let every view arrive."""
    _spin(gm, lambda: not host.is_publishing)
    end = time.perf_counter() + seconds
    _spin(gm, lambda: all(phone.poll() for phone in phones) and time.perf_counter() > end)


def _timed(gm, host, phones, phone, do, **fields):
    """Milliseconds from sending an intent until every phone has a new view: by the clock, and of this CPU."""
    counts = [each.poll() for each in phones]
    started, worked = time.perf_counter(), time.process_time()
    connection = phone.start(json.dumps({"do": do, "id": secrets.token_hex(8), **fields}).encode())
    _spin(gm, lambda: all(each.poll() > count for each, count in zip(phones, counts, strict=True)))
    elapsed = 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - worked)
    assert phone.finish(connection).status == 200
    _rest(gm, host, phones)
    return elapsed


def _tap_times(gm, host, phones, rounds=8):
    taps, dice = [], []
    model = gm.model
    for _round in range(rounds):
        _rest(gm, host, phones)
        for phone in phones * 2:
            view, card = phone.view, phone.card("Ranged Attack")
            aim = {"moment": view.moment, "who": view.hand.who, "card": card.key, "targets": card.targets[:1]}
            taps.append(_timed(gm, host, phones, phone, "declare", **aim))
        model.advance()
        _rest(gm, host, phones)
        *earlier, (last, last_ask) = [(phone, ask) for phone in phones for ask in phone.view.asks]
        for phone, ask in earlier:
            phone.send("answer", question=ask.key, value=str(ask.low))
        _rest(gm, host, phones)
        dice.append(_timed(gm, host, phones, last, "answer", question=last_ask.key, value=str(last_ask.low)))
        model.do([model.rules.heal(tuple(gm.state.fighters), Dice(bonus=99))])
        while gm.state.clock.beat is not None:
            model.advance()
            model.answer({})
    return taps, dice


def _action_times(gm, host, phones, count=400):
    """A random half is made with the table closed, so that a machine's changing speed falls on both alike."""
    actions, streams = endless_play(gm.model.session), host.table.streams
    alone, watched, slices = [], [], []
    show = host.table.show

    def timed_show(stream):
        started = time.perf_counter()
        shown = show(stream)
        slices.append(1000 * (time.perf_counter() - started))
        return shown

    host.table.show = timed_show
    random = Random(1)
    for _action in range(count):
        is_open = random.random() < 0.5
        host.is_open, host.table.streams = (True, streams) if is_open else (False, {})
        commands = next(actions)
        act = partial(gm.model.answer, {}) if commands is None else partial(gm.model.play, commands)
        (watched if is_open else alone).append(painted(gm, act))
        _rest(gm, host, phones)
    return alone, watched, slices
