"""A Masquerade round as lanes and chips, and its questions in words."""

from typing import Literal

from tracker.engine.questions import Question, Ticks
from tracker.engine.rounds import BeginRound, Resolve
from tracker.engine.ruleset import Turn
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.engine.views import Chip, Lane, Option, Prompt
from tracker.games.masquerade.rules.attacks import blow, hits, is_attack, victims_question
from tracker.games.masquerade.rules.health import in_play, state_of
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.games.masquerade.rules.terms import state_text, wounds_text
from tracker.games.masquerade.rules.turns import has_a_turn, has_declared, may_free_another, turns_left
from tracker.language import _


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
    declared = [declaration.who for declaration in unresolved]
    waiting = tuple(fighter.id for fighter in members if not has_declared(state, fighter, unresolved))
    if waiting:
        hint = _("Yet to declare: {names}.").format(names=", ".join(map(state.name_of, waiting)))
        return Turn(_("Resolve"), hint, waiting=waiting)
    commands: tuple[Command, ...] = (Resolve(round=clock.round, beat=initiative),)
    is_last = len(slots) == 1 and not may_free_another(state, initiative)
    if is_last and all(fighter.actions <= declared.count(fighter.id) for fighter in members):
        commands += (begin,)
    return Turn(_("Resolve"), _("Everyone has declared."), commands, automatic=len(members) == 1)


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


def describe(state: State, declaration: Declaration) -> str:
    weapon = state.name_of(declaration.card)
    text = {
        "attack": weapon,
        "power": weapon,
        "burst": _("{weapon}: burst").format(weapon=weapon),
        "heal": _("heals"),
        "reload": _("reloads"),
        "pass": _("passes"),
        "other": declaration.text,
    }[declaration.action]
    return f"{text} → {state.name_of(declaration.target)}" if declaration.target else text


def attack_summary(state: State, declaration: Declaration, victim: Fighter, brief: bool = False) -> str:
    """Return the rolls that hit this victim and what a hit does after soak, such as `roll 1–4 · 4 × 1 medium`."""
    numbers = blow(state, declaration, victim)
    counts = {roll: hits(declaration, numbers.chance, roll, state.options) for roll in range(1, 11)}
    landing = {roll: count for roll, count in counts.items() if count}
    if not landing:
        return _("cannot be hit")
    rolls = "1" if max(landing) == 1 else f"1–{max(landing)}"
    damage = wounds_text(numbers.wound, numbers.damage) if numbers.damage else _("all soaked")
    if declaration.action == "burst" and numbers.damage:
        fewest, most = min(landing.values()), max(landing.values())
        bullets = str(most) if fewest == most else f"{fewest}–{most}"
        damage = f"{bullets} × {damage}"
    return f"{rolls} · {damage}" if brief else _("roll {rolls} · {damage}").format(rolls=rolls, damage=damage)


def prompt(state: State, question: Question) -> Prompt:
    who = state.name_of(question.who)
    if question.topic == "torpor":
        return Prompt(_("{name} sinks into torpor").format(name=who), _("days, from 1 to 20"))
    if question.topic in ("trigger", "free_power"):
        return Prompt(f"{who}: {state.name_of(question.about)}")
    declaration = state.declarations.get(question.about)
    if declaration is None:
        return Prompt(_("The GM's roll"))
    if isinstance(question, Ticks):
        if declaration.action == "burst":
            title = _("{name}: who is within 5 m?")
        else:
            title = _("{name}: who is caught in the blast?")
        victims = (state.fighters[id_] for id_ in question.options if id_ in state.fighters)
        return Prompt(
            title.format(name=who), options=tuple(_victim_option(state, declaration, fighter) for fighter in victims)
        )
    target = state.fighters.get(declaration.target or "")
    note = (
        attack_summary(state, declaration, target)
        if target and is_attack(declaration) and not victims_question(state, declaration)
        else ""
    )
    return Prompt(f"{who}: {describe(state, declaration)}", note)


def _victim_option(state: State, declaration: Declaration, victim: Fighter) -> Option:
    ally = _("ally") + " · " if victim.side == state.fighters[declaration.who].side else ""
    return Option(victim.id, victim.name, ally + attack_summary(state, declaration, victim, brief=True))


def _chips(state: State, fighter: Fighter, declarations: list[Declaration], now: bool) -> list[Chip]:
    chips = [
        Chip(fighter.id, describe(state, declaration), (declaration.id,), declaration.done)
        for declaration in declarations
    ]
    if all(declaration.done for declaration in declarations) and has_a_turn(state, fighter):
        return [*chips, Chip(fighter.id, _("declaring…") if now else "")]
    if chips:
        return chips
    waits = "" if state.clock.ended else _("next round")
    why = waits if fighter.health > 1 else state_text(state_of(fighter, state.options))
    return [Chip(fighter.id, why, done=True)]
