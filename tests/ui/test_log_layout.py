"""How the log lays its lines out. It scrolls by lines, and stops when the first is at the top."""

import pytest

from tests.benchmarks.playing import fight
from tracker.engine.lines import Detail, Line, Span
from ui.features.files import menu as files
from ui.panels.log_text import laid_out


def assert_it_scrolls_just_to_the_first_line(gm):
    log = gm.window.log
    bar = log.verticalScrollBar()
    bar.setValue(bar.minimum())
    assert log.visible()[0][0] <= 1  # the first line may be a heading that takes no room
    assert log.visible()[0][1].top() == 0
    bar.setValue(bar.minimum() + 1)
    assert log.visible()[-1][1].bottom() == log.viewport().height() - 1


@pytest.mark.parametrize(("width", "height"), [(200, 700), (500, 700), (292, 520)])
def test_it_follows_the_size_of_the_panel(gm, width, height):
    files.begin(gm.window, fight(10, steps=30))
    gm.settle()
    gm.window.resize(1366, height)
    gm.window.roster.parentWidget().setSizes([292, 1050 - width, width])
    gm.activate(gm.window)
    assert_it_scrolls_just_to_the_first_line(gm)


def test_it_follows_another_fight(gm):
    for conditions in (True, False):
        files.begin(gm.window, fight(10, steps=30, conditions=conditions))
        gm.settle()
        assert_it_scrolls_just_to_the_first_line(gm)


def test_a_name_stays_text_and_is_bold_to_its_end_after_an_emoji(gm):
    line = Line((Span("🐺 "), Span("<b>Вожак</b>", strong=True), Span(" falls")), (Detail("3 → 0", ()),))
    layout = laid_out(line, "", gm.model.theme, 300).layout
    assert layout.text() == "🐺 <b>Вожак</b> falls\N{LINE SEPARATOR}3 → 0"
    assert [(run.start, run.length) for run in layout.formats() if run.format.font().bold()] == [(3, 12)]


def test_a_word_wider_than_the_log_wraps(gm):
    layout = laid_out(Line((Span("W" * 60),)), "GM", gm.model.theme, 150).layout
    assert layout.lineCount() > 3
    assert all(layout.lineAt(number).naturalTextWidth() <= 150 for number in range(layout.lineCount()))
