"""The progress of a fight so far, as the charts draw it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from tracker.engine.events import RoundBegan
from tracker.engine.history import History
from tracker.engine.ruleset import Rules
from tracker.engine.state import Fighter, ordered
from tracker.engine.views import Standing
from tracker.odds.model import Vitals, odds_model

Mark = Literal["fall", "injury", "death"]


class Point(NamedTuple):
    """A fighter at one moment. `time` is in rounds (3 is the end of the third); `moment` counts effective steps."""

    time: float
    round: int
    moment: int
    vitals: Vitals
    standing: Standing
    marks: tuple[Mark, ...] = ()


@dataclass
class Track:
    """One fighter's line on the charts: a point where it enters, and one for each change after that."""

    fighter: Fighter
    points: list[Point] = field(default_factory=list)
    dealt: int = 0
    taken: int = 0


class Progress(NamedTuple):
    tracks: list[Track]
    rounds: int


class _Change(NamedTuple):
    round: int
    moment: int
    fighters: list[tuple[Fighter, Vitals, Standing]]


def fight_progress(rules: Rules, history: History) -> Progress:
    """Return a track for everyone in the encounter, in roster order. A round's changes are spaced evenly across it."""
    tracks = {fighter.id: Track(fighter) for fighter in ordered(history.state.fighters)}
    for round_, group in groupby(_changes(rules, history), key=lambda change: change.round):
        changes = list(group)
        for index, change in enumerate(changes, 1):
            time = round_ - 1 + index / (len(changes) + 1) if round_ else 0
            for fighter, vitals, standing in change.fighters:
                if fighter.id in tracks:
                    _add_point(tracks[fighter.id].points, Point(time, round_, change.moment, vitals, standing))

    dealt: Counter[str | None] = Counter()
    taken: Counter[str | None] = Counter()
    for step in history.effective:
        for event in step.events:
            if damage := event.damage:
                taken[event.target] += damage
                if event.actor != event.target:
                    dealt[event.actor] += damage
    for id_, track in tracks.items():
        track.dealt, track.taken = dealt[id_], taken[id_]
    return Progress([track for track in tracks.values() if track.points], history.state.clock.round)


def _changes(rules: Rules, history: History) -> Iterator[_Change]:
    model = odds_model(rules)
    start = history.start
    known: dict[str, tuple[Vitals, Standing]] = {}

    def changed(rows: dict[str, Fighter | None]) -> Iterator[tuple[Fighter, Vitals, Standing]]:
        for fighter in filter(None, rows.values()):
            now = model.vitals(fighter), rules.standing(history.state, fighter)
            if known.get(fighter.id) != now:
                known[fighter.id] = now
                yield fighter, *now

    round_ = start.clock.round
    yield _Change(max(0, round_ - 1), 0, list(changed(dict(start.fighters))))
    for moment, step in enumerate(history.effective, 1):
        after = step.patch["clock"].round if "clock" in step.patch else round_
        # A step that resolves a round's last beat may also begin the next round.
        opens = bool(step.events) and isinstance(step.events[0], RoundBegan)
        if fighters := list(changed(step.patch.get("fighters", {}))):
            yield _Change(after if opens else round_, moment, fighters)
        round_ = after


def _add_point(points: list[Point], point: Point) -> None:
    """Add a point with its marks. One from the preparation replaces the rest, as it is how the fighter starts."""
    if not points or not point.time:
        points[:] = [point]
        return
    last = points[-1]
    happened: dict[Mark, bool] = {
        "fall": last.standing == "up" and point.standing == "down",
        "injury": point.vitals.injuries > last.vitals.injuries,
        "death": point.standing == "dead" and last.standing != "dead",
    }
    points.append(point._replace(marks=tuple(mark for mark, occurred in happened.items() if occurred)))
