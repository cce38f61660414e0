"""Every value of the selected fighter. Each edit is a command, so it is logged and can be undone."""

from collections.abc import Collection, Iterable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.engine.edits import SetValue, value_at
from tracker.engine.state import Fighter, ordered
from tracker.engine.transaction import HABIT
from tracker.engine.views import Field
from tracker.language import _
from tracker.wording.conditions import tag_entry
from ui.forms.conditions import removal
from ui.forms.game_widgets import widgets_of
from ui.forms.values import ValueEditor
from ui.model import Model
from ui.panels.sheet_texts import SheetTexts
from ui.widgets.basics import Spin, TypingFrame, button, clear_layout, column, label, row, scroll_area, widget_of
from ui.widgets.fields import Lines, LongText, TextField, finish_typing

_JOURNAL_MS = 700  # the longest that typed notes wait to be stored


class Sheet(TypingFrame):
    def __init__(self, model: Model, without: Collection[str] = ()) -> None:
        """Make the sheet, leaving out the fields named in `without`."""
        super().__init__()
        self._model = model
        self._without = without
        self.editors: dict[str, ValueEditor] = {}
        self._game = ""
        self._shown: Fighter | None = None
        self._shown_ids: tuple[str, ...] = ()
        self._several_warning = label(role="warn", wrap=True)
        self._body = column(margin=4)
        self._tags = Lines(spacing=0)
        self._content = widget_of(self._body)
        self._placeholder = label(_("Select a fighter to see its sheet."), "dim", wrap=True)
        area = scroll_area(widget_of(column(self._placeholder, self._several_warning, self._content, None)))
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setLayout(column(area))
        self.notes = LongText("", "")
        self._texts = SheetTexts(model)
        self._journal_timer = QTimer(self, singleShot=True, interval=_JOURNAL_MS)
        self._journal_timer.timeout.connect(self._journal_notes)
        model.editors.flushing.connect(self._flush)
        model.editors.refused_changed.connect(self._refresh)
        model.changed.connect(self._refresh)
        model.selection_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _flush(self) -> None:
        finish_typing(self)

    def _set(self, path: str, value: object) -> None:
        """Set a field of the fighters whose values are on show, who may no longer be the selected ones."""
        fighters = self._model.state.fighters
        differing = [id_ for id_ in self._shown_ids if id_ in fighters and value_at(fighters[id_], path) != value]
        if differing:
            edits = [SetValue(subject=id_, field=path, value=value) for id_ in differing]
            widgets_of(self._model.rules).edit_sheets(self._model, edits)
        self._refresh()

    def _set_text(self, path: str, field: TextField, text: str) -> None:
        """Store a field's text. A field also reports when the focus only passes through it."""
        if self._shown and self._model.editable:
            for_all = path != "name" and text != value_at(self._shown, path)
            others = self._shown_ids if for_all else ()
            self._texts.store(self._shown.id, path, text, field, others=others)
        self._refresh()

    def _start_journalling(self, modified: bool) -> None:
        if modified:
            self._journal_timer.start()

    def _journal_notes(self) -> None:
        if self._model.aiming.draft:
            self._journal_timer.start()  # a change now would put the card back
        else:
            self._store_notes(finished=False)

    def _store_notes(self, finished: bool = True) -> None:
        document = self.notes.document()
        if document.isModified() and self._shown:
            # It stays modified meanwhile, so that no refresh writes over it.
            self._texts.store(self._shown.id, "notes", self.notes.text(), self.notes, finished)
            document.setModified(False)
        elif finished:
            self._texts.finish()

    def _build(self) -> None:
        model = self._model
        self._game = model.rules.id
        self._shown = None  # the old game's fields report as they lose the focus
        clear_layout(self._body)
        first = [model.rules.fields[path] for path in ("name", "side")]
        last = [model.rules.fields[path] for path in ("fled", "hidden")]
        self.editors = {}
        own = [field for field in model.rules.fighter_fields if field.path not in self._without]
        habit = [HABIT] if "odds" in model.rules.adapters else []
        grid = self._grid([*first, *(field for field in own if not field.rare), *habit, *last])
        self.setFocusProxy(self.editors[own[0].path])
        self._tags = Lines(spacing=0)
        self.notes = LongText("", _("Notes"))
        self.notes.setFixedHeight(model.theme.px(64))
        self.notes.flushed.connect(self._store_notes)
        self.notes.modificationChanged.connect(self._start_journalling)
        make_part = widgets_of(model.rules).sheet
        own_part = [make_part(model)] if make_part else []
        foot = self._grid([field for field in own if field.rare])
        self._body.addLayout(column(grid, self._tags, *own_part, foot, self.notes))

    def _grid(self, fields: Iterable[Field]) -> QGridLayout:
        """Make the editors of these fields, in two columns."""
        model = self._model
        blank_fighter = model.rules.new_fighter("", "", "")
        grid = QGridLayout()
        grid.setSpacing(5)
        cell = 0  # counted along the rows
        for field in fields:
            if field.path in self._without:
                continue
            editor = self.editors[field.path] = ValueEditor(
                field, value_at(blank_fighter, field.path), choose=field.path == "side"
            )
            if isinstance(editor.input, TextField):
                editor.edited.connect(partial(self._set_text, field.path, editor.input))
            else:
                editor.edited.connect(partial(self._set, field.path))
            wide = editor.is_flag or field is HABIT or (model.theme.large and not isinstance(editor.input, Spin))
            if wide and cell % 2:
                cell += 1  # start a new row
            span = 2 if wide else 1
            grid.addWidget(self._with_label(field, editor), cell // 2, cell % 2, 1, span)
            cell += span
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        return grid

    def _with_label(self, field: Field, editor: ValueEditor) -> QWidget:
        if editor.is_flag:
            return editor
        return widget_of(column(label(_(field.label), "dim", wrap=True), editor, spacing=1))

    def _refresh(self) -> None:
        model, fighter = self._model, self._model.fighter
        if not self.isVisible():
            return
        if self._game != model.rules.id:
            self._build()
        self._placeholder.setVisible(fighter is None)
        self._content.setVisible(fighter is not None)
        self._content.setEnabled(model.editable)
        before = self._shown
        self._shown = fighter
        self._shown_ids = model.selection
        self._several_warning.setText(
            _("A change goes to all the selected: {count}.").format(count=len(self._shown_ids))
        )
        self._several_warning.setVisible(len(self._shown_ids) > 1)
        if fighter is None:
            return
        if "side" in self.editors:
            self.editors["side"].offer({side.id: side.name for side in ordered(model.state.sides)})
        for path, editor in self.editors.items():
            is_text = isinstance(editor.input, TextField)
            editor.put(self._texts.shown(fighter, path) if is_text else value_at(fighter, path))
        notes = self._texts.shown(fighter, "notes")
        if not self.notes.document().isModified() and self.notes.text() != notes:
            self.notes.setPlainText(notes)
        if before is None or (before.id, before.tags) != (fighter.id, fighter.tags):
            self._list_tags(fighter)

    def _list_tags(self, fighter: Fighter) -> None:
        model = self._model
        with self._tags.refilled() as lines:
            for tag in fighter.tags:
                off = removal(fighter.id, tag)
                remove = button("×", partial(model.do, [off]), "small", _("Remove {name}").format(name=tag.text))
                lines.addLayout(row(label(tag_entry(model.state, tag).title, wrap=True), None, remove))
