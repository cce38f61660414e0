"""Edits of the cast, their undoing, and a member's history."""

import json

import pytest
from msgspec.structs import replace

from tests.casts import RULES, Game, add, vampire, wound
from tracker.campaign.cast import cast_of
from tracker.campaign.certificates import hand_over
from tracker.campaign.changes import history_of
from tracker.campaign.edits import redo, to_redo, undo, with_edit, with_members, with_name, with_retired
from tracker.campaign.file import CODEC
from tracker.errors import InputError


def pass_a_night(game):
    state = game.state
    fighters = {id_: replace(fighter, blood=fighter.blood - 1) for id_, fighter in state.fighters.items()}
    game.change(with_edit, replace(state, fighters=fighters), "time", nights=1)


def test_an_edit_is_undone_and_redone_under_a_later_fight():
    game = Game()
    game.edit("Ann", blood=6, notes="Owes a favour")
    fight = game.fight("Ann")
    add(fight, "Ann", "blood", -2)
    game.end(fight)
    game.file.change(undo)
    assert (game["Ann"].blood, game["Ann"].notes) == (8, "")
    game.file.change(redo)
    assert (game["Ann"].blood, game["Ann"].notes) == (4, "Owes a favour")
    game.file.change(undo)
    game.edit("Bob", blood=1)
    assert to_redo(game.file.content) is None


def test_undoing_an_addition_keeps_whoever_has_fought_since():
    game = Game(["Ann", "Bob"])
    fight = game.fight("Ann")
    wound(fight, "Ann", 2)
    game.end(fight)
    game.file.change(undo)
    assert {fighter.name: fighter.health for fighter in game.state.fighters.values()} == {"Ann": 5}


def test_a_member_is_renamed_under_an_open_fight_and_a_taken_name_is_refused():
    game = Game()
    fight = game.fight("Ann")
    game.change(with_name, "Ann", "Anna")
    wound(fight, "Ann", 1)
    game.end(fight)
    assert (game["Ann"].name, game["Ann"].health) == ("Anna", 6)
    with pytest.raises(InputError, match="already has a character called “bob”"):
        game.change(with_name, "Ann", "bob")
    with pytest.raises(InputError, match="already has"):
        game.change(with_members, [vampire("Cat")], {})


def test_an_edit_that_changes_nothing_is_no_entry():
    game = Game()
    game.issue("Ann")
    assert with_edit(RULES, game.file.content, game.state) is game.file.content


def test_a_night_for_four_hundred_takes_little_room():
    game = Game([f"Kindred {number}" for number in range(400)])
    size = game.file.path.stat().st_size
    pass_a_night(game)
    assert game.file.path.stat().st_size - size < 400 * 40
    assert (game.file.content.night, game["Kindred 399"].blood) == (2, 9)


def test_a_members_history():
    game = Game()
    pistol = game.issue("Bob")
    fight = game.fight("Ann", "Bob")
    wound(fight, "Ann", 1)
    game.end(fight, game.fight("Cat"))
    pass_a_night(game)
    game.change(hand_over, pistol, "Ann")
    game.file.change(lambda campaign: with_retired(campaign, "Ann", True))
    joined, fought, slept, armed, retired = history = history_of(RULES, game.file.content, "Ann")
    assert [(one.entry.night, one.new) for one in history] == [
        (1, True),
        (1, False),
        (1, False),
        (2, False),
        (2, False),
    ]
    assert (joined.encounter, fought.encounter, len(fought.entry.at)) == ("", fight.state.id, 19)
    assert [change[1:] for change in fought.changes] == [("0", "1")]
    assert list(map(str, slept.changes + retired.changes)) == ["Blood: 10 → 9", "State: in play → retired"]
    assert "8/8" in [change.after for change in armed.changes]
    assert cast_of(RULES, game.file.content).retired == {"Ann"}


@pytest.mark.parametrize(
    "change", [[["nothing"], 1, 2], [["blood"], 10, "much"], [["blood"], "a", []], [["name", "x"], 1, 2], [[], 1, 2]]
)
def test_a_change_that_makes_no_sense_is_refused(change):
    file = json.loads(Game().file.path.read_bytes())
    file["content"]["entries"].append({"id": "x", "kind": "edit", "changes": {"Ann": [change]}})
    with pytest.raises(InputError):
        CODEC.decode(json.dumps(file))
