"""In Masquerade, a draft whose target falls before its turn is chosen again."""

import pytest

from tests.odds.staging import script
from tracker.engine.rounds import Aim

BOXER = {"strength": 5, "dexterity": 3, "abilities": {"brawl": 9}, "habit": "weakest"}
FIGHTERS = {
    "A1": {"kind": "mortal", "wounds": {"medium": 5}},
    "A2": {},
    "B1": {**BOXER, "intuition": 9, "abilities": {"brawl": 2}},
    "B2": {**BOXER, "intuition": 7},
}


def aim_of(gm, name):
    (play,) = (play for play in gm.state.declarations.values() if play.who == gm[name].id)
    return gm.state.name_of(play.target)


@pytest.fixture
def gm(gm):
    """B1, who will probably miss, and then B2 go for the wounded A1."""
    gm.load(script("masquerade", FIGHTERS))
    gm.press("E")
    assert (aim_of(gm, "B1"), aim_of(gm, "B2")) == ("A1", "A1")
    return gm


def resolve(gm, roll):
    gm.press("Space")
    gm.type(str(roll))
    gm.press("Return")
    assert not gm.model.session.pause


def test_the_next_in_turn_goes_for_one_who_stands_and_undo_takes_that_back(gm):
    resolve(gm, 1)
    assert aim_of(gm, "B2") == "A2"
    assert gm.model.notice.text.endswith("chosen again: B2.")
    gm.press("Ctrl+Z")
    assert (aim_of(gm, "B2"), gm["A1"].health <= 1) == ("A1", True)
    gm.press("E")
    assert aim_of(gm, "B2") == "A2"


def test_a_draft_stands_while_its_target_does(gm):
    steps = gm.model.session.history.cursor
    resolve(gm, 10)
    assert (aim_of(gm, "B2"), gm.model.session.history.cursor) == ("A1", steps + 1)


def test_what_the_gm_has_aimed_stands(gm):
    (play,) = (play for play in gm.state.declarations.values() if play.who == gm["B2"].id)
    for target in ("A2", "A1"):
        assert gm.model.do([Aim(declaration=play.id, at=gm[target].id)])
    resolve(gm, 1)
    assert (aim_of(gm, "B2"), gm["A1"].health <= 1) == ("A1", True)


def test_it_follows_a_slot_that_a_phone_resolves(gm):
    gm.press("Space")
    session = gm.model.session
    (roll,) = session.pause.questions
    with gm.model.from_afar():
        session.answer({roll.key: roll.dice.read("1")})
    gm.settle()
    assert aim_of(gm, "B2") == "A2"
