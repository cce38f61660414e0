"""The players' report of each worked case, against its kept transcript.

Each is the output of `phaseline report CASE --players --seed 1`. Those without conditions are from version 0.1.0.
"""

from pathlib import Path

import pytest

from tests.test_cases import CASES
from ui.cli import main

TRANSCRIPTS = Path(__file__).parent / "transcripts"


@pytest.mark.parametrize("script", CASES, ids=lambda path: path.stem)
def test_the_players_are_told_what_the_transcript_holds(script, capsys):
    assert main(["report", str(script), "--players", "--seed", "1"]) == 0
    assert capsys.readouterr().out == (TRANSCRIPTS / f"{script.stem}.txt").read_text("utf-8")
