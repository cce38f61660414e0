"""The next fight: who is on each side, its title and its map, and starting it."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import count as count_from
from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit

from tracker.campaign.party import Lineup, start_fight
from tracker.engine.history import History
from tracker.engine.integrity import check_state
from tracker.engine.names import name_order
from tracker.engine.state import Clock, State
from tracker.errors import InputError
from tracker.language import _, ngettext
from tracker.library.adapter import CAST
from tracker.library.file import Library
from tracker.library.samples import add_samples
from tracker.library.scratch import scratch_encounter
from tracker.library.transfer import pictures_of
from tracker.session import Session
from tracker.storage.document import Document
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.cast_view import CastView
from ui.features.files.controller import DocumentController
from ui.widgets.basics import Combo, button, column, label, restyle, row, tooltip, with_role
from ui.widgets.fields import ANY_LENGTH, check_fields, text_field

# What the next fight starts from, if anything: an encounter with a map and perhaps enemies, and its pictures.
Stage = tuple[State | None, Mapping[str, bytes]]

GANG = 8  # a cast of up to so many starts out picked, on one side
_MOST_SIDES = 6
_SIDES_IN_A_ROW = 3


class NameField(QLineEdit):
    """Takes names for one side. What is typed narrows the table, and Enter, Tab or a comma picks the marked row."""

    def __init__(self, cast: CastModel, view: CastView, side: int) -> None:
        super().__init__(placeholderText=_("a character or a player"), maxLength=ANY_LENGTH)
        self._cast = cast
        self._view = view
        self._side = side
        self.setAccessibleName(_("Side {number}").format(number=side + 1))
        self.textEdited.connect(self._follow)

    def take(self) -> None:
        """Pick whom the typed text stands for, or raise InputError."""
        if not self.text().strip():
            return
        if not self._cast.table.search.find(self.text()):
            self.setFocus()
            raise InputError(_("Nobody in the cast matches “{text}”.").format(text=self.text().strip()))
        if self._view.rows.text != self.text():
            self._view.search(self.text())
        member = self._view.current
        self.clear()
        self._view.search("")
        if self._cast.picks_are_offered and self._side == 0:
            self._cast.picks.clear()
        self._cast.pick([member], self._side)
        self._cast.tell("")

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return super().event(event)
        key, is_typing = event.key(), bool(self.text().strip())
        if is_typing and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab):
            self._cast.attempt(self.take)
            if key != Qt.Key.Key_Tab or self.text():
                return True
        elif is_typing and key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._view.step(1 if key == Qt.Key.Key_Down else -1)
            return True
        elif is_typing and key == Qt.Key.Key_Escape:
            self.clear()
            self._view.search("")
            return True
        elif key == Qt.Key.Key_Backspace and not self.text() and not event.isAutoRepeat():
            self._cast.pick(self._cast.picked(self._side)[-1:], None)
        return super().event(event)

    def _follow(self, text: str) -> None:
        """Pick the names before any comma, so that a list can be pasted. One that matches nobody stays."""
        *names, rest = text.split(",")
        unknown: list[str] = []
        for name in names:
            self.setText(name)
            self._cast.attempt(self.take)
            unknown += filter(None, [self.text().strip()])
        if names:
            self.setText(", ".join(filter(None, (*unknown, rest.lstrip()))))
        self._view.search(self.text())


class _SideBox(QFrame):
    def __init__(self, cast: CastModel, view: CastView, side: int) -> None:
        super().__init__()
        self.field = NameField(cast, view, side)
        self.name = text_field(hint=self.field.accessibleName())
        self.name.setAccessibleName(_("The name of side {number}").format(number=side + 1))
        self.name.setToolTip(tooltip(self.name.accessibleName()))
        self.name.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.name.setFixedWidth(cast.theme.px(96))
        colour = cast.theme.side_colour(side).name()
        self.name.setStyleSheet(
            f"background: transparent; border-color: transparent; font-weight: bold; color: {colour}; "
            f"placeholder-text-color: {colour};"
        )
        self.names = label(wrap=True)
        self.names.setContentsMargins(cast.theme.px(7), 0, 0, 0)
        self.clear = button("×", lambda: cast.pick(cast.picked(side), None), "small", _("Empty this side"))
        self.clear.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(row(self.name, self.field, self.clear, spacing=2), self.names, None, spacing=3))


class LineupBox(QFrame):
    started = Signal()

    def __init__(self, cast: CastModel, view: CastView) -> None:
        super().__init__()
        with_role(self, "strip")
        self._cast = cast
        self._view = view
        self._stages: dict[str, Stage] = {}
        self._stage_is_chosen = False
        self.sides: list[_SideBox] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(14)
        self._cautions = label(role="warn", wrap=True)
        self.title = text_field()
        self.title.setAccessibleName(_("Title"))
        self.stage = Combo({})
        self.stage.setAccessibleName(_("Map"))
        self.stage.activated.connect(self._choose_stage)
        self._more = button(_("Another side"), self._add_side)
        self.start = button(_("Start the next fight"), partial(cast.attempt, self.begin), "primary")
        last = row(label(_("Title"), "dim"), self.title, label(_("Map"), "dim"), self.stage, self._more, self.start)
        last.setStretch(1, 1)
        last.setStretch(3, 1)
        self.setLayout(column(self._grid, self._cautions, last, margin=8))
        self.is_gang = len(cast.table.active) <= GANG
        if self.is_gang:
            cast.offer_everyone()
        self._offer_stages()
        cast.picks_changed.connect(self._show)
        self._show()

    def begin(self, downtime: bool = False) -> None:
        """Start the fight in the main window. With `downtime`, it has already ended."""
        cast = self._cast
        file, window = cast.file, cast.window
        check_fields(self)
        for side in self.sides:
            side.field.take()
        if not window.keeps_typing():
            raise InputError(_("First mend the text that is not saved, or discard it."))
        if file.refresh():
            cast.reload()
            raise InputError(file.fault or _("Another window has just changed this campaign. Look it over again."))
        stage, images = self._stages["" if downtime else self.stage.value]
        title = self.title.text().strip() or (_("Between fights") if downtime else self.title.placeholderText())
        state = start_fight(file.rules, file.content, title, self._lineups(), stage)
        state = replace(state, clock=Clock(ended=downtime))
        check_state(file.rules, state)
        session = Session(file.rules, History(state))
        session.images.update(pictures_of(state, {**images, **file.content.images}))
        left = window.model.session.state
        file.begin(state, left.id if stage is left or self._repeats_open_fight() else "")
        if downtime:
            file.write_back(session)
        document = Document(session)
        if window.kept[DocumentController].take(document) and not downtime:
            document.back_up("auto")  # so that it can be returned to, though nothing is played in it yet
        self.started.emit()

    def _lineups(self) -> list[Lineup]:
        """Return the sides that have members. A lone side keeps the name that the party's has had."""
        cast = self._cast
        picked = [(side, cast.picked(index)) for index, side in enumerate(self.sides) if cast.picked(index)]
        if len(picked) > 1:
            return [Lineup(side.name.text().strip() or side.name.placeholderText(), ids) for side, ids in picked]
        side, ids = picked[0] if picked else (self.sides[0], cast.table.active)
        return [Lineup(side.name.text().strip() or cast.table.state.sides[CAST].name, ids)]

    def _repeats_open_fight(self) -> bool:
        """Whether the window's fight was only opened, and with the same members as are picked now."""
        session = self._cast.window.model.session
        entry = self._cast.file.content.entry(session.state.id)
        members = set(self._cast.picks or self._cast.table.active)
        return bool(entry and not session.history.steps and set(entry.members) == members)

    def _add_side(self) -> None:
        self._cast.side_count += 1
        self._cast.picks_changed.emit()
        self.sides[-1].field.setFocus()

    def _show(self) -> None:
        cast = self._cast
        table = cast.table
        while (index := len(self.sides)) < cast.side_count:
            self.sides.append(_SideBox(cast, self._view, index))
            self._grid.addWidget(self.sides[-1], *divmod(index, _SIDES_IN_A_ROW))
            self._grid.setColumnStretch(index % _SIDES_IN_A_ROW, 1)
        self._more.setEnabled(cast.side_count < _MOST_SIDES)
        for index, side in enumerate(self.sides):
            names = ", ".join(map(table.state.name_of, cast.picked(index)))
            side.names.setText(shorten(names, 200, placeholder=" …") or " ")
            side.clear.setEnabled(bool(names))
        if not cast.picks:
            count = len(cast.table.active)
            text = ngettext(
                "With nobody picked, {count} takes part.", "With nobody picked, all {count} take part.", count
            )
            self.sides[0].names.setText(text.format(count=count))
        restyle(self.sides[0].names, "" if cast.picks else "dim")
        cautions = "; ".join(
            f"{table.state.name_of(id_)}: {', '.join(badge.text for badge in badges)}"
            for id_ in cast.picks
            if (badges := table.cautions(id_))
        )
        self._cautions.setText(shorten(cautions, 300, placeholder=" …"))
        self._cautions.setVisible(bool(cautions))
        self.title.setPlaceholderText(self._usual_title())
        if not self._stage_is_chosen:
            self.stage.setCurrentIndex(max(0, self.stage.findData("open" if self._is_prepared() else "")))

    def _usual_title(self) -> str:
        """Return the first title of the form `Fight 3` that no fight has, unless the fight is to give way."""
        here = self._cast.window.model.session.state.id if self._repeats_open_fight() else ""
        fights = [fight for fight in self._cast.file.content.fights if not (fight.open and fight.id == here)]
        titles = {fight.title for fight in fights}
        numbers = count_from(1 + sum(not fight.undone for fight in fights))
        return next(title for number in numbers if (title := _("Fight {number}").format(number=number)) not in titles)

    def _is_prepared(self) -> bool:
        """Whether the window's encounter seems to wait for the party: it has not begun, and is no one else's fight."""
        cast = self._cast
        state = cast.window.model.session.state
        entry = cast.file.content.entry(state.id)
        is_another = entry is not None and set(entry.members).isdisjoint(cast.picks or cast.table.active)
        is_one_party = len(set(cast.picks.values())) <= 1 and (self.is_gang or not cast.picks)
        return state.clock == Clock() and is_one_party and not is_another

    def _choose_stage(self) -> None:
        self._stage_is_chosen = True

    def _offer_stages(self) -> None:
        rules = self._cast.rules
        session = self._cast.window.model.session
        library = Library(rules)
        with suppress(InputError):  # the Library tab reports it
            add_samples(library)
        labels = {"": _("none yet")}
        self._stages = {"": (None, {})}
        state = session.state
        if rules is session.rules and not state.clock.ended and (state.zones or state.fighters):
            labels["open"] = _("the open encounter, with its enemies")
            self._stages["open"] = (state, session.images)
        if rules is session.rules and state.zones:
            labels["same"] = _("the open encounter's map alone")
            self._stages["same"] = (replace(state, id="", fighters={}), session.images)
        for map_ in sorted(library.data.maps.values(), key=lambda map_: name_order(map_.name)):
            labels[f"map/{map_.id}"] = map_.name
            self._stages[f"map/{map_.id}"] = (scratch_encounter(rules, library.data, map_=map_), library.data.images)
        self.stage.offer(labels)
