import pytest

from tests.campaign.test_campaign import ended, following, hurt, member, who
from tests.libraries import do, empty_session, named, stocked
from tracker.campaign.file import campaigns
from tracker.campaign.joining import KnownFighters, join, who_joins
from tracker.campaign.party import party
from tracker.engine.edits import RemoveFighter, SetValue, add_copies
from tracker.engine.state import ordered
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import set_language
from tracker.library.samples import stocked_library
from tracker.orders.completion import completions
from tracker.orders.draft import read_draft
from tracker.orders.plurals import singular
from tracker.orders.reader import OrderContext, read_order


def context(session):
    rules = session.rules
    return OrderContext(rules, session.state, data=lambda: stocked_library(rules), campaigns=lambda: campaigns(rules))


def order(session, text):
    plan = read_order(context(session), text)
    assert not plan.doubts, plan.doubts[0].message
    do(session, *plan.commands)
    return plan.notes[0]


def doubt(session, text):
    return read_order(context(session), text).doubts[0].message


def saga(*orders, game="forged"):
    """A campaign whose first fighter ended its first fight wounded."""
    session = empty_session(GAMES[game])
    for text in orders:
        order(session, text)
    hurt(session, ordered(session.state.fighters)[0].name, 5)
    return ended(session)


def enemies(session):
    state = session.state
    return [fighter.name for fighter in ordered(state.fighters) if not state.sides[fighter.side].players]


@pytest.mark.parametrize("route", ["order", "prefix", "draft", "entry"])
@pytest.mark.parametrize(("game", "name", "other"), [("forged", "Anvil", "Fuse"), ("masquerade", "Grigory", "Vera")])
def test_a_member_who_sat_out_joins_as_the_campaign_has_it(game, name, other, route):
    file = saga(f"add {name}", f"add {other}", game=game)
    was = member(file, name)
    session = following(file, leave_out=[name])
    if route == "entry":
        known = context(session).known_fighters()
        do(session, *join(known, who_joins(known, named(known.library.characters, name))))
    elif route == "draft":
        do(session, *read_draft(context(session), f"add {name}").plan.commands)
    else:
        assert "as the campaign “Saga” has it" in order(session, f"add {name if route == 'order' else name[:3]}")
    ended(session, file)
    now = member(file, name)
    assert now != session.rules.unhurt(now)
    assert (now.id, now.sheet, len(party(file.rules, file.content).fighters)) == (was.id, was.sheet, 2)


def test_a_removed_member_who_is_in_no_library_comes_back_as_itself():
    file = saga("add Fuse", "add Birch to Party")
    session = following(file)
    hurt(session, "Birch", 2)
    session = following(ended(session, file))
    do(session, RemoveFighter(who=who(session, "Birch").id))
    assert [fix.label for fix in completions(context(session), "add bi")] == ["Birch"]
    order(session, "add birch")
    ended(session, file)
    assert {fighter.name: fighter.hp for fighter in party(file.rules, file.content).fighters.values()} == {
        "Fuse": 7,
        "Birch": 10,
    }


def test_a_renamed_member_is_found_by_its_library_name():
    file = saga("add Anvil", "add Fuse")
    session = following(file)
    do(session, SetValue(subject=who(session, "Anvil").id, field="name", value="Smith"))
    session = following(ended(session, file), leave_out=["Smith"])
    order(session, "add anvil")
    assert who(session, "Smith").hp == 15


def test_a_character_joins_once():
    session = following(saga("add Anvil"))
    assert doubt(session, "add anvil") == "Already in the fight: Anvil"
    assert doubt(session, "add 2 Fuse") == "“Fuse” is a character, and joins only once."


def test_a_new_sheet_cannot_take_a_members_place_but_may_be_its_enemy():
    session = following(saga("add Anvil", "add Fuse"), leave_out=["Anvil"])
    assert "whose sheet this would replace" in doubt(session, 'add "Anvil" to Party')
    order(session, 'add "Anvil"')
    order(session, "add Anvil")
    assert [fighter.hp for fighter in ordered(session.state.fighters) if fighter.name == "Anvil"] == [12, 15]


def test_a_copy_never_stands_in_for_the_member():
    file = saga("add Anvil")
    session = following(file)
    anvil = who(session, "Anvil")
    do(session, *add_copies(session.state, session.rules.unhurt(anvil)), RemoveFighter(who=anvil.id))
    ended(session, file)
    assert (member(file, "Anvil").hp, member(file, "Anvil 2").hp) == (15, 20)


def test_numbered_members_can_be_joined_by_more_of_their_kind():
    session = following(saga("add Fuse", "add 2 drone to Party"))
    assert order(session, "add drone") == "Add Drone 3 · like Drone 1 · Party"


def test_outside_the_campaign_the_order_says_what_the_library_lacks():
    session = empty_session(saga("add Anvil").rules)
    assert "without what the campaign “Saga” has added" in order(session, "add Anvil")


def test_an_unreadable_campaign_keeps_characters_out_and_lets_enemies_in():
    file = saga("add Anvil", "add Fuse")
    session = following(file, leave_out=["Anvil"])
    file.path.write_text("torn")
    known = KnownFighters(file.rules, session.state, stocked("forged").data, campaigns(file.rules))
    with pytest.raises(InputError, match=file.path.name):
        who_joins(known, "Anvil")
    assert who_joins(known, "Warden").source == "library"


@pytest.mark.parametrize("first", ["Запал", "Клещи"])
def test_several_are_not_the_character_with_a_like_name(first):
    set_language("ru")
    session = following(saga(f"добавить {first}"))
    order(session, "добавить 3 клещей")
    order(session, "добавить 2 клещей")
    assert enemies(session) == [f"Клещ {number}" for number in range(1, 6)]


def test_a_name_is_not_taken_for_a_numbered_one():
    session = empty_session(GAMES["forged"])
    for text in ("add Unit 731", "add Unit", "add unit 731"):
        order(session, text)
    assert enemies(session) == ["Unit 731", "Unit", "Unit 732"]


@pytest.mark.parametrize(
    "pair",
    [
        "rats/rat",
        "wolves/wolf",
        "witches/witch",
        "harpies/harpy",
        "zombies/zombie",
        "horses/horse",
        "bowmen/bowman",
        "boss/boss",
        "men in black/man in black",
        "cave bears/cave bear",
        "octopus/octopus",
        "клещей/клещ",
        "упырей/упырь",
        "бандитов/бандит",
        "стрелков/стрелок",
        "охотников/охотник",
        "бойцов/боец",
        "волков/волк",
        "героев/герой",
        "крысы/крыса",
        "крыса/крыса",
        "ржавых пауков/ржавый паук",
        "диких собаки/дикая собака",
        "зомби/зомби",
        "стражей ворот/страж ворот",
    ],
)
def test_the_name_of_one(pair):
    several, one = pair.split("/")
    assert singular(several) == one
