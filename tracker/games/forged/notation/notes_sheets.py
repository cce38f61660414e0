"""One fighter of a GM's notes, read as if it were a row of a roster."""

import re

from tracker.engine.records import new_id
from tracker.engine.state import Card as AnyCard
from tracker.games.forged.notation.adding import add_rule
from tracker.games.forged.notation.notes_lines import ARMOUR, rewards
from tracker.games.forged.notation.notes_outline import Line, Section
from tracker.games.forged.rules.cards import Card, Condition
from tracker.importing import cells
from tracker.importing.grids import Grid
from tracker.importing.layouts import Layout
from tracker.importing.result import ImportResult, Note
from tracker.importing.row import Row
from tracker.importing.text import excerpt, fold
from tracker.language import _


def line_place(line: int, name: str = "") -> str:
    return _("line {line}, “{name}”").format(line=line, name=name) if name else _("line {line}").format(line=line)


def condition_from(result: ImportResult, name: str, rule: str, line: int, zone: str = "") -> AnyCard:
    """Define the condition that a rule describes. A rule that is not understood becomes its reminder."""
    if condition := add_rule(result, name, rule, zone):
        return condition
    text = _("no effect was understood, so the GM applies its text: “{text}”").format(text=excerpt(rule))
    result.notes.append(Note(line_place(line, name), text, line=line))
    return result.adopt(Card(id=new_id(), name=name, text=rule, condition=Condition()), {})


class SheetRow(Row):
    """A fighter's entries as the cells of a table of one row, whose notes point at the lines of the text."""

    def __init__(self, result: ImportResult, section: Section, hand: list[Card]) -> None:
        super().__init__(result, Layout(Grid("", []), False, -1, [], {0: []}, []), 0, 0)
        self._section = section
        self._hand = [card for card in hand if card.playable]
        self._lines: list[int] = []  # of the cells
        self._unread = list(section.unread)
        self._listed: set[str] = set()  # the consumables that the sheet itself counts
        self._traumas: list[dict[str, str]] = []

    def read_sheet(self) -> bool:
        """Read the section into `values`, and return whether a fighter can be made of them."""
        self._put("name", self._section.name, self._section.line)
        for stat in self._section.stats:
            if not self._put_entry(stat.key, stat.value, Line(stat.line, stat.written)):
                self._unread.append(Line(stat.line, stat.written))
        for line in sorted(self._unread):
            self._kept.append(line.text)
            self._note_at(line.number, _("“{text}” is not understood, so it is kept in the notes"), line.text)
        columns = self.result.columns
        for group in columns.required:
            if not set(group).intersection(self._layout.meanings):
                label = _(columns.by_key[group[-1] if len(group) == 1 else "hp"].label)
                self.flag(None, _("its sheet does not give “{meaning}”").format(meaning=label), stops=True)
        if not self.read({}):
            return False
        if self._traumas:
            counted = self.values.get("heavy_traumas", 0)
            self.values["heavy_traumas"] = self._traumas + [{}] * (counted - len(self._traumas))
        self.values.setdefault("extra_dice", 0)  # the cards under a fighter say what it rolls, whatever its rank
        lists = (entry for key in ("slots", "baggage") for entry in self.values.get(key, ()))
        self._listed = {fold(name) for entry in lists for name in (entry, cells.counted(entry)[0])}
        replaced = [card.replaces for card in self._hand if card.replaces]
        self.values["without"] = [*self.values.get("without", ()), *replaced]
        return True

    def cards(self, key: str) -> list[tuple[Card, int]]:  # type: ignore[override]
        """Add the cards that stand under the fighter, but for those that its conditions are to grant."""
        listed = [(card, count) for card, count in super().cards(key) if isinstance(card, Card)]
        if key != "slots":
            return listed
        cards = self.result.all_cards
        applied = (cards[effect.condition] for card in self._hand for effect in card.effects if effect.condition)
        granted = {id_ for card in applied if card.condition for id_ in card.condition.grants}
        return listed + [
            (card, 1) for card in self._hand if card.id not in granted and fold(card.name) not in self._listed
        ]

    def _put(self, key: str, cell: str, line: int) -> None:
        layout = self._layout
        layout.meanings.append(key)
        layout.headers.append("")
        layout.rows[0].append(cell)
        self._lines.append(line)

    def _put_entry(self, key: str, value: str, line: Line) -> bool:
        """Turn an entry into cells. Return False if it is not understood, or if the sheet has it already."""
        if key == ARMOUR:
            return self._put_armour(value, line)
        if key == "heavy_traumas" and re.search(r"[^\W\d]", value) and not cells.is_dash(value.rstrip(".")):
            self._add_trauma(value, line)
            return True
        given = rewards(value) if key == "reward_xp" else {key: value} if key else None
        by_key = self.result.columns.by_key
        if not given or any(key in self._layout.meanings and not by_key[key].repeats for key in given):
            return False
        for column, cell in given.items():
            self._put(column, cell if column == "notes" else cell.rstrip("."), line.number)
        return True

    def _put_armour(self, value: str, line: Line) -> bool:
        if cells.is_dash(value):
            return True
        if not re.fullmatch(r"\+?\d{1,4}", value):
            return False
        # It is a lasting condition, so that it stays on the sheet after the fight and in the library.
        name = "Permanent armour" if re.search("armou?r", fold(line.text)) else "Постоянная броня"
        card = Card(id=new_id(), name=name, condition=Condition(modifiers={"armour": 1}, lasting=True))
        armour = self.result.condition_named(name) or self.result.adopt(card, {})
        self._put("conditions", f"{armour.name} ×{int(value)}", line.number)
        return True

    def _add_trauma(self, text: str, line: Line) -> None:
        """Read `Name. Rule`, `Name - rule` or `Name (rule)`. The rule becomes the condition of that name (C9)."""
        found = re.fullmatch(r"(.+?)(?:(?:[.:]| [-–—]) (.+)| \((.+)\)\.?|\.)?", text)
        assert found
        name, rule = found[1].strip('«»"“”'), found[2] or found[3] or ""
        if rule:
            name = condition_from(self.result, name, rule, line.number).name
        elif not self.result.condition_named(name):
            self._note_at(line.number, _("the trauma “{text}” has no rule, so it only lowers the maximum HP"), name)
        self._traumas.append({"name": name, "note": rule})

    def _note_at(self, line: int, message: str, text: str) -> None:
        place = line_place(line, self._section.name)
        self.result.notes.append(Note(place, message.format(text=excerpt(text)), line=line))

    def _note(self, column: int | None, text: str, stops: bool) -> None:
        line = self._section.line if column is None else self._lines[column]
        self.result.notes.append(Note(line_place(line, self._section.name), text, stops, line=line))
