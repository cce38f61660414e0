"""The campaign's certificates beside the cast. One is handed over by a drag onto a character's row."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.campaign.certificates import Certificate, hand_over_all
from tracker.campaign.data import GONE
from tracker.importing.cast_table import ammunition_of
from tracker.language import _
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.cast_view import CastView
from ui.features.campaign.certificate_forms import HandOverDialog, IssueDialog, hand_over
from ui.widgets.basics import button, column, label, row, tooltip
from ui.widgets.file_dialogs import export
from ui.widgets.keys import is_pressed, with_key_names

_ID = Qt.ItemDataRole.UserRole
_EDGE = 20  # a drag just over or under the table scrolls it


class CertificateTree(QTreeWidget):
    """The list itself. It follows the mouse in a drag, as the fight's cards do."""

    def __init__(self, cast: CastModel, view: CastView) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self._cast = cast
        self._view = view
        self._pressed: QPoint | None = None
        self._ghost = label(role="strip")
        self._ghost.setParent(self)
        self._ghost.setMargin(4)
        self._ghost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._ghost.hide()
        self.setAccessibleName(_("Certificates"))
        self.setHeaderLabels(["№", _("Certificate"), _("Holder")])
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        self.header().setMaximumSectionSize(cast.theme.px(150))
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.itemDoubleClicked.connect(self.hand_over)

    @property
    def selected(self) -> list[str]:
        return [item.data(0, _ID) for item in self.selectedItems()]

    def hand_over(self) -> None:
        if self.selected:
            HandOverDialog(self, self._cast, self.selected).open()

    def withdraw(self) -> None:
        cast = self._cast
        if cards := self.selected:
            done = _("Withdrawn: {names}").format(names=self._titles())
            cast.change(lambda campaign: hand_over_all(cast.rules, campaign, cards, GONE), done)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_pressed(event, "Del"):
            self.withdraw()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self.hand_over()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        is_on_one = event.button() == Qt.MouseButton.LeftButton and self.itemAt(event.position().toPoint())
        self._pressed = event.globalPosition().toPoint() if is_on_one else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        where = event.globalPosition().toPoint()
        if self._pressed is None or not self.selected:
            return
        if self._ghost.isHidden() and (where - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            self._ghost.setParent(self.window())
            self._ghost.setText(self._titles())
            self._ghost.adjustSize()
            self._ghost.show()
        if not self._ghost.isHidden():
            self._ghost.move(self.window().mapFromGlobal(where) + QPoint(12, 12))
            self._scroll_table(where)
            self._view.mark_receiver(self._view.member_at(where))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragged = not self._ghost.isHidden()
        self._pressed = None
        self._ghost.hide()
        self._view.mark_receiver("")
        if not was_dragged:
            super().mouseReleaseEvent(event)
        elif receiver := self._view.member_at(event.globalPosition().toPoint()):
            self._cast.attempt(partial(hand_over, self._cast, self.selected, receiver))

    def _scroll_table(self, where: QPoint) -> None:
        viewport, bar = self._view.viewport(), self._view.verticalScrollBar()
        point = viewport.mapFromGlobal(where)
        if 0 <= point.x() < viewport.width():
            is_above = -_EDGE < point.y() < 0
            is_below = 0 < point.y() - viewport.height() < _EDGE
            bar.setValue(bar.value() + is_below - is_above)

    def _titles(self) -> str:
        return ", ".join(self._cast.table.state.cards[id_].title for id_ in self.selected)


class CertificateList(QWidget):
    def __init__(self, cast: CastModel, view: CastView) -> None:
        super().__init__()
        self._cast = cast
        self._view = view
        self.tree = CertificateTree(cast, view)
        issue = button(_("Issue…"), self.issue)
        issue.setToolTip(tooltip(with_key_names("Ctrl+N")))
        self._print = button(_("PDF…"), self._export)
        self._print.setToolTip(tooltip(_("Prints the selected certificates, or else all of them.")))
        self._give = button(_("Hand over…"), self.tree.hand_over)
        self._withdraw = button(_("Withdraw"), self.tree.withdraw)
        hint = label(_("Drag one onto a character to hand it over."), "dim", wrap=True)
        self.setLayout(column(self.tree, hint, row(issue, self._give), row(self._print, self._withdraw)))
        self.tree.itemSelectionChanged.connect(self._enable)
        cast.changed.connect(self._show)
        self._show()

    def issue(self) -> None:
        IssueDialog(self, self._cast, self._view.current if self._view.selected else "").open()

    def hand_over(self) -> None:
        """Hand over those selected in the list or, from the table, all that the selected members hold."""
        held = [one.card.id for id_ in self._view.selected for one in self._cast.table.held_by(id_)]
        if self.tree.hasFocus():
            self.tree.hand_over()
        elif held:
            HandOverDialog(self, self._cast, held).open()

    def _show(self) -> None:
        selected = self.tree.selected
        scrolled = self.tree.verticalScrollBar().value()
        self.tree.clear()
        for certificate in self._cast.table.certificates:
            name = f"{certificate.card.name} {ammunition_of(certificate)}".strip()
            texts = [certificate.number, name, self._whereabouts(certificate)]
            item = QTreeWidgetItem(self.tree, texts)
            item.setData(0, _ID, certificate.card.id)
            for section in range(len(texts)):
                item.setToolTip(section, tooltip(" · ".join(texts)))
            if certificate.card.id in selected:
                self.tree.setCurrentItem(item)
        self.tree.verticalScrollBar().setValue(scrolled)
        self._enable()

    def _whereabouts(self, certificate: Certificate) -> str:
        if certificate.holder:
            return certificate.holder.name
        if outsider := self._cast.table.cast.holdings[certificate.card.id].outsider:
            return _("taken by {name}, who is not in the cast").format(name=outsider)
        return _("at the desk")

    def _enable(self) -> None:
        self._print.setEnabled(bool(self._cast.table.certificates))
        for needs_one in (self._give, self._withdraw):
            needs_one.setEnabled(bool(self.tree.selectedItems()))

    def _export(self) -> None:
        from ui.features.printing.certificates import certificates_in, certificates_pdf

        cast = self._cast
        state = cast.table.state
        holdings = cast.table.cast.holdings
        wanted = self.tree.selected or holdings
        chosen = [
            one._replace(fired=holdings[one.card.id].used)
            for one in certificates_in(cast.rules, state)
            if one.card.id in wanted
        ]
        title = _("Certificates")
        content = partial(certificates_pdf, cast.rules, chosen, state.cards, title)
        export(self, _("Save Cards to Print"), "PDF (*.pdf)", f"{title}.pdf", content, cast.tell, cast.warn)
