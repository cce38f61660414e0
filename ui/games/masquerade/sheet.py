"""Masquerade's own part of a fighter's sheet: abilities, weapons and ammunition."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu

from tracker.engine.edits import Equip, PutCard
from tracker.engine.names import name_order
from tracker.engine.records import MAX_STAT
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.games.masquerade.rules.commands import SetAbility, SetAmmo, SortInitiative
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.weapons import ABILITIES, UNARMED, Weapon, ability_key, ability_title
from tracker.language import _
from ui.games.masquerade.certificate import edit_certificate
from ui.model import Model
from ui.panels.sheet_part import SheetPart
from ui.widgets.basics import Spin, button, clear_layout, column, label, literal, row, tooltip
from ui.widgets.fields import list_row, menu_button, text_field


class AbilitiesAndWeapons(SheetPart):
    """The lists of abilities and weapons. They are rebuilt only on a change, so an edited number keeps the focus."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shown: object = None
        self._who = ""
        self.ratings: dict[str, Spin] = {}
        self.ammo: dict[str, Spin] = {}
        self._sums = label(role="dim", wrap=True)
        self._resort = button(_("Re-sort initiative"), lambda: model.do([SortInitiative()]))
        self._abilities, self._weapons = column(spacing=2), column(spacing=2)
        self.new_ability = text_field(hint=_("Another ability, then Enter"))
        self.new_ability.setAccessibleName(_("Another ability, then Enter"))
        self.new_ability.returnPressed.connect(self._add_ability)
        self.new_ability.flushed.connect(self._add_ability)
        add_button = menu_button(_("Add"), self._fill_menu)
        add_button.setAccessibleName(_("Add a weapon"))
        abilities = column(label(_("Abilities"), "title"), self._abilities, self.new_ability, spacing=3)
        weapons = column(row(label(_("Weapons"), "title"), None, add_button), self._weapons, spacing=3)
        self.setLayout(column(self._sums, self._resort, abilities, weapons, spacing=8))

    def refresh(self) -> None:
        state = self._model.state
        fighter = self._model.fighter
        if not (isinstance(state, State) and isinstance(fighter, Fighter)):
            return
        sheet = fighter.sheet
        weapons = [state.cards[id_] for id_ in sheet.cards]
        used = {*sheet.abilities, *(ability_key(weapon.ability, sheet.abilities) for weapon in weapons)}
        abilities = [*ABILITIES, *sorted(used - ABILITIES.keys(), key=name_order)]
        if (shown := (fighter.id, abilities, weapons)) != self._shown:
            self._shown = shown
            self._who = fighter.id
            self._build(abilities, weapons)
        sums = _("By the sheet: initiative {initiative}, soak {soak}")
        self._sums.setText(sums.format(initiative=sheet.initiative, soak=sheet.soak))
        self._resort.setVisible(state.clock.round > 0 and fighter.initiative != sheet.initiative)
        values = [(spin, sheet.abilities.get(key, 0)) for key, spin in self.ratings.items()]
        values += [(spin, fighter.ammo(state.cards[id_]) or 0) for id_, spin in self.ammo.items()]
        for spin, value in values:
            with QSignalBlocker(spin):
                spin.setValue(value)

    def _build(self, abilities: list[str], weapons: list[Weapon]) -> None:
        model = self._model
        who = self._who
        old = [*self.ratings.values(), *self.ammo.values()]
        self.ratings, self.ammo = {}, {}
        for spin in old:
            spin.blockSignals(True)
        clear_layout(self._abilities)
        clear_layout(self._weapons)
        for key in abilities:
            spin = self.ratings[key] = self._make_spin(ability_title(key), MAX_STAT)
            spin.valueChanged.connect(lambda value, key=key: model.do([SetAbility(who=who, ability=key, rating=value)]))
            self._abilities.addLayout(list_row(ability_title(key), spin))
        for weapon in weapons:
            open_editor = partial(
                edit_certificate, self.window(), model, weapon, lambda new: model.require([PutCard(card=new)])
            )
            edit = button(_("edit"), open_editor, "small")
            edit.setToolTip(tooltip(_("Changes it for everyone who holds it.")))
            drop = button("×", partial(model.do, [Equip(who=who, card=weapon.id, held=False)]), "small", _("Remove"))
            self._weapons.addLayout(list_row(weapon.title, edit, drop))
            if weapon.magazine:
                spin = self.ammo[weapon.id] = self._make_spin(f"{weapon.title}: " + _("Ammunition"), weapon.magazine)
                spin.valueChanged.connect(
                    lambda value, card=weapon.id: model.do([SetAmmo(who=who, card=card, rounds=value)])
                )
                rounds = _("rounds left, of {magazine}").format(magazine=weapon.magazine)
                self._weapons.addLayout(list_row(rounds, spin, role="dim"))

    def _make_spin(self, name: str, high: int) -> Spin:
        spin = Spin(0, high)
        spin.setAccessibleName(name)
        spin.setFixedWidth(self._model.theme.px(64))
        return spin

    def _add_ability(self) -> None:
        self.new_ability.setModified(False)
        key = ability_key(self.new_ability.text(), self.ratings)
        is_new = key and not (key in self.ratings and self.ratings[key].value())
        if not is_new or self._model.do([SetAbility(who=self._who, ability=key, rating=1)]):
            self.new_ability.clear()

    def _fill_menu(self, menu: QMenu) -> None:
        """List the weapons to give to everyone selected: a new certificate, or one already in the encounter."""
        model = self._model

        def giving(id_: str) -> list[Command]:
            return [Equip(who=who, card=id_) for who in model.selection]

        def give_new(weapon: Weapon) -> None:
            model.require([PutCard(card=weapon), *giving(weapon.id)])

        menu.addAction(_("New…"), lambda: edit_certificate(self.window(), model, None, give_new))
        held = (UNARMED.id, *model.state.fighters[self._who].sheet.cards)
        for weapon in ordered(model.state.cards):
            if not weapon.one_off and weapon.id not in held:
                menu.addAction(literal(weapon.title), partial(model.do, giving(weapon.id)))
