"""Each rule set's odds and tactic, by the rule set's id."""

from typing import Any

from tracker.games.forged import odds as forged_odds
from tracker.games.forged import tactic as forged_tactic
from tracker.games.masquerade import odds as masquerade_odds
from tracker.games.masquerade import tactic as masquerade_tactic
from tracker.language import N_
from tracker.odds.model import OddsModel, Vitals

ODDS_MODELS: dict[str, OddsModel[Any, Any, Any]] = {
    "forged": OddsModel(
        odds=forged_odds.odds,
        lands=forged_odds.lands,
        vitals=lambda fighter: Vitals(fighter.hp, fighter.overheat, fighter.traumas),
        full_health=lambda fighter: fighter.sheet.max_hp,
        fights_on=forged_tactic.fights_on,
        finish_round=forged_tactic.finish_round,
        tactic=N_(
            "Everyone revives a fallen ally in reach, else deals the most damage to the weakest enemy in reach, "
            "else closes in."
        ),
    ),
    "masquerade": OddsModel(
        odds=masquerade_odds.odds,
        lands=masquerade_odds.lands,
        vitals=lambda fighter: Vitals(fighter.health),
        full_health=lambda fighter: fighter.sheet.health,
        fights_on=masquerade_tactic.fights_on,
        finish_round=masquerade_tactic.finish_round,
        tactic=N_("Everyone deals the most damage to the weakest enemy, else reloads."),
    ),
}
