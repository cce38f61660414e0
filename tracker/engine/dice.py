"""Dice notation, rolling, and reading what the GM types for a roll."""

import re
from functools import lru_cache
from random import Random
from typing import Annotated, Self

from msgspec import Meta

from tracker.engine.amounts import read_amount
from tracker.engine.records import MAX_STAT, Modifier, Record, Tally
from tracker.errors import InputError
from tracker.language import _, number, pgettext

MAX_DICE = 100
MAX_SIDES = 1_000
MAX_KINDS = 10  # of dice in one sum


class Rolled(Record, frozen=True, tag="rolled"):
    """The result of a roll, without any fixed part. A typed total has no faces."""

    total: Tally
    faces: tuple[Tally, ...] = ()
    typed: bool = False


class Handful(Record, frozen=True):
    """Dice of one kind within a sum."""

    count: Annotated[int, Meta(ge=1, le=MAX_DICE)]
    sides: Annotated[int, Meta(ge=1, le=MAX_SIDES)]


class Dice(Record, frozen=True):
    """A dice expression such as `2d4+1` or `1d6+1d4`. With a count of 0 it is a fixed amount.

    `count` and `sides` are the first kind of dice, and `more` holds the other kinds.
    """

    # A rank's extra dice come on top of what a card may say.
    count: Annotated[int, Meta(ge=0, le=2 * MAX_DICE)] = 0
    sides: Annotated[int, Meta(ge=1, le=MAX_SIDES)] = 1
    bonus: Modifier = 0
    more: Annotated[tuple[Handful, ...], Meta(max_length=MAX_KINDS - 1)] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        counts, bonus = read_amount(text)
        sides_fit = all(1 <= sides <= MAX_SIDES for sides in counts)
        if sum(counts.values()) > MAX_DICE or not sides_fit or abs(bonus) > MAX_STAT:
            limits = _("“{text}” is past the limits: {count} dice, 1 to {sides} sides, a fixed part of {bonus}")
            raise InputError(limits.format(text=text[:40], count=MAX_DICE, sides=MAX_SIDES, bonus=MAX_STAT))
        if len(counts) > MAX_KINDS:
            raise InputError(_("A sum can have at most {limit} kinds of dice.").format(limit=MAX_KINDS))
        handfuls = [Handful(count, sides) for sides, count in counts.items() if count]
        if not handfuls:
            return cls(bonus=bonus)
        first, *more = handfuls
        return cls(first.count, first.sides, bonus, tuple(more))

    @classmethod
    def parse_dealt(cls, text: str) -> Self:
        """Parse an amount of damage or healing, which cannot be a negative number."""
        dice = cls.parse(text)
        if dice.count or dice.bonus >= 0:
            return dice
        if text.strip()[0] in "-−–—":
            raise InputError(_("Write the amount without a minus."))
        raise InputError(_("“{text}” comes to less than 0.").format(text=text[:40]))

    def __str__(self) -> str:
        return _notation(self)

    @property
    def handfuls(self) -> tuple[Handful, ...]:
        """Every kind of dice in the sum."""
        return (Handful(self.count, self.sides), *self.more) if self.count else ()

    @property
    def every_die(self) -> list[int]:
        """The sides of each die, in the order written."""
        if not self.more:
            return [self.sides] * self.count
        return [handful.sides for handful in self.handfuls for _die in range(handful.count)]

    @property
    def totals(self) -> range:
        """What the faces can add up to."""
        dice = self.every_die
        return range(len(dice), sum(dice) + 1)

    @property
    def label(self) -> str:
        """The notation in the user's language."""
        return str(self).replace("d", pgettext("dice", "d")).replace("-", "−")

    @property
    def lowest(self) -> int:
        return self.amount(self.totals[0])

    @property
    def highest(self) -> int:
        return self.amount(self.totals[-1])

    def amount(self, total: int) -> int:
        """Return the faces' `total` plus the fixed part, but never less than 0."""
        return max(0, total + self.bonus)

    def can_give(self, total: int) -> bool:
        return total in self.totals

    def roll(self, random: Random) -> Rolled:
        faces = tuple([int(random.random() * sides) + 1 for sides in self.every_die])
        return Rolled(sum(faces), faces)

    def read(self, text: str) -> Rolled:
        """Parse a typed roll: a total, or the faces in any order, with spaces, commas or pluses. A d10's 0 is 10."""
        parts = re.split(r"[\s,;+]+", text.strip())
        if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
            raise InputError(_("“{text}” is not a total or a list of faces").format(text=text[:40]))
        values = tuple(int(part) for part in parts)
        dice = self.every_die
        if len(values) == len(dice):
            faces = tuple(10 if value == 0 and 10 in dice else value for value in values)
            if all(1 <= face <= sides for face, sides in zip(sorted(faces), sorted(dice), strict=True)):
                return Rolled(sum(faces), faces, typed=True)
        elif len(values) == 1 and self.can_give(values[0]):
            return Rolled(values[0], typed=True)
        fault = _("{dice} cannot give {text}: the faces add up to between {low} and {high}")
        raise InputError(fault.format(dice=self.label, text=text[:40], low=len(dice), high=sum(dice)))

    def arithmetic(self, rolled: Rolled | None) -> str:
        """Spell a roll out for the log: `2d4+1: 3 + 2 + 1`."""
        if rolled is None:
            return _("fixed {amount}").format(amount=number(self.bonus))
        shown = " + ".join(map(str, rolled.faces or (rolled.total,)))
        if rolled.typed:
            shown = _("typed {faces}").format(faces=shown)
        if self.bonus:
            sign = "+" if self.bonus > 0 else "−"
            shown += f" {sign} {abs(self.bonus)}"
        return f"{self.label}: {shown}"


@lru_cache(maxsize=1024)
def _notation(dice: Dice) -> str:
    """Write dice out. The answers are remembered, since the key of every roll holds one."""
    if not dice.count:
        return str(dice.bonus)
    bonus = f"{dice.bonus:+}" if dice.bonus else ""
    return "+".join(f"{handful.count}d{handful.sides}" for handful in dice.handfuls) + bonus
