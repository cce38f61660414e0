from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QWidget

from tests.fights import GAMES, random_action
from tests.players.playing import replan
from tests.ui.test_orders import order
from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, SetValue, add_copies
from tracker.engine.state import Place, ordered
from ui.features.players.menu import OpenScreen
from ui.features.timer.countdown import Countdown


def open_screen(gm):
    gm.press("F11")
    screen = gm.window.kept[OpenScreen].screen
    QTest.qWaitForWindowExposed(screen)
    gm.activate(gm.window)
    return screen


def look(gm, screen):
    """Its pixels, and all that a tooltip or a screen reader could tell."""
    gm.settle()
    countdown = gm.window.kept[Countdown]
    countdown.reset(countdown.who, 10)
    widgets = [widget for widget in screen.findChildren(QWidget) if widget.isVisible()]
    words = sorted((widget.accessibleName(), widget.accessibleDescription(), widget.toolTip()) for widget in widgets)
    return screen.grab().toImage(), words


def hurt(gm, name, amount):
    gm.click(gm.row(name))
    gm.press("D", amount, "Return")


@pytest.mark.parametrize("game", GAMES)
def test_no_pixel_changes_with_a_hidden_fighter_or_an_enemy_s_plans(gm, game):
    gm.load(game)
    screen, random, session = open_screen(gm), Random(4), gm.model.session
    session.random = Random(4)
    secret, foe = ordered(gm.state.fighters)[4:6]
    with_it = look(gm, screen)
    gm.model.do([SetValue(subject=secret.id, field="hidden", value=True)])
    assert look(gm, screen) != with_it
    for _stretch in range(3):
        for _action in range(8):
            random_action(session, random)
        gm.model.cancel_questions()
        before = look(gm, screen)
        for who in (secret, foe, secret, foe):
            replan(session, random, who)
        zone = random.choice(ordered(gm.state.zones))
        assert gm.model.do(
            [
                SetValue(subject=secret.id, field="name", value=f"Prince of the {zone.name}"),
                SetValue(subject=foe.id, field="notes", value=f"Runs to the {zone.name}"),
                MoveToken(who=secret.id, place=Place(zone.id)),
            ]
        )
        assert look(gm, screen) == before


def test_it_follows_the_fight_and_keeps_to_the_present(gm):
    screen = open_screen(gm)
    hurt(gm, "Cutter 1", "2")
    assert "Cutter 1: Patrol, hurt, Yard" in screen.stage.others.accessibleDescription()
    hurt(gm, "Bolt", "7")
    assert screen.stage.news.lines[-1].text == "Bolt takes 7 damage"
    present = look(gm, screen)
    gm.model.show_past(1)
    assert gm["Bolt"].hp == 16
    assert look(gm, screen) == present


@pytest.mark.parametrize("name", ["Bolt", "Cutter 1"])
def test_a_token_is_redrawn_when_its_fighter_falls_and_the_map_keeps_its_zoom(gm, name):
    screen = open_screen(gm)
    gm.settle()
    canvas = screen.stage.map
    canvas.zoom_by(1.5, QPointF())
    zoom, before = canvas.zoom, canvas.tokens[gm[name].id].pixmap().toImage()
    assert gm.model.do([gm.model.rules.harm((gm[name].id,), Dice(bonus=gm[name].hp))])
    gm.settle()
    assert canvas.tokens[gm[name].id].pixmap().toImage() != before
    assert canvas.zoom == zoom


def test_the_timer_runs_for_the_party_and_stands_still_for_anybody_else(gm):
    screen = open_screen(gm)
    assert not screen.stage.dial.isVisible()
    gm.load("masquerade")
    countdown = gm.window.kept[Countdown]
    countdown.set_paused(False)
    countdown.spend(countdown.left_ms - 3900)
    assert screen.stage.dial.isVisible()
    assert screen.stage.dial.accessibleName() == "Timer: 4, Rita"
    gm.model.do(
        [SetValue(subject=gm["Gunman"].id, field=k, value=v) for k, v in (("hidden", True), ("initiative", 12))]
    )
    gm.settle()
    countdown.set_paused(False)
    countdown.spend(4000)
    assert countdown.who == gm["Gunman"].id
    assert screen.stage.dial.accessibleName() == "Timer: 10, timer waits"


def test_a_frozen_screen_shows_nothing_new_until_it_is_released(gm):
    screen = open_screen(gm)
    before = look(gm, screen)
    gm.press("Shift+F11")
    hurt(gm, "Bolt", "7")
    assert look(gm, screen) == before
    gm.click(gm.button("Unfreeze"))
    assert look(gm, screen) != before


def test_it_goes_full_screen_on_the_chosen_display_and_grows_with_it(gm):
    screen = open_screen(gm)
    small = screen.stage.model.theme.scale
    menu = next(each for each in gm.window.findChildren(QMenu) if each.title() == "Put the Players' Screen")
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    gm.activate(screen)
    assert screen.isFullScreen()
    assert screen.size() == screen.screen().size()
    assert screen.stage.model.theme.scale > small
    QTest.keyClick(screen, Qt.Key.Key_Escape)
    assert not screen.isFullScreen()


def test_it_outlives_a_change_of_theme_and_of_fight_and_closes_with_the_program(gm):
    screen = open_screen(gm)
    gm.menu("Light Theme")
    gm.load("masquerade")
    assert gm.window.kept[OpenScreen].screen is screen
    assert not screen.stage.model.theme.dark
    assert "Dukt" in screen.stage.others.accessibleDescription()
    kept = gm.window.kept
    gm.window.may_close.clear()
    gm.window.close()
    assert kept[OpenScreen].screen is None


def test_closing_it_unticks_the_menu_and_lifts_the_freeze(gm):
    screen = open_screen(gm)
    gm.press("Shift+F11")
    screen.close()
    gm.settle()
    assert not gm.window.menus["Players' Screen"].isChecked()
    assert not any("frozen" in text for text in gm.texts())


def test_a_large_party_fits_without_scrolling(gm):
    screen = open_screen(gm)
    gm.model.do(add_copies(gm.state, gm["Bolt"], 6))
    gm.settle()
    assert screen.stage.party.model().rowCount() == 11
    assert screen.stage.party.verticalScrollBar().maximum() == 0


def test_on_the_gm_s_own_display_it_opens_in_front(gm, qtbot):
    gm.press("F11")
    qtbot.waitUntil(gm.window.kept[OpenScreen].screen.isActiveWindow)


def test_its_timeline_gives_the_room_to_what_is_being_played(gm):
    gm.load("masquerade")
    screen = open_screen(gm)
    for text in ("Rita, Seamstress pass", "Kolya pass"):
        order(gm, text)
        if not gm.model.turn.waiting:
            gm.press("Space")
    gm.settle()
    texts = [[chip.text for chip in lane.chips] for lane, _rect in screen.stage.timeline.lanes]
    assert texts[:3] == [["", ""], ["passes"], ["declaring…", "declaring…"]]
