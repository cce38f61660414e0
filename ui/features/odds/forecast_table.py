"""Forecasts side by side: a column for each, and a bar for each chance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableWidget, QTableWidgetItem

from tracker.engine.state import Fighter, State, ordered
from tracker.language import _
from tracker.odds.forecast import Estimate, rivals
from tracker.odds.wording import interval_text, percent, timeout_text
from ui.widgets.basics import tooltip, with_role
from ui.widgets.painting import rounded, write
from ui.widgets.theme import Theme


@dataclass(eq=False)
class Scenario:
    """One column of the table: a state to play from, and the results so far."""

    title: str
    state: State
    estimate: Estimate = field(default_factory=Estimate)


class Cell(NamedTuple):
    """What one cell shows. `bars` are shares of the full width, each drawn over the last."""

    text: str = ""
    colour: str | QColor = "text"
    bold: bool = False
    bars: tuple[tuple[Fraction, QColor], ...] = ()
    interval: tuple[float, float] | None = None
    hint: str = ""  # its tooltip, if that is not its text


class ForecastTable(QTableWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        with_role(self, "clear")
        self.theme = theme
        self.cells: list[list[Cell]] = []
        self.setItemDelegate(_CellDelegate(self))
        self.setAccessibleName(_("Forecast"))
        self.setShowGrid(False)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(theme.px(24))

    def show_scenarios(self, scenarios: Sequence[Scenario]) -> None:
        self.cells = self._rows(scenarios) if scenarios else []
        self.setRowCount(len(self.cells))
        self.setColumnCount(len(scenarios) + 1)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        widest = max((self.theme.metrics(bold=True).horizontalAdvance(row[0].text) for row in self.cells), default=0)
        self.setColumnWidth(0, min(widest + self.theme.px(16), self.theme.px(220)))
        for row, cells in enumerate(self.cells):
            for column, cell in enumerate(cells):
                item = QTableWidgetItem(cell.text)
                item.setToolTip(tooltip(cell.hint or cell.text))
                self.setItem(row, column, item)

    def _rows(self, scenarios: Sequence[Scenario]) -> list[list[Cell]]:
        state = scenarios[0].state
        estimates = [scenario.estimate for scenario in scenarios]
        colours = {side.id: self.theme.side_colour(index) for index, side in enumerate(ordered(state.sides))}
        rows = [[Cell(_("Chance to win"), "dim", True), *(Cell(scenario.title, bold=True) for scenario in scenarios)]]
        for side in rivals(state):
            chances = (_chance_cell(estimate, estimate.wins[side.id], colours[side.id]) for estimate in estimates)
            rows.append([Cell(side.name, colours[side.id], True), *chances])
        draws = (_chance_cell(estimate, estimate.draws, self.theme.colour("fallen")) for estimate in estimates)
        rows.append([Cell(_("Draw")), *draws])
        if any(estimate.timeouts for estimate in estimates):
            late = (_chance_cell(estimate, estimate.timeouts, self.theme.colour("hazard")) for estimate in estimates)
            rows.append([Cell(_("Time-out"), hint=timeout_text()), *late])
        rows.append([Cell(_("Likely last round")), *map(_rounds_cell, estimates)])
        rows.append([Cell(_("Fights played"), "dim"), *(Cell(str(estimate.fights), "dim") for estimate in estimates)])
        rows.append([Cell(_("Risks"), "dim", True), *(Cell(_("falls / dies"), "dim") for _scenario in scenarios)])
        everyone = {id_: fighter for scenario in scenarios for id_, fighter in scenario.state.fighters.items()}
        for fighter in sorted(everyone.values(), key=lambda fighter: (state.sides[fighter.side].order, fighter.order)):
            if not fighter.fled:
                risks = (self._risks_cell(scenario, fighter) for scenario in scenarios)
                rows.append([Cell(fighter.name, colours[fighter.side]), *risks])
        return rows

    def _risks_cell(self, scenario: Scenario, fighter: Fighter) -> Cell:
        estimate = scenario.estimate
        if not estimate.fights or fighter.id not in scenario.state.fighters:
            return Cell()
        falls = estimate.share(estimate.falls[fighter.id])
        dies = estimate.share(estimate.deaths[fighter.id])
        text = f"{percent(falls)} / {percent(dies)}"
        return Cell(text, bars=((falls, self.theme.colour("hazard")), (dies, self.theme.colour("negative"))))


def _chance_cell(estimate: Estimate, count: int, colour: QColor) -> Cell:
    if not estimate.fights:
        return Cell("…", "dim")
    share = estimate.share(count)
    text = f"{percent(share)}  ({interval_text(estimate, count)})"
    return Cell(text, bold=True, bars=((share, colour),), interval=estimate.interval(count))


def _rounds_cell(estimate: Estimate) -> Cell:
    early, likely, late = map(estimate.over_by, (10, 50, 90))
    if not late:
        return Cell(_("already decided") if estimate.fights else "")
    usually = _("{round}  (8 in 10: {early}–{late})").format(round=likely, early=early, late=late)
    return Cell(str(likely) if early == late else usually)


class _CellDelegate(QStyledItemDelegate):
    def __init__(self, table: ForecastTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        theme = self._table.theme
        cell = self._table.cells[index.row()][index.column()]
        rect = option.rect.adjusted(2, 0, -theme.px(12), 0)
        bar = QRect(rect.left(), rect.bottom() - theme.px(6), rect.width(), theme.px(4))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        write(painter, theme, rect.adjusted(0, 0, 0, -theme.px(6)), cell.text, cell.colour, bold=cell.bold)
        if cell.bars:
            rounded(painter, bar, theme.colour("empty"), 2)
        for share, colour in cell.bars:
            rounded(painter, QRect(bar.x(), bar.y(), round(share * bar.width()), bar.height()), colour, 2)
        for end in cell.interval or ():
            x = bar.x() + round(end * (bar.width() - 1))
            painter.fillRect(x, bar.y() - 1, 1, bar.height() + 2, theme.colour("text"))
        painter.restore()
