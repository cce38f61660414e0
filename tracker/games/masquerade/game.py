"""Masquerade's descriptor."""

from functools import partial
from typing import Any

import msgspec

from tracker.engine.applying import levels_by_name
from tracker.engine.names import name_order, unique_names
from tracker.engine.ruleset import RuleSet
from tracker.engine.state import by_name, ordered
from tracker.engine.views import Field
from tracker.games.masquerade.rules import (
    aftermath,
    certificate_events,
    certificates,
    commands,
    downtime,
    events,
    health,
    refusals,
    slots,
    terms,
    turns,
)
from tracker.games.masquerade.rules.conditions import CONDITIONS
from tracker.games.masquerade.rules.state import (
    WOUND_KINDS,
    Declaration,
    Fighter,
    State,
    Wounds,
    new_fighter,
    new_state,
)
from tracker.games.masquerade.rules.strikes import planned_hits
from tracker.games.masquerade.rules.weapons import Weapon, ability_title
from tracker.games.masquerade.views import bars, describe, hand, preview, timeline
from tracker.language import N_


def _summarise(state: State) -> dict[str, Any]:
    roster = by_name(ordered(state.fighters))
    initiatives = sorted({fighter.initiative for fighter in roster.values()}, reverse=True)
    return {
        "order": [[name for name, fighter in roster.items() if fighter.initiative == slot] for slot in initiatives],
        "fighters": {name: _summary(state, fighter) for name, fighter in roster.items()},
    }


def _summary(state: State, fighter: Fighter) -> dict[str, Any]:
    counted = fighter.magazines(state.cards).values()
    held = {card.number: card.name for card in certificates.certificates_of(state, fighter)}
    return {
        "state": health.state_of(fighter, state.options),
        "health": fighter.health,
        "wounds": msgspec.structs.asdict(fighter.wounds),
        "blood": fighter.blood,
        "willpower": fighter.willpower,
        "ammo": dict(zip(unique_names(weapon.name for weapon in counted), map(fighter.ammo, counted), strict=True)),
        "rest_minutes": fighter.rest_minutes,
        **({"certificates": held} if held else {}),
        **({} if health.is_dead(fighter, state.options) else {"conditions": levels_by_name(fighter)}),
    }


def _abilities(state: State) -> list[Field]:
    names = {name for fighter in state.fighters.values() for name in fighter.sheet.abilities}
    names |= {weapon.ability for weapon in state.cards.values() if weapon.is_weapon}
    return [Field(f"sheet.abilities.{name}", ability_title(name)) for name in sorted(names, key=name_order)]


def _unhurt(fighter: Fighter) -> Fighter:
    return msgspec.structs.replace(
        fighter, wounds=Wounds(), fired={}, bonus=0, torpor_days=0, rest_minutes=0, tags=(), played={}, fled=False
    )


def _references(record: Fighter | Declaration) -> tuple[str, ...]:
    if isinstance(record, Declaration) and record.action in ("attack", "burst", "reload", "power"):
        return (record.card,)
    return ()


MASQUERADE = RuleSet[State, Fighter, Declaration, Weapon](
    id="masquerade",
    title=N_("Masquerade"),
    summary=N_("Live-action vampires. Fixed initiative, ten seconds to declare, a d10, three kinds of wound."),
    state_type=State,
    fighter_type=Fighter,
    declaration_type=Declaration,
    card_type=Weapon,
    reasons=terms.REASONS,
    switches=terms.SWITCHES,
    fighter_fields=terms.FIGHTER_FIELDS,
    has_timer=True,
    improvises=True,
    new_state=new_state,
    new_fighter=new_fighter,
    unhurt=_unhurt,
    harm=commands.harm,
    harm_kinds={terms.WOUND_NAMES[kind]: partial(commands.harm, wound=kind) for kind in WOUND_KINDS},
    heal=commands.heal,
    admit=turns.admit,
    reconcile=turns.reconcile,
    reconcile_card=slots.reconcile_card,
    card_refusal=certificates.card_refusal,
    give_unique=certificates.give,
    begin_round=slots.begin_round,
    refusal=refusals.refusal,
    declare=slots.declare,
    withdraw=slots.withdraw,
    resolve=slots.resolve,
    end_round=slots.end_round,
    conditions=CONDITIONS,
    planned_hits=planned_hits,
    end_fight=downtime.begin,
    turn=timeline.turn,
    lanes=timeline.lanes,
    standing=bars.standing,
    status=bars.status,
    meters=bars.meters,
    offers=hand.offers,
    card_lines=describe.card_lines,
    lines_in_hand=hand.lines_in_hand,
    aim=hand.aim,
    reach=hand.reach,
    preview=preview.preview,
    prompt=timeline.prompt,
    ratings=_abilities,
    commands=(*commands.COMMANDS, *aftermath.COMMANDS, *downtime.COMMANDS, *certificates.COMMANDS),
    events=(*events.EVENTS, *certificate_events.EVENTS),
    summarise=_summarise,
    references=_references,
    package=__package__,
    adapters=("library", "notation", "odds", "orders", "roster", "script"),
).widened()
