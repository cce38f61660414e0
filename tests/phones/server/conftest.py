import pytest

from tests.phones.server.wire import Wire


@pytest.fixture
def wire():
    with Wire() as running:
        yield running
