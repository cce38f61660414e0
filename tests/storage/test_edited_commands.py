"""A file whose commands were edited into nonsense is refused, or gives a message when they are played again."""

import copy
import json
from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest

from tests.fights import GAMES
from tests.random_play import Meddler
from tests.storage.moments import retitle, rich_fight
from tests.storage.test_bad_files import places
from tracker import correction
from tracker.correction import Amendment
from tracker.engine.edits import SetTag
from tracker.engine.history import History
from tracker.engine.rounds import BeginRound
from tracker.engine.schema import stored_commands
from tracker.errors import InputError
from tracker.orders.repeat import declared_in
from tracker.players.building import view_of
from tracker.players.viewer import Viewer
from tracker.scripts.loading import sample
from tracker.session import Session
from tracker.storage import encounter
from tracker.wording.differences import differences, skipped_text
from tracker.wording.log import log_text, step_label

PATHS = [
    "id",
    "side",
    "sheet",
    "sheet.nothing",
    "sheet.cards",
    "name.x",
    "a.b.c",
    "__class__",
    "fighters",
    "place.zone",
]
ODD = [None, True, 0, -1, 9999, "", "nobody", "{x}", [], ["nobody"], {}, {"a": 1}, {"sheet.x": 1}, {"id": "x"}, *PATHS]
EDITS_OF_A_COMMAND = 60


def one_step_fights(game):
    """For each tag of a command, files that hold one step with it."""
    found = defaultdict(list)
    rules = sample(game).rules
    wanted = {kind.__struct_config__.tag for kind in stored_commands(rules)} - (
        {"shift", "spread"} if game != "forged" else set()
    )
    for seed in range(60):
        meddler = Meddler(game, seed)
        for _action in range(150):
            meddler.act()
        before = meddler.session.history.start
        for step, after in meddler.session.history.moments():
            for tag in {command.__struct_config__.tag for command in step.commands}:
                if len(found[tag]) < 4:
                    found[tag].append(encounter.encode(Session(rules, History(before, [step], 1))))
            before = after
        if wanted <= found.keys():
            return found
    raise AssertionError(f"never played: {wanted - found.keys()}")


def edited(data, tag, random):
    content = json.loads(data)
    command = next(command for command in content["steps"][0]["commands"] if command["do"] == tag)
    ids = [id_ for table in ("fighters", "cards", "zones", "sides") for id_ in content["start"].get(table, ())]
    editable = [(node, key) for node, key in places(command) if key != "do"] or [(command, "forced")]
    node, key = random.choice(editable)
    if random.random() < 0.2:
        del (node if key != "forced" else {key: None})[key]
    else:
        node[key] = copy.deepcopy(random.choice(ids if random.random() < 0.3 else ODD))
    return content


def read_and_correct(session):
    """All that uses a step's commands. Only playing them may fail, and only with a message."""
    rules, (step,) = session.rules, session.history.steps
    labels = rules.labels(session.state)
    step_label(step, labels)
    declared_in([step], session.history.start.clock.round)
    view_of(session, Viewer.gm())
    try:
        correction.questions_of(session, 0)
        plain = correction.replay(session, Amendment(0), {})
    except InputError:
        return
    differences(rules, session.state, plain.state)
    for action in plain.skipped_actions:
        skipped_text(action, labels)
    with suppress(InputError):
        correction.accept(session, plain)
    log_text(encounter.decode(encounter.encode(session).decode()))


@pytest.mark.parametrize("game", GAMES)
def test_every_command_edited_at_random(game):
    loaded = set()
    fights = one_step_fights(game)
    for tag, files in fights.items():
        random = Random(tag)
        for _edit in range(EDITS_OF_A_COMMAND):
            try:
                session = encounter.decode(json.dumps(edited(random.choice(files), tag, random)))
            except InputError:
                continue
            loaded.add(tag)
            read_and_correct(session)
    assert loaded == fights.keys()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("act", [lambda session: session.answer({}), lambda session: retitle(session, "New")])
def test_nonsense_behind_an_open_question_gives_a_message_and_can_be_cancelled(game, act):
    content = json.loads(encounter.encode(rich_fight(game)))
    content["pause"]["commands"].insert(0, {"do": "set_value", "field": "no.such", "value": 1})
    session = encounter.decode(json.dumps(content))
    with pytest.raises(InputError, match="cannot be played again"):
        act(session)
    session.cancel()
    retitle(session, "Played on")
    assert session.state.title == "Played on"


def test_a_step_that_ends_one_round_and_begins_the_next_is_told_even_if_it_cannot_be_played_again():
    session = sample("forged")
    who = next(iter(session.state.fighters))
    session.do([SetTag(who=who, text="Before"), BeginRound(round=2), SetTag(who=who, text="After")])
    content = json.loads(encounter.encode(session))
    content["steps"][-1]["commands"][0] = {"do": "set_value", "field": "no.such", "value": 1}
    told = view_of(encounter.decode(json.dumps(content)), Viewer.gm())
    assert [chapter.round for chapter in told.chapters] == [1, 2]
    assert told.chapters == view_of(session, Viewer.gm()).chapters
