"""A Forged round as lanes and chips, and its questions in words."""

from itertools import groupby
from typing import Literal

from tracker.engine.questions import Choice, Question, Roll
from tracker.engine.rounds import BeginRound, Resolve
from tracker.engine.ruleset import Turn
from tracker.engine.state import in_roster_order, ordered
from tracker.engine.views import Chip, Lane, Option, Prompt
from tracker.games.forged.rules.cards import INSTANT, NORMAL, PHASE_NAMES, SLOW, UPKEEP
from tracker.games.forged.rules.commands import EFFECT_NAMES
from tracker.games.forged.rules.declaring import shifted
from tracker.games.forged.rules.displacing import STAY
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import is_move, places_after_moving
from tracker.games.forged.rules.phases import ANYWAY, DROP, lost_target, next_beat
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.terms import REASONS
from tracker.language import _, number


def turn(state: State) -> Turn:
    """Return what the Resolve key does next, with a hint and who has yet to declare."""
    clock = state.clock
    begin = (BeginRound(round=clock.round + 1),)
    if clock.ended:
        return Turn(_("Resolve"), _("The fight is over. Experience: Fight ▸ Growth."))
    if not state.fighters:
        return Turn(_("Start"), _("Add a fighter to begin."))
    if not clock.round:
        return Turn(_("Start"), _("Start when everyone is in place."), begin)

    beat = next_beat(state)
    commands = begin if beat is None else (Resolve(round=clock.round, beat=beat),)
    label = _("Next round") if beat is None else _("Resolve")
    able = [fighter for fighter in ordered(state.fighters) if fighter.conscious and not fighter.fled]
    if clock.beat is not None:
        if len({fighter.side for fighter in able}) < 2 and beat is None:
            return Turn(label, _("No enemies stand. Fight ▸ End the Fight closes it."), commands)
        hint = _("The round is over.") if beat is None else _("Next phase: {phase}.").format(phase=_(PHASE_NAMES[beat]))
        return Turn(label, hint, commands)

    declared = {declaration.who for declaration in state.declarations.values()}
    waiting = tuple(fighter.id for fighter in able if fighter.id not in declared and fighter.ap)
    with_ap = next((fighter for fighter in able if fighter.ap), None)
    if not declared:
        hint = _("Drag a card onto a target.")
    elif waiting:
        hint = _("Yet to declare: {names}.").format(names=", ".join(_waiting_names(state, able, waiting)))
    elif with_ap:
        hint = _("{name} has {ap} AP left.").format(name=with_ap.name, ap=with_ap.ap)
    else:
        hint = _("Everyone has declared.")
    return Turn(label, hint, commands, waiting)


def lanes(state: State) -> list[Lane]:
    now = next_beat(state)
    passed = UPKEEP if state.clock.beat is None else state.clock.beat
    by_fighter = in_roster_order(state, state.declarations.values())
    result = [_upkeep_lane(state)]
    for beat in range(INSTANT, SLOW + 1):
        title = _("slow / after moving") if beat == SLOW else _(PHASE_NAMES[beat])
        when: Literal["past", "now", "later"]
        if beat == now:
            when = "now"
        elif beat <= passed:
            when = "past"
        else:
            when = "later"
        chips = _chips(state, [declaration for declaration in by_fighter if declaration.beat == beat])
        result.append(Lane(beat, f"{number(beat)} {title}", when, chips))
    return result


def describe(state: State, declaration: Declaration) -> str:
    """Return the declaration in a few words, such as `Melee Attack → Cutter 1`."""
    if declaration.action == "load":
        return _("load {items}").format(items=", ".join(map(state.name_of, declaration.items)))
    card = state.name_of(declaration.card)
    if declaration.action == "give":
        card = _("hand over {items}").format(items=f"{card} ×{declaration.count}")
    elif is_move(state, declaration):
        if declaration.target:
            return _("pursues {name}").format(name=state.name_of(declaration.target))
        return f"→ {state.place_name(declaration.place)}" if declaration.place else card
    return card if declaration.target in (None, declaration.who) else f"{card} → {state.name_of(declaration.target)}"


def prompt(state: State, question: Question) -> Prompt:
    who = state.name_of(question.who)
    if question.topic == "side_death":
        options = (Option("die", _("They die")), Option("spare", _("Spare them")))
        return Prompt(_("{side}: nobody is conscious").format(side=state.name_of(question.about)), options=options)
    if question.topic == "regeneration":
        return Prompt(_("{name} regenerates").format(name=who))
    if question.topic == "trigger":
        return Prompt(f"{who}: {state.name_of(question.about)}")
    declaration = state.declarations.get(question.about)
    title = f"{who}: {describe(state, declaration)}" if declaration else _("The GM's roll")
    if isinstance(question, Roll):
        return Prompt(title, _(EFFECT_NAMES["heal" if question.topic == "heal" else "damage"]).lower())
    labels = {DROP: _("Drop it"), ANYWAY: _("Play it anyway"), STAY: _("Stays put")}
    values = question.options if isinstance(question, Choice) else ()
    choices = tuple(Option(value, labels.get(value) or f"→ {state.name_of(value)}") for value in values)
    return Prompt(title, _(REASONS.get(question.topic, "")), choices)


def _waiting_names(state: State, able: list[Fighter], waiting: tuple[str, ...]) -> list[str]:
    """Return the names of those yet to declare. A side of three or more, all of them waiting, goes by its own name."""
    names = []
    for side in ordered(state.sides):
        members = [fighter for fighter in able if fighter.side == side.id]
        undeclared = [fighter.name for fighter in members if fighter.id in waiting]
        if len(members) > 2 and len(undeclared) == len(members):
            names.append(side.name)
        else:
            names += undeclared
    return names


def _upkeep_lane(state: State) -> Lane:
    if not state.clock.round:
        return Lane(UPKEEP, _("Preparing"), "now")
    chips = []
    for fighter in ordered(state.fighters):
        if fighter.burned:
            chips.append(Chip(fighter.id, _("burns {amount}").format(amount=fighter.burned), done=True))
        if fighter.regained:
            chips.append(Chip(fighter.id, _("regains {amount}").format(amount=fighter.regained), done=True))
    title = _("Round {round} · {beat}").format(round=state.clock.round, beat=_(PHASE_NAMES[UPKEEP]))
    return Lane(UPKEEP, title, "past", tuple(chips))


def _chips(state: State, declarations: list[Declaration]) -> tuple[Chip, ...]:
    places = places_after_moving(state) if declarations and declarations[0].beat == SLOW else None
    chips = []
    for (who, text, done), group in groupby(
        declarations, lambda declaration: (declaration.who, describe(state, declaration), declaration.done)
    ):
        alike = list(group)
        last = alike[-1]
        lost = None if done or is_move(state, last) else lost_target(state, last, places)
        shifts = tuple(beat for beat in (NORMAL, SLOW) if beat != last.beat and shifted(state, last, beat))
        counted = text if len(alike) == 1 else f"{text} ×{len(alike)}"
        ids = tuple(declaration.id for declaration in alike)
        warning = _(REASONS[lost]) if lost else ""
        chips.append(Chip(who, counted, ids, done, warning, shifts))
    return tuple(chips)
