"""Short fight scripts for tests of the rules, and ways to play on from where they end.

Unless a test says otherwise, Ada and Bram stand against Xan and Zed, in the Yard of the map Gate - Yard - Shop - Pit.
"""

from msgspec.structs import replace

from tests.random_conditions import as_toml
from tracker.engine.dice import Rolled
from tracker.engine.edits import PutCard, SetTag
from tracker.engine.questions import Roll, Ruling
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, RuleOnHit, declare_commands
from tracker.engine.state import Verdict
from tracker.scripts.loading import play_script
from tracker.storage import encounter
from tracker.wording.log import log_text

SIDES = {"Ada": "gang", "Bram": "gang", "Xan": "foes", "Zed": "foes"}
MAP = {"zones": ["Gate", "Yard", "Shop", "Pit"], "links": [["Gate", "Yard"], ["Yard", "Shop"], ["Shop", "Pit"]]}


def forged(*rounds, **keys):
    """Everyone has 20 HP, 3 AP, and every card that is not passive. Blow deals 5 up close, and Shot 3 at range 2."""
    cards = {"Blow": {"effects": [{"damage": 5}]}, "Shot": {"range": 2, "effects": [{"damage": 3}]}}
    cards |= keys.pop("cards", {})
    held = [name for name, card in cards.items() if card.get("phase") != "passive"]
    return Played("forged", rounds, {"cards": cards, **keys}, lambda name: {"max_hp": 20, "ap": 3, "cards": held})


def masquerade(*rounds, **keys):
    """They act in the roster's order, with 20 health and 5 blood. Bare hands have a chance of 5 and deal 3 − 1 = 2."""

    def fighter(name):
        return {
            **{"strength": 3, "dexterity": 3, "stamina": 1, "intuition": 4 - list(SIDES).index(name)},
            **{"health": 20, "blood": 5, "willpower": 2, "abilities": {"brawl": 5}},
            **{table: list(keys.get(table, ())) for table in ("weapons", "powers")},
        }

    return Played("masquerade", rounds, keys, fighter)


def play(who, card, target=None, **keys):
    return {"who": who, "card": card, **({"target": target} if target else {}), **keys}


def attack(who, target, weapon="unarmed", roll=1, **keys):
    return {"who": who, "attack": weapon, "target": target, "roll": roll, **keys}


def power(who, name, target=None, **keys):
    return {"who": who, "power": name, **({"target": target} if target else {}), **keys}


def giving(condition, phase="fast", **keys):
    """A Forged card that applies a condition to its target."""
    return {"phase": phase, "range": 4, "effects": [{"apply": condition, **keys}]}


def having(**levels):
    return {"conditions": levels}


class Played:
    """A script that has been played. A round is a list of plays, or its keys. Definitions are given by name."""

    def __init__(self, game, rounds, keys, plain_fighter):
        script = {"rules": game, **MAP, **keys}
        place = {"zone": "Yard"} if script["zones"] else {}
        script["fighters"] = [
            {"name": name, "side": side, **place, **plain_fighter(name), **script.pop(name, {})}
            for name, side in SIDES.items()
        ]
        for table in script.keys() & {"conditions", "cards", "items", "templates", "weapons", "powers"}:
            script[table] = [{"name": name, **fields} for name, fields in script[table].items()]
        script["rounds"] = [{"plays": round_} if isinstance(round_, list) else round_ for round_ in rounds]
        self.session, refusals = play_script(as_toml(script), seed=0)
        self.refused = [(refusal.round, refusal.play, refusal.reason) for refusal in refusals]
        self.reasons = [refusal.reason for refusal in refusals]
        self.asked = []
        self._check()

    @property
    def state(self):
        return self.session.state

    @property
    def result(self):
        return self.session.rules.summarise(self.state)

    @property
    def log(self):
        return log_text(self.session)

    @property
    def turn(self):
        return self.session.rules.turn(self.state)

    @property
    def lost(self):
        """The HP or health that each fighter is short of 20, for those who are."""
        left = {
            name: self[name].get("hp", self[name].get("health")) for name in SIDES if name in self.result["fighters"]
        }
        return {name: 20 - value for name, value in left.items() if value != 20}

    def __getitem__(self, name):
        return self.result["fighters"][name]

    def on(self, name):
        return self[name]["conditions"]

    def id(self, name):
        rows = (*self.state.fighters.values(), *self.state.cards.values(), *self.state.zones.values())
        return next(row.id for row in rows if name in (row.name, row.id))

    def fighter(self, name):
        return self.state.fighters[self.id(name)]

    def attempt(self, *commands, roll=1, **rulings):
        """Return why the commands were refused, if they were. Every die shows `roll`; rulings go by topic."""
        session = self.session
        refused = session.do(commands)
        while session.pause and not refused:
            self.asked += session.pause.questions
            answers = {
                question.key: Rolled(roll * question.dice.count, typed=True)
                if isinstance(question, Roll)
                else Ruling(rulings.get(question.topic, question.default))
                for question in session.pause.questions
                if isinstance(question, Roll) or hasattr(question, "default")
            }
            refused = session.answer(answers)
        self._check()
        return refused and refused.reason

    def do(self, *commands, **answers):
        assert self.attempt(*commands, **answers) is None

    def begin(self):
        self.do(BeginRound(round=self.state.clock.round + 1))

    def draft(self, who, card="", target=None, **fields):
        names = {"who": self.id(who), "card": card and self.id(card), "target": target and self.id(target)}
        return self.session.rules.declaration_type(id=new_id(), **names, **fields)

    def refusal(self, who, card="", target=None, forced=False, **fields):
        commands = declare_commands(self.state, self.draft(who, card, target, **fields))
        return self.attempt(*(replace(command, forced=forced) for command in commands))

    def declare(self, who, card="", target=None, **fields):
        draft = self.draft(who, card, target, **fields)
        self.do(*declare_commands(self.state, draft))
        return draft.id

    def resolve(self, **answers):
        """Press the Resolve key once."""
        assert self.turn.commands, self.turn.hint
        self.do(*self.turn.commands, **answers)

    def rule(self, declaration, victim, to=None, **verdict):
        ruled = Verdict(victim=self.id(victim), to=to and self.id(to), **verdict)
        self.do(RuleOnHit(declaration=declaration, verdict=ruled))

    def tag(self, who, name, source=None, **keys):
        self.do(SetTag(who=self.id(who), text=name, source=self.id(source) if source else "", **keys))

    def edit(self, name, /, **fields):
        self.do(PutCard(card=replace(self.state.cards[self.id(name)], **fields)))

    def _check(self):
        """Whatever is played can be told in words, and reopened."""
        assert "?" not in self.log
        assert encounter.decode(encounter.encode(self.session).decode()).state == self.state
