"""What a report says: a round or the whole fight, and how everyone stands after it."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.state import Fighter, State, ordered
from tracker.errors import InputError
from tracker.language import _
from tracker.players.story import Chapter, chapters
from tracker.players.view import Players, View
from tracker.session import Session


class Row(NamedTuple):
    name: str
    health: str
    place: str
    facts: tuple[str, ...]
    notes: str


class Group(NamedTuple):
    side: str
    rows: tuple[Row, ...]


class Report(NamedTuple):
    """Plain text, which each format escapes in its own way. `view` is the moment of the standing, for the map."""

    title: str
    chapters: tuple[Chapter, ...]
    standing_title: str
    standing: tuple[Group, ...]
    view: View


def rounds(session: Session) -> range:
    """The rounds that can be reported."""
    return range(max(1, session.history.start.clock.round), session.state.clock.round + 1)


def latest_round(session: Session) -> int | None:
    """The last round in which something was resolved, or else the first."""
    played = rounds(session)
    return max(played[0], played[-1] - (session.state.clock.beat is None)) if played else None


def report(session: Session, round_: int | None = None, for_players: bool = False) -> Report:
    """Of one round, or with none of the whole fight."""
    present = session.state
    players = Players(session.rules, present) if for_players else None
    if round_ is None:
        told = tuple(
            each for each in chapters(session, players) if each.lines or each.round not in (0, present.clock.round)
        )
        state, heading = present, _("Standing")
    else:
        chapter = next((each for each in chapters(session, players, round_) if each.round == round_), None)
        if chapter is None or round_ not in rounds(session):
            raise InputError(_("this fight has no round {round}").format(round=round_))
        told, state = (chapter,), chapter.state
        unfinished = present.clock.round == round_ and not present.clock.ended
        heading = _("Standing") if unfinished else _("Standing after round {round}").format(round=round_)
    view = players.view(state) if players else View(session.rules, state)
    return Report(present.title or _(session.rules.title), told, heading, tuple(_standing(view, present)), view)


def _standing(view: View, present: State) -> Iterator[Group]:
    """Under today's names, like the story above it."""
    roster = ordered(view.state.fighters)
    for side in ordered(view.state.sides):
        if rows := tuple(
            _row(view, fighter, present.name_of(fighter.id)) for fighter in roster if fighter.side == side.id
        ):
            yield Group(present.sides.get(side.id, side).name, rows)


def _row(view: View, fighter: Fighter, name: str) -> Row:
    rules, state = view
    status, meters = rules.status(state, fighter), rules.meters(state, fighter)
    health = ", ".join(filter(None, (*(bar.text for bar in meters[:1]), status.word)))
    facts = (
        *(f"{bar.label}: {bar.text}" for bar in meters[1:] if bar.text != _("none") and status.standing != "dead"),
        *(tag.text for tag in fighter.tags),
        *([_("fled")] if fighter.fled else ()),
        *([_("hidden")] if fighter.hidden else ()),
    )
    return Row(name, health, state.place_name(fighter.place) if fighter.place else "", facts, fighter.notes)
