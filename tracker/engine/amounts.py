"""The one grammar for amounts: whole numbers and dice, joined by + − * and /."""

import re
from typing import NamedTuple

from tracker.errors import InputError
from tracker.language import _

_NUMBER = r"[0-9]{1,9}"
_OPERAND = rf"(?:[0-9]{{0,9}}[dдк]{_NUMBER}|{_NUMBER})"
_OPERATOR = r"\s*[-+−–—*×/÷]\s*"
# Patterns that find an amount, with dice or without, inside a longer text. Neither takes a leading sign.
AMOUNT = rf"{_OPERAND}(?:{_OPERATOR}{_OPERAND})*"
ARITHMETIC = rf"{_NUMBER}(?:{_OPERATOR}{_NUMBER})*"

_PLAIN_SIGNS = str.maketrans("−–—×÷дк", "---*/dd")
_LONGEST = 200


class Amount(NamedTuple):
    """An amount worked out: how many dice there are by their sides, in the order written, and the fixed part."""

    dice: dict[int, int]
    fixed: int


def read_amount(text: str) -> Amount:
    """Work out a text such as `9+2d6` or `14/2`. Products come before sums, and division rounds down."""
    plain = text.strip().lower().translate(_PLAIN_SIGNS)
    if len(plain) > _LONGEST or not re.fullmatch(rf"[-+]?\s*{AMOUNT}", plain):
        raise InputError(_("“{text}” is not a number or dice such as 2d4+1").format(text=text[:40]))
    dice: dict[int, int] = {}
    fixed = 0
    for sign, term in re.findall(r"([-+]?)([^-+]+)", "".join(plain.split())):
        if "d" not in term:
            fixed += -_product(term) if sign == "-" else _product(term)
            continue
        if sign == "-" or re.search("[*/]", term):
            raise InputError(_("Dice can only be added, as in 1d6+1d4−2."))
        count, sides = term.split("d")
        dice[int(sides)] = dice.get(int(sides), 0) + int(count or 1)
    return Amount(dice, fixed)


def read_number(text: str) -> int:
    """Work out an amount that may have no dice, such as `12-3`."""
    if not re.fullmatch(rf"[-+−–—]?\s*{ARITHMETIC}", text.strip()):
        raise InputError(_("“{text}” is not a whole number, or arithmetic such as 12−3.").format(text=text[:40]))
    return read_amount(text).fixed


def _product(term: str) -> int:
    result = 1
    for operator, digits in re.findall(r"([*/]?)([0-9]+)", term):
        if operator != "/":
            result *= int(digits)
        elif int(digits):
            result //= int(digits)
        else:
            raise InputError(_("A number cannot be divided by 0."))
    return result
