from random import Random

import pytest
from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import AddFighter, Equip, PutCard, SetValue, side_named
from tracker.engine.history import History
from tracker.engine.questions import Roll, Ruling
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, EndFight, Resolve, declare_commands
from tracker.engine.state import Place, Zone
from tracker.engine.zones import AddZone
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import BEATS, Card, Effect
from tracker.games.forged.rules.fighter import Sheet
from tracker.games.forged.rules.state import Declaration
from tracker.session import Session
from tracker.storage import encounter
from tracker.wording.log import log_text, step_label


class Fight:
    """A session in a test's words. Names are ids, the map is Gate - Yard - Shop, and everyone starts in the Yard."""

    def __init__(self):
        self.session = Session(FORGED, History(FORGED.new_state("fight")), Random(0))
        self.asked = []
        self._rolls = {}
        self.zone("Gate")
        self.zone("Yard", "Gate")
        self.zone("Shop", "Yard")

    @property
    def state(self):
        return self.session.state

    @property
    def log(self):
        return log_text(self.session)

    def __getitem__(self, who):
        return self.state.fighters[who]

    def attempt(self, *commands):
        """The reason for which the commands were refused, or None."""
        refused = self.session.do(commands)
        return refused.reason if refused else None

    def do(self, *commands, **rulings):
        """Dice are those given beforehand, and never rolled. A ruling is given by its topic, or takes its default."""
        assert self.attempt(*commands) is None
        while pause := self.session.pause:
            self.asked += [question.topic for question in pause.questions if not isinstance(question, Roll)]
            self.session.answer({question.key: self._answer(question, rulings) for question in pause.questions})

    def set(self, subject, field, value):
        self.do(SetValue(subject=subject, field=field, value=value))

    def switch(self, **options):
        for name, value in options.items():
            self.set("", f"options.{name}", value)

    def zone(self, name, *links):
        self.do(AddZone(zone=Zone(id=name, name=name, links=links)))

    def card(self, name, *effects, holders=(), **fields):
        """An effect may be given as its damage dice alone."""
        whole = tuple(Effect("damage", Dice.parse(effect)) if isinstance(effect, str) else effect for effect in effects)
        self.do(PutCard(card=Card(id=name, name=name, effects=whole, **fields)))
        self.do(*(Equip(who=who, card=name) for who in holders))
        return name

    def item(self, name, *effects, target="self", **fields):
        return self.card(name, *effects, target=target, consumable=True, **fields)

    def add(self, name, side="gang", zone="Yard", air=False, **values):
        """12 HP and 3 AP, unless `values`, of the sheet or of the fighter, say otherwise."""
        side_id, new_side = side_named(self.state, side)
        fighter = FORGED.new_fighter(name, name, side_id)
        sheet = replace(fighter.sheet, **{key: values.pop(key) for key in Sheet.__struct_fields__ if key in values})
        fighter = replace(fighter, sheet=sheet, place=Place(zone, air), **values)
        self.do(*new_side, AddFighter(fighter=replace(fighter, hp=values.get("hp", fighter.max_hp))))
        return name

    def fallen(self, name, hp=0, **values):
        """Knocked out once, so with a maximum of 8 that wakes at 4."""
        return self.add(name, hp=hp, state="unconscious", **{"light_traumas": 1, **values})

    def declare(self, who, card="", target=None, roll=(), forced=False, **fields):
        """Return the declaration's id. `roll` is the total of each roll that it will need."""
        draft = self._draft(who, card, target, fields)
        self._rolls[draft.id] = [roll] if isinstance(roll, int) else list(roll)
        self.do(*(replace(command, forced=forced) for command in declare_commands(self.state, draft)))
        return draft.id

    def refusal(self, who, card="", target=None, **fields):
        draft = self._draft(who, card, target, fields)
        return self.attempt(*declare_commands(self.state, draft))

    def resolve(self, *phases, **rulings):
        """These phases, or else all five."""
        for phase in phases or BEATS:
            self.do(Resolve(round=self.state.clock.round, beat=BEATS[phase]), **rulings)

    def upkeep(self, regeneration=None, **rulings):
        self._rolls |= {who: [total] for who, total in (regeneration or {}).items()}
        self.do(BeginRound(round=self.state.clock.round + 1), **rulings)

    def end(self):
        self.do(EndFight())

    def _draft(self, who, card, target, fields):
        if not self.state.clock.round:
            # The first round opens without its upkeep, so that fighters stand as the test made them.
            self.set("", "clock.round", 1)
        aim = {"place": target} if isinstance(target, Place) else {"target": target}
        return Declaration(id=new_id(), who=who, card=card, **aim, **fields)

    def _answer(self, question, rulings):
        if isinstance(question, Roll):
            return question.dice.read(str(self._rolls[question.about or question.who].pop(0)))
        return Ruling(rulings.get(question.topic, question.default))


@pytest.fixture
def fight():
    """Whatever a test plays must also be told in words, reopen exactly, and undo to the start."""
    fight = Fight()
    yield fight
    history = fight.session.history
    assert "?" not in fight.log
    assert all(step_label(step, FORGED.labels(fight.state)) for step in history.steps)
    reopened = encounter.decode(encounter.encode(fight.session).decode()).history
    assert (reopened.state, reopened.steps) == (history.state, history.steps)
    reopened.seek(0)
    assert reopened.state == history.start
