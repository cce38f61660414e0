"""M20: a numbered certificate is one object."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.games.masquerade.fight import Fight
from tests.random_play import Meddler
from tracker.engine.edits import Equip, PutCard, add_copies
from tracker.engine.events import Audience
from tracker.engine.state import ordered
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.certificate_events import HandedOver, Looted
from tracker.games.masquerade.rules.certificates import HandOver, Issue
from tracker.games.masquerade.rules.commands import GrantAction, SetAmmo
from tracker.games.masquerade.rules.weapons import Weapon


@pytest.fixture
def fight():
    fight = Fight()
    fight.weapon("Pistol", "firearm", "firearms", table_damage=1, magazine=8, number="104")
    fight.add("Ann", cards=("Pistol",), dexterity=5, health=50)
    fight.add("Bob", health=50)
    fight.add("Cid", "them", health=50)
    fight.do(SetAmmo(who="Ann", card="Pistol", rounds=3))
    return fight


def holders(fight, card="Pistol"):
    return {
        each.name: each.ammo(fight.state.cards[card])
        for each in fight.state.fighters.values()
        if card in each.sheet.cards
    }


def grenade(fight, **numbers):
    fight.weapon("Grenade", "explosive", **{"ability": "throwing", "modifier": 5, "number": "106"} | numbers)
    fight.do(Equip(who="Ann", card="Grenade"))


def test_it_is_handed_over_with_its_ammunition_and_one_undo_takes_it_back(fight):
    before = fight.state
    assert not fight.do(HandOver(who="Ann", card="Pistol", to="Bob"))
    assert holders(fight) == {"Bob": 3}
    assert fight["Ann"].fired == {}
    assert "Bob gets Pistol №104 from Ann" in fight.log
    fight.session.undo()
    assert fight.state == before


def test_it_is_looted_from_the_fallen_after_the_fight(fight):
    fight.set("Ann", "wounds.medium", 50)
    fight.end()
    assert not fight.do(HandOver(who="Ann", card="Pistol", to="Cid"))
    assert holders(fight) == {"Cid": 3}
    assert "Cid loots Pistol №104 from Ann" in fight.log
    assert (Looted.audience, HandedOver.audience) == (Audience.EVERYONE, Audience.SUBJECT)


def test_only_its_holder_hands_it_over_and_not_to_the_dead(fight):
    assert fight.do(HandOver(who="Bob", card="Pistol", to="Cid")) == "not_granted"
    fight.set("Cid", "wounds.heavy", 100)
    assert fight.do(HandOver(who="Ann", card="Pistol", to="Cid")) == "dead_receiver"


def test_equipping_moves_it_and_putting_it_down_does_not_reload_it(fight):
    fight.do(Equip(who="Bob", card="Pistol"), Equip(who="Cid", card="Pistol"))
    assert holders(fight) == {"Cid": 3}
    fight.do(Equip(who="Cid", card="Pistol", held=False), Equip(who="Ann", card="Pistol"))
    assert holders(fight) == {"Ann": 3}


def test_copies_of_its_holder_get_only_the_unnumbered_weapons(fight):
    fight.do(Equip(who="Ann", card=fight.weapon("Knife")))
    assert not fight.do(*add_copies(fight.state, fight["Ann"], 2))
    assert holders(fight) == {"Ann": 3}
    assert len(holders(fight, "Knife")) == 3


def test_no_number_stands_twice_and_a_shared_weapon_cannot_get_one(fight):
    assert fight.do(PutCard(card=Weapon(id="other", name="Sabre", number="104"))) == "number_taken"
    fight.do(Equip(who="Ann", card=fight.weapon("Knife")), Equip(who="Bob", card="Knife"))
    assert fight.do(PutCard(card=replace(fight.state.cards["Knife"], number="9"))) == "many_holders"


def test_a_shot_declared_before_it_was_handed_over_is_dropped(fight):
    fight.declare("Ann", "attack", "Pistol", "Cid")
    fight.do(HandOver(who="Ann", card="Pistol", to="Bob"))
    fight.resolve()
    assert (fight["Cid"].wounds.total, holders(fight)) == (0, {"Bob": 3})


def test_issuing_replaces_the_plain_namesake_with_its_rounds_and_its_declared_shot(fight):
    fight.weapon("Rifle", "firearm", "firearms", table_damage=3, magazine=5)
    fight.do(Equip(who="Ann", card="Rifle"), SetAmmo(who="Ann", card="Rifle", rounds=2))
    fight.declare("Ann", "attack", "Rifle", "Cid")
    fight.do(PutCard(card=replace(fight.state.cards["Rifle"], id="own", number="7")), Issue(who="Ann", card="own"))
    fight.resolve()
    assert (holders(fight, "Rifle"), holders(fight, "own")) == ({}, {"Ann": 1})


@pytest.mark.parametrize("magazine", [None, 1])
@pytest.mark.parametrize("roll", [1, 10])
def test_a_thrown_grenade_is_spent_for_good_even_if_it_misses(fight, magazine, roll):
    grenade(fight, magazine=magazine)
    fight.attack("Ann", "Cid", "Grenade", roll=roll)
    assert holders(fight, "Grenade") == {}
    assert "Ann has spent Grenade №106" in fight.log
    assert fight.do(Equip(who="Bob", card="Grenade")) == "spent"
    assert "Grenade" not in [offer.key for offer in MASQUERADE.offers(fight.state, fight["Ann"])]


def test_one_grenade_is_not_thrown_twice_in_a_slot_nor_reloaded(fight):
    grenade(fight)
    assert fight.declare("Ann", "reload", "Grenade") == "not_reloadable"
    assert not fight.declare("Ann", "attack", "Grenade", "Cid")
    fight.do(GrantAction(who="Ann"))
    assert fight.declare("Ann", "attack", "Grenade", "Cid") == "no_ammo"


@pytest.mark.parametrize("numbers", [{"magazine": 2}, {"magazine": 1, "ability": "firearms"}, {"number": ""}])
def test_a_bundle_a_launcher_and_an_unnumbered_grenade_stay(fight, numbers):
    grenade(fight, **numbers)
    fight.attack("Ann", "Cid", "Grenade")
    assert list(holders(fight, "Grenade")) == ["Ann"]


@pytest.mark.parametrize("seed", range(5))
def test_however_it_is_passed_around_it_has_one_holder_and_the_same_rounds(fight, seed):
    pick = Random(seed).choice
    for _step in range(60):
        one, other = (pick(sorted(fight.state.fighters, key=fight.state.name_of)) for _each in range(2))
        ways = (
            [Equip(who=one, card="Pistol", held=pick((True, False)))],
            [HandOver(who=one, card="Pistol", to=other)],
            [Issue(who=one, card="Pistol")],
            add_copies(fight.state, fight[one]),
        )
        fight.do(*pick(ways))
        assert list(holders(fight).values()) in ([], [3])


@pytest.mark.parametrize("seed", range(3))
def test_no_play_or_correction_makes_a_second_holder_or_number(seed):
    gm = Meddler("masquerade", seed)
    session = gm.session
    for action in range(100):
        gm.act()
        if session.state.fighters and not session.pause:
            number = str(action % 3 + 10)
            card = Weapon(id=f"n{number}", name="Bomb", kind="explosive", ability="throwing", modifier=5, number=number)
            session.do([PutCard(card=card), Issue(who=gm.pick(ordered(session.state.fighters)).id, card=card.id)])
        cards = session.state.cards
        held = [id_ for each in session.state.fighters.values() for id_ in each.sheet.cards if cards[id_].unique]
        numbers = [card.number for card in cards.values() if card.unique]
        assert (len(set(held)), len(set(numbers))) == (len(held), len(numbers))
    assert any(isinstance(event, HandedOver | Looted) for step in session.history.steps for event in step.events)
