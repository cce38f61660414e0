import pytest

from tests.masquerade.fight import Fight


@pytest.fixture
def fight():
    return Fight()
