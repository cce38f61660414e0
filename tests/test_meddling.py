"""Whatever the GM does, the fight can still be drawn, told, weighed, saved, replayed and carried on."""

from typing import get_args, get_origin

import pytest

from tests.fights import GAMES, random_draft
from tests.meddling import Meddler
from tracker import correction
from tracker.engine.integrity import check_state
from tracker.engine.rounds import Shift
from tracker.engine.schema import schema
from tracker.engine.state import ordered
from tracker.exchange.importing.export import roster_csv
from tracker.exchange.orders.reader import Scene, read_order
from tracker.exchange.report_formats import FORMATS
from tracker.exchange.reports import report, rounds
from tracker.odds.course import course
from tracker.odds.forecast import obstacle, play_out
from tracker.odds.games import GAMES as ODDS
from tracker.odds.wording import with_odds
from tracker.storage import encounter
from tracker.storage.campaign.changes import write_back_of
from tracker.storage.campaign.chronicle import CampaignOf, written
from tracker.storage.campaign.file import CODEC
from tracker.storage.campaign.party import next_fight
from tracker.wording.differences import differences
from tracker.wording.log import log_text, step_label
from tracker.wording.players import Players

pytestmark = pytest.mark.parametrize("game", GAMES)


def can_be_drawn(rules, state):
    assert {chip.who for lane in rules.lanes(state) for chip in lane.chips} <= set(state.fighters)
    assert set(rules.turn(state).waiting) <= set(state.fighters)
    for fighter in state.fighters.values():
        status = rules.status(state, fighter)
        assert 0 <= status.health <= 1
        assert all(each.size > 0 for bar in (status.bar, *rules.meters(state, fighter)) for each in bar.segments)


def can_be_played_on(table, random):
    rules, state = table.rules, table.state
    assert rules.turn(state).hint
    assert len(rules.summarise(state)["fighters"]) == len(state.fighters)
    for fighter in state.fighters.values():
        cells = sum(each.size for each in rules.status(state, fighter).bar.segments)
        assert cells == ODDS[rules.id].full_health(fighter)
    for question in table.pause.questions if table.pause else ():
        assert rules.prompt(state, question).title
    drafts = [each for each in ordered(state.declarations) if not each.done][-3:]
    for fighter in random.sample(ordered(state.fighters), min(1, len(state.fighters))):
        for offer in rules.offers(state, fighter):
            assert not offer.refusal or offer.refusal in rules.all_reasons
            assert rules.reach(state, offer.draft).fighters <= set(state.fighters)
        drafts.append(random_draft(table, random, fighter))
    for draft in filter(None, drafts):
        assert rules.reach(state, draft).fighters <= set(state.fighters)
        assert set(with_odds(rules, state, draft, rules.preview(state, draft)).bars) <= set(state.fighters)


def can_be_shown_to_the_players(table):
    view = Players(table.rules, table.state).view(table.state, table.history.effective)
    assert not any(table.state.fighters[id_].hidden for id_ in view.state.fighters)
    can_be_drawn(*view)


def can_be_told(table):
    rules, state = table.rules, table.state
    assert "?" not in log_text(table)
    assert all(step_label(step, rules.reader(state)) for step in table.history.steps)
    for round_ in (None, *rounds(table)):
        for for_players in (False, True):
            assert FORMATS["html"].write(report(table, round_, for_players))
    assert {track.fighter.id for track in course(rules, table.history).tracks} == set(state.fighters)
    assert differences(rules, state, state) == []
    assert roster_csv(rules, state).count(b"\r\n") == len(state.fighters) + 1


def can_be_saved(table):
    loaded = encounter.decode(encounter.encode(table).decode())
    assert (loaded.state, loaded.pause, loaded.dice) == (table.state, table.pause, table.dice)
    assert loaded.history.effective == table.history.effective
    loaded.history.seek(0)
    assert loaded.state == table.history.start


def can_be_played_again(table):
    replay = correction.replay(table, correction.Amendment(0), {})
    assert (replay.lapses, replay.asked) == ([], {})
    assert replay.state == table.state


def can_be_carried_on(table):
    rules, state = table.rules, table.state
    if not obstacle(state):
        assert play_out(rules, state, 1, 1).fights == 1
    for order in ("all: repeat", "all -3", "withdraw all", "add 2 twin"):
        plan = read_order(Scene(rules, state, steps=table.history.effective), order)
        assert len(plan.previews()) <= len(plan.declared)
        assert plan.commands or plan.doubts
    campaign = CampaignOf(id="saga", name="Saga")
    result = write_back_of(table, campaign)
    assert len(result.members) == sum(state.sides[each.side].players for each in state.fighters.values())
    campaign = written(campaign, result.outcome, {}, "2000-01-01")
    assert CODEC.decode(CODEC.encode(rules, campaign).decode())[1] == campaign
    assert not any(each.corrections for each in write_back_of(table, campaign).members)
    following = next_fight(rules, campaign, "Next", result.outcome.fighters, stage=state)
    check_state(rules, following)
    can_be_drawn(rules, following)


def meddle(game, seed, actions=100, thorough_every=20):
    gm = Meddler(game, seed)
    for action in range(1, actions + 1):
        gm.act()
        can_be_drawn(gm.rules, gm.table.state)
        can_be_played_on(gm.table, gm.random)
        can_be_shown_to_the_players(gm.table)
        if not action % thorough_every:
            for check in (can_be_told, can_be_saved, can_be_played_again, can_be_carried_on):
                check(gm.table)
    return gm


@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_the_gm_does_breaks_the_fight(game, seed):
    assert meddle(game, seed).table.history.steps


def test_the_meddler_uses_every_command(game):
    done, never = set(), {"forged": set(), "masquerade": {Shift}}[game]  # a slot cannot be chosen
    for seed in range(30):
        gm = Meddler(game, seed)
        for _action in range(100):
            gm.act()
        done |= gm.done
    assert {get_origin(kind) or kind for kind in get_args(schema(gm.rules).command)} - done == never
