"""Keeps a campaign in step with an ended fight, and says in a banner how the two stand."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QBoxLayout

from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.engine.state import State
from tracker.errors import InputError
from tracker.language import _
from tracker.session import Session
from ui.features.campaign.open_fights import FightStrip
from ui.features.campaign.write_back import WriteBackDialog
from ui.features.files.controller import DocumentController
from ui.shell.window import Window


class CampaignSync:
    """Writes an ended fight's changes to its campaign.

    Once the GM has agreed to a write-back, promotions, downtime and their undoing are written without asking.
    """

    def __init__(self, window: Window) -> None:
        self._window = window
        self._model = window.model
        self._session: Session | None = None
        self._seen: State | None = None
        self._path: Path | None = None
        self._in_step = False
        self._dismissed = False
        self._noted: object = None
        self.strip = FightStrip(window)
        central = window.centralWidget()
        layout = central.layout() if central else None
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self.strip)

    def follow(self, just_ended: bool = False) -> None:
        """Bring the banner, and the campaign if it is in step, up to date with the fight."""
        session = self._model.session
        if session is not self._session or just_ended:
            self._session = session
            self._in_step = False
            self._dismissed = False
            self._path = None
        elif session.state is self._seen:
            return
        self._seen = state = session.state
        files = campaigns(session.rules)
        # A file that has become unreadable can no longer say that it has this fight.
        file = campaign_of(state, files) or next((known for known in files if known.path == self._path), None)
        if not state.clock.ended:
            self._show_reopened_banner(file)
        elif file is None:
            self._offer_campaign()
        else:
            self._sync(file)
            if just_ended and not self._in_step:
                self.review()

    def note(self) -> None:
        """Tell the campaign where the fight's file is and who is in it, if either has changed."""
        state = self._model.session.state
        path = self._window.kept[DocumentController].document.path
        facts = (state.id, state.title, set(state.fighters), path)
        if facts != self._noted:
            self._noted = facts
            file = self._own_file()
            if file and file.content.entry(state.id):
                with suppress(InputError):  # the write-back reports it
                    file.note(state, path)
            self.strip.show_fights(file)

    def show_open_fights(self) -> None:
        self.strip.show_fights(self._own_file())

    def _own_file(self) -> CampaignFile | None:
        state = self._model.session.state
        if "library" not in self._model.rules.adapters or not (state.campaign or state.clock.ended):
            return None
        return campaign_of(state, campaigns(self._model.rules))

    def review(self) -> None:
        """Open the dialog in which the GM agrees to a write-back."""
        WriteBackDialog(self._window, self._model, self._sync).open()

    def _show_reopened_banner(self, file: CampaignFile | None) -> None:
        entry = file and file.content.entry(self._model.session.state.id)
        text = ""
        if file and entry and entry.counts:
            template = _("The campaign “{name}” keeps this fight's earlier result until you end it again.")
            text = template.format(name=file.content.name)
        self._window.banner("campaign", text, [(_("Dismiss"), self._dismiss)])

    def _offer_campaign(self) -> None:
        state = self._model.session.state
        if not self._dismissed and any(state.sides[fighter.side].players for fighter in state.fighters.values()):
            text = _("The fight is over. A campaign carries the party, with its wounds and gains, to the next one.")
            choices = [(_("See what it keeps…"), self.review), (_("Dismiss"), self._dismiss)]
            self._window.banner("campaign", text, choices)

    def _sync(self, file: CampaignFile) -> None:
        session = self._model.session
        name = file.content.name
        fault = file.fault
        self._path = file.path
        entry = file.content.entry(session.state.id)
        if self._in_step and entry and entry.counts and not file.holds(session):
            try:
                file.write_back(session)
            except InputError as error:
                fault = str(error)
        self._in_step = not fault and file.holds(session)
        self.strip.show_fights(file)
        if self._in_step:
            text = _("Written to the campaign “{name}”. Whatever you change now is written too.")
            choices = [
                (_("Next fight…"), lambda: self._window.campaigns_wanted.emit("")),
                (_("Dismiss"), self._dismiss),
            ]
            self._window.banner("campaign", "" if self._dismissed else text.format(name=name), choices)
        else:
            text = _("This result is not yet in the campaign “{name}”.").format(name=name)
            self._window.banner("campaign", f"{text} {fault}".strip(), [(_("Write back…"), self.review)])

    def _dismiss(self) -> None:
        self._dismissed = True
        self._window.banner("campaign", "")
