"""Forged's descriptor."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from tracker.engine.applying import levels_by_name
from tracker.engine.ruleset import RuleSet
from tracker.engine.state import by_name, ordered
from tracker.games.forged.rules import (
    commands,
    declaring,
    events,
    growth,
    growth_events,
    health,
    movement,
    phases,
    terms,
    upkeep,
)
from tracker.games.forged.rules.cards import Card
from tracker.games.forged.rules.conditions import CONDITIONS
from tracker.games.forged.rules.fighter import SLOTS, Fighter
from tracker.games.forged.rules.state import Declaration, State, new_fighter, new_state
from tracker.games.forged.rules.strikes import planned_hits
from tracker.games.forged.views import aiming, bars, describe, hand, preview, prompts, timeline
from tracker.language import N_


def _summarise(state: State) -> dict[str, Any]:
    return {
        "fighters": {name: _summary(state, fighter) for name, fighter in by_name(ordered(state.fighters)).items()},
        "zone_conditions": {zone.name: levels_by_name(zone) for zone in ordered(state.zones) if zone.tags},
    }


def _summary(state: State, fighter: Fighter) -> dict[str, Any]:
    sheet, place = fighter.sheet, fighter.place
    baggage = Counter[str]()
    for item, count in sheet.baggage.items():
        baggage[state.name_of(item)] += count
    return {
        "state": fighter.state,
        "hp": fighter.hp,
        "max_hp": fighter.max_hp,
        "light_traumas": fighter.light_traumas,
        "heavy_traumas": len(sheet.heavy_traumas),
        "overheat": fighter.overheat,
        "zone": state.name_of(place.zone) if place else None,
        "air": bool(place and place.air),
        "slots": sorted(map(state.name_of, sheet.slots)),
        "baggage": dict(baggage),
        "xp": sheet.xp,
        **({} if fighter.state == "dead" else {"conditions": levels_by_name(fighter)}),
    }


def _references(record: Fighter | Declaration) -> Iterable[str]:
    if isinstance(record, Fighter):
        return (*record.sheet.slots, *record.sheet.baggage)
    return record.items if record.action == "load" else (record.card,)


FORGED = RuleSet[State, Fighter, Declaration, Card](
    id="forged",
    title=N_("Forged"),
    summary=N_("Everyone declares cards, then five phases resolve at once. Zones, traumas and overheat."),
    state_type=State,
    fighter_type=Fighter,
    declaration_type=Declaration,
    card_type=Card,
    reasons=terms.REASONS,
    switches=terms.SWITCHES,
    fighter_fields=terms.FIGHTER_FIELDS,
    has_air=True,
    improvises=True,
    slots=SLOTS,
    reserve_label=N_("Baggage: {count} · B"),
    new_state=new_state,
    new_fighter=new_fighter,
    unhurt=upkeep.unhurt,
    harm=commands.harm,
    heal=commands.heal,
    admit=upkeep.admit,
    reconcile=health.reconcile,
    reconcile_card=declaring.reconcile_card,
    begin_round=upkeep.begin_round,
    refusal=declaring.refusal,
    declare=declaring.declare,
    withdraw=declaring.withdraw,
    set_aside=declaring.set_aside,
    withdrawal_refusal=declaring.withdrawal_refusal,
    shifted=declaring.shifted,
    resolve=phases.resolve,
    end_round=upkeep.end_round,
    conditions=CONDITIONS,
    planned_hits=planned_hits,
    end_fight=upkeep.end_fight,
    turn=timeline.turn,
    lanes=timeline.lanes,
    standing=bars.standing,
    status=bars.status,
    meters=bars.meters,
    offers=hand.offers,
    card_lines=describe.card_lines,
    lines_in_hand=lambda state, fighter, card: describe.card_lines(card, state.cards, fighter.sheet.extra_dice),
    is_move=movement.is_move,
    aim=aiming.aim,
    spread=aiming.spread,
    reach=aiming.reach,
    preview=preview.preview,
    prompt=prompts.prompt,
    commands=(*commands.COMMANDS, *growth.COMMANDS),
    events=(*events.EVENTS, *growth_events.EVENTS),
    summarise=_summarise,
    references=_references,
    package=__package__,
    adapters=("library", "notation", "odds", "orders", "roster", "script"),
).widened()
