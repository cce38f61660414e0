"""The editor keeps a newcomer from making a card that does not do what was meant, and fits at any size of text."""

import pytest
from PySide6.QtWidgets import QScrollArea

from tests.ui.last_word import pick
from tests.ui.test_card_editor import begin, edit, say


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_damage_after_a_moment_is_its_effect_and_otherwise_the_modifier(gm, game):
    begin(gm, game)
    editor = edit(gm, "condition")
    gm.type("Bleeding")
    say(gm, "upkeep")
    assert "Nothing happens at its moment" in editor.caution.text()
    say(gm, "damage 2")
    condition = editor.card().condition
    assert ([effect.dice.label for effect in condition.effects], condition.modifiers) == (["2"], {})
    assert editor.caution.text() == ""
    say(gm, "damage 1")
    assert editor.card().condition.modifiers == {"damage": 1}


@pytest.mark.parametrize(("clause", "target"), [("damage 2", "any"), ("drain 1", "any"), ("heal 1", "self")])
def test_a_new_power_that_harms_is_aimed_at_others(gm, clause, target):
    begin(gm, "masquerade")
    editor = edit(gm, "power")
    gm.type("Terror")
    say(gm, clause)
    assert (editor.card().power.target, editor.caution.text()) == (target, "")


def test_the_gm_may_turn_it_back_on_its_user_and_is_cautioned(gm):
    begin(gm, "masquerade")
    editor = edit(gm, "power")
    gm.type("Terror")
    say(gm, "damage 2")
    pick(gm, editor.target, "only the user")
    say(gm, "drain 1")
    assert editor.card().power.target == "self"
    assert "Its only target is its user" in editor.caution.text()


@pytest.mark.parametrize(
    ("kind", "clause", "caution"), [("power", "check", "has no chance"), ("condition", "cannot move", "no moves")]
)
def test_clauses_that_cannot_work_in_masquerade_are_pointed_out(gm, kind, clause, caution):
    begin(gm, "masquerade")
    editor = edit(gm, kind)
    say(gm, clause)
    assert caution in editor.caution.text()


@pytest.mark.parametrize("steps", [1, 2, 3, 5])
@pytest.mark.parametrize(("game", "kind"), [("masquerade", "power"), ("masquerade", "condition"), ("forged", "card")])
def test_large_text_leaves_the_clauses_and_the_cautions_in_sight(gm, game, kind, steps):
    begin(gm, game)
    for _step in range(steps):
        gm.menu("Larger Text")
    editor = edit(gm, kind)
    say(gm, "deals damage 2")
    whole = next(area for area in editor.findChildren(QScrollArea) if area.parent() is editor)
    assert (whole.horizontalScrollBar().maximum(), whole.verticalScrollBar().maximum()) == (0, 0)
