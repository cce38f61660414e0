"""The tray's forms for a verdict on a hit that has yet to land, and for a free roll."""

from collections.abc import Sequence

from tracker.engine.dice import Dice
from tracker.engine.edits import FreeRoll
from tracker.engine.records import new_id
from tracker.engine.transaction import Command
from tracker.engine.verdicts import PlannedHit
from tracker.language import _
from tracker.wording.verdicts import verdict_text
from ui.forms.form import Form
from ui.forms.reason import add_reason, reason_in
from ui.forms.verdict import VerdictFields
from ui.model import Model
from ui.widgets.basics import Combo
from ui.widgets.fields import required, text_field


class VerdictForm(Form):
    def __init__(self, model: Model, hits: Sequence[PlannedHit], first: PlannedHit) -> None:
        super().__init__(model, _("Ruling on a hit"))
        self.subjects = (first.key,)
        self.verdict = self.fields.add("", VerdictFields(model.rules, model.state, hits, first, cancelling=True))
        self.verdict.lifted.connect(self.submit)

    def apply(self) -> bool:
        command = self.verdict.command()
        if command:
            self.model.require([command])
            self.model.notify(verdict_text(self.model.state, command.verdict))
        return True


class FreeRollForm(Form):
    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Free roll"), _("Roll"))
        self.subjects = ()
        self.dice = self.fields.add(_("Dice"), text_field(hint=Dice(2, 4).label))
        self.reason = add_reason(self.fields)
        names = {fighter.id: fighter.name for fighter in model.roster()}
        self.who = self.fields.add(_("Fighter"), Combo({"": "—", **names}))

    def commands(self) -> list[Command]:
        dice = Dice.parse(required(self.dice))
        return [FreeRoll(id=new_id(), dice=dice, who=self.who.value or None, reason=reason_in(self.reason))]

    def apply(self) -> bool:
        self.model.require(self.commands())
        return True
