"""The sheet's lists follow the selection, though only what differs is made anew."""

from PySide6.QtWidgets import QPushButton

from tests.ui.last_word import FORGED, MASQUERADE, order
from tests.ui.test_masquerade import click_in_sheet
from ui.games.masquerade.sheet import AbilitiesAndWeapons
from ui.panels.sheet import Sheet
from ui.widgets.basics import label


def abilities(gm):
    gm.load(MASQUERADE)
    gm.click(gm.row("Ann"))
    return gm.window.findChild(AbilitiesAndWeapons)


def test_a_rating_goes_to_the_fighter_for_whom_it_was_typed(gm):
    part = abilities(gm)
    for rating, following in (("3", "Ben"), ("2", "Ogre")):
        click_in_sheet(gm, part.ratings["brawl"])
        gm.press("Ctrl+A")
        gm.type(rating)
        gm.click(gm.row(following))
        assert part.ratings["brawl"].text() == "0"
    assert [gm[name].sheet.abilities.get("brawl") for name in ("Ann", "Ben", "Ogre")] == [3, 2, None]


def test_one_fighters_own_abilities_and_weapons_leave_with_it(gm):
    part = abilities(gm)
    own = {"Guns", "Hook", "Blur"}
    assert own <= set(gm.texts(part))
    gm.click(gm.row("Ben"))
    assert not own & set(gm.texts(part))
    assert "guns" not in part.ratings
    gm.click(gm.row("Ann"))
    assert own <= set(gm.texts(part))
    assert part.ratings["guns"].value() == 4


def test_the_conditions_on_a_sheet_come_and_go(gm):
    gm.load(FORGED)
    gm.click(gm.row("Ann"))
    sheet = gm.window.tabs.open(1)
    assert isinstance(sheet, Sheet)
    order(gm, "Ann Dazed")
    (remove,) = (button for button in sheet.findChildren(QPushButton) if button.accessibleName() == "Remove Dazed")
    click_in_sheet(gm, remove)
    assert not gm["Ann"].tags
    assert "Dazed" not in gm.texts(sheet)


def test_a_wrapping_label_measures_itself_again_in_another_font(gm):
    words = label("several words that wrap", wrap=True)
    words.ensurePolished()
    small = words.heightForWidth(80)
    words.setStyleSheet("font-size: 24px")
    assert words.heightForWidth(80) > small
