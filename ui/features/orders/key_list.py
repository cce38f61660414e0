"""Every shortcut, taken from the actions themselves, and examples of orders."""

import html
from collections.abc import Iterable, Mapping

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QTextBrowser, QWidget

from tracker.engine.state import ordered
from tracker.language import N_, _, pgettext
from ui.model import Model
from ui.shell.menus import Menus
from ui.widgets.basics import row, with_role
from ui.widgets.dialogs import Page
from ui.widgets.keys import with_key_names

_IN_FIELDS = (
    ("Tab", N_("Next field, or complete the order")),
    ("Shift+Enter", N_("Give the order and type another")),
)


class KeyList(Page):
    def __init__(self, parent: QWidget, menus: Menus, model: Model) -> None:
        super().__init__(parent, _("Keys and Orders"))
        self._theme = theme = model.theme
        self.resize_scaled(theme, 1240, 640)

        sections = {
            _("At the table"): _keys(menus, None) + [(with_key_names(keys), _(text)) for keys, text in _IN_FIELDS],
            with_key_names(_("Orders, after Ctrl+K")): _examples(model),
        }
        sections |= {menu.title(): _keys(menus, menu) for menu in menus.menus.values()}
        columns = _columns(sections, max(1, self.width() // theme.px(400)))
        cells = "".join(f'<td width="{100 // len(columns)}%">{self._table(column)}</td>' for column in columns)
        self.page = with_role(QTextBrowser(), "clear")
        self.page.setAccessibleName(self.windowTitle())
        self.page.setHtml(f'<table width="100%" cellspacing="8"><tr>{cells}</tr></table>')
        self.lay_out(self.page, row(None, self.close_button()), stretchy=self.page)
        QShortcut(QKeySequence("F1"), self).activated.connect(self.reject)

    def _table(self, sections: Mapping[str, Iterable[tuple[str, str]]]) -> str:
        rows = []
        for title, entries in sections.items():
            rows.append(f'<tr><td colspan="2" style="padding-top:8px"><b>{html.escape(title)}</b></td></tr>')
            for keys, text in entries:
                style = f"color:{self._theme.hex('accent')}; padding-right:10px"
                rows.append(f'<tr><td style="{style}">{html.escape(keys)}</td><td>{html.escape(text)}</td></tr>')
        return f'<table cellpadding="1">{"".join(rows)}</table>'


def _keys(menus: Menus, menu: QMenu | None) -> list[tuple[str, str]]:
    """Return a menu's shortcuts with their titles. Actions of one name, such as the cards' numbers, share a row."""
    found: dict[str, list[str]] = {}
    for entry in menus.within(menu):
        if entry.action.isVisible():
            keys = map(_key_name, entry.action.shortcuts())
            found.setdefault(_(entry.message).rstrip("…"), []).extend(keys)
    unique = {text: list(dict.fromkeys(keys)) for text, keys in found.items() if keys}
    return [(f"{keys[0]}…{keys[-1]}" if len(keys) > 3 else ", ".join(keys), text) for text, keys in unique.items()]


def _key_name(keys: QKeySequence) -> str:
    """Return a shortcut with each key named as it is printed on the keyboard."""
    names = {"Return": "Enter", "Up": "↑", "Down": "↓", "Left": "←", "Right": "→", "Space": _("Space")}
    return with_key_names("+".join(names.get(key, key) for key in keys.toString().split("+")))


def _examples(model: Model) -> list[tuple[str, str]]:
    """Return sample orders with their meanings, using this fight's names where it has any."""
    state = model.state
    roster = model.roster()
    who = _("Name")
    whom = _("Target")
    card = _("Card")
    side = _("Side")
    if roster:
        who = roster[0].name
        whom = roster[-1].name
        side = state.name_of(roster[-1].side)
        card = next((offer.title for offer in model.rules.offers(state, roster[0])), card)
    zone = next((zone.name for zone in ordered(state.zones)), _("Zone"))
    orders = (
        ((who, card, whom), _("Declare; x2 does it twice, and (6) gives the roll")),
        ((card, whom), _("The same for all who are selected")),
        ((who, "-7"), _("Damage; +3 heals")),
        ((pgettext("order", "add"), "5", whom.rstrip("0123456789 ")), _("Copies, a template, or a new name")),
        ((side,), _("Select them")),
        ((side, pgettext("order", "repeat")), _("Repeat Last Round")),
        ((who, pgettext("order", "withdraw")), _("Take declarations back")),
        ((who, pgettext("order", "re-aim"), whom), _("Aim elsewhere")),
        ((who, pgettext("order", "put"), zone), _("Move the token")),
    )
    return [(" ".join(words), meaning) for words, meaning in orders]


def _columns(sections: Mapping[str, list[tuple[str, str]]], count: int) -> list[dict[str, list[tuple[str, str]]]]:
    """Spread the sections over `count` columns, putting each under the shortest so far."""
    columns: list[dict[str, list[tuple[str, str]]]] = [{} for _column in range(count)]
    for title, entries in sections.items():
        if entries:
            shortest = min(columns, key=lambda column: sum(len(rows) + 2 for rows in column.values()))
            shortest[title] = entries
    return columns
