"""How long it takes to select another fighter while its sheet is in view, as it is in a fight without a map."""

import statistics
from functools import partial

from tests.benchmarks.playing import painted
from tracker.games import GAMES


def benchmark(gm, report):
    for game, rules in GAMES.items():
        gm.load(game)
        gm.window.tabs.open(1)
        gm.settle()
        times = []
        for fighter in gm.model.roster() * 10:
            times.append(painted(gm, partial(gm.model.select, [fighter.id])))
            gm.settle()
        report(f"a selection with its sheet in view, {rules.title}", f"{statistics.median(times):.1f} ms", "", "", None)
    gm.window.tabs.open(0)
