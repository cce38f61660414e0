"""Masquerade's odds and forecast under random conditions, against the rules themselves."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from tests.odds.staging import Stage
from tracker.engine.dice import Rolled
from tracker.engine.edits import SetTag
from tracker.engine.questions import Roll, default_answer
from tracker.engine.rounds import Declare, Resolve, RuleOnHit
from tracker.engine.state import Verdict
from tracker.games.masquerade.odds.tactic import MAX_ACTIONS
from tracker.games.masquerade.rules.commands import GrantAction
from tracker.games.masquerade.rules.conditions import CONDITIONS
from tracker.games.masquerade.rules.events import Attacked, Struck
from tracker.games.masquerade.rules.refusals import drop_reason
from tracker.games.masquerade.rules.slots import when_slot_comes
from tracker.games.masquerade.rules.strikes import rolls_of
from tracker.odds.forecast import play_out, unused_cards
from tracker.odds.model import odds_model
from tracker.odds.simulation import Simulation
from tracker.odds.wording import with_odds

SLOT = 4
WOUNDS = ("light", "medium", "heavy")
GUN = {"name": "Gun", "kind": "firearm", "ability": "firearms", "table_damage": 4, "magazine": 2, "automatic": True}
FANGS = {"name": "Fangs", "kind": "melee", "ability": "brawl", "modifier": 2, "effects": [{"heal": 2, "on": "self"}]}
CLAWS = {"name": "Claws", "kind": "melee", "ability": "brawl", "modifier": 3, "wound": "claws", "per_round": 1}
BOMB = {"name": "Bomb", "kind": "explosive", "ability": "firearms", "modifier": 5, "pierces": True, "cooldown": 1}


def random_conditions(random):
    def limited(**keys):
        extras = ({}, {}, {"only": "close"}, {"only": "distant"}, {"if": "below_half"}, {"unless": "vampire"})
        return keys | random.choice(extras)

    def modifiers():
        return {name: random.choice((-2, -1, 1, 2)) for name in random.sample(sorted(CONDITIONS.modifiers), 4)}

    return [
        limited(name="Dodge", absorbs="hits"),
        limited(name="Shield", absorbs="damage"),
        limited(name="Guard", guards=True),
        limited(name="Keen", modifiers={"chance": 1, "damage": 2}),
        limited(name="Mixed", modifiers=modifiers()),
        limited(name="Aura", modifiers=modifiers(), aura=random.choice(("allies", "enemies"))),
        limited(name="Ban", forbids=[random.choice(("acting", "attacking", "being_targeted"))]),
        {"name": "Swift", "modifiers": {"actions": 1}},
        {"name": "Beast", "grants": ["Claws"]},
    ]


def random_powers(random):
    check = {"add": ["strength", "brawl"], "against": ["dexterity"]}
    harm = {"damage": random.choice((5, "strength")), "wound": random.choice(WOUNDS)}
    return [
        {"name": "Bolt", "target": "any", "check": check, "effects": [harm, {"damage": 1, "on": "self"}]},
        {"name": "Burn", "target": "any", "pierces": True, "effects": [harm | {"if": "vampire"}, {"heal": 1}]},
        {"name": "Mend", "target": "any", "check": check, "effects": [{"heal": 3, "wound": random.choice(WOUNDS)}]},
    ]


def random_stage(random):
    """Four fighters, of whom all but the last share a slot. The last is faster, and lets its turn go by."""

    def fighter(intuition):
        return {
            "kind": random.choice(("vampire", "mortal")),
            "strength": random.randint(2, 5),
            "intuition": intuition,
            "health": random.randint(5, 7),
            "blood": 3,
            "wounds": {"light": random.randint(0, 2), "medium": random.randint(0, 2)},
            "abilities": {"brawl": random.randint(2, 6), "firearms": random.randint(2, 6)},
            "weapons": ["Gun", "Fangs", "Bomb"],
            "powers": ["Bolt", "Burn", "Mend"],
        }

    fighters = {"Ann": fighter(2), "Al": fighter(2), "Bob": fighter(2), "Bea": fighter(5)}
    conditions = random_conditions(random)
    weapons = [GUN, FANGS, CLAWS, BOMB]
    stage = Stage("masquerade", fighters, conditions=conditions, weapons=weapons, powers=random_powers(random))
    ids = list(stage.state.fighters)
    for who, condition in product(ids, conditions):
        if random.random() < (0.15 if condition["name"] == "Ban" else 0.45):
            limit = random.choice(({}, {"uses": 1}, {"turns": 1}))
            level = random.randint(1, 2)
            tag = SetTag(who=who, text=condition["name"], level=level, source=random.choice(ids), **limit)
            assert stage.session.do([tag]) is None
    return stage


def random_play(stage, random, id_):
    """A declaration that the rules accept, perhaps with a verdict on it, or None."""
    rules, state = stage.rules, stage.state
    ids = list(state.fighters)
    offer = random.choice(rules.offers(state, state.fighters[random.choice(ids[:3])]))
    draft = rules.aim(state, offer.draft, random.choice(ids[2:] + ids)) if offer.aimed else offer.draft
    if draft is None or draft.action in ("pass", "reload") or rules.refusal(state, draft):
        return None
    if random.random() < 0.25 and (hits := rules.planned_hits(state, draft)):
        ruling = random.choice(({"cancel": True}, {"amount": 3}, {"to": random.choice(ids)}))
        draft = replace(draft, verdicts=(Verdict(victim=random.choice(hits)[1], **ruling),))
    return replace(draft, id=id_)


class Scripted(Simulation):
    def __init__(self, rules, state, faces):
        super().__init__(rules, state, Random(0))
        self.faces = faces

    def ask(self, questions):
        for question in questions:
            is_roll = isinstance(question, Roll)
            self.used[question.key] = (
                Rolled(self.faces[question.key]) if is_roll else default_answer(question, Random(0))
            )


def every_resolution(stage, last):
    """Resolve the slot once for each way in which its dice can fall."""
    declaring = Simulation(stage.rules, stage.state, Random(0))
    assert declaring.declare(last)
    state = declaring.state
    keys = [roll.key for declaration in state.declarations.values() for roll in rolls_of(state, declaration)]
    for faces in product(range(1, 11), repeat=len(keys)):
        run = Scripted(stage.rules, state, dict(zip(keys, faces, strict=True)))
        Resolve(round=1, beat=SLOT).run(run)
        yield run


def harm_to(victim, events):
    hits = (event for event in events if isinstance(event, Attacked | Struck) and event.target == victim)
    return sum(event.damage if isinstance(event, Attacked) else event.left for event in hits)


def shares(outcomes):
    return {outcome: Fraction(count, len(outcomes)) for outcome, count in Counter(outcomes).items()}


def random_slot(random, dice):
    """A stage with some declarations, and a further strike that will go ahead. They roll at most so many dice."""
    while True:
        stage = random_stage(random)
        left = dice
        for attempt in range(12):
            play = random_play(stage, random, f"d{attempt}")
            needs = len(rolls_of(stage.state, play)) if play else 0
            if play and needs < left:
                left -= needs
                assert stage.session.do([Declare(round=1, declaration=play)]) is None
            elif play and not drop_reason(when_slot_comes(stage.state, SLOT), play):
                return stage, play


@pytest.mark.parametrize("seed", range(100))
def test_the_odds_agree_with_resolving_every_roll(seed):
    stage, last = random_slot(Random(seed), dice=3 if seed % 25 == 0 else 2)
    rules = stage.rules
    runs = list(every_resolution(stage, last))
    found = list(odds_model(rules).odds(stage.state, replace(last, id="")))
    assert found
    for odds in found:
        assert odds.ends.chances() == shares(
            [rules.standing(run.state, run.state.fighters[odds.victim]) for run in runs]
        )
        assert odds.together.chances() == shares([harm_to(odds.victim, run.events) for run in runs])
        if last.action != "power":
            own = [
                [event for event in run.events if (getattr(event, "key", "") or "").startswith(f"{last.id}/")]
                for run in runs
            ]
            assert odds.damage.chances() == shares([harm_to(odds.victim, events) for events in own])
            hit = [
                any(isinstance(event, Attacked) and event.target == odds.victim and event.hits for event in events)
                for events in own
            ]
            assert odds.hit == Fraction(sum(hit), len(hit))
    assert with_odds(rules, stage.state, last, rules.preview(stage.state, last)).title


def duel(conditions, ann=(), bob=(), **keys):
    fighters = {"Ann": {"strength": 5, "abilities": {"brawl": 6}, **dict(ann)}, "Bob": {"intuition": 1, **dict(bob)}}
    return Stage("masquerade", fighters, conditions=conditions, **keys)


def lines(stage, draft):
    return with_odds(stage.rules, stage.state, draft, stage.rules.preview(stage.state, draft)).lines


def test_the_odds_say_when_they_leave_a_trigger_out():
    thorns = {"name": "Thorns", "when": "attacked", "only": "close", "effects": [{"damage": 1}]}
    stage = duel([thorns], {"weapons": ["Gun"]}, {"conditions": {"Thorns": 1}}, weapons=[GUN])
    assert lines(stage, stage.draft("Ann", "unarmed", "Bob"))[-1] == "Triggers are not counted."
    assert "Triggers are not counted." not in lines(stage, stage.draft("Ann", "Gun", "Bob"))


@pytest.mark.parametrize(
    ("absorbs", "level", "alone", "second"),
    [
        ("damage", 2, "1 light after Ward", "3 light before Ward"),
        ("damage", 9, "stopped by Ward", "stopped by Ward"),
        ("hits", 1, "stopped by Ward", "3 light before Ward"),
    ],
)
def test_the_preview_names_dodges_and_shields(absorbs, level, alone, second):
    conditions = [{"name": "Ward", "absorbs": absorbs}, {"name": "Swift", "modifiers": {"actions": 1}}]
    stage = duel(conditions, {"conditions": {"Swift": 1}}, {"conditions": {"Ward": level}})
    draft = stage.draft("Ann", "unarmed", "Bob")
    assert lines(stage, draft)[0] == f"roll 1–6 · {alone}"
    stage.declare("Ann", "unarmed", "Bob")
    assert lines(stage, draft)[0] == f"roll 1–6 · {second}"


def test_the_preview_follows_a_guard_and_a_verdict():
    fighters = {"Ann": {"strength": 5, "abilities": {"brawl": 6}}, "Bob": {}, "Bea": {"stamina": 4}}
    stage = Stage("masquerade", fighters, conditions=[{"name": "Cover", "guards": True}])
    stage.session.do([SetTag(who=stage.id("Bob"), text="Cover", source=stage.id("Bea"))])
    stage.declare("Ann", "unarmed", "Bob")
    (id_,) = stage.state.declarations
    preview = stage.rules.preview(stage.state, stage.state.declarations[id_])
    assert preview.lines == ("Bea takes it in place of Bob", "roll 1–6 · 1 light")
    assert list(preview.bars) == [stage.id("Bea")]
    stage.session.do([RuleOnHit(declaration=id_, verdict=Verdict(victim=stage.id("Bea"), amount=4))])
    assert lines(stage, stage.state.declarations[id_])[1] == "roll 1–6 · 4 light by the GM's ruling"


def test_many_like_attacks_on_a_shield_stay_exact():
    thugs = {f"A{number}": {"strength": 3, "abilities": {"brawl": 5}} for number in range(20)}
    shield = {"name": "Shield", "absorbs": "damage"}
    stage = Stage("masquerade", {**thugs, "Bob": {"conditions": {"Shield": 13}}}, conditions=[shield])
    for name in list(thugs)[1:]:
        stage.declare(name, "unarmed", "Bob")
    (odds,) = odds_model(stage.rules).odds(stage.state, stage.draft("A0", "unarmed", "Bob"))
    assert odds.fell == Fraction(1, 2**20)


class Strict(Simulation):
    """Keeps what is declared, and fails on a refusal."""

    def __init__(self, stage, seed=0):
        super().__init__(stage.rules, stage.state, Random(seed))
        self.declared = []

    def declare(self, declaration):
        assert super().declare(declaration), self.rules.refusal(self.state, declaration)
        self.declared.append(declaration)
        return True

    def play_round(self):
        self.declared = []
        for slots, _slot in enumerate(odds_model(self.rules).finish_round(self)):
            assert slots < 20
        self.next_round()
        return [(self.state.name_of(play.who), play.action) for play in self.declared]


@pytest.mark.parametrize("seed", range(40))
def test_the_tactic_is_never_refused_and_ends_its_rounds(seed):
    random = Random(seed)
    stage = random_stage(random)
    if play := random_play(stage, random, "d"):
        stage.session.do([Declare(round=1, declaration=play), GrantAction(who=play.who)])
    simulation = Strict(stage, seed)
    rounds = [simulation.play_round() for _round in range(4)]
    assert any(rounds)


SWIFT = {"name": "Swift", "modifiers": {"actions": 1}}
STUNNED = {"name": "Stunned", "forbids": ["acting"]}


def test_the_tactic_takes_extra_actions_and_passes_over_the_stunned():
    stage = duel([SWIFT, STUNNED], {"conditions": {"Swift": 2}}, {"conditions": {"Stunned": 1}, "health": 99})
    assert Strict(stage).play_round() == [("Ann", "attack")] * 3
    assert play_out(stage.rules, stage.state, 1, 0).wins == {stage.id("A"): 1}


def test_the_gms_extra_action_does_not_bring_a_conditions_again():
    stage = duel([SWIFT, STUNNED], {"conditions": {"Swift": 1}}, {"conditions": {"Stunned": 1}, "health": 99})
    stage.session.do([GrantAction(who=stage.id("Ann"))])
    assert Strict(stage).play_round() == [("Ann", "attack")] * 3


def test_the_tactic_passes_after_very_many_actions():
    stage = duel([SWIFT, STUNNED], {"conditions": {"Swift": 999}}, {"conditions": {"Stunned": 1}})
    assert Strict(stage).play_round() == [("Ann", "attack")] * MAX_ACTIONS + [("Ann", "pass")]


def test_the_tactic_uses_a_granted_weapon_and_counts_the_powers_that_it_leaves():
    ann = {"conditions": {"Beast": 1}, "powers": ["Awe"]}
    awe = {"name": "Awe", "text": "Heads turn."}
    stage = duel([{"name": "Beast", "grants": ["Claws"]}], ann, weapons=[CLAWS], powers=[awe])
    simulation = Strict(stage)
    simulation.play_round()
    assert simulation.declared[0].card == stage.id("Claws")
    assert unused_cards(stage.rules, stage.state) == [stage.id("Awe")]
