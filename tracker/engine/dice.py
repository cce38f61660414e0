"""Dice notation, rolling, and reading what the GM types for a roll."""

import re
from random import Random
from typing import Annotated, Self

from msgspec import Meta

from tracker.engine.records import MAX_STAT, Modifier, Record, Tally
from tracker.errors import InputError
from tracker.language import _, number, pgettext

MAX_DICE = 100
MAX_SIDES = 1_000

_NOTATION = re.compile(r"(\d{0,9})[dдк](\d{1,9})([+-]\d{1,9})?|([+-]?\d{1,9})")


class Rolled(Record, frozen=True, tag="rolled"):
    """The result of a roll, without any fixed part. A typed total has no faces."""

    total: Tally
    faces: tuple[Tally, ...] = ()
    typed: bool = False


class Dice(Record, frozen=True):
    """A dice expression such as `2d4+1`. With a count of 0 it is a fixed amount."""

    # A rank's extra dice come on top of what a card may say.
    count: Annotated[int, Meta(ge=0, le=2 * MAX_DICE)] = 0
    sides: Annotated[int, Meta(ge=1, le=MAX_SIDES)] = 1
    bonus: Modifier = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        notation = re.sub("[−–—]", "-", text.strip().lower())
        notation = re.sub(r"\s*([+-])\s*", r"\1", notation)
        found = _NOTATION.fullmatch(notation)
        if not found:
            raise InputError(_("“{text}” is not a number or dice such as 2d4+1").format(text=text[:40]))
        count, sides, bonus, fixed = found.groups()
        dice = cls(bonus=int(fixed)) if fixed else cls(int(count or 1), int(sides), int(bonus or 0))
        if dice.count > MAX_DICE or not 1 <= dice.sides <= MAX_SIDES or abs(dice.bonus) > MAX_STAT:
            limits = _("“{text}” is past the limits: {count} dice, 1 to {sides} sides, a fixed part of {bonus}")
            raise InputError(limits.format(text=text[:40], count=MAX_DICE, sides=MAX_SIDES, bonus=MAX_STAT))
        return dice

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count}d{self.sides}{bonus}"

    @property
    def label(self) -> str:
        """The notation in the user's language."""
        return str(self).replace("d", pgettext("dice", "d")).replace("-", "−")

    @property
    def lowest(self) -> int:
        return self.amount(self.count)

    @property
    def highest(self) -> int:
        return self.amount(self.count * self.sides)

    def amount(self, total: int) -> int:
        """Return the faces' `total` plus the fixed part, but never less than 0."""
        return max(0, total + self.bonus)

    def can_give(self, total: int) -> bool:
        return self.count <= total <= self.count * self.sides

    def roll(self, random: Random) -> Rolled:
        faces = tuple([int(random.random() * self.sides) + 1 for _die in range(self.count)])
        return Rolled(sum(faces), faces)

    def read(self, text: str) -> Rolled:
        """Parse a typed roll: a total, or every face with spaces, commas or pluses between. A d10's 0 is 10."""
        parts = re.split(r"[\s,;+]+", text.strip())
        if not all(re.fullmatch(r"[0-9]{1,9}", part) for part in parts):
            raise InputError(_("“{text}” is not a total or a list of faces").format(text=text[:40]))
        values = tuple(int(part) for part in parts)
        if len(values) == self.count:
            faces = tuple(10 if value == 0 and self.sides == 10 else value for value in values)
            if all(1 <= face <= self.sides for face in faces):
                return Rolled(sum(faces), faces, typed=True)
        elif len(values) == 1 and self.can_give(values[0]):
            return Rolled(values[0], typed=True)
        fault = _("{dice} cannot give {text}: the faces add up to between {low} and {high}")
        raise InputError(fault.format(dice=self.label, text=text[:40], low=self.count, high=self.count * self.sides))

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
