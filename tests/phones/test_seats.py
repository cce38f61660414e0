"""Joining, the remote's code, and seats that last."""

import pytest
from msgspec.structs import replace

from tests.casts import Game, wound
from tests.phones.seated import Room
from tests.players.playing import followed_by, named, put
from tracker.campaign.file import CampaignFile
from tracker.campaign.party import next_fight
from tracker.engine.history import History
from tracker.engine.rounds import BeginRound, EndFight
from tracker.phones.protocol import Between, Joining, Playing
from tracker.phones.seats import GUESSES_EACH, GUESSES_IN_ALL, MAX_REQUESTS, Seats
from tracker.scripts.loading import sample
from tracker.session import Session


@pytest.fixture
def room(home):
    return Room(sample("masquerade"), home)


def joined(room, name):
    phone = room.phone()
    assert phone.join(name).status == 200
    room.table.seats.approve(room.table.seats.requests[phone.name])
    return phone


def test_a_phone_sees_only_names_until_the_gm_approves(room):
    put(room.desk.session, named(room.desk.session, "Lev"), "hidden", True)
    phone = room.phone()
    assert [character.name for character in phone.view.characters] == ["Rita", "Kolya", "Vasya"]
    assert phone.send("join", character=f"{room.desk.session.state.id}/f5").status == 409
    phone.join("Rita")
    assert phone.view.asked == phone.view.characters[0].id
    room.table.seats.approve(room.table.seats.requests[phone.name])
    assert phone.view.hand.name == "Rita"


def test_approval_is_for_the_request_that_the_gm_saw(room):
    phone = room.phone()
    phone.join("Rita")
    seen = room.table.seats.requests[phone.name]
    phone.join("Lev")
    room.table.seats.approve(seen)
    assert isinstance(phone.view, Joining)


def test_a_seat_that_is_taken_away_or_given_to_another_is_gone(room):
    first = joined(room, "Rita")
    intent = first.intent("Pass")
    second = joined(room, "Rita")
    assert first.view.notice
    assert first.send("declare", **intent).status == 403
    room.table.seats.take_away(second.name)
    assert second.send("declare", **intent).status == 403
    assert not room.desk.session.state.declarations


def test_requests_are_bounded(room):
    statuses = [room.phone().join("Rita").status for _phone in range(MAX_REQUESTS + 1)]
    assert statuses == [200] * MAX_REQUESTS + [429]


def test_seats_outlast_a_restart_and_no_file_holds_a_token(room, home):
    phone = joined(room, "Rita")
    phone.declare("Pass")
    assert Room(room.desk.session, home).phone(phone.token).view.hand.name == "Rita"
    files = [path for path in home.rglob("*") if path.is_file()]
    assert len(files) == 2
    assert not any(phone.token.encode() in path.read_bytes() for path in files)


def test_a_damaged_file_of_seats_is_told_of_and_written_anew(tmp_path):
    path = tmp_path / "seats.json"
    path.write_text("{")
    seats = Seats(path)
    assert "seats.json" in seats.fault
    seats.keep_port(9000)
    assert (seats.fault, Seats(path).port) == ("", 9000)


def test_the_code_works_once(room):
    code = room.table.seats.code
    assert room.remote().view.controls
    assert room.phone().send("unlock", code=code).status == 403


def test_guessing_is_throttled_even_for_the_right_code(room):
    replies = [room.phone().send("unlock", code="é").status for _guess in range(GUESSES_EACH)]
    assert set(replies) == {403}
    assert room.phone().send("unlock", code=room.table.seats.code).status == 429


def test_many_addresses_share_one_allowance_which_returns_in_a_minute(tmp_path):
    now = [0]
    seats = Seats(tmp_path / "seats.json", lambda: now[0])
    for number in range(GUESSES_IN_ALL):
        assert seats.may_guess(str(number))
        seats.unlock("phone", "", str(number))
    assert not seats.may_guess("another")
    now[0] = 61
    assert seats.may_guess("another")


def test_a_seat_follows_its_character_through_a_campaign(room):
    rita, kolya = joined(room, "Rita"), joined(room, "Kolya")
    session = room.desk.session
    put(session, named(session, "Kolya"), "blood", 3)
    session.do([EndFight()])
    file = CampaignFile.new(session.rules, "Nights")
    file.write_back(session)
    assert room.table.characters.refresh()
    member = room.table.seats.of(rita.name).character
    room.desk.session = Session(session.rules, History(next_fight(session.rules, file.content, "Next", [member])))

    assert isinstance(rita.view, Playing)
    assert rita.view.hand.name == "Rita"
    assert isinstance(kolya.view, Between)
    assert {"Pistol", "Grenade"} <= {card.title for card in kolya.view.sheet.cards}
    assert next(meter.text for meter in kolya.view.sheet.meters if meter.label == "Blood").startswith("3")
    assert kolya.send("ready", moment="").status == 403
    assert joined(room, "Lev").view.sheet.name == "Lev"

    room.desk.session = sample("forged")
    assert rita.view.sheet.name == "Rita"


def test_after_the_write_back_the_sheet_is_the_campaign_s_with_its_certificates(room):
    session, kolya = room.desk.session, joined(room, "Kolya")
    pistol = next(card for card in session.state.cards.values() if card.name == "Pistol")
    own = replace(pistol, id="own", number="17")
    fighter = named(session, "Kolya")
    holder = replace(fighter, sheet=replace(fighter.sheet, cards=("own",)), fired={"own": 2})
    session = room.desk.session = Session(session.rules, History(followed_by(session, rows=[own, holder]).state))
    session.do([EndFight()])
    CampaignFile.new(session.rules, "Nights").write_back(session)
    room.table.characters.refresh()
    put(session, holder, "sheet.strength", 9)

    (certificate,) = kolya.view.sheet.cards
    assert "17" in certificate.title
    assert ("", f"Ammunition left: {pistol.magazine - 2}") in certificate.rows
    assert ("Strength", str(fighter.sheet.strength)) in kolya.view.sheet.sections[0].rows


def test_a_seat_is_nobody_s_in_another_fight_with_the_same_ids(room):
    phone = joined(room, "Rita")
    room.desk.session = Session(room.desk.session.rules, History(replace(room.desk.session.state, id="other")))
    assert phone.view == Between(name="Rita", sheet=None)


def test_a_chosen_cast_is_on_offer_until_a_fight_has_its_own(room):
    game, other = Game(("Dan", "Ann")), Game(("Zoe", "Yan"))
    room.table.characters.refresh()
    room.table.seats.offer_cast(game.file.content.id)
    lobby = room.phone()
    assert [character.name for character in lobby.view.characters] == ["Ann", "Dan"]
    room.desk.session = other.fight("Zoe")
    room.table.characters.refresh()
    assert [character.name for character in lobby.view.characters] == ["Zoe", "Yan"]


def test_a_fight_that_the_gm_has_left_is_shown_as_it_stands_and_cannot_be_changed(room):
    game = Game()
    first = room.desk.session = game.fight("Ann", "Bob")
    room.table.characters.refresh()
    first.do([BeginRound(round=1)])
    wound(first, "Ann", 2)
    ann = joined(room, "Ann")
    assert ann.declare("Bare hands", "Bob").status == 200
    (play,) = (play for play in ann.plays() if play.declarations)

    room.desk.session, room.desk.left = game.fight("Cat", "Dan"), {first.state.id: first}
    room.table.characters.refresh()
    before = first.state
    assert ann.view.hand.meters[0].text.startswith("5/7")
    assert ann.send("withdraw", declaration=play.declarations[0]).text == "The GM is at another fight."
    assert first.state is before

    room.desk.left = {}  # as after a restart
    assert ann.view.notice == "A fight of yours is still open. This sheet does not show it yet."
    game.end(first)
    room.table.characters.refresh()
    assert (ann.view.notice, ann.view.sheet.meters[0].text[:3]) == ("", "5/7")
