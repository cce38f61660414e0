"""What an ended fight will write back to its campaign, for the GM to agree to."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QRadioButton, QWidget

from tracker.campaign.file import CampaignFile, Clashes, campaign_of, campaigns
from tracker.campaign.preview import MemberChanges, Question, write_back_of
from tracker.language import _
from tracker.library.adapter import library_adapter
from ui.features.campaign.members import Member
from ui.features.library.editors import scratch_model
from ui.model import Model
from ui.widgets.basics import Combo, clear_layout, column, label, literal, row, widget_of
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
        self._answers: dict[str, bool] = {}
        self._asked: set[str] = set()
        self._questions = column(spacing=8)
        self._members = column(spacing=10)
        body = column(fields, self._warning, self._questions, self._members, None, spacing=8)
        super().__init__(parent, _("What the Campaign Will Keep"), body, self._write, _("Write back"))
        self._show()
        self.resize_scaled(model.theme, 720, 580)
        self.campaign.currentIndexChanged.connect(self._choose_campaign)
        focused = self.ok if own else self.name
        focused.setFocus()

    @property
    def _file(self) -> CampaignFile:
        return self._files[self.campaign.value]

    def _choose_campaign(self) -> None:
        self._answers.clear()
        self._asked.clear()
        clear_layout(self._questions)
        self._show()

    def _ask(self, question: Question) -> None:
        self._asked.add(question.key)
        choices = column(label(question.text, "warn", wrap=True), spacing=2)
        for text, own in ((question.earlier, False), (question.own, True)):
            choice = QRadioButton(literal(shorten(text, 80, placeholder="…")))
            choice.setChecked(question.answer is own)
            choice.clicked.connect(partial(self._answer, question.key, own))
            choices.addWidget(choice)
        self._questions.addWidget(widget_of(choices))

    def _answer(self, key: str, own: bool, _checked: bool = True) -> None:
        self._answers[key] = own
        self._show()

    def _show(self) -> None:
        session = self._model.session
        file = self._file
        campaign = file.content
        write_back = write_back_of(session, campaign, self._answers)
        for question in (*write_back.answered, *write_back.questions):
            if question.key not in self._asked:
                self._ask(question)
        entry = campaign.entry(session.state.id)
        warnings = [file.fault]
        if entry and not entry.open:
            warnings.append(_("This replaces the result that was written for this fight before."))
        if days := library_adapter(session.rules).days_passed(session.state):
            text = _("Days slept in this fight: {count}. They count for its fighters alone, and not on the calendar.")
            warnings.append(text.format(count=days))
        warnings += write_back.carried_off
        self._warning.setText("\n".join(filter(None, warnings)))
        self._warning.setHidden(not any(warnings))
        self._fields.setRowVisible(self.name, not file.path.exists())

        clear_layout(self._members)
        party = scratch_model(session.rules, write_back.outcome, session.images, self._model.theme)
        for member in write_back.members:
            line = row(Member(party, member.fighter), _changes(member), spacing=16)
            line.setStretch(1, 1)
            self._members.addLayout(line)
        if write_back.absent:
            names = shorten(", ".join(write_back.absent), 160, placeholder=" …")
            text = _("Not in this fight, and unchanged: {names}").format(names=names)
            self._members.addWidget(label(text, "dim", wrap=True))
        kept = _("The house rules and tables are kept too. So is whatever you change after the fight.")
        self._members.addWidget(
            label(kept if write_back.members else _("Nobody is on the players' side."), "dim", wrap=True)
        )

    def _write(self) -> None:
        file = self._file
        session = self._model.session
        file.refresh()
        if not file.path.exists():
            file.content = replace(file.content, name=required(self.name))
        try:
            file.write_back(session, self._answers)
        except Clashes:
            self._show()
            raise
        self._done(file)


def _changes(member: MemberChanges) -> QLayout:
    lines = [_("joins the cast")] if member.new else []
    lines += map(str, member.changes)
    layout = column(label("\n".join(lines) or _("unchanged"), "" if member.changes else "dim", wrap=True), spacing=0)
    if member.corrections:
        text = _("Differs from the earlier result: {changes}").format(changes="; ".join(map(str, member.corrections)))
        layout.insertWidget(0, label(text, "warn", wrap=True))
    return layout
