from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from tests.ui.real_fights import open_at
from ui.panels.chip_face import TWO_LINES, Face, fitted, full_width, in_two_lines
from ui.panels.lane_layout import GAP, Need, Share, Sharing, chip_boxes, share_out
from ui.widgets.theme import Theme


def is_whole(widget):
    return widget.width() >= full_width(widget.face, Theme())


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_round_of_28_plays_is_all_in_view(gm, tmp_path, language):
    open_at(gm, tmp_path, "campaign-fight", 30, language)
    timeline = gm.window.timeline
    assert sum(len(chip.declarations) for widget in timeline.chips for chip in widget.play.chips) == 28
    assert all(widget.visibleRegion().boundingRect() == widget.rect() for widget in timeline.chips)
    for widget in timeline.chips:  # whole in the usual font; a wider one may cost the ends of long words
        assert fitted(widget.face, Theme(), widget.width())[0].startswith(widget.face.name[:4])


def test_resolved_lanes_fold_before_anything_to_come_is_shortened_and_a_click_opens_one(gm, tmp_path):
    open_at(gm, tmp_path, "campaign-fight", 45)
    gm.window.resize(1100, 700)
    gm.settle()
    timeline = gm.window.timeline
    folded = [lane for (lane, _rect), unseen in zip(timeline.lanes, timeline.unseen, strict=True) if unseen]
    assert {lane.when for lane in folded} == {"past"}
    assert all(is_whole(widget) for widget in timeline.chips if not widget.chip.done)
    lane = folded[-1]
    assert lane.chips[0].text in timeline.about_lane(timeline.centre_of(lane.beat))
    gm.click(timeline.centre_of(lane.beat))
    assert set(lane.chips) <= {chip for widget in timeline.chips for chip in widget.play.chips}


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_chip_takes_a_second_line_before_a_name_is_cut(gm, tmp_path, language):
    open_at(gm, tmp_path, "shoot-out", 2, language)
    gm.model.select(gm.state.fighters)
    gm.press("Shift+E")
    chips = gm.window.timeline.chips
    long = [widget for widget in chips if not is_whole(widget)]
    assert len(chips) == 12
    assert len(long) >= 6
    assert all(widget.visibleRegion().boundingRect() == widget.rect() for widget in chips)
    assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(chips, 2))
    tall = [widget for widget in long if widget.height() >= TWO_LINES]
    assert len(long) - len(tall) <= 2  # the slot of five has no room for ten lines
    for widget in tall:
        name, _card, target = in_two_lines(widget.face, Theme(), widget.width())
        assert name == widget.face.name
        assert widget.face.text.endswith(target)


def test_cut_chips_spread_over_a_lanes_columns_to_get_their_second_lines():
    share = Share(400, (190, 190))
    boxes = list(chip_boxes(Need("now", (300,) * 9, 60, 60), share, Sharing(16, 8, [share]), 150, Theme()))
    assert [box.height() for box in boxes] == [TWO_LINES] * 4 + [15] + [TWO_LINES] * 4
    assert max(box.bottom() for box in boxes) < 150


def test_a_fizzled_chip_differs_from_a_played_one_and_says_why(gm, tmp_path):
    open_at(gm, tmp_path, "campaign-fight", 46)
    fizzled, played = gm.chip("Клещ 1 · Жвалы"), gm.chip("Клещ 2, 3 · Жвалы")
    assert (fizzled.face.fizzled, played.face.fizzled) == (True, False)
    assert "It came to nothing. " in fizzled.accessibleName()
    gm.model.show_past(30)
    assert not any(widget.face.fizzled for widget in gm.window.timeline.chips)


def test_a_chip_names_the_player_who_declared_it(gm):
    rules, state = gm.model.rules, gm.state
    draft = next(offer.draft for offer in rules.offers(state, gm["Bolt"]) if offer.title == "Melee Attack")
    assert gm.model.declare(replace(rules.aim(state, draft, gm["Cutter 1"].id), author="<i>Ann"))
    chip = gm.chip("Melee Attack")
    assert chip.face.authored
    assert "Declared by &lt;i&gt;Ann." in chip.toolTip()


def test_short_of_room_the_card_gives_way_before_the_names_and_numbers_stay(qapp):
    face, theme = Face("Клещ 12", "Сверхновая Звезда Погибели → Дрон 3", 0), Theme()
    name, text = fitted(face, theme, full_width(face, theme) - 70)
    assert name == "Клещ 12"
    assert text.startswith("Сверх")
    assert text.endswith("… → Дрон 3")


def test_lanes_that_cannot_scroll_always_fit_and_the_current_one_never_folds():
    random = Random(1)
    for _case in range(300):
        count = random.randint(1, 12)
        now = random.randrange(count)
        whens = ["past"] * now + ["now"] + ["later"] * (count - now - 1)
        needs = [
            Need(when, tuple(random.randint(40, 400) for _ in range(random.randint(0, 40))), 120, 60) for when in whens
        ]
        shares = share_out(needs, 740, 116, Theme(), scrolls=False).lanes
        assert sum(share.width + GAP for share in shares) - GAP <= 740
        assert not shares[now].folded
