"""How long the window takes over a key in the order line, a whole order, and a long pasted round."""

import statistics
import time
from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.playing import fight, painted
from tracker.orders.reader import OrderContext, read_order
from ui.features.files.menu import begin

TO_ALL = "all: ranged x2 at Patrol 1"


def benchmark(gm, report):
    _keys(gm, report)
    _whole_order(report)
    _pasted_round(gm, report)


def _spread(times):
    return f"median {statistics.median(times):.1f} ms, p95 {_p95(times):.1f} ms"


def _p95(times):
    return statistics.quantiles(times, n=20)[-1]


def key_times(gm, fighters, text):
    begin(gm.window, fight(fighters, steps=1))
    gm.settle()
    times = []
    for _run in range(5):
        gm.press("Ctrl+K")
        field = QApplication.focusWidget()
        times += [painted(gm, partial(QTest.keyClick, field, letter)) for letter in text]
        assert field.text() == text
        gm.press("Esc")
    return times


def _keys(gm, report):
    for whom, text in (("one", "Gang 2: ranged x2 at Patrol 1"), ("all", TO_ALL)):
        few, many = (key_times(gm, fighters, text) for fighters in (10, 100))
        measure = f"a key in the order line, 100 fighters, an order to {whom}"
        report(measure, _spread(many), f"10 fighters: {_spread(few)}", "16 ms", _p95(many) <= 16)


def _whole_order(report):
    def cost(fighters):
        session = fight(fighters, steps=1)
        started = time.process_time()
        plan = read_order(OrderContext(session.rules, session.state), TO_ALL)
        plan.previews(most=12)
        spent = 1000 * (time.process_time() - started)
        assert (len(plan.declared), plan.doubts) == (2 * fighters, [])
        return spent

    small, large = (min(cost(fighters) for _run in range(3)) for fighters in (100, 1000))
    figure = f"{large:.0f} ms, {large / small:.1f}×"
    report("reading a whole order to 1,000 fighters", figure, f"100: {small:.0f} ms", "12×", large <= 12 * small)


def _until_read(gm, act):
    """The milliseconds of each turn of the event loop, from an action until the draft is read and painted."""
    turns = [painted(gm, act)]
    while gm.dialog().reading:
        turns.append(painted(gm, lambda: None))
    return turns


def round_times(gm, count):
    """The turns of pasting so many lines, and those of each key typed at the end of the first line."""
    begin(gm.window, fight(count, steps=1))
    gm.settle()
    names = [fighter.name for fighter in gm.model.roster()]
    lines = (f"{name}: I quickly use ranged x2 at {names[at ^ 1]}" for at, name in enumerate(names))
    QApplication.clipboard().setText("\n".join(lines))
    pasting = _until_read(gm, gm.window.menus["Paste a Round of Orders…"].trigger)
    dialog = gm.dialog()
    assert [line.standing for line in dialog.draft.lines] == ["ready"] * count
    gm.activate(dialog)
    dialog.editor.setFocus()
    gm.press("End")
    edits = []
    for letter in ", melee him":
        turns = [painted(gm, partial(QTest.keyClick, dialog.editor, letter))]
        written = dialog.editor.document().firstBlock().text().strip()
        while dialog.lines.shown[0].plan.text != written:
            turns.append(painted(gm, lambda: None))
        edits.append((sum(turns), sum(turns) + sum(_until_read(gm, lambda: None))))
    assert len(dialog.draft.lines[0].plan.declared) == 3
    gm.press("Esc")
    return pasting, edits


def _pasted_round(gm, report):
    (short, short_edits), (long, edits) = round_times(gm, 50), round_times(gm, 500)
    figure = f"{sum(long):.0f} ms; the longest wait for a key {max(long):.0f} ms"
    report("a pasted round of 500 lines", figure, f"50 lines: {sum(short):.0f} ms", "1 s", sum(long) <= 1000)
    shown, settled = zip(*edits, strict=True)
    figure = f"{_spread(shown)}; all below it read again in {statistics.median(settled):.0f} ms"
    baseline = f"50 lines: {_spread([first for first, _all in short_edits])}"
    report("a key in its first line, to that line's reading", figure, baseline, "50 ms", _p95(shown) <= 50)
