"""The GM's actions on the library of the open game: placing, editing, storing, importing and exporting."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial, reduce
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from tracker.engine.records import new_id
from tracker.engine.state import Card, Fighter, Place
from tracker.errors import InputError
from tracker.language import _, ngettext
from tracker.library.adapter import library_adapter
from tracker.library.data import (
    ROLES,
    Entry,
    LibraryData,
    Map,
    Role,
    all_cards,
    duplicated,
    with_card,
    with_edited_card,
    without,
)
from tracker.library.file import SUFFIX, Library, import_file
from tracker.library.listing import kinds
from tracker.library.samples import add_samples
from tracker.library.scratch import (
    scratch_encounter,
    table_edits,
    with_scratch_edits,
    with_scratch_map,
    with_scratch_summon,
)
from tracker.session import Session
from ui.features.library.choosing import confirm_deleting
from ui.features.library.editors import FighterEditor, MapEditor, scratch_model
from ui.features.library.placing import EntryPlacer
from ui.features.library.restoring import RestoreDialog
from ui.features.library.store_forms import KeepFightersForm, KeepMapForm
from ui.forms.game_widgets import CardHome, widgets_of
from ui.shell.window import Window
from ui.widgets.file_dialogs import choose_file


class LibraryController(QObject):
    changed = Signal(str)  # the id of an entry to show, if there is one

    def __init__(self, window: Window, parent: QObject) -> None:
        super().__init__(parent)
        self._window = window
        self._model = window.model
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self.refresh)
        self.library = Library(self._model.rules)
        self.restock()
        self._model.loaded.connect(self._follow_game)

    @property
    def data(self) -> LibraryData:
        return self.library.data

    def refresh(self) -> None:
        if self.library.refresh():
            self.changed.emit("")

    def restock(self, again: bool = False) -> None:
        """Add the samples and watch the library's folder. With `again`, deleted samples come back too."""
        if not self.library.fault:
            with self._reporting_errors():
                add_samples(self.library, again)
        if self.library.path.parent.is_dir() and not self._watcher.directories():
            self._watcher.addPath(str(self.library.path.parent))
        self.changed.emit("")

    def change(self, edit: Callable[[LibraryData], LibraryData]) -> None:
        """Apply an edit to the library. An InputError goes to the form that asked, which stays open."""
        before = self.data.entries
        self.library.change(edit)
        self.changed.emit(next((id_ for id_, entry in self.data.entries.items() if before.get(id_) != entry), ""))

    def place(self, id_: str, target: str | Place | None, side: str, count: int) -> None:
        with self._reporting_errors():
            self.data.table_of(id_)
            EntryPlacer(self._window, self.data).place(id_, target, side, count)

    # Editing

    def create(self, kind: str) -> None:
        rules = self._model.rules
        id_ = new_id()
        if kind == "maps":
            self._edit(Map(id=id_, name=""), kind)
        elif kind in ROLES:
            self._edit(rules.new_fighter(id_, _(kinds(rules)[kind][0]), ""), kind)
        else:
            self._edit(library_adapter(rules).new_card(id_, kind), "cards")

    def edit(self, id_: str) -> None:
        self._edit(self.data.entries[id_], self.data.table_of(id_))

    def duplicate(self, id_: str) -> None:
        with self._reporting_errors():
            self.change(lambda data: duplicated(data, id_, new_id()))

    def as_text(self, ids: Collection[str]) -> str:
        """Return the cards among these entries, with all that they name, as text that can be pasted."""
        from tracker.importing.adapters import card_notation

        rules = self.library.rules
        cards = all_cards(rules, self.data)
        chosen = [cards[id_] for id_ in ids if id_ in cards]
        return card_notation(rules).write_cards(chosen, cards) if "notation" in rules.adapters else ""

    def delete(self, ids: Collection[str]) -> None:
        names = ", ".join(self.data.entries[id_].name for id_ in ids)
        question = _("Delete from the library? Fights keep their copies.") + f"\n\n{names}"
        confirm_deleting(
            self._window, question, lambda: self.change(lambda data: without(self.library.rules, data, ids))
        )

    def _edit(self, entry: Entry, table: str) -> None:
        rules = self._model.rules
        window = self._window
        if isinstance(entry, Card) and (template := library_adapter(rules).template_of(entry)):
            self._edit_summon(entry, template)
            return
        if isinstance(entry, Card):
            if edit_card := widgets_of(rules).edit_card:
                edit_card(
                    window, self._model, entry, self._save_card, CardHome(all_cards(rules, self.data), self._save_all)
                )
            return
        fighters = [entry] if isinstance(entry, Fighter) else []
        map_ = entry if isinstance(entry, Map) else None
        start = scratch_encounter(rules, self.data, fighters, map_, like=self._model.state)
        model = scratch_model(rules, start, self.data.images, self._model.theme)

        def save_fighter(edited: Session) -> None:
            role: Role = "templates" if table == "templates" else "characters"
            self.change(lambda data: with_scratch_edits(rules, data, role, start, edited.state, edited.images))
            if (edits := table_edits(edited.history)) and self._model.do(edits):
                self._model.notify(_("The table belongs to the open fight, and is changed there."))

        def save_map(edited: Session, name: str) -> None:
            self.change(
                lambda data: with_scratch_map(
                    rules, data, Map(id=entry.id, name=name), start, edited.state, edited.images
                )
            )

        if isinstance(entry, Fighter):
            FighterEditor(window, model, _(kinds(rules)[table][0]), save_fighter).open()
        else:
            MapEditor(window, model, entry.name, save_map).open()

    def _edit_summon(self, card: Card, template: Fighter) -> None:
        rules = self._model.rules
        title = _(kinds(rules)[library_adapter(rules).kind_of(card)][0])
        fighter = replace(template, id=new_id(), name=card.name or title)
        start = scratch_encounter(rules, self.data, [fighter], like=self._model.state)

        def save(edited: Session) -> None:
            self.change(lambda data: with_scratch_summon(rules, data, card, start, edited.state))

        FighterEditor(self._window, scratch_model(rules, start, {}, self._model.theme), title, save).open()

    def _save_card(self, card: Card) -> None:
        self.change(lambda data: with_edited_card(self.library.rules, data, card))

    def _save_all(self, cards: Sequence[Card]) -> None:
        self.change(lambda data: reduce(partial(with_edited_card, self.library.rules), cards, data))

    # From the fight

    def keep_fighters(self) -> None:
        self._window.ask(KeepFightersForm(self._model, self.data, self.change))

    def keep_map(self) -> None:
        self._window.ask(KeepMapForm(self._model, self.data, self.change))

    def keep_card(self, card: Card) -> None:
        with self._reporting_errors():
            self.change(lambda data: with_card(self._model.rules, data, card.id, self._model.state.cards))
            self._model.notify(_("In the library: {name}").format(name=card.name))

    # Files

    def choose_import(self) -> None:
        choose_file(self._window, _("Import Library Entries"), _file_kinds(), self.import_file)

    def import_file(self, path: Path) -> None:
        with self._reporting_errors():
            rules, count = import_file(path)
            self.refresh()
            text = ngettext(
                "{count} new entry in the library of {game}.", "{count} new entries in the library of {game}.", count
            )
            self._model.notify(text.format(count=count, game=_(rules.title)))

    def choose_export(self, ids: Collection[str] | None) -> None:
        def export(path: Path) -> None:
            with self._reporting_errors():
                count = self.library.export(self.data.entries if ids is None else ids, path)
                text = ngettext("{count} entry is saved in {file}.", "{count} entries are saved in {file}.", count)
                self._model.notify(text.format(count=count, file=path.name))

        choose_file(self._window, _("Export Library Entries"), _file_kinds(), export, self._model.rules.id + SUFFIX)

    def choose_backup(self) -> None:
        self.refresh()
        RestoreDialog(self._window, self.library, self.restock).open()

    def _follow_game(self) -> None:
        if self.library.rules is not self._model.rules and "library" in self._model.rules.adapters:
            self.library = Library(self._model.rules)
            self.restock()

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._model.notify(str(error))


def _file_kinds() -> str:
    return _("Library entries") + f" (*{SUFFIX})"
