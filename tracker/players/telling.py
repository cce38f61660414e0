"""Which events of a step a viewer is told, and in what words."""

from collections.abc import Iterator
from typing import assert_never

from tracker.engine.events import Audience, Changed, Event
from tracker.engine.history import Step
from tracker.engine.lines import PUBLIC, Detail, Labels, Line
from tracker.engine.rounds import Declare
from tracker.engine.ruleset import Rules
from tracker.engine.state import State
from tracker.language import _
from tracker.players.view import LineView
from tracker.players.viewer import Knowledge

# Each declaration's fighter and target.
Aims = set[tuple[str, str | None]]
# Events with their lines, details and all, by the event's identity and the fighters who are hidden.
Wordings = dict[tuple[int, frozenset[str]], tuple[Event, Line]]


class Teller:
    """Words events for one viewer, under the names of the `present` state.

    The tellers of one state and language can share their `wordings`.
    """

    def __init__(self, rules: Rules, present: State, knowledge: Knowledge, wordings: Wordings | None = None) -> None:
        self._wordings = {} if wordings is None else wordings
        self._rules = rules
        self._present = present
        self._knowledge = knowledge
        self._gm_labels = rules.labels(present)

    def told(self, step: Step, before: State, after: State) -> Iterator[tuple[Event, LineView]]:
        """Yield the events of a step that the viewer is told, each with its line."""
        if self._knowledge.viewer.is_gm:
            for event in step.events:
                yield event, _line_view(event, event.line(self._gm_labels))
        elif step.events:
            knowledge = self._knowledge.at(before, after)
            aims = _aims(step, before)
            for event in step.events:
                if self._is_told(event, knowledge, aims):
                    yield event, _line_view(event, self._discreet_line(event, knowledge))

    def _is_told(self, event: Event, knowledge: Knowledge, aims: Aims) -> bool:
        if isinstance(event, Changed) and (field := self._rules.fields.get(event.field)) and field.secret:
            return False
        match event.told_to:
            case Audience.EVERYONE:
                return _is_in_sight(event, knowledge, aims)
            case Audience.ONLOOKERS:
                return event.actor not in knowledge.hidden
            case Audience.SUBJECT:
                return event.about_fighter in knowledge.own
            case Audience.ACTOR:
                return event.actor in knowledge.own and _is_in_sight(event, knowledge, aims)
            case Audience.SIDE:
                return any(self._side_of(fighter) == event.about_side for fighter in knowledge.own)
            case Audience.GM:
                return False
            case unknown:
                assert_never(unknown)

    def _side_of(self, id_: str) -> str:
        return (self._present.fighters.get(id_) or self._present.gone[id_]).side

    def _discreet_line(self, event: Event, knowledge: Knowledge) -> Line:
        """The event's line without hidden names, and with only the details that the viewer may know."""
        actor_hidden = event.actor in knowledge.hidden
        key = (id(event), knowledge.hidden)
        if key not in self._wordings:
            labels = _DiscreetLabels(self._rules, self._present, knowledge.hidden, actor_hidden)
            self._wordings[key] = (event, event.line(labels))
        _event, line = self._wordings[key]
        details = tuple(detail for detail in line.details if _is_known(detail, knowledge, actor_hidden))
        return Line(line.spans, details, line.style)


class _DiscreetLabels(Labels):
    """Calls a hidden fighter "someone", and what a hidden actor used "something"."""

    def __init__(self, rules: Rules, present: State, hidden: frozenset[str], actor_hidden: bool) -> None:
        super().__init__(present, rules.all_reasons, rules.fields)
        self._hidden = hidden
        self._actor_hidden = actor_hidden

    def name(self, id_: str | None) -> str:
        if id_ in self._hidden:
            return _("someone")
        named = self.state.fighters.get(id_ or "") or self.state.gone.get(id_ or "")
        is_fighter = bool(named and named.side)
        return _("something") if self._actor_hidden and not is_fighter else super().name(id_)


def _aims(step: Step, before: State) -> Aims:
    declared = (command.declaration for command in step.commands if isinstance(command, Declare))
    return {(declaration.who, declaration.target) for declaration in (*before.declarations.values(), *declared)}


def _is_in_sight(event: Event, knowledge: Knowledge, aims: Aims) -> bool:
    """Whether the viewer sees the event's subject, or else sees its actor aim at it.

    A blast that merely catches a hidden fighter is out of sight: to tell of it would tell where the fighter stands.
    """
    if event.about_fighter not in knowledge.hidden:
        return True
    return event.actor not in knowledge.hidden and (event.actor, event.target) in aims


def _is_known(detail: Detail, knowledge: Knowledge, actor_hidden: bool) -> bool:
    if detail.owners == PUBLIC:
        return not actor_hidden
    return bool(detail.owners) and knowledge.own.issuperset(detail.owners)


def _line_view(event: Event, line: Line) -> LineView:
    return LineView(spans=line.spans, arithmetic=line.arithmetic, style=line.style, by_hand=event.by_hand)
