"""What Masquerade supplies to conditions: its modifiers, its tests, and ratings as conditions leave them (C13)."""

from typing import NamedTuple

from tracker.engine.effects import Term, floored, total
from tracker.engine.in_force import ConditionRules, InForce, Test, in_force
from tracker.games.masquerade.rules.health import helpless, is_dead, penalty
from tracker.games.masquerade.rules.state import Fighter, State
from tracker.language import N_

# The numbers of a sheet that conditions can change.
ATTRIBUTES = {
    "strength": N_("Strength"),
    "dexterity": N_("Dexterity"),
    "stamina": N_("Stamina"),
    "intuition": N_("Intuition"),
    "potence": N_("Potence"),
    "fortitude": N_("Fortitude"),
    "armour": N_("Armour"),
}

CONDITIONS = ConditionRules[State, Fighter](
    modifiers={
        **ATTRIBUTES,
        "chance": N_("Chance to hit"),
        "defence": N_("Defence"),
        "damage": N_("Damage dealt"),
        "vulnerability": N_("Damage taken"),
        "penalty": N_("Wound penalty"),
        "actions": N_("Actions a round"),
    },
    tests={
        "below_half": Test(N_("below half health"), lambda fighter: 2 * fighter.health < fighter.sheet.health),
        "helpless": Test(N_("helpless"), helpless),
        "vampire": Test(N_("a vampire"), lambda fighter: fighter.sheet.kind == "vampire"),
    },
    limit="turns",
    living=lambda state, fighter: not is_dead(fighter, state.options),
    standing=lambda fighter: not helpless(fighter),
)


class Rating(NamedTuple):
    """A number of the sheet, and what conditions add to it. Together they are no less than 0."""

    base: int
    terms: list[Term]

    @property
    def value(self) -> int:
        return self.base + total(self.terms)


def force_of(state: State) -> InForce[State, Fighter]:
    return in_force(CONDITIONS, state)


def rating(state: State, fighter: Fighter, name: str) -> Rating:
    """C11: return an attribute, present Willpower or an ability. One that the fighter lacks is 0."""
    if name in ATTRIBUTES:
        base = getattr(fighter.sheet, name)
        return Rating(base, floored(base, force_of(state).terms(fighter, name)))
    return Rating(fighter.willpower if name == "willpower" else fighter.sheet.rating(name), [])


def initiative_now(state: State, fighter: Fighter) -> int:
    """C13: return the slot that a re-sort would give the fighter."""
    return rating(state, fighter, "dexterity").value + rating(state, fighter, "intuition").value


def soak_now(state: State, fighter: Fighter) -> int:
    return sum(rating(state, fighter, name).value for name in ("stamina", "fortitude", "armour"))


def wound_penalty(state: State, fighter: Fighter) -> Rating:
    base = penalty(fighter)
    return Rating(base, floored(base, force_of(state).terms(fighter, "penalty")))
