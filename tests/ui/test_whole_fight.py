"""The Forged sample, played to its end with a real pointer and real keys."""

from random import Random

from tracker.engine.state import ordered
from tracker.storage import encounter


def enemies_standing(gm):
    return [fighter for fighter in ordered(gm.state.fighters) if fighter.conscious and fighter.side != gm["Bolt"].side]


def declare_for_the_gang(gm):
    """Everyone spends all AP on the weakest enemy: in melee if it is at hand."""
    for name in ("Bolt", "Awl", "Spark", "Nut"):
        gm.click(gm.row(name))
        for number in range(gm[name].ap if gm[name].conscious else 0):
            near = [each for each in enemies_standing(gm) if each.place == gm[name].place]
            target = min(near or enemies_standing(gm), key=lambda each: each.hp)
            aim = gm.token if number % 2 else gm.row
            gm.drag(gm.card("Melee Attack" if near else "Ranged Attack"), aim(target.name))
        assert gm[name].ap == 0 or not gm[name].conscious


def finish_the_round(gm):
    round_ = gm.state.clock.round
    while gm.state.clock.round == round_:
        gm.press("Return" if gm.model.session.pause else "space")


def test_the_sample_is_played_by_real_drags_to_its_end_with_a_save_in_the_middle(real_gm, tmp_path):
    gm = real_gm
    path = tmp_path / "Foundry.encounter"
    path.write_bytes(encounter.encode(gm.model.session))
    gm.start(path)
    gm.model.session.random = Random(1)
    assert "Drag a card onto a target." in gm.texts()
    declare_for_the_gang(gm)
    gm.click(gm.row("Overseer"))
    gm.drag(gm.card("Move"), gm.zone("Yard"))
    gm.drag(gm.card("Melee Attack"), gm.token("Bolt"))
    assert gm.chip("Overseer · Melee Attack → Bolt").chip.shifts_to == (0,)

    gm.press("space")
    gm.type("4")
    gm.press("Return")
    open_questions, before, steps = gm.model.session.pause, gm.state, gm.model.session.history.cursor
    assert len(open_questions.questions) == 12
    gm.press("ctrl+s")
    assert encounter.decode(path.read_text("utf-8")).pause == open_questions
    gm.start(path)
    gm.model.session.random = Random(2)
    assert (gm.state, gm.model.session.pause, gm.model.session.history.cursor) == (before, open_questions, steps)

    gm.type("4")
    gm.press("Return")
    finish_the_round(gm)
    assert "Bolt hits Cutter 1 for 4" in gm.log()
    assert gm["Overseer"].place == gm["Bolt"].place
    assert 12 <= gm["Bolt"].hp <= 14
    while enemies_standing(gm):
        assert gm.state.clock.round < 12
        declare_for_the_gang(gm)
        finish_the_round(gm)
    gm.press("ctrl+e")

    assert gm.state.clock.ended
    assert {fighter.name for fighter in gm.state.fighters.values() if fighter.state != "dead"} == {
        "Bolt",
        "Awl",
        "Spark",
        "Nut",
    }


def test_a_held_key_or_a_double_click_advances_once(real_gm):
    gm = real_gm
    gm.xdotool("keydown", "space", "sleep", "1.0", "keyup", "space")
    assert gm.state.clock.round == 2
    gm.double_click(gm.window.turn_box.resolve)
    assert gm.state.clock.round == 3
