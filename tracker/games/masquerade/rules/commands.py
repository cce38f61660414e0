"""The GM's direct commands in Masquerade: damage and healing, extra actions, the order, and the damage table."""

from typing import Self

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import DirectEffect
from tracker.engine.lines import Labels
from tracker.engine.records import Id, Name, Stat, new_id
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.errors import InputError
from tracker.games.masquerade.rules.conditions import initiative_now, soak_now
from tracker.games.masquerade.rules.events import AbilityChanged, ActionGranted, AmmoChanged, Hurt, Mended, Resorted
from tracker.games.masquerade.rules.health import lightest_healed, settle
from tracker.games.masquerade.rules.state import WOUND_KINDS, State
from tracker.games.masquerade.rules.step import Step
from tracker.games.masquerade.rules.turns import follow_initiative
from tracker.games.masquerade.rules.weapons import TableRow, WoundKind, ability_key, ability_title
from tracker.language import _


class Direct(DirectEffect, frozen=True, kw_only=True):
    """The base of the commands that deal or heal an amount given as dice."""

    dice: Dice

    @property
    def amount(self) -> Dice:
        return self.dice

    def with_amount(self, dice: Dice) -> Self:
        return replace(self, dice=dice)


class Wound(Direct, frozen=True, kw_only=True, tag="wound"):
    """M11: deal wounds from sun, fire, current or anything else, with or without soak."""

    wound: WoundKind = "medium"
    source: Name = ""
    soaked: bool = False

    def run(self, transaction: Transaction[State]) -> None:
        step = Step(transaction, self.id)
        rolled, key = self.roll(transaction, "direct")
        for victim in self.chosen(step.fighters):
            soak = soak_now(step.start, victim) if self.soaked else 0
            hurt = Hurt(
                target=victim.id,
                wound=self.wound,
                source=self.source,
                dice=self.dice,
                rolled=rolled,
                key=key,
                soak=soak,
            )
            transaction.emit(hurt)
            transaction.put(replace(victim, wounds=victim.wounds.plus(self.wound, hurt.damage)))
        step.finish()

    def label(self, labels: Labels) -> str:
        return f"{_('Damage')}: {', '.join(map(labels.name, self.targets))}"


class Mend(Direct, frozen=True, kw_only=True, tag="mend"):
    """Heal wounds at no cost. With no kind named, the lightest wounds go first."""

    wound: WoundKind | None = None

    def run(self, transaction: Transaction[State]) -> None:
        before = transaction.state.fighters
        rolled, _key = self.roll(transaction, "direct")
        levels = self.dice.amount(rolled.total if rolled else 0)
        for fighter in self.chosen(before):
            wounds = fighter.wounds.plus(self.wound, -levels) if self.wound else lightest_healed(fighter.wounds, levels)
            transaction.put(replace(fighter, wounds=wounds))
            for kind in WOUND_KINDS:
                if healed := fighter.wounds.of(kind) - wounds.of(kind):
                    transaction.emit(Mended(target=fighter.id, wound=kind, levels=healed))
        settle(transaction, before, self.id)

    def label(self, labels: Labels) -> str:
        return f"{_('Healing')}: {', '.join(map(labels.name, self.targets))}"


class GrantAction(Command, frozen=True, kw_only=True, tag="grant_action"):
    """Give a fighter an extra action this round. If its slot has passed, the slot comes again at once."""

    who: Id

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        if transaction.state.clock.ended:
            raise Refused("fight_over")
        if not transaction.state.clock.round:
            raise Refused("not_started")
        transaction.put(replace(fighter, actions=fighter.actions + 1))
        transaction.emit(ActionGranted(target=self.who))

    def label(self, labels: Labels) -> str:
        return _("{name}: extra action").format(name=labels.name(self.who))


class SortInitiative(Command, frozen=True, kw_only=True, tag="resort"):
    """M1: re-sort initiative by the present ratings. Those who have acted this round do not act again."""

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        transaction.put(
            *(replace(fighter, initiative=initiative_now(state, fighter)) for fighter in state.fighters.values())
        )
        follow_initiative(transaction)
        transaction.emit(Resorted())

    def label(self, labels: Labels) -> str:
        return _("Re-sort initiative")


class SetAbility(Command, frozen=True, kw_only=True, tag="set_ability"):
    """Set a fighter's rating in an ability. A rating of 0 takes it off the sheet."""

    who: Id
    ability: Name
    rating: Stat

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        key = ability_key(self.ability, fighter.sheet.abilities)
        if not key:
            raise InputError(_("An ability needs a name."))
        before = fighter.sheet.abilities.get(key, 0)
        if before == self.rating:
            return
        abilities = {**fighter.sheet.abilities, key: self.rating}
        sheet = replace(fighter.sheet, abilities={name: rating for name, rating in abilities.items() if rating})
        transaction.put(replace(fighter, sheet=sheet))
        transaction.emit(AbilityChanged(target=self.who, ability=key, before=before, after=self.rating))

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: {ability_title(ability_key(self.ability))}"


class SetAmmo(Command, frozen=True, kw_only=True, tag="set_ammo"):
    """Set how many rounds are in a magazine, up to what its certificate allows."""

    who: Id
    card: Id
    rounds: Stat

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        weapon = existing(transaction.state.cards.get(self.card))
        magazine = existing(weapon.magazine)
        before = existing(fighter.ammo(weapon))
        after = min(magazine, self.rounds)
        if after != before:
            transaction.put(replace(fighter, fired={**fighter.fired, self.card: magazine - after}))
            transaction.emit(AmmoChanged(target=self.who, card=self.card, before=before, after=after))

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: " + _("Ammunition")


class SetTableRow(Command, frozen=True, kw_only=True, tag="set_table_row"):
    """Add, change or remove a line of the damage table. Certificates already written keep their numbers."""

    row: TableRow
    present: bool = True

    def run(self, transaction: Transaction[State]) -> None:
        if self.present:
            transaction.enter(self.row)
        else:
            transaction.drop(existing(transaction.state.damage_table.get(self.row.id)))

    def label(self, labels: Labels) -> str:
        return _("Damage table")


def harm(targets: tuple[str, ...], dice: Dice, wound: WoundKind = "medium") -> Command:
    return Wound(id=new_id(), targets=targets, dice=dice, wound=wound)


def heal(targets: tuple[str, ...], dice: Dice) -> Command:
    return Mend(id=new_id(), targets=targets, dice=dice)


COMMANDS = (Wound, Mend, GrantAction, SortInitiative, SetAbility, SetAmmo, SetTableRow)
