"""The reason after an order for damage or healing: `Boss -5 because he fell`, `Болт -3: обвал`."""

import re
from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace

from tracker.engine.edits import DirectEffect
from tracker.engine.records import MAX_NAME
from tracker.language import _
from tracker.orders.plan import AmbiguousOrder, Plan

# A preposition stays in the reason, which would not read without it. A colon before a digit is in a time of day.
_BEFORE_A_REASON = re.compile(
    r":(?![0-9])|,?\s+(?:(?:because(?:\s+of)?|потому\s+что|так\s+как)\s|(?=(?:from|for|из-за|от|за)\s))", re.IGNORECASE
)
_MOST_TRIES = 4


def with_reason(text: str, read: Callable[[str], Plan]) -> Plan | None:
    """Return the plan for a text that is direct damage or healing and then a reason, or None for any other text.

    As much as possible is read as the order, so `Rita -3: fire: a torch` is still fire.
    """
    for mark in reversed(list(islice(_BEFORE_A_REASON.finditer(text), _MOST_TRIES))):
        order, reason = text[: mark.start()], text[mark.end() :]
        if not reason.strip() or (order.isdigit() and mark[0] == ":"):  # that is an item of a list
            continue
        if not any(map(str.isdigit, order)):  # it has no amount
            continue
        plan = read(order)
        effects = [command for command in plan.commands if isinstance(command, DirectEffect)]
        if effects and len(effects) == len(plan.commands) and not plan.doubts:
            plan.text = text
            reason = checked_reason(reason)
            plan.commands = [replace(effect, reason=reason) for effect in effects]
            plan.notes.append(_("Reason: {reason}").format(reason=reason))
            return plan
    return None


def checked_reason(text: str) -> str:
    """Return a reason with its spaces tidied, or raise if it is too long to keep."""
    reason = " ".join(text.split())
    if len(reason) > MAX_NAME:
        raise AmbiguousOrder(_("A reason can be at most {limit} characters long.").format(limit=MAX_NAME))
    return reason
