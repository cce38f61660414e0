"""Sample fights to give orders in, and short words for what an order came to."""

from random import Random

from tracker.engine.edits import RemoveFighter
from tracker.exchange.orders.reader import Scene, read_order
from tracker.exchange.scripts import sample
from tracker.language import set_language


class Fight:
    """The sample fight with its names in one language. Messages stay English."""

    def __init__(self, game="forged", names="ru", without=()):
        set_language(names)
        self.table = sample(game)
        set_language("en")
        self.table.random = Random(1)
        self.table.do([RemoveFighter(who=self[name].id) for name in without])

    def __getitem__(self, name):
        return next(each for each in self.table.state.fighters.values() if each.name == name)

    def scene(self, *selected, **more):
        ids = tuple(self[name].id for name in selected)
        return Scene(self.table.rules, self.table.state, ids, self.table.history.effective, **more)

    def read(self, text, *selected):
        return read_order(self.scene(*selected), text)

    def accept(self, plan):
        assert not plan.doubts, plan.doubts[0].message
        self.table.keep_dice(plan.dice)
        assert self.table.do(plan.commands) is None

    def give(self, *orders):
        for text in orders:
            self.accept(self.read(text))

    def resolve(self):
        self.table.do(self.table.rules.turn(self.table.state).commands)
        while self.table.pause:
            self.table.answer({})

    def finish_round(self):
        round_ = self.table.state.clock.round
        while self.table.state.clock.round == round_:
            self.resolve()

    @property
    def declared(self):
        state = self.table.state
        return words(state, sorted(state.declarations.values(), key=lambda each: each.order))


def words(state, declarations):
    """`Болт Melee Attack Резчик 1 late`, for each declaration."""
    told = []
    for each in declarations:
        aim = state.place_name(each.place) if each.place else each.target and state.name_of(each.target)
        action = "" if each.action in ("play", "attack") else each.action
        parts = (state.name_of(each.who), action, each.card and state.name_of(each.card), aim)
        told.append(" ".join(filter(None, (*parts, "late" * getattr(each, "late", False)))))
    return told


def meant(plan):
    assert not plan.doubts, plan.doubts[0].message
    return words(plan.state, plan.declared)
