"""The editor of a weapon's certificate, and the one way in to all of Masquerade's editors."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.state import ordered
from tracker.engine.views import Offer
from tracker.errors import InputError
from tracker.games.masquerade.rules.state import State
from tracker.games.masquerade.rules.terms import WEAPON_KINDS
from tracker.games.masquerade.rules.weapons import (
    ABILITIES,
    MODIFIERS,
    SAMPLE_TABLE,
    Weapon,
    ability_key,
    ability_title,
)
from tracker.games.masquerade.views.hand import face
from tracker.language import _
from ui.forms.cards.clauses import Clause
from ui.forms.cards.editor import ClauseEditor
from ui.forms.game_widgets import CardHome
from ui.games.masquerade.card_clauses import weapon_clauses
from ui.games.masquerade.damage_table import DamageTable
from ui.games.masquerade.forms import wound_names
from ui.games.masquerade.power_editor import MasqueradeConditionEditor, PowerEditor
from ui.model import Model
from ui.widgets.basics import Combo, Spin, button, label
from ui.widgets.fields import text_field

_USUAL_ABILITY = {"melee": "melee", "thrown": "throwing", "firearm": "firearms", "explosive": "throwing"}


def edit_certificate(
    parent: QWidget, model: Model, weapon: Weapon | None, done: Callable[[Weapon], object], home: CardHome | None = None
) -> ClauseEditor[Weapon]:
    """Open the editor that suits a weapon, a power or a condition, or with None one on a new weapon."""
    weapon = weapon or Weapon(id=new_id(), name="", kind="melee", ability="melee")
    kind = MasqueradeConditionEditor if weapon.condition else PowerEditor if weapon.power else CertificateEditor
    editor = kind(parent, model, weapon, done, home)
    editor.open()
    return editor


class CertificateEditor(ClauseEditor[Weapon]):
    def __init__(
        self, parent: QWidget, model: Model, card: Weapon, done: Callable[[Weapon], object], home: CardHome | None
    ) -> None:
        self._is_in_a_fight = home is None or card.unique
        super().__init__(parent, model, card, done, home)
        self.kind.activated.connect(self._suggest_ability)
        self.table_row.activated.connect(self._take_from_table)
        self.table_damage.valueChanged.connect(self._leave_table)
        model.changed.connect(self._offer_table)
        self._offer_table()

    def title(self) -> str:
        return _("Certificate")

    def vocabulary(self) -> Sequence[Clause]:
        return weapon_clauses(self.definitions)

    def add_fields(self) -> None:
        weapon = self.old
        fields = self.fields
        kinds = {kind: _(name) for kind, name in WEAPON_KINDS.items()}
        abilities = {key: ability_title(key) for key in (*ABILITIES, weapon.ability)}
        wounds = wound_names() | {"claws": _("claws or teeth: by the creatures")}
        self.number = text_field(weapon.number, hint=_("none: many can hold it"), length=20)
        if self._is_in_a_fight and not (weapon.basic or weapon.one_off):
            fields.add(_("Certificate number"), self.number)
        self.kind = fields.add(_("Weapon"), Combo(kinds, weapon.kind))
        self.ability = fields.add(_("Ability"), Combo(abilities, weapon.ability))
        self.modifier = fields.add(_("Modifier"), Spin(-MAX_STAT, MAX_STAT, weapon.modifier))
        self.allowed = label(role="dim")
        fields.addRow("", self.allowed)
        self.table_row = fields.add(_("From the table"), Combo({}))
        self.table_damage = fields.add(_("Table damage"), Spin(0, MAX_STAT, weapon.table_damage))
        self.wound = fields.add(_("Wounds"), Combo(wounds, weapon.wound))
        self.magazine = fields.add(_("Magazine"), Spin(0, MAX_STAT, weapon.magazine or 0))
        self.automatic = fields.add("", QCheckBox(_("Fires bursts")))
        self.ability.setEditable(True)
        self.magazine.setSpecialValueText(_("not counted"))
        self.automatic.setChecked(weapon.automatic)
        table = button(_("Damage table…"), lambda: DamageTable(self, self.model).open())
        table.setEnabled(isinstance(self.model.state, State))
        self.beside.addWidget(table)

    def field_values(self) -> dict[str, Any]:
        old = self.old
        ability = self.ability.currentText()
        has_table = self.table_damage.isEnabled() or self.kind.value == old.kind
        return {
            "number": " ".join(self.number.text().split()).lstrip("№# "),
            "kind": self.kind.value,
            "ability": old.ability if ability == ability_title(old.ability) else ability_key(ability),
            "modifier": self.modifier.value(),
            "table_damage": self.table_damage.value() if has_table else 0,
            "wound": self.wound.value,
            "magazine": self.magazine.value() or None,
            "automatic": self.automatic.isEnabled() and self.automatic.isChecked(),
        }

    def follow_fields(self) -> None:
        kind = self.kind.currentData()
        allowed = MODIFIERS[kind]
        if not self.old.one_off:
            self.modifier.setRange(allowed[0], allowed[-1])
        self.allowed.setText(_("This kind allows {low} to {high}.").format(low=allowed[0], high=allowed[-1]))
        for field in (self.table_row, self.table_damage):
            field.setEnabled(kind in ("firearm", "explosive"))
        self.automatic.setEnabled(kind == "firearm" or (kind == self.old.kind and self.old.automatic))

    def checked(self, card: Weapon) -> Weapon:
        card.__post_init__()
        if not card.ability:
            raise InputError(_("Fill in: {field}").format(field=_("Ability")))
        return card

    def look(self, card: Weapon) -> Offer:
        return face(card)

    def _suggest_ability(self) -> None:
        if ability_key(self.ability.currentText()) in _USUAL_ABILITY.values():
            self.ability.setCurrentIndex(self.ability.findData(_USUAL_ABILITY[self.kind.value]))

    def _offer_table(self) -> None:
        state = self.model.state
        self._rows = state.damage_table if isinstance(state, State) else SAMPLE_TABLE
        rows = {entry.id: f"{entry.title}: {entry.damage}" for entry in ordered(self._rows)}
        self.table_row.offer({"": "—"} | rows, self.table_row.value)
        self._take_from_table()

    def _take_from_table(self) -> None:
        if chosen := self._rows.get(self.table_row.value):
            self.table_damage.setValue(chosen.damage)

    def _leave_table(self, damage: int) -> None:
        chosen = self._rows.get(self.table_row.value)
        if chosen and chosen.damage != damage:
            self.table_row.setCurrentIndex(0)
