"""F19, F22 and F23, with the sample tables: advances at 20 and 50 experience, Xi at 3 rank points and Nu at 8."""

import pytest
from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import Equip
from tracker.games.forged.game import FORGED
from tracker.games.forged.rules.cards import BASIC_CARDS, Card, Effect
from tracker.games.forged.rules.commands import AwardRankPoints, AwardXp
from tracker.games.forged.rules.growth import (
    Promote,
    ReplaceCard,
    SetGrowth,
    SetRank,
    TakeAdvance,
    advances_due,
    with_growth_tables,
)
from tracker.games.forged.rules.ladder import sample_growth

CLAWS = Card(id="claws", name="Claws", effects=(Effect("damage", Dice(3, 3)),), replaces="melee", source="race")


def grow(fight, command):
    return fight.attempt(*with_growth_tables(fight.state, command))


def take(fight, who, advance, forced=False):
    return grow(fight, TakeAdvance(who=who, advance=f"sample_{advance}", forced=forced))


def test_the_living_share_experience_and_the_remainder_waits(fight):
    gang = [fight.add("Bolt"), fight.fallen("Awl"), fight.add("Nut", fled=True), fight.add("Scrap", state="dead")]
    cutter, side = fight.add("Cutter", side="foes"), fight["Bolt"].side
    fight.end()
    fight.do(AwardXp(side=side, amount=11))
    assert [fight[who].sheet.xp for who in (*gang, cutter)] == [3, 3, 3, 0, 0]
    fight.do(AwardXp(side=side, amount=4))
    assert (fight["Bolt"].sheet.xp, fight.state.gang(side).xp_left) == (5, 0)
    assert "(4 + 2 carried) ÷ 3 = 2 each, 0 left" in fight.log


def test_with_nobody_alive_it_all_waits(fight):
    side = fight[fight.add("Scrap", state="dead")].side
    fight.do(AwardXp(side=side, amount=9))
    assert fight.state.gang(side).xp_left == 9


def test_rank_points_are_kept_apart_and_not_split(fight):
    gang = [fight.add("Bolt"), fight.add("Nut"), fight.add("Scrap", state="dead")]
    fight.do(AwardRankPoints(side=fight["Bolt"].side, amount=3))
    assert [(fight[who].sheet.rank_points, fight[who].sheet.xp) for who in gang] == [(3, 0), (3, 0), (0, 0)]


@pytest.mark.parametrize(("xp", "due"), [(19, 0), (20, 1), (50, 2)])
def test_each_threshold_gives_one_advance(fight, xp, due):
    assert advances_due(sample_growth(), fight[fight.add("Bolt", xp=xp)]) == due


def test_an_advance_is_a_new_card_or_a_better_one_in_the_old_ones_place(fight):
    bolt, nut = fight.add("Bolt", xp=50), fight.add("Nut")
    fight.end()
    assert [take(fight, bolt, each) for each in ("jab", "piston", "barrel")] == [None, None, "no_advance_due"]
    assert fight[bolt].sheet.cards == ("sample_piston", "ranged", "move", "first_aid", "sample_jab")
    assert fight[nut].sheet.cards == tuple(BASIC_CARDS)
    assert fight[bolt].sheet.xp == 50


def test_a_rank_opens_advances_and_an_improvement_needs_its_card(fight):
    bolt = fight.add("Bolt", xp=100, rank="xi")
    assert [take(fight, bolt, each) for each in ("jolt", "steam")] == [None, "rank_too_low"]
    fight.do(SetRank(who=bolt, rank="mu"))
    assert [take(fight, bolt, each) for each in ("hammer", "piston", "hammer")] == ["nothing_to_improve", None, None]
    assert fight[bolt].sheet.cards[0] == "sample_hammer"
    assert fight.state.cards["sample_hammer"].replaces == "melee"


def test_the_gm_can_grant_an_advance_early_but_not_twice(fight):
    bolt = fight.add("Bolt")
    assert [take(fight, bolt, "steam", forced=True) for _time in range(2)] == [None, "advance_taken"]
    assert "by the GM's ruling" in fight.log


def test_one_fighters_own_version_of_a_basic_card(fight):
    bolt, cutter = fight.add("Bolt", xp=20), fight.add("Cutter", side="foes")
    fight.do(ReplaceCard(who=bolt, card=CLAWS))
    assert [FORGED.offers(fight.state, fight[who])[0].figure for who in (bolt, cutter)] == ["3d3", "2d2"]
    take(fight, bolt, "piston")
    assert fight[bolt].sheet.cards == ("sample_piston", "ranged", "move", "first_aid")
    fight.do(ReplaceCard(who=bolt, card=BASIC_CARDS["melee"]))
    assert fight[bolt].sheet.cards == tuple(BASIC_CARDS)


def test_an_own_version_is_given_even_if_the_basic_card_was_taken_away(fight):
    fight.do(Equip(who=fight.add("Bolt"), card="melee", held=False), ReplaceCard(who="Bolt", card=CLAWS))
    assert fight["Bolt"].sheet.cards == ("ranged", "move", "first_aid", "claws")


def test_promotion_raises_hp_ap_and_dice_and_keeps_wounds_and_points(fight):
    bolt = fight.add("Bolt", hp=7, rank_points=8)
    fight.end()
    assert grow(fight, Promote(who=bolt, rank="nu")) == "not_next_rank"
    assert grow(fight, Promote(who=bolt, rank="xi")) is None
    assert "a mind appears" not in fight.log
    assert grow(fight, Promote(who=bolt, rank="nu")) is None
    assert "a mind appears" in fight.log
    sheet = fight[bolt].sheet
    assert (fight[bolt].hp, sheet.max_hp, sheet.ap, sheet.extra_dice, sheet.rank_points) == (17, 22, 4, 2, 8)
    assert grow(fight, Promote(who=bolt, rank="mu")) == "no_rank_points"
    assert grow(fight, Promote(who=bolt, rank="mu", forced=True)) is None


def test_the_dead_and_the_highest_rise_no_further(fight):
    assert grow(fight, Promote(who=fight.add("Scrap", state="dead", rank_points=9), rank="xi")) == "dead"
    assert grow(fight, Promote(who=fight.add("Bolt", rank="lambda"), rank="lambda")) == "not_next_rank"


def test_a_rank_from_another_ladder_counts_as_the_lowest(fight):
    assert grow(fight, Promote(who=fight.add("Bolt", rank="omega", rank_points=3), rank="xi")) is None


def test_naming_a_rank_changes_no_number(fight):
    before = fight[fight.add("Bolt")].sheet
    grow(fight, SetRank(who="Bolt", rank="nu"))
    assert fight["Bolt"].sheet == replace(before, rank="nu")


def test_extra_dice_go_to_rolls_of_cards_and_nothing_else(fight):
    fight.item("Bomb", "1d2", target="any")
    bolt, cutter = fight.add("Bolt", extra_dice=2, slots=("Bomb",)), fight.add("Cutter", side="foes", max_hp=40)
    awl = fight.fallen("Awl", hp=-20, extra_dice=2)
    fight.declare(bolt, "Bomb", cutter, action="use_slot", roll=1)
    fight.declare(bolt, "melee", cutter, roll=8)
    fight.declare(bolt, fight.card("Prod", "2", holders=[bolt]), cutter)
    fight.declare(bolt, "first_aid", awl, roll=12)
    fight.resolve()
    fight.upkeep({awl: 1})
    assert (fight[cutter].hp, fight[awl].hp) == (29, -7)


def test_editing_the_tables_keeps_past_promotions_and_updates_taken_cards(fight):
    bolt = fight.add("Bolt", xp=20, rank_points=3)
    take(fight, bolt, "piston")
    grow(fight, Promote(who=bolt, rank="xi"))
    old = fight.state.growth
    piston = replace(old.advances[0], card=replace(old.advances[0].card, cost=2))
    ladder = tuple(replace(rank, hp=100) for rank in old.ladder)
    fight.do(SetGrowth(growth=replace(old, ladder=ladder, advances=(piston,), thresholds=(5, 10, 15))))
    card = fight.state.cards["sample_piston"]
    assert (card.cost, card.replaces, fight[bolt].max_hp) == (2, "melee", 16)
    assert advances_due(fight.state.growth, fight[bolt]) == 2
    assert fight.attempt(SetGrowth(growth=replace(old, ladder=old.ladder[:1]))) == "rank_in_use"
