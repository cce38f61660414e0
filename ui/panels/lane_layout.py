"""How the timeline's lanes share its room."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect

from ui.panels.chip_face import TWO_LINES
from ui.widgets.theme import Theme

GAP = 6  # between lanes
HEAD = 20  # where a lane's title is
MARGIN, BETWEEN = 5, 3  # around a lane's chips, and between its columns
_FOLDED = 22  # the width of a folded lane
_PITCHES = (24, 21, 18)  # from one chip to the next below it, roomiest first
_TIGHTEST_PITCH = 16
_WIDEST, _COMFORTABLE, _NARROWEST = 330, 190, 140  # limits on a chip's width


class Need(NamedTuple):
    """The widths that a lane would like: of each chip, and of its title in full and in short."""

    when: str
    chips: tuple[int, ...]
    title: int
    short_title: int
    opened: bool = False  # the GM has asked to see it


class Share(NamedTuple):
    """A lane's width and those of its columns. Chips beyond the last column are not shown."""

    width: int
    columns: tuple[int, ...] = ()
    folded: bool = False


class Sharing(NamedTuple):
    pitch: int
    rows: int
    lanes: list[Share]


class _Economy(NamedTuple):
    pitch: int
    widest: int
    folded: frozenset[int]


def share_out(needs: Sequence[Need], width: int, height: int, theme: Theme, scrolls: bool) -> Sharing:
    """Give the lanes the roomiest layout that fits. If none does, it is wider than `width` only where it `scrolls`."""
    room = width - GAP * (len(needs) - 1)
    for economy in _economies(needs, scrolls):
        pitch, rows, shares = _laid_out(needs, economy, height, theme)
        if _total(shares) <= room:
            break
    for index in sorted(economy.folded, reverse=True):  # a lane that was folded in vain opens again
        whole = _share(needs[index], _columns(needs[index], rows, theme.px(_WIDEST)), theme)
        if _total(shares) - shares[index].width + whole.width <= room and economy.widest == _WIDEST:
            shares[index] = whole
    if not scrolls:
        _drop_columns(needs, shares, room, theme)
    widened = zip(needs, _widened(needs, shares, room), strict=True)
    return Sharing(pitch, rows, [_filled(need, share, rows, theme) for need, share in widened])


def fits_whole(needs: Sequence[Need], width: int, height: int, theme: Theme) -> bool:
    """Return whether every chip can be shown in full, in one column to a lane, with only the empty lanes folded."""
    empty = frozenset(index for index, need in enumerate(needs) if not need.chips and need.when != "now")
    shares = _laid_out(needs, _Economy(_PITCHES[-1], _WIDEST, empty), height, theme).lanes
    return all(len(share.columns) < 2 for share in shares) and _total(shares) <= width - GAP * (len(needs) - 1)


def chip_boxes(need: Need, share: Share, sharing: Sharing, height: int, theme: Theme) -> Iterator[QRect]:
    """Yield the places of a lane's chips, column by column. One that would be cut grows a line, if there is room."""
    pitch = sharing.pitch
    rows, columns = _evened(need, share.columns, sharing.rows)
    gap = theme.px(2) if pitch > theme.px(17) else 1
    growth = theme.px(TWO_LINES) + gap - pitch
    left = theme.px(MARGIN)
    for index, width in enumerate(columns):
        chips = need.chips[index * rows :][:rows]
        top = theme.px(HEAD)
        spare = height - top - 2 - len(chips) * pitch
        for wanted in chips:
            extra = growth if wanted > width and growth <= spare else 0
            spare -= extra
            yield QRect(left, top, width, pitch - gap + extra)
            top += pitch + extra
        left += width + theme.px(BETWEEN)


def _evened(need: Need, columns: tuple[int, ...], rows: int) -> tuple[int, tuple[int, ...]]:
    """Return a lane's rows and columns. If chips are cut, they are dealt out evenly, so that more of them can grow."""
    is_cut = any(max(need.chips[index * rows :][:rows]) > width for index, width in enumerate(columns))
    fewer = ceil(len(need.chips) / len(columns)) if is_cut else rows
    return (fewer, (sum(columns) // len(columns),) * len(columns)) if fewer < rows else (rows, columns)


def _laid_out(needs: Sequence[Need], economy: _Economy, height: int, theme: Theme) -> Sharing:
    pitch = theme.px(economy.pitch)
    rows = max(1, (height - theme.px(HEAD) - 2) // pitch)
    shares = [
        Share(theme.px(_FOLDED), folded=True)
        if index in economy.folded
        else _share(need, _columns(need, rows, theme.px(economy.widest)), theme)
        for index, need in enumerate(needs)
    ]
    return Sharing(pitch, rows, shares)


def _economies(needs: Sequence[Need], scrolls: bool) -> Iterator[_Economy]:
    """Yield ever tighter layouts. What is empty or resolved gives way before any text is shortened."""
    foldable = [index for index, need in enumerate(needs) if need.when != "now" and not need.opened]
    empty = [index for index in foldable if not needs[index].chips]
    past = [index for index in foldable if needs[index].chips and needs[index].when == "past"]
    later = [index for index in reversed(foldable) if needs[index].chips and needs[index].when == "later"]
    # Where nobody can open a lane, the one just played stays longest: it is the first sight of the enemy's cards.
    now = next((index for index, need in enumerate(needs) if need.when == "now"), len(needs))
    last_played = [] if scrolls else [index for index in past if index < now][-1:]
    past = [index for index in past if index not in last_played]
    economy = _Economy(_PITCHES[0], _WIDEST, frozenset())
    yield economy
    economy = economy._replace(folded=frozenset(empty))
    for pitch in _PITCHES:
        economy = economy._replace(pitch=pitch)
        yield economy
    for index in past:
        economy = economy._replace(folded=economy.folded | {index})
        yield economy
    economy = economy._replace(pitch=_TIGHTEST_PITCH)
    for widest in range(_WIDEST, _COMFORTABLE - 1, -10):
        yield economy._replace(widest=widest)
    if last_played:
        economy = economy._replace(folded=economy.folded.union(last_played))
    for widest in range(_WIDEST if last_played else _COMFORTABLE, _NARROWEST - 1, -10):
        economy = economy._replace(widest=widest)
        yield economy
    if scrolls:  # it has to scroll whatever is cut, so nothing is
        yield economy._replace(widest=_WIDEST)
    for index in () if scrolls else later:
        economy = economy._replace(folded=economy.folded | {index})
        yield economy


def _columns(need: Need, rows: int, widest: int) -> tuple[int, ...]:
    return tuple(min(widest, max(need.chips[first : first + rows])) for first in range(0, len(need.chips), rows))


def _share(need: Need, columns: tuple[int, ...], theme: Theme) -> Share:
    chips = sum(columns) + theme.px(BETWEEN) * (len(columns) - 1) + 2 * theme.px(MARGIN)
    return Share(max(chips, need.short_title), columns)


def _total(shares: Sequence[Share]) -> int:
    return sum(share.width for share in shares)


def _drop_columns(needs: Sequence[Need], shares: list[Share], room: int, theme: Theme) -> None:
    """Take columns from the lane that has most, until the lanes fit."""
    while _total(shares) > room:
        index = max(range(len(shares)), key=lambda index: len(shares[index].columns))
        if len(shares[index].columns) < 2:
            return
        shares[index] = _share(needs[index], shares[index].columns[:-1], theme)


def _widened(needs: Sequence[Need], shares: list[Share], room: int) -> list[Share]:
    """Spend the spare room: on the full titles of the open lanes, and the rest evenly on them."""
    spare = max(0, room - _total(shares))
    widths = [share.width for share in shares]
    unfolded = [index for index, share in enumerate(shares) if not share.folded]
    for index in unfolded:
        extra = min(spare, max(0, needs[index].title - widths[index]))
        widths[index] += extra
        spare -= extra
    for count, index in enumerate(unfolded):
        widths[index] += (spare + count) // len(unfolded)
    return [share._replace(width=width) for share, width in zip(shares, widths, strict=True)]


def _filled(need: Need, share: Share, rows: int, theme: Theme) -> Share:
    """Give what a lane has to spare to its columns whose chips are cut."""
    spare = share.width - 2 * theme.px(MARGIN) - sum(share.columns) - theme.px(BETWEEN) * (len(share.columns) - 1)
    columns = []
    for width, wanted in zip(share.columns, _columns(need, rows, share.width), strict=False):
        columns.append(min(wanted, width + spare))
        spare -= columns[-1] - width
    return share._replace(columns=tuple(columns))
