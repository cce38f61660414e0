"""A game that lives only in the tests works in the window once it is in the list of games."""

import pytest
from PySide6.QtWidgets import QApplication

import tracker
from tests.games.snowballs import SNOWBALLS
from tests.phones.seated import Room
from tests.ui.test_correction_dialog import correct
from tracker.games import GAMES
from ui.cli import main
from ui.features.files.controller import DocumentController
from ui.features.players.menu import OpenScreen


@pytest.fixture
def snow(monkeypatch, gm):
    """The GM has made a Snowballs fight in the window, with Ann against Bob, after opening every tab in Forged."""
    monkeypatch.setitem(GAMES, SNOWBALLS.id, SNOWBALLS)
    gm.start()
    for tab in range(gm.window.tabs.widget.count()):
        gm.window.tabs.open(tab)
    gm.press("Ctrl+N")
    gm.click(gm.button("Snowballs"))
    gm.click(gm.button("Create"))
    for name, side in (("Ann", "Party"), ("Bob", "Enemies")):
        gm.press("A")
        gm.type(name)
        gm.window.tray.form.side.setCurrentText(side)
        gm.press("Return")
    return gm


def play_a_round(gm):
    """Ann hits Bob for 4, and Bob hits Ann for 1."""
    gm.click(gm.row("Ann"))
    gm.drag(gm.card("Snowball"), gm.row("Bob"))
    gm.drag(gm.card("Snowball"), gm.row("Ann"))
    for roll in "41":
        gm.type(roll)
        gm.press("Return")


def warmth(gm):
    return gm["Ann"].warmth, gm["Bob"].warmth


def test_it_is_played_saved_opened_and_undone(snow, tmp_path):
    play_a_round(snow)
    assert warmth(snow) == (5, 2)
    assert snow.log()[-2:] == ["Ann pelts Bob", "Bob pelts Ann"]

    path = tmp_path / "yard.encounter"
    snow.window.kept[DocumentController].save(path)
    assert tracker.show_encounter(path) == {"warmth": {"Ann": 5, "Bob": 2}}
    snow.start(path)
    assert warmth(snow) == (5, 2)
    snow.press("Ctrl+Z")
    assert warmth(snow) == (6, 6)
    snow.press("Ctrl+Y")
    assert warmth(snow) == (5, 2)


def test_it_is_reported_and_shown_to_the_players_without_the_enemy_s_numbers(snow):
    play_a_round(snow)
    snow.press("Ctrl+R")
    snow.click(snow.button("Copy"))
    assert "Ann pelts Bob (6 → 2)" in QApplication.clipboard().text()

    snow.press("Ctrl+R")
    snow.dialog().readers.setCurrentText("The players")
    snow.click(snow.button("Copy"))
    for_players = QApplication.clipboard().text()
    assert "Ann pelts Bob\n" in for_players
    assert "Bob pelts Ann (6 → 5)" in for_players

    snow.press("F11")
    cards = snow.window.kept[OpenScreen].screen.stage.others.cards.values()
    assert [card.accessibleName() for card in cards] == ["Bob: Enemies, cold"]


def test_the_gm_deals_damage_heals_and_edits_its_sheets(snow):
    snow.click(snow.row("Bob"))
    for key, amount in (("D", "5"), ("H", "2")):
        snow.press(key)
        snow.type(amount)
        snow.press("Return")
    assert warmth(snow) == (6, 3)
    snow.press("S", "Ctrl+A")
    snow.type("9")
    snow.press("Return")
    assert warmth(snow) == (6, 6)


def test_a_phone_declares_in_it(snow, tmp_path):
    snow.press("Space")
    phone = Room(snow.model.session, tmp_path).seat("Ann")
    assert phone.declare("Snowball", "Bob").status == 200
    assert [(play.who, play.target) for play in snow.state.declarations.values()] == [(snow["Ann"].id, snow["Bob"].id)]


def test_a_roll_is_corrected(snow):
    play_a_round(snow)
    correct(snow, "Ann pelts Bob")
    snow.press("Ctrl+A")
    snow.type("1")
    snow.click(snow.button("Accept"))
    assert warmth(snow) == (5, 5)


def test_features_without_an_adapter_are_off_and_return_with_a_game_that_has_one(snow):
    optional = {"Forecast…", "Type an Order", "Search the Library", "Import Cards or a Roster…", "Improvise…"}

    def offered():
        tabs = snow.window.tabs.widget
        shown = [tabs.tabText(index) for index in range(tabs.count()) if tabs.isTabVisible(index)]
        return shown, optional & {entry.message for entry in snow.window.menus.entries if entry.action.isVisible()}

    assert offered() == (["Log"], set())  # with no map, the sheet is in the centre
    snow.load("masquerade")
    assert offered() == (["Log", "Sheet", "Library", "Charts"], optional)


def test_every_entry_that_is_offered_works(snow, monkeypatch):
    monkeypatch.setattr("ui.widgets.file_dialogs.QFileDialog.open", lambda dialog: dialog.deleteLater())
    play_a_round(snow)
    leaving = {"Quit", "Remove", "End the Fight", *(rules.title for rules in GAMES.values())}
    messages = [entry.message for entry in snow.window.menus.entries if entry.message not in leaving]
    tried = set()
    for message in (*messages, "End the Fight"):
        actions = (entry.action for entry in snow.window.menus.entries if entry.message == message)
        if action := next((action for action in actions if action.isVisible() and action.isEnabled()), None):
            action.trigger()
            snow.settle()
            tried.add(message)
        while dialog := snow.dialog():
            dialog.reject()
            snow.settle()
    assert snow.model.rules is SNOWBALLS
    assert snow.model.session.state.clock.ended
    assert {"Resolve", "Report…", "Keys and Orders", "Add Copies…", "Light Theme"} <= tried


def test_the_command_line_says_what_the_game_lacks(snow, tmp_path, capsys):
    path = tmp_path / "yard.encounter"
    snow.window.kept[DocumentController].save(path)
    assert main(["forecast", str(path)]) == 2
    assert "This is not available in the game “Snowballs”." in capsys.readouterr().err
