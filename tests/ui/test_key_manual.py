import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "keyboard.md"
# Those that the manual gives as a range, as `Arrows`, or by the key's other name.
IMPLIED = re.compile(r"(Shift\+)?[2-9]|Up|Down|Left|Right|(Ctrl\+)?Return|Ctrl\+\+")


def test_the_manual_has_every_key_of_the_window(gm):
    keys = {key.toString() for entry in gm.window.menus.entries for key in entry.action.shortcuts()}
    written = set(re.split(r"[\s,;.|]+", MANUAL.read_text("utf-8").partition("## The order line")[0]))
    assert "Ctrl+K" in keys
    assert {key for key in keys - written if not IMPLIED.fullmatch(key)} == set()
