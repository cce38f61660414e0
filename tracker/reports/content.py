"""What a report says: a round or the whole fight, and how everyone stands after it."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.language import _
from tracker.players.view import ChapterView, FighterView, InfluenceView, TagView, View
from tracker.wording.conditions import limits, origin_words, with_facts, with_level


class Row(NamedTuple):
    name: str
    health: str
    place: str
    facts: tuple[str, ...]
    notes: str


class Group(NamedTuple):
    side: str
    rows: tuple[Row, ...]


class Report(NamedTuple):
    """A report's content as plain text, which each format escapes in its own way."""

    title: str
    chapters: tuple[ChapterView, ...]
    standing_title: str
    standing: tuple[Group, ...]


def report(view: View) -> Report:
    """Lay out a view as a report: its log, and then the standing."""
    if view.only_round is None:
        # An empty preparation, or a round that has only just begun, is not worth a heading.
        chapters = tuple(chapter for chapter in view.chapters if chapter.lines or chapter.round not in (0, view.round))
    else:
        chapters = view.chapters
    heading = _("Standing after round {round}").format(round=view.only_round) if view.past else _("Standing")
    return Report(view.title or view.game_title, chapters, heading, tuple(_standing(view)))


def _standing(view: View) -> Iterator[Group]:
    """Yield each side's rows, and then the zones with conditions. Fighters have their present names, as in the log."""
    for side in view.sides:
        if rows := tuple(_row(fighter) for fighter in view.fighters if fighter.side == side.id):
            yield Group(side.name_now, rows)
    if zones := tuple(Row(zone.name, "", "", tuple(map(_applied, zone.tags)), "") for zone in view.zones if zone.tags):
        yield Group(_("Zones"), zones)


def _applied(tag: TagView) -> str:
    source = [_("source: {name}").format(name=tag.source)] if tag.source else []
    secret = [_("secret")] if tag.secret else []
    title = tag.text if tag.level is None else f"{tag.text} {tag.level}"
    return with_facts(title, (*source, *limits(tag.as_tag()), *secret))


def _influence(influence: InfluenceView) -> str:
    dormant = [_("dormant")] if influence.dormant else []
    facts = (origin_words(influence.kind, influence.origin), *dormant)
    return with_facts(with_level(influence.text, influence.level), facts)


def _row(fighter: FighterView) -> Row:
    status, meters = fighter.status, fighter.meters
    health = ", ".join(filter(None, (*(bar.text for bar in meters[:1]), status.word)))
    facts = (
        *(f"{bar.label}: {bar.text}" for bar in meters[1:] if bar.text != _("none") and status.standing != "dead"),
        *map(_applied, fighter.tags),
        *map(_influence, fighter.influences),
        *([_("fled")] if fighter.fled else ()),
        *([_("hidden")] if fighter.hidden else ()),
    )
    return Row(fighter.name_now, health, fighter.place.name if fighter.place else "", facts, fighter.notes)
