"""What each kind of viewer is shown, in worked examples."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.fights import GAMES
from tests.players.playing import (
    VIEWERS,
    declare,
    followed_by,
    named,
    players_view,
    put,
    received,
    resolve,
    told,
    viewer_and_own,
    with_secrets,
)
from tracker.engine.dice import Dice
from tracker.engine.edits import AddFighter, AddSide, MoveToken, PutCard, RemoveFighter, SetTag
from tracker.engine.rounds import BeginRound, declare_commands
from tracker.engine.state import Side, ordered
from tracker.games.forged.rules.cards import Card
from tracker.games.masquerade.rules.commands import GrantAction
from tracker.players.building import view_of
from tracker.players.view import View
from tracker.players.viewer import Viewer
from tracker.scripts.loading import sample


def chip_texts(view):
    return [chip.text for lane in view.lanes for chip in lane.chips]


@pytest.mark.parametrize("game", GAMES)
def test_a_view_comes_back_whole_from_json(game):
    session, _random = with_secrets(game, 11)
    for viewer in (Viewer.gm(), *(viewer_and_own(kind, session.state)[0] for kind in VIEWERS)):
        view = view_of(session, viewer)
        assert msgspec.json.decode(msgspec.json.encode(view), type=View) == view


def test_a_player_knows_their_own_hidden_fighter_and_only_a_word_of_its_allies():
    session = sample("forged")
    bolt = named(session, "Bolt")
    put(session, bolt, "hidden", True)
    declare(session, "Bolt", "Melee Attack", "Cutter 1")
    declare(session, "Awl", "Ranged Attack", "Cutter 2")
    viewer = Viewer.of_fighter(bolt.id)
    assert chip_texts(view_of(session, viewer)) == ["Melee Attack → Cutter 1"]
    resolve(session, roll=2)
    text = told(session, viewer)
    assert "Bolt hits Cutter 1 for 2 (Melee Attack · 2d2: typed 2)\n" in text
    assert "Awl hits Cutter 2 for 2 (Ranged Attack)\n" in text
    assert "Bolt: 16/16, unhurt · Yard · hidden\n" in text
    assert "Awl: unhurt · Yard\n" in text


def test_each_viewer_has_the_numbers_of_its_own_fighters():
    session = sample("masquerade")
    for kind in VIEWERS:
        viewer, own = viewer_and_own(kind, session.state)
        assert {fighter.id for fighter in view_of(session, viewer).fighters if fighter.meters} == own


def test_how_long_another_s_tag_lasts_is_not_in_the_view():
    session = sample("forged")
    session.do([SetTag(who=named(session, name).id, text="blind", rounds=2) for name in ("Bolt", "Overseer")])
    assert [tag.last_round for fighter in players_view(session).fighters for tag in fighter.tags] == [2, None]


def test_the_log_starts_at_the_round_asked_for():
    session = sample("forged")
    for round_ in (2, 3, 4):
        session.do([session.rules.harm((named(session, "Bolt").id,), Dice(bonus=1)), BeginRound(round=round_)])
    assert [chapter.round for chapter in view_of(session, Viewer.public(), since=3).chapters] == [3, 4]


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_side_leaves_no_gap(game):
    def fight(ambush):
        session = sample(game)
        for name in ("Ambush", "Police") if ambush else ("Police",):
            fighter = replace(session.rules.new_fighter(name.lower(), name, name), hidden=name == "Ambush")
            session.do([AddSide(side=Side(id=name, name=name)), AddFighter(fighter=fighter)])
        view = players_view(session)
        return [side.name for side in view.sides], [fighter.name for fighter in view.fighters], told(session)

    assert fight(ambush=True) == fight(ambush=False)


def test_the_party_keeps_its_numbers_and_the_enemy_gets_a_word():
    session = sample("forged")
    declare(session, "Bolt", "Melee Attack", "Cutter 1")
    declare(session, "Cutter 2", "Melee Attack", "Bolt")
    resolve(session, roll=3)
    text = told(session)
    assert "Bolt hits Cutter 1 for 3 (Melee Attack · 2d2: typed 3)\n" in text
    assert "Cutter 2 hits Bolt for 3 (Melee Attack · 16 → 13)\n" in text
    assert "Bolt: 13/16, hurt · Yard\n" in text
    assert "Cutter 1: badly hurt · Yard\n" in text


def test_a_hidden_fighter_s_blow_is_someone_s_even_after_it_is_revealed():
    session = sample("forged")
    put(session, named(session, "Overseer"), "hidden", True)
    declare(session, "Overseer", "Ranged Attack", "Bolt")
    resolve(session, roll=2)
    put(session, named(session, "Overseer"), "hidden", False)
    story, standing = told(session).split("Standing")
    assert "someone hits Bolt for 2 (16 → 14)\n" in story
    assert "Overseer" not in story
    assert "Overseer: unhurt" in standing


def test_a_blow_aimed_at_the_hidden_is_told_but_a_blast_that_catches_them_is_not():
    session = sample("forged")
    put(session, named(session, "Cutter 1"), "hidden", True)
    declare(session, "Overseer", "Ladle", "Bolt")
    declare(session, "Awl", "Ranged Attack", "Cutter 1")
    assert chip_texts(players_view(session)) == ["Ranged Attack → someone"]
    assert not players_view(session).plans
    resolve(session, roll=2)
    resolve(session, roll=2)
    assert named(session, "Cutter 1").hp == 2
    assert [line for line in told(session).splitlines() if "someone" in line] == [
        "  Awl hits someone for 2 (Ranged Attack · 1d2: typed 2)"
    ]


def test_an_enemy_s_card_text_and_upkeep_stay_with_the_gm():
    session = sample("forged")
    ladle = next(card for card in session.state.cards.values() if card.name == "Ladle")
    session.do([PutCard(card=replace(ladle, text="Recharges on a 6"))])
    put(session, named(session, "Overseer"), "overheat", 3)
    declare(session, "Overseer", "Ladle", "Bolt")
    resolve(session, roll=2)
    resolve(session)
    assert "burns 3" in repr(session.rules.lanes(session.state))
    assert "Overseer plays Ladle on Bolt" in told(session)
    assert "burns" not in repr(received(session, Viewer.players(session.state)))
    assert "Recharges" not in repr(received(session, Viewer.players(session.state)))


def test_the_turn_marker_passes_over_a_hidden_fighter_and_no_enemy_s_initiative_shows():
    session = sample("masquerade")
    put(session, named(session, "Gunman"), "initiative", 19)
    put(session, named(session, "Gunman"), "hidden", True)
    put(session, named(session, "Dukt"), "initiative", 17)
    before = players_view(session)
    assert [(lane.title, lane.when) for lane in before.lanes][:2] == [("Sabbat", "now"), ("8 · at once", "later")]
    assert not before.waiting

    declare(session, "Gunman", "Pistol", "Lev")
    resolve(session, roll=10)
    assert replace(players_view(session), chapters=before.chapters) == before
    assert told(session).split("\n\n")[1] == "== Round 1 ==\n  someone misses Lev"


def test_the_marker_stays_while_a_hidden_fighter_has_the_last_turn():
    session = sample("masquerade")
    for fighter in ordered(session.state.fighters):
        put(session, fighter, "actions", int(fighter.name in ("Rita", "Gunman")))
    put(session, named(session, "Gunman"), "hidden", True)
    declare(session, "Rita", "Claws", "Dukt")
    resolve(session, roll=10)
    assert session.rules.turn(session.state).waiting == (named(session, "Gunman").id,)
    assert [lane.title for lane in players_view(session).lanes if lane.when == "now"] == ["5"]


def test_an_enemy_s_card_shows_once_it_is_resolved():
    session = sample("forged")
    declare(session, "Cutter 2", "Melee Attack", "Awl")
    assert not any(lane.chips for lane in players_view(session).lanes)
    resolve(session)
    assert [chip.text for lane in players_view(session).lanes for chip in lane.chips] == ["Melee Attack → Awl"]


def test_the_gm_chooses_whose_sides_are_the_players():
    session = sample("forged")
    gang, patrol = ordered(session.state.sides)
    put(session, gang, "players", False)
    put(session, patrol, "players", True)
    assert "Bolt: unhurt" in told(session)
    assert "Overseer: 16/16" in told(session)


def test_an_attack_on_a_zone_is_not_aimed_at_a_hidden_fighter_while_another_is_in_sight():
    session = sample("masquerade")
    dukt = named(session, "Dukt")
    put(session, dukt, "hidden", True)
    state, rules = session.state, session.rules
    grenade = next(offer.draft for offer in rules.offers(state, named(session, "Kolya")) if offer.title == "Grenade")
    assert rules.aim(state, grenade, dukt.place).target == named(session, "Thug 1").id


def test_an_enemy_s_plan_that_came_to_nothing_stays_secret():
    session = sample("forged")
    declare(session, "Cutter 1", "Melee Attack", "Bolt")
    declare(session, "Bolt", "Melee Attack", "Cutter 1")
    declare(session, "Nut", "Ranged Attack", "Overseer")
    assert session.do([MoveToken(who=named(session, "Cutter 1").id, place=named(session, "Overseer").place)]) is None
    resolve(session)
    assert [line.split()[0] for line in told(session).splitlines() if "does not get to" in line] == ["Bolt"]
    lanes = players_view(session).lanes
    session.do([BeginRound(round=2)])
    assert players_view(session, 1).lanes == lanes
    assert {session.state.name_of(chip.who) for lane in lanes for chip in lane.chips} == {"Bolt", "Nut"}


def test_only_the_party_s_extra_actions_are_told():
    session = sample("masquerade")
    session.do([GrantAction(who=named(session, name).id) for name in ("Rita", "Dukt")])
    assert [line.split()[1] for line in told(session).splitlines() if "extra action" in line] == ["Rita"]


def test_the_enemy_keeps_its_colour_while_the_party_is_absent():
    session = sample("forged")
    session.do([RemoveFighter(who=named(session, name).id) for name in ("Bolt", "Awl", "Spark", "Nut")])
    assert [side.name for side in players_view(session).sides] == ["Gang", "Patrol"]


@pytest.mark.parametrize(("name", "known"), [("Bolt", True), ("Overseer", False)])
def test_only_the_party_s_loading_of_consumables_shows(name, known):
    session = sample("forged")
    who = named(session, name)
    tonic = Card(id="tonic", name="Tonic", consumable=True)
    stocked = replace(who, sheet=replace(who.sheet, slots=(), baggage={tonic.id: 1}))
    session = followed_by(session, rows=[tonic, stocked])
    offers = session.rules.offers(session.state, stocked)
    draft = next(offer.draft for offer in offers if offer.draft.action == "load")
    assert session.do(declare_commands(session.state, replace(draft, items=(tonic.id,)))) is None
    resolve(session)
    assert named(session, name).sheet.slots == (tonic.id,)
    assert ("load Tonic" in chip_texts(players_view(session))) == known
    assert any("Tonic" in text for text in received(session, Viewer.players(session.state))) == known
