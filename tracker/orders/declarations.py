"""Turning one fighter's clauses into declarations, by matching them with what the rule set offers."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import MoveToken
from tracker.engine.names import name_order
from tracker.engine.state import Declaration, Place, ordered
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.language import _
from tracker.orders.clauses import Clause, UnreadableOrder
from tracker.orders.grammar import order_grammar
from tracker.orders.names import closest
from tracker.orders.phrases import Phrase
from tracker.orders.plan import AmbiguousOrder, Plan

MAX_COUNT = 100

Aim = str | Place


class _Action(NamedTuple):
    """A clause in its place in the order: whether it is held until after the move, and the clause before it."""

    clause: Clause
    late: bool
    before: Clause | None


def declare(plan: Plan, who: str, clauses: Sequence[Clause]) -> None:
    """Add one fighter's clauses to the plan as declarations.

    What is held until after a move is declared last, so the move may stand anywhere in the order.
    """
    actions = [
        _Action(clause, "late" in clause.marks, before)
        for clause, before in zip(clauses, [None, *clauses], strict=False)
    ]
    for action in sorted(actions, key=lambda action: action.late):
        try:
            _carry_out(plan, who, action)
        except AmbiguousOrder as doubt:
            plan.doubts.append(doubt)


def named(plan: Plan, phrase: Phrase) -> tuple[str, ...]:
    """Return the fighters that a phrase means, or raise if it means nobody or is ambiguous."""
    crowd = phrase.value
    said = plan.text[phrase.start : phrase.end]
    if not crowd.ids:
        raise AmbiguousOrder(_("Nobody in the fight answers to “{text}”.").format(text=said))
    if not crowd.sure:
        raise which(plan, phrase, crowd.ids)
    return tuple(crowd.ids)


def which(plan: Plan, phrase: Phrase, ids: Sequence[str]) -> AmbiguousOrder:
    """Return the error that asks which of `ids` the phrase means, with a fix for each."""
    fixes = (plan.rewritten(phrase.start, phrase.end, plan.state.name_of(id_)) for id_ in ids)
    return AmbiguousOrder(_("Which one is “{text}”?").format(text=plan.text[phrase.start : phrase.end]), fixes)


def fitting(plan: Plan, clause: Clause, drafts: Sequence[Any]) -> list[Any]:
    """Those of the drafts or declarations that the clause's card and verbs describe."""
    if clause.card:
        held = {card for draft in drafts for card in _cards(plan, draft)}
        meant = set(closest([hit for hit in clause.card.value if hit.meaning in held]))
        drafts = [draft for draft in drafts if meant and set() < _cards(plan, draft) <= meant]
    verbs = [phrase.value for phrase in clause.verbs]
    binding = [verb for verb in verbs if not verb.hint]
    tests = binding if binding or clause.card else verbs
    return [draft for draft in drafts if all(verb.fits(plan.state, draft) for verb in tests)]


def aims(plan: Plan, who: str, clause: Clause, before: Clause | None = None) -> list[Aim]:
    """Return the fighters or the place that a clause is aimed at. A pronoun means the target of `before`."""
    state = plan.state
    targets: list[Aim] = []
    for phrase in clause.targets:
        if phrase.kind == "self":
            targets.append(who)
        elif phrase.kind == "fighters":
            targets += named(plan, phrase)
        elif before and before.targets and before.targets[0].kind == "fighters":
            targets += named(plan, before.targets[0])
        else:
            raise which(plan, phrase, [fighter.id for fighter in ordered(state.fighters)])
    if clause.zone and len(clause.zone.value) > 1:
        raise which(plan, clause.zone, clause.zone.value)

    here = state.fighters[who].place
    levels = clause.marks & {"air", "ground"}
    if not clause.aimed:
        levels = {verb.value.implies for verb in clause.verbs} - {None}
    zone = None
    if clause.zone:
        zone = clause.zone.value[0]
    elif here and levels:
        zone = here.zone
    if targets and clause.zone:
        places = (state.fighters[target].place for target in targets if isinstance(target, str))
        if any(place is None or place.zone != zone for place in places):
            raise AmbiguousOrder(_("The target is not in {zone}.").format(zone=state.name_of(zone)))
    if zone and not targets:
        return [Place(zone, "air" in levels and plan.rules.has_air)]
    return targets


def _carry_out(plan: Plan, who: str, action: _Action) -> None:
    clause = action.clause
    if "idle" in clause.marks and not (clause.card or clause.verbs or clause.aimed):
        plan.notes.append(_("{name} does nothing").format(name=plan.state.name_of(who)))
        return
    if "put" in clause.marks and not (clause.card or clause.verbs):
        _put(plan, who, aims(plan, who, clause, action.before))
        return
    if not (clause.card or clause.verbs) or clause.marks & {"put", "idle"}:
        raise UnreadableOrder(_("The order names no action."))

    count = parse_count(clause.count) if clause.count else 1
    offer = _offer(plan, who, action)
    try:
        targets = _targets(plan, offer, action, count)
    except AmbiguousOrder:
        plan.declared.append(_timed(plan, offer.draft, action))
        raise
    if offer.strikes > 1 and len(targets) > 1:
        spread = plan.rules.spread(plan.state, offer.draft, [target for target in targets if isinstance(target, str)])
        if spread is None:
            raise AmbiguousOrder(_("There are more targets than strikes."))
        _keep_rolls(plan, [plan.declare(_timed(plan, spread, action))], clause.rolls)
        return
    declared: list[Declaration] = []
    for target in targets:
        for draft in order_grammar(plan.rules).counted(offer.draft, count if len(targets) == 1 else 1):
            if declared and offer.group == "slot":
                draft = _offer(plan, who, action).draft  # the slots may have run out
            declared.append(plan.declare(_timed(plan, _aimed(plan, draft, target, clause), action)))
    _keep_rolls(plan, declared, clause.rolls)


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


def _offer(plan: Plan, who: str, action: _Action) -> Offer:
    """Return the one offer that the clause describes, or raise if there is none or several."""
    state = plan.state
    clause = action.clause
    grammar = order_grammar(plan.rules)
    offers = plan.rules.offers(state, state.fighters[who])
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

    phrase = clause.card or clause.verbs[-1]
    said = plan.text[phrase.start : phrase.end]
    if not by_card:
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
    if loads and action.before and not clause.verbs and offer.group != "hand":
        raise AmbiguousOrder(_("Say what is done with “{text}”: it could be loaded or used.").format(text=said))
    return offer


def _targets(plan: Plan, offer: Offer, action: _Action, count: int) -> Sequence[Aim | None]:
    state = plan.state
    clause = action.clause
    draft = offer.draft
    targets = aims(plan, draft.who, clause, action.before)
    if not targets and offer.aimed and not order_grammar(plan.rules).aimless(state, draft):
        reach = plan.rules.reach(state, draft)
        own = state.fighters[draft.who].side
        near = sorted(
            (fighter for fighter in ordered(state.fighters) if fighter.id in reach.fighters),
            key=lambda fighter: fighter.side == own,
        )
        names = [fighter.name for fighter in near]
        places = (place for place in reach.places if (aimed := plan.rules.aim(state, draft, place)) and aimed.place)
        names = sorted(map(state.place_name, places), key=name_order) + names
        fixes = (plan.rewritten(clause.end, clause.end, f" → {name}", name) for name in names)
        raise AmbiguousOrder(_("{action}: at whom, or where?").format(action=offer.title), fixes)
    if len(targets) > 1:
        for phrase in clause.targets:
            if phrase.kind == "fighters" and len(phrase.value.ids) > 1 and not plan.text[phrase.end - 1].isdigit():
                raise which(plan, phrase, phrase.value.ids)
        if clause.count and count != len(targets):
            raise AmbiguousOrder(_("Say how many times for each target."))
    return targets or [None]


def _aimed(plan: Plan, draft: Declaration, at: Aim | None, clause: Clause) -> Declaration:
    rules, state = plan.rules, plan.state
    aimed: Declaration | None = draft if at is None else rules.aim(state, draft, at)
    if isinstance(at, Place) and not clause.marks & {"air", "ground"} and (not aimed or rules.refusal(state, aimed)):
        # A zone's name means its ground, unless only its air will do: a flyer stays aloft.
        aloft = rules.aim(state, draft, Place(at.zone, air=True))
        aimed = aloft if aloft and not rules.refusal(state, aloft) else aimed
    if aimed is None:
        raise AmbiguousOrder(rules.labels(state).reason("cannot_aim"))
    return replace(aimed, bonus=parse_dice(clause.bonus.value).bonus) if clause.bonus else aimed


def _timed(plan: Plan, draft: Declaration, action: _Action) -> Declaration:
    """Return the draft in the beat that the clause asks for. `move, then shoot` holds the shot, like `after moving`."""
    grammar = order_grammar(plan.rules)
    state = plan.state
    marks = action.clause.marks
    if grammar.late_beat is None:
        return draft
    moved = any(
        declaration.who == draft.who and plan.rules.is_move(state, declaration) for declaration in plan.declared
    )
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
