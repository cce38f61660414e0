"""The GM's forms in Forged: direct effects, a one-off action, AP, and loading slots."""

from collections import Counter
from itertools import islice, zip_longest

from PySide6.QtWidgets import QCheckBox

from tracker.engine.edits import PutCard
from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.games.forged.rules import state as forged
from tracker.games.forged.rules.cards import NORMAL, Card
from tracker.games.forged.rules.commands import Affect, ChangeAp
from tracker.games.forged.rules.fighter import SLOTS
from tracker.games.forged.rules.fighter import Fighter as ForgedFighter
from tracker.language import _, pgettext
from ui.forms.fighters import selected_names
from ui.forms.form import Form
from ui.forms.reason import add_reason, reason_in
from ui.games.forged.card_editor import amount_hint, effect_from, effect_names, phase_names
from ui.model import Model
from ui.widgets.basics import Combo, Spin
from ui.widgets.fields import required, text_field


class AffectForm(Form):
    """The form that deals damage, healing, overheat or a trauma directly to the selected fighters."""

    def __init__(self, model: Model) -> None:
        super().__init__(model, "")
        self._names = selected_names(model)
        self._targets = model.selection
        self.amount = self.fields.add(_("Amount"), text_field())
        self.kind = self.fields.add(_("What"), Combo(effect_names()))
        self.name = self.fields.add(pgettext("thing", "Name"), text_field(hint=_("bent axle")))
        self.note = self.fields.add(_("Note"), text_field(length=2000))
        self.reason = add_reason(self.fields)
        self.kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def commands(self) -> list[Command]:
        kind = self.kind.value
        if kind == "light_trauma":
            text = ""
        elif kind == "heavy_trauma":
            text = required(self.name)
        else:
            text = required(self.amount)
        effect = effect_from(kind, text)
        note = self.note.text().strip()
        return [Affect(id=new_id(), targets=self._targets, effect=effect, note=note, reason=reason_in(self.reason))]

    def _show_fields(self) -> None:
        heading = _("Deal to: {names}") if self.kind.value == "damage" else "{effect}: {names}"
        self.heading.setText(heading.format(effect=self.kind.currentText(), names=self._names))
        self.amount.setEnabled(not self.kind.value.endswith("trauma"))
        self.amount.setPlaceholderText(amount_hint(self.kind.value) if self.amount.isEnabled() else "")
        for field in (self.name, self.note):
            self.fields.setRowVisible(field, self.kind.value == "heavy_trauma")


class ImproviseForm(Form):
    """The form that declares a one-off card. It has no limit of range: the GM has already judged that it reaches."""

    def __init__(self, model: Model) -> None:
        assert model.fighter
        super().__init__(model, _("{name} improvises").format(name=model.fighter.name), _("Declare"))
        self._who = model.fighter.id
        phases = {key: name for key, name in phase_names().items() if key != "movement"}
        present = _in_play(model)
        beat = model.state.clock.beat
        foes = [fighter for fighter in present if fighter.side != model.fighter.side and fighter.conscious]
        near = [fighter for fighter in foes if fighter.place == model.fighter.place]
        target = next((fighter.id for fighter in near or foes), self._who)
        self.name = self.fields.add(_("Action"), text_field(hint=_("tips the ladle")))
        self.target = self.fields.add(_("Target"), Combo({fighter.id: fighter.name for fighter in present}, target))
        self.amount = self.fields.add(_("Amount"), text_field(hint=_("7 or 2d4, or nothing")))
        self.kind = self.fields.add(_("What"), Combo(effect_names()))
        self.phase = self.fields.add(_("Phase"), Combo(phases, "normal" if beat is None or beat < NORMAL else "slow"))
        self.cost = self.fields.add(_("AP"), Spin(0, 99, 1))
        self.area = self.fields.add("", QCheckBox(_("Everyone in the target's place")))

    def aim_at(self, fighter: str) -> None:
        self.target.setCurrentIndex(max(0, self.target.findData(fighter)))

    def apply(self) -> bool:
        kind = self.kind.value
        amount = self.amount.text().strip()
        card = Card(
            id=new_id(),
            name=required(self.name),
            one_off=True,
            cost=self.cost.value(),
            phase=self.phase.currentData(),
            range=MAX_STAT,
            area=self.area.isChecked(),
            effects=(effect_from(kind, amount),) if amount or kind.endswith("trauma") else (),
        )
        draft = forged.Declaration(id="", who=self._who, card=card.id, target=self.target.value or None)
        return self.declare(draft, before=[PutCard(card=card)])


class ApForm(Form):
    """F3: the form in which the GM spends a fighter's AP, adds to them, or hands them to another."""

    def __init__(self, model: Model, fighter: ForgedFighter) -> None:
        super().__init__(model, _("{name}: AP").format(name=fighter.name))
        self._who = fighter.id
        able = (other for other in _in_play(model) if other.conscious and other.id != fighter.id)
        others = {other.id: _("Hand to {name}").format(name=other.name) for other in able}
        self.amount = self.fields.add(_("How many"), Spin(1, 99, 1))
        self.amount.selectAll()
        self.use = self.fields.add(_("What"), Combo({"+": _("Give"), "-": _("Spend"), **others}))

    def commands(self) -> list[Command]:
        amount = self.amount.value()
        use = self.use.value
        own = ChangeAp(who=self._who, amount=amount if use == "+" else -amount)
        return [own] if use in ("+", "-") else [own, ChangeAp(who=use, amount=amount)]


class LoadForm(Form):
    """F21: the form that loads any three things from baggage into the slots, for one AP."""

    def __init__(self, model: Model, fighter: ForgedFighter) -> None:
        super().__init__(model, _("{name} loads the slots").format(name=fighter.name), _("Declare"))
        self._who = fighter.id
        items = {"": "—"} | {id_: model.state.name_of(id_) for id_ in fighter.sheet.baggage}
        free_slots = SLOTS - len(fighter.sheet.slots)
        suggested = list(islice(Counter(fighter.sheet.baggage).elements(), free_slots))
        self.items = [
            self.fields.add(str(number + 1), Combo(items, item))
            for number, item in zip_longest(range(SLOTS), suggested)
        ]

    def apply(self) -> bool:
        items = tuple(combo.value for combo in self.items if combo.value)
        if not items:
            raise InputError(_("Choose something to load."))
        return self.declare(forged.Declaration(id="", who=self._who, action="load", items=items))


def _in_play(model: Model) -> list[ForgedFighter]:
    return [fighter for fighter in model.roster() if isinstance(fighter, ForgedFighter) and fighter.in_play]
