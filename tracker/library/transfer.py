"""What a fighter or a zone takes along between encounters, the library and a campaign, and what it leaves behind."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.engine.applying import carried_on
from tracker.engine.ruleset import Rules
from tracker.engine.state import Card, Fighter, State, Tag, Zone
from tracker.library.adapter import library_adapter


def out_of_fight(rules: Rules, fighter: Fighter) -> Fighter:
    """Return a fighter as it leaves a fight: with its wounds, but without its place or what ends with the fight."""
    leaving = replace(fighter, place=None, fled=False, tags=carried_on(fighter.tags), played={})
    return library_adapter(rules).without_round_state(leaving)


def without_certificates(rules: Rules, fighter: Fighter, cards: Mapping[str, Card]) -> Fighter:
    """Return a fighter without the unique ones among `cards`, and without the count of their ammunition."""
    unique = [id_ for id_ in fighter.sheet.cards if id_ in cards and cards[id_].unique]
    if not unique:
        return fighter
    for id_ in unique:
        fighter = library_adapter(rules).with_used(fighter, id_, 0)
    kept = tuple(id_ for id_ in fighter.sheet.cards if id_ not in unique)
    return replace(fighter, sheet=replace(fighter.sheet, cards=kept))


def standing(tags: tuple[Tag, ...]) -> tuple[Tag, ...]:
    """Return the tags that belong to a scene rather than to one fight: the lasting, and the GM's that have no limit."""

    def stays(tag: Tag) -> bool:
        passing = tag.temporary and (tag.source or tag.turns or tag.uses)
        return tag.last_round is None and not passing

    return tuple(replace(tag, source="") for tag in tags if stays(tag))


def standing_zones(state: State) -> dict[str, Zone]:
    """Return a fight's zones with only their standing hazards."""
    return {id_: replace(zone, tags=standing(zone.tags)) for id_, zone in state.zones.items()}


def pictures_of(state: State, images: Mapping[str, bytes]) -> dict[str, bytes]:
    used = [fighter.portrait for fighter in state.fighters.values()]
    used.append(state.backdrop.image if state.backdrop else "")
    return {digest: images[digest] for digest in used if digest in images}
