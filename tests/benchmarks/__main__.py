"""Measure the speed targets in a real window, each beside its baseline: python -m tests.benchmarks [PART...]

Linux only. It prints a Markdown table. Besides the parts here, each module of this package that defines
`benchmark(gm, report)` is a part, under the module's name.
"""

import compileall
import importlib
import os
import pkgutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

from tests.screen import start_xvfb
from ui.features.files.controller import DocumentController

ROOT = Path(__file__).parents[2]


def report(measure, figure, baseline, target, holds):
    verdict = ("yes" if holds else "**no**") if holds is not None else ""
    print(f"| {measure} | {figure} | {baseline} | {target} | {verdict} |", flush=True)


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def start(_gm):
    for package in ("tracker", "ui"):
        compileall.compile_dir(ROOT / package, quiet=1)

    def once(kind):
        with tempfile.TemporaryDirectory() as home:
            command = [sys.executable, "-m", "tests.benchmarks.starting", kind]
            started = time.perf_counter()
            with subprocess.Popen(
                command, cwd=ROOT, env=os.environ | {"PHASELINE_HOME": home}, stdout=subprocess.PIPE
            ) as child:
                return [figure for mb in child.stdout for figure in (1000 * (time.perf_counter() - started), float(mb))]

    runs = [(*once("bare"), *once("program")) for _run in range(16)][1:]
    bare, _, _, bare_mb, own, _, ready, own_mb, keyed, _ = map(statistics.median, zip(*runs, strict=True))
    report(
        "start to the sample painted",
        f"{own:.0f} ms, {own / bare:.2f}×",
        f"bare window {bare:.0f} ms",
        "2×",
        own <= 2 * bare,
    )
    report("start to its taking keys", f"{ready:.0f} ms, {ready / bare:.2f}×", "the same", "", None)
    report("start to a first card aimed by key", f"{keyed:.0f} ms, {keyed / bare:.2f}×", "the same", "", None)
    report(
        "memory with the sample open",
        f"{own_mb:.0f} MB, {own_mb / bare_mb:.2f}×",
        f"bare window {bare_mb:.0f} MB",
        "2×",
        own_mb <= 2 * bare_mb,
    )


def actions(gm):
    from tests.benchmarks.playing import action_times, fight

    tables = [fight(40), fight(400), fight(40, 10_000), fight(40, conditions=True)]
    times, crowded, long, laden = action_times(gm, tables)
    usual, slow = statistics.median(times), p95(times)
    report(
        "action to painted, 40 fighters",
        f"median {usual:.1f} ms, p95 {slow:.1f} ms",
        "",
        "p95 16 ms",
        slow <= 16,
    )
    variants = (("400 fighters", crowded, 3), ("10,000 steps", long, 1.2), ("five conditions on each", laden, 1.3))
    for name, times, limit in variants:
        ratios = statistics.median(times) / usual, p95(times) / slow
        figure = (
            f"median {statistics.median(times):.1f} ms, {ratios[0]:.2f}×; p95 {p95(times):.1f} ms, {ratios[1]:.2f}×"
        )
        report(f"the same, {name}", figure, "the row for 40", f"{limit}×", max(ratios) <= limit)


def drag(gm):
    from tests.benchmarks.playing import drag_times

    times = drag_times(gm)
    report(
        "a frame of a drag, odds shown",
        f"median {statistics.median(times):.1f} ms, p95 {p95(times):.1f} ms",
        "",
        "16 ms",
        p95(times) <= 16,
    )


def files(gm):
    from tests.benchmarks.playing import fight, painted
    from tracker.storage import encounter
    from ui.features.files.menu import begin

    documents, figures = gm.window.kept[DocumentController], []
    for steps in (1000, 10_000):
        session, saves, opens = fight(40, steps), [], []
        for run in range(5):
            path = Path(os.environ["PHASELINE_HOME"]) / f"{steps}-{run}.encounter"
            begin(gm.window, session)
            saves.append(painted(gm, lambda path=path: documents.document.save(path)))
            begin(gm.window, fight(10))
            opens.append(painted(gm, lambda path=path: documents.open(path)))
            assert gm.model.session.state == session.state
        tracemalloc.start()
        encounter.decode(path.read_text("utf-8"))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        figures.append((statistics.median(opens), statistics.median(saves), peak / 2**20, path.stat().st_size / 2**20))
    names = ("opening 10,000 steps", "saving them", "peak memory while reading them", "their file")
    for name, unit, small, large in zip(names, ("ms", "ms", "MB", "MB"), *figures, strict=True):
        target, holds = ("1 s, 12×", large <= 1000) if unit == "ms" else ("12×", True)
        report(
            name,
            f"{large:.1f} {unit}, {large / small:.1f}×",
            f"1,000 steps {small:.1f} {unit}",
            target,
            holds and large <= 12 * small,
        )


def undo(gm):
    from tests.benchmarks.playing import undo_memory

    before, after = undo_memory(gm)
    report(
        "memory after 20,000 undos and redos",
        f"{after - before:+.1f} MB",
        f"before them {before:.0f} MB",
        "flat: under 2%",
        after < 1.02 * before,
    )


def all_parts():
    parts = {part.__name__: part for part in (start, undo, actions, drag, files)}
    for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if found.name != "__main__":
            module = importlib.import_module(f"tests.benchmarks.{found.name}")
            if hasattr(module, "benchmark"):
                parts[found.name] = partial(module.benchmark, report=report)
    return parts


def main(names):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=start_xvfb(), QT_QPA_PLATFORM="xcb", PHASELINE_HOME=home, LANGUAGE="en")
        from tests.gm import Gm
        from ui.application import new_application

        parts = all_parts()
        if unknown := set(names) - parts.keys():
            sys.exit(f"No such part: {', '.join(sorted(unknown))}. The parts are: {', '.join(parts)}.")
        print("| measure | measured | baseline | target | holds |\n|---|---|---|---|---|")
        with Gm(new_application()) as gm:
            for name in names or parts:
                parts[name](gm)


if __name__ == "__main__":
    main(sys.argv[1:])
