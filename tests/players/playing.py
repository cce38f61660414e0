"""Playing fights with secrets in them, and reading what a viewer gets."""

from random import Random

import msgspec
from msgspec.structs import replace

from tests.fights import random_action, random_draft
from tracker.engine.dice import Rolled
from tracker.engine.edits import SetValue
from tracker.engine.history import History, StepOf, difference
from tracker.engine.rounds import Withdraw, declare_commands
from tracker.engine.state import ordered
from tracker.players.building import view_of
from tracker.players.story import rounds
from tracker.players.viewer import Viewer
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from tracker.scripts.loading import sample
from tracker.session import Session

VIEWERS = ("players", "other side", "one player", "public")


def viewer_and_own(kind, state):
    """A viewer of this kind, and the ids of the fighters whose secrets it may know."""
    first, second = ordered(state.sides)[:2]
    fighters = ordered(state.fighters)
    if kind == "public":
        return Viewer.public(), set()
    if kind == "one player":
        return Viewer.of_fighter(fighters[0].id), {fighters[0].id}
    viewer, side = (Viewer.players(state), first) if kind == "players" else (Viewer.of_sides(second.id), second)
    return viewer, {fighter.id for fighter in fighters if fighter.side == side.id and not fighter.hidden}


def received(session, viewer, past=True):
    """All that a viewer can get: the encoded view and every report, of the whole fight and of each `past` round."""
    views = [view_of(session, viewer, round_) for round_ in (None, *(rounds(session) if past else ()))]
    reports = [format_.write(report(view)) for view in views for format_ in FORMATS.values()]
    return [msgspec.json.encode(view).decode() for view in views] + reports


def players_view(session, round_=None):
    return view_of(session, Viewer.players(session.state), round_)


def told(session, viewer=None):
    return FORMATS["text"].write(report(view_of(session, viewer) if viewer else players_view(session)))


def named(session, name):
    return next(fighter for fighter in session.state.fighters.values() if fighter.name == name)


def put(session, who, field, value):
    assert session.do([SetValue(subject=who.id, field=field, value=value)]) is None
    session.answer({})


def declare(session, who, card, target):
    state, rules = session.state, session.rules
    draft = next(offer.draft for offer in rules.offers(state, named(session, who)) if offer.title == card)
    assert session.do(declare_commands(state, rules.aim(state, draft, named(session, target).id))) is None


def resolve(session, roll=None):
    assert session.do(session.rules.turn(session.state).commands) is None
    while session.pause:
        rolls = [question for question in session.pause.questions if roll and hasattr(question, "dice")]
        session.answer({other.key: Rolled(roll, typed=True) for other in rolls})


def play_on(session, seed, actions):
    random, session.random = Random(seed), Random(seed)
    for _action in range(actions):
        random_action(session, random)
    session.cancel()
    return session


def with_secrets(game, seed):
    """A fight in which two were hidden from the start, and one more is hidden only now."""
    session, random = sample(game), Random(seed)
    for fighter in random.sample(ordered(session.state.fighters), 2):
        put(session, fighter, "hidden", True)
    play_on(session, seed, 10 + 6 * seed)
    put(session, random.choice(ordered(session.state.fighters)), "hidden", True)
    return session, random


def replan(session, random, who):
    """Withdraw a plan or make one, even against the rules."""
    plans = [
        declaration
        for declaration in ordered(session.state.declarations)
        if declaration.who == who.id and not declaration.done
    ]
    if plans and random.random() < 0.4:
        session.do([Withdraw(declaration=plans[0].id)])
    elif draft := random_draft(session, random, session.state.fighters[who.id]):
        power = getattr(session.state.cards.get(draft.card), "power", None)
        if not (power and power.free):  # that is no plan: it happens at once, for all to see
            session.do([replace(command, forced=True) for command in declare_commands(session.state, draft)])


def with_steps(session, steps, start=None):
    """A session with another history, which no rule has checked."""
    return Session(session.rules, History(start or session.history.start, steps, len(steps)))


def followed_by(session, *events, rows=()):
    """A copy of the session with one more step, which has these events and puts these rows in the state."""
    state = session.state
    for row in rows:
        state = replace(state, **{row.table: {**getattr(state, row.table), row.id: row}})
    step = StepOf(commands=(), events=events, patch=difference(session.state, state))
    return with_steps(session, [*session.history.effective, step])
