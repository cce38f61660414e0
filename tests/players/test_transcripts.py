"""The players' report of each worked case, against the one that version 0.1.0 printed.

Each transcript is the output of `phaseline report CASE --players --seed 1`.
"""

from pathlib import Path

import pytest

from tests.test_cases import CASES
from ui.cli import main

TRANSCRIPTS = Path(__file__).parent / "transcripts"


@pytest.mark.parametrize("script", CASES, ids=lambda path: path.stem)
def test_the_players_are_told_what_the_release_told_them(script, capsys):
    assert main(["report", str(script), "--players", "--seed", "1"]) == 0
    assert capsys.readouterr().out == (TRANSCRIPTS / f"{script.stem}.txt").read_text("utf-8")
