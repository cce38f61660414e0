"""Cards' texts from before reminders stay quiet through a campaign."""

import json

import pytest

from tests.ui.last_word import FORGED
from tracker.campaign.file import CampaignFile
from tracker.campaign.party import next_fight, party
from tracker.scripts.loading import play_script
from tracker.storage import encounter
from tracker.wording.verdicts import is_reminder

TEXT = "<b>Drops</b> & swears"


def as_version(data, version):
    return json.dumps(json.loads(data) | {"version": version})


@pytest.mark.parametrize(("version", "comes_up"), [(1, False), (2, True)])
def test_the_fight_after_an_old_one_is_quiet(version, comes_up):
    session = play_script(FORGED, seed=1).session
    session = encounter.decode(as_version(encounter.encode(session), version))
    file = CampaignFile.new(session.rules, "Saga")
    file.write_back(session)
    assert file.holds(session)
    state = next_fight(file.rules, file.content, "Second", party(file.rules, file.content).fighters)
    assert is_reminder(state, TEXT) == comes_up


def test_enemies_from_an_old_fight_bring_their_quiet_texts():
    session = play_script(FORGED, seed=1).session
    stage = encounter.decode(as_version(encounter.encode(session), 1)).state
    state = next_fight(session.rules, CampaignFile.new(session.rules, "Saga").content, "First", (), stage)
    assert not is_reminder(state, TEXT)
