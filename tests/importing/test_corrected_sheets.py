"""The columns that the rules do not use, and comparing a corrected sheet with a cast."""

import csv
import io

import pytest
from msgspec.structs import replace

from tests.importing.reading import INPUTS, fighters, import_result, picked
from tracker.engine.state import Tag, ordered
from tracker.engine.transaction import play
from tracker.games import GAMES
from tracker.games.masquerade.rules.certificates import HandOver, numbered
from tracker.games.masquerade.rules.state import Wounds
from tracker.importing.export import roster_csv
from tracker.importing.kept_columns import headings
from tracker.importing.known_cards import known_cards
from tracker.importing.sources import open_file, open_text
from tracker.importing.updating import compare_sheet, issue_certificates
from tracker.library.file import Library

RULES = GAMES["masquerade"]
SHEET = (INPUTS / "cast.csv").read_text("utf-8-sig")


def library():
    return known_cards(RULES, Library(RULES).data)


def imported(text, game="masquerade", **options):
    result = import_result(text, game, **options)
    assert not result.faults
    return play(GAMES[game], result.state, result.commands(), {}).state


@pytest.fixture
def cast():
    """The cast with its certificates, and Vasya after a fight."""
    state = imported(SHEET, library=library())
    state = issue_certificates(RULES, state, [open_file(RULES, INPUTS / "certificates.csv")]).state
    vasya = replace(ordered(state.fighters)[0], wounds=Wounds(1, 2), blood=3, tags=(Tag("Hunted"),))
    return replace(state, fighters={**state.fighters, vasya.id: vasya})


def compared(state, text, rules=RULES):
    return compare_sheet(rules, state, [open_text(rules, text)], library() if rules is RULES else ())


def changes(comparison):
    assert not comparison.faults
    return {change.old.name: [tuple(each) for each in change.differences] for change in comparison.updated}


def test_the_casts_columns_stay_in_their_order_and_its_pool_is_the_most_blood():
    vasya = fighters(SHEET, "masquerade")[0]
    assert list(vasya["columns"].items()) == [
        ("№", "1"),
        ("Игрок", "Иванов Сергей"),
        ("Клан", "Бруджа"),
        ("Поколение", "9"),
    ]
    assert (vasya["blood"], vasya["max_blood"]) == (14, 14)


@pytest.mark.parametrize(
    ("headers", "cells", "blood", "most"),
    [
        ("Кровь", "5", 5, None),
        ("Кровь", "5/12", 5, 12),
        ("Кровь;Запас крови", "5;12", 5, 12),
        ("Blood pool;Most blood", "5;9", 5, 9),
    ],
)
def test_blood_and_its_maximum(headers, cells, blood, most):
    (keys,) = fighters(f"Имя;Сила;Ловкость;Выносливость;Интуиция;{headers}\nА;1;1;1;1;{cells}", "masquerade")
    assert (keys["blood"], keys.get("max_blood")) == (blood, most)


def test_a_cast_exported_and_imported_is_equal(cast):
    def people(state):
        return [
            (
                replace(each, id="", side="", sheet=replace(each.sheet, cards=())),
                list(each.columns),
                [*map(state.name_of, each.sheet.cards)],
            )
            for each in ordered(state.fighters)
        ]

    assert people(imported(roster_csv(RULES, cast).decode("utf-8-sig"))) == people(cast)


@pytest.mark.parametrize("heading", ["Player", "=cmd()", "HP", "Notes", "Column: x", "2024", "Травмы"])
def test_any_heading_and_text_come_back_and_no_spreadsheet_runs_them(heading):
    state = imported("Name,HP,AP\nAnn,5,2", "forged")
    (ann,) = state.fighters.values()
    columns = {heading: "=1+1", "Phone": "+7 900", "Debt": "-"}
    text = roster_csv(GAMES["forged"], replace(state, fighters={ann.id: replace(ann, columns=columns)})).decode(
        "utf-8-sig"
    )
    assert not [cell for line in csv.reader(io.StringIO(text)) for cell in line if cell.startswith(("=", "+", "-"))]
    assert picked(fighters(text), "columns", "hp", "notes") == [(columns, 5, "")]


def test_headings_keep_their_order_past_empty_cells():
    state = imported("Name,Player,Clan,Phone,HP,AP\nAnn,,,1,5,2\nBob,B,,2,5,2\nCid,C,X,,5,2\nDan,,Y,3,5,2", "forged")
    assert headings(ordered(state.fighters)) == ["Player", "Clan", "Phone"]


def test_the_same_sheet_and_the_casts_own_export_change_nothing(cast):
    for text in (SHEET, roster_csv(RULES, cast).decode("utf-8-sig")):
        comparison = compared(cast, text)
        assert (changes(comparison), comparison.new, comparison.missing, comparison.cards) == ({}, [], [], {})


def test_a_correction_is_listed_and_leaves_wounds_blood_conditions_and_certificates(cast):
    text = SHEET.replace(
        "1;Вася Кувалда;Иванов Сергей;Бруджа;9;вампир;4;", "1;Вася Молот;Иванов Сергей;Каитиф;9;вампир;5;"
    )
    text = text.replace("Мощь 2, Присутствие 1;14;3;Кастет", "Мощь 3;15;3;Сабля")
    comparison = compared(cast, text.replace("2;Коля Эстет", "41;Новичок"))
    assert changes(comparison) == {
        "Вася Кувалда": [
            ("Name", "Вася Кувалда", "Вася Молот"),
            ("Strength", "4", "5"),
            ("Potence", "2", "3"),
            ("Most blood", "14", "15"),
            ("Weapons", "Кастет №101", "Кастет №101, Сабля"),
            ("Присутствие", "1", ""),
            ("Клан", "Бруджа", "Каитиф"),
        ]
    }
    old, new, _differences = comparison.updated[0]
    assert replace(new, name=old.name, sheet=old.sheet, columns=old.columns) == old
    assert [card.name for card in comparison.cards.values()] == ["Сабля"]
    assert [each.name for each in (*comparison.new, *comparison.missing)] == ["Новичок", "Коля Эстет"]


def test_an_absent_column_changes_nothing(cast):
    assert changes(compared(cast, "Персонаж;Клан\nкнязь владимир;Ласомбра\nВолк;")).keys() == {"Князь Владимир", "Волк"}
    assert changes(compared(cast, "Персонаж;Драка\nКнязь Владимир;1")) == {"Князь Владимир": [("Brawl", "3", "1")]}


def test_the_sheet_does_not_give_back_a_looted_weapon(cast):
    vasya, kolya, *_others = ordered(cast.fighters)
    looted = play(RULES, cast, [HandOver(who=vasya.id, card=numbered(cast, "101").id, to=kolya.id)], {}).state
    assert changes(compared(looted, SHEET)) == {}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Персонаж;Клан\nНекто;Вентру", "Некто is not in the cast, and no column gives “Strength”"),
        ("Персонаж;Сила\nВолк;1\nВолк;2", "the name “Волк” is used twice"),
        ("Персонаж;Сила\nВолк;много", "“много” is not a whole number"),
        ("nothing", "no rows of people were found"),
    ],
)
def test_a_bad_sheet_says_why(cast, text, fault):
    assert fault in str(compared(cast, text).faults[0])


def test_a_forged_fighter_lacks_as_many_hp_as_before():
    state = imported("Name,Player,HP,AP,Overheat\nAnn,Kim,7/12,2,3", "forged")
    (change,) = compared(state, "Name,HP\nAnn,14", GAMES["forged"]).updated
    assert change.new == replace(change.old, hp=9, sheet=replace(change.old.sheet, max_hp=14))


def test_a_lowered_pool_takes_the_blood_down_with_it_and_says_so(cast):
    comparison = compared(cast, "Персонаж;Запас крови\nВася Кувалда;9\nКоля Эстет;6")
    assert [(change.new.blood, change.new.sheet.max_blood) for change in comparison.updated] == [(3, 9), (6, 6)]
    assert ("11", "6") in [(was, now) for label, was, now in changes(comparison)["Коля Эстет"] if label == "Blood"]


def test_a_corrected_sheet_remarks_only_on_weapons_that_are_newly_unknown(cast):
    notes = compared(cast, SHEET.replace(";Нож;2;", ";Алебарда;2;")).notes
    assert [note.text for note in notes if "in the notes" in note.text] == [
        "“Алебарда” is not in the fight or the library, so it is kept in the notes"
    ]
