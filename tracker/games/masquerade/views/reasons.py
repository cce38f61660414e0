"""Why an action or a turn is not to be had, in a few words that name the cause."""

from tracker.engine.readiness import ready_in, times_declared
from tracker.games.masquerade.rules.refusals import forbidding
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.games.masquerade.rules.strikes import is_strike
from tracker.games.masquerade.rules.turns import held_back_by
from tracker.language import _


def why_refused(state: State, draft: Declaration, reason: str) -> str:
    """Return the condition that forbids a draft, or when it will be ready. Empty if the reason says all."""
    fighter = state.fighters[draft.who]
    if reason == "forbidden" and (ban := forbidding(state, draft)):
        return _("Forbidden: {condition}.").format(condition=ban.card.title)
    if reason == "already_acted" and (condition := passed_over_by(state, fighter)):
        return _("Forbidden: {condition}.").format(condition=condition)
    if reason == "not_ready":
        declared = times_declared((other for other in state.declarations.values() if is_strike(other)), draft)
        ready = ready_in(state, fighter, state.cards[draft.card], declared)
        return _("Used up for this fight.") if ready is None else _("Ready in round {round}.").format(round=ready)
    return ""


def passed_over_by(state: State, fighter: Fighter) -> str:
    """Return the names of the conditions that leave a fighter no turn, or an empty string."""
    return ", ".join(state.name_of(cause.label) for cause in held_back_by(state, fighter))
