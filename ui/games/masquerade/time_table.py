"""The table in Time Passes: a row for each member, with their choices and what those cost."""

from collections.abc import Callable
from textwrap import fill
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from tracker.campaign.nights import absence_of
from tracker.engine.records import MAX_STAT
from tracker.games.masquerade.cast_time import CastTime
from tracker.games.masquerade.game import MASQUERADE
from tracker.games.masquerade.rules.aftermath import HEAVY_WOUNDS_A_SLEEP
from tracker.games.masquerade.rules.downtime import uses_blood
from tracker.games.masquerade.rules.events import cost_text
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, Fighter
from tracker.games.masquerade.rules.terms import days_text
from tracker.language import N_, _
from ui.widgets.basics import Spin, tooltip
from ui.widgets.theme import Theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

# Each column's heading and width. Those named after a field of a plan hold the GM's choices.
COLUMNS = {
    "name": (N_("Character"), 160),
    "feeding": (N_("Feeding"), 70),
    "light": (N_("Light wounds"), 90),
    "medium": (N_("Medium wounds"), 90),
    "heavy": (N_("Heavy wounds"), 90),
    "torpor": (N_("Days of torpor"), 70),
    "health": (N_("Health"), 70),
    "blood": (N_("Blood"), 100),
    "result": (N_("Costs and notes"), 0),
}
_HINTS = {
    "feeding": N_("Type the blood gained before the time passes."),
    "light": N_("All light wounds heal for 1 blood."),
    "medium": N_("Type how many to heal. Each costs 1 blood and 5 minutes."),
    "heavy": N_("Type how many to heal a day: one for 1 blood, or two for 6 blood and 1 Willpower."),
    "torpor": N_("Type the days that are left."),
}
_HEADING_LETTERS = 10  # to a line
_TICKED = ("light", "medium", "heavy")
_KEYS = list(COLUMNS)
_ROOT = QModelIndex()


class TimeTable(QTableView):
    """`changed` is called after each choice."""

    def __init__(self, theme: Theme, time: CastTime, changed: Callable[[], object]) -> None:
        super().__init__()
        self._rows = _Rows(self, theme, time)
        self._rows.dataChanged.connect(lambda: changed())
        self.setModel(self._rows)
        self.setItemDelegate(_Numbers(self))
        self.setAccessibleName(_("Time Passes"))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.px(25))
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        for number, (_heading, width) in enumerate(COLUMNS.values()):
            header.resizeSection(number, max(theme.px(width), header.sectionSizeHint(number)))
        header.setSectionResizeMode(len(COLUMNS) - 1, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._edit_number)

    def show_members(self, members: list[Fighter]) -> None:
        self._rows.beginResetModel()
        self._rows.members = members
        self._rows.endResetModel()
        time = self._rows.time
        self.setColumnHidden(_KEYS.index("torpor"), not any("torpor" in time.offers(one) for one in time.members))

    def cell(self, member: str, column: str) -> QModelIndex:
        return self._rows.index([one.id for one in self._rows.members].index(member), _KEYS.index(column))

    def finish_typing(self) -> None:
        if isinstance(editor := self.indexWidget(self.currentIndex()), Spin):
            editor.finish()
            self.commitData(editor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep the Enter that ends a number from also letting the time pass."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() == QTableView.State.EditingState:
            return
        super().keyPressEvent(event)

    def _edit_number(self, index: QModelIndex) -> None:
        if _KEYS[index.column()] not in _TICKED and index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(index)


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QWidget, theme: Theme, time: CastTime) -> None:
        super().__init__(parent)
        self._theme = theme
        self.time = time
        self.members: list[Fighter] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.members)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole:
            heading, width = COLUMNS[_KEYS[section]]
            return fill(_(heading), _HEADING_LETTERS, break_long_words=False) if width else _(heading)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        key = _KEYS[index.column()]
        if index.isValid() and key in self.time.offers(self.members[index.row()]):
            if key in _TICKED:
                flags |= Qt.ItemFlag.ItemIsUserCheckable
            if key != "light":
                flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        member, key = self.members[index.row()], _KEYS[index.column()]
        if role == Role.DisplayRole:
            return self._text(member, key)
        if role == Role.ForegroundRole:
            return self._theme.colour(self._colour(member, key))
        if key not in self.time.offers(member):
            return tooltip(self._text(member, key)) if role == Role.ToolTipRole else None
        value = getattr(self.time.plan(member), key)
        if role == Role.CheckStateRole and key in _TICKED:
            return Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            return tooltip(_(_HINTS[key]))
        if role == Role.UserRole:
            return _most(member, key)
        return value if role == Role.EditRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        member, key = self.members[index.row()], _KEYS[index.column()]
        if role == Role.CheckStateRole:
            usual = member.wounds.medium if key == "medium" else 1
            value = usual if Qt.CheckState(value) == Qt.CheckState.Checked else 0
        self.time.choose(member.id, key, value)
        self.dataChanged.emit(self.index(index.row(), 0), self.index(index.row(), len(COLUMNS) - 1))
        return True

    def _text(self, member: Fighter, key: str) -> str:
        outcome, plan = self.time.outcome(member), self.time.plan(member)
        after = outcome.fighter
        offered = key in self.time.offers(member)
        match key:
            case "name":
                return member.name
            case "feeding" if offered:
                return f"+{outcome.fed}" if plan.feeding else "+…"
            case "light" | "medium" | "heavy" if member.wounds.of(key):
                return _from_to(member.wounds.of(key), after.wounds.of(key))
            case "torpor" if offered:
                return _from_to(plan.torpor, after.torpor_days) if plan.torpor else "?"
            case "health":
                return _from_to(member.health, after.health)
            case "blood" if uses_blood(member):
                most = "" if member.sheet.max_blood is None else f" / {member.sheet.max_blood}"
                return _from_to(member.blood, after.blood) + most
            case "result":
                return "; ".join(self._notes(member))
        return ""

    def _notes(self, member: Fighter) -> list[str]:
        time = self.time
        outcome = time.outcome(member)
        after = outcome.fighter
        notes = []
        if outcome.unpaid:
            notes.append(_("{count} blood short").format(count=outcome.unpaid))
        if member.id in time.fighting:
            notes.append(_("in the open fight “{title}”").format(title=time.fighting[member.id]))
        if after.health and not member.health:
            notes.append(_("wakes after {days}").format(days=days_text(time.plan(member).torpor)))
        notes.append(absence_of(MASQUERADE, time.state, after, time.campaign.night + time.span.days))
        if cost := cost_text(outcome.healing, member.willpower - after.willpower, 0):
            notes.append(_("healing: {cost}").format(cost=cost))
        if outcome.paid:
            notes.append(_("rising: {cost}").format(cost=cost_text(outcome.paid, 0, 0)))
        if outcome.stinted:
            notes.append(_("too little blood to heal more"))
        if outcome.fed < time.plan(member).feeding:
            notes.append(_("can hold no more blood"))
        if member.wounds.total and not uses_blood(member):
            notes.append(_("a mortal cannot heal with blood"))
        return list(filter(None, notes))

    def _colour(self, member: Fighter, key: str) -> str:
        if key in ("blood", "result") and self.time.outcome(member).unpaid:
            return "bad"
        if key == "torpor" and not self.time.plan(member).torpor:
            return "warn"
        if key == "feeding":
            return "text" if self.time.plan(member).feeding else "dim"
        return "text" if key in ("name", "result") or "→" in self._text(member, key) else "dim"


class _Numbers(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = Spin(0, index.data(Role.UserRole))
        editor.setParent(parent)
        editor.setAccessibleName(_(COLUMNS[_KEYS[index.column()]][0]))
        return editor


def _most(member: Fighter, key: str) -> int:
    limits = {"medium": member.wounds.medium, "heavy": HEAVY_WOUNDS_A_SLEEP, "torpor": MAX_TORPOR_DAYS}
    return limits.get(key, MAX_STAT)


def _from_to(before: int, after: int) -> str:
    return str(before) if before == after else f"{before} → {after}"
