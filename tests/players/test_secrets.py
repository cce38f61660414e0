"""Whatever happens to a secret in the state, a viewer gets the same bytes. What is public is listed here."""

import pytest
from msgspec.structs import replace

from tests.fights import GAMES
from tests.players.playing import (
    VIEWERS,
    followed_by,
    play_on,
    put,
    received,
    replan,
    told,
    viewer_and_own,
    with_secrets,
    with_steps,
)
from tests.players.walking import SECRET, variants
from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, RemoveFighter, SetTag
from tracker.engine.history import History
from tracker.engine.state import Place, ordered
from tracker.players.viewer import Viewer
from tracker.scripts.loading import sample
from tracker.session import Session

pytestmark = [pytest.mark.parametrize("kind", VIEWERS), pytest.mark.parametrize("game", GAMES)]

SEEDS = (0, 3, 7, 11)
# A change to one of these makes it another fighter, or leaves it on no side or in no zone.
IDENTITY = {"id", "side", "hidden", "place.zone"}
PUBLIC = IDENTITY | {"order", "name", "portrait", "place.air", "tags", "fled"}


def fights(game, kind):
    """Yield random fights, each with a card called SECRET, a viewer, and the fighters who are not the viewer's."""
    for seed in SEEDS:
        session, random = with_secrets(game, seed)
        card = replace(ordered(session.state.cards)[0], id=SECRET, name="Ace", basic=False)
        session = followed_by(session, rows=[card])
        viewer, own = viewer_and_own(kind, session.state)
        others = [fighter for fighter in ordered(session.state.fighters) if fighter.id not in own]
        yield session, random, viewer, others


def outwardly(session, who):
    """What a fighter's numbers may show: the word for its health, and the order of turns among those in sight."""
    rules, state = session.rules, session.state
    in_sight = {id_: fighter for id_, fighter in state.fighters.items() if not fighter.hidden}
    lanes = rules.lanes(replace(state, fighters=in_sight, declarations={}))
    turns = [(lane.when, chip.who) for lane in lanes for chip in lane.chips if not chip.done]
    slots = [{chip.who for chip in lane.chips} for lane in lanes if not game_has_phases(rules)]
    return rules.status(state, state.fighters[who.id]).word, turns, slots


def game_has_phases(rules):
    """Forged's lanes are fixed phases, and show no order of turns."""
    return rules.id == "forged"


def test_no_field_of_another_fighter_shows(game, kind):
    fields, compared = set(), set()
    for session, random, viewer, others in fights(game, kind):
        before = received(session, viewer, past=False)
        for who in random.sample([fighter for fighter in others if not fighter.hidden], 2):
            for path, changed in variants(who):
                if path in PUBLIC:
                    continue
                fields.add(path)
                twin = followed_by(session, rows=[changed])
                if outwardly(twin, who) == outwardly(session, who):
                    assert received(twin, viewer, past=False) == before, path
                    compared.add(path)
    assert {"notes", "sheet.cards"} < compared
    # These can hardly change without a change in the health word or in the order of turns.
    assert fields - compared <= {"state", "actions"}


def test_no_field_of_a_hidden_fighter_shows(game, kind):
    compared = set()
    for session, _random, viewer, others in fights(game, kind):
        before = received(session, viewer, past=False)
        who = next(fighter for fighter in others if fighter.hidden)
        for path, changed in variants(who):
            if path not in IDENTITY:
                assert received(followed_by(session, rows=[changed]), viewer, past=False) == before, path
                compared.add(path)
    assert {"name", "tags", "sheet.cards"} < compared


def test_no_field_of_a_card_in_another_s_hand_shows(game, kind):
    for session, _random, viewer, others in fights(game, kind):
        before = received(session, viewer, past=False)
        holders = [replace(who, sheet=replace(who.sheet, cards=(*who.sheet.cards, SECRET))) for who in others]
        card = session.state.cards[SECRET]
        # A one-off weapon may have any modifier.
        for path, changed in variants(replace(card, one_off=True)):
            if path != "id":
                assert received(followed_by(session, rows=[*holders, changed]), viewer, past=False) == before, path


def test_the_gm_s_notes_on_anyone_reach_only_the_gm(game, kind):
    def noted(fighters):
        return {id_: fighter and replace(fighter, notes="The traitor") for id_, fighter in fighters.items()}

    for session, _random, viewer, _others in fights(game, kind):
        start = session.history.start
        steps = [
            replace(step, patch={**step.patch, "fighters": noted(step.patch.get("fighters", {}))})
            for step in session.history.effective
        ]
        twin = with_steps(session, steps, replace(start, fighters=noted(start.fighters)))
        assert received(twin, viewer) == received(session, viewer)
        assert all("The traitor" in text for text in received(twin, Viewer.gm()))


def test_another_s_plans_do_not_show(game, kind):
    replanned = 0
    for session, random, viewer, others in fights(game, kind):
        before = received(session, viewer)
        for who in random.choices(others, k=8):
            plans = session.state.declarations
            replan(session, random, who)
            assert received(session, viewer) == before
            replanned += session.state.declarations != plans
    assert replanned > 10


def test_what_the_gm_does_to_a_hidden_fighter_does_not_show(game, kind):
    for session, random, viewer, others in fights(game, kind):
        before = received(session, viewer)
        for who in [fighter for fighter in others if fighter.hidden][:3]:
            replan(session, random, who)
            put(session, who, "name", "Prince")
            session.do([MoveToken(who=who.id, place=Place(random.choice(ordered(session.state.zones)).id))])
            session.do([SetTag(who=who.id, text="lurking"), session.rules.harm((who.id,), Dice(bonus=2))])
            session.answer({})
            assert received(session, viewer) == before
            assert session.do([RemoveFighter(who=who.id)]) is None
            assert received(session, viewer) == before
        assert "Prince" in told(session, Viewer.gm())


@pytest.mark.parametrize("seed", range(1, 10, 2))
def test_a_hidden_fighter_s_name_and_id_are_nowhere_in_a_whole_fight(game, kind, seed):
    start = sample(game)
    who = ordered(start.state.fighters)[seed]
    put(start, who, "hidden", True)
    put(start, who, "name", "Prince")
    viewer, _own = viewer_and_own(kind, start.state)
    session = play_on(Session(start.rules, History(start.state)), seed, 90)
    assert "Prince" in told(session, Viewer.gm())
    for text in received(session, viewer):
        assert "Prince" not in text
        assert f'"{who.id}"' not in text
