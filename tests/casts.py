"""A Masquerade cast to test with, and fights of its members."""

from msgspec.structs import replace

from tests.libraries import do, named
from tracker.campaign.certificates import certificates, issue, next_number
from tracker.campaign.data import DESK
from tracker.campaign.edits import with_edit, with_members
from tracker.campaign.file import CampaignFile
from tracker.campaign.party import Lineup, party, start_fight
from tracker.engine.dice import Dice
from tracker.engine.edits import SetValue, value_at
from tracker.engine.history import History
from tracker.engine.records import new_id
from tracker.engine.rounds import EndFight
from tracker.games import GAMES
from tracker.games.masquerade.rules.commands import Wound
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.session import Session

RULES = GAMES["masquerade"]
PISTOL = Weapon(id="", name="Pistol", kind="firearm", ability="firearms", table_damage=4, modifier=1, magazine=8)


class Game:
    """A campaign of vampires with 10 blood of 12 and 5 Willpower. Each one's id is its name."""

    def __init__(self, names=("Ann", "Bob", "Cat", "Dan")):
        self.file = CampaignFile.new(RULES, "Nights")
        self.change(with_members, map(vampire, names), {})

    def change(self, edit, *arguments, **options):
        self.file.change(lambda campaign: edit(RULES, campaign, *arguments, **options))

    @property
    def state(self):
        return party(RULES, self.file.content)

    def __getitem__(self, name):
        return self.state.fighters[name]

    def edit(self, name, **values):
        state = self.state
        self.change(with_edit, replace(state, fighters={**state.fighters, name: replace(self[name], **values)}))

    def issue(self, holder=DESK, card=PISTOL):
        number = next_number(RULES, self.file.content)
        self.change(issue, replace(card, number=number), holder)
        return next(one.card.id for one in certificates(RULES, self.file.content) if one.number == number)

    def certificates(self):
        found = certificates(RULES, self.file.content)
        return [(one.number, one.holder and one.holder.name, one.ammunition) for one in found]

    def fight(self, *sides, stage=None):
        """Start a fight. Each side is its members' names, with spaces between."""
        lineups = [Lineup("", side.split()) for side in sides]
        state = start_fight(RULES, self.file.content, " v ".join(sides), lineups, stage)
        self.file.begin(state)
        return Session(RULES, History(state))

    def end(self, *sessions, answers=None):
        for session in sessions:
            if not session.state.clock.ended:
                do(session, EndFight())
            self.file.write_back(session, answers)


def vampire(name):
    thug = RULES.new_fighter("", name, "")
    return replace(thug, origin=name, blood=10, willpower=5, sheet=replace(thug.sheet, max_blood=12))


def who(session, name):
    return named(session.state.fighters, name)


def wound(session, name, levels, kind="medium"):
    do(session, Wound(id=new_id(), targets=(who(session, name).id,), dice=Dice(bonus=levels), wound=kind))


def put(session, name, field, value):
    do(session, SetValue(subject=who(session, name).id, field=field, value=value))


def add(session, name, field, amount):
    put(session, name, field, (value_at(who(session, name), field) or 0) + amount)
