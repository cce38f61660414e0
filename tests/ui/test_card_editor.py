"""Cards and definitions are built from clauses, and lose nothing in the editor."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.random_conditions import random_script
from tests.ui.test_library import data, library, new
from tracker.engine.dice import Dice
from tracker.engine.edits import PutCard
from tracker.games.forged.rules.cards import Card, Condition, Effect
from tracker.games.masquerade.rules import weapons
from tracker.library.adapter import library_adapter
from tracker.library.data import LibraryDataOf
from tracker.library.file import Library
from ui.forms.cards.clauses import put_together, with_fields
from ui.forms.game_widgets import widgets_of
from ui.games.forged.growth_tables import TablesEditor

CAMPAIGN = Path(__file__).parents[1] / "inputs" / "campaign-fight.toml"


@pytest.fixture
def gm(gm):
    begin(gm, "forged")
    return gm


def begin(gm, game):
    """Open a fight of one fighter, and empty the library so that no sample is found by the words typed here."""
    numbers = "max_hp = 12\nap = 3" if game == "forged" else "strength = 2\ndexterity = 2\nstamina = 2\nintuition = 2"
    gm.load(f'rules = "{game}"\n[[fighters]]\nname = "Bolt"\nside = "Gang"\n{numbers}\n')
    Library(gm.model.rules).change(lambda old: LibraryDataOf(samples_in=old.samples_in))


def edit(gm, card, done=None):
    """Open the editor on a card, or on a new one of a kind. By default the result joins the fight."""
    if isinstance(card, str):
        card = library_adapter(gm.model.rules).new_card("fresh", card)
    done = done or (lambda made: gm.model.require([PutCard(card=made)]))
    widgets_of(gm.model.rules).edit_card(gm.window, gm.model, card, done)
    return gm.dialog()


def say(gm, *clauses):
    for words in clauses:
        gm.press("Ctrl+F")
        gm.type(words)
        gm.press("Return")
        gm.dialog()


def confirm(gm):
    gm.press("Return")
    gm.settle()
    return gm.dialog()


def card_named(cards, name):
    (card,) = (card for card in cards.values() if card.name == name)
    return card


def from_scratch(gm, editor, card):
    """Put what the editor shows on a new record, which has nothing to keep for a field that is not shown."""
    adapter = library_adapter(gm.model.rules)
    blank = replace(adapter.new_card(card.id, adapter.kind_of(card)), order=card.order)
    shown = put_together(editor.vocabulary(), [(row.clause, row.value()) for row in editor.clauses.rows])
    texts = {"name": editor.name.text(), "text": editor.text.text(), "flavour": editor.flavour.text()}
    return with_fields(blank, shown | editor.field_values() | texts)


def assert_all_survive(gm):
    steps = gm.model.session.history.cursor
    for card in gm.state.cards.values():
        results = []
        editor = widgets_of(gm.model.rules).edit_card(gm.window, gm.model, card, results.append)
        if not (card.basic or getattr(card, "template", None)):
            assert from_scratch(gm, editor, card) == card
        editor.ok.click()
        assert results == [card], gm.texts(editor)
    gm.settle()
    assert gm.model.session.history.cursor == steps


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_ok_gives_back_any_random_record(gm, game, seed):
    gm.load(random_script(game, seed))
    assert any(card.condition for card in gm.state.cards.values())
    assert_all_survive(gm)


def test_ok_gives_back_every_record_of_the_campaign(gm):
    gm.load(CAMPAIGN.read_text(encoding="utf-8"))
    assert len(gm.state.cards) > 43
    assert_all_survive(gm)


def test_shield_bash_is_built_by_keyboard_with_its_condition_in_one_step(gm):
    before = gm.state
    gm.menu("Give a New Card…")
    editor = gm.dialog()
    gm.type("Shield Bash")
    say(gm, "Stunned")
    assert gm.dialog().name.text() == "Stunned"
    say(gm, "stun")
    assert confirm(gm) is editor
    gm.press("Tab")
    gm.type("1")
    say(gm, "cooldown 2")
    assert editor.reading.text() == "Deals 1d4 damage · applies “Stunned” until the end of the next round · cooldown 2"
    assert gm.state == before
    confirm(gm)
    bash, stunned = (card_named(gm.state.cards, name) for name in ("Shield Bash", "Stunned"))
    assert stunned.condition == Condition(forbids=("acting",))
    assert bash.effects == (
        Effect("damage", Dice(1, 4)),
        Effect("apply", Dice(bonus=1), condition=stunned.id, rounds=1),
    )
    assert (bash.cooldown, gm["Bolt"].sheet.cards[-1]) == (2, bash.id)
    gm.model.undo()
    assert gm.state == before


def test_a_summon_is_built_with_its_fighter_and_that_fighters_card(gm):
    editor = edit(gm, "card")
    gm.type("Deploy")
    gm.click(gm.button("Remove the clause"))
    gm.type("Turret")
    gm.press("Down", "Down", "Return")
    gm.dialog()
    gm.press("Tab", "6", "Tab", "1")
    say(gm, "not regen", "Volley")
    say(gm, "pierce")
    confirm(gm)
    gm.press("Ctrl+F")
    assert confirm(gm) is editor
    confirm(gm)
    deploy, turret, volley = (card_named(gm.state.cards, name) for name in ("Deploy", "Turret", "Volley"))
    assert deploy.effects == (Effect("summon", template=turret.id),)
    fighter = turret.template
    assert (fighter.name, fighter.hp, fighter.max_hp, fighter.sheet.ap) == ("Turret", 6, 6, 1)
    assert (fighter.sheet.regenerates, fighter.sheet.cards[-1], volley.pierces) == (False, volley.id, True)


def test_a_gaze_is_built_with_a_check_and_words_of_either_language(gm):
    begin(gm, "masquerade")
    edit(gm, "power")
    gm.type("Gaze")
    gm.press("Tab", "0", "Tab", "1", "Tab", "Down")
    say(gm, "проверка")
    gm.type("intuition")
    gm.press("Tab")
    gm.type("Presence")
    gm.press("Tab", "Tab")
    gm.type("Will")
    say(gm, "Entranced", "не может атаковать")
    confirm(gm)
    gm.press("Tab", "2", "Tab")
    assert (gm.dialog().face.offer.title, gm.dialog().face.offer.kind) == ("Gaze", "1 will")
    confirm(gm)
    gaze, entranced = (card_named(gm.state.cards, name) for name in ("Gaze", "Entranced"))
    check = weapons.Check(add=("intuition", "presence"), against=("willpower",))
    assert gaze.power == weapons.Power(willpower=1, target="any", check=check)
    assert gaze.effects == (weapons.Effect("apply", Dice(bonus=1), condition=entranced.id, turns=2),)
    assert entranced.condition.forbids == ("attacking",)


def test_a_stake_that_holds_only_vampires_reaches_the_library_with_its_condition(gm):
    library(gm)  # opened for the first time, it would bring the samples back
    begin(gm, "masquerade")
    new(gm, "Certificate")
    gm.type("Stake")
    say(gm, "Staked", "paralys", "outlasts")
    confirm(gm)
    gm.press("Shift+Tab", "Shift+Tab", "Space", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab")
    gm.press("Down", "Down", "Down")
    confirm(gm)
    stake, staked = (card_named(data(gm).cards, name) for name in ("Stake", "Staked"))
    assert stake.effects == (weapons.Effect("apply", Dice(bonus=1), condition=staked.id, only_if="vampire"),)
    assert staked.condition == weapons.Condition(forbids=("acting",), lasting=True)
    assert staked.id not in gm.state.cards


def test_only_the_library_conditions_that_are_used_come_into_the_fight(gm):
    shelf = {name: Card(id=name, name=name, condition=Condition(stacks=True)) for name in ("Rusted", "Oiled")}
    Library(gm.model.rules).change(lambda old: replace(old, cards=shelf))
    edit(gm, "card")
    gm.type("Acid")
    say(gm, "rust 3")
    confirm(gm)
    rusted = card_named(gm.state.cards, "Rusted")
    assert gm.state.cards["fresh"].effects[1] == Effect("apply", Dice(bonus=3), condition=rusted.id)
    assert "Oiled" not in [card.name for card in gm.state.cards.values()]


def test_cancel_keeps_nothing_that_was_defined_on_the_way(gm):
    before = gm.state
    edit(gm, "card")
    say(gm, "Dazed")
    confirm(gm)
    gm.click(gm.button("Cancel"))
    assert gm.state == before


def test_an_advances_condition_is_stored_with_the_tables(gm):
    steps = gm.model.session.history.cursor
    TablesEditor(gm.window, gm.model).open()
    gm.click(gm.button("Add an advance…"))
    gm.dialog()
    gm.type("Hex")
    say(gm, "Hexed")
    confirm(gm)
    confirm(gm)
    assert gm.model.session.history.cursor == steps
    gm.click(gm.button("OK"))
    assert gm.state.growth.advances[-1].card.effects[1].condition == card_named(gm.state.cards, "Hexed").id
    assert gm.model.session.history.cursor == steps + 1


def test_a_new_card_becomes_a_move_with_no_clause_to_remove(gm):
    edit(gm, "card")
    gm.type("Dash")
    gm.press("Tab", "Tab", "Tab", "Down", "Tab", "3", "Return")
    dash = gm.state.cards["fresh"]
    assert (dash.phase, dash.steps, dash.effects) == ("movement", 3, ())


def test_passing_over_the_movement_phase_costs_a_new_card_nothing(gm):
    edit(gm, "card")
    gm.type("Heave")
    gm.press("Tab", "Tab", "Tab", "Down", "Down", "Return")
    heave = gm.state.cards["fresh"]
    assert (heave.phase, heave.effects) == ("slow", (Effect("damage", Dice(1, 4)),))


SHIELD = Card(id="shield", name="Shield", condition=Condition(absorbs="damage"))
APPLY = Effect("apply", Dice(bonus=1), condition="shield")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"effects": (replace(APPLY, on="zone"),)}, "“Shield” will not absorb"),
        ({"effects": (APPLY,), "phase": "passive"}, "“Shield” will not absorb"),
        ({"effects": (replace(APPLY, on="zone", uses=1),)}, "will not count attacks"),
        ({"condition": Condition(aura="allies", guards=True)}, "In an aura"),
        ({"radius": 1}, "A radius does nothing"),
        ({"effects": (replace(APPLY, uses=1),)}, None),
    ],
)
def test_what_would_do_nothing_is_pointed_out_and_allowed(gm, fields, words):
    gm.model.require([PutCard(card=SHIELD)])
    caution = edit(gm, Card(id="fresh", name="Odd", **fields)).caution.text()
    assert words in caution if words else not caution
    confirm(gm)
    assert "fresh" in gm.state.cards


DAMAGE = Effect("damage", Dice(1, 4))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"effects": (DAMAGE,), "phase": "movement"}, "is a movement card"),
        ({"effects": (DAMAGE,), "phase": "passive"}, "is passive"),
        ({"effects": (Effect("heal", amount_from="dealt"),)}, "can only be on the user"),
        ({"effects": (replace(APPLY, on="zone", only_if="hovering"),)}, "can have no test"),
        ({"effects": (Effect("apply"),)}, "Fill in: Condition"),
        ({"consumable": True, "cooldown": 1}, "A consumable cannot have"),
        ({"condition": Condition(effects=(DAMAGE,))}, "need a moment"),
        ({"condition": Condition(), "name": "shield"}, "“Shield” is already defined"),
    ],
)
def test_what_the_rules_forbid_is_refused_with_its_cause(gm, fields, words):
    gm.model.require([PutCard(card=SHIELD)])
    editor = edit(gm, Card(**{"id": "fresh", "name": "Odd", **fields}))
    assert confirm(gm) is editor
    assert any(words in text for text in gm.texts(editor))
    assert "fresh" not in gm.state.cards


@pytest.mark.parametrize(
    ("clauses", "words"),
    [
        (["damage", "damage"], "more than one damage effect"),
        (["damage 1d4"], "not dice"),
        (["free"], "is a free power"),
    ],
)
def test_a_power_is_refused_as_in_a_script(gm, clauses, words):
    begin(gm, "masquerade")
    editor = edit(gm, weapons.Weapon(id="fresh", name="Odd", power=weapons.Power(target="any")))
    say(gm, *clauses)
    assert confirm(gm) is editor
    assert any(words in text for text in gm.texts(editor))
