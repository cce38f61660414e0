"""E and Shift+E: the GM's sides declare for themselves."""

import pytest

from tests.odds.staging import script
from tests.ui.test_card_editor import confirm, edit, say
from tracker.engine.edits import SetValue
from tracker.engine.rounds import declare_commands
from tracker.odds.forecast import play_out
from ui.features.odds.forecast_table import ForecastTable, Scenario
from ui.panels.sheet import Sheet

HEROES = [f"A{number}" for number in range(1, 5)]
FOES = [f"B{number}" for number in range(1, 7)]
BOXER = {"strength": 5, "abilities": {"brawl": 6}}


def declarers(gm):
    return sorted({gm.state.name_of(declaration.who) for declaration in gm.state.declarations.values()})


def shoot(gm, who, target):
    draft = gm.model.rules.declaration_type(id="", who=gm[who].id, card="ranged", target=gm[target].id)
    assert gm.model.do(declare_commands(gm.state, draft))


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_one_key_drafts_the_gms_side_as_one_step(gm, game):
    own = BOXER if game == "masquerade" else {}
    quick = {**own, "intuition": 9} if own else {}
    gm.load(script(game, {"A1": own, "B1": quick, "B2": own, "B3": {**own, "habit": "manual"}}))
    before = gm.state
    gm.press("E")
    assert declarers(gm) == ["B1", "B2"]
    assert not gm.model.session.pause
    assert gm.model.fighter.name == "A1"
    gm.press("E")
    assert "nothing to draft" in gm.model.notice.text
    gm.press("Ctrl+Z")
    assert gm.state == before


def test_a_button_does_what_the_key_does_while_the_gm_has_a_side(gm):
    gm.load(script("forged", {"A1": {}, "B1": {}}))
    button = gm.button("Enemies declare · E")
    gm.click(button)
    assert declarers(gm) == ["B1"]
    gm.model.do([SetValue(subject=gm["B1"].side, field="players", value=True)])
    assert not button.isVisible()


def test_the_key_leaves_selected_a_player_who_has_more_to_play(gm):
    gm.load(script("forged", {"A1": {}, "A2": {}, "B1": {}}))
    shoot(gm, "A1", "B1")
    gm.press("E")
    assert (declarers(gm), gm.model.fighter.name) == (["A1", "B1"], "A1")


def test_shift_drafts_the_selected_whatever_their_side(gm):
    gm.load(script("forged", {"A1": {}, "A2": {}, "B1": {}}))
    gm.click(gm.row("A2"))
    gm.press("Shift+E")
    assert declarers(gm) == ["A2"]


@pytest.mark.parametrize("keys", ["RE", "ER"])
def test_a_round_of_ten_fighters_takes_three_inputs(gm, keys):
    fighters = {name: {"max_hp": 200} for name in HEROES} | {name: {"zone": "Yard", "max_hp": 30} for name in FOES}
    fighters["A1"] = {"max_hp": 60}
    gm.load(script("forged", fighters, zones=["Gate", "Yard"], links=[["Gate", "Yard"]]))
    for hero in HEROES:
        shoot(gm, hero, "B1")
    gm.press("E", "Ctrl+Return")
    asked = []
    for round_ in (2, 3):
        for key in (*keys, "Ctrl+Return"):
            gm.press(key)
            asked.append(bool(gm.model.session.pause))
        plays = gm.state.declarations.values()
        assert gm.state.clock.round == round_
        assert declarers(gm)[-9:] == HEROES[1:] + FOES
        assert all(play.done for play in plays)
        # The enemies have arrived, so they no longer move as they did in the first round.
        assert {(gm.state.name_of(play.who)[0], play.card) for play in plays} == {("A", "ranged"), ("B", "melee")}
    # By the third round a hero is down, and the second key confirms its roll to regenerate.
    assert asked == [False, False, False, True, False, False]


def with_one_about_to_wake(gm):
    gm.load(script("forged", {"A1": {"max_hp": 90}, "B1": {}, "B2": {"unconscious": True, "hp": 5}}))
    gm.press("E")
    assert gm.model.session.pause
    assert not gm.state.declarations


def test_the_draft_waits_for_the_upkeeps_dice_and_includes_whoever_wakes(gm):
    with_one_about_to_wake(gm)
    gm.click(gm.window.tray.questions.confirm)
    gm.settle()
    assert declarers(gm) == ["B1", "B2"]


@pytest.mark.parametrize("key", ["E", "У"])
def test_the_key_keeps_a_typed_roll_of_the_upkeep_and_drafts_once(gm, key):
    with_one_about_to_wake(gm)
    gm.type("9")
    gm.press(key)
    assert gm.model.session.pause  # no d4 gives 9
    gm.type("3")
    gm.press(key)
    assert (gm["B2"].hp, declarers(gm)) == (8, ["B1", "B2"])
    assert not gm.model.notice


def test_the_key_rolls_an_upkeep_that_asks_twice(gm):
    fire = {"name": "Fire", "when": "upkeep", "effects": [{"damage": "1d4"}]}
    fighters = {"A1": {"conditions": {"Fire": 1}}, "B1": {}, "B2": {"unconscious": True, "hp": 1}}
    gm.load(script("forged", fighters, conditions=[fire]))
    gm.press("Space", "E")
    assert gm["A1"].hp < 12
    assert declarers(gm) == ["B1"]


def test_cancelling_the_upkeep_cancels_the_draft(gm):
    with_one_about_to_wake(gm)
    gm.press("Esc")
    assert not gm.model.session.pause
    gm.press("Space")
    gm.click(gm.window.tray.questions.confirm)
    gm.settle()
    assert (gm.state.clock.round, declarers(gm)) == (1, [])


def test_it_says_why_there_is_nobody_to_declare_for(gm):
    gm.load(script("forged", {"A1": {}, "B1": {"habit": "manual"}}))
    gm.press("E")
    assert "leaves it to you" in gm.model.notice.text
    gm.model.do([SetValue(subject=gm["B1"].side, field="players", value=True)])
    gm.press("E")
    assert "Shift+E" in gm.model.notice.text


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_the_habit_is_set_on_the_sheet(gm, game):
    gm.load(script(game, {"A1": {}, "B1": {}}))
    gm.click(gm.row("B1"))
    gm.press("S")
    gm.window.findChild(Sheet).editors["sheet.habit"].setFocus()
    gm.press("Down")
    assert gm["B1"].sheet.habit == "nearest"


def test_the_forecast_tells_a_time_out_from_a_draw(gm):
    gm.load(script("forged", {"A1": {}, "B1": {"zone": "There"}}, zones=["Here", "There"]))
    table = ForecastTable(gm.model.theme)
    table.show_scenarios([Scenario("", gm.state, play_out(gm.model.rules, gm.state, 1, 0))])
    shown = {row[0].text: row[1].text.split("%")[0] for row in table.cells}
    assert (shown["Draw"], shown["Time-out"]) == ("0", "100")


def test_the_forecast_names_the_cards_that_have_only_a_text(gm):
    gm.load(script("forged", {"A1": {"cards": ["Taunt"]}, "B1": {}}, cards=[{"name": "Taunt", "text": "Shouts."}]))
    gm.press("F5")
    assert any("The tactic could not use 1 card: Taunt." in text for text in gm.texts(gm.dialog()))


def test_a_summon_is_given_a_habit_in_its_editor(gm):
    gm.load(script("forged", {"A1": {}}))
    edit(gm, "card")
    gm.type("Deploy")
    gm.click(gm.button("Remove the clause"))
    gm.type("Turret")
    gm.press("Down", "Down", "Return")
    gm.dialog()
    say(gm, "has a habit")
    confirm(gm)
    confirm(gm)
    (turret,) = (card.template for card in gm.state.cards.values() if card.template)
    assert turret.sheet.habit == "nearest"
