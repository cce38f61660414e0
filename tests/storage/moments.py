"""Fights with everything that a file has to hold, and a way to compare them."""

import struct
import zlib
from random import Random

from tests.fights import random_action
from tracker.engine.edits import SetValue
from tracker.engine.state import ordered
from tracker.exchange.scripts import sample


def png(width=1, height=1, shade=0):
    """One grey pixel, under a header that claims this size."""

    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes((0, shade)))) + chunk(b"IEND")


def moment(table):
    history = table.history
    return history.start, [*history.steps], history.cursor, table.state, table.pause, {**table.dice}, {**table.images}


def retitle(table, title):
    table.do([SetValue(field="title", value=title)])


def any_action(table, random):
    """Play, and now and then undo, redo, correct the past or keep a picture."""
    chance, story = random.random(), table.history.effective
    if chance < 0.1:
        table.undo(forget_dice=chance < 0.04)
    elif chance < 0.15:
        table.redo()
    elif chance < 0.18 and len(story) > 2:
        keeps = random.randrange(len(story) - 1)
        table.supersede(keeps, story[keeps:-1], table.history.state_after(len(story) - 1))
    elif chance < 0.2:
        table.keep_image(png(shade=random.randrange(256)))
    else:
        random_action(table, random)


def rich_fight(game, seed=0, actions=30):
    """It has a portrait and a correction, a step to redo, and a question open."""
    table, random = sample(game), Random(seed)
    table.random = Random(seed)
    table.do([SetValue(subject=ordered(table.state.fighters)[0].id, field="portrait", value=table.keep_image(png()))])
    retitle(table, "Ворота")
    retitle(table, "A slip")
    table.supersede(1, table.history.effective[1:2], table.history.state_after(2))
    for _action in range(actions):
        random_action(table, random)
    while not table.pause:
        random_action(table, random)
    commands = table.pause.commands
    table.cancel()
    retitle(table, "Undone")
    table.undo()
    table.do(commands)
    return table
