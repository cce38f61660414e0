"""How fast the forecast is: four Forged against six, two zones apart, with the basic cards."""

import gc
import json
import time
import tracemalloc

from tests.benchmarks.tactic import BASELINES, fight
from tracker.odds.forecast import Estimate, play_out
from tracker.odds.workers import Forecast
from tracker.scripts.loading import play_script

_FIGHTER = '[[fighters]]\nname = "{side} {number}"\nside = "{side}"\nmax_hp = {hp}\nap = {ap}\nzone = "{zone}"\n'
SCRIPT = (
    'rules = "forged"\nzones = ["Gate", "Yard", "Shop"]\nlinks = [["Gate", "Yard"], ["Yard", "Shop"]]\n'
    + "".join(_FIGHTER.format(side="Gang", number=number, hp=14, ap=3, zone="Gate") for number in range(4))
    + "".join(_FIGHTER.format(side="Patrol", number=number, hp=8, ap=2, zone="Shop") for number in range(6))
)


def measure(fights: int = 1000) -> dict[str, float]:
    """Wall-clock seconds on two workers, their start included; and one process's CPU time and memory."""
    session = play_script(SCRIPT).session
    started = time.perf_counter()
    forecast = Forecast(session.rules, session.state, fights, seed=1, workers=2)
    while not forecast.estimate.fights:
        forecast.collect(None)
    first = time.perf_counter() - started
    forecast.finish()
    seconds = time.perf_counter() - started

    simple = time.process_time()
    for seed in range(100):
        fight(session.rules, session.state, dict.fromkeys(session.state.sides, BASELINES["forged"]), seed)
    cpu = time.process_time()
    _play(session, 100)
    return {
        "fights": fights,
        "first_estimate_s": first,
        "all_fights_s": seconds,
        "fights_in_10_s": 10 * fights / seconds,
        "cpu_ms_a_fight": 10 * (time.process_time() - cpu),
        "baseline_cpu_ms_a_fight": 10 * (cpu - simple),
        "kept_kb_20_fights": _kept_kb(session, 20),
        "kept_kb_200_fights": _kept_kb(session, 200),
    }


def benchmark(_gm, report):
    found = measure()
    first, whole = found["first_estimate_s"], found["all_fights_s"]
    few, many = found["kept_kb_20_fights"], found["kept_kb_200_fights"]
    cpu, simple = found["cpu_ms_a_fight"], found["baseline_cpu_ms_a_fight"]
    report("forecast, first estimate", f"{first:.2f} s", "", "1 s", first <= 1)
    report("forecast, 1,000 fights", f"{whole:.1f} s", "", "5 s", whole <= 5)
    report("forecast, CPU for a fight", f"{cpu:.1f} ms", f"the simple tactic {simple:.1f} ms", "7 ms", cpu <= 7)
    report("forecast, memory after 200 fights", f"{many:.0f} KB", f"20 fights {few:.0f} KB", "under 2×", many < 2 * few)


def _play(session, fights):
    estimate = Estimate()
    for number in range(fights):
        estimate.add(play_out(session.rules, session.state, 1, number))
    return estimate


def _kept_kb(session, fights):
    """What stays allocated after so many fights, their estimate included."""
    tracemalloc.start()
    try:
        _estimate = _play(session, fights)
        gc.collect()
        return tracemalloc.get_traced_memory()[0] / 1024
    finally:
        tracemalloc.stop()


if __name__ == "__main__":
    print(json.dumps({name: round(figure, 2) for name, figure in measure().items()}, indent=2))
