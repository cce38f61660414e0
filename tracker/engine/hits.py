"""Hits: who takes them, and what dodges and shields leave of them (C6). Resolving and the odds share it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.engine.effects import Closeness, Source, Term
from tracker.engine.events import Event
from tracker.engine.in_force import Active, InForce
from tracker.engine.state import Declaration, Fighter, State, Verdict

E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Fighter)


class Recipient(NamedTuple):
    """A fighter whom a play falls on, with the GM's ruling on that, if any."""

    who: str
    verdict: Verdict | None = None
    guarding: str = ""  # the fighter in whose place it stands as a guard

    @property
    def has_fixed_damage(self) -> bool:
        """Whether the GM has set the damage of its hit."""
        return self.verdict is not None and self.verdict.amount is not None

    def explained(self, event: E) -> E:
        """Return the event of its hit, with the GM's mark and reason if the GM ruled on it."""
        return replace(event, by_hand=True, why=self.verdict.reason) if self.verdict else event


class Incoming(NamedTuple):
    """A hit after armour, before dodges and shields."""

    damage: int
    closeness: Closeness
    verdict: Verdict | None = None


class Landed(NamedTuple):
    """What is left of a hit."""

    damage: int
    shields: tuple[Term, ...] = ()
    dodge: Source | None = None  # what cancelled it, unless the GM did
    cancelled: bool = False


def guard_of(
    force: InForce[Any, F], fighters: Mapping[str, F], attacker: F, target: F, closeness: Closeness
) -> F | None:
    """C6.1: return the fighter who takes an attack in the target's place, if any does."""
    for active in force.on(target) if target.tags else ():
        if active.condition.guards and active.applied and active.condition.fits(closeness):
            guard = fighters.get(active.applied.source)
            if guard is None or guard.id in (attacker.id, target.id) or guard.fled:
                continue
            if force.rules.standing(guard) and guard.place == target.place:
                return guard
    return None


def recipient(state: State, declaration: Declaration, victim: str, strike: int = 0, guarding: str = "") -> Recipient:
    """Return who takes a play that is bound for `victim`: someone else, if the GM has sent it there."""
    verdict = declaration.verdict_on(victim, strike)
    if verdict and verdict.to is not None and verdict.to in state.fighters:
        return Recipient(verdict.to, verdict)
    return Recipient(victim, verdict, guarding)


def defences(force: InForce[Any, F], victim: F) -> list[Active]:
    """Return the dodges and shields that the victim can use, in the order of definition. Only the standing dodge."""
    usable = ("hits", "damage") if force.rules.standing(victim) else ("damage",)
    return [active for active in force.on(victim) if active.applied and active.condition.absorbs in usable]


def land(defending: Sequence[Active], hits: Sequence[Incoming]) -> tuple[list[Landed], Counter[str]]:
    """C6.3 and C6.4: pass one victim's hits, given in play order, through its dodges and shields.

    Return what is left of each hit, and the levels that each condition lost.
    """
    lost: Counter[str] = Counter()
    landed = {}
    for index in sorted(range(len(hits)), key=lambda index: -hits[index].damage):
        landed[index] = _land_one(defending, hits[index], lost)
    return [landed[index] for index in range(len(hits))], lost


def _land_one(defending: Sequence[Active], hit: Incoming, lost: Counter[str]) -> Landed:
    if hit.verdict and hit.verdict.cancel:
        return Landed(0, cancelled=True)
    if hit.verdict and hit.verdict.amount is not None:
        return Landed(hit.verdict.amount)
    fitting = [
        (active, active.applied.level - lost[active.card.id])
        for active in defending
        if active.applied and active.condition.fits(hit.closeness)
    ]
    for active, left in fitting:
        if active.condition.absorbs == "hits" and left > 0:
            lost[active.card.id] += 1
            return Landed(0, dodge=active.source, cancelled=True)
    damage = hit.damage
    shields = []
    for active, left in fitting:
        if active.condition.absorbs == "damage" and (taken := min(left, damage)):
            lost[active.card.id] += taken
            damage -= taken
            shields.append(Term(-taken, active.source))
    return Landed(damage, tuple(shields))


class UseCounter:
    """C3: counts one step's attacks against the conditions that last for so many of their bearer's attacks."""

    def __init__(self, force: InForce[Any, Any]) -> None:
        self._conditions = force.catalogue.conditions
        self.used: Counter[tuple[str, str]] = Counter()  # by bearer and condition

    def attack(self, attacker: Fighter, closeness: Closeness) -> frozenset[str]:
        """Count one attack, and return the ids of the conditions that earlier attacks have used up."""
        if not attacker.tags:
            return frozenset()
        spent = set()
        for tag in attacker.tags:
            condition = self._conditions.get(tag.condition)
            if tag.uses is None:
                continue
            if self.used[attacker.id, tag.key] >= tag.uses:
                spent.add(tag.key)
            elif condition is None or condition.fits(closeness):
                self.used[attacker.id, tag.key] += 1
        return frozenset(spent)
