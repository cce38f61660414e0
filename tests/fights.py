"""Random but repeatable fights of either game, played only through what a rule set offers the panels."""

from random import Random

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken, RemoveFighter, SetTag, SetValue, adding
from tracker.engine.questions import Choice, Ruling
from tracker.engine.rounds import Withdraw, declaring
from tracker.engine.state import Place, ordered
from tracker.exchange.scripts import sample

GAMES = ("forged", "masquerade")


def random_draft(table, random, fighter):
    """One of the fighter's offers, aimed at random."""
    state, rules = table.state, table.rules
    offer = random.choice(rules.offers(state, fighter))
    places = [Place(zone.id, air) for zone in ordered(state.zones) for air in {False, rules.has_air}]
    targets = [each.id for each in ordered(state.fighters)]
    return rules.aim(state, offer.draft, random.choice(targets * 2 + places) if offer.aimed else fighter.id)


def random_action(table, random):
    """One thing that a GM might do next."""
    state, rules, chance = table.state, table.rules, random.random()
    turn, fighter = rules.turn(state), random.choice(ordered(state.fighters))
    if table.pause and chance < 0.9:
        choices = [each for each in table.pause.questions if isinstance(each, Choice)]
        table.answer({each.key: Ruling(random.choice(each.options)) for each in choices})
    elif chance < 0.55:
        who = state.fighters[turn.waiting[0]] if turn.waiting and chance < 0.45 else fighter
        if draft := random_draft(table, random, who):
            table.do([replace(each, forced=chance < 0.04) for each in declaring(state, draft)])
    elif chance < 0.8:
        table.do(turn.commands)
    else:
        table.do(random.choice(_by_hand(table, random, fighter)))


def random_fight(game, seed, actions=80):
    """Yield the table after each action."""
    table, random = sample(game), Random(seed)
    table.random = Random(seed)
    for _action in range(actions):
        random_action(table, random)
        yield table


def played(game, seed, actions=80):
    *_earlier, table = random_fight(game, seed, actions)
    return table


def _by_hand(table, random, fighter):
    state, rules = table.state, table.rules
    return [
        [rules.harm((fighter.id,), Dice(2, 6))],
        [rules.harm((fighter.id,), Dice(bonus=5))],
        [rules.heal((fighter.id,), Dice(bonus=3))],
        adding(state, rules.refreshed(fighter), 2),
        [RemoveFighter(who=fighter.id)] if len(state.fighters) > 3 else [],
        [MoveToken(who=fighter.id, place=Place(random.choice(ordered(state.zones)).id))],
        [SetTag(who=fighter.id, text="blind", rounds=1)],
        [SetValue(subject=fighter.id, field="fled", value=not fighter.fled)],
        [Withdraw(declaration=each.id) for each in ordered(state.declarations)[-1:]],
    ]
