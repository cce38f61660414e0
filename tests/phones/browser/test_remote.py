"""The GM's remote, in a browser."""

import re

import pytest
from playwright.async_api import expect

from tests.phones.browser.room import until
from ui.features.timer.countdown import Countdown

pytestmark = pytest.mark.anyio


async def take_hand(remote, name):
    await remote.button(name, remote.page.locator(".picker")).tap()
    await expect(remote.page.locator(".own .line")).to_contain_text(name)


async def test_a_wrong_code_opens_nothing(room):
    phone = await room.phone()
    await phone.button("I am the GM").tap()
    await phone.popup.locator("input").fill("12")
    await phone.button("Connect").tap()
    await expect(phone.popup.get_by_role("alert")).to_have_text("That is not the code.")
    assert not room.host.table.seats.taken


async def test_it_declares_resolves_answers_and_undoes_for_anyone(room, gm):
    remote = await room.remote()
    for name, target in (("Cutter 1", "Bolt"), ("Awl", "Cutter 2")):
        await take_hand(remote, name)
        await remote.play("Melee Attack", target)
        await expect(remote.confirmed).to_have_text([f"Melee Attack → {target}"])
    await remote.button("Resolve").tap()

    # A roll that was typed wrongly is typed again.
    cutters = remote.page.locator(".question", has_text="Cutter 1")
    for typed in ("2", "4"):
        await cutters.locator("input").fill(typed)
        await expect(remote.button("Roll the rest")).to_be_disabled()
        await remote.button("Confirm", cutters).tap()
        await expect(cutters.locator("input")).to_have_count(0)
        await remote.button(typed, cutters).tap()
    await remote.button("Roll the rest").tap()
    await until(lambda: gm["Bolt"].hp == 12 and gm["Cutter 2"].hp < 6)

    await expect(remote.page.locator(".questions")).to_have_count(0)
    await remote.button("Undo").tap()
    await remote.button("Undo", remote.popup).tap()
    await until(lambda: gm["Bolt"].hp == 16)
    await remote.tab("Round")
    await remote.button("Withdraw", remote.page.locator(".chip", has_text="Awl")).tap()
    await until(lambda: room.declared() == [("Cutter 1", "Bolt")])


async def test_it_deals_damage_and_heals(room, gm):
    remote = await room.remote()
    await remote.button("Damage").tap()
    for name in ("Bolt", "Overseer"):
        await remote.target(name).tap()
    await remote.popup.locator("input").fill("lots")
    await remote.button("Damage", remote.popup).tap()
    await expect(remote.popup.get_by_role("alert")).to_contain_text("lots")
    await remote.popup.locator("input").fill("5")
    await remote.button("Damage", remote.popup).tap()
    await expect(remote.popup).to_have_count(0)
    assert (gm["Bolt"].hp, gm["Overseer"].hp) == (11, 11)

    await remote.tab("Field")
    await remote.button("Bolt", remote.page.locator(".map")).tap()
    await remote.button("Damage", remote.popup).tap()
    await remote.popup.locator("input").fill("2")
    await remote.button("Heal").tap()
    await until(lambda: gm["Bolt"].hp == 13)


async def test_in_masquerade_it_asks_for_the_kind_of_wound(room, gm):
    gm.load("masquerade")
    remote = await room.remote()
    await remote.button("Damage").tap()
    await remote.target("Dukt").tap()
    await remote.popup.locator("input").fill("2")
    await expect(remote.button("Damage", remote.popup)).to_be_disabled()
    await remote.button("heavy", remote.popup).tap()
    await remote.button("Damage", remote.popup).tap()
    await until(lambda: gm["Dukt"].wounds.total)
    assert (gm["Dukt"].wounds.heavy, gm["Dukt"].wounds.total) == (2, 2)


async def test_it_ticks_the_victims_of_a_blast(room, gm):
    grenade = "modifier = 5, table_damage = 3, magazine = 1"
    body = "strength = 2, stamina = 2, intuition = 2, blood = 5, willpower = 3, abilities = { throwing = 5 }"
    room.begin(f"""
        rules = "masquerade"
        weapons = [{{ name = "Grenade", kind = "explosive", ability = "throwing", {grenade} }}]
        fighters = [
          {{ name = "Kolya", side = "Coterie", dexterity = 5, weapons = ["Grenade"], {body} }},
          {{ name = "Dukt", side = "Sabbat", dexterity = 2, {body} }},
          {{ name = "Thug", side = "Sabbat", dexterity = 1, {body} }},
        ]
    """)
    remote = await room.remote()
    await remote.play("Grenade", "Dukt")
    await remote.type_die("2")
    dukt, thug = (remote.page.get_by_role("checkbox", name=name) for name in ("Dukt", "Thug"))
    await expect(dukt).to_be_checked()
    await expect(thug).not_to_be_checked()
    await expect(remote.button("Go on")).to_be_enabled()
    await dukt.tap()
    await thug.tap()
    await expect(remote.button("Go on")).to_be_disabled()
    await remote.button("Confirm", remote.page.locator(".options")).tap()
    await expect(thug).to_have_count(0)
    await until(lambda: not gm.model.session.pause)
    assert [gm.model.status(gm[name]).health < 1 for name in ("Dukt", "Thug")] == [False, True]


async def test_it_runs_the_timer_and_follows_the_turn(room, gm):
    gm.load("masquerade")
    remote = await room.remote()
    timer = remote.page.get_by_role("timer")
    await expect(timer).to_have_text("10")
    await remote.button("Start the timer").tap()
    await expect(timer).to_have_text(re.compile("^[0-9]$"))
    await remote.button("Restart the timer").tap()
    await remote.button("Pause the timer").tap()
    await expect(timer).to_have_class(re.compile("paused"))
    assert gm.window.kept[Countdown].paused

    await take_hand(remote, "Rita")
    await remote.card("Pass").tap()
    await remote.button("Declare").tap()
    await expect(remote.page.locator(".own .line")).to_contain_text("Seamstress")


async def test_an_open_card_outlasts_a_player_s_declaration_and_then_the_turn_is_followed(room, gm):
    gm.load("masquerade")
    remote, rita = await room.remote(), await room.player("Rita")
    await remote.card("Pass").tap()
    await rita.card("Pass").tap()
    await rita.button("Declare").tap()
    await expect(remote.page.locator(".turn p")).not_to_contain_text("Rita")
    await expect(remote.page.locator(".own .line")).to_contain_text("Rita")
    await remote.button("Close", remote.popup).tap()
    await expect(remote.page.locator(".own .line")).to_contain_text("Seamstress")
