"""What is done to the members of the cast's table: edits, the whole sheet, adding, retiring and joining a fight."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu

from tracker.campaign.data import Campaign
from tracker.campaign.edits import with_members, with_name
from tracker.campaign.joining import KnownFighters, added_by, join, who_joins
from tracker.engine.edits import SetValue, value_at
from tracker.engine.names import caseless
from tracker.engine.records import new_id
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.importing.cast_table import TableColumn, alone, with_all_retired, with_cell, with_sheet
from tracker.language import _
from tracker.library.adapter import CAST
from tracker.library.data import LibraryData, all_cards
from tracker.library.samples import stocked_library
from tracker.library.transfer import pictures_of
from tracker.session import Session
from ui.features.campaign.cast_model import CastModel
from ui.features.campaign.cast_view import CastView
from ui.features.library.editors import FighterEditor, scratch_model
from ui.model import Model
from ui.widgets.basics import literal
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, required, text_field


class MemberActions(QObject):
    def __init__(self, cast: CastModel, view: CastView, leave: Callable[[], object]) -> None:
        super().__init__(view)
        self._cast = cast
        self._view = view
        self._leave = leave
        # Queued, so that the table is not refilled under an editor that is closing.
        view.cells.edited.connect(self._edit_cell, Qt.ConnectionType.QueuedConnection)
        view.sheet_wanted.connect(self.open_sheet)

    def open_sheet(self) -> None:
        if member := self._view.current:
            self._open_sheet(self._scratch(member))

    def add(self) -> None:
        """Ask for a name and the kept columns. A character of the library brings its sheet."""
        cast = self._cast
        fields = Fields()
        name = fields.add(_("Name"), text_field())
        kept = [column.title for column in cast.table.columns if column.kind == "kept"]
        cells = {heading: fields.add(heading, text_field()) for heading in kept}

        def add() -> None:
            library = stocked_library(cast.rules)
            wanted = required(name)
            known = (one for one in library.characters.values() if caseless(one.name) == caseless(wanted))
            member = next(known, None) or cast.rules.new_fighter(new_id(), wanted, CAST)
            columns = {heading: text for heading, field in cells.items() if (text := field.text().strip())}
            member = replace(member, origin=member.id, columns={**member.columns, **columns})
            portraits = pictures_of(alone(cast.table.state, member), library.images)

            def edit(campaign: Campaign) -> Campaign:
                changed = with_members(cast.rules, campaign, [member], all_cards(cast.rules, library))
                return replace(changed, images={**changed.images, **portraits})

            source = _("from the library") if member.id in library.characters else _("new, with sample numbers")
            cast.require(edit, f"{member.name}: {source}")
            self._view.go_to(member.id)

        Dialog(self._view, _("New character"), fields, add, _("Add")).open()

    def retire(self) -> None:
        """Retire the selected members or, if all of them are retired, bring them back."""
        members = self._view.selected
        retired = not self._are_retired()
        if members:
            names = ", ".join(map(self._cast.table.state.name_of, members))
            done = (_("Retired: {names}") if retired else _("Brought back: {names}")).format(names=names)
            self._cast.change(lambda campaign: with_all_retired(campaign, members, retired), done)

    def retiring_text(self) -> str:
        return _("Bring back") if self._are_retired() else _("Retire")

    def can_join(self) -> bool:
        """Whether the window behind has a fight of this campaign that is going on."""
        state = self._cast.window.model.session.state
        return bool(self._cast.file.content.entry(state.id)) and not state.clock.ended

    def offer_sides(self, menu: QMenu) -> None:
        """List the sides of the window's fight, for the selected members to join as latecomers."""
        for side in ordered(self._cast.window.model.session.state.sides):
            menu.addAction(literal(side.name), partial(self._cast.attempt, partial(self._join, side.id)))

    def _are_retired(self) -> bool:
        return bool(self._view.selected) and self._cast.table.cast.retired.issuperset(self._view.selected)

    def _join(self, side: str) -> None:
        cast = self._cast
        model = cast.window.model
        model.show_past(None)
        joined = []
        for id_ in self._view.selected:
            known = KnownFighters(cast.rules, model.state, LibraryData(), [cast.file])
            newcomer = who_joins(known, cast.table.state.name_of(id_))
            if newcomer.portrait:
                model.session.keep_image(newcomer.portrait)
            beside = next((one.place for one in model.roster() if one.side == side), None)
            commands = join(known, newcomer, side, beside)
            model.require(commands)
            joined += added_by(commands)
        if joined:
            model.select(fighter.id for fighter in joined)
            self._leave()

    def _edit_cell(self, member: str, column: TableColumn, value: str | Sequence[tuple[str, int]]) -> None:
        cast = self._cast
        if not isinstance(value, str):
            old = cast.table.state.fighters[member]
            edits = [
                SetValue(subject=member, field=path, value=new) for path, new in value if new != value_at(old, path)
            ]
            cast.attempt(lambda: self._set(member, edits))
        elif column.kind == "name":
            cast.change(lambda campaign: with_name(cast.rules, campaign, member, value))
        else:
            cast.change(lambda campaign: with_cell(cast.rules, campaign, member, column.title, value))

    def _set(self, member: str, edits: Sequence[Command]) -> None:
        """Make the edits under the game's rules. If those ask something, the sheet opens with the question."""
        model = self._scratch(member)
        model.require(edits)
        if model.session.pause:
            self._open_sheet(model)
        else:
            self._saver()(model.session)
            model.deleteLater()

    def _scratch(self, member: str) -> Model:
        cast = self._cast
        state = cast.table.state
        return scratch_model(cast.rules, alone(state, state.fighters[member]), cast.file.content.images, cast.theme)

    def _open_sheet(self, model: Model) -> None:
        editor = FighterEditor(self._view, model, _("Character"), self._saver())
        editor.open()
        for question in list(editor.tray.questions.rows.values())[:1]:
            question.focus()

    def _saver(self) -> Callable[[Session], None]:
        cast = self._cast
        before = cast.table.state

        def save(edited: Session) -> None:
            if edited.pause:
                raise InputError(_("First answer the question, or cancel it."))
            portraits = pictures_of(edited.state, edited.images)
            cast.require(lambda campaign: with_sheet(cast.rules, campaign, before, edited.state, portraits))

        return save
