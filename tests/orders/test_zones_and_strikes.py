"""Orders and the hand, with zone cards, strikes, granted cards and cards that give AP."""

from pathlib import Path

import pytest

from tracker.engine.edits import SetValue
from tracker.engine.rounds import BeginRound
from tracker.orders.reader import OrderContext, read_order
from tracker.scripts.common import perform
from tracker.scripts.loading import open_file


@pytest.fixture
def session():
    return open_file(Path(__file__).parents[1] / "inputs" / "campaign-fight.toml", 1).session


def order(session, text):
    """Carry an order out, and return the texts of the chips."""
    plan = read_order(OrderContext(session.rules, session.state, steps=session.history.steps), text)
    assert [doubt.message for doubt in plan.doubts] == []
    assert session.do(plan.commands) is None
    return [chip.text for lane in session.rules.lanes(session.state) for chip in lane.chips if chip.declarations]


def test_zones_and_spread_strikes_are_ordered_and_repeated(session):
    order(session, "Искра напалм Клещ 1")
    order(session, "Искра перенацелить Плавильня")
    chips = order(session, "Шило шквал Клещ 1, Клещ 2")
    assert chips == ["Шквал Лезвий → Клещ 1 ×2, Клещ 2", "Напалм → Плавильня"]
    perform(session, BeginRound(round=2))
    assert order(session, "все повторить") == chips


@pytest.mark.parametrize(("text", "left"), [("Искра отозвать", []), ("Искра апд сброс жара", ["Сброс Жара"])])
def test_a_card_that_gave_ap_is_withdrawn_with_those_that_it_paid_for(session, text, left):
    order(session, "Искра форсаж")
    order(session, "Искра плевок x4 Прораб")
    assert order(session, text) == left


def test_the_hand_has_no_passives_and_a_granted_card_while_it_is_granted(session):
    def hand():
        return [offer.title for offer in session.rules.offers(session.state, session.state.fighters["f5"])]

    assert hand() == ["Move", "Гидромолот", "Заклепочник", "Магнитный Захват"]
    session.do([SetValue(subject="f5", field="hp", value=29)])
    assert hand()[4:] == ["Выброс Пара"]
