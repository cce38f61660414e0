"""Sample fights to give orders in, and short words for what an order came to."""

import re
from pathlib import Path
from random import Random

from tracker.engine.edits import RemoveFighter
from tracker.language import set_language
from tracker.orders.reader import OrderContext, read_order
from tracker.scripts.loading import play_script, sample
from tracker.storage import encounter

INPUTS = Path(__file__).parents[1] / "inputs"
CAMPAIGN_ROUNDS = re.split(r"(?m)^(?==== )", (INPUTS / "campaign-orders.txt").read_text("utf-8"))[1:]


class Fight:
    """The sample fight with its names in one language. Messages stay English."""

    def __init__(self, game="forged", names="ru", without=()):
        set_language(names)
        self.session = sample(game)
        set_language("en")
        self.session.random = Random(1)
        self.session.do([RemoveFighter(who=self[name].id) for name in without])

    def __getitem__(self, name):
        return next(fighter for fighter in self.session.state.fighters.values() if fighter.name == name)

    def scene(self, *selected, **more):
        ids = tuple(self[name].id for name in selected)
        return OrderContext(self.session.rules, self.session.state, ids, self.session.history.effective, **more)

    def read(self, text, *selected):
        return read_order(self.scene(*selected), text)

    def accept(self, plan):
        assert not plan.doubts, plan.doubts[0].message
        self.session.keep_dice(plan.dice)
        assert self.session.do(plan.commands) is None

    def give(self, *orders):
        for text in orders:
            self.accept(self.read(text))

    def resolve(self):
        self.session.do(self.session.rules.turn(self.session.state).commands)
        while self.session.pause:
            self.session.answer({})

    def finish_round(self):
        round_ = self.session.state.clock.round
        while self.session.state.clock.round == round_:
            self.resolve()

    @property
    def declared(self):
        state = self.session.state
        return words(state, sorted(state.declarations.values(), key=lambda each: each.order))


def words(state, declarations):
    """`Болт Melee Attack Резчик 1 late`, for each declaration."""
    told = []
    for declaration in declarations:
        aim = (
            state.place_name(declaration.place)
            if declaration.place
            else declaration.target and state.name_of(declaration.target)
        )
        action = "" if declaration.action in ("play", "attack") else declaration.action
        parts = (state.name_of(declaration.who), action, declaration.card and state.name_of(declaration.card), aim)
        told.append(" ".join(filter(None, (*parts, "late" * getattr(declaration, "late", False)))))
    return told


def meant(plan):
    assert not plan.doubts, plan.doubts[0].message
    return words(plan.state, plan.declared)


def told(plan):
    """The declarations in one line, without their fighters and phases: `Шквал Лезвий Клещ 1+Клещ 2; Уклонение`."""
    assert not plan.doubts, plan.doubts[0].message
    name = plan.state.name_of
    short = (
        words(plan.state, [one])[0].removeprefix(f"{name(one.who)} ").removesuffix(" late") for one in plan.declared
    )
    return "; ".join("+".join([text, *map(name, one.aims[1:])]) for text, one in zip(short, plan.declared, strict=True))


def played_file(name, steps):
    """A saved fight of `tests/inputs`, as it stood after so many steps."""
    session = encounter.decode((INPUTS / f"{name}.encounter").read_text("utf-8"))
    session.rewind(steps)
    return Foundry(session)


class Foundry(Fight):
    """The campaign's fight before its first round, or any other session."""

    def __init__(self, session=None):
        self.session = session or play_script((INPUTS / "campaign-fight.toml").read_text("utf-8"), seed=1).session
