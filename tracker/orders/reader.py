"""Reading one order: who it is for, and what kind it is."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from tracker.campaign.file import CampaignFile
from tracker.campaign.joining import KnownFighters
from tracker.engine.history import Step
from tracker.engine.rounds import Withdraw
from tracker.engine.ruleset import Rules
from tracker.engine.state import State, ordered
from tracker.language import _, pgettext
from tracker.library.data import LibraryData, LibraryDataOf
from tracker.orders import by_hand, conditions, repeat
from tracker.orders.clauses import clauses
from tracker.orders.declarations import declare
from tracker.orders.free_rolls import is_free_roll, roll_freely
from tracker.orders.handing import PASSING, hand_over
from tracker.orders.lookups import Lookups
from tracker.orders.names import EXACT
from tracker.orders.newcomers import add
from tracker.orders.phrases import ACTIONS, AIMS, Phrase, Scanner, scanner_for
from tracker.orders.plan import AmbiguousOrder, Fix, Plan, UnreadableOrder
from tracker.orders.reasons import with_reason
from tracker.orders.targets import named

MAX_LENGTH = 1_000

_LEADING = ("withdraw", "aim", "shift", "put", "repeat", "harm", "heal")
_TAKING_BACK = re.compile(r"передумал\w*\s+\w+(?:ть|ти|ться)\b", re.IGNORECASE)


@dataclass(frozen=True)
class OrderContext:
    """What an order is read against. An order that names nobody is for the `selected`.

    With `most`, an order for a large group is read for only so many of them: a glance, to show but not to carry out.
    """

    rules: Rules
    state: State
    selected: tuple[str, ...] = ()
    steps: Sequence[Step] = ()
    data: Callable[[], LibraryData] = LibraryDataOf
    campaigns: Callable[[], Sequence[CampaignFile]] = tuple
    most: int | None = None
    lookups: Lookups = field(default_factory=Lookups)

    def at(self, state: State) -> "OrderContext":
        return replace(self, state=state)

    def known_fighters(self) -> KnownFighters:
        return KnownFighters(self.rules, self.state, self.data(), self.campaigns())


def read_order(context: OrderContext, text: str) -> Plan:
    """Read one order into a plan. Bad text never raises: whatever is wrong with it goes into `plan.doubts`."""
    plan = _read_with(_read, context, text)
    if len(plan.text) > MAX_LENGTH:
        return plan
    # A condition's name never takes an order from a card, a verb or a number of the sheet.
    # But a bare number after a name that both have is the condition's level, not the card's roll.
    if plan.doubts or plan.skipped or not plan.commands or (plan.dice and plan.text[-1].isdigit()):
        other = _read_with(_read_condition, context, text)
        if other.commands or (other.doubts and not plan.declared):
            return other
    if plan.doubts:
        try:
            if explained := with_reason(plan.text, partial(_read_with, _read, context)):
                return explained
        except AmbiguousOrder as doubt:
            plan.doubts = [doubt]
        else:
            _blame_unknown_condition(context, plan)
    return plan


def _blame_unknown_condition(context: OrderContext, plan: Plan) -> None:
    """If the order would apply or remove a condition, but for its name, make that the first doubt."""
    scanner = scanner_for(context.rules, context.state, plan.text)
    offset = max(subject(scanner, 0)[1], conditions.zones_named(scanner, 0)[1])
    if plan.declared or not (offset or context.selected):
        return
    if doubt := conditions.unknown_condition(plan, scanner, context.data(), offset):
        doubt.fixes = tuple(dict.fromkeys((*doubt.fixes, *(plan.doubts[0].fixes if plan.who else ()))))
        plan.doubts.insert(0, doubt)


def _read_with(read: Callable[[OrderContext, Plan, Scanner], None], context: OrderContext, text: str) -> Plan:
    plan = Plan(context.rules, context.state, unicodedata.normalize("NFC", text).strip(), context.lookups)
    try:
        if len(plan.text) > MAX_LENGTH:
            raise AmbiguousOrder(_("An order can be at most {limit} characters long.").format(limit=MAX_LENGTH))
        read(context, plan, scanner_for(context.rules, context.state, plan.text))
    except AmbiguousOrder as doubt:
        plan.doubts.append(doubt)
    return plan


def subject(scanner: Scanner, offset: int, selected: bool = False) -> tuple[list[Phrase], int]:
    """Return the fighters that the text begins with, and the offset where the rest of it starts."""
    found: list[Phrase] = []
    end = offset
    while (at := scanner.index(offset)) < len(scanner.tokens) and (phrase := scanner.fighters(at, listing=True)):
        rivals = [reading for reading in scanner.readings(at) if reading.kind != "fighters"]
        if any((rival.end, rival.rank[0]) > (phrase.end, phrase.rank[0]) for rival in rivals):
            break
        after = scanner.phrase(phrase.end, ACTIONS)
        then = after.kind if after else ""
        inexact = phrase.rank[0] < EXACT and not scanner.text[phrase.end :].lstrip().startswith(":")
        an_action = then in ("to", *AIMS) and any(rival.kind in ACTIONS and rival.end == phrase.end for rival in rivals)
        a_target = phrase.value.inflected and then in ACTIONS
        if selected and inexact and (an_action or a_target):
            break
        found.append(phrase)
        end = phrase.end
        if after is None or then != "and":
            break
        offset = after.end
    return found, end


def _read(context: OrderContext, plan: Plan, scanner: Scanner) -> None:
    if is_free_roll(plan.text):
        return roll_freely(plan, (), plan.text)
    lead: list[Phrase] = []
    offset = 0
    while (first := scanner.phrase(offset)) and first.kind in ("filler", "chatter", "update", "add", *_LEADING):
        if first.kind == "add":
            return add(plan, context.known_fighters(), plan.text[first.end :])
        lead.append(first)
        offset = first.end
    subjects, start = subject(scanner, offset, bool(context.selected))
    if subjects:
        rest = [*lead, *scanner.phrases(start)]
    else:
        start = 0
        rest = scanner.phrases(0)

    rest = [one._replace(kind="negation") if _takes_back(plan, rest, at) else one for at, one in enumerate(rest)]
    kinds = [phrase.kind for phrase in rest]
    plan.update = "update" in kinds
    plan.overrule = "overrule" in kinds
    plan.skipped = [(phrase.start, phrase.end) for phrase in rest if phrase.kind == "chatter"]
    words = [phrase for phrase in rest if phrase.kind not in ("update", "overrule", "chatter")]
    bare = [phrase for phrase in words if phrase.kind not in ("filler", "and")]
    plan.who = tuple(dict.fromkeys(id_ for phrase in subjects for id_ in named(plan, phrase)))
    if is_free_roll(plan.text[start:]):
        plan.skipped = []
        return roll_freely(plan, plan.who, plan.text[start:])
    plan.who = plan.who or _implied_subject(context, plan, bare)
    if not bare:
        by_hand.set_value(plan, plan.text[start:])  # `-1 AP` is only a remark after an action
        return None
    plan.who = plan.first_of(plan.who, context.most)
    if bare[0].kind in ("withdraw", "aim", "shift"):
        return by_hand.amend(plan, scanner, bare[0].kind, bare[1:])
    if by_hand.deal(plan, bare) or by_hand.set_value(plan, plan.text[start:]) or hand_over(plan, bare):
        return None

    if plan.update:
        _withdraw_earlier(plan)
    if {phrase.kind for phrase in bare} <= {"repeat", "again"}:
        return repeat.repeat(plan, context.steps, plan.who)
    if bare[0].kind == "improvise":
        plan.skipped = []
        end = rest[-1].start if rest[-1].kind == "overrule" else None
        return _improvise(plan, scanner, plan.text[bare[0].end : end].strip(" :"))
    return _declare(plan, scanner, [one._replace(kind="unknown") if one.kind in PASSING else one for one in words])


def _takes_back(plan: Plan, phrases: list[Phrase], at: int) -> bool:
    """Whether a word that marks an update denies a part of its own line: `передумал бить`, `jump, instead run`."""
    phrase = phrases[at]
    if phrase.kind != "update":
        return False
    before, after = (any(one.kind in (*ACTIONS, *AIMS) for one in part) for part in (phrases[:at], phrases[at:]))
    regrets = plan.said(phrase).lower().startswith("передумал")
    return (before and (after or regrets)) or _TAKING_BACK.match(plan.text, phrase.start) is not None


def _read_condition(context: OrderContext, plan: Plan, scanner: Scanner) -> None:
    order = conditions.read_condition(scanner, context.data(), lambda offset: subject(scanner, offset))
    selected = [id_ for id_ in context.selected if id_ in context.state.fighters]
    if order and not conditions.may_mean_an_action(scanner, order, selected):
        conditions.plan_condition(plan, context.data(), order, selected, context.most)


def _implied_subject(context: OrderContext, plan: Plan, phrases: list[Phrase]) -> tuple[str, ...]:
    """Return the selected fighters for an order that names nobody, or raise to ask whose it is."""
    roster = ordered(context.state.fighters)
    stranger, colon, _rest = plan.text.partition(":")
    if colon and phrases and phrases[0].kind == "unknown":
        fixes = (plan.rewritten(0, len(stranger), fighter.name) for fighter in roster)
        raise AmbiguousOrder(_("Nobody in the fight answers to “{text}”.").format(text=stranger[:40]), fixes)
    if selected := tuple(id_ for id_ in context.selected if id_ in context.state.fighters):
        return selected
    raise AmbiguousOrder(
        _("Whose order is this?"), (Fix(fighter.name, f"{fighter.name}: {plan.text}") for fighter in roster)
    )


def _withdraw_earlier(plan: Plan) -> None:
    for who in plan.who:
        earlier = [
            declaration
            for declaration in ordered(plan.state.declarations)
            if declaration.who == who and not declaration.done
        ]
        for declaration in plan.in_withdrawal_order(earlier):
            plan.do([Withdraw(declaration=declaration.id)])
        if earlier:
            plan.notes.append(_("{name}: earlier declarations are withdrawn").format(name=plan.state.name_of(who)))


def _improvise(plan: Plan, scanner: Scanner, text: str) -> None:
    if not text:
        raise AmbiguousOrder(_("Say what the fighter does."))
    for who in plan.who:
        commands, draft = scanner.grammar.improvised(who, text)
        plan.do(commands)
        plan.declare(draft)


def _declare(plan: Plan, scanner: Scanner, phrases: list[Phrase]) -> None:
    try:
        parts = clauses(plan, scanner, phrases, scanner.grammar.one_roll)
    except AmbiguousOrder as doubt:
        plan.doubts.append(doubt)
    else:
        targets = {id_ for phrase in phrases if phrase.kind == "fighters" for id_ in phrase.value.ids}
        for who in plan.one_by_one(targets):
            fighter = plan.state.fighters[who]
            if len(plan.who) > 1 and not plan.overrule and plan.rules.standing(plan.state, fighter) != "up":
                plan.notes.append(_("{name} cannot act, and is left out").format(name=fighter.name))
            else:
                declare(plan, who, parts)
    unread: AmbiguousOrder | None = next((doubt for doubt in plan.doubts if isinstance(doubt, UnreadableOrder)), None)
    if plan.doubts and plan.skipped and not plan.commands:  # the card's name may have been an ordinary word too
        unread = unread or plan.doubts[0]
    if unread:
        start = next(phrase.start for phrase in phrases if scanner.said(phrase) not in ":-–—")
        start = min([start, *(first for first, _end in plan.skipped if first > plan.text.find(":") > 0)])
        unread.fixes += (plan.rewritten(start, start, pgettext("order", "improvise") + " ", _("Improvised action")),)
