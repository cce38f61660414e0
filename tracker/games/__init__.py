"""The only list of games. A start with no fight to return to opens the sample of the first."""

from tracker.engine.ruleset import Rules
from tracker.games.forged.game import FORGED
from tracker.games.masquerade.game import MASQUERADE

GAMES: dict[str, Rules] = {rules.id: rules for rules in (FORGED, MASQUERADE)}
