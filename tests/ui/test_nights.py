"""Time Passes and a character's history, by mouse and keyboard."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QRadioButton

from tests.casts import Game, add, wound
from tests.libraries import do
from tracker.campaign.file import CampaignFile
from tracker.campaign.preview import write_back_of
from tracker.games.masquerade.rules.certificates import HandOver
from tracker.games.masquerade.rules.state import Wounds
from tracker.storage.document import Document
from ui.features.campaign.history import open_history
from ui.features.campaign.time_passing import open_time
from ui.features.files.controller import DocumentController
from ui.widgets.basics import Combo


@pytest.fixture
def game(gm):
    return Game()


def take(gm, session):
    assert gm.window.kept[DocumentController].take(Document(session))
    gm.settle()
    return session


def time_passes(gm, game):
    open_time(gm.window, gm.model.theme, game.file, lambda: None)
    return gm.dialog()


def history(gm, game, name):
    open_history(gm.window, gm.window, game.file, name)
    return gm.dialog().tree


def tick(table, name, column):
    rect = table.visualRect(table.cell(name, column))
    return table.viewport().mapToGlobal(QPoint(rect.left() + 10, rect.center().y()))


def middle(table, name, column):
    return table.viewport().mapToGlobal(table.visualRect(table.cell(name, column)).center())


def click_item(gm, tree, item):
    tree.scrollToItem(item)
    gm.settle()
    gm.click(tree.viewport().mapToGlobal(tree.visualItemRect(item).center()))


def last_entry(tree):
    night = tree.topLevelItem(tree.topLevelItemCount() - 1)
    return night.child(night.childCount() - 1)


def test_a_day_passes_as_the_table_showed_it(gm, game):
    game.edit("Ann", wounds=Wounds(2, 2, 1))
    game.edit("Bob", blood=0)
    game.edit("Cat", blood=0)
    dialog = time_passes(gm, game)
    table = dialog.table
    gm.click(dialog.price)
    gm.type("1")
    assert "Cannot pay for rising, and will be left with no blood: Bob, Cat" in gm.texts(dialog)
    gm.click(tick(table, "Ann", "light"))
    gm.click(middle(table, "Bob", "feeding"))
    gm.type("20")
    gm.press("Return")
    assert [table.cell(name, "blood").data() for name in ("Ann", "Bob")] == ["10 → 6 / 12", "0 → 11 / 12"]
    assert (table.cell("Cat", "result").data(), game.file.content.night) == ("1 blood short", 1)
    gm.click(middle(table, "Dan", "feeding"))
    gm.type("1")
    gm.click(gm.button("Let it pass"))
    assert (game["Ann"].wounds, [one.blood for one in game.state.fighters.values()]) == (Wounds(2), [6, 11, 0, 10])
    assert last_entry(history(gm, game, "Cat")).text(2) == "1 blood short"


def test_a_torpor_of_no_length_is_rolled_before_a_day_passes(gm, game):
    game.edit("Ann", wounds=Wounds(medium=8))
    dialog = time_passes(gm, game)
    gm.click(gm.button("Let it pass"))
    assert "First set or roll the length of torpor for: Ann" in gm.texts(dialog)
    gm.click(dialog.roll)
    days = dialog.time.plan(game["Ann"]).torpor
    gm.click(gm.button("Let it pass"))
    assert (game["Ann"].torpor_days, game.file.content.night) == (days - 1, 2)


def test_the_search_narrows_the_table_and_its_enter_lets_no_time_pass(gm, game):
    game.edit("Cat", wounds=Wounds(medium=3), blood=1)
    dialog = time_passes(gm, game)
    gm.click(dialog.search)
    gm.type("ca")
    gm.press("Return")
    assert (dialog.table.model().rowCount(), game.file.content.night) == (1, 1)
    assert dialog.table.cell("Cat", "result").data() == "healing: 1 blood; too little blood to heal more"


def test_a_fight_that_joins_a_campaign_under_its_open_downtime_sleeps_with_the_cast(gm):
    gm.load("masquerade")
    gm.menu("End the Fight")
    gm.menu("Healing and Downtime…")
    aftermath = gm.dialog()
    aftermath.span.kind.setCurrentIndex(2)
    file = CampaignFile.new(gm.model.rules, "Nights")
    file.write_back(gm.model.session)
    gm.click(gm.button("Let it pass"))
    gm.click(gm.button("Let it pass"))
    file.refresh()
    assert (gm.state.downtime.days, file.content.night) == (0, 2)


def test_a_change_from_elsewhere_is_shown_before_time_passes(gm, game):
    dialog = time_passes(gm, game)
    game.fight("Ann", "Bob")
    gm.click(gm.button("Let it pass"))
    assert dialog.table.cell("Ann", "result").data() == "in the open fight “Ann v Bob”"
    assert game.file.content.night == 1


def test_an_ended_campaign_fight_leads_to_the_casts_day_and_then_heals_no_more(gm, game):
    game.edit("Cat", wounds=Wounds(heavy=1))
    game.edit("Bob", wounds=Wounds(1, 1), sheet=replace(game["Bob"].sheet, kind="mortal"))
    fight = game.fight("Ann", "Bob")
    wound(fight, "Ann", 1, "heavy")
    game.end(fight)
    take(gm, fight)
    gm.menu("Healing and Downtime…")
    aftermath = gm.dialog()
    bob = aftermath.recovery_rows["Bob"]
    assert not any(widget.isVisible() for widget in (bob.light, bob.medium, bob.feed, bob.rests, bob.later))
    assert aftermath.span.kind.findData("days") == -1
    gm.click(gm.button("A day, for the whole cast…"))
    gm.click(gm.button("Let it pass"))
    game.file.refresh()
    assert (game["Ann"].wounds, game["Cat"].wounds, game.file.content.night) == (Wounds(), Wounds(), 2)
    assert not gm.button("Let it pass").isEnabled()
    assert not aftermath.recovery_rows["Ann"].feed.isEnabled()


def test_a_click_leads_from_the_history_to_the_moment_and_back_to_the_open_fight(gm, game):
    duel = take(gm, game.fight("Ann", "Bob"))
    wound(duel, "Ann", 2)
    add(duel, "Ann", "blood", -1)
    wound(duel, "Ann", 1)
    game.end(duel)
    gm.dialog() and gm.press("Escape")
    brawl = take(gm, game.fight("Cat", "Dan"))
    wound(brawl, "Cat", 3)

    tree = history(gm, game, "Ann")
    entry = last_entry(tree)
    click_item(gm, tree, entry)
    assert [entry.child(row).text(0).count(":") for row in range(entry.childCount())] == [2, 2, 2]
    click_item(gm, tree, entry.child(1))
    assert (gm.dialog(), gm.state.id, gm.model.past, gm.model.fighter.name) == (None, duel.state.id, 2, "Ann")
    assert (gm.model.fighter.wounds, gm.model.fighter.blood) == (Wounds(medium=2), 9)

    tree = history(gm, game, "Cat")
    click_item(gm, tree, last_entry(tree))
    click_item(gm, tree, last_entry(tree).child(0))
    assert gm.model.session.state == brawl.state


def test_a_fight_that_is_gone_says_so_and_its_clash_is_decided_anew(gm, game):
    pistol = game.issue("Ann")
    first, second = game.fight("Ann", "Bob"), game.fight("Ann", "Cat")
    do(first, HandOver(who="Ann", card=pistol, to="Bob"))
    do(second, HandOver(who="Ann", card=pistol, to="Cat"))
    game.end(first)
    game.end(second, answers={write_back_of(second, game.file.content).questions[0].key: True})
    tree = history(gm, game, "Ann")
    click_item(gm, tree, last_entry(tree))
    assert "are gone from this computer" in " ".join(last_entry(tree).child(0).text(1).split())
    gm.press("Escape")

    history(gm, game, "Cat").findChild(Combo).setFocus()
    gm.press("Up")
    assert game.certificates() == [("1", "Bob", 8)]
    gm.press("Escape")

    take(gm, second)
    gm.menu("Write Back to the Campaign…")
    assert [one.text() for one in gm.dialog().findChildren(QRadioButton) if one.isChecked()] == ["Bob"]
    gm.button("Cat").click()
    gm.click(gm.button("Write back"))
    game.file.refresh()
    assert game.certificates() == [("1", "Cat", 8)]
