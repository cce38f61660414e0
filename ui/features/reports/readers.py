"""Those for whom a report can be made, and what the dialog says of each."""

from typing import NamedTuple

from tracker.engine.state import ordered
from tracker.language import _
from tracker.players.readers import Alliance, all_players, are_rivals
from tracker.players.viewer import Viewer
from tracker.session import Session


class Reader(NamedTuple):
    title: str
    viewer: Viewer
    note: str
    copied: str
    suffix: str = ""  # of the file's name


def readers_of(session: Session, alliance: Alliance) -> dict[str, Reader]:
    """Return the GM, the players, the public, each side and each fighter, with the players' characters first."""
    state = session.state
    everything = _("With everything: hidden fighters, notes and all the numbers.")
    public = _("Only what is public: no hidden fighters, no notes, and nobody's numbers.")
    party = _("Without hidden fighters, notes, or the other sides' numbers.")
    shared = public if are_rivals(session, alliance) else party
    copied = _("Copied, as the players may see it.")
    readers = {
        "gm": Reader(_("The GM"), Viewer.gm(), everything, _("Copied, with the GM's secrets."), _("GM")),
        "players": Reader(_("The players"), all_players(session, alliance), shared, copied),
        "public": Reader(_("The public"), Viewer.public(), public, _("Copied, with only what is public.")),
    }
    for side in ordered(state.sides):
        title = _("Side: {name}").format(name=side.name)
        readers[f"side/{side.id}"] = _private(title, side.name, Viewer.of_sides(side.id), party)
    alone = _("With this character's numbers, and no ally's or enemy's.")
    for fighter in sorted(ordered(state.fighters), key=lambda fighter: not state.sides[fighter.side].players):
        readers[f"fighter/{fighter.id}"] = _private(fighter.name, fighter.name, Viewer.of_fighter(fighter.id), alone)
    return readers


def _private(title: str, name: str, viewer: Viewer, note: str) -> Reader:
    return Reader(title, viewer, note, _("Copied, for one reader only: {name}.").format(name=name), name[:60])
