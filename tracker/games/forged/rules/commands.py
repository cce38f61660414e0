"""The GM's direct commands in Forged: effects, AP, consumables and awards."""

from typing import Self

from msgspec.structs import replace

from tracker.engine.dice import Dice
from tracker.engine.edits import DirectEffect
from tracker.engine.lines import Labels
from tracker.engine.records import Id, Modifier, Tally, Text, new_id
from tracker.engine.resolution import Amount, Cause
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.games.forged.rules.cards import Effect, EffectKind
from tracker.games.forged.rules.events import ApChanged, Stocked
from tracker.games.forged.rules.fighter import SLOTS
from tracker.games.forged.rules.growth_events import Awarded, RankPointsAwarded
from tracker.games.forged.rules.items import with_baggage, with_slots
from tracker.games.forged.rules.state import State
from tracker.games.forged.rules.step import Step
from tracker.language import N_, _

# The effects that the GM can deal directly.
EFFECT_NAMES: dict[EffectKind, str] = {
    "damage": N_("Damage"),
    "heal": N_("Healing"),
    "overheat": N_("Overheat"),
    "light_trauma": N_("Light trauma"),
    "heavy_trauma": N_("Heavy trauma"),
}


class Affect(DirectEffect, frozen=True, kw_only=True, tag="affect"):
    """Apply one effect to several fighters, from one roll. Damage counts as a hit; `note` goes with a heavy trauma."""

    effect: Effect
    note: Text = ""

    @property
    def amount(self) -> Dice:
        return self.effect.dice

    def with_amount(self, dice: Dice) -> Self:
        return replace(self, effect=replace(self.effect, dice=dice))

    def run(self, transaction: Transaction[State]) -> None:
        living = [fighter for fighter in self.chosen(transaction.state.fighters) if fighter.state != "dead"]
        if not living:
            raise Refused("target_dead")
        rolled, key = self.roll(transaction, self.effect.kind)
        amount = Amount(self.amount, rolled, key)
        step = Step(transaction)
        for victim in living:
            if self.effect.kind == "damage":
                step.harm(Cause(None), victim, amount, blow=self.id)
            else:
                step.affect(Cause(None), self.effect, victim, amount)
            traumas = step.changes(victim).heavy_traumas
            traumas[:] = [replace(trauma, note=self.note) for trauma in traumas]
        step.finish()

    def label(self, labels: Labels) -> str:
        return f"{_(EFFECT_NAMES.get(self.effect.kind, self.effect.kind))}: {', '.join(map(labels.name, self.targets))}"


class ChangeAp(Command, frozen=True, kw_only=True, tag="change_ap"):
    who: Id
    amount: Modifier

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        if fighter.ap + self.amount < 0:
            raise Refused("no_ap")
        transaction.put(replace(fighter, ap=fighter.ap + self.amount))
        transaction.emit(ApChanged(target=self.who, ap=(fighter.ap, fighter.ap + self.amount)))

    def label(self, labels: Labels) -> str:
        return _("{name}: AP").format(name=labels.name(self.who))


class Stock(Command, frozen=True, kw_only=True, tag="stock"):
    """Give consumables, or with a negative count take them away."""

    who: Id
    card: Id
    count: Modifier
    slot: bool = False

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        existing(transaction.state.cards.get(self.card))
        sheet = fighter.sheet
        held = sheet.slots.count(self.card) if self.slot else sheet.baggage.get(self.card, 0)
        if held + self.count < 0:
            raise Refused("no_item")
        if self.slot and len(sheet.slots) + self.count > SLOTS:
            raise Refused("too_many")
        with_items = with_slots if self.slot else with_baggage
        transaction.put(with_items(fighter, self.card, self.count))
        transaction.emit(Stocked(target=self.who, card=self.card, count=self.count, slot=self.slot))

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: {labels.name(self.card)}"


class AwardXp(Command, frozen=True, kw_only=True, tag="award_xp"):
    """F22: split experience among a side's living members, in whole points. The remainder waits for the next award."""

    side: Id
    amount: Tally

    def run(self, transaction: Transaction[State]) -> None:
        existing(transaction.state.sides.get(self.side))
        gang = transaction.state.gang(self.side)
        members = transaction.state.living(self.side)
        award = Awarded(side=self.side, amount=self.amount, carried=gang.xp_left, members=len(members))
        share, left = award.split
        for fighter in members:
            transaction.put(replace(fighter, sheet=replace(fighter.sheet, xp=fighter.sheet.xp + share)))
        transaction.put(replace(gang, xp_left=left))
        transaction.emit(award)

    def label(self, labels: Labels) -> str:
        return _("{name}: experience").format(name=labels.name(self.side))


class AwardRankPoints(Command, frozen=True, kw_only=True, tag="award_rank_points"):
    """F23: give every living member of a side the whole amount. Rank points are not split."""

    side: Id
    amount: Tally

    def run(self, transaction: Transaction[State]) -> None:
        existing(transaction.state.sides.get(self.side))
        for fighter in transaction.state.living(self.side):
            sheet = replace(fighter.sheet, rank_points=fighter.sheet.rank_points + self.amount)
            transaction.put(replace(fighter, sheet=sheet))
        transaction.emit(RankPointsAwarded(side=self.side, amount=self.amount))

    def label(self, labels: Labels) -> str:
        return _("{name}: rank points").format(name=labels.name(self.side))


def harm(targets: tuple[str, ...], dice: Dice) -> Command:
    return Affect(id=new_id(), targets=targets, effect=Effect("damage", dice))


def heal(targets: tuple[str, ...], dice: Dice) -> Command:
    return Affect(id=new_id(), targets=targets, effect=Effect("heal", dice))


COMMANDS = (Affect, ChangeAp, Stock, AwardXp, AwardRankPoints)
