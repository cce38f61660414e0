"""The log and the names of steps."""

from collections.abc import Iterator

from tracker.engine.edits import AddFighter
from tracker.engine.events import Event
from tracker.engine.history import Step
from tracker.engine.lines import Labels, Line
from tracker.engine.rounds import Declare, Resolve
from tracker.language import _, ngettext
from tracker.session import Session


def events(session: Session) -> Iterator[Event]:
    return (event for step in session.history.effective for event in step.events)


def plain(event: Event, line: Line) -> str:
    """Format a log line as plain text."""
    if line.style == "heading":
        return line.text
    mark = f"[{_('GM')}] " if event.by_hand else ""
    return f"  {mark}{line.text}" + (f" ({line.arithmetic})" if line.details else "")


def log_text(session: Session) -> str:
    labels = session.rules.labels(session.state)
    return "\n".join(plain(event, event.line(labels)) for event in events(session))


def step_label(step: Step, labels: Labels) -> str:
    """Name a step after its main command; the others only prepare for it or follow from it."""
    if not step.commands:
        return _("Correction of the past")
    for kind in (Resolve, Declare, AddFighter):
        if main := [command for command in step.commands if isinstance(command, kind)]:
            label = main[0].label(labels)
            if others := len(main) - 1:
                label += " " + ngettext("and {count} more", "and {count} more", others).format(count=others)
            return label
    return step.commands[-1].label(labels)
