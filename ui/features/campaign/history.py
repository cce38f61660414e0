"""A character's history across fights and nights, which leads to any moment of a fight."""

from collections.abc import Callable
from functools import partial
from textwrap import fill

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.campaign.cast import cast_of
from tracker.campaign.changes import Happening, history_of
from tracker.campaign.data import Entry
from tracker.campaign.fights import with_answers
from tracker.campaign.file import CampaignFile
from tracker.campaign.moments import Moment, moments_of, played
from tracker.campaign.preview import Question, questions_about
from tracker.errors import InputError
from tracker.language import N_, _
from ui.features.campaign.members import title_of
from ui.features.campaign.open_fights import open_fight
from ui.shell.window import Window
from ui.widgets.basics import Combo, label, row, tooltip
from ui.widgets.dialogs import Page

_KINDS = {"edit": N_("Edited"), "import": N_("Imported"), "time": N_("Time Passes"), "certificates": N_("Certificates")}
_WHEN, _WHAT, _CHANGES = range(3)
_LETTERS_A_LINE = 54
_LINK = Qt.ItemDataRole.UserRole  # an item's place in the list of fights, or of moments


def open_history(
    parent: QWidget,
    window: Window,
    file: CampaignFile,
    member: str,
    changed: Callable[[], object] = lambda: None,
    leaving: Callable[[], object] = lambda: None,
) -> None:
    """Show a member's history. `changed` runs after an answer is changed, and `leaving` before a fight is shown."""
    HistoryDialog(parent, window, file, member, changed, leaving).open()


class HistoryDialog(Page):
    def __init__(
        self,
        parent: QWidget,
        window: Window,
        file: CampaignFile,
        member: str,
        changed: Callable[[], object],
        leaving: Callable[[], object],
    ) -> None:
        name = cast_of(file.rules, file.content).state.name_of(member)
        super().__init__(parent, _("History: {name}").format(name=name))
        self._window = window
        self._theme = window.model.theme
        self._file = file
        self._member = member
        self._changed = changed
        self._leaving = leaving
        self._fights: list[Entry] = []
        self._moments: list[tuple[Entry, Moment]] = []
        self.tree = QTreeWidget()
        self.tree.setAccessibleName(self.windowTitle())
        self.tree.setHeaderLabels([_("When"), _("What happened"), _("What changed")])
        self.tree.setStyleSheet(f"QTreeView::item {{ border-bottom: 1px solid {self._theme.hex('raised')}; }}")
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        header = self.tree.header()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(_WHEN, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.itemExpanded.connect(self._list_moments)
        self.tree.itemClicked.connect(self._follow)
        self.tree.itemActivated.connect(self._follow_moment)
        self._fault = label(role="bad", wrap=True)
        hint = label(_("Click a fight to list its moments, and a moment to see the fight as it stood then."), "dim")
        bottom = row(hint, self._fault, self.close_button(), spacing=14)
        bottom.setStretch(1, 1)
        self.lay_out(label(name, "title"), self.tree, bottom, stretchy=self.tree)
        self._list()
        self.resize_scaled(self._theme, 1060, 620)

    def _list(self) -> None:
        self.tree.clear()
        campaign = self._file.content
        questions = questions_about(self._file.rules, campaign, self._member)
        rows = {one.entry.id: _changes_of(one) for one in history_of(self._file.rules, campaign, self._member)}
        rows |= {fight.id: _("not finished") for fight in campaign.open_fights if self._member in fight.members}
        nights: dict[int, QTreeWidgetItem] = {}
        for entry in sorted(campaign.entries, key=lambda entry: entry.night):
            if entry.id not in rows and entry.id not in questions:
                continue
            if entry.night not in nights:
                heading = QTreeWidgetItem(self.tree, [_("Night {number}").format(number=entry.night)])
                heading.setFont(_WHEN, self._theme.font(bold=True))
                nights[entry.night] = heading
            self._add_entry(nights[entry.night], entry, rows.get(entry.id, _("unchanged")))
            for question in questions.get(entry.id, ()):
                self._add_question(nights[entry.night], question)
        for heading in nights.values():
            heading.setExpanded(True)
        self.tree.scrollToBottom()

    def _add_entry(self, night: QTreeWidgetItem, entry: Entry, changes: str) -> None:
        title = title_of(entry) if entry.kind == "fight" else entry.title or _(_KINDS[entry.kind])
        item = _row(night, entry.at[:16].replace("T", " "), title, changes)
        if entry.kind == "fight":
            item.setFont(_WHAT, self._theme.font(bold=True))
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            item.setData(_WHEN, _LINK, len(self._fights))
            self._fights.append(entry)

    def _add_question(self, night: QTreeWidgetItem, question: Question) -> None:
        item = _row(night, "", question.text)
        item.setForeground(_WHAT, self._theme.colour("warn"))
        choices = {"earlier": question.earlier, "own": question.own}
        if question.answer is None:
            answer = Combo({"": _("not decided"), **choices})
        else:
            answer = Combo(choices, "own" if question.answer else "earlier")
        answer.setAccessibleName(question.text)
        answer.activated.connect(lambda: self._answer(question, answer.value))
        self.tree.setItemWidget(item, _CHANGES, answer)

    def _answer(self, question: Question, choice: str) -> None:
        if not choice:
            return
        try:
            self._file.change(partial(with_answers, self._file.rules, answers={question.key: choice == "own"}))
        except InputError as error:
            self._fault.setText(str(error))
        self._list()
        self._changed()

    def _list_moments(self, item: QTreeWidgetItem) -> None:
        if item.data(_WHEN, _LINK) is None or item.childCount():
            return
        fight = self._fights[item.data(_WHEN, _LINK)]
        session = self._window.model.session
        if session.state.id != fight.id:
            found = played(fight)
            if found is None:
                _row(item, "", _gone(fight)).setForeground(_WHAT, self._theme.colour("warn"))
                return
            session = found
        for moment in moments_of(session, self._file.content, self._member):
            self._add_moment(item, fight, moment)
        if not item.childCount():
            _row(item, "", _("Nothing in this fight touched this character."))

    def _add_moment(self, parent: QTreeWidgetItem, fight: Entry, moment: Moment) -> None:
        round_ = _("Round {round}").format(round=moment.round) if moment.round else ""
        when = " · ".join(filter(None, (moment.at[11:19], round_)))
        what = "\n".join(line.text for line in moment.lines) or moment.title
        item = _row(parent, when, what, "\n".join(map(str, moment.changes)))
        item.setForeground(_WHEN, self._theme.colour("accent"))
        item.setToolTip(_WHAT, tooltip(*(line.arithmetic for line in moment.lines)))
        item.setData(_WHAT, _LINK, len(self._moments))
        self._moments.append((fight, moment))

    def _follow(self, item: QTreeWidgetItem) -> None:
        if item.data(_WHEN, _LINK) is not None:
            item.setExpanded(not item.isExpanded())
        self._follow_moment(item)

    def _follow_moment(self, item: QTreeWidgetItem) -> None:
        """Show a moment in the main window. The fight that was open is kept, as when any other is opened."""
        if item.data(_WHAT, _LINK) is None or not self.isVisible():
            return
        fight, moment = self._moments[item.data(_WHAT, _LINK)]
        model = self._window.model
        try:
            open_fight(self._window, replace(fight, open=True))  # as if open, so that its unsaved play comes too
        except InputError:
            self._fault.setText(_gone(fight))
            return
        self.reject()
        self._leaving()
        if model.session.state.id == fight.id:  # or else a banner says why it did not open
            model.show_past(min(moment.steps, len(model.session.history.effective)))
            model.select([moment.fighter])


def _row(parent: QTreeWidgetItem, *cells: str) -> QTreeWidgetItem:
    """Add a row with its long lines broken, which a tree does not do for itself."""
    texts = ["\n".join(fill(line, _LETTERS_A_LINE) for line in cell.splitlines()) for cell in cells]
    return QTreeWidgetItem(parent, texts)


def _changes_of(happening: Happening) -> str:
    lines = [_("joins the cast")] if happening.new else []
    lines += map(str, happening.changes)
    if unpaid := happening.entry.unpaid.get(happening.fighter.id):
        lines.append(_("{count} blood short").format(count=unpaid))
    return "\n".join(lines) or _("unchanged")


def _gone(fight: Entry) -> str:
    text = _("The file and the backups of “{title}” are gone from this computer, so only its result is known.")
    return text.format(title=title_of(fight))
