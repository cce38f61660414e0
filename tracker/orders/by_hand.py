"""Orders for the GM's direct changes: damage, healing, a value of the sheet, and amending what is declared."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tracker.engine.amounts import AMOUNT, ARITHMETIC, read_number
from tracker.engine.dice import Dice
from tracker.engine.edits import SetValue, value_at
from tracker.engine.rounds import Aim, Shift, Spread, Withdraw
from tracker.engine.state import Declaration, ordered
from tracker.errors import InputError
from tracker.language import _, number
from tracker.orders.clauses import Clause, clauses
from tracker.orders.declarations import fitting, parse_count
from tracker.orders.names import closest, find, tokens
from tracker.orders.phrases import Phrase, Scanner
from tracker.orders.plan import AmbiguousOrder, Plan
from tracker.orders.targets import aims
from tracker.orders.words import in_both_languages

T = TypeVar("T")

_AMOUNT = re.compile(rf"[-+−–]?{AMOUNT}(?!\w)", re.IGNORECASE)
_LABEL = r"(?P<label>[^\W\d_][^\d=+−-]*?)"
_VALUE = rf"(?P<value>(?P<sign>[-+−]?){ARITHMETIC})"
_SETTING = re.compile(rf"[\s:]*{_LABEL}\s*=?\s*{_VALUE}")
_SETTING_BACKWARDS = re.compile(rf"[\s:]*(?=[-+−]){_VALUE}\s*{_LABEL}")


def deal(plan: Plan, phrases: Sequence[Phrase]) -> bool:
    """Plan damage or healing, and return whether the phrases were such an order.

    Examples: `-7`, `+1d4`, `-2d6 + 3`, `7 damage`, `heal 3`, `-2 heavy`, `-3 fire`.
    A number alone is damage to the selected.
    """
    phrases = _with_whole_amount(plan.text, phrases)
    amounts = [phrase for phrase in phrases if phrase.kind in ("amount", "number")]
    others = {_kind(phrase) for phrase in phrases if phrase not in amounts}
    if len(amounts) != 1 or not others <= {"harm", "heal", "wound"} or others >= {"harm", "heal"}:
        return False
    amount = amounts[0].value
    if amounts[0].kind == "number" and not others and amount != plan.text:
        fixes = (plan.rewritten(amounts[0].start, amounts[0].end, sign + amount) for sign in "−+")
        raise AmbiguousOrder(_("Is it damage or healing?"), fixes)
    healing = "heal" in others or (amount[0] == "+" and "harm" not in others)
    dice = _read(Dice.parse_dealt, amount.lstrip("-+−–"))
    before = plan.state
    command = plan.rules.heal(plan.who, dice) if healing else plan.rules.harm(plan.who, dice)
    # The words that say the least come last, so `fire, medium` is medium.
    qualities = sorted((phrase for phrase in phrases if phrase.kind == "wound"), key=lambda phrase: -len(phrase.value))
    for quality in qualities:
        if not quality.value.keys() <= set(command.__struct_fields__):
            raise AmbiguousOrder(_("“{text}” is not understood.").format(text=plan.text[quality.start : quality.end]))
        command = replace(command, **quality.value)
    plan.do([command])
    template = _("{name}: healing {amount}") if healing else _("{name}: damage {amount}")
    for who in plan.who:
        was, now = (plan.rules.status(state, state.fighters[who]) for state in (before, plan.state))
        after = now.bar.text if now.standing == was.standing else ", ".join(filter(None, (now.bar.text, now.word)))
        outcome = "" if dice.count else f" · {was.bar.text} → {after}"
        plan.notes.append(template.format(name=before.name_of(who), amount=dice.label) + outcome)
    return True


def set_value(plan: Plan, text: str) -> bool:
    """Plan a change to any number of the sheet, named by its label, and return whether the text was such an order.

    Examples: `overheat +2`, `blood = 5`, `-1 blood`.
    """
    found = _SETTING.fullmatch(text) or _SETTING_BACKWARDS.fullmatch(text)
    if not found:
        return False
    typed = tokens(found["label"])
    fighter = plan.state.fighters[plan.who[0]]
    fixed = (field for field in plan.rules.fighter_fields if not field.optional)
    numbers = (field for field in fixed if type(value_at(fighter, field.path)) is int)
    hits = find(typed, 0, ((label, field) for field in numbers for label in in_both_languages(field.label)))
    cards = find(typed, 0, ((card.title, card) for card in plan.state.cards.values() if not card.condition))
    fields = closest(hits)
    if not hits or hits[0].end < len(typed) or (cards and not ("=" in text or found["sign"])):
        return False
    if len(fields) > 1:
        start = len(plan.text) - len(text)
        first, last = found.span("label")
        fixes = (plan.rewritten(start + first, start + last, _(field.label)) for field in fields)
        raise AmbiguousOrder(_("Which one is “{text}”?").format(text=found["label"]), fixes)

    (field,) = fields
    given = _read(read_number, found["value"])
    for who in plan.who:
        old = value_at(plan.state.fighters[who], field.path)
        new = old + given if found["sign"] and "=" not in text else given
        if not field.low <= new <= field.high:
            fault = _("{label}: the value must be from {low} to {high}.")
            raise AmbiguousOrder(fault.format(label=_(field.label), low=number(field.low), high=field.high))
        plan.do([SetValue(subject=who, field=field.path, value=new)])
        plan.notes.append(f"{plan.state.name_of(who)}: {_(field.label)} {number(old)} → {number(new)}")
    return True


def amend(plan: Plan, scanner: Scanner, how: str, phrases: list[Phrase]) -> None:
    """`withdraw`, `aim` or `shift` all that the fighters have declared, or what a card, a target or a count picks."""
    clause, *more = clauses(plan, scanner, phrases, one_roll=False) or [Clause()]
    if more:
        raise AmbiguousOrder(_("Change one declaration at a time."))
    for who in plan.who:
        chosen = _chosen(plan, who, how, clause)
        for old in plan.in_withdrawal_order(chosen) if how == "withdraw" else chosen:
            title = plan.rules.preview(plan.state, old).title
            name = plan.state.name_of(who)
            if how == "withdraw":
                plan.do([Withdraw(declaration=old.id)])
                plan.notes.append(_("{name}: withdraw {what}").format(name=name, what=title))
                continue
            if how == "aim":
                at = aims(plan, who, clause)
                fighters = tuple(target for target in at if isinstance(target, str))
                if len(fighters) > 1 and plan.rules.spread(plan.state, old, fighters):
                    plan.do([Spread(declaration=old.id, targets=fighters)], who)
                elif len(at) == 1:
                    plan.do([Aim(declaration=old.id, at=at[0])], who)
                else:
                    raise AmbiguousOrder(_("Name one new target or place."))
            else:
                plan.do([Shift(declaration=old.id, beat=_other_beats(plan, old)[0])], who)
            plan.declared.append(plan.state.declarations[old.id])
    if not plan.commands:
        raise AmbiguousOrder(_("No such declaration is waiting."))


def _read(parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except InputError as error:
        raise AmbiguousOrder(str(error)) from None


def _with_whole_amount(text: str, phrases: Sequence[Phrase]) -> Sequence[Phrase]:
    """Join the phrases that make up the first amount, such as `2d6`, `+` and `3`, into one.

    The scanner leaves them apart because in a declaration `7 +2` is a roll and a bonus.
    """
    for phrase in phrases:
        if phrase.kind in ("amount", "number", "unknown") and (found := _AMOUNT.match(text, phrase.start)):
            whole = Phrase("amount" if phrase.kind == "amount" else "number", *found.span(), found[0])
            return [whole, *(other for other in phrases if other.start < whole.start or other.end > whole.end)]
    return phrases


def _kind(phrase: Phrase) -> str:
    """Return the phrase's kind, with a verb of healing as `heal`.

    Healing is also an action in one game, but with a number it is the GM's direct change.
    """
    heals = phrase.kind == "verb" and "heal" in phrase.value.words.split(" | ")
    return "heal" if heals else phrase.kind


def _chosen(plan: Plan, who: str, how: str, clause: Clause) -> list[Declaration]:
    state = plan.state
    waiting = [
        declaration for declaration in ordered(state.declarations) if declaration.who == who and not declaration.done
    ]
    chosen = fitting(plan, clause, waiting)
    if how == "shift":
        chosen = [declaration for declaration in chosen if _other_beats(plan, declaration)]
    if how != "aim" and clause.aimed:
        at = aims(plan, who, clause)
        chosen = [declaration for declaration in chosen if declaration.target in at or declaration.place in at]
    elif how == "aim" and not clause.acts:
        chosen = [declaration for declaration in chosen if declaration.target or declaration.place]
        # A new place is likelier meant for a move, and a new target for anything else.
        wants_move = not clause.targets
        likelier = [declaration for declaration in chosen if plan.rules.is_move(state, declaration) == wants_move]
        chosen = likelier or chosen
    return chosen[-parse_count(clause.count) :] if clause.count else chosen


def _other_beats(plan: Plan, declaration: Declaration) -> list[int]:
    chips = (chip for lane in plan.rules.lanes(plan.state) for chip in lane.chips)
    return [beat for chip in chips if declaration.id in chip.declarations for beat in chip.shifts_to]
