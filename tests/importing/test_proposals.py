"""A proposal keeps all that its sentence says, and never says the opposite."""

import pytest

from tests.importing.reading import import_result


def proposals(text, game="forged"):
    return [fix.replacement for note in import_result(text, game).notes for fix in note.fixes]


@pytest.mark.parametrize(
    "sentence",
    ["Wallops the target for 2d6 damage and makes it bleed.", "Лупит на 2д6 урона и пускает кровотечение."],
)
def test_both_halves_of_a_sentence_are_proposed_together_with_their_own_numbers(sentence):
    result = import_result("Saw (AP: 1, normal) " + proposals(f"Saw (AP: 1, normal) {sentence}")[0])
    assert not result.notes
    assert [(effect.kind, str(effect.dice)) for effect in result.written[0].effects] == [
        ("damage", "2d6"),
        ("apply", "1"),
    ]


def test_ignoring_armour_is_not_proposed_for_gaining_it():
    assert "Ignores armour." not in proposals("Skin (power) Thickens the hide like armour.", "masquerade")
    assert "Ignores armour." in proposals("Spike (power) Slips right through any armour.", "masquerade")
