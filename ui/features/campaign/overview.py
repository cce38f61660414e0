"""A campaign's party and its fights so far, and the start of the next one."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QMenu

from tracker.campaign.cast import cast_of
from tracker.campaign.data import Campaign, Entry, with_undone
from tracker.campaign.edits import with_retired
from tracker.campaign.encounters import file_of, last_copy
from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.campaign.party import next_fight
from tracker.engine.history import History
from tracker.engine.integrity import check_state
from tracker.engine.names import name_order
from tracker.engine.state import Clock, Fighter, State, ordered
from tracker.errors import InputError
from tracker.games import GAMES
from tracker.language import _
from tracker.library.file import Library
from tracker.library.samples import add_samples
from tracker.library.scratch import scratch_encounter
from tracker.library.transfer import pictures_of
from tracker.session import Session
from tracker.storage.backups import Backups
from ui.features.campaign.members import Member, title_of
from ui.features.files import menu as files
from ui.features.files.controller import DocumentController
from ui.features.library.choosing import confirm_deleting
from ui.features.library.editors import scratch_model
from ui.features.library.restoring import RestoreDialog
from ui.model import Model
from ui.shell.window import Window
from ui.widgets.basics import Combo, button, clear_layout, column, label, row, tooltip, widget_of
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, menu_button, required, text_field
from ui.widgets.file_dialogs import recent

# What the next fight starts from, if anything: an encounter with a map and perhaps enemies, and its pictures.
Stage = tuple[State | None, Mapping[str, bytes]]


class CampaignDialog(Dialog):
    def __init__(self, window: Window, chosen: str = "") -> None:
        self._window = window
        self._model = window.model
        self._files: dict[str, CampaignFile] = {}
        self._stages: dict[str, Stage] = {}
        self.ticks: dict[str, QCheckBox] = {}
        self.campaign = Combo({})
        self.campaign.setAccessibleName(_("Campaign"))
        self._top = row(self.campaign, menu_button(_("Manage"), self._fill_manage), spacing=6)
        self._top.setStretch(0, 1)
        self._warning = label(role="warn", wrap=True)
        self._members = column(spacing=2)
        self._fights = column(spacing=4)
        fields = Fields()
        self.title = fields.add(_("Title"), text_field())
        self.stage = fields.add(_("Map"), Combo({}))
        left = column(label(_("Who takes part"), "title"), self._members, None)
        right = column(
            label(_("The next fight"), "title"), fields, label(_("Fights so far"), "title"), self._fights, None
        )
        right.insertSpacing(2, 10)
        halves = row(left, right, spacing=24)
        halves.setStretch(1, 1)
        self._halves = widget_of(halves)
        self._head = widget_of(self._top)
        self._none = label(
            _("There is no campaign yet. End a fight, and its players' side can begin one."), "dim", wrap=True
        )
        self._between = button(_("Time between fights"), self._begin_downtime)
        self._between.setToolTip(tooltip(_("Opens the party with no fight, for rest, promotion or new gear.")))
        self._downtime = False
        body = column(self._head, self._none, self._warning, self._halves, None, spacing=10)
        super().__init__(window, _("Campaigns"), body, self._begin, _("Start the next fight"))
        self.buttons.insertWidget(2, self._between)
        self.cancel.setText(_("Close"))  # what is changed here is kept at once
        self._list(chosen)
        width, height = (860, 460) if self._files else (560, 120)
        self.resize_scaled(self._model.theme, width, height)
        self.campaign.activated.connect(lambda: self._show())
        self.title.setFocus()

    @property
    def _file(self) -> CampaignFile:
        return self._files[self.campaign.value]

    def _fill_manage(self, menu: QMenu) -> None:
        menu.addAction(_("Rename…"), self._rename)
        menu.addAction(_("Restore…"), lambda: RestoreDialog(self, self._file, self._relist).open())
        menu.addAction(_("Delete…"), self._delete)

    def _relist(self) -> None:
        self._list(self.campaign.value)

    def _list(self, chosen: str) -> None:
        with_campaigns = (rules for rules in GAMES.values() if "library" in rules.adapters)
        games = sorted(with_campaigns, key=lambda rules: rules is not self._model.rules)
        found = [file for rules in games for file in campaigns(rules)]
        own = campaign_of(self._model.session.state, found)
        self._files = {file.path.stem: file for file in found}
        names = {id_: f"{file.content.name} · {_(file.rules.title)}" for id_, file in self._files.items()}
        self.campaign.offer(names, chosen or (own.path.stem if own else None))
        for widget in (self._head, self._halves):
            widget.setHidden(not found)
        self._none.setHidden(bool(found))
        for start in (self._between, self.ok):
            start.setEnabled(bool(found))
        self._warning.hide()
        if found:
            self._show()

    def _show(self) -> None:
        file = self._file
        state = self._model.session.state
        campaign = file.content
        unwritten = state.clock.ended and campaign_of(state, [file]) and not file.holds(self._model.session)
        self._warn(file.fault or (_("The open fight's result is not yet in this campaign.") if unwritten else ""))
        written = sum(fight.counts for fight in campaign.fights)
        self.title.setPlaceholderText(_("Fight {number}").format(number=written + 1))
        self._offer_stages(file)

        clear_layout(self._members)
        cast = cast_of(file.rules, campaign)
        members = scratch_model(file.rules, cast.state, campaign.images, self._model.theme)
        self.ticks = {}
        for fighter in sorted(ordered(members.state.fighters), key=lambda member: member.id in cast.retired):
            self._add_member(members, fighter, fighter.id in cast.retired)
        clear_layout(self._fights)
        for fight in reversed(campaign.fights):
            self._add_fight(fight)

    def _add_member(self, members: Model, fighter: Fighter, retired: bool) -> None:
        tick = self.ticks[fighter.id] = QCheckBox()
        tick.setAccessibleName(fighter.name)
        tick.setChecked(not retired and members.status(fighter).standing != "dead")
        tick.setEnabled(not retired)
        flip = partial(self._change, partial(with_retired, member=fighter.id, retired=not retired))
        retire = button(_("bring back") if retired else _("retire"), flip, "small")
        self._members.addLayout(row(tick, Member(members, fighter), retire, None))

    def _add_fight(self, fight: Entry) -> None:
        if fight.undone:
            note = _("set aside")
        elif fight.open:
            note = _("not finished")
        else:
            note = ""
        counts = QCheckBox()
        words = label(" · ".join(filter(None, (title_of(fight), fight.at[:16].replace("T", " "), note))), wrap=True)
        counts.setAccessibleName(title_of(fight))
        counts.setChecked(not fight.undone)
        counts.setToolTip(tooltip(_("Untick a fight to set it aside: the party is then as if it never took place.")))
        counts.clicked.connect(lambda on: self._change(lambda campaign: with_undone(campaign, fight.id, not on)))
        line = row(counts, words)
        line.setStretch(1, 1)
        if fight.id != self._model.session.state.id:
            name = _("Open {title}").format(title=title_of(fight))
            line.addWidget(button(_("open"), partial(self._open, fight), "small", name))
        self._fights.addLayout(line)

    def _open(self, fight: Entry) -> None:
        """Open a past fight from its own file, if that is known or recent, or else from its last backup."""
        documents = self._window.kept[DocumentController]
        if path := file_of(fight):
            self.reject()
            documents.open(path)
            return
        copy = last_copy(fight.id)
        if copy is None:
            text = _("“{title}” has no copy on this computer: it was never played, or its file is elsewhere.")
            self._warn(text.format(title=title_of(fight)))
            return
        self.reject()
        own = (path for path in recent() if Backups.of(path).folder == copy.backup.path.parent and path.exists())
        if path := next(own, None):
            documents.open(path)
        else:
            documents.restore(copy)

    def _warn(self, text: str) -> None:
        self._warning.setText(text)
        self._warning.setVisible(bool(text))

    def _offer_stages(self, file: CampaignFile) -> None:
        rules = file.rules
        session = self._model.session
        library = Library(file.rules)
        with suppress(InputError):  # the Library tab reports it
            add_samples(library)
        labels = {"": _("none yet")}
        self._stages = {"": (None, {})}
        state = session.state
        if rules is session.rules and not state.clock.ended and (state.zones or state.fighters):
            labels["open"] = _("the open encounter, with its enemies")
            self._stages["open"] = (state, session.images)
        if rules is session.rules and state.zones:
            labels["same"] = _("the open encounter's map alone")
            self._stages["same"] = (replace(state, id="", fighters={}), session.images)
        for map_ in sorted(library.data.maps.values(), key=lambda map_: name_order(map_.name)):
            labels[f"map/{map_.id}"] = map_.name
            self._stages[f"map/{map_.id}"] = (scratch_encounter(rules, library.data, map_=map_), library.data.images)
        self.stage.offer(labels, self.stage.value or ("open" if state.clock == Clock() else ""))

    def _change(self, edit: Callable[[Campaign], Campaign]) -> None:
        try:
            self._file.change(edit)
        except InputError as error:
            self._warn(str(error))
        else:
            self._show()

    def _rename(self) -> None:
        fields = Fields()
        file = self._file
        name = fields.add(_("Title"), text_field(file.content.name))

        def rename() -> None:
            file.change(lambda campaign: replace(campaign, name=required(name)))
            self._relist()

        Dialog(self, _("Campaign"), fields, rename).open()

    def _delete(self) -> None:
        def delete() -> None:
            self._file.discard()
            self._list("")

        question = _("Delete the campaign “{name}”? Its encounter files stay.").format(name=self._file.content.name)
        confirm_deleting(self, question, delete)

    def _begin_downtime(self) -> None:
        self._downtime = True
        self.accept()
        self._downtime = False

    def _begin(self) -> None:
        file = self._file
        if not self._window.keeps_typing():
            raise InputError(_("First mend the text that is not saved, or discard it."))
        if file.refresh():
            self._show()
            raise InputError(file.fault or _("Another window has just changed this campaign. Look it over again."))
        if self._downtime:
            stage, images = self._stages[""]
            title = self.title.text().strip() or _("Between fights")
        else:
            stage, images = self._stages[self.stage.value]
            title = self.title.text().strip() or self.title.placeholderText()
        members = [id_ for id_, tick in self.ticks.items() if tick.isChecked()]
        state = replace(next_fight(file.rules, file.content, title, members, stage), clock=Clock(ended=self._downtime))
        check_state(file.rules, state)
        session = Session(file.rules, History(state))
        session.images.update(pictures_of(state, {**images, **file.content.images}))
        # A fight that was only opened, or that serves as the stage, gives way to this one.
        left = self._model.session
        gives_way = stage is left.state or not left.history.steps
        file.begin(state, left.state.id if gives_way else "")
        if self._downtime:
            file.write_back(session)
        files.begin(self._window, session)
