import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QRadioButton

from tests.cast_gm import cell, fight, member
from tests.libraries import named
from tests.library_gm import add, banner, entry, library, start_empty
from tracker.campaign.encounters import file_of
from tracker.campaign.file import campaigns
from tracker.campaign.party import party
from tracker.engine.dice import Dice
from tracker.engine.edits import SetValue
from tracker.engine.state import ordered
from tracker.games.forged.rules.growth import SetGrowth, growth_of
from tracker.games.masquerade.rules.downtime import Feed, Sleep
from ui.features.files import menu as files
from ui.features.files.controller import DocumentController


def hurt(gm, name, amount):
    assert gm.model.do([gm.model.rules.harm((gm[name].id,), Dice(bonus=amount))])
    gm.settle()


def kept(gm, name):
    """The member as the campaign on the disk has it."""
    (file,) = campaigns(gm.model.rules)
    return named(party(file.rules, file.content).fighters, name)


def found_campaign(gm):
    gm.menu("End the Fight")
    gm.click(gm.button("See what it keeps…"))
    gm.dialog()
    gm.type("Saga")
    gm.click(gm.button("Write back"))


def next_fight(gm):
    gm.menu("Campaigns and the Next Fight…")
    gm.click(gm.button("Start the next fight"))


def drag(gm, name, target):
    """Qt runs a drag in an event loop of its own, so the whole gesture is one run of xdotool."""
    start = entry(gm, name)
    points = [start + (target - start) * (step / 5) for step in range(1, 6)]
    moves = [word for point in points for word in ("mousemove", point.x(), point.y(), "sleep", 0.06)]
    near = ("mousemove", start.x() - 15, start.y(), "sleep", 0.05, "mousemove", start.x() - 30, start.y(), "sleep", 0.1)
    gm.xdotool(
        "mousemove", start.x(), start.y(), "mousedown", 1, "sleep", 0.05, *near, *moves, "mouseup", 1, "sleep", 0.05
    )


def manage(gm, text):
    menu = gm.button("Manage").menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


def test_from_the_library_through_a_promotion_to_the_next_fight(real_gm):
    gm = real_gm
    start_empty(gm, "forged")
    drag(gm, "Scrapyard", gm.window.map.mapToGlobal(gm.window.map.rect().center()))
    drag(gm, "Anvil", gm.zone("Heaps"))
    drag(gm, "Fuse", gm.zone("Ramp"))
    gm.click(entry(gm, "Rust Rat"))
    gm.click(library(gm).count)
    gm.press("Up", "Up")
    drag(gm, "Rust Rat", gm.zone("Press"))
    drag(gm, "Scrap Bomb", gm.token("Anvil"))
    places = {fighter.name: gm.state.place_name(fighter.place) for fighter in gm.state.fighters.values()}
    assert places == {"Anvil": "Heaps", "Fuse": "Ramp", **{f"Rust Rat {number}": "Press" for number in (1, 2, 3)}}

    gm.press("space")
    gm.click(gm.row("Anvil"))
    gm.press("d", "7", "Return", "ctrl+e")
    gm.click(gm.button("See what it keeps…"))
    assert "joins the cast\nHP: 20 → 13" in gm.texts(gm.dialog())
    gm.type("Saga")
    gm.press("Return")

    gm.press("ctrl+g")
    gm.click(gm.dialog().points)
    gm.press("Up", "Up", "Up", "Return")
    gm.click(gm.button("Promote"))
    gm.click(gm.button("Close"))

    gm.start()
    gm.press("ctrl+m")
    gm.dialog()
    gm.type("Second")
    gm.press("Return")
    anvil = gm["Anvil"]
    assert (gm.state.title, [fighter.name for fighter in ordered(gm.state.fighters)]) == ("Second", ["Anvil", "Fuse"])
    assert (anvil.hp, anvil.max_hp, anvil.sheet.rank, anvil.sheet.extra_dice) == (17, 24, "xi", 1)
    assert [gm.state.name_of(id_) for id_ in (*anvil.sheet.slots, *anvil.sheet.baggage)] == [
        "Patch Plate",
        "Scrap Bomb",
    ]
    gm.click(gm.row("Anvil"))
    assert gm.card("Sledge").offer.figure == "3d4"


def test_downtime_and_its_undoing_reach_the_campaign(gm):
    gm.load("masquerade")
    hurt(gm, "Rita", 3)
    found_campaign(gm)
    gm.model.do([Feed(who=gm["Rita"].id, blood=2)])
    assert kept(gm, "Rita").blood == 11
    gm.menu("Undo")
    assert kept(gm, "Rita").blood == 9

    gm.model.do([Feed(who=gm["Rita"].id, blood=1)])
    next_fight(gm)
    assert (gm["Rita"].blood, gm["Rita"].health, gm.state.clock.ended) == (10, 4, False)


def test_ending_again_shows_the_new_result_and_replaces_the_old(gm):
    found_campaign(gm)
    gm.menu("Undo")
    assert "keeps this fight's earlier result" in banner(gm, "campaign")
    hurt(gm, "Bolt", 4)
    gm.menu("End the Fight")
    assert "This replaces the result that was written for this fight before." in gm.texts(gm.dialog())
    gm.click(gm.button("Cancel"))
    hurt(gm, "Bolt", 1)
    assert (kept(gm, "Bolt").hp, "not yet in the campaign" in banner(gm, "campaign")) == (16, True)
    gm.click(gm.button("Write back…"))
    gm.click(gm.button("Write back"))
    assert (kept(gm, "Bolt").hp, len(campaigns(gm.model.rules)[0].content.entries)) == (11, 1)


def test_a_change_to_an_earlier_fight_adds_up_with_the_later_one(gm):
    found_campaign(gm)
    first = gm.model.session
    next_fight(gm)
    hurt(gm, "Bolt", 5)
    gm.menu("End the Fight")
    assert "HP: 16 → 11" in gm.texts(gm.dialog())
    gm.click(gm.button("Write back"))

    files.begin(gm.window, first)
    hurt(gm, "Bolt", 1)
    assert kept(gm, "Bolt").hp == 10


@pytest.mark.parametrize(("choice", "state"), [(0, "dead"), (1, "conscious")])
def test_a_death_in_one_of_two_overlapping_fights_is_asked_about(gm, choice, state):
    found_campaign(gm)
    next_fight(gm)
    first = gm.model.session
    hurt(gm, "Bolt", 2)
    next_fight(gm)
    gm.model.do([SetValue(subject=gm["Bolt"].id, field="state", value="dead")])
    gm.menu("End the Fight")
    gm.click(gm.button("Write back"))

    files.begin(gm.window, first)
    gm.menu("End the Fight")
    gm.click(gm.button("Write back"))
    assert "This result clashes with another. Choose which stands." in gm.texts(gm.dialog())
    gm.dialog().findChildren(QRadioButton)[choice].setFocus()
    gm.press("Space")
    gm.click(gm.button("Write back"))
    assert (kept(gm, "Bolt").state, "Written to the campaign" in banner(gm, "campaign")) == (state, True)


def test_an_open_fight_is_listed_with_its_members_and_its_file(gm, tmp_path):
    found_campaign(gm)
    next_fight(gm)
    gm.click(gm.row("Nut"))
    gm.press("Del")
    gm.window.kept[DocumentController].save(tmp_path / "alley.encounter")
    (fight,) = campaigns(gm.model.rules)[0].content.open_fights
    assert (set(fight.members), file_of(fight)) == (set(gm.state.fighters), tmp_path / "alley.encounter")
    assert len(fight.members) == 3


def test_the_dead_stay_dead_and_stay_home_unless_ticked(gm):
    gm.model.do([SetValue(subject=gm["Awl"].id, field="state", value="dead")])
    found_campaign(gm)
    gm.menu("Campaigns and the Next Fight…")
    page = gm.dialog().page
    assert [member(page, name).id in page.cast.picks for name in ("Bolt", "Awl")] == [True, False]
    gm.click(cell(gm, page, "Awl", "1"))
    assert "Awl: dead" in gm.texts(page)
    gm.click(gm.button("Start the next fight"))
    assert gm["Awl"].state == "dead"


def test_a_character_from_the_library_is_never_reset_unawares(gm):
    add(gm, "Anvil")
    hurt(gm, "Anvil", 6)
    found_campaign(gm)
    start_empty(gm, "forged")
    add(gm, "Warden")
    add(gm, "Anvil")
    assert "without what the campaign “Saga” has added" in banner(gm, "party")
    gm.click(gm.button("Bring the party in…"))
    gm.click(gm.button("Start the next fight"))
    assert (gm["Anvil"].hp, gm["Warden"].hp, len(gm.state.fighters)) == (14, 14, 6)

    gm.click(gm.row("Anvil"))
    gm.press("Del")
    add(gm, "Anvil")
    assert [fighter.hp for fighter in gm.state.fighters.values() if fighter.name.startswith("Anvil")] == [14]


def test_a_campaign_that_cannot_be_saved_says_so_and_play_goes_on(gm):
    found_campaign(gm)
    (file,) = campaigns(gm.model.rules)
    file.path.write_text("torn")
    hurt(gm, "Bolt", 2)
    assert "it is not a Phaseline campaign" in banner(gm, "campaign")
    assert (gm["Bolt"].hp, file.path.read_text()) == (14, "torn")


def test_a_campaign_is_renamed_a_member_retired_and_a_library_map_chosen(gm):
    found_campaign(gm)
    gm.menu("Campaigns and the Next Fight…")
    overview = gm.dialog()
    manage(gm, "Rename…")
    gm.press("Ctrl+A")
    gm.type("Epic")
    gm.press("Return")
    assert overview.campaign.currentText() == "Epic · Forged"
    gm.click(cell(gm, overview.page, "Bolt"))
    gm.click(gm.button("Retire"))
    overview.page.lineup.stage.setCurrentText("Scrapyard")
    gm.click(gm.button("Start the next fight"))
    places = {fighter.name: gm.state.place_name(fighter.place) for fighter in gm.state.fighters.values()}
    assert places == dict.fromkeys(("Awl", "Spark", "Nut"), "Ramp")


def test_a_deleted_campaign_leaves_the_list_but_not_the_disk(gm, home):
    found_campaign(gm)
    gm.menu("Campaigns and the Next Fight…")
    manage(gm, "Delete…")
    gm.click(gm.button("Delete"))
    assert gm.dialog().page is None
    gm.click(gm.button("Close"))
    hurt(gm, "Bolt", 1)
    assert [path.suffix for path in (home / "campaigns" / "forged").iterdir()] == [".deleted"]


def test_a_coterie_goes_straight_from_the_banner_into_its_next_fight(gm):
    gm.load("masquerade")
    hurt(gm, "Rita", 3)
    found_campaign(gm)
    gm.click(gm.button("Next fight…"))
    gm.click(gm.button("Start the next fight"))
    gm.press("Space")
    assert (gm.state.clock.round, gm["Rita"].health, len(gm.state.fighters), banner(gm, "campaign")) == (1, 4, 4, "")


def open_earlier(gm, title):
    gm.menu("Campaigns and the Next Fight…")
    fight(gm, gm.dialog().page, title)
    gm.click(gm.button("Open"))


@pytest.mark.parametrize("saved", [False, True])
def test_an_earlier_fight_is_opened_from_its_campaign_and_corrected(gm, tmp_path, saved):
    found_campaign(gm)
    first, documents = gm.state, gm.window.kept[DocumentController]
    path = tmp_path / "first.encounter" if saved else None
    if saved:
        documents.save(path)
    next_fight(gm)
    hurt(gm, "Awl", 5)

    open_earlier(gm, first.title)
    assert (gm.state, documents.document.path) == (first, path)
    gm.menu("Undo")
    hurt(gm, "Bolt", 3)
    gm.menu("End the Fight")
    assert [text for text in gm.texts(gm.dialog()) if "Differs" in text] == [
        "Differs from the earlier result: HP: 16 → 13"
    ]
    gm.click(gm.button("Cancel"))
    open_earlier(gm, "Fight 2")
    assert gm["Awl"].hp == 7


def test_a_fight_that_was_only_opened_gives_way_to_the_same_one_and_can_be_returned_to(gm):
    found_campaign(gm)
    title = gm.state.title
    next_fight(gm)
    next_fight(gm)
    assert [entry.title for entry in campaigns(gm.model.rules)[0].content.entries] == [title, "Fight 2"]
    open_earlier(gm, title)
    open_earlier(gm, "Fight 2")
    assert (gm.state.title, gm.dialog()) == ("Fight 2", None)


def test_a_gang_has_time_between_fights(gm):
    found_campaign(gm)
    gm.menu("Campaigns and the Next Fight…")
    gm.type("A quiet week")
    gm.click(gm.button("Time between fights"))
    hurt(gm, "Bolt", 2)
    assert (gm.state.title, gm.state.clock.ended, kept(gm, "Bolt").hp) == ("A quiet week", True, 14)


def test_wounds_show_in_the_write_back_of_a_fight_that_was_never_started(gm):
    start_empty(gm, "forged")
    add(gm, "Anvil")
    hurt(gm, "Anvil", 7)
    gm.menu("End the Fight")
    gm.click(gm.button("See what it keeps…"))
    assert "joins the cast\nHP: 20 → 13" in gm.texts(gm.dialog())


def test_torpor_counts_down_and_sleep_heals_from_one_encounter_to_the_next(gm):
    gm.load("masquerade")
    sleeper = gm["Lev"]
    gm.model.do([SetValue(subject=gm["Rita"].id, field="wounds.heavy", value=3)])
    gm.model.do([SetValue(subject=sleeper.id, field="wounds.medium", value=7)])
    gm.settle()
    gm.type("5")
    gm.press("Return")
    found_campaign(gm)
    assert gm.model.do([Sleep(days=2, cures={gm["Rita"].id: 1})])
    rita = gm["Rita"]
    assert (rita.wounds.heavy, rita.blood, kept(gm, sleeper.name).torpor_days) == (1, 7, 3)

    next_fight(gm)
    assert (gm[sleeper.name].torpor_days, gm[sleeper.name].health) == (3, 0)
    assert (gm["Rita"].wounds, gm["Rita"].blood, gm["Rita"].willpower) == (rita.wounds, rita.blood, rita.willpower)


def test_the_roster_and_the_hand_take_entries_where_there_is_no_map(real_gm):
    gm = real_gm
    start_empty(gm, "masquerade")
    first, second = [row.name for row in library(gm).list.rows.values() if row.kind == "characters"][:2]
    for name in (first, second):
        drag(gm, name, gm.window.roster.mapToGlobal(gm.window.roster.rect().bottomLeft() + QPoint(60, -40)))
    drag(gm, "Crossbow", gm.window.hand.mapToGlobal(gm.window.hand.rect().center()))
    assert ["Crossbow" in map(gm.state.name_of, gm[name].sheet.cards) for name in (first, second)] == [False, True]
    drag(gm, "Crossbow", gm.row(first))
    assert "Crossbow" in map(gm.state.name_of, gm[first].sheet.cards)


def test_a_renamed_rank_is_not_told_as_a_promotion(gm):
    growth = growth_of(gm.state)
    ladder = tuple(replace(rank, name=f"Grade {rank.id}") for rank in growth.ladder)
    assert gm.model.do([SetGrowth(growth=replace(growth, ladder=ladder))])
    gm.menu("End the Fight")
    gm.click(gm.button("See what it keeps…"))
    assert gm.texts(gm.dialog()).count("joins the cast") == 4
