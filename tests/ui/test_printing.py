"""Cards to print: what is on them, how they fit, and the file."""

import re
from pathlib import Path

import pytest

from tests.fights import GAMES
from tracker.engine.edits import SetTag, SetValue
from tracker.language import set_language
from tracker.scripts.loading import play_script, sample
from ui.features.printing.card import Paragraph, PrintedCard
from ui.features.printing.fighter_cards import fighter_cards
from ui.features.printing.pages import ROOM, cards_pdf
from ui.features.printing.typesetting import faces, height

FORGED = """
rules = "forged"
conditions = [
  { name = "Rage", modifiers = { dice = 2 }, grants = ["Maul"], text = "Shouts." },
  { name = "Plate", modifiers = { armour = 1 } },
  { name = "Limp", modifiers = { move_cost = 1 } },
  { name = "Curse", secret = true, modifiers = { dice = -1 }, text = "Curse reminder", grants = ["Curse bite"] },
  { name = "Watched" },
  { name = "Unused" },
]
templates = [{ name = "Turret", max_hp = 6, ap = 1, notes = "Curse it", without = ["melee", "move", "first_aid"] }]
items = [{ name = "Kit", effects = [{ heal = "1d4" }] }]
cards = [
  { name = "Saw", cost = 2, text = "Loud.", flavour = "Sparks.", effects = [{ damage = "1d6" }, { apply = "Curse" }] },
  { name = "Roar", target = "self", effects = [{ apply = "Rage" }] },
  { name = "Maul", effects = [{ damage = "1d8" }] },
  { name = "Hide", phase = "passive", effects = [{ apply = "Plate" }] },
  { name = "Cursed blood", phase = "passive", effects = [{ apply = "Curse" }] },
  { name = "Curse bite" },
  { name = "Build", target = "self", effects = [{ summon = "Turret" }] },
]
[[fighters]]
name = "Bolt"
side = "Gang"
max_hp = 20
hp = 9
ap = 3
extra_dice = 1
race = "Hound"
reward_xp = 7654
notes = "Curse him later"
heavy_traumas = [{ name = "Limp" }]
without = ["melee", "ranged", "first_aid"]
cards = ["Saw", "Roar", "Hide", "Cursed blood", "Build"]
slots = ["Kit"]
baggage = { Kit = 2 }
"""


def printed(session):
    fighters = session.state.fighters.values()
    return [card for fighter in fighters for card in fighter_cards(session.rules, session.state, fighter)]


def texts(cards, title):
    card = next(card for card in cards if card.title == title)
    return [paragraph.text for paragraph in card.paragraphs if paragraph.text]


def pages(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def words(lines):
    rows = ((line.layout.text(), line.layout.lineAt(line.number)) for line in lines)
    return "".join(text[row.textStart() : row.textStart() + row.textLength()] for text, row in rows)


def test_the_sheet_the_hand_summons_and_conditions_are_printed():
    cards = printed(play_script(FORGED).session)
    hand = ["Bolt", "Move", "Saw", "Roar", "Build", "Maul", "Hide", "Kit", "Turret", "Ranged Attack"]
    assert [card.title for card in cards[: len(hand)]] == hand
    assert sorted(card.title for card in cards[len(hand) :]) == ["Limp", "Plate", "Rage"]
    assert {"Health: 9/16", "Race: Hound", "Heavy traumas: Limp", "Baggage: Kit ×2"} <= set(texts(cards, "Bolt"))
    assert texts(cards, "Saw") == ["2 AP · normal", "2d6", "range 0", "• deals 2d6 damage", "Loud.", "Sparks."]
    assert texts(cards, "Maul")[0] == "1 AP · normal · only under “Rage”"
    assert texts(cards, "Kit")[:2] == ["Consumable ×3 · fast", "+1d4"]
    assert texts(cards, "Rage")[-1] == "Shouts."


def test_conditions_change_no_printed_number_and_secrets_leave_no_trace():
    session = play_script(FORGED).session
    (who,) = session.state.fighters
    before = printed(session)
    assert session.do([SetTag(who=who, text="Curse"), SetTag(who=who, text="Watched", secret=True)]) is None
    assert printed(session) == before
    assert not re.search("Curse|Watched|7654|Reward", repr(before))
    assert session.do([SetTag(who=who, text="Rage")]) is None
    assert texts(printed(session), "Saw") == texts(before, "Saw")
    assert "Conditions applied: Rage" in texts(printed(session), "Bolt")


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", GAMES)
def test_every_card_that_a_sample_fighter_holds_is_printed(game, language):
    set_language(language)
    session = sample(game)
    for fighter in session.state.fighters.values():
        titles = {card.title for card in fighter_cards(session.rules, session.state, fighter)}
        assert {fighter.name, *map(session.state.name_of, fighter.sheet.cards)} <= titles


def test_every_card_of_the_campaign_fits_on_one_face(gm):
    script = (Path(__file__).parent.parent / "inputs" / "campaign-fight.toml").read_text(encoding="utf-8")
    assert {len(faces(card, ROOM)) for card in printed(play_script(script).session)} == {1}


@pytest.mark.parametrize(
    ("text", "continues"), [("word " * 90, False), ("<b>word</b> " * 400, True), ("W" * 2000, True)]
)
def test_long_text_shrinks_or_continues_and_is_all_there(gm, text, continues):
    first, *more = parts = faces(PrintedCard("<i>Saw", (Paragraph("text", text),)), ROOM)
    assert bool(more) == continues
    assert {words(lines[:1]) for lines in parts} == {"<i>Saw"}
    assert "".join(words(lines[1:]) for lines in parts) == text
    assert max(map(height, parts)) <= ROOM.height()
    assert max(line.layout.lineAt(line.number).naturalTextWidth() for line in first) <= ROOM.width()


@pytest.mark.parametrize(("count", "expected"), [(1, 1), (9, 1), (10, 2)])
def test_nine_cards_fill_an_a4_page(gm, count, expected):
    pdf = cards_pdf([PrintedCard("Saw", ())] * count, "Cards")
    assert pages(pdf) == expected
    assert re.search(rb"/MediaBox \[0 0 595\.?0* 842\.?0*\]", pdf)


def save_as(gm, path):
    gm.press("Ctrl+P")
    gm.dialog()
    gm.press("Ctrl+A")
    gm.type(str(path))
    gm.press("Return")


def test_the_selected_fighters_are_saved_as_a_pdf(gm, tmp_path):
    gm.model.select([])
    assert not gm.window.menus["Cards to Print as PDF…"].isEnabled()
    gm.model.do([SetValue(subject=gm["Bolt"].id, field="name", value="Bolt/<b>")])
    gm.model.select([gm["Bolt/<b>"].id, gm["Awl"].id])
    save_as(gm, tmp_path / "gang")
    assert pages((tmp_path / "gang.pdf").read_bytes()) == 2


def test_a_failed_write_names_the_file_and_the_cause(gm, tmp_path, monkeypatch):
    def full(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("ui.widgets.file_dialogs.write_atomically", full)
    notices = []
    gm.model.noticed.connect(notices.append)
    gm.model.select([gm["Bolt"].id])
    save_as(gm, tmp_path / "gang.pdf")
    assert re.fullmatch(r"Not saved\. .*gang\.pdf: .*(full|space).*", notices[-1].text)
