"""Advances, own versions of basic cards, and rank (F19, F22, F23). These commands also work once the fight is over."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.dice import MAX_DICE
from tracker.engine.edits import put_card
from tracker.engine.lines import Labels
from tracker.engine.records import MAX_STAT, Id
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.growth_events import Advanced, CardReplaced, Promoted, Ranked
from tracker.games.forged.rules.ladder import Advance, Growth, Rank, sample_growth
from tracker.games.forged.rules.state import State
from tracker.language import _


def growth_of(state: State) -> Growth:
    """Return the encounter's growth tables, or the samples if it has none."""
    return state.growth or sample_growth()


def with_growth_tables(state: State, *commands: Command) -> list[Command]:
    """Return the commands, preceded by one that stores the sample tables if the encounter has none."""
    if state.growth:
        return list(commands)
    return [SetGrowth(growth=sample_growth()), *commands]


def advances_due(growth: Growth, fighter: Fighter) -> int:
    """Return how many advances the fighter may take: one for each threshold reached, less those taken."""
    reached = sum(fighter.sheet.xp >= threshold for threshold in growth.thresholds)
    return max(0, reached - len(fighter.sheet.advances))


def version_held(state: State, fighter: Fighter, card: str) -> Card | None:
    """Return the fighter's version of a card: the card itself, the one that replaces it, or None."""
    hand = (state.cards[id_] for id_ in fighter.sheet.cards)
    return next((held for held in hand if card in (held.id, held.replaces)), None)


def advance_refusal(state: State, growth: Growth, fighter: Fighter, advance: Advance) -> str | None:
    if advance.card.id in (*fighter.sheet.advances, *fighter.sheet.cards):
        return "advance_taken"
    if fighter.state == "dead":
        return "dead"
    if not advance.fits(fighter.sheet):
        return "other_race_or_class"
    if growth.rung(fighter.sheet.rank) < growth.rung(advance.rank):
        return "rank_too_low"
    if advance.improves and not version_held(state, fighter, advance.improves):
        return "nothing_to_improve"
    return None if advances_due(growth, fighter) else "no_advance_due"


def promotion_refusal(fighter: Fighter, rank: Rank) -> str | None:
    if fighter.state == "dead":
        return "dead"
    return "no_rank_points" if fighter.sheet.rank_points < rank.points else None


def promoted(fighter: Fighter, rank: Rank) -> Fighter:
    """F23: return the fighter at the new rank. HP and AP rise with their maximums, so wounds stay as deep."""
    old = fighter.sheet
    new = replace(
        old,
        rank=rank.id,
        max_hp=min(MAX_STAT, old.max_hp + rank.hp),
        ap=min(MAX_STAT, old.ap + rank.ap),
        extra_dice=min(MAX_DICE, old.extra_dice + rank.dice),
    )
    return replace(fighter, sheet=new, hp=fighter.hp + new.max_hp - old.max_hp, ap=fighter.ap + new.ap - old.ap)


class SetGrowth(Command, frozen=True, kw_only=True, tag="set_growth"):
    """Replace the encounter's growth tables.

    An advance whose card was edited changes for those who have taken it. Past promotions keep their numbers.
    """

    growth: Growth

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        dropped = _ids(state.growth.ladder if state.growth else ()) - _ids(self.growth.ladder)
        if any(fighter.sheet.rank in dropped for fighter in state.fighters.values()):
            raise Refused("rank_in_use")
        for advance in self.growth.advances:
            old = state.growth.advance(advance.card.id) if state.growth else None
            held = state.cards.get(advance.card.id)
            if old and held and old.card != advance.card:
                put_card(transaction, replace(advance.card, replaces=held.replaces, source=held.source))
        transaction.set(growth=self.growth)

    def label(self, labels: Labels) -> str:
        return _("Ranks and advances")


class TakeAdvance(Command, frozen=True, kw_only=True, tag="take_advance"):
    """F22: give a fighter an advance's card, in place of the card that it improves, if any."""

    who: Id
    advance: Id

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        fighter = existing(state.fighters.get(self.who))
        growth = existing(state.growth)
        advance = existing(growth.advance(self.advance))
        reason = advance_refusal(state, growth, fighter, advance)
        if reason == "advance_taken":
            raise Refused(reason)
        transaction.object_to(reason, self.who)
        old = version_held(state, fighter, advance.improves) if advance.improves else None
        card = state.cards.get(self.advance) or replace(advance.card, source="advance")
        fighter = replace(fighter, sheet=replace(fighter.sheet, advances=(*fighter.sheet.advances, card.id)))
        if old:
            card = replace(card, replaces=old.id if old.basic else old.replaces)
        _put_in_hand(transaction, fighter, card, old)
        transaction.emit(Advanced(target=self.who, card=card.id, old=old.id if old else ""))

    def label(self, labels: Labels) -> str:
        return _("{name}: advance").format(name=labels.name(self.who))


class ReplaceCard(Command, frozen=True, kw_only=True, tag="replace_card"):
    """F19: give one fighter its own version of the basic card that `card.replaces`, or the basic card back."""

    who: Id
    card: Card

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        old = version_held(transaction.state, fighter, self.card.replaces or self.card.id)
        if old != self.card:
            _put_in_hand(transaction, fighter, self.card, old)
            transaction.emit(CardReplaced(target=self.who, card=self.card.id, old=old.id if old else ""))

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: {self.card.title}"


class Promote(Command, frozen=True, kw_only=True, tag="promote"):
    """Promote a fighter one rung, to `rank`. Rank points are a running total, and are not spent."""

    who: Id
    rank: Id

    def run(self, transaction: Transaction[State]) -> None:
        before = existing(transaction.state.fighters.get(self.who))
        growth = existing(transaction.state.growth)
        rank = growth.above(before.sheet.rank)
        if rank is None or rank.id != self.rank:
            raise Refused("not_next_rank")
        transaction.object_to(promotion_refusal(before, rank), self.who)
        after = promoted(before, rank)
        transaction.put(after)
        transaction.emit(
            Promoted(
                target=self.who,
                rank=rank.name,
                max_hp=(before.max_hp, after.max_hp),
                ap=(before.sheet.ap, after.sheet.ap),
                dice=(before.sheet.extra_dice, after.sheet.extra_dice),
                mind=rank.id == growth.mind,
            )
        )

    def label(self, labels: Labels) -> str:
        return _("{name}: promotion").format(name=labels.name(self.who))


class SetRank(Command, frozen=True, kw_only=True, tag="set_rank"):
    """Set a fighter's rank without adding its bonuses, for a sheet whose numbers already include them."""

    who: Id
    rank: Id

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        growth = existing(transaction.state.growth)
        rank = existing(next((rank for rank in growth.ladder if rank.id == self.rank), None))
        if rank != growth.rank(fighter.sheet.rank):
            transaction.put(replace(fighter, sheet=replace(fighter.sheet, rank=rank.id)))
            transaction.emit(Ranked(target=self.who, rank=rank.name))

    def label(self, labels: Labels) -> str:
        return _("{name}: rank").format(name=labels.name(self.who))


def _ids(ranks: Sequence[Rank]) -> set[str]:
    return {rank.id for rank in ranks}


def _put_in_hand(transaction: Transaction[State], fighter: Fighter, card: Card, old: Card | None) -> None:
    """Put a card in the fighter's hand, in the place of `old` if there is one."""
    cards = [card.id if old and other == old.id else other for other in fighter.sheet.cards]
    hand = tuple(dict.fromkeys((*cards, card.id)))  # in order, without duplicates
    transaction.put(replace(fighter, sheet=replace(fighter.sheet, cards=hand)))
    put_card(transaction, card)


COMMANDS = (SetGrowth, TakeAdvance, ReplaceCard, Promote, SetRank)
