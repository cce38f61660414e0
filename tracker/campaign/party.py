"""The party: what a fight leaves of it, how it stands now, and the next encounter with it inside."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.campaign.data import Campaign, before
from tracker.engine.edits import first_place
from tracker.engine.names import caseless
from tracker.engine.records import new_id
from tracker.engine.ruleset import Rules
from tracker.engine.state import Clock, Fighter, State, next_order, ordered
from tracker.library.adapter import library_adapter
from tracker.library.transfer import CardMerge, cards_of, out_of_fight


def party(rules: Rules, campaign: Campaign) -> State:
    """Return every member as their last fight left them, under the latest fight's house rules.

    The dead and the retired are included.
    """
    outcomes = [chapter.outcome for chapter in reversed(campaign.story) if chapter.outcome]
    state: State = outcomes[0] if outcomes else rules.new_state(campaign.id)
    for earlier in outcomes[1:]:
        missing = [fighter for fighter in ordered(earlier.fighters) if fighter.id not in state.fighters]
        state = _with_fighters(rules, state, earlier, missing)
    return state


def outcome(rules: Rules, campaign: Campaign, state: State) -> State:
    """Return what an encounter writes back: the players' sides, members on other sides, and the game's settings."""
    members = members_in(party(rules, before(campaign, state.id)), state)
    fighters = {
        member: replace(out_of_fight(rules, fighter), id=member, origin=member, order=order)
        for order, (member, fighter) in enumerate(members.items())
    }
    sides = {fighter.side: state.sides[fighter.side] for fighter in members.values()}
    bare = replace(state, clock=Clock(), backdrop=None, zones={}, cards={}, declarations={}, gone={})
    kept: State = library_adapter(rules).lasting(replace(bare, campaign=campaign.id, sides=sides, fighters=fighters))
    basic = {id_: card for id_, card in state.cards.items() if card.basic}
    return replace(kept, cards=basic | cards_of(kept, state.cards))


def next_fight(
    rules: Rules, campaign: Campaign, title: str, members: Collection[str], stage: State | None = None
) -> State:
    """Return a new encounter with these members in it. A `stage` gives the map and everyone who is not a member."""
    whole = party(rules, campaign)
    fighters = {id_: fighter for id_, fighter in whole.fighters.items() if id_ in members}
    state = replace(whole, id=new_id(), title=title, campaign=campaign.id, fighters=fighters)
    if stage is None:
        return state
    on_stage = {member: fighter for member, fighter in members_in(whole, stage).items() if member in whole.fighters}
    entrance = first_place(stage)
    placed = {
        id_: replace(fighter, place=on_stage[id_].place if id_ in on_stage else entrance)
        for id_, fighter in fighters.items()
    }
    state = replace(state, zones=stage.zones, backdrop=stage.backdrop, fighters=placed)
    known = {fighter.id for fighter in on_stage.values()}
    others = [replace(fighter, id=new_id()) for fighter in ordered(stage.fighters) if fighter.id not in known]
    return _with_fighters(rules, state, stage, others)


def member_like(known: State, character: Fighter) -> Fighter | None:
    """Return the member who is this character of the library, matched by id or else by name."""
    namesakes = (fighter for fighter in known.fighters.values() if caseless(fighter.name) == caseless(character.name))
    return known.fighters.get(character.id) or next(namesakes, None)


def members_in(known: State, state: State) -> dict[str, Fighter]:
    """Return the party's fighters in `state`, by their ids as members.

    One who was typed in again is recognised by name.
    """
    members: dict[str, Fighter] = {}
    roster = ordered(state.fighters)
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


def _with_fighters(rules: Rules, state: State, source: State, fighters: list[Fighter]) -> State:
    """Copy fighters and their cards from `source` into `state`.

    Their sides are matched by name, and the players' side with the players' side.
    """
    merge = CardMerge(rules, source.cards, state.cards)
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
    return replace(state, sides=sides, cards=merge.cards, fighters=roster)
