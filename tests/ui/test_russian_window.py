"""The window's Russian says what a GM would say, and fits where it is drawn."""

import pytest

from tracker.engine.edits import SetValue
from ui.games.masquerade.certificate import edit_certificate
from ui.panels import meters


def begin(gm, game):
    gm.start(language="ru")
    gm.load(game)


def put(gm, name, field, value):
    assert gm.model.do([SetValue(subject=gm[name].id, field=field, value=value)])
    gm.settle()


@pytest.mark.parametrize(("game", "name"), [("forged", "Искра"), ("masquerade", "Рита")])
def test_the_heading_of_the_damage_form(gm, game, name):
    begin(gm, game)
    gm.click(gm.row(name))
    gm.press("D")
    assert f"Урон: {name}" in gm.texts()


def test_the_heading_follows_the_effect(gm):
    begin(gm, "forged")
    gm.click(gm.row("Искра"))
    gm.press("D", "Tab", "Down")
    assert "Лечение: Искра" in gm.texts()


@pytest.mark.parametrize(
    ("field", "value", "text"),
    [
        ("overheat", 7, "7 в следующий ход, 28 до остывания"),
        ("overheat", 15, "15 в следующий ход, 120 до остывания"),
        ("hp", 0, "очнётся при 4 ОЗ"),
    ],
)
def test_a_meter_shows_its_whole_text(gm, monkeypatch, field, value, text):
    begin(gm, "forged")
    gm.click(gm.row("Искра"))
    put(gm, "Искра", field, value)
    spare = []

    def write(painter, theme, rect, words, colour="text", size=12, **style):
        if text in words:
            spare.append(rect.width() - theme.metrics(size).horizontalAdvance(words))
        return real(painter, theme, rect, words, colour, size, **style)

    meters._render.cache_clear()
    real = meters.write
    monkeypatch.setattr(meters, "write", write)
    gm.window.grab()
    assert spare
    assert min(spare) >= 0


def test_the_badge_of_the_unconscious(gm):
    begin(gm, "forged")
    put(gm, "Болт", "hp", 0)
    assert [badge.text for badge in gm.model.status(gm["Болт"]).badges] == ["очнётся при 6 ОЗ"]


def test_equal_initiatives_act_at_once(gm):
    begin(gm, "masquerade")
    assert gm.model.rules.lanes(gm.state)[0].title == "Ход 1 · 8 · одновременно"


@pytest.mark.parametrize(("game", "entry"), [("forged", "Growth…"), ("masquerade", "Healing and Downtime…")])
def test_undo_beside_close_is_not_taken_for_cancel(gm, game, entry):
    begin(gm, game)
    gm.menu("End the Fight")
    gm.menu(entry)
    assert gm.button("Отменить последнее").window() is gm.button("Закрыть").window()


def test_the_seed_of_a_forecast(gm):
    begin(gm, "forged")
    gm.menu("Forecast…")
    assert "Номер серии" in gm.texts(gm.dialog())
    gm.dialog().reject()


def test_a_member_is_retired_and_brought_back(gm):
    begin(gm, "forged")
    gm.menu("End the Fight")
    gm.click(gm.button("Что сохранится…"))
    gm.type("Saga")
    gm.click(gm.button("Записать"))
    gm.menu("Campaigns and the Next Fight…")
    gm.dialog().page.view.step(1)
    gm.click(gm.button("Вывести из игры"))
    assert gm.button("Вернуть в игру").isEnabled()


def test_the_certificate(gm):
    begin(gm, "masquerade")
    editor = edit_certificate(gm.window, gm.model, None, print)
    assert editor.magazine.text() == "не учитывать"
    assert editor.wound.itemText(editor.wound.findData("claws")) == "когти и клыки (по виду существа)"
