"""The worked fights in cases/, each against its right result."""

import json
from pathlib import Path

import pytest

import tracker

CASES = sorted((Path(__file__).parent / "cases").glob("*.toml"))


def mentioned(wanted, found, key=""):
    """`found`, without the fields that `wanted` leaves free."""
    if isinstance(wanted, dict) and key not in ("baggage", "ammo", "conditions", "zone_conditions"):
        return {name: mentioned(wanted[name], found.get(name), name) for name in wanted}
    return found


@pytest.mark.parametrize("script", CASES, ids=lambda path: path.stem)
def test_worked_case(script):
    wanted = json.loads(script.with_suffix(".json").read_bytes())
    assert mentioned(wanted, tracker.run_script(script)) == wanted
