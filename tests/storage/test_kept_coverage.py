"""The kept files hold all that version 1 can store, so none of it can change unnoticed."""

import json

import pytest

from tests.storage import kept
from tests.storage.census import Census
from tests.storage.pin import GAMES, SHAPES

# What the types allow and no play can store. A record stands for its fields too.
NEVER_STORED = {
    "forged": {
        "type=count": "only Masquerade asks for a number",
        "type=ticks": "only Masquerade asks for ticks",
        "is=regenerated.card": "it is shared with healing, and no card causes regeneration",
        "encounter.start.gangs.order": "every row has an order, but a gang is never given one",
        "encounter.start.gone.order": "every row has an order, but what is gone is never given one",
    },
    "masquerade": {
        "do=shift": "Masquerade refuses every move to another beat",
        "type=choice": "only Forged asks for a choice",
        "type=count.about": "days of torpor are asked of a fighter, and about nothing else",
        "is=noted.card": "only a Forged card leaves a note",
        "encounter.start.gone.order": "every row has an order, but what is gone is never given one",
    },
}


def released_shapes(game):
    return {form: json.loads((SHAPES / f"{game}-{form}-1.json").read_text("utf-8")) for form in kept.FORMATS}


def released_files(game, *formats):
    return [path for path in kept.files(*formats, game=game) if path.stem.endswith("-1")]


@pytest.mark.parametrize("game", GAMES)
def test_every_tag_field_and_literal_value_is_in_a_kept_file(game):
    census = Census(released_shapes(game))
    missing = census.possible().difference(*map(census.in_file, released_files(game)))
    unexplained = {item for item in missing if item.partition(".")[0] not in NEVER_STORED[game]}
    assert unexplained - NEVER_STORED[game].keys() == set()
    assert NEVER_STORED[game].keys() - missing == set(), "these are stored after all"


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_question_that_a_game_asks_is_kept_open(game):
    asked = {label for label in released_shapes(game)["encounter"]["records"] if label.startswith("type=")}
    asked -= {"type=rolled", "type=ruling", *NEVER_STORED[game]}
    pauses = [json.loads(path.read_bytes()).get("pause") for path in released_files(game, "encounter")]
    assert {f"type={each['type']}" for pause in pauses if pause for each in pause["questions"]} == asked


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_is_left_at_its_default_in_a_kept_file(game):
    house_rules = set(released_shapes(game)["encounter"]["records"]["encounter.start.options"])
    starts = [json.loads(path.read_bytes())["start"] for path in released_files(game, "encounter")]
    left_out = {rule for start in starts for rule in house_rules if rule not in start.get("options", {})}
    assert left_out == house_rules
