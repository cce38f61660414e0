"""Whole rounds, played on phones against the GM's real window."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.phones.browser.room import until

pytestmark = pytest.mark.anyio


async def test_four_phones_play_a_forged_round(room, gm):
    bolt, awl, spark = [await room.player(name) for name in ("Bolt", "Awl", "Spark")]
    nut = await room.player("Nut", "ru-RU")
    assert await bolt.page.evaluate("[isSecureContext, document.cookie, innerWidth]") == [False, "", 360]

    # All four tap their targets at once.
    plays = {
        bolt: ("Melee Attack", "Cutter 1"),
        awl: ("Melee Attack", "Cutter 2"),
        spark: ("Ranged Attack", "Overseer"),
        nut: ("Перемещение", "Yard"),
    }
    for phone, (card, _target) in plays.items():
        await phone.card(card).tap()
    await asyncio.gather(*(phone.target(target).tap() for phone, (_card, target) in plays.items()))
    for phone, (_card, target) in plays.items():
        await expect(phone.confirmed).to_contain_text([target])
    declared = [("Awl", "Cutter 2"), ("Bolt", "Cutter 1"), ("Nut", ""), ("Spark", "Overseer")]
    assert room.declared() == declared
    assert gm.chip("Overseer")

    # Awl thinks better of a second blow, and Spark makes a second shot out of Wi-Fi's reach.
    await awl.play("Melee Attack", "Cutter 1")
    await awl.button("Withdraw", awl.page.locator(".chip", has_text="Cutter 1")).tap()
    await expect(awl.confirmed).to_have_text(["Melee Attack → Cutter 2"])
    spark.wifi.cut()
    await expect(spark.stale).to_be_visible()
    await spark.play("Ranged Attack", "Cutter 3")
    await expect(spark.pending).to_have_text("Ranged Attack → Cutter 3")
    await bolt.page.reload()
    await expect(bolt.confirmed).to_have_text(["Melee Attack → Cutter 1"])
    assert room.declared() == declared
    spark.wifi.mend()
    await expect(spark.confirmed).to_have_count(2)
    await expect(spark.pending).to_have_count(0)
    assert room.declared() == sorted([*declared, ("Spark", "Cutter 3")])

    for phone in plays:
        await phone.button("Готово" if phone is nut else "Ready").tap()
        await expect(phone.page.locator("button.ready")).to_have_attribute("aria-pressed", "true")

    # Each is asked for their own dice. Bolt's half-typed roll outlasts the others' answers and a change to the fight.
    gm.press("Space")
    await expect(spark.dice).to_have_count(2)
    await bolt.dice.tap()
    await bolt.page.keyboard.type("2 ")
    await awl.type_die("9")
    await expect(awl.refusal).to_contain_text("2d2 cannot give 9")
    await awl.type_die("3")
    await expect(awl.page.locator(".given")).to_have_text("3")
    await spark.type_die("1")
    await expect(spark.dice).to_have_count(1)
    await spark.button("Roll the dice").tap()
    await expect(spark.page.locator(".notice.remark")).to_contain_text("Cutter 3")
    await nut.button("Готово").tap()
    bolt.wifi.cut()
    await expect(bolt.stale).to_be_visible()
    bolt.wifi.mend()
    await expect(bolt.live).to_be_visible()
    await expect(nut.dice).to_have_count(0)
    await bolt.page.keyboard.type("2")
    await expect(bolt.dice).to_have_value("2 2")
    await bolt.button("Confirm").tap()

    await until(lambda: not gm.model.session.pause)
    assert [gm[name].hp for name in ("Cutter 1", "Cutter 2", "Overseer")] == [2, 3, 15]
    assert gm["Cutter 3"].hp in (4, 5)
    while gm.state.clock.round == 1:
        gm.press("Return" if gm.model.session.pause else "Space")
    for phone in plays:
        await expect(phone.page.locator("header small")).to_contain_text("Ход 2" if phone is nut else "Round 2")
        await expect(phone.page.locator("button.ready")).to_have_attribute("aria-pressed", "false")
    await awl.tab("Log")
    await expect(awl.page.locator(".log")).to_contain_text("Bolt hits Cutter 1 for 4")
    await awl.tab("Field")
    await expect(awl.button("Nut", awl.page.get_by_role("group", name="Yard"))).to_be_visible()
    await expect(awl.page.locator(".zones path")).to_have_attribute("d", re.compile(r"^(M[\d. ]+L[\d. ]+){4,8}$"))


TIE = """
rules = "masquerade"
weapons = [{ name = "Axe", kind = "melee", ability = "melee", modifier = 1 }]
fighters = [
  { name = "Rita", side = "Coterie", dexterity = 4, intuition = 4, abilities = { melee = 5 }, weapons = ["Axe"] },
  { name = "Lev", side = "Coterie", dexterity = 4, intuition = 4, abilities = { melee = 5 }, weapons = ["Axe"] },
  { name = "Dukt", side = "Sabbat", dexterity = 1, intuition = 1 },
  { name = "Thug", side = "Sabbat", dexterity = 1, intuition = 2 },
]
"""


async def test_two_phones_play_a_masquerade_tie(room, gm):
    gm.load(TIE)
    rita, lev = await room.player("Rita"), await room.player("Lev")
    for phone in (rita, lev):
        await expect(phone.page.locator(".turn p")).to_have_text("Your turn")
    await expect(rita.page.get_by_role("timer")).to_have_text("10")
    gm.press("W")
    await expect(rita.page.get_by_role("timer")).to_have_text(re.compile("^[0-9]$"))

    # A tie waits for both. Lev's reply is lost on its way, and he reloads.
    await rita.play("Axe", "Dukt")
    await expect(rita.page.locator(".turn p")).to_have_text("Whose turn: Lev.")
    assert not gm.model.session.pause
    lev.wifi.loses_replies = True
    await lev.play("Axe", "Thug")
    await until(lambda: len(room.declared()) == 2)
    await lev.page.reload()
    await expect(lev.pending).to_have_text("Axe → Thug")
    lev.wifi.mend()
    await expect(lev.pending).to_have_count(0)
    await expect(lev.refusal).to_have_count(0)
    assert room.declared() == [("Lev", "Thug"), ("Rita", "Dukt")]

    rita.wifi.cut()
    await expect(rita.stale).to_be_visible()
    await lev.type_die("2")
    await expect(lev.page.locator(".given")).to_have_text("2")
    rita.wifi.mend()
    await rita.type_die("3")
    await until(lambda: not gm.model.session.pause)
    for phone in (rita, lev):
        await expect(phone.page.locator(".turn p")).to_have_text("Whose turn: Thug.")
        await phone.tab("Log")
        await expect(phone.page.locator(".log p", has_text="hits")).to_contain_text(["Rita hits Dukt", "Lev hits Thug"])
    await rita.tab("Sheet")
    await expect(rita.page.locator(".fact", has_text="Dexterity")).to_have_text("Dexterity4")
    await expect(rita.page.locator(".certificate h2")).to_have_text(["Axe"])
