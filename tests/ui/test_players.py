from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QWidget

from tests.fights import GAMES, random_action
from tests.players.playing import replan
from tests.ui.real_fights import open_at
from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, SetTag, SetValue, add_copies
from tracker.engine.state import Place, ordered
from ui.features.players.menu import OpenScreen
from ui.features.players.poster import Poster
from ui.features.timer.countdown import Countdown
from ui.features.view.flashing import FlashSwitch
from ui.panels.fighter_card import look_of, width_for


def open_screen(gm, flashes=False):
    gm.window.kept[FlashSwitch].on = flashes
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


def cards(lineup):
    """What each card in full view says."""
    return [card.accessibleName() for card in lineup.cards.values() if lineup.rect().contains(card.geometry())]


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
    assert "Cutter 1: Patrol, hurt, Yard" in cards(screen.stage.others)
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
    assert any("Dukt" in card for card in cards(screen.stage.others))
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
    assert len(cards(screen.stage.party)) == 10


def test_on_the_gm_s_own_display_it_opens_in_front(gm, qtbot):
    gm.press("F11")
    qtbot.waitUntil(gm.window.kept[OpenScreen].screen.isActiveWindow)


@pytest.mark.parametrize("fight", ["campaign-fight", "shoot-out"])
def test_no_lane_is_clipped_at_any_moment_of_a_real_fight(gm, tmp_path, fight):
    open_at(gm, tmp_path, fight, 0)
    screen = open_screen(gm)
    for _step in range(50):
        gm.model.redo()
        gm.settle()
        timeline = screen.stage.timeline
        assert all(rect.right() < timeline.width() for _lane, rect in timeline.lanes)
        assert not any(
            unseen for (lane, _), unseen in zip(timeline.lanes, timeline.unseen, strict=True) if lane.when == "now"
        )


@pytest.mark.parametrize("copies", [7, 27])
def test_a_crowd_of_enemies_keeps_its_names_and_tags(gm, copies):
    screen = open_screen(gm)
    screen.resize(1366, 768)
    gm.model.do(add_copies(gm.state, gm["Cutter 1"], copies))
    gm.model.do([SetTag(who=gm["Cutter 2"].id, text="burning")])
    gm.settle()
    others, model = screen.stage.others, screen.stage.model
    assert len(cards(others)) == sum(fighter.side == gm["Cutter 1"].side for fighter in gm.state.fighters.values())
    assert others.plan.shape != "token"
    assert [pill.text for pill in look_of(model, model.state.fighters[gm["Cutter 2"].id]).pills] == ["burning"]
    for id_, rect in others.plan.cards.items():
        assert (
            width_for(look_of(model, model.state.fighters[id_]), others.plan.shape, others.plan.theme) <= rect.width()
        )


def test_with_no_map_the_sides_share_its_room(gm, tmp_path):
    open_at(gm, tmp_path, "shoot-out", 12)
    stage = open_screen(gm).stage
    assert not stage.map.isVisible()
    assert (len(cards(stage.party)), len(cards(stage.others))) == (6, 6)
    assert min(stage.party.width(), stage.others.width()) > 0.45 * stage.width()


def test_a_poster_shows_whether_it_is_put_up_before_or_after_the_screen_opens(gm):
    picture = QImage(29, 29, QImage.Format.Format_RGB32)
    picture.fill(QColor("magenta"))
    poster = gm.window.kept.ensure(Poster)
    poster.put(picture, "<b>table</b>")
    view = open_screen(gm).stage.poster
    assert view.accessibleName() == "<b>table</b>"
    assert view.grab().toImage().pixelColor(view.width() // 2, view.width() // 2) == QColor("magenta")
    poster.clear()
    gm.settle()
    assert not view.isVisible()
