"""A Forged round as lanes and chips."""

from collections import Counter
from itertools import groupby
from typing import Literal

from tracker.engine.rounds import BeginRound, Resolve
from tracker.engine.ruleset import Turn
from tracker.engine.state import in_roster_order, ordered
from tracker.engine.views import Chip, Lane
from tracker.games.forged.rules.cards import INSTANT, NORMAL, PHASE_NAMES, SLOW, UPKEEP
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.declaring import is_newly_summoned, shifted
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import is_move, places_after_moving
from tracker.games.forged.rules.phases import next_beat
from tracker.games.forged.rules.state import Declaration, State
from tracker.games.forged.rules.strikes import planned_hits
from tracker.games.forged.views.aiming import strikes_to_spread
from tracker.games.forged.views.hindrances import warning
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
        if len({fighter.side for fighter in able if not fighter.summoned}) < 2 and beat is None:
            return Turn(label, _("No enemies stand. Fight ▸ End the Fight closes it."), commands)
        hint = _("The round is over.") if beat is None else _("Next phase: {phase}.").format(phase=_(PHASE_NAMES[beat]))
        return Turn(label, hint, commands)

    declared = {declaration.who for declaration in state.declarations.values()}
    ready = [fighter for fighter in able if _can_declare(state, fighter)]
    waiting = tuple(fighter.id for fighter in ready if fighter.id not in declared)
    with_ap = next(iter(ready), None)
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


def describe(state: State, declaration: Declaration, one_strike: bool = False) -> str:
    """Return the declaration in a few words, such as `Melee Attack → Cutter 1`. `one_strike` names only `target`."""
    if declaration.action == "load":
        return _("load {items}").format(items=", ".join(map(state.name_of, declaration.items)))
    card = state.name_of(declaration.card)
    if declaration.action == "give":
        card = _("hand over {items}").format(items=f"{card} ×{declaration.count}")
    elif is_move(state, declaration):
        if declaration.target:
            return _("Pursuit → {name}").format(name=state.name_of(declaration.target))
        return f"→ {state.place_name(declaration.place)}" if declaration.place else card
    elif declaration.place and declaration.target is None:
        return f"{card} → {state.place_name(declaration.place)}"
    elif declaration.targets and not one_strike:
        return f"{card} → {_targets_text(state, declaration.targets)}"
    return card if declaration.target in (None, declaration.who) else f"{card} → {state.name_of(declaration.target)}"


def _targets_text(state: State, targets: tuple[str, ...]) -> str:
    counted = Counter(targets).items()
    return ", ".join(state.name_of(id_) + (f" ×{count}" if count > 1 else "") for id_, count in counted)


def _can_declare(state: State, fighter: Fighter) -> bool:
    """Whether a fighter who stands has anything to declare with, and is neither stunned nor newly summoned."""
    return bool(fighter.ap) and not (is_newly_summoned(state, fighter) or force_of(state).forbidding(fighter, "acting"))


def _is_ruled_on(state: State, declaration: Declaration) -> bool:
    """Whether the GM has ruled on a hit that the declaration made, or is still bound to make."""
    if declaration.done or not declaration.verdicts:
        return bool(declaration.verdicts)
    return any(declaration.verdict_on(victim, strike) for strike, victim in planned_hits(state, declaration))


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

    def look(declaration: Declaration) -> tuple[str, str, bool, bool]:
        return declaration.who, describe(state, declaration), declaration.done, _is_ruled_on(state, declaration)

    for (who, text, done, ruled), group in groupby(declarations, look):
        alike = list(group)
        last = alike[-1]
        chip = Chip(
            who,
            text if len(alike) == 1 else f"{text} ×{len(alike)}",
            declarations=tuple(declaration.id for declaration in alike),
            done=done,
            warning="" if done else warning(state, last, places),
            shifts_to=tuple(beat for beat in (NORMAL, SLOW) if beat != last.beat and shifted(state, last, beat)),
            ruled=ruled,
            strikes=strikes_to_spread(state, last),
        )
        chips.append(chip)
    return tuple(chips)
