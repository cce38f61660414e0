"""What Forged supplies to conditions: its modifiers, its tests, and the passives and traumas that act (C8, C9)."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from tracker.engine.in_force import ConditionRules, InForce, Test, Way, in_force
from tracker.engine.names import caseless
from tracker.games.forged.rules.cards import Card, Effect
from tracker.games.forged.rules.fighter import Fighter
from tracker.games.forged.rules.state import State
from tracker.language import N_

TESTS: Mapping[str, Test[Fighter]] = {
    "below_half": Test(N_("below half HP"), lambda fighter: 2 * fighter.hp < fighter.max_hp),
    "overheated": Test(N_("overheated"), lambda fighter: fighter.overheat > 0),
    "unconscious": Test(N_("unconscious"), lambda fighter: fighter.state == "unconscious"),
    "hovering": Test(N_("hovering"), lambda fighter: bool(fighter.place and fighter.place.air)),
}


def _innate(state: State, fighter: Fighter, named: Mapping[str, str]) -> Iterator[Way]:
    """Yield the conditions of the fighter's passive cards, and those named after its heavy traumas."""
    for id_ in fighter.sheet.cards:
        card = state.cards[id_]
        if card.passive:
            for effect in card.effects:
                if effect.kind == "apply" and _suits(effect, fighter):
                    yield Way(effect.condition, effect.dice.lowest, "innate", card.id)
    for trauma in fighter.sheet.heavy_traumas:
        if condition := named.get(caseless(trauma.name)):
            yield Way(condition, 1, "innate")


def _with_nameless_traumas(fighter: Fighter) -> Fighter:
    traumas = tuple(replace(trauma, name="") for trauma in fighter.sheet.heavy_traumas)
    return replace(fighter, sheet=replace(fighter.sheet, heavy_traumas=traumas))


def _suits(effect: Effect, fighter: Fighter) -> bool:
    """Whether a passive's effect reaches its holder. Of conditions, it can ask only for those that are applied."""

    def holds(name: str) -> bool:
        return TESTS[name].passes(fighter) if name in TESTS else any(tag.condition == name for tag in fighter.tags)

    return (not effect.only_if or holds(effect.only_if)) and not (effect.unless and holds(effect.unless))


CONDITIONS = ConditionRules[State, Fighter](
    modifiers={
        "damage": N_("Damage dealt"),
        "dice": N_("Dice of an attack"),
        "armour": N_("Armour"),
        "vulnerability": N_("Damage taken"),
        "ap": N_("AP a round"),
        "range": N_("Range"),
        "steps": N_("Steps of a move"),
        "move_cost": N_("Cost of a move"),
    },
    tests=TESTS,
    living=lambda state, fighter: fighter.state != "dead",
    standing=lambda fighter: fighter.conscious,
    innate=_innate,
    without_innate=_with_nameless_traumas,
)


def force_of(state: State) -> InForce[State, Fighter]:
    return in_force(CONDITIONS, state)


def range_of(state: State, user: Fighter, card: Card) -> int:
    """Return a card's range in this fighter's hands. A range of 0 never changes."""
    return max(1, card.range + force_of(state).total(user, "range")) if card.range else 0


def steps_of(state: State, user: Fighter, card: Card) -> int:
    bonus = force_of(state).total(user, "steps")
    return max(1, card.steps + bonus) if bonus else card.steps


def full_ap(state: State, fighter: Fighter) -> int:
    """Return the AP that the fighter would get if upkeep ended now."""
    return max(0, fighter.sheet.ap + force_of(state).total(fighter, "ap"))
