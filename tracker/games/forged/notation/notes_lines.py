"""Recognising one line of a GM's notes: a heading, a name with a count, a fighter's numbers, or the map."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from tracker.games.forged.roster import ADAPTER as ROSTER
from tracker.importing import cells, markdown
from tracker.importing.text import EMPTY_DOTS, FILLED_DOTS, fold
from tracker.language import capitalised

HEALTH = ("hp", "max_hp")
ARMOUR = "armour"
Allegiance = Literal["players", "enemies", "others"]

_LONGEST_LINE = 2_000
_MARKS = re.compile(r"^(?:(?:[-*+•–—>]|#+|\d{1,3}[.)]) +)+|\*\*|__| #+$")
_AMOUNT = rf"(?:-?\d+(?: ?/ ?\d+)?|[{FILLED_DOTS}{EMPTY_DOTS}\ufe0f]+)"
_WORDS = r"[^\W\d]+(?:\.? [^\W\d]+){0,2}"
_STAT_FORMS = (
    re.compile(r"(?P<label>[^:=]{1,40}?) ?[:=] ?(?P<value>.+)"),
    re.compile(rf"(?P<label>{_WORDS})(?: [-–—])? ?\+?(?P<value>{_AMOUNT})"),
    re.compile(rf"(?P<value>{_AMOUNT}) ?(?P<label>{_WORDS})"),
    re.compile(r"(?P<label>ранг|раса|класс|награда|rank|race|class|reward)(?: [-–—])? (?P<value>.+)", re.IGNORECASE),
)
_SEPARATOR = re.compile(r"((?<!\bмакс)(?<!\bmax)(?<!\bдоп)(?<!\bтяж)\.(?: |$)|[,;|·] ?| / (?!\d))", re.IGNORECASE)
_LISTS = ("cards", "slots", "baggage", "conditions", "tags", "without", "advances", "reward_xp")
_TO_THE_END = ("heavy_traumas", "notes")
_SWITCHES = ("flies", "regenerates", "hidden", "air")
_COUNT = re.compile(
    r"(?P<name>.+?),?(?: [-–—])?(?: ?\(| |(?=×))(?:[×xх*] ?(?P<times>\d{1,4})"
    r"|(?P<pieces>\d{1,4}) ?(?:шт\w*|pcs|[×xх])\.?"
    r"|(?<=\()(?P<bracketed>\d{1,4}))\)?"
    r"|(?P<first>\d{1,4})(?: ?[×xх]| шт\.?) (?P<last>.+)",
    re.IGNORECASE,
)
_SIDES: dict[Allegiance, str] = {
    "players": r"(?:наша )?(?:банда|отряд|команда|группа|партия)(?: игроков)?|игроки|герои|персонажи(?: игроков)?"
    r"|(?:the |our )?(?:gang|party|crew|team|players|heroes|pcs|(?:player )?characters)",
    "enemies": r"враги|противники|монстры|боссы?|(?:the )?(?:enemies|foes|opponents|monsters|adversaries|boss(?:es)?)",
    "others": r"союзники|нейтралы|нпс|сторона|allies|neutrals|npcs|side",
}
_ITEMS = r"расходники|расходуемые предметы|предметы|снаряжение|инвентарь|добыча|consumables|items|gear|inventory|loot"
_CARDS = r"(?:общие )?карты|способности|приемы|навыки|умения|атаки|(?:shared |common )?cards|abilities|skills|attacks"
_PLACE = r"локация|место(?: боя| действия)?|поле боя|арена|location|place|battlefield|arena|map"
_ZONES = r"зоны|связи|zones|areas|links"
_LINK = re.compile(r" ?(?:<?[-–—=]+>|[→↔⇄⟷—–]) ?| - ")


class Stat(NamedTuple):
    """One entry of a sheet. `key` is a roster's column or ARMOUR, and is empty if the entry is not understood."""

    key: str
    value: str
    written: str
    line: int = 0


class SideHeading(NamedTuple):
    name: str
    allegiance: Allegiance
    named: bool = True  # False for a bare word such as "Enemies"


def bare(line: str) -> str:
    """Return a line without Markdown's marks."""
    line = re.sub(r"^([-=~])\1* ?(\w.{0,80}?) ?\1+$", r"\2", " ".join(line.split()))
    return line if len(line) > _LONGEST_LINE else markdown.plain(_MARKS.sub("", line)).replace("\n", " ").strip()


def is_title(line: str) -> bool:
    """Whether a line may be a name or a heading: it is short, and not a sentence."""
    words = counted(line)[0]
    return 0 < len(words) <= 80 and len(words.split()) <= 6 and not words.endswith((".", "!", "?", ",", ";"))


def counted(title: str) -> tuple[str, int]:
    """Split a title into a name and a number of copies: `Tick x4`, `Tick (4)`, `4× Tick`."""
    title = re.sub(r"^(?:имя|name): ?", "", title.rstrip(" :"), flags=re.IGNORECASE)
    found = _COUNT.fullmatch(title[:200])
    if not found:
        return title, 1
    count = found["times"] or found["pieces"] or found["bracketed"] or found["first"]
    return found["name"] or found["last"], int(count)


def side_heading(line: str) -> SideHeading | None:
    """Read a heading such as `Enemies`, `Gang “Rust Dogs”` or `Rust Dogs (players)`."""
    line = line.rstrip(" :.")
    for allegiance, words in _SIDES.items():
        if re.fullmatch(words, fold(line)):
            return SideHeading(line, allegiance, named=False)
    for allegiance, words in reversed(_SIDES.items()):
        found = re.fullmatch(rf"(?:{words})(?:: ?| [-–—] | (?=[«\"“„']))(.{{1,80}})", line, re.IGNORECASE)
        found = found or re.fullmatch(rf"(.{{1,80}}) \((?:{words})\)", line, re.IGNORECASE)
        found = found or re.fullmatch(r"(?i:банда|gang) ([A-ZА-ЯЁ].{1,80})" * (allegiance == "players"), line)
        if found and found.groups() and is_title(found[1]):
            quoted = re.search(r"[«\"“„](.+)[»\"”“]$|^'(.+)'$", found[1])
            return SideHeading((quoted[1] or quoted[2]) if quoted else found[1], allegiance)
    return None


def list_heading(line: str) -> Literal["items", "cards", ""]:
    """Return what a heading such as `Consumables` or `Cards:` stands over."""
    words = fold(line).rstrip(" :.")
    return "items" if re.fullmatch(_ITEMS, words) else "cards" if re.fullmatch(_CARDS, words) else ""


# A fighter's numbers


def stats(line: str) -> list[Stat]:
    """Read a line of a sheet. Return nothing unless it opens with an entry, or has HP and is mostly entries."""
    if len(line) > _LONGEST_LINE:
        return []
    found: list[Stat] = []
    parts = ["", *_SEPARATOR.split(_with_separators(line))]
    for index in range(1, len(parts), 2):
        if not (piece := parts[index].strip()):
            continue
        stat = _stat(piece)
        if stat.key in _TO_THE_END and not cells.is_numeric(stat.value):
            rest = "".join(parts[index + 1 :])
            tail = stats(rest.lstrip(".,;|· ")) if cells.is_dash(stat.value) else []
            if not tail:
                stat = Stat(stat.key, stat.value + rest, piece + rest)
            found += (stat, *tail)
            break
        if found and parts[index - 1].startswith(",") and _goes_on(found[-1], stat):
            found[-1] = Stat(found[-1].key, f"{found[-1].value}, {piece}", f"{found[-1].written}, {piece}")
        else:
            found.append(stat)
    return found if found and (found[0].key or (has_health(found) and _is_mostly_read(found))) else []


def has_health(entries: list[Stat]) -> bool:
    return any(stat.key in HEALTH for stat in entries)


def named_stats(line: str) -> tuple[str, list[Stat]] | None:
    """Read a whole fighter on one line: `Tick x4: HP 5, AP 2` or `Tick (HP 5, AP 2)`."""
    line = re.sub(r"^([^()]{1,80}) (\([^()]+\)) ([×xх] ?\d+)\.?$", r"\1 \3 \2", line[: _LONGEST_LINE + 1])
    for cut in re.finditer(r": | [-–—] | \(|[.,] (?![-–—(])", line[:100]):
        title, rest = line[: cut.start()], line[cut.end() :]
        if _stat(title).key or (ROSTER.recognise(title) and cut[0] == ": " and not side_heading(title)):
            return None
        entries = stats(rest.rstrip(".").removesuffix(")") if cut[0] == " (" else rest)
        if (
            entries
            and entries[0].key
            and has_health(entries)
            and is_title(title)
            and not re.search(r"[.\[]|\) \w", counted(title)[0])
        ):
            return title, entries
    return None


def rewards(value: str) -> dict[str, str] | None:
    """Read `40 XP, 1 rank point` as the cells of a roster, or return None."""
    found = {}
    for part in re.split(r", | и | and | ?\+ ?", fold(value)):
        amount = re.fullmatch(
            r"(\d+) ?(?:(?:очк\w+ |ед\.? )?(?:опыта?|оо|xp|exp|experience(?: points?)?)?"
            r"|(?P<rank>очк\w+ ранга|ор|rp|rank points?))",
            part,
        )
        key = "reward_rank_points" if amount and amount["rank"] else "reward_xp"
        if not amount or key in found:
            return None
        found[key] = amount[1]
    return found


def _with_separators(line: str) -> str:
    """Part entries that only a space divides: `HP 5 AP 2`, `Race: Hound Class: Ripper`."""
    if re.fullmatch(rf"(?:[^\W\d]+:? {_AMOUNT}(?: |\.?$))+", line):
        return re.sub(rf"({_AMOUNT}) (?=[^\W\d])", r"\1; ", line)
    if re.fullmatch(r"(?:\d+ [^\W\d]+(?: |\.?$))+", line):
        return re.sub(r" (?=\d)", "; ", line)
    labels = r"оз|од|ранг|раса|класс|броня|награда|hp|ap|rank|race|class|armou?r|reward"
    return re.sub(rf"(: [^:.,;|·]*[^:.,;|· ]) (?=(?:{labels}):)", r"\1; ", line, flags=re.IGNORECASE).replace(";;", ";")


def _stat(piece: str) -> Stat:
    for form in _STAT_FORMS:
        if found := form.fullmatch(piece):
            label = found["label"].strip()
            key = ARMOUR if re.fullmatch("броня|брони|armou?r", fold(label)) else ROSTER.recognise(label)
            if isinstance(key, str) and (key == ARMOUR or key in ROSTER.by_key) and key not in ("name", "card_data"):
                return Stat(key, found["value"], piece)
    switch = ROSTER.recognise(re.sub(r"^(?:не|not) ", "", fold(piece)))
    return Stat(str(switch), piece, piece) if switch in _SWITCHES else Stat("", "", piece)


def _goes_on(last: Stat, stat: Stat) -> bool:
    """Whether what follows a comma belongs to the list before it."""
    if last.key == "reward_xp":
        return not stat.key or (stat.key in ("xp", "rank_points") and stat.written[0].isdigit())
    return last.key in _LISTS and not stat.key


def _is_mostly_read(entries: list[Stat]) -> bool:
    unread = [stat.written for stat in entries if not stat.key]
    return 2 * len(unread) <= len(entries) and not any("(" in text for text in unread)


# The map


def place_named(sentence: str) -> str | None:
    """Read `Location: Foundry`. A bare heading gives an empty name."""
    found = re.fullmatch(rf"(?:{_PLACE})(?::|(?:: ?| [-–—] | (?=[«\"“]))(.{{1,100}}))?", sentence, re.IGNORECASE)
    return found and (found[1] or "").strip('«»"“” ')


def zones_listed(sentence: str) -> str | None:
    """Return what follows `Zones:`, which may be nothing."""
    found = re.fullmatch(rf"(?:{_ZONES})(?::|(?:: ?| [-–—] )(.+))?", sentence, re.IGNORECASE)
    return found and (found[1] or "")


def chains(text: str) -> list[list[str]]:
    """Read `Gate - Belt - Pit; Belt - Roof` as rows of linked zones. Return nothing if these are not names."""
    rows = [_LINK.split(row.strip()) for row in re.split("[,;]", text) if row.strip()]
    if len(rows) == 1 and len(rows[0]) == 1 and text.count("-") > 1:
        rows = [text.split("-")]
    rows = [[name.strip('«»"“” ') for name in row] for row in rows]
    plain = all(is_title(name) and ":" not in name for row in rows for name in row)
    return rows if plain and all(fold(one) != fold(other) for row in rows for one, other in pairwise(row)) else []


def about_zone(sentence: str, zones: list[str]) -> tuple[str, str] | None:
    """Return the one zone that a sentence names, in any grammatical case, and the sentence without it."""
    matches = []
    for zone in sorted(zones, key=len, reverse=True):
        stems = (re.sub(r"(?<=...)[аеиоуыэюяйь]{1,2}$", "", word, flags=re.IGNORECASE) for word in zone.split())
        name = " ".join(re.escape(stem) + "[а-яё]{0,3}" for stem in stems)
        within = rf"(?:во?|на|у|in|on|at) (?:the |зоне )?[«\"“]?{name}[»\"”]?(?!\w),?"
        if found := re.search(rf"^(?:the )?{name}(?::| [-–—]) |(?<!\w){within}", sentence, re.IGNORECASE):
            matches.append(zone)
            sentence = " ".join(f"{sentence[: found.start()]} {sentence[found.end() :]}".split())
    return (matches[0], capitalised(sentence).replace(" .", ".")) if len(matches) == 1 else None
