"""A declaration in the timeline. It can be withdrawn, aimed elsewhere or dragged to another lane."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.rounds import Aim, Shift, Withdraw
from tracker.engine.views import Chip
from tracker.language import _, number
from ui.model import Model
from ui.model.aiming import Target
from ui.panels.chip_face import Face, render
from ui.panels.dragging import Draggable, target_under
from ui.widgets.basics import tooltip
from ui.widgets.painting import CENTRE, rounded, write


class Play(NamedTuple):
    """A chip, with what the state and the history add to it."""

    chip: Chip
    face: Face
    authors: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()  # a reason's code for each of its declarations that came to nothing
    others: tuple[Chip, ...] = ()  # of the copies that share it

    @property
    def chips(self) -> tuple[Chip, ...]:
        return self.chip, *self.others

    @property
    def words(self) -> str:
        face = self.face
        dot = "" if face.text.startswith("→") else "· "
        return f"{face.signs}{face.name} {dot}{face.text}" if face.text else face.name


def play_of(model: Model, chip: Chip, sides: Mapping[str, int], failures: Mapping[str, str]) -> Play:
    state = model.state
    fighter = state.fighters[chip.who]
    declarations = [state.declarations[id_] for id_ in chip.declarations if id_ in state.declarations]
    authors = tuple(dict.fromkeys(declaration.author for declaration in declarations if declaration.author))
    failed = tuple(failures[id_] for id_ in chip.declarations if chip.done and id_ in failures)
    face = Face(
        fighter.name,
        chip.text,
        sides[fighter.side],
        signs=("! " if chip.warning else "") + ("§ " if chip.ruled else ""),
        fizzled=bool(failed) and len(failed) == len(chip.declarations),
        warned=bool(chip.warning),
        authored=bool(authors),
    )
    return Play(chip, face, authors, failed)


class ChipWidget(Draggable):
    """A chip that copies share changes for them all, in one step."""

    split_wanted = Signal(object)  # the ids of the copies that should have a chip each

    def __init__(self, model: Model, parent: QWidget, beat_at: Callable[[QPoint], int | None]) -> None:
        super().__init__(parent)
        self._model = model
        self._beat_at = beat_at
        self.play = Play(Chip("", ""), Face("", "", 0))
        self.face = self.play.face
        self._movable = False

    @property
    def chip(self) -> Chip:
        return self.play.chip

    def put(self, play: Play, rect: QRect) -> None:
        before = (self.play, self._movable)
        self.play = play
        self._movable = self.can_drag()
        if (play, self._movable) != before:
            self._describe()
            self.update()
        selected = not play.chip.done and any(chip.who in self._model.selection for chip in play.chips)
        face = play.face._replace(selected=True) if selected else play.face
        if face != self.face:
            self.face = face
            self.update()
        if rect != self.geometry():
            self.setGeometry(rect)

    def can_drag(self) -> bool:
        return bool(self.chip.declarations) and not self.chip.done and self._model.editable

    def clicked(self) -> None:
        self._model.select([chip.who for chip in self.play.chips])

    def lifted(self) -> None:
        self._model.aiming.pick(self._model.state.declarations[self.chip.declarations[-1]])

    def carried(self, where: QPoint) -> None:
        self._model.aiming.hover(target_under(self.window(), where), where)

    def dropped(self, where: QPoint) -> None:
        aiming = self._model.aiming
        beat = self._beat_at(where)
        if aiming.draft and beat in self.chip.shifts_to and beat is not None:
            aiming.cancel()
            self._shift(beat)
        elif aiming.draft and self.play.others:
            self._aim_all(target_under(self.window(), where))
        else:
            aiming.drop(target_under(self.window(), where))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.play.others and not self._model.passive:
            self._split()
        else:
            super().mouseDoubleClickEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        on_cross = event.button() == Qt.MouseButton.LeftButton and self._cross_rect().contains(
            event.position().toPoint()
        )
        if self.can_drag() and on_cross and event.type() == QMouseEvent.Type.MouseButtonPress:
            self._withdraw()
        else:
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.can_drag():
            return
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(_("Withdraw"), self._withdraw)
        if self.play.others:
            menu.addAction(_("Show a chip for each copy"), self._split)
        else:
            menu.addAction(_("Aim elsewhere"), self.lifted)
            if self.chip.strikes > 1:
                menu.addAction(_("Spread the strikes"), self._spread)
        for beat in self.chip.shifts_to:
            menu.addAction(_("Move to phase {beat}").format(beat=number(beat)), partial(self._shift, beat))
        menu.popup(event.globalPos())

    def enterEvent(self, _event: object) -> None:
        self.update()

    def leaveEvent(self, _event: object) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._model.theme
        painter = QPainter(self)
        painter.setOpacity(0.72 if self.chip.done else 1)
        painter.drawPixmap(0, 0, render(self.face, theme, self.width(), self.height(), self.devicePixelRatioF()))
        if self.underMouse() and self.can_drag():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rounded(painter, self._cross_rect(), theme.colour("line"), 3)
            write(painter, theme, self._cross_rect(), "×", size=13, bold=True, align=CENTRE)

    def _describe(self) -> None:
        play, chip = self.play, self.chip
        facts = [play.words, chip.warning]
        if chip.ruled:
            facts.append(_("The GM has ruled on its hit."))
        if play.face.fizzled:
            facts.append(_("It came to nothing."))
        elif play.failures:
            counts = {"count": len(play.failures), "total": len(chip.declarations)}
            facts.append(_("{count} of {total} came to nothing.").format(**counts))
        facts += map(self._model.labels.reason, dict.fromkeys(play.failures)) if play.failures else ()
        if play.authors:
            facts.append(_("Declared by {name}.").format(name=", ".join(play.authors)))
        how = _("Drag it onto another target, or click × to withdraw it.") if self._movable else ""
        more = _("Right-click it to spread its strikes.") if how and chip.strikes > 1 else ""
        if how and play.others:
            more = _("That changes it for all these copies. Double-click it for a chip each.")
        self.setAccessibleName(" ".join(filter(None, facts)))
        self.setToolTip(tooltip(*facts, how, more))

    def _cross_rect(self) -> QRect:
        return QRect(self.width() - self.height(), 0, self.height(), self.height())

    def _withdraw(self) -> None:
        self._model.do([Withdraw(declaration=id_) for id_ in self._last_declarations()])

    def _last_declarations(self) -> list[str]:
        """Return what a change applies to: one declaration of each fighter on the chip."""
        return [chip.declarations[-1] for chip in self.play.chips]

    def _aim_all(self, target: Target | None) -> None:
        model = self._model
        ids = self._last_declarations()
        declarations = model.state.declarations
        able = [id_ for id_ in ids if target and model.rules.aim(model.state, declarations[id_], target)]
        if target and able:
            model.aiming.cancel()
            model.do([Aim(declaration=id_, at=target) for id_ in able])
        else:
            model.aiming.drop(target)  # which says why not

    def _split(self) -> None:
        self.split_wanted.emit([chip.who for chip in self.play.chips])

    def _spread(self) -> None:
        self._model.aiming.spread(self._model.state.declarations[self.chip.declarations[-1]], self.chip.strikes)

    def _shift(self, beat: int) -> None:
        self._model.do([Shift(declaration=id_, beat=beat) for id_ in self._last_declarations()])
