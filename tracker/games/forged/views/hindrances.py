"""Why a card cannot be played, or will not land, in words that name the cause."""

from collections.abc import Mapping

from tracker.engine.readiness import ready_in, times_declared
from tracker.engine.state import Place
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.declaring import forbidding, is_newly_summoned, is_played, is_too_far, lacks_item
from tracker.games.forged.rules.movement import is_move
from tracker.games.forged.rules.phases import drop_reason, lost_target
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import plays_of
from tracker.games.forged.rules.terms import REASONS
from tracker.language import _


def why_refused(state: State, draft: Declaration, reason: str | None) -> str:
    """Return a refusal with its cause, or an empty string if its usual wording says it all."""
    fighter = state.fighters[draft.who]
    if reason == "forbidden" and (active := forbidding(state, draft)):
        return _("Forbidden: {condition}.").format(condition=active.card.title)
    if reason == "not_ready":
        declared = times_declared((other for other in state.declarations.values() if is_played(other)), draft)
        ready = ready_in(state, fighter, state.cards[draft.card], declared)
        return _("Used up for this fight.") if ready is None else _("Ready in round {round}.").format(round=ready)
    if reason == "no_overheat":
        return _("Needs {amount} overheat.").format(amount=state.cards[draft.card].overheat_cost)
    if reason == "no_item" and not lacks_item(fighter, draft, ()):
        return _("Already declared.")
    if reason == "cannot_act" and fighter.conscious and is_newly_summoned(state, fighter):
        return _("Acts from the next round.")
    return ""


def why_lost(state: State, declaration: Declaration, reason: str) -> str:
    """Return why a play has lost its target, naming the condition that hides it."""
    if reason != "target_hidden":
        return _(REASONS.get(reason, ""))
    target = state.fighters.get(declaration.target or "")
    closeness = state.cards[declaration.card].closeness
    active = target and force_of(state).forbidding(target, "being_targeted", closeness)
    if not active:
        return _("A condition hides the target.")
    return _("The target is hidden: {condition}.").format(condition=active.card.title)


def warning(state: State, declaration: Declaration, places: Mapping[str, Place | None] | None = None) -> str:
    """Return what stands in a declaration's way as things are, or an empty string. `places` is as in `lost_target`."""
    reason = drop_reason(state, declaration)
    if reason == "fled":
        return _("The fighter has fled.")
    if reason:
        return why_refused(state, declaration, reason) or _(REASONS[reason])
    if is_move(state, declaration):
        return _(REASONS["too_far"]) if declaration.displaced and is_too_far(state, declaration) else ""
    plays = plays_of(state, declaration)
    for play in plays:
        if lost := lost_target(state, play.declaration, places):
            text = why_lost(state, play.declaration, lost)
            return f"{state.name_of(play.declaration.target)}: {text}" if declaration.targets else text
    return ""
