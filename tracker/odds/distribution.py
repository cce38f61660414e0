"""Exact distributions, as whole numbers of equally likely ways."""

import operator
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from tracker.engine.dice import Dice, Handful

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)

# How much one preview may compute and still be ready within a frame.
MAX_OUTCOMES = 1_200
MAX_PAIRS = 12_000


class TooManyDice(Exception):
    """There are more outcomes than can be computed during a drag."""


class Distribution(Generic[A]):
    """Each outcome, and the number of ways to get it."""

    def __init__(self, ways: Mapping[A, int]) -> None:
        self.ways = ways
        self.total = sum(ways.values())

    def chance(self, happens: Callable[[A], object]) -> Fraction:
        return Fraction(sum(ways for outcome, ways in self.ways.items() if happens(outcome)), self.total)

    def chances(self) -> dict[A, Fraction]:
        return {outcome: Fraction(ways, self.total) for outcome, ways in self.ways.items()}

    def mean(self: "Distribution[int]") -> Fraction:
        return Fraction(sum(outcome * ways for outcome, ways in self.ways.items()), self.total)

    def map(self, change: Callable[[A], B]) -> "Distribution[B]":
        merged: dict[B, int] = {}
        for outcome, ways in self.ways.items():
            changed = change(outcome)
            merged[changed] = merged.get(changed, 0) + ways
        return Distribution(merged)


def certain(outcome: A) -> Distribution[A]:
    return Distribution({outcome: 1})


def totals(dice: Dice) -> Distribution[int]:
    """Return the distribution of the sum of the faces."""
    return _sum_of_kinds(dice, _joined)


def _sum_of_kinds(dice: Dice, joined: Callable[..., Distribution[int]]) -> Distribution[int]:
    first, *others = [_totals_of(handful) for handful in dice.handfuls] or [certain(0)]
    for other in others:
        first = joined(first, other, operator.add)
    return first


def _totals_of(dice: Handful) -> Distribution[int]:
    """Return the distribution of the sum of like dice.

    The ways are the coefficients of ((1 − xˢ) / (1 − x))ⁿ. Its derivative gives each from three earlier ones.
    """
    n, s = dice.count, dice.sides
    ways = [0] * s + [1]
    for k in range(n * (s - 1)):
        numerator = (k + n) * ways[-1] + (k + 1 - s - n * s) * ways[-s] + (n * s - n + s - k) * ways[-s - 1]
        ways.append(numerator // (k + 1))
    return Distribution(dict(enumerate(ways[s:], n)))


def _joined(first: Distribution[A], second: Distribution[B], join: Callable[[A, B], C]) -> Distribution[C]:
    merged: dict[C, int] = {}
    for one, ways in first.ways.items():
        for other, other_ways in second.ways.items():
            both = join(one, other)
            merged[both] = merged.get(both, 0) + ways * other_ways
    return Distribution(merged)


class Budget:
    """The work that one preview has left. Past it, TooManyDice is raised before the work is begun."""

    def __init__(self) -> None:
        self._outcomes = MAX_OUTCOMES
        self._pairs = MAX_PAIRS

    def totals(self, dice: Dice) -> Distribution[int]:
        if len(dice.totals) > MAX_OUTCOMES:
            raise TooManyDice
        return _sum_of_kinds(dice, self.joined)

    def joined(self, first: Distribution[A], second: Distribution[B], join: Callable[[A, B], C]) -> Distribution[C]:
        """Combine two independent distributions, calling `join` on every pair of outcomes."""
        self._pairs -= len(first.ways) * len(second.ways)
        if self._pairs < 0:
            raise TooManyDice
        return _joined(first, second, join)

    def judged(self, distribution: Distribution[A], rule: Callable[[A], B]) -> Distribution[B]:
        """Map each outcome through a rule, charging the budget for it."""
        self._outcomes -= len(distribution.ways)
        if self._outcomes < 0:
            raise TooManyDice
        return distribution.map(rule)
