"""Files of each released format, from real play. They are never written again: every later release must open them."""

import json
from random import Random

import pytest

from tests.fights import random_action
from tests.storage import kept
from tests.storage.shapes import differences, expanded

FIGHTS = kept.files("encounter", "journal")


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def assert_holds(pinned, found):
    faults = list(differences(pinned, found))
    assert not faults, "A released file no longer shows what it did:\n" + "\n".join(faults[:20])


@each(kept.files())
def test_a_kept_file_shows_what_it_showed_when_released(path):
    assert_holds(kept.pinned(path), kept.shown(path))


def test_no_kept_file_has_gone_missing():
    assert set((kept.SAVES / "shown").glob("*.json")) == set(map(kept.pin_of, kept.files()))


@each(FIGHTS)
def test_a_kept_fight_is_undone_to_its_start_and_redone_to_its_end(path):
    session, pinned = kept.session_of(path), kept.pinned(path)
    session.cancel()
    for _step in range(pinned["cursor"]):
        session.undo()
    assert_holds(pinned["start"], expanded(session.state))
    assert_holds(pinned["summary at the start"], kept.summary(session))

    for _step in range(pinned["cursor"]):
        session.redo()
    assert_holds(pinned["summary"], kept.summary(session))

    for _step in pinned["steps"][pinned["cursor"] :]:
        session.redo()
    assert_holds(pinned["summary with all redone"], kept.summary(session))


@each([path for path in FIGHTS if kept.pin_of(path).exists() and kept.pinned(path)["pause"]])
def test_a_kept_question_can_be_answered(path):
    session, pinned = kept.session_of(path), kept.pinned(path)
    session.random = Random(0)
    for _pause in range(10):
        assert session.answer({}) is None
    assert session.pause is None

    step = session.history.steps[pinned["cursor"]]
    assert_holds(pinned["pause"]["commands"], expanded(step.commands))
    assert {question["key"] for question in pinned["pause"]["questions"]} <= step.answers.keys()


@each(FIGHTS)
def test_a_kept_fight_can_be_played_on(path):
    session, random = kept.session_of(path), Random(0)
    while session.state.clock.ended:
        session.undo()
    session.random, before = random, session.history.cursor
    for _action in range(40):
        random_action(session, random)
    assert session.history.cursor > before + 5


@each(kept.files("library"))
def test_a_kept_library_can_be_imported(path):
    added, data = kept.imported(path)
    pinned = kept.pinned(path)
    assert added == len(pinned["list"])
    assert data["images"] == pinned["images"]


@pytest.mark.parametrize("name", ["forged-1", "masquerade-1"])
def test_the_first_kept_encounters_match_their_summaries(name):
    summaries = json.loads((kept.SAVES / f"{name}.json").read_text("utf-8"))
    shown = kept.shown(kept.SAVES / f"{name}.encounter")
    assert_holds(summaries, {"present": shown["summary"], "start": shown["summary at the start"]})
