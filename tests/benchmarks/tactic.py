"""How good the tactic is: mirrored fights against the baseline, long fights, and the time to draft a round."""

import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from tests.benchmarks.baseline import forged, masquerade
from tests.odds.staging import Stage
from tracker.engine.rounds import Resolve
from tracker.engine.state import Clock, Place, ordered
from tracker.games.masquerade.rules.turns import turns_left
from tracker.odds.drafting import draft_round, gms_fighters
from tracker.odds.forecast import MAX_ROUNDS, Estimate
from tracker.odds.model import odds_model
from tracker.odds.simulation import Simulation
from tracker.scripts.loading import open_file

INPUTS = Path(__file__).parents[1] / "inputs"
BASELINES = {"forged": forged.declare, "masquerade": masquerade.declare}
ROW = {"zones": ["Gate", "Yard", "Shop"], "links": [["Gate", "Yard"], ["Yard", "Shop"]]}


def crowd(ours, theirs):
    """Two sides with the basic cards, 12 HP and 3 AP, two zones apart."""
    fighters = {f"A{number}": {"zone": "Gate"} for number in range(ours)}
    fighters |= {f"B{number}": {"zone": "Shop"} for number in range(theirs)}
    stage = Stage("forged", fighters, **ROW)
    return stage.rules, stage.state


def mirrored(name, side=0):
    """One side of a sample fight, unhurt, against a copy of itself at the map's other end."""
    session = open_file(INPUTS / name, 1).session
    rules, state = session.rules, session.state
    one, other = ordered(state.sides)[:2]
    gang = [rules.unhurt(fighter) for fighter in ordered(state.fighters) if fighter.side == (one, other)[side].id]
    zones = {id_: replace(zone, tags=()) for id_, zone in state.zones.items()}
    ends = [Place(zone.id) for zone in ordered(zones)] or [None]
    copies = [
        replace(fighter, id=f"{team.id} {fighter.id}", side=team.id, place=place, order=fighter.order + offset)
        for team, place, offset in ((one, ends[0], 0), (other, ends[-1], 1000))
        for fighter in gang
    ]
    fighters = {fighter.id: fighter for fighter in copies}
    return rules, replace(state, fighters=fighters, zones=zones, declarations={}, clock=Clock())


def fight(rules, state, tactics, seed):
    """Play one fight, each side by its own tactic. Return the sides that are left, and the last round."""
    model = odds_model(rules)
    simulation = Simulation(rules, state, Random(seed))
    while True:
        fighters = simulation.state.fighters.values()
        left = {fighter.side for fighter in fighters if model.fights_on(fighter) and model.holds_the_field(fighter)}
        turn = rules.turn(simulation.state)
        round_ = simulation.state.clock.round
        if len(left) < 2 or round_ > MAX_ROUNDS:
            return left, min(round_, MAX_ROUNDS)
        if round_ and (who := _due(rules, simulation.state)):
            for side, declare in tactics.items():
                declare(simulation, [fighter.id for fighter in who if fighter.side == side])
            turn = rules.turn(simulation.state)
        if turn.waiting and not turn.commands:
            continue  # a free power has changed whose turn it is
        if isinstance(turn.commands[0], Resolve):
            simulation.resolve(turn.commands[0].beat)
        else:
            simulation.next_round()


def _due(rules, state):
    if rules.id == "masquerade":
        return next(iter(turns_left(state).values()), [])
    return ordered(state.fighters) if state.clock.beat is None else []


def duel(rules, state, fights):
    """The tactic against the baseline, on each side in turn."""
    sides = [side.id for side in ordered(state.sides)[:2]]
    results = Counter()
    for number in range(fights):
        ours, theirs = sides[:: 1 if number % 2 else -1]
        left, _round = fight(rules, state, {ours: odds_model(rules).declare, theirs: BASELINES[rules.id]}, number)
        results["time-out" if len(left) > 1 else "won" if ours in left else "lost" if left else "drawn"] += 1
    low, high = Estimate(fights=fights).interval(results["won"])
    return f"wins {results['won'] / fights:.0%} ({low:.0%}–{high:.0%}) of {fights}: {dict(results)}"


def long_fight(rules, state, declare, fights):
    """Both sides by one tactic."""
    ends = [fight(rules, state, dict.fromkeys(state.sides, declare), seed) for seed in range(fights)]
    results = Counter("time-out" if len(left) > 1 else "".join(map(state.name_of, left)) or "draw" for left, _ in ends)
    return f"median {median(last for _left, last in ends):g} rounds, {dict(results)}"


def drafting_ms(rules, state):
    """CPU time to draft a round for the GM's side."""
    times = []
    for _try in range(7):
        start = time.process_time()
        draft_round(rules, state, gms_fighters(state))
        times.append(1000 * (time.process_time() - start))
    return median(times)


def mirrors():
    return {
        "plain cards, 5 a side": crowd(5, 5),
        "the campaign's gang": mirrored("campaign-fight.toml"),
        "the campaign's enemies": mirrored("campaign-fight.toml", 1),
        "the shoot-out's first side": mirrored("shoot-out.encounter"),
        "the shoot-out's second side": mirrored("shoot-out.encounter", 1),
    }


def benchmark(_gm, report):
    many, few = drafting_ms(*crowd(40, 40)), drafting_ms(*crowd(10, 10))
    report("drafting a round for 40 against 40", f"{many:.0f} ms", f"10 against 10 {few:.0f} ms", "50 ms", many <= 50)


def main(fights):
    for name, (rules, state) in mirrors().items():
        print(f"{name}: {duel(rules, state, fights)}")
    for sizes in ((30, 20), (40, 30)):
        rules, state = crowd(*sizes)
        for name, declare in (("baseline", forged.declare), ("tactic", odds_model(rules).declare)):
            print(f"{sizes[0]} against {sizes[1]}, {name}: {long_fight(rules, state, declare, max(1, fights // 40))}")
    print(f"drafting for 40 against 40: {drafting_ms(*crowd(40, 40)):.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 400)
