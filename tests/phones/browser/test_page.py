"""What the page shows: joining, names, portraits, refusals, and how it fits a narrow screen."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.phones.browser.room import until
from tests.phones.test_summons import FIGHT as WITH_A_SUMMON
from tracker.campaign.file import CampaignFile
from tracker.engine.edits import SetValue
from tracker.engine.rounds import EndFight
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
    room.begin(f"""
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
    await expect(spark.page.locator(".card .why", has_text="Not enough AP")).to_have_count(1)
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
    room.begin("""
        rules = "forged"
        cards = [{ name = "Flurry", strikes = 3, effects = [{ damage = "1" }] }]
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


async def test_a_portrait_shows_on_its_token(room, gm):
    phone = await room.player("Bolt")
    image = await phone.page.screenshot(clip={"x": 0, "y": 0, "width": 48, "height": 48})
    gm.model.do([SetValue(subject=gm["Bolt"].id, field="portrait", value=gm.model.session.keep_image(image))])
    await expect(phone.page.locator("header .token img")).to_have_js_property("naturalWidth", 48)


async def test_between_fights_a_player_reads_their_sheet_and_certificates(room, gm):
    gm.load("masquerade")
    kolya = await room.player("Kolya")
    gm.model.do([EndFight()])
    await expect(kolya.page.get_by_role("tab", selected=True)).to_have_text("Sheet")
    CampaignFile.new(gm.model.rules, "Nights").write_back(gm.model.session)
    gm.load("forged")
    await expect(kolya.page.locator("header small")).to_have_text("Between fights")
    await expect(kolya.page.locator(".certificate h2")).to_contain_text(["Pistol", "Grenade"])


async def test_a_double_tap_on_a_card_declares_nothing(room):
    bolt = await room.player("Bolt")
    # The moment after the popup opens is held for as long as the test needs.
    session = await bolt.page.context.new_cdp_session(bolt.page)
    await session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    await bolt.card("Melee Attack").tap()
    box = await bolt.target("Cutter 1").bounding_box()
    await bolt.page.touchscreen.tap(box["x"] + 50, box["y"] + 20)
    await session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    await bolt.target("Cutter 2").tap()
    await expect(bolt.confirmed).to_have_text(["Melee Attack → Cutter 2"])


async def test_the_second_of_a_double_tap_lands_on_nothing_that_the_first_uncovered(room):
    bolt = await room.player("Bolt")
    for target in ("Cutter 1", "Cutter 2"):
        await bolt.play("Melee Attack", target)
    await expect(bolt.confirmed).to_have_count(2)
    await bolt.button("Withdraw").last.tap(trial=True)
    tap_and_look = """(button) => {
        button.click();
        const { x, y } = button.getBoundingClientRect();
        return document.elementFromPoint(x + 9, y + 9).tagName;
    }"""
    assert await bolt.button("Withdraw").last.evaluate(tap_and_look) == "HTML"
    await bolt.button("Ready").tap()
    await expect(bolt.confirmed).to_have_text(["Melee Attack → Cutter 1"])


async def test_a_summoner_takes_up_its_summon_s_hand(room, gm):
    gm.load(WITH_A_SUMMON)
    while gm.state.clock.round < 2:
        gm.press("Space")
    nut = await room.player("Nut")
    await nut.button("Turret 1", nut.page.locator(".picker")).tap()
    await expect(nut.page.locator("h1")).to_have_text("Turret 1")
    await nut.play("Melee Attack", "Boss")
    await expect(nut.confirmed).to_have_text(["Melee Attack → Boss"])
    assert room.declared() == [("Turret 1", "Boss")]


async def test_a_seat_from_another_fight_leads_back_to_the_choice(room, gm):
    bolt = await room.player("Bolt")
    gm.load("masquerade")
    await bolt.button("Choose another character").tap()
    await expect(bolt.button("Rita")).to_be_visible()


async def test_an_attack_leads_with_enemies_even_if_only_allies_are_in_reach(room):
    room.begin((INPUTS / "campaign-fight.toml").read_text("utf-8"))
    nut = await room.player("Гайка")
    for card, heading, first in (
        ("Melee Attack", "No enemy is in reach", "Прораб"),
        ("Ranged Attack", "Choose a target", "Прораб"),
        ("Полевой Ремонт", "Choose a target", "Бастион"),
    ):
        await nut.card(card).tap()
        await expect(nut.popup.locator("h3, summary").first).to_have_text(heading)
        await expect(nut.popup.locator(".name:visible").first).to_have_text(first)
        await nut.button("Close").tap()


async def test_the_newest_play_is_in_sight_whatever_its_phase(room):
    room.begin((INPUTS / "campaign-fight.toml").read_text("utf-8"))
    awl = await room.player("Шило")
    for number in (1, 2, 3):
        await awl.play("Ranged Attack", f"Клещ {number}")
    await awl.play("Кислотная Колба", "Клещ 4")
    await expect(awl.confirmed).to_have_count(4)
    await expect(awl.confirmed.filter(has_text="Колба")).to_be_in_viewport(ratio=0.95)


async def test_long_words_stay_whole_on_their_cards(room):
    room.begin("""
        rules = "forged"
        conditions = [{ name = "Ускорение", modifiers = { ap = 1 } }]
        cards = [{ name = "Стремительность", target = "self", effects = [{ apply = "Ускорение" }] }]
        fighters = [{ name = "Bolt", side = "Gang", max_hp = 9, ap = 2, cards = ["Стремительность"] }]
    """)
    card = (await room.player("Bolt", "ru")).card("Стремительность")
    lines = "(text) => Math.round(text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight))"
    assert [await card.locator(part).evaluate(lines) for part in (".title", ".figure")] == [1, 1]


async def test_another_fight_opens_at_the_hand(room, gm):
    remote = await room.remote()
    await remote.tab("Log")
    gm.load("masquerade")
    await expect(remote.page.get_by_role("tab", selected=True)).to_have_text("Hand")
