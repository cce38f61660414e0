import json
from random import Random

import pytest
from msgspec.structs import replace

from tests.libraries import PIXEL, do, empty_session, named, stocked
from tracker.campaign.joining import KnownFighters, Newcomer, join, who_joins
from tracker.engine.dice import Dice
from tracker.engine.state import Backdrop, Place, ordered
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import set_language
from tracker.library.data import LibraryDataOf, all_cards, duplicated, with_entry, with_fighter, without
from tracker.library.file import CODEC, Library, import_file, store
from tracker.library.listing import kinds, list_entries
from tracker.library.placing import place_card, place_map, usual_side
from tracker.library.references import cards_of
from tracker.library.samples import add_samples
from tracker.scripts.loading import sample
from tracker.storage import encounter
from tracker.storage.locks import FileBusy, Lock

FORGED = GAMES["forged"]


def place(session, library, fighter, count=1):
    known = KnownFighters(session.rules, session.state, library.data)
    assert not session.do(join(known, who_joins(known, fighter, count), count=count))


def place_fighter(rules, state, fighter, cards, side):
    return join(KnownFighters(rules, state, LibraryDataOf()), Newcomer(fighter.name, "library", fighter, cards), side)


def rename(library, entry, name):
    library.change(lambda data: with_entry(data, data.table_of(entry.id), replace(entry, name=name)))


def names(library, search=""):
    return [row.name for row in list_entries(library.rules, library.data, search)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_labelled_samples_make_a_whole_fight(game, language):
    set_language(language)
    library = stocked(game)
    rows = list_entries(library.rules, library.data)
    assert {row.kind for row in rows} == set(kinds(library.rules))
    assert all(row.sample and row.about for row in rows)

    session = empty_session(library.rules)
    assert not session.do(place_map(library.rules, session.state, library.data.maps["sample-m1"], library.data.cards))
    for fighter in (*library.data.templates.values(), *library.data.characters.values()):
        place(session, library, fighter)
    state = encounter.decode(encounter.encode(session).decode()).state
    assert (len(state.zones), len(state.fighters)) == (5, 9)
    assert sum(state.sides[each.side].players for each in state.fighters.values()) == 4
    assert len({card.name for card in state.cards.values()}) == len(state.cards)


def test_copies_are_numbered_and_their_wounds_stay_out_of_the_template():
    library, session = stocked("forged"), empty_session(FORGED)
    place(session, library, named(library.data.templates, "Warden"), 3)
    do(session, FORGED.harm(tuple(session.state.fighters), Dice(bonus=5)))
    place(session, library, named(Library(FORGED).data.templates, "Warden"))
    assert [(fighter.name, fighter.hp) for fighter in ordered(session.state.fighters)] == [
        *((f"Warden {number}", 9) for number in (1, 2, 3)),
        ("Warden 4", 14),
    ]


@pytest.mark.parametrize("game", GAMES)
def test_cards_whose_ids_clash_keep_their_meaning(game):
    """Both scripts call their first card c1."""
    library, source, session = Library(GAMES[game]), sample(game).state, sample(game)
    cards = {id_: card if card.basic else replace(card, name=f"Old {card.name}") for id_, card in source.cards.items()}
    store(library.rules, cards.values(), source.fighters.values())
    for fighter in source.fighters.values():
        assert not session.do(place_fighter(session.rules, session.state, fighter, cards, fighter.side))
        copy, kept = ordered(session.state.fighters)[-1], Library(library.rules).data
        wanted = [card.name for card in cards_of(fighter, cards).values()]
        assert [card.name for card in cards_of(copy, session.state.cards).values()] == wanted
        held = cards_of(named(kept.characters, fighter.name), all_cards(library.rules, kept))
        assert [card.name for card in held.values()] == wanted


def test_a_consumable_goes_to_baggage_with_its_count_and_a_card_to_the_hand():
    library, session = stocked("forged"), sample("forged")
    bolt, cards = named(session.state.fighters, "Bolt"), all_cards(FORGED, library.data)
    for name in ("Coolant", "Coolant", "Sledge"):
        assert not session.do(place_card(FORGED, session.state, named(cards, name).id, cards, [bolt.id], 2))
    assert FORGED.summarise(session.state)["fighters"]["Bolt"]["baggage"] == {"Repair kit": 2, "Coolant": 4}
    assert session.state.name_of(session.state.fighters[bolt.id].sheet.cards[-1]) == "Sledge"


def test_a_map_replaces_the_old_one_in_one_undo():
    map_ = replace(stocked("forged").data.maps["sample-m1"], backdrop=Backdrop("hash", (0, 0, 90, 60)))
    session = sample("forged")
    before = session.state
    assert not session.do(place_map(FORGED, before, map_, {}))
    state = session.state
    heaps = named(state.zones, "Heaps")
    assert sorted(map(state.name_of, heaps.links)) == ["Crane", "Press", "Ramp"]
    assert {fighter.place for fighter in state.fighters.values()} == {Place(named(state.zones, "Ramp").id)}
    assert state.backdrop == map_.backdrop
    session.undo()
    assert session.state == before


def test_search_takes_words_in_any_order_and_case():
    library = stocked("forged")
    assert names(library, "GUN enemy") == ["Scavenger"]
    assert names(library, "nothing like it") == []
    set_language("ru")
    add_samples(library)
    assert names(library, "заклепка") == ["Заклёпка"]


def test_samples_follow_the_language_until_they_are_edited_or_deleted():
    library = stocked("forged")
    rename(library, named(library.data.characters, "Anvil"), "Mine")
    library.change(lambda data: without(FORGED, data, {named(data.characters, "Fuse").id}))
    set_language("ru")
    add_samples(library)
    assert sorted(character.name for character in library.data.characters.values()) == ["Mine", "Заклёпка", "Клещи"]
    add_samples(library, again=True)
    characters = [row for row in list_entries(FORGED, library.data) if row.kind == "characters"]
    assert [row.name for row in characters if row.sample] == ["Заклёпка", "Запал", "Клещи", "Наковальня"]
    assert len(characters) == 5


def test_a_held_card_is_not_deleted_and_a_duplicate_is_numbered():
    data = stocked("forged").data
    crush, holder = named(data.cards, "Crush"), named(data.templates, "Compactor")
    with pytest.raises(InputError, match="“Crush” cannot be deleted while “Compactor” has it"):
        without(FORGED, data, {crush.id})
    assert len(without(FORGED, data, {crush.id, holder.id}).entries) == len(data.entries) - 2
    assert duplicated(data, holder.id, "copy").templates["copy"].name == "Compactor (2)"


def test_storing_again_replaces_namesakes():
    state = sample("forged").state
    spark = named(state.fighters, "Spark")
    store(FORGED, state.cards.values(), [spark])
    dearer = [replace(card, cost=3) if card.playable else card for card in state.cards.values()]
    assert store(FORGED, dearer, [replace(spark, name="SPARK", hp=7)]) == 10
    data = Library(FORGED).data
    assert [(character.name, character.hp) for character in data.characters.values()] == [("SPARK", 7)]
    assert [card.cost for card in data.cards.values() if card.playable] == [3] * 7


@pytest.mark.parametrize("game", GAMES)
def test_an_export_arrives_whole_on_another_machine(game, tmp_path, monkeypatch):
    library, file = stocked(game), tmp_path / "gift.library"
    hero = replace(library.data.characters["sample-f2"], portrait="face")
    library.change(lambda data: with_entry(data, "characters", hero, {"face": PIXEL}))
    cards = cards_of(hero, library.data.cards)
    assert library.export({hero.id, "sample-m1"}, file) == 2 + len(cards) > 2

    monkeypatch.setenv("PHASELINE_HOME", str(tmp_path / "elsewhere"))
    file.write_text(file.read_text("utf-8"), "utf-16")
    assert import_file(file) == (library.rules, 2 + len(cards))
    there = Library(library.rules)
    assert (there.data.characters, there.data.images) == ({hero.id: hero}, {"face": PIXEL})
    assert there.data.maps["sample-m1"] == library.data.maps["sample-m1"]
    assert [replace(there.data.cards[id_], order=card.order) for id_, card in cards.items()] == list(cards.values())
    assert import_file(file) == (library.rules, 0)

    there.change(lambda data: with_entry(data, "characters", replace(hero, notes="changed here")))
    import_file(file)
    there.refresh()
    assert {character.name: character.notes for character in there.data.characters.values()} == {
        hero.name: "changed here",
        f"{hero.name} (2)": "",
    }


def test_an_export_cannot_land_on_the_library():
    library = stocked("forged")
    with pytest.raises(InputError, match="own folder"):
        library.export({"sample-f1"}, library.path)


def test_two_windows_keep_each_others_changes():
    one, other = stocked("forged"), Library(FORGED)
    rename(one, one.data.characters["sample-f1"], "From one")
    rename(other, other.data.characters["sample-f2"], "From other")
    assert one.refresh()
    assert names(one, "from") == ["From one", "From other"]
    lock = Lock(one.path)
    with pytest.raises(FileBusy):
        rename(one, one.data.characters["sample-f1"], "Blocked")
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
    assert Library(FORGED).data == good.data
    assert [path.read_bytes() for path in library.path.parent.glob("*.damaged-*")] == [torn]


def test_a_failed_save_changes_nothing(monkeypatch):
    library = stocked("forged")
    before = library.data
    with pytest.raises(InputError, match="longer than 200"):
        rename(library, before.characters["sample-f1"], "x" * 201)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        with pytest.raises(InputError, match="the disk is full"):
            rename(library, before.characters["sample-f1"], "Lost")
    assert library.data == Library(FORGED).data == before


def test_a_fighter_is_kept_without_its_place_in_the_fight():
    state = sample("forged").state
    spitter = replace(named(state.fighters, "Spitter 1"), fled=True, ap=0)
    kept = with_fighter(FORGED, Library(FORGED).data, "templates", spitter, state.cards, {}).templates[spitter.id]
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
            rules, data = CODEC.decode(json.dumps(content))
        except InputError:
            refused += 1
            continue
        session = empty_session(rules)
        assert len(list_entries(rules, data)) == len(data.entries)
        for fighter in data.fighters.values():
            side, commands = usual_side(session.state, True)
            assert not session.do(
                [*commands, *place_fighter(rules, session.state, fighter, all_cards(rules, data), side)]
            )
    assert 0 < refused < 120
