"""The players' screen and the report dialog, with players on both sides of the shoot-out."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.ui.real_fights import open_at
from tests.ui.test_players import cards, look, open_screen
from tests.ui.test_reports import choose
from tracker.engine.edits import SetValue
from tracker.engine.state import ordered


@pytest.fixture
def rivals(gm, tmp_path):
    open_at(gm, tmp_path, "shoot-out", 14)
    gm.model.do([SetValue(subject=ordered(gm.state.sides)[1].id, field="players", value=True)])
    return gm


def shows_numbers(gm, screen):
    gm.settle()
    return {fighter.view.own for fighter in screen.stage.model.roster()}


def test_no_pixel_changes_with_a_secret_of_either_side(rivals):
    gm, screen = rivals, open_screen(rivals)
    before = look(gm, screen)
    assert (len(cards(screen.stage.party)), len(cards(screen.stage.others))) == (6, 6)
    for name in ("Шериф Громов", "Охотник Матвей"):
        gm.model.do([SetValue(subject=gm[name].id, field="willpower", value=9)])
        assert gm[name].willpower == 9
        assert look(gm, screen) == before


def test_the_banner_tells_the_mode_and_switches_it(rivals):
    gm, screen = rivals, open_screen(rivals)
    assert any(text.startswith("Player against player: Отряд, Тореадоры.") for text in gm.texts())
    gm.click(gm.button("They Are Allies"))
    assert shows_numbers(gm, screen) == {True}
    gm.click(gm.button("They Are Rivals"))
    assert shows_numbers(gm, screen) == {False}
    gm.press("Ctrl+Z")
    assert shows_numbers(gm, screen) == {True, False}
    assert not any(text.startswith("Player against") for text in gm.texts())


def test_a_report_starts_as_public_whoever_the_last_was_for(rivals):
    gm = rivals
    for reader, blood in (("The GM", 8), ("Side: Отряд", 6), ("Волк", 1)):
        gm.press("Ctrl+R")
        choose(gm, gm.dialog().readers, reader)
        gm.click(gm.button("Copy"))
        assert QApplication.clipboard().text().count("Blood:") == blood
        gm.press("Ctrl+R", "Return")
        assert "Шериф Громов: healthy" in QApplication.clipboard().text()
        assert "Blood:" not in QApplication.clipboard().text()
