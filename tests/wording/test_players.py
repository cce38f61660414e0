"""Whatever the GM does to a secret, the players see the same."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.fights import GAMES, random_action, random_draft
from tracker.engine.dice import Dice, Rolled
from tracker.engine.edits import AddFighter, AddSide, MoveToken, PutCard, RemoveFighter, SetTag, SetValue
from tracker.engine.history import History
from tracker.engine.rounds import Withdraw, declaring
from tracker.engine.state import Place, Side, ordered
from tracker.exchange.report_formats import FORMATS
from tracker.exchange.reports import report, rounds
from tracker.exchange.scripts import sample
from tracker.masquerade.commands import GrantAction
from tracker.table import Table
from tracker.wording.players import Players

SEEDS = range(12)


def told(table, round_=None):
    return FORMATS["text"].write(report(table, round_, for_players=True))


def seen(table):
    """All that a panel can ask for, and every report."""
    rules, state = Players(table.rules, table.state).view(table.state)
    rows = [(rules.status(state, each), rules.meters(state, each)) for each in ordered(state.fighters)]
    reports = [told(table, each) for each in (None, *rounds(table))]
    return state, rules.lanes(state), rules.turn(state), rows, reports


def named(table, name):
    return next(each for each in table.state.fighters.values() if each.name == name)


def put(table, who, field, value):
    assert table.do([SetValue(subject=who.id, field=field, value=value)]) is None
    table.answer({})


def declare(table, who, card, target):
    state, rules = table.state, table.rules
    draft = next(each.draft for each in rules.offers(state, named(table, who)) if each.title == card)
    assert table.do(declaring(state, rules.aim(state, draft, named(table, target).id))) is None


def resolve(table, roll=None):
    assert table.do(table.rules.turn(table.state).commands) is None
    while table.pause:
        rolls = [each for each in table.pause.questions if roll and hasattr(each, "dice")]
        table.answer({each.key: Rolled(roll, typed=True) for each in rolls})


def play_on(table, seed, actions):
    random, table.random = Random(seed), Random(seed)
    for _action in range(actions):
        random_action(table, random)
    table.cancel()
    return table


def with_secrets(game, seed):
    """A fight in which two were hidden from the start, and one more is hidden only now."""
    table, random = sample(game), Random(seed)
    for fighter in random.sample(ordered(table.state.fighters), 2):
        put(table, fighter, "hidden", True)
    play_on(table, seed, 10 + 6 * seed)
    put(table, random.choice(ordered(table.state.fighters)), "hidden", True)
    return table, random


def replan(table, random, who):
    """Withdraw a plan or make one, even against the rules."""
    plans = [each for each in ordered(table.state.declarations) if each.who == who.id and not each.done]
    if plans and random.random() < 0.4:
        table.do([Withdraw(declaration=plans[0].id)])
    elif draft := random_draft(table, random, table.state.fighters[who.id]):
        table.do([replace(each, forced=True) for each in declaring(table.state, draft)])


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
    table, random = with_secrets(game, seed)
    view, steps = seen(table), table.history.cursor
    for who in [each for each in ordered(table.state.fighters) if each.hidden][:3]:
        for _plan in range(3):
            replan(table, random, who)
            assert seen(table) == view
        put(table, who, "name", "Prince")
        put(table, who, "notes", "The traitor")
        for path, low in random.sample(list(numbers(table.rules)), 4):
            put(table, who, path, low + random.randrange(9))
        table.do([MoveToken(who=who.id, place=Place(random.choice(ordered(table.state.zones)).id))])
        table.do([SetTag(who=who.id, text="lurking"), table.rules.harm((who.id,), Dice(bonus=2))])
        table.answer({})
        assert seen(table) == view
        table.do([RemoveFighter(who=who.id)])
        assert seen(table) == view
    assert table.history.cursor > steps + 5


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_an_enemy_s_numbers_and_plans_leave_the_view_the_same(game, seed):
    table, random = with_secrets(game, seed)
    rules, view = table.rules, seen(table)
    foes = [each for each in ordered(table.state.fighters) if not table.state.sides[each.side].players]

    def public(who):
        """The word for its health, its place, and its turn."""
        state = replace(table.state, declarations={})
        turns = [(lane.when, [(chip.who, chip.done) for chip in lane.chips]) for lane in rules.lanes(state)]
        return rules.status(state, state.fighters[who.id]).word, state.fighters[who.id].place, turns

    changed = 0
    for who in random.sample(foes, min(2, len(foes))):
        for _plan in range(3):
            replan(table, random, who)
            assert seen(table) == view
        put(table, who, "notes", "Flees at 3 HP")
        for path, low in random.sample(list(numbers(rules)), 5):
            cursor, before = table.history.cursor, public(who)
            put(table, who, path, low + random.randrange(9))
            events = [event for step in table.history.steps[cursor:] for event in step.events]
            if public(who) != before or not all(event.private for event in events):
                table.history.seek(cursor)
            changed += table.history.cursor > cursor
            assert seen(table) == view
    assert changed


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_hidden_fighter_s_name_is_nowhere_in_a_whole_fight(game, seed):
    def fight(name):
        start = sample(game)
        put(start, ordered(start.state.fighters)[seed % 10], "hidden", True)
        put(start, ordered(start.state.fighters)[seed % 10], "name", name)
        return play_on(Table(start.rules, History(start.state)), seed, 90)

    table = fight("Prince")
    assert told(table) == told(fight("Pauper"))
    assert "Prince" not in repr(seen(table))


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_side_leaves_no_gap(game):
    def fight(ambush):
        table = sample(game)
        for name in ("Ambush", "Police") if ambush else ("Police",):
            fighter = replace(table.rules.new_fighter(name.lower(), name, name), hidden=name == "Ambush")
            table.do([AddSide(side=Side(id=name, name=name)), AddFighter(fighter=fighter)])
        state = Players(table.rules, table.state).view(table.state).state
        return [(each.name, each.order) for each in (*ordered(state.sides), *ordered(state.fighters))], told(table)

    assert fight(ambush=True) == fight(ambush=False)


def test_the_party_keeps_its_numbers_and_the_enemy_gets_a_word():
    table = sample("forged")
    declare(table, "Bolt", "Melee Attack", "Cutter 1")
    declare(table, "Cutter 2", "Melee Attack", "Bolt")
    resolve(table, roll=3)
    text = told(table)
    assert "Bolt hits Cutter 1 for 3 (Melee Attack · 2d2: typed 3)\n" in text
    assert "Cutter 2 hits Bolt for 3 (Melee Attack · 16 → 13)\n" in text
    assert "Bolt: 13/16, hurt · Yard\n" in text
    assert "Cutter 1: badly hurt · Yard\n" in text


def test_a_hidden_fighter_s_blow_is_someone_s_even_after_it_is_revealed():
    table = sample("forged")
    put(table, named(table, "Overseer"), "hidden", True)
    declare(table, "Overseer", "Ranged Attack", "Bolt")
    resolve(table, roll=2)
    put(table, named(table, "Overseer"), "hidden", False)
    story, standing = told(table).split("Standing")
    assert "someone hits Bolt for 2 (16 → 14)\n" in story
    assert "Overseer" not in story
    assert "Overseer: unhurt" in standing


def test_a_blow_aimed_at_the_hidden_is_told_but_a_blast_that_catches_them_is_not():
    table = sample("forged")
    put(table, named(table, "Cutter 1"), "hidden", True)
    declare(table, "Overseer", "Ladle", "Bolt")
    declare(table, "Awl", "Ranged Attack", "Cutter 1")
    rules, state = Players(table.rules, table.state).view(table.state)
    assert [chip.text for lane in rules.lanes(state) for chip in lane.chips] == ["Ranged Attack → someone"]
    assert not state.declarations
    resolve(table, roll=2)
    resolve(table, roll=2)
    assert named(table, "Cutter 1").hp == 2
    assert [line for line in told(table).splitlines() if "someone" in line] == [
        "  Awl hits someone for 2 (Ranged Attack · 1d2: typed 2)"
    ]


def test_an_enemy_s_card_text_and_upkeep_stay_with_the_gm():
    table = sample("forged")
    ladle = next(each for each in table.state.cards.values() if each.name == "Ladle")
    table.do([PutCard(card=replace(ladle, text="Recharges on a 6"))])
    put(table, named(table, "Overseer"), "overheat", 3)
    declare(table, "Overseer", "Ladle", "Bolt")
    resolve(table, roll=2)
    resolve(table)
    assert "burns 3" in repr(table.rules.lanes(table.state))
    assert "Overseer plays Ladle on Bolt" in told(table)
    assert "burns" not in repr(seen(table))
    assert "Recharges" not in repr(seen(table))


def test_the_turn_marker_passes_over_a_hidden_fighter_and_no_enemy_s_initiative_shows():
    table = sample("masquerade")
    put(table, named(table, "Gunman"), "initiative", 19)
    put(table, named(table, "Gunman"), "hidden", True)
    put(table, named(table, "Dukt"), "initiative", 17)
    before = seen(table)
    _state, lanes, turn, *_rest = before
    assert [(lane.title, lane.when) for lane in lanes][:2] == [("Sabbat", "now"), ("8 · at once", "later")]
    assert not turn.waiting

    declare(table, "Gunman", "Pistol", "Lev")
    resolve(table, roll=10)
    assert seen(table)[:4] == before[:4]
    assert told(table).split("\n\n")[1] == "== Round 1 ==\n  someone misses Lev"


def test_the_marker_stays_while_a_hidden_fighter_has_the_last_turn():
    table = sample("masquerade")
    for fighter in ordered(table.state.fighters):
        put(table, fighter, "actions", int(fighter.name in ("Rita", "Gunman")))
    put(table, named(table, "Gunman"), "hidden", True)
    declare(table, "Rita", "Claws", "Dukt")
    resolve(table, roll=10)
    assert table.rules.turn(table.state).waiting == (named(table, "Gunman").id,)
    assert [lane.title for lane in seen(table)[1] if lane.when == "now"] == ["5"]


def test_an_enemy_s_card_shows_once_it_is_resolved():
    table = sample("forged")
    declare(table, "Cutter 2", "Melee Attack", "Awl")
    assert not any(lane.chips for lane in seen(table)[1])
    resolve(table)
    assert [chip.text for lane in seen(table)[1] for chip in lane.chips] == ["Melee Attack → Awl"]


def test_the_gm_chooses_whose_sides_are_the_players():
    table = sample("forged")
    gang, patrol = ordered(table.state.sides)
    put(table, gang, "players", False)
    put(table, patrol, "players", True)
    assert "Bolt: unhurt" in told(table)
    assert "Overseer: 16/16" in told(table)


def test_an_attack_on_a_zone_is_not_aimed_at_a_hidden_fighter_while_another_is_in_sight():
    table = sample("masquerade")
    dukt = named(table, "Dukt")
    put(table, dukt, "hidden", True)
    state, rules = table.state, table.rules
    grenade = next(each.draft for each in rules.offers(state, named(table, "Kolya")) if each.title == "Grenade")
    assert rules.aim(state, grenade, dukt.place).target == named(table, "Thug 1").id


def test_an_enemy_s_plan_that_came_to_nothing_stays_secret():
    table = sample("forged")
    declare(table, "Cutter 1", "Melee Attack", "Bolt")
    declare(table, "Bolt", "Melee Attack", "Cutter 1")
    declare(table, "Nut", "Ranged Attack", "Overseer")
    assert table.do([MoveToken(who=named(table, "Cutter 1").id, place=named(table, "Overseer").place)]) is None
    resolve(table)
    assert [line.split()[0] for line in told(table).splitlines() if "does not get to" in line] == ["Bolt"]
    rules, state = Players(table.rules, table.state).view(table.state, table.history.effective)
    assert {state.name_of(chip.who) for lane in rules.lanes(state) for chip in lane.chips} == {"Bolt", "Nut"}


def test_only_the_party_s_extra_actions_are_told():
    table = sample("masquerade")
    table.do([GrantAction(who=named(table, name).id) for name in ("Rita", "Dukt")])
    assert [line.split()[1] for line in told(table).splitlines() if "extra action" in line] == ["Rita"]


def test_the_enemy_keeps_its_colour_while_the_party_is_absent():
    table = sample("forged")
    table.do([RemoveFighter(who=named(table, name).id) for name in ("Bolt", "Awl", "Spark", "Nut")])
    state = Players(table.rules, table.state).view(table.state).state
    assert [side.name for side in ordered(state.sides)] == ["Gang", "Patrol"]
