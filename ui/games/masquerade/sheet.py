"""Masquerade's own part of a fighter's sheet: abilities, weapons, ammunition and powers."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from tracker.engine.edits import Equip, PutCard
from tracker.engine.names import name_order
from tracker.engine.records import MAX_STAT, new_id
from tracker.engine.state import ordered
from tracker.engine.transaction import Command
from tracker.games.masquerade.learning import learning, raised_by
from tracker.games.masquerade.rules.certificates import holder_of
from tracker.games.masquerade.rules.commands import SetAbility, SetAmmo, SortInitiative
from tracker.games.masquerade.rules.conditions import force_of, initiative_now, soak_now
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.weapons import ABILITIES, UNARMED, Power, Weapon, ability_key, ability_title
from tracker.games.masquerade.views.bars import changed_ratings
from tracker.games.masquerade.views.hand import usable_cards
from tracker.language import _
from ui.forms.game_widgets import widgets_of
from ui.games.masquerade.handing import CertificateHandle
from ui.model import Model
from ui.panels.sheet_part import SheetPart
from ui.widgets.basics import Spin, button, column, label, literal, row, tooltip
from ui.widgets.fields import Lines, list_row, menu_button, text_field


def edit_sheets(model: Model, edits: Sequence[Command]) -> bool:
    """Make the edits. A discipline that rises brings its powers in the same step, and the GM is told (M19)."""
    state = model.state
    assert isinstance(state, State)
    raised = [rise for edit in edits if (rise := raised_by(state, edit))]
    if not raised:
        return model.do(edits)
    from tracker.importing.known_cards import known_cards
    from tracker.library.samples import stocked_library

    gifts, names = learning(state, raised, known_cards(model.rules, stocked_library(model.rules)))
    done = model.do([*edits, *gifts])
    if done and names:
        model.notify(_("The discipline brings these powers: {names}.").format(names=", ".join(names)))
    return done


class AbilitiesAndWeapons(SheetPart):
    """The lists of abilities, weapons and powers. Only a change rebuilds them, so an edited number keeps the focus."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._shown: object = None
        self._who = ""
        self.ratings: dict[str, Spin] = {}
        self.ammo: dict[str, Spin] = {}
        self._sums = label(role="dim", wrap=True)
        self._now = label(role="warn", wrap=True)
        self._resort = button(_("Re-sort initiative"), lambda: model.do([SortInitiative()]))
        self._other_abilities, self._weapons, self._powers = Lines(spacing=2), Lines(spacing=2), Lines(spacing=2)
        rated = column(*map(self._ability_row, ABILITIES), self._other_abilities, spacing=2)
        self.new_ability = text_field(hint=_("Another ability, then Enter"))
        self.new_ability.setAccessibleName(_("Another ability, then Enter"))
        self.new_ability.returnPressed.connect(self._add_ability)
        self.new_ability.flushed.connect(self._add_ability)
        add_weapon = menu_button(_("Add"), partial(self._fill_menu, powers=False))
        add_weapon.setAccessibleName(_("Add a weapon"))
        add_power = menu_button(_("Add"), partial(self._fill_menu, powers=True))
        add_power.setAccessibleName(_("Add a power"))
        abilities = column(label(_("Abilities"), "title"), rated, self.new_ability, spacing=3)
        weapons = column(row(label(_("Weapons"), "title"), None, add_weapon), self._weapons, spacing=3)
        powers = column(row(label(_("Powers"), "title"), None, add_power), self._powers, spacing=3)
        self.setLayout(column(self._sums, self._now, self._resort, abilities, weapons, powers, spacing=8))

    def refresh(self) -> None:
        state = self._model.state
        fighter = self._model.fighter
        if not (isinstance(state, State) and isinstance(fighter, Fighter)):
            return
        sheet = fighter.sheet
        cards = usable_cards(state, fighter)
        granted = force_of(state).granted(fighter)
        needed = (ability_key(card.ability, sheet.abilities) for card in cards if card.is_weapon)
        others = sorted({*sheet.abilities, *needed} - ABILITIES.keys(), key=name_order)
        self._who = fighter.id
        if [*ABILITIES, *others] != list(self.ratings):
            self._list_other_abilities(others)
        if (shown := (fighter.id, cards, granted)) != self._shown:
            self._shown = shown
            self._list_cards(cards, granted)
        sums = _("By the sheet: initiative {initiative}, soak {soak}")
        self._sums.setText(sums.format(initiative=sheet.initiative, soak=sheet.soak))
        self._now.setText(_present_values(state, fighter))
        self._now.setVisible(bool(self._now.text()))
        self._resort.setVisible(state.clock.round > 0 and fighter.initiative != initiative_now(state, fighter))
        values = [(spin, sheet.abilities.get(key, 0)) for key, spin in self.ratings.items()]
        values += [(spin, fighter.ammo(state.cards[id_]) or 0) for id_, spin in self.ammo.items()]
        for spin, value in values:
            with QSignalBlocker(spin):
                spin.setValue(value)

    def _list_other_abilities(self, keys: list[str]) -> None:
        _forget(self.ratings, self.ratings.keys() - ABILITIES.keys())
        with self._other_abilities.refilled() as lines:
            for key in keys:
                lines.addLayout(self._ability_row(key))

    def _ability_row(self, key: str) -> QLayout:
        spin = self.ratings[key] = self._make_spin(ability_title(key), MAX_STAT)
        spin.valueChanged.connect(partial(self._rate, key))
        return list_row(ability_title(key), spin)

    def _rate(self, key: str, rating: int) -> None:
        edit_sheets(self._model, [SetAbility(who=self._who, ability=key, rating=rating)])

    def _list_cards(self, cards: list[Weapon], granted: list[str]) -> None:
        _forget(self.ammo, set(self.ammo))
        with self._weapons.refilled() as weapons, self._powers.refilled() as powers:
            for card in cards:
                (weapons if card.is_weapon else powers).addLayout(self._card_row(card, card.id in granted))
                if card.is_weapon and card.magazine:
                    weapons.addLayout(self._ammo_row(card, card.magazine))

    def _card_row(self, card: Weapon, granted: bool) -> QLayout:
        model = self._model
        edit = button(_("edit"), partial(self._edit, card, lambda new: model.require([PutCard(card=new)])), "small")
        edit.setToolTip(tooltip("" if card.unique else _("Changes it for everyone who holds it.")))
        if granted:
            return list_row(_("{card} (granted)").format(card=card.title), edit)
        take_away = partial(model.do, [Equip(who=self._who, card=card.id, held=False)])
        drop = button("×", take_away, "small", _("Remove {name}").format(name=card.title))
        return self._certificate_row(card, edit, drop) if card.unique else list_row(card.title, edit, drop)

    def _ammo_row(self, card: Weapon, magazine: int) -> QLayout:
        who = self._who
        spin = self.ammo[card.id] = self._make_spin(f"{card.title}: " + _("Ammunition"), magazine)
        spin.valueChanged.connect(lambda value: self._model.do([SetAmmo(who=who, card=card.id, rounds=value)]))
        return list_row(_("rounds left, of {magazine}").format(magazine=magazine), spin, role="dim")

    def _certificate_row(self, card: Weapon, *controls: QWidget) -> QLayout:
        line = row(CertificateHandle(self._model, self._who, card), *controls, spacing=0)
        line.setStretch(0, 1)
        return line

    def _edit(self, card: Weapon | None, done: Callable[[Weapon], object]) -> None:
        edit_card = widgets_of(self._model.rules).edit_card
        assert edit_card
        edit_card(self.window(), self._model, card, done)

    def _make_spin(self, name: str, high: int) -> Spin:
        spin = Spin(0, high)
        spin.setAccessibleName(name)
        spin.setFixedWidth(self._model.theme.px(64))
        return spin

    def _add_ability(self) -> None:
        self.new_ability.setModified(False)
        key = ability_key(self.new_ability.text(), self.ratings)
        is_new = key and not (key in self.ratings and self.ratings[key].value())
        if not is_new or edit_sheets(self._model, [SetAbility(who=self._who, ability=key, rating=1)]):
            self.new_ability.clear()

    def _fill_menu(self, menu: QMenu, powers: bool) -> None:
        """List the weapons or the powers to give to everyone selected: a new one, or one already in the encounter."""
        model = self._model
        state = model.state
        assert isinstance(state, State)

        def giving(card: Weapon) -> list[Command]:
            return [Equip(who=who, card=card.id) for who in ([self._who] if card.unique else model.selection)]

        def give_new(card: Weapon) -> None:
            model.require([PutCard(card=card), *giving(card)])

        blank = Weapon(id=new_id(), name="", power=Power()) if powers else None
        menu.addAction(_("New…"), partial(self._edit, blank, give_new))
        held = (UNARMED.id, *state.fighters[self._who].sheet.cards)
        for card in ordered(state.cards):
            if (card.power if powers else card.is_weapon) and not (card.one_off or card.spent or card.id in held):
                holder = holder_of(state, card.id) if card.unique else None
                title = _("{card}, from {name}").format(card=card.title, name=holder.name) if holder else card.title
                menu.addAction(literal(title), partial(model.do, giving(card)))


def _forget(spins: dict[str, Spin], keys: set[str]) -> None:
    """Forget fields that are about to go. They would report a number as they lose the focus."""
    for key in keys:
        spins.pop(key).blockSignals(True)


def _present_values(state: State, fighter: Fighter) -> str:
    """Return the ratings that conditions change, and the sums that follow from them. Empty if they change none."""
    changed = ", ".join(f"{name} {now}" for name, _base, now in changed_ratings(state, fighter))
    if not changed:
        return ""
    text = _("With conditions: {ratings}; initiative {initiative}, soak {soak}")
    return text.format(ratings=changed, initiative=initiative_now(state, fighter), soak=soak_now(state, fighter))
