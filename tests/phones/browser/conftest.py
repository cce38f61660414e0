import os
import shutil
import sys

import pytest


@pytest.fixture(scope="session")
def require():
    """Skip a test that lacks its program. Under CI on Linux, where they are all installed, fail it."""

    def check(program, package):
        if not shutil.which(program):
            is_due = os.environ.get("CI") and sys.platform == "linux"
            (pytest.fail if is_due else pytest.skip)(f"needs {program} on the path, as from Debian's {package}")

    return check


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def browser(require, anyio_backend):
    require("chromium", "chromium")
    from tests.phones.browser.room import chromium

    async with chromium() as running:
        yield running


@pytest.fixture
async def room(browser, gm):
    from tests.phones.browser.room import Room

    async with Room(gm, browser) as opened:
        yield opened
