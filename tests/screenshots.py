"""Make the manual's pictures by playing the samples in a real window: python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path
from random import Random

from tests.screen import start_xvfb

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def begin(gm, game, language):
    gm.start(language=language)
    gm.load(game)
    gm.model.session.random = Random(3)
    return [fighter.name for fighter in gm.model.roster()]


def play(gm, names, *orders):
    """Each order is the fighter's place in the roster, its card's place in the hand, and the target's place."""
    for who, card, target in orders:
        gm.click(gm.row(names[who]))
        gm.drag(gm.window.hand.cards[card], gm.token(names[target]))


def forged(gm, language):
    names = begin(gm, "forged", language)
    play(gm, names, (0, 0, 6), (1, 0, 6), (2, 4, 4), (3, 1, 8), (4, 1, 1), (4, 1, 1), (4, 1, 0), (7, 2, 0), (8, 1, 1))
    play(gm, names, (5, 0, 1), (5, 0, 1), (6, 0, 1), (6, 0, 0), (9, 1, 3))
    while gm.state.clock.round == 1:
        gm.press("Return" if gm.model.session.pause else "Space")
    play(gm, names, (2, 4, 4), (3, 2, 0), (4, 2, 0), (5, 0, 0), (7, 0, 0), (8, 1, 2), (9, 1, 2), (0, 0, 7))
    gm.lift(gm.window.hand.cards[0])
    gm.move(gm.token(names[7]))
    gm.window.grab().save(str(PICTURES / ("forged.png" if language == "en" else f"forged.{language}.png")))
    gm.drop(gm.window.log)


def correction(gm):
    begin(gm, "forged", "en")
    gm.press("1", "Return", "1", "Return", "Space", "2", "Return", "2", "Return", "Space")
    gm.click(gm.row("Cutter 1"))
    gm.press("1", "Return", "Space", "3", "Return")
    log = gm.window.log
    gm.click(log.viewport().mapToGlobal(log.visible()[1][1].center()))
    gm.press("F2", "4")
    gm.dialog().grab().save(str(PICTURES / "correction.png"))
    gm.press("Esc")


def masquerade(gm):
    names = begin(gm, "masquerade", "en")
    play(gm, names, (0, 0, 4), (4, 0, 0))
    gm.press("Space", "2", "Return", "3", "Return")
    play(gm, names, (1, 0, 5))
    gm.press("4", "Return")
    play(gm, names, (2, 1, 7), (5, 0, 3))
    gm.press("Space", "3")
    gm.window.grab().save(str(PICTURES / "masquerade.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=start_xvfb(), QT_QPA_PLATFORM="xcb", PHASELINE_HOME=home)
        from tests.gm import Gm
        from ui.application import new_application

        with Gm(new_application()) as person:
            forged(person, "ru")
            forged(person, "en")
            correction(person)
            masquerade(person)
