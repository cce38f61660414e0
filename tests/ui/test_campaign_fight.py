"""A campaign's fight in the window, with mouse and keys. Every number is worked out by hand from the rules."""

from pathlib import Path

import pytest

from tracker.engine.rounds import RuleOnHit
from tracker.engine.state import Verdict
from ui.panels.map_arrows import arrows
from ui.panels.questions import Questions

FIGHT = (Path(__file__).parents[1] / "inputs" / "campaign-fight.toml").read_text("utf-8")


@pytest.fixture
def gm(gm):
    gm.load(FIGHT)
    return gm


def take(gm, who, title):
    """Select a fighter, and bring one of its cards into view."""
    gm.click(gm.token(who))
    card = gm.card(title)
    holder = gm.window.hand.cards[0].parentWidget()
    if holder.isAncestorOf(card):
        holder.parentWidget().parentWidget().ensureWidgetVisible(card)
    gm.settle()
    return card


def play(gm, who, title, at=None):
    card = take(gm, who, title)
    gm.drag(card, at) if at else gm.click(card)


def asked(gm):
    return [row.editor.accessibleName() for row in gm.window.findChild(Questions).rows.values()]


def roll(gm, *totals):
    assert len(asked(gm)) == len(totals), asked(gm)
    for total in totals:
        gm.type(str(total))
        gm.press("Return")


def hp(gm, *names):
    return [gm[name].hp for name in names]


def conditions(gm, name):
    return {tag.text: tag.level for tag in gm[name].tags}


def zone_of(gm, name):
    return gm.state.name_of(gm[name].place.zone)


def chips(gm):
    return [chip.chip.text for chip in gm.window.timeline.chips if chip.chip.declarations]


def test_two_rounds_need_no_correction_by_hand(gm):
    gm.press("Space")
    assert gm["Прораб"].overheat == 1
    play(gm, "Бастион", "Генератор Щита")
    play(gm, "Бастион", "Гарпун", gm.token("Прораб"))
    play(gm, "Бастион", "Удар Щитом", gm.token("Прораб"))
    play(gm, "Искра", "Огнемет", gm.zone("Конвейер"))
    play(gm, "Шило", "Уклонение")
    play(gm, "Гайка", "Турель")
    play(gm, "Прораб", "Заклепочник", gm.token("Шило"))
    play(gm, "Прораб", "Заклепочник", gm.token("Бастион"))
    play(gm, "Прораб", "Гидромолот", gm.token("Бастион"))
    for mite in ("Клещ 1", "Клещ 2"):
        play(gm, mite, "Move", gm.zone("Ворота"))

    gm.press("Space")
    roll(gm, 2)  # less 1 of armour
    assert (hp(gm, "Прораб"), zone_of(gm, "Прораб")) == ([59], "Ворота")
    gm.press("Space")
    roll(gm, 3, 4, 8, 5)  # the bash less armour; the flames; a dodged rivet; a rivet less 1 of plates, into the shield
    assert hp(gm, "Прораб", "Клещ 1", "Клещ 4", "Шило", "Бастион") == [57, 1, 1, 12, 24]
    assert [conditions(gm, name) for name in ("Бастион", "Шило")] == [{"Щит": 2}, {}]
    assert gm.chip("Гидромолот").chip.warning == "Forbidden: Оглушение."
    gm.press("Space")
    gm.press("Space")
    assert hp(gm, "Бастион", "Турель 1") == [24, 6]
    assert "Acts from the next round." in take(gm, "Турель 1", "Ranged Attack").accessibleName()

    gm.press("Space")
    assert gm.state.clock.round == 2
    assert hp(gm, "Искра", "Прораб") == [14, 56]  # overheat of 2 and of 1
    assert gm["Прораб"].id not in gm.model.turn.waiting
    assert "Forbidden: Оглушение." in take(gm, "Прораб", "Заклепочник").accessibleName()
    assert "Ready in round 4." in take(gm, "Бастион", "Удар Щитом").accessibleName()
    assert "Used up for this fight." in take(gm, "Гайка", "Турель").accessibleName()
    play(gm, "Бастион", "Заслонить", gm.token("Гайка"))
    play(gm, "Бастион", "Глухая Оборона")
    play(gm, "Шило", "Шквал Лезвий", gm.token("Прораб"))
    play(gm, "Гайка", "Силовая Волна", gm.token("Прораб"))
    play(gm, "Клещ 1", "Жвалы", gm.token("Гайка"))
    play(gm, "Клещ 2", "Жвалы", gm.token("Гайка"))
    play(gm, "Турель 1", "Ranged Attack", gm.token("Клещ 3"))

    gm.press("Space")
    gm.press("Space")
    assert asked(gm) == ["Бастион: Глухая Оборона 2d4 · level of Блок"]
    roll(gm, 2)
    gm.press("Space")
    assert asked(gm)[1] == "Шило: Шквал Лезвий → Прораб 1d4 · strike 2 of 3 · damage"
    assert asked(gm)[4] == "Клещ 1: Жвалы → Гайка 1d4 · damage · Бастион takes it for Гайка"
    roll(gm, 4, 3, 1, 2, 4, 4, 1)
    assert asked(gm) == ["Гайка: Силовая Волна → Прораб Where is Прораб pushed?"]
    gm.press("Return")  # the belt, the only neighbour
    assert asked(gm)[0] == "Клещ 1: Самоподрыв 1d4 · damage · as it falls"
    roll(gm, 1, 2, 2)  # thorns killed two mites at the gate, and the turret one on the belt
    roll(gm, 3)  # whose blast killed the fourth

    # Two bites of 4 − 1 on the guard, less shields of 2 and 2; then blasts of 1 and 2 on all at the gate.
    assert hp(gm, "Бастион", "Искра", "Шило", "Гайка", "Турель 1") == [19, 11, 9, 11, 3]
    # Strikes of 3, 2 and 0 and a wave of 1; then, on the belt, blasts of 2 and 3.
    assert (hp(gm, "Прораб"), zone_of(gm, "Прораб")) == ([45], "Конвейер")
    assert {gm[f"Клещ {number}"].state for number in range(1, 5)} == {"dead"}
    gm.press("Space")
    assert (gm.state.clock.round, conditions(gm, "Прораб"), conditions(gm, "Гайка")) == (3, {"Броня": 1}, {})
    assert not any(command.by_hand for step in gm.model.session.history.steps for command in step.commands)


def test_a_zone_card_goes_to_a_tokens_zone_and_is_aimed_again_by_its_chip(gm):
    play(gm, "Искра", "Напалм", gm.token("Клещ 2"))
    assert chips(gm) == ["Напалм → Конвейер"]
    gm.click(gm.token("Искра"))
    (arrow,) = arrows(gm.model, gm.window.map.plan)
    gm.drag(gm.chip("Напалм"), gm.zone("Плавильня"))
    assert chips(gm) == ["Напалм → Плавильня"]
    gm.click(gm.token("Искра"))
    assert [other.end != arrow.end for other in arrows(gm.model, gm.window.map.plan)] == [True]


@pytest.mark.parametrize(
    ("who", "title", "chip"),
    [
        ("Искра", "Огнемет", "Огнемет → Конвейер"),
        ("Бастион", "Заслонить", "Заслонить → Искра"),
        ("Гайка", "ЭМИ-Разряд", "ЭМИ-Разряд → Прораб"),
    ],
)
def test_the_keyboard_proposes_the_likeliest_aim(gm, who, title, chip):
    card = take(gm, who, title)
    gm.press(card.key, "Return")
    assert chips(gm) == [chip]


def test_strikes_are_spread_from_their_chip_in_one_step(gm):
    play(gm, "Шило", "Шквал Лезвий", gm.token("Клещ 1"))
    menu = gm.right_click(gm.chip("Шквал"))
    action = next(action for action in menu.actions() if action.text() == "Spread the strikes")
    gm.click(menu.mapToGlobal(menu.actionGeometry(action).center()))
    gm.click(gm.token("Клещ 2"))
    assert gm.model.aiming.preview.lines[0] == "Choose the target of strike 2 of 3."
    gm.click(gm.token("Клещ 3"))
    gm.click(gm.token("Клещ 2"))
    assert chips(gm) == ["Шквал Лезвий → Клещ 2 ×2, Клещ 3"]
    gm.click(gm.token("Шило"))
    assert len(arrows(gm.model, gm.window.map.plan)) == 2
    gm.press("Ctrl+Z")
    assert chips(gm) == ["Шквал Лезвий → Клещ 1"]


def test_a_chip_is_marked_while_the_gm_has_ruled_on_its_hit(gm):
    play(gm, "Прораб", "Заклепочник", gm.token("Шило"))
    (id_,) = gm.state.declarations
    gm.model.do([RuleOnHit(declaration=id_, verdict=Verdict(victim=gm["Шило"].id, cancel=True))])
    gm.settle()
    assert "The GM has ruled on its hit." in gm.chip("Заклепочник").accessibleName()
    gm.drag(gm.chip("Заклепочник"), gm.token("Гайка"))
    assert not gm.chip("Заклепочник → Гайка").chip.ruled


@pytest.mark.parametrize(("given", "shown"), [(2, ""), (5, "5")])
def test_a_roll_given_ahead_is_asked_afresh_if_its_dice_can_no_longer_give_it(gm, given, shown):
    for order in (f"Бастион тяжелый кулак Шило ({given})", "Гайка разгон Бастион"):
        gm.press("Ctrl+K")
        gm.type(order)
        gm.press("Return")
    gm.press("Space")
    gm.press("Space")
    (row,) = gm.window.findChild(Questions).rows.values()
    assert (row.question.dice.label, row.editor.text()) == ("3d4", shown)
