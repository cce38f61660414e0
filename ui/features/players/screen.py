"""The players' window. It follows the present of the GM's fight, and scales to whatever it is shown on."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QMouseEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QWidget

from tracker.engine.fizzled import fizzled
from tracker.language import _
from tracker.players.building import view_of
from tracker.players.flashes import flashes
from tracker.players.fresh_steps import Played
from tracker.players.readers import Alliance, all_players, sides_at_the_table
from tracker.session import Session
from ui.features.players.poster import Poster
from ui.features.players.stage import HEIGHT, WIDTH, Scene, Stage
from ui.features.timer.countdown import Countdown
from ui.features.view.flashing import FlashCue, FlashSwitch
from ui.model import Model
from ui.widgets.keys import is_pressed
from ui.widgets.theme import Theme

_SMALLEST = 0.7


class PlayersScreen(QWidget):
    """The players' window. It has no parent, so it neither covers the GM's nor blinks when that is rebuilt."""

    closed = Signal()

    def __init__(
        self, model: Model, countdown: Countdown, poster: Poster, switch: FlashSwitch, alliance: Alliance
    ) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setAutoFillBackground(True)
        self.setMinimumSize(round(WIDTH * _SMALLEST), round(HEIGHT * _SMALLEST))
        self.frozen = False
        self._model, self._countdown = model, countdown
        self._poster = poster
        self._alliance = alliance
        self._scene = _scene(model.session, alliance)
        self._built: tuple[Theme, bool, frozenset[str]] | None = None  # theme, having a map, sides on the left
        self.stage: Stage | None = None
        # The GM's own window is drawn first, and several changes in a row are drawn once.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._catch_up)
        self._cue = FlashCue(self, model.session, lambda: switch.on and not self.frozen)
        self._cue.due.connect(self._flash)
        self._cue.outdated.connect(self._end_flashes)
        countdown.changed.connect(self._tick)
        poster.changed.connect(self._soon.start)
        self.follow(model)

    def follow(self, model: Model) -> None:
        self._model, self._built = model, None
        self.setWindowTitle(_("Phaseline: the players' screen"))
        palette = self.palette()
        palette.setColor(self.backgroundRole(), model.theme.colour("window"))
        self.setPalette(palette)
        model.changed.connect(self._note_change)
        self._soon.start()

    def freeze(self, frozen: bool) -> None:
        self.frozen = frozen
        self._soon.start()

    def refresh(self) -> None:
        self._soon.start()

    def show_on(self, display: QScreen | None) -> None:
        """Show it full screen on a display, or with none, in a window beside the GM's."""
        self.showNormal()
        if display:
            self.setScreen(display)
            self.setGeometry(display.geometry())
            self.showFullScreen()
        else:
            room = self.screen().availableGeometry()
            self.resize(room.size() * 0.7)
            self.move(room.center() - self.rect().center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_pressed(event, "F11") or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._soon.stop()
        self.closed.emit()

    def _toggle_full_screen(self) -> None:
        self.show_on(None if self.isFullScreen() else self.screen())

    def _note_change(self) -> None:
        self._cue.follow(self._model.session)
        self._soon.start()

    def _flash(self, played: list[Played]) -> None:
        if self.stage:
            viewer = all_players(self._model.session, self._alliance)
            self.stage.flashes.show(flashes(self._model.rules, played, viewer))

    def _end_flashes(self) -> None:
        if self.stage:
            self.stage.flashes.clear()

    def _catch_up(self) -> None:
        if not self.frozen:
            self._scene = _scene(self._model.session, self._alliance)
        self._draw()

    def _draw(self) -> None:
        scale = max(_SMALLEST, int(20 * min(self.width() / WIDTH, self.height() / HEIGHT)) / 20)
        theme = Theme(self._model.theme.dark, scale)
        wanted = (theme, bool(self._scene.view.zones), self._scene.left)
        if self.stage is None or wanted != self._built:
            if self.stage:
                self.stage.hide()
                self.stage.deleteLater()
            self._built, self.stage = wanted, Stage(self._scene, theme)
            self.stage.setParent(self)
        self.stage.setGeometry(self.rect())
        self.stage.show()
        self.stage.present(self._scene)
        self.stage.poster.put(self._poster.picture, self._poster.text)
        self._tick()

    def _tick(self) -> None:
        if self.stage:
            self.stage.time(self._countdown, live=not self.frozen)


def _scene(session: Session, alliance: Alliance) -> Scene:
    """Build the players' view with only the last two rounds of the log, so that a long fight is not worded anew."""
    viewer = all_players(session, alliance)
    view = view_of(session, viewer, since=session.state.clock.round - 1)
    own = {id_ for lane in view.lanes for chip in lane.chips for id_ in chip.declarations}
    failures = {id_: reason for id_, reason in fizzled(session.history).items() if id_ in own}
    in_sight = {fighter.side for fighter in view.fighters}
    rivals = [side for side in sides_at_the_table(session) if side in in_sight]
    return Scene(view, session.images, failures, viewer.sides or frozenset(rivals[:1]))
