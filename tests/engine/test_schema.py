"""Every command and event that the source defines is listed for storing, under a tag of its own."""

import dataclasses
import pkgutil
from importlib import import_module

import pytest

import tracker
from tracker.engine.events import Event
from tracker.engine.schema import schema, stored_commands, stored_events
from tracker.engine.transaction import Command
from tracker.games import GAMES


def concrete_classes(base):
    """Yield the source's classes under `base` that have no subclasses."""
    for kind in base.__subclasses__():
        if kind.__subclasses__():
            yield from concrete_classes(kind)
        elif kind.__module__.startswith("tracker."):
            yield kind


@pytest.mark.parametrize(("base", "stored"), [(Command, stored_commands), (Event, stored_events)])
def test_no_class_is_left_off_the_lists(base, stored):
    for module in pkgutil.walk_packages(tracker.__path__, "tracker."):
        import_module(module.name)
    assert set(concrete_classes(base)) == {kind for rules in GAMES.values() for kind in stored(rules)}


def test_a_class_without_a_tag_cannot_be_stored():
    class Dance(Command, frozen=True, kw_only=True):
        pass

    with pytest.raises(TypeError, match="Dance is stored, so it needs an explicit tag"):
        schema(dataclasses.replace(GAMES["forged"], commands=(Dance,)))
