"""Pasting a GM's notes, and accepting what is proposed for a sentence that was not read."""

import pytest

from tests.importing.reading import INPUTS
from tests.ui.test_importing import EMPTY, lines, paste
from tracker.library.file import Library

NOTES = (INPUTS / "campaign-cards.txt").read_text(encoding="utf-8")
ODD = "Wallops the target for 2d6 damage with gusto."
TWO_CARDS = f"🔨 Maul (AP: 1, normal) {ODD}\nClub (AP: 2, slow) {ODD} Range 1."


def point(widget, row):
    widget.scrollToItem(widget.item(row))
    return widget.viewport().mapToGlobal(widget.visualItemRect(widget.item(row)).center())


def row_with(widget, text, after=0):
    return next(row for row in range(after, widget.count()) if text in widget.item(row).text())


def test_the_notes_join_in_one_step(gm):
    gm.load(EMPTY)
    before = gm.state
    dialog = paste(gm, NOTES)
    assert dialog.found_title.text() == "Read: 11 fighters, 43 cards, 4 zones"
    shield = dialog.found.item(row_with(dialog.found, "Глухая Оборона — ")).text()
    assert "2d4" in shield
    assert "Flavour: Закрывается щитом." in shield
    assert "?" not in lines(dialog.found)
    gm.click(dialog.ok)
    assert gm.state.sides[gm["Шило"].side].players
    assert (gm.state.name_of(gm["Шило"].side), gm.state.name_of(gm["Клещ 4"].side)) == ("Ржавые Псы", "Враги")
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_the_notes_go_to_the_library_alone(gm):
    gm.load(EMPTY)
    dialog = paste(gm, NOTES)
    gm.click(gm.button("Keep in the library"))
    gm.click(gm.button("Add to this fight"))
    assert not dialog.where.role.isVisible()
    gm.click(dialog.ok)
    assert not gm.state.fighters
    assert "Клещ" in [entry.name for entry in Library(gm.model.rules).data.templates.values()]


@pytest.mark.parametrize("how", ["click", "double click", "Enter"])
def test_a_proposal_rewrites_its_own_sentence(gm, how):
    gm.load(EMPTY)
    dialog = paste(gm, TWO_CARDS)
    assert f"Reminder: {ODD}" in lines(dialog.found)
    row = row_with(dialog.notes, "Replace with", after=row_with(dialog.notes, "Club"))
    proposed = dialog.notes.item(row).text().partition("Replace with: ")[2]
    if how == "Enter":
        gm.click(point(dialog.notes, row - 1))
        assert dialog.text.textCursor().selectedText().startswith("Club")
        gm.press("Down", "Return")
    else:
        (gm.click if how == "click" else gm.double_click)(point(dialog.notes, row))
    assert dialog.isVisible()
    assert dialog.text.toPlainText() == f"🔨 Maul (AP: 1, normal) {ODD}\nClub (AP: 2, slow) {proposed} Range 1."
    assert "Club" not in lines(dialog.notes)
    gm.click(dialog.ok)
    club = next(card for card in gm.state.cards.values() if card.name == "Club")
    assert (str(club.effects[0].dice), club.text) == ("2d6", "")


def test_an_accepted_proposal_is_taken_back_in_the_text(gm):
    gm.load(EMPTY)
    dialog = paste(gm, TWO_CARDS)
    gm.click(point(dialog.notes, row_with(dialog.notes, "Replace with")))
    assert dialog.text.toPlainText() != TWO_CARDS
    gm.click(dialog.text)
    gm.press("Ctrl+Z")
    assert dialog.text.toPlainText() == TWO_CARDS
