"""One chip for the copies that make the same play."""

from collections.abc import Collection, Hashable, Sequence

from tracker.engine.copies import copy_number, group_key, spans
from tracker.engine.names import split_number
from tracker.engine.state import State
from ui.panels.chips import Play


def shared(state: State, plays: Sequence[Play], apart: Collection[str]) -> list[Play]:
    """Return a lane's plays, with those of copies that look alike as one. The fighters in `apart` keep their own."""
    groups: dict[Hashable, dict[str, Play]] = {}
    for index, play in enumerate(plays):
        chip = play.chip
        anybodys = chip._replace(who="", declarations=())
        look = (group_key(state.fighters[chip.who]), anybodys, play.authors, play.failures)
        is_alone = chip.who in apart or chip.who in groups.get(look, ())
        groups.setdefault(index if is_alone else look, {})[chip.who] = play
    return [_as_one(state, list(group.values())) for group in groups.values()]


def _as_one(state: State, plays: list[Play]) -> Play:
    first = plays[0]
    if len(plays) == 1:
        return first
    numbers = spans(copy_number(state.fighters[play.chip.who]) for play in plays)
    name = f"{split_number(first.face.name)[0]} {numbers}"
    return first._replace(face=first.face._replace(name=name), others=tuple(play.chip for play in plays[1:]))
