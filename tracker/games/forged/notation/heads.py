"""Reading a card's tags, cost and phase."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tracker.games.forged.notation.card_text import AP, ONE_USE, PASSIVE, PHASES, CardText
from tracker.games.forged.rules.cards import Card, Phase, Source
from tracker.importing.text import EMPTY_DOTS, FILLED_DOTS, fold
from tracker.language import _

_SOURCES: dict[Source, str] = {
    "race": r"раса|расов\w+|race|racial",
    "class": r"класс\w*|class",
    "advance": r"развитие|advance(?:ment)?",
    "": r"базов\w+|basic|снаряжение|оружие|предмет|босс|монстр|враг|gear|equipment|weapon|item|boss|monster|enemy",
}
_PHASE_NUMBERS = dict(zip(("-2", "-1", "0", "1", "2"), PHASES, strict=True))


class Head(NamedTuple):
    """A card with no more than its name, tags, cost and phase."""

    card: Card
    flags: list[str]
    tags: list[str]  # those that mean nothing known
    others: list[str]  # the parts in brackets that are neither cost nor phase
    doubtful: bool  # the brackets say more than a card can be


def read_head(written: CardText, id_: str) -> Head:
    card = Card(id=id_, name=written.name)
    tags = []
    costs = []
    phases: list[Phase] = []
    others = []
    for tag in written.tags:
        source = next((key for key, words in _SOURCES.items() if re.fullmatch(words, fold(tag))), None)
        if source is not None:
            card = replace(card, source=source or card.source)
        elif re.fullmatch(ONE_USE, fold(tag)):
            card = replace(card, consumable=True)
        else:
            tags.append(tag)
    parts = re.split(rf"[,;|/]| (?={'|'.join(PHASES.values())})", fold(written.head))
    for part in filter(None, map(str.strip, parts)):
        # The word "phase" becomes "#", to tell "phase 1" from a cost of 1.
        part = re.sub(r"^(?:фаза|phase) ?:? ?(?=\S)| (?:фаза|phase|карта)$", "#", part)
        named = [phase for phase, words in PHASES.items() if re.fullmatch(words, part.strip("#"))]
        if named or ("#" in part and part.strip("#") in _PHASE_NUMBERS):
            phases += named or [_PHASE_NUMBERS[part.strip("#")]]
        elif re.fullmatch(PASSIVE, part.strip("#")):
            phases.append("passive")
        elif (cost := _cost(part)) is not None:
            costs.append(cost)
        elif re.fullmatch(ONE_USE, part):
            card = replace(card, consumable=True)
        elif not re.fullmatch("(?:фаза|phase)#?:?|#:", part):
            others.append(part)
    doubtful = len(costs) > 1 or len(phases) > 1
    if card.consumable:
        doubtful = doubtful or max(costs, default=0) > 1 or bool(set(phases) - {"fast"})
        return Head(replace(card, cost=0, phase="fast"), [], tags, others, doubtful)
    flags = []
    if phases == ["passive"] and not costs:
        costs = [0]
    if len(costs) != 1:
        flags.append(_("its cost is not clear, and is set to 1 AP"))
    if len(phases) != 1:
        flags.append(_("its phase is not clear, and is set to normal"))
    card = replace(card, cost=costs[0] if len(costs) == 1 else 1, phase=phases[0] if len(phases) == 1 else "normal")
    return Head(card, flags, tags, others, doubtful)


def _cost(part: str) -> int | None:
    amount = re.sub(rf"^{AP} ?(?:[:=]|- ?(?=\S))?|{AP}$", "", part).replace(" ", "")
    if re.fullmatch(r"\d{1,4}", amount):
        return int(amount)
    if re.fullmatch(rf"-+|нет|бесплатн\w+|free|none|[{FILLED_DOTS}{EMPTY_DOTS}]+", amount):
        return sum(dot in FILLED_DOTS for dot in amount)
    return None
