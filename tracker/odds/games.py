"""Each rule set's odds and tactic, by the rule set's id."""

from typing import Any

from tracker.language import N_
from tracker.odds import forged_odds, forged_tactic, masquerade_odds, masquerade_tactic
from tracker.odds.game import Game, Vitals

GAMES: dict[str, Game[Any, Any, Any]] = {
    "forged": Game(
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
    "masquerade": Game(
        odds=masquerade_odds.odds,
        lands=masquerade_odds.lands,
        vitals=lambda fighter: Vitals(fighter.health),
        full_health=lambda fighter: fighter.sheet.health,
        fights_on=masquerade_tactic.fights_on,
        finish_round=masquerade_tactic.finish_round,
        tactic=N_("Everyone deals the most damage to the weakest enemy, else reloads."),
    ),
}
