"""M12 to M14, and how they are drawn."""

import pytest

from tracker.engine.dice import Dice
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.aftermath import WakeFromTorpor
from tracker.games.masquerade.rules.commands import Mend, Wound
from tracker.games.masquerade.rules.state import Wounds


def badges(fight, who):
    return [badge.text for badge in MASQUERADE.status(fight.state, fight[who]).badges]


def test_each_level_has_its_state(fight):
    states = [fight.condition(fight.add(str(wounds), wounds=(wounds,))) for wounds in range(9)]
    assert states == [*["healthy"] * 3, "bruised", "wounded", "badly_wounded", "immobilised", "torpor", "torpor"]


@pytest.mark.parametrize("kind", ["mortal", "supernatural"])
def test_only_a_vampire_sinks_into_torpor(fight, kind):
    ann = fight.add("Ann", kind=kind)
    fight.session.do([Wound(id="w", targets=(ann,), dice=Dice(bonus=7))])
    assert (fight.session.pause, fight.condition(ann)) == (None, "down")


def test_the_days_of_torpor_are_asked_once_when_it_begins(fight):
    ann, bob = fight.add("Ann", strength=9), fight.add("Bob", "them")
    fight.attack(ann, bob, days=12)
    fight.attack(ann, bob, days=3)
    assert (fight[bob].torpor_days, fight[bob].wounds, fight[bob].health) == (12, Wounds(light=16), 0)
    assert badges(fight, bob) == ["torpor · † 16/35"]
    assert fight.session.rules.status(fight.state, fight[bob]).figure == "12 days"


def test_a_vampire_wakes_at_health_1_and_the_lightest_wounds_go_first(fight):
    ann = fight.add("Ann", wounds=(2, 5, 3), torpor_days=4)
    assert not fight.do(WakeFromTorpor(who=ann))
    assert (fight[ann].wounds, fight[ann].torpor_days) == (Wounds(0, 3, 3), 0)
    assert fight.do(WakeFromTorpor(who=ann)) == "not_in_torpor"


@pytest.mark.parametrize(
    ("options", "health", "wounds", "dead"),
    [
        ({}, 7, (34, 20, 13), False),
        ({}, 7, (35, 0, 0), True),
        ({}, 7, (0, 21, 0), True),
        ({}, 7, (0, 0, 14), True),
        ({}, 9, (0, 0, 17), False),
        ({"heavy_limit": 1}, 7, (0, 0, 7), True),
        ({"medium_limit": 4}, 7, (0, 27, 0), False),
        ({"light_limit": 2}, 7, (14, 0, 0), True),
        ({"final_death": "weighted"}, 7, (5, 9, 6), True),
        ({"final_death": "weighted"}, 7, (4, 9, 6), False),
    ],
)
def test_final_death(fight, options, health, wounds, dead):
    fight.switch(**options)
    assert (fight.condition(fight.add("Ann", health=health, wounds=wounds)) == "dead") == dead


def test_the_bar_tells_the_kinds_of_wound_apart_and_the_badge_gives_the_crawl(fight):
    ann = fight.add("Ann", wounds=(1, 2, 2))
    assert MASQUERADE.status(fight.state, fight[ann]).bar.segments == (
        ("health", 2),
        ("minor_wound", 1),
        ("major_wound", 2),
        ("severe_wound", 2),
    )
    assert badges(fight, ann)[0] == "−3 · crawls at 1.5"


@pytest.mark.parametrize(("kind", "left"), [(None, Wounds(0, 1, 2)), ("heavy", Wounds(2, 2, 0))])
def test_the_gm_heals_a_named_kind_or_the_lightest(fight, kind, left):
    ann = fight.add("Ann", wounds=(2, 2, 2))
    fight.do(Mend(id="m", targets=(ann,), dice=Dice(bonus=3), wound=kind))
    assert fight[ann].wounds == left
