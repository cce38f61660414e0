"""Text around cards is flagged, and the map of a GM's notes reaches the library."""

import pytest

from tests.importing.reading import INPUTS, import_result, notes
from tracker.engine.state import ordered
from tracker.games import GAMES
from tracker.importing.sources import keep_in_library
from tracker.library.file import Library
from tracker.scripts.loading import sample

NOTES = (INPUTS / "campaign-cards.txt").read_text(encoding="utf-8")
SAW = "Saw (AP: 1, normal) Deals 1d4 damage."
GAZE = "Gaze (power) Costs 1 blood. Stuns the target for 1 round."
PROSE = "The boss is immune to fire."


@pytest.mark.parametrize(
    ("game", "text", "line"),
    [
        ("forged", f"{PROSE}\n{SAW}", 1),
        ("forged", f"\n{PROSE} {SAW}", 2),
        ("forged", f"{PROSE}\n\nSaw\nAP: 1, normal\nDeals 1d4 damage.", 1),
        ("masquerade", f"{PROSE}\n\n{GAZE}", 1),
    ],
)
def test_prose_before_the_first_card_is_flagged(game, text, line):
    assert notes(import_result(text, game)) == f"line {line}: “{PROSE}” belongs to no card, and is left out"


@pytest.mark.parametrize("lead", ["", "1. ", "- **", "[Class] ", "Card: ", "[b]", "```text\n", "---\n"])
def test_marks_before_the_first_card_are_not_prose(lead):
    assert not import_result(lead + SAW).notes


def test_prose_after_a_repeated_card_is_flagged():
    assert PROSE in notes(import_result(f"{SAW}\n{SAW}\n\n{PROSE}"))


def test_a_power_of_an_unknown_kind_gives_nothing_to_the_one_above():
    result = import_result(f"{GAZE}\nStone Skin (trick) Hardens. Cooldown 2.\nOnce a fight.", "masquerade")
    assert [(card.name, card.cooldown, card.per_fight, card.text) for card in result.written] == [
        ("Gaze", None, None, "")
    ]
    assert [note.line for note in result.notes] == [2, 3]


def stored_maps():
    library = Library(GAMES["forged"]).data
    return {
        map_.name: [
            (
                zone.name,
                [map_.zones[id_].name for id_ in zone.links],
                [library.cards[tag.condition].name for tag in zone.tags],
            )
            for zone in ordered(map_.zones)
        ]
        for map_ in library.maps.values()
    }


def test_the_library_gets_the_map_once_with_its_links_and_hazards():
    sizes = set()
    for _time in range(2):
        keep_in_library(import_result(NOTES))
        library = Library(GAMES["forged"]).data
        sizes.add(len(library.entries))
    assert len(sizes) == 1
    assert stored_maps()["Литейный цех"] == [
        ("Ворота", ["Конвейер"], []),
        ("Конвейер", ["Ворота", "Плавильня"], []),
        ("Плавильня", ["Конвейер", "Мостки"], ["Плавильня"]),
        ("Мостки", ["Плавильня"], []),
    ]


def test_the_stored_map_is_the_notes_own_whatever_zones_the_fight_has():
    keep_in_library(import_result("Zones: Gate - Pit", state=sample("forged").state))
    assert stored_maps() == {"Gate, Pit": [("Gate", ["Pit"], []), ("Pit", ["Gate"], [])]}
