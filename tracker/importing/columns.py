"""What a roster's columns can mean, and telling that from their headers."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter
from tracker.importing import cells
from tracker.importing.text import fold
from tracker.language import N_

Keys = dict[str, Any]
# A card's name in a script, by its id.
Titles = Mapping[str, str]

SKIP = "skip"
ABILITY = "ability"
KEPT = "kept"  # the meaning of a column that the rules do not use
_MISTYPED = {"нр": "hp", "ар": "ap", "o3": "оз", "о3": "оз"}
_HINTS = re.compile(r"[\d\W]*|(?:тек\w*|cur\w*|now|сейчас)\W+(?:макс|max|всего)\w*\W*|точки|dots|шт\W?|очки|points")


class Column(NamedTuple):
    """One meaning that a column can have.

    `key` is a script's key where there is one. `label` is a message id, and the header in an export.
    """

    key: str
    label: str
    spellings: str
    read: Callable[[str], Any]
    repeats: bool = False  # several columns may have this meaning
    exported: bool = True


class AmbiguousHeader(NamedTuple):
    """A short header that may mean `key`. Another column for `key` or for its `rival` settles the matter."""

    key: str
    rival: str = ""


NAME = Column(
    "name",
    N_("Name"),
    "имя|персонаж|перс|боец|герой|кличка|позывной|прозвище|название|имя персонажа|имя бойца|фио|участник|противник|враг"
    "|нпс|параметр|характеристика|character|char|character name|char name|fighter|hero|npc|pc|enemy|stat|attribute",
    cells.label,
)
SIDE = Column(
    "side",
    N_("Side"),
    "сторона|банда|группа|команда|фракция|отряд|котерия|секта|team|faction|gang|party|group|coterie|sect",
    cells.label_or_dash,
)
ROW_NUMBER = "no|n|номер|п п|no п п|id"  # the headers of a column that only counts the rows
UNUSED = {"number": ROW_NUMBER, "player": "игрок|имя игрока|player|player name", "clan": "клан|clan"}
UNUSED |= {"generation": "поколение|generation"}
SHARED = (
    Column("zone", N_("Zone"), "зона|место|позиция|локация|location|position", cells.label_or_dash),
    Column(
        "hidden",
        N_("Hidden from the players"),
        "скрыт|скрыта|скрыто|скрыты|скрытый|скрыт от игроков|скрыто от игроков|hidden",
        cells.yes_or_no,
    ),
    Column("fled", N_("Fled"), "сбежал|сбежала|сбежали|бегство|покинул бой", cells.yes_or_no),
    Column("tags", N_("Tags"), "метки|теги", cells.entries, repeats=True),
    Column("conditions", N_("Conditions applied"), "наложенные эффекты|эффекты|effects", cells.entries, repeats=True),
    Column(
        "count",
        N_("Number of copies"),
        "количество|кол во|кол|шт|число копий|count|qty|quantity|copies",
        cells.copies,
        exported=False,
    ),
    Column(
        "notes",
        N_("Notes"),
        "заметки|заметка|примечания|примечание|прим|комментарии|комментарий|коммент|описание|note|comments|comment"
        "|description",
        cells.prose,
        repeats=True,
    ),
    Column(KEPT, N_("Keep as a column"), "", cells.prose, repeats=True, exported=False),
    Column("card_data", N_("Card data"), "данные карт", str),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class RosterColumns:
    """The columns that a game's rosters can have."""

    rules: Rules
    columns: tuple[Column, ...]
    doubts: Mapping[str, AmbiguousHeader]
    ignored: Mapping[str, str]  # well-known columns that a fight has no use for, and their spellings
    required: tuple[tuple[str, ...], ...]  # a row needs one key of each group

    @cached_property
    def by_key(self) -> Mapping[str, Column]:
        return {column.key: column for column in self.columns}

    @cached_property
    def _spellings(self) -> Mapping[str, str]:
        lists = {column.key: f"{column.key}|{column.label}|{column.spellings}" for column in self.columns}
        return {
            _words(spelling): key
            for key, spellings in {**self.ignored, **lists}.items()
            for spelling in spellings.split("|")
            if spelling
        }

    @cached_property
    def _prefixes(self) -> Mapping[str, str]:
        """The column's key for each prefix, of four letters or more, that begins the headers of only one column."""
        words = ((word, key) for word, key in self._spellings.items() if " " not in word)
        pairs = {(word[:length], key) for word, key in words for length in range(4, len(word) + 1)}
        meanings = Counter(prefix for prefix, _key in pairs)
        return {prefix: key for prefix, key in pairs if meanings[prefix] == 1}

    @property
    def fillable(self) -> list[str]:
        """The keys for which the GM may give one value, for all the rows that lack it."""
        return ["side", *(group[0] for group in self.required)]

    def held(self, fighter: Fighter) -> list[str]:
        """Return the ids of the cards that a fighter holds or refers to."""
        return list(dict.fromkeys((*fighter.sheet.cards, *self.rules.references(fighter))))

    def recognise(self, header: str) -> str | AmbiguousHeader | None:
        """Return the key of the column, `ignored` ones included, that a header names; None if it is unknown."""
        if not 0 < len(header) <= 250 or cells.is_numeric(header):
            return None
        if KEPT in self.by_key and kept_heading(header) != cells.prose(header):
            return KEPT
        if ABILITY in self.by_key and ability_named(header) != header:
            return ABILITY
        words = _words(header)
        if known := self.doubts.get(words) or self._spellings.get(words):
            return known
        if explained := re.fullmatch(r"([^(\[]+)[(\[](.*)[)\]]", header):
            outer, inner = self.recognise(explained[1].strip()), self.recognise(explained[2])
            if isinstance(outer, AmbiguousHeader) and inner in outer:
                return inner
            return outer if outer == inner or _HINTS.fullmatch(fold(explained[2])) else None
        if numbered := re.fullmatch(r"(\D+?) ?№? ?\d", header):
            key = self._spellings.get(_words(numbered[1]), "")
            return key if key in self.by_key and self.by_key[key].repeats else None
        return self._prefixes.get(words)


def ability_named(header: str) -> str:
    """Return the header without its prefix: `Ability: Stealth` gives `Stealth`."""
    return re.sub(r"^(?:ability|skill|способность|навык):\s*(?=\S)", "", header, flags=re.IGNORECASE)


def kept_heading(header: str) -> str:
    """Return the header without the prefix that an export may give it: `Column: Strength` gives `Strength`."""
    return re.sub(r"^(?:column|столбец):\s*(?=\S)", "", cells.prose(header), flags=re.IGNORECASE)


def _words(header: str) -> str:
    """Normalise a header so that punctuation and word order do not matter.

    A few headers that are often typed in the wrong alphabet are put right.
    """
    words = re.findall(r"[^\W_]+", fold(header.replace("#", "№")))
    return " ".join(sorted(_MISTYPED.get(word, word) for word in words))
