"""What phones may do to a fight, and that each thing is done once."""

import json

import pytest
from msgspec.structs import replace

from tests.phones.seated import Room
from tests.players.playing import declare, named, put, resolve
from tests.scripted import forged
from tracker.engine.history import History
from tracker.engine.rounds import BeginRound
from tracker.engine.state import Clock, Place
from tracker.language import language
from tracker.phones.log import MAX_LINES
from tracker.phones.protocol import Timer
from tracker.scripts.loading import sample
from tracker.session import Session


@pytest.fixture
def room(home):
    return Room(sample("forged"), home)


@pytest.fixture
def session(room):
    return room.desk.session


def entries(session):
    """A list that gains each entry of the journal."""
    written = []
    session.record = written.append
    return written


def start_resolving(room):
    """Bolt and Awl strike, and their dice are asked."""
    bolt, awl = room.seat("Bolt"), room.seat("Awl")
    bolt.declare("Melee Attack", "Cutter 1")
    awl.declare("Melee Attack", "Cutter 2")
    session = room.desk.session
    session.do(session.rules.turn(session.state).commands)
    return bolt, awl


def test_a_tap_is_a_declaration_with_its_author_and_can_be_withdrawn(room, session):
    bolt = room.seat("Bolt")
    written = entries(session)
    assert bolt.card("Melee Attack").targets[:2] == ("f6", "f7")
    assert bolt.declare("Melee Attack", "Cutter 1").status == 200
    (declaration,) = session.state.declarations.values()
    assert (declaration.who, declaration.target, declaration.author, len(written)) == ("f1", "f6", "Bolt", 1)
    (play,) = bolt.plays()
    assert play.text == "Melee Attack → Cutter 1"
    assert bolt.send("withdraw", declaration=play.declarations[-1]).status == 200
    assert not session.state.declarations


def test_a_move_goes_to_a_place_and_a_blow_out_of_reach_is_warned_of(room, session):
    bolt = room.seat("Bolt")
    assert not bolt.card("Melee Attack").places
    bolt.declare("Melee Attack", "Spitter 1")
    assert bolt.plays()[0].warning
    spot = bolt.card("Move").places[0]
    assert bolt.declare("Move", place={"zone": spot.zone, "air": spot.air}).status == 200
    assert Place(spot.zone, spot.air) in [play.place for play in session.state.declarations.values()]


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"who": "f2"}, 403),
        ({"who": "f6"}, 403),
        ({"card": "no such card"}, 403),
        ({"moment": "other/1/0"}, 409),
        ({"targets": []}, 409),
        ({"targets": ["nobody"]}, 409),
        ({"targets": ["f6", "f7"]}, 409),
        ({"targets": [], "place": {"zone": "nowhere"}}, 409),
        ({"overruled": "no_ap"}, 400),
        ({"forced": True}, 400),
        ({"targets": 5}, 400),
        ({"id": "x"}, 400),
    ],
)
def test_a_bad_declaration_changes_nothing(room, session, changes, status):
    written = entries(session)
    reply = room.seat("Bolt").declare("Melee Attack", "Cutter 1", **changes)
    assert (reply.status, bool(reply.text), written) == (status, True, [])


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff", b"[" * 9000, b" " * 20_000, b'{"do":"set_value"}'], ids=len
)
def test_a_malformed_body_is_refused(room, body):
    assert room.seat("Bolt").post(body).status == 400


def test_a_player_has_none_of_the_gm_s_rights_nor_another_s(room, session):
    bolt, awl, remote = room.seat("Bolt"), room.seat("Awl"), room.remote()
    awl.declare("Melee Attack", "Cutter 1")
    controls, written = remote.view.controls, entries(session)
    for phone in (bolt, room.phone()):
        replies = [
            phone.send("resolve", mark=controls.resolve_mark),
            phone.send("undo", mark=controls.undo_mark),
            phone.send("harm", moment=bolt.view.moment, targets=["f6"], amount="5"),
            phone.send("timer", action="pause"),
            phone.send("look", who="f6"),
            phone.send("withdraw", declaration=awl.plays()[0].declarations[0]),
            phone.send("declare", **bolt.intent("Melee Attack", "Cutter 1") | {"card": awl.card("Jolt").key}),
        ]
        assert {reply.status for reply in replies} == {403}
    assert not written


def test_no_phone_overrules_and_the_refusal_is_in_its_own_language(room, session):
    put(session, named(session, "Bolt"), "ap", 0)
    bolt, remote = room.seat("Bolt", "ru"), room.remote()
    card = bolt.view.hand.cards[0]
    reply = bolt.declare(card.title, "Cutter 1")
    assert (reply.status, reply.text, language()) == (409, card.refusal, "en")
    assert "ОД" in reply.text
    remote.send("look", who="f1")
    assert remote.declare("Melee Attack", "Cutter 1").status == 409
    assert not session.state.declarations


def test_only_the_gm_starts_a_fight(room, session):
    room.desk.session = Session(session.rules, History(replace(session.state, clock=Clock())))
    assert room.seat("Bolt").declare("Melee Attack", "Cutter 1").text == "The GM has yet to start the fight."


def test_taps_made_from_the_same_moment_all_count_until_the_round_is_over(room, session):
    phones = [room.seat(name) for name in ("Bolt", "Awl", "Spark", "Nut")]
    taps = [(phone, phone.intent("Ranged Attack", "Cutter 1")) for phone in phones]
    declare(session, "Cutter 1", "Melee Attack", "Bolt")
    assert [phone.send("declare", **intent).status for phone, intent in taps] == [200] * 4
    assert len(session.state.declarations) == 5
    while session.state.clock.round == 1:
        resolve(session, 2)
    assert phones[3].send("declare", **taps[3][1]).text == "Too late: the fight has moved on."


def test_a_retry_applies_once_even_after_a_restart_or_an_undo(room, session, home):
    bolt = room.seat("Bolt")
    body = json.dumps({"do": "declare", "id": "12345678", **bolt.intent("Melee Attack", "Cutter 1")}).encode()
    assert [bolt.post(body).status, bolt.post(body).status] == [200, 200]
    assert Room(session, home).phone(bolt.token).post(body).status == 200
    assert len(session.state.declarations) == 1
    session.undo()
    bolt.post(body)
    assert not session.state.declarations


def test_an_intent_cut_short_by_a_crash_is_not_applied_again(room, session, home):
    remote = room.remote()
    intent = {"id": "12345678", "moment": remote.view.moment, "targets": ["f6"], "amount": "3"}
    before = named(session, "Cutter 1").hp

    def crash():
        raise SystemExit

    session.subscribe(crash)
    with pytest.raises(SystemExit):
        remote.send("harm", **intent)
    session.unsubscribe(crash)
    assert "See if it was done" in Room(session, home).phone(remote.token).send("harm", **intent).text
    assert named(session, "Cutter 1").hp == before - 3


def test_a_phone_is_told_when_the_journal_cannot_be_written(room):
    room.desk.journalled = False
    assert "cannot write" in room.seat("Bolt").declare("Melee Attack", "Cutter 1").text


def test_each_phone_answers_its_own_dice_and_the_last_lets_the_phase_resolve(room, session):
    bolt, awl = start_resolving(room)
    (mine,), (theirs,) = bolt.view.asks, awl.view.asks
    before, written = named(session, "Cutter 1").hp, entries(session)
    assert bolt.send("answer", question=theirs.key, value="2").status == 409
    assert "cannot give 99" in bolt.send("answer", question=mine.key, value="99").text
    assert not written
    assert bolt.send("answer", question=mine.key, value="2").status == 200
    assert (len(written), bolt.view.asks[0].answer, awl.view.asks[0].answer) == (1, "2", "")
    assert bolt.send("answer", question=mine.key, value="").status == 409
    assert awl.send("answer", question=theirs.key, value="").text.startswith(theirs.dice)
    assert session.pause is None
    assert named(session, "Cutter 1").hp == before - 2
    assert any("Cutter 1" in line for line in bolt.log())


def test_the_questions_stay_open_while_the_gm_is_typing(room, session):
    room.desk.answering = True
    for phone in start_resolving(room):
        phone.send("answer", question=phone.view.asks[0].key, value="2")
    assert len(session.pause.questions) == 2


def test_a_player_cannot_change_the_phase_whose_dice_are_on_the_table(room, session):
    bolt, _awl = start_resolving(room)
    written = entries(session)
    assert bolt.send("withdraw", declaration=bolt.plays()[0].declarations[0]).status == 409
    assert bolt.declare("Melee Attack", "Cutter 1").text.startswith("Dice are being rolled")
    assert not written


def test_allies_see_each_other_s_plans_only_if_the_gm_allows(room, session):
    bolt, awl, enemy = room.seat("Bolt"), room.seat("Awl"), room.seat("Overseer")
    awl.poll(), enemy.poll()
    bolt.declare("Melee Attack", "Cutter 1")
    assert awl.poll() is None
    room.table.seats.let_allies_see_plans(True)
    assert [(play.text, play.declarations) for play in awl.plays()] == [("Melee Attack → Cutter 1", ())]
    assert enemy.poll() is None


def test_ready_lasts_until_a_change_of_mind_or_of_round(room, session):
    bolt, remote = room.seat("Bolt"), room.remote()
    bolt.send("ready", moment=bolt.view.moment)
    assert bolt.view.ready
    assert [person.name for person in remote.view.fighters if person.ready] == ["Bolt"]
    bolt.declare("Melee Attack", "Cutter 1")
    assert bolt.view.ready is False
    bolt.send("ready", moment=bolt.view.moment)
    while session.state.clock.round == 1:
        resolve(session, 2)
    assert bolt.view.ready is False


def test_the_remote_declares_resolves_answers_harms_and_undoes(room, session):
    remote, before = room.remote(), named(session, "Bolt").hp
    remote.send("look", who="f6")
    remote.declare("Melee Attack", "Bolt")
    mark = remote.view.controls.resolve_mark
    assert [remote.send("resolve", mark=mark).status for _tap in range(2)] == [200, 409]
    remote.send("answer", question=remote.view.asks[0].key, value="2")
    assert named(session, "Bolt").hp == before - 2
    assert remote.send("harm", moment=remote.view.moment, targets=["f1"], amount="much").status == 409
    assert remote.send("harm", moment=remote.view.moment, targets=["f1"], amount="4", kind="heavy").status == 409
    remote.send("harm", moment=remote.view.moment, targets=["f1"], amount="4")
    assert named(session, "Bolt").hp == before - 6
    mark = remote.view.controls.undo_mark
    assert [remote.send("undo", mark=mark).status for _tap in range(2)] == [200, 409]
    assert named(session, "Bolt").hp == before - 2


def test_the_log_is_bounded_and_follows_undo_and_renaming(room, session):
    bolt, remote = room.seat("Bolt"), room.remote()
    for number in range(MAX_LINES + 10):
        remote.send("harm", moment=remote.view.moment, targets=["f1"], amount="1", heal=bool(number % 2))
    assert len(bolt.log()) == MAX_LINES
    before = bolt.log()
    session.undo()
    assert bolt.log()[1:] == before[:-1]
    put(session, named(session, "Bolt"), "name", "Rivet")
    assert "Rivet" in bolt.log()[0]


def test_a_masquerade_tie_is_declared_in_secret_and_timed(home):
    room = Room(sample("masquerade"), home)
    session, rita, rival, lev = room.desk.session, room.seat("Rita"), room.seat("Seamstress"), room.seat("Lev")
    room.desk.countdown = (Timer(who="f1", left_ms=9000, length_ms=10_000, running=True), 1)
    assert (rita.view.hint, lev.view.hint) == ("Your turn to declare.", "Whose turn: Rita, Seamstress.")
    assert rita.view.timer.left_ms == 9000
    room.desk.countdown = (replace(room.desk.countdown[0], left_ms=8000), 1)
    assert rita.poll() is None
    late = rival.intent("Pass")
    rival.declare("Claws", "Rita")
    assert rita.poll() is None
    rita.declare("Claws", "Seamstress")
    session.do(session.rules.turn(session.state).commands)
    assert lev.declare("Pass").status == 200  # ahead of his turn, while others roll
    for phone in (rita, rival):
        (ask,) = phone.view.asks
        assert (ask.dice, ask.note) == ("1d10", "")
        phone.send("answer", question=ask.key, value="1")
    assert (session.pause, session.state.clock.beat) == (None, 8)
    assert rival.send("declare", **late).text == "Too late: the fight has moved on."


def test_a_lone_turn_resolves_at_its_declaration_and_the_remote_ticks_the_victims(home):
    room = Room(sample("masquerade"), home)
    session, kolya, remote = room.desk.session, room.seat("Kolya"), room.remote()
    for name in ("Rita", "Seamstress"):
        room.seat(name).declare("Pass")
    resolve(session)
    kolya.declare("Grenade", "Thug 1")
    assert [ask.kind for ask in kolya.view.asks] == ["roll"]
    ticks = next(ask for ask in remote.view.asks if ask.kind == "ticks")
    assert remote.send("answer", question=ticks.key, value=["nobody"]).status == 409
    assert remote.send("answer", question=ticks.key, value=["f9"]).status == 200
    kolya.send("answer", question=kolya.view.asks[0].key, value="1")
    assert session.pause is None
    assert any("Thug 2" in line for line in kolya.log())
    assert not any("Thug 3" in line for line in kolya.log())


def test_the_window_hears_of_every_change_in_its_own_language(room, session):
    heard = []
    session.subscribe(lambda: heard.append(language()))
    bolt, remote = room.seat("Bolt", "ru"), room.remote("ru")
    remote.send("look", who=remote.id_of("Awl"))
    for phone in (bolt, bolt, remote):
        phone.declare("Ближняя Атака", "Cutter 1")
    assert {play.author for play in session.state.declarations.values()} == {"Bolt", "the GM's remote"}
    bolt.send("withdraw", declaration=bolt.plays()[0].declarations[-1])
    remote.send("resolve", mark=remote.view.controls.resolve_mark)
    bolt.send("answer", question=bolt.view.asks[0].key)
    remote.send("resolve", mark=remote.view.controls.resolve_mark)
    remote.send("harm", moment=remote.view.moment, targets=[remote.id_of("Bolt")], amount="1")
    remote.send("undo", mark=remote.view.controls.undo_mark)
    assert heard == ["en"] * 9


@pytest.mark.parametrize("hidden", [False, True])
def test_each_die_of_a_spread_card_names_its_own_target(home, hidden):
    cards = {"Flurry": {"strikes": 2, "effects": [{"damage": "1d4"}]}}
    session = forged(cards=cards).session
    session.do([BeginRound(round=1)])
    ada = Room(session, home).seat("Ada")
    ada.declare("Flurry", "Xan", "Zed")
    put(session, named(session, "Zed"), "hidden", hidden)
    session.do(session.rules.turn(session.state).commands)
    assert [ask.title for ask in ada.view.asks] == ["Flurry → Xan", "Flurry → ?" if hidden else "Flurry → Zed"]


def test_the_hint_says_whether_the_player_or_the_gm_is_awaited(room, session):
    bolt, awl = room.seat("Bolt"), room.seat("Awl")
    awl.send("ready", moment=awl.view.moment)
    assert (bolt.view.hint, awl.view.hint) == ("Your turn to declare.", "Waiting for the GM.")
    bolt.declare("Melee Attack", "Cutter 1")
    assert bolt.view.hint == "Tap Ready when you have finished."
    resolve(session, 2)
    assert bolt.view.hint == "Waiting for the GM."


def test_one_whose_early_declaration_is_due_waits_for_the_gm(home):
    room = Room(sample("masquerade"), home)
    rita = room.seat("Rita")
    room.seat("Kolya").declare("Pass")
    for phone in (rita, room.seat("Seamstress")):
        phone.declare("Pass")
    resolve(room.desk.session)
    assert room.seat("Kolya").view.hint == "Waiting for the GM."


def test_a_player_with_nobody_to_play_is_not_asked_for_ready(room, session):
    bolt, remote = room.seat("Bolt"), room.remote()
    remote.send("harm", moment=remote.view.moment, targets=["f1"], amount=str(named(session, "Bolt").hp))
    assert (bolt.view.ready, bolt.view.hint) == (None, "Waiting for the GM.")
    assert not room.table.takes_ready(room.table.seats.of(bolt.name))


def test_the_remote_offers_to_roll_only_while_a_die_is_missing(room):
    phones, remote = start_resolving(room), room.remote()
    room.desk.answering = True
    for phone in phones:
        assert remote.view.controls.resolve == "Roll the rest"
        phone.send("answer", question=phone.view.asks[0].key)
    assert remote.view.controls.resolve == "Go on"


def test_a_player_s_declaration_does_not_change_the_hand_on_the_remote(room):
    remote = room.remote()
    assert remote.view.hand.name == "Bolt"
    room.seat("Bolt").declare("Melee Attack", "Cutter 1")
    assert remote.view.hand.name == "Bolt"
