"""The GM changes a card, a supply or the roster while declarations are waiting."""

import pytest
from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import PutCard, RemoveFighter
from tracker.engine.rounds import Aim, Shift
from tracker.engine.state import Place
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import FAST, NORMAL, SLOW, Effect
from tracker.games.forged.rules.commands import Stock
from tracker.games.forged.rules.growth import ReplaceCard


@pytest.fixture(autouse=True)
def duel(fight):
    fight.add("Bolt")
    fight.add("Cutter", side="foes")


def edit(fight, card, **fields):
    fight.do(PutCard(card=replace(fight.state.cards[card], **fields)))


def test_a_declared_card_follows_its_new_phase(fight):
    jab = fight.declare("Bolt", fight.card("Jab", "3", holders=["Bolt"]), "Cutter")
    edit(fight, "Jab", phase="fast")
    assert fight.state.declarations[jab].beat == FAST
    fight.resolve("fast")
    assert fight["Cutter"].hp == 9


def test_so_does_a_fighters_own_version_of_a_basic_card(fight):
    own = replace(fight.state.cards["melee"], id="Claw", basic=False, replaces="melee")
    fight.do(ReplaceCard(who="Bolt", card=own))
    claw = fight.declare("Bolt", "Claw", "Cutter")
    fight.do(ReplaceCard(who="Bolt", card=replace(own, phase="slow")))
    assert fight.state.declarations[claw].beat == SLOW


def test_a_move_that_becomes_a_blow_is_withdrawn_and_does_not_strike_its_user(fight):
    fight.declare("Bolt", fight.card("Dash", phase="movement", holders=["Bolt"]), Place("Shop"))
    held = fight.declare("Bolt", "melee", "Cutter", roll=2, late=True)
    edit(fight, "Dash", phase="normal", effects=(Effect("damage", Dice(bonus=3)),))
    assert ({id_: each.beat for id_, each in fight.state.declarations.items()}, fight["Bolt"].ap) == ({held: NORMAL}, 2)
    fight.resolve()
    assert fight["Bolt"].hp == 12


def test_a_blow_that_becomes_a_move_is_withdrawn_and_does_not_pursue(fight):
    fight.declare("Bolt", fight.card("Jab", "3", holders=["Bolt"]), "Cutter")
    edit(fight, "Jab", phase="movement", effects=())
    assert (fight.state.declarations, fight["Bolt"].ap) == ({}, 3)


def test_what_has_resolved_stays_as_it_was(fight):
    jab = fight.declare("Bolt", fight.card("Jab", "3", holders=["Bolt"]), "Cutter")
    fight.resolve("normal")
    edit(fight, "Jab", phase="movement", effects=())
    assert (fight.state.declarations[jab].beat, fight["Bolt"].ap) == (NORMAL, 2)


@pytest.mark.parametrize("action", ["use_slot", "use_baggage", "load", "give"])
def test_a_consumable_that_was_taken_away_is_not_played(fight, action):
    kit, nut, slot = fight.item("Kit", Effect("overheat", amount=2)), fight.add("Nut"), action == "use_slot"
    fight.do(Stock(who="Bolt", card=kit, count=1, slot=slot))
    what = {"items": (kit,)} if action == "load" else {"card": kit, "target": nut if action == "give" else None}
    fight.declare("Bolt", action=action, **what)
    fight.do(Stock(who="Bolt", card=kit, count=-1, slot=slot))
    fight.resolve("fast")
    assert fight["Bolt"].overheat == 0
    assert fight.log.endswith("(The consumable is not there.)")


def test_the_last_consumable_goes_to_the_first_declaration(fight):
    kit = fight.item("Kit", Effect("overheat", amount=2))
    fight.do(Stock(who="Bolt", card=kit, count=2, slot=True))
    for _use in range(2):
        fight.declare("Bolt", kit, action="use_slot")
    fight.do(Stock(who="Bolt", card=kit, count=-1, slot=True))
    fight.resolve("fast")
    assert (fight["Bolt"].overheat, fight["Bolt"].sheet.slots) == (2, ())


def test_one_that_the_gm_allowed_without_the_item_is_played(fight):
    fight.declare("Bolt", fight.item("Kit", Effect("overheat", amount=2)), action="use_slot", forced=True)
    fight.resolve("fast")
    assert fight["Bolt"].overheat == 2


def test_a_card_aimed_at_a_removed_fighter_can_be_previewed(fight):
    blow = fight.declare("Bolt", "melee", "Cutter")
    fight.do(RemoveFighter(who="Cutter"))
    preview = FORGED.preview(fight.state, fight.state.declarations[blow])
    assert (preview.warning, preview.bars) == ("The target has left the fight.", {})


def test_a_card_moved_to_another_phase_remembers_that_its_target_was_conscious(fight):
    fight.add("Guard", side="foes")
    fight.declare("Bolt", "move", Place("Yard", air=True))
    blow = fight.declare("Bolt", "ranged", "Cutter", roll=1)
    fight.set("Cutter", "hp", 0)
    fight.do(Shift(declaration=blow, beat=SLOW))
    fight.resolve()
    assert fight.asked == ["target_fell"]


def test_only_a_fighter_or_a_place_can_be_aimed_at(fight):
    assert fight.attempt(Aim(declaration=fight.declare("Bolt", "melee", "Cutter"), at="Shop")) == "gone"
