"""The wording of Masquerade's refusal reasons, states, rule switches and editable values."""

from tracker.engine.records import MAX_STAT
from tracker.engine.views import Field
from tracker.games.masquerade.rules.state import MAX_TORPOR_DAYS
from tracker.language import N_, _, ngettext

REASONS = {
    "cannot_act": N_("The fighter is in no state to do that."),
    "already_acted": N_("No action is left this round."),
    "no_target": N_("The target is dead or gone."),
    "self_only": N_("It works only on its user."),
    "not_automatic": N_("This weapon has no burst."),
    "no_ammo": N_("The magazine is empty."),
    "used_up": N_("Used up."),
    "spent": N_("This certificate is spent."),
    "not_reloadable": N_("A grenade cannot be reloaded."),
    "number_taken": N_("Another certificate has this number."),
    "many_holders": N_("Several fighters hold this weapon, and a numbered certificate has one holder."),
    "dead_receiver": N_("The dead take nothing."),
    "nothing_to_heal": N_("There are no such wounds to heal."),
    "no_light_wounds": N_("No light wounds."),
    "magazine_full": N_("It is full."),
    "no_blood": N_("Not enough blood."),
    "no_willpower": N_("Not enough Willpower."),
    "not_in_torpor": N_("The fighter is not in torpor."),
    "fight_not_over": N_("This is done only after the fight."),
    "not_started": N_("The fight has not started."),
    "final_death": N_("Final death."),
}

STATES = {
    "healthy": N_("healthy"),
    "bruised": N_("bruised"),
    "wounded": N_("wounded"),
    "badly_wounded": N_("badly wounded"),
    "immobilised": N_("immobilised"),
    "torpor": N_("torpor"),
    "down": N_("down"),
    "dead": N_("dead"),
}
WOUND_NAMES = {"light": N_("light"), "medium": N_("medium"), "heavy": N_("heavy")}
CREATURES = {"vampire": N_("vampire"), "mortal": N_("mortal or beast"), "supernatural": N_("supernatural")}
WEAPON_KINDS = {
    "melee": N_("melee weapon"),
    "thrown": N_("bow or thrown weapon"),
    "firearm": N_("firearm"),
    "explosive": N_("explosive"),
}
SOURCES = {"fire": N_("fire"), "sun": N_("sun"), "current": N_("high voltage")}

SWITCHES = (
    Field("natural_rolls", N_("A 1 always hits, and a 10 always misses")),
    Field("helpless_dodge", N_("A helpless victim's Dexterity still counts")),
    Field(
        "burst_hits",
        N_("A burst's bullets number"),
        choices={"chance": N_("the chance to hit"), "margin": N_("the chance − the roll + 1")},
    ),
    Field(
        "burst_ignores",
        N_("A burst leaves out"),
        choices={
            "weapon_modifier": N_("the weapon's modifier"),
            "ability": N_("the shooter's ability"),
            "both": N_("the modifier and the ability"),
        },
    ),
    Field("vampire_claws", N_("A vampire's claws wound a vampire as"), choices=WOUND_NAMES),
    Field(
        "final_death",
        N_("Final death counts"),
        choices={"per_kind": N_("each kind of wound alone"), "weighted": N_("all kinds together, weighted")},
    ),
    Field("light_limit", N_("Light wounds kill at health ×"), low=1),
    Field("medium_limit", N_("Medium wounds kill at health ×"), low=1),
    Field("heavy_limit", N_("Heavy wounds kill at health ×"), low=1),
)

FIGHTER_FIELDS = (
    Field("sheet.strength", N_("Strength")),
    Field("sheet.dexterity", N_("Dexterity")),
    Field("sheet.stamina", N_("Stamina")),
    Field("sheet.intuition", N_("Intuition")),
    Field("sheet.potence", N_("Potence")),
    Field("sheet.fortitude", N_("Fortitude")),
    Field("sheet.armour", N_("Armour")),
    Field("sheet.health", N_("Health levels"), low=1),
    Field("blood", N_("Blood")),
    Field("sheet.max_blood", N_("Maximum blood"), optional=True),
    Field("willpower", N_("Willpower")),
    Field("wounds.light", N_("Light wounds")),
    Field("wounds.medium", N_("Medium wounds")),
    Field("wounds.heavy", N_("Heavy wounds")),
    Field("torpor_days", N_("Days of torpor"), high=MAX_TORPOR_DAYS),
    Field("bonus", N_("Bonus to the next roll"), low=-MAX_STAT),
    Field("initiative", N_("Initiative")),
    Field("actions", N_("Actions left")),
    Field("sheet.kind", N_("Creature"), choices=CREATURES),
)


def wounds_text(kind: str, levels: int) -> str:
    """Return a number of wounds in words, such as `3 medium`."""
    if kind == "light":
        return ngettext("{count} light", "{count} light", levels).format(count=levels)
    if kind == "medium":
        return ngettext("{count} medium", "{count} medium", levels).format(count=levels)
    return ngettext("{count} heavy", "{count} heavy", levels).format(count=levels)


def days_text(days: int) -> str:
    return ngettext("{count} day", "{count} days", days).format(count=days)


def state_text(state: str) -> str:
    return _(STATES.get(state, state))
