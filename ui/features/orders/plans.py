"""What the order line and the draft of a pasted round share: reading against the model, showing, carrying out."""

import html
from collections.abc import Iterator
from functools import cache

from tracker.campaign.file import campaigns
from tracker.engine.rounds import Declare
from tracker.engine.state import State
from tracker.errors import InputError
from tracker.language import _, ngettext
from tracker.library.samples import stocked_library
from tracker.orders.lookups import Lookups
from tracker.orders.plan import Plan
from tracker.orders.reader import OrderContext
from ui.model import Model

_MOST_LINES = 12


def order_context(model: Model) -> OrderContext:
    rules = model.rules
    return OrderContext(
        rules,
        model.session.state,
        model.selection,
        model.session.history.effective,
        data=cache(lambda: stocked_library(rules)),
        campaigns=cache(lambda: campaigns(rules)),
        lookups=Lookups(model.session.state),
    )


def carry_out(model: Model, plan: Plan) -> bool:
    """Apply a plan to the fight, and return whether it was accepted.

    Rolls are stored first, since a side that rolls without asking may need them at once.
    """
    try:
        if plan.dice and model.editable:
            model.session.keep_dice(plan.dice)
        if model.editable:
            for image in plan.images:
                model.session.keep_image(image)
    except InputError as error:
        model.notify(str(error))
        return False
    declares = any(isinstance(command, Declare) for command in plan.commands)
    return model.play(plan.commands) if declares else model.do(plan.commands)


def described(model: Model, plan: Plan, later: State | None = None) -> str:
    """The plan as rich text: what it does, the words that it skips, and its first doubt."""
    count = len(plan.notes) + len(plan.runs())
    shown = count if count <= _MOST_LINES else _MOST_LINES - 1
    lines = [*map(html.escape, plan.notes[:shown]), *_previews(model, plan, later, max(0, shown - len(plan.notes)))]
    if plan.unread:
        lines.append(tinted(model, "…"))
    elif more := count - shown:
        lines.append(tinted(model, ngettext("and {count} more", "and {count} more", more).format(count=more)))
    if (skipped := plan.skipped_words()) and (plan.commands or plan.notes):
        lines.append(tinted(model, _("Skipped: {words}").format(words=" · ".join(skipped)), "accent"))
    return "<br>".join(lines + [tinted(model, doubt.message, "warn") for doubt in plan.doubts[:1]])


def tinted(model: Model, text: str, colour: str = "dim") -> str:
    return f'<span style="color:{model.theme.hex(colour)}">{html.escape(text)}</span>'


def _previews(model: Model, plan: Plan, later: State | None, most: int) -> Iterator[str]:
    for who, preview in plan.previews(later, most):
        outcomes = [f"{plan.state.name_of(id_)}: {bar.text}" for id_, bar in preview.bars.items()]
        details = list(preview.lines[:5])
        if len(outcomes) == 1 and later is None:
            details += outcomes
        parts = [f"<b>{html.escape(plan.state.name_of(who))}</b>: {html.escape(preview.title)}"]
        if details:
            parts.append(tinted(model, "· " + " · ".join(details)))
        if preview.warning:
            parts.append(tinted(model, preview.warning, "warn"))
        yield " ".join(parts)
