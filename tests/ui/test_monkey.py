"""Seeded nonsense with the mouse and the keyboard. Any exception in a slot or a painter fails the test."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication

from tracker.storage import encounter

KEYS = [*"1122334567ABCDHILNOPRSTXZ", "Space", "Space", "Space", "Esc", "Tab", "Down", "Up", "Shift+Down", "Del"]
KEYS += ["Return"] * 8 + ["Backspace", "PgUp", "PgDown", "F2", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Return", "Ctrl+K"]
# These leave the program, or start other processes.
SPARED = {"Quit", "Forecast…"}
SEEDS = range(*map(int, os.environ.get("MONKEY_SEEDS", "1").split()))


def anywhere(gm, random):
    top = QApplication.activePopupWidget() or gm.dialog() or gm.window
    return top.mapToGlobal(QPoint(random.randrange(top.width()), random.randrange(top.height())))


def somebody(gm, random):
    canvas = gm.window.map
    tokens = sorted(
        (id_ for id_, each in canvas.tokens.items() if canvas.rect().contains(each.geometry())), key=gm.state.name_of
    )
    return canvas.locate(random.choice(tokens)) if tokens and random.random() < 0.8 else anywhere(gm, random)


def fidget(gm, random):
    chance, window = random.random(), gm.window
    top = QApplication.activePopupWidget() or gm.dialog()
    if top and chance < 0.2:
        top.close()
    elif chance < 0.55:
        gm.press(random.choice(KEYS))
    elif chance < 0.65:
        gm.click(somebody(gm, random))
    elif chance < 0.75:
        buttons = [button for button in (top or window).findChildren(QAbstractButton) if button.isVisible()]
        plain = [button for button in buttons if not getattr(button, "menu", lambda: None)()]
        gm.click(random.choice(plain) if plain else anywhere(gm, random))
    elif top:
        gm.click(anywhere(gm, random))
    elif chance < 0.9:
        handles = [each for each in (*window.hand.cards, *window.timeline.chips) if each.isVisible()]
        gm.lift(random.choice(handles) if handles and chance < 0.86 else somebody(gm, random))
        if random.random() < 0.3:
            gm.press(random.choice(KEYS))
        gm.drop(somebody(gm, random))
    elif chance < 0.92:
        gm.right_click(somebody(gm, random))
    else:
        entries = [entry for entry in window.menus.entries if entry.action.isEnabled() and entry.message not in SPARED]
        random.choice(entries).action.trigger()
        gm.settle()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_nothing_breaks_and_the_fight_can_still_be_saved(gm, game, seed, monkeypatch):
    # No files are written, and no drag waits for a real button to be let go.
    monkeypatch.setattr("ui.widgets.file_dialogs.QFileDialog.open", lambda dialog: dialog.deleteLater())
    monkeypatch.setattr("PySide6.QtGui.QDrag.exec", lambda *_arguments: None)
    gm.load(game)
    random = gm.model.session.random = Random(seed)
    for _action in range(250):
        fidget(gm, random)
    session = gm.model.session
    assert encounter.decode(encounter.encode(session).decode()).state == session.state
