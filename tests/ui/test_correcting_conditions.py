"""Corrections reach the dice of conditions, name the conditions that differ, and carry them into the present."""

import pytest

from tests.ui.last_word import FORGED, GAMES, MASQUERADE, ask_dice, correct, held, lost, order, pick, roll
from tracker.engine.edits import SetTag


def yard(gm):
    return next(zone for zone in gm.state.zones.values() if zone.name == "Yard")


def test_the_dice_of_a_level_on_another_fighter(gm):
    gm.load(FORGED)
    ask_dice(gm, "Ann Cover Ben")
    roll(gm, 3)
    dialog = correct(gm, "Ben: Shield")
    gm.type("7")
    assert dialog.outcome.body.text() == "Ben: Shield 3 → Shield 7"
    gm.press("Return")
    assert held(gm["Ben"]) == {"Shield": 7}


def test_a_trigger_is_corrected_where_it_was_rolled_and_only_for_its_bearer(gm):
    gm.load(FORGED)
    gm.model.do([SetTag(who=gm[name].id, text="Thorns") for name in ("Ogre", "Ben")])
    order(gm, "Ann Glare Ogre")
    order(gm, "Ann Glare Ben")
    ask_dice(gm, "Ann melee Ogre")
    roll(gm, 1, 1, 1, 2)
    gm.press("Space")
    roll(gm, 2)
    assert lost(gm)[0] == 5
    last = [text for text in gm.log() if "Ann" in text and not text.startswith("Ann hits")][-1]
    dialog = correct(gm, last, nth=-1)
    assert len(dialog.fields.rolls) == 1
    assert dialog.fields.verdict is None
    roll(gm, 6)
    assert lost(gm)[0] == 13


def test_where_a_push_ended(gm):
    gm.load(FORGED)
    ask_dice(gm, "Ann Shove Ogre")
    gm.press("Return")
    assert gm.state.place_name(gm["Ogre"].place) == "Shop"
    moved = next(text for text in gm.log() if "Shop" in text)
    pick(gm, correct(gm, moved).fields.rulings[0].editor, "→ Roof")
    gm.click(gm.button("Accept"))
    assert gm.state.place_name(gm["Ogre"].place) == "Roof"


def test_the_check_of_a_free_power(gm):
    gm.load(MASQUERADE)
    gm.model.declare(blur(gm))
    roll(gm, 2)
    assert held(gm["Ann"]) == {"Swift": 1}
    dialog = correct(gm, next(text for text in gm.log() if "Blur" in text))
    gm.type("9")
    assert dialog.outcome.body.text() == "Ann: without Swift"
    gm.press("Return")
    assert held(gm["Ann"]) == {}


def blur(gm):
    card = next(card.id for card in gm.state.cards.values() if card.name == "Blur")
    return gm.model.rules.declaration_type(id="", who=gm["Ann"].id, action="power", card=card)


@pytest.mark.parametrize("game", GAMES)
def test_a_free_roll(gm, game):
    gm.load(GAMES[game])
    order(gm, "roll 1d6+100")
    other = 1 if "A roll of 101" not in gm.log() else 2
    correct(gm, "A roll of")
    roll(gm, other)
    assert f"A roll of {100 + other}" in gm.log()


def test_adjusting_the_present_takes_a_condition_off_a_fighter(gm):
    gm.load(FORGED)
    ask_dice(gm)
    roll(gm, 2)
    dialog = correct(gm, "Ann hits Ogre")
    pick(gm, dialog.fields.verdict.to, "Ben")
    assert "with Dazed (to the end of round 2)" in dialog.outcome.body.text()
    assert not dialog.unadjustable.isVisible()
    gm.click(gm.button("Only adjust the present"))
    assert (held(gm["Ogre"]), held(gm["Ben"])) == ({}, {"Dazed": 1})
    assert {"Ogre: Dazed ends", "Ben: Dazed is applied"} <= set(gm.log())


def test_adjusting_the_present_changes_a_condition_of_a_zone(gm):
    gm.load(FORGED)
    ask_dice(gm, "Ann Fumes Ogre")
    roll(gm, 1)
    dialog = correct(gm, "Yard: Smoke")
    gm.type("3")
    assert dialog.outcome.body.text() == "Yard: Smoke 1 → Smoke 3"
    gm.click(gm.button("Only adjust the present"))
    assert held(yard(gm)) == {"Smoke": 3}


def test_adjusting_the_present_says_that_it_cannot_remove_a_summons(gm):
    gm.load(FORGED)
    order(gm, "Ann Deploy Ann")
    ask_dice(gm, "Ogre melee Ann")
    roll(gm, 2)
    gm.press("Space")
    dialog = correct(gm, "Ogre hits Ann")
    gm.click(dialog.fields.verdict.amount)
    gm.type("20")
    assert "Turret 1 is not in the fight" in dialog.outcome.body.text()
    assert "Turret 1" in gm.texts(dialog.unadjustable)
