"""The exact distribution of one card at one target. It follows the selected fighter and the card being aimed."""

from typing import NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy

from tracker.engine.state import Declaration, Fighter
from tracker.engine.views import Offer
from tracker.language import _
from tracker.odds.distribution import TooManyDice
from tracker.odds.model import Odds, odds_model
from tracker.odds.wording import facts, matters, percent, played_anyway, too_many_dice
from ui.features.odds.charts.chart import Chart, whole_ticks
from ui.model import Model
from ui.widgets.basics import Combo, label, row, widget_of

# More bars than this have no room for a number each.
_MOST_LABELLED = 8


class Histogram(NamedTuple):
    """What the chart shows for one card. Damage of `health` or more is enough for a fall."""

    title: str
    text: str
    chances: dict[int, float] = {}  # noqa: RUF012
    heals: bool = False
    health: int | None = None

    def bar_colour(self, amount: int) -> str:
        if self.heals:
            return "gain"
        return "bad" if self.health and amount >= self.health else "resource"


class DistributionChart(Chart):
    chosen = Signal()

    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Odds of a card"))
        self.card, self.target = Combo({}), Combo({})
        self.choosers = widget_of(row(self.card, label("→"), self.target))
        self._key = self._target = ""
        for combo, name in ((self.card, _("Card")), (self.target, _("Target"))):
            combo.setAccessibleName(name)
            combo.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.card.activated.connect(lambda: self.choose(self.card.value, self._target))
        self.target.activated.connect(lambda: self.choose(self._key, self.target.value))
        self.view.setMinimumHeight(model.theme.px(100))
        model.aiming.changed.connect(self._follow_aim)

    def choose(self, key: str, target: str) -> None:
        self._key = key
        self._target = target
        self.chosen.emit()

    def content(self) -> Histogram:
        model = self.model
        fighter = model.fighter
        if fighter is None:
            self.card.clear()
            self.target.clear()
            return Histogram(self.name, _("Select a fighter."))
        living = [other for other in model.roster() if model.status(other).standing != "dead" and not other.fled]
        living.sort(key=lambda other: (other.side == fighter.side, model.status(other).standing != "up"))
        offers = {offer.key: offer for offer in model.rules.offers(model.state, fighter)}
        targets = {other.id: other.name for other in living}
        in_hand = offers.get(self._key) or next(iter(offers.values()), None)
        in_reach = (id_ for id_ in targets if in_hand and self._reaches(in_hand, id_))
        self.target.offer(targets, self._target if self._target in targets else next(in_reach, ""))
        histograms = {}
        for key, offer in offers.items():
            if histogram := self._histogram(fighter, offer):
                histograms[key] = histogram
        self.card.offer({key: offers[key].title for key in histograms}, self._key)
        return histograms.get(self.card.value) or Histogram(fighter.name, _("No card has odds at this target."))

    def draw(self, content: Histogram) -> None:
        self.title = content.title
        if not content.chances:
            self.show_empty(content.text)
            return
        theme = self.model.theme
        chances = content.chances
        health = content.health
        low, high = min(chances), max(chances)
        top = max(chances.values())
        colours = [content.bar_colour(amount) for amount in chances]
        brushes = [theme.colour(name) for name in colours]
        bars = {"x": list(chances), "height": list(chances.values()), "width": 0.8 if high - low < 60 else 1}
        self.plot.addItem(pg.BarGraphItem(brushes=brushes, pen=pg.mkPen(None), **bars))
        margin = 0.6 + max(0, 3 - high + low) / 2 + (high - low) / 25
        self.plot.setRange(xRange=(low - margin, high + margin), yRange=(0, 1.25 * top), padding=0)
        labelled = len(chances) <= _MOST_LABELLED and high - low < 2 * _MOST_LABELLED
        ticks = list(chances) if labelled else whole_ticks(low, high, 6)
        self.plot.getAxis("bottom").setTicks([[(tick, str(tick)) for tick in ticks]])
        self.plot.getAxis("bottom").setHeight(theme.px(20))
        self.plot.showAxis("left", not labelled)
        self.plot.getAxis("left").setTicks([[(share * top, f"{share * top:.1%}") for share in (0.5, 1)]])
        if labelled:
            for amount, chance in chances.items():
                self.annotate(percent(chance), amount, chance, anchor=(0.5, 1))
        if health and low < health <= high:
            self.plot.addItem(pg.InfiniteLine(health - 0.5, pen=theme.colour("bad")))
        keys = []
        if "bad" in colours:
            keys.append(("■", "bad", _("the target's health of {amount}, or more").format(amount=health)))
        self.explain(content.text, *keys)

    def _reaches(self, offer: Offer, target: str) -> bool:
        rules, state = self.model.rules, self.model.state
        declaration = rules.aim(state, offer.draft, target)
        return declaration is not None and odds_model(rules).lands(state, declaration)

    def _histogram(self, fighter: Fighter, offer: Offer) -> Histogram | None:
        model = self.model
        target = self.target.value if offer.aimed else fighter.id
        declaration = model.rules.aim(model.state, offer.draft, target) if target else None
        if declaration is None:
            return None
        title = f"{fighter.name}: {offer.title} → {model.state.name_of(target)}"
        try:
            found = filter(matters, odds_model(model.rules).odds(model.state, declaration))
            odds = next((odds for odds in found if odds.victim == target), None)
        except TooManyDice:
            return Histogram(title, too_many_dice())
        return self._from_odds(odds, declaration, title) if odds else None

    def _from_odds(self, odds: Odds, declaration: Declaration, title: str) -> Histogram:
        state = self.model.state
        game_odds = odds_model(self.model.rules)
        heals = any(odds.healing.ways) and not any(odds.damage.ways)
        distribution = odds.healing if heals else odds.together
        lines = facts(odds)
        if not game_odds.lands(state, declaration):
            lines = [played_anyway(), *lines]
        health = game_odds.vitals(state.fighters[odds.victim]).health if odds.starts == "up" else None
        chances = {amount: distribution.ways[amount] / distribution.total for amount in sorted(distribution.ways)}
        return Histogram(title, "\n".join(lines), chances, heals, health)

    def _follow_aim(self) -> None:
        aiming = self.model.aiming
        if aiming.key:
            self.choose(aiming.key, aiming.target if isinstance(aiming.target, str) else self._target)
