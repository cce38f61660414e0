"""The form for a weapon's certificate, beside the card as it will look."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.state import ordered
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
from tracker.language import _, pgettext
from ui.games.masquerade.damage_table import DamageTable
from ui.games.masquerade.forms import wound_names
from ui.model import Model
from ui.widgets.basics import Combo, Spin, button, column, label, row
from ui.widgets.card_face import CardFace
from ui.widgets.dialogs import Dialog
from ui.widgets.fields import Fields, LongText, required, text_field

_USUAL_ABILITY = {"melee": "melee", "thrown": "throwing", "firearm": "firearms", "explosive": "throwing"}


def edit_certificate(
    parent: QWidget, model: Model, weapon: Weapon | None, done: Callable[[Weapon], object]
) -> "CertificateEditor":
    """Open the editor on `weapon`, or on a new one if it is None. `done` receives the result."""
    weapon = weapon or Weapon(id=new_id(), name="", kind="melee", ability="melee")
    editor = CertificateEditor(parent, model, weapon, done)
    editor.open()
    return editor


class CertificateEditor(Dialog):
    def __init__(self, parent: QWidget, model: Model, weapon: Weapon, done: Callable[[Weapon], object]) -> None:
        self._model = model
        self._weapon = weapon
        fields = Fields()
        kinds = {kind: _(name) for kind, name in WEAPON_KINDS.items()}
        abilities = {key: ability_title(key) for key in (*ABILITIES, weapon.ability)}
        wounds = wound_names() | {"claws": _("claws or teeth: by the creatures")}
        self.name = fields.add(pgettext("thing", "Name"), text_field(weapon.title))
        self.kind = fields.add(_("Weapon"), Combo(kinds, weapon.kind))
        self.ability = fields.add(_("Ability"), Combo(abilities, weapon.ability))
        self.modifier = fields.add(_("Modifier"), Spin(0, MAX_STAT, weapon.modifier))
        self.allowed = label(role="dim")
        fields.addRow("", self.allowed)
        self.table_row = fields.add(_("From the table"), Combo({}))
        self.table_damage = fields.add(_("Table damage"), Spin(0, MAX_STAT, weapon.table_damage))
        self.wound = fields.add(_("Wounds"), Combo(wounds, weapon.wound))
        self.magazine = fields.add(_("Magazine"), Spin(0, MAX_STAT, weapon.magazine or 0))
        self.automatic = fields.add("", QCheckBox(_("Fires bursts")))
        self.text = fields.add("", LongText(weapon.text, _("Notes")))
        self.ability.setEditable(True)
        self.magazine.setSpecialValueText(_("not counted"))
        self.automatic.setChecked(weapon.automatic)
        self.text.setFixedHeight(model.theme.px(56))
        self.face = CardFace(model.theme)
        table = button(_("Damage table…"), lambda: DamageTable(self, model).open())
        table.setEnabled(isinstance(model.state, State))
        form = column(fields, None)
        form.addStrut(model.theme.px(380))
        body = row(form, column(self.face, table, None), spacing=14)
        super().__init__(parent, _("Certificate"), body, lambda: done(self.weapon()))

        self.kind.activated.connect(self._suggest_ability)
        self.table_row.activated.connect(self._take_from_table)
        self.table_damage.valueChanged.connect(self._leave_table)
        model.changed.connect(self._offer_table)
        for signal in (
            *(spin.valueChanged for spin in (self.modifier, self.table_damage, self.magazine)),
            *(combo.currentTextChanged for combo in (self.kind, self.ability, self.wound)),
            self.name.textChanged,
        ):
            signal.connect(self._refresh)
        self._offer_table()
        self._refresh()
        self.name.setFocus()

    def weapon(self) -> Weapon:
        weapon = self._draft(required(self.name))
        if not weapon.ability:
            raise InputError(_("Fill in: {field}").format(field=_("Ability")))
        return weapon

    def _draft(self, name: str) -> Weapon:
        old = self._weapon
        return replace(
            old,
            name=old.name if name == old.title else name,
            basic=old.basic and name == old.title,
            text=self.text.toPlainText().strip(),
            kind=self.kind.currentData(),
            ability=ability_key(self.ability.currentText()),
            modifier=self.modifier.value(),
            table_damage=self.table_damage.value() if self.table_damage.isEnabled() else 0,
            wound=self.wound.currentData(),
            magazine=self.magazine.value() or None,
            automatic=self.automatic.isEnabled() and self.automatic.isChecked(),
        )

    def _suggest_ability(self) -> None:
        if ability_key(self.ability.currentText()) in _USUAL_ABILITY.values():
            self.ability.setCurrentIndex(self.ability.findData(_USUAL_ABILITY[self.kind.value]))

    def _offer_table(self) -> None:
        state = self._model.state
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

    def _refresh(self) -> None:
        kind = self.kind.currentData()
        allowed = MODIFIERS[kind]
        self.modifier.setRange(allowed[0], allowed[-1])
        self.allowed.setText(_("This kind allows {low} to {high}.").format(low=allowed[0], high=allowed[-1]))
        for field in (self.table_row, self.table_damage):
            field.setEnabled(kind in ("firearm", "explosive"))
        self.automatic.setEnabled(kind == "firearm" or (kind == self._weapon.kind and self._weapon.automatic))
        self.face.show_offer(face(self._draft(self.name.text() or "…")))
