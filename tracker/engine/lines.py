"""Worded log lines. They hold plain text only; each output format escapes it in its own way."""

from collections.abc import Mapping
from string import Formatter
from typing import Final, Literal, NamedTuple

from tracker.engine.state import State
from tracker.engine.views import Field
from tracker.language import _, number, pgettext

# In place of a detail's owners: it gives away nobody's numbers.
PUBLIC: Final = "public"


class Span(NamedTuple):
    text: str
    strong: bool = False


class Detail(NamedTuple):
    """A piece of arithmetic, and the fighters whose numbers it gives away.

    It is shown to a viewer who knows the numbers of all its `owners`. With no owners, only the GM sees it.
    A PUBLIC detail is shown with its line, unless the actor is hidden: it may name the actor's card or weapon.
    """

    text: str
    owners: tuple[str | None, ...] | Literal["public"]


class Line(NamedTuple):
    spans: tuple[Span, ...]
    details: tuple[Detail, ...] = ()
    style: Literal["plain", "heading", "grave"] = "plain"

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def arithmetic(self) -> str:
        return " · ".join(detail.text for detail in self.details)


def rich(template: str, **values: object) -> tuple[Span, ...]:
    """Fill a template, making each value strong."""
    spans = []
    for literal, name, _spec, _conversion in Formatter().parse(template):
        if literal:
            spans.append(Span(literal))
        if name:
            spans.append(Span(str(values[name]), strong=True))
    return tuple(spans)


def heading(text: str) -> Line:
    return Line((Span(text),), style="heading")


class Labels:
    """Looks up the names, reasons and field labels with which an event or a command words itself."""

    def __init__(self, state: State, reasons: Mapping[str, str], fields: Mapping[str, Field]) -> None:
        self.state = state
        self.fields = fields
        self._reasons = reasons

    def name(self, id_: str | None) -> str:
        return self.state.name_of(id_)

    def reason(self, code: str) -> str:
        return _(self._reasons.get(code, code))

    def label(self, path: str, subject: str = "") -> str:
        """A field's label. One that the game does not list, such as an ability, goes by the end of its path."""
        if path == "name" and (subject in self.state.zones or subject in self.state.sides):
            return pgettext("thing", "Name")
        return _(self.fields[path].label if path in self.fields else path.split(".", 2)[-1].capitalize())

    def value(self, path: str, value: object) -> str:
        """A field's value as the GM reads it."""
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, int):
            return number(value)
        if path in self.fields and value in self.fields[path].choices:
            return _(self.fields[path].choices[str(value)])
        return self.name(str(value)) if path == "side" else str(value or "—")
