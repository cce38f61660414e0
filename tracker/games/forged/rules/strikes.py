"""What a play comes to before its dice fall, and the damage of its hits (F20, C6, C9).

These functions only read the state, so resolving, the preview of a drag, the odds and the forecast all share them.
"""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.dice import MAX_DICE, Dice
from tracker.engine.effects import Term, floored, negated, total
from tracker.engine.hits import Recipient, UseCounter, guard_of, recipient
from tracker.engine.questions import Roll
from tracker.engine.resolution import Amount, in_area
from tracker.engine.state import Place, ordered
from tracker.games.forged.rules.cards import Card, Effect, dice_of
from tracker.games.forged.rules.conditions import force_of
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.movement import in_range
from tracker.games.forged.rules.state import Declaration, State


class Play(NamedTuple):
    """One strike of a declaration. `declaration` is a copy that names this strike's own target."""

    declaration: Declaration
    number: int = 0

    @property
    def key(self) -> str:
        """The start of the keys of its questions."""
        return f"{self.declaration.id}/{self.number}." if self.number else f"{self.declaration.id}/"


class Strike(NamedTuple):
    """A play that goes ahead."""

    play: Play
    card: Card
    user: Fighter
    recipients: tuple[Recipient, ...]  # of its effects on the target
    spent: frozenset[str]  # the user's conditions whose uses its earlier attacks have taken
    rolls: dict[int, Roll]  # by the position of their effects


def plays_of(state: State, declaration: Declaration) -> list[Play]:
    """Return a play for each strike of a card. Anything else is one play."""
    card = state.cards.get(declaration.card)
    if card is None or card.strikes == 1 or declaration.action != "play" or card.moves:
        return [Play(declaration)]
    plays = []
    for number in range(card.strikes):
        aimed = declaration
        if number < len(declaration.targets):
            target = declaration.targets[number]
            aimed = replace(declaration, target=target, target_was_conscious=target not in declaration.fallen_targets)
        plays.append(Play(aimed, number))
    return plays


def plan(state: State, plays: Iterable[Play], uses: UseCounter | None = None) -> list[Strike]:
    """Work out whom each play falls on and what it rolls. The plays are those of one phase, in play order."""
    uses = uses or UseCounter(force_of(state))
    strikes = []
    for play in plays:
        card = state.cards[play.declaration.card]
        user = state.fighters[play.declaration.who]
        uses_up = user.tags and card.damages_target and not card.moves
        spent = uses.attack(user, card.closeness) if uses_up else frozenset()
        strikes.append(Strike(play, card, user, _recipients(state, play), spent, rolls_of(state, play, spent)))
    return strikes


def rolls_of(state: State, play: Play, spent: frozenset[str] = frozenset()) -> dict[int, Roll]:
    """Return the roll of each effect that has dice, by the effect's position on the card.

    A key names the dice without conditions, so a roll given ahead still counts if its new dice can give it.
    """
    declaration = play.declaration
    if declaration.action in ("load", "give"):
        return {}
    card = state.cards[declaration.card]
    user = state.fighters[declaration.who]
    rolls = {}
    for index, effect in enumerate(card.effects):
        if effect.dice.count:
            key = f"{play.key}{index}/{dice_of(card, effect, user.sheet.extra_dice)}"
            dice = dice_for(state, user, card, effect, spent)
            rolls[index] = Roll(key=key, topic=effect.kind, who=user.id, about=declaration.id, dice=dice)
    return rolls


def all_rolls(state: State, declaration: Declaration) -> list[Roll]:
    """Return every roll that a declaration can ask for, strike after strike."""
    return [roll for play in plays_of(state, declaration) for roll in rolls_of(state, play).values()]


def dice_for(state: State, user: Fighter, card: Card, effect: Effect, spent: frozenset[str] = frozenset()) -> Dice:
    """Return an effect's dice in this fighter's hands: with its extra dice (F23), and then its conditions (C8)."""
    dice = dice_of(card, effect, user.sheet.extra_dice)
    if not (dice.count and effect.strikes_target):
        return dice
    more = force_of(state).total(user, "dice", card.closeness, spent)
    return replace(dice, count=min(2 * MAX_DICE, max(1, dice.count + more))) if more else dice


def aimed_place(state: State, declaration: Declaration) -> Place | None:
    """Return the place that a card is aimed at: its zone's, or its target's."""
    if state.cards[declaration.card].target == "zone" and declaration.place:
        return declaration.place
    target = state.fighters.get(declaration.target or declaration.who)
    return target.place if target else None


def reached(state: State, strike: Strike, effect: Effect) -> list[Recipient]:
    """Return those whom one of a strike's effects would reach, and who pass its test."""
    if effect.on == "zone" or effect.kind == "summon":
        return []
    everyone = (Recipient(strike.user.id),) if effect.on == "self" else strike.recipients
    fighters = state.fighters
    return [
        receiver
        for receiver in everyone
        if fighters[receiver.who].in_play and _passes(state, effect, fighters[receiver.who])
    ]


def damaging_effects(state: State, strike: Strike, victim: Fighter) -> list[int]:
    """Return the positions of the effects that make up a strike's hit on this victim. With none, there is no hit."""
    effects = enumerate(strike.card.effects)
    return [index for index, effect in effects if effect.strikes_target and _passes(state, effect, victim)]


def fixed_amount(effect: Effect, user: Fighter, victim: Fighter, dealt: int = 0) -> Amount:
    """C10: return the amount of an effect that has no dice. `dealt` is what its play's hits were left with."""
    if effect.amount_from == "overheat":
        return Amount.fixed(user.overheat)
    if effect.amount_from == "dealt":
        return Amount.fixed(dealt)
    if effect.amount_from == "wake":
        return Amount.fixed(0 if victim.conscious else max(1, victim.wakes_at - victim.hp))
    return Amount(effect.dice)


def hit_terms(state: State, strike: Strike, victim: Fighter) -> list[Term]:
    """C6.2: return what conditions add to a hit and take from it, each under its name."""
    force = force_of(state)
    if not force.catalogue.modifiers:
        return []
    closeness = strike.card.closeness
    bonus = force.terms(strike.user, "damage", closeness, strike.spent)
    weakness = force.terms(victim, "vulnerability", closeness)
    armour = [] if strike.card.pierces else floored(0, force.terms(victim, "armour", closeness))
    return [*bonus, *weakness, *negated(armour)]


def damage_of(rolled: int, terms: Iterable[Term]) -> int:
    """C6.2: return a hit's damage before dodges and shields, given the sum of its damage effects."""
    return max(0, rolled + total(terms))


def planned_hits(state: State, declaration: Declaration) -> list[tuple[int, str]]:
    """Return each hit that a declaration is bound to make, before the GM's verdicts, as its strike and its victim."""
    if declaration.action in ("load", "give") or state.cards[declaration.card].moves:
        return []
    return [
        (strike.play.number, receiver.who)
        for strike in plan(state, plays_of(state, replace(declaration, verdicts=())))
        for receiver in strike.recipients
        if damaging_effects(state, strike, state.fighters[receiver.who])
    ]


def _passes(state: State, effect: Effect, fighter: Fighter) -> bool:
    return not (effect.only_if or effect.unless) or force_of(state).reaches(effect, fighter)


def _recipients(state: State, play: Play) -> tuple[Recipient, ...]:
    declaration = play.declaration
    card = state.cards[declaration.card]
    user = state.fighters[declaration.who]
    target = state.fighters.get(declaration.target or declaration.who)
    if card.moves or target is None:
        return ()
    guarding = ""
    if card.is_area:
        victims = _area(state, card, user, aimed_place(state, declaration))
    elif (
        target.tags
        and card.damages_target
        and (guard := guard_of(force_of(state), state.fighters, user, target, card.closeness))
    ):
        victims = [guard]
        guarding = target.id
    else:
        victims = [target] if target.in_play else []
    return tuple([recipient(state, declaration, victim.id, play.number, guarding) for victim in victims])


def _area(state: State, card: Card, user: Fighter, centre: Place | None) -> list[Fighter]:
    """F20, C9: return the living within the card's radius of a place. At a radius of 0, in that place alone."""

    def within(place: Place | None) -> bool:
        return in_range(state, centre, place, card.radius) if card.radius else place == centre

    there = (fighter for fighter in ordered(state.fighters) if fighter.in_play and within(fighter.place))
    return [fighter for fighter in there if in_area(card.area, user, fighter)]
