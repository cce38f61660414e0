"""Whom or where a clause is aimed at: names, groups, pronouns, and a target that its neighbour lends it."""

from collections.abc import Sequence

from tracker.engine.names import name_order
from tracker.engine.state import Declaration, Place, ordered
from tracker.engine.views import Offer
from tracker.language import _
from tracker.orders.clauses import Clause
from tracker.orders.grammar import order_grammar
from tracker.orders.phrases import Phrase
from tracker.orders.plan import AmbiguousOrder, Plan

Aim = str | Place

_SHARING = ("и", "and", "&", "+")


def named(plan: Plan, phrase: Phrase) -> tuple[str, ...]:
    """Return the fighters that a phrase means, or raise if it means nobody or is ambiguous."""
    crowd = phrase.value
    if not crowd.ids and crowd.family and crowd.group:
        raise AmbiguousOrder(_("“{text}”: all of them are out of the fight.").format(text=plan.said(phrase)))
    if not crowd.ids:
        raise AmbiguousOrder(_("Nobody in the fight answers to “{text}”.").format(text=plan.said(phrase)))
    if not crowd.sure:
        raise which(plan, phrase, crowd.ids)
    return tuple(crowd.ids)


def which(plan: Plan, phrase: Phrase, ids: Sequence[str]) -> AmbiguousOrder:
    """Return the error that asks which of `ids` the phrase means, with a fix for each."""
    fixes = (plan.rewritten(phrase.start, phrase.end, plan.state.name_of(id_)) for id_ in ids)
    return AmbiguousOrder(_("Which one is “{text}”?").format(text=plan.said(phrase)), fixes)


def group_in(clause: Clause) -> Phrase | None:
    """Return the clause's target that names several fighters at once, if it has one."""
    return next((phrase for phrase in clause.targets if phrase.kind == "fighters" and phrase.value.group), None)


def aims(plan: Plan, who: str, clause: Clause, earlier: Sequence[Clause] = ()) -> list[Aim]:
    """Return the fighters or the place that a clause is aimed at. Its pronouns look back to the `earlier` clauses."""
    state = plan.state
    targets = [aim for phrase in clause.targets for aim in _meant_by(plan, who, phrase, earlier)]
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
        places = {target: state.fighters[target].place for target in targets if isinstance(target, str)}
        there: list[Aim] = [target for target, place in places.items() if place and place.zone == zone]
        if there and group_in(clause):  # `the cutters in the Yard`
            return there
        if len(there) < len(places):
            raise AmbiguousOrder(_("The target is not in {zone}.").format(zone=state.name_of(zone)))
    if zone and not targets:
        return [Place(zone, "air" in levels and plan.rules.has_air)]
    return targets


def targets_of(plan: Plan, offer: Offer, clauses: Sequence[Clause], at: int) -> Sequence[Aim | None]:
    """Return the aims of clause number `at`, one for each play of the offer. Raise if it needs one and has none."""
    clause, draft = clauses[at], offer.draft
    grammar = order_grammar(plan.rules)
    targets = aims(plan, draft.who, clause, clauses[:at])
    if not targets and offer.aimed and not grammar.aimless(plan.state, draft):
        targets = _borrowed(plan, draft, clauses, at)
        if not targets:
            raise _at_whom(plan, offer, clause)
    group = group_in(clause) or next((phrase for phrase in clause.targets if phrase.kind == "them"), None)
    if group and len(targets) > 1:
        fighters = [target for target in targets if isinstance(target, str)]
        covers = grammar.covers_many(plan.state, draft)
        if covers and not offer.aimed:
            return [None]
        if group.kind == "fighters" and group.value.group == "everyone":
            raise which(plan, group, fighters)
        if covers or plan.rules.is_move(plan.state, draft):
            if len({plan.state.fighters[id_].place for id_ in fighters}) > 1:
                raise which(plan, group, fighters)
            return targets[:1]
    return targets or [None]


def _meant_by(plan: Plan, who: str, phrase: Phrase, earlier: Sequence[Clause]) -> Sequence[Aim]:
    state = plan.state
    if phrase.kind == "self":
        return [who]
    if phrase.kind == "boss":
        return [_boss(plan, who, phrase)]
    if phrase.kind == "fighters":
        ids = named(plan, phrase)
        standing = (id_ for id_ in ids if id_ != who and plan.rules.standing(state, state.fighters[id_]) == "up")
        return (list(standing) or ids) if phrase.value.group else ids
    found = _antecedent(plan, who, phrase, earlier)
    if not found or (len(found) > 1 and phrase.kind == "same"):
        fighters = [id_ for id_ in found if isinstance(id_, str)]
        raise which(plan, phrase, fighters or [fighter.id for fighter in ordered(state.fighters)])
    return found


def _antecedent(plan: Plan, who: str, pronoun: Phrase, earlier: Sequence[Clause]) -> list[Aim]:
    """Return what was last aimed at: in this order, or else in the fighter's earlier ones of this round."""
    for at in reversed(range(len(earlier))):
        found = [aim for aim in aims(plan, who, earlier[at], earlier[:at]) if aim != who]
        if found and (pronoun.kind == "there" or isinstance(found[0], str)):
            return found
    for declaration in reversed([one for one in ordered(plan.state.declarations) if one.who == who]):
        if pronoun.kind == "there" and declaration.place:
            return [declaration.place]
        if declaration.target not in (None, who):
            return list(dict.fromkeys(declaration.aims))
    return []


def _boss(plan: Plan, who: str, phrase: Phrase) -> str:
    """Return the enemy who is at least twice as mighty as any other, even one that has fallen."""
    state, might = plan.state, order_grammar(plan.rules).might
    own = state.fighters[who].side
    enemies = sorted((one for one in ordered(state.fighters) if one.side != own), key=might, reverse=True)
    if len(enemies) == 1 or (enemies and might(enemies[0]) >= max(1, 2 * might(enemies[1]))):
        return enemies[0].id
    raise which(plan, phrase, [enemy.id for enemy in enemies])


def _borrowed(plan: Plan, draft: Declaration, clauses: Sequence[Clause], at: int) -> list[Aim]:
    """Return the aim that a clause with none clearly shares with its neighbour, if it does.

    That is the next card's, in `Slash and Stab at Bolt`; or the enemy just named, in `run to Bolt and hit`.
    """
    rules, state, who = plan.rules, plan.state, draft.who
    clause = clauses[at]
    after = clauses[at + 1] if at + 1 < len(clauses) else None
    if rules.is_move(state, draft) or (after and not after.joint):
        return []
    shares = bool(after and after.card and clause.card and after.joint in _SHARING and "skipped" not in clause.marks)
    lender = at + 1 if shares and clauses[at + 1].aimed else at - 1
    found = aims(plan, who, clauses[lender], clauses[:lender]) if lender >= 0 else []
    if len(found) != 1 or found[0] == who:
        return []
    if isinstance(found[0], Place):
        aimed = rules.aim(state, draft, found[0])
        lends_a_move = any(rules.is_move(state, one) for one in _plays_of(plan, who, clauses[lender]))
        return found if lender > at and aimed and aimed.place and not lends_a_move else []
    ally = state.fighters[found[0]].side == state.fighters[who].side
    friendly = rules.reach(state, draft).friendly
    return found if ally == friendly and (lender > at or not ally) else []


def _plays_of(plan: Plan, who: str, clause: Clause) -> list[Declaration]:
    cards = {hit.meaning for hit in clause.card.value} if clause.card else set()
    offers = plan.rules.offers(plan.state, plan.state.fighters[who])
    return [offer.draft for offer in offers if offer.draft.card in cards]


def _at_whom(plan: Plan, offer: Offer, clause: Clause) -> AmbiguousOrder:
    names = plan.lookups.get(plan.state, ("reach", offer.draft), lambda: _within_reach(plan, offer.draft))
    fixes = (plan.rewritten(clause.end, clause.end, f" → {name}", name) for name in names)
    return AmbiguousOrder(_("{action}: at whom, or where?").format(action=offer.title), fixes)


def _within_reach(plan: Plan, draft: Declaration) -> list[str]:
    """Return the names of what the draft can be aimed at: places, then enemies, then allies."""
    state = plan.state
    reach = plan.rules.reach(state, draft)
    own = state.fighters[draft.who].side
    near = sorted(
        (fighter for fighter in ordered(state.fighters) if fighter.id in reach.fighters),
        key=lambda fighter: fighter.side == own,
    )
    names = [fighter.name for fighter in near]
    places = (place for place in reach.places if (aimed := plan.rules.aim(state, draft, place)) and aimed.place)
    return sorted(map(state.place_name, places), key=name_order) + names
