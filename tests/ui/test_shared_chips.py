"""Copies that make the same play share a chip when the timeline is short of room."""

import pytest

from tests.odds.staging import script
from tests.ui.real_fights import open_at
from tests.ui.test_players import open_screen
from tracker.engine.rounds import declare_commands
from ui.panels.chip_face import full_width
from ui.panels.lane_layout import MARGIN, Need, share_out
from ui.panels.map_arrows import arrows
from ui.widgets.theme import Theme

MAP = {"zones": ["Gate", "Yard"], "links": [["Gate", "Yard"]]}


def crowd(gm, count=40, card="melee", zone="Gate"):
    """Each of the rats has declared a card at A1."""
    rats = {f"Rat {number}": {"zone": zone} for number in range(1, count + 1)}
    gm.load(script("forged", {"A1": {"max_hp": 500}, "A2": {}, **rats}, **MAP))
    for name in rats:
        draft = gm.model.rules.declaration_type(id="", who=gm[name].id, card=card, target=gm["A1"].id)
        assert gm.model.do(declare_commands(gm.state, draft))
    gm.settle()


def words(timeline):
    return [widget.play.words for widget in timeline.chips]


def test_with_room_each_copy_has_its_own_chip(gm):
    crowd(gm, 3)
    assert words(gm.window.timeline) == [f"Rat {number} · Melee Attack → A1" for number in (1, 2, 3)]


def test_a_shared_chip_selects_aims_and_withdraws_for_all_in_one_step(gm):
    crowd(gm)
    assert words(gm.window.timeline) == ["Rat 1–40 · Melee Attack → A1"]
    gm.click(gm.chip("Rat"))
    assert len(gm.model.selection) == 40
    before = gm.state
    gm.drag(gm.chip("Rat"), gm.row("A2"))
    assert words(gm.window.timeline) == ["Rat 1–40 · Melee Attack → A2"]
    chip = gm.chip("Rat")
    gm.click(chip.mapToGlobal(chip.rect().topRight() + (chip.rect().bottomLeft() - chip.rect().topLeft()) / 2))
    assert not gm.state.declarations
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.state == before


def test_a_double_click_gives_each_copy_a_chip_to_change(gm):
    crowd(gm)
    gm.double_click(gm.chip("Rat"))
    assert len(gm.window.timeline.chips) == 40
    gm.drag(gm.chip("Rat 2 "), gm.row("A2"))
    aimed_anew = [play.who for play in gm.state.declarations.values() if play.target == gm["A2"].id]
    assert aimed_anew == [gm["Rat 2"].id]
    gm.press("Ctrl+Return", "R")
    assert words(gm.window.timeline) == ["Rat 1, 3–40 · Melee Attack → A1", "Rat 2 · Melee Attack → A2"]


def test_the_players_screen_shares_chips_too(gm):
    crowd(gm)
    screen = open_screen(gm)
    gm.press("Ctrl+Return")
    screen.stage.timeline.window().update()
    gm.settle()
    assert words(screen.stage.timeline) == ["Rat 1–40 · Melee Attack → A1"]


def test_a_crowd_that_moves_alike_has_one_arrow(gm):
    crowd(gm, 6, "move", "Yard")
    assert [arrow.movers for arrow in arrows(gm.model, gm.window.map.plan)] == [6]
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert [arrow.movers for arrow in arrows(gm.model, gm.window.map.plan)] == [1] * 4


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_campaigns_first_round_shares_its_mites_chips(gm, tmp_path, language):
    open_at(gm, tmp_path, "campaign-fight", 30, language)
    assert {"Клещ 1–4 → Ворота", "Клещ 1–3 · Жвалы → Бастион"} < set(words(gm.window.timeline))
    # Whole in the usual font; a wider one may cost the ends of long words.
    assert all(widget.width() >= 0.8 * full_width(widget.face, Theme()) for widget in gm.window.timeline.chips)


def test_a_chip_is_cut_only_if_that_saves_scrolling_and_then_fills_its_lane():
    needs = [Need("now", (300,), 60, 60), Need("later", (300,) * 40, 60, 60)]
    assert share_out(needs, 700, 116, Theme(), scrolls=True).lanes[0].columns == (300,)
    (lane,) = share_out([Need("now", (300,), 60, 60)], 257, 116, Theme(), scrolls=True).lanes
    assert lane.columns == (257 - 2 * MARGIN,)
