"""The Library tab and menu, portraits, and the map's picture."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from tracker.engine.edits import SetValue
from tracker.engine.state import Card, Place, ordered
from tracker.language import N_, _
from ui.features.library.file_types import PICTURES
from ui.shell.when import When
from ui.shell.window import Window
from ui.widgets.basics import literal

if TYPE_CHECKING:
    from ui.features.library.panel import LibraryPanel
    from ui.features.library.pictures import Pictures


def install(window: Window) -> None:
    model = window.model
    menus = window.menus
    when = When(window.model)
    tab = window.tabs.add(_("Library"), partial(_panel, window))
    available = when.game_has("library")
    menus.follow(partial(window.tabs.set_available, tab), available)
    menus.follow(menus.menus["library"].menuAction().setVisible, available)

    def panel() -> "LibraryPanel":
        return cast("LibraryPanel", window.tabs.open(tab))

    def fill_new(menu: QMenu) -> None:
        from ui.features.library.choosing import offer_kinds

        offer_kinds(menu, model.rules, lambda kind: panel().controller.create(kind))

    def keep_card(card: Card) -> None:
        panel().controller.keep_card(card)

    def fill_cards(menu: QMenu) -> None:
        from tracker.library.adapter import library_adapter

        adapter = library_adapter(model.rules)
        own = [card for card in ordered(model.state.cards) if not card.basic and not card.one_off]
        for card in own:
            if card.playable:
                menu.addAction(literal(card.title), partial(keep_card, card))
        for kind, (_one, many) in adapter.card_kinds.items():
            if definitions := [card for card in own if not card.playable and adapter.kind_of(card) == kind]:
                inner = menu.addMenu(_(many))
                for card in definitions:
                    inner.addAction(literal(card.title), partial(keep_card, card))
        if menu.isEmpty():
            menu.addAction(_("This fight has only the basic cards")).setEnabled(False)

    def take(path: Path, where: QPoint) -> bool:
        if path.suffix.lower() == ".library" and available():
            panel().controller.import_file(path)
        elif path.suffix.lower() in PICTURES:
            _pictures(window).dropped(path, _target_at(window, where))
        else:
            return False
        return True

    with menus.shown_while(available):
        menus.add("library/find", N_("Search the Library"), lambda: panel().begin_search(), "Ctrl+L")
        menus.submenu("library/find", N_("New Entry"), fill_new)
        menus.add(
            "library/keep",
            N_("Keep the Fighter in the Library…"),
            lambda: panel().controller.keep_fighters(),
            enabled=when.selected,
        )
        menus.add(
            "library/keep",
            N_("Keep the Map in the Library…"),
            lambda: panel().controller.keep_map(),
            enabled=when.has_zones,
        )
        menus.submenu("library/keep", N_("Keep a Card in the Library"), fill_cards)
        menus.add("library/files", N_("Import Library Entries…"), lambda: panel().controller.choose_import())
        menus.add("library/files", N_("Export the Whole Library…"), lambda: panel().controller.choose_export(None))
        menus.add("library/files", N_("Bring the Samples Back"), lambda: panel().controller.restock(again=True))
        menus.add("library/files", N_("Restore the Library…"), lambda: panel().controller.choose_backup())

    menus.add(
        "fighter/sheet", N_("Choose a Portrait…"), lambda: _pictures(window).choose_portrait(), enabled=when.selected
    )
    menus.add(
        "fighter/sheet",
        N_("Remove the Portrait"),
        lambda: model.do(SetValue(subject=who, field="portrait", value="") for who in model.selection),
        enabled=when.selected,
        visible=lambda: model.fighter and model.fighter.portrait,
    )
    menus.add("fight/prepare", N_("Map Picture…"), lambda: _pictures(window).arrange(window.ask), enabled=when.editable)
    window.file_takers.insert(0, take)


def _target_at(window: Window, where: QPoint) -> str | Place | None:
    """Return what the map or the roster shows at a point on the screen."""
    for panel in (window.map, window.roster):
        if panel.rect().contains(panel.mapFromGlobal(where)):
            return panel.target_at(where)
    return None


def _panel(window: Window) -> QWidget:
    from ui.features.library.panel import LibraryPanel

    return LibraryPanel(window)


def _pictures(window: Window) -> "Pictures":
    from ui.features.library.pictures import Pictures

    return Pictures(window, window.model)
