"""A card that is played with several fighters selected."""

import pytest

from tests.ui.crowds import FIGHT, gang
from tests.ui.last_word import order


def select(gm, *names):
    """The last one's hand is shown."""
    gm.model.select(gm[name].id for name in names)
    gm.settle()


def declared(gm):
    name = gm.state.name_of
    return [(name(each.who), name(each.card), name(each.target or each.who)) for each in gm.state.declarations.values()]


@pytest.fixture
def gm(gm):
    gm.load(gang(4))
    return gm


@pytest.mark.parametrize("by_keys", [False, True])
def test_it_is_declared_for_all_in_one_step(gm, by_keys):
    select(gm, "Cutter 3", "Cutter 1", "Cutter 2")
    if by_keys:
        gm.press("1", "Return")
    else:
        gm.drag(gm.card("Melee Attack"), gm.row("Bolt"))
    assert declared(gm) == [(f"Cutter {number}", "Melee Attack", "Bolt") for number in (1, 2, 3)]
    assert gm.model.notice is None
    gm.press("Ctrl+Z")
    assert declared(gm) == []


def test_those_who_cannot_are_named_and_the_rest_go_ahead(gm):
    order(gm, "Cutter 2 ranged Awl")
    order(gm, "Cutter 4 stunned")
    select(gm, "Cutter 1", "Cutter 2", "Cutter 3", "Bolt", "Cutter 4")
    gm.lift(gm.card("Melee Attack"))
    gm.move(gm.row("Bolt"))
    reasons = ["Bolt: It is the target.", "Cutter 2: Not enough AP.", "Cutter 4: Forbidden: Stunned."]
    preview = gm.model.aiming.preview
    assert preview.lines[:2] == ("2 of the 5 selected play it.", "The numbers are for Cutter 1 alone.")
    assert preview.warning.splitlines() == reasons
    gm.drop(gm.row("Bolt"))
    assert [who for who, _card, target in declared(gm) if target == "Bolt"] == ["Cutter 1", "Cutter 3"]
    assert gm.model.notice.text.splitlines() == ["2 of the 5 selected play it.", *reasons]


def test_if_nobody_can_the_gm_may_overrule_for_all(gm):
    order(gm, "Cutter 1-2 stunned")
    select(gm, "Cutter 1", "Cutter 2")
    gm.press("1")
    gm.click(gm.row("Bolt"))
    assert (declared(gm), gm.model.notice.text) == ([], "Cutter 1, 2: Forbidden: Stunned.")
    gm.press("Return")
    assert len(declared(gm)) == 2


def test_each_plays_its_own_version_of_a_basic_card(gm):
    gm.load(FIGHT)
    select(gm, "Бастион", "Клещ 1", "Прораб", "Шило")
    gm.drag(gm.card("Melee Attack"), gm.row("Гайка"))
    assert declared(gm)[:2] == [("Бастион", "Тяжелый Кулак", "Гайка"), ("Шило", "Melee Attack", "Гайка")]


def test_one_without_the_card_is_named(gm):
    gm.load(FIGHT)
    select(gm, "Бастион", "Шило")
    gm.click(gm.card("Уклонение"))
    assert declared(gm) == [("Шило", "Уклонение", "Шило")]
    assert gm.model.notice.text.splitlines()[1] == "Бастион: No such card in the hand."


def test_the_preview_names_those_who_will_not_reach(gm):
    gm.load(FIGHT)
    order(gm, "Клещ 1 put Ворота")
    select(gm, "Клещ 4", "Клещ 3", "Клещ 2", "Клещ 1")
    gm.lift(gm.card("Жвалы"))
    gm.move(gm.row("Шило"))
    assert gm.model.aiming.preview.lines[0] == "4 of the 4 selected play it."
    assert gm.model.aiming.preview.warning.startswith("Клещ 2–4: ")
    gm.drop(gm.row("Шило"))


def test_a_group_moves_to_a_zone(gm):
    gm.load(FIGHT)
    select(gm, "Клещ 1", "Клещ 2")
    gm.lift(gm.card("Move"))
    gm.drop(gm.zone("Ворота"))
    assert [gm.state.place_name(each.place) for each in gm.state.declarations.values()] == ["Ворота"] * 2


def test_a_chip_is_aimed_anew_for_its_own_fighter_only(gm):
    select(gm, "Cutter 1", "Cutter 2")
    gm.press("1", "Return")
    select(gm, "Cutter 1", "Cutter 2")
    gm.model.aiming.pick(next(iter(gm.state.declarations.values())))
    gm.click(gm.row("Awl"))
    assert sorted(target for _who, _card, target in declared(gm)) == ["Awl", "Bolt"]


def test_in_masquerade_several_attack_or_pass_together(gm):
    gm.load(gang(4, "masquerade"))
    select(gm, "Cutter 1", "Cutter 2")
    gm.drag(gm.card("Bare hands"), gm.row("Awl"))
    select(gm, "Cutter 3", "Cutter 4")
    gm.click(gm.card("Pass"))
    assert [each.action for each in gm.state.declarations.values()] == ["attack", "attack", "pass", "pass"]
