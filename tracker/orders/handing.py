"""Orders that pass a certificate on: `give Stake №107 to Lev`, `забираю Кол №107 у Дукта`."""

import re
from collections.abc import Sequence

from tracker.engine.state import Fighter
from tracker.language import _, pgettext
from tracker.orders.grammar import order_grammar
from tracker.orders.names import EXACT, closest
from tracker.orders.phrases import Phrase
from tracker.orders.plan import AmbiguousOrder, Fix, Plan
from tracker.orders.prose import hold_back
from tracker.orders.targets import named

PASSING = ("give", "take")

_INSTRUMENTAL = re.compile(r"(?:[оеё][мй]|[ая]ми)\b", re.IGNORECASE)


def hand_over(plan: Plan, phrases: Sequence[Phrase]) -> bool:
    """Plan the handing over or looting of one certificate, and return whether the phrases were such an order."""
    verbs, cards, others = (
        [one for one in phrases if one.kind in kinds] for kinds in (PASSING, ("card",), ("fighters",))
    )
    command = order_grammar(plan.rules).hand_over
    if not (command and verbs and cards) or _is_a_means(plan, cards[0]):
        return False
    hold_back(plan, phrases)
    who = plan.state.fighters[plan.who[0]]
    gives = verbs[0].kind == "give"
    parties = [plan.state.fighters[id_] for phrase in others for id_ in named(plan, phrase)]
    meaningful = [phrase for phrase in phrases if phrase.kind not in ("to", "beside")]
    if len(meaningful) > 2 + len(others) or len(plan.who) > 1 or len(parties) > 1 or who in parties:
        raise AmbiguousOrder(_("Hand over one certificate on a line of its own: what, and to whom."))
    if gives and not parties:
        raise AmbiguousOrder(_("Say who gets it."))
    holders = [who] if gives else parties or [one for one in plan.state.fighters.values() if one is not who]
    card, holder = _certificate(plan, cards[0], holders)
    receiver = parties[0] if gives else who
    _check_consent(plan, who, holder)
    plan.do([command(holder.id, card, receiver.id)])
    plan.notes.append(f"{plan.state.name_of(card)}: {holder.name} → {receiver.name}")
    return True


def _is_a_means(plan: Plan, card: Phrase) -> bool:
    """Whether the card is what a blow is given with: `даю Дукту кастетом`."""
    return card.rank[0] < EXACT and _INSTRUMENTAL.search(plan.said(card)) is not None


def _certificate(plan: Plan, phrase: Phrase, holders: Sequence[Fighter]) -> tuple[str, Fighter]:
    """Return the one certificate of these holders that the phrase names, and who holds it."""
    state = plan.state
    held = {id_: holder for holder in holders for id_ in holder.sheet.cards if state.cards[id_].unique}
    meant = closest([hit for hit in phrase.value if hit.meaning in held])
    if len(meant) > 1:
        fixes = (plan.rewritten(phrase.start, phrase.end, state.name_of(id_)) for id_ in meant)
        raise AmbiguousOrder(_("Which one is “{text}”?").format(text=plan.said(phrase)), fixes)
    if not meant:
        fault = _("“{text}” is not a numbered certificate that the giver holds.")
        raise AmbiguousOrder(fault.format(text=plan.said(phrase)))
    return meant[0], held[meant[0]]


def _check_consent(plan: Plan, who: Fighter, holder: Fighter) -> None:
    """Raise unless the order overrules: the fallen do nothing, and nothing is simply taken from one who stands."""
    if plan.overrule:
        return
    overrule = [Fix(_("Overrule"), plan.text + " " + pgettext("order", "overrule"))]
    if plan.rules.standing(plan.state, who) != "up":
        raise AmbiguousOrder(_("{name} cannot act.").format(name=who.name), overrule)
    if holder is not who and plan.rules.standing(plan.state, holder) == "up":
        raise AmbiguousOrder(_("{name} has not fallen, and must give it up.").format(name=holder.name), overrule)
