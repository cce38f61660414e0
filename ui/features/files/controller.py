"""The open document, and all that the window says about it. It outlives a window that is built again."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import N_, _, ngettext
from tracker.scripts.loading import is_script, run_file, sample
from tracker.session import Session
from tracker.storage import encounter, recovery
from tracker.storage.document import Document, FileMissing
from tracker.storage.guarded import ChangedOutside
from tracker.storage.locks import FileBusy
from tracker.storage.recovery import EncounterBackup
from ui.panels.messages import Choice
from ui.shell import faults
from ui.shell.banners import PersistentBanners
from ui.shell.window import Window
from ui.widgets import file_dialogs


class DocumentController:
    """Opens, saves and restores fights. It never blocks play: a failure becomes a banner with buttons for ways out."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.document = Document(window.model.session)
        self._blank = self.document.session
        self.banners = PersistentBanners(window)
        self._waiting: dict[str, Document] = {}  # the unended fights of campaigns that left the window, by their ids

    def move_to(self, window: Window) -> None:
        self.window = window
        self.banners.move_to(window)
        self.show_name()

    def start(self, path: Path | None) -> None:
        """Open the file, or else return to the last fight, or else open the sample."""
        blank = self.document
        if path:
            self.open(path)
        if self.document is blank and (last := next(self._left_behind(), None)):
            self._resume(last)
        if self.document is blank:
            # No journal until it is played, so that an untouched sample follows the language.
            self.take(Document(sample(next(iter(GAMES)))), journal=False)
        self._offer_others()

    def take(self, document: Document, journal: bool = True, anyway: bool = False) -> bool:
        """Put another fight in the window. The one that leaves is kept as a backup, if it was not saved."""
        old = self.document
        model = self.window.model
        if not self.window.keeps_typing():
            document.close(resume=document.modified)
            return False
        if not anyway and not old.secure():
            document.close(resume=document.modified)
            self._refuse_to_leave(N_("Leave it unsaved"), lambda: self._take_anyway(document))
            return False
        try:
            model.load(document.session)
        except Exception as error:
            model.load(old.session)
            document.close()
            faults.report(error)
            return False
        old.close()
        self.document = document
        left = old.session.state
        waits = bool(left.campaign) and not left.clock.ended
        if waits:
            self._waiting[left.id] = old
        self._waiting.pop(document.session.state.id, None)
        document.on_change = self._show_failures
        self.banners.dismiss("leave", "save", "changed")
        if old.session is not self._blank:  # at start-up, keep saying why the given file did not open
            self.banners.dismiss("open")
        if document.file:
            with suppress(FileBusy):  # the fight that left may have held the same lock
                document.file.lock()
            file_dialogs.note_recent(document.file.path)
        if journal:
            document.start_journal()
        self._show_failures()
        if old.modified and not anyway and "backup" in old.failures:
            self._offer_others()
            self._tell_of_no_backup(old)
        elif old.modified and not anyway and not waits:
            model.notify(_("“{name}” is kept under File ▸ Restore.").format(name=name_of(old)))
        return True

    def waiting(self, encounter_id: str) -> Session | None:
        """Return a campaign's fight as it left the window, if it has since the program started."""
        left = self._waiting.get(encounter_id)
        return left.session if left else None

    def return_to(self, encounter_id: str) -> bool:
        """Take a campaign's fight up again just as it left the window, and return whether it was waiting."""
        left = self._waiting.get(encounter_id)
        if left:
            self.take(_reopened(left))
        return left is not None

    def open(self, path: Path, with_unsaved_play: bool = False) -> None:
        self.banners.dismiss("open")
        try:
            if is_script(path):
                self._open_script(path)
            else:
                self._open_encounter(path, with_unsaved_play)
        except FileBusy as error:
            self.banners.tell("open", "{fault}", [(N_("Open a copy"), partial(self._open_copy, path))], fault=error)
        except InputError as error:
            self._offer_last_good(path, error)

    def save(self, path: Path | None = None, overwrite: bool = False) -> None:
        self.window.model.editors.flush()
        if path is None and self.document.path is None:
            self.save_as()
            return
        self.banners.dismiss("changed")
        try:
            self.document.save(path, overwrite)
        except InputError as error:
            choices: list[Choice] = [(N_("Try again"), partial(self.save, path, overwrite))]
            if isinstance(error, ChangedOutside):
                choices = [(N_("Replace it"), partial(self.save, path, overwrite=True))]
                if path is None:
                    choices += self._other_version_choices()
            elif isinstance(error, FileMissing):
                choices.append((N_("Save it there anew"), partial(self.save, path, overwrite=True)))
            if path is None:
                self.document.modified = True  # its file can no longer be counted on
            self.show_name()
            self.banners.say("save", N_("Not saved. {fault}"), [*choices, (N_("Save As…"), self.save_as)], fault=error)
        else:
            self.banners.dismiss("save", "leave")
            if saved := self.document.path:
                file_dialogs.note_recent(saved)
                self.window.model.notify(_("Saved to {file}").format(file=saved))

    def save_as(self) -> None:
        file_dialogs.to_save(self.window, self.document.path, name_of(self.document), self.save)

    def choose(self) -> None:
        file_dialogs.to_open(self.window, self.open)

    def restore(self, copy: EncounterBackup) -> None:
        """Open a backup. A copy of the open file stays with that file, which changes only at the next Save."""
        document = Document(copy.load(), copy.name)
        own = self.document.file
        if own and copy.backup.path.parent == own.backups.folder:
            document.file = encounter.guarded(own.path)
            document.file.seen = own.seen
        document.modified = True
        if self.take(document):
            self.window.model.notify(_("Restored: {copy}.").format(copy=_describe(copy)))

    def may_quit(self) -> bool:
        if self.document.secure():
            return True
        self._refuse_to_leave(N_("Quit anyway"), self._quit_anyway)
        return False

    def quit(self) -> None:
        if self.document.journal_path:
            self.document.start_journal()  # the window closed last is the one to return to
        self.document.close(resume=True)

    def show_name(self) -> None:
        document = self.document
        name = name_of(document)
        if "journal" in document.failures and document.modified:
            status = _("{name} · NOT SAVED")
        elif document.modified:
            status = _("{name} · autosaved")
        else:
            status = _("{name} · saved") if document.file else "{name}"
        self.window.set_status(status.format(name=name if len(name) <= 32 else f"{name[:31]}…"))
        title = name.replace("[*]", "[*][*]")  # Qt takes a single [*] for its own mark
        mark = "*" if document.modified else ""
        self.window.setWindowTitle(f"{title}{mark} — Phaseline")

    def _show_failures(self) -> None:
        failures = self.document.failures
        choices = [(N_("Try again"), self.document.autosave), (N_("Save As…"), self.save_as)]
        if "journal" in failures:
            message = N_("Autosave has stopped: a crash would lose the latest steps. {fault}")
            self.banners.say("autosave", message, choices, fault=failures["journal"])
        elif "backup" in failures:
            self.banners.say("autosave", N_("A backup could not be made. {fault}"), choices, fault=failures["backup"])
        else:
            self.banners.dismiss("autosave")
        if "journal" not in failures:
            self.banners.dismiss("leave")
        self.show_name()

    def _refuse_to_leave(self, words: str, go_ahead: Callable[[], object]) -> None:
        """Warn that leaving would lose the fight, with a button that says `words` and goes ahead."""
        message = N_("This fight could not be written to any disk, so leaving it would lose it.")
        self.banners.tell("leave", message, [(N_("Save As…"), self.save_as), (words, go_ahead)])

    def _take_anyway(self, closed: Document) -> None:
        self.take(_reopened(closed), anyway=True)

    def _quit_anyway(self) -> None:
        self.window.may_close.remove(self.may_quit)
        if not self.window.close():
            self.window.may_close.append(self.may_quit)

    def _open_script(self, path: Path) -> None:
        played = run_file(path)
        if self.take(Document(played.session, path.stem)):
            file_dialogs.note_recent(path)
            if count := len(played.refusals):
                text = ngettext(
                    "The rules refused {count} play of the script; “phaseline run” tells why.",
                    "The rules refused {count} plays of the script; “phaseline run” tells why.",
                    count,
                )
                self.window.model.notify(text.format(count=count))

    def _open_encounter(self, path: Path, with_unsaved_play: bool) -> None:
        current = self.document
        if current.file and current.is_at(path):
            # Read through another guard, so that a refusal leaves the open fight's view of its file alone.
            file = encounter.guarded(current.file.path)
            self.take(Document(file.load(), file=file))
            return
        left = next(self._left_behind(path), None)
        if left and left.modified and left.file:
            self._resume(left)
            return
        if left:
            left.close()
        unsaved = recovery.unsaved_play(path)
        if not (self.take(Document.open(path)) and unsaved):
            return
        if with_unsaved_play:
            self.restore(unsaved)
        else:
            choices = [(N_("Restore it"), partial(self._attempt, partial(self.restore, unsaved)))]
            self.banners.tell(
                "open", N_("This fight has play that was not saved: {copy}."), choices, copy=_describe(unsaved)
            )

    def _open_copy(self, path: Path) -> None:
        self._attempt(lambda: self.take(Document(encounter.guarded(path).load(), path.stem)))

    def _attempt(self, act: Callable[[], object]) -> None:
        self.banners.dismiss("open")
        try:
            act()
        except InputError as error:
            self.banners.tell("open", "{fault}", fault=error)

    def _offer_last_good(self, path: Path, error: InputError) -> None:
        if good := encounter.guarded(path).last_good():
            copy = EncounterBackup.of(good[0])
            choices = [(N_("Open the last good copy"), partial(self._attempt, partial(self.restore, copy)))]
            self.banners.tell(
                "open", N_("{fault}. The last good copy: {copy}."), choices, fault=error, copy=_describe(copy)
            )
        else:
            self.banners.tell("open", "{fault}", fault=error)

    def _resume(self, document: Document) -> None:
        changed = None
        with suppress(InputError):
            changed = document.path if document.file and document.file.changed() else None
        if changed and not document.modified:
            document.close()
            self.open(changed)
        elif self.take(document) and document.modified:
            if not document.lost_steps:
                self.window.model.notify(_("The fight is back where you left it."))
            if changed:
                message = N_("This is your unsaved play. Meanwhile {file} was changed by another program or window.")
                self.banners.tell("changed", message, self._other_version_choices(), file=changed)

    def _other_version_choices(self) -> list[Choice]:
        path = self.document.path
        return [(N_("Open that version"), partial(self.open, path))] if path else []

    def _left_behind(self, path: Path | None = None) -> Iterator[Document]:
        """Yield the fights that windows left in journals, with a banner for each journal that cannot be read whole."""
        problems: list[str] = []
        documents = recovery.orphaned_documents(problems, path)
        while True:
            document = next(documents, None)
            while problems:
                fault = problems.pop(0)
                message = N_("A fight could not be brought back whole. {fault}. File ▸ Restore lists its backups.")
                self.banners.tell(f"recovery {fault}", message, fault=fault)
            if document is None:
                return
            yield document

    def _offer_others(self) -> None:
        """Offer a fight that another window left unsaved. Such fights wait until the GM resumes or backs them up."""
        self.banners.dismiss("other", "no backup")
        for other in self._left_behind():
            journal = other.journal_path
            other.close(resume=other.modified)
            if other.modified:
                choices = [
                    (N_("Return to it"), partial(self._handle_left_behind, journal, self._resume)),
                    (N_("Put it in the backups"), partial(self._handle_left_behind, journal, Document.close)),
                ]
                self.banners.say("other", N_("“{name}” was left unsaved."), choices, name=name_of(other))
                break

    def _tell_of_no_backup(self, left: Document) -> None:
        message = N_("“{name}” is not among the backups, but you can return to it. {fault}")
        self.banners.tell("no backup", message, name=name_of(left), fault=left.failures["backup"])

    def _handle_left_behind(self, journal: Path | None, act: Callable[[Document], object]) -> None:
        """Apply `act` to the fight left behind in this journal, then offer the next one."""
        for other in self._left_behind():
            if other.journal_path == journal:
                act(other)
                self._offer_others()
                if other is not self.document and "backup" in other.failures:
                    self._tell_of_no_backup(other)
                return
            other.close(resume=True)
        self._offer_others()


def name_of(document: Document) -> str:
    return " ".join(document.title.split()) or _("Untitled")


def _reopened(closed: Document) -> Document:
    document = Document(closed.session, closed.name, closed.file)
    document.modified = closed.modified
    return document


def _describe(copy: EncounterBackup) -> str:
    return _("round {round}, {time}").format(round=copy.round, time=file_dialogs.when(copy.backup.time))
