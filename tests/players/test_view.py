"""Whatever the GM does to a secret, the players see the same."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.fights import GAMES, random_action, random_draft
from tracker.engine.dice import Dice, Rolled
from tracker.engine.edits import AddFighter, AddSide, MoveToken, PutCard, RemoveFighter, SetTag, SetValue
from tracker.engine.history import History
from tracker.engine.rounds import Withdraw, declare_commands
from tracker.engine.state import Place, Side, ordered
from tracker.games.masquerade.rules.commands import GrantAction
from tracker.players.view import Players
from tracker.reports.content import report, rounds
from tracker.reports.formats import FORMATS
from tracker.scripts.loading import sample
from tracker.session import Session

SEEDS = range(12)


def told(session, round_=None):
    return FORMATS["text"].write(report(session, round_, for_players=True))


def seen(session):
    """All that a panel can ask for, and every report."""
    rules, state = Players(session.rules, session.state).view(session.state)
    rows = [(rules.status(state, fighter), rules.meters(state, fighter)) for fighter in ordered(state.fighters)]
    reports = [told(session, each) for each in (None, *rounds(session))]
    return state, rules.lanes(state), rules.turn(state), rows, reports


def named(session, name):
    return next(fighter for fighter in session.state.fighters.values() if fighter.name == name)


def put(session, who, field, value):
    assert session.do([SetValue(subject=who.id, field=field, value=value)]) is None
    session.answer({})


def declare(session, who, card, target):
    state, rules = session.state, session.rules
    draft = next(offer.draft for offer in rules.offers(state, named(session, who)) if offer.title == card)
    assert session.do(declare_commands(state, rules.aim(state, draft, named(session, target).id))) is None


def resolve(session, roll=None):
    assert session.do(session.rules.turn(session.state).commands) is None
    while session.pause:
        rolls = [question for question in session.pause.questions if roll and hasattr(question, "dice")]
        session.answer({other.key: Rolled(roll, typed=True) for other in rolls})


def play_on(session, seed, actions):
    random, session.random = Random(seed), Random(seed)
    for _action in range(actions):
        random_action(session, random)
    session.cancel()
    return session


def with_secrets(game, seed):
    """A fight in which two were hidden from the start, and one more is hidden only now."""
    session, random = sample(game), Random(seed)
    for fighter in random.sample(ordered(session.state.fighters), 2):
        put(session, fighter, "hidden", True)
    play_on(session, seed, 10 + 6 * seed)
    put(session, random.choice(ordered(session.state.fighters)), "hidden", True)
    return session, random


def replan(session, random, who):
    """Withdraw a plan or make one, even against the rules."""
    plans = [
        declaration
        for declaration in ordered(session.state.declarations)
        if declaration.who == who.id and not declaration.done
    ]
    if plans and random.random() < 0.4:
        session.do([Withdraw(declaration=plans[0].id)])
    elif draft := random_draft(session, random, session.state.fighters[who.id]):
        session.do([replace(command, forced=True) for command in declare_commands(session.state, draft)])


def numbers(rules):
    """The paths of a fighter's numbers, each with its least value."""
    blank = rules.new_fighter("id", "name", "side")
    for field in rules.fighter_fields:
        value = blank
        for name in field.path.split("."):
            value = getattr(value, name)
        if type(value) is int:
            yield field.path, max(0, field.low)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_changing_a_hidden_fighter_leaves_the_view_the_same(game, seed):
    session, random = with_secrets(game, seed)
    view, steps = seen(session), session.history.cursor
    for who in [fighter for fighter in ordered(session.state.fighters) if fighter.hidden][:3]:
        for _plan in range(3):
            replan(session, random, who)
            assert seen(session) == view
        put(session, who, "name", "Prince")
        put(session, who, "notes", "The traitor")
        for path, low in random.sample(list(numbers(session.rules)), 4):
            put(session, who, path, low + random.randrange(9))
        session.do([MoveToken(who=who.id, place=Place(random.choice(ordered(session.state.zones)).id))])
        session.do([SetTag(who=who.id, text="lurking"), session.rules.harm((who.id,), Dice(bonus=2))])
        session.answer({})
        assert seen(session) == view
        session.do([RemoveFighter(who=who.id)])
        assert seen(session) == view
    assert session.history.cursor > steps + 5


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_an_enemy_s_numbers_and_plans_leave_the_view_the_same(game, seed):
    session, random = with_secrets(game, seed)
    rules, view = session.rules, seen(session)
    foes = [fighter for fighter in ordered(session.state.fighters) if not session.state.sides[fighter.side].players]

    def public(who):
        """The word for its health, its place, and its turn."""
        state = replace(session.state, declarations={})
        turns = [(lane.when, [(chip.who, chip.done) for chip in lane.chips]) for lane in rules.lanes(state)]
        return rules.status(state, state.fighters[who.id]).word, state.fighters[who.id].place, turns

    changed = 0
    for who in random.sample(foes, min(2, len(foes))):
        for _plan in range(3):
            replan(session, random, who)
            assert seen(session) == view
        put(session, who, "notes", "Flees at 3 HP")
        for path, low in random.sample(list(numbers(rules)), 5):
            cursor, before = session.history.cursor, public(who)
            put(session, who, path, low + random.randrange(9))
            events = [event for step in session.history.steps[cursor:] for event in step.events]
            if public(who) != before or not all(event.private for event in events):
                session.history.seek(cursor)
            changed += session.history.cursor > cursor
            assert seen(session) == view
    assert changed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_hidden_fighter_s_name_is_nowhere_in_a_whole_fight(game, seed):
    def fight(name):
        start = sample(game)
        put(start, ordered(start.state.fighters)[seed % 10], "hidden", True)
        put(start, ordered(start.state.fighters)[seed % 10], "name", name)
        return play_on(Session(start.rules, History(start.state)), seed, 90)

    session = fight("Prince")
    assert told(session) == told(fight("Pauper"))
    assert "Prince" not in repr(seen(session))


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_side_leaves_no_gap(game):
    def fight(ambush):
        session = sample(game)
        for name in ("Ambush", "Police") if ambush else ("Police",):
            fighter = replace(session.rules.new_fighter(name.lower(), name, name), hidden=name == "Ambush")
            session.do([AddSide(side=Side(id=name, name=name)), AddFighter(fighter=fighter)])
        state = Players(session.rules, session.state).view(session.state).state
        return [(each.name, each.order) for each in (*ordered(state.sides), *ordered(state.fighters))], told(session)

    assert fight(ambush=True) == fight(ambush=False)


def test_the_party_keeps_its_numbers_and_the_enemy_gets_a_word():
    session = sample("forged")
    declare(session, "Bolt", "Melee Attack", "Cutter 1")
    declare(session, "Cutter 2", "Melee Attack", "Bolt")
    resolve(session, roll=3)
    text = told(session)
    assert "Bolt hits Cutter 1 for 3 (Melee Attack · 2d2: typed 3)\n" in text
    assert "Cutter 2 hits Bolt for 3 (Melee Attack · 16 → 13)\n" in text
    assert "Bolt: 13/16, hurt · Yard\n" in text
    assert "Cutter 1: badly hurt · Yard\n" in text


def test_a_hidden_fighter_s_blow_is_someone_s_even_after_it_is_revealed():
    session = sample("forged")
    put(session, named(session, "Overseer"), "hidden", True)
    declare(session, "Overseer", "Ranged Attack", "Bolt")
    resolve(session, roll=2)
    put(session, named(session, "Overseer"), "hidden", False)
    story, standing = told(session).split("Standing")
    assert "someone hits Bolt for 2 (16 → 14)\n" in story
    assert "Overseer" not in story
    assert "Overseer: unhurt" in standing


def test_a_blow_aimed_at_the_hidden_is_told_but_a_blast_that_catches_them_is_not():
    session = sample("forged")
    put(session, named(session, "Cutter 1"), "hidden", True)
    declare(session, "Overseer", "Ladle", "Bolt")
    declare(session, "Awl", "Ranged Attack", "Cutter 1")
    rules, state = Players(session.rules, session.state).view(session.state)
    assert [chip.text for lane in rules.lanes(state) for chip in lane.chips] == ["Ranged Attack → someone"]
    assert not state.declarations
    resolve(session, roll=2)
    resolve(session, roll=2)
    assert named(session, "Cutter 1").hp == 2
    assert [line for line in told(session).splitlines() if "someone" in line] == [
        "  Awl hits someone for 2 (Ranged Attack · 1d2: typed 2)"
    ]


def test_an_enemy_s_card_text_and_upkeep_stay_with_the_gm():
    session = sample("forged")
    ladle = next(card for card in session.state.cards.values() if card.name == "Ladle")
    session.do([PutCard(card=replace(ladle, text="Recharges on a 6"))])
    put(session, named(session, "Overseer"), "overheat", 3)
    declare(session, "Overseer", "Ladle", "Bolt")
    resolve(session, roll=2)
    resolve(session)
    assert "burns 3" in repr(session.rules.lanes(session.state))
    assert "Overseer plays Ladle on Bolt" in told(session)
    assert "burns" not in repr(seen(session))
    assert "Recharges" not in repr(seen(session))


def test_the_turn_marker_passes_over_a_hidden_fighter_and_no_enemy_s_initiative_shows():
    session = sample("masquerade")
    put(session, named(session, "Gunman"), "initiative", 19)
    put(session, named(session, "Gunman"), "hidden", True)
    put(session, named(session, "Dukt"), "initiative", 17)
    before = seen(session)
    _state, lanes, turn, *_rest = before
    assert [(lane.title, lane.when) for lane in lanes][:2] == [("Sabbat", "now"), ("8 · at once", "later")]
    assert not turn.waiting

    declare(session, "Gunman", "Pistol", "Lev")
    resolve(session, roll=10)
    assert seen(session)[:4] == before[:4]
    assert told(session).split("\n\n")[1] == "== Round 1 ==\n  someone misses Lev"


def test_the_marker_stays_while_a_hidden_fighter_has_the_last_turn():
    session = sample("masquerade")
    for fighter in ordered(session.state.fighters):
        put(session, fighter, "actions", int(fighter.name in ("Rita", "Gunman")))
    put(session, named(session, "Gunman"), "hidden", True)
    declare(session, "Rita", "Claws", "Dukt")
    resolve(session, roll=10)
    assert session.rules.turn(session.state).waiting == (named(session, "Gunman").id,)
    assert [lane.title for lane in seen(session)[1] if lane.when == "now"] == ["5"]


def test_an_enemy_s_card_shows_once_it_is_resolved():
    session = sample("forged")
    declare(session, "Cutter 2", "Melee Attack", "Awl")
    assert not any(lane.chips for lane in seen(session)[1])
    resolve(session)
    assert [chip.text for lane in seen(session)[1] for chip in lane.chips] == ["Melee Attack → Awl"]


def test_the_gm_chooses_whose_sides_are_the_players():
    session = sample("forged")
    gang, patrol = ordered(session.state.sides)
    put(session, gang, "players", False)
    put(session, patrol, "players", True)
    assert "Bolt: unhurt" in told(session)
    assert "Overseer: 16/16" in told(session)


def test_an_attack_on_a_zone_is_not_aimed_at_a_hidden_fighter_while_another_is_in_sight():
    session = sample("masquerade")
    dukt = named(session, "Dukt")
    put(session, dukt, "hidden", True)
    state, rules = session.state, session.rules
    grenade = next(offer.draft for offer in rules.offers(state, named(session, "Kolya")) if offer.title == "Grenade")
    assert rules.aim(state, grenade, dukt.place).target == named(session, "Thug 1").id


def test_an_enemy_s_plan_that_came_to_nothing_stays_secret():
    session = sample("forged")
    declare(session, "Cutter 1", "Melee Attack", "Bolt")
    declare(session, "Bolt", "Melee Attack", "Cutter 1")
    declare(session, "Nut", "Ranged Attack", "Overseer")
    assert session.do([MoveToken(who=named(session, "Cutter 1").id, place=named(session, "Overseer").place)]) is None
    resolve(session)
    assert [line.split()[0] for line in told(session).splitlines() if "does not get to" in line] == ["Bolt"]
    rules, state = Players(session.rules, session.state).view(session.state, session.history.effective)
    assert {state.name_of(chip.who) for lane in rules.lanes(state) for chip in lane.chips} == {"Bolt", "Nut"}


def test_only_the_party_s_extra_actions_are_told():
    session = sample("masquerade")
    session.do([GrantAction(who=named(session, name).id) for name in ("Rita", "Dukt")])
    assert [line.split()[1] for line in told(session).splitlines() if "extra action" in line] == ["Rita"]


def test_the_enemy_keeps_its_colour_while_the_party_is_absent():
    session = sample("forged")
    session.do([RemoveFighter(who=named(session, name).id) for name in ("Bolt", "Awl", "Spark", "Nut")])
    state = Players(session.rules, session.state).view(session.state).state
    assert [side.name for side in ordered(state.sides)] == ["Gang", "Patrol"]
