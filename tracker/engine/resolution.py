"""One step of the rules: a phase, a slot, a step of upkeep, or a link in a chain of falls (C2, C3, C7).

A step reads everything as it stood when the step opened. What it applies or removes counts from the next one.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec.structs import replace

from tracker.engine.applying import after_a_turn, bearer_of, bearers, merged, put_tag, tag_of, update_tags
from tracker.engine.condition_events import Guarded, Redirected, Reminded
from tracker.engine.dice import Dice, Rolled
from tracker.engine.effects import Area, Closeness, Effect, Moment, Source
from tracker.engine.hits import Incoming, Landed, Recipient, UseCounter, defences, land
from tracker.engine.in_force import Active, ConditionRules, InForce, in_force
from tracker.engine.questions import Roll
from tracker.engine.records import MAX_STAT
from tracker.engine.state import Fighter, State, Tag, ordered
from tracker.engine.transaction import Transaction

S = TypeVar("S", bound=State)
F = TypeVar("F", bound=Fighter)
E = TypeVar("E", bound=Effect)


class Amount(NamedTuple):
    """An effect's dice and how they fell. A fixed amount has no roll."""

    dice: Dice
    rolled: Rolled | None = None
    key: str | None = None

    @classmethod
    def fixed(cls, value: int) -> Self:
        return cls(Dice(bonus=min(MAX_STAT, value)))

    @property
    def value(self) -> int:
        return self.dice.amount(self.rolled.total if self.rolled else 0)


class Cause(NamedTuple):
    """Who brings an effect about, and with which card or trigger."""

    user: str | None
    card: str = ""
    trigger: Source | None = None


class Firing(NamedTuple):
    """A condition's trigger going off, with its target."""

    active: Active
    target: str


def in_area(area: Area, user: Fighter, other: Fighter) -> bool:
    """Whether an area takes in a fighter who is in one of its places. It never takes in the user."""
    if other.id == user.id:
        return False
    return isinstance(area, bool) or (other.side == user.side) == (area == "allies")


def trigger_rolls(round_: int, bearer: str, condition: str, effects: Sequence[Effect]) -> dict[int, Roll]:
    """Return the roll of each of a trigger's effects that has dice, by the effect's position."""
    return {
        index: Roll(
            key=f"{round_}/{bearer}/{condition}/{index}/{effect.dice}",
            topic="trigger",
            who=bearer,
            about=condition,
            dice=effect.dice,
        )
        for index, effect in enumerate(effects)
        if effect.dice.count
    }


class Resolution(Generic[S, F, E]):
    """Collects what one step does, and applies it together. A game supplies `affect` and `settle`."""

    rules: ClassVar[ConditionRules[Any, Any]]

    def __init__(self, transaction: Transaction[S]) -> None:
        self.transaction = transaction
        self.start = transaction.state
        self.fighters: Mapping[str, F] = self.start.fighters  # type: ignore[assignment]
        self.force: InForce[S, F] = in_force(self.rules, self.start)
        self.uses = UseCounter(self.force)
        self._firings: list[Firing] = []
        self._levels_lost: Counter[tuple[str, str]] = Counter()  # by bearer and condition, like those below
        self._removed: set[tuple[str, str]] = set()
        self._turns_come: set[str] = set()
        self._applied: dict[tuple[str, str], Tag] = {}

    # What a game supplies

    def affect(self, cause: Cause, effect: E, victim: F, amount: Amount) -> None:
        """Add one effect that is not a hit to what happens to the victim."""
        raise NotImplementedError

    def settle(self) -> None:
        """Apply the collected damage and healing, and log what they lead to."""
        raise NotImplementedError

    def after_settling(self) -> None:
        """Do what follows the settling and comes before the triggers of those who fell."""

    # Collecting

    def change_condition(self, cause: Cause, effect: Effect, bearer: str, level: int) -> None:
        """Note an "apply" or a "remove" effect on a fighter or a zone."""
        if effect.condition not in self.force.catalogue.conditions:
            return
        key = (bearer, effect.condition)
        if effect.kind == "remove":
            self._removed.add(key)
        elif level > 0:
            last_round = None if effect.rounds is None else max(1, self.start.clock.round) + effect.rounds
            tag = tag_of(self.start.cards[effect.condition], min(MAX_STAT, level))
            tag = replace(tag, source=cause.user or "", last_round=last_round, turns=effect.turns, uses=effect.uses)
            # Within one step, the first in play order stays the source.
            self._applied[key] = merged(tag, self._applied[key], self._stacks(tag)) if key in self._applied else tag

    def land_hits(self, hits: Sequence[tuple[str, Incoming]]) -> list[Landed]:
        """Pass hits, each with its victim and all in play order, through the dodges and shields."""
        if not self.force.catalogue.conditions and not any(hit.verdict for _victim, hit in hits):
            return [Landed(hit.damage) for _victim, hit in hits]
        by_victim: dict[str, list[int]] = {}
        for index, (victim, _hit) in enumerate(hits):
            by_victim.setdefault(victim, []).append(index)
        results: dict[int, Landed] = {}
        for victim, indices in by_victim.items():
            landed, lost = land(defences(self.force, self.fighters[victim]), [hits[index][1] for index in indices])
            results.update(zip(indices, landed, strict=True))
            self._levels_lost.update({(victim, condition): levels for condition, levels in lost.items()})
        return [results[index] for index in range(len(hits))]

    def tell_diversion(self, receiver: Recipient) -> None:
        """Log that a guard or the GM has brought an attack onto this recipient, if either has."""
        if receiver.guarding:
            self.transaction.emit(Guarded(actor=receiver.who, target=receiver.guarding))
        elif receiver.verdict and receiver.verdict.to == receiver.who:
            self.transaction.emit(Redirected(actor=receiver.verdict.victim, target=receiver.who))

    def note_attack(
        self, attacker: F, victim: F, closeness: Closeness, spent: Collection[str], landed: Landed | None
    ) -> None:
        """Note the `hits` and `attacked` triggers of one hit, or with None, of a miss."""
        if not self.force.catalogue.moments:
            return
        if landed and landed.damage:
            self._note(self.force.on(attacker, spent), "hits", victim.id, closeness)
        cancelled_by_gm = landed and landed.cancelled and not landed.dodge
        if self.rules.standing(victim) and not cancelled_by_gm:
            self._note(self.force.on(victim), "attacked", attacker.id, closeness)

    def note_moment(self, moment: Moment) -> None:
        """Note everyone's triggers for upkeep or for the end of the round."""
        if moment in self.force.catalogue.moments:
            for fighter in self.fighters.values():
                if not fighter.fled:
                    self._note(self.force.on(fighter), moment, fighter.id)

    def count_turn(self, fighters: Iterable[str]) -> None:
        """Note that this step is these fighters' turn, for what lasts for so many turns."""
        self._turns_come.update(id_ for id_ in fighters if self.fighters[id_].tags)

    def is_present(self, fighter: F) -> bool:
        return self.rules.living(self.start, fighter) and not fighter.fled

    # Applying

    def finish(self) -> None:
        """Fire the noted triggers, apply everything, and play out the chain of falls that this starts."""
        self._apply()
        fallen: set[str] = set()
        step = self
        while firings := step._falls(fallen):
            step = self.next_step()
            step._firings = firings
            step._apply()

    def next_step(self) -> Self:
        return type(self)(self.transaction)

    def _apply(self) -> None:
        self._fire()
        self.settle()
        self._use_up()
        self._put_on()
        self.after_settling()

    def _falls(self, fallen: set[str]) -> list[Firing]:
        """Return the `falls` triggers of those whom this step has felled, and add those to `fallen`."""
        if "falls" not in self.force.catalogue.moments:
            return []
        firings = []
        for before in ordered(self.fighters):
            after = self.transaction.state.fighters[before.id]
            if before.id not in fallen and self.rules.standing(before) and not self.rules.standing(after):
                fallen.add(before.id)
                active = (active for active in self.force.on(before) if active.condition.when == "falls")
                firings += [Firing(trigger, before.id) for trigger in active]
        return firings

    def _note(self, held: Iterable[Active], moment: Moment, target: str, closeness: Closeness | None = None) -> None:
        for active in held:
            if active.condition.when == moment and active.condition.fits(closeness):
                self._firings.append(Firing(active, target))

    def _fire(self) -> None:
        """Run the triggers by their bearers' places in the roster, asking for all their dice together."""
        if not self._firings:
            return
        firings = sorted(self._firings, key=lambda firing: self.fighters[firing.active.bearer].order)
        rolled = self._roll_once([roll for firing in firings for roll in self._rolls(firing).values()])
        reminded = set()
        for firing in firings:
            active = firing.active
            rolls = self._rolls(firing)
            for index, effect in enumerate(active.condition.effects):
                if roll := rolls.get(index):
                    amount = Amount(roll.dice, rolled[roll.key], roll.key)
                else:
                    amount = Amount.fixed(active.level) if effect.amount_from == "level" else Amount(effect.dice)
                self._trigger_effect(firing, effect, amount)
            if active.card.text and (active.bearer, active.card.id) not in reminded:
                reminded.add((active.bearer, active.card.id))
                self.transaction.emit(Reminded(target=active.bearer, card=active.card.id, text=active.card.text))

    def _rolls(self, firing: Firing) -> dict[int, Roll]:
        """Return the rolls that a firing needs: none for an effect that reaches nobody."""
        active = firing.active
        effects = active.condition.effects
        rolls = trigger_rolls(self.start.clock.round, active.bearer, active.card.id, effects)
        return {
            index: roll
            for index, roll in rolls.items()
            if effects[index].on == "zone" or any(self._trigger_victims(firing, effects[index]))
        }

    def _roll_once(self, rolls: list[Roll]) -> dict[str, Rolled]:
        """Return the results by key, asking only for those that have not been rolled in this round."""
        transaction = self.transaction
        known = dict(transaction.state.clock.trigger_rolls)
        if new := {roll.key: roll for roll in rolls if roll.key not in known}:
            transaction.ask(new.values())
            known |= {key: transaction.rolled(roll) for key, roll in new.items()}
            transaction.set(clock=replace(transaction.state.clock, trigger_rolls=tuple(known.items())))
        return known

    def _trigger_effect(self, firing: Firing, effect: Any, amount: Amount) -> None:
        cause = Cause(firing.active.bearer, trigger=firing.active.source)
        if effect.on == "zone":
            if place := self.fighters[firing.target].place:
                self.change_condition(cause, effect, place.zone, amount.value)
            return
        for victim in self._trigger_victims(firing, effect):
            self.affect(cause, effect, victim, amount)

    def _trigger_victims(self, firing: Firing, effect: Effect) -> Iterator[F]:
        bearer = self.fighters[firing.active.bearer]
        target = self.fighters[firing.target]
        area = firing.active.condition.area
        if effect.on == "self":
            reached = [bearer]
        elif area:
            there = (fighter for fighter in ordered(self.fighters) if fighter.place == target.place)
            reached = [fighter for fighter in there if in_area(area, bearer, fighter)]
        else:
            reached = [target]
        return (fighter for fighter in reached if self.is_present(fighter) and self.force.reaches(effect, fighter))

    def _use_up(self) -> None:
        """Take off what was removed, and the levels, uses and turns that were spent."""
        if not (self._removed or self._levels_lost or self.uses.used or self._turns_come):
            return
        touched = {bearer for bearer, _key in (*self._removed, *self._levels_lost, *self.uses.used)} | self._turns_come
        for bearer in bearers(self.transaction.state):
            if bearer.id in touched:
                update_tags(self.transaction, bearer, partial(self._left_of, bearer.id))

    def _left_of(self, bearer: str, tag: Tag) -> Tag | None:
        key = (bearer, tag.key)
        level = tag.level - self._levels_lost[key]
        uses = None if tag.uses is None else tag.uses - self.uses.used[key]
        if key in self._removed or level <= 0 or (uses is not None and uses <= 0):
            return None
        left = tag if (level, uses) == (tag.level, tag.uses) else replace(tag, level=level, uses=uses)
        return after_a_turn(left) if bearer in self._turns_come else left

    def _put_on(self) -> None:
        for (id_, key), tag in self._applied.items():
            state = self.transaction.state
            bearer = bearer_of(state, id_)
            if bearer is None or (isinstance(bearer, Fighter) and not self.rules.living(state, bearer)):
                continue
            old = next((old for old in bearer.tags if old.key == key), None)
            put_tag(self.transaction, bearer, merged(old, tag, self._stacks(tag)) if old else tag)

    def _stacks(self, tag: Tag) -> bool:
        return self.force.catalogue.conditions[tag.condition].stacks
