"""F6, F7, F19 and F20."""

import pytest

from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, RemoveFighter
from tracker.engine.rounds import Resolve
from tracker.engine.state import Place
from tracker.games.forged.rules.cards import BASIC_CARDS, Effect


@pytest.fixture(autouse=True)
def sides(fight):
    """Two who keep their sides alive."""
    fight.add("Nut")
    fight.add("Overseer", side="foes")


def test_two_can_fell_each_other(fight):
    rivet = fight.add("Rivet", hp=2)
    hound = fight.add("Hound", side="foes", hp=4)
    for attacker, victim, total in ((hound, rivet, 2), (rivet, hound, 4)):
        fight.declare(attacker, "melee", victim, roll=total)
    fight.resolve("normal")
    assert {fight[rivet].state, fight[hound].state} == {"unconscious"}


def test_one_who_falls_loses_later_phases_and_the_ap(fight):
    bolt = fight.add("Bolt", hp=2)
    fight.declare("Overseer", fight.card("Jab", "2", phase="fast", holders=["Overseer"]), bolt)
    fight.declare(bolt, "melee", "Overseer")
    fight.declare(bolt, "move", Place("Gate"))
    fight.resolve()
    assert (fight["Overseer"].hp, fight[bolt].place, fight[bolt].ap) == (12, Place("Yard"), 1)


def test_one_who_is_awake_again_keeps_them(fight):
    bolt = fight.add("Bolt", hp=2)
    fight.declare("Overseer", fight.card("Zap", "2", phase="instant", holders=["Overseer"]), bolt)
    fight.declare("Nut", fight.card("Weld", Effect("heal", Dice(bonus=4)), phase="fast", holders=["Nut"]), bolt)
    fight.declare(bolt, "melee", "Overseer", roll=3)
    fight.resolve()
    assert fight["Overseer"].hp == 9


def test_one_who_flees_loses_its_cards(fight):
    fight.declare("Nut", "melee", "Overseer")
    fight.set("Nut", "fled", True)
    fight.resolve()
    assert fight["Overseer"].hp == 12


LOSSES = {
    "target_dead": lambda fight: fight.set("Cutter", "state", "dead"),
    "out_of_range": lambda fight: fight.do(MoveToken(who="Cutter", place=Place("Shop"))),
    "target_fell": lambda fight: fight.set("Cutter", "hp", 0),
    "target_gone": lambda fight: fight.do(RemoveFighter(who="Cutter")),
}


@pytest.mark.parametrize("why", LOSSES)
def test_a_card_that_lost_its_target_is_dropped_and_does_nothing_to_its_user(fight, why):
    boost = fight.card("Boost", "2", Effect("overheat", amount=3, on="self"), holders=["Nut"])
    fight.declare("Nut", boost, fight.add("Cutter", side="foes"))
    LOSSES[why](fight)
    fight.resolve()
    assert fight.asked == [why]
    assert (fight["Nut"].overheat, fight["Nut"].ap) == (0, 2)


@pytest.mark.parametrize("why", LOSSES)
def test_it_can_be_aimed_elsewhere(fight, why):
    fight.declare("Nut", "melee", fight.add("Cutter", side="foes"), roll=3)
    LOSSES[why](fight)
    fight.resolve(**{why: "Overseer"})
    assert fight["Overseer"].hp == 9


def test_it_can_be_played_anyway(fight):
    fight.declare("Nut", "melee", fight.add("Cutter", side="foes", zone="Shop"), roll=3)
    fight.resolve(out_of_range="anyway")
    assert fight["Cutter"].hp == 9


def test_a_blow_meant_for_the_fallen_is_not_asked_about(fight):
    fight.declare("Overseer", "melee", fight.fallen("Awl"), roll=3)
    fight.resolve()
    assert (fight.asked, fight["Awl"].hp) == ([], -3)


def test_first_aid_needs_an_unconscious_target_by_the_slow_phase(fight):
    bolt, awl = fight.add("Bolt", hp=2), fight.add("Awl", hp=5)
    fight.declare("Nut", "first_aid", bolt, roll=3)
    fight.declare("Nut", "first_aid", awl)
    fight.declare("Overseer", "melee", bolt, roll=2)
    fight.resolve()
    assert (fight.asked, fight[bolt].hp, fight[awl].hp) == (["target_conscious"], 3, 5)


def test_everyone_has_the_basic_four(fight):
    cards = [BASIC_CARDS[card] for card in fight["Nut"].sheet.cards]
    assert [(card.cost, card.phase, card.range, [str(effect.dice) for effect in card.effects]) for card in cards] == [
        (1, "normal", 0, ["2d2"]),
        (1, "normal", 4, ["1d2"]),
        (1, "movement", 0, []),
        (1, "slow", 0, ["1d4"]),
    ]


def test_each_effect_falls_on_the_target_or_the_user(fight):
    effects = ("1d4+1", Effect("overheat", amount=2), Effect("heal", Dice(1, 6), on="self"))
    bolt = fight.add("Bolt", hp=4)
    fight.declare(bolt, fight.card("Siphon", *effects, holders=[bolt]), "Overseer", roll=(2, 5))
    fight.resolve()
    assert (fight["Overseer"].hp, fight["Overseer"].overheat, fight[bolt].hp, fight[bolt].overheat) == (9, 2, 9, 0)


def test_an_area_takes_all_the_living_in_the_place_but_the_user_from_one_roll(fight):
    fight.add("Bolt")
    fight.fallen("Awl")
    fight.add("Spitter", side="foes", air=True)
    fight.add("Scrap", side="foes", state="dead")
    fight.declare("Nut", fight.card("Ladle", "2d4", area=True, holders=["Nut"]), "Overseer", roll=5)
    fight.resolve()
    hp = {who: each.hp for who, each in fight.state.fighters.items()}
    assert hp == {"Nut": 12, "Overseer": 7, "Bolt": 7, "Awl": -5, "Spitter": 12, "Scrap": 12}


def test_a_cards_text_goes_to_the_log(fight):
    fight.declare("Nut", fight.card("Glare", text="It looks away.", holders=["Nut"]), "Overseer")
    fight.resolve()
    assert "Nut plays Glare on Overseer" in fight.log
    assert "It looks away." in fight.log


@pytest.mark.parametrize(("kind", "expected"), [("heal", True), ("damage", False)])
def test_only_a_harmless_card_can_be_turned_on_its_user(fight, kind, expected):
    card = fight.card("Patch", Effect(kind, Dice(bonus=2)), holders=["Nut"])
    fight.declare("Nut", card, fight.add("Cutter", zone="Shop"))
    fight.attempt(Resolve(round=1, beat=0))
    assert ("Nut" in fight.session.pause.questions[0].options) == expected
    fight.session.cancel()
