"""Odds in a drag, the charts and the forecast, in the window."""

import multiprocessing
import subprocess
import sys

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from tests.odds.staging import script
from tracker.engine.dice import Dice
from tracker.engine.rounds import EndFight
from tracker.odds.workers import MAX_FIGHTS, Forecast
from ui.panels.preview_tip import PreviewTip


def tip(gm):
    return gm.window.findChild(PreviewTip).text()


def hurt(gm, name, amount):
    gm.model.do([gm.model.rules.harm((gm[name].id,), Dice(bonus=amount))])


def charts(gm, which=0):
    from ui.features.odds.charts.panel import Charts

    gm.press("F6")
    panel = gm.window.findChild(Charts)
    panel.choice.setCurrentIndex(which)
    gm.settle()
    return panel


def bars(chart):
    return next(item.opts for item in chart.plot.items if "height" in getattr(item, "opts", {}))


def forecast(gm, fights):
    gm.press("F5")
    dialog = gm.dialog()
    dialog.fights.setValue(fights)
    dialog.seed.setValue(1)
    gm.press("Return")
    return dialog


def cells(dialog, name):
    return next([cell.text for cell in row[1:]] for row in dialog.table.cells if row[0].text == name)


def test_a_drag_counts_what_is_already_declared(gm):
    gm.click(gm.row("Bolt"))
    gm.drag(gm.card("Melee Attack"), gm.token("Cutter 1"))
    gm.lift(gm.card("Melee Attack"))
    gm.move(gm.token("Cutter 2"))
    assert "0% to fell" in tip(gm)
    gm.move(gm.token("Cutter 1"))
    assert "with 1 play already declared: damage 4–8<br>sure hit · 69% to kill" in tip(gm)
    gm.drop(gm.token("Cutter 1"))


def test_a_burst_has_one_line_for_each_victim(gm):
    gm.load("masquerade")
    gm.click(gm.row("Lev"))
    gm.lift(gm.card("Rifle: burst"))
    gm.move(gm.token("Thug 2"))
    victims = [line for line in tip(gm).split("<br>") if "to hit" in line]
    assert [line.partition(":")[0] for line in victims] == ["Thug 2", "Vasya", "Dukt", "Thug 1"]
    assert victims[0].endswith("50% to hit · 50% to fell")
    assert tip(gm).count("Dukt") == 1
    gm.drop(gm.token("Thug 2"))


def test_neither_the_start_nor_a_drag_loads_the_chart_libraries(gm):
    program = (
        "import sys\n"
        "from ui.application import Program, new_application\n"
        "application = new_application()\n"
        "model = Program(application).window.model\n"
        "model.aiming.pick(model.rules.offers(model.state, model.fighter)[0].draft)\n"
        "model.aiming.cycle(1)\n"
        "print(model.aiming.preview.lines[-1], {'numpy', 'pyqtgraph'} & set(sys.modules), flush=True)\n"
        "import os; os._exit(0)\n"
    )
    gm.quit()
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    assert printed == "sure hit · 0% to fell set()\n"


def test_a_click_on_a_fall_shows_that_moment(gm, qtbot):
    chart = charts(gm).chart
    hurt(gm, "Awl", 5)
    hurt(gm, "Awl", 7)
    hurt(gm, "Bolt", 1)
    qtbot.waitUntil(lambda: "falls" in chart.note.text())
    assert "trauma" in chart.note.text()

    def click(time, row):
        spot = chart.plot.getViewBox().mapViewToScene(QPointF(time, row + 0.5))
        gm.click(chart.view.mapToGlobal(chart.view.mapFromScene(spot)))

    click(0.48, 1)
    assert (gm.model.past, gm["Awl"].state, gm["Bolt"].hp) == (2, "unconscious", 16)
    click(0.4, 4)
    assert (gm.model.past, gm["Awl"].hp) == (1, 7)
    click(0.9, 0)
    assert gm.model.past is None


def test_the_damage_chart_follows_the_fight_and_its_undo(gm, qtbot):
    chart = charts(gm, 1).chart
    assert chart.note.text() == "Nobody has been hurt yet."
    hurt(gm, "Awl", 5)
    qtbot.waitUntil(chart.view.isVisible)
    assert bars(chart)["x1"][:3] == [0, -5, 0]
    gm.press("Ctrl+Z")
    qtbot.waitUntil(chart.view.isHidden)


def test_the_distribution_follows_the_card_being_aimed(gm, qtbot):
    chart = charts(gm, 2).chart
    gm.click(gm.row("Spark"))
    gm.lift(gm.card("Boost"))
    gm.move(gm.token("Cutter 2"))
    qtbot.waitUntil(lambda: chart.title == "Spark: Boost → Cutter 2")
    assert (bars(chart)["x"], bars(chart)["height"]) == ([3, 4, 5, 6], [1 / 8, 3 / 8, 3 / 8, 1 / 8])
    gm.drop(gm.token("Cutter 2"))


@pytest.mark.parametrize("which", range(3))
def test_each_chart_saves_as_png(gm, tmp_path, which):
    hurt(gm, "Awl", 5)
    panel = charts(gm, which)
    gm.click(gm.button("PNG…"))
    dialog = gm.window.findChild(QFileDialog)
    dialog.setDirectory(str(tmp_path))
    dialog.accept()
    image = QImage(str(tmp_path / f"{panel.chart.name}.png"))
    colours = {image.pixelColor(x, y).name() for x in range(0, image.width(), 3) for y in range(0, image.height(), 3)}
    assert gm.model.theme.hex(("panel", "fallen", "resource")[which]) in colours
    assert len(colours) > 10


def test_the_charts_take_an_empty_fight_and_names_that_look_like_markup(gm):
    for text in ('rules = "masquerade"', script("forged", {"A<b>x</b>": {}})):
        gm.load(text)
        for which in (2, 1, 0):
            chart = charts(gm, which).chart
            assert "<b>" not in chart.note.text()
            assert chart.note.text()


def test_the_forecast_compares_one_enemy_more_and_fewer_and_leaves_the_fight_alone(gm, qtbot):
    rat = {"max_hp": 5, "ap": 1, "regenerates": False}
    gm.load(script("forged", {"A1": {"max_hp": 14, "ap": 2}, "B1": rat, "B2": rat}))
    state, steps = gm.state, len(gm.model.session.history.steps)
    dialog = forecast(gm, 40)
    gm.click(gm.button("One enemy more"))
    gm.click(gm.button("One enemy fewer"))
    qtbot.waitUntil(lambda: not dialog.running, timeout=60_000)

    assert cells(dialog, "Chance to win") == ["As it stands", "Without B1", "One more B1"]
    assert cells(dialog, "Fights played") == ["40"] * 3
    now, fewer, more = (int(text.partition("%")[0]) for text in cells(dialog, "A"))
    assert fewer >= now > more
    won = Forecast(gm.model.rules, state, 40, dialog.seed.value()).finish().wins["s1"]
    assert now == round(100 * won / 40)
    assert [bool(text) for text in cells(dialog, "B1")] == [True, False, True]
    assert any("Real players choose better" in text for text in gm.texts(dialog))
    assert (gm.state, len(gm.model.session.history.steps)) == (state, steps)

    hurt(gm, "A1", 1)
    assert "The fight has changed since this forecast." in gm.texts(dialog)


@pytest.mark.parametrize("way", ["cancel", "escape", "quit"])
def test_no_worker_outlasts_the_forecast(gm, qtbot, way):
    dialog = forecast(gm, MAX_FIGHTS)
    qtbot.waitUntil(lambda: dialog.progress.value() > 0, timeout=60_000)
    assert multiprocessing.active_children()
    if way == "cancel":
        gm.click(gm.button("Cancel"))
        assert 0 < int(cells(dialog, "Fights played")[0]) < MAX_FIGHTS
    elif way == "escape":
        gm.press("Escape")
    else:
        gm.window.close()
    assert not multiprocessing.active_children()


def test_a_fight_that_is_over_has_no_forecast(gm):
    gm.model.do([EndFight()])
    gm.press("F5")
    assert "The fight is over, so there is nothing to forecast." in gm.texts(gm.dialog())
    assert not gm.button("One enemy more").isEnabled()


def test_the_distribution_starts_with_an_enemy_in_reach(gm, qtbot):
    chart = charts(gm, 2).chart
    assert chart.title == "Bolt: Melee Attack → Cutter 1"
    gm.click(gm.row("Cutter 2"))
    qtbot.waitUntil(lambda: chart.title.startswith("Cutter 2: "))
    assert "played anyway" not in chart.note.text()


def test_the_dead_are_not_offered_for_comparing(gm):
    hurt(gm, "Cutter 1", 6)
    enemy = forecast(gm, 1).enemy
    assert [enemy.itemText(index) for index in range(3)] == ["Overseer", "Cutter 2", "Cutter 3"]
    gm.press("Escape")


@pytest.mark.parametrize(("game", "hurt"), [("forged", {"hp": 1}), ("masquerade", {"wounds": {"light": 5}})])
def test_one_who_enters_hurt_is_not_drawn_as_whole(gm, game, hurt):
    gm.load(script(game, {"A1": {}, "B1": hurt}))
    whole, low = (item.yData[0] % 1 for item in charts(gm).chart.plot.items if hasattr(item, "yData"))
    assert low > whole + 0.4


def test_a_saved_chart_does_not_ask_to_be_clicked(gm):
    chart = charts(gm).chart
    picture = chart.png()
    assert chart.note.text() == "Click to see that moment."
    chart.note.clear()
    assert chart.png() == picture
