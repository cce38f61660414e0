"""Fights with everything that a file has to hold, and a way to compare them."""

import struct
import zlib
from random import Random

from tests.fights import random_action
from tracker.engine.edits import SetValue
from tracker.engine.state import ordered
from tracker.scripts.loading import sample


def png(width=1, height=1, shade=0):
    """One grey pixel, under a header that claims this size."""

    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes((0, shade)))) + chunk(b"IEND")


def moment(session):
    history = session.history
    return (
        history.start,
        [*history.steps],
        history.cursor,
        session.state,
        session.pause,
        {**session.dice},
        {**session.images},
    )


def retitle(session, title):
    session.do([SetValue(field="title", value=title)])


def any_action(session, random):
    """Play, and now and then undo, redo, correct the past or keep a picture."""
    chance, story = random.random(), session.history.effective
    if chance < 0.1:
        session.undo(forget_dice=chance < 0.04)
    elif chance < 0.15:
        session.redo()
    elif chance < 0.18 and len(story) > 2:
        keeps = random.randrange(len(story) - 1)
        session.supersede(keeps, story[keeps:-1], session.history.state_after(len(story) - 1))
    elif chance < 0.2:
        session.keep_image(png(shade=random.randrange(256)))
    else:
        random_action(session, random)


def rich_fight(game, seed=0, actions=30):
    """It has a portrait and a correction, a step to redo, and a question open."""
    session, random = sample(game), Random(seed)
    session.random = Random(seed)
    session.do(
        [SetValue(subject=ordered(session.state.fighters)[0].id, field="portrait", value=session.keep_image(png()))]
    )
    retitle(session, "Ворота")
    retitle(session, "A slip")
    session.supersede(1, session.history.effective[1:2], session.history.state_after(2))
    for _action in range(actions):
        random_action(session, random)
    while not session.pause:
        random_action(session, random)
    commands = session.pause.commands
    session.cancel()
    retitle(session, "Undone")
    session.undo()
    session.do(commands)
    return session
