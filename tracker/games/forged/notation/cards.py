"""Building Forged cards from their text. Whatever is not understood stays in the card's text, and is flagged."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.effects import MAX_EFFECTS
from tracker.engine.records import new_id
from tracker.games.forged.notation.card_text import AP, ONE_USE, PHASES, CardText
from tracker.games.forged.notation.clauses import Aim, Clause, governs, is_choice, read_sentence
from tracker.games.forged.rules.cards import Card, Effect, Source, Target
from tracker.importing.text import EMPTY_DOTS, FILLED_DOTS, excerpt, fold
from tracker.language import _

_SOURCES: dict[Source, str] = {
    "race": r"раса|расов\w+|race|racial",
    "class": r"класс\w*|class",
    "advance": r"развитие|advance(?:ment)?",
    "": r"базов\w+|basic|снаряжение|gear|equipment",
}
_PHASE_NUMBERS = dict(zip(("-2", "-1", "0", "1", "2"), PHASES, strict=True))


class CardReading(NamedTuple):
    """A card built from text, with warnings for the GM to check."""

    card: Card
    flags: list[str]


def read_card(written: CardText) -> CardReading:
    draft = _Draft(Card(id=new_id(), name=written.name))
    for tag in written.tags:
        draft.read_tag(tag)
    # No sentence is applied if the card is never played, or offers a choice.
    governed = not draft.read_head(written.head) or any(map(is_choice, written.sentences))
    for sentence in written.sentences:
        clauses, rest = ([], sentence) if governed else read_sentence(sentence)
        if clauses and not draft.take(clauses):
            rest = sentence
        if rest:
            draft.kept.append(rest)
        governed = governed or governs(sentence)
    if written.beyond:
        draft.flags.append(
            _("the text from “{text}” on is not taken as part of it").format(text=excerpt(written.beyond))
        )
    return draft.finish()


class _Draft:
    """A card being built. `kept` is the text that was not understood."""

    def __init__(self, card: Card) -> None:
        self.card = card
        self.kept: list[str] = []
        self.flags: list[str] = []
        self._effects: list[tuple[Aim, Effect]] = []
        self._settings: dict[str, int] = {}

    def read_tag(self, tag: str) -> None:
        source = next((key for key, words in _SOURCES.items() if re.fullmatch(words, fold(tag))), None)
        if source is not None:
            self.card = replace(self.card, source=source or self.card.source)
        elif re.fullmatch(ONE_USE, fold(tag)):
            self.card = replace(self.card, consumable=True)
        else:
            self.kept.append(f"[{tag}]")

    def read_head(self, head: str) -> bool:
        """Read the cost and the phase. Return False for a passive or a reaction, which is never played."""
        costs = []
        phases = []
        settings = []
        unrecognised = False  # part of the head does not fit, so it is kept as text
        parts = re.split(rf"[,;|/]| (?={'|'.join(PHASES.values())})", fold(head))
        for part in filter(None, map(str.strip, parts)):
            # The word "phase" becomes "#", to tell "phase 1" from a cost of 1.
            part = re.sub(r"^(?:фаза|phase) ?:? ?(?=\S)| (?:фаза|phase|карта)$", "#", part)
            named = [phase for phase, words in PHASES.items() if re.fullmatch(words, part.strip("#"))]
            if named or ("#" in part and part.strip("#") in _PHASE_NUMBERS):
                phases += named or [_PHASE_NUMBERS[part.strip("#")]]
            elif (cost := _cost(part)) is not None:
                costs.append(cost)
            elif re.fullmatch(ONE_USE, part):
                self.card = replace(self.card, consumable=True)
            elif clauses := _read_whole(part):
                settings += clauses
            elif not re.fullmatch("(?:фаза|phase)#?:?|#:", part):
                unrecognised = True
        if self.card.consumable:
            unrecognised = unrecognised or max(costs, default=0) > 1 or bool(set(phases) - {"fast"})
            self.card = replace(self.card, cost=0, phase="fast")
        else:
            if len(costs) != 1:
                self.flags.append(_("its cost is not clear, and is set to 1 AP"))
            if len(phases) != 1:
                self.flags.append(_("its phase is not clear, and is set to normal"))
            cost = costs[0] if len(costs) == 1 else 1
            phase = phases[0] if len(phases) == 1 else "normal"
            self.card = replace(self.card, cost=cost, phase=phase)
        if not self.take(settings) or unrecognised or len(costs) > 1 or len(phases) > 1:
            self.kept.append(f"({head})")
        return not re.search("пассив|passive|реакци|reaction", fold(head))

    def take(self, clauses: list[Clause]) -> bool:
        """Apply all of a sentence's clauses and return True, or none if they conflict with the card so far."""
        settings = dict(self._settings)
        for clause in clauses:
            if not clause.effect and settings.setdefault(clause.kind, clause.number) != clause.number:
                return False
        effects = self._effects + [(clause.aim, clause.effect) for clause in clauses if clause.effect]
        if self._is_unclear(effects):
            return False
        aims = {aim for aim, _effect in effects} | set(settings)
        if self.card.moves:
            fits = not effects and aims <= {"steps", "pursuit", "range"} and not settings.get("range")
        else:
            fits = (
                not aims & {"steps", "pursuit"}
                and len(effects) <= MAX_EFFECTS
                and not self._aims_conflict(aims, settings)
            )
        if fits:
            self._effects, self._settings = effects, settings
        return fits

    def _aims_conflict(self, aims: set[str], settings: dict[str, int]) -> bool:
        """Return whether the aims conflict. A card has one kind of target, whatever the number of its effects."""
        earlier = {aim for aim, _effect in self._effects} - {"self"}
        if "unconscious" in aims and earlier and "unconscious" not in earlier:
            return True
        if "self" in settings:
            return bool(aims & {"area", "target", "unconscious"})
        if "area" not in aims:
            return False
        return bool(aims & {"target", "unconscious"}) or ("" in aims and "area" not in settings)

    def _is_unclear(self, effects: list[tuple[Aim, Effect]]) -> bool:
        """Return whether an effect that names nobody could be meant for either the user or the target.

        A bare "Overheat +2" may be a card's price or its harm, and an attack's bare healing may be the user's.
        """
        bare = [effect for aim, effect in effects if not aim]
        if any(effect.amount > 0 for effect in bare) and not self.card.consumable:
            return True
        attacks = any(aim != "self" and effect.kind not in ("heal", "overheat") for aim, effect in effects)
        return attacks and any(effect.kind == "heal" or effect.amount < 0 for effect in bare)

    def finish(self) -> CardReading:
        settings = self._settings
        aims = {aim for aim, _effect in self._effects} | (set(settings) & {"area", "target"})
        reach = settings.get("range", 0)
        if self.card.consumable:
            # F21: a consumable is for its user, unless it has a range, names someone else or does harm.
            wounds = any(not aim and effect.kind not in ("heal", "overheat") for aim, effect in self._effects)
            outward = bool(reach or wounds or aims - {"", "self"})
        else:
            outward = bool(reach or self.kept or aims != {"self"})
        target: Target
        if "unconscious" in aims:
            target = "unconscious"
        elif outward and "self" not in settings:
            target = "any"
        else:
            target = "self"
        card = replace(
            self.card,
            range=reach,
            steps=settings.get("steps", 1),
            area="area" in aims,
            target=target,
            effects=tuple(replace(effect, on="self" if aim == "self" else "target") for aim, effect in self._effects),
            text=" ".join(self.kept),
        )
        if card.text and (card.effects or card.moves):
            self.flags.append(_("kept as text, not applied: “{text}”").format(text=excerpt(card.text)))
        elif card.text:
            self.flags.append(
                _("no effect was understood, so the GM applies its text: “{text}”").format(text=excerpt(card.text))
            )
        elif not card.effects and not card.moves:
            self.flags.append(_("it has no description"))
        return CardReading(card, self.flags)


def _read_whole(sentence: str) -> list[Clause]:
    """Return the sentence's clauses, or none if any words are left over."""
    clauses, rest = read_sentence(sentence)
    return [] if rest else clauses


def _cost(part: str) -> int | None:
    amount = re.sub(rf"^{AP} ?(?:[:=]|- ?(?=\S))?|{AP}$", "", part).replace(" ", "")
    if re.fullmatch(r"\d{1,4}", amount):
        return int(amount)
    if re.fullmatch(rf"-+|нет|бесплатн\w+|free|none|[{FILLED_DOTS}{EMPTY_DOTS}]+", amount):
        return sum(dot in FILLED_DOTS for dot in amount)
    return None
