"""The result of reading an order: commands tried on a copy of the fight, notes for the preview, and doubts."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import Rolled
from tracker.engine.questions import Answer, Roll, default_answer
from tracker.engine.records import new_id
from tracker.engine.rounds import BeginRound, declare_commands
from tracker.engine.ruleset import Rules
from tracker.engine.state import Declaration, State, next_order
from tracker.engine.transaction import Asked, Command, Refused, play
from tracker.engine.views import Preview
from tracker.language import _, pgettext
from tracker.orders.lookups import Lookups
from tracker.orders.phrases import Phrase
from tracker.wording.refusals import drafts_of, refusal_text

_CROWDED = 40  # declarations


class Fix(NamedTuple):
    """A suggested rewrite of the whole order, which settles a doubt in one way."""

    label: str
    text: str


class AmbiguousOrder(Exception):
    """A doubt: why an order cannot be carried out as typed, with the rewrites that would settle it."""

    def __init__(self, message: str, fixes: Iterable[Fix] = ()) -> None:
        self.message = message
        self.fixes = tuple(fixes)


class UnreadableOrder(AmbiguousOrder):
    """Words that make no order. They may be an improvised action."""


class Plan:
    """The commands that an order stands for, with `state` as they would leave the fight.

    A plan with a doubt is shown, but never carried out.
    """

    def __init__(self, rules: Rules, state: State, text: str = "", lookups: Lookups | None = None) -> None:
        self.rules = rules
        self.state = state
        self.text = text
        self.lookups = lookups or Lookups()
        self.who: tuple[str, ...] = ()
        self.update = False
        self.overrule = False
        self.commands: list[Command] = []
        self.declared: list[Declaration] = []
        self.notes: list[str] = []
        self.dice: dict[str, Rolled] = {}
        self.images: list[bytes] = []
        self.doubts: list[AmbiguousOrder] = []
        self.skipped: list[tuple[int, int]] = []  # where the words stand that were not read
        self.unread = 0  # fighters for whom a glance did not read the order

    def said(self, phrase: Phrase) -> str:
        return self.text[phrase.start : phrase.end]

    def skipped_words(self) -> list[str]:
        """Return what was skipped, in the order of the text, with neighbouring words together."""
        spans: list[tuple[int, int]] = []
        for start, end in sorted(set(self.skipped)):
            if spans and not self.text[spans[-1][1] : start].strip(" -"):
                start = spans.pop()[0]
            spans.append((start, end))
        return [self.text[start:end] for start, end in spans]

    def first_of(self, ids: Sequence[str], most: int | None) -> tuple[str, ...]:
        """Return the first `most` of a group more than twice as large, and count the others as unread."""
        if most is None or len(ids) <= 2 * most:
            return tuple(ids)
        self.unread = len(ids) - most
        return tuple(ids[:most])

    def do(self, commands: Sequence[Command], who: str = "", card: str = "") -> None:
        """Add the commands. An objection of the rules becomes a doubt, unless the order overrules it.

        The doubt names `who` and the `card`, if they are given.
        """
        refused = self.attempt(commands)
        if refused is None:
            return
        reason = refusal_text(self.rules, self.state, refused.reason, drafts_of(commands))
        about = ", ".join(self.state.name_of(id_) for id_ in (who, card) if id_)
        message = f"{about}: {reason}" if about else reason
        if not refused.overrulable or self.attempt([replace(command, forced=True) for command in commands]):
            raise AmbiguousOrder(message)
        if self.overrule:
            self.notes.append(_("Overruled. {reason}").format(reason=message))
        else:
            self.doubts.append(
                AmbiguousOrder(message, [Fix(_("Overrule"), self.text + " " + pgettext("order", "overrule"))])
            )

    def attempt(self, commands: Sequence[Command]) -> Refused | None:
        """Play the commands on `state` and add them, or return their refusal.

        The session asks their questions later. Here dice roll their lowest, so that nobody is counted on to wake.
        """
        answers: dict[str, Answer] = {}
        while isinstance(outcome := play(self.rules, self.state, commands, answers), Asked):
            for question in outcome.questions:
                answers[question.key] = (
                    Rolled(question.dice.totals[0])
                    if isinstance(question, Roll)
                    else default_answer(question, Random())
                )
        if isinstance(outcome, Refused):
            return outcome
        self.state = outcome.state
        self.commands += commands
        return None

    def declare(self, draft: Declaration) -> Declaration:
        declaration = replace(draft, id=new_id())
        one_of_several = any(other.who == draft.who and other.card != draft.card for other in self.declared[-1:])
        self.do(declare_commands(self.state, declaration), draft.who, draft.card if one_of_several else "")
        self.declared.append(declaration)
        return declaration

    def one_by_one(self, named: Collection[str]) -> Iterator[str]:
        """Yield each of `who`, with what the ones before it have just declared left out of `state` until the end.

        The rules go through all declarations to judge one, so a large group would otherwise cost its square.
        Those who are `named` as targets, or are aimed at already, stay in, since their moves matter.
        It stops at a doubt.
        """
        if len(self.who) == 1:
            yield from self.who
            return
        before = self.state.declarations
        aimed_at = {*named, *(declaration.target for declaration in before.values())}
        new: dict[str, Declaration] = {}
        for who in self.who:
            yield who
            rows = self.state.declarations
            own = {id_: row for id_, row in rows.items() if row.who == who and id_ not in before}
            new |= own
            if who not in aimed_at:
                self.state = replace(self.state, declarations={id_: rows[id_] for id_ in rows if id_ not in own})
            if self.doubts:
                break
        rows = self.state.declarations
        numbered = enumerate(new.items(), next_order(before.values()))
        added = {id_: replace(rows.get(id_, row), order=order) for order, (id_, row) in numbered}
        self.state = replace(self.state, declarations={id_: rows[id_] for id_ in rows if id_ not in new} | added)

    def in_withdrawal_order(self, declarations: Iterable[Declaration]) -> Iterator[Declaration]:
        """Yield declarations to withdraw one by one. One that has paid for others waits until they are gone."""
        left = list(declarations)
        while left:
            free = (
                old for old in left if not self.rules.withdrawal_refusal(self.state, self.state.declarations[old.id])
            )
            chosen = next(free, left[0])
            left.remove(chosen)
            yield chosen

    def open_round(self) -> None:
        """Begin the next round if the fight has not started or its round is played out."""
        commands = self.rules.turn(self.state).commands
        played = not self.state.clock.round or self.state.clock.beat is not None
        if played and commands and isinstance(commands[0], BeginRound):
            self.attempt(commands)

    def extend(self, other: "Plan") -> None:
        """Append a plan that was made on this one's state."""
        self.state = other.state
        self.commands += other.commands
        self.dice |= other.dice
        self.images += other.images

    def rewritten(self, start: int, end: int, words: str, label: str = "") -> Fix:
        """Return the fix that puts `words` in the place of the characters from `start` to `end`."""
        return Fix(label or words, self.text[:start] + words + self.text[end:])

    def runs(self) -> list[list[Declaration]]:
        """Return the declarations, with like ones that follow each other together."""
        return [list(run) for _alike, run in groupby(self.declared, lambda declaration: replace(declaration, id=""))]

    def previews(self, state: State | None = None, most: int | None = None) -> list[tuple[str, Preview]]:
        """Return a fighter and a preview for each of the `runs`, or for the first `most`, since they are costly.

        `state` may be a later one, with the others' moves in it.
        """
        previews = []
        for first, *rest in self.runs()[:most]:
            shown_in = state if state and first.id in state.declarations else self.state
            shown_in = self._around(shown_in, first)
            preview = self.rules.preview(shown_in, shown_in.declarations.get(first.id, first))
            title = f"{preview.title} ×{len(rest) + 1}" if rest else preview.title
            ids = tuple(declaration.id for declaration in (first, *rest))
            rolls = ", ".join(str(rolled.total) for key, rolled in self.dice.items() if key.startswith(ids))
            given = (_("rolled {rolls}").format(rolls=rolls),) if rolls else ()
            bars = preview.bars if not rest and first.id in shown_in.declarations else {}
            previews.append((first.who, preview._replace(title=title, lines=preview.lines + given, bars=bars)))
        return previews

    def _around(self, state: State, declaration: Declaration) -> State:
        """Return a crowded round with only the declarations of its fighter, its targets, and those whom they pursue.

        A preview plays the whole phase, and would otherwise cost as much as the round is large.
        """
        if len(state.declarations) <= _CROWDED:
            return state
        kept: dict[str, Declaration] = {}
        concerned = {declaration.who, *declaration.aims}
        while found := [one for one in state.declarations.values() if one.who in concerned and one.id not in kept]:
            kept |= {one.id: one for one in found}
            concerned = {one.target for one in found if one.target and self.rules.is_move(state, one)}
        return replace(state, declarations=kept)
