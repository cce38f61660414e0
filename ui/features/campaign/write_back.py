"""What an ended fight will write back to its campaign, for the GM to agree to."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QRadioButton, QWidget

from tracker.campaign.changes import Change, MemberChanges, write_back_of
from tracker.campaign.data import building_on, missed_by
from tracker.campaign.file import CampaignFile, campaign_of, campaigns
from tracker.errors import InputError
from tracker.language import _
from ui.features.campaign.members import Member, titles
from ui.features.library.editors import scratch_model
from ui.model import Model
from ui.widgets.basics import Combo, clear_layout, column, label, row
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, required, text_field


class WriteBackDialog(Dialog):
    def __init__(self, parent: QWidget, model: Model, done: Callable[[CampaignFile], object]) -> None:
        self._model = model
        self._done = done
        files = campaigns(model.rules)
        own = campaign_of(model.session.state, files)
        offered = [own] if own else [CampaignFile.new(model.rules, _("New campaign")), *files]
        self._files = {file.content.id: file for file in offered}
        self._fields = fields = Fields()
        self.campaign = fields.add(_("Campaign"), Combo({id_: file.content.name for id_, file in self._files.items()}))
        self.name = fields.add(_("Title"), text_field(hint=_("a name for the new campaign")))
        self._warning = label(role="warn", wrap=True)
        self.keep = QRadioButton(_("Keep the later fights: they will not see this change"))
        self.set_aside = QRadioButton(_("Set the later fights aside: the party goes on from this one"))
        self._members = column(spacing=10)
        body = column(fields, self._warning, self.keep, self.set_aside, self._members, None, spacing=8)
        super().__init__(parent, _("What the Campaign Will Keep"), body, self._write, _("Write back"))
        self._show()
        self.resize_scaled(model.theme, 680, 460)
        self.campaign.currentIndexChanged.connect(self._show)
        focused = self.ok if own else self.name
        focused.setFocus()

    @property
    def _file(self) -> CampaignFile:
        return self._files[self.campaign.value]

    def _show(self) -> None:
        session = self._model.session
        file = self._file
        campaign = file.content
        write_back = write_back_of(session, file.content)
        chapter = campaign.chapter(session.state.id)
        later = building_on(campaign, session.state.id)
        missed = missed_by(campaign, session.state.id)
        warnings = [file.fault]
        if chapter and chapter.outcome:
            warnings.append(_("This replaces the result that was written for this fight before."))
        if later:
            warnings.append(_("Later fights build on it: {titles}.").format(titles=titles(later)))
        if missed:
            text = _("This fight did not start from the results of: {titles}. Its numbers will override theirs.")
            warnings.append(text.format(titles=titles(missed)))
        self._warning.setText("\n".join(filter(None, warnings)))
        self._warning.setHidden(not any(warnings))
        self.keep.setHidden(not later)
        self.set_aside.setHidden(not later)
        self._fields.setRowVisible(self.name, not file.path.exists())

        clear_layout(self._members)
        party = scratch_model(session.rules, write_back.outcome, session.images, self._model.theme)
        for member in write_back.members:
            line = row(Member(party, member.fighter), _changes(member), spacing=16)
            line.setStretch(1, 1)
            self._members.addLayout(line)
        if write_back.absent:
            text = _("Not in this fight, and unchanged: {names}").format(names=", ".join(write_back.absent))
            self._members.addWidget(label(text, "dim", wrap=True))
        kept = _("The house rules and tables are kept too. So is whatever you change after the fight.")
        self._members.addWidget(
            label(kept if write_back.members else _("Nobody is on the players' side."), "dim", wrap=True)
        )

    def _write(self) -> None:
        file = self._file
        session = self._model.session
        file.refresh()
        keep_later = None
        if self.keep.isChecked():
            keep_later = True
        elif self.set_aside.isChecked():
            keep_later = False
        if keep_later is None and building_on(file.content, session.state.id):
            self._show()
            raise InputError(_("Choose what becomes of the later fights."))
        if not file.path.exists():
            file.content = replace(file.content, name=required(self.name))
        file.write_back(session, keep_later)
        self._done(file)


def _changes(member: MemberChanges) -> QLayout:
    lines = [_("joins the party")] if member.new else []
    lines += _lines(member.changes)
    layout = column(label("\n".join(lines) or _("unchanged"), "" if member.changes else "dim", wrap=True), spacing=0)
    if member.corrections:
        text = _("Differs from the earlier result: {changes}").format(changes="; ".join(_lines(member.corrections)))
        layout.insertWidget(0, label(text, "warn", wrap=True))
    return layout


def _lines(changes: Iterable[Change]) -> list[str]:
    return [f"{change.label}: {change.before} → {change.after}" for change in changes]
