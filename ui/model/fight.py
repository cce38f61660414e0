"""A session as the window shows it: the moment, the selection, and signals from comparing two states."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from tracker.engine.in_force import in_force
from tracker.engine.lines import Labels
from tracker.engine.questions import Answers
from tracker.engine.rounds import declare_commands
from tracker.engine.ruleset import Rules, Turn
from tracker.engine.state import Declaration, Fighter, State, ordered
from tracker.engine.transaction import Command, Refused
from tracker.engine.views import Status
from tracker.errors import InputError
from tracker.language import _
from tracker.session import Session
from tracker.wording.conditions import Mark, marks
from tracker.wording.refusals import drafts_of, refusal_text
from ui.model.open_editors import OpenEditors
from ui.widgets.half_typed import keeping_typed_text
from ui.widgets.theme import Theme


class Notice(NamedTuple):
    """A passing message, perhaps with a way to go ahead in spite of it."""

    text: str
    anyway: Callable[[], object] | None = None


class FightModel(QObject):
    """Follows a session, and turns its changes into signals and its refusals into notices."""

    loaded = Signal()  # another session, or another game
    changed = Signal()  # anything at all, after the signals below
    fighters_changed = Signal(object)  # the ids of those changed, added or removed
    timeline_changed = Signal()
    map_changed = Signal()
    log_changed = Signal()
    questions_changed = Signal()
    selection_changed = Signal()
    played = Signal()  # the GM has declared, resolved or answered, and the change is complete
    interrupted = Signal()  # the state or the selection is about to be shown anew; before the other signals
    noticed = Signal(object)  # a Notice, or None when the last one no longer applies
    menu_wanted = Signal(QPoint)  # for the selected fighters

    def __init__(self, session: Session, theme: Theme, parent: QObject | None = None, passive: bool = False) -> None:
        """Follow `session`. A passive model is for display only: its panels offer nothing, and nobody is selected."""
        super().__init__(parent)
        self.session = session
        self.theme = theme
        self.passive = passive
        self.state: State = session.state  # what is shown: the present, or a moment of the past
        self.past: int | None = None  # that moment, as a count of effective steps
        self.selection: tuple[str, ...] = ()
        self.turn: Turn = session.rules.turn(session.state)
        self.editors = OpenEditors(self)
        self.notice: Notice | None = None  # the last one, while it applies
        self.noticed.connect(self._keep_notice)
        self.afar = False  # the change being shown was made on a phone, so it must not disturb the GM
        self._catch_up = QTimer(self, singleShot=True, interval=_CATCH_UP_MS)
        self._catch_up.timeout.connect(self._refresh_from_afar)
        self._statuses: dict[str, Status] = {}
        self._marks: dict[str, tuple[Mark, ...]] = {}
        self._auras = self._auras_by_zone()
        self._roster: list[Fighter] | None = None
        self._leading: Sequence[Command] = ()
        self._pause = session.pause
        self._logged_mark = self._history_mark()
        session.subscribe(self.refresh)
        self.destroyed.connect(lambda: self.session.unsubscribe(self.refresh))
        self._follow_turn()

    @property
    def rules(self) -> Rules:
        return self.session.rules

    @property
    def editable(self) -> bool:
        return self.past is None and not self.passive

    @property
    def fighter(self) -> Fighter | None:
        """The selected fighter whose hand and sheet are shown."""
        return self.state.fighters.get(self.selection[-1]) if self.selection else None

    @property
    def labels(self) -> Labels:
        return self.rules.labels(self.state)

    def roster(self) -> list[Fighter]:
        """Return all fighters, grouped by side."""
        if self._roster is None:
            sides = self.state.sides
            self._roster = sorted(
                self.state.fighters.values(), key=lambda fighter: (sides[fighter.side].order, fighter.order)
            )
        return self._roster

    def status(self, fighter: Fighter) -> Status:
        if fighter.id not in self._statuses:
            self._statuses[fighter.id] = self.rules.status(self.state, fighter)
        return self._statuses[fighter.id]

    def marks(self, fighter: Fighter) -> tuple[Mark, ...]:
        if fighter.id not in self._marks:
            self._marks[fighter.id] = marks(self.rules, self.state, fighter)
        return self._marks[fighter.id]

    def side_index(self, side: str) -> int:
        """Return a side's position among the sides, which decides its colour and shape."""
        return [other.id for other in ordered(self.state.sides)].index(side)

    # What the GM does

    def do(self, commands: Iterable[Command]) -> bool:
        """Run commands as one step. A refusal or bad input becomes a notice, and gives False."""
        batch = (*self._leading, *commands)
        self._leading = ()
        return self._change(lambda: self.session.do(batch), lambda: self.do(_forced(batch)), batch)

    def require(self, commands: Iterable[Command]) -> None:
        """Run commands as `do` does, but raise InputError if they are refused, so that their editor stays open."""
        if not self.do(commands):
            raise InputError(self.notice.text if self.notice else "")

    @contextmanager
    def leading_with(self, commands: Sequence[Command]) -> Iterator[None]:
        """Put these commands at the head of the first step that `do` makes in this block, or else run them after it."""
        self.editors.flush()
        self._leading = commands
        try:
            yield
            if self._leading:
                self.require(())
        finally:
            self._leading = ()

    @contextmanager
    def from_afar(self) -> Iterator[None]:
        """Show the session's changes in this block without taking the GM's focus, selection, typing or aim."""
        self.afar = True
        try:
            with keeping_typed_text():
                yield
        finally:
            self.afar = False

    def declare(self, *drafts: Declaration, before: Sequence[Command] = ()) -> bool:
        return self.play([*before, *declare_commands(self.state, *drafts)])

    def play(self, commands: Sequence[Command]) -> bool:
        """Run commands through `Session.play`, which may resolve the turn, and select the next fighter to declare."""
        if not self._change(lambda: self.session.play(commands), lambda: self.play(_forced(commands)), commands):
            return False
        self._move_on()
        return True

    def advance(self) -> None:
        """Take the next step: show the open questions, resolve the turn, or select who has yet to declare."""
        if self.session.pause:
            self.questions_changed.emit()
        elif self.turn.commands:
            self.do(self.turn.commands)
            self._move_on()
        else:
            self.select(self.turn.waiting[:1] or self.selection)
            self.notify(self.turn.hint)

    def answer(self, answers: Answers) -> None:
        self._change(lambda: self.session.answer(answers))
        self._move_on()

    def cancel_questions(self) -> None:
        self._change(self.session.cancel)

    def undo(self, forget_dice: bool = False) -> None:
        self._move_in_history(lambda: self.session.undo(forget_dice))

    def redo(self) -> None:
        self._move_in_history(self.session.redo)

    def rewind(self) -> None:
        """Make the moment that is shown the present."""
        if (count := self.past) is not None:
            self._move_in_history(lambda: self.session.rewind(count))

    def show_past(self, count: int | None) -> None:
        """Show the moment after the first `count` effective steps, read-only; or with None, the present."""
        self.editors.flush()
        self.past = count
        self.refresh()

    def select(self, ids: Iterable[str]) -> None:
        selection = tuple(dict.fromkeys(id_ for id_ in ids if id_ in self.state.fighters and not self.passive))
        if selection != self.selection:
            self.editors.flush()
            self.selection = selection
            self.interrupted.emit()
            self.selection_changed.emit()

    def toggle(self, id_: str) -> None:
        """Add a fighter to the selection, or remove it."""
        others = [other for other in self.selection if other != id_]
        self.select(others if id_ in self.selection else [*others, id_])

    def notify(self, text: str) -> None:
        self.noticed.emit(Notice(text))

    def load(self, session: Session) -> None:
        self.editors.flush()
        self.interrupted.emit()
        self._switch_session(session)
        self.past = None
        self.selection = ()
        self._set_state(session.state, everything=True)
        self.loaded.emit()
        self.noticed.emit(None)
        self.refresh(everything=True)
        self.selection_changed.emit()
        self._follow_turn()

    def replace_session(self, session: Session) -> None:
        """Show another session as a later moment of the same fight, so that the panels keep their zoom and scroll."""
        self._switch_session(session)
        self.refresh(everything=True)

    def refresh(self, everything: bool = False) -> None:
        """Catch up with the session, and emit a signal for each part that differs from what is shown."""
        if self.afar and QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._catch_up.start()  # nothing moves under a drag
            return
        if self.past is not None:
            self.past = min(self.past, len(self.session.history.effective))
        old = self.state
        new = self.session.state if self.past is None else self.session.history.state_after(self.past)
        everything = everything or any(getattr(old, name) is not getattr(new, name) for name in _AFFECT_EVERYONE)
        touched = self._set_state(new, everything)
        if new is not old and not (self.afar and _keeps_aim(old, new)):
            self.interrupted.emit()
        before = self.selection
        self.selection = tuple(id_ for id_ in before if id_ in new.fighters)
        if touched or everything:
            self.fighters_changed.emit(touched)
        if new is not old or everything:
            self.timeline_changed.emit()
        if touched or everything or old.declarations is not new.declarations or old.backdrop != new.backdrop:
            self.map_changed.emit()
        if everything or self._logged_mark != self._history_mark():
            self._logged_mark = self._history_mark()
            self.log_changed.emit()
        pause = self.session.pause if self.past is None else None
        if everything or pause is not self._pause or (pause and new is not old):
            self._pause = pause
            self.questions_changed.emit()
        if before != self.selection:
            self.selection_changed.emit()
        self.changed.emit()

    def _refresh_from_afar(self) -> None:
        with self.from_afar():
            self.refresh()

    def _keep_notice(self, notice: Notice | None) -> None:
        self.notice = notice

    def _switch_session(self, session: Session) -> None:
        session.subscribe(self.refresh)
        self.session.unsubscribe(self.refresh)
        self.session = session

    def _set_state(self, new: State, everything: bool) -> set[str]:
        """Make `new` the shown state, and return the ids of the fighters that changed."""
        old = self.state
        self.state = new
        self._roster = None
        self.turn = self.rules.turn(new)
        touched = {id_ for id_, fighter in new.fighters.items() if everything or old.fighters.get(id_) is not fighter}
        touched |= old.fighters.keys() - new.fighters.keys()
        touched |= self._under_changed_auras()
        if new.clock.round != old.clock.round:  # their marks count the rounds that are left
            touched |= {id_ for id_, fighter in new.fighters.items() if fighter.tags}
        for id_ in touched:
            self._statuses.pop(id_, None)
            self._marks.pop(id_, None)
        return touched

    def _auras_by_zone(self) -> dict[str | None, object]:
        auras = in_force(self.rules.conditions, self.state).auras
        return {zone: [(giver.id, giver.side, way) for giver, way in given] for zone, given in auras.items()}

    def _under_changed_auras(self) -> set[str]:
        """Note the auras of the shown state, and return who stands in a zone where they have changed."""
        before, self._auras = self._auras, self._auras_by_zone()
        if before == self._auras:
            return set()
        zones = {zone for zone in (*before, *self._auras) if before.get(zone) != self._auras.get(zone)}
        fighters = self.state.fighters.values()
        return {fighter.id for fighter in fighters if (fighter.place.zone if fighter.place else None) in zones}

    def _history_mark(self) -> tuple[int, int, int | None]:
        """Return a cheap value that changes whenever the log must be refreshed."""
        steps = self.session.history.effective
        return len(steps), id(steps[-1]) if steps else 0, self.past

    def _change(
        self,
        act: Callable[[], Refused | None],
        anyway: Callable[[], object] | None = None,
        commands: Sequence[Command] = (),
    ) -> bool:
        """Run `act` unless the model is read-only, turn a failure into a notice, and return whether it worked."""
        if not self.editable:
            self.notify(_("This is the past, and it is read-only. Press Esc to return to the present."))
            return False
        self.editors.flush()
        self.noticed.emit(None)
        try:
            refused = act()
        except InputError as error:
            self.notify(str(error))
            return False
        if refused:
            self.refresh()  # so that an editor shows the old value again
            text = refusal_text(self.rules, self.state, refused.reason, drafts_of(commands))
            self.noticed.emit(Notice(text, anyway if refused.overrulable else None))
        return not refused

    def _move_in_history(self, act: Callable[[], None]) -> None:
        if self.past is not None:
            self.show_past(None)
        self._change(act)
        self._follow_turn()

    def _move_on(self) -> None:
        self.played.emit()
        self._follow_turn()

    def _follow_turn(self) -> None:
        """Move on to whoever has yet to declare, once the selected fighter has nothing left to spend."""
        fighter, waiting = self.fighter, self.turn.waiting
        pips = self.status(fighter).pips if fighter else None
        if self.session.pause and fighter:
            return
        can_declare = fighter and (fighter.id in waiting or (pips and pips[0]))
        if waiting and not can_declare:
            self.select(waiting[:1])
        elif fighter is None:
            self.select(first.id for first in self.roster()[:1])


_AFFECT_EVERYONE = ("options", "sides", "cards", "zones")
_CATCH_UP_MS = 30


def _keeps_aim(old: State, new: State) -> bool:
    """Whether a card that was picked in the old state can still be aimed: its round goes on, and nothing is gone."""
    tables = ((old.fighters, new.fighters), (old.cards, new.cards), (old.zones, new.zones))
    return old.clock.round == new.clock.round and all(before.keys() <= after.keys() for before, after in tables)


def _forced(commands: Iterable[Command]) -> list[Command]:
    return [replace(command, forced=True) for command in commands]
