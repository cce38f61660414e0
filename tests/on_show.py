"""Small fights with conditions of every kind, for the tests of showing and setting them."""

from pathlib import Path

from tracker.engine.edits import SetTag
from tracker.scripts.loading import play_script

FORGED = (Path(__file__).parent / "inputs" / "conditions-on-show.toml").read_text("utf-8")
MASQUERADE = """
rules = "masquerade"
conditions = [{ name = "Dazed", forbids = ["acting"] }, { name = "Might", modifiers = { strength = 1 } }]
fighters = [
  { name = "Rita", side = "kin", kind = "vampire", strength = 2, dexterity = 3, stamina = 2, intuition = 2 },
  { name = "Thug", side = "foes", strength = 2, dexterity = 2, stamina = 2, intuition = 2 },
]
"""


def session_of(script=FORGED):
    return play_script(script, seed=1).session


def named(state, name):
    return next(row for row in (*state.fighters.values(), *state.zones.values()) if row.name == name)


def put(session, bearer, text, **more):
    assert session.do([SetTag(who=named(session.state, bearer).id, text=text, **more)]) is None
