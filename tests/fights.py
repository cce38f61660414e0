"""Random but repeatable fights of either game, played only through what a rule set offers the panels."""

from random import Random

from msgspec.structs import replace

from tests.random_conditions import random_session
from tracker import games
from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, RemoveFighter, SetTag, SetValue, add_copies
from tracker.engine.questions import Choice, Ruling
from tracker.engine.rounds import Withdraw, declare_commands
from tracker.engine.state import Place, ordered
from tracker.scripts.loading import sample

GAMES = tuple(rules.id for rules in games.GAMES.values() if "script" in rules.adapters)
WITH_CONDITIONS = ("forged+conditions", "masquerade+conditions")
FIGHTS = (*GAMES, *WITH_CONDITIONS)


def opening(fight, seed):
    """One of `FIGHTS` at its first round: a game's sample, or its fight with this seed's random conditions."""
    game, _plus, conditions = fight.partition("+")
    return random_session(game, seed) if conditions else sample(game)


def random_draft(session, random, fighter):
    """One of the fighter's offers, aimed at random."""
    state, rules = session.state, session.rules
    offer = random.choice(rules.offers(state, fighter))
    places = [Place(zone.id, air) for zone in ordered(state.zones) for air in {False, rules.has_air}]
    targets = [each.id for each in ordered(state.fighters)]
    return rules.aim(state, offer.draft, random.choice(targets * 2 + places) if offer.aimed else fighter.id)


def random_action(session, random):
    """One thing that a GM might do next."""
    state, rules, chance = session.state, session.rules, random.random()
    turn, fighter = rules.turn(state), random.choice(ordered(state.fighters))
    if session.pause and chance < 0.9:
        choices = [question for question in session.pause.questions if isinstance(question, Choice)]
        session.answer({choice.key: Ruling(random.choice(choice.options)) for choice in choices})
    elif chance < 0.55:
        who = state.fighters[turn.waiting[0]] if turn.waiting and chance < 0.45 else fighter
        if draft := random_draft(session, random, who):
            session.do([replace(command, forced=chance < 0.04) for command in declare_commands(state, draft)])
    elif chance < 0.8:
        session.do(turn.commands)
    else:
        session.do(random.choice(_by_hand(session, random, fighter)))


def random_fight(game, seed, actions=80):
    """Yield the session after each action."""
    session, random = opening(game, seed), Random(seed)
    session.random = Random(seed)
    for _action in range(actions):
        random_action(session, random)
        yield session


def played(game, seed, actions=80):
    *_earlier, session = random_fight(game, seed, actions)
    return session


def _by_hand(session, random, fighter):
    state, rules = session.state, session.rules
    return [
        [rules.harm((fighter.id,), Dice(2, 6))],
        [rules.harm((fighter.id,), Dice(bonus=5))],
        [rules.heal((fighter.id,), Dice(bonus=3))],
        add_copies(state, rules.unhurt(fighter), 2),
        [RemoveFighter(who=fighter.id)] if len(state.fighters) > 3 else [],
        [MoveToken(who=fighter.id, place=Place(random.choice(ordered(state.zones)).id))] if state.zones else [],
        [SetTag(who=fighter.id, text="blind", rounds=1)],
        [SetValue(subject=fighter.id, field="fled", value=not fighter.fled)],
        [Withdraw(declaration=declaration.id) for declaration in ordered(state.declarations)[-1:]],
    ]
