"""The order for a roll that only goes to the log: `roll 2d4`, `Bolt rolls 1d6 for the jump`."""

import re
from collections.abc import Sequence

from tracker.engine.amounts import AMOUNT
from tracker.engine.dice import Dice
from tracker.engine.edits import FreeRoll
from tracker.engine.records import new_id
from tracker.errors import InputError
from tracker.language import _
from tracker.orders.plan import AmbiguousOrder, Plan
from tracker.orders.reasons import checked_reason

# Dice must follow at once: with a number or a name, the same words give a declaration's roll or name a card.
_ROLL = re.compile(
    r"[\s:]*(?:rolls?|бросок|бросает|бросают|бросаю|бросить|брось|кидает|кидаю|кинуть|кинь)[\s:]+"
    rf"(?=[0-9]*[dдк][0-9])(?P<dice>{AMOUNT})(?!\w)[\s:,—–-]*(?P<reason>.*)",
    re.IGNORECASE | re.DOTALL,
)


def is_free_roll(text: str) -> bool:
    return _ROLL.fullmatch(text) is not None


def roll_freely(plan: Plan, who: Sequence[str], text: str) -> None:
    """Plan a roll for each of the fighters, or with none, one in nobody's name. `text` must be a free roll."""
    found = _ROLL.fullmatch(text)
    assert found
    reason = checked_reason(found["reason"])
    rollers: Sequence[str | None] = who or [None]
    try:
        dice = Dice.parse(found["dice"])
        plan.do([FreeRoll(id=new_id(), dice=dice, who=roller, reason=reason) for roller in rollers])
    except InputError as error:
        raise AmbiguousOrder(str(error)) from None
    note = " · ".join(filter(None, (_("Roll {dice}").format(dice=dice.label), reason)))
    plan.notes += [f"{plan.state.name_of(roller)}: {note}" if roller else note for roller in rollers]
