"""Grouping an order's phrases into clauses: one action each, with its aim, count and rolls."""

from dataclasses import dataclass, field

from tracker.language import _
from tracker.orders.phrases import Phrase, Scanner
from tracker.orders.plan import AmbiguousOrder, Plan
from tracker.orders.prose import ACTING, TARGETS, not_understood, plain_runs

_MARKS = ("air", "ground", "late", "early", "then", "put", "idle", "rest", "skipped")


@dataclass
class Clause:
    """One action of an order, as the phrases that describe it."""

    card: Phrase | None = None
    verbs: list[Phrase] = field(default_factory=list)
    marks: set[str] = field(default_factory=set)  # of _MARKS
    targets: list[Phrase] = field(default_factory=list)  # of TARGETS
    zone: Phrase | None = None
    count: Phrase | None = None
    bonus: Phrase | None = None
    rolls: list[Phrase] = field(default_factory=list)
    strange_verb: Phrase | None = None  # a skipped word that may say what is done with the card
    end: int = 0
    joint: str = ""  # the word or sign that joins it to the clause before
    continues: bool = False  # it has the action of the clause before: `…, one at Cutter 2`

    @property
    def acts(self) -> bool:
        return bool(self.card or self.verbs or self.marks & {"put", "idle"})

    @property
    def action(self) -> Phrase:
        """The phrase that names its action best. It must have a card or a verb."""
        return self.card or self.verbs[-1]

    @property
    def aimed(self) -> bool:
        return bool(self.targets or self.zone or self.marks & {"air", "ground"})


def clauses(plan: Plan, scanner: Scanner, phrases: list[Phrase], one_roll: bool) -> list[Clause]:
    """Group the phrases into clauses. `one_roll` is as in `OrderGrammar`."""
    found: list[Clause] = []
    for whole in plain_runs(plan, scanner, phrases):
        joint = plan.said(whole[0]).lower() if whole[0].kind in ("and", "then") else ""
        run = _with_counts([phrase for phrase in whole if phrase.kind != "and"])
        kinds = {phrase.kind for phrase in run}
        if kinds & {*ACTING} or not found:
            if found and run[0].kind == "fighters" and not run[0].value.inflected:
                raise AmbiguousOrder(_("Each fighter's order needs a line of its own."))
            found.append(Clause(joint=joint))
        elif _continues(found[-1], kinds):
            found.append(_continuation(found[-1], kinds))
            run = [phrase for phrase in run if phrase.kind not in ("again", "repeat")]
        if "same" in kinds and kinds & {"fighters", "zone"} and not found[-1].aimed:  # `throw it at Bolt`
            run = [phrase for phrase in run if phrase.kind != "same" or ("card" in kinds and "zone" in kinds)]
        named = False
        for at, phrase in enumerate(run):
            if _starts_another(found[-1], phrase):
                found.append(Clause())
                named = False
            if (named and phrase.kind == "fighters") or not _take(found[-1], phrase, at == len(run) - 1, one_roll):
                raise not_understood(plan, phrase)
            named |= phrase.kind == "fighters"
            found[-1].end = phrase.end
    return found


def _with_counts(run: list[Phrase]) -> list[Phrase]:
    """Read a number as a count where an action or a target follows: `2 shots`, `2 at Bolt`."""
    counted = list(run)
    for at, phrase in enumerate(run):
        following = next((later.kind for later in run[at + 1 :] if later.kind != "skipped"), "")
        if phrase.kind == "number" and phrase.value.isdecimal() and following in ("card", "verb", "to"):
            counted[at] = phrase._replace(kind="count")
    return counted


def _continues(clause: Clause, kinds: set[str]) -> bool:
    """Whether a run with no action does the clause's action again. Otherwise it adds to the clause."""
    if kinds & {"again", "repeat"}:
        return clause.acts
    return clause.aimed and bool(kinds & {"count", "rest"} and kinds & {*TARGETS, "zone"})


def _continuation(clause: Clause, kinds: set[str]) -> Clause:
    again = Clause(clause.card, list(clause.verbs), clause.marks & {"late", "early"}, end=clause.end, continues=True)
    if not kinds & {*TARGETS, "zone"}:
        again.targets, again.zone = list(clause.targets), clause.zone
    return again


def _starts_another(clause: Clause, phrase: Phrase) -> bool:
    """Whether the phrase begins a new clause although no comma precedes it: `melee c1 ranged s1`."""
    if phrase.kind == "card":
        return clause.card is not None or (clause.aimed and "put" in clause.marks)
    return phrase.kind == "verb" and clause.acts and clause.aimed and (phrase.value.hint or "put" in clause.marks)


def _take(clause: Clause, phrase: Phrase, last: bool, one_roll: bool) -> bool:
    """Put the phrase into the clause, and return whether it has a place there."""
    kind = phrase.kind
    plain = kind in ("number", "amount") and phrase.value.lstrip("-+−–").isdecimal()
    if kind == "number" and plain and one_roll and (clause.aimed or (clause.card and last)):
        kind = "roll"
    elif kind == "amount" and plain and one_roll:
        kind = "bonus"

    if kind in ("card", "zone", "count", "bonus") and getattr(clause, kind) is None:
        setattr(clause, kind, phrase)
    elif kind in _MARKS:
        clause.marks.add(kind)
        if phrase.value == "doing":
            clause.strange_verb = clause.strange_verb or phrase
    elif kind in TARGETS:
        clause.targets.append(phrase)
    elif kind == "verb":
        clause.verbs.append(phrase)
    elif kind == "roll":
        clause.rolls.append(phrase)
    else:
        return kind == "to"
    return True
