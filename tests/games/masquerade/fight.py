"""A Masquerade fight for tests, played through the same commands as in the window. A fighter's id is its name."""

from random import Random

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.edits import AddFighter, AddSide, PutCard, SetValue
from tracker.engine.history import History
from tracker.engine.questions import Count, Roll, Ruling, Ticks
from tracker.engine.rounds import EndFight, declare_commands
from tracker.engine.state import Place, Side
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.health import state_of
from tracker.games.masquerade.rules.state import Declaration, Fighter, Sheet, Wounds, new_state
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.session import Session
from tracker.wording.log import log_text


class Fight:
    def __init__(self):
        self.session = Session(MASQUERADE, History(new_state("test")), Random(0))
        self.answers = {}
        self.do(AddSide(side=Side(id="us", name="Us")), AddSide(side=Side(id="them", name="Them")))

    @property
    def state(self):
        return self.session.state

    @property
    def turn(self):
        return MASQUERADE.turn(self.state)

    @property
    def log(self):
        return log_text(self.session)

    def __getitem__(self, who):
        return self.state.fighters[who]

    def condition(self, who):
        return state_of(self[who], self.state.options)

    def do(self, *commands, days=1):
        """The reason if they are refused. Questions are answered as `declare` was told."""
        refused = self.session.do(commands)
        while not refused and self.session.pause:
            refused = self.session.answer(
                {question.key: self._answer(question, days) for question in self.session.pause.questions}
            )
        return refused and refused.reason

    def set(self, who, field, value):
        assert not self.do(SetValue(subject=who, field=field, value=value))

    def switch(self, **options):
        for name, value in options.items():
            self.set("", f"options.{name}", value)

    def weapon(self, name, kind="melee", ability="melee", **numbers):
        self.do(PutCard(card=Weapon(id=name, name=name, kind=kind, ability=ability, **numbers)))
        return name

    def add(self, name, side="us", wounds=(), blood=0, willpower=0, zone=None, torpor_days=0, **sheet):
        plain = {"strength": 3, "dexterity": 3, "stamina": 1, "intuition": 2, "abilities": {"brawl": 5}}
        fighter = Fighter(
            id=name,
            name=name,
            side=side,
            sheet=Sheet(**plain | sheet),
            wounds=Wounds(*wounds),
            blood=blood,
            willpower=willpower,
            torpor_days=torpor_days,
            place=zone and Place(zone),
        )
        assert not self.do(AddFighter(fighter=fighter))
        return name

    def declare(self, who, action="pass", card="", target=None, roll=1, victims=None, forced=False, **fields):
        draft = Declaration(id=f"d{len(self.answers)}", who=who, action=action, card=card, target=target, **fields)
        self.answers[draft.id] = (roll, victims)
        return self.do(*(replace(command, forced=forced) for command in declare_commands(self.state, draft)))

    def resolve(self, days=1):
        assert self.turn.commands, self.turn.hint
        assert not self.do(*self.turn.commands, days=days)

    def act(self, who, action, card="", target=None, days=1, **details):
        """Everyone else passes until this fighter's next action has been resolved."""
        while who not in self.turn.waiting:
            self.pass_slot()
        assert not self.declare(who, action, card, target, **details)
        self.pass_slot(days)

    def attack(self, who, target, card="unarmed", **details):
        """The wounds that it dealt to the target."""
        before = self[target].wounds.total
        self.act(who, "attack", card, target, **details)
        return self[target].wounds.total - before

    def pass_slot(self, days=1):
        for who in self.turn.waiting:
            assert not self.declare(who)
        self.resolve(days)

    def end(self):
        assert not self.do(EndFight())

    def _answer(self, question, days):
        if isinstance(question, Count):
            return Ruling(days)
        roll, victims = self.answers.get(
            question.about, (question.dice.count if isinstance(question, Roll) else 0, None)
        )
        if isinstance(question, Ticks):
            return Ruling(question.default if victims is None else tuple(victims))
        return Rolled(roll, typed=True)
