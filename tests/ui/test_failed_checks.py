"""Powers with a check: their odds, their rolls in orders, and what becomes of plans when one fails."""

import pytest

from tests.ui.last_word import correct, held, order, roll
from tests.ui.test_masquerade_powers import chips

FIGHT = """
rules = "masquerade"
conditions = [
  { name = "Swift", modifiers = { actions = 1 }, grants = ["Claws"] },
  { name = "Ward", absorbs = "damage" },
]
weapons = [{ name = "Claws", kind = "melee", ability = "brawl", modifier = 2 }]
powers = [
  { name = "Blur", free = true, blood = 1, check = { bonus = 5 }, effects = [{ apply = "Swift", turns = 1 }] },
  { name = "Ward", free = true, check = { bonus = 5 }, effects = [{ apply = "Ward" }] },
  { name = "Urge", target = "any", check = { bonus = 5 }, effects = [{ apply = "Swift" }] },
  { name = "Bolt", target = "any", check = { bonus = 5 }, effects = [{ damage = 4 }] },
  { name = "Bite", target = "any", effects = [{ drain = 2 }] },
]

[[fighters]]
name = "Ann"
side = "a"
strength = 3
dexterity = 5
stamina = 2
intuition = 5
blood = 5
powers = ["Blur", "Ward", "Urge", "Bolt", "Bite"]

[[fighters]]
name = "Ogre"
side = "b"
strength = 3
dexterity = 2
stamina = 2
intuition = 2
blood = 1
"""


@pytest.fixture
def gm(gm):
    gm.load(FIGHT)
    return gm


@pytest.mark.parametrize(
    ("actions", "lost", "left"),
    [("punch Ogre x2", "Bare hands", "Bare hands → Ogre"), ("Claws Ogre", "Claws", "declaring…")],
)
def test_an_order_pays_for_a_failed_check_and_loses_only_what_needed_it(gm, actions, lost, left):
    order(gm, f"Ann Blur, {actions}")
    roll(gm, 9)
    assert gm.log()[-2:] == ["Ann fails to use Blur", f"Ann does not get to play {lost}"]
    assert (gm["Ann"].blood, chips(gm, "Ann")) == (4, ["Blur", left])


def test_a_repeated_round_goes_on_for_everyone_after_a_failed_check(gm):
    order(gm, "Ann Blur, punch Ogre x2")
    roll(gm, 1)
    order(gm, "Ogre pass")
    gm.press("Ctrl+Return")
    assert gm.state.clock.round == 2
    gm.press("R")
    roll(gm, 9)
    assert (gm["Ann"].blood, chips(gm, "Ann"), chips(gm, "Ogre")) == (3, ["Blur", "Bare hands → Ogre"], ["passes"])


def test_correcting_the_failed_check_brings_back_what_needed_it(gm):
    order(gm, "Ann Blur, Claws Ogre")
    roll(gm, 9)
    correct(gm, "Ann fails to use Blur")
    gm.type("1")
    gm.click(gm.button("Accept"))
    assert chips(gm, "Ann")[:2] == ["Blur", "Claws → Ogre"]


def test_an_order_gives_the_roll_of_a_power_with_no_target(gm):
    order(gm, "Ann Blur 9")
    gm.press("Return")
    assert gm.log()[-1] == "Ann fails to use Blur"


def test_a_number_after_a_name_that_a_condition_shares_is_its_level(gm):
    order(gm, "Ann Ward 6")
    assert held(gm["Ann"]) == {"Ward": 6}


@pytest.mark.parametrize(
    ("power", "words", "marks_health"),
    [("Urge", "50% to succeed", False), ("Bolt", "50% to hit", True), ("Bite", "there is only 1", False)],
)
def test_a_drag_speaks_of_hits_and_health_only_if_the_power_does(gm, power, words, marks_health):
    gm.click(gm.row("Ann"))
    gm.lift(gm.card(power))
    gm.move(gm.row("Ogre"))
    preview = gm.model.aiming.preview
    gm.drop(gm.row("Ogre"))
    assert words in " ".join(preview.lines)
    assert bool(preview.bars) == marks_health


def test_the_check_comes_first_on_a_free_powers_face(gm):
    gm.click(gm.row("Ann"))
    assert gm.card("Blur").offer.note == "check 5 · takes no action"
