"""The top of the right column: a form if one is open, else the open questions, else the selected fighter's bars."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QLayoutItem, QScrollArea, QSizePolicy, QWidget

from ui.forms.form import Form
from ui.model import Model
from ui.panels.questions import Questions
from ui.widgets.basics import column
from ui.widgets.drafts import Draft, draft_of, fill_in


class Tray(QWidget):
    def __init__(self, model: Model, resting: QWidget) -> None:
        super().__init__()
        self._model = model
        self._resting = resting
        self.questions = Questions(model)
        self.form: Form | None = None
        # What was typed into forms that gave way to others, by the form's class and subjects.
        self.drafts: dict[tuple[type[Form], tuple[str, ...]], Draft] = {}
        self._untouched: Draft = {}
        self._column = column(resting, self.questions)
        self.setLayout(self._column)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self._resting.setVisible(model.fighter is not None and not model.session.pause)
        self.questions.setVisible(model.session.pause is not None)
        model.questions_changed.connect(self._arrange_and_focus)
        model.selection_changed.connect(self._arrange)
        model.loaded.connect(self.close_form)
        model.loaded.connect(lambda: self.drafts.clear())

    def open(self, form: Form) -> None:
        self.keep_draft()
        self.close_form()
        self.form = form
        self._untouched = draft_of(form)
        fill_in(form, self.drafts.pop((type(form), form.subjects), {}))
        self._column.addWidget(form)
        form.finished.connect(lambda: self.close_form() if self.form is form else None)
        form.body.installEventFilter(self)
        form.show()
        self._arrange()
        fields = form.body.findChildren(QWidget)
        focusable = (
            widget for widget in fields if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisible()
        )
        next(focusable, form).setFocus()

    def typed(self) -> Draft:
        """Return what the GM has changed in the open form."""
        now = draft_of(self.form) if self.form else {}
        return {index: content for index, content in now.items() if content != self._untouched.get(index)}

    def keep_draft(self) -> None:
        """Remember what is typed into the open form, for when it is opened again."""
        if self.form and (typed := self.typed()):
            self.drafts[type(self.form), self.form.subjects] = typed

    def close_form(self) -> None:
        if self.form:
            form, self.form = self.form, None
            self.window().setFocus()
            form.hide()
            form.deleteLater()
            self._arrange_and_focus()

    def sizeHint(self) -> QSize:
        """Ask for the height of all that scrolls inside, while that leaves some of the column for the log."""
        shown = self.form or (self.questions if self.questions.isVisibleTo(self) else None)
        area = shown.findChild(QScrollArea) if shown else None
        content = area.widget() if area else None
        parent = self.parentWidget()
        if not (shown and area and content and parent):
            return super().sizeHint()
        layout = shown.layout()
        width = self.width() - 22
        assert layout
        items = [item for index in range(layout.count()) if (item := layout.itemAt(index)) and not item.isEmpty()]
        around = sum(_height(item, width) + layout.spacing() for item in items if item.widget() is not area)
        # Measured beside a scroll bar: once one shows, it wraps the lines further, and so keeps itself needed.
        inside = content.heightForWidth(width - area.verticalScrollBar().sizeHint().width() - 2)
        if inside <= 0:
            inside = content.sizeHint().height()
        return QSize(self.width(), min(inside + around + 24, parent.height() * 4 // 5))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Resize when a form shows more fields, since its scroll area does not pass that on."""
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return False

    def hasHeightForWidth(self) -> bool:
        return False

    def _arrange_and_focus(self) -> None:
        self._arrange()
        if self.questions.isVisibleTo(self) and not self._model.editors.storing:
            self.questions.take_focus()

    def _arrange(self) -> None:
        asking = self._model.session.pause is not None and self._model.past is None and not self.form
        if not asking and self.questions.isAncestorOf(self.window().focusWidget()):
            self.window().setFocus()
        self.questions.setVisible(asking)
        self._resting.setVisible(not asking and not self.form and self._model.fighter is not None)
        self.updateGeometry()


def _height(item: QLayoutItem, width: int) -> int:
    return item.heightForWidth(width) if item.hasHeightForWidth() else item.sizeHint().height()
