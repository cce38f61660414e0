"""M13 and M16 to M18: healing after the fight, and time passing."""

import pytest

from tracker.games.masquerade.rules.aftermath import Recover
from tracker.games.masquerade.rules.downtime import Feed, Rest, Sleep
from tracker.games.masquerade.rules.state import Downtime, Wounds
from tracker.storage import encounter


@pytest.mark.parametrize(
    ("wound", "levels", "left", "blood", "willpower", "minutes"),
    [
        ("light", 1, Wounds(0, 2, 2), 7, 1, 0),
        ("medium", 1, Wounds(2, 1, 2), 7, 1, 5),
        ("medium", 2, Wounds(2, 0, 2), 6, 1, 10),
        ("heavy", 1, Wounds(2, 2, 1), 7, 1, 0),
        ("heavy", 2, Wounds(2, 2, 0), 2, 0, 0),
    ],
)
def test_each_cure_has_its_price(fight, wound, levels, left, blood, willpower, minutes):
    ann = fight.add("Ann", wounds=(2, 2, 2), blood=8, willpower=1)
    fight.end()
    assert not fight.do(Recover(who=ann, wound=wound, levels=levels))
    after = fight[ann]
    assert (after.wounds, after.blood, after.willpower, after.rest_minutes) == (left, blood, willpower, minutes)


@pytest.mark.parametrize(
    ("wounds", "blood", "reason"),
    [
        ((7,), 0, "cannot_act"),
        ((0, 0, 1), 0, "nothing_to_heal"),
        ((0, 0, 2), 5, "no_blood"),
        ((0, 0, 2), 6, "no_willpower"),
    ],
)
def test_refused_healing_changes_nothing(fight, wounds, blood, reason):
    ann = fight.add("Ann", wounds=wounds, blood=blood)
    fight.end()
    before = fight.state
    assert fight.do(Recover(who=ann, wound="heavy", levels=2)) == reason
    assert fight.state == before


def test_overruled_healing_logs_only_what_it_took(fight):
    ann = fight.add("Ann", wounds=(0, 0, 1), blood=2)
    fight.end()
    fight.do(Recover(who=ann, wound="heavy", levels=2, forced=True))
    assert "Ann heals 1 heavy (2 blood)" in fight.log


@pytest.mark.parametrize("command", [Recover(who="Ann", wound="medium"), Rest(minutes=5), Sleep()])
def test_time_passes_only_after_the_fight(fight, command):
    fight.add("Ann", wounds=(0, 1))
    assert fight.do(command) == "fight_not_over"


@pytest.mark.parametrize(("minutes", "blood", "healed"), [(4, 9, 0), (14, 9, 2), (60, 9, 4), (60, 3, 3), (None, 9, 4)])
def test_rest_heals_the_medium_wounds_that_time_and_blood_allow(fight, minutes, blood, healed):
    ann, bob = (fight.add(name, wounds=(1, 4), blood=blood) for name in ("Ann", "Bob"))
    asleep = fight.add("Cy", wounds=(0, 7), blood=9)
    fight.end()
    assert not fight.do(Rest(minutes=minutes, healers=(ann, asleep)))
    assert (fight[ann].wounds, fight[ann].blood) == (Wounds(1, 4 - healed), blood - healed)
    assert (fight[bob].blood, fight[asleep].blood) == (blood, 9)
    assert fight.state.downtime == Downtime(minutes=minutes or 5 * healed, dawn=not minutes)


@pytest.mark.parametrize(
    ("wanted", "days", "heavy", "blood", "willpower"),
    [(0, 1, 5, 8, 2), (1, 1, 4, 7, 2), (1, 3, 2, 5, 2), (2, 1, 3, 2, 1), (2, 2, 2, 1, 1), (2, 9, 1, 0, 1)],
)
def test_each_sleep_heals_one_heavy_wound_or_two_while_it_can_be_paid(fight, wanted, days, heavy, blood, willpower):
    ann = fight.add("Ann", wounds=(0, 0, 5), blood=8, willpower=2)
    fight.end()
    fight.do(Rest(minutes=20), Sleep(days=days, cures={ann: wanted}))
    assert (fight[ann].wounds.heavy, fight[ann].blood, fight[ann].willpower) == (heavy, blood, willpower)
    assert fight.state.downtime == Downtime(days=days)


def test_torpor_counts_down_and_healing_starts_the_day_after_waking(fight):
    ann = fight.add("Ann", wounds=(3, 2, 5), blood=5, torpor_days=3)
    fight.end()
    fight.do(Sleep(days=2, cures={ann: 1}))
    assert (fight.condition(ann), fight[ann].torpor_days) == ("torpor", 1)
    assert "Ann stays in torpor: 1 day more" in fight.log
    fight.do(Sleep(cures={ann: 1}))
    assert (fight.condition(ann), fight[ann].wounds, fight[ann].blood) == ("immobilised", Wounds(0, 1, 5), 5)
    fight.do(Sleep(cures={ann: 1}))
    assert fight[ann].wounds == Wounds(0, 1, 4)


def test_a_vampire_who_wakes_part_way_rests_in_the_nights_that_follow(fight):
    ann = fight.add("Ann", wounds=(0, 8), blood=4, torpor_days=2)
    fight.end()
    fight.do(Sleep(days=30, healers=(ann,)))
    assert (fight[ann].wounds, fight[ann].blood) == (Wounds(medium=2), 0)
    assert [line for line in fight.log.splitlines() if line.startswith("Day")] == [
        f"Day {day} after the fight" for day in (2, 3, 30)
    ]


def test_days_do_nothing_for_the_dead_the_down_and_an_undecided_torpor(fight):
    everyone = (
        fight.add("Dead", wounds=(35,)),
        fight.add("Down", wounds=(7,), kind="mortal"),
        fight.add("Cy", wounds=(7,)),
    )
    fight.end()
    before = fight.state.fighters
    fight.do(Sleep(days=30, cures=dict.fromkeys(everyone, 1)))
    assert fight.state.fighters == before


def test_feeding_gives_blood_and_takes_a_ruling_in_torpor(fight):
    ann, bob = fight.add("Ann", blood=2), fight.add("Bob", wounds=(7,))
    fight.end()
    fight.do(Feed(who=ann, blood=3))
    assert "Ann feeds: blood 2 → 5" in fight.log
    assert fight.do(Feed(who=bob, blood=1)) == "cannot_act"
    fight.do(Feed(who=bob, blood=1, forced=True))
    assert fight[bob].blood == 1


def test_downtime_is_saved_and_undone_like_everything_else(fight):
    ann, _bob = fight.add("Ann", wounds=(0, 2, 2), blood=3), fight.add("Bob", wounds=(9,), torpor_days=5)
    fight.end()
    ended = fight.state
    steps = (Rest(healers=(ann,)), Feed(who=ann, blood=2), Sleep(days=2, cures={ann: 1}))
    for command in steps:
        fight.do(command)
    loaded = encounter.decode(encounter.encode(fight.session).decode())
    assert (loaded.state, loaded.history.steps) == (fight.state, fight.session.history.steps)
    for _command in steps:
        loaded.undo()
    assert loaded.state == ended != fight.state


def test_healing_a_level_at_a_time_moves_the_night_s_clock_by_the_longest_rest(fight):
    ann, bob = (fight.add(name, wounds=(0, 4), blood=9) for name in ("Ann", "Bob"))
    fight.end()
    for who in (ann, bob, ann):
        assert not fight.do(Recover(who=who, wound="medium"))
    assert fight.state.downtime == Downtime(minutes=10)
    assert not fight.do(Sleep(), Recover(who=ann, wound="medium"))
    assert fight.state.downtime == Downtime(days=1, minutes=5)


def test_overruled_healing_of_no_wounds_costs_nothing(fight):
    ann = fight.add("Ann", blood=9, willpower=1)
    fight.act(ann, "heal", forced=True)
    fight.end()
    for wound in ("light", "medium", "heavy"):
        fight.do(Recover(who=ann, wound=wound, levels=2, forced=True))
    assert (fight[ann].blood, fight[ann].willpower, fight[ann].rest_minutes) == (9, 1, 0)
