"""The party: what a fight leaves of it, how it stands now, and the next encounter with it inside."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.campaign.data import Campaign, before
from tracker.engine.edits import first_place
from tracker.engine.names import caseless
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Clock, Fighter, State, Tag, next_order, ordered
from tracker.library.adapter import library_adapter
from tracker.library.merging import CardMerge
from tracker.library.references import needed_by
from tracker.library.transfer import out_of_fight, standing, standing_zones


def party(rules: Rules, campaign: Campaign) -> State:
    """Return every member as their last fight left them, under the latest fight's house rules.

    The dead and the retired are included.
    """
    outcomes = [chapter.outcome for chapter in reversed(campaign.story) if chapter.outcome]
    state: State = outcomes[0] if outcomes else rules.new_state(campaign.id)
    for earlier in outcomes[1:]:
        missing = [fighter for fighter in ordered(earlier.fighters) if fighter.id not in state.fighters]
        state = _with_fighters(state, earlier, missing, CardMerge(rules, earlier.cards, state.cards))
    return state


def outcome(rules: Rules, campaign: Campaign, state: State) -> State:
    """Return what an encounter writes back: the players' sides, members on other sides, and the game's settings."""
    members = members_in(rules, party(rules, before(campaign, state.id)), state)
    fighters = {
        member: replace(out_of_fight(rules, _with_rounds_left(state, fighter)), id=member, origin=member, order=order)
        for order, (member, fighter) in enumerate(members.items())
    }
    sides = {fighter.side: state.sides[fighter.side] for fighter in members.values()}
    bare = replace(state, clock=Clock(), backdrop=None, zones={}, cards={}, declarations={}, gone={})
    kept: State = library_adapter(rules).lasting(replace(bare, campaign=campaign.id, sides=sides, fighters=fighters))
    basic = {id_: card for id_, card in state.cards.items() if card.basic}
    cards = basic | needed_by(rules, kept, state.cards)
    quiet = {card.text for card in cards.values()}.intersection(state.quiet_texts)
    return replace(kept, cards=cards, quiet_texts=tuple(sorted(quiet)))


def next_fight(
    rules: Rules, campaign: Campaign, title: str, members: Collection[str], stage: State | None = None
) -> State:
    """Return a new encounter with these members in it. A `stage` gives the map and everyone who is not a member."""
    whole = party(rules, campaign)
    fighters = {id_: fighter for id_, fighter in whole.fighters.items() if id_ in members}
    state = replace(whole, id=new_id(), title=title, campaign=campaign.id, fighters=fighters)
    if stage is None:
        return state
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
    others = [replace(fighter, id=new_id()) for fighter in ordered(stage.fighters) if fighter.id not in known]
    merge = CardMerge(rules, stage.cards, state.cards)
    zones = {id_: merge.adopt(zone) for id_, zone in stage.zones.items()}
    if stage.fighters:  # what was defined for these enemies comes too, though nothing names it yet
        for card in stage.cards.values():
            if not card.playable:
                merge.card(card.id)
    return _with_fighters(replace(state, zones=zones, backdrop=stage.backdrop, fighters=placed), stage, others, merge)


def member_like(known: State, character: Fighter) -> Fighter | None:
    """Return the member who is this character of the library, matched by id or else by name."""
    namesakes = (fighter for fighter in known.fighters.values() if caseless(fighter.name) == caseless(character.name))
    return known.fighters.get(character.id) or next(namesakes, None)


def members_in(rules: Rules, known: State, state: State) -> dict[str, Fighter]:
    """Return the party's fighters in `state`, by their ids as members.

    One who was typed in again is recognised by name. A summon is never a member.
    """
    members: dict[str, Fighter] = {}
    roster = [fighter for fighter in ordered(state.fighters) if not library_adapter(rules).is_summoned(fighter)]
    present = {fighter.origin for fighter in roster}
    absent = {caseless(fighter.name): id_ for id_, fighter in known.fighters.items() if id_ not in present}
    for fighter in roster:
        players = state.sides[fighter.side].players
        if fighter.origin in known.fighters and fighter.origin not in members:
            members[fighter.origin] = fighter
        elif players:
            own = fighter.origin if fighter.origin and fighter.origin not in members else f"{state.id}/{fighter.id}"
            members[absent.pop(caseless(fighter.name), own)] = fighter
    return members


def _with_rounds_left(state: State, fighter: Fighter) -> Fighter:
    """Return a fighter whose conditions count their rounds from the next fight, as those set between fights must."""
    past = max(1, state.clock.round) - 1

    def counted(tag: Tag) -> Tag:
        if not tag.condition or tag.last_round is None or tag.last_round <= past:
            return tag
        return replace(tag, last_round=None, rounds_left=tag.last_round - past)

    return replace(fighter, tags=tuple(map(counted, fighter.tags)))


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
