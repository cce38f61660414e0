"""Grouping an order's phrases into clauses: one action each, with its aim, count and rolls."""

from dataclasses import dataclass, field

from tracker.language import _
from tracker.orders.phrases import Phrase
from tracker.orders.plan import AmbiguousOrder


class UnreadableOrder(AmbiguousOrder):
    """Words that make no order. They may be an improvised action."""


@dataclass
class Clause:
    """One action of an order, as the phrases that describe it."""

    card: Phrase | None = None
    verbs: list[Phrase] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)  # air, ground, late, early, then, put, idle
    targets: list[Phrase] = field(default_factory=list)  # fighters, self, same
    zone: Phrase | None = None
    count: Phrase | None = None
    bonus: Phrase | None = None
    rolls: list[Phrase] = field(default_factory=list)
    end: int = 0

    @property
    def acts(self) -> bool:
        return bool(self.card or self.verbs or self.marks & {"put", "idle"})

    @property
    def aimed(self) -> bool:
        return bool(self.targets or self.zone or self.marks & {"air", "ground"})


def clauses(text: str, phrases: list[Phrase], one_roll: bool) -> list[Clause]:
    """Group the phrases into clauses. `one_roll` is as in `OrderGrammar`."""
    found: list[Clause] = []
    for run in _runs(phrases):
        acts = any(phrase.kind in ("card", "verb", "put", "idle") for phrase in run)
        if acts or not found:
            if found and run[0].kind == "fighters" and not run[0].value.inflected:
                raise AmbiguousOrder(_("Each fighter's order needs a line of its own."))
            found.append(Clause())
        named = False
        for phrase, following in zip(run, [*run[1:], None], strict=True):
            if _starts_another(found[-1], phrase):
                found.append(Clause())
                named = False
            if (named and phrase.kind == "fighters") or not _take(found[-1], phrase, following, one_roll):
                raise UnreadableOrder(
                    _("“{text}” is not understood.").format(text=text[phrase.start : phrase.end][:40])
                )
            if phrase.kind == "fighters":
                named = True
            found[-1].end = phrase.end
    return found


def _runs(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Split the phrases at commas and conjunctions. A run with no action of its own adds to the one before it."""
    runs: list[list[Phrase]] = [[]]
    for phrase in phrases:
        if phrase.kind in ("and", "then"):
            runs.append([])
        if phrase.kind not in ("and", "filler"):
            runs[-1].append(phrase)
    return [run for run in runs if run]


def _starts_another(clause: Clause, phrase: Phrase) -> bool:
    """Whether the phrase begins a new clause although no comma precedes it: `melee c1 ranged s1`."""
    if phrase.kind == "card":
        return clause.card is not None or (clause.aimed and "put" in clause.marks)
    return phrase.kind == "verb" and clause.acts and clause.aimed and (phrase.value.hint or "put" in clause.marks)


def _take(clause: Clause, phrase: Phrase, following: Phrase | None, one_roll: bool) -> bool:
    """Put the phrase into the clause, and return whether it has a place there."""
    kind = phrase.kind
    plain = kind in ("number", "amount") and phrase.value.lstrip("-+−–").isdecimal()
    if kind == "number" and plain and following and following.kind in ("card", "verb"):
        kind = "count"
    elif kind == "number" and plain and one_roll and (clause.aimed or (clause.card and not following)):
        kind = "roll"
    elif kind == "amount" and plain and one_roll:
        kind = "bonus"

    if kind in ("card", "zone", "count", "bonus") and getattr(clause, kind) is None:
        setattr(clause, kind, phrase)
    elif kind in ("air", "ground", "late", "early", "then", "put", "idle"):
        clause.marks.add(kind)
    elif kind in ("fighters", "self", "same"):
        clause.targets.append(phrase)
    elif kind == "verb":
        clause.verbs.append(phrase)
    elif kind == "roll":
        clause.rolls.append(phrase)
    else:
        return kind == "to"
    return True
