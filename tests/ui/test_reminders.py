"""A reminder comes up at its moment, blocks nothing, and stays until the GM ticks it off."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.ui.last_word import FORGED, GAMES, ask_dice, correct, lost, order, pick, roll
from tracker.engine.edits import SetTag

HOOK = "Hook: <b>Drops</b> & swears"


@pytest.fixture(params=GAMES)
def game(gm, request):
    gm.load(GAMES[request.param])
    return request.param


def listed(gm):
    strip = gm.window.banners.strips.get("reminders")
    return strip.text.text().splitlines()[1:] if strip and strip.isVisible() else []


def hook(gm):
    ask_dice(gm, "Ann Hook Ogre")
    roll(gm, 2)


def test_it_shows_beside_the_dice_and_then_stands_until_it_is_ticked_off(gm, game):
    ask_dice(gm, "Ann Hook Ogre")
    assert "Reminder: <b>Drops</b> & swears" in gm.texts(gm.window.tray.questions)
    assert listed(gm) == []
    roll(gm, 2)
    (line,) = listed(gm)
    assert line.startswith("Ann")
    assert line.endswith(HOOK)
    assert gm.window.banners.strips["reminders"].text.textFormat() == Qt.TextFormat.PlainText
    order(gm, "Ben -1")
    assert listed(gm) == [line]
    gm.press("F4")
    assert listed(gm) == []


def test_it_follows_undo_and_redo(gm, game):
    hook(gm)
    gm.press("Ctrl+Z")
    assert listed(gm) == []
    gm.press("Ctrl+Y")
    gm.click(gm.button("Done · F4"))
    order(gm, "Ben -1")
    gm.press("Ctrl+Z")
    assert listed(gm) == []
    gm.press("Ctrl+Z", "Ctrl+Y")
    assert len(listed(gm)) == 1


def test_reminders_and_ticks_outlive_a_change_of_theme(gm, game):
    hook(gm)
    shown = listed(gm)
    gm.menu("Light Theme")
    assert listed(gm) == shown != []
    gm.press("F4")
    gm.menu("Light Theme")
    assert listed(gm) == []


def test_a_tick_outlives_a_correction(gm, game):
    hook(gm)
    gm.press("F4")
    gm.click(correct(gm, "Ann hits Ogre").fields.verdict.amount)
    gm.press("4", "Return")
    assert (lost(gm)[2], listed(gm)) == (4, [])


def test_it_follows_a_correction_that_leaves_later_steps_as_they_were(gm):
    gm.load(FORGED)
    hook(gm)
    order(gm, "roll 1d6")
    pick(gm, correct(gm, "Ann hits Ogre").fields.targets[0][1], "Ben")
    gm.click(gm.button("Accept"))
    assert listed(gm) == [f"Ann → Ben · {HOOK}"]


def test_flavour_never_comes_up(gm, game):
    ask_dice(gm, "Ann Glare Ogre" if game == "forged" else "Ann Club Ogre")
    assert not any("nasty" in text for text in gm.texts(gm.window.tray))
    roll(gm, 2)
    assert listed(gm) == []


def test_rolling_out_stops_for_it_and_then_goes_on(gm, game):
    order(gm, "Ben attack Ogre" if game == "masquerade" else "Ben melee Ogre")
    order(gm, "Ann Hook Ogre")
    gm.press("Ctrl+Return")
    assert len(listed(gm)) == 1
    assert not any(text.startswith("Ben") for text in gm.log())
    gm.press("Ctrl+Return")
    assert any(text.startswith("Ben") for text in gm.log())
    assert len(listed(gm)) == 1


def test_those_of_several_steps_are_listed_together_with_one_line_for_a_card(gm):
    gm.load(FORGED)
    gm.model.do([SetTag(who=gm[name].id, text="Leak") for name in ("Ben", "Ogre")])
    hook(gm)
    gm.press("Space")
    assert listed(gm) == [f"Ann → Ogre · {HOOK}", "Ben ×2, Ogre ×2 · Leak: Leaves a puddle"]


def test_one_key_ticks_off_only_those_that_it_shows(gm):
    cards = ", ".join(f'{{ name = "C{number}", cost = 0, text = "Do {number}" }}' for number in range(7))
    names = [f"C{number}" for number in range(7)]
    fighter = f'{{ name = "Ann", side = "a", max_hp = 9, ap = 9, cards = {names} }}'
    gm.load(f'rules = "forged"\ncards = [{cards}]\nfighters = [{fighter}]')
    for name in names:
        order(gm, f"Ann {name} self")
    gm.press("Space")
    assert listed(gm)[4:] == ["Ann · C6: Do 6", "and 2 more"]
    gm.press("F4")
    assert listed(gm) == ["Ann · C0: Do 0", "Ann · C1: Do 1"]


def test_a_text_that_is_only_description_is_made_flavour(gm, game):
    hook(gm)
    gm.click(gm.button("Only flavour…"))
    menu = QApplication.activePopupWidget()
    gm.click(menu.mapToGlobal(menu.actionGeometry(menu.actions()[0]).center()))
    card = next(card for card in gm.state.cards.values() if card.name == "Hook")
    assert (card.text, card.flavour, listed(gm)) == ("", "<b>Drops</b> & swears", [])


@pytest.mark.parametrize(("later", "count"), [("", 1), ("[[rounds]]\nplays = []\n", 0)])
def test_a_fight_that_is_opened_shows_only_those_of_its_latest_result(gm, later, count):
    gm.load(FORGED + '[[rounds]]\nplays = [{ who = "Ann", card = "Hook", target = "Ogre", rolls = [2] }]\n' + later)
    assert len(listed(gm)) == count
    gm.load(FORGED)
    assert listed(gm) == []
