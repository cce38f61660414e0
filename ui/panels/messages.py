"""Messages with buttons: standing banners across the window, and notices that float over the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QPushButton, QWidget

from tracker.language import _
from ui.model import Model
from ui.model.fight import Notice
from ui.widgets.basics import button, clear_layout, column, label, row, with_role

Choice = tuple[str, Callable[[], object]]

_NOTICE_MS = 7000


class MessageBar(QFrame):
    def __init__(self, parent: QWidget | None = None, stacked: bool = False) -> None:
        super().__init__(parent)
        with_role(self, "strip")
        self.text = label(wrap=True)
        self._buttons = row()
        layout = column(self.text, self._buttons, margin=10) if stacked else row(self.text, self._buttons, margin=6)
        layout.setStretch(0, 1)
        self.text.setIndent(4)
        self.setLayout(layout)
        self.hide()

    def put(self, text: str, choices: Sequence[Choice] = ()) -> None:
        """Show a text with a button for each choice. An empty text hides the bar."""
        if not text and self.isHidden():
            return
        self.text.setText(text)
        clear_layout(self._buttons)
        for words, handler in choices:
            choice_button = button(words, handler)
            choice_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self._buttons.addWidget(choice_button)
            choice_button.show()
        self.setVisible(bool(text))

    def arrange(self) -> None:
        """Stack the buttons if they do not fit in a row. This is for a bar whose size is set from outside."""
        wanted = sum(child.sizeHint().width() + 8 for child in self.findChildren(QPushButton) if not child.isHidden())
        directions = QBoxLayout.Direction
        self._buttons.setDirection(directions.TopToBottom if wanted > self.width() - 20 else directions.LeftToRight)


class Banners(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.strips: dict[str, MessageBar] = {}
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()

    def put(self, key: str, text: str, choices: Sequence[Choice]) -> None:
        if text and key not in self.strips:
            self.strips[key] = MessageBar()
            self._column.addWidget(self.strips[key])
        if key in self.strips:
            self.strips[key].put(text, choices)
        self.setVisible(not all(bar.isHidden() for bar in self.strips.values()))


class Notices(QObject):
    """Two floating message bars.

    `foot`, on the map, says why something was refused. `head` says that the past is on show, and covers the idle hand.
    """

    def __init__(self, model: Model, over: QWidget, hand: QWidget) -> None:
        super().__init__(over)
        self._model = model
        self._map = over
        self._hand = hand
        self.notice: Notice | None = None
        self.foot = MessageBar(over)
        self.head = MessageBar(hand, stacked=True)
        self.past_choices: list[Choice] = [(_("Rewind to here"), model.rewind)]
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._timer.timeout.connect(self.dismiss)
        over.installEventFilter(self)
        hand.installEventFilter(self)
        model.noticed.connect(self._show_notice)
        model.log_changed.connect(self._show_past_bar)

    def go_ahead(self) -> None:
        """Overrule the refusal on show, if it can be overruled."""
        if self.notice and self.notice.anyway:
            self.notice.anyway()

    def dismiss(self) -> None:
        self._show_notice(None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place_bars()
        return False

    def _show_notice(self, notice: Notice | None) -> None:
        self.notice = notice
        self._timer.stop()
        if notice and notice.anyway:
            self.foot.put(notice.text, [(_("Play anyway · Enter"), self.go_ahead), (_("Cancel"), self.dismiss)])
        else:
            self.foot.put(notice.text if notice else "")
            self._timer.start(_NOTICE_MS + 30 * len(self.foot.text.text()))
        self._place_bars()

    def _show_past_bar(self) -> None:
        model = self._model
        text = ""
        if model.past is not None:
            text = _("You are looking at the past: round {round}.").format(round=model.state.clock.round)
        self.head.put(text, [*self.past_choices, (_("Present · Esc"), lambda: model.show_past(None))])
        self._place_bars()

    def _place_bars(self) -> None:
        self.head.setGeometry(self._hand.rect())
        self.head.arrange()
        self.head.raise_()
        bar = self.foot
        if not bar.isHidden():
            line = bar.text.fontMetrics().horizontalAdvance(bar.text.text())
            width = min(self._map.width() - 16, bar.sizeHint().width() - bar.text.sizeHint().width() + line + 24)
            height = bar.heightForWidth(width)
            bar.setGeometry((self._map.width() - width) // 2, self._map.height() - height - 8, width, height)
            bar.raise_()
