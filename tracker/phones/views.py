"""Builds each seat's view of the fight, by listing what is allowed. What has not changed is not built again."""

import hashlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from tracker.engine.questions import Roll
from tracker.language import _, language
from tracker.phones.board import Board, board, person
from tracker.phones.dice import asks, given
from tracker.phones.hand import hand, sheet
from tracker.phones.log import RecentSteps, SeatLog
from tracker.phones.protocol import Beat, Controls, Hand, Person, Play, Playing, Sheet, Timer
from tracker.phones.sight import Scene, Sight
from tracker.players.timeline import players_lanes
from tracker.players.view import round_title
from tracker.session import Session
from tracker.wording.log import step_label


@dataclass
class Memory:
    """What is kept of one phone's last view."""

    log: SeatLog = field(default_factory=SeatLog)
    built_from: object = None
    hand: Hand | None = None
    sheet: Sheet | None = None
    warnings: dict[str, str] = field(default_factory=dict)  # by declaration


class Views:
    """The views of one fight. They are worded in the language that is set when they are asked for."""

    def __init__(self, on_hold: bool = False) -> None:
        self._on_hold = on_hold
        self._scene: Scene | None = None
        self._boards: dict[object, Board] = {}
        self._recent = RecentSteps()
        self._mark: object = None

    def scene(self, session: Session) -> Scene:
        steps = session.history.effective
        mark = (len(steps), id(steps[-1]) if steps else 0)
        scene = self._scene
        if scene is None or scene.session is not session or scene.state is not session.state or mark != self._mark:
            scene = self._scene = Scene(session, self._on_hold)
            self._mark = mark
            self._boards = {}
            self._recent.follow(session.history)
        return scene

    def playing(
        self, sight: Sight, who: str, memory: Memory, timer: Timer | None, ready: Collection[str], with_allies: bool
    ) -> Playing:
        """Return a view with the hand of the fighter `who`. `ready` has the fighters whose players have said so."""
        rules, state = sight.scene.rules, sight.state
        key = (language(), sight.is_gm, sight.knowledge.hidden)
        if key not in self._boards:
            self._boards[key] = board(sight)
        shared = self._boards[key]
        _renew_hand(memory, sight.acting_as(who), who, shared)
        waiting = () if sight.scene.on_hold else sight.waiting()
        is_ready = sight.fighter in ready if takes_ready(sight) else None
        return Playing(
            game=rules.id,
            title=state.title,
            round=round_title(state.clock.round),
            moment=sight.moment(who),
            ended=state.clock.ended,
            hint=_hint(sight, waiting, is_ready),
            waiting=waiting,
            timer=timer if timer and timer.who in waiting else None,
            ready=is_ready,
            crew=tuple(sight.crew),
            hand=memory.hand,
            asks=asks(sight),
            beats=_gm_beats(sight) if sight.is_gm else _player_beats(sight, memory, with_allies),
            sides=shared.sides,
            zones=shared.zones,
            has_air=rules.has_air,
            fighters=tuple(_people(sight, shared, ready)),
            log=memory.log.lines(sight, self._recent),
            sheet=memory.sheet,
            controls=controls(sight.scene.session) if sight.is_gm else None,
        )


def takes_ready(sight: Sight) -> bool:
    """Whether a seat has a Ready to say: a player's does, with someone to play in a round that all declare at once."""
    rules, state = sight.scene.rules, sight.state
    if sight.is_gm or rules.has_timer or sight.why_closed():
        return False
    crew = (state.fighters[id_] for id_ in sight.crew)
    return any(rules.standing(state, fighter) == "up" and not fighter.fled for fighter in crew)


def controls(session: Session) -> Controls:
    """Return the remote's buttons. Each mark changes when its button would do something else."""
    history, state = session.history, session.state
    turn = session.rules.turn(state)
    last = history.steps[history.cursor - 1] if history.cursor else None
    resolve = turn.label if turn.commands else ""
    undone = step_label(last, session.rules.labels(state)) if last else ""
    if session.pause:
        has_dice = any(isinstance(each, Roll) and not given(session, each) for each in session.pause.questions)
        resolve, undone = _("Roll the rest") if has_dice else _("Go on"), _("the open questions")
    paused = session.pause.commands if session.pause else None
    asked = [question.key for question in session.pause.questions] if session.pause else None
    return Controls(
        resolve=resolve,
        resolve_mark=_digest(state.id, state.clock, turn.commands, asked),
        undo=_("Undo: {step}").format(step=undone[:60]) if undone else "",
        undo_mark=_digest(state.id, history.cursor, last.commands if last else None, paused),
        has_timer=session.rules.has_timer,
        harm_kinds=tuple((name, _(name)) for name in session.rules.harm_kinds),
    )


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]


def _renew_hand(memory: Memory, sight: Sight, who: str, shared: Board) -> None:
    """Build the hand again, unless all that the seat knows is as it was. So another's secret plan costs nothing."""
    rules, state = sight.scene.rules, sight.state
    fighter = state.fighters.get(who)
    known = state if sight.is_gm else (replace(state, fighters={}), shared, sight.scene.on_hold)
    if memory.built_from == (fighter, known):
        return
    memory.built_from = (fighter, known)
    memory.hand = hand(rules, state, fighter, sight.why_closed()) if fighter else None
    memory.sheet = sheet(rules, state, fighter) if fighter else None
    has_plans = not sight.is_gm and any(not declaration.done for declaration in state.declarations.values())
    chips = [chip for lane in rules.lanes(state) for chip in lane.chips] if has_plans else []
    memory.warnings = {id_: chip.warning for chip in chips for id_ in chip.declarations}


def _people(sight: Sight, shared: Board, ready: Collection[str]) -> Iterator[Person]:
    """Yield the shared board's people, with the crew's own numbers, and with who is ready among the allies."""
    me = sight.scene.state.fighters.get(sight.fighter or "")
    for shown in shared.fighters:
        if own := sight.crew.get(shown.id):
            shown = person(sight.scene.rules, own.state, sight.scene.state.fighters[shown.id], own.knowledge)
        yield replace(shown, ready=True) if shown.id in ready and (me is None or shown.side == me.side) else shown


def _hint(sight: Sight, waiting: tuple[str, ...], is_ready: bool | None) -> str:
    state = sight.state
    if sight.is_gm:
        return (
            sight.scene.rules.turn(state).hint
            if sight.scene.rules.has_timer or not waiting
            else _awaiting(sight, waiting)
        )
    if closed := sight.why_closed():
        return closed
    if is_ready:
        return _("Waiting for the GM.")
    if sight.fighter in waiting:
        return _("Your turn to declare.")
    if waiting:
        return _("Whose turn: {names}.").format(names=", ".join(map(state.name_of, waiting)))
    if is_ready is False and state.clock.beat is None:
        return _("Tap Ready when you have finished.")
    return _("Waiting for the GM.")


def _awaiting(sight: Sight, waiting: tuple[str, ...]) -> str:
    more = [f"+{len(waiting) - 6}"] if len(waiting) > 6 else []
    return _("Yet to declare: {names}.").format(names=", ".join([*map(sight.state.name_of, waiting[:6]), *more]))


def _gm_beats(sight: Sight) -> tuple[Beat, ...]:
    return tuple(
        Beat(
            title=lane.title,
            when=lane.when,
            plays=tuple(
                Play(
                    who=chip.who,
                    text=chip.text,
                    done=chip.done,
                    declarations=() if chip.done else chip.declarations,
                    warning=chip.warning,
                )
                for chip in lane.chips
            ),
        )
        for lane in sight.scene.rules.lanes(sight.state)
    )


def _player_beats(sight: Sight, memory: Memory, with_allies: bool) -> tuple[Beat, ...]:
    state, crew = sight.state, sight.crew
    known = dict(sight.scene.plans_of(state.fighters[sight.fighter or ""].side)) if with_allies else {}
    for id_, own in crew.items():
        known |= {play.id: play for play in own.state.declarations.values() if play.who == id_}
    state = replace(state, declarations=known | dict(state.declarations))
    beats = []
    for lane in players_lanes(sight.scene.rules, state, frozenset(crew)):
        plays = []
        for chip in lane.chips:
            ids = chip.declarations if chip.who in crew and not chip.done else ()
            warning = memory.warnings.get(ids[-1], "") if ids else ""
            plays.append(Play(who=chip.who, text=chip.text, done=chip.done, declarations=ids, warning=warning))
        beats.append(Beat(title=lane.title, when=lane.when, plays=tuple(plays)))
    return tuple(beats)
