"""M20: a numbered certificate is one object, which changes hands with its ammunition."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.events import Equipped
from tracker.engine.lines import Labels
from tracker.engine.names import caseless
from tracker.engine.records import Id
from tracker.engine.transaction import Command, Refused, Transaction, existing
from tracker.games.masquerade.rules.certificate_events import HandedOver, Looted, Spent
from tracker.games.masquerade.rules.health import is_dead
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.games.masquerade.rules.weapons import Weapon
from tracker.language import _


def holder_of(state: State, card: str) -> Fighter | None:
    return next((fighter for fighter in state.fighters.values() if card in fighter.sheet.cards), None)


def certificates_of(state: State, fighter: Fighter) -> list[Weapon]:
    return [card for id_ in fighter.sheet.cards if (card := state.cards.get(id_)) and card.unique]


def numbered(state: State, number: str) -> Weapon | None:
    """Return the certificate that has this number, spent or not."""
    key = caseless(number)
    return next((card for card in state.cards.values() if card.unique and caseless(card.number) == key), None)


def card_refusal(state: State, card: Weapon) -> str | None:
    """Return why a card cannot have its number, or None."""
    if not card.unique:
        return None
    if (other := numbered(state, card.number)) and other.id != card.id:
        return "number_taken"
    holders = sum(card.id in fighter.sheet.cards for fighter in state.fighters.values())
    return "many_holders" if holders > 1 else None


def without_taken(state: State, newcomer: Fighter) -> Fighter:
    """Return a joining fighter without the certificates that are spent, or that another holds."""
    for card in certificates_of(state, newcomer):
        holder = holder_of(state, card.id)
        if card.spent or (holder and holder.id != newcomer.id):
            newcomer = without_weapon(newcomer, card.id)
    return newcomer


def give(transaction: Transaction[State], receiver: Fighter, card: Weapon) -> None:
    """Give a certificate to a fighter. If another holds it, it is handed over, or looted from one who has fallen."""
    if card.spent:
        transaction.object_to("spent", receiver.id)
        transaction.put(replace(card, spent=False))
    giver = holder_of(transaction.state, card.id)
    if giver and giver.id == receiver.id:
        return
    # One that was put down has the rounds that its last holder left in it.
    fired = (giver or _last_user(transaction.state, card) or receiver).fired.get(card.id, 0)
    _take_away(transaction, card)
    receiver = with_weapon(transaction.state.cards, transaction.state.fighters[receiver.id], card.id, fired)
    transaction.put(receiver)
    ammo = receiver.ammo(card)
    if giver is None:
        transaction.emit(Equipped(target=receiver.id, card=card.id, change="gains"))
    elif giver.health:
        transaction.emit(Equipped(target=giver.id, card=card.id, change="loses"))
        transaction.emit(HandedOver(actor=giver.id, target=receiver.id, card=card.id, ammo=ammo))
    else:
        transaction.emit(Looted(actor=receiver.id, target=giver.id, card=card.id, ammo=ammo))


def spend_if_thrown(transaction: Transaction[State], thrower: Fighter, card: Weapon) -> None:
    """Spend a numbered grenade that has just been thrown, or a bundle of them with its last one."""
    if card.is_expendable and not thrower.ammo(card):
        _take_away(transaction, card)
        transaction.put(replace(card, spent=True))
        transaction.emit(Spent(target=thrower.id, card=card.id))


class HandOver(Command, frozen=True, kw_only=True, tag="hand_over"):
    """Pass a certificate from its holder `who` to another fighter, during the fight or after it. It takes no action."""

    who: Id
    card: Id
    to: Id

    def run(self, transaction: Transaction[State]) -> None:
        state = transaction.state
        giver = existing(state.fighters.get(self.who))
        receiver = existing(state.fighters.get(self.to))
        card = existing(state.cards.get(self.card))
        if card not in certificates_of(state, giver):
            raise Refused("not_granted")
        if is_dead(receiver, state.options):
            transaction.object_to("dead_receiver", receiver.id)
        give(transaction, receiver, card)

    def label(self, labels: Labels) -> str:
        return _("{card} to {name}").format(card=labels.name(self.card), name=labels.name(self.to))


class Issue(Command, frozen=True, kw_only=True, tag="issue_certificate"):
    """Give a fighter a certificate in the place of its unnumbered weapon of that name, whose ammunition it takes."""

    who: Id
    card: Id

    def run(self, transaction: Transaction[State]) -> None:
        fighter = existing(transaction.state.fighters.get(self.who))
        card = existing(transaction.state.cards.get(self.card))
        if not card.unique:
            raise Refused("gone")  # a corrected past has taken its number away
        plain = plain_namesake(transaction.state.cards, fighter, card)
        is_new = not holder_of(transaction.state, card.id)
        give(transaction, fighter, card)
        if plain is None:
            return
        fighter = transaction.state.fighters[self.who]
        fired = (fighter.fired.get(plain.id, 0) if is_new else 0) or fighter.fired.get(card.id, 0)
        transaction.put(with_weapon(transaction.state.cards, without_weapon(fighter, plain.id), card.id, fired))
        for declaration in transaction.state.declarations.values():
            if (declaration.who, declaration.card) == (self.who, plain.id) and not declaration.done:
                transaction.put(replace(declaration, card=card.id))

    def label(self, labels: Labels) -> str:
        return f"{labels.name(self.who)}: {labels.name(self.card)}"


def plain_namesake(cards: Mapping[str, Weapon], fighter: Fighter, certificate: Weapon) -> Weapon | None:
    """Return the fighter's unnumbered weapon that has the certificate's name."""
    weapons = (card for id_ in fighter.sheet.cards if (card := cards[id_]).is_weapon and not card.unique)
    return next((card for card in weapons if caseless(card.name) == caseless(certificate.name)), None)


def _last_user(state: State, card: Weapon) -> Fighter | None:
    return next((fighter for fighter in state.fighters.values() if card.id in fighter.fired), None)


def _take_away(transaction: Transaction[State], card: Weapon) -> None:
    for fighter in transaction.state.fighters.values():
        if card.id in fighter.sheet.cards or card.id in fighter.fired:
            transaction.put(without_weapon(fighter, card.id))


def without_weapon(fighter: Fighter, card: str) -> Fighter:
    sheet = replace(fighter.sheet, cards=tuple(id_ for id_ in fighter.sheet.cards if id_ != card))
    return replace(fighter, sheet=sheet, fired={id_: count for id_, count in fighter.fired.items() if id_ != card})


def with_weapon(cards: Mapping[str, Weapon], fighter: Fighter, card: str, fired: int = 0) -> Fighter:
    """Return the fighter with a weapon, which stands before the powers, as on an imported sheet."""
    hand = sorted(dict.fromkeys((*fighter.sheet.cards, card)), key=lambda id_: not cards[id_].is_weapon)
    sheet = replace(fighter.sheet, cards=tuple(hand))
    return replace(fighter, sheet=sheet, fired={**fighter.fired, card: fired} if fired else fighter.fired)


COMMANDS = (HandOver, Issue)
