from tracker.engine.state import Place, ordered


def declared(gm):
    return [(gm.state.name_of(declaration.card), declaration.beat) for declaration in ordered(gm.state.declarations)]


def test_ten_fighters_fit_without_scrolling(gm):
    assert len(gm.state.fighters) == 10
    assert gm.window.size().toTuple() == (1366, 700)
    assert gm.window.roster.verticalScrollBar().maximum() == 0
    assert all(gm.window.map.rect().contains(token.geometry()) for token in gm.window.map.tokens.values())


def test_a_drag_lights_up_what_is_in_range_and_previews_the_bar(gm):
    gm.lift(gm.card("Melee Attack"))
    gm.move(gm.token("Cutter 1"))
    aiming = gm.model.aiming
    assert set(map(gm.state.name_of, aiming.reach.fighters)) == {"Awl", "Cutter 1", "Cutter 2"}
    assert aiming.preview.bars[gm["Cutter 1"].id].text == "6 → 2…4"
    assert any("Melee Attack → Cutter 1" in text for text in gm.texts())
    gm.drop(gm.window.log)
    assert not gm.state.declarations
    assert aiming.draft is None


def test_clicking_a_card_and_then_a_target_is_the_same_as_a_drag(gm):
    gm.click(gm.card("Ranged Attack"))
    gm.click(gm.token("Overseer"))
    gm.drag(gm.card("Ranged Attack"), gm.row("Overseer"))
    assert gm.chip("Bolt · Ranged Attack → Overseer ×2")
    assert gm["Bolt"].ap == 1


def test_the_next_fighter_comes_up_when_the_ap_are_spent(gm):
    gm.press("1", "Return", "1", "Down", "Return", "2", "Return")
    assert [gm.state.name_of(declaration.target) for declaration in ordered(gm.state.declarations)][:2] == [
        "Cutter 1",
        "Cutter 2",
    ]
    assert gm.model.fighter.name == "Awl"
    assert gm.window.turn_box.hint.text().startswith("Yet to declare: Awl, Spark")


def test_a_refused_card_says_why_and_can_be_played_anyway(gm):
    gm.drag(gm.card("Move"), gm.zone("Gate"))
    assert "Only one movement card a round." in gm.card("Move").accessibleName()
    gm.drag(gm.card("Move"), gm.zone("Shop"))
    assert len(gm.state.declarations) == 1
    gm.click(gm.button("Play anyway · Enter"))
    assert len(gm.state.declarations) == 2
    assert gm.log() == ["Bolt goes ahead by the GM's ruling"]


def test_a_chip_is_aimed_elsewhere_shifted_and_withdrawn(gm):
    gm.drag(gm.card("Melee Attack"), gm.token("Cutter 1"))
    gm.drag(gm.card("Move"), gm.zone("Yard", air=True))
    gm.drag(gm.chip("Cutter 1"), gm.token("Cutter 2"))
    gm.drag(gm.chip("Cutter 2"), gm.window.timeline.centre_of(2))
    assert declared(gm) == [("Melee Attack", 2), ("Move", 1)]
    assert gm.chip("Cutter 2").chip.warning == "The target is out of range."

    gm.drag(gm.chip("Yard, air"), gm.zone("Gate"))
    assert declared(gm) == [("Melee Attack", 2), ("Move", 1)]
    assert gm.state.place_name(ordered(gm.state.declarations)[1].place) == "Gate"
    move = gm.chip("→ Gate")
    gm.click(move.mapToGlobal(move.rect().topRight()) + move.rect().bottomLeft() / 2)
    assert declared(gm) == [("Melee Attack", 0)]
    assert gm["Bolt"].ap == 2


def test_a_chip_has_a_menu(gm):
    gm.drag(gm.card("Move"), gm.zone("Gate"))
    gm.drag(gm.card("Ranged Attack"), gm.token("Cutter 1"))
    menu = gm.right_click(gm.chip("Cutter 1"))
    gm.click(menu.mapToGlobal(menu.actionGeometry(menu.actions()[2]).center()))
    assert declared(gm) == [("Move", 1), ("Ranged Attack", 2)]


def test_consumables_are_used_loaded_and_handed_over(gm):
    gm.click(gm.card("Repair kit"))
    gm.click(gm.window.hand.reserve)
    gm.click(gm.card("Load Repair kit ×1"))
    gm.drag(gm.card("Hand over Repair kit ×1"), gm.row("Awl"))
    gm.press("Space", "Return")
    kit = gm["Awl"].sheet.slots[0]
    assert (gm["Bolt"].sheet.slots, gm["Bolt"].sheet.baggage, gm["Awl"].sheet.baggage) == ((kit,), {}, {kit: 1})


def test_an_improvised_action_is_dropped_on_its_target(gm):
    gm.drag(gm.card("Improvise"), gm.token("Overseer"))
    gm.type("Throws a crate")
    gm.press("Tab", "Tab")
    gm.type("5")
    gm.press("Return", "Space")
    assert gm["Overseer"].hp == 11
    assert gm["Bolt"].sheet.cards == ("melee", "ranged", "move", "first_aid")


def test_a_card_dropped_on_a_zone_takes_its_only_enemy(gm):
    gm.drag(gm.card("Ranged Attack"), gm.zone("Store"))
    assert gm.chip("Ranged Attack → Cutter 3")
    gm.drag(gm.card("Ranged Attack"), gm.zone("Yard"))
    assert "Drop it on one fighter." in gm.texts()
    assert isinstance(gm.window.map.target_at(gm.zone("Yard")), Place)


def test_cards_tokens_chips_and_bars_have_accessible_names(gm):
    gm.press("1", "Return")
    window = gm.window
    assert gm.card("Melee Attack").accessibleName() == "Melee Attack, normal, 2d2, range 0"
    assert window.map.tokens[gm["Bolt"].id].accessibleName() == "Bolt: Gang, 16/16, unhurt, AP 2 of 3, Yard"
    assert [chip.accessibleName() for chip in window.timeline.chips] == ["Bolt · Melee Attack → Cutter 1"]
    assert [meter.accessibleName() for meter in window.meters.meters] == [
        "Health: 16/16",
        "Traumas: none",
        "Overheat: none",
    ]


def test_the_keyboard_proposes_an_enemy_for_harm_and_an_ally_for_help(gm):
    gm.click(gm.row("Spark"))
    gm.press("D", "3", "Return")
    for who, key, proposed in (("Spark", "1", "Overseer"), ("Spitter 1", "1", "Bolt"), ("Nut", "5", "Spark")):
        gm.click(gm.row(who))
        gm.press(key)
        assert gm.state.name_of(gm.model.aiming.target) == proposed
        gm.press("Esc")
