"""The only list of games. With no fight to reopen, the program starts on the first game's sample."""

from tracker.engine.ruleset import Rules
from tracker.games.forged.game import FORGED
from tracker.games.masquerade.game import MASQUERADE

GAMES: dict[str, Rules] = {rules.id: rules for rules in (FORGED, MASQUERADE)}
