"""A Masquerade round as lanes and chips, and its questions in words."""

from typing import Literal

from tracker.engine.hits import recipient
from tracker.engine.questions import Question, Ticks
from tracker.engine.rounds import BeginRound, Resolve
from tracker.engine.ruleset import Turn
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.engine.views import Chip, Lane, Option, Prompt
from tracker.games.masquerade.rules.attacks import is_attack, victims_question
from tracker.games.masquerade.rules.conditions import force_of
from tracker.games.masquerade.rules.health import in_play, state_of
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.games.masquerade.rules.strikes import is_strike
from tracker.games.masquerade.rules.terms import state_text
from tracker.games.masquerade.rules.turns import (
    actions_left,
    extra_actions,
    has_a_turn,
    has_declared,
    is_free,
    loses_its_turn,
    turns_left,
    yet_to_come,
)
from tracker.games.masquerade.views.preview import describe, diversion, summary
from tracker.games.masquerade.views.prospects import Prospect, has_its_aim, prospect
from tracker.games.masquerade.views.reasons import passed_over_by, why_refused
from tracker.language import N_, _

_MAX_WAITING_CHIPS = 6

_MOMENTS = {
    "upkeep": N_("its trigger, as the round begins"),
    "round_end": N_("its trigger, as the round ends"),
    "hits": N_("its trigger, on hitting"),
    "attacked": N_("its trigger, on being attacked"),
    "falls": N_("its trigger, on falling"),
}


def turn(state: State) -> Turn:
    """Return what the Resolve key does next, with a hint and who has yet to declare."""
    clock = state.clock
    begin = BeginRound(round=clock.round + 1)
    if clock.ended:
        return Turn(_("Resolve"), _("The fight is over."))
    if not state.fighters:
        return Turn(_("Start"), _("Add a fighter to begin."))
    if not clock.round:
        return Turn(_("Start"), _("Start when everyone is in place."), (begin,))
    slots = turns_left(state)
    if not slots:
        return Turn(_("Next round"), _("The round is over."), (begin,))

    initiative, members = next(iter(slots.items()))
    unresolved = [declaration for declaration in state.declarations.values() if not declaration.done]
    waiting = tuple(fighter.id for fighter in members if is_awaited(state, fighter, unresolved))
    if waiting:
        hint = _("Yet to declare: {names}.").format(names=", ".join(map(state.name_of, waiting)))
        return Turn(_("Resolve"), hint, waiting=waiting)
    commands: tuple[Command, ...] = (Resolve(round=clock.round, beat=initiative),)
    if len(slots) == 1 and _ends_the_round(state, initiative, members, unresolved):
        commands += (begin,)
    return Turn(_("Resolve"), _ready_hint(state, initiative, members), commands, automatic=len(members) == 1)


def _ready_hint(state: State, initiative: int, members: list[Fighter]) -> str:
    """Say that a slot waits for nobody. If none of its fighters can act, say who loses the turn and why."""
    coming = {fighter.id: fighter for fighter in (*yet_to_come(state), *members) if fighter.initiative == initiative}
    lost = [fighter for fighter in coming.values() if loses_its_turn(state, fighter)]
    if not lost or any(has_a_turn(state, fighter) for fighter in members):
        return _("Everyone has declared.")
    text = _("{name} loses the turn: {conditions}.")
    return " ".join(text.format(name=fighter.name, conditions=passed_over_by(state, fighter)) for fighter in lost)


def is_awaited(state: State, fighter: Fighter, unresolved: list[Declaration]) -> bool:
    """Whether the fighter's slot waits for it to declare. It does not wait for one who has since lost its turn."""
    return has_a_turn(state, fighter) and not has_declared(state, fighter, unresolved)


def lanes(state: State) -> list[Lane]:
    left = turns_left(state) if state.clock.round and not state.clock.ended else None
    now = next(iter(left or ()), None)
    declarations: dict[str, list[Declaration]] = {}
    for declaration in ordered(state.declarations):
        declarations.setdefault(declaration.who, []).append(declaration)
    slots: dict[int, list[Fighter]] = {}
    for fighter in ordered(state.fighters):
        if fighter.id in declarations or in_play(fighter, state.options):
            slots.setdefault(fighter.initiative, []).append(fighter)

    result: list[Lane] = []
    for initiative, members in sorted(slots.items(), reverse=True):
        title = str(initiative) if len(members) == 1 else _("{value} · at once").format(value=initiative)
        if not result:
            first = _("Round {round}").format(round=state.clock.round) if state.clock.round else _("Preparing")
            title = f"{first} · {title}"
        when: Literal["past", "now", "later"]
        if initiative == now:
            when = "now"
        elif left is None or initiative in left:
            when = "later"
        else:
            when = "past"
        chips = []
        for member in members:
            chips += _chips(state, member, declarations.get(member.id, []), initiative == now)
        result.append(Lane(initiative, title, when, tuple(chips)))
    return result


def prompt(state: State, question: Question) -> Prompt:
    who = state.name_of(question.who)
    if question.topic == "torpor":
        return Prompt(_("{name} sinks into torpor").format(name=who), _("days, from 1 to 20"))
    if question.topic == "trigger":
        condition = force_of(state).catalogue.conditions.get(question.about)
        moment = _(_MOMENTS[condition.when]) if condition and condition.when else ""
        return Prompt(f"{who}: {state.name_of(question.about)}", moment)
    if question.topic == "free_power":
        draft = Declaration(id="", who=question.who, action="power", card=question.about)
        known = question.who in state.fighters and question.about in state.cards
        return Prompt(f"{who}: {describe(state, draft)}", _roll_note(state, draft) if known else "")
    declaration = state.declarations.get(question.about)
    if declaration is None:
        return Prompt(_("The GM's roll"))
    if isinstance(question, Ticks):
        if declaration.action == "burst":
            title = _("{name}: who is within 5 m?")
        else:
            title = _("{name}: who is caught in the blast?")
        ahead = prospect(state, declaration)
        victims = (state.fighters[id_] for id_ in question.options if id_ in state.fighters)
        return Prompt(title.format(name=who), options=tuple(_victim_option(ahead, fighter) for fighter in victims))
    return Prompt(f"{who}: {describe(state, declaration)}", _roll_note(state, declaration))


def _roll_note(state: State, declaration: Declaration) -> str:
    """Return what the d10 of an attack or a check must show. That of an area has a line for each victim instead."""
    if not has_its_aim(state, declaration) or (is_attack(declaration) and victims_question(state, declaration)):
        return ""
    ahead = prospect(state, declaration)
    (receiver,) = ahead.own.recipients
    return " · ".join(filter(None, (diversion(state, receiver), summary(ahead, receiver))))


def _victim_option(ahead: Prospect, victim: Fighter) -> Option:
    ally = _("ally") if victim.side == ahead.own.user.side else ""
    receiver = recipient(ahead.state, ahead.own.declaration, victim.id)
    notes = (ally, diversion(ahead.state, receiver), summary(ahead, receiver, brief=True))
    return Option(victim.id, victim.name, " · ".join(filter(None, notes)))


def _ends_the_round(state: State, initiative: int, members: list[Fighter], unresolved: list[Declaration]) -> bool:
    """Whether nobody can have a turn left once the last slot, that of `members`, is resolved."""
    for fighter in members:
        if _actions_kept(state, fighter, sum(declaration.who == fighter.id for declaration in unresolved)):
            return False
    later = (fighter for fighter in state.fighters.values() if fighter.initiative < initiative)
    sidelined = [fighter for fighter in later if fighter.actions and in_play(fighter, state.options)]
    return not (sidelined and _may_restore_a_turn(state, sidelined, unresolved))


def _may_restore_a_turn(state: State, sidelined: list[Fighter], unresolved: list[Declaration]) -> bool:
    """Whether the slot may give a turn back to one who has none: by an effect or a trigger, or by ending an aura."""
    force = force_of(state)
    cards = (state.cards[declaration.card] for declaration in unresolved if is_strike(declaration))
    if any(effect.kind != "damage" for card in cards for effect in card.effects):
        return True
    if force.catalogue.moments & {"hits", "attacked", "falls"}:
        return True
    held = (active for fighter in sidelined for active in force.on(fighter))
    return any(
        active.condition.only_if or active.condition.unless or active.condition.aura or active.ways[0].kind == "zone"
        for active in held
    )


def _actions_kept(state: State, fighter: Fighter, declared: int) -> int:
    """Return the actions that a fighter still has once its slot is resolved. Only the GM's extra actions are kept."""
    return max(0, fighter.actions - max(1, declared - extra_actions(state, fighter)))


def _chips(state: State, fighter: Fighter, declarations: list[Declaration], now: bool) -> list[Chip]:
    chips = [_chip(state, declaration) for declaration in declarations]
    if has_a_turn(state, fighter):
        return chips + _waiting_chips(state, fighter, [action for action in declarations if not action.done], now)
    if any(not (action.done and is_free(state, action)) for action in declarations):
        return chips
    if fighter.health <= 1:
        why = state_text(state_of(fighter, state.options))
    else:
        why = "" if state.clock.ended else passed_over_by(state, fighter) or _("next round")
    return [*chips, Chip(fighter.id, why, done=True)]


def _chip(state: State, declaration: Declaration) -> Chip:
    stands = declaration.done or declaration.overruled == "forbidden"
    warning = "" if stands else why_refused(state, declaration, "forbidden")
    text = describe(state, declaration)
    return Chip(declaration.who, text, (declaration.id,), declaration.done, warning, ruled=bool(declaration.verdicts))


def _waiting_chips(state: State, fighter: Fighter, unresolved: list[Declaration], now: bool) -> list[Chip]:
    """Return a chip for each action that the fighter has yet to declare. The last stands for any that do not fit."""
    if any(declaration.action == "pass" for declaration in unresolved):
        count = _actions_kept(state, fighter, len(unresolved))
    else:
        count = actions_left(state, fighter) - len(unresolved)
    texts = [_("extra action")] * min(count, _MAX_WAITING_CHIPS)
    if count > _MAX_WAITING_CHIPS:
        texts[-1] += f" ×{count - _MAX_WAITING_CHIPS + 1}"
    if texts and now and not has_declared(state, fighter, unresolved):
        texts[0] = _("declaring…")
    elif texts and not unresolved:
        texts[0] = ""
    return [Chip(fighter.id, text) for text in texts]
