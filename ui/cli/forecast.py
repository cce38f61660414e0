"""`phaseline forecast`: play a fight out many times without a screen."""

import json
import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tracker.engine.ruleset import Rules
from tracker.engine.state import State, by_name, ordered
from tracker.errors import InputError
from tracker.language import _, ngettext
from tracker.odds.forecast import Estimate, forecast_refusal, rivals
from tracker.odds.wording import caveat, interval_text, percent, rounds_text, timeout_text, unused_text
from tracker.odds.workers import Forecast
from tracker.scripts.loading import open_file
from tracker.storage.files import naming_file


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--fights", type=int, default=1000, metavar="N", help=_("how many to play; by default 1000"))
    parser.add_argument("--seed", type=int, metavar="S", help=_("the same seed gives the same result"))
    parser.add_argument("--json", action="store_true", help=_("print it as one line of JSON"))


def run(arguments: Namespace) -> None:
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    session = open_file(arguments.file, seed).session
    with naming_file(arguments.file):
        if reason := forecast_refusal(session.state):
            raise InputError(reason)
    estimate = Forecast(session.rules, session.state, arguments.fights, seed).finish()
    if arguments.json:
        print(json.dumps(_json_result(session.state, estimate, seed), ensure_ascii=False))
    else:
        print("\n".join(_text_lines(session.rules, session.state, estimate, seed)))


def _json_result(state: State, estimate: Estimate, seed: int) -> dict[str, Any]:
    sides = by_name(rivals(state))
    fights = estimate.fights
    return {
        "fights": fights,
        "wins": {name: estimate.wins[side.id] / fights for name, side in sides.items()},
        "draws": (estimate.draws + estimate.timeouts) / fights,  # with `wins`, it makes 1
        "timeouts": estimate.timeouts / fights,
        "intervals": {name: estimate.interval(estimate.wins[side.id]) for name, side in sides.items()},
        "rounds": {"p10": estimate.over_by(10), "median": estimate.over_by(50), "p90": estimate.over_by(90)},
        "fighters": {
            name: {"falls": estimate.falls[fighter.id] / fights, "dies": estimate.deaths[fighter.id] / fights}
            for name, fighter in by_name(ordered(state.fighters)).items()
        },
        "seed": seed,
    }


def _text_lines(rules: Rules, state: State, estimate: Estimate, seed: int) -> Iterator[str]:
    fights = estimate.fights
    played = ngettext("{count} fight, seed {seed}.", "{count} fights, seed {seed}.", fights)
    yield played.format(count=fights, seed=seed)
    yield _("Chance to win, with its 95% interval:")
    outcomes = [(side.name, estimate.wins[side.id]) for side in rivals(state)]
    outcomes.append((_("Draw"), estimate.draws))
    if estimate.timeouts:
        outcomes.append((_("Time-out"), estimate.timeouts))
    for name, count in outcomes:
        yield f"  {name}: {percent(estimate.share(count))} ({interval_text(estimate, count)})"
    if estimate.timeouts:
        yield timeout_text()
    yield rounds_text(estimate)
    for fighter in ordered(state.fighters):
        falls, dies = (percent(estimate.share(counts[fighter.id])) for counts in (estimate.falls, estimate.deaths))
        yield "  " + _("{name}: falls {falls}, dies {dies}").format(name=fighter.name, falls=falls, dies=dies)
    yield caveat(rules)
    if unused := unused_text(rules, state):
        yield unused
