"""A member's moments in a fight, clock times, and clashes that can be decided anew."""

import shutil
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.campaign.test_campaign import ended, member, who
from tests.casts import PISTOL, RULES, Game, add, vampire, wound
from tests.libraries import do
from tracker import correction
from tracker.campaign.cast import cast_of
from tracker.campaign.certificates import hand_over
from tracker.campaign.data import Holding
from tracker.campaign.fights import with_answers
from tracker.campaign.file import CampaignFile, Clashes, folder
from tracker.campaign.moments import moments_of, played
from tracker.campaign.party import next_fight, party
from tracker.campaign.preview import questions_about, write_back_of
from tracker.engine.dice import Dice
from tracker.engine.edits import AddFighter, AddSide, PutCard, RemoveFighter
from tracker.engine.history import History
from tracker.engine.rounds import BeginRound, Declare, Resolve
from tracker.engine.state import Side
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.commands import Stock
from tracker.games.masquerade.rules.certificates import HandOver
from tracker.games.masquerade.rules.state import Declaration
from tracker.library.data import LibraryDataOf, with_named
from tracker.library.listing import list_entries
from tracker.scripts.loading import sample
from tracker.session import Session
from tracker.storage import encounter


@pytest.fixture
def game():
    return Game()


def ticking(session):
    minutes = count(1)
    session.clock = lambda: f"2030-01-31T23:{next(minutes):02}:00"
    return session


def test_the_moments_are_those_that_touched_the_member_even_one_who_was_removed(game):
    pistol = game.issue("Ann")
    fight = ticking(game.fight("Ann", "Bob Cat"))
    wound(fight, "Ann", 2)
    wound(fight, "Cat", 1)
    add(fight, "Ann", "blood", -1)
    do(fight, HandOver(who="Ann", card=pistol, to="Bob"))
    do(fight, RemoveFighter(who="Ann"))
    moments = moments_of(fight, game.file.content, "Ann")
    assert [(moment.steps, moment.at[14:16]) for moment in moments] == [(1, "01"), (3, "03"), (4, "04"), (5, "05")]
    assert [str(moment.changes[0]) for moment in moments[:3]] == [
        "Medium wounds: 0 → 2",
        "Blood: 10 → 9",
        f"Parts with: {game.state.cards[pistol].title} (8/8)",
    ]


def test_clock_times_outlast_a_correction_and_a_file(game):
    fight = ticking(game.fight("Ann", "Bob"))
    for levels in (1, 2, 1):
        wound(fight, "Ann", levels)
    (command,) = fight.history.effective[0].commands
    amendment = correction.Amendment(
        0, commands=[replace(command, dice=Dice(bonus=2))], insertions={2: [BeginRound(round=1)]}
    )
    correction.accept(fight, correction.replay(fight, amendment, {}))
    loaded = encounter.decode(encounter.encode(fight).decode())
    assert [step.at[14:16] for step in loaded.history.effective] == ["01", "02", "03", "03", "04"]


def test_a_fight_is_read_from_its_file_until_that_is_gone(game, tmp_path):
    fight = game.fight("Ann", "Bob")
    game.end(fight)
    path = tmp_path / "duel.encounter"
    path.write_bytes(encounter.encode(fight))
    game.file.note(fight.state, path)
    entry = game.file.content.entry(fight.state.id)
    assert played(entry).state == fight.state
    path.unlink()
    assert played(entry) is None


def test_a_stored_answer_is_shown_and_can_be_changed(game):
    pistol = game.issue("Ann")
    first, second = game.fight("Ann", "Bob"), game.fight("Ann", "Cat")
    do(first, HandOver(who="Ann", card=pistol, to="Bob"))
    do(second, HandOver(who="Ann", card=pistol, to="Cat"))
    game.end(first)
    (question,) = write_back_of(second, game.file.content).questions
    game.end(second, answers={question.key: True})
    assert write_back_of(second, game.file.content).answered == [question._replace(answer=True)]
    game.file.change(partial(with_answers, RULES, answers={question.key: False}))
    assert game.certificates() == [("1", "Bob", 8)]
    assert questions_about(RULES, game.file.content, "Cat") == {second.state.id: [question._replace(answer=False)]}


def test_a_certificate_that_an_outsider_loots_is_known_to_be_with_them(game):
    pistol = game.issue("Ann")
    fight = game.fight("Ann")
    do(fight, AddSide(side=Side(id="foes", name="Foes")))
    do(fight, AddFighter(fighter=replace(vampire("Hunter"), id="h", origin="", side="foes")))
    do(fight, HandOver(who="Ann", card=pistol, to="h"))
    (note,) = write_back_of(fight, game.file.content).carried_off
    assert "taken by Hunter" in note
    game.end(fight)
    assert cast_of(RULES, game.file.content).holdings[pistol] == Holding("", outsider="Hunter")
    game.change(hand_over, pistol, "Bob")
    game.change(hand_over, pistol, "")
    assert cast_of(RULES, game.file.content).holdings[pistol] == Holding("")


@pytest.mark.parametrize(
    ("stock", "own", "expected"), [(1, True, [0, 0, 1]), (1, False, [0, 1, 0]), (2, None, [0, 1, 1])]
)
def test_the_last_item_of_baggage_reaches_one_receiver(stock, own, expected):
    session = sample("forged")
    rules, state = session.rules, session.state
    names = [one.name for one in state.fighters.values() if state.sides[one.side].players][:3]
    do(session, PutCard(card=Card(id="gem", name="Gem", consumable=True)))
    do(session, Stock(who=who(session, names[0]).id, card="gem", count=stock))
    file = ended(session)
    fights = []
    for name in names[1:]:
        fight = Session(rules, History(next_fight(rules, file.content, name, party(rules, file.content).fighters)))
        file.begin(fight.state)
        do(fight, Stock(who=who(fight, names[0]).id, card="gem", count=-1))
        do(fight, Stock(who=who(fight, name).id, card="gem", count=1))
        fights.append(fight)
    ended(fights[0], file)
    if own is None:
        ended(fights[1], file)
    else:
        with pytest.raises(Clashes):
            ended(fights[1], file)
        (question,) = write_back_of(fights[1], file.content).questions
        assert ("“Gem”" in question.text, question.earlier, question.own) == (True, *names[1:])
        file.write_back(fights[1], {question.key: own})
    assert [member(file, name).sheet.baggage.get("gem", 0) for name in names] == expected


def test_adjusting_the_present_gives_back_a_grenade_that_was_not_thrown(game):
    grenade = game.issue(
        "Ann", replace(PISTOL, name="Grenade", kind="explosive", ability="throwing", modifier=5, magazine=1)
    )
    fight = game.fight("Ann", "Bob")
    do(fight, BeginRound(round=1))
    do(fight, Declare(round=1, declaration=Declaration(id="throw", who="Ann", card=grenade, target="Bob")))
    do(fight, Resolve(round=1, beat=fight.state.fighters["Ann"].initiative))
    assert fight.state.cards[grenade].spent
    corrected = correction.replay(fight, correction.Amendment(2, commands=[]), {})
    do(fight, *correction.adjustments(fight.state, fight.state, corrected.state))
    assert not fight.state.cards[grenade].spent
    game.end(fight)
    assert game.certificates() == [("1", "Ann", 1)]


def test_the_library_lists_a_numbered_weapon_apart_from_a_plain_one():
    cards = [replace(PISTOL, id=f"p{number}", number=number) for number in ("", "17")]
    library = with_named(RULES, LibraryDataOf(), cards, (), "characters")
    plain, numbered = list_entries(RULES, library)
    assert (plain.name, "17" in numbered.name, "numbered" in plain.about) == ("Pistol", True, False)
    assert list_entries(RULES, library, "numbered 17") == [numbered]


def test_a_fight_of_the_released_version_is_corrected_and_ended_again_under_a_later_one():
    """Kolya took 2 medium wounds in the cellar and 1 on the roof, and spent 1 blood in each."""
    inputs = Path(__file__).parents[1] / "inputs"
    folder(RULES).mkdir(parents=True)
    file = CampaignFile(RULES, Path(shutil.copy(inputs / "released-cellar.campaign", folder(RULES))))
    fight = encounter.decode((inputs / "released-cellar.encounter").read_text(encoding="utf-8"))
    kolya = member(file, "Kolya")
    assert (kolya.wounds.medium, file.holds(fight)) == (3, True)
    assert [(moment.steps, moment.at) for moment in moments_of(fight, file.content, kolya.id)] == [(2, ""), (3, "")]

    fight.undo()
    (command,) = fight.history.effective[1].commands
    amendment = correction.Amendment(1, commands=[replace(command, dice=Dice(bonus=4))])
    correction.accept(fight, correction.replay(fight, amendment, {}))
    ended(fight, file)
    assert member(file, "Kolya") == replace(kolya, wounds=replace(kolya.wounds, medium=5))
    assert [entry.title for entry in file.content.fights][1:] == ["The cellar", "The roof"]
