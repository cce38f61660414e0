"""Where zones and tokens stand on the map, in the map's own units."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from tracker.engine.state import Fighter, Place, State

ZONE_WIDTH, ZONE_HEIGHT = 228, 186
FOOT = 24  # where a zone's name is
_CLEARANCE = (250, 210)  # the least distance between two zones' corners, across or down
_SNAP = 10
_HEAD, _SIDE = 12, 4  # margins inside a zone
_LARGEST_TOKEN = 55.0


class Layout(NamedTuple):
    zones: dict[str, QRectF]
    places: dict[Place, QRectF]
    tokens: dict[str, tuple[float, float, float]]  # centre and size

    def bounds(self) -> QRectF:
        whole = QRectF()
        for rect in self.zones.values():
            whole = whole.united(rect)
        return whole

    def place_at(self, point: QPointF) -> Place | None:
        return next((place for place, rect in reversed(self.places.items()) if rect.contains(point)), None)

    def token_at(self, point: QPointF) -> str | None:
        px, py = point.x(), point.y()
        return next((id_ for id_, (x, y, size) in self.tokens.items() if math.hypot(px - x, py - y) <= size / 2), None)


def lay_out(state: State, roster: Iterable[Fighter], has_air: bool, moved: Mapping[str, QPointF]) -> Layout:
    """Place zones and tokens. Tokens stand in rows, and shrink only in a full zone. `moved` zones are being dragged."""
    crowds: dict[Place, list[str]] = {}
    for fighter in roster:
        if fighter.place:
            crowds.setdefault(fighter.place, []).append(fighter.id)
    layout = Layout({}, {}, {})
    for zone in sorted(state.zones.values(), key=lambda zone: zone.order):
        corner = moved.get(zone.id, QPointF(*zone.position))
        rect = layout.zones[zone.id] = QRectF(corner.x(), corner.y(), ZONE_WIDTH, ZONE_HEIGHT)
        ground, air = Place(zone.id), Place(zone.id, air=True)
        below, above = crowds.get(ground, []), crowds.get(air, [])
        size = _LARGEST_TOKEN
        room = ZONE_HEIGHT - FOOT - _HEAD
        layers = (below, above) if has_air else (below,)
        while sum(_row_count(crowd, size) for crowd in layers) * size > room and size > 2:
            size *= 0.91
        sky = _HEAD + 2 + max(_row_count(above, size) * size, 30) if has_air else 0
        layout.places[ground] = rect.adjusted(0, sky, 0, 0)
        layout.tokens.update(_place_tokens(below, rect.adjusted(0, sky or _SIDE, 0, -FOOT), size))
        if has_air:
            layout.places[air] = QRectF(rect.left(), rect.top(), ZONE_WIDTH, sky)
            layout.tokens.update(_place_tokens(above, layout.places[air].adjusted(0, _HEAD, 0, 0), size))
    return layout


def _tokens_per_row(size: float) -> int:
    return int((ZONE_WIDTH - 2 * _SIDE) // size)


def _row_count(crowd: list[str], size: float) -> int:
    return max(1, math.ceil(len(crowd) / _tokens_per_row(size)))


def _place_tokens(crowd: list[str], room: QRectF, size: float) -> dict[str, tuple[float, float, float]]:
    rows = _row_count(crowd, size)
    across = max(1, math.ceil(len(crowd) / rows))
    x, y = room.center().x(), room.center().y()
    spots = {}
    for index, id_ in enumerate(crowd):
        row, column = divmod(index, across)
        in_row = min(across, len(crowd) - row * across)
        spots[id_] = (x + (column - (in_row - 1) / 2) * size, y + (row - (rows - 1) / 2) * size, size)
    return spots


def free_spot(state: State, wanted: QPointF, ignoring: str = "") -> tuple[int, int]:
    """Return the corner nearest to `wanted` at which a zone stands clear of the others."""
    taken = [zone.position for zone in state.zones.values() if zone.id != ignoring]
    across, down = _CLEARANCE
    x, y = round(wanted.x() / _SNAP) * _SNAP, round(wanted.y() / _SNAP) * _SNAP
    spots = [(x, y)]
    for left, top in taken:
        spots += [(left + across, y), (left - across, y), (x, top + down), (x, top - down)]
    spots.sort(key=lambda spot: math.dist(spot, (x, y)))
    return next(
        spot
        for spot in spots
        if all(abs(spot[0] - left) >= across or abs(spot[1] - top) >= down for left, top in taken)
    )
