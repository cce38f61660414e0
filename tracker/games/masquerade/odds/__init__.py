"""Masquerade's odds, charts and forecast tactic."""

from tracker.games.masquerade.odds import exact, tactic
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.language import N_
from tracker.odds.model import OddsModel, Vitals

ADAPTER = OddsModel[State, Fighter, Declaration](
    odds=exact.odds,
    lands=exact.lands,
    vitals=lambda fighter: Vitals(fighter.health),
    full_health=lambda fighter: fighter.sheet.health,
    fights_on=tactic.fights_on,
    finish_round=tactic.finish_round,
    declare=tactic.declare,
    unused_cards=tactic.unused_cards,
    is_outdated=tactic.is_outdated,
    tactic=N_(
        "Everyone follows their habit and plays what is worth most now. Nobody finishes off the fallen, or flees."
    ),
)
