"""Turning one fighter's clauses into declarations, by matching them with what the rule set offers."""

import re
from collections.abc import Sequence
from dataclasses import replace as changed
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken
from tracker.engine.state import Declaration, Place, ordered
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.language import _
from tracker.orders.clauses import Clause
from tracker.orders.grammar import order_grammar
from tracker.orders.misuse import check_use, mismatch
from tracker.orders.names import closest
from tracker.orders.phrases import Phrase
from tracker.orders.plan import AmbiguousOrder, Plan, UnreadableOrder
from tracker.orders.targets import Aim, aims, group_in, targets_of

MAX_COUNT = 100


class _Action(NamedTuple):
    """A clause in its place in the order."""

    clauses: Sequence[Clause]
    at: int

    @property
    def clause(self) -> Clause:
        return self.clauses[self.at]

    @property
    def late(self) -> bool:
        """Whether it is held until after the move."""
        return "late" in self.clause.marks

    def aims(self, plan: Plan, who: str) -> list[Aim]:
        return aims(plan, who, self.clause, self.clauses[: self.at])


def declare(plan: Plan, who: str, clauses: Sequence[Clause]) -> None:
    """Add one fighter's clauses to the plan as declarations.

    What is held until after a move is declared later, so the move may stand anywhere in the order. What takes the
    rest of the points is declared last.
    """
    actions = [_Action(clauses, at) for at in range(len(clauses))]
    taken: set[int] = set()  # by an earlier clause, as a part of its own action
    for action in sorted(actions, key=lambda action: ("rest" in action.clause.marks, action.late)):
        try:
            if action.at not in taken:
                taken.update(_carry_out(plan, who, action))
        except AmbiguousOrder as doubt:
            plan.doubts.append(doubt)


def fitting(plan: Plan, clause: Clause, drafts: Sequence[Any]) -> list[Any]:
    """Those of the drafts or declarations that the clause's card and verbs describe."""
    if clause.card:
        held = {card for draft in drafts for card in _cards(plan, draft)}
        meant = set(closest([hit for hit in clause.card.value if hit.meaning in held]))
        drafts = [draft for draft in drafts if meant and set() < _cards(plan, draft) <= meant]
    verbs = [phrase.value for phrase in clause.verbs]
    binding = [verb for verb in verbs if not verb.hint]
    tests = binding if binding or clause.card else verbs
    for verb in tests:
        best = [draft for draft in drafts if verb.fits(plan.state, draft)]
        drafts = best or [draft for draft in drafts if verb.otherwise(plan.state, draft)]
    return list(drafts)


def _carry_out(plan: Plan, who: str, action: _Action) -> Sequence[int]:
    """Plan a clause, and return the numbers of the later clauses that turned out to be a part of it."""
    clause = action.clause
    if "idle" in clause.marks and not (clause.card or clause.verbs or clause.aimed):
        plan.notes.append(_("{name} does nothing").format(name=plan.state.name_of(who)))
        return ()
    if "put" in clause.marks and not (clause.card or clause.verbs):
        _put(plan, who, action.aims(plan, who))
        return ()
    if not (clause.card or clause.verbs) or clause.marks & {"put", "idle"}:
        raise UnreadableOrder(_("The order names no action."))

    offer = _offer(plan, who, action)
    if _is_only_drawn(plan, offer, action):
        clauses, at = list(action.clauses), action.at + 1
        clauses[at] = changed(clauses[at], card=clause.card)
        return (at, *_carry_out(plan, who, _Action(clauses, at)))
    if shares := _shares(offer, action):
        _spread(plan, offer, action, _shared_strikes(plan, offer, shares))
        return [share.at for share in shares]
    try:
        targets = targets_of(plan, offer, action.clauses, action.at)
    except AmbiguousOrder:
        plan.declared.append(_timed(plan, offer.draft, action))
        raise
    check_use(plan, offer, clause, targets)
    if offer.strikes > 1 and len(targets) > 1 and not (clause.count or "rest" in clause.marks):
        _spread(plan, offer, action, targets)
    else:
        _play(plan, offer, action, targets)
    return ()


def _play(plan: Plan, offer: Offer, action: _Action, targets: Sequence[Aim | None]) -> None:
    """Declare the offer at each target, as many times as the clause says."""
    clause = action.clause
    count = parse_count(clause.count) if clause.count else 1
    group = group_in(clause)
    if len(targets) > 1 and not (group and group.value.group == "each"):
        if count not in (1, len(targets)):
            raise AmbiguousOrder(_("Say how many times for each target."))
        count = 1
    if "rest" in clause.marks and (clause.count or len(targets) > 1 or not offer.cost):
        raise AmbiguousOrder(_("Say how many times for each target."))
    declared: list[Declaration] = []
    for target in targets:
        for draft in order_grammar(plan.rules).counted(offer.draft, count):
            if declared and offer.group == "slot":
                draft = _offer(plan, draft.who, action).draft  # the slots may have run out
            declared.append(plan.declare(_timed(plan, _aimed(plan, draft, target, clause), action)))
    while "rest" in clause.marks and len(declared) < MAX_COUNT and not plan.rules.refusal(plan.state, declared[-1]):
        declared.append(plan.declare(declared[-1]))
    _keep_rolls(plan, declared, clause.rolls)


def _is_only_drawn(plan: Plan, offer: Offer, action: _Action) -> bool:
    """Whether the clause only takes out the card that the next one uses: `I draw the pistol and shoot Bolt`."""
    clause = action.clause
    if clause.aimed or clause.verbs or "skipped" not in clause.marks or not offer.aimed:
        return False
    return any(
        after.verbs
        and not after.card
        and all(verb.value.hint and fitting(plan, Clause(verbs=[verb]), [offer.draft]) for verb in after.verbs)
        for after in action.clauses[action.at + 1 : action.at + 2]
    )


def _shares(offer: Offer, action: _Action) -> list[_Action]:
    """Return the clauses that share out a card's strikes, as `two at Bolt, one at Awl` does, or else none."""
    clause = action.clause
    if offer.strikes < 2 or not (clause.count and clause.aimed):
        return []
    shares = [action]
    for at, later in enumerate(action.clauses[action.at + 1 :], action.at + 1):
        only_blows = clause.verbs and not later.card and later.verbs and all(verb.value.hint for verb in later.verbs)
        if not (later.aimed and (later.count or "rest" in later.marks) and (later.continues or only_blows)):
            break
        shares.append(_Action(action.clauses, at))
    counts_strikes = any(verb.start > clause.count.start for verb in clause.verbs)  # `three strikes`, not `x3`
    return shares if len(shares) > 1 or counts_strikes else []


def _shared_strikes(plan: Plan, offer: Offer, shares: Sequence[_Action]) -> list[Aim]:
    """Return the target of each strike."""
    strikes: list[Aim] = []
    for share in shares:
        count = share.clause.count
        targets = share.aims(plan, offer.draft.who)
        times = parse_count(count) if count else max(1, offer.strikes - len(strikes))
        strikes += targets * (1 if times == len(targets) else times)
    if len(strikes) != offer.strikes:
        fault = _("{card}: strikes shared out: {given}. Strikes that it makes: {needed}.")
        raise AmbiguousOrder(fault.format(card=offer.title, given=len(strikes), needed=offer.strikes))
    return strikes


def _spread(plan: Plan, offer: Offer, action: _Action, targets: Sequence[Aim | None]) -> None:
    fighters = [target for target in targets if isinstance(target, str)]
    if len(fighters) < len(targets):
        raise AmbiguousOrder(plan.rules.labels(plan.state).reason("cannot_aim"))
    spread = plan.rules.spread(plan.state, offer.draft, fighters)
    if spread is None:
        raise AmbiguousOrder(_("There are more targets than strikes."))
    _keep_rolls(plan, [plan.declare(_timed(plan, spread, action))], action.clause.rolls)


def _put(plan: Plan, who: str, at: list[Aim]) -> None:
    place = None
    if len(at) == 1:
        place = at[0] if isinstance(at[0], Place) else plan.state.fighters[at[0]].place
    if place is None:
        end = len(plan.text)
        zones = (plan.rewritten(end, end, f" {zone.name}", zone.name) for zone in ordered(plan.state.zones))
        raise AmbiguousOrder(_("Where to?"), () if at else zones)
    plan.do([MoveToken(who=who, place=place)])
    plan.notes.append(f"{plan.state.name_of(who)} → {plan.state.place_name(place)}")


def _cards(plan: Plan, draft: Declaration) -> set[str]:
    return {draft.card, *plan.rules.references(draft)} - {""}


def _offers(plan: Plan, who: str, clause: Clause) -> Sequence[Offer]:
    """Return a fighter's offers, or at least those with the card that the clause names."""
    state, among = plan.state, order_grammar(plan.rules).offers_among
    if clause.card and among:
        return among(state, state.fighters[who], {hit.meaning for hit in clause.card.value})
    return plan.rules.offers(state, state.fighters[who])


def _offer(plan: Plan, who: str, action: _Action) -> Offer:
    """Return the one offer that the clause describes, or raise if there is none or several."""
    state = plan.state
    clause = action.clause
    grammar = order_grammar(plan.rules)
    offers = _offers(plan, who, clause)
    drafts = fitting(plan, clause, [offer.draft for offer in offers])
    if all(verb.value.hint for verb in clause.verbs):
        drafts = [draft for draft in drafts if draft.action in grammar.default_actions]
    else:
        drafts = [draft for draft in drafts if draft.action in grammar.default_actions] or drafts
    by_card: dict[frozenset[str], Offer] = {}
    matching = [offer for offer in offers if offer.draft in drafts]
    for offer in sorted(matching, key=lambda offer: bool(offer.refusal)):
        if len(cards := frozenset(_cards(plan, offer.draft))) < 2:
            by_card.setdefault(cards, offer)

    if not clause.card and any(
        not offer.refusal for cards, offer in by_card.items() if grammar.last_resort not in cards
    ):
        by_card.pop(frozenset({grammar.last_resort}), None)

    usual = frozenset(verb.value.usually for verb in clause.verbs)
    if not clause.card and usual in by_card:
        by_card = {usual: by_card[usual]}
    if len(by_card) > 1:
        by_card = _suiting(plan, by_card, [aim for aim in action.aims(plan, who) if isinstance(aim, str)])

    phrase = clause.action
    said = plan.said(phrase)
    if not by_card:
        binding = [verb for verb in clause.verbs if not verb.value.hint]
        if binding and clause.card and fitting(plan, Clause(card=clause.card), [offer.draft for offer in offers]):
            raise mismatch(plan, binding[-1], said)
        raise UnreadableOrder(_("{name} has nothing that fits “{text}”.").format(name=state.name_of(who), text=said))
    if len(by_card) > 1:
        titles = [state.name_of(card) for cards in by_card for card in cards]
        kept = "" if clause.card else f"{said} "
        fixes = (plan.rewritten(phrase.start, phrase.end, kept + title, title) for title in titles)
        raise AmbiguousOrder(_("Which one is “{text}”?").format(text=said), fixes)
    (offer,) = by_card.values()
    loads = any(
        _cards(plan, declaration) and not declaration.card
        for declaration in plan.declared[-1:]
        if declaration.who == who
    )
    if loads and action.at and not clause.verbs and offer.group != "hand":
        raise AmbiguousOrder(_("Say what is done with “{text}”: it could be loaded or used.").format(text=said))
    return offer


def _suiting(plan: Plan, offers: dict[frozenset[str], Offer], targets: Sequence[str]) -> dict[frozenset[str], Offer]:
    """Return the offers that could work on all the targets, or all the offers if none could."""
    suits = order_grammar(plan.rules).suits
    return {
        cards: offer
        for cards, offer in offers.items()
        if all(suits(plan.state, offer.draft, target) for target in targets)
    } or offers


def _aimed(plan: Plan, draft: Declaration, at: Aim | None, clause: Clause) -> Declaration:
    rules, state = plan.rules, plan.state
    aimed: Declaration | None = draft if at is None else rules.aim(state, draft, at)
    if isinstance(at, Place) and not clause.marks & {"air", "ground"} and (not aimed or rules.refusal(state, aimed)):
        # A zone's name means its ground, unless only its air will do: a flyer stays aloft.
        aloft = rules.aim(state, draft, Place(at.zone, air=True))
        aimed = aloft if aloft and not rules.refusal(state, aloft) else aimed
    if aimed is None and isinstance(at, Place) and order_grammar(rules).aimless(state, draft):
        # The GM applies such a card by hand, so an enemy who stands there marks the place, or else nothing does.
        own = state.fighters[draft.who].side
        there = (one for one in ordered(state.fighters) if one.place == at and one.side != own)
        aimed = next((rules.aim(state, draft, one.id) for one in there), draft)
        if aimed is draft and clause.zone:
            plan.skipped.append((clause.zone.start, clause.zone.end))
    if aimed is None:
        name = state.place_name(at) if isinstance(at, Place) else state.name_of(at)
        fault = _("“{action}” cannot be aimed at “{name}”.").format(action=plan.said(clause.action), name=name)
        raise AmbiguousOrder(fault)
    return replace(aimed, bonus=parse_dice(clause.bonus.value).bonus) if clause.bonus else aimed


def _timed(plan: Plan, draft: Declaration, action: _Action) -> Declaration:
    """Return the draft in the beat that the clause asks for. `move, then shoot` holds the shot, like `after moving`."""
    grammar = order_grammar(plan.rules)
    state = plan.state
    marks = action.clause.marks
    if grammar.late_beat is None:
        return draft
    own = takewhile(lambda declaration: declaration.who == draft.who, reversed(plan.declared))
    moved = any(plan.rules.is_move(state, declaration) for declaration in own)
    late = action.late or ("then" in marks and moved)
    if not late and "early" not in marks:
        return draft
    shifted: Declaration | None = plan.rules.shifted(state, draft, grammar.late_beat if late else 0)
    if shifted is None and action.late:
        plan.notes.append(_("{card} keeps its own phase").format(card=state.name_of(draft.card)))
    return shifted or draft


def _keep_rolls(plan: Plan, declared: list[Declaration], given: list[Phrase]) -> None:
    """Store the typed rolls in the plan: one bracket for each roll, or one bracket with a total for each."""
    if not given:
        return
    rolls = [roll for declaration in declared for roll in order_grammar(plan.rules).rolls(plan.state, declaration)]
    texts = [phrase.value for phrase in given]
    if len(texts) == 1 and len(rolls) > 1:
        texts = re.split(r"\s*[,;]\s*" if re.search("[,;]", texts[0]) else r"\s+", texts[0])
    if len(texts) != len(rolls):
        fault = _("Rolls given: {given}. Rolls needed: {needed}.")
        raise AmbiguousOrder(fault.format(given=len(texts), needed=len(rolls)))
    try:
        plan.dice.update({roll.key: roll.dice.read(text) for roll, text in zip(rolls, texts, strict=True)})
    except InputError as error:
        raise AmbiguousOrder(str(error)) from None


def parse_count(phrase: Phrase) -> int:
    count = int(phrase.value)
    if not 1 <= count <= MAX_COUNT:
        raise AmbiguousOrder(_("The count must be from 1 to {limit}.").format(limit=MAX_COUNT))
    return count


def parse_dice(text: str) -> Dice:
    try:
        return Dice.parse(text)
    except InputError as error:
        raise AmbiguousOrder(str(error)) from None
