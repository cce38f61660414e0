"""Make the manual's pictures by playing the samples in a real window: python -m tests.screenshots [cast|phones]"""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.screen import start_xvfb
from ui.panels.flashes import Flashes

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


def let_flashes_fade(gm):
    """At a table they are long gone by the next card."""
    for flashes in gm.window.findChildren(Flashes):
        flashes.clear()


def forged(gm, language):
    names = begin(gm, "forged", language)
    play(gm, names, (0, 0, 6), (1, 0, 6), (2, 4, 4), (3, 1, 8), (4, 1, 1), (4, 1, 1), (4, 1, 0), (7, 2, 0), (8, 1, 1))
    play(gm, names, (5, 0, 1), (5, 0, 1), (6, 0, 1), (6, 0, 0), (9, 1, 3))
    while gm.state.clock.round == 1:
        gm.press("Return" if gm.model.session.pause else "Space")
    play(gm, names, (2, 4, 4), (3, 2, 0), (4, 2, 0), (5, 0, 0), (7, 0, 0), (8, 1, 2), (9, 1, 2), (0, 0, 7))
    let_flashes_fade(gm)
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
    let_flashes_fade(gm)
    gm.window.grab().save(str(PICTURES / "masquerade.png"))


def cast(gm):
    """A live game's cast, with the next fight's sides half picked."""
    from tests.cast_gm import edit, from_the_two_files

    begin(gm, "masquerade", "en")
    page = from_the_two_files(gm)
    edit(gm, page, "Коля Эстет", "Health", "0", "1", "2")
    edit(gm, page, "Коля Эстет", "Blood", "5")
    edit(gm, page, "Крыса", "Health", "2", "0", "0")
    edit(gm, page, "Марго", "Blood", "9")
    gm.press("Esc", "Ctrl+M")
    gm.type("вася, коля")
    gm.press("Tab")
    gm.type("шериф, марго, волк,")
    gm.dialog().grab().save(str(PICTURES / "cast.png"))
    gm.press("Esc")


async def phones(gm):
    """Three screens of a player's page, side by side. It needs Chromium."""
    from PySide6.QtGui import QColor, QImage, QPainter

    from tests.phones.browser.room import Room, chromium, expect

    begin(gm, "forged", "en")
    async with chromium() as browser, Room(gm, browser) as room:
        spark = await room.player("Spark", viewport={"width": 360, "height": 600})
        await spark.play("Boost", "Cutter 1")
        await expect(spark.confirmed).to_have_count(1)
        await expect(spark.pending).to_have_count(0)
        shots = [await spark.page.screenshot()]
        await spark.card("Ranged Attack").tap()
        shots.append(await spark.page.screenshot())
        await spark.target("Overseer").tap()
        await spark.tab("Field")
        await expect(spark.pending).to_have_count(0)
        gm.press("Space")
        await spark.dice.fill("5")
        shots.append(await spark.page.screenshot())
    picture = QImage(3 * 376 - 16, 600, QImage.Format.Format_ARGB32)
    picture.fill(QColor("transparent"))
    with QPainter(picture) as painter:
        for index, shot in enumerate(shots):
            painter.drawImage(376 * index, 0, QImage.fromData(shot))
    picture.save(str(PICTURES / "phones.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DISPLAY=start_xvfb(), QT_QPA_PLATFORM="xcb", PHASELINE_HOME=home)
        from tests.gm import Gm
        from ui.application import new_application

        with Gm(new_application()) as person:
            only = sys.argv[1:]
            if not only:
                forged(person, "ru")
                forged(person, "en")
                correction(person)
                masquerade(person)
            if only in ([], ["cast"]):
                cast(person)
            if only in ([], ["phones"]):
                asyncio.run(phones(person))
