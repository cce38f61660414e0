"""M5 to M11."""

import pytest

from tracker.engine.dice import Dice
from tracker.engine.edits import SetValue
from tracker.engine.state import Zone
from tracker.engine.zones import AddZone
from tracker.errors import InputError
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.attacks import D10
from tracker.games.masquerade.rules.commands import Wound
from tracker.games.masquerade.rules.state import Wounds
from tracker.games.masquerade.rules.weapons import Weapon


@pytest.mark.parametrize(("roll", "hit"), [(1, True), (6, True), (7, False)])
def test_a_roll_at_or_under_the_chance_hits(fight, roll, hit):
    ann, bob = fight.add("Ann", dexterity=4), fight.add("Bob", "them")
    assert bool(fight.attack(ann, bob, roll=roll)) == hit
    assert "chance 4 + 5 − 3 = 6" in fight.log


def test_a_die_that_shows_0_is_10():
    assert D10.read("0").total == 10


@pytest.mark.parametrize(("wounds", "chance"), [(3, 5), (4, 4), (5, 2)])
def test_only_the_attackers_penalty_lowers_the_chance(fight, wounds, chance):
    ann, bob = fight.add("Ann", wounds=(wounds,), intuition=5), fight.add("Bob", "them", wounds=(5,))
    assert not fight.attack(ann, bob, roll=chance + 1)
    assert fight.attack(ann, bob, roll=chance)


@pytest.mark.parametrize("natural", [False, True])
def test_natural_rolls(fight, natural):
    fight.switch(natural_rolls=natural)
    clumsy, deft = fight.add("Clumsy", dexterity=0, abilities={}), fight.add("Deft", "them", dexterity=9)
    assert bool(fight.attack(deft, clumsy, roll=10)) != natural
    assert bool(fight.attack(clumsy, deft, roll=1)) == natural


@pytest.mark.parametrize("dodges", [True, False])
@pytest.mark.parametrize("wounds", [5, 6, 7])
def test_helpless_dodge(fight, dodges, wounds):
    fight.switch(helpless_dodge=dodges)
    ann, bob = fight.add("Ann"), fight.add("Bob", "them", wounds=(wounds,))
    assert bool(fight.attack(ann, bob, roll=8)) == (not dodges and wounds > 5)


def test_a_bonus_given_before_the_drop_shows_in_the_preview_and_serves_one_attack(fight):
    ann, bob = fight.add("Ann", intuition=5), fight.add("Bob", "them")
    fight.set(ann, "bonus", 2)
    draft = MASQUERADE.aim(fight.state, MASQUERADE.offers(fight.state, fight[ann])[0].draft, bob)
    assert MASQUERADE.preview(fight.state, draft).lines == ("roll 1–7 · 2 light",)
    assert [fight.attack(ann, bob, roll=7), fight.attack(ann, bob, roll=7)] == [2, 0]


def test_a_penalty_given_while_the_die_is_asked_counts(fight):
    ann, bob = fight.add("Ann", intuition=5), fight.add("Bob", "them")
    fight.declare(ann, "attack", "unarmed", bob)
    fight.session.do(fight.turn.commands)
    fight.session.do([SetValue(subject=ann, field="bonus", value=-3)])
    (question,) = fight.session.pause.questions
    assert "roll 1–2" in MASQUERADE.prompt(fight.state, question).note
    fight.session.answer({question.key: D10.read("3")})
    assert "Ann misses Bob" in fight.log


@pytest.mark.parametrize(("kind", "damage"), [("melee", 3), ("thrown", 3), ("firearm", 5), ("explosive", 5)])
def test_damage_comes_from_strength_or_the_table_less_soak(fight, kind, damage):
    weapon = fight.weapon("Weapon", kind, "brawl", modifier=5, table_damage=6)
    ann = fight.add("Ann", strength=3, potence=1, cards=(weapon,))
    bob = fight.add("Bob", "them", stamina=3, fortitude=2, armour=1)
    assert fight.attack(ann, bob, weapon) == damage


def test_soak_never_heals(fight):
    ann, bob = fight.add("Ann"), fight.add("Bob", "them", stamina=9, wounds=(2,))
    assert fight.attack(ann, bob) == 0
    assert "all soaked" in fight.log


def test_a_shot_uses_a_round_hit_or_miss_and_reloading_fills_the_magazine(fight):
    gun = fight.weapon("Gun", "firearm", "brawl", magazine=2)
    ann, bob = fight.add("Ann", cards=(gun,)), fight.add("Bob", "them")
    fight.attack(ann, bob, gun, roll=1)
    fight.attack(ann, bob, gun, roll=10)
    assert fight.declare(ann, "attack", gun, bob) == "no_ammo"
    fight.act(ann, "reload", gun)
    assert fight[ann].ammo(fight.state.cards[gun]) == 2


@pytest.mark.parametrize(
    ("kind", "low", "high"), [("melee", 0, 5), ("thrown", 0, 5), ("firearm", 0, 5), ("explosive", 5, 15)]
)
def test_a_certificate_holds_its_modifier_to_the_range(kind, low, high):
    def certificate(modifier):
        return Weapon(id="w", name="W", kind=kind, ability="melee", modifier=modifier)

    assert [certificate(low).modifier, certificate(high).modifier] == [low, high]
    for modifier in (low - 1, high + 1):
        with pytest.raises(InputError, match=f"{low} to {high}"):
            certificate(modifier)


def test_an_explosive_is_one_roll_against_each_chance_and_spares_the_thrower(fight):
    bomb = fight.weapon("Bomb", "explosive", "brawl", modifier=5)
    ann, bob, cy = fight.add("Ann", cards=(bomb,)), fight.add("Bob", "them"), fight.add("Cy", "them", dexterity=4)
    fight.attack(ann, bob, bomb, roll=5, victims=(ann, bob, cy))
    assert [fight[each].wounds for each in (ann, bob, cy)] == [Wounds(), Wounds(medium=4), Wounds()]


@pytest.fixture
def shooter(fight):
    rifle = fight.weapon("Rifle", "firearm", "firearms", modifier=2, table_damage=3, magazine=2, automatic=True)
    return fight.add("Ann", cards=(rifle,), abilities={"firearms": 4}, intuition=9, dexterity=4)


@pytest.mark.parametrize(
    ("options", "dodge", "roll", "wounds"),
    [
        ({}, 4, 3, 4 * 2),
        ({}, 4, 5, 0),
        ({}, 0, 8, 5 * 2),
        ({"natural_rolls": True}, 9, 1, 1 * 2),
        ({"burst_hits": "margin"}, 4, 3, 2 * 2),
        ({"burst_hits": "margin"}, 0, 1, 5 * 2),
        ({"burst_ignores": "ability"}, 1, 1, 3 * 4),
        ({"burst_ignores": "both"}, 1, 1, 3 * 2),
    ],
)
def test_a_burst_soaks_each_bullet_and_empties_the_magazine(fight, shooter, options, dodge, roll, wounds):
    fight.switch(**options)
    bob = fight.add("Bob", "them", dexterity=dodge)
    fight.act(shooter, "burst", "Rifle", bob, roll=roll)
    assert fight[bob].wounds == Wounds(medium=wounds)
    assert fight[shooter].ammo(fight.state.cards["Rifle"]) == 0


def test_a_burst_proposes_the_targets_zone_with_allies_marked(fight, shooter):
    fight.do(AddZone(zone=Zone(id="hall", name="Hall")), AddZone(zone=Zone(id="yard", name="Yard")))
    far, ally, bob = fight.add("Far", "them", zone="yard"), fight.add("Ally"), fight.add("Bob", "them", dexterity=4)
    fight.add("Corpse", "them", wounds=(0, 21))
    fight.declare(shooter, "burst", "Rifle", bob)
    fight.session.do(fight.turn.commands)
    ticks, _roll = fight.session.pause.questions
    assert set(ticks.default) == {bob, ally}
    assert [(option.value, option.note) for option in MASQUERADE.prompt(fight.state, ticks).options] == [
        (bob, "1–4 · 4 × 2 medium"),
        (ally, "ally · 1–5 · 5 × 2 medium"),
        (far, "1–5 · 5 × 2 medium"),
    ]


@pytest.mark.parametrize(
    ("attacker", "victim", "switch", "kind"),
    [
        ("supernatural", "vampire", "medium", "heavy"),
        ("supernatural", "supernatural", "medium", "heavy"),
        ("vampire", "mortal", "light", "heavy"),
        ("vampire", "supernatural", "medium", "heavy"),
        ("mortal", "vampire", "heavy", "medium"),
        *(("vampire", "vampire", kind, kind) for kind in ("light", "medium", "heavy")),
    ],
)
def test_claws(fight, attacker, victim, switch, kind):
    fight.switch(vampire_claws=switch)
    claws = fight.weapon("Claws", "melee", "brawl", wound="claws")
    ann, bob = fight.add("Ann", kind=attacker, cards=(claws,)), fight.add("Bob", "them", kind=victim)
    fight.attack(ann, bob, claws)
    assert fight[bob].wounds == Wounds(**{kind: 2})


@pytest.mark.parametrize(("soaked", "heavy"), [(False, [3, 3]), (True, [2, 0])])
def test_the_sun_burns_several_with_or_without_soak(fight, soaked, heavy):
    both = fight.add("Ann"), fight.add("Bob", armour=4)
    fight.do(Wound(id="sun", targets=both, dice=Dice(1, 4, 2), wound="heavy", source="sun", soaked=soaked))
    assert [fight[each].wounds.heavy for each in both] == heavy
    assert "[GM] Ann takes" in fight.log
