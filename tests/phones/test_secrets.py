"""Changing a secret changes no byte that a seat is sent: not its view, not a reply, nor whether anything is sent."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.fights import GAMES, random_action
from tests.phones.seated import Room
from tests.players.playing import followed_by, play_on, put, replan, with_secrets
from tests.players.test_secrets import IDENTITY, PUBLIC, outwardly
from tests.players.walking import SECRET, variants
from tests.random_conditions import random_session
from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, RemoveFighter
from tracker.engine.effects import Condition
from tracker.engine.history import History
from tracker.engine.rounds import Resolve
from tracker.engine.state import Place, Tag, ordered
from tracker.phones import protocol
from tracker.scripts.loading import sample
from tracker.session import Session

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.fixture(autouse=True)
def without_a_disk(monkeypatch):
    monkeypatch.setattr("tracker.phones.seats.write_atomically", lambda path, data: None)
    monkeypatch.setattr("tracker.phones.receipts.Receipts._note", lambda *_arguments: None)
    monkeypatch.setattr("tracker.engine.rounds.new_id", iter(map(str, range(10**9))).__next__)


def fights(game):
    """Yield random fights with a card called SECRET, each with a player's fighter and the others."""
    for seed in (0, 3):
        session, random = with_secrets(game, seed)
        card = replace(ordered(session.state.cards)[0], id=SECRET, name="Ace", basic=False)
        session = followed_by(session, rows=[card])
        me, *others = sorted(ordered(session.state.fighters), key=lambda fighter: fighter.hidden)
        yield session, random, me, others


def sent(session, me, home, probing=True):
    """All that a new phone in this seat gets: its view, and the replies to its first cards at everyone."""
    session = Session(session.rules, History(session.history.start, session.history.steps, session.history.cursor))
    room = Room(session, home)
    lobby, phone = room.phone(), room.seat(me.name)
    found = [lobby.poll(), phone.poll()]
    view, cursor = phone.view, session.history.cursor
    for card in view.hand.cards[:2] if probing else ():
        for target in ("f2", "f6", "f9", "nobody"):
            found.append(phone.send("declare", moment=view.moment, who=me.id, card=card.key, targets=[target]))
            session.cancel()
            session.history.seek(cursor)
    return found


def test_no_field_of_another_fighter_shows(game, home):
    compared = set()
    for session, random, me, others in fights(game):
        before = sent(session, me, home)
        who = random.choice([fighter for fighter in others if not fighter.hidden])
        for path, changed in variants(who):
            twin = followed_by(session, rows=[changed])
            if path not in PUBLIC | {"origin"} and outwardly(twin, who) == outwardly(session, who):
                assert sent(twin, me, home) == before, path
                compared.add(path)
    assert {"notes", "sheet.cards"} < compared


def test_no_field_of_a_hidden_fighter_shows(game, home):
    for session, _random, me, others in fights(game):
        before = sent(session, me, home)
        for path, changed in variants(others[-1]):
            if path not in IDENTITY:
                assert sent(followed_by(session, rows=[changed]), me, home) == before, path


def test_the_gm_s_notes_and_secret_fields_on_one_s_own_fighter_do_not_show(game, home):
    session, _random, me, _others = next(fights(game))
    secret = {"notes", "columns", *(field.path for field in session.rules.fighter_fields if field.secret)}
    for path, changed in variants(me):
        if path in secret:
            assert sent(followed_by(session, rows=[changed]), me, home) == sent(session, me, home), path


def test_a_secret_condition_does_not_show_on_anyone(game, home):
    session, _random, me, others = next(fights(game))
    curse = replace(session.state.cards[SECRET], condition=Condition(secret=True, forbids=("being_targeted",)))
    session = followed_by(session, rows=[curse])
    tag = Tag("Ace", condition=SECRET, secret=True)
    for bearer in (me, *others, *session.state.zones.values()):
        twin = followed_by(session, rows=[replace(bearer, tags=(*bearer.tags, tag))])
        assert sent(twin, me, home, probing=False) == sent(session, me, home, probing=False)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_secret_condition_does_it_shows_on_no_page_before_it_acts(game, home, seed):
    session = random_session(game, seed)
    me, other, *_rest = ordered(session.state.fighters)
    definitions = [card for card in ordered(session.state.cards) if card.condition]
    assert definitions
    for card in definitions:
        curse = replace(card, id=SECRET, name="Ace", condition=replace(card.condition, secret=True))
        defined = followed_by(session, rows=[curse])
        before = sent(defined, me, home, probing=False)
        for bearer in (me, other):
            tags = (*bearer.tags, Tag("Ace", condition=SECRET, secret=True))
            assert sent(followed_by(defined, rows=[replace(bearer, tags=tags)]), me, home, False) == before, card


def test_a_refusal_for_a_secret_cause_does_not_name_it(game, home):
    session = sample(game)
    me = ordered(session.state.fighters)[0]
    stun = Condition(secret=True, forbids=("acting",))
    curse = replace(ordered(session.state.cards)[0], id=SECRET, name="Ace", basic=False, condition=stun)
    session = followed_by(session, rows=[curse, replace(me, tags=(Tag("Ace", condition=SECRET, secret=True),))])
    phone = Room(session, home).seat(me.name)
    reply = phone.declare(phone.view.hand.cards[0].title, session.state.fighters["f6"].name)
    assert reply.text == "That cannot be done now. Ask the GM."


@pytest.mark.parametrize("with_allies", [False, True])
def test_nothing_is_sent_for_another_s_plan_or_for_what_befalls_the_hidden(game, home, with_allies):
    replanned = 0
    for session, random, me, others in fights(game):
        room = Room(session, home)
        room.table.seats.let_allies_see_plans(with_allies)
        phone, before = room.seat(me.name), sent(session, me, home)
        phone.poll()
        strangers = [who for who in others if who.hidden or who.side != me.side or not with_allies]
        for who in random.choices(strangers, k=12):
            plans = session.state.declarations
            replan(session, random, who)
            replanned += session.state.declarations != plans
            assert phone.poll() is None
        assert sent(session, me, home) == before
        who = others[-1]
        put(session, who, "name", "Prince")
        session.do([MoveToken(who=who.id, place=Place(ordered(session.state.zones)[0].id))])
        session.do([session.rules.harm((who.id,), Dice(1, 2))])
        assert phone.poll() is None
        session.answer({})
        session.do([RemoveFighter(who=who.id)])
        assert phone.poll() is None
        assert sent(session, me, home) == before
    assert replanned > 5


def test_aiming_at_the_hidden_is_like_aiming_at_nobody(game, home):
    session = sample(game)
    put(session, session.state.fighters["f6"], "hidden", True)
    phone = Room(session, home).seat(session.state.fighters["f1"].name)
    title = phone.view.hand.cards[0].title
    assert phone.declare(title, targets=["f6"]) == phone.declare(title, targets=["nobody"])
    assert not session.state.declarations
    assert phone.declare(title, targets=["f7"]).status == 200


def test_an_open_die_tells_nothing_of_its_target(game, home):
    def asked(changed):
        session = followed_by(sample(game), rows=[changed])
        phone = Room(session, home).seat(session.state.fighters["f1"].name)
        phone.declare(phone.view.hand.cards[0].title, changed.name)
        beat = next(iter(session.state.declarations.values())).beat
        session.do([Resolve(round=1, beat=beat)])
        return [replace(ask, key="") for ask in phone.view.asks]

    target = sample(game).state.fighters["f6"]
    assert asked(target)
    for path, changed in variants(target):
        if path in ("sheet.dexterity", "sheet.stamina", "sheet.armour", "hp"):
            assert asked(changed) == asked(target), path


def test_a_hidden_fighter_is_nowhere_in_a_whole_fight_and_its_portrait_is_not_served(game, home):
    start = sample(game)
    who = ordered(start.state.fighters)[5]
    session = Session(
        start.rules, History(followed_by(start, rows=[replace(who, name="Prince", hidden=True, portrait="p")]).state)
    )
    session.images["p"] = b"picture"
    room = Room(session, home)
    phone, remote = room.seat(ordered(start.state.fighters)[0].name), room.remote()
    pictures = [
        room.table.picture(protocol.PictureWanted(request=1, token=each.token, hash="p"))
        for each in (phone, remote, room.phone())
    ]
    assert pictures == [b"", b"picture", b""]
    for seed in range(60):
        play_on(session, seed, 1)
        if not session.state.fighters.get(who.id, who).hidden and who.id in session.state.fighters:
            break
        phone.poll()
    assert len(phone.received) > 5
    assert not any(b"Prince" in view or b'"f6"' in view for view in phone.received)


@pytest.mark.parametrize("seed", range(2))
def test_a_phone_that_followed_a_fight_sees_what_a_new_one_does(game, home, seed):
    """So nothing that is kept between views goes stale, and every state of a random fight can be shown."""
    session, random = random_session(game, seed), Random(seed)
    room = Room(session, home)
    room.table.seats.let_allies_see_plans(True)
    phones = [room.remote(), *(room.seat(fighter.name) for fighter in ordered(session.state.fighters)[:2])]
    for _action in range(60):
        random_action(session, random)
        fresh = Room(session, home)
        fresh.table.seats = room.table.seats
        for phone in phones:
            view, new = phone.view, fresh.phone(phone.token)
            if phone is phones[0] and view.hand:  # the remote keeps the hand that it has taken up
                new.send("look", who=view.hand.who)
            assert view == new.view
