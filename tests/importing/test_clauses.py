import re

import pytest
from msgspec.structs import asdict, replace

from tests.importing.reading import INPUTS, import_result, notes
from tests.random_conditions import random_script
from tracker.engine.dice import Dice
from tracker.engine.history import History
from tracker.games.forged.game import FORGED
from tracker.games.forged.notation.adding import add_cards, add_rule
from tracker.games.forged.notation.card_text import find_cards
from tracker.games.forged.notation.written import write_cards
from tracker.games.forged.views.describe import card_lines
from tracker.importing.adapters import roster_format
from tracker.importing.result import ImportResult
from tracker.language import language, set_language
from tracker.library.references import with_ids
from tracker.scripts.loading import play_script, sample_script
from tracker.session import Session


def empty(state=None):
    return ImportResult(roster_format(FORGED), state or FORGED.new_state(""))


def in_play(card, cards):
    """A card without its ids and names, and with each condition spelled out at its level."""

    def spelled(effect):
        fields = asdict(effect)
        if card.target == "self" and not card.area:
            fields["on"] = "self"
        if effect.template:
            fields["template"] = cards[effect.template].template.sheet
        if effect.condition:
            condition = cards[effect.condition].condition
            effects = [replace(e, amount_from="", dice=effect.dice) if e.amount_from else e for e in condition.effects]
            grants = [cards[id_].name for id_ in condition.grants]
            modifiers = sorted(condition.modifiers.items())
            fields["condition"] = replace(condition, effects=effects, grants=grants, modifiers=modifiers)
        return str(fields)

    return replace(card, id="", order=0, effects=sorted(map(spelled, card.effects)))


def test_the_campaigns_cards_play_as_its_script_says():
    script = play_script((INPUTS / "campaign-fight.toml").read_text("utf-8")).session.state.cards
    texts = []
    for block in (INPUTS / "campaign-cards.txt").read_text("utf-8").split("\n\n"):
        owner, *lines = block.splitlines()
        texts += (text._replace(owner=owner) for line in lines for text in find_cards(line)[0])
    result = empty()
    read = {card.name: in_play(card, result.all_cards) for card in add_cards(result, texts)}
    meant = {card.name: in_play(card, script) for card in script.values() if card.playable and not card.basic}
    assert len(meant) == 43
    assert read.keys() == meant.keys()
    for name in meant:
        assert read[name] == meant[name], notes(result)
    assert Session(FORGED, History(result.state)).do(result.commands()) is None


def by_name(cards):
    """The cards with names for ids, and without what a template's fighter gets anew when it is summoned."""
    names = {id_: f"{card.playable} {bool(card.condition)} {card.name}" for id_, card in cards.items()}
    named = {}
    for id_, card in cards.items():
        card = replace(with_ids(card, lambda named: names.get(named, named)), id="", order=0)
        if card.template:
            card = replace(card, template=replace(card.template, id="", order=0, side=""))
        named[names[id_]] = card
    return named


@pytest.fixture(params=["en", "ru"])
def any_language(request):
    before = language()
    set_language(request.param)
    yield
    set_language(before)


def assert_read_back(cards):
    result = import_result(write_cards(cards.values(), cards))
    assert not result.notes, notes(result)
    read = by_name(result.all_cards)
    for name, card in by_name(cards).items():
        assert read[name] == card
    assert len(read) == len(cards)


@pytest.mark.parametrize("seed", range(12))
def test_a_random_card_is_written_and_read_back_the_same(seed, any_language):
    assert_read_back(play_script(random_script("forged", seed)).session.state.cards)


def test_the_campaign_and_the_samples_are_written_and_read_back_the_same(any_language):
    for script in ((INPUTS / "campaign-fight.toml").read_text("utf-8"), sample_script(FORGED, "library")):
        assert_read_back(play_script(script).session.state.cards)


@pytest.mark.parametrize("words", ["Mk. II (AP: 1, fast) «Бум»", "**a** · b &amp; [b]\nc", "1. deals 2 damage; or"])
def test_any_words_of_the_gms_are_read_back(words, any_language):
    cards = play_script(random_script("forged", 1)).session.state.cards
    own = {id_: card for id_, card in cards.items() if card.playable and not card.basic}
    changed = {id_: replace(card, name=f"{words} {card.name}", text=words, flavour=words) for id_, card in own.items()}
    assert_read_back(cards | changed)


def told(text, head="AP: 1, normal"):
    """A card's clauses, with each condition's own in place of its name."""
    result = import_result(f"Probe ({head}) {text}")
    (card,) = result.written
    cards = result.all_cards
    said = {id_: replace(c, name="; ".join(card_lines(c, cards))) if c.condition else c for id_, c in cards.items()}
    lines = [*card_lines(card, said), *["self"] * (card.target == "self"), *[f"range {card.range}"] * bool(card.range)]
    return " · ".join(lines + [f"kept: {card.text}"] * bool(card.text))


def wordings():
    """The cases of the file: lines of cards' texts, and under them the meaning that they share."""
    for block in (INPUTS / "wordings.txt").read_text("utf-8").strip().split("\n\n"):
        *texts, meaning = block.splitlines()
        for text in texts:
            head, words = re.fullmatch(r"(?:\((.*?)\) )?(.*)", text).groups()
            yield head or "AP: 1, normal", words, meaning.removeprefix("= ")


@pytest.mark.parametrize(("head", "text", "meaning"), list(wordings()))
def test_ordinary_wordings(head, text, meaning):
    assert told(text, head) == (f"kept: {text}" if meaning == "kept" else meaning)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Оглушает цель.", "applies “cannot act” until the end of the next round"),
        ("Жжёт кислотой на 2д4 урона.", "deals 2d4 damage"),
        ("Наносит 1д4 урона и грубо толкает цель.", "deals 1d4 damage · pushes the target away"),
        ("Wraps an ally in a shield worth 5 damage for 2 rounds.", "(level 5) for this round and 2 more rounds"),
    ],
)
def test_a_proposal_is_read_in_full(text, meaning):
    (note,) = import_result(f"Probe (AP: 1, normal) {text}").notes
    fixed = [told(text.replace(fix.sentence, fix.replacement)) for fix in note.fixes]
    assert fixed[0].endswith(meaning)
    assert not any("kept" in lines for lines in fixed)


@pytest.mark.parametrize(("tag", "flavour", "reminder"), [("Громила", "[Громила]", ""), ("Реакция", "", "[Реакция]")])
def test_an_unknown_tag_is_flavour_unless_it_names_a_rule(tag, flavour, reminder):
    result = import_result(f"Пила [{tag}] (ОД: 1, обычная) Наносит 1д4 урона.")
    (card,) = result.written
    assert (card.flavour, card.text, bool(result.notes)) == (flavour, reminder, bool(reminder))


@pytest.mark.parametrize(
    "text",
    [
        "Убирает одну легкую Травму.",
        "Призывает дрона с 5 ОЗ.",
        "It loses its armour forever.",
        "Лечит в размере ранга.",
    ],
)
def test_nothing_is_proposed_that_only_shares_a_word(text):
    (note,) = import_result(f"Probe (AP: 1, normal) {text}").notes
    assert note.fixes == ()


@pytest.mark.parametrize("rule", ["Левитирующих не задевает.", "Повторное применение обновляет длительность."])
def test_a_rule_without_a_number_is_not_taken_for_flavour(rule):
    (card,) = import_result(f"Пила (ОД: 1, обычная) Наносит 1д4 урона. {rule}").written
    assert (card.flavour, card.text) == ("", rule)


@pytest.mark.parametrize(("moment", "warned"), [("При гибели", True), ("При потере сознания", False)])
def test_a_rule_about_dying_says_that_it_acts_on_any_fall(moment, warned):
    result = import_result(f"Самоподрыв (пассивная) {moment} наносит 1д4 урона всем в своей зоне.")
    assert ["also happens on falling unconscious" in note.text for note in result.notes] == [True] * warned


def test_a_sentence_that_names_no_rule_is_flavour():
    result = import_result("Пила (ОД: 1, обычная) Визжит и сыплет искрами. Наносит 1д4 урона. Цель слепнет.")
    (card,) = result.written
    assert (card.flavour, card.text) == ("Визжит и сыплет искрами.", "Цель слепнет.")


def test_an_equal_definition_of_the_fight_is_used_again():
    state = play_script('rules = "forged"\nconditions = [{ name = "Dazed", forbids = ["acting"] }]').session.state
    result = import_result("Bash (AP: 1, normal) Stuns the target for 1 round.", state=state)
    assert state.cards[result.written[0].effects[0].condition].name == "Dazed"
    assert len(result.cards) == 1


def test_rules_become_conditions():
    result = empty()
    limp = add_rule(result, "Привод", "Перемещение стоит на 1 ОД больше.")
    heat = add_rule(result, "Жар", "В Плавильне все получают 2 урона в начале хода.", zone="Плавильня")
    assert limp.condition.modifiers == {"move_cost": 1}
    assert (heat.condition.when, heat.condition.area) == ("upkeep", False)
    assert [(effect.kind, effect.dice) for effect in heat.condition.effects] == [("damage", Dice(bonus=2))]
    assert add_rule(result, "Хромота", "Не может бегать.") is None
    assert list(result.cards.values()) == [limp, heat]
