"""The banner that tells the GM what the screen shows to several players' sides."""

from tracker.language import _
from tracker.players.readers import Alliance, sides_at_the_table
from ui.features.players.screen import PlayersScreen
from ui.shell.window import Window


def show_mode(window: Window, screen: PlayersScreen) -> None:
    """Put up the banner, with a button for the other mode. With one players' side there is none."""
    session, alliance = window.model.session, window.kept.ensure(Alliance)
    sides = sides_at_the_table(session)
    allied = alliance.covers(session)

    def switch() -> None:
        if allied:
            alliance.end()
        else:
            alliance.make(window.model.session)
        screen.refresh()
        show_mode(window, screen)

    if allied:
        text = _("Allies: {sides}. The players' screen shows their numbers and plans.")
        other = _("They Are Rivals")
    else:
        text = _("Player against player: {sides}. The players' screen shows only what is public.")
        other = _("They Are Allies")
    names = ", ".join(map(session.state.name_of, sides))
    window.banner("players/mode", text.format(sides=names) if len(sides) > 1 else "", [(other, switch)])
