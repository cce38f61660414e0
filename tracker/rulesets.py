"""The one list of games."""

from tracker.engine.ruleset import Rules
from tracker.forged.rules import FORGED
from tracker.masquerade.rules import MASQUERADE

RULESETS: dict[str, Rules] = {rules.id: rules for rules in (FORGED, MASQUERADE)}
