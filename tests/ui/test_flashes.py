from itertools import combinations

import pytest
from PySide6.QtTest import QTest

from tests.odds.staging import script
from tests.ui.test_players import hurt, open_screen
from tracker.engine.dice import Dice
from tracker.engine.edits import SetValue
from tracker.players.flashes import Flash
from ui.features.view.flashing import WindowFlashes


def flashing(gm):
    """The GM's flashes, once any that are due have come."""
    QTest.qWait(150)
    gm.settle()
    flashes = gm.window.findChild(WindowFlashes).flashes
    return flashes.shown if flashes else {}


def test_a_blow_flashes_on_the_token_and_the_bar_after_the_paint_and_then_goes(gm):
    assert gm.model.do([gm.model.rules.harm((gm["Bolt"].id,), Dice(bonus=7))])
    owner = gm.window.findChild(WindowFlashes)
    assert owner.flashes is None
    assert flashing(gm) == {gm["Bolt"].id: (Flash("damage", "−7"),)}
    owner.flashes.tick()
    on_token, on_bar = owner.flashes.labels.values()
    for label, point in ((on_token, gm.token("Bolt")), (on_bar, gm.row("Bolt"))):
        assert (label.mapToGlobal(label.rect().center()) - point).manhattanLength() < 50
    gm.click(gm.row("Cutter 1"))
    gm.click(on_bar.mapToGlobal(on_bar.rect().center()))
    assert gm.model.selection == (gm["Bolt"].id,)
    for _tick in range(100):
        owner.flashes.tick()
    assert not owner.flashes.labels


@pytest.mark.parametrize(
    "jump",
    [
        lambda gm: gm.press("Ctrl+Z"),
        lambda gm: (gm.model.undo(), gm.model.redo()),
        lambda gm: (gm.model.show_past(1), gm.model.show_past(None)),
        lambda gm: gm.load("masquerade"),
    ],
    ids=["undo", "redo", "past", "load"],
)
def test_a_jump_in_time_ends_the_flashes_and_replays_none(gm, jump):
    hurt(gm, "Bolt", "7")
    assert flashing(gm)
    jump(gm)
    assert not flashing(gm)


def test_they_can_be_turned_off_for_good(gm):
    gm.menu("Flash Damage and Healing")
    gm.start()
    assert not gm.window.menus["Flash Damage and Healing"].isChecked()
    hurt(gm, "Bolt", "7")
    assert not flashing(gm)


def test_the_players_see_theirs_but_none_of_the_hidden_and_none_while_frozen(gm):
    screen = open_screen(gm, flashes=True)
    gm.model.do([SetValue(subject=gm["Cutter 1"].id, field="hidden", value=True)])
    hurt(gm, "Cutter 1", "1")
    hurt(gm, "Cutter 2", "2")
    assert gm["Cutter 2"].id in flashing(gm)
    assert screen.stage.flashes.shown == {gm["Cutter 2"].id: (Flash("damage", "−2"),)}
    gm.press("Shift+F11")
    hurt(gm, "Bolt", "7")
    gm.press("Shift+F11")
    assert gm["Bolt"].id in flashing(gm)
    assert not screen.stage.flashes.shown


def test_a_flash_pales_before_it_goes_and_its_label_is_used_again(gm):
    hurt(gm, "Bolt", "7")
    flashing(gm)
    flashes = gm.window.findChild(WindowFlashes).flashes
    flashes.tick()
    labels = set(flashes.labels.values())
    alphas = []
    while flashes.labels:
        image = flashes.labels[gm["Bolt"].id, 1].pixmap().toImage()
        alphas.append(image.pixelColor(image.width() // 2, 2).alpha())
        flashes.tick()
    assert alphas == sorted(alphas, reverse=True)
    assert len(set(alphas)) == 4
    hurt(gm, "Bolt", "1")
    flashing(gm)
    flashes.tick()
    assert set(flashes.labels.values()) == labels


def test_the_flashes_of_folded_copies_do_not_cover_one_another(gm):
    rats = {f"Rat {number}": {"max_hp": 5, "regenerates": False} for number in range(1, 21)}
    gm.load(script("forged", {"A1": {}, **rats}, zones=["Gate"]))
    assert gm.model.do([gm.model.rules.harm(tuple(gm[f"Rat {n}"].id for n in range(1, 5)), Dice(bonus=12))])
    assert {len(signs) for signs in flashing(gm).values()} == {2}
    flashes = gm.window.findChild(WindowFlashes).flashes
    flashes.tick()
    flashes.tick()
    boxes = [label.geometry() for (_id, spot), label in flashes.labels.items() if spot == 1]
    assert len(boxes) == 4
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
