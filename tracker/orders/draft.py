"""A pasted round: each line read on the fight as the lines above it leave it, and all accepted as one step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from tracker.engine.rounds import Declare
from tracker.errors import InputError
from tracker.language import _, pgettext
from tracker.orders.chat import COMMENT, Speakers, has_update, is_comment, tidy
from tracker.orders.plan import AmbiguousOrder, Fix, Plan
from tracker.orders.reader import OrderContext, read_order

MAX_LINES = 500

Standing = Literal["ready", "doubtful", "replaced", "comment"]
Updates = Sequence[tuple[int, frozenset[str]]]  # the number of each line that is one, and whose orders it replaces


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


class DraftReader:
    """Reads a round in small steps, so that a window can paint between them, and again after each edit.

    The lines above the first that changed are not read again. `left_over` are the lines in doubt from an earlier
    paste, with which the text begins. They wait for the GM, since a later round may make an outdated order possible.
    """

    def __init__(self, context: OrderContext, left_over: Sequence[str] = ()) -> None:
        self._left_over = left_over
        self._opening = Plan(context.rules, context.state)
        self._opening.open_round()
        self._context = replace(context, state=self._opening.state, selected=())
        self.round = self._opening.state.clock.round
        self._speakers = Speakers(self._context)
        self._updated_by = cache(self._whom_it_updates)
        self.orders: list[str] = []  # the text, as one order a line
        self.lines: list[Line] = []  # as many of them as have been read

    def draft(self) -> Draft:
        whole = Plan(self._context.rules, self._context.state)
        for plan in (self._opening, *(line.plan for line in self.lines if line.standing == "ready")):
            whole.extend(plan)
        return Draft(list(self.lines), whole)

    def steps(self, text: str) -> Iterator[None]:
        """Read the text into `orders` and `lines`, yielding after each small piece of work."""
        if sum(1 for line in text.splitlines() if line.strip()) > MAX_LINES:
            raise InputError(_("A round of orders can have at most {limit} lines.").format(limit=MAX_LINES))
        orders: list[str] = []
        updates: list[tuple[int, frozenset[str]]] = []
        for order in tidy(self._speakers, text, self.round):
            orders.append(order)
            if whom := self._updated_by(order):
                updates.append((len(orders), whom))
            yield
        self.orders = orders
        del self.lines[self._unchanged(updates) :]
        ready = [line.plan for line in self.lines if line.standing == "ready"]
        above = {plan.text for plan in ready}
        state = ready[-1].state if ready else self._context.state
        for order in orders[len(self.lines) :]:
            line = self._line(self._context.at(state), order, above, updates)
            if line.standing == "ready":
                state = line.plan.state
                above.add(line.plan.text)
            self.lines.append(line)
            yield

    def _unchanged(self, updates: Updates) -> int:
        """Count the lines at the top that are written as they were, and are replaced by the same update or by none."""
        for index, (line, order) in enumerate(zip(self.lines, self.orders, strict=False)):
            if line.plan.text != order or line.replaced_by != _replacement(line.plan, index, updates):
                return index
        return len(self.orders)

    def _line(self, context: OrderContext, order: str, above: set[str], updates: Updates) -> Line:
        if is_comment(order):
            return Line(Plan(context.rules, context.state, order), "comment")
        plan = read_order(context, order)
        _flag_duplicate(self._context, plan, above)
        if not (plan.doubts or plan.commands or plan.notes):
            plan.doubts.append(AmbiguousOrder(_("The order names no action.")))
        if len(self.lines) < len(self._left_over) and order in self._left_over:
            fixes = [Fix(_("Leave It Out"), COMMENT + order), Fix(_("It Still Stands"), f"{order}!")]
            plan.doubts.insert(0, AmbiguousOrder(_("This line is left over from an earlier paste."), fixes))
        if later := _replacement(plan, len(self.lines), updates):
            return Line(plan, "replaced", later)
        return Line(plan, "doubtful" if plan.doubts else "ready")

    def _whom_it_updates(self, order: str) -> frozenset[str]:
        if not has_update(order) or is_comment(order):
            return frozenset()
        plan = read_order(self._context, order)
        return frozenset(plan.who if plan.update else ())


def read_draft(context: OrderContext, text: str) -> Draft:
    reader = DraftReader(context)
    for _step in reader.steps(text):
        pass
    return reader.draft()


def _replacement(old: Plan, index: int, updates: Updates) -> int:
    """Return the number of the later line that replaces the one at `index`, or 0.

    Even an update that is itself in doubt shows that the earlier order no longer stands.
    """
    if not old.who or not (old.declared or old.doubts):
        return 0
    return next((number for number, whom in updates if number > index + 1 and whom.issuperset(old.who)), 0)


def _flag_duplicate(context: OrderContext, plan: Plan, above: set[str]) -> None:
    """Add a doubt if the order stands above or its fighter has declared: a message is easily pasted twice."""
    if plan.update or plan.overrule or not any(isinstance(command, Declare) for command in plan.commands):
        return
    again = plan.text in above
    who = set(plan.who)
    waiting = [
        declaration
        for declaration in context.state.declarations.values()
        if declaration.who in who and not declaration.done
    ]
    if again or any(declaration.id in plan.state.declarations for declaration in waiting):
        message = _("The same order stands above.") if again else _("This fighter has already declared.")
        fixes = [
            Fix(_("Replace"), f"{plan.text} UPD"),
            Fix(_("Declare as well"), plan.text + " " + pgettext("order", "overrule")),
        ]
        plan.doubts.insert(0, AmbiguousOrder(message, fixes))
