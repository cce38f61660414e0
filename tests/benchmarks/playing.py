"""Fights of any size and length, and how long the window takes to show an action in them."""

import gc
import time
from functools import partial
from random import Random

from PySide6.QtTest import QTest

from tests.benchmarks.starting import resident_mb
from tests.players.playing import resolve
from tracker.engine.dice import Dice
from tracker.engine.rounds import BeginRound, declare_commands
from tracker.engine.state import ordered
from tracker.scripts.loading import play_script
from ui.features.files import menu as files

_FIGHTER = '{{ name = "{side} {number}", side = "{side}", max_hp = 24, ap = 3, zone = "Z{zone}"{more} }}'
# Each of them changes or joins every attack. The levels are such that the fights with and without them run alike.
_CONDITIONS = """conditions = [
    { name = "Fury", modifiers = { damage = 1 } },
    { name = "Plates", modifiers = { armour = 1 } },
    { name = "Marked", modifiers = { vulnerability = 1 }, unless = "unconscious" },
    { name = "Cover", aura = "allies", modifiers = { armour = 1 } },
    { name = "Leech", when = "hits", effects = [{ heal = "1", on = "self" }] },
]"""
_APPLIED = ", conditions = { Fury = 1, Plates = 1, Marked = 1, Cover = 1, Leech = 1 }"


def fight(fighters, steps=0, conditions=False):
    """Two sides in a ring of zones, ten fighters to a zone, after so many steps of play, perhaps with conditions."""
    zones = max(3, fighters // 10)
    more = _APPLIED if conditions else ""
    roster = (
        _FIGHTER.format(side=("Gang", "Patrol")[n % 2], number=n, zone=n // 2 % zones, more=more)
        for n in range(fighters)
    )
    script = f"""
        rules = "forged"
        zones = {[f"Z{n}" for n in range(zones)]}
        links = {[[f"Z{n}", f"Z{(n + 1) % zones}"] for n in range(zones)]}
        {_CONDITIONS if conditions else ""}
        fighters = [{", ".join(roster)}]
    """
    session = play_script(script, seed=1).session
    actions = endless_play(session)
    while len(session.history.steps) < steps or session.pause:
        commands = next(actions)
        session.answer({}) if commands is None else session.do(commands)
    return session


def endless_play(session):
    """Rounds of 22 attacks, each resolved, its dice confirmed (None), and the hurt healed by hand."""
    random = Random(1)
    while True:
        yield session.rules.turn(session.state).commands
        for attacker in (random.sample(list(session.state.fighters), min(22, len(session.state.fighters))) * 3)[:22]:
            state = session.state
            user = state.fighters[attacker]
            target = random.choice(
                [each for each in ordered(state.fighters) if each.place == user.place and each.side != user.side]
            )
            yield declare_commands(
                state, session.rules.aim(state, session.rules.offers(state, user)[1].draft, target.id)
            )
        yield session.rules.turn(session.state).commands
        while session.pause:
            yield None
        for fighter in [each for each in ordered(session.state.fighters) if each.hp < 20]:
            yield [session.rules.heal((fighter.id,), Dice(bonus=24))]


def finish_round(session):
    """Resolve what is left of the round, so that `endless_play` starts alike in a new fight and in a long one."""
    while not isinstance(session.rules.turn(session.state).commands[0], BeginRound):
        resolve(session)


def painted(gm, act):
    """Milliseconds from an action to the X server's having the new picture."""
    started = time.perf_counter()
    act()
    gm.application.processEvents()
    gm.application.sync()
    return 1000 * (time.perf_counter() - started)


def action_times(gm, tables, batches=6, count=100):
    """A list of times for each session. They take turns, so that a machine's changing speed falls on all alike."""
    for session in tables:
        finish_round(session)
    plays, times = [endless_play(session) for session in tables], [[] for _session in tables]
    for _batch in range(batches):
        for session, actions, found in zip(tables, plays, times, strict=True):
            files.begin(gm.window, session)
            gm.settle()
            for _action in range(count):
                commands = next(actions)
                found.append(
                    painted(gm, partial(gm.model.answer, {}) if commands is None else partial(gm.model.play, commands))
                )
                gm.settle()
    return times


def drag_times(gm, count=300):
    """Each frame moves the card to another token, so that its odds are worked out anew."""
    files.begin(gm.window, fight(40, steps=12))
    gm.settle()
    gm.click(gm.row("Gang 0"))
    gm.lift(gm.card("Ranged Attack"))
    window, names = gm.window, [fighter.name for fighter in gm.model.roster()[1:]]
    points = [window.mapFromGlobal(gm.token(names[frame * 7 % len(names)])) for frame in range(count)]
    times = [painted(gm, lambda point=point: QTest.mouseMove(window.windowHandle(), point)) for point in points]
    assert any("%" in line for line in gm.model.aiming.preview.lines)
    gm.drop(window.log)
    return times


def undo_memory(gm, count=20_000):
    """Megabytes in use after a first thousand undos and redos, and after `count` more."""
    files.begin(gm.window, fight(10, steps=100))

    def swing(times):
        for number in range(times):
            (gm.model.redo if number // 50 % 2 else gm.model.undo)()
            gm.settle()
        gc.collect()
        return resident_mb()

    return swing(1000), swing(count)
