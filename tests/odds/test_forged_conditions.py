"""Forged's exact odds and forecast under conditions."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from pathlib import Path
from random import Random

import icepool
import pytest
from msgspec.structs import replace

from tests.odds.staging import Stage
from tests.random_conditions import random_session
from tracker.engine.dice import Rolled
from tracker.engine.questions import Roll, Ruling
from tracker.engine.rounds import Resolve, RuleOnHit, declare_commands
from tracker.engine.state import Verdict, ordered
from tracker.engine.transaction import Asked, Done, play
from tracker.games.forged.rules.events import Hit
from tracker.odds.forecast import play_out
from tracker.odds.model import odds_model
from tracker.odds.simulation import Simulation
from tracker.odds.wording import unused_text, with_odds
from tracker.scripts.loading import open_file

FIGHT = Path(__file__).parents[1] / "inputs" / "campaign-fight.toml"
CONDITIONS = [
    {"name": "Dodge", "absorbs": "hits"},
    {"name": "Shield", "absorbs": "damage"},
    {"name": "Plates", "modifiers": {"armour": 1}},
    {"name": "Thorns", "when": "attacked", "only": "close", "effects": [{"damage": "1d4"}]},
    {"name": "Stun", "forbids": ["acting"]},
    {"name": "Rage", "grants": ["Smash"]},
    {"name": "Fire", "when": "upkeep", "effects": [{"damage": "1d4"}]},
]
SMASH = {"name": "Smash", "effects": [{"damage": 50}]}


def stage_of(fighters, *cards, **keys):
    return Stage("forged", fighters, conditions=CONDITIONS, cards=[SMASH, *cards], **keys)


def shown(stage, *arguments):
    draft = stage.draft(*arguments)
    return with_odds(stage.rules, stage.state, draft, stage.rules.preview(stage.state, draft))


def test_a_dodge_takes_the_larger_of_two_hits():
    stage = stage_of({"A": {}, "B": {"hp": 2, "conditions": {"Dodge": 1}}})
    assert shown(stage, "A", "melee", "B").lines == ("Damage 2d2 = 2…4", "B: Dodge dodges 1")
    stage.declare("A", "ranged", "B")
    preview = shown(stage, "A", "melee", "B")
    assert preview.lines[2:] == ("with 1 play already declared: damage 1 or 2", "50% to fell")
    assert preview.bars[stage.id("B")].text == "2 → 0…1"


def test_many_hits_on_a_shield_stay_within_the_budget():
    stage = stage_of({"A": {"ap": 20}, "B": {"max_hp": 30, "conditions": {"Shield": 6, "Plates": 1}}})
    for _hit in range(17):
        stage.declare("A", "melee", "B")
    (odds,) = odds_model(stage.rules).odds(stage.state, stage.draft("A", "melee", "B"))
    assert odds.fell == (18 @ (2 @ icepool.d2 - 1)).probability(">=", 36)


def test_odds_say_when_they_leave_a_trigger_out():
    stage = stage_of({"A": {}, "B": {"conditions": {"Thorns": 1}}})
    assert shown(stage, "A", "melee", "B").lines[-1] == "Triggers are not counted."
    assert "Triggers are not counted." not in shown(stage, "A", "ranged", "B").lines


def test_a_preview_names_the_earlier_card_that_it_cannot_count():
    duck = {"name": "Duck", "phase": "fast", "target": "self", "effects": [{"apply": "Dodge"}]}
    stage = stage_of({"A": {}, "B": {}}, duck)
    stage.declare("B", "Duck")
    assert "Not counted until played: Duck" in shown(stage, "A", "melee", "B").lines


def every_ending(rules, state, resolve):
    """The outcome of each fall of the cards' dice, with its ways; or nothing, if there are too many."""

    def finish(answers, rolls):
        while isinstance(outcome := play(rules, state, [resolve], answers), Asked):
            for question in outcome.questions:
                if isinstance(question, Roll):
                    rolls += [question] if question.topic in ("damage", "heal") else []
                    answers[question.key] = Rolled(question.dice.totals[-1])
                else:
                    answers[question.key] = Ruling("spare" if question.topic == "side_death" else question.default)
        return outcome

    rolls = []
    finish({}, rolls)
    faces = [list((roll.dice.count @ icepool.d(roll.dice.sides)).items()) for roll in rolls]
    if prod(map(len, faces)) <= 40:
        for fall in product(*faces):
            answers = {roll.key: Rolled(total) for roll, (total, _ways) in zip(rolls, fall, strict=True)}
            yield finish(answers, []), prod(ways for _total, ways in fall)


def crowded_phase(seed):
    """A fight in its first round, with plays of one phase declared and ruled on, and one more to weigh."""
    session, random = random_session("forged", seed), Random(seed)
    rules, state = session.rules, session.state
    weak = {id_: replace(one, hp=min(one.hp, random.randint(1, 6))) for id_, one in state.fighters.items()}
    state = replace(state, fighters=weak)
    # Guards and uses come only from cards, so some of the starting conditions are given them here.
    for fighter in ordered(state.fighters):
        tags = (replace(tag, source=random.choice(list(weak)), uses=random.choice([None, 1])) for tag in fighter.tags)
        weak[fighter.id] = replace(fighter, tags=tuple(tags))
    state = replace(state, fighters=dict(weak))
    targets = random.sample(list(weak), 2)
    kind = random.choice(["normal", "normal", "fast", "slow"])
    for _attempt in range(8):
        fighter = state.fighters[random.choice(list(weak))]
        offers = [offer for offer in rules.offers(state, fighter) if offer.kind == kind and not offer.refusal]
        offer = offers and random.choice(offers)
        draft = offer and rules.spread(state, offer.draft, random.choices(targets, k=min(2, offer.strikes)))
        declared = draft and play(rules, state, declare_commands(state, draft), {})
        if not isinstance(declared, Done) or not odds_model(rules).lands(state, draft):
            continue
        last = ordered(declared.state.declarations)[-1]
        yield rules, state, draft, declared.state, last.beat
        state = declared.state
        if (hits := rules.planned_hits(state, last)) and random.random() < 0.3:
            strike, victim = random.choice(hits)
            ruling = random.choice([{"cancel": True}, {"amount": 2}, {"to": random.choice(targets)}])
            verdict = Verdict(victim=victim, strike=strike, **ruling)
            state = play(rules, state, [RuleOnHit(declaration=last.id, verdict=verdict)], {}).state


def test_odds_agree_with_every_fall_of_the_dice_under_random_conditions():
    seen = Counter()
    for rules, state, draft, declared, beat in (case for seed in range(200) for case in crowded_phase(seed)):
        found = list(odds_model(rules).odds(state, draft))
        endings = found and list(every_ending(rules, declared, Resolve(round=state.clock.round, beat=beat)))
        for odds in found if endings else ():
            ends, damage = Counter(), Counter()
            for done, ways in endings:
                ends[rules.standing(done.state, done.state.fighters[odds.victim])] += ways
                hits = [event for event in done.events if isinstance(event, Hit) and event.target == odds.victim]
                damage[sum(hit.amount for hit in hits if not hit.trigger)] += ways
                seen.update({type(event).__name__ for event in done.events})
            assert odds.together.chances() == {sum_: Fraction(ways, damage.total()) for sum_, ways in damage.items()}
            if not odds.omits_triggers:
                assert odds.ends.chances() == {end: Fraction(ways, ends.total()) for end, ways in ends.items()}
                seen.update(["checked", *["uncertain"] * (len(ends) > 1)])
    assert seen["checked"] > 200, seen
    assert all(seen[what] > 10 for what in ("uncertain", "Avoided", "Guarded", "Redirected")), seen


def test_draining_counts_what_the_victims_shield_leaves():
    leech = {"name": "Leech", "effects": [{"damage": "1d4"}, {"heal": "dealt", "on": "self"}]}
    stage = stage_of({"A": {"hp": 2}, "B": {"conditions": {"Shield": 2}}}, leech)
    stage.declare("B", "melee", "A")
    _victim, user = odds_model(stage.rules).odds(stage.state, stage.draft("A", "Leech", "B"))
    assert user.fell == (2 @ icepool.d2 - (icepool.d4 - 2).clip(0, None)).probability(">=", 2)


def winner(stage):
    estimate = play_out(stage.rules, stage.state, 1, 0)
    return [stage.state.name_of(side) for side in estimate.wins], *estimate.last_rounds


def test_the_forecast_obeys_a_stun_and_uses_a_granted_card():
    assert winner(stage_of({"A": {"cards": ["Smash"], "conditions": {"Stun": 1}}, "B": {}}))[0] == ["B"]
    assert winner(stage_of({"A": {"conditions": {"Rage": 1}}, "B": {"max_hp": 100, "ap": 0}})) == (["A"], 1)


def test_the_forecast_rolls_the_dice_of_conditions():
    stage = stage_of({"A": {"ap": 0}, "B": {"ap": 0, "conditions": {"Fire": 1}}})
    rounds = {round_ for number in range(20) for round_ in play_out(stage.rules, stage.state, 1, number).last_rounds}
    assert len(rounds) > 1
    assert max(rounds) <= 12


def test_a_summon_keeps_no_side_in_the_forecast():
    deploy = {"name": "Deploy", "target": "self", "effects": [{"summon": "Turret"}]}
    turret = {"name": "Turret", "max_hp": 500, "ap": 9}
    stage = stage_of({"A": {}, "B": {}}, deploy, templates=[turret])
    stage.declare("A", "Deploy")
    stage.resolve()
    fighters = {**stage.state.fighters, "f1": replace(stage.state.fighters["f1"], fled=True)}
    estimate = play_out(stage.rules, replace(stage.state, fighters=fighters), 1, 0)
    assert (list(estimate.wins), estimate.falls) == ([stage.state.fighters["f2"].side], {})


@pytest.mark.parametrize("seed", range(12))
def test_the_tactic_plans_no_attack_that_the_rules_refuse(seed, monkeypatch):
    declare, accepted = Simulation.declare, []

    def watched(simulation, declaration):
        made = declare(simulation, declaration)
        accepted.append(made or simulation.state.cards[declaration.card].moves)
        return made

    monkeypatch.setattr("tracker.odds.forecast.MAX_ROUNDS", 4)
    monkeypatch.setattr(Simulation, "declare", watched)
    session = random_session("forged", seed) if seed else open_file(FIGHT).session
    play_out(session.rules, session.state, seed, 0)
    assert accepted
    assert all(accepted)


def test_the_forecast_names_the_cards_that_it_cannot_use():
    duck = {"name": "Duck", "target": "self", "text": "Behind a crate."}
    plates = {"name": "Armour", "phase": "passive", "effects": [{"apply": "Plates"}]}
    stage = stage_of({"A": {"cards": ["Duck", "Armour", "Smash"]}, "B": {"cards": ["Duck"]}}, duck, plates)
    assert unused_text(stage.rules, stage.state) == "The tactic could not use 1 card: Duck."
