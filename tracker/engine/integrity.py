"""Checks that types cannot make: every id names something, at every moment that undo can reach.

A session checks each step before it takes effect, and the loader checks each step of a file, with the same code. Only
the rows that a step changed are looked at, unless it removed one that others may name.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from tracker.engine.history import Patch, Step, inverse, patched, stand_in
from tracker.engine.questions import Choice, Count, Question
from tracker.engine.records import MAX_FIGHTERS, MAX_ZONES
from tracker.engine.revisions import replacements_of
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, Entity, Fighter, State, Tombstone, Zone
from tracker.errors import InputError
from tracker.language import _

# For each table, the tables whose rows name its rows.
_NAMED_BY = {
    "sides": ("fighters", "gone"),
    "zones": ("zones", "fighters", "declarations"),
    "cards": ("fighters", "declarations"),
    "fighters": ("declarations",),
    "gone": ("declarations",),
}


def check_counts(fighters: int, zones: int) -> None:
    if fighters > MAX_FIGHTERS or zones > MAX_ZONES:
        fault = _("it is past the limit of {fighters} fighters or {zones} zones")
        raise InputError(fault.format(fighters=MAX_FIGHTERS, zones=MAX_ZONES))


def check_state(rules: Rules, state: State) -> None:
    tables = {name: rows for name in state.__struct_fields__ if isinstance(rows := getattr(state, name), Mapping)}
    _check_change(rules, state, {name: dict(rows) for name, rows in tables.items()})


def check_step(rules: Rules, before: State, step: Step) -> State:
    """Check an ordinary step, not a correction, and return the state that it leaves."""
    if step.keeps is not None or step.replacements or step.revisions:
        raise _contradiction()
    state = patched(before, (step.patch,))
    _check_change(rules, state, step.patch)
    for event in step.events:
        for who in (event.actor, event.target):
            if who and who not in state.fighters:
                _require(who, state.gone)
    return state


def check_correction(
    rules: Rules, before: State, kept: State, step: Step, superseded: Sequence[Step]
) -> list[tuple[Step, Patch]]:
    """Check that a correction's replacements lead from the `kept` state to where its own patch leads.

    Return each replacement with the patch that undoes it.
    """
    try:
        replacements = replacements_of(step, superseded)
    except LookupError:
        raise _contradiction() from None
    checked = []
    for replacement in replacements:
        checked.append((replacement, inverse(kept, replacement.patch)))
        kept = check_step(rules, kept, replacement)
    if kept != patched(before, (step.patch,)):
        raise _contradiction()
    return checked


def check_history(rules: Rules, start: State, steps: Sequence[Step], cursor: int) -> None:
    if cursor > len(steps):
        raise _contradiction()
    check_state(rules, start)
    state = start
    effective: list[tuple[Step, Patch]] = []  # each step with the patch that undoes it
    for number, step in enumerate(steps, 1):
        try:
            if step.keeps is None:
                effective.append((step, inverse(state, step.patch)))
                state = check_step(rules, state, step)
            elif step.keeps > len(effective):
                raise _contradiction()
            else:
                kept = patched(state, (undo for _old, undo in reversed(effective[step.keeps :])))
                superseded = [old for old, _undo in effective[step.keeps :]]
                effective[step.keeps :] = check_correction(rules, state, kept, step, superseded)
                effective.append((stand_in(step), {}))
                state = patched(state, (step.patch,))
        except InputError as error:
            raise InputError(_("{fault} (at step {number})").format(fault=error, number=number)) from None


def check_questions(rules: Rules, state: State, questions: Sequence[Question]) -> None:
    if not questions or not all(_can_be_asked(rules, state, question) for question in questions):
        raise InputError(_("its open question does not fit the fight"))


@contextmanager
def playing_stored_commands() -> Iterator[None]:
    """Turn a failure of the rules into InputError, while they play commands that may have come from a file.

    Loading checks a command's types, but only playing it shows whether its ids, paths and values make sense.
    """
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            _("a recorded action cannot be played again; the fight's file may have been edited")
        ) from error


def _can_be_asked(rules: Rules, state: State, question: Question) -> bool:
    if isinstance(question, Choice) and not question.options:
        return False
    if isinstance(question, Count) and question.low > question.high:
        return False
    try:
        # Only the game knows what a question's ids stand for.
        rules.prompt(state, question)
    except (LookupError, AssertionError, AttributeError, ValueError):
        return False
    return True


def _check_change(rules: Rules, state: State, patch: Patch) -> None:
    check_counts(len(state.fighters), len(state.zones))
    tables_to_recheck = {"zones"} if "zones" in patch else set()  # a link has two ends
    for name, rows in patch.items():
        if isinstance(rows, dict):
            for key, row in rows.items():
                if row is None:
                    tables_to_recheck.update(_NAMED_BY.get(name, ()))
                elif isinstance(row, Entity):
                    if row.id != key:
                        raise InputError(_("the record under “{id}” has another id").format(id=key[:40]))
                    _check_row(rules, state, row)
    for name in sorted(tables_to_recheck):
        for row in getattr(state, name).values():
            _check_row(rules, state, row)
    if "cards" in patch:
        for card in _built_in_cards(rules):
            _require(card, state.cards)


def _check_row(rules: Rules, state: State, row: Entity) -> None:
    if isinstance(row, Fighter):
        _require(row.side, state.sides)
        if row.place:
            _require(row.place.zone, state.zones)
        for card in (*row.sheet.cards, *rules.references(row)):
            _require(card, state.cards)
    elif isinstance(row, Declaration):
        _require(row.who, state.fighters)
        if row.card:
            _require(row.card, state.cards)
        for card in rules.references(row):
            _require(card, state.cards)
        if row.target is not None and row.target not in state.fighters:
            _require(row.target, state.gone)
        if row.place and not (row.done and row.place.zone in state.gone):
            _require(row.place.zone, state.zones)
    elif isinstance(row, Zone):
        for link in row.links:
            _require(link, state.zones)
            if row.id not in state.zones[link].links:
                raise InputError(_("a link of the zone “{name}” goes only one way").format(name=row.name))
    elif isinstance(row, Tombstone) and row.side and row.side not in state.gone:
        _require(row.side, state.sides)


@cache
def _built_in_cards(rules: Rules) -> Iterable[str]:
    return tuple(rules.new_state("").cards)


def _require(id_: str, table: Mapping[str, Any]) -> None:
    if id_ not in table:
        raise InputError(_("it refers to “{id}”, which is not there").format(id=id_[:40]))


def _contradiction() -> InputError:
    return InputError(_("its history contradicts itself"))
