"""What the page shows: joining, names, portraits, refusals, and how it fits a narrow screen."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.phones.browser.room import until
from ui.features.files.controller import DocumentController
from ui.panels.tokens import initials

pytestmark = pytest.mark.anyio

INPUTS = Path(__file__).parents[2] / "inputs"
# Tokens on the map are smaller, but each has a row below it too.
SMALL_BUTTONS = """[...document.querySelectorAll("button:not(.map *)")]
    .filter((button) => Math.min(button.offsetWidth, button.offsetHeight) < 40).map((button) => button.outerHTML)"""
HOSTILE = '<img src=x onerror="document.title=1">&amp;{zone}$&'


async def test_a_player_can_change_their_mind_and_the_gm_can_take_a_seat_away(room):
    phone = await room.phone("de-DE")
    await phone.button("Bolt").tap()
    await expect(phone.page.get_by_role("status")).to_have_text("Waiting for the GM to let you in…")
    await phone.button("Choose another character").tap()
    await phone.button("Awl").tap()
    await expect(phone.page.locator("main h2")).to_have_text("Awl")
    await room.approve()
    await expect(phone.page.locator("h1")).to_have_text("Awl")

    other = await room.player("Nut")
    room.host.take_away(room.host.table.seats.taken[-1].phone)
    await expect(other.button("Awl on another phone")).to_be_visible()


async def test_a_player_can_choose_the_language_and_leave(room):
    phone = await room.player("Bolt")
    await phone.button("Menu").tap()
    await phone.button("Русский").tap()
    await expect(phone.card("Ближняя Атака")).to_be_visible()
    await phone.button("Меню").tap()
    await phone.button("Выйти из-за стола").tap()
    await expect(phone.popup).to_contain_text("разрешение мастера")
    await phone.button("Выйти из-за стола").tap()
    await expect(phone.page.locator("main h2")).to_have_text("За кого вы играете?")
    assert not room.host.table.seats.taken


async def test_names_stay_text(room, gm):
    name, foe, zone, card = (json.dumps(f"{kind}{HOSTILE}") for kind in "NFZC")
    gm.load(f"""
        rules = "forged"
        title = {name}
        zones = [{zone}]
        cards = [{{ name = {card}, text = {card}, effects = [{{ damage = "1d4" }}] }}]
        fighters = [
          {{ name = {name}, side = {name}, zone = {zone}, max_hp = 9, ap = 2, cards = [{card}] }},
          {{ name = {foe}, side = {foe}, zone = {zone}, max_hp = 9, ap = 2 }},
        ]
    """)
    phone = await room.player(f"N{HOSTILE}")
    await phone.play(f"C{HOSTILE}", f"F{HOSTILE}")
    await expect(phone.confirmed).to_have_text([f"C{HOSTILE} → F{HOSTILE}"])
    gm.press("Space")
    await phone.type_die("2")
    for tab, kind in (("Hand", "C"), ("Field", "Z"), ("Round", "N"), ("Log", "F"), ("Sheet", "C")):
        await phone.tab(tab)
        await expect(phone.page.locator("main")).to_contain_text(f"{kind}{HOSTILE}")
        await expect(phone.page.locator("img")).to_have_count(0)
        assert await phone.overflowing() == []
    assert await phone.page.title() == "Phaseline"


async def test_a_card_that_cannot_be_played_says_why(room):
    spark = await room.player("Spark")
    await spark.play("Boost", "Cutter 1")
    await expect(spark.card("Boost")).to_contain_text("Not enough AP")
    await spark.card("Boost").tap()
    await expect(spark.popup.get_by_role("alert")).to_contain_text("Not enough AP")
    await expect(spark.popup.get_by_role("button")).to_have_text(["Close"])
    await spark.page.touchscreen.tap(180, 20)
    await expect(spark.popup).to_have_count(0)


async def test_a_card_left_open_closes_with_its_round(room, gm):
    bolt = await room.player("Bolt")
    await bolt.card("Melee Attack").tap()
    await expect(bolt.popup).to_be_visible()
    while gm.state.clock.round == 1:
        gm.press("Space")
    await expect(bolt.popup).to_have_count(0)


async def test_strikes_are_spread_over_several_targets(room, gm):
    gm.load("""
        rules = "forged"
        cards = [{ name = "Flurry", effects = [{ damage = "1", times = 3 }] }]
        fighters = [
          { name = "Bolt", side = "Gang", max_hp = 9, ap = 2, cards = ["Flurry"] },
          { name = "Tick", side = "Patrol", max_hp = 9, ap = 1, regenerates = false },
          { name = "Tock", side = "Patrol", max_hp = 9, ap = 1, regenerates = false },
        ]
    """)
    bolt = await room.player("Bolt")
    await bolt.card("Flurry").tap()
    await bolt.button("Several targets").tap()
    for name in ("Tick", "Tock", "Tick"):
        await bolt.target(name).tap()
    await until(room.declared)
    gm.press("Space")
    assert (gm["Tick"].hp, gm["Tock"].hp) == (7, 8)


async def test_a_token_has_the_letters_that_the_window_gives_it(room):
    names = ["Bolt", "Cutter 12", "Вася Кувалда", "Дрон-Сварщик 2", "«Ёж»", "x", "🙂", "№ 1234", "a_b", "7"]
    phone = await room.phone()
    script = "(names) => import('/pieces.js').then((pieces) => names.map(pieces.initials))"
    assert await phone.page.evaluate(script, names) == [initials(name) for name in names]


@pytest.mark.parametrize(("fight", "name"), [("campaign-fight", "Искра"), ("shoot-out", "Вася Кувалда")])
async def test_real_fights_fit_a_narrow_screen_in_russian(room, gm, tmp_path, fight, name):
    gm.window.kept[DocumentController].open(Path(shutil.copy(INPUTS / f"{fight}.encounter", tmp_path)))
    for phone in (await room.player(name, "ru"), await room.remote("ru")):
        for tab in await phone.page.get_by_role("tab").all():
            await tab.tap()
            assert await phone.overflowing() == []
            assert await phone.page.evaluate(SMALL_BUTTONS) == []
