from msgspec.structs import replace

from tests.campaign.test_campaign import ended, following, who
from tests.carried import POWERS, RINGS, condition_names, start_of
from tests.libraries import do, named
from tracker.campaign.data import CampaignOf
from tracker.campaign.party import party
from tracker.campaign.preview import write_back_of
from tracker.engine.edits import PutCard, SetTag
from tracker.engine.history import History
from tracker.engine.rounds import BeginRound, EndRound
from tracker.engine.state import Clock, ordered
from tracker.scripts.loading import play_script
from tracker.session import Session

ROUND = """
[[rounds]]
plays = [
  { who = "Ann", card = "Spawn" },
  { who = "Ann", card = "Ward" },
  { who = "Bob", card = "Hex", target = "Ann" },
  { who = "Bob", card = "Wall" },
]
"""


def fought():
    return play_script(RINGS + ROUND, 1).session


def levels(fighter):
    return {tag.text: tag.level for tag in fighter.tags}


def test_only_a_lasting_condition_reaches_the_next_fight_with_the_rest_of_its_limit():
    session = fought()
    assert levels(who(session, "Ann")).keys() == {"Inner", "Curse"}
    file = ended(session)
    (member,) = write_back_of(session, file.content).members
    assert ("Lasting conditions", "—", "Curse 2 (for 3 rounds)") in member.changes

    session = following(file)
    assert [(fighter.name, fighter.played) for fighter in session.state.fighters.values()] == [("Ann", {})]
    assert condition_names(session.state.cards) == ["Inner", "Fury", "Limp", "Curse"]
    for round_ in (1, 2, 3):
        do(session, BeginRound(round=round_))
        assert levels(who(session, "Ann")) == {"Curse": 2}
        do(session, EndRound(round=round_))
    do(session, BeginRound(round=4))
    assert not who(session, "Ann").tags


def test_a_summon_is_no_member_even_before_the_fight_ends():
    session = fought()
    assert who(session, "Mite 1").side == who(session, "Ann").side
    result = write_back_of(session, CampaignOf(id="saga", name="Saga")).outcome
    assert [fighter.name for fighter in result.fighters.values()] == ["Ann"]


def test_time_between_fights_uses_up_no_rounds_and_can_add_a_condition():
    file = ended(fought())
    rest = Session(file.rules, History(replace(following(file).state, clock=Clock(ended=True))))
    file.write_back(rest)
    assert [tag.rounds_left for tag in who(following(file), "Ann").tags] == [3]
    ann = who(rest, "Ann").id
    do(rest, SetTag(who=ann, text="Curse", rounds=5), SetTag(who=ann, text="Inner", level=4))
    file.write_back(rest)
    assert [(tag.text, tag.rounds_left) for tag in who(following(file), "Ann").tags] == [("Curse", 5)]


def test_a_prepared_stage_brings_its_conditions_and_a_begun_one_only_those_that_stand():
    file = ended(fought())
    rules, start = start_of(RINGS)
    prepared = Session(rules, History(start))
    do(prepared, SetTag(who="f2", text="Outer", rounds=2))
    session = following(file, stage=prepared.state)
    assert levels(who(session, "Bob")) == {"Outer": 1}
    assert condition_names(session.state.cards) == condition_names(start.cards)
    assert levels(named(session.state.zones, "Forge")) == {"Heat": 2}

    session = following(file, stage=fought().state)
    assert [fighter.name for fighter in ordered(session.state.fighters)] == ["Ann", "Bob"]
    assert (who(session, "Bob").tags, who(session, "Bob").played) == ((), {})
    assert levels(named(session.state.zones, "Forge")) == {"Heat": 2}


def test_a_member_who_sat_out_gets_the_condition_as_it_was_edited_since():
    rules, start = start_of(RINGS.replace('"Foes"', '"Gang"').replace('"Wall", "Maul"', '"Temper", "Maul"'))
    session = Session(rules, History(start))
    do(session, BeginRound(round=1))
    file = ended(session)
    session = following(file, leave_out=["Ann"])
    do(session, PutCard(card=replace(named(session.state.cards, "Fury"), text="Edited")), BeginRound(round=1))
    ended(session, file)
    cards = party(rules, file.content).cards
    assert [(card.name, card.text) for card in cards.values() if "Fury" in card.name] == [("Fury", "Edited")]


def test_a_stake_stays_in_and_a_fire_goes_out():
    rules, start = start_of(POWERS)
    session = Session(rules, History(start))
    do(session, BeginRound(round=1))
    assert levels(who(following(ended(session)), "Ann")) == {"Prone": 1, "Staked": 1}
