from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollArea

from tracker.engine.edits import MoveToken
from ui.panels.sheet import Sheet


def names(gm):
    return [fighter.name for fighter in gm.model.roster()]


def zone(gm, name):
    return next(each for each in gm.state.zones.values() if each.name == name)


def add_fighter(gm, name):
    gm.press("A")
    gm.type(name)
    gm.press("Return")


def test_a_fight_is_built_from_nothing(gm):
    gm.press("Ctrl+N")
    gm.type("Cellar")
    gm.click(gm.button("A knockout blow can take HP below 0"))
    gm.press("Return")
    assert (gm.state.title, gm.state.options.knockout_overflow, names(gm)) == ("Cellar", True, [])
    add_fighter(gm, "Rivet")
    gm.press("A")
    gm.type("Rat")
    gm.press("Tab", "Down", "Tab", "3", "Return")
    assert names(gm) == ["Rivet", "Rat 1", "Rat 2", "Rat 3"]

    gm.click(gm.row("Rivet"))
    gm.press("S")
    for adder, title in (("Add a card", "Hammer"), ("Add a consumable", "Oil")):
        gm.button(adder).menu().aboutToShow.emit()
        gm.button(adder).menu().actions()[0].trigger()
        gm.type(title)
        gm.press("Return")
    assert [gm.state.name_of(each) for each in gm["Rivet"].sheet.baggage] == ["Oil"]
    gm.drag(gm.card("Hammer"), gm.row("Rat 2"))
    gm.click(gm.window.turn_box.resolve)
    gm.press("4", "Return")
    assert (gm.state.clock.round, gm["Rat 2"].hp) == (1, 8)


def test_copies_keep_their_numbers_and_nothing_moves_the_turn(gm):
    gm.press("1", "Return")
    clock, declarations = gm.state.clock, gm.state.declarations
    gm.click(gm.row("Cutter 3"))
    gm.press("Del")
    gm.click(gm.row("Cutter 1"))
    gm.press("D", "2", "Return", "C", "5", "Return")
    assert [name for name in names(gm) if "Cutter" in name] == [f"Cutter {n}" for n in (1, 2, 4, 5, 6, 7, 8)]
    assert (gm["Cutter 1"].hp, gm["Cutter 8"].hp, gm["Cutter 8"].ap) == (4, 6, 2)
    assert (gm.state.clock, gm.state.declarations) == (clock, declarations)
    assert gm.window.menus["Undo"].text() == "Undo: Add Cutter 4 and 4 more"


def test_several_fighters_take_overheat_a_trauma_and_healing(gm):
    gm.click(gm.row("Awl"), Qt.KeyboardModifier.ControlModifier)
    gm.press("D", "3", "Tab", "Down", "Down", "Return")
    gm.press("D", "Tab", "End", "Tab")
    gm.type("Bent axle")
    gm.press("Return", "D", "6", "Return", "H", "2", "Return")
    assert [(gm[name].hp, gm[name].max_hp, gm[name].overheat) for name in ("Bolt", "Awl")] == [(8, 12, 3), (4, 8, 3)]
    assert gm["Awl"].sheet.heavy_traumas[0].name == "Bent axle"


def test_a_bad_amount_keeps_the_form_open(gm):
    gm.press("D")
    gm.type("lots")
    gm.press("Return")
    assert "“lots” is not a number or dice such as 2d4+1" in gm.texts()
    gm.press("Esc")
    assert (gm.window.tray.form, gm.model.session.history.cursor) == (None, 0)


def test_a_tag_expires(gm):
    gm.press("T")
    gm.type("blind")
    gm.press("Tab", "2", "Return", "Space")
    assert [tag.text for tag in gm["Bolt"].tags] == ["blind"]
    gm.press("Space")
    assert gm["Bolt"].tags == ()


def test_ap_are_handed_to_another(gm):
    gm.press("O", "2", "Tab", "Down", "Down", "Return")
    assert (gm["Bolt"].ap, gm["Awl"].ap) == (1, 5)


def test_the_sheet_edits_the_fighter_that_it_shows(gm):
    gm.press("S")
    sheet = gm.window.tabs.page(1)
    gm.click(sheet.editors["hp"].input)
    gm.press("Ctrl+A", "5")
    gm.click(gm.row("Awl"))
    assert (gm["Bolt"].hp, gm["Awl"].hp, gm.log()) == (5, 12, ["Bolt: HP 16 → 5"])
    fled = gm.button("Fled")
    sheet.findChild(QScrollArea).ensureWidgetVisible(fled)
    gm.click(fled.mapToGlobal(QPoint(6, 8)))
    assert gm["Awl"].fled


def test_a_name_stays_text(gm):
    name = "<b>A&B</b>"
    add_fighter(gm, name)
    gm.press("D", "1", "Return")
    assert name in gm.texts()
    assert gm.window.log._text(1).layout.text().count(name) == 1
    assert gm.window.menus["Undo"].text() == "Undo: Damage: <b>A&&B</b>"
    assert "&lt;b&gt;" in gm.window.roster.currentIndex().data(Qt.ItemDataRole.ToolTipRole)


def test_a_token_is_dragged_by_hand_as_one_step(gm):
    gm.drag(gm.token("Bolt"), gm.zone("Store", air=True))
    assert gm.state.place_name(gm["Bolt"].place) == "Store, air"
    gm.press("Ctrl+Z")
    assert gm.state == gm.model.session.history.start


def test_zones_are_added_moved_linked_renamed_and_deleted_on_the_canvas(gm):
    canvas = gm.window.map
    gm.double_click(canvas.mapToGlobal(QPoint(130, canvas.height() - 30)))
    gm.type("Pit")
    gm.press("Return")
    assert zone(gm, "Pit").links == (zone(gm, "Gate").id,)
    x, y = zone(gm, "Pit").position
    gm.drag(gm.zone("Pit"), gm.zone("Pit") + QPoint(60, 0))
    assert zone(gm, "Pit").position[0] > x
    assert zone(gm, "Pit").position[1] == y
    gm.drag(gm.zone("Pit"), gm.zone("Gate") + QPoint(0, 20))
    boxes = list(canvas.plan.zones.values())
    assert not any(one.intersects(other) for index, one in enumerate(boxes) for other in boxes[:index])

    for linked in (True, False):
        gm.drag(canvas.mapToGlobal(canvas.knob_of(zone(gm, "Pit").id).toPoint()), gm.zone("Store"))
        assert (zone(gm, "Pit").id in zone(gm, "Store").links) == linked
    gm.double_click(gm.zone("Gate"))
    gm.type("Arch")
    gm.press("Return")
    menu = gm.right_click(gm.zone("Arch"))
    gm.click(menu.mapToGlobal(menu.actionGeometry(menu.actions()[-1]).center()))
    assert [each.name for each in gm.state.zones.values()] == ["Yard", "Shop", "Store", "Pit"]
    assert gm["Spark"].place == gm["Bolt"].place


def test_the_map_pans_zooms_and_fits(gm):
    canvas, start = gm.window.map, gm.token("Bolt")
    corner = canvas.mapToGlobal(QPoint(20, canvas.height() - 20))
    gm.drag(corner, corner + QPoint(40, -30))
    assert gm.token("Bolt") == start + QPoint(40, -30)
    zoom, none = canvas.zoom, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(
        QPointF(9, 9),
        QPointF(),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        none,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas, wheel)
    assert canvas.zoom > zoom
    gm.click(gm.button("Fit"))
    assert gm.token("Bolt") == start


def test_ten_tokens_in_one_zone_stay_apart_and_readable(gm):
    gm.model.do(MoveToken(who=id_, place=gm["Bolt"].place) for id_ in gm.state.fighters)
    boxes = [token.geometry().adjusted(1, 1, -1, -1) for token in gm.window.map.tokens.values()]
    assert min(box.width() for box in boxes) >= 34
    assert not any(one.intersects(other) for index, one in enumerate(boxes) for other in boxes[:index])


def test_newcomers_join_from_a_sides_heading_and_are_edited_together(gm):
    heading = gm.window.roster.centre_of(gm["Overseer"].side)
    gm.click(heading + QPoint(gm.window.roster.viewport().width() // 2 - 10, 0))
    gm.type("Rat")
    gm.press("Tab", "Tab", "2", "Return", "S", "Tab", "3", "Return")
    assert [(gm[name].side, gm[name].hp) for name in ("Rat 1", "Rat 2")] == [(gm["Overseer"].side, 3)] * 2


def test_with_several_selected_a_number_goes_to_all_but_a_name_and_notes_to_the_one_on_show(gm):
    gm.click(gm.row("Cutter 1"))
    gm.click(gm.row("Cutter 2"), Qt.KeyboardModifier.ControlModifier)
    first, second = gm.model.selection
    gm.press("S")
    sheet = gm.window.findChild(Sheet)
    for field, text in ((sheet.editors["name"], "Boss"), (sheet.editors["overheat"], "3"), (sheet.notes, "Limps")):
        field.setFocus()
        gm.press("Ctrl+A")
        gm.type(text)
        gm.press("Tab")
    edited = [gm.state.fighters[id_] for id_ in (first, second)]
    assert [(fighter.name, fighter.overheat, fighter.notes) for fighter in edited] == [
        ("Cutter 1", 3, ""),
        ("Boss", 3, "Limps"),
    ]
