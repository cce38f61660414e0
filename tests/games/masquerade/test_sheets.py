"""Abilities, ammunition and the damage table."""

import pytest
from msgspec.structs import replace

from tracker.errors import InputError
from tracker.games.masquerade.rules.commands import SetAbility, SetAmmo, SetTableRow
from tracker.games.masquerade.rules.weapons import ABILITIES, SAMPLE_TABLE, TableRow, ability_key, ability_title
from tracker.language import set_language


def test_an_ability_is_changed_added_and_taken_off_in_the_log(fight):
    ann = fight.add("Ann")
    fight.do(SetAbility(who=ann, ability="Драка", rating=0), SetAbility(who=ann, ability=" Dark  arts", rating=2))
    assert fight[ann].sheet.abilities == {"dark arts": 2}
    assert fight.log.splitlines()[-2:] == ["  [GM] Ann: Brawl 5 → 0", "  [GM] Ann: Dark arts 0 → 2"]


def test_an_ability_needs_a_name(fight):
    with pytest.raises(InputError, match="needs a name"):
        fight.do(SetAbility(who=fight.add("Ann"), ability=" ", rating=1))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_ability_typed_as_it_is_shown_is_the_same_ability(language):
    set_language(language)
    assert [ability_key(ability_title(key)) for key in ABILITIES] == list(ABILITIES)


def test_ammunition_is_set_within_the_magazine(fight):
    gun = fight.weapon("Gun", "firearm", magazine=8)
    ann = fight.add("Ann", cards=(gun,))
    fight.do(SetAmmo(who=ann, card=gun, rounds=3), SetAmmo(who=ann, card=gun, rounds=50))
    assert fight.log.splitlines()[-2:] == ["  [GM] Ann: Gun, ammunition 8 → 3", "  [GM] Ann: Gun, ammunition 3 → 8"]


def test_the_damage_table_ships_as_samples_and_can_be_edited(fight):
    assert all(row.title.endswith("(sample)") for row in fight.state.damage_table.values())
    first, *others = SAMPLE_TABLE.values()
    fight.do(SetTableRow(row=TableRow(id="new", name="Musket", damage=7)), SetTableRow(row=replace(first, damage=9)))
    fight.do(*(SetTableRow(row=row, present=False) for row in others))
    assert {row.name: row.damage for row in fight.state.damage_table.values()} == {"Pistol": 9, "Musket": 7}
