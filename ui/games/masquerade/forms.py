"""The GM's forms in Masquerade: direct damage, a bonus on a roll, and an improvised action."""

from PySide6.QtWidgets import QCheckBox

from tracker.engine.dice import Dice
from tracker.engine.edits import PutCard, SetValue
from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.transaction import Command
from tracker.errors import InputError
from tracker.games.masquerade.rules.commands import Wound
from tracker.games.masquerade.rules.state import Declaration, Fighter
from tracker.games.masquerade.rules.terms import SOURCES, WOUND_NAMES
from tracker.games.masquerade.rules.weapons import ABILITIES, Weapon, ability_title
from tracker.language import _
from ui.forms.fighters import selected_names
from ui.forms.form import Form
from ui.forms.reason import add_reason, reason_in
from ui.model import Model
from ui.widgets.basics import Combo, Spin
from ui.widgets.fields import required, text_field


def wound_names() -> dict[str, str]:
    return {kind: _(name) for kind, name in WOUND_NAMES.items()}


class WoundForm(Form):
    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Deal to: {names}").format(names=selected_names(model)))
        self._targets = model.selection
        self.amount = self.fields.add(_("Amount"), text_field(hint=_("7 or 2d4")))
        self.source = self.fields.add(_("Cause"), Combo({"": "—"} | {key: _(name) for key, name in SOURCES.items()}))
        self.wound = self.fields.add(_("Wounds"), Combo(wound_names(), "medium"))
        self.soaked = self.fields.add("", QCheckBox(_("Soak counts")))
        self.reason = add_reason(self.fields)
        self.source.currentIndexChanged.connect(
            lambda: self.wound.offer(wound_names(), "heavy" if self.source.value else "medium")
        )

    def commands(self) -> list[Command]:
        wound = Wound(
            id=new_id(),
            targets=self._targets,
            dice=Dice.parse_dealt(required(self.amount)),
            wound=self.wound.currentData(),
            source=self.source.value,
            soaked=self.soaked.isChecked(),
            reason=reason_in(self.reason),
        )
        return [wound]


class BonusForm(Form):
    def __init__(self, model: Model) -> None:
        super().__init__(model, _("Next roll: {names}").format(names=selected_names(model)))
        self._targets = model.selection
        current = model.fighter.bonus if isinstance(model.fighter, Fighter) else 0
        self.bonus = self.fields.add(_("Bonus, or − for a penalty"), Spin(-MAX_STAT, MAX_STAT, current))
        self.bonus.selectAll()

    def commands(self) -> list[Command]:
        return [SetValue(subject=who, field="bonus", value=self.bonus.value()) for who in self._targets]


class ImproviseForm(Form):
    """The form that declares an improvised action.

    With no damage it is only words, and takes the action. With damage it is a weapon for one attack.
    """

    def __init__(self, model: Model) -> None:
        fighter = model.fighter
        assert isinstance(fighter, Fighter)
        super().__init__(model, _("{name} improvises").format(name=fighter.name), _("Declare"))
        self._who = fighter.id
        ratings = fighter.sheet.abilities
        abilities = {key: f"{ability_title(key)} {ratings.get(key, 0)}" for key in {**ratings, **ABILITIES}}
        living = [other for other in model.roster() if other is not fighter and model.status(other).standing != "dead"]
        living.sort(key=lambda other: (other.side == fighter.side, model.status(other).standing != "up"))
        self.name = self.fields.add(_("Action"), text_field(hint=_("topples the shelves")))
        self.damage = self.fields.add(_("Damage"), Spin(0, MAX_STAT))
        self.target = self.fields.add(_("Target"), Combo({other.id: other.name for other in living}))
        self.ability = self.fields.add(_("Ability"), Combo(abilities))
        self.bonus = self.fields.add(_("Bonus"), Spin(-MAX_STAT, MAX_STAT))
        self.wound = self.fields.add(_("Wounds"), Combo(wound_names(), "medium"))
        self.area = self.fields.add("", QCheckBox(_("Catches others nearby")))
        self.damage.setSpecialValueText(_("just words"))
        self.damage.setSuffix(" " + _("before soak"))
        self.damage.setMinimumWidth(40)
        self.damage.setKeyboardTracking(True)
        self.damage.valueChanged.connect(self._show_fields)
        self._show_fields()

    def aim_at(self, fighter: str) -> None:
        self.target.setCurrentIndex(max(0, self.target.findData(fighter)))

    def apply(self) -> bool:
        name = required(self.name)
        if not self.damage.value():
            return self.declare(Declaration(id="", who=self._who, action="other", text=name))
        if not self.target.value:
            raise InputError(_("There is nobody to attack."))
        weapon = Weapon(
            id=new_id(),
            name=name,
            one_off=True,
            kind="explosive" if self.area.isChecked() else "firearm",
            ability=self.ability.value,
            table_damage=self.damage.value(),
            wound=self.wound.currentData(),
        )
        draft = Declaration(id="", who=self._who, card=weapon.id, target=self.target.value, bonus=self.bonus.value())
        return self.declare(draft, before=[PutCard(card=weapon)])

    def _show_fields(self) -> None:
        for field in (self.target, self.ability, self.bonus, self.wound, self.area):
            field.setEnabled(self.damage.value() > 0)
