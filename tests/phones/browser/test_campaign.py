"""A live game's night from the two spreadsheets: check-in, and two fights at once."""

import pytest
from playwright.async_api import expect

from tests.cast_gm import from_the_two_files, open_cast, start_fight
from tests.phones.browser.room import until
from tracker.engine.dice import Dice

pytestmark = pytest.mark.anyio


async def test_players_check_in_before_any_fight_and_keep_their_own_while_the_gm_is_at_another(room, gm):
    from_the_two_files(gm)
    gm.press("Escape")
    gm.menu("Phones at the Table…")
    dialog = gm.dialog()
    await until(dialog.cast.isVisible)
    dialog.cast.setFocus()
    gm.press("Down")
    gm.click(gm.button("Back to the fight"))
    vasya, wolf = await room.player("Вася Кувалда"), await room.player("Волк")
    await expect(vasya.page.locator(".certificate h2").first).to_have_text("Кастет №101")

    open_cast(gm)
    start_fight(gm, "вася", "шериф")
    gm.press("Space")
    gm.model.do([gm.model.rules.harm((gm["Вася Кувалда"].id,), Dice(bonus=2))])
    await expect(vasya.page.locator(".turn p")).to_have_text("Your turn")
    await expect(wolf.page.locator("header small")).to_have_text("Between fights")

    open_cast(gm)
    start_fight(gm, "волк", "крыса")
    await expect(wolf.page.locator("header small")).to_contain_text("Fight 2")
    await expect(vasya.page.locator(".turn p")).to_have_text("The GM is at another fight.")
    await expect(vasya.page.locator(".meter").first).to_contain_text("5/7")

    gm.press("Ctrl+Tab")
    await expect(wolf.page.locator(".turn p")).to_have_text("The GM is at another fight.")
    await vasya.play("Кастет №101", "Шериф Громов")
    await until(lambda: room.declared() == [("Вася Кувалда", "Шериф Громов")])
