"""A refusal in the words of the card in the hand, which name its cause."""

from collections.abc import Iterable

from tracker.engine.rounds import Declare
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State
from tracker.engine.transaction import Command


def refusal_text(rules: Rules, state: State, reason: str, drafts: Iterable[Declaration]) -> str:
    """Word a refusal as the first of these drafts' cards that meets it does, or else in its usual words."""
    for draft in drafts:
        fighter = state.fighters.get(draft.who)
        for offer in rules.offers(state, fighter) if fighter else ():
            if offer.why and offer.refusal == reason and offer.draft.card == draft.card:
                return offer.why
    return rules.labels(state).reason(reason)


def drafts_of(commands: Iterable[Command]) -> list[Declaration]:
    return [command.declaration for command in commands if isinstance(command, Declare)]
