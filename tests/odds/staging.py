"""Small fights, set up from a few keys of a fight script."""

import json
from random import Random

from tracker.engine.rounds import BeginRound, declare_commands
from tracker.scripts.common import perform
from tracker.scripts.loading import play_script

THUG = {"strength": 2, "dexterity": 2, "stamina": 2, "intuition": 2}


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(toml, value))}]" if isinstance(value, list) else json.dumps(value)


def script(game, fighters, **keys):
    """Fighters are given by name. One whose name begins with A is on side A, and so on."""
    base = THUG if game == "masquerade" else {"max_hp": 12, "ap": 3}
    roster = [{"name": name, "side": name[0], **base, **own} for name, own in fighters.items()]
    return "\n".join(f"{key} = {toml(value)}" for key, value in {"rules": game, "fighters": roster, **keys}.items())


class Stage:
    def __init__(self, game, fighters, begin=True, **keys):
        self.session = play_script(script(game, fighters, **keys)).session
        self.session.random = Random(0)
        self.rules = self.session.rules
        if begin:
            perform(self.session, BeginRound(round=1))

    @property
    def state(self):
        return self.session.state

    def id(self, name):
        rows = (*self.state.fighters.values(), *self.state.cards.values(), *self.state.sides.values())
        return next((row.id for row in rows if row.name == name), name)

    def draft(self, who, card, target=None, **more):
        target = target and self.id(target)
        return self.rules.declaration_type(id="", who=self.id(who), card=self.id(card), target=target, **more)

    def declare(self, *arguments, **more):
        assert self.session.do(declare_commands(self.state, self.draft(*arguments, **more))) is None

    def resolve(self):
        for command in self.rules.turn(self.state).commands:
            assert perform(self.session, command) is None
