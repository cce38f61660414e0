"""The Growth dialog: awards for a side, and its members' ranks. Each change applies at once, and can be undone."""

from collections.abc import Callable
from typing import cast

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QListWidget, QWidget

from tracker.engine.state import ordered
from tracker.games.forged.rewards import rewards_due
from tracker.games.forged.rules.commands import AwardRankPoints, AwardXp
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.growth import advances_due, growth_of, promotion_refusal
from tracker.games.forged.rules.growth_events import Awarded
from tracker.games.forged.rules.ladder import Growth
from tracker.games.forged.rules.state import State
from tracker.language import _, pgettext
from ui.games.forged.growth_fighter import FighterGrowth
from ui.games.forged.growth_tables import TablesEditor
from ui.model import Model
from ui.model.fight import Notice
from ui.widgets.basics import (
    Combo,
    Spin,
    button,
    clear_layout,
    column,
    label,
    row,
    scroll_area,
    tooltip,
    widget_of,
    with_role,
)
from ui.widgets.dialogs import Page

MAX_AWARD = 10**6


class Award(Spin):
    """A spin box for an amount, with the button that awards it."""

    def __init__(self, name: str, verb: str, give: Callable[[int], bool]) -> None:
        super().__init__(0, MAX_AWARD)
        self.setAccessibleName(name)
        self.setKeyboardTracking(True)
        self._give = give
        self._proposed = 0
        self.button = button(verb, self._award, "primary")
        self.button.setEnabled(False)
        self.valueChanged.connect(lambda amount: self.button.setEnabled(amount > 0))
        self.lineEdit().returnPressed.connect(self._award)

    def propose(self, amount: int) -> None:
        """Show a proposed amount. What the GM types over it stays until the proposal changes."""
        if amount != self._proposed:
            self._proposed = amount
            self.setValue(amount)

    def _award(self) -> None:
        if self.value() and self._give(self.value()):
            self.setValue(0)
            self.setFocus()
            self.selectAll()


class GrowthDialog(Page):
    def __init__(self, parent: QWidget, model: Model) -> None:
        super().__init__(parent, _("Growth"))
        self.model = model
        sides = ordered(model.state.sides)
        players = next((side for side in sides if side.players), sides[0])
        self.side = Combo({side.id: side.name for side in sides}, players.id)
        self.side.setAccessibleName(_("Side"))
        self.xp = Award(_("Experience"), _("Split"), lambda amount: self._award(AwardXp, amount))
        self.points = Award(_("Rank points"), _("Give to each"), lambda amount: self._award(AwardRankPoints, amount))
        self.members = QListWidget()
        self.members.setAccessibleName(_("Fighters"))
        self._ids: list[str] = []
        self._chosen_id = model.selection[-1] if model.selection else ""
        self._split = label(role="dim")
        self._rewards = label(role="dim", wrap=True)
        self._status = label(role="dim", wrap=True)
        self._ladder = column(spacing=3)
        self._fighter = column()
        self._undo = button(pgettext("button", "Undo"), self._undo_step)
        # Undo stops at what was here when the dialog opened, since the fight itself is out of sight.
        self._first_step = model.session.history.cursor

        self.resize_scaled(model.theme, 1170, 620)
        self._left = scroll_area(widget_of(column(self.side, self.members, self._ladder, spacing=8)))
        self._left.setFixedWidth(min(model.theme.px(245), self.width() // 3))
        self._lay_out()

        self.side.currentIndexChanged.connect(self._show_members)
        self.members.currentRowChanged.connect(self._choose)
        self.xp.valueChanged.connect(self._show_split)
        model.changed.connect(self._refresh)
        model.noticed.connect(self._show_notice)
        QShortcut(QKeySequence.StandardKey.Undo, self).activated.connect(self._undo_step)
        self._refresh()
        self.xp.setFocus()
        self.xp.selectAll()

    @property
    def state(self) -> State:
        return cast(State, self.model.state)

    def _lay_out(self) -> None:
        xp = row(label(_("Experience"), "title"), self.xp, self.xp.button)
        points = row(label(_("Rank points"), "title"), self.points, self.points.button)
        awards = column(row(xp, points, None, spacing=28), self._rewards, self._split, spacing=4)
        body = row(self._left, scroll_area(widget_of(column(self._fighter, None))), spacing=16)
        edit = button(_("Edit ranks and advances…"), self._edit)
        footer = row(edit, self._status, self._undo, self.close_button(), spacing=10)
        footer.setStretch(1, 1)
        self.lay_out(awards, body, footer, stretchy=body)

    def _award(self, kind: type[AwardXp | AwardRankPoints], amount: int) -> bool:
        return self.model.do([kind(side=self.side.value, amount=amount)])

    def _edit(self) -> None:
        TablesEditor(self, self.model).open()

    def _undo_step(self) -> None:
        if self.model.session.history.cursor > self._first_step:
            self.model.cancel_questions()
            self.model.undo()

    def _show_notice(self, notice: Notice | None) -> None:
        if notice:
            self._status.setText(notice.text)

    def _refresh(self) -> None:
        history = self.model.session.history
        steps = history.steps[self._first_step : history.cursor]
        self._undo.setEnabled(bool(steps))
        if steps and steps[-1].events:
            line = steps[-1].events[-1].line(self.model.labels)
            status = " · ".join(filter(None, (line.text, line.arithmetic)))
        elif growth_of(self.state).sample:
            status = _("The thresholds, the ranks' numbers and the advances are samples.")
        else:
            status = ""
        self._status.setText(status)
        self._show_members()

    def _show_members(self) -> None:
        growth = growth_of(self.state)
        members = [fighter for fighter in ordered(self.state.fighters) if fighter.side == self.side.value]
        self._ids = [fighter.id for fighter in members]
        self.members.blockSignals(True)
        self.members.clear()
        for member in members:
            self.members.addItem(_member_text(growth, member))
        self.members.setCurrentRow(self._ids.index(self._chosen_id) if self._chosen_id in self._ids else 0)
        self.members.blockSignals(False)
        self._propose_rewards()
        self._show_split()
        self._choose(self.members.currentRow())

    def _propose_rewards(self) -> None:
        due = rewards_due(self.model.session.history, self.side.value)
        self.xp.propose(due.xp)
        self.points.propose(due.rank_points)
        text = _("Rewards for the defeated ({count}): experience {xp} · rank points {points}")
        self._rewards.setText(text.format(count=len(due.defeated), xp=due.xp, points=due.rank_points))
        shares = (f"{enemy.name}: {enemy.sheet.reward_xp} · {enemy.sheet.reward_rank_points}" for enemy in due.defeated)
        self._rewards.setToolTip(tooltip(*shares))
        self._rewards.setVisible(bool(due.xp or due.rank_points))

    def _show_split(self) -> None:
        side = self.side.value
        state = self.state
        award = Awarded(
            side=side, amount=self.xp.value(), carried=state.gang(side).xp_left, members=len(state.living(side))
        )
        if not award.members:
            self._split.setText(_("Nobody on this side is alive to share it."))
        elif award.amount or award.carried:
            self._split.setText(award.arithmetic)
        else:
            self._split.setText(_("Type what the side has earned. Experience is split among the living."))

    def _choose(self, index: int) -> None:
        self._chosen_id = self._ids[index] if index >= 0 else ""
        fighter = self.state.fighters.get(self._chosen_id)
        clear_layout(self._fighter)
        if fighter:
            self._fighter.addWidget(FighterGrowth(self.model, fighter, self.width() - self._left.width()))
        self._show_ladder(fighter)

    def _show_ladder(self, fighter: Fighter | None) -> None:
        growth = growth_of(self.state)
        clear_layout(self._ladder)
        title = _("Ladder (sample)") if growth.sample else _("Ladder")
        self._ladder.addLayout(row(label(title, "title"), None, label(_("rank points"), "dim")))
        for rank in reversed(growth.ladder):
            held = fighter is not None and growth.rank(fighter.sheet.rank) == rank
            name = label(f"{rank.name}  ◀" if held else rank.name, "warn" if held else "")
            rung = with_role(QFrame(), "strip" if held else "")
            rung.setLayout(row(name, None, label(str(rank.points), "dim"), margin=4))
            self._ladder.addWidget(rung)
            if rank.id == growth.mind:
                self._ladder.addLayout(row(_divider(), label(_("line of consciousness"), "dim"), _divider()))


def _member_text(growth: Growth, fighter: Fighter) -> str:
    """Return a fighter's text in the list of members: who it is, and what it has earned."""
    above = growth.above(fighter.sheet.rank)
    earned = []
    if advances_due(growth, fighter):
        earned.append(_("advance due"))
    if above and not promotion_refusal(fighter, above):
        earned.append(_("promotion due"))
    if fighter.state == "dead":
        note = _("dead")
    elif earned:
        note = "★ " + ", ".join(earned)
    else:
        note = _("experience {xp} · rank points {points}").format(xp=fighter.sheet.xp, points=fighter.sheet.rank_points)
    return f"{fighter.name} · {growth.rank(fighter.sheet.rank).name}\n{note}"


def _divider() -> QFrame:
    return with_role(QFrame(frameShape=QFrame.Shape.HLine), "dim")
