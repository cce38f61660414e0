import pytest

from tests.games.masquerade.fight import Fight


@pytest.fixture
def fight():
    return Fight()
