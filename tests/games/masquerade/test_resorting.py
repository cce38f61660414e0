"""C13: conditions move a fighter in the order only when the GM re-sorts."""

from tests.odds.staging import Stage
from tracker.engine.edits import SetTag
from tracker.games.masquerade.rules.commands import SortInitiative


def test_a_re_sort_counts_conditions():
    quick = {"name": "Quick", "modifiers": {"dexterity": 2, "intuition": 1}}
    stage = Stage("masquerade", {"Ann": {}, "Bob": {}}, conditions=[quick])
    ann = stage.id("Ann")
    stage.session.do([SetTag(who=ann, text="Quick")])
    assert stage.state.fighters[ann].initiative == 4
    stage.session.do([SortInitiative()])
    assert (stage.state.fighters[ann].initiative, stage.state.fighters[ann].sheet.initiative) == (7, 4)
