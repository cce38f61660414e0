"""All that the GM does to the library of the open game."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from tracker.engine.records import new_id
from tracker.engine.state import Card, Fighter, Place
from tracker.errors import InputError
from tracker.exchange.library_samples import add_samples
from tracker.language import _, ngettext
from tracker.storage.library import Library
from tracker.storage.library.bench import bench, off_the_bench, table_edits
from tracker.storage.library.file import SUFFIX, import_file
from tracker.storage.library.listing import kinds
from tracker.storage.library.shelf import (
    ROLES,
    Entry,
    Map,
    Shelf,
    duplicated,
    map_of,
    with_card,
    with_edited_card,
    with_entry,
    without,
)
from tracker.storage.travel import keeping
from tracker.table import Table
from ui.editors.file_names import choose_file
from ui.games import widgets_of
from ui.library.choosing import confirm_deleting
from ui.library.editors import FighterEditor, MapEditor, scratch
from ui.library.keeping_forms import KeepFightersForm, KeepMapForm
from ui.library.placing import Placer
from ui.library.restoring import RestoreDialog
from ui.window import Window


class Librarian(QObject):
    changed = Signal(str)  # the id of an entry to show, if there is one

    def __init__(self, window: Window, parent: QObject) -> None:
        super().__init__(parent)
        self._window, self._model = window, window.model
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self.refresh)
        self.library = Library(self._model.rules)
        self.restock()
        self._model.loaded.connect(self._follow_game)

    @property
    def shelf(self) -> Shelf:
        return self.library.shelf

    def refresh(self) -> None:
        if self.library.refresh():
            self.changed.emit("")

    def restock(self, again: bool = False) -> None:
        if not self.library.fault:
            with self._telling():
                add_samples(self.library, again)
        if self.library.path.parent.is_dir() and not self._watcher.directories():
            self._watcher.addPath(str(self.library.path.parent))
        self.changed.emit("")

    def change(self, edit: Callable[[Shelf], Shelf]) -> None:
        """An InputError goes to the form that asked, which stays open."""
        before = self.shelf.entries
        self.library.change(edit)
        self.changed.emit(next((id_ for id_, entry in self.shelf.entries.items() if before.get(id_) != entry), ""))

    def place(self, id_: str, target: str | Place | None, side: str, count: int) -> None:
        with self._telling():
            self.shelf.table_of(id_)
            Placer(self._window, self.shelf).place(id_, target, side, count)

    # Editing

    def create(self, kind: str) -> None:
        rules, id_ = self._model.rules, new_id()
        if kind == "maps":
            self._edit(Map(id=id_, name=""), kind)
        elif kind in ROLES:
            self._edit(rules.new_fighter(id_, _(kinds(rules)[kind][0]), ""), kind)
        else:
            self._edit(keeping(rules).new_card(id_, kind), "cards")

    def edit(self, id_: str) -> None:
        self._edit(self.shelf.entries[id_], self.shelf.table_of(id_))

    def duplicate(self, id_: str) -> None:
        with self._telling():
            self.change(lambda shelf: duplicated(shelf, id_, new_id()))

    def delete(self, ids: Collection[str]) -> None:
        names = ", ".join(self.shelf.entries[id_].name for id_ in ids)
        question = _("Delete from the library? Fights keep their copies.") + f"\n\n{names}"
        confirm_deleting(self._window, question, lambda: self.change(lambda shelf: without(shelf, ids)))

    def _edit(self, entry: Entry, table: str) -> None:
        rules, window = self._model.rules, self._window
        if isinstance(entry, Card):
            widgets_of(rules).edit_card(window, self._model, entry, self._save_card)
            return
        fighters, map_ = [entry] if isinstance(entry, Fighter) else [], entry if isinstance(entry, Map) else None
        start = bench(rules, self.shelf, fighters, map_, like=self._model.state)
        model = scratch(rules, start, self.shelf.images, self._model.theme)

        def save_fighter(edited: Table) -> None:
            role = ROLES[table == "templates"]
            self.change(lambda shelf: off_the_bench(rules, shelf, role, start, edited.state, edited.images))
            if (edits := table_edits(edited.history)) and self._model.do(edits):
                self._model.notify(_("The table belongs to the open fight, and is changed there."))

        def save_map(edited: Table, name: str) -> None:
            self.change(lambda shelf: with_entry(shelf, table, map_of(edited.state, entry.id, name), edited.images))

        if isinstance(entry, Fighter):
            FighterEditor(window, model, _(kinds(rules)[table][0]), save_fighter).open()
        else:
            MapEditor(window, model, entry.name, save_map).open()

    def _save_card(self, card: Card) -> None:
        self.change(lambda shelf: with_edited_card(self.library.rules, shelf, card))

    # From the fight

    def keep_fighters(self) -> None:
        self._window.ask(KeepFightersForm(self._model, self.shelf, self.change))

    def keep_map(self) -> None:
        self._window.ask(KeepMapForm(self._model, self.shelf, self.change))

    def keep_card(self, card: Card) -> None:
        with self._telling():
            self.change(lambda shelf: with_card(self._model.rules, shelf, card))
            self._model.notify(_("In the library: {name}").format(name=card.name))

    # Files

    def choose_import(self) -> None:
        choose_file(self._window, _("Import Library Entries"), _file_kinds(), self.import_file)

    def import_file(self, path: Path) -> None:
        with self._telling():
            rules, count = import_file(path)
            self.refresh()
            text = ngettext(
                "{count} new entry in the library of {game}.", "{count} new entries in the library of {game}.", count
            )
            self._model.notify(text.format(count=count, game=_(rules.title)))

    def choose_export(self, ids: Collection[str] | None) -> None:
        def export(path: Path) -> None:
            with self._telling():
                count = self.library.export(self.shelf.entries if ids is None else ids, path)
                text = ngettext("{count} entry is saved in {file}.", "{count} entries are saved in {file}.", count)
                self._model.notify(text.format(count=count, file=path.name))

        choose_file(self._window, _("Export Library Entries"), _file_kinds(), export, self._model.rules.id + SUFFIX)

    def choose_backup(self) -> None:
        self.refresh()
        RestoreDialog(self._window, self.library, self.restock).open()

    def _follow_game(self) -> None:
        if self.library.rules is not self._model.rules:
            self.library = Library(self._model.rules)
            self.restock()

    @contextmanager
    def _telling(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._model.notify(str(error))


def _file_kinds() -> str:
    return _("Library entries") + f" (*{SUFFIX})"
