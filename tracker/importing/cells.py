"""What one cell of a roster may hold, and how a value is written back into one."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from tracker.engine.records import MAX_FIGHTERS, MAX_STAT
from tracker.errors import InputError
from tracker.importing.text import EMPTY_DOTS, FILLED_DOTS, excerpt, fold
from tracker.language import _, number

_MONTHS = (
    ("янв", "jan"), ("фев", "feb"), ("мар", "mar"), ("апр", "apr"), ("май", "мая", "may"), ("июн", "jun"),
    ("июл", "jul"), ("авг", "aug"), ("сен", "sep"), ("окт", "oct"), ("ноя", "nov"), ("дек", "dec"),
)  # fmt: skip
_ENTRY = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*(?=[,;\n]|$)|([^,;\n]+))')
_COUNTED = re.compile(
    r"(?P<name>.+?)(?: ?[×*:]| [xх]| ?\(| -)? ?(?<![^\W\dxх])(?P<count>\d{1,4})(?: ?шт\.?)?\)?"
    r"|(?P<first>\d{1,4})(?: ?[×xх*]| шт\.?)? (?P<last>.+)",
    re.DOTALL,
)
# A spreadsheet runs a cell that starts with one of these as a formula, and shows it as text after an apostrophe.
_FORMULA_STARTS = tuple("=+-@＝＋－＠'")
_TOTALS = re.compile(r"(?:итого?|всего|сумма|среднее|общий итог|(?:grand |sub)?totals?|sum|average|σ)(?: по .*|:.*)?")


class UnclearCell(Exception):
    """A cell holds an unknown word that the fight can do without.

    It is kept in the notes, whereas a bad number stops the import.
    """


class Pair(NamedTuple):
    """A current and a maximum value, as in `7/12`. A single number has no `now`."""

    now: int | None
    most: int
    was_date: bool = False


def is_dash(cell: str) -> bool:
    return re.fullmatch(r"-+|нет|none", fold(cell)) is not None


def is_numeric(cell: str) -> bool:
    return re.fullmatch(rf"[-−+]?[\d{FILLED_DOTS}{EMPTY_DOTS}][\d{FILLED_DOTS}{EMPTY_DOTS}/., ]*", cell) is not None


def is_totals(cell: str) -> bool:
    return _TOTALS.fullmatch(fold(cell)) is not None


def whole(cell: str, low: int = 0, high: int = MAX_STAT) -> int:
    """Read a whole number, written as digits or dots. A dash is 0."""
    plain = fold(cell).removeprefix("'")
    plain = re.sub(r"(?<=\d) (?=\d{3}\b)|(?<=^[+-]) |(?<!\d) (?!\d)", "", plain)
    if re.fullmatch(rf"[{FILLED_DOTS}*]*[{EMPTY_DOTS}]*", plain) or is_dash(plain):
        value = sum(dot in f"{FILLED_DOTS}*" for dot in plain)
    # "1,000" may be one or a thousand.
    elif re.fullmatch(r"[+-]?[0-9]{1,12}(?:[.,](?!\d{3}$)[0-9]{1,20})?(?:e[+-]?[0-9]{1,2})?", plain):
        exact = Decimal(plain.replace(",", "."))
        if exact != (value := int(exact)):
            raise _not_a_number(cell)
    else:
        raise _not_a_number(cell)
    if not low <= value <= high:
        fault = _("“{text}” is not between {low} and {high}")
        raise InputError(fault.format(text=excerpt(cell), low=number(low), high=high))
    return value


def _not_a_number(cell: str) -> InputError:
    return InputError(_("“{text}” is not a whole number").format(text=excerpt(cell)))


def bounded(low: int, high: int = MAX_STAT) -> Callable[[str], int]:
    return lambda cell: whole(cell, low, high)


def copies(cell: str) -> int:
    """Read a number of copies: `4` or `×4`."""
    return whole(re.sub(r"^[×xх] ?(?=\d)|(?<=\d) ?[×xх]$", "", cell, flags=re.IGNORECASE), 0, MAX_FIGHTERS)


def with_unit(cell: str) -> tuple[str, str]:
    """Split a cell such as `12 HP` into its amount and its unit, which may be empty."""
    found = re.fullmatch(r"(.{1,30}?) ?([^\W\d]+)\.?", cell)
    return (found[1], found[2]) if found else (cell, "")


def pair(cell: str) -> Pair:
    """Read `7/12`, filled and empty dots, or a single number."""
    plain = fold(cell)
    if dated := _pair_from_date(plain):
        return dated
    if found := re.fullmatch(r"'?(-?\d+) ?(?:[/\\]|из|out of|of) ?(\d+)", plain):
        now, most = whole(found[1], -MAX_STAT), whole(found[2])
        if now > most:
            raise InputError(_("in “{text}” the first number is above the second").format(text=excerpt(cell)))
        return Pair(now, most)
    value = whole(cell, -MAX_STAT)
    spent = sum(dot in EMPTY_DOTS for dot in plain)
    return Pair(value, value + spent) if spent else Pair(None, value)


def _pair_from_date(plain: str) -> Pair | None:
    """Undo a spreadsheet's turning `7/12` into a date. Whichever it took for the month, the smaller came first."""
    if found := re.fullmatch(r"\d{4}-(\d\d)-(\d\d)(?:[ t][\d:]+)?|(\d\d?)[./](\d\d?)[./](?:\d\d){1,2}", plain):
        numbers = [int(group) for group in found.groups() if group]
        # A month with a year, such as 11/16, is stored as the first of that month.
        maybe_first_of_month = numbers[1] == 1 if found[2] else 1 in numbers
        if maybe_first_of_month:
            fault = _("a spreadsheet turned this cell into the date {text}; type it again as text, such as '7/12")
            raise InputError(fault.format(text=plain))
    elif found := re.fullmatch(r"(\d\d?)[-. ]([^\W\d]{3,9})\.?|([^\W\d]{3,9})[-. ]{1,2}(\d\d?)", plain):
        word = found[2] or found[3]
        months = [month for month, names in enumerate(_MONTHS, 1) if word.startswith(names)]
        numbers = [int(found[1] or found[4]), *months]
    else:
        return None
    return Pair(min(numbers), max(numbers), was_date=True) if len(numbers) == 2 else None


def rating(cell: str) -> int:
    """Read a number, dots, or so many out of a pool."""
    now, most, _was_date = pair(cell)
    return whole(str(most if now is None else now))


def one_of(words: Mapping[Any, str]) -> Callable[[str], Any]:
    """Return a function that reads a cell as the key of `words` whose pattern it matches."""

    def read(cell: str) -> Any:
        for value, spellings in words.items():
            if re.fullmatch(spellings, fold(cell)):
                return value
        raise UnclearCell

    return read


yes_or_no = one_of({True: r"да|д|yes|y|true|истина|1|\+|x|х|v|[✓✔✅☑●⬤]", False: r"нет|н|no|n|false|ложь|0|-+|[✗❌☐○]"})


def prose(cell: str) -> str:
    """Read free text, without the apostrophe that `written` may have put before it."""
    return cell[1:] if cell[:1] == "'" and _needs_apostrophe(cell[1:]) else cell


def _needs_apostrophe(text: str) -> bool:
    return text.startswith(_FORMULA_STARTS) or is_totals(text) or is_dash(text)


def label(cell: str) -> str:
    """Read a name, on one line. A spreadsheet's error, such as `#REF!`, is refused."""
    name = " ".join(prose(cell).split())
    if re.fullmatch(r"#(?:[A-ZА-Я/0]+[!?]|N/A|Н/Д)", name):
        raise InputError(_("“{text}” is a spreadsheet's error").format(text=name))
    return name


def label_or_dash(cell: str) -> str:
    return "" if is_dash(cell) else label(cell)


def entries(cell: str) -> list[str]:
    """Read a list with commas, semicolons or line breaks. An entry in quotation marks may contain them."""
    found = (quoted.replace('""', '"') or bare.strip() for quoted, bare in _ENTRY.findall(prose(cell)))
    return [] if is_dash(cell) else list(filter(None, found))


def counted(entry: str) -> tuple[str, int]:
    """Split an entry into its name and count: `Kit ×2`, `Kit (2)` or `2 Kit`."""
    found = _COUNTED.fullmatch(entry[:200])
    if not found:
        return entry, 1
    return found["name"] or found["last"], int(found["count"] or found["first"])


def written(value: object) -> str:
    """Return a script's value as a cell that reads back the same, and that no spreadsheet will run."""
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, int):
        return str(value)
    if isinstance(value, dict):
        value = [f"{name} ×{count}" for name, count in value.items()]
    text = (_listed(value) if isinstance(value, list) else str(value or "")).strip()
    return f"'{text}" if _needs_apostrophe(text) else text


def _listed(names: Iterable[str]) -> str:
    doubled = (name.replace('"', '""') for name in names)
    return ", ".join(f'"{name}"' if re.search('[,;\n"]', name) or is_dash(name) else name for name in doubled)
