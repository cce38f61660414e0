"""Seeing and setting conditions in the window."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from tests.on_show import FORGED, MASQUERADE, named, put
from tracker.engine.edits import MoveToken
from tracker.library.samples import stocked_library


def marks(gm, name):
    return [mark.text for mark in gm.model.marks(gm[name])]


def row_box(gm, name):
    roster = gm.window.roster
    return roster.visualRect(roster.indexAt(roster.viewport().mapFromGlobal(gm.row(name))))


def row_picture(gm, name):
    gm.settle()
    return gm.window.roster.viewport().grab(row_box(gm, name)).toImage()


def tip_at(widget, point):
    QApplication.sendEvent(widget, QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point)))
    return QToolTip.text()


def test_a_row_grows_for_its_conditions_and_follows_their_levels(gm):
    gm.load(FORGED)
    bare = row_picture(gm, "Шило")
    put(gm.model.session, "Шило", "Щит", level=6)
    six = row_picture(gm, "Шило")
    put(gm.model.session, "Шило", "Щит", level=5)
    assert row_picture(gm, "Шило") != six
    for name in ("Оглушение", "Кровотечение", "Marked", "Огонь"):
        put(gm.model.session, "Шило", name, rounds=2)
    assert bare.height() < six.height() < row_picture(gm, "Шило").height()
    for _step in range(6):
        gm.press("Ctrl+Z")
    assert row_picture(gm, "Шило") == bare


def test_an_aura_comes_and_goes_with_its_giver(gm):
    gm.load(FORGED)
    token = gm.window.map.tokens[gm["Шило"].id]
    bare = token.pixmap().toImage()
    gm.model.do([MoveToken(who=gm["Boss"].id, place=gm["Шило"].place)])
    assert marks(gm, "Шило") == ["Dread 1"]
    assert token.pixmap().toImage() != bare
    gm.press("Ctrl+Z")
    assert (marks(gm, "Шило"), token.pixmap().toImage()) == ([], bare)


def test_the_rounds_left_count_down_on_a_fighter_whom_nothing_touches(gm):
    gm.load(MASQUERADE)
    put(gm.model.session, "Thug", "prone", rounds=3)
    assert marks(gm, "Thug") == ["prone · 3"]
    while gm.state.clock.round < 2:
        gm.press("Ctrl+Return" if gm.model.turn.commands else "P")
        assert len(gm.model.session.history.steps) < 20
    assert marks(gm, "Thug") == ["prone · 2"]


def test_the_selected_fighter_s_list_tells_everything_and_changes_what_is_applied(gm):
    gm.load(FORGED)
    gm.model.do([MoveToken(who=gm["Boss"].id, place=gm["Болт"].place)])
    put(gm.model.session, "Болт", "Marked", level=2, rounds=2, secret=True, source=gm["Boss"].id)
    put(gm.model.session, "Yard", "Огонь", rounds=3)
    gm.settle()
    listed = gm.window.meters.conditions
    assert [(entry.text, entry.reminder) for entry in listed.entries] == [
        ("Marked 2 (source: Boss, through round 2, secret)", "Cannot hide."),
        ("Огонь (zone: Yard, through round 3)", ""),
        ("Dread 1 (aura: Boss)", ""),
        ("Rage 1 (passive: Temper, dormant)", ""),
        ("Night eyes (passive)", "Sees in the dark."),
    ]
    assert "Damage taken +1 per level" in tip_at(listed.viewport(), listed.box_of(0).center())
    gm.click(listed.viewport().mapToGlobal(listed.box_of(0).center()))
    gm.press("Tab", "4", "Return")
    assert listed.entries[0].text == "Marked 4 (source: Boss, through round 2, secret)"
    gm.click(listed.viewport().mapToGlobal(listed.box_of(0).topRight() + QPoint(-6, 8)))
    assert gm["Болт"].tags == ()


def test_the_form_completes_a_name_for_all_the_selected(gm):
    gm.load(FORGED)
    gm.model.select([gm["Болт"].id, gm["Шило"].id])
    gm.press("T")
    gm.type("кров")
    gm.press("Down", "Tab", "3", "Tab", "2", "Tab", "1", "Tab", "Space", "Return")
    assert marks(gm, "Болт") == marks(gm, "Шило") == ["Кровотечение 3 · 2 ×1"]
    assert gm["Болт"].tags[0].secret
    gm.press("T", "Down")
    gm.click(gm.button("Take off"))
    assert gm["Болт"].tags == gm["Шило"].tags == ()


def test_the_start_of_a_known_name_is_still_a_plain_tag(gm):
    gm.load(FORGED)
    gm.press("T")
    gm.type("stun")
    gm.press("Return")
    assert [(tag.text, tag.condition) for tag in gm["Болт"].tags] == [("stun", "")]


def test_a_guard_is_asked_for(gm):
    gm.load(FORGED)
    gm.press("T")
    gm.type("guarded")
    gm.press("Tab", "Tab", "Tab", "Down", "Return")
    assert gm["Болт"].tags[0].source == gm["Boss"].id


def test_masquerade_counts_a_condition_in_turns(gm):
    gm.load(MASQUERADE)
    gm.click(gm.row("Thug"))
    gm.press("T")
    gm.type("dazed")
    gm.press("Tab", "2", "Return")
    assert [(tag.turns, tag.last_round) for tag in gm["Thug"].tags] == [(2, None)]


def test_the_library_s_condition_comes_with_its_definition_in_one_step(gm):
    gm.load("forged")
    before = gm.state
    own = {card.name for card in before.cards.values()}
    library = stocked_library(gm.model.rules).cards.values()
    card = next(card for card in library if card.condition and card.name not in own)
    gm.press("T")
    gm.type(card.name)
    gm.press("Return")
    assert gm.state.cards[gm["Bolt"].tags[0].condition].condition == card.condition
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_a_new_name_is_defined_from_the_form(gm):
    gm.load(FORGED)
    gm.press("T")
    gm.type("Dizzy")
    gm.click(gm.button("Define…"))
    gm.press("Return")
    gm.press("Return")
    assert gm.state.cards[gm["Болт"].tags[0].condition].name == "Dizzy"


def test_a_zone_s_conditions_are_set_in_its_menu(gm):
    gm.load(FORGED)

    def choose(*path):
        menu = top = gm.right_click(gm.zone("Yard"))
        for text in path:
            action = next(action for action in menu.actions() if action.text() == text)
            menu = action.menu()
        top.close()
        action.trigger()
        gm.settle()

    choose("Condition…")
    gm.type("огонь")
    gm.press("Tab", "3", "Return")
    tip = tip_at(gm.window.map, gm.window.map.mapFromGlobal(gm.zone("Yard")))
    assert "Огонь (through round 3)" in tip
    assert "at the start of a round" in tip
    choose("Огонь", "Edit…")
    gm.press("Tab", "1", "Return")
    assert named(gm.state, "Yard").tags[0].last_round == 1
    choose("Огонь", "Take off")
    assert named(gm.state, "Yard").tags == ()
