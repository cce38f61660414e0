import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QComboBox, QMenu

from tests.fights import GAMES
from tests.libraries import named
from tests.library_gm import add, choose, entry, library, name_file, start_empty
from tracker.engine.state import ordered
from tracker.library.file import Library, store
from ui.panels.tokens import picture
from ui.settings import remember


def data(gm):
    """As it is on the disk."""
    return Library(gm.model.rules).data


def shown(gm):
    return [row.name for row in library(gm).list.rows.values()]


def new(gm, kind):
    gm.click(gm.button("New Entry", library(gm)))
    choose(gm, f"{kind}…")
    return gm.dialog()


def more(gm, name, action):
    gm.click(entry(gm, name))
    gm.click(gm.button("Edit, copy, export or delete"))
    choose(gm, action)


@pytest.fixture
def photo(tmp_path):
    image = QImage(1200, 600, QImage.Format.Format_RGB32)
    image.fill(QColor("teal"))
    image.save(str(tmp_path / "photo.png"))
    return tmp_path / "photo.png"


def test_search_and_enter_add_copies_in_one_undo(gm):
    gm.press("Ctrl+L")
    gm.type("enemy r")
    assert len(shown(gm)) == 5
    gm.press("Down", "Down")
    panel = library(gm)
    assert panel.list.chosen[0].name == "Rust Rat"
    gm.click(panel.count)
    gm.press("Ctrl+A")
    gm.type("3")
    gm.click(gm.button("Add", panel))
    assert [gm.state.name_of(gm[f"Rust Rat {number}"].side) for number in (1, 2, 3)] == ["Patrol"] * 3
    gm.menu("Undo")
    assert len(gm.state.fighters) == 10


def test_a_character_comes_once_and_a_card_goes_to_the_selected(gm):
    add(gm, "Anvil")
    add(gm, "Anvil")
    assert gm.window.notices.notice.text == "Already in the fight: Anvil"
    add(gm, "Arc Flash")
    assert (len(gm.state.fighters), gm.state.name_of(gm["Anvil"].side)) == (11, "Gang")
    assert gm.card("Arc Flash").isVisible()


@pytest.mark.parametrize(("game", "field", "value"), [("forged", "sheet.max_hp", 30), ("masquerade", "blood", 12)])
def test_a_character_is_typed_once_with_its_portrait(gm, photo, game, field, value):
    gm.load(game)
    editor = new(gm, "Character")
    gm.type("<b>Ёж")
    gm.click(editor.sheet.editors[field])
    gm.press("Ctrl+A")
    gm.type(str(value))
    gm.click(gm.button("Choose a Portrait…"))
    name_file(gm, photo)
    gm.click(gm.button("Save"))
    gm.start()
    gm.load(game)
    add(gm, "<b>Ёж")
    fighter = gm["<b>Ёж"]
    assert (fighter.hp if game == "forged" else fighter.blood) == value
    assert picture(gm.model.session.images[fighter.portrait]).size().toTuple() == (320, 160)


@pytest.mark.parametrize(
    ("game", "kind"), [("forged", "Card"), ("forged", "Consumable"), ("masquerade", "Certificate")]
)
def test_a_card_is_made_beside_its_face(gm, game, kind):
    gm.load(game)
    editor = new(gm, kind)
    gm.type("Gizmo")
    assert editor.face.offer.title == "Gizmo"
    gm.click(editor.ok)
    assert [(row.name, row.kind, row.sample) for row in library(gm).list.chosen] == [("Gizmo", kind.lower(), False)]
    assert named(data(gm).cards, "Gizmo")


def test_editing_a_card_changes_it_for_its_holders_and_cancel_changes_nothing(gm):
    library(gm)
    before = data(gm)
    gm.double_click(entry(gm, "Anvil"))
    gm.type("Nobody")
    gm.click(gm.button("Cancel"))
    assert data(gm) == before
    more(gm, "Sledge", "Edit…")
    gm.type("hammer")
    gm.click(gm.dialog().ok)
    add(gm, "Warden")
    assert "hammer" in gm.state.name_of(gm["Warden"].sheet.cards[-1])


def test_a_map_is_drawn_with_a_picture_and_laid_in_a_fight(gm, photo):
    editor = new(gm, "Map")
    gm.type("Docks")
    for zone in ("Pier", "Boat"):
        gm.click(gm.button("+ Zone"))
        gm.press("Ctrl+A")
        gm.type(zone)
        gm.press("Return")
    gm.click(gm.button("Map Picture…"))
    name_file(gm, photo)
    gm.click(editor.ok)
    add(gm, "Docks")
    left, top, width, height = gm.state.backdrop.frame
    assert [zone.name for zone in ordered(gm.state.zones)] == ["Pier", "Boat"]
    assert all(
        left < x < left + width and top < y < top + height for x, y in (z.position for z in gm.state.zones.values())
    )
    assert (width, gm.state.backdrop.image in gm.model.session.images) == (pytest.approx(2 * height, abs=1), True)

    gm.menu("Map Picture…")
    gm.press("Ctrl+A")
    gm.type("1000")
    gm.press("Return")
    assert gm.state.backdrop.frame[2:] == (1000, pytest.approx(500, abs=1))


def test_a_file_that_is_no_picture_is_refused_by_name(gm, tmp_path):
    (tmp_path / "face.png").write_text("not a picture")
    gm.menu("Choose a Portrait…")
    name_file(gm, tmp_path / "face.png")
    assert "face.png: the picture is not a PNG" in gm.window.notices.notice.text
    assert not gm.model.session.images


def test_a_hurt_copy_and_the_map_are_kept_from_the_fight(gm):
    gm.click(gm.row("Cutter 2"))
    gm.type("d3")
    gm.press("Return")
    gm.menu("Keep the Fighter in the Library…")
    gm.press("Return")
    gm.menu("Keep the Map in the Library…")
    gm.type("Foundry")
    assert "This replaces what the library has: Foundry" in gm.texts()
    gm.type(" 2")
    gm.press("Return")
    assert (gm["Cutter 2"].hp, named(data(gm).templates, "Cutter").hp) == (3, 6)
    assert named(data(gm).maps, "Foundry 2").zones == gm.state.zones


@pytest.mark.parametrize("game", GAMES)
def test_an_entry_is_exported_deleted_and_imported(gm, game, tmp_path):
    start_empty(gm, game)
    name = shown(gm)[0]
    before = named(data(gm).characters, name)
    more(gm, name, "Export…")
    name_file(gm, tmp_path / "one.library")
    more(gm, name, "Delete…")
    gm.click(gm.button("Delete"))
    assert name not in shown(gm)
    gm.menu("Import Library Entries…")
    name_file(gm, tmp_path / "one.library")
    assert name in shown(gm)
    assert named(data(gm).characters, name) == before


def test_what_another_window_stores_appears(gm, qtbot):
    view = library(gm).list
    store(gm.model.rules, gm.state.cards.values(), [gm["Spark"]])
    qtbot.waitUntil(lambda: "Spark" in [row.name for row in view.rows.values()])


def test_a_damaged_library_says_so_and_is_restored(gm):
    names = shown(gm)
    Library(gm.model.rules).path.write_text('{"format": "phaseline-lib')
    gm.start()
    assert any("forged.library: it is cut short" in text for text in gm.texts(library(gm)))
    gm.click(gm.button("Restore the Library…"))
    gm.click(gm.button("Restore"))
    assert shown(gm) == names


def test_a_basic_card_edited_on_a_sheet_is_that_fighters_own(gm):
    gm.double_click(entry(gm, "Anvil"))
    editor = gm.dialog()
    gm.click(gm.button("edit", editor))
    gm.dialog().range.setValue(1)
    gm.click(gm.dialog().ok)
    gm.click(editor.ok)
    for name in ("Anvil", "Fuse"):
        add(gm, name)
    first_cards = [gm.state.cards[gm[name].sheet.cards[0]] for name in ("Anvil", "Fuse")]
    assert [(card.title, card.range) for card in first_cards] == [("Melee Attack+", 1), ("Melee Attack", 0)]


def test_a_held_card_cannot_become_a_consumable(gm):
    more(gm, "Sledge", "Edit…")
    gm.dialog().consumable.click()
    gm.click(gm.dialog().ok)
    assert "“Sledge” cannot change its kind while “Anvil” has it." in gm.texts(gm.dialog())


def test_a_fights_card_is_kept_from_the_menu(gm):
    menus = gm.window.menus.menus["library"].findChildren(QMenu)
    cards = next(each for each in menus if each.title() == "Keep a Card in the Library")
    cards.aboutToShow.emit()
    assert gm.window.tabs.widget.currentIndex() == 0
    next(action for action in cards.actions() if action.text() == "Ladle").trigger()
    assert named(data(gm).cards, "Ladle").effects == named(gm.state.cards, "Ladle").effects


@pytest.mark.parametrize(("verb", "damage"), [("Save", 99), ("Cancel", None)])
def test_a_damage_table_edited_under_a_sheet_reaches_the_open_fight(gm, verb, damage):
    gm.load("masquerade")
    before = ordered(gm.state.damage_table)[0]
    gm.double_click(entry(gm, "Hunter"))
    editor = gm.dialog()
    gm.button("edit", editor).click()
    certificate = gm.dialog()
    gm.click(gm.button("Damage table…", certificate))
    gm.dialog().lines[0].damage.setValue(99)
    gm.click(gm.dialog().ok)
    gm.click(certificate.ok)
    gm.click(gm.button(verb, editor))
    assert gm.state.damage_table[before.id].damage == (damage or before.damage)


def test_large_text_leaves_room_for_several_entries(gm):
    remember("text_size", 200)
    gm.start()
    view = library(gm).list
    gm.settle()
    assert view.visibleRegion().boundingRect().height() >= 5 * view.sizeHintForRow(1)
    gm.window.tabs.open(0)
    gm.settle()
    assert gm.window.meters.height() > 100


def test_a_rank_is_named_in_the_editor_and_comes_into_the_fight(gm):
    gm.double_click(entry(gm, "Anvil"))
    (rank,) = [box for box in gm.dialog().findChildren(QComboBox) if box.accessibleName() == "Rank"]
    rank.setFocus()
    gm.press("Up")
    gm.click(gm.dialog().ok)
    assert not gm.model.session.history.cursor
    add(gm, "Anvil")
    assert (gm["Anvil"].sheet.rank, gm["Anvil"].max_hp) == ("xi", 20)


@pytest.mark.parametrize("game", GAMES)
def test_samples_exported_in_another_language_do_not_come_twice(gm, game, tmp_path):
    gm.load(game)
    own = library(gm).controller.library
    own.export(own.data.entries, tmp_path / "all.library")
    gm.start(language="ru")
    gm.load(game)
    controller = library(gm).controller
    before = data(gm)
    controller.import_file(tmp_path / "all.library")
    assert (before.samples_in, data(gm)) == ("ru", before)
