"""M19: a discipline on a sheet brings its powers."""

from pathlib import Path

import pytest

from tracker.errors import InputError
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.disciplines import DISCIPLINES, Discipline, discipline_key, discipline_title
from tracker.importing.export import roster_csv, script_keys
from tracker.importing.known_cards import known_cards
from tracker.importing.sources import open_text, read
from tracker.language import LANGUAGES, set_language
from tracker.library.data import LibraryDataOf
from tracker.library.samples import sample_library
from tracker.scripts.loading import play_script, sample

CAST = (Path(__file__).parents[2] / "inputs" / "cast.csv").read_text("utf-8-sig")
HEADER = "Name;Str;Dex;Sta;Intuition;Disciplines;Powers held\n"


def imported(text, state=None):
    library = known_cards(MASQUERADE, LibraryDataOf())
    return read(MASQUERADE, state or MASQUERADE.new_state(""), [open_text(MASQUERADE, text)], library=library)


def powers(result):
    cards = result.all_cards
    return {
        fighter.name: [cards[id_].name for id_ in fighter.sheet.cards if cards[id_].power]
        for fighter in result.fighters
    }


def fight(power):
    return play_script(f'rules = "masquerade"\npowers = [{{ {power} }}]').session.state


def test_the_cast_gets_its_powers_up_to_its_levels():
    result = imported(CAST)
    held = powers(result)
    assert held["Вася Кувалда"] == ["Celerity"]
    assert held["Князь Владимир"] == ["Command", "Dread Gaze"]
    assert held["Волк"] == ["Grow Claws"]
    assert held["Фёдор Могила"] == []
    told = [note.text for note in result.notes if "gets the power" in note.text]
    assert len(told) == 5
    assert "everyone with Presence 2 or more gets the power “Dread Gaze”" in told
    assert [power["name"] for power in script_keys(result)["powers"]].count("Celerity") == 1


@pytest.mark.parametrize(("code", "name"), [("en", "Vanish"), ("ru", "Исчезновение")])
@pytest.mark.parametrize("written", ["Obfuscate 2", "ЗАТЕМНЕНИЕ ●●●"])
def test_a_discipline_is_known_in_either_language(code, name, written):
    set_language(code)
    assert powers(imported(f"{HEADER}Ann;2;2;2;2;{written};")) == {"Ann": [name]}


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_title_leads_back_to_its_key(code):
    set_language(code)
    assert [discipline_key(discipline_title(key)) for key in DISCIPLINES] == list(DISCIPLINES)


def test_a_power_that_is_listed_too_comes_once():
    assert powers(imported(f"{HEADER}Ann;2;2;2;2;Celerity 1;Стремительность")) == {"Ann": ["Стремительность"]}


def test_the_fights_power_hides_the_librarys():
    state = fight('name = "Vanish", discipline = "Мощь", level = 3')
    result = imported(f"{HEADER}Ann;2;2;2;2;Obfuscate 5;\nBob;2;2;2;2;Potence 3;", state)
    assert powers(result) == {"Ann": [], "Bob": ["Vanish"]}
    assert not result.cards


def test_an_exported_roster_gets_nothing_more():
    script = """rules = "masquerade"
    [[fighters]]
    name = "Ann"
    side = "A"
    strength = 2
    dexterity = 2
    stamina = 2
    intuition = 2
    abilities = { celerity = 2 }"""
    exported = roster_csv(MASQUERADE, play_script(script).session.state).decode("utf-8-sig")
    assert powers(imported(exported)) == {"Ann": []}


def test_a_level_needs_a_discipline():
    with pytest.raises(InputError, match="no “discipline”"):
        fight('name = "Odd", level = 2')


def test_the_samples_are_marked_alike_in_both_languages():
    marks = []
    for code in LANGUAGES:
        set_language(code)
        marks.append([card.power.discipline for card in sample_library(MASQUERADE).cards.values() if card.power])
    assert marks[0] == marks[1]
    assert Discipline("protean", 2) in marks[0]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_sample_fights_powers_are_the_librarys(code):
    set_language(code)
    shelf = {card.name: card.power for card in sample_library(MASQUERADE).cards.values()}
    own = {card.name: card.power for card in sample("masquerade").state.cards.values() if card.power}
    assert len(own) == 2
    assert own.items() <= shelf.items()
