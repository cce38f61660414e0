"""Overlapping and corrected fights add up."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.campaign.test_campaign import ended, following, hurt, member
from tests.casts import RULES, Game, add, put, who, wound
from tests.libraries import do, stocked
from tracker.campaign.file import CampaignFile, Clashes
from tracker.campaign.joining import KnownFighters, join, who_joins
from tracker.campaign.party import party
from tracker.campaign.preview import write_back_of
from tracker.engine.edits import PutCard, SetTag
from tracker.engine.effects import Condition
from tracker.errors import InputError
from tracker.games.forged.rules.commands import AwardXp, Stock
from tracker.games.masquerade.rules.health import state_of
from tracker.games.masquerade.rules.state import Wounds
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.scripts.loading import sample


@pytest.fixture
def game():
    return Game()


def standing(game, name):
    return state_of(game[name], game.state.options)


def test_everyone_on_every_side_is_written_back_and_sides_do_not_last(game):
    fight = game.fight("Ann", "Bob Cat", "Dan")
    assert [side.players for side in fight.state.sides.values()] == [True] * 3
    assert [entry.members for entry in game.file.content.open_fights] == [("Ann", "Bob", "Cat", "Dan")]
    for levels, name in enumerate(("Ann", "Bob", "Cat", "Dan"), 1):
        wound(fight, name, levels)
    game.end(fight)
    assert [fighter.health for fighter in game.state.fighters.values()] == [6, 5, 4, 3]
    assert (len(game.state.sides), game.file.content.open_fights) == (1, [])
    with pytest.raises(InputError, match="Already in the fight: Ann"):
        game.fight("Ann", "Ann")


def test_torpor_and_final_death_follow_from_the_sum(game):
    one, other = game.fight("Ann", "Bob"), game.fight("Ann", "Bob")
    for fight, kind in ((one, "light"), (other, "medium")):
        wound(fight, "Ann", 4, kind)
        wound(fight, "Bob", 7, "heavy")
        put(fight, "Bob", "torpor_days", 3)
    game.end(one, other)
    assert (standing(game, "Ann"), standing(game, "Bob"), game["Bob"].torpor_days) == ("torpor", "dead", 0)


@pytest.mark.parametrize(("amount", "blood"), [(-3, 4), (-8, 0), (2, 12)])
def test_blood_adds_up_within_its_bounds(game, amount, blood):
    fights = game.fight("Ann"), game.fight("Ann")
    for fight in fights:
        add(fight, "Ann", "blood", amount)
    game.end(*fights)
    assert game["Ann"].blood == blood


def test_tags_merge_and_a_stacking_condition_adds_up(game):
    fights = game.fight("Ann"), game.fight("Ann")
    curse = Weapon(id="curse", name="Curse", condition=Condition(lasting=True, stacks=True))
    for fight, tag in zip(fights, ("Wanted", "Marked"), strict=True):
        do(fight, PutCard(card=curse), SetTag(who="Ann", text="Curse", level=2), SetTag(who="Ann", text=tag))
    game.end(*fights)
    assert {tag.text: tag.level for tag in game["Ann"].tags} == {"Curse": 4, "Wanted": 1, "Marked": 1}


@pytest.mark.parametrize(("own", "strength"), [(False, 4), (True, 5)])
def test_a_value_set_two_ways_is_asked_about_once(game, own, strength):
    one, other = game.fight("Ann"), game.fight("Ann")
    for fight, value in ((one, 4), (other, 5)):
        put(fight, "Ann", "sheet.strength", value)
        put(fight, "Ann", "sheet.stamina", 4)
    game.end(one)
    with pytest.raises(Clashes):
        game.end(other)
    (question,) = write_back_of(other, game.file.content).questions
    assert ("Strength" in question.text, question.earlier, question.own) == (True, "4", "5")
    game.end(other, answers={question.key: own})
    wound(other, "Ann", 1)
    game.end(other)
    stored = party(RULES, CampaignFile(RULES, game.file.path).content).fighters["Ann"]
    assert (stored.sheet.strength, stored.sheet.stamina, stored.health) == (strength, 4, 6)


@pytest.mark.parametrize("deadly_first", [False, True])
@pytest.mark.parametrize("dies", [False, True])
def test_a_death_in_one_of_two_overlapping_fights_is_asked_about(game, deadly_first, dies):
    deadly, mild = game.fight("Ann", "Bob"), game.fight("Ann")
    wound(deadly, "Ann", 14, "heavy")
    wound(deadly, "Bob", 1)
    wound(mild, "Ann", 2)
    first, second = (deadly, mild) if deadly_first else (mild, deadly)
    game.end(first)
    (question,) = write_back_of(second, game.file.content).questions
    game.end(second, answers={question.key: (question.own == "The death stands") == dies})
    assert (game["Ann"].wounds, game["Bob"].health) == (Wounds(medium=2, heavy=14 * dies), 6)


def test_a_death_after_another_fight_is_no_clash_but_one_corrected_into_the_past_is(game):
    first = game.fight("Ann", "Bob")
    game.end(first)
    second = game.fight("Ann", "Bob")
    wound(second, "Bob", 14, "heavy")
    game.end(second)
    wound(first, "Ann", 14, "heavy")
    (question,) = write_back_of(first, game.file.content).questions
    assert question.text == "Ann lived through “Ann v Bob”, but has died elsewhere."


def test_a_latecomer_joins_as_the_cast_has_them_and_counts_from_then(game):
    long, short = game.fight("Ann"), game.fight("Bob")
    wound(short, "Bob", 2)
    game.end(short)
    known = KnownFighters(RULES, long.state, stocked("masquerade").data, [game.file])
    do(long, *join(known, who_joins(known, "bob")))
    assert who(long, "Bob").health == 5
    wound(long, "Bob", 14, "heavy")
    game.end(long)
    assert game["Bob"].wounds == Wounds(medium=2, heavy=14)


@pytest.mark.parametrize(("regenerates", "state", "hp"), [(True, "conscious", 8), (False, "dead", 0)])
def test_a_knock_out_follows_from_the_sum(regenerates, state, hp):
    first = sample("forged")
    put(first, "Bolt", "sheet.regenerates", regenerates)
    file = ended(first)
    for fight in following(file), following(file):
        hurt(fight, "Bolt", 10)
        ended(fight, file)
    assert (member(file, "Bolt").state, member(file, "Bolt").hp) == (state, hp)


def test_experience_and_baggage_add_up():
    file = ended(sample("forged"))
    was = member(file, "Bolt")
    (kit,) = was.sheet.baggage
    for fight in following(file), following(file):
        ended(fight, file)
        do(fight, AwardXp(side=was.side, amount=9), Stock(who=was.id, card=kit, count=2))
        file.write_back(fight)
    bolt = member(file, "Bolt")
    assert (bolt.sheet.xp, bolt.sheet.baggage[kit] - was.sheet.baggage[kit]) == (4, 4)
    assert party(file.rules, file.content).gang(was.side).xp_left == 2


@pytest.mark.parametrize("seed", range(8))
def test_changes_add_up_in_any_order(game, seed):
    random = Random(seed)
    expected = dict(game.state.fighters)
    fights = []
    for _fight in range(3):
        names = random.sample(sorted(expected), 2)
        fights.append(fight := game.fight(*names))
        for name in names:
            kind, levels, blood = (
                random.choice(("light", "medium", "heavy")),
                random.randint(1, 2),
                random.randint(0, 3),
            )
            wound(fight, name, levels, kind)
            add(fight, name, "blood", -blood)
            was = expected[name]
            expected[name] = replace(was, wounds=was.wounds.plus(kind, levels), blood=was.blood - blood)
    game.end(*random.sample(fights, 3))
    assert game.state.fighters == expected


@pytest.mark.parametrize("seed", range(6))
def test_the_order_of_disjoint_fights_does_not_matter(game, seed):
    random = Random(seed)
    names = random.sample(sorted(game.state.fighters), 4)
    fights = game.fight(*names[:2]), game.fight(*names[2:])
    for fight in fights:
        for name in fight.state.fighters:
            put(fight, name, "sheet.dexterity", random.randint(1, 5))
            wound(fight, name, random.randint(1, 16), random.choice(("light", "heavy")))
    started = game.file.content
    game.end(*fights)
    one_way = game.state
    game.file.change(lambda campaign: started)
    game.end(*reversed(fights))
    assert game.state == one_way != party(RULES, started)
