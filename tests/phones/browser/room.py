"""A GM's real window with its table open, and phones in Chromium. The window runs while a test waits for a page."""

import asyncio
import os
import shutil
import signal
import time
from contextlib import asynccontextmanager, suppress

from playwright.async_api import async_playwright, expect

from tests.phones.browser.wifi import Wifi
from tests.phones.hosting import approve, host_table

PATIENCE = 40
# A name that is not localhost makes the origin insecure, as a phone's is. No other name resolves.
_FLAGS = ["--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
_PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True, "reduced_motion": "reduce"}

expect.set_options(timeout=PATIENCE * 1000)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)
        yield browser
        await browser.close()


async def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.01)
    return value


class Room:
    def __init__(self, gm, browser):
        self.gm = gm
        self.browser = browser
        self.phones = []
        self.faults = []  # scripts' errors, and whatever the content security policy blocked

    async def __aenter__(self):
        self.host = host_table(self.gm)
        self._window = asyncio.create_task(self._run_the_window())
        return self

    async def __aexit__(self, *_exception):
        for phone in self.phones:
            await phone.page.context.close()
            await phone.wifi.stop()
        self._window.cancel()
        with suppress(asyncio.CancelledError):
            await self._window
        assert self.faults == []

    async def _run_the_window(self):
        while True:
            self.gm.settle()
            await asyncio.sleep(0.005)

    async def phone(self, language="en", **options):
        """A phone that has just scanned the code."""
        wifi = Wifi(self.host.port)
        await wifi.start()
        context = await self.browser.new_context(locale=language, **_PHONE | options)
        context.set_default_timeout(PATIENCE * 1000)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.phones.append(Phone(page, wifi))
        await page.goto(f"http://table.test:{wifi.port}/")
        return self.phones[-1]

    async def player(self, name, language="en", **options):
        phone = await self.phone(language, **options)
        await phone.page.locator("main button", has=phone.page.get_by_text(name, exact=True)).tap()
        await self.approve()
        await expect(phone.page.locator("h1")).to_have_text(name)
        return phone

    async def approve(self):
        await until(lambda: self.host.table.seats.requests)
        approve(self.gm, self.host)

    async def remote(self, language="en", **options):
        phone = await self.phone(language, **options)
        await phone.page.locator("footer button.quiet").tap()
        await phone.page.locator("dialog input").fill(self.host.table.seats.code)
        await phone.page.locator("dialog .primary").tap()
        await expect(phone.page.locator(".controls")).to_be_visible()
        return phone

    def kill_the_server(self):
        os.kill(self.host.server.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

    def declared(self):
        """What waits in the GM's timeline, as sorted (fighter, target) names."""
        state = self.gm.state
        plays = (play for play in state.declarations.values() if not play.done)
        return sorted((state.name_of(play.who), state.name_of(play.target) if play.target else "") for play in plays)


class Phone:
    def __init__(self, page, wifi):
        self.page = page
        self.wifi = wifi
        self.confirmed = page.locator("footer .chip:not(.pending) p")
        self.pending = page.locator("footer .chip.pending")
        self.refusal = page.locator(".notice.refusal")
        self.live = page.locator(".screen.live")
        self.stale = page.locator(".screen.stale")
        self.popup = page.locator("dialog")
        self.dice = page.locator(".question input")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def card(self, title):
        return self.page.locator(".card", has=self.page.get_by_text(title, exact=True)).first

    def target(self, name):
        return self.popup.locator("button", has=self.page.get_by_text(name, exact=True)).or_(
            self.button(name, self.popup)
        )

    async def play(self, card, target):
        await self.card(card).tap()
        await self.target(target).tap()

    async def tab(self, name):
        await self.page.get_by_role("tab", name=name).tap()

    async def type_die(self, text):
        await self.dice.first.fill(text)
        await self.dice.first.press("Enter")

    async def overflowing(self):
        """The elements that reach past the screen's edge, but for the two strips that scroll."""
        return await self.page.evaluate("""() => [...document.querySelectorAll("#page *")]
            .filter((each) => !each.closest(".map, .picker") && each.getBoundingClientRect().right > innerWidth + 1)
            .map((each) => each.outerHTML.slice(0, 80))""")
