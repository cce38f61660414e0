"""What an attack or a power comes to before its d10 falls (M5 to M11, C6, C11).

These functions only read the state, so resolving, the preview of a drag, the odds and the forecast all share them.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.effects import Term, negated, total
from tracker.engine.hits import Recipient, UseCounter, guard_of, recipient
from tracker.engine.questions import Roll
from tracker.games.masquerade.rules.attacks import (
    blow,
    chance_terms,
    damage_terms,
    hits,
    is_attack,
    roll_of,
    victims_question,
)
from tracker.games.masquerade.rules.conditions import force_of, rating, wound_penalty
from tracker.games.masquerade.rules.events import Blow
from tracker.games.masquerade.rules.state import Declaration, Fighter, State
from tracker.games.masquerade.rules.weapons import Effect, Weapon, WoundKind


class Strike(NamedTuple):
    """An attack with a weapon, or the use of a power, that goes ahead."""

    declaration: Declaration
    card: Weapon
    user: Fighter
    recipients: tuple[Recipient, ...]
    spent: frozenset[str]  # the user's conditions whose uses its earlier attacks have taken
    roll: Roll | None  # a power without a check has none


class Chance(NamedTuple):
    """The chance of a power's check: its plain numbers, each with its sign, and what conditions add."""

    ratings: tuple[int, ...]
    terms: tuple[Term, ...]

    @property
    def value(self) -> int:
        return sum(self.ratings) + total(self.terms)


class Outcome(NamedTuple):
    """What a strike does to one victim with one roll, before dodges and shields."""

    succeeds: bool
    is_hit: bool = False  # C6: it succeeds, and is an attack on this victim
    damage: int = 0
    wound: WoundKind = "medium"
    bullets: int = 0
    blow: Blow | None = None  # of a weapon
    terms: tuple[Term, ...] = ()  # of a power's damage


def is_strike(declaration: Declaration) -> bool:
    return is_attack(declaration) or declaration.action == "power"


def attacks(state: State, declaration: Declaration) -> bool:
    """Whether conditions count it as an attack: with a weapon, or with a power that damages its target."""
    if declaration.action == "power":
        return state.cards[declaration.card].damage_effect is not None
    return is_attack(declaration)


def rolls_of(state: State, declaration: Declaration) -> list[Roll]:
    """Return the d10 of an attack or of a check. Anything else has none."""
    power = state.cards[declaration.card].power if declaration.action == "power" else None
    if power and power.check and power.free:
        # It is played as it is declared, so the question cannot name a declaration that waits.
        return [replace(roll_of(declaration), topic="free_power", about=declaration.card)]
    return [roll_of(declaration)] if is_attack(declaration) or (power and power.check) else []


def plan(
    state: State,
    declarations: Iterable[Declaration],
    caught: Mapping[str, Iterable[str]] | None = None,
    uses: UseCounter | None = None,
) -> list[Strike]:
    """Work out whom each strike of a slot falls on. The declarations are in play order.

    `caught` holds the victims that the GM ticked for each burst or explosive; otherwise they are those proposed.
    """
    uses = uses or UseCounter(force_of(state))
    strikes = []
    for declaration in declarations:
        card = state.cards[declaration.card]
        user = state.fighters[declaration.who]
        spent = uses.attack(user, card.closeness) if attacks(state, declaration) else frozenset()
        recipients = _recipients(state, declaration, (caught or {}).get(declaration.id))
        strikes.append(
            Strike(declaration, card, user, recipients, spent, next(iter(rolls_of(state, declaration)), None))
        )
    return strikes


def check_chance(state: State, strike: Strike, victim: Fighter) -> Chance:
    """C11: return the chance of a power's check against this victim."""
    check = strike.card.power and strike.card.power.check
    assert check
    user = strike.user
    added = [rating(state, user, name) for name in check.add]
    taken = [rating(state, victim, name) for name in check.against]
    hurt = wound_penalty(state, user)
    extras = (-hurt.base, check.bonus, strike.declaration.bonus + user.bonus)
    ratings = (*(part.base for part in added), *(-part.base for part in taken), *filter(None, extras))
    terms = [term for part in added for term in part.terms]
    terms += negated([term for part in (*taken, hurt) for term in part.terms])
    if strike.card.damage_effect:
        terms += chance_terms(state, user, victim, strike.card, strike.spent)
    return Chance(ratings, tuple(terms))


def amount_of(state: State, effect: Effect, user: Fighter) -> int:
    """C12: return the amount or the level of an effect of a power or a weapon."""
    if effect.amount_from:
        return rating(state, user, effect.amount_from).value
    return effect.amount if effect.kind == "blood" else effect.dice.lowest


def outcome(state: State, strike: Strike, victim: Fighter, roll: int) -> Outcome:
    """Return what a strike does to one victim if its d10 shows `roll`. A power without a check ignores the roll."""
    if strike.card.power is None:
        numbers = blow(state, strike.declaration, victim, strike.spent)
        count = hits(strike.declaration, numbers.chance, roll, state.options)
        return Outcome(count > 0, count > 0, count * numbers.damage, numbers.wound, count, numbers)
    if strike.roll and not hits(strike.declaration, check_chance(state, strike, victim).value, roll, state.options):
        return Outcome(succeeds=False)
    effect = strike.card.damage_effect
    if effect is None or not force_of(state).reaches(effect, victim):
        return Outcome(succeeds=True)
    terms = damage_terms(state, strike.user, victim, strike.card, strike.spent)
    damage = max(0, amount_of(state, effect, strike.user) - plain_soak(strike.card, victim) + total(terms))
    return Outcome(succeeds=True, is_hit=True, damage=damage, wound=effect.wound, bullets=1, terms=tuple(terms))


def plain_soak(card: Weapon, victim: Fighter) -> int:
    """Return the victim's soak against a card, before conditions."""
    return 0 if card.pierces else victim.sheet.soak


def planned_hits(state: State, declaration: Declaration) -> list[tuple[int, str]]:
    """Return each fighter whom an attack may hit, before the GM's verdicts. It has one strike, numbered 0."""
    if not attacks(state, declaration):
        return []
    area = victims_question(state, declaration) if is_attack(declaration) else None
    anyone = area.options if area else None
    return [(0, receiver.who) for receiver in _recipients(state, replace(declaration, verdicts=()), anyone)]


def _recipients(state: State, declaration: Declaration, caught: Iterable[str] | None) -> tuple[Recipient, ...]:
    area = victims_question(state, declaration) if is_attack(declaration) else None
    if area:
        return tuple(recipient(state, declaration, victim) for victim in (area.default if caught is None else caught))
    user = state.fighters[declaration.who]
    target = state.fighters.get(declaration.target or declaration.who)
    if target is None:
        return ()
    closeness = state.cards[declaration.card].closeness
    if attacks(state, declaration) and (guard := guard_of(force_of(state), state.fighters, user, target, closeness)):
        return (recipient(state, declaration, guard.id, guarding=target.id),)
    return (recipient(state, declaration, target.id),)
