"""Copies share a row when the roster runs out of room, the dead shrink, and nothing is cut that could wrap."""

from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.ui.crowds import gang, watch_cuts
from tests.ui.last_word import order
from tests.ui.real_fights import INPUTS
from tracker.engine.copies import spans
from tracker.engine.edits import RemoveFighter, SetValue
from tracker.storage.encounter import decode
from ui.features.files import menu as files
from ui.panels import roster as roster_module
from ui.panels.roster_copies import CellsRow, CopiesRow, StatesRow

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def gm(gm):
    gm.load(gang(9))
    return gm


def shown(gm, kind):
    """The rows of this kind, as they were last painted."""
    gm.settle()
    return [look for _row, look in sorted(gm.window.roster._delegate.painted.items()) if isinstance(look, kind)]


def cells(gm):
    return {cell.number: cell for row in shown(gm, CellsRow) for cell in row.cells}


def heading(gm, x=120):
    roster = gm.window.roster
    row = next(number for number, item in enumerate(roster._rows.items) if item.kind in ("folded", "unfolded"))
    return roster.viewport().mapToGlobal(QPoint(x, roster.visualRect(roster.model().index(row)).center().y()))


def selected(gm):
    return sorted(map(gm.state.name_of, gm.model.selection))


def row_height(gm, name):
    roster = gm.window.roster
    return roster.visualRect(roster.indexAt(roster.viewport().mapFromGlobal(gm.row(name)))).height()


def kill(gm, name):
    gm.model.require([SetValue(subject=gm[name].id, field="state", value="dead")])
    gm.settle()


@pytest.mark.parametrize("rules", ["forged", "masquerade"])
def test_copies_fold_only_when_the_roster_is_out_of_room(gm, rules):
    gm.load(gang(6, rules))
    assert shown(gm, CopiesRow) == []
    assert gm.window.roster.verticalScrollBar().maximum() == 0
    gm.load(gang(9, rules))
    assert [(row.name, row.numbers) for row in shown(gm, CopiesRow)] == [("Cutter", "1–9")]
    assert list(cells(gm)) == list(range(1, 10))
    assert gm.window.roster.verticalScrollBar().maximum() == 0


def test_a_folded_row_shows_each_copys_health_state_and_declaration(gm):
    for text in ("Cutter 2 -3", "Cutter 3 melee Bolt", "Cutter 4-6 stunned", "Cutter 7 -8"):
        order(gm, text)
    kill(gm, "Cutter 9")
    assert [cell.left for cell in cells(gm).values()] == ["8", "5", "8", "8", "8", "8", "0", "8", ""]
    assert [number for number, cell in cells(gm).items() if cell.declared] == [3]
    assert [cells(gm)[number].standing for number in (7, 8, 9)] == ["down", "up", "dead"]
    assert shown(gm, StatesRow)[0].states[0].text == "#4–6: Stunned"
    assert shown(gm, CopiesRow)[0].note == "7 of 9 stand"


def test_a_copy_is_selected_and_aimed_at_without_unfolding(gm):
    gm.click(gm.row("Cutter 7"))
    gm.click(gm.row("Cutter 2"), CTRL)
    assert selected(gm) == ["Cutter 2", "Cutter 7"]
    gm.click(gm.row("Bolt"))
    gm.lift(gm.card("Melee Attack"))
    gm.move(gm.row("Cutter 8"))
    assert cells(gm)[8].aim == "target"
    assert "risk" in [segment.fill for segment in cells(gm)[8].bar.segments]
    gm.drop(gm.row("Cutter 8"))
    assert [each.target for each in gm.state.declarations.values()] == [gm["Cutter 8"].id]
    roster = gm.window.roster
    assert (
        roster.target_at(roster.viewport().mapToGlobal(roster.bar_rect(gm["Cutter 4"].id).center()))
        == gm["Cutter 4"].id
    )


def test_the_heading_selects_all_the_living(gm):
    kill(gm, "Cutter 2")
    gm.click(heading(gm))
    assert selected(gm) == [f"Cutter {number}" for number in (1, 3, 4, 5, 6, 7, 8, 9)]
    gm.click(heading(gm), CTRL)
    assert selected(gm) == []


def test_arrows_and_shift_follow_the_order_that_is_shown(gm):
    gm.click(gm.row("Cutter 1"))
    gm.press("Down", "Shift+Down")
    assert selected(gm) == ["Cutter 2", "Cutter 3"]
    gm.click(gm.row("Cutter 8"))
    gm.click(gm.row("Boss"), SHIFT)
    assert selected(gm) == ["Boss", "Cutter 8", "Cutter 9"]


def test_copies_unfold_by_mouse_and_by_key(gm):
    gm.click(heading(gm, x=10))
    assert (cells(gm), selected(gm)) == ({}, ["Bolt"])
    gm.click(gm.row("Cutter 2"))
    gm.press("F")
    assert len(cells(gm)) == 9
    gm.press("А")  # the same key under a Russian layout
    assert cells(gm) == {}
    gm.double_click(heading(gm))
    assert len(cells(gm)) == 9


def test_a_few_copies_fold_on_request_and_leave_no_heading_behind(gm):
    gm.load(gang(2))
    gm.click(gm.row("Cutter 2"))
    gm.press("F")
    assert list(cells(gm)) == [1, 2]
    gm.press("F")
    assert shown(gm, CopiesRow) == []


def test_the_dead_shrink_and_undo_restores_them(gm):
    full = row_height(gm, "Boss")
    kill(gm, "Boss")
    assert row_height(gm, "Boss") <= full / 2
    gm.press("Ctrl+Z")
    assert row_height(gm, "Boss") == full


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("fight", ["shoot-out", "campaign-fight"])
def test_no_name_or_badge_of_the_real_fights_is_cut(gm, monkeypatch, language, fight):
    gm.start(language=language)
    files.begin(gm.window, decode((Path(__file__).parents[1] / "inputs" / f"{fight}.encounter").read_text("utf-8")))
    gm.settle()
    roster, cut = gm.window.roster, watch_cuts(monkeypatch)
    roster_module._render.cache_clear()
    for value in (0, roster.verticalScrollBar().maximum()):
        roster.verticalScrollBar().setValue(value)
        roster.grab()
    assert cut == set()


def test_no_row_is_left_stale_by_painting_only_what_changed(gm):
    random, roster = Random(1), gm.window.roster
    for _step in range(40):
        name = random.choice(gm.model.roster()).name
        random.choice(
            [
                lambda name: gm.model.do([SetValue(subject=gm[name].id, field="overheat", value=random.randrange(3))]),
                lambda name: gm.model.do([SetValue(subject=gm[name].id, field="name", value=f"Cutter {len(name)}")]),
                lambda name: gm.model.do([RemoveFighter(who=gm[name].id)]),
                lambda name: gm.model.select([gm[name].id]),
                lambda name: gm.press("1"),
                lambda name: gm.press("1", "Return"),
                lambda name: gm.press("F"),
                lambda name: gm.press("Ctrl+Z"),
            ]
        )(name)  # fmt: skip
        gm.settle()
        on_screen = dict(roster._delegate.painted)
        roster._looks.forget(set(gm.state.fighters))
        roster._looks.follow_attention()
        roster._delegate.painted.clear()
        roster.viewport().repaint()
        assert roster._delegate.painted
        assert roster._delegate.painted.items() <= on_screen.items()


def test_numbers_are_named_in_spans():
    assert spans([9, 1, 2, 3, 5, 6, 3]) == "1–3, 5, 6, 9"


def test_copies_fold_when_lines_of_conditions_would_push_the_last_row_out(gm):
    gm.load((INPUTS / "campaign-fight.toml").read_text("utf-8"))
    assert gm.row("Клещ 1").y() == gm.row("Клещ 4").y()
    assert gm.window.roster.verticalScrollBar().maximum() == 0
