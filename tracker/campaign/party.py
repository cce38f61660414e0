"""Who of a fight belongs to the cast, and a new encounter with some of the cast in it."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.cast import Cast, cast_of
from tracker.campaign.data import DESK, Campaign
from tracker.campaign.edits import member_of
from tracker.engine.edits import first_place
from tracker.engine.names import caseless
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Clock, Fighter, Side, State, next_order, ordered
from tracker.errors import InputError
from tracker.language import _
from tracker.library.adapter import CAST, library_adapter
from tracker.library.merging import CardMerge
from tracker.library.references import needed_by
from tracker.library.transfer import standing, standing_zones, without_certificates


class Lineup(NamedTuple):
    """One side of a fight that is about to start."""

    name: str
    members: Sequence[str]


def party(rules: Rules, campaign: Campaign) -> State:
    """Return the state that has the whole cast in it."""
    return cast_of(rules, campaign).state


def next_fight(
    rules: Rules, campaign: Campaign, title: str, members: Collection[str], stage: State | None = None
) -> State:
    """Return a new encounter with these members on one side, under the name that their side has had."""
    whole = party(rules, campaign)
    lineup = Lineup(whole.sides[CAST].name, [id_ for id_ in whole.fighters if id_ in members])
    return start_fight(rules, campaign, title, [lineup], stage)


def start_fight(
    rules: Rules, campaign: Campaign, title: str, lineups: Sequence[Lineup], stage: State | None = None
) -> State:
    """Return a new encounter with a players' side for each lineup. A `stage` gives the map and all non-members."""
    cast = cast_of(rules, campaign)
    whole = cast.state
    sides: dict[str, Side] = {}
    fighters: dict[str, Fighter] = {}
    for order, lineup in enumerate(lineups):
        name = lineup.name.strip() or _("Side {number}").format(number=order + 1)
        side = replace(whole.sides[CAST], id=new_id() if order else CAST, name=name, order=order)
        sides[side.id] = side
        for id_ in lineup.members:
            member = member_of(whole, id_)
            if id_ in fighters:
                raise InputError(_("Already in the fight: {name}").format(name=member.name))
            fighters[id_] = replace(member, side=side.id, order=len(fighters))
    state = replace(whole, id=new_id(), title=title, sides=sides, fighters=fighters, cards={})
    cards = {id_: card for id_, card in whole.cards.items() if card.basic} | needed_by(rules, state, whole.cards)
    quiet = {card.text for card in cards.values()}.intersection(whole.quiet_texts)
    state = replace(state, cards=cards, quiet_texts=tuple(sorted(quiet)))
    return _on_stage(rules, cast, state, stage) if stage else state


def as_outsider(rules: Rules, cast: Cast, fighter: Fighter, cards: Mapping[str, Card]) -> Fighter:
    """Return one who is no member, without the certificates that the cast has anywhere but at the desk."""
    merge = CardMerge(rules, cards, cast.state.cards)
    elsewhere = {}
    for id_ in fighter.sheet.cards:
        if id_ in cards and cards[id_].unique and (own := merge.own_copy(cards[id_])):
            holding = cast.holdings.get(own)
            if holding and holding.holder == DESK:
                fighter = library_adapter(rules).with_used(fighter, id_, holding.used)
            else:
                elsewhere[id_] = cards[id_]
    return without_certificates(rules, fighter, elsewhere)


def member_like(known: State, character: Fighter) -> Fighter | None:
    """Return the member who is this character of the library, matched by id or else by name."""
    namesakes = (fighter for fighter in known.fighters.values() if caseless(fighter.name) == caseless(character.name))
    return known.fighters.get(character.id) or next(namesakes, None)


def members_in(rules: Rules, known: State, state: State) -> dict[str, Fighter]:
    """Return the fighters in `state` who are members or will be, by their ids as members.

    One who was typed in again is recognised by name. A summon is never a member.
    """
    members: dict[str, Fighter] = {}
    roster = [fighter for fighter in ordered(state.fighters) if not library_adapter(rules).is_summoned(fighter)]
    present = {id_ for fighter in roster for id_ in (fighter.origin, f"{state.id}/{fighter.id}")}
    absent = {caseless(fighter.name): id_ for id_, fighter in known.fighters.items() if id_ not in present}
    for fighter in roster:
        players = state.sides[fighter.side].players
        own = fighter.origin if fighter.origin and fighter.origin not in members else f"{state.id}/{fighter.id}"
        if own in known.fighters and (players or own == fighter.origin):
            members[own] = fighter
        elif players:
            members[absent.pop(caseless(fighter.name), own)] = fighter
    return members


def _on_stage(rules: Rules, cast: Cast, state: State, stage: State) -> State:
    whole, fighters = cast.state, state.fighters
    on_stage = {
        member: fighter for member, fighter in members_in(rules, whole, stage).items() if member in whole.fighters
    }
    entrance = first_place(stage)
    placed = {
        id_: replace(fighter, place=on_stage[id_].place if id_ in on_stage else entrance)
        for id_, fighter in fighters.items()
    }
    if stage.clock != Clock():
        stage = _as_prepared(rules, stage)
    known = {fighter.id for fighter in on_stage.values()}
    others = [
        replace(as_outsider(rules, cast, fighter, stage.cards), id=new_id())
        for fighter in ordered(stage.fighters)
        if fighter.id not in known
    ]
    merge = CardMerge(rules, stage.cards, state.cards)
    zones = {id_: merge.adopt(zone) for id_, zone in stage.zones.items()}
    if stage.fighters:  # what was defined for these enemies comes too, though nothing names it yet
        for card in stage.cards.values():
            if not card.playable:
                merge.card(card.id)
    return _with_fighters(replace(state, zones=zones, backdrop=stage.backdrop, fighters=placed), stage, others, merge)


def _as_prepared(rules: Rules, stage: State) -> State:
    """Return a fight that has begun without what only it knows: summons, cooldowns and passing conditions."""
    fighters = {
        id_: replace(fighter, tags=standing(fighter.tags), played={})
        for id_, fighter in stage.fighters.items()
        if not library_adapter(rules).is_summoned(fighter)
    }
    return replace(stage, fighters=fighters, zones=standing_zones(stage))


def _with_fighters(state: State, source: State, fighters: list[Fighter], merge: CardMerge) -> State:
    """Copy fighters and their cards from `source` into `state`.

    Their sides are matched by name, and the players' side with the players' side.
    """
    sides = dict(state.sides)
    roster = dict(state.fighters)
    for fighter in fighters:
        side = source.sides[fighter.side]
        match = next((other for other in sides.values() if caseless(other.name) == caseless(side.name)), None)
        if match is None and side.players:
            match = next((other for other in state.sides.values() if other.players), None)
        if match is None:
            match = replace(side, id=new_id() if side.id in sides else side.id, order=next_order(sides.values()))
            sides[match.id] = match
        order = next_order(roster.values())
        roster[fighter.id] = replace(merge.adopt(fighter), side=match.id, order=order)
    quiet = tuple(sorted({*state.quiet_texts, *source.quiet_texts}))
    return replace(state, sides=sides, cards=merge.cards, fighters=roster, quiet_texts=quiet)
