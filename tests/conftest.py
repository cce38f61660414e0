import os

import pytest
from hypothesis import settings

from tracker.language import set_language

os.environ["QT_QPA_PLATFORM"] = "offscreen"
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=30)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test starts in English, with settings and data of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("PHASELINE_HOME", str(folder))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    return folder
