"""Declaring again what was declared in the last round."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from tracker.engine.history import Step
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, Declare, Withdraw, declare_commands
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State, ordered
from tracker.language import _, pgettext
from tracker.orders.grammar import order_grammar
from tracker.orders.plan import AmbiguousOrder, Plan
from tracker.wording.refusals import refusal_text

_OF_THE_FIGHTER = ("cannot_act", "forbidden")  # refusals that are told once, not for each card


def repeat(plan: Plan, steps: Sequence[Step], who: Collection[str]) -> None:
    """Add the last round's declarations of `who` to the plan.

    Those who have declared this round keep what they have. What can no longer be done is left out, with a note.
    """
    plan.open_round()
    state = plan.state
    free = (set(who) & state.fighters.keys()) - {declaration.who for declaration in state.declarations.values()}
    last = [declaration for declaration in declared_in(steps, state.clock.round - 1) if declaration.who in free]
    holding = {declaration.who for declaration in last if declaration.beat == order_grammar(plan.rules).late_beat}
    last = [declaration for declaration in last if _worth_repeating(plan, declaration, declaration.who in holding)]
    last.sort(key=lambda declaration: not _goes_first(plan.rules, state, declaration))
    # What is refused has a second try, since a later card may give the points to pay for it.
    refused = [old for old in last if _declare_again(plan, old)]
    for old in refused:
        if reason := _declare_again(plan, old):
            note = _("{name} does not repeat: {reason}").format(name=state.name_of(old.who), reason=reason)
            if note not in plan.notes:
                plan.notes.append(note)
    plan.declared.sort(key=lambda declaration: state.fighters[declaration.who].order)
    if not plan.declared:
        out = (one for one in ordered(state.fighters) if one.id in free and plan.rules.standing(state, one) != "up")
        plan.notes += [_("{name} cannot act, and is left out").format(name=one.name) + "." for one in out]
        raise AmbiguousOrder(" ".join([_("There is nothing to repeat."), *plan.notes[:3]]))


def declared_in(steps: Sequence[Step], round_: int) -> list[Declaration]:
    """Return a round's declarations as they last stood.

    One step may both make a declaration and clear it away, so its commands are read as well as its patch.
    """
    first = len(steps)
    while first and not _begins_round(steps[first - 1], round_):
        first -= 1
    found: dict[str, Declaration] = {}
    for step in steps[max(0, first - 1) :]:
        for command in step.commands:
            if isinstance(command, Declare) and command.round == round_:
                found[command.declaration.id] = command.declaration
            elif isinstance(command, Withdraw):
                found.pop(command.declaration, None)
        found |= {id_: row for id_, row in step.patch.get("declarations", {}).items() if row and id_ in found}
    return list(found.values())


def _declare_again(plan: Plan, old: Declaration) -> str:
    """Add a copy of a declaration to the plan, or return why not. Its strikes go to those of its targets who remain."""
    new = replace(old, id=new_id(), done=False, overruled="", verdicts=(), author="")
    remaining = [target for target in new.aims if not _obstacle(plan, replace(new, target=target))]
    if 0 < len(remaining) < len(new.aims):
        new = plan.rules.spread(plan.state, new, remaining) or new
    if reason := _obstacle(plan, new):
        return reason
    if refused := plan.attempt(declare_commands(plan.state, new)):
        reason = refusal_text(plan.rules, plan.state, refused.reason, [new])
        of_the_card = new.card and refused.reason not in _OF_THE_FIGHTER
        return f"{plan.state.name_of(new.card)}. {reason}" if of_the_card else reason
    plan.declared.append(new)
    return ""


def _begins_round(step: Step, latest: int) -> bool:
    return any(isinstance(command, BeginRound) and command.round <= latest for command in step.commands)


def _is_move(rules: Rules, state: State, declaration: Declaration) -> bool:
    return declaration.card in state.cards and rules.is_move(state, declaration)


def _goes_first(rules: Rules, state: State, declaration: Declaration) -> bool:
    """Whether others may depend on it: a move lets a card be held, and what works at once may give actions."""
    at_once = declaration.card in state.cards and order_grammar(rules).goes_first(state, declaration)
    return at_once or _is_move(rules, state, declaration)


def _worth_repeating(plan: Plan, declaration: Declaration, holds_a_card: bool) -> bool:
    """Whether a declaration is worth repeating.

    Those of the fallen are not, nor is a move to where the fighter already stands that serves nothing else.
    """
    rules, state = plan.rules, plan.state
    user = state.fighters[declaration.who]
    moves = _is_move(rules, state, declaration)
    arrived = moves and not declaration.target and declaration.place == user.place
    idle = arrived and not holds_a_card and not (user.place and user.place.air)
    return rules.standing(state, user) == "up" and not user.fled and not idle


def _obstacle(plan: Plan, declaration: Declaration) -> str:
    """Return why the declaration cannot be repeated, or an empty string."""
    rules, state = plan.rules, plan.state
    user = state.fighters[declaration.who]
    target = state.fighters.get(declaration.target or declaration.who)
    if declaration.card not in {offer.draft.card for offer in rules.offers(state, user)}:
        return _("“{card}” is not in the hand.").format(card=state.name_of(declaration.card))
    out = ("dead",) if target and target.side == user.side else ("down", "dead")
    if target is None or target.fled or rules.standing(state, target) in out:
        fallen = target and not target.fled and rules.standing(state, target) == "down"
        reason = pgettext("fallen", "{name} is out of the fight.") if fallen else _("{name} is out of the fight.")
        return reason.format(name=state.name_of(declaration.target))
    return ""
