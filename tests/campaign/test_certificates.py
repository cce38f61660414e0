"""A certificate is one object."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.casts import PISTOL, RULES, Game, add, who
from tests.libraries import do, stocked
from tracker.campaign.certificates import hand_over, issue, next_number, withdraw
from tracker.campaign.changes import history_of
from tracker.campaign.data import DESK
from tracker.campaign.edits import undo
from tracker.campaign.joining import KnownFighters, join, who_joins
from tracker.campaign.preview import write_back_of
from tracker.engine.edits import RemoveFighter
from tracker.engine.rounds import BeginRound, Declare, Resolve
from tracker.engine.state import Side
from tracker.errors import InputError
from tracker.games.masquerade.rules.certificates import HandOver
from tracker.games.masquerade.rules.state import Declaration
from tracker.library.data import LibraryDataOf, with_named


@pytest.fixture
def game():
    return Game()


def give(fight, giver, card, receiver):
    do(fight, HandOver(who=who(fight, giver).id, card=card, to=who(fight, receiver).id))


def thug_with(card):
    thug = RULES.new_fighter("thug", "Thug", "foes")
    state = RULES.new_state("stage")
    return replace(
        state,
        sides={"foes": Side(id="foes", name="Foes")},
        cards={**state.cards, card.id: card},
        fighters={"thug": replace(thug, sheet=replace(thug.sheet, cards=(card.id,)))},
    )


def test_issuing_handing_over_and_withdrawing(game):
    pistol = game.issue("Ann")
    game.issue()
    game.edit("Ann", fired={pistol: 3})
    game.change(hand_over, pistol, DESK)
    assert game.certificates() == [("1", None, 5), ("2", None, 8)]
    game.change(hand_over, pistol, "Bob")
    assert (game["Ann"].sheet.cards, game["Ann"].fired, game["Bob"].fired) == ((), {}, {pistol: 3})
    with pytest.raises(InputError, match="The number 1 is taken by “Pistol”"):
        game.change(issue, replace(PISTOL, number="1"))
    game.change(withdraw, pistol)
    assert (game.certificates(), next_number(RULES, game.file.content)) == ([("2", None, 8)], "3")
    game.file.change(undo)
    assert game.certificates()[0] == ("1", "Bob", 5)


def test_a_withdrawn_number_is_issued_again_as_another_weapon(game):
    pistol = game.issue("Ann")
    game.edit("Ann", fired={pistol: 3})
    game.change(withdraw, pistol)
    game.change(issue, replace(PISTOL, name="Revolver", number="1", magazine=6), "Bob")
    assert (game.certificates(), game.state.cards[game["Bob"].sheet.cards[0]].name) == ([("1", "Bob", 6)], "Revolver")


def test_an_edit_cannot_give_it_to_two(game):
    game.issue("Ann")
    with pytest.raises(InputError, match="is one object"):
        game.edit("Bob", sheet=game["Ann"].sheet)


def test_shots_in_one_fight_follow_a_pistol_looted_in_another(game):
    pistol = game.issue("Ann")
    looting, shooting = game.fight("Ann", "Bob"), game.fight("Ann", "Cat")
    add(looting, "Ann", f"fired.{pistol}", 1)
    give(looting, "Ann", pistol, "Bob")
    add(looting, "Bob", f"fired.{pistol}", 2)
    add(shooting, "Ann", f"fired.{pistol}", 4)
    game.end(looting, shooting)
    assert (game.certificates(), game["Ann"].fired) == ([("1", "Bob", 1)], {})


@pytest.mark.parametrize(("own", "holder"), [(False, "Bob"), (True, "Cat")])
def test_one_taken_twice_is_asked_about(game, own, holder):
    pistol = game.issue("Ann")
    one, other = game.fight("Ann", "Bob"), game.fight("Ann", "Cat")
    give(one, "Ann", pistol, "Bob")
    give(other, "Ann", pistol, "Cat")
    game.end(one)
    (question,) = write_back_of(other, game.file.content).questions
    assert (question.earlier, question.own) == ("Bob", "Cat")
    assert ("Bob" in write_back_of(other, game.file.content, {question.key: own}).absent) != own
    game.end(other, answers={question.key: own})
    assert game.certificates() == [("1", holder, 8)]


def test_looting_by_and_from_an_outsider(game):
    pistol = game.issue("Ann")
    fight = game.fight("Ann", stage=thug_with(replace(PISTOL, id="his", number="77")))
    add(fight, "Thug", "fired.his", 2)
    give(fight, "Thug", "his", "Ann")
    give(fight, "Ann", pistol, "Thug")
    do(fight, RemoveFighter(who=who(fight, "Thug").id))
    game.end(fight, fight)
    assert (game.certificates(), game["Ann"].sheet.cards) == ([("1", None, 8), ("77", "Ann", 6)], ("his",))
    again = game.fight("Bob", stage=thug_with(replace(PISTOL, id="copy", number="77")))
    assert who(again, "Thug").sheet.cards == ()


def test_a_copy_of_a_fighter_gets_none(game):
    fight = game.fight("Ann", stage=thug_with(replace(PISTOL, id="his", number="77")))
    known = KnownFighters(RULES, fight.state, stocked("masquerade").data, [game.file])
    do(fight, *join(known, who_joins(known, "Thug")))
    assert sum("his" in fighter.sheet.cards for fighter in fight.state.fighters.values()) == 1


def test_a_thrown_grenade_is_gone(game):
    grenade = game.issue(
        "Ann", replace(PISTOL, name="Grenade", kind="explosive", ability="throwing", modifier=5, magazine=1)
    )
    fight = game.fight("Ann", "Bob")
    do(fight, BeginRound(round=1))
    do(fight, Declare(round=1, declaration=Declaration(id="throw", who="Ann", card=grenade, target="Bob")))
    do(fight, Resolve(round=1, beat=who(fight, "Ann").initiative))
    game.end(fight)
    assert (game.certificates(), game["Ann"].sheet.cards) == ([], ())


def test_the_library_keeps_certificates_of_one_name_apart():
    cards = [replace(PISTOL, id=f"p{number}", number=number) for number in ("", "1", "2")]
    library = LibraryDataOf()
    for _again in range(2):
        library = with_named(RULES, library, cards, (), "characters")
    assert sorted(card.number for card in library.cards.values()) == ["", "1", "2"]


@pytest.mark.parametrize("seed", range(8))
def test_certificates_and_their_bullets_are_conserved(game, seed):
    random = Random(seed)
    names = sorted(game.state.fighters)
    left = {game.issue(name, replace(PISTOL, magazine=30)): 30 for name in names}
    fights = [game.fight(*random.sample(names, 3)) for _fight in range(4)]
    for fight in fights:
        for _move in range(4):
            giver, receiver = random.sample(list(fight.state.fighters.values()), 2)
            for card in giver.sheet.cards[:1]:
                add(fight, giver.name, f"fired.{card}", 1)
                left[card] -= 1
                give(fight, giver.name, card, receiver.name)
        game.change(hand_over, random.choice(list(left)), random.choice(names))
        questions = write_back_of(fight, game.file.content).questions
        game.end(fight, answers={question.key: random.random() < 0.5 for question in questions})
    cards = game.state.cards
    held = [(id_, one.ammo(cards[id_])) for one in game.state.fighters.values() for id_ in one.sheet.cards]
    assert sorted(held) == sorted(left.items())


def test_a_history_names_only_the_certificate_that_changed_hands(game):
    game.issue("Ann")
    game.change(hand_over, game.issue("Ann"), "Bob")
    last = (history_of(RULES, game.file.content, name)[-1].changes for name in ("Ann", "Bob"))
    assert [[*map(str, changes)] for changes in last] == [["Parts with: Pistol №2 (8/8)"], ["Gains: Pistol №2 (8/8)"]]
