"""The session without a window: automatic turns, and those who follow it."""

from tracker.engine.dice import Dice
from tracker.engine.rounds import declare_commands
from tracker.scripts.loading import sample


def passing(session, who):
    state = session.state
    offer = next(offer for offer in session.rules.offers(state, state.fighters[who]) if offer.key == "pass")
    return declare_commands(state, offer.draft)


def test_a_slot_of_one_resolves_by_itself_as_a_step_of_its_own_and_a_tie_waits():
    session = sample("masquerade")
    for who in session.rules.turn(session.state).waiting:
        assert session.play(passing(session, who)) is None
    assert session.state.clock.beat is None
    session.do(session.rules.turn(session.state).commands)

    (alone,) = session.rules.turn(session.state).waiting
    assert session.play(passing(session, alone)) is None
    assert session.state.clock.beat == session.state.fighters[alone].initiative
    session.undo()
    assert [plan.who for plan in session.state.declarations.values() if not plan.done] == [alone]


def test_a_subscriber_hears_of_each_change_once_it_is_recorded_and_applied():
    session = sample("forged")
    who = next(iter(session.state.fighters))
    full = session.state.fighters[who].hp
    heard = []

    def subscriber():
        heard.append(session.state.fighters[who].hp)

    session.record = lambda entry: heard.append("recorded")
    session.subscribe(subscriber)
    session.do([session.rules.harm((who,), Dice(bonus=2))])
    session.undo()
    assert session.do([session.rules.harm(("nobody",), Dice(bonus=2))]).reason == "gone"
    session.unsubscribe(subscriber)
    session.redo()
    assert heard == ["recorded", full - 2, "recorded", full, "recorded"]
