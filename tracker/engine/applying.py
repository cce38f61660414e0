"""Putting conditions on fighters and zones, and taking them off (C3)."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from tracker.engine.condition_events import Reminded, TagEvent, Tagged, Untagged
from tracker.engine.records import MAX_STAT
from tracker.engine.state import Card, Fighter, State, Tag, Zone, ordered
from tracker.engine.transaction import Transaction

B = TypeVar("B", bound=Fighter | Zone)


def bearer_of(state: State, id_: str) -> Fighter | Zone | None:
    return state.fighters.get(id_) or state.zones.get(id_)


def bearers(state: State) -> list[Fighter | Zone]:
    """Return the fighters and then the zones that have anything applied, each in their order."""
    fighters = {id_: fighter for id_, fighter in state.fighters.items() if fighter.tags}
    zones = {id_: zone for id_, zone in state.zones.items() if zone.tags}
    return [*ordered(fighters), *ordered(zones)]


def levels_by_name(bearer: Fighter | Zone) -> dict[str, int]:
    """Return what is applied to a bearer, as `run --json` prints it."""
    return {tag.text: tag.level for tag in bearer.tags}


def tag_of(card: Card, level: int = 1) -> Tag:
    """Return a condition as applied with no limit and no source."""
    assert card.condition
    lasting, secret = card.condition.lasting, card.condition.secret
    return Tag(card.name, condition=card.id, level=level, temporary=not lasting, secret=secret)


def merged(old: Tag, new: Tag, stacks: bool) -> Tag:
    """Return a condition that is applied again: the higher level or the sum, and the wider of each limit."""

    def wider(one: int | None, other: int | None) -> int | None:
        return None if one is None or other is None else max(one, other)

    return replace(
        new,
        level=min(MAX_STAT, old.level + new.level) if stacks else max(old.level, new.level),
        last_round=wider(old.last_round, new.last_round),
        turns=wider(old.turns, new.turns),
        uses=wider(old.uses, new.uses),
    )


def put_tag(transaction: Transaction[Any], bearer: Fighter | Zone, tag: Tag) -> None:
    """Put a tag on a bearer in place of its like, and log it. A reminder with no moment of its own comes up now."""
    transaction.put(replace(bearer, tags=(*(other for other in bearer.tags if other.key != tag.key), tag)))
    tagged = Tagged.of(bearer, tag, max(1, transaction.state.clock.round))
    transaction.emit(_credited(transaction.state, tagged, tag))
    card = transaction.state.cards.get(tag.condition)
    if card and card.text and card.condition and card.condition.when is None:
        target = bearer.id if isinstance(bearer, Fighter) else None
        transaction.emit(Reminded(target=target, card=card.id, text=card.text))


def update_tags(transaction: Transaction[Any], bearer: Fighter | Zone, update: Callable[[Tag], Tag | None]) -> None:
    """Replace each of a bearer's tags by what `update` makes of it. None takes it off, which is logged."""
    updated = [(tag, update(tag)) for tag in bearer.tags]
    if any(new is not old for old, new in updated):
        transaction.put(replace(bearer, tags=tuple(new for _old, new in updated if new)))
        ended = (old for old, new in updated if new is None)
        transaction.events += [_credited(transaction.state, Untagged.about(bearer, old), old) for old in ended]


def _credited(state: State, event: TagEvent, tag: Tag) -> TagEvent:
    """Make whoever laid a condition on a zone the event's actor, so that it is not told while that one is hidden."""
    known = tag.source in state.fighters or tag.source in state.gone
    return replace(event, actor=tag.source) if event.zone and known else event


def after_a_turn(tag: Tag) -> Tag | None:
    """Return what is left of a tag once its bearer's turn has come, or None if that was its last."""
    if tag.turns is None:
        return tag
    return replace(tag, turns=tag.turns - 1) if tag.turns > 1 else None


def without_conditions(bearer: B) -> B:
    """Return a dead fighter with only its plain tags: the dead hold no conditions."""
    if any(tag.condition for tag in bearer.tags):
        return replace(bearer, tags=tuple(tag for tag in bearer.tags if not tag.condition))
    return bearer


def carried_on(tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """Return the tags that go along to the library or the next fight, without the fighters who applied them."""
    return tuple(replace(tag, source="") for tag in tags if not tag.temporary and tag.last_round is None)


def expire_round(transaction: Transaction[Any]) -> None:
    """Take off what ends with this round."""
    round_ = transaction.state.clock.round
    for bearer in bearers(transaction.state):
        update_tags(transaction, bearer, lambda tag: tag if tag.last_round is None or tag.last_round > round_ else None)


def resume_limits(transaction: Transaction[Any]) -> None:
    """Start counting the rounds that lasting conditions had left when an earlier fight ended."""
    before = transaction.state.clock.round - 1

    def resumed(tag: Tag) -> Tag:
        return tag if tag.rounds_left is None else replace(tag, last_round=before + tag.rounds_left, rounds_left=None)

    for bearer in bearers(transaction.state):
        update_tags(transaction, bearer, resumed)


def end_with_the_fight(transaction: Transaction[Any]) -> None:
    """Take off every condition that is not lasting, and forget which cards have been played."""
    round_ = transaction.state.clock.round

    def outlasting(tag: Tag) -> Tag | None:
        if tag.temporary:
            return None
        if not tag.condition or tag.last_round is None:
            return tag
        left = tag.last_round - round_
        return replace(tag, last_round=None, rounds_left=left) if left > 0 else None

    for bearer in bearers(transaction.state):
        update_tags(transaction, bearer, outlasting)
    fighters = transaction.state.fighters.values()
    transaction.put(*(replace(fighter, played={}) for fighter in fighters if fighter.played))


def follow_definition(transaction: Transaction[Any], before: Card) -> None:
    """Bring what is applied into line with an edited condition: its name, and whether it lasts or is secret."""
    card = transaction.state.cards[before.id]

    def followed(tag: Tag) -> Tag | None:
        if tag.condition != card.id:
            return tag
        if not (card.condition and before.condition):
            return None
        secret = tag.secret if card.condition.secret == before.condition.secret else card.condition.secret
        return replace(tag, text=card.name, temporary=not card.condition.lasting, secret=secret)

    for bearer in bearers(transaction.state):
        update_tags(transaction, bearer, followed)
