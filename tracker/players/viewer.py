"""Who looks at a fight, and whose secrets they know."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from tracker.engine.state import Fighter, State, Tombstone, ordered


@dataclass(frozen=True, kw_only=True)
class Viewer:
    """Someone who looks at the fight: the GM, the players of some sides, one fighter's player, or the public."""

    is_gm: bool = False
    sides: frozenset[str] = frozenset()
    fighter: str | None = None

    @classmethod
    def gm(cls) -> Self:
        """The GM, who knows everything."""
        return cls(is_gm=True)

    @classmethod
    def of_sides(cls, *sides: str) -> Self:
        """A viewer who knows the numbers and plans of everyone in sight on these sides."""
        return cls(sides=frozenset(sides))

    @classmethod
    def players(cls, state: State, deserted: Iterable[str] = ()) -> Self:
        """All the players together: the viewer of their side, or the public if `players_sides` finds several."""
        sides = players_sides(state, deserted)
        return cls.of_sides(*sides) if len(sides) == 1 else cls.public()

    @classmethod
    def of_fighter(cls, fighter: str) -> Self:
        """One fighter's player, who sees it even while it is hidden. Its allies are as public as anyone."""
        return cls(fighter=fighter)

    @classmethod
    def public(cls) -> Self:
        """A viewer who knows nobody's numbers."""
        return cls()


@dataclass(frozen=True)
class Knowledge:
    """The fighters, present or removed, whom a viewer cannot see, and those whose numbers and plans they know."""

    viewer: Viewer
    hidden: frozenset[str]
    own: frozenset[str]

    @classmethod
    def of(cls, viewer: Viewer, present: State) -> Self:
        """What the viewer knows by the GM's present marks. Hiding a fighter thus takes it out of the past too."""
        hidden = _hidden_from(viewer, present)
        own = frozenset(
            fighter.id
            for fighter in _everyone(present)
            if viewer.is_gm or fighter.side in viewer.sides or fighter.id == viewer.fighter
        )
        return cls(viewer, hidden, own - hidden)

    def at(self, *moments: State) -> "Knowledge":
        """Narrow it to what was known at these moments too: to be revealed, or to change sides, reveals no past."""
        hidden = self.hidden.union(*(_hidden_from(self.viewer, moment) for moment in moments))
        strangers = (fighter.id for moment in moments for fighter in _strangers_to(self.viewer, moment))
        return Knowledge(self.viewer, hidden, self.own.difference(hidden, strangers))


def players_sides(state: State, deserted: Iterable[str] = ()) -> tuple[str, ...]:
    """Return the sides marked as the players'. Of several, one on which nobody has ever stood is left out.

    `deserted` are the sides that someone has left for another, which the state does not remember.
    """
    marked = tuple(side.id for side in ordered(state.sides) if side.players)
    manned = {fighter.side for fighter in _everyone(state)}
    if len(marked) < 2 or manned.issuperset(marked):
        return marked
    manned.update(deserted)
    return tuple(side for side in marked if side in manned)


def _strangers_to(viewer: Viewer, state: State) -> list[Fighter]:
    if viewer.is_gm:
        return []
    return [one for one in state.fighters.values() if one.side not in viewer.sides and one.id != viewer.fighter]


def _everyone(state: State) -> list[Fighter | Tombstone]:
    return [*state.fighters.values(), *state.gone.values()]


def _hidden_from(viewer: Viewer, state: State) -> frozenset[str]:
    if viewer.is_gm:
        return frozenset()
    return frozenset(fighter.id for fighter in _everyone(state) if fighter.hidden and fighter.id != viewer.fighter)
