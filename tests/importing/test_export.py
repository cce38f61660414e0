import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.importing.reading import import_result, notes
from tracker.engine.history import History
from tracker.engine.state import ordered
from tracker.games import GAMES
from tracker.importing.adapters import roster_format
from tracker.importing.export import roster_csv
from tracker.importing.text import decode
from tracker.language import set_language
from tracker.library.references import needed_by
from tracker.scripts.loading import play_script, sample
from tracker.session import Session

SCRIPTS = {
    "forged": """
rules = "forged"
zones = ["Yard"]
cards = [
  { name = "Cut, then run", replaces = "melee", source = "race", effects = [{ trauma = "heavy", name = "Limp" }] },
  { name = "Melee Attack", cost = 2, text = "=1+1" },
  { name = "Leap", phase = "movement", steps = 2 },
]
items = [{ name = "Oil 3", effects = [{ heal = "1d4-1" }, { overheat = -1, on = "self" }] }]
[[fighters]]
name = "Total"
side = "Gang"
max_hp = 30
ap = 0
hp = -3
unconscious = true
light_traumas = 1
heavy_traumas = [{ name = "Limp", note = "slow, and loud" }, {}]
overheat = 2
extra_dice = 1
xp = 12345
rank = "nu"
rank_points = 9
race = "Hound"
class = "=Ripper"
reward_xp = 40
reward_rank_points = 1
advances = ["sample_jab"]
tags = ["on fire", "-1 to all"]
without = ["melee", "move"]
cards = ["Cut, then run", "Melee Attack", "Leap"]
slots = ["Oil 3", "Oil 3"]
baggage = { "Oil 3" = 4 }
notes = "- one;\\n\\"two\\""
[[fighters]]
name = "7"
side = "-"
max_hp = 4
ap = 1
dead = true
heavy_traumas = 1
[[fighters]]
name = "Name"
side = "Side"
max_hp = 4
ap = 1
air = true
flies = true
regenerates = false
hidden = true
fled = true
""",
    "masquerade": """
rules = "masquerade"
weapons = [{ name = "Rifle", kind = "firearm", ability = "firearms", magazine = 30, automatic = true }]
[[fighters]]
name = "Lev"
side = "Coterie"
strength = 2
dexterity = 3
stamina = 0
intuition = 2
health = 5
torpor_days = 4
wounds = { light = 1, medium = 2, heavy = 3 }
abilities = { firearms = 3, "lock picking" = 2, "сила" = 1 }
weapons = ["Rifle"]
fired = { Rifle = 12 }
[[fighters]]
name = "Wolf"
side = "Wild"
kind = "supernatural"
strength = 5
dexterity = 3
stamina = 4
intuition = 2
""",
}


def portable(rules, state):
    """The fighters with every id replaced by what it stands for."""
    described = []
    for fighter in ordered(state.fighters):
        if abilities := getattr(fighter.sheet, "abilities", None):
            fighter = replace(fighter, sheet=replace(fighter.sheet, abilities=sorted(abilities.items())))
        text = repr(replace(rules.admit(rules.new_state(""), fighter), id="", order=0))
        named = needed_by(rules, fighter, state.cards)
        for id_ in dict.fromkeys((*roster_format(rules).held(fighter), *named)):
            text = text.replace(repr(id_), repr(replace(state.cards[id_], id="", order=0)))
        for id_ in (*state.sides, *state.zones):
            text = text.replace(repr(id_), state.name_of(id_))
        described.append(text)
    return described


def imported(rules, data, state=None):
    session = Session(rules, History(state or rules.new_state("new")))
    result = import_result(decode(data), rules.id, session.state)
    assert not result.faults
    assert session.do(result.commands()) is None
    return session.state


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("written_in", "read_in"), [("en", "en"), ("ru", "ru"), ("ru", "en"), ("en", "ru")])
def test_an_export_imports_back_the_same(game, written_in, read_in):
    rules = GAMES[game]
    set_language(written_in)
    for state in (sample(game).state, play_script(SCRIPTS[game]).session.state):
        set_language(written_in)
        data = roster_csv(rules, state)
        set_language(read_in)
        assert portable(rules, imported(rules, data)) == portable(rules, state)


@pytest.mark.parametrize("game", GAMES)
def test_importing_into_the_same_fight_adds_no_cards_sides_or_zones(game):
    state = sample(game).state
    after = imported(GAMES[game], roster_csv(GAMES[game], state), state)
    assert (after.cards, after.sides, after.zones) == (state.cards, state.sides, state.zones)
    assert len({fighter.name for fighter in after.fighters.values()}) == 2 * len(state.fighters)


@given(st.text("=+-@'\",;|#Ab1Я ", min_size=1, max_size=6).map(lambda text: " ".join(text.split())).filter(bool))
def test_any_name_stays_text_and_comes_back(name):
    rules, state = GAMES["forged"], play_script(SCRIPTS["forged"]).session.state
    state = replace(state, fighters={"f3": replace(state.fighters["f3"], name=name, notes=name)})
    data = roster_csv(rules, state)
    _header, row = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert not any(cell.startswith(tuple("=+-@")) for cell in row)
    assert portable(rules, imported(rules, data)) == portable(rules, state)


def test_card_data_from_a_later_release_is_refused():
    text = decode(roster_csv(GAMES["forged"], sample("forged").state)).replace('""version"":2', '""version"":3')
    assert "column “Card data”: it was written by a later release" in notes(import_result(text))
