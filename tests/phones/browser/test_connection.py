"""Nothing is lost or doubled when a phone sleeps, reloads or retries, or when the server dies."""

import re

import pytest
from playwright.async_api import expect

from tests.phones.browser.room import until

pytestmark = pytest.mark.anyio

SHOW = """(state) => {
    Object.defineProperty(document, "visibilityState", { value: state, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def ids_sent(phone):
    return re.findall(rb'"do":"declare".*?"id":"(\w+)"', phone.wifi.sent)


async def stop_the_clock(phone):
    """Stop the page's timers, so that neither its watchdog nor its retrying can act by itself."""
    await phone.page.clock.install(time=0)
    await phone.page.reload()
    await expect(phone.live).to_be_visible()
    await phone.page.clock.pause_at(3600)
    await expect(phone.live).to_be_visible()


async def test_a_play_whose_reply_is_lost_stays_pending_and_is_made_once(room):
    bolt = await room.player("Bolt")
    bolt.wifi.loses_replies = True
    await bolt.play("Melee Attack", "Cutter 1")
    await until(lambda: len(ids_sent(bolt)) >= 2)
    await bolt.page.reload()
    await expect(bolt.pending).to_have_count(1)
    bolt.wifi.mend()
    await expect(bolt.pending).to_have_count(0)
    assert len(set(ids_sent(bolt))) == 1
    assert room.declared() == [("Bolt", "Cutter 1")]


async def test_a_killed_server_comes_back_with_the_seats_and_the_plays_made_meanwhile(room):
    bolt, awl = await room.player("Bolt"), await room.player("Awl")
    await bolt.card("Melee Attack").tap()
    first = room.host.server.pid
    room.kill_the_server()
    await bolt.target("Cutter 1").tap()
    await awl.play("Melee Attack", "Cutter 2")
    for phone in (bolt, awl):
        await expect(phone.confirmed).to_have_count(1)
        await expect(phone.pending).to_have_count(0)
    assert room.host.server.pid != first
    assert room.declared() == [("Awl", "Cutter 2"), ("Bolt", "Cutter 1")]


async def test_a_play_that_arrives_after_its_round_is_refused_with_the_reason(room, gm):
    bolt = await room.player("Bolt")
    bolt.wifi.cut()
    await bolt.play("Melee Attack", "Cutter 1")
    await expect(bolt.page.locator(".offline")).to_be_visible()
    await expect(bolt.page.locator("main")).to_have_css("filter", re.compile(r"grayscale\(1\)"))
    while gm.state.clock.round == 1:
        gm.press("Space")
    bolt.wifi.mend()
    await expect(bolt.refusal).to_contain_text("Melee Attack → Cutter 1Too late")
    assert room.declared() == []


@pytest.mark.parametrize(
    "wake",
    [
        'document.dispatchEvent(new Event("visibilitychange"))',
        'dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))',
        'dispatchEvent(new Event("online"))',
        None,
    ],
    ids=["visibilitychange", "pageshow", "online", "the watchdog"],
)
async def test_a_stream_that_died_in_silence_is_replaced(room, gm, wake):
    bolt = await room.player("Bolt")
    await stop_the_clock(bolt)
    bolt.wifi.go_silent()
    gm.click(gm.row("Bolt"))
    gm.drag(gm.card("Melee Attack"), gm.token("Cutter 1"))
    await until(lambda: not room.host.is_publishing)
    await expect(bolt.confirmed).to_have_count(0)
    await (bolt.page.evaluate(wake) if wake else bolt.page.clock.run_for(9000))
    await expect(bolt.confirmed).to_have_count(1)


async def test_a_hidden_page_closes_its_stream(room):
    bolt = await room.player("Bolt")
    await bolt.page.evaluate(SHOW, "hidden")
    await until(lambda: not room.host.table.streams)
    await bolt.page.evaluate(SHOW, "visible")
    await expect(bolt.live).to_be_visible()


async def test_a_page_of_another_build_reloads_but_not_for_ever(room):
    async def serve_an_old_page(route):
        loads.append(route.request.url)
        await route.fulfill(body=old, content_type="text/html")

    bolt = await room.player("Bolt")
    old = re.sub(r'(name="build" content=")\w+', r"\1old", await bolt.page.evaluate("fetch('/').then((r) => r.text())"))
    loads = []
    await bolt.page.route(bolt.page.url, serve_an_old_page)
    await bolt.page.reload(wait_until="commit")
    await until(lambda: len(loads) == 2)
    await bolt.play("Melee Attack", "Cutter 1")
    await expect(bolt.confirmed).to_have_count(1)
    assert len(loads) == 2
