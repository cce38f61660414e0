"""Powers and conditions in the hand, the meters, the timeline, the prompts and orders."""

import pytest
from msgspec.structs import replace

from tests.odds.staging import Stage
from tracker.engine.edits import PutCard, SetTag, SetValue
from tracker.engine.rounds import RuleOnHit, declare_commands
from tracker.engine.state import Verdict
from tracker.games.masquerade.rules.commands import GrantAction
from tracker.language import set_language
from tracker.orders.reader import OrderContext, read_order

CONDITIONS = [
    {"name": "Strong", "stacks": True, "modifiers": {"strength": 1}},
    {"name": "Swift", "modifiers": {"actions": 1}},
    {"name": "Afraid", "modifiers": {"chance": -2}},
    {"name": "Aimed", "modifiers": {"damage": 3}},
    {"name": "Stunned", "forbids": ["acting"]},
    {"name": "Unseen", "forbids": ["being_targeted"]},
    {"name": "Beast", "grants": ["Claws", "Howl"]},
    {"name": "Burning", "when": "upkeep", "effects": [{"damage": "1d4"}]},
]
GAZE = {"add": ["intuition", "presence"], "against": ["willpower"]}
POWERS = [
    {"name": "Boost", "free": True, "blood": 1, "per_round": 1, "effects": [{"apply": "Strong"}]},
    {"name": "Стремительность", "free": True, "blood": 1, "effects": [{"apply": "Swift", "level": 2, "turns": 1}]},
    {"name": "Gaze", "target": "any", "willpower": 1, "check": GAZE, "effects": [{"apply": "Afraid", "turns": 1}]},
    {"name": "Focus", "free": True, "per_fight": 1, "check": {"add": ["strength"]}, "effects": [{"apply": "Aimed"}]},
    {"name": "Rouse", "target": "any", "effects": [{"remove": "Stunned"}]},
    {"name": "Howl", "effects": [{"heal": 1}]},
]


class Table(Stage):
    def __init__(self):
        agata = {
            "side": "A",
            "strength": 3,
            "intuition": 3,
            "blood": 8,
            "willpower": 3,
            "abilities": {"brawl": 3, "presence": 2},
            "powers": [power["name"] for power in POWERS[:-1]],
        }
        claws = {"name": "Claws", "kind": "melee", "ability": "brawl", "modifier": 2}
        fighters = {"Агата": agata, "Hans": {"willpower": 1, "health": 30}}
        super().__init__("masquerade", fighters, conditions=CONDITIONS, powers=POWERS, weapons=[claws])

    @property
    def agata(self):
        return self.state.fighters[self.id("Агата")]

    @property
    def hand(self):
        return {offer.title: offer for offer in self.rules.offers(self.state, self.agata)}

    def chips(self, name="Агата"):
        return [chip for lane in self.rules.lanes(self.state) for chip in lane.chips if chip.who == self.id(name)]

    def tag(self, text, name="Агата", **more):
        assert self.session.do([SetTag(who=self.id(name), text=text, **more)]) is None

    def order(self, text):
        plan = read_order(OrderContext(self.rules, self.state, (), self.session.history.effective), text)
        assert not plan.doubts, plan.doubts[0].message
        assert plan.previews()
        self.session.keep_dice(plan.dice)
        self.run(plan.commands)

    def resolve(self):
        self.run(self.rules.turn(self.state).commands)

    def run(self, commands):
        """Questions take the rolls that orders gave."""
        assert self.session.do(commands) is None
        while pause := self.session.pause:
            assert self.session.answer({roll.key: self.session.dice[roll.key] for roll in pause.questions}) is None


@pytest.fixture
def table():
    return Table()


def face(offer):
    return offer.kind, offer.figure, offer.note, offer.aimed


def test_a_power_shows_its_price_effect_and_check(table):
    assert face(table.hand["Gaze"]) == ("1 will", "Afraid", "check 5 − Willpower", True)
    assert face(table.hand["Стремительность"]) == ("1 blood", "Swift 2", "takes no action", False)


def test_granted_cards_are_in_the_hand_only_while_granted(table):
    plain = table.hand.keys()
    table.tag("Beast")
    assert table.hand.keys() - plain == {"Claws", "Howl"}
    table.tag("Beast", present=False)
    assert table.hand.keys() == plain


def test_a_card_names_its_condition_or_says_when_it_is_ready(table):
    table.order("Агата Boost, Focus (1)")
    assert table.hand["Boost"].why == "Ready in round 2."
    assert table.hand["Focus"].why == "Used up for this fight."
    table.tag("Stunned")
    assert {offer.why for offer in table.hand.values()} == {"Forbidden: Stunned."}


def test_faces_and_meters_show_present_ratings_and_the_sheet_stays(table):
    sheet = table.agata.sheet
    table.tag("Strong", level=2)
    table.tag("Afraid")
    table.tag("Aimed", uses=1)
    table.tag("Swift")
    assert face(table.hand["Bare hands"])[:2] == ("Brawl 3−2", "8")
    assert "+2 Strong, +3 Aimed" in table.hand["Bare hands"].text
    table.declare("Агата", "unarmed", "Hans")
    assert table.hand["Bare hands"].figure == "5"
    assert table.rules.meters(table.state, table.agata)[-1][:2] == ("Strength", "3 → 5")
    assert table.agata.sheet == sheet


@pytest.mark.parametrize(("most", "text", "cells"), [(None, "8", 10), (13, "8/13", 13), (8, "8/8", 8)])
def test_the_most_blood_bounds_the_bar(table, most, text, cells):
    table.session.do([SetValue(subject=table.agata.id, field="sheet.max_blood", value=most)])
    bar = table.rules.meters(table.state, table.agata)[1]
    assert (bar.text, sum(segment.size for segment in bar.segments)) == (text, cells)


def test_the_crawl_has_a_decimal_comma_in_russian(table):
    table.session.do([SetValue(subject=table.agata.id, field="wounds.medium", value=5)])
    assert table.rules.status(table.state, table.agata).badges[0].text == "−3 · crawls at 1.5"
    set_language("ru")
    assert table.rules.status(table.state, table.agata).badges[0].text == "−3 · ползком 1,5"


def test_the_hidden_are_out_of_reach_and_a_power_may_go_to_its_user(table):
    table.tag("Unseen", "Hans")
    assert table.rules.reach(table.state, table.hand["Bare hands"].draft).fighters == set()
    assert table.rules.reach(table.state, table.hand["Gaze"].draft).fighters == {table.agata.id}


def test_each_extra_action_has_a_chip_and_pass_ends_them(table):
    table.order("Агата Стремительность")
    assert [chip.text for chip in table.chips()] == ["Стремительность", "declaring…", "extra action", "extra action"]
    table.order("Агата punches Hans")
    assert [chip.text for chip in table.chips()][2:] == ["declaring…", "extra action"]
    assert table.rules.turn(table.state).waiting == (table.agata.id,)
    table.order("Агата pass")
    assert [chip.text for chip in table.chips()][2:] == ["passes"]
    assert table.rules.turn(table.state).commands


@pytest.mark.parametrize(("granted", "round_"), [(0, 2), (1, 1)])
def test_the_last_slot_rolls_on_unless_an_action_is_left(table, granted, round_):
    table.tag("Stunned", "Hans")
    table.tag("Swift")
    table.session.do([GrantAction(who=table.agata.id)] * granted)
    assert [(chip.text, chip.done) for chip in table.chips("Hans")] == [("Stunned", True)]
    table.order("Агата punches Hans 9, punches Hans 9")
    table.resolve()
    assert table.state.clock.round == round_


def test_one_who_is_freed_by_the_last_slot_gets_its_turn(table):
    table.tag("Stunned", "Hans")
    table.order("Агата Rouse Hans")
    table.resolve()
    assert (table.state.clock.round, table.rules.turn(table.state).waiting) == (1, (table.id("Hans"),))


def test_a_slot_does_not_wait_for_one_who_was_stunned_halfway(table):
    table.tag("Swift")
    table.order("Агата punches Hans")
    table.tag("Stunned")
    assert table.rules.turn(table.state).commands
    assert [chip.warning for chip in table.chips()] == ["Forbidden: Stunned."]


def test_a_ruling_marks_its_chip(table):
    table.order("Агата punches Hans")
    (chip,) = table.chips()
    assert not chip.ruled
    verdict = Verdict(victim=table.id("Hans"), cancel=True)
    table.session.do([RuleOnHit(declaration=chip.declarations[0], verdict=verdict)])
    assert table.chips()[0].ruled


def test_prompts_say_what_the_roll_is_for(table):
    def prompt(commands):
        table.session.do(commands)
        (question,) = table.session.pause.questions
        table.session.cancel()
        return table.rules.prompt(table.state, question)[:2]

    assert prompt(declare_commands(table.state, table.hand["Focus"].draft)) == ("Агата: Focus", "check: roll 1–3")
    table.tag("Stunned", "Hans")
    table.declare("Агата", "Gaze", "Hans", action="power")
    assert prompt(table.rules.turn(table.state).commands) == ("Агата: Gaze → Hans", "check: roll 1–4")
    table.session.undo()
    table.tag("Burning")
    table.order("Агата pass")
    assert prompt(table.rules.turn(table.state).commands) == ("Агата: Burning", "its trigger, as the round begins")


def test_an_order_means_the_power_that_shares_its_name_with_a_condition(table):
    swift = table.state.cards[table.id("Swift")]
    table.session.do([PutCard(card=replace(swift, name="Стремительность"))])
    table.order("Агата Стремительность")
    assert (table.agata.blood, table.agata.tags[0].level) == (7, 2)


@pytest.mark.parametrize(("order", "afraid"), [("Агата Gaze Hans 4", 1), ("Агата uses Gaze on Hans 5", 0)])
def test_an_order_gives_a_checks_roll(table, order, afraid):
    table.order(order)
    table.resolve()
    assert (len(table.state.fighters[table.id("Hans")].tags), table.agata.willpower) == (afraid, 2)


def test_a_repeated_round_begins_with_its_free_powers(table):
    table.tag("Stunned", "Hans")
    table.order("Агата punches Hans 9, Стремительность, punches Hans 9, punches Hans 9")
    table.resolve()
    table.order("Агата repeat")
    assert [chip.text for chip in table.chips()] == ["Стремительность", *["Bare hands → Hans"] * 3]
    assert table.agata.blood == 6
