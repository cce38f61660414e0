"""Dividing a GM's notes into sides, fighters with their cards, and the map. No line is dropped on the way."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.errors import InputError
from tracker.games.forged.notation import notes_lines as lines
from tracker.games.forged.notation.card_text import MAX_CARDS, MAX_TEXT, CardText, find_cards
from tracker.games.forged.notation.notes_lines import SideHeading, Stat
from tracker.language import _

_LINES_TO_THE_SHEET = 4  # how far below a name its numbers may start
_OF_A_SHEET = {*lines.HEALTH, "rank", "race"}


class Line(NamedTuple):
    number: int
    text: str


@dataclass(eq=False)
class Section:
    """What stands under one heading. With a `name`, it is a fighter."""

    line: int
    name: str = ""
    count: int = 1
    side: SideHeading | None = None
    stats: list[Stat] = field(default_factory=list)
    cards: list[CardText] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)


@dataclass
class Outline:
    sections: list[Section] = field(default_factory=list)
    title: str = ""
    chains: list[list[str]] = field(default_factory=list)  # rows of linked zones
    about_the_map: list[Line] = field(default_factory=list)  # a sentence each
    assumed_sides: list[Line] = field(default_factory=list)  # unknown headings that stand over fighters


def find_notes(text: str) -> Outline | None:
    """Return the outline of a text that has a fighter's sheet or a list of zones in it."""
    if len(text) > MAX_TEXT:
        return None
    outliner = _Outliner(text)
    if not outliner.has_clues():
        return None
    outline = outliner.read()
    if sum(len(section.cards) for section in outline.sections) > MAX_CARDS:
        raise InputError(_("it has more than {count} cards").format(count=MAX_CARDS))
    return outline if outline.chains or any(section.name for section in outline.sections) else None


class _Outliner:
    def __init__(self, text: str) -> None:
        self._raw = text.split("\n")
        parted = [_part_cards(lines.bare(line) if re.search(r"\w", line) else "") for line in self._raw]
        self._lines = [line for line, _cards in parted]
        self._tails = [cards for _line, cards in parted]  # the cards that share a line with a sheet
        self._stats = [lines.stats(line) for line in self._lines]
        self._has_gaps = "\n\n" in "\n".join(self._lines).strip()
        self._outline = Outline([Section(1)])
        self._side: SideHeading | None = None
        self._on_the_map = False
        self._listing_zones = False
        self._body: list[Line] = []  # the lines that may be the current section's cards

    @property
    def _section(self) -> Section:
        return self._outline.sections[-1]

    def has_clues(self) -> bool:
        """Whether any line may start a sheet or a map. This spares a long list of cards from being read twice."""
        return any(stat.key in _OF_A_SHEET for entries in self._stats for stat in entries) or any(
            lines.named_stats(line) or self._opens_map(index, line) for index, line in enumerate(self._lines) if line
        )

    def read(self) -> Outline:
        for index, line in enumerate(self._lines):
            if line:
                self._take(index, line)
            if self._tails[index]:
                self._body.append(Line(index + 1, self._tails[index]))
        self._read_body()
        return self._outline

    def _take(self, index: int, line: str) -> None:
        number = index + 1
        if side := self._side_heading(index):
            self._side = side
            self._open(Section(number))
        elif kind := lines.list_heading(line):
            if not self._is_subheading(index, kind):
                self._open(Section(number))
        elif self._opens_map(index, line):
            if not self._on_the_map:
                self._open(Section(number))
            self._on_the_map = True
            self._take_map(number, line)
        elif whole := lines.named_stats(line):
            self._open_fighter(number, whole[0])
            self._section.stats += (stat._replace(line=number) for stat in whole[1])
        elif self._is_entry(index):
            self._section.stats += (stat._replace(line=number) for stat in self._stats[index])
        elif self._is_name(index):
            self._open_fighter(number, line)
        elif self._is_heading(index) and self._is_name(self._next(index)):
            self._side = SideHeading(line.rstrip(" :"), "others")
            self._outline.assumed_sides.append(Line(number, self._side.name))
            self._open(Section(number))
        elif self._on_the_map and not _has_card(line):
            self._take_map(number, line)
        else:
            if self._is_heading(index) and self._is_set_apart(index) and _has_card(self._line(self._next(index))):
                self._open(Section(number))
            self._body.append(Line(number, line))

    def _open(self, section: Section) -> None:
        self._read_body()
        self._on_the_map = self._listing_zones = False
        self._outline.sections.append(section)

    def _open_fighter(self, number: int, title: str) -> None:
        self._open(Section(number, *lines.counted(title), self._side))

    # What a line is, going by its neighbours

    def _line(self, index: int) -> str:
        return self._lines[index] if index < len(self._lines) else ""

    def _next(self, index: int) -> int:
        following = (other for other in range(index + 1, len(self._lines)) if self._lines[other])
        return next(following, len(self._lines))

    def _is_heading(self, index: int) -> bool:
        line = self._line(index)
        return lines.is_title(line) and not self._stats[index] and not _has_card(line) and not line[0].islower()

    def _side_heading(self, index: int) -> SideHeading | None:
        """Read a side's heading. `Boss` over a sheet is a name, and `Gang: Dogs` inside a sheet is an entry."""
        side = lines.side_heading(self._lines[index])
        if not side or self._is_name(index):
            return None
        in_a_sheet = self._is_entry(index) and self._lines[index - 1] and not self._is_name(self._next(index))
        return None if in_a_sheet else side

    def _is_name(self, index: int) -> bool:
        """Whether a sheet follows this line, with at most a few sentences between."""
        if not self._is_heading(index):
            return bool(lines.named_stats(self._line(index))) or self._heads_sheet(index, any_case=True)
        for _step in range(_LINES_TO_THE_SHEET):
            if self._heads_sheet(index, any_case=True, titled=False):
                return True
            index = self._next(index)
            line = self._line(index)
            if not line or lines.is_title(line) or _has_card(line) or lines.named_stats(line):
                break
        return False

    def _heads_sheet(self, index: int, any_case: bool = False, titled: bool = True) -> bool:
        """Whether the next lines are a sheet: entries with HP, a rank or a race among them."""
        line = self._line(index)
        if titled and (not lines.is_title(line) or self._stats[index] or _has_card(line)):
            return False
        keys: set[str] = set()
        index = self._next(index)
        while self._line(index) and self._stats[index] and not lines.named_stats(self._lines[index]):
            keys.update(stat.key for stat in self._stats[index])
            index = self._next(index)
        if "ap" in keys and keys.intersection(lines.HEALTH):
            return True
        # Half a sheet may be the end of the fighter above.
        known = {stat.key for stat in self._section.stats}
        return bool(keys & _OF_A_SHEET) and (not known or bool(keys & known))

    def _is_entry(self, index: int) -> bool:
        """Whether a line adds to the current fighter's sheet, and is not a line of a card."""
        entries = self._stats[index]
        if not entries or not self._section.name or _has_card(f"X\n{self._lines[index]}"):
            return False
        if not any(_has_card(line.text) for line in self._body[-20:]):
            return not self._body or entries[0].key != "ap" or "ap" not in {stat.key for stat in self._section.stats}
        labelled = ":" in entries[0].written and entries[0].key not in ("ap", "overheat", "notes", "conditions", "zone")
        return labelled or all(stat.key in (lines.ARMOUR, "flies", "regenerates") for stat in entries)

    def _is_set_apart(self, index: int) -> bool:
        """Whether a heading is outside the current fighter: by its Markdown level, or else by a gap above it."""
        own, fighters = _level(self._raw[index]), _level(self._raw[self._section.line - 1])
        return own <= fighters if own and fighters else not fighters and not self._lines[index - 1]

    def _is_subheading(self, index: int, kind: str) -> bool:
        first_cards = kind == "cards" and not self._body
        # In notes with no gaps or levels at all, the lack of one says nothing.
        unmarked = kind == "items" and not self._has_gaps and not _level(self._raw[self._section.line - 1])
        return bool(self._section.name) and (first_cards or not (unmarked or self._is_set_apart(index)))

    # The map

    def _opens_map(self, index: int, line: str) -> bool:
        first = _sentences(line)[0].rstrip(".")
        if lines.zones_listed(first) is not None:
            return True
        # Right under a fighter's numbers, a place is where it stands.
        of_a_fighter = self._is_entry(index) and self._lines[index - 1] and len(_sentences(line)) == 1
        return lines.place_named(first) is not None and not of_a_fighter

    def _take_map(self, number: int, line: str) -> None:
        outline = self._outline
        for sentence in _sentences(line):
            words = sentence.rstrip(".")
            title, listed = lines.place_named(words), lines.zones_listed(words)
            rows = lines.chains(words if listed is None else listed)
            linked = any(len(row) > 1 for row in rows) and not any(name[0].islower() for row in rows for name in row)
            if title is not None and not outline.title:
                outline.title = title
            elif listed == "":
                self._listing_zones = True
            elif rows and (listed or linked or (self._listing_zones and words == sentence and rows == [[words]])):
                outline.chains += rows
            else:
                outline.about_the_map.append(Line(number, sentence))

    # Cards

    def _read_body(self) -> None:
        """Find the cards in the lines that were set aside. Those that no card takes are `unread`."""
        body, self._body = self._body, []
        if not body:
            return
        first = body[0].number
        texts = {line.number: line.text for line in body}
        cards, _nameless = find_cards("\n".join(texts.get(number, "") for number in range(first, body[-1].number + 1)))
        cards = [card._replace(line=card.line + first - 1, beyond="") for card in cards]
        self._section.cards += cards
        for line in body:
            before = [card for card in cards if card.line <= line.number]
            nearby = [*before[-1:], *(card for card in cards if 0 <= card.line - line.number <= 2)]
            if not _is_taken(line, nearby):
                self._section.unread.append(line)


def _is_taken(line: Line, cards: list[CardText]) -> bool:
    """Whether every word of a line is in one of these cards."""
    parts = (part for card in cards for part in (card.name, *card.tags, card.head, *card.sentences))
    taken = {*re.findall(r"\w+", " ".join(parts)), "Карта", "Card", "Название", "Name"}
    return taken.issuperset(re.findall(r"\w+", line.text))


def _part_cards(line: str) -> tuple[str, str]:
    """Split a line into a sheet and the cards after it. Any other line comes back whole."""
    sentences = _sentences(line)
    first = next((index for index, sentence in enumerate(sentences) if "(" in sentence), 0)
    sheet, cards = " ".join(sentences[:first]), " ".join(sentences[first:])
    if first and (lines.named_stats(sheet) or lines.has_health(lines.stats(sheet))) and _has_card(cards):
        return sheet, cards
    return line, ""


def _has_card(line: str) -> bool:
    return any(find_cards(line)) if re.search(r"[(,;|]", line) else False


def _level(raw: str) -> int:
    """Return the level of a Markdown heading, or 0."""
    return len(raw.lstrip()) - len(raw.lstrip().lstrip("#"))


def _sentences(line: str) -> list[str]:
    return re.split(r"(?<=[.!?]) (?=[^a-zа-яё])", line)
