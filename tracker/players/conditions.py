"""What a viewer may know of conditions, and a state in which the others can change nothing that the viewer sees."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.effects import Condition
from tracker.engine.in_force import in_force
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, Tag, Zone
from tracker.players.view import InfluenceView, TagView
from tracker.players.viewer import Knowledge


def tag_views(state: State, bearer: Fighter | Zone, knowledge: Knowledge) -> Iterator[TagView]:
    """Yield what the viewer sees applied to a fighter or a zone of the true state."""
    is_gm = knowledge.viewer.is_gm
    for tag in _known_tags(bearer, knowledge):
        if not (is_gm or bearer.id in knowledge.own):
            yield TagView(text=tag.text)
            continue
        card = state.cards.get(tag.condition)
        has_level = tag.level != 1 or (card and card.condition and card.condition.has_level)
        yield TagView(
            text=tag.text,
            last_round=tag.last_round,
            level=tag.level if has_level else None,
            rounds_left=tag.rounds_left,
            turns=tag.turns,
            uses=tag.uses,
            source=state.name_of(tag.source) if is_gm and tag.source else "",
            secret=tag.secret,
        )


def influences(rules: Rules, state: State, fighter: Fighter) -> Iterator[InfluenceView]:
    """Yield, for the GM, the conditions that reach a fighter without being applied to it."""
    force = in_force(rules.conditions, state)
    for way in force.ways(fighter):
        if way.kind != "applied":
            yield InfluenceView(
                text=state.name_of(way.condition),
                level=way.level,
                kind=way.kind,
                origin=state.name_of(way.origin) if way.origin else "",
                dormant=force.is_dormant(way, fighter),
            )


def without_unknown_conditions(rules: Rules, state: State, knowledge: Knowledge) -> State:
    """Return the state without what is secret, and without anything that gives others' fighters a condition."""
    defused = {id_: _defused(card) for id_, card in state.cards.items() if card.condition and card.condition.secret}
    cards = {**state.cards, **defused} if defused else state.cards
    passives = {id_ for id_, card in cards.items() if card.passive}
    fighters = {
        id_: replace(fighter, tags=_known_tags(fighter, knowledge))
        if id_ in knowledge.own
        else _without_conditions(rules.conditions.without_innate(fighter), passives)
        for id_, fighter in state.fighters.items()
    }
    zones = {id_: replace(zone, tags=_known_tags(zone, knowledge)) for id_, zone in state.zones.items()}
    return replace(state, cards=cards, fighters=fighters, zones=zones)


def _known_tags(bearer: Fighter | Zone, knowledge: Knowledge) -> tuple[Tag, ...]:
    """Leave out secret tags, and those that the hidden have laid on a zone: they would tell where one has been."""
    if knowledge.viewer.is_gm:
        return bearer.tags
    unseen = knowledge.hidden if isinstance(bearer, Zone) else ()
    known = (tag for tag in bearer.tags if not tag.secret and tag.source not in unseen)
    return tuple(replace(tag, source="") if tag.source in knowledge.hidden else tag for tag in known)


def _defused(card: Card) -> Card:
    return replace(card, condition=Condition(secret=True))


def _without_conditions(fighter: Fighter, passives: set[str]) -> Fighter:
    if not fighter.tags and passives.isdisjoint(fighter.sheet.cards):
        return fighter
    held = tuple(id_ for id_ in fighter.sheet.cards if id_ not in passives)
    return replace(fighter, tags=(), sheet=replace(fighter.sheet, cards=held))
