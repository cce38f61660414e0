"""Forged's odds, charts and forecast tactic."""

from tracker.games.forged.odds import exact, tactic
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.state import Declaration, State
from tracker.language import N_
from tracker.odds.model import OddsModel, Vitals

ADAPTER = OddsModel[State, Fighter, Declaration](
    odds=exact.odds,
    lands=exact.lands,
    vitals=lambda fighter: Vitals(fighter.hp, fighter.overheat, fighter.traumas),
    full_health=lambda fighter: fighter.sheet.max_hp,
    fights_on=tactic.fights_on,
    holds_the_field=lambda fighter: not fighter.summoned,
    finish_round=tactic.finish_round,
    declare=tactic.declare,
    unused_cards=tactic.unused_cards,
    tactic=N_(
        "Everyone follows their habit and plays what is worth most now. Nobody finishes off the fallen, or flees."
    ),
    hazard_name=N_("overheat"),
    hazard_text=N_("overheat {level}"),
    injury_name=N_("trauma"),
)
