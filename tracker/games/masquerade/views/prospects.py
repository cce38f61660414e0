"""A strike among the other actions of its slot, as resolving will find it. Previews and odds share this."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.hits import Incoming, Recipient
from tracker.engine.state import in_roster_order, next_order
from tracker.games.masquerade.rules.refusals import drop_reason
from tracker.games.masquerade.rules.slots import when_slot_comes
from tracker.games.masquerade.rules.state import Declaration, State
from tracker.games.masquerade.rules.strikes import Outcome, Strike, is_strike, outcome, plan
from tracker.games.masquerade.rules.turns import is_free

BEST_ROLL = 1


class Prospect(NamedTuple):
    """The step in which one strike would be played, if the GM leaves the proposed victims as they are."""

    state: State  # as the step will open
    own: Strike
    strikes: list[Strike]  # all that go ahead, `own` among them, in play order
    healers: list[str]  # the fighter of each healing action

    def outcome(self, strike: Strike, receiver: Recipient, roll: int = BEST_ROLL) -> Outcome:
        return outcome(self.state, strike, self.state.fighters[receiver.who], roll)


def prospect(state: State, declaration: Declaration) -> Prospect:
    """Place a strike in its slot. It goes ahead even if the rules would drop it, and a draft is its user's last."""
    others: list[Declaration] = []
    if not is_free(state, declaration):
        slot = state.fighters[declaration.who].initiative
        state = when_slot_comes(state, slot)
        waiting = (other for other in state.declarations.values() if not other.done and other.id != declaration.id)
        due = (other for other in waiting if state.fighters[other.who].initiative == slot)
        others = [other for other in due if not drop_reason(state, other)]
    if declaration.id not in state.declarations:
        declaration = replace(declaration, order=next_order(state.declarations.values()))
    strikes = plan(state, in_roster_order(state, [declaration, *filter(is_strike, others)]))
    own = next(strike for strike in strikes if strike.declaration is declaration)
    return Prospect(state, own, strikes, [other.who for other in others if other.action == "heal"])


def incoming(strike: Strike, receiver: Recipient, result: Outcome) -> Incoming:
    return Incoming(result.damage, strike.card.closeness, receiver.verdict)


def is_aimed(state: State, declaration: Declaration) -> bool:
    """Whether it needs a target: it is an attack with a weapon, or a power that can go to anyone."""
    power = state.cards[declaration.card].power if declaration.action == "power" else None
    return power.target == "any" if power else is_strike(declaration)


def has_its_aim(state: State, declaration: Declaration) -> bool:
    """Whether it is a strike, and has its target if it needs one."""
    if declaration.target is None:
        return is_strike(declaration) and not is_aimed(state, declaration)
    return is_strike(declaration) and declaration.target in state.fighters
