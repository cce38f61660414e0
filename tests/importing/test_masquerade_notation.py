"""Masquerade's weapons, powers and conditions as text."""

import json

import pytest
from msgspec.structs import replace

from tests.importing.reading import import_result
from tests.random_conditions import as_toml, random_keys
from tracker.engine.history import History
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.notation.writing import write_card
from tracker.importing.export import script_keys
from tracker.importing.known_cards import known_cards
from tracker.language import LANGUAGES, set_language
from tracker.library.data import LibraryDataOf
from tracker.library.references import with_ids
from tracker.scripts.loading import play_script, sample, sample_script
from tracker.session import Session


def pasted(text, state=None):
    return import_result(text, "masquerade", state, library=known_cards(MASQUERADE, LibraryDataOf()))


def clauses(text):
    """Return the first card's clauses in English, and the notes."""
    result = pasted(text)
    card = result.written[0] if result.written else result.cards[result.defined[0]]
    return write_card(card, result.all_cards).partition(") ")[2], [note.text for note in result.notes]


def by_names(cards):
    names = {id_: f"{bool(card.condition)} {card.name}" for id_, card in cards.items()}
    own = (card for card in cards.values() if not card.basic)
    return {names[card.id]: replace(with_ids(card, lambda id_: names.get(id_, id_)), id="", order=0) for card in own}


def assert_reads_back(cards, written_in, read_in):
    set_language(written_in)
    text = "\n".join(write_card(card, cards) for card in cards.values() if not card.basic)
    set_language(read_in)
    result = import_result(text, "masquerade")
    assert result.notes == []
    assert by_names(result.cards) == by_names(cards)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize(("written_in", "read_in"), [("en", "ru"), ("ru", "en")])
def test_random_cards_read_back_the_same(seed, written_in, read_in):
    keys = random_keys("masquerade", seed)
    keys["powers"][0] |= {"discipline": ["Auspex", "Путь крови"][seed % 2], "level": seed + 1}
    assert_reads_back(play_script(as_toml(keys)).session.state.cards, written_in, read_in)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_samples_read_back_the_same(code):
    assert_reads_back(play_script(sample_script(MASQUERADE, "library", code)).session.state.cards, code, code)


@pytest.mark.parametrize("words", ["1. Big (power)", "a · b", "“x”, «y»; z", "**b** [1]", "Dr. No: if x", "&amp;"])
@pytest.mark.parametrize("code", LANGUAGES)
def test_any_name_and_reminder_read_back(words, code):
    keys = {
        "rules": "masquerade",
        "conditions": [{"name": words, "text": f"{words}\nStuns. Costs 2 blood.", "grants": [words]}],
        "powers": [{"name": words, "flavour": words, "effects": [{"apply": words, "unless": words}]}],
    }
    assert_reads_back(play_script(as_toml(keys)).session.state.cards, code, code)


ANY, SELF = "target: anyone · ", "target: only the user · "


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "X (Присутствие 2, 1 ВР) Проверка Интуиции + 5 против Воли цели. "
            "При успехе накладывает Страх на 2 хода на цель.",
            f"{ANY}costs 1 blood · check: Intuition +5 against the target's Willpower · applies “Afraid” for 2 turns"
            " · discipline: Presence 2",
        ),
        (
            "X (приём) Стоит 1 кровь и 1 ПСВ. Наносит 4 тяжёлых урона и оглушает цель на 1 ход. Раз в бой.",
            f"{ANY}costs 1 blood · costs 1 Willpower · deals 4 damage (heavy wounds) · applies “Stunned” for 1 turn"
            " · once a fight",
        ),
        (
            "X (power)\nSpend two blood.\nDeals heavy damage equal to your Strength.\nIgnores soak.",
            f"{ANY}costs 2 blood · deals [Strength] damage (heavy wounds) · ignores armour",
        ),
        (
            "X (power) Drains 2 blood from the target and you heal 1 light wound. Cooldown: 2 rounds.",
            f"{ANY}drains 2 blood · on oneself: heals 1 (light wounds) · cooldown 2",
        ),
        (
            "X (1 blood, free action) You gain an extra action for 1 turn.",
            f"{SELF}costs 1 blood · takes no action · applies “X” for 1 turn",
        ),
        ("X (приём) Вы получаете щит на 3 урона до конца боя.", f"{SELF}applies “Shield” (level 3)"),
        (
            "X (power) If the target is a vampire, stuns it for 2 turns.",
            f"{ANY}applies “Stunned” for 2 turns, if a vampire",
        ),
        ("X (power) You deal 3 heavy damage.", f"{ANY}deals 3 damage (heavy wounds)"),
        ("X (приём) Вы выпиваете 2 крови.", f"{ANY}drains 2 blood"),
        ("X (приём) Цель не может двигаться 2 хода.", f"{ANY}applies “Rooted” for 2 turns"),
        ("X (приём) Снимает с цели Страх.", f"{ANY}removes “Afraid”"),
        (
            "X (огнестрел, Стрельба, урон 5, +2, обойма 30, автоматический, средние раны)",
            "ability: Firearms · modifier 2 · table damage 5 · magazine of 30 · medium wounds · fires bursts",
        ),
        (
            "X (melee, Brawl, +1, light) If it wounds, the target loses 1 blood.",
            "ability: Brawl · modifier 1 · light wounds · if it wounds, blood −1",
        ),
        (
            "X (эффект) −2 к попаданию, Сила +1. Не может двигаться.",
            "Chance to hit −2 per level · Strength +1 per level · cannot move",
        ),
        (
            "X (condition) At the end of each round the bearer takes 1d2 heavy damage.",
            "at the end of a round: deals 1d2 damage (heavy wounds)",
        ),
        (
            "X (power) You heal 1 light wound. The night is kind.",
            f"{SELF}heals 1 (light wounds) · flavour: “The night is kind.”",
        ),
    ],
)
def test_ordinary_wordings(text, read):
    assert clauses(text) == (read, [])


def test_each_power_of_a_paste_gets_the_condition_that_it_describes():
    result = pasted("A (power) You gain +1 Strength.\nB (power) You gain +2 Stamina.\nA (condition) Cannot move.")
    applied = [result.cards[card.effects[0].condition] for card in result.written]
    assert [card.condition.modifiers for card in applied] == [{"strength": 1}, {"stamina": 2}]
    assert [card.name for card in applied] == ["A 2", "B"]


def test_changed_ratings_become_conditions_that_a_script_can_play():
    result = pasted("Зверь (приём) Вы получаете +2 к Силе и −1 к Интуиции на 3 хода.")
    keys = json.loads(json.dumps(script_keys(result)))
    assert [condition["modifiers"] for condition in keys["conditions"]] == [{"strength": 2}, {"intuition": -1}]
    assert [effect["turns"] for effect in keys["powers"][0]["effects"]] == [3, 3]
    assert len(play_script(as_toml(keys | {"rules": "masquerade"})).session.state.cards) == 4


@pytest.mark.parametrize(
    "sentence",
    [
        "Deals 3 damage if it is raining.",
        "Не наносит 3 урона.",
        "Наносит 3 урона или оглушает цель.",
        "Deals 1d4 heavy damage.",
        "Deals 3 heavy damage for 2 turns.",
        "Наносит 3 урона всем врагам.",
        "Выпивает 2 крови и 1 ПСВ.",
        "Applies Nonesuch.",
        "Check: Wits vs Courage.",
        "If the target is a vampire, you heal 1 light wound.",
        "The target takes +1 damage.",
        "The target deals 3 light damage.",
        "Цель выпивает 2 крови.",
        "Cannot attack you for 1 turn.",
        "Check: the target's Stamina vs your Strength.",
    ],
)
def test_what_is_not_understood_is_a_reminder_with_a_note(sentence):
    result = pasted(f"X (power) {sentence}")
    (card,) = result.cards.values()
    assert (card.text, card.effects, card.power.check, card.power.willpower) == (sentence, (), None, 0)
    assert "not understood" in result.notes[0].text


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("X (power) Deals 3 damage.", "no kind of wound"),
        ("X (power) Stuns the target.", "no duration"),
        ("X (power) Stuns the target until the end of the round.", "1 turn"),
        ("X (power) Heals 1 light wound.", "no target"),
        ("X (power) Drains 1 blood and heals 1 light wound.", "does not say whom"),
        ("X (power, free) check: Occult", "read as an ability"),
        ("X (gun, +1)", "ability: Firearms, table damage 0, medium wounds"),
        ("X (power) Drains 1 blood.\n\nStuns.", "belongs to no card"),
        ("X (power) Drains 1 blood.\nX (power) Drains 2 blood.", "more than once"),
        ("X (power) Drains 1 blood. Costs 1 blood. Costs 2 blood.", "“Costs 2 blood.” is not understood"),
    ],
)
def test_an_assumption_is_told(text, told):
    (note,) = clauses(text)[1]
    assert told in note


def test_the_nearest_clause_is_proposed():
    (note, *_others) = pasted("X (приём) Жжёт кожу на 3 тяжёлых раны.").notes
    assert note.fixes[0].replacement == "Deals 3 damage (heavy wounds)."


def test_a_card_that_the_rules_forbid_stops_the_import():
    assert "allows 0 to 5" in pasted("X (melee, +9)").faults[0].text


def test_a_paste_replaces_its_namesakes_and_gives_away_no_condition():
    state = sample("masquerade").state
    result = pasted("Afraid (condition) Defence -1.\nHowl (power) Applies Afraid to the target for 1 turn.", state)
    session = Session(MASQUERADE, History(state))
    assert session.do(result.commands(["f1"])) is None
    cards = session.state.cards
    howl = cards[session.state.fighters["f1"].sheet.cards[-1]]
    assert len(cards) == len(state.cards) + 1
    assert cards[howl.effects[0].condition].condition.modifiers == {"defence": -1}
    assert all(cards[id_].playable for id_ in session.state.fighters["f1"].sheet.cards)
