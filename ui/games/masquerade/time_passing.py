"""Time Passes: a rest or some days for a campaign's whole cast, with every cost shown first."""

from collections.abc import Callable
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.campaign.data import Campaign
from tracker.campaign.file import CampaignFile
from tracker.engine.names import caseless
from tracker.engine.records import MAX_STAT
from tracker.errors import InputError
from tracker.games.masquerade.cast_time import CastTime, Span
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, Fighter
from tracker.language import _
from ui.games.masquerade.span_picker import SpanPicker
from ui.games.masquerade.time_table import TimeTable
from ui.widgets.basics import Spin, button, column, label, row, tooltip, widget_of
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import text_field
from ui.widgets.theme import Theme

_MOST_NAMES = 6


class TimeDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, file: CampaignFile, done: Callable[[], object]) -> None:
        file.refresh()
        self._file = file
        self._done = done
        self.time = CastTime(file.content)
        self._calendar = label(role="title")
        self.span = SpanPicker("days", self._replan)
        self.price = Spin(0, MAX_STAT, file.content.night_price)
        self.price.setAccessibleName(_("Blood a night"))
        self.price.setToolTip(tooltip(_("Each vampire pays this on rising. Those in torpor pay nothing.")))
        self.price.setKeyboardTracking(True)
        self._pricing = widget_of(row(label(_("Blood a night"), "dim"), self.price))
        self.search = text_field(hint=_("Search"))
        self.search.setAccessibleName(_("Search"))
        self.only_hurt = QCheckBox(_("Only the wounded and the hungry"))
        self.table = TimeTable(theme, self.time, self._sum_up)
        self._open = label(role="warn", wrap=True)
        self._hungry = label(role="bad", wrap=True)
        self._undecided = label(role="warn", wrap=True)
        self.roll = button(_("Roll 1d20 for each"), self._roll)
        self._total = label(role="dim", wrap=True)
        torpor = row(self._undecided, self.roll)
        torpor.setStretch(0, 1)
        body = column(
            row(self._calendar, None, self.span, self._pricing, spacing=14),
            row(self.search, self.only_hurt, None, spacing=14),
            self.table,
            self._total,
            self._hungry,
            self._open,
            torpor,
        )
        body.setStretch(2, 1)
        super().__init__(parent, _("Time Passes"), body, self._pass, _("Let it pass"))
        self.price.valueChanged.connect(self._replan)
        self.search.textChanged.connect(self._list)
        self.only_hurt.toggled.connect(self._list)
        self._replan()
        self.resize_scaled(theme, 1180, 660)
        self.table.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Take Enter in the search to the table, so that it does not let the time pass."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.search.hasFocus():
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def _replan(self) -> None:
        days = self.span.days
        self.time.span = Span(days, self.span.minutes, self.price.value() if days else 0)
        self._pricing.setVisible(bool(days))
        night = self.time.campaign.night
        text = _("Night {number} → night {next}") if days else _("Night {number}")
        self._calendar.setText(text.format(number=night, next=night + days))
        self._list()
        self._sum_up()

    def _list(self) -> None:
        """List the members who match: first those who need a choice, then the rest."""
        words = caseless(self.search.text()).split()

        def matches(member: Fighter) -> bool:
            text = caseless(" ".join((member.name, *member.columns.values())))
            return all(word in text for word in words)

        def is_well(member: Fighter) -> bool:
            return not (member.wounds.total or self.time.outcome(member).unpaid)

        members = sorted(filter(matches, self.time.members), key=is_well)
        self.table.show_members([one for one in members if not (self.only_hurt.isChecked() and is_well(one))])

    def _sum_up(self) -> None:
        time = self.time
        outcomes = [(member, time.outcome(member)) for member in time.members]
        total = _("Characters: {count}. Blood for healing: {healing}. Blood for rising: {paid}.")
        self._total.setText(
            total.format(
                count=len(outcomes),
                healing=sum(outcome.healing for _member, outcome in outcomes),
                paid=sum(outcome.paid for _member, outcome in outcomes),
            )
        )
        hungry = [member.name for member, outcome in outcomes if outcome.unpaid]
        undecided = [member.name for member in time.undecided()]
        fights = [fight.title or _("Untitled") for fight in time.campaign.open_fights if fight.members]
        still_open = _(
            "Not written back yet: {names}. Those in these fights neither feed nor heal here, though days pass for "
            "them too. What a fight does to them is added when it ends."
        )
        for line, text, names in (
            (self._hungry, _("Cannot pay for rising, and will be left with no blood: {names}"), hungry),
            (self._undecided, _("Torpor of no length yet: {names}. Type its days, or roll them."), undecided),
            (self._open, still_open, fights),
        ):
            line.setText(text.format(names=_some_of(names)))
            line.setVisible(bool(names))
        self.roll.setVisible(bool(undecided))

    def _roll(self) -> None:
        for member in self.time.undecided():
            self.time.choose(member.id, "torpor", Random().randint(1, MAX_TORPOR_DAYS))
        self._fault.clear()
        self._replan()

    def _pass(self) -> None:
        self.table.finish_typing()

        def edit(campaign: Campaign) -> Campaign:
            if campaign != self.time.campaign:
                self.time.follow(campaign)
                self._replan()
                raise InputError(_("Another window has just changed this campaign. Look it over again."))
            return self.time.passed()

        self._file.change(edit)
        self._done()


def _some_of(names: list[str]) -> str:
    text = ", ".join(names[:_MOST_NAMES])
    return f"{text} … (+{len(names) - _MOST_NAMES})" if len(names) > _MOST_NAMES else text
