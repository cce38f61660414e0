"""Files of each released format, from real play. They are never written again: every later release must open them."""

import json
from pathlib import Path
from random import Random

import pytest

from tests.fights import random_action
from tracker.engine.state import ordered
from tracker.exchange.scripts import open_file
from tracker.storage import journal
from tracker.wording.log import log_text

SAVES = Path(__file__).parents[1] / "saves"


def holds(found, pinned):
    """A later release may tell more about a fighter."""
    if isinstance(pinned, dict):
        return all(holds(found[key], value) for key, value in pinned.items())
    return found == pinned


@pytest.mark.parametrize(
    ("name", "steps", "story", "round_", "topic", "dice"),
    [("forged-1", 48, 46, 10, "damage", 9), ("masquerade-1", 43, 41, 2, "attack", 5)],
)
def test_a_kept_encounter_opens_as_it_was_saved(name, steps, story, round_, topic, dice):
    table = open_file(SAVES / f"{name}.encounter").table
    history, state, pinned = table.history, table.state, json.loads((SAVES / f"{name}.json").read_text("utf-8"))
    assert holds(table.rules.summarise(state), pinned["present"])
    assert (len(history.steps), history.cursor, len(history.effective)) == (steps, steps - 1, story)
    assert (state.title, state.clock.round, len(table.dice)) == ("Ворота", round_, dice)
    assert [question.topic for question in table.pause.questions] == [topic]
    assert table.images[ordered(history.state_after(1).fighters)[0].portrait].startswith(b"\x89PNG")
    assert f"Round {round_}" in log_text(table)

    table.redo()
    assert table.state.title == "Undone"
    history.seek(0)
    assert holds(table.rules.summarise(table.state), pinned["start"])


@pytest.mark.parametrize("path", sorted(SAVES.glob("*.encounter")), ids=lambda path: path.name)
def test_a_kept_encounter_can_be_played_on(path):
    table, random = open_file(path).table, Random(0)
    table.random, before = random, table.history.cursor
    assert table.answer({}) is None
    for _action in range(20):
        random_action(table, random)
    assert table.history.cursor > before + 5


def test_a_kept_journal_is_recovered():
    heading, table, changes, damaged = journal.recover((SAVES / "forged-1.journal").read_bytes())
    assert (heading.name, changes, damaged) == ("kept", 5, False)
    assert (table.state.title, len(table.history.steps), len(table.images)) == ("One", 2, 1)
    assert [str(question.dice) for question in table.pause.questions] == ["2d6"]
