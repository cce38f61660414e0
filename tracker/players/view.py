"""The one filter between the fight and the players. Their screen, their map and their reports all come through it.

It builds what they see out of what is public, so a field that a game adds later stays with the GM.
"""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.events import Changed, Corrected, Dropped, Event, Moved, Noted, SideEvent
from tracker.engine.history import Step
from tracker.engine.lines import Labels, Line
from tracker.engine.rounds import BeginRound, Declare
from tracker.engine.ruleset import Rules, Turn
from tracker.engine.state import Clock, Declaration, Entity, Fighter, State, Tag, Tombstone, ordered
from tracker.engine.views import Bar, Chip, Lane, Status
from tracker.language import _

E = TypeVar("E", bound=Entity)

_SOMEONE = "someone"  # the id that stands for every hidden fighter


class View(NamedTuple):
    """A state, and the rules that describe it to the panels."""

    rules: Rules
    state: State


class Players:
    """What the players may know, by the GM's marks on the `present` state.

    The party is everyone in sight on the players' sides. What a fighter did while it was hidden stays someone's doing
    once it is revealed, and hiding a fighter takes it out of the past too.
    """

    def __init__(self, rules: Rules, present: State) -> None:
        self._rules = rules
        self._present = present
        self._hidden = _hidden_in(present)
        self._sides = {side.id for side in present.sides.values() if side.players}
        self.party = frozenset(each.id for each in _everyone(present) if each.side in self._sides) - self._hidden

    def view(self, state: State, steps: Sequence[Step] = ()) -> View:
        """A moment, with nothing in it that the players should not see. `steps` led to it."""
        rules = self._rules
        known = self._known(state, _never_played(steps))
        lanes = _marked(list(self._lanes(known)), state.clock)
        waiting = tuple(id_ for id_ in rules.turn(known).waiting if id_ in self.party)
        hint = _("Yet to declare: {names}.").format(names=", ".join(map(known.name_of, waiting))) if waiting else ""
        turn = Turn("", _("The fight is over.") if state.clock.ended else hint, waiting=waiting)
        describing = dataclasses.replace(
            rules,
            status=lambda _state, fighter: self._status(known, known.fighters[fighter.id]),
            meters=lambda _state, fighter: rules.meters(known, fighter) if fighter.id in self.party else (),
            lanes=lambda _state: lanes,
            turn=lambda _state: turn,
        )
        return View(describing, self._shown(known))

    def told(self, step: Step, before: State, after: State) -> Iterator[tuple[Event, Line]]:
        """The lines of a step that the players hear, with only the party's arithmetic."""
        if not step.events:
            return
        hidden = self._hidden | _hidden_in(before) | _hidden_in(after)
        party = self.party - hidden
        declared = (command.declaration for command in step.commands if isinstance(command, Declare))
        aims = {(each.who, each.target) for each in (*before.declarations.values(), *declared)}
        for event in step.events:
            if not self._noticed(event, hidden, party, aims):
                continue
            unseen = event.actor in hidden
            if isinstance(event, Noted) and event.card and event.actor not in party:
                event = replace(event, text="")
            line = event.line(_Hushed(self._rules, self._present, hidden, unseen))
            # A detail with no owner names a card or a weapon, which is the actor's.
            details = (
                detail for detail in line.details if party.issuperset(detail.owners) and (detail.owners or not unseen)
            )
            yield event, line._replace(details=tuple(details))

    def _noticed(
        self, event: Event, hidden: frozenset[str], party: frozenset[str], aims: set[tuple[str, str | None]]
    ) -> bool:
        subject = event.target or event.actor
        if event.private or isinstance(event, Corrected):
            return subject in party and not (isinstance(event, Changed) and event.field in ("hidden", "side"))
        if isinstance(event, Dropped) and event.actor not in party:
            return False
        if event.actor in hidden:
            return subject not in hidden and not isinstance(event, Moved)
        if subject in hidden:
            # To be caught in a blast would tell where it stands.
            return (event.actor, event.target) in aims or isinstance(event, Moved)
        return not isinstance(event, SideEvent) or any(self._side_of(id_) == event.side for id_ in party)

    def _side_of(self, id_: str) -> str:
        return (self._present.fighters.get(id_) or self._present.gone[id_]).side

    def _known(self, state: State, never_played: set[str]) -> State:
        """The fight as if the hidden were not in it, and the other sides had no plans. Their numbers are still here."""
        hidden = self._hidden | _hidden_in(state)
        fighters = {id_: fighter for id_, fighter in state.fighters.items() if id_ not in hidden}
        declarations = {
            id_: replace(declaration, target=_SOMEONE) if declaration.target in hidden else declaration
            for id_, declaration in state.declarations.items()
            if declaration.who in fighters
            and (declaration.who in self.party or (self._seen(declaration) and id_ not in never_played))
        }
        gone = {**state.gone, _SOMEONE: Tombstone(id=_SOMEONE, name=_("someone"))}
        known = replace(state, fighters=fighters, declarations=declarations, gone=gone)
        # A beat in which only the hidden acted has not happened.
        resolved = {declaration.beat for declaration in declarations.values() if declaration.done}
        beats = [lane.beat for lane in self._rules.lanes(known) if lane.beat in resolved] if resolved else []
        return replace(known, clock=replace(state.clock, beat=beats[-1] if beats else None))

    def _seen(self, declaration: Declaration) -> bool:
        """Another side's declaration is seen once it has happened, unless it lists their supplies."""
        return declaration.done and set(self._rules.references(declaration)) <= {declaration.card}

    def _shown(self, known: State) -> State:
        fighters = _renumbered(self._token(each) for each in ordered(known.fighters))
        peopled = self._sides | {each.side for each in fighters.values()}  # a side's colour goes by its place
        sides = (replace(side, players=side.id in self._sides) for side in ordered(known.sides) if side.id in peopled)
        plans = _renumbered(
            declaration
            for declaration in ordered(known.declarations)
            if declaration.who in self.party and declaration.target != _SOMEONE
        )
        held = {declaration.card for declaration in plans.values()}
        for fighter in fighters.values():
            held.update(fighter.sheet.cards, self._rules.references(fighter))
        blank: State = self._rules.new_state(known.id)
        return replace(
            blank,
            title=known.title,
            clock=replace(known.clock, beat=None),
            options=known.options,
            backdrop=known.backdrop,
            zones=known.zones,
            sides=_renumbered(sides),
            cards=_renumbered(card for card in ordered(known.cards) if card.id in held),
            fighters=fighters,
            declarations=plans,
        )

    def _token(self, fighter: Fighter) -> Fighter:
        if fighter.id in self.party:
            return replace(fighter, notes="")
        blank: Fighter = self._rules.new_fighter(fighter.id, fighter.name, fighter.side)
        tags = tuple(Tag(tag.text) for tag in fighter.tags)
        return replace(blank, place=fighter.place, tags=tags, fled=fighter.fled, portrait=fighter.portrait)

    def _status(self, known: State, fighter: Fighter) -> Status:
        status = self._rules.status(known, fighter)
        if fighter.id in self.party:
            return status
        return Status(status.standing, 0.0, status.word, status.word, Bar(status.bar.label, status.word, ()))

    def _lanes(self, known: State) -> Iterator[Lane]:
        """A lane that is there only for the other sides goes by their name: its title is their initiative."""
        alone = replace(known, fighters={id_: fighter for id_, fighter in known.fighters.items() if id_ in self.party})
        common = {lane.beat for lane in self._rules.lanes(replace(alone, declarations={}))}
        for lane in self._rules.lanes(known):
            chips = tuple(filter(None, map(self._chip, lane.chips)))
            if lane.beat in common or any(chip.who in self.party for chip in chips):
                yield lane._replace(chips=chips)
            elif chips:
                sides = dict.fromkeys(known.name_of(known.fighters[chip.who].side) for chip in chips)
                yield Lane(None, ", ".join(sides), lane.when, chips)

    def _chip(self, chip: Chip) -> Chip | None:
        """Warnings are for the GM, and a note such as “burns 2” holds its fighter's number."""
        is_note = chip.done and not chip.declarations
        if chip.who in self.party:
            return Chip(chip.who, chip.text, chip.declarations, chip.done)
        return None if is_note else Chip(chip.who, chip.text, done=chip.done)


class _Hushed(Labels):
    """Names for the players. With `unseen` the actor is hidden, and so is what it used."""

    def __init__(self, rules: Rules, present: State, hidden: frozenset[str], unseen: bool) -> None:
        super().__init__(present, rules.all_reasons, rules.fields)
        self._hidden = hidden
        self._unseen = unseen

    def name(self, id_: str | None) -> str:
        if id_ in self._hidden:
            return _("someone")
        named = self.state.fighters.get(id_ or "") or self.state.gone.get(id_ or "")
        return _("something") if self._unseen and not (named and named.side) else super().name(id_)


def _marked(lanes: list[Lane], clock: Clock) -> tuple[Lane, ...]:
    """With nothing left that they know of, the marker stays on the last beat. To lose it would hint at a secret."""
    past = [index for index, lane in enumerate(lanes) if lane.when == "past"]
    if past and not clock.ended and all(lane.when != "now" for lane in lanes):
        lanes[past[-1]] = lanes[past[-1]]._replace(when="now")
    return tuple(lanes)


def _never_played(steps: Sequence[Step]) -> set[str]:
    """This round's declarations that came to nothing. They have stayed plans."""
    dropped = set[str]()
    for step in reversed(steps):
        dropped.update(event.declaration for event in step.events if isinstance(event, Dropped))
        if any(isinstance(command, BeginRound) for command in step.commands):
            break
    return dropped


def _everyone(state: State) -> list[Fighter | Tombstone]:
    return [*state.fighters.values(), *state.gone.values()]


def _hidden_in(state: State) -> frozenset[str]:
    return frozenset(each.id for each in _everyone(state) if each.hidden)


def _renumbered(entities: Iterable[E]) -> Mapping[str, E]:
    """So that what was left out leaves no gap."""
    return {entity.id: replace(entity, order=order) for order, entity in enumerate(entities, 1)}
