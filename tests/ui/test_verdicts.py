"""The GM cancels a hit, changes its damage or sends it elsewhere: before it lands with F3, and afterwards with F2."""

import pytest
from PySide6.QtCore import QPoint

from tests.ui.last_word import FORGED, GAMES, ask_dice, correct, held, lost, order, pick, roll
from tracker.engine.edits import MoveToken, SetTag
from tracker.engine.state import Place
from tracker.players.building import view_of
from tracker.players.viewer import Viewer
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from tracker.wording.log import log_text


@pytest.fixture(params=GAMES)
def game(gm, request):
    """Either game. In both, Ann's Club deals 2 on a roll of 2."""
    gm.load(GAMES[request.param])
    return request.param


def fields(gm):
    return gm.window.tray.form.verdict


def test_a_hit_is_cancelled_from_its_dice_question_and_the_typed_dice_stay(gm, game):
    ask_dice(gm)
    gm.type("2")
    gm.click(gm.button("Ruling · F3"))
    assert fields(gm).hit.currentText() == "Ann → Ogre: Club"
    gm.press("Tab")
    gm.type("<i>ducked</i>")
    gm.press("Return")
    (question,) = gm.window.tray.questions.rows.values()
    assert question.editor.text() == "2"
    assert "The hit on Ogre: cancelled (<i>ducked</i>)" in gm.texts(question)
    gm.press("Return")
    assert (lost(gm), held(gm["Ogre"])) == ([0, 0, 0], {})
    assert "Ogre avoids a hit from Ann (Club · GM: <i>ducked</i>)" in log_text(gm.model.session)


def test_a_typed_damage_lands_in_place_of_the_roll(gm, game):
    ask_dice(gm)
    gm.press("F3", "5", "Tab")
    gm.type("point blank")
    gm.press("Return")
    roll(gm, 2)
    assert lost(gm) == [0, 0, 5]
    assert "GM: point blank" in log_text(gm.model.session)
    for viewer in (Viewer.gm(), Viewer.public()):
        assert "GM: point blank" in FORMATS["text"].write(report(view_of(gm.model.session, viewer)))


def test_a_hit_is_sent_to_someone_else(gm, game):
    ask_dice(gm)
    gm.press("F3")
    pick(gm, fields(gm).to, "Ben")
    gm.press("Return")
    roll(gm, 2)
    assert lost(gm) == [0, 2, 0]


def test_a_verdict_is_changed_and_then_lifted(gm, game):
    ask_dice(gm)
    gm.press("F3", "5", "Return", "F3")
    assert fields(gm).amount.text() == "5"
    gm.click(fields(gm).cancel.mapToGlobal(QPoint(8, 8)))
    gm.press("Return")
    assert "The hit on Ogre: cancelled" in gm.texts(gm.window.tray.questions)
    gm.press("F3")
    gm.click(gm.button("Lift the ruling"))
    roll(gm, 2)
    assert lost(gm) == [0, 0, 2]
    assert "[GM]" not in log_text(gm.model.session)


@pytest.mark.parametrize("text", ["-1", "2d4"])
def test_a_senseless_damage_keeps_the_form_open_and_escape_rules_nothing(gm, text):
    gm.load(FORGED)
    ask_dice(gm)
    gm.press("F3")
    gm.type(text)
    gm.press("Return")
    assert any(text.lstrip("-") in words for words in gm.texts(gm.window.tray.form))
    gm.press("Esc")
    roll(gm, 2)
    assert lost(gm) == [0, 0, 2]


def test_with_no_hit_to_rule_on_the_key_points_to_f2(gm, game):
    gm.press("F3")
    assert gm.window.tray.form is None
    assert "F2" in gm.window.notices.notice.text


def test_the_form_opens_on_the_hit_of_the_selected_or_else_on_one_aimed_at_it(gm):
    gm.load(FORGED)
    order(gm, "Ann Club Ogre")
    order(gm, "Ogre melee Ben")
    for name, title in (("Ann", "Ann → Ogre: Club"), ("Ogre", "Ogre → Ben"), ("Ben", "Ogre → Ben")):
        gm.click(gm.row(name))
        gm.menu("Rule on a Hit…")
        assert fields(gm).hit.currentText().startswith(title)
        gm.press("Esc")


def test_the_form_opens_on_the_strike_whose_dice_have_the_focus_and_gives_it_back(gm):
    gm.load(FORGED)
    ask_dice(gm, "Ann Flurry Ogre")
    roll(gm, 1)
    gm.press("F3")
    assert fields(gm).hit.currentText() == "Ann → Ogre: Flurry (2)"
    gm.press("Return")
    roll(gm, 2, 4)
    assert lost(gm) == [0, 0, 5]


def test_a_hit_that_was_given_a_new_target_is_ruled_on_there(gm):
    gm.load(FORGED)
    order(gm, "Ogre melee Ann")
    roof = next(zone.id for zone in gm.state.zones.values() if zone.name == "Roof")
    gm.model.do([MoveToken(who=gm["Ann"].id, place=Place(roof))])
    gm.press("Space")
    pick(gm, next(iter(gm.window.tray.questions.rows.values())).editor, "→ Ben")
    gm.press("Return", "F3", "7", "Return")
    roll(gm, 2)
    assert lost(gm) == [0, 7, 0]


def test_f2_cancels_a_hit_then_changes_the_verdict_from_its_avoids_line_and_lifts_it(gm, game):
    ask_dice(gm)
    roll(gm, 2)
    dialog = correct(gm, "Ann hits Ogre")
    dialog.fields.verdict.cancel.setFocus()
    gm.press("Space")
    assert dialog.outcome.body.text().startswith("Ogre: ")
    gm.click(dialog.fields.verdict.reason)
    gm.type("ducked")
    gm.press("Return")
    assert lost(gm) == [0, 0, 0]
    assert "GM: ducked" in log_text(gm.model.session)

    gm.click(correct(gm, "Ogre avoids").fields.verdict.amount)
    gm.press("4", "Return")
    assert lost(gm) == [0, 0, 4]

    correct(gm, "Ann hits Ogre")
    gm.click(gm.button("Lift the ruling"))
    gm.click(gm.button("Accept"))
    assert lost(gm) == [0, 0, 2]
    gm.press("Ctrl+Z")
    assert lost(gm) == [0, 0, 4]


def test_f2_sends_a_hit_elsewhere_and_finds_it_again_from_both_its_lines(gm, game):
    ask_dice(gm)
    roll(gm, 2)
    pick(gm, correct(gm, "Ann hits Ogre").fields.verdict.to, "Ben")
    gm.click(gm.button("Accept"))
    assert lost(gm) == [0, 2, 0]
    for start in ("The hit on Ogre", "Ann hits Ben"):
        assert correct(gm, start).fields.verdict.to.currentText() == "Ben"
        gm.press("Esc", "Esc")


def test_f2_lands_a_dodged_hit(gm, game):
    gm.model.do([SetTag(who=gm["Ogre"].id, text="Dodge")])
    ask_dice(gm)
    roll(gm, 2)
    dialog = correct(gm, "Ogre avoids")
    gm.click(dialog.fields.verdict.amount)
    gm.press("3")
    assert "with Dodge" in dialog.outcome.body.text()
    gm.press("Return")
    assert lost(gm) == [0, 0, 3]


@pytest.mark.parametrize(("card", "totals"), [("Flurry", (1, 2, 4)), ("Jabs", ())])
def test_f2_finds_the_strike_of_the_line(gm, card, totals):
    gm.load(FORGED)
    order(gm, f"Ann {card} Ogre")
    gm.press("Space")
    roll(gm, *totals)
    assert correct(gm, "Ann hits Ogre", nth=1).fields.verdict.chosen.strike == 1
