"""Builds a viewer's view of a fight. The players' screen, the map's picture and the reports all start here.

Every record is made by listing what is allowed, so a field that a game adds later stays with the GM.
"""

from collections.abc import Iterator

from tracker.engine.ruleset import Rules
from tracker.engine.state import Place, State, ordered
from tracker.engine.views import Bar, Status
from tracker.errors import InputError
from tracker.language import _
from tracker.players.conditions import influences, tag_views
from tracker.players.story import chapters, dropped_since, rounds
from tracker.players.telling import Teller
from tracker.players.timeline import SOMEONE, timeline, visible_state
from tracker.players.view import (
    BackdropView,
    ChapterView,
    FighterView,
    PlaceView,
    PlanView,
    SideView,
    View,
    ZoneView,
)
from tracker.players.viewer import Knowledge, Viewer
from tracker.session import Session


def view_of(session: Session, viewer: Viewer, round_: int | None = None, *, since: int = 0) -> View:
    """What the viewer may see of the present, with the log from round `since` on.

    Given `round_`, it is instead what they may see at the end of that round, with that round's log.
    A round that was not played raises InputError.
    """
    rules, present = session.rules, session.state
    knowledge = Knowledge.of(viewer, present)
    state, log = _moment(session, Teller(rules, present, knowledge), round_, since)
    knowledge = knowledge.at(state)
    visible = visible_state(rules, state, knowledge, dropped_since(session.history, state.clock.round))
    lanes, waiting, hint = timeline(rules, visible, knowledge)
    in_progress = round_ == present.clock.round and not present.clock.ended
    return View(
        id=present.id,
        game=rules.id,
        game_title=_(rules.title),
        title=present.title,
        round=visible.clock.round,
        ended=visible.clock.ended,
        only_round=round_,
        past=round_ is not None and not in_progress,
        sides=tuple(_sides(visible, present, viewer)),
        zones=tuple(_zones(state, knowledge)),
        backdrop=_backdrop(visible),
        fighters=tuple(_fighters(rules, state, visible, present, knowledge)),
        lanes=lanes,
        plans=tuple(_plans(rules, visible, knowledge)),
        waiting=waiting,
        hint=hint,
        chapters=log,
    )


def _moment(session: Session, teller: Teller, round_: int | None, since: int) -> tuple[State, tuple[ChapterView, ...]]:
    """The state to show, and the chapters that go with it."""
    if round_ is None:
        return session.state, tuple(chapter for chapter, _state in chapters(session, teller, since))
    if round_ in rounds(session):
        for chapter, state in chapters(session, teller, round_):
            if chapter.round == round_:
                return state, (chapter,)
    raise InputError(_("this fight has no round {round}").format(round=round_))


def _sides(visible: State, present: State, viewer: Viewer) -> Iterator[SideView]:
    """Yield the sides with someone in sight. The players' sides always stay, as a side's colour goes by its place."""
    shown = {fighter.side for fighter in visible.fighters.values()} | Viewer.players(present).sides
    for side in ordered(visible.sides):
        if viewer.is_gm or side.id in shown:
            yield SideView(id=side.id, name=side.name, name_now=present.sides.get(side.id, side).name)


def _zones(state: State, knowledge: Knowledge) -> Iterator[ZoneView]:
    for zone in ordered(state.zones):
        tags = tuple(tag_views(state, zone, knowledge))
        yield ZoneView(id=zone.id, name=zone.name, position=zone.position, links=zone.links, tags=tags)


def _backdrop(visible: State) -> BackdropView | None:
    backdrop = visible.backdrop
    return BackdropView(image=backdrop.image, frame=backdrop.frame) if backdrop else None


def _place(visible: State, place: Place | None) -> PlaceView | None:
    return PlaceView(zone=place.zone, air=place.air, name=visible.place_name(place)) if place else None


def _fighters(
    rules: Rules, state: State, visible: State, present: State, knowledge: Knowledge
) -> Iterator[FighterView]:
    is_gm = knowledge.viewer.is_gm
    for fighter in ordered(visible.fighters):
        own = fighter.id in knowledge.own
        status = rules.status(visible, fighter)
        yield FighterView(
            id=fighter.id,
            name=fighter.name,
            name_now=present.name_of(fighter.id),
            side=fighter.side,
            own=own,
            place=_place(visible, fighter.place),
            portrait=fighter.portrait,
            fled=fighter.fled,
            hidden=fighter.hidden,
            tags=tuple(tag_views(state, state.fighters[fighter.id], knowledge)),
            influences=tuple(influences(rules, state, fighter)) if is_gm else (),
            status=status if own else _in_a_word(status),
            meters=tuple(rules.meters(visible, fighter)) if own else (),
            notes=fighter.notes if is_gm else "",
        )


def _in_a_word(status: Status) -> Status:
    """A status that tells only the word for the fighter's health, and whether it stands."""
    word = status.word
    return Status(standing=status.standing, health=0.0, word=word, figure=word, bar=Bar(status.bar.label, word, ()))


def _plans(rules: Rules, visible: State, knowledge: Knowledge) -> Iterator[PlanView]:
    """Yield the viewer's own declarations, except those aimed at the hidden: an arrow would point them out."""
    for declaration in ordered(visible.declarations):
        if declaration.who in knowledge.own and declaration.target != SOMEONE:
            yield PlanView(
                id=declaration.id,
                who=declaration.who,
                target=declaration.target,
                place=_place(visible, declaration.place),
                done=declaration.done,
                pending_move=not declaration.done and rules.is_move(visible, declaration),
            )
