"""Whatever the GM does, the fight can still be drawn, told, weighed, saved, replayed and carried on."""

from typing import get_args, get_origin

import pytest

from tests.fights import FIGHTS, GAMES, random_draft
from tests.random_play import Meddler
from tracker import correction
from tracker.campaign.data import CampaignOf
from tracker.campaign.fights import with_result
from tracker.campaign.file import CODEC
from tracker.campaign.party import next_fight
from tracker.campaign.preview import write_back_of
from tracker.engine.integrity import check_state
from tracker.engine.rounds import Shift, Spread
from tracker.engine.schema import schema
from tracker.engine.state import ordered
from tracker.importing.export import roster_csv
from tracker.library.adapter import library_adapter
from tracker.odds.forecast import forecast_refusal, play_out
from tracker.odds.model import odds_model
from tracker.odds.progress import fight_progress
from tracker.odds.wording import with_odds
from tracker.orders.reader import OrderContext, read_order
from tracker.players.building import view_of
from tracker.players.story import rounds
from tracker.players.viewer import Viewer
from tracker.reports.content import report
from tracker.reports.formats import FORMATS
from tracker.storage import encounter
from tracker.wording.differences import differences
from tracker.wording.log import log_text, step_label
from ui.features.players.passive import passive_session


def can_be_drawn(rules, state):
    assert {chip.who for lane in rules.lanes(state) for chip in lane.chips} <= set(state.fighters)
    assert set(rules.turn(state).waiting) <= set(state.fighters)
    for fighter in state.fighters.values():
        status = rules.status(state, fighter)
        assert 0 <= status.health <= 1
        assert all(segment.size > 0 for bar in (status.bar, *rules.meters(state, fighter)) for segment in bar.segments)


def can_be_played_on(session, random):
    rules, state = session.rules, session.state
    assert rules.turn(state).hint
    assert len(rules.summarise(state)["fighters"]) == len(state.fighters)
    for fighter in state.fighters.values():
        cells = sum(segment.size for segment in rules.status(state, fighter).bar.segments)
        assert cells == odds_model(rules).full_health(fighter)
    for question in session.pause.questions if session.pause else ():
        assert rules.prompt(state, question).title
    drafts = [declaration for declaration in ordered(state.declarations) if not declaration.done][-3:]
    for fighter in random.sample(ordered(state.fighters), min(1, len(state.fighters))):
        for offer in rules.offers(state, fighter):
            assert not offer.refusal or offer.refusal in rules.all_reasons
            assert rules.reach(state, offer.draft).fighters <= set(state.fighters)
        drafts.append(random_draft(session, random, fighter))
    for draft in filter(None, drafts):
        assert rules.reach(state, draft).fighters <= set(state.fighters)
        assert set(with_odds(rules, state, draft, rules.preview(state, draft)).bars) <= set(state.fighters)


def can_be_shown_to_the_players(session):
    view = view_of(session, Viewer.players(session.state), since=session.state.clock.round)
    assert not any(session.state.fighters[fighter.id].hidden for fighter in view.fighters)
    shown = passive_session(view, {})
    can_be_drawn(shown.rules, shown.state)


def can_be_told(session):
    rules, state = session.rules, session.state
    assert "?" not in log_text(session)
    assert all(step_label(step, rules.labels(state)) for step in session.history.steps)
    for round_ in (None, *rounds(session)):
        for viewer in (Viewer.gm(), Viewer.players(state)):
            assert FORMATS["html"].write(report(view_of(session, viewer, round_)))
    assert {track.fighter.id for track in fight_progress(rules, session.history).tracks} == set(state.fighters)
    assert differences(rules, state, state) == []
    assert roster_csv(rules, state).count(b"\r\n") == len(not_summoned(session)) + 1


def not_summoned(session):
    is_summoned = library_adapter(session.rules).is_summoned
    return [fighter for fighter in session.state.fighters.values() if not is_summoned(fighter)]


def can_be_saved(session):
    loaded = encounter.decode(encounter.encode(session).decode())
    assert (loaded.state, loaded.pause, loaded.dice) == (session.state, session.pause, session.dice)
    assert loaded.history.effective == session.history.effective
    loaded.history.seek(0)
    assert loaded.state == session.history.start


def can_be_played_again(session):
    replay = correction.replay(session, correction.Amendment(0), {})
    assert (replay.skipped_actions, replay.asked) == ([], {})
    assert replay.state == session.state


def can_be_carried_on(session):
    rules, state = session.rules, session.state
    if not forecast_refusal(state):
        assert play_out(rules, state, 1, 1).fights == 1
    for order in ("all: repeat", "all -3", "withdraw all", "add 2 twin"):
        plan = read_order(OrderContext(rules, state, steps=session.history.effective), order)
        assert len(plan.previews()) <= len(plan.declared)
        assert plan.commands or plan.doubts
    campaign = CampaignOf(id="saga", name="Saga")
    result = write_back_of(session, campaign)
    assert len(result.members) == sum(state.sides[fighter.side].players for fighter in not_summoned(session))
    campaign = with_result(campaign, session)
    assert CODEC.decode(CODEC.encode(rules, campaign).decode())[1] == campaign
    assert not any(member.corrections for member in write_back_of(session, campaign).members)
    following = next_fight(rules, campaign, "Next", result.outcome.fighters, stage=state)
    check_state(rules, following)
    can_be_drawn(rules, following)


def meddle(game, seed, actions=100, thorough_every=20):
    gm = Meddler(game, seed)
    for action in range(1, actions + 1):
        gm.act()
        can_be_drawn(gm.rules, gm.session.state)
        can_be_played_on(gm.session, gm.random)
        can_be_shown_to_the_players(gm.session)
        if not action % thorough_every:
            for check in (can_be_told, can_be_saved, can_be_played_again, can_be_carried_on):
                check(gm.session)
    return gm


@pytest.mark.parametrize("game", FIGHTS)
@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_the_gm_does_breaks_the_fight(game, seed):
    assert meddle(game, seed).session.history.steps


@pytest.mark.parametrize("game", GAMES)
def test_the_meddler_uses_every_command(game):
    never = {"forged": set(), "masquerade": {Shift, Spread}}[game]  # it has no phases or strikes
    unused = {get_origin(kind) or kind for kind in get_args(schema(Meddler(game, 0).rules).command)}
    for seed in range(100):
        gm = Meddler(game, seed)
        for _action in range(100):
            gm.act()
        unused -= gm.done
        if unused == never:
            break
    assert unused == never
