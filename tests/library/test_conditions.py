from random import Random

import pytest
from msgspec.structs import replace

from tests.carried import CAMPAIGN_FIGHT, RINGS, TEXTS, condition_names, spelt_out, start_of
from tests.libraries import do, empty_session, named, stocked
from tracker.campaign.joining import KnownFighters, join, who_joins
from tracker.engine.edits import PutCard, SetTag
from tracker.engine.history import History
from tracker.engine.integrity import check_state
from tracker.engine.rounds import BeginRound, Declare, EndRound, Resolve
from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.games.forged.rules.phases import next_beat
from tracker.games.forged.rules.state import Declaration
from tracker.language import set_language
from tracker.library.data import LibraryDataOf, all_cards, merged, subset, with_card, with_fighter, with_map, without
from tracker.library.file import CODEC, Library
from tracker.library.placing import place_card, place_map
from tracker.library.references import with_ids
from tracker.library.samples import add_samples
from tracker.library.transfer import out_of_fight
from tracker.scripts.common import perform
from tracker.scripts.loading import play_script, sample
from tracker.session import Session

FORGED = GAMES["forged"]


def kept(rules, state, library=None, seed=0):
    """Keep a fight's fighters in a random order, and its map, and read the library back from its file."""
    library = library or LibraryDataOf()
    for fighter in Random(seed).sample(ordered(state.fighters), len(state.fighters)):
        library = with_fighter(rules, library, "templates", fighter, state.cards, {})
    library = with_map(rules, library, state, "map", "Map", {})
    return CODEC.decode(CODEC.encode(rules, library).decode())[1]


def place(session, library, id_):
    known = KnownFighters(session.rules, session.state, library)
    assert not session.do(join(known, who_joins(known, library.templates[id_])))


def placed(rules, library, fighters, seed=0):
    session = empty_session(rules)
    assert not session.do(place_map(rules, session.state, library.maps["map"], all_cards(rules, library)))
    for id_ in Random(seed).sample(sorted(fighters), len(fighters)):
        place(session, library, id_)
    return session


def there_and_back(rules, start, seed):
    """Return a fight as the library may keep it, and the same fight with its cards and sheets from the library."""
    state = placed(rules, kept(rules, start, stocked(rules.id).data, seed), start.fighters, seed + 1).state
    before = {id_: replace(out_of_fight(rules, old), place=old.place) for id_, old in start.fighters.items()}
    after = {
        id_: replace(named(state.fighters, old.name), id=id_, side=old.side, place=old.place, order=old.order)
        for id_, old in start.fighters.items()
    }
    zones = {id_: replace(zone, tags=named(state.zones, zone.name).tags) for id_, zone in start.zones.items()}
    again = replace(start, cards=state.cards, fighters=after, zones=zones)
    check_state(rules, again)
    return replace(start, fighters=before), again


def counterparts(start, again):
    def label(card):
        return card.name, card.playable, bool(card.condition), getattr(card, "consumable", False)

    ids = {label(card): card.id for card in again.cards.values()}
    assert len(ids) == len(again.cards)
    return lambda id_: ids.get(label(start.cards[id_]), id_) if id_ in start.cards else id_


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", TEXTS)
def test_a_fight_comes_back_from_the_library_and_plays_the_same(name, seed):
    played = play_script(TEXTS[name], 1).session
    rules = played.rules
    start, again = there_and_back(rules, played.history.start, seed)
    for table in ("fighters", "zones"):
        for id_, old in getattr(start, table).items():
            new = getattr(again, table)[id_]
            if table == "fighters":
                old, new = rules.admit(start, old), rules.admit(again, new)
            assert spelt_out(rules, new, again.cards) == spelt_out(rules, old, start.cards)
    names = condition_names(again.cards)
    assert names == [name for name in condition_names(start.cards) if name in names]

    one, other = (Session(rules, History(state), Random(seed)) for state in (start, again))
    new_id = counterparts(start, again)
    for step in played.history.steps:
        for command in step.commands:
            if isinstance(command, Declare) and command.declaration.who not in one.state.fighters:
                continue
            refused = perform(one, command)
            if not (refused and refused.reason == "not_granted"):  # what would have granted it was only applied
                assert perform(other, with_ids(command, new_id)) == refused
            assert rules.summarise(other.state) == rules.summarise(one.state)


@pytest.mark.parametrize("seed", range(3))
def test_the_campaigns_fight_plays_the_same_at_random(seed):
    rules, start = start_of(CAMPAIGN_FIGHT.read_text("utf-8"))
    start, again = there_and_back(rules, start, seed)
    results = []
    for state in (start, again):
        session, random = Session(rules, History(state), Random(seed)), Random(seed)
        for round_ in range(1, 4):
            do(session, BeginRound(round=round_))
            for fighter in ordered(session.state.fighters) * 3:
                card = session.state.cards[random.choice(fighter.sheet.cards)]
                target = fighter if card.target == "self" else random.choice(ordered(session.state.fighters))
                aim = {"place": target.place} if card.target == "zone" else {"target": target.id}
                draft = Declaration(id=f"d{random.random()}", who=fighter.id, card=card.id, **aim)
                if not card.passive:
                    perform(session, Declare(round=round_, declaration=draft))
            while (beat := next_beat(session.state)) is not None:
                do(session, Resolve(round=round_, beat=beat))
            results.append(rules.summarise(session.state))
            do(session, EndRound(round=round_))
    assert results[:3] == results[3:]
    assert any(fighter.get("conditions") for result in results for fighter in result["fighters"].values())


@pytest.mark.parametrize("name", TEXTS)
def test_keeping_placing_and_importing_again_add_nothing(name):
    rules, start = start_of(TEXTS[name])
    library = kept(rules, start)
    assert kept(rules, start, library, seed=1).cards == library.cards
    assert merged(rules, library, subset(rules, library, start.fighters)) == library
    session = Session(rules, History(start))
    for id_ in start.fighters:
        place(session, library, id_)
    assert session.state.cards == start.cards


def test_rings_are_known_again_under_other_ids():
    rules, start = start_of(RINGS)
    library = kept(rules, start)
    moved = RINGS.replace("conditions = [\n", 'conditions = [\n{ name = "X" },').replace(
        "cards = [\n", 'cards = [\n{ name = "Y" },'
    )
    _rules, shifted = start_of(moved)
    assert named(shifted.cards, "Roar").id != named(start.cards, "Roar").id
    assert kept(rules, shifted, library).cards == library.cards


def test_another_condition_of_the_same_name_is_numbered_once_in_a_fight():
    rules, start = start_of(RINGS)
    library = kept(rules, start)
    _rules, other = start_of('rules = "forged"\nconditions = [{ name = "fury", guards = true }]')
    session = Session(rules, History(other))
    for _time in range(2):
        place(session, library, "f1")
    cards = session.state.cards
    assert [name for name in condition_names(cards) if "ury" in name] == ["fury", "Fury (2)"]
    assert named(cards, "Roar").effects[0].condition == named(cards, "Fury (2)").id


def test_a_condition_edited_in_the_fight_is_the_one_that_later_cards_apply():
    rules, start = start_of(RINGS)
    library = kept(rules, start)
    session = placed(rules, library, ["f1"])
    do(session, PutCard(card=replace(named(session.state.cards, "Fury"), text="Edited")))
    cards = session.state.cards
    place(session, library, "f1")
    assert session.state.cards == cards


def test_a_definition_in_use_is_not_deleted_and_goes_with_an_export():
    rules, start = start_of(RINGS)
    library = kept(rules, start)
    for name in ("Fury", "Roar", "Mite", "Limp", "Cracked", "Heat"):
        with pytest.raises(InputError, match=f"“{name}” cannot be deleted while"):
            without(rules, library, {named(library.cards, name).id})
    assert condition_names(subset(rules, library, {"f1"}).cards) == ["Inner", "Fury", "Limp"]
    assert condition_names(subset(rules, library, {"map"}).cards) == ["Heat"]
    alone = with_card(rules, LibraryDataOf(), named(start.cards, "Maul").id, start.cards)
    assert {card.name for card in alone.cards.values()} == {"Maul", "Cracked"}


def test_a_map_keeps_only_its_standing_hazards():
    rules, start = start_of(RINGS)
    session = Session(rules, History(start))
    do(session, SetTag(who="z1", text="Outer", rounds=2), SetTag(who="z1", text="Inner", source="f1"))
    do(session, SetTag(who="z1", text="Dark"))
    state = placed(rules, kept(rules, session.state), []).state
    assert rules.summarise(state)["zone_conditions"] == {"Yard": {"Dark": 1}, "Forge": {"Heat": 2}}
    assert condition_names(state.cards) == ["Heat"]


def test_a_summon_and_its_copy_are_never_characters():
    state = play_script(RINGS + '[[rounds]]\nplays = [{ who = "Ann", card = "Spawn" }]').session.state
    copy = FORGED.unhurt(named(state.fighters, "Mite 1"))
    with pytest.raises(InputError, match="“Mite 1” was summoned"):
        with_fighter(FORGED, LibraryDataOf(), "characters", copy, state.cards, {})
    library = with_fighter(FORGED, LibraryDataOf(), "templates", copy, state.cards, {})
    assert not library.templates[copy.id].summoned
    ann = with_fighter(FORGED, library, "characters", state.fighters["f1"], state.cards, {}).characters["f1"]
    assert state.fighters["f1"].played
    assert not ann.played


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", GAMES)
def test_every_sample_card_can_be_placed(game, language):
    set_language(language)
    rules, library, session = GAMES[game], stocked(game).data, sample(game)
    who = ordered(session.state.fighters)[0].id
    own = set(condition_names(session.state.cards)) - set(condition_names(library.cards))
    for id_ in library.cards:
        assert not session.do(place_card(rules, session.state, id_, all_cards(rules, library), [who], 2))
    fighter = session.state.fighters[who]
    assert {tag.text: tag.level for tag in fighter.tags} == dict.fromkeys(condition_names(library.cards), 2)
    assert sorted(condition_names(session.state.cards)) == sorted([*own, *condition_names(library.cards)])
    assert all(session.state.cards[id_].playable for id_ in fighter.sheet.cards)
    assert {"en": {"Stunned", "Shield"}, "ru": {"Оглушение", "Щит"}}[language] <= {tag.text for tag in fighter.tags}


@pytest.mark.parametrize(("game", "last_old", "name"), [("forged", 7, "Crush"), ("masquerade", 8, "Fire Bottle")])
def test_a_library_of_the_first_edition_gains_the_new_samples_once(game, last_old, name):
    rules, library = GAMES[game], stocked(game)
    whole = library.data
    assert whole.cards[f"sample-c{last_old}"].name == name
    old = {f"sample-c{number}" for number in range(1, last_old + 1)}
    new = {id_ for id_ in whole.cards if id_ not in old and not id_.startswith("sample-i")}
    library.change(lambda data: replace(without(rules, data, {*new, "sample-f1", "sample-m2"}), samples_edition=1))
    add_samples(library)
    assert whole.entries.keys() - library.data.entries.keys() == {"sample-f1", "sample-m2"}
    assert set(library.data.samples) == library.data.entries.keys()
    stunned = named(library.data.cards, "Stunned").id
    library.change(lambda data: without(rules, data, {stunned}))
    set_language("ru")
    add_samples(library)
    assert stunned not in Library(rules).data.cards
    assert "Щит" in condition_names(library.data.cards)
