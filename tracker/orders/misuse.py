"""Holding back a clause that names a card and a target, but whose other words say something else of the card."""

import re
from collections.abc import Sequence

from tracker.engine.views import Offer
from tracker.language import _
from tracker.orders.clauses import Clause
from tracker.orders.grammar import ATTACK, order_grammar
from tracker.orders.names import fold
from tracker.orders.phrases import Phrase
from tracker.orders.plan import Plan, UnreadableOrder
from tracker.orders.prose import held_back
from tracker.orders.targets import Aim

_INSTRUMENTAL = re.compile(r"[оеыи]м\b|[ое]й\b|ью\b|ми\b")
_BY_MEANS_OF = re.compile(r"\b(?:из|с|со|with|using|from)(?:\s+(?:my|his|her|the|an?|сво\w+))?$")
_OUT_OF = re.compile(r"\bиз\s+$", re.IGNORECASE)  # `бью из автомата` is a shot
_INTO = re.compile(r"\s+(?:во?|into)\b", re.IGNORECASE)
_SEVERAL = re.compile(r"\w{3,}(?:[ое]в|[ая]ми)$")


def check_use(plan: Plan, offer: Offer, clause: Clause, targets: Sequence[Aim | None]) -> None:
    """Raise, naming the word, unless the clause is plainly about playing the offer."""
    if plan.overrule or not clause.card:
        return
    for verb in clause.verbs:
        if verb.value.excludes(plan.state, offer.draft) and not _OUT_OF.search(plan.text, 0, clause.card.start):
            raise mismatch(plan, verb, offer.title)
    if clause.strange_verb and not clause.verbs:
        _check_friendly_fire(plan, offer, targets)
        if order_grammar(plan.rules).is_weapon(plan.state, offer.draft) and not _is_the_means(plan, clause.card):
            raise held_back(plan, clause.strange_verb._replace(kind="unused"))
    if (
        len(targets) == len(plan.who) == 1
        and not (clause.count or "rest" in clause.marks)
        and _is_several(plan, clause.card, offer)
    ):
        raise held_back(plan, clause.card._replace(kind="vague"))


def mismatch(plan: Plan, verb: Phrase, card: str) -> UnreadableOrder:
    return UnreadableOrder(_("“{text}” does not go with “{card}”.").format(text=plan.said(verb), card=card))


def _check_friendly_fire(plan: Plan, offer: Offer, targets: Sequence[Aim | None]) -> None:
    """Raise if skipped words are all that aims a blow at an ally: `I toss the pistol to Lev` is no shot."""
    fighters, who = plan.state.fighters, offer.draft.who
    aimed_at = (fighters[aim] for aim in targets if isinstance(aim, str) and aim != who)
    ally = next((one for one in aimed_at if one.side == fighters[who].side), None)
    attacks = (verb for verb in order_grammar(plan.rules).verbs if verb.words == ATTACK)
    if ally and any(verb.fits(plan.state, offer.draft) for verb in attacks):
        fault = _("{name} is an ally. If {card} is really aimed at them, say it in plain words.")
        raise UnreadableOrder(fault.format(name=ally.name, card=offer.title))


def _is_the_means(plan: Plan, card: Phrase) -> bool:
    """Whether something is done with a weapon, as in `крушу катаной`, and not to it, as in `протягиваю катану`."""
    if _INTO.match(plan.text, card.end):  # `всаживаю катану в Дукта`
        return True
    return bool(
        _INSTRUMENTAL.search(fold(plan.said(card))) or _BY_MEANS_OF.search(fold(plan.text[: card.start] or " "))
    )


def _is_several(plan: Plan, card: Phrase, offer: Offer) -> bool:
    """Whether a card whose name is singular stands in the plural: `засыпаю плевками` is more than one."""
    said, title = fold(plan.said(card)), fold(offer.title)
    is_plural_itself = any(word.endswith(("ы", "и", "ов", "ев", "ми")) for word in title.split())
    return bool(_SEVERAL.search(said)) and offer.group == "hand" and offer.strikes == 1 and not is_plural_itself
