"""One fighter's row in the Healing and Downtime dialog."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.edits import SetValue
from tracker.engine.records import MAX_STAT
from tracker.engine.transaction import Command
from tracker.games.masquerade.rules.aftermath import HEAVY_WOUNDS_A_SLEEP, Recover, WakeFromTorpor, cure
from tracker.games.masquerade.rules.downtime import Feed, uses_blood
from tracker.games.masquerade.rules.events import cost_text
from tracker.games.masquerade.rules.health import state_of
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS, WOUND_KINDS, Fighter, State
from tracker.games.masquerade.rules.terms import days_text, state_text, wounds_text
from tracker.games.masquerade.rules.weapons import WoundKind
from tracker.language import _
from ui.model import Model
from ui.panels.meters import Meter
from ui.widgets.basics import Combo, Spin, button, column, label, row, tooltip, widget_of


class RecoveryRow:
    """One fighter's widgets: `cells` for the grid's columns, and `later` for the preview under them.

    `do` runs a command. `replan` is called when a choice about the time to come changes.
    """

    def __init__(
        self, model: Model, fighter: Fighter, do: Callable[[Command], None], replan: Callable[[], None]
    ) -> None:
        self._model = model
        self._who = who = fighter.id
        self.uses_blood = uses_blood(fighter)
        px = model.theme.px
        self._name = label(role="title", wrap=True)
        self._meter = Meter(model.theme)
        self._meter.setMinimumWidth(px(165))

        self.light = button("", partial(do, Recover(who=who, wound="light")))
        self.medium = button("", partial(do, Recover(who=who, wound="medium")))
        self.wake = button(_("Wake from torpor"), partial(do, WakeFromTorpor(who=who)))

        self.mends_light = QCheckBox(_("Heals light wounds"))
        self.mends_light.setChecked(True)
        self.mends_light.toggled.connect(lambda: replan())
        self.rests = QCheckBox(_("Heals medium wounds at rest"))
        self.rests.setChecked(True)
        self.rests.toggled.connect(lambda: replan())
        self.sleep = Combo({})
        self.sleep.setAccessibleName(_("Day sleep"))
        self.sleep.currentIndexChanged.connect(lambda: replan())
        self.days = Spin(0, MAX_TORPOR_DAYS)
        self.days.setAccessibleName(_("Days of torpor"))
        self.days.setSpecialValueText(_("not set"))
        self.days.valueChanged.connect(lambda days: do(SetValue(subject=who, field="torpor_days", value=days)))
        self._torpor = widget_of(row(label(_("Days of torpor"), "dim"), self.days, None))

        self.blood = Spin(1, MAX_STAT, 1)
        self.blood.setAccessibleName(_("Feeding"))
        self.blood.setPrefix("+")
        self.blood.setToolTip(tooltip(_("Blood")))
        self.blood.setKeyboardTracking(True)
        self.feed = button(_("Feed"), lambda: do(Feed(who=who, blood=self.blood.value())))
        self.later = label(role="warn", wrap=True)

        self.cells: tuple[QWidget, ...] = (
            widget_of(column(None, self._name, self._meter, None, spacing=1)),
            widget_of(
                column(None, self.light, self.medium, self.wake, row(self.blood, self.feed, spacing=3), None, spacing=3)
            ),
            widget_of(column(None, self._torpor, self.mends_light, self.rests, self.sleep, None, spacing=3)),
        )
        self.cells[1].setMinimumWidth(px(170))
        with QSignalBlocker(self.sleep):
            self._offer_sleep(fighter)

    def show_now(self, state: State, enabled: bool, sleeps: bool) -> None:
        """Show the fighter's present wounds, and the cures on offer. `sleeps` is whether days can pass here."""
        fighter = state.fighters[self._who]
        self.uses_blood = heals = uses_blood(fighter)
        condition = state_of(fighter, state.options)
        wounds = fighter.wounds
        bar = self._model.status(fighter).bar
        most = fighter.sheet.max_blood
        blood = fighter.blood if most is None else f"{fighter.blood}/{most}"
        pools = _("blood {blood} · Willpower {willpower}").format(blood=blood, willpower=fighter.willpower)
        self._name.setText(f"{fighter.name} · {state_text(condition)}")
        self._meter.put(bar._replace(label=bar.text, text=pools if heals else ""))
        self.light.setText(_price_text(fighter, "light", 1))
        self.medium.setText(_price_text(fighter, "medium", 1))
        for cure_button in (self.light, self.medium):
            cure_button.setAccessibleName(cure_button.text())
        torpid = condition == "torpor"
        self.light.setVisible(heals and bool(wounds.light) and not torpid)
        self.medium.setVisible(heals and bool(wounds.medium) and not torpid)
        self.wake.setVisible(torpid)
        self._torpor.setVisible(torpid)
        self.mends_light.setVisible(heals and bool(wounds.light))
        self.rests.setVisible(heals and bool(wounds.medium))
        self.sleep.setVisible(heals and sleeps and bool(wounds.heavy))
        self.blood.setVisible(heals)
        self.feed.setVisible(heals)
        with QSignalBlocker(self.days):
            self.days.setValue(fighter.torpor_days)
        for cell in self.cells:
            cell.setEnabled(enabled)

    def show_later(self, state: State, after: State) -> None:
        """Show what the time that is about to pass would heal, and what it would cost."""
        old, new = state.fighters[self._who], after.fighters[self._who]
        healed_levels = {kind: old.wounds.of(kind) - new.wounds.of(kind) for kind in WOUND_KINDS}
        healed = [wounds_text(kind, levels) for kind, levels in healed_levels.items() if levels]
        cost = cost_text(old.blood - new.blood, old.willpower - new.willpower, 0)
        results = []
        if new.health and not old.health:
            results.append(_("wakes from torpor"))
        if new.torpor_days:
            results.append(_("torpor for {days} more").format(days=days_text(new.torpor_days)))
        if healed:
            results.append(_("heals {wounds}").format(wounds=", ".join(healed)))
        if cost:
            results.append(_("pays {cost}").format(cost=cost))
        self.later.setText(_("If this time passes: {results}").format(results="; ".join(results)))
        self.later.setVisible(bool(results))

    def _offer_sleep(self, fighter: Fighter) -> None:
        theme = self._model.theme
        prices = {
            str(levels): _("A day: {price}").format(price=_price_text(fighter, "heavy", levels))
            for levels in range(1, HEAVY_WOUNDS_A_SLEEP + 1)
        }
        self.sleep.offer({"0": _("Sleeps without healing"), **prices}, "1")
        self.sleep.setMinimumWidth(max(map(theme.metrics().horizontalAdvance, prices.values())) + theme.px(30))


def _price_text(fighter: Fighter, wound: WoundKind, levels: int) -> str:
    price = cure(fighter, wound, levels)
    cost = cost_text(price.blood, price.willpower, price.minutes)
    return _("{wounds} for {cost}").format(wounds=wounds_text(wound, price.levels), cost=cost)
