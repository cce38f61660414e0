"""Turning text copied from a chat or a forum into one order a line. What is not an order is kept as a comment."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

from tracker.language import _
from tracker.orders.names import PREFIX, tokens
from tracker.orders.phrases import Scanner, scanner_for
from tracker.orders.reader import MAX_LENGTH, OrderContext, subject
from tracker.orders.words import WORDS, keywords

COMMENT = "// "

_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DATE = r"(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}|\d{1,2} [^\W\d]{3,9}\.?(?: \d{4})?|today|yesterday|сегодня|вчера)"
_STAMP = rf"(?:(?:{_DATE},?\s+(?:at\s+|в\s+)?)?{_TIME}(?:,?\s+{_DATE})?)"
_STAMPED = re.compile(rf"(?:[\[(]{_STAMP}[\])]|{_STAMP}(?=\s))\s*(?:[-–—]\s+)?", re.IGNORECASE)
_SIGNATURE = re.compile(rf"([^:]{{1,60}}?)[\s,—–-]+[\[(]?{_STAMP}[\])]?:?", re.IGNORECASE)
_ROUND = re.compile(
    r"\W*(?:(?:round|turn|ход|раунд)\s*[#№]?\s*(\d{1,9})|(\d{1,9})(?:-?й)?\s*(?:ход|раунд))\W*|[\W_]*", re.IGNORECASE
)
_BULLET = re.compile(r"(?:[-–—*•·▪‣]|\d{1,3}[.)]|#+)\s+|•")
_QUOTE = re.compile(r"\[quote\b[^\]]{0,200}\]|\[/quote\]", re.IGNORECASE)
_STRUCK = re.compile(r"\[s\].*?\[/s\]|~~.*?~~|<(s|del)>.*?</\1>", re.IGNORECASE)
_MARKUP = re.compile(
    r"\[/?(?:[bius]|color|size|font|url|list|spoiler|center|code)(?:=[^\]]*)?\]|</?(?:[biup]|strong|em)>"
    r"|\*\*|__|`|\|\||(?<!\S)[*_](?=[^\W\d])|(?<=\w)[*_](?![\w])(?!\s?\d)|@(?=\w)"
    r"|\((?:edited|ред\.?|изменено)\)|\(\(.*?\)\)|\s//.*|(?<!\S)[:;]-?[()D]+(?!\S)|(?<=[^\W\d])\){2,}",
    re.IGNORECASE,
)
_NICK = re.compile(r"<([^<>]{1,40})>\s*")
_ALIASED = re.compile(r"([^:()]{1,60}?)\s*\(([^:()]{1,60})\)\s*")
_NEXT_ORDER = re.compile(r"(?<=[;.,])\s+(?=([^:;.,]{1,60}):)")
_UPDATE = keywords((0, WORDS["update"]))
_KEPT_SIGNS = "🎲➡➔➜№"


class Speakers:
    """Tells the fighters' names from the players' and from other words. It remembers each text's answer."""

    def __init__(self, context: OrderContext) -> None:
        self._context = context
        self.are = cache(self._are)
        self.begin = cache(self._begin)
        self.could_be_a_player = cache(self._could_be_a_player)
        self.without_update = cache(self._without_update)

    def _are(self, text: str) -> bool:
        """Whether the text is fighters' names and nothing else."""
        found, end = subject(self._scanner(text), 0)
        return bool(found) and end == len(text)

    def _begin(self, text: str) -> bool:
        """Whether the text begins with a subject: `Болт бьёт` does; `Болту помощь` and `бью` do not."""
        found, _end = subject(self._scanner(text), 0)
        return bool(found) and found[0].rank[0] != PREFIX and not found[0].value.inflected

    def _could_be_a_player(self, text: str) -> bool:
        telling = ("update", "withdraw", "verb", "repeat", "negation", "condition")
        return len(text.split()) <= 3 and not any(one.kind in telling for one in self._scanner(text).phrases(0))

    def _without_update(self, text: str) -> tuple[str, bool]:
        """Return the text without a leading word such as `UPD`, and whether it had one."""
        first = self._scanner(text).phrase(0) if has_update(text) else None
        if first and first.kind == "update":
            return text[first.end :].lstrip(" .:,-–—"), True
        return text, False

    def _scanner(self, text: str) -> Scanner:
        return scanner_for(self._context.rules, self._context.state, text)


def tidy(names: Speakers, text: str, round_: int) -> Iterator[str]:
    """Yield the text as one order a line.

    A line that names nobody takes the name from the heading or the signature above it.
    """
    heading = ""
    last = ""
    update = False
    for raw in _one_round(list(_unquoted(text)), round_):
        if is_comment(raw) or len(raw) > MAX_LENGTH:
            yield raw.strip()
            continue
        line, listed = _cleaned(raw)
        if signature := _signature(line):
            heading = _fighter_in(signature[1], names) or signature[1]
            last = ""
            continue
        line, marked = names.without_update(line)
        update |= marked
        if _ROUND.fullmatch(line):
            continue
        own = _without_speaker(line, names)
        label, colon, words = own.partition(":")
        labelled = bool(colon) and names.are(label)
        if not (labelled and words.strip(": ")) and (name := _fighter_in(own.rstrip(": "), names)):
            heading = last = name
            continue
        if labelled:
            last = label
            if names.are(heading) and heading != last:
                heading = ""
        elif not names.begin(own):
            author = last if listed and last else heading
            if author:
                own = f"{author}: {own}"
        yield from (_marked(order, update) for order in _split(own, names))
        update = False


_signature = lru_cache(maxsize=2048)(_SIGNATURE.fullmatch)


@lru_cache(maxsize=2048)
def has_update(text: str) -> bool:
    """Whether the text has a word such as `UPD`. It is much quicker than reading the text."""
    typed = tokens(text)
    return any(_UPDATE.find(typed, at) for at in range(len(typed)))


def _marked(order: str, update: bool) -> str:
    return f"{order} UPD" if update else order


def _one_round(lines: list[str], round_: int) -> Iterator[str]:
    """Yield the lines, with other rounds' turned into comments if the text has the headings of several."""
    numbers = list(map(_round_number, lines))
    wanted = numbers[start_of_round(lines, round_)] if lines else None
    current = wanted
    for line, number in zip(lines, numbers, strict=True):
        current = current if number is None else number
        if current == wanted or is_comment(line):
            yield line
        elif number is None:
            yield COMMENT + line.strip()
        else:
            yield COMMENT + _("Round {round} is left out: one round is read at a time.").format(round=number)


def start_of_round(lines: list[str], round_: int) -> int:
    """Return the index of the heading of the round that is read: the fight's, or else the last. It is 0 for none."""
    numbers = list(map(_round_number, lines))
    headed = [number for number in numbers if number is not None]
    return numbers.index(round_ if round_ in headed else headed[-1]) if headed else 0


def _round_number(raw: str) -> int | None:
    heading = None if is_comment(raw) or len(raw) > MAX_LENGTH else _ROUND.fullmatch(_cleaned(raw)[0])
    return int(heading[heading.lastindex]) if heading and heading.lastindex else None


def is_comment(raw: str) -> bool:
    return raw.lstrip().startswith(COMMENT.strip())


def _unquoted(text: str) -> Iterator[str]:
    """Yield the non-empty lines, with quoted ones turned into comments: a quoted order was given once already."""
    depth = 0
    text = re.sub(r"(?i)<br\s*/?>", "\n", unicodedata.normalize("NFC", html.unescape(text)))
    for line in _QUOTE.sub(lambda found: f"\n{found[0]}\n", text).splitlines():
        if tag := _QUOTE.fullmatch(line):
            closing = tag[0].startswith("[/")
            depth = max(0, depth - 1) if closing else depth + 1
        elif line.strip():
            yield COMMENT + line.strip() if depth or line.lstrip().startswith(">") else line


@lru_cache(maxsize=2048)
def _cleaned(raw: str) -> tuple[str, bool]:
    """Return the line without markup, time stamp or bullet, and whether it was an item of a list."""
    line = "".join(sign for sign in raw if sign in _KEPT_SIGNS or not _is_ornament(sign))
    line = _STRUCK.sub("", line.replace("[*]", "• "))
    line = " ".join(_MARKUP.sub("", line).split())
    if stamp := _STAMPED.match(line):
        line = line[stamp.end() :]
    if bullet := _BULLET.match(line):
        return line[bullet.end() :].strip(), True
    return line.strip(), raw[:1].isspace()


def _is_ornament(sign: str) -> bool:
    return unicodedata.category(sign) in ("So", "Sk", "Cf") or sign in "\ufe0e\ufe0f"


def _without_speaker(line: str, names: Speakers) -> str:
    """Drop the player's name: `Маша: Болт: …`, `<masha> Болт: …` and `Маша (Болт): …` are all Болт's."""
    if nick := _NICK.match(line):
        line = f"{nick[1]}: {line[nick.end() :]}"
    speaker, colon, rest = (part.strip() for part in line.partition(":"))
    if not colon:
        return line
    name = _fighter_in(speaker, names)
    if (":" in rest or not name) and names.could_be_a_player(speaker):
        order, update = names.without_update(rest)
        label, colon, words = order.partition(":")
        if colon and (named := _fighter_in(label.strip(), names)):
            return _marked(f"{named}:{words}", update)
        if names.begin(order) and not name and not names.begin(speaker):
            return _marked(order, update)
    return f"{name}: {rest}".strip() if name else line


def _fighter_in(label: str, names: Speakers) -> str:
    aliased = _ALIASED.fullmatch(label)
    candidates = (label, *aliased.groups()) if aliased else (label,)
    return next(filter(names.are, candidates), "")


def _split(line: str, names: Speakers) -> Iterator[str]:
    """Yield each order on a line: `Болт: …; Шило: …` is two."""
    start = 0
    for found in _NEXT_ORDER.finditer(line):
        if ":" in line[start : found.start()] and names.are(found[1]):
            yield line[start : found.start()].rstrip(";.,")
            start = found.end()
    yield line[start:]
