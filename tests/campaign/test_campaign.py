import pytest
from msgspec.structs import replace

from tests.fights import GAMES, played
from tests.libraries import PIXEL, do, named
from tracker.campaign.cast import cast_of
from tracker.campaign.changes import lasting_values
from tracker.campaign.edits import with_retired
from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.campaign.party import next_fight, party
from tracker.campaign.preview import write_back_of
from tracker.engine.dice import Dice
from tracker.engine.edits import RemoveFighter, SetTag, SetValue, add_copies
from tracker.engine.history import History
from tracker.engine.integrity import check_state
from tracker.engine.rounds import BeginRound, EndFight
from tracker.engine.state import Clock, ordered
from tracker.errors import InputError
from tracker.games.forged.rules.cards import Effect
from tracker.games.forged.rules.commands import Affect, AwardRankPoints, AwardXp, Stock
from tracker.games.forged.rules.growth import Promote, TakeAdvance, with_growth_tables
from tracker.games.masquerade.rules.commands import SetTableRow, Wound
from tracker.games.masquerade.rules.downtime import Feed, Sleep
from tracker.games.masquerade.rules.weapons import TableRow
from tracker.scripts.loading import sample
from tracker.session import Session


def ended(session, file=None):
    do(session, EndFight())
    file = file or CampaignFile.new(session.rules, "Saga")
    file.write_back(session)
    return file


def following(file, title="Next", stage=None, leave_out=()):
    """The next fight, as a program that was started afresh would make it."""
    (file,) = campaigns(file.rules)
    members = [
        fighter.id for fighter in party(file.rules, file.content).fighters.values() if fighter.name not in leave_out
    ]
    state = next_fight(file.rules, file.content, title, members, stage)
    check_state(file.rules, state)
    file.begin(state, stage.id if stage else "")
    return Session(file.rules, History(state))


def who(session, name):
    return named(session.state.fighters, name)


def member(file, name):
    return named(party(file.rules, file.content).fighters, name)


def hurt(session, name, amount):
    do(session, session.rules.harm((who(session, name).id,), Dice(bonus=amount)))


def test_a_forged_gang_keeps_everything():
    session = sample("forged")
    bolt, awl = who(session, "Bolt"), who(session, "Awl")
    hurt(session, "Bolt", 9)
    do(
        session,
        Affect(id="t", targets=(bolt.id,), effect=Effect("heavy_trauma", name="Bent axle")),
        SetValue(subject=awl.id, field="state", value="dead"),
        Stock(who=bolt.id, card=bolt.sheet.slots[0], count=-1),
        SetValue(field="options.knockout_overflow", value=True),
        SetValue(subject=bolt.id, field="portrait", value=session.keep_image(PIXEL)),
        SetTag(who=bolt.id, text="blind", rounds=5),
        SetTag(who=bolt.id, text="wanted"),
    )
    file = ended(session)
    do(session, AwardXp(side=bolt.side, amount=62), AwardRankPoints(side=bolt.side, amount=9))
    do(
        session,
        *with_growth_tables(
            session.state, Promote(who=bolt.id, rank="xi"), TakeAdvance(who=bolt.id, advance="sample_piston")
        ),
    )
    assert not file.holds(session)
    file.write_back(session)
    assert file.holds(session)

    second = following(file)
    state, bolt = second.state, who(second, "Bolt")
    assert [fighter.name for fighter in ordered(state.fighters)] == ["Bolt", "Awl", "Spark", "Nut"]
    assert (bolt.hp, bolt.max_hp, bolt.sheet.xp, bolt.sheet.rank, bolt.sheet.extra_dice) == (11, 16, 20, "xi", 1)
    assert [trauma.name for trauma in bolt.sheet.heavy_traumas] == ["Bent axle"]
    assert (bolt.sheet.cards[0], bolt.sheet.advances) == ("sample_piston", ("sample_piston",))
    assert {state.name_of(item): count for item, count in bolt.sheet.baggage.items()} == {"Repair kit": 1}
    assert [tag.text for tag in bolt.tags] == ["wanted"]
    assert campaigns(file.rules)[0].content.images == {bolt.portrait: PIXEL}
    assert who(second, "Awl").state == "dead"
    assert (state.gang(bolt.side).xp_left, state.options.knockout_overflow) == (2, True)
    assert (state.growth, state.clock, state.zones) == (session.state.growth, Clock(), {})
    assert "Ladle" not in [card.name for card in state.cards.values()]


def test_a_coterie_keeps_wounds_blood_torpor_and_its_dead():
    session = sample("masquerade")
    rita, kolya, lev = (who(session, name).id for name in ("Rita", "Kolya", "Lev"))
    do(
        session,
        Wound(id="a", targets=(rita,), dice=Dice(bonus=2), wound="heavy"),
        Wound(id="b", targets=(kolya,), dice=Dice(bonus=8)),
        SetValue(subject=kolya, field="torpor_days", value=5),
        Wound(id="c", targets=(lev,), dice=Dice(bonus=14), wound="heavy"),
        SetTableRow(row=TableRow(id="musket", name="Musket", damage=7)),
    )
    file = ended(session)
    do(session, Sleep(cures={rita: 1}), Feed(who=rita, blood=3))
    file.write_back(session)

    second = following(file)
    summary = second.rules.summarise(second.state)["fighters"]
    assert (summary["Rita"]["wounds"]["heavy"], summary["Rita"]["blood"]) == (1, 11)
    assert (summary["Kolya"]["state"], who(second, "Kolya").torpor_days) == ("torpor", 4)
    assert summary["Lev"]["state"] == "dead"
    assert second.state.damage_table["musket"].damage == 7


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_the_next_fight_never_resets_anyone(game, seed):
    session = played(game, seed, 60)
    session.cancel()
    second = following(ended(session))

    def players(state):
        roster = [fighter for fighter in ordered(state.fighters) if state.sides[fighter.side].players]
        return [lasting_values(session.rules, state, replace(fighter, tags=())) for fighter in roster]

    assert players(second.state) == players(session.state) != []
    do(second, BeginRound(round=1))


def test_ending_again_after_an_undo_replaces_the_entry():
    session = sample("forged")
    hurt(session, "Bolt", 9)
    file = ended(session)
    session.undo()
    session.undo()
    hurt(session, "Bolt", 2)
    assert campaign_of(session.state, campaigns(session.rules)).path == file.path
    ended(session, file)
    assert (len(file.content.entries), member(file, "Bolt").hp) == (1, 14)


def test_a_corrected_earlier_fight_adds_up_with_the_later_ones():
    first = sample("forged")
    file = ended(first)
    second = following(file)
    hurt(second, "Bolt", 5)
    ended(second, file)
    hurt(first, "Bolt", 1)
    file.write_back(first)
    assert (file.holds(first), file.holds(second)) == (True, True)
    assert (len(file.content.entries), member(file, "Bolt").hp) == (2, 10)


def test_one_who_sits_a_fight_out_returns_as_he_was():
    first = sample("forged")
    hurt(first, "Spark", 3)
    file = ended(first)
    second = following(file, leave_out=["Spark"])
    do(second, RemoveFighter(who=who(second, "Nut").id))
    ended(second, file)
    third = following(file)
    spark = who(third, "Spark")
    assert (len(third.state.fighters), len(third.state.sides), spark.hp) == (4, 1, 9)
    assert [third.state.name_of(card) for card in spark.sheet.cards[4:]] == ["Boost", "Vent"]


def test_a_copy_of_a_member_is_a_member_of_its_own_and_a_turncoat_stays_one():
    file = ended(sample("forged"))
    second = following(file, stage=sample("forged").state)
    do(second, *add_copies(second.state, who(second, "Bolt")))
    do(second, SetValue(subject=who(second, "Awl").id, field="side", value=who(second, "Overseer").side))
    hurt(second, "Bolt 2", 4)
    hurt(second, "Awl", 4)
    ended(second, file)
    assert [member(file, name).hp for name in ("Bolt", "Bolt 2", "Awl")] == [16, 12, 8]


def test_a_prepared_encounter_takes_the_party_as_it_is_now():
    first, prepared = sample("forged"), sample("forged").state
    hurt(first, "Spark", 3)
    second = following(ended(first), stage=prepared)
    state, spark = second.state, who(second, "Spark")
    assert (len(state.fighters), len(state.sides), state.zones) == (10, 2, prepared.zones)
    assert (spark.hp, state.place_name(spark.place)) == (9, "Gate")
    assert state.name_of(who(second, "Overseer").sheet.cards[-1]) == "Ladle"
    assert not state.sides[who(second, "Overseer").side].players


def test_a_write_back_is_told_value_by_value():
    session = sample("forged")
    hurt(session, "Bolt", 9)
    do(session, EndFight(), AwardXp(side=who(session, "Bolt").side, amount=8))
    file = CampaignFile.new(session.rules, "Saga")
    bolt, awl, *_others = write_back_of(session, file.content).members
    assert (bolt.new, bolt.changes) == (True, (("HP", "16", "7"), ("Experience", "0", "2")))
    assert awl.changes == (("Experience", "0", "2"),)

    file.write_back(session)
    second = following(file, leave_out=["Nut"])
    hurt(second, "Bolt", 1)
    told = write_back_of(second, file.content)
    assert [(each.new, each.changes) for each in told.members[:2]] == [(False, (("HP", "7", "6"),)), (False, ())]
    assert told.absent == ["Nut"]


def test_a_retired_member_returns_by_fighting_again():
    file = ended(sample("forged"))
    file.change(lambda campaign: with_retired(campaign, member(file, "Nut").id, True))
    ended(following(file, leave_out=["Nut"]), file)
    assert cast_of(file.rules, file.content).retired == {member(file, "Nut").id}
    ended(following(file), file)
    assert not cast_of(file.rules, file.content).retired


def test_a_damaged_campaign_is_listed_kept_and_restored():
    session = sample("masquerade")
    good = ended(session)
    good.path.write_text("{}")
    (file,) = campaigns(session.rules)
    with pytest.raises(InputError, match="it is not a Phaseline campaign"):
        file.write_back(session)
    assert file.path.read_text() == "{}"
    file.restore(file.good_copies()[0][0])
    assert [campaign.content for campaign in campaigns(session.rules)] == [good.content]
