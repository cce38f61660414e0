"""A GM's notes as a whole: sides, sheets, hands and the map."""

import json
import re
from random import Random

import msgspec
import pytest

from tests.importing.reading import INPUTS, faults, fighters, import_result, notes, picked
from tracker.engine.state import ordered
from tracker.games import GAMES
from tracker.importing import preview
from tracker.importing.export import script_keys
from tracker.importing.result import Fix
from tracker.importing.rewriting import span_of
from tracker.importing.sources import keep_in_library
from tracker.library.file import Library
from tracker.scripts.loading import play_script
from ui.cli import main

FILE = INPUTS / "campaign-cards.txt"
NOTES = FILE.read_text(encoding="utf-8")
BITE = "Bite (AP: 1, normal) Deals 1d4 damage to the target."
EMPTY = 'rules = "forged"'
PARTY = (
    EMPTY
    + '\nzones = ["Gate", "Pit"]\nfighters = [{ name = "Ann", side = "Heroes", zone = "Gate", max_hp = 9, ap = 2 }]'
)


def joined(text, script=EMPTY):
    session = play_script(script).session
    result = import_result(text, state=session.state)
    assert not result.faults, notes(result)
    assert session.do(result.commands()) is None
    return session.state


def sides(state):
    return {
        fighter.name: (state.name_of(fighter.side), state.sides[fighter.side].players)
        for fighter in ordered(state.fighters)
    }


def links(state):
    return {"-".join(sorted((zone.name, state.name_of(id_)))) for zone in state.zones.values() for id_ in zone.links}


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


def test_the_campaign_gives_the_sheets_and_hands_of_its_script():
    state = joined(NOTES)
    meant = play_script((INPUTS / "campaign-fight.toml").read_text(encoding="utf-8")).session.state

    def sheets(state):
        return [
            (
                (fighter.name, fighter.hp, fighter.sheet.ap, fighter.sheet.rank, fighter.sheet.extra_dice),
                [state.name_of(id_) for id_ in fighter.sheet.cards if not state.cards[id_].basic],
                [(state.cards[tag.condition].condition.modifiers, tag.level) for tag in fighter.tags],
                [trauma.name for trauma in fighter.sheet.heavy_traumas],
            )
            for fighter in ordered(state.fighters)
        ]

    assert sheets(state) == sheets(meant)
    assert (sides(state), links(state), state.title) == (sides(meant), links(meant), meant.title)
    assert sum(card.consumable for card in state.cards.values()) == 8


def test_the_campaign_gives_races_rewards_and_replaced_basic_cards():
    read = {keys["name"]: keys for keys in fighters(NOTES)}
    assert picked([read["Искра"]], "race", "class") == [("Горнило", "Пиромант")]
    assert picked([read["Прораб"], read["Клещ 4"]], "reward_xp", "reward_rank_points") == [(40, 1), (4, 0)]
    assert [keys["without"] for keys in read.values()][:4] == [["melee"], ["ranged"], ["move"], []]
    assert not any(keys["notes"] for keys in read.values())


def test_the_printed_keys_run_as_a_script_in_which_the_trauma_and_the_hazard_act(capsys):
    assert not main(["import", str(FILE), "--rules", "forged", "--json"])
    keys = json.loads(capsys.readouterr().out)
    assert [template["name"] for template in keys["templates"]] == ["Турель"]
    assert len(keys["cards"]) + len(keys["items"]) == 43
    keys["fighters"][0]["zone"] = "Плавильня"
    keys |= {"rules": "forged", "rounds": [{"plays": [{"who": "Шило", "card": "Длинный Прыжок", "to": "Конвейер"}]}]}
    played = play_script("\n".join(f"{key} = {as_toml(value)}" for key, value in keys.items()), seed=1)
    state = played.session.state
    named = {fighter.name: fighter for fighter in state.fighters.values()}
    assert named["Бастион"].overheat > 0 == named["Гайка"].overheat
    assert state.name_of(named["Шило"].place.zone) == "Конвейер"
    assert {"name": "Перебитый привод", "modifiers": {"move_cost": 1}} in keys["conditions"]


def test_the_library_gets_the_gang_as_characters_and_each_enemy_once():
    keep_in_library(import_result(NOTES))
    library = Library(GAMES["forged"]).data
    assert {entry.name for entry in library.characters.values()} == {"Бастион", "Искра", "Шило", "Гайка"}
    templates = {entry.name: entry for entry in library.templates.values()}
    assert set(templates) == {"Прораб", "Клещ", "Дрон-Сварщик"}
    assert [library.cards[tag.condition].name for tag in templates["Прораб"].tags] == ["Постоянная броня"]
    assert {"Перебитый привод", "Плавильня", "Выброс Пара", "Батарея"} <= {card.name for card in library.cards.values()}


def as_markdown(text):
    text = re.sub(r"^(Банда .*|Расходники|Враги)$", r"## \1", text, flags=re.MULTILINE)
    text = re.sub(r"^([^\n#:]+)\n(?=Ра[сн])(?!Расх)", r"### \1\n", text, flags=re.MULTILINE)
    text = re.sub(r"^([^\n\[]+) \[", r"- **\1** [", text, flags=re.MULTILINE)
    return re.sub(r"\b(Раса|Класс|Ранг|ОЗ|Награда):", r"**\1:**", text)


def with_sheets(change):
    return lambda text: re.sub(
        r"^Ра(?:са|нг): .*", lambda line: change(line[0][:-1].split(". ")), text, flags=re.MULTILINE
    )


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("Враги", "= Враги =").replace("Расходники", "--- РАСХОДНИКИ ---"),
        lambda text: text.replace("Банда «Ржавые Псы»", "Отряд: Ржавые Псы").replace("Расходники", "Предметы:"),
        lambda text: (
            text.replace(". Зоны", "\nЗоны").replace("Мостки. ", "Мостки\n").replace(" - Конвейер - ", " → Конвейер → ")
        ),
        as_markdown,
        with_sheets(lambda entries: ", ".join(reversed(entries))),
        with_sheets(lambda entries: " | ".join(entries).replace(":", "")),
        with_sheets(lambda entries: "\n".join(f"* {entry}" for entry in Random(1).sample(entries, len(entries)))),
    ],
)
def test_other_spellings_of_the_campaign_read_the_same(respell):
    assert respell(NOTES) != NOTES
    assert script_keys(import_result(respell(NOTES))) == script_keys(import_result(NOTES))


@pytest.mark.parametrize(
    "title",
    ["Rat x3", "Rat ×3", "Rat×3", "Rat х 3", "Rat (x3)", "Rat (3)", "Rat 3 шт.", "Rat, 3 шт", "Rat — 3 pcs", "3x Rat"],
)
def test_counts(title):
    assert picked(fighters(f"Enemies\n{title}\nHP 5, AP 2"), "name") == [("Rat 1",), ("Rat 2",), ("Rat 3",)]


@pytest.mark.parametrize(
    "text",
    [
        "Rex 2\nHP: 5. AP: 2. Armour 1. Reward: 4 XP, 1 rank point.",
        "Rex 2: AP 2; HP 5; armor: 1; Reward: 1 RP and 4 experience",
        "Rex 2 (5 HP, 2 AP, Armour +1)\nReward: 4 XP + 1 RP",
        "Rex 2 — HP 5 AP 2 Armour 1\nReward: 4, 1 rank point",
        f"Name: Rex 2\nHP: 5 AP: 2\n{BITE}\nArmour 1\nReward: 4 XP, 1 RP",
    ],
)
def test_sheets_in_english(text):
    read = picked(fighters(text), "name", "max_hp", "ap", "conditions", "reward_xp", "reward_rank_points", "notes")
    assert read == [("Rex 2", 5, 2, {"Permanent armour": 1}, 4, 1, "")]


def test_fighters_on_one_line_and_a_name_that_looks_like_a_heading():
    text = "## Враги\n### Босс\nПечь на ножках.\nОЗ 40, ОД 3, летает\nКрыса 2 шт. — 3 ОЗ, 2 ОД\nОса (ОЗ 2, ОД 1) x2\n"
    text += f"Мышь. Ранг: Ню. ОЗ: 4. ОД: 1. {BITE}"
    assert picked(fighters(text), "name", "side", "max_hp", "flies", "cards") == [
        ("Босс", "Враги", 40, True, []),
        *((name, "Враги", 3, False, []) for name in ("Крыса 1", "Крыса 2")),
        *((name, "Враги", 2, False, []) for name in ("Оса 1", "Оса 2")),
        ("Мышь", "Враги", 4, False, ["Bite"]),
    ]


def test_a_consumable_that_the_sheet_counts_is_not_given_once_more():
    text = "Rex\nHP 5, AP 2, Baggage: Oil ×2\nOil (AP: —, fast, consumable) Heals 1d4."
    assert picked(fighters(text), "slots", "baggage") == [([], {"Oil": 2})]


def test_what_is_not_understood_is_flagged_and_kept():
    text = f"Session five, in the rain.\n\nGang: Dogs\n\nRex\nOwes money.\nHP 9, AP 2, Luck 3\n{BITE}\n\n"
    text += "Afraid of fire, and says so.\n\nZones: Gate - Pit. It smells of oil."
    result = import_result(text)
    kept = ["Session five, in the rain.", "Owes money.", "Luck 3", "Afraid of fire, and says so.", "It smells of oil."]
    assert result.fighters[0].notes.split("\n") == kept
    assert all(f"“{line}” is not understood" in notes(result) for line in kept)


@pytest.mark.parametrize("seed", range(25))
def test_no_stray_line_is_lost_wherever_it_stands(seed):
    random = Random(seed)
    lines = NOTES.split("\n")
    lines.insert(random.randrange(len(lines)), random.choice(["Зюзя", "Зюзя: 4", "Зюзя спит, и ладно.", "## Зюзя"]))
    result = import_result("\n".join(lines))
    assert "Зюзя" in notes(result) + msgspec.json.encode(script_keys(result)).decode()
    assert len(result.fighters) == 11


def test_a_sheet_that_lacks_a_number_or_has_a_bad_one_stops_the_import():
    assert faults("Rex\nHP 5") == "line 1, “Rex”: its sheet does not give “AP”"
    assert faults("Rex\nAP: 2\nHP: lots") == "line 3, “Rex”: “lots” is not a whole number"
    assert "at most 2000 fighters" in faults("Rex x9999\nHP 5, AP 1")


def test_namesake_cards_stay_with_their_owners_and_own_consumables_fill_the_slots():
    oil = "Consumables:\nOil (AP: —, fast, consumable) Heals 1d4."
    text = (
        f"Rat\nHP 5, AP 2\n{BITE}\n{oil}\n\nWolf\nHP 9, AP 2\n{BITE.replace('1d4', '2d6')}\n\nBat\nHP 2, AP 2\n{BITE}"
    )
    rat, wolf, bat = picked(fighters(text), "cards", "slots")
    assert (rat, bat) == ((["Bite"], ["Oil"]), (["Bite"], []))
    assert wolf[0] not in ([], ["Bite"])


@pytest.mark.parametrize(
    ("headings", "script", "expected"),
    [
        (("Enemies", "Gang “Dogs”"), EMPTY, [("Enemies", False), ("Dogs", True)]),
        (("Dogs (players)", "Враги: Культ"), EMPTY, [("Dogs", True), ("Культ", False)]),
        (("Банда Псы", "Банда «Коты»"), EMPTY, [("Псы", True), ("Коты", False)]),
        (("Monsters", "Allies"), EMPTY, [("Monsters", False), ("Allies", False)]),
        (("# Dogs", "# Cats"), EMPTY, [("Dogs", True), ("Cats", False)]),
        (("", "Enemies"), EMPTY, [("Party", True), ("Enemies", False)]),
        (("Players", "Gang: Cats"), PARTY, [("Heroes", True), ("Cats", False)]),
    ],
)
def test_sides(headings, script, expected):
    read = sides(joined("{}\n\nRex\nHP 5, AP 2\n\n{}\n\nTom\nHP 5, AP 2".format(*headings), script))
    assert [read["Rex"], read["Tom"]] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Location: Mill. Zones: Gate - Pit - Roof. In the Pit everyone gains 1 overheat at the start of the round.",
        "## Location: Mill\n**Zones:**\n- Gate → Pit\n- Roof ↔ Pit\n\n"
        "Pit: everyone gains 1 overheat at the start of the round.",
    ],
)
@pytest.mark.parametrize("script", [EMPTY, PARTY])
def test_a_map_alone_joins_the_fights_own(text, script):
    state = joined(text, script)
    assert (state.title, links(state)) == ("Mill", {"Gate-Pit", "Pit-Roof"})
    [(zone, tag)] = [(zone.name, tag) for zone in state.zones.values() for tag in zone.tags]
    condition = state.cards[tag.condition].condition
    assert (zone, condition.when, condition.effects[0].amount) == ("Pit", "upkeep", 1)


def test_a_rule_that_is_not_read_is_a_flagged_reminder():
    result = import_result("Rex\nHP 9, AP 2\nHeavy trauma: Stammer. Says each word 2 times.")
    assert [card.text for card in result.cards.values()] == ["Says each word 2 times."]
    assert "line 3" in notes(result)


def test_a_proposal_finds_its_sentence_from_its_line_on_through_marks_and_breaks():
    text = "A (AP: 1) Hits it hard.\nB (AP: 1) Hits **it**\n  hard. Range 1."
    start, end = span_of(Fix("Hits it hard.", ""), text, 2)
    assert text[start:end] == "Hits **it**\n  hard."
    assert span_of(Fix("Misses.", ""), text, 1) is None


def test_a_condition_pasted_alone_is_shown_and_stored():
    result = import_result("Hardened (condition) Armour +2 per level")
    assert list(preview.entries(result)) == [["Hardened — condition", "Armour +2 per level"]]
    assert result.has_anything
    keep_in_library(result)
    assert "Hardened" in [card.name for card in Library(GAMES["forged"]).data.cards.values()]


def test_the_preview_says_how_far_a_card_moves():
    [entry] = preview.entries(import_result("Leap (AP: 1, movement) Move up to 2 zones."))
    assert "2 steps" in entry[0]
