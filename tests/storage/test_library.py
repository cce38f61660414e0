import json
from random import Random

import pytest
from msgspec.structs import replace

from tests.fights import GAMES
from tests.shelves import PIXEL, do, empty_table, named, stocked
from tracker.engine.dice import Dice
from tracker.engine.state import Backdrop, Place, ordered
from tracker.errors import InputError
from tracker.exchange.library_samples import add_samples
from tracker.exchange.scripts import sample
from tracker.language import set_language
from tracker.rulesets import RULESETS
from tracker.storage import encounter
from tracker.storage.library import Library, store
from tracker.storage.library.file import CODEC, import_file
from tracker.storage.library.listing import kinds, listed
from tracker.storage.library.placing import placing_card, placing_fighter, placing_map, usual_side
from tracker.storage.library.shelf import all_cards, duplicated, with_entry, with_fighter, without
from tracker.storage.locks import Busy, Lock
from tracker.storage.travel import cards_of

FORGED = RULESETS["forged"]


def place(table, library, fighter, count=1):
    side, commands = usual_side(table.state, players=fighter.id in library.shelf.characters)
    cards = all_cards(library.rules, library.shelf)
    assert not table.do([*commands, *placing_fighter(table.rules, table.state, fighter, cards, side, count=count)])


def rename(library, entry, name):
    library.change(lambda shelf: with_entry(shelf, shelf.table_of(entry.id), replace(entry, name=name)))


def names(library, search=""):
    return [row.name for row in listed(library.rules, library.shelf, search)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_labelled_samples_make_a_whole_fight(game, language):
    set_language(language)
    library = stocked(game)
    rows = listed(library.rules, library.shelf)
    assert {row.kind for row in rows} == set(kinds(library.rules))
    assert all(row.sample and row.about for row in rows)

    table = empty_table(library.rules)
    assert not table.do(placing_map(table.state, library.shelf.maps["sample-m1"]))
    for fighter in (*library.shelf.templates.values(), *library.shelf.characters.values()):
        place(table, library, fighter)
    state = encounter.decode(encounter.encode(table).decode()).state
    assert (len(state.zones), len(state.fighters)) == (5, 9)
    assert sum(state.sides[each.side].players for each in state.fighters.values()) == 4
    assert len({card.name for card in state.cards.values()}) == len(state.cards)


def test_copies_are_numbered_and_their_wounds_stay_out_of_the_template():
    library, table = stocked("forged"), empty_table(FORGED)
    place(table, library, named(library.shelf.templates, "Warden"), 3)
    do(table, FORGED.harm(tuple(table.state.fighters), Dice(bonus=5)))
    place(table, library, named(Library(FORGED).shelf.templates, "Warden"))
    assert [(each.name, each.hp) for each in ordered(table.state.fighters)] == [
        *((f"Warden {number}", 9) for number in (1, 2, 3)),
        ("Warden 4", 14),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_cards_whose_ids_clash_keep_their_meaning(game):
    """Both scripts call their first card c1."""
    library, source, table = Library(RULESETS[game]), sample(game).state, sample(game)
    cards = {id_: card if card.basic else replace(card, name=f"Old {card.name}") for id_, card in source.cards.items()}
    store(library.rules, cards.values(), source.fighters.values())
    for fighter in source.fighters.values():
        assert not table.do(placing_fighter(table.rules, table.state, fighter, cards, fighter.side))
        copy, kept = ordered(table.state.fighters)[-1], Library(library.rules).shelf
        wanted = [card.name for card in cards_of(fighter, cards).values()]
        assert [card.name for card in cards_of(copy, table.state.cards).values()] == wanted
        held = cards_of(named(kept.characters, fighter.name), all_cards(library.rules, kept))
        assert [card.name for card in held.values()] == wanted


def test_a_consumable_goes_to_baggage_with_its_count_and_a_card_to_the_hand():
    library, table = stocked("forged"), sample("forged")
    bolt, cards = named(table.state.fighters, "Bolt"), all_cards(FORGED, library.shelf)
    for name in ("Coolant", "Coolant", "Sledge"):
        assert not table.do(placing_card(FORGED, table.state, named(cards, name).id, cards, [bolt.id], 2))
    assert FORGED.summarise(table.state)["fighters"]["Bolt"]["baggage"] == {"Repair kit": 2, "Coolant": 4}
    assert table.state.name_of(table.state.fighters[bolt.id].sheet.cards[-1]) == "Sledge"


def test_a_map_replaces_the_old_one_in_one_undo():
    map_ = replace(stocked("forged").shelf.maps["sample-m1"], backdrop=Backdrop("hash", (0, 0, 90, 60)))
    table = sample("forged")
    before = table.state
    assert not table.do(placing_map(before, map_))
    state = table.state
    heaps = named(state.zones, "Heaps")
    assert sorted(map(state.name_of, heaps.links)) == ["Crane", "Press", "Ramp"]
    assert {each.place for each in state.fighters.values()} == {Place(named(state.zones, "Ramp").id)}
    assert state.backdrop == map_.backdrop
    table.undo()
    assert table.state == before


def test_search_takes_words_in_any_order_and_case():
    library = stocked("forged")
    assert names(library, "GUN enemy") == ["Scavenger"]
    assert names(library, "nothing like it") == []
    set_language("ru")
    add_samples(library)
    assert names(library, "заклепка") == ["Заклёпка"]


def test_samples_follow_the_language_until_they_are_edited_or_deleted():
    library = stocked("forged")
    rename(library, named(library.shelf.characters, "Anvil"), "Mine")
    library.change(lambda shelf: without(shelf, {named(shelf.characters, "Fuse").id}))
    set_language("ru")
    add_samples(library)
    assert sorted(each.name for each in library.shelf.characters.values()) == ["Mine", "Заклёпка", "Клещи"]
    add_samples(library, again=True)
    characters = [row for row in listed(FORGED, library.shelf) if row.kind == "characters"]
    assert [row.name for row in characters if row.sample] == ["Заклёпка", "Запал", "Клещи", "Наковальня"]
    assert len(characters) == 5


def test_a_held_card_is_not_deleted_and_a_duplicate_is_numbered():
    shelf = stocked("forged").shelf
    crush, holder = named(shelf.cards, "Crush"), named(shelf.templates, "Compactor")
    with pytest.raises(InputError, match="“Crush” cannot be deleted while “Compactor” has it"):
        without(shelf, {crush.id})
    assert len(without(shelf, {crush.id, holder.id}).entries) == len(shelf.entries) - 2
    assert duplicated(shelf, holder.id, "copy").templates["copy"].name == "Compactor (2)"


def test_storing_again_replaces_namesakes():
    state = sample("forged").state
    spark = named(state.fighters, "Spark")
    store(FORGED, state.cards.values(), [spark])
    dearer = [replace(card, cost=3) for card in state.cards.values()]
    assert store(FORGED, dearer, [replace(spark, name="SPARK", hp=7)]) == 6
    shelf = Library(FORGED).shelf
    assert [(each.name, each.hp) for each in shelf.characters.values()] == [("SPARK", 7)]
    assert [card.cost for card in shelf.cards.values()] == [3] * 5


@pytest.mark.parametrize("game", GAMES)
def test_an_export_arrives_whole_on_another_machine(game, tmp_path, monkeypatch):
    library, file = stocked(game), tmp_path / "gift.library"
    hero = replace(library.shelf.characters["sample-f2"], portrait="face")
    library.change(lambda shelf: with_entry(shelf, "characters", hero, {"face": PIXEL}))
    cards = cards_of(hero, library.shelf.cards)
    assert library.export({hero.id, "sample-m1"}, file) == 2 + len(cards) > 2

    monkeypatch.setenv("PHASELINE_HOME", str(tmp_path / "elsewhere"))
    file.write_text(file.read_text("utf-8"), "utf-16")
    assert import_file(file) == (library.rules, 2 + len(cards))
    there = Library(library.rules)
    assert (there.shelf.characters, there.shelf.images) == ({hero.id: hero}, {"face": PIXEL})
    assert there.shelf.maps["sample-m1"] == library.shelf.maps["sample-m1"]
    assert [replace(there.shelf.cards[id_], order=card.order) for id_, card in cards.items()] == list(cards.values())
    assert import_file(file) == (library.rules, 0)

    there.change(lambda shelf: with_entry(shelf, "characters", replace(hero, notes="changed here")))
    import_file(file)
    there.refresh()
    assert {each.name: each.notes for each in there.shelf.characters.values()} == {
        hero.name: "changed here",
        f"{hero.name} (2)": "",
    }


def test_an_export_cannot_land_on_the_library():
    library = stocked("forged")
    with pytest.raises(InputError, match="own folder"):
        library.export({"sample-f1"}, library.path)


def test_two_windows_keep_each_others_changes():
    one, other = stocked("forged"), Library(FORGED)
    rename(one, one.shelf.characters["sample-f1"], "From one")
    rename(other, other.shelf.characters["sample-f2"], "From other")
    assert one.refresh()
    assert names(one, "from") == ["From one", "From other"]
    lock = Lock(one.path)
    with pytest.raises(Busy):
        rename(one, one.shelf.characters["sample-f1"], "Blocked")
    lock.release()


def test_a_damaged_library_is_never_overwritten_and_its_last_good_copy_returns():
    good = stocked("forged")
    good.path.write_bytes(torn := good.path.read_bytes()[:500])
    library = Library(FORGED)
    assert "forged.library: it is cut short" in library.fault
    with pytest.raises(InputError, match="cut short"):
        add_samples(library)
    assert library.path.read_bytes() == torn

    library.restore(library.good_copies()[0][0])
    assert Library(FORGED).shelf == good.shelf
    assert [path.read_bytes() for path in library.path.parent.glob("*.damaged-*")] == [torn]


def test_a_failed_save_changes_nothing(monkeypatch):
    library = stocked("forged")
    before = library.shelf
    with pytest.raises(InputError, match="longer than 200"):
        rename(library, before.characters["sample-f1"], "x" * 201)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        with pytest.raises(InputError, match="the disk is full"):
            rename(library, before.characters["sample-f1"], "Lost")
    assert library.shelf == Library(FORGED).shelf == before


def test_a_fighter_is_kept_without_its_place_in_the_fight():
    state = sample("forged").state
    spitter = replace(named(state.fighters, "Spitter 1"), fled=True, ap=0)
    kept = with_fighter(FORGED, Library(FORGED).shelf, "templates", spitter, state.cards, {}).templates[spitter.id]
    assert (kept.place, kept.side, kept.fled, kept.ap) == (None, "", False, 1)


@pytest.mark.parametrize("game", GAMES)
def test_a_mutated_export_is_refused_or_usable(game):
    text, random, refused = stocked(game).path.read_text("utf-8"), Random(1), 0
    for _trial in range(120):
        node = content = json.loads(text)
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or random.random() < 0.1:
                break
            node = node[key]
            if node is content["content"] and random.random() < 0.8:
                node = node[random.choice(["characters", "templates", "cards", "maps"])]
        node[key] = random.choice([None, "", "nowhere", "sample-c1", -1, 3, 10**12, [], {}])
        try:
            rules, shelf = CODEC.decode(json.dumps(content))
        except InputError:
            refused += 1
            continue
        table = empty_table(rules)
        assert len(listed(rules, shelf)) == len(shelf.entries)
        for fighter in shelf.fighters.values():
            side, commands = usual_side(table.state, True)
            assert not table.do(
                [*commands, *placing_fighter(rules, table.state, fighter, all_cards(rules, shelf), side)]
            )
    assert 0 < refused < 120
