"""A record's text is written from its parts."""

import pytest
from msgspec.structs import replace

from tests.random_conditions import random_session
from tracker.engine.describing import in_a_line
from tracker.engine.dice import Dice
from tracker.games.forged.rules.cards import Card, Condition, Effect
from tracker.games.forged.views import describe as forged
from tracker.games.masquerade.rules import weapons
from tracker.games.masquerade.views import describe as masquerade
from tracker.language import set_language

CARDS = {"k": Card(id="k", name="X", condition=Condition())}
APPLY = Effect("apply", Dice(bonus=1), condition="k")


@pytest.fixture(autouse=True)
def _back_to_english():
    yield
    set_language("en")


@pytest.mark.parametrize(
    ("fields", "english", "russian"),
    [
        (
            {"effects": (Effect("damage", Dice(1, 4)), replace(APPLY, rounds=1)), "cooldown": 2},
            "deals 1d4 damage · applies “X” until the end of the next round · cooldown 2",
            "наносит 1д4 урона · накладывает эффект «X» до конца следующего хода · перезарядка 2",
        ),
        (
            {"effects": (replace(APPLY, dice=Dice(2, 4), on="self", rounds=0, uses=2),), "per_fight": 1},
            "on oneself: applies “X” (level 2d4) until the end of this round or for 2 attacks · once a fight",
            "на себя: накладывает эффект «X» (уровень 2д4) до конца этого хода или на 2 атаки · раз в бой",
        ),
        (
            {"effects": (Effect("push", only_if="k"),), "area": "enemies", "radius": 1},
            "pushes the target away, if under “X” · enemies in the target's place · radius 1",
            "отталкивает цель, если действует эффект «X» · по врагам рядом с целью · радиус 1",
        ),
        (
            {"condition": Condition(when="attacked", effects=(Effect("damage", amount_from="level"),), stacks=True)},
            "when the bearer is attacked, to the attacker: deals 1 damage per level · levels add up",
            "когда носителя атакуют, в ответ: наносит 1 урона за уровень · уровни складываются",
        ),
    ],
)
def test_a_forged_card_in_both_languages(fields, english, russian):
    card = Card(id="c", name="Card", text="A reminder", flavour="Flavour", **fields)
    assert in_a_line(forged.card_lines(card, CARDS)) == english
    set_language("ru")
    assert in_a_line(forged.card_lines(card, CARDS)) == russian


def test_a_power_names_its_price_its_check_and_its_ratings():
    check = weapons.Check(add=("strength", "brawl"), against=("dexterity",), bonus=-1)
    drain = weapons.Effect("drain", amount_from="potence")
    bite = weapons.Weapon(id="c", name="Bite", power=weapons.Power(blood=1, check=check), effects=(drain,))
    assert masquerade.card_lines(bite, {}) == [
        "costs 1 blood",
        "check: Strength + Brawl −1 against the target's Dexterity",
        "drains [Potence] blood",
    ]


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_every_effect_of_a_random_card_changes_its_text_and_every_name_is_found(game):
    for seed in range(10):
        session = random_session(game, seed)
        cards = session.state.cards
        for card in cards.values():
            lines = session.rules.card_lines(card, cards)
            assert not any("?" in line or "{" in line for line in lines)
            if card.effects:
                assert len(session.rules.card_lines(replace(card, effects=card.effects[1:]), cards)) == len(lines) - 1
