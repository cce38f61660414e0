import json

import msgspec
import pytest
from msgspec.structs import replace

from tests.carried import POWERS, RINGS, TEXTS, condition_names, spelt_out, start_of
from tests.importing.reading import import_result, notes
from tests.importing.test_export import imported
from tests.libraries import named, stocked
from tracker.engine.state import ordered
from tracker.games import GAMES
from tracker.importing.adapters import card_notation
from tracker.importing.export import roster_csv, script_keys
from tracker.importing.known_cards import known_cards
from tracker.importing.sources import keep_in_library
from tracker.importing.text import decode
from tracker.language import set_language
from tracker.library.data import all_cards
from tracker.library.file import Library
from tracker.scripts.common import ScriptFormat
from tracker.scripts.loading import play_script

FORGED = GAMES["forged"]


def sheets(rules, fighters, cards):
    blank = rules.new_state("")
    bare = (replace(fighter, side="", place=None, tags=()) for fighter in fighters)
    return [spelt_out(rules, rules.admit(blank, fighter), cards) for fighter in bare]


def assert_same(rules, state, start):
    assert sheets(rules, ordered(state.fighters), state.cards) == sheets(rules, ordered(start.fighters), start.cards)
    for new, old in zip(ordered(state.fighters), ordered(start.fighters), strict=True):
        assert [spelt_out(rules, state.cards[tag.condition], state.cards) for tag in new.tags if tag.condition] == [
            spelt_out(rules, start.cards[tag.condition], start.cards) for tag in old.tags if tag.condition
        ]
        assert [(tag.text, tag.level) for tag in new.tags] == [(tag.text, tag.level) for tag in old.tags]
    names = condition_names(state.cards)
    assert names == [name for name in condition_names(start.cards) if name in names]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("name", TEXTS)
def test_an_export_with_conditions_imports_back_the_same(name, language):
    set_language(language)
    rules, start = start_of(TEXTS[name])
    data = roster_csv(rules, start)
    assert_same(rules, imported(rules, data), start)
    assert imported(rules, data, start).cards == start.cards


@pytest.mark.parametrize("name", TEXTS)
def test_the_keys_of_an_import_are_a_fight_script_with_the_same_cards(name):
    rules, start = start_of(TEXTS[name])
    keys = json.loads(json.dumps(script_keys(import_result(decode(roster_csv(rules, start)), rules.id))))
    assert "null" not in json.dumps(keys)
    script_format = rules.adapter("script", ScriptFormat)
    session, _refusals = script_format.play(msgspec.convert(keys | {"rules": rules.id}, script_format.keys), None)
    assert_same(rules, session.state, start)


@pytest.mark.parametrize("text", [RINGS, POWERS])
def test_an_import_into_the_library_brings_its_definitions_once(text):
    rules, start = start_of(text)
    sizes = set()
    for _time in range(2):
        keep_in_library(import_result(decode(roster_csv(rules, start)), rules.id))
        library = Library(rules).data
        sizes.add(len(library.cards))
        kept = [named(library.characters, fighter.name) for fighter in ordered(start.fighters)]
        assert sheets(rules, kept, all_cards(rules, library)) == sheets(rules, ordered(start.fighters), start.cards)
    assert len(sizes) == 1


def test_card_data_of_the_first_version_is_read():
    cell = (
        '{""version"":1,""cards"":[{""name"":""Saw"",""cost"":2,""effects"":[{""damage"":""1d4"",""on"":""target""}]}]}'
    )
    state = imported(FORGED, f'Name,HP,AP,Cards,Tags,Card data\nAnn,9,2,Saw,Stunned,"{cell}"'.encode())
    assert named(state.cards, "Saw").cost == 2
    assert [(tag.text, tag.condition) for tag in named(state.fighters, "Ann").tags] == [("Stunned", "")]


def test_a_roster_names_the_librarys_conditions_and_powers():
    rules = GAMES["masquerade"]
    text = "Имя;Сила;Ловкость;Выносливость;Интуиция;Приёмы;Эффекты;Оружие\nАся;1;1;1;1;Grow Claws;Щит 6, Мокрая;Haste"
    result = import_result(text, rules.id, library=known_cards(rules, stocked(rules.id).data))
    keys = script_keys(result)
    (fighter,) = keys["fighters"]
    assert (fighter["powers"], fighter["conditions"], fighter["tags"]) == (["Grow Claws"], {"Щит": 6}, ["Мокрая"])
    assert [weapon["name"] for weapon in keys["weapons"]] == ["Claws"]
    assert "“Haste” is not in the fight or the library" in notes(result)


def test_a_summon_is_not_exported():
    state = play_script(RINGS + '[[rounds]]\nplays = [{ who = "Ann", card = "Spawn" }]').session.state
    assert len(state.fighters) == 3
    assert len(imported(FORGED, roster_csv(FORGED, state)).fighters) == 2


def test_a_card_pasted_over_the_librarys_is_what_its_text_says():
    before = stocked("forged").data
    text = "Deploy Turret (AP: 3, slow) Summons a Turret. Twice a fight."
    result = import_result(text, library=known_cards(FORGED, before))
    assert all(card_notation(FORGED).card_facts(card) for card in result.written)
    keep_in_library(result)
    cards = Library(FORGED).data.cards
    card = named(cards, "Deploy Turret")
    assert (card.cost, card.per_fight) == (3, 2)
    assert [effect.template for effect in card.effects] == [before.cards[card.id].effects[0].template]
    assert cards.keys() == before.cards.keys()
