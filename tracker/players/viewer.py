"""Who looks at a fight, and whose secrets they know."""

from dataclasses import dataclass
from typing import Self

from tracker.engine.state import Fighter, State, Tombstone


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
    def players(cls, state: State) -> Self:
        """The viewer of all the sides that the GM has marked as the players'."""
        return cls.of_sides(*(side.id for side in state.sides.values() if side.players))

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
        """Also hide whoever was hidden at these moments, so that revealing a fighter does not reveal its past."""
        hidden = self.hidden.union(*(_hidden_from(self.viewer, moment) for moment in moments))
        return Knowledge(self.viewer, hidden, self.own - hidden)


def _everyone(state: State) -> list[Fighter | Tombstone]:
    return [*state.fighters.values(), *state.gone.values()]


def _hidden_from(viewer: Viewer, state: State) -> frozenset[str]:
    if viewer.is_gm:
        return frozenset()
    return frozenset(fighter.id for fighter in _everyone(state) if fighter.hidden and fighter.id != viewer.fighter)
