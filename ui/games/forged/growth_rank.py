"""The combo box that sets a fighter's rank, without the gains that a promotion brings."""

from typing import cast

from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.growth import SetRank, growth_of, with_growth_tables
from tracker.games.forged.rules.state import State
from tracker.language import _
from ui.model import Model
from ui.widgets.basics import Combo, tooltip


def rank_box(model: Model, fighter: Fighter) -> Combo:
    growth = growth_of(cast(State, model.state))
    box = Combo({rank.id: rank.name for rank in reversed(growth.ladder)}, growth.rank(fighter.sheet.rank).id)
    box.setMinimumContentsLength(10)
    box.setAccessibleName(_("Rank"))
    box.setToolTip(tooltip(_("For a sheet that already counts its rank. Only promotion changes the numbers.")))
    box.activated.connect(
        lambda: model.do(with_growth_tables(cast(State, model.state), SetRank(who=fighter.id, rank=box.value)))
    )
    return box
