"""Whom a shared screen or a report is for: all the players at once, or a side or a fighter by name."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tracker.engine.events import Changed
from tracker.engine.names import caseless
from tracker.engine.state import Fighter, Side, ordered
from tracker.errors import InputError
from tracker.language import _
from tracker.players.story import opening
from tracker.players.viewer import Viewer, players_sides
from tracker.session import Session


def sides_at_the_table(session: Session) -> tuple[str, ...]:
    """Return the players' sides that have taken part. One that has emptied counts: its players are still looking."""
    return players_sides(session.state, _deserted(session))


@dataclass
class Alliance:
    """The GM's word that certain players' sides have no secrets from each other. It never covers a further side."""

    fight: str = ""
    sides: frozenset[str] = frozenset()

    def make(self, session: Session) -> None:
        self.fight = session.state.id
        self.sides = frozenset(sides_at_the_table(session))

    def end(self) -> None:
        self.sides = frozenset()

    def covers(self, session: Session) -> bool:
        return self.fight == session.state.id and self.sides.issuperset(sides_at_the_table(session))


def all_players(session: Session, alliance: Alliance | None = None) -> Viewer:
    """Return the viewer of what all the players may see together. For rivals that is only what is public."""
    if alliance and alliance.covers(session):
        return Viewer.of_sides(*sides_at_the_table(session))
    return Viewer.players(session.state, _deserted(session))


def are_rivals(session: Session, alliance: Alliance) -> bool:
    return len(sides_at_the_table(session)) > 1 and not alliance.covers(session)


def of_named_sides(session: Session, names: Iterable[str]) -> Viewer:
    """Return the viewer of these sides together, or raise InputError."""
    unknown = _("no side is called “{name}”. The sides: {names}")
    return Viewer.of_sides(*(_named(name, ordered(session.state.sides), unknown) for name in names))


def of_named_fighter(session: Session, name: str) -> Viewer:
    """Return the viewer of this fighter's player, or raise InputError."""
    unknown = _("no fighter is called “{name}”. The fighters: {names}")
    return Viewer.of_fighter(_named(name, ordered(session.state.fighters), unknown))


def _named(name: str, rows: Iterable[Side | Fighter], unknown: str) -> str:
    """Return the id of the one row with this whole name. A guess could hand secrets to the wrong reader."""
    names = {row.id: row.name for row in rows}
    alike = [id_ for id_ in names if caseless(names[id_]) == caseless(name)]
    found = [id_ for id_ in alike if names[id_] == name] or alike
    if not found:
        raise InputError(unknown.format(name=name, names=", ".join(names.values())))
    if len(found) > 1:
        raise InputError(_("several are called “{name}”: rename one of them").format(name=name))
    return found[0]


def _deserted(session: Session) -> Iterator[str]:
    """Yield the sides that someone has left for another since the fight began."""
    history = session.history
    if session.state.clock.round:
        for step in history.effective[opening(history, 1) :]:
            yield from (str(one.before) for one in step.events if isinstance(one, Changed) and one.field == "side")
