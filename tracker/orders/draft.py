"""A pasted round: each line read on the fight as the lines above it leave it, and all accepted as one step."""

from dataclasses import replace
from typing import Literal, NamedTuple

from tracker.engine.rounds import Declare
from tracker.errors import InputError
from tracker.language import _, pgettext
from tracker.orders.chat import COMMENT, tidy
from tracker.orders.plan import AmbiguousOrder, Fix, Plan
from tracker.orders.reader import OrderContext, read_order

MAX_LINES = 500

Standing = Literal["ready", "doubtful", "replaced", "comment"]


class Line(NamedTuple):
    plan: Plan
    standing: Standing
    replaced_by: int = 0  # lines count from 1


class Draft(NamedTuple):
    """A pasted round as it was read. `plan` holds the lines that are ready, and nothing of the others."""

    lines: list[Line]
    plan: Plan

    def fixed(self, index: int, fix: Fix) -> str:
        """The whole text, with one line rewritten."""
        return "\n".join(fix.text if at == index else line.plan.text for at, line in enumerate(self.lines))


def read_draft(context: OrderContext, text: str) -> Draft:
    if sum(1 for line in text.splitlines() if line.strip()) > MAX_LINES:
        raise InputError(_("A round of orders can have at most {limit} lines.").format(limit=MAX_LINES))
    whole = Plan(context.rules, context.state)
    whole.open_round()
    context = replace(context, state=whole.state, selected=())
    # Each line is first read on its own, to learn which ones a later update replaces.
    alone = [
        Plan(context.rules, context.state, order) if _is_comment(order) else read_order(context, order)
        for order in tidy(context, text)
    ]

    lines: list[Line] = []
    for index, plan in enumerate(alone):
        if _is_comment(plan.text):
            lines.append(Line(plan, "comment"))
        elif later := _replacement(alone, index):
            lines.append(Line(plan, "replaced", later))
        else:
            plan = read_order(context.at(whole.state), plan.text)
            _flag_duplicate(context, plan, lines)
            if not (plan.doubts or plan.commands or plan.notes):
                plan.doubts.append(AmbiguousOrder(_("The order names no action.")))
            lines.append(Line(plan, "doubtful" if plan.doubts else "ready"))
            if not plan.doubts:
                whole.extend(plan)
    return Draft(lines, whole)


def _is_comment(text: str) -> bool:
    return text.startswith(COMMENT.strip())


def _replacement(plans: list[Plan], index: int) -> int:
    """Return the number of the later line that replaces the one at `index`, or 0.

    Even an update that is itself in doubt shows that the earlier order no longer stands.
    """
    old = plans[index]
    if not old.who or not (old.declared or old.doubts):
        return 0
    later = enumerate(plans[index + 1 :], index + 2)
    return next((number for number, new in later if new.update and set(old.who) <= set(new.who)), 0)


def _flag_duplicate(context: OrderContext, plan: Plan, above: list[Line]) -> None:
    """Add a doubt if the order stands above or its fighter has declared: a message is easily pasted twice."""
    if plan.update or plan.overrule or not any(isinstance(command, Declare) for command in plan.commands):
        return
    again = any(line.standing == "ready" and line.plan.text == plan.text for line in above)
    waiting = [
        declaration
        for declaration in context.state.declarations.values()
        if declaration.who in plan.who and not declaration.done
    ]
    if again or any(declaration.id in plan.state.declarations for declaration in waiting):
        message = _("The same order stands above.") if again else _("This fighter has already declared.")
        fixes = [
            Fix(_("Replace"), f"{plan.text} UPD"),
            Fix(_("Declare as well"), plan.text + " " + pgettext("order", "overrule")),
        ]
        plan.doubts.insert(0, AmbiguousOrder(message, fixes))
