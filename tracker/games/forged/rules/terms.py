"""The wording of Forged's refusal reasons, rule switches and editable values."""

from tracker.engine.dice import MAX_DICE
from tracker.engine.records import MAX_STAT, MAX_TALLY
from tracker.engine.views import Field
from tracker.language import N_

REASONS = {
    "cannot_act": N_("The fighter is unconscious or dead."),
    "second_move": N_("Only one movement card a round."),
    "slow_after_move": N_("A slow card and a move cannot share a round."),
    "late_without_move": N_("Only a fighter who moves can hold a card for phase 2."),
    "too_far": N_("That place is too many steps away."),
    "self_only": N_("It works only on its user."),
    "not_ally": N_("Things are handed only to another member of the same side."),
    "too_many": N_("There are only three slots."),
    "no_item": N_("The consumable is not there."),
    "passive": N_("It is passive, and is never played."),
    "no_overheat": N_("Not enough overheat."),
    "ap_spent": N_("The AP that it gave have paid for other cards."),
    "no_ap": N_("Not enough AP."),
    "phase_passed": N_("Its phase has passed this round."),
    "target_gone": N_("The target has left the fight."),
    "target_dead": N_("The target is dead."),
    "out_of_range": N_("The target is out of range."),
    "target_conscious": N_("The target is conscious."),
    "target_fell": N_("The target has already fallen."),
    "traumas": N_("Traumas leave no maximum HP."),
    "no_regeneration": N_("It does not regenerate."),
    "side_died": N_("Nobody on its side is conscious."),
    "dead": N_("The fighter is dead."),
    "advance_taken": N_("The fighter already has it."),
    "other_race_or_class": N_("It is for another race or class."),
    "rank_too_low": N_("It opens at a higher rank."),
    "nothing_to_improve": N_("The fighter lacks the card that it improves."),
    "no_advance_due": N_("The next threshold of experience has not been reached."),
    "no_rank_points": N_("Not enough rank points."),
    "not_next_rank": N_("That is not the fighter's next rank."),
    "rank_in_use": N_("A rank that a fighter holds cannot be removed."),
}

SWITCHES = (
    Field("hold_without_moving", N_("A normal card can wait for phase 2 without a move")),
    Field("knockout_overflow", N_("A knockout blow can take HP below 0")),
    Field("hover_adds_range", N_("Ground to air adds 1 to the range")),
    Field(
        "extra_traumas",
        N_("Hitting the unconscious gives"),
        choices={
            "per_hit": N_("a trauma for each card"),
            "per_phase": N_("at most one trauma a phase"),
            "manual": N_("no trauma: the GM decides"),
        },
    ),
    Field(
        "upkeep_order",
        N_("At upkeep"),
        choices={
            "overheat_first": N_("overheat, then regeneration"),
            "regeneration_first": N_("regeneration, then overheat"),
        },
    ),
    Field(
        "after_fight",
        N_("After the fight"),
        choices={"wake": N_("the unconscious wake at half HP"), "full_heal": N_("everyone heals in full")},
    ),
)

STATES = {"conscious": N_("conscious"), "unconscious": N_("unconscious"), "dead": N_("dead")}

FIGHTER_FIELDS = (
    Field("hp", N_("HP"), low=-MAX_STAT),
    Field("sheet.max_hp", N_("Maximum HP"), low=1),
    Field("ap", N_("AP left")),
    Field("sheet.ap", N_("AP a round")),
    Field("overheat", N_("Overheat")),
    Field("light_traumas", N_("Light traumas")),
    Field("sheet.extra_dice", N_("Extra dice"), high=MAX_DICE),
    Field("sheet.xp", N_("Experience"), high=MAX_TALLY),
    Field("sheet.rank_points", N_("Rank points"), high=MAX_TALLY),
    Field("state", N_("State"), choices=STATES),
    Field("sheet.flies", N_("Flies")),
    Field("sheet.regenerates", N_("Regenerates")),
    Field("sheet.race", N_("Race"), optional=True, rare=True),
    Field("sheet.class_", N_("Class"), optional=True, rare=True),
    Field("sheet.reward_xp", N_("Reward: experience"), high=MAX_TALLY, rare=True, secret=True),
    Field("sheet.reward_rank_points", N_("Reward: rank points"), high=MAX_TALLY, rare=True, secret=True),
)
