"""A live game's first two nights, by mouse and keys. Every number is worked out by hand from the two files."""

from tests.cast_gm import cell, certificate, certificates, from_the_two_files, member, open_cast, shown, start_fight
from tests.library_gm import choose


def play_slot(gm, *orders):
    for text in orders:
        gm.press("Ctrl+K")
        gm.type(text)
        gm.press("Return")
    gm.press("Space")
    gm.press(*["Return"] * len(gm.window.tray.questions.rows))  # the rolls that came with the orders


def write_back(gm):
    gm.press("Ctrl+E")
    gm.click(gm.button("Write back"))
    assert gm.dialog() is None


def standing(page):
    """Light, medium and heavy wounds and blood, of everyone who is hurt or has less than all their blood."""
    return {
        one.name: (one.wounds.light, one.wounds.medium, one.wounds.heavy, one.blood)
        for one in page.cast.table.members
        if one.wounds.total or one.blood != (one.sheet.max_blood or 0)
    }


def test_from_two_files_through_overlapping_fights_a_looting_and_a_day_to_a_second_night(gm):
    page = from_the_two_files(gm)
    full = {one.name: one.blood for one in page.cast.table.members if one.sheet.kind == "vampire"}
    assert (len(page.cast.table.members), len(full), len(certificates(page)), standing(page)) == (40, 32, 8, {})

    start_fight(gm, "вася, коля", "шериф, марго, дмитриев")
    gm.press("Space")
    # 4 + 2 + 1 − 4 = 3 light; 2 + 4 − 2 = 4 medium; 4 + 1 − 2 = 3 medium.
    play_slot(gm, "Вася кастет Шериф (3)", "Коля катана Майор (1)", "Майор пистолет Коля (2)", "Марго пас")
    assert [gm[name].health for name in ("Шериф Громов", "Майор Петров", "Коля Эстет")] == [4, 3, 4]

    # Across the street, before that round is over.
    page = open_cast(gm)
    gm.type("коля,")
    assert "Коля Эстет: in “Fight 1”" in gm.texts(page)
    start_fight(gm, "охранник", "матвей")
    page = open_cast(gm)
    gm.click(cell(gm, page, "Майор Петров"))
    gm.right_click(cell(gm, page, "Майор Петров"))
    choose(gm, "Join the fight")
    choose(gm, "Side 2")
    gm.press("Space")
    play_slot(gm, "Матвей дробовик Коля (1)")  # 7 + 2 − 2 = 7 medium
    gm.type("3")  # days of torpor
    gm.press("Return")
    play_slot(gm, "Охранник пистолет Матвей (3)", "Майор пистолет Охранник (9)")  # 4 + 3 − 3 = 4 medium; a miss
    gm.click(gm.row("Коля Эстет"))
    gm.press("G", "Return")  # the first foe on his feet loots the katana

    gm.press("Ctrl+Tab")
    assert (gm.state.title, gm["Коля Эстет"].health) == ("Fight 1", 4)
    play_slot(gm, "Шериф лечится")  # two light wounds for 1 blood
    write_back(gm)
    gm.press("Ctrl+Tab")
    write_back(gm)

    page = open_cast(gm)
    hurt = {"Коля Эстет": (0, 10, 0, 11), "Майор Петров": (0, 4, 0, 0), "Охотник Матвей": (0, 4, 0, 0)}
    assert standing(page) == hurt | {"Шериф Громов": (1, 0, 0, 9)}
    assert shown(page, "Коля Эстет", "Health", "State", "Certificates") == ("0/7", "in torpor until night 4", "")
    margo = cell(gm, page, "Марго")
    gm.drag(certificate(page, "104"), margo)
    assert certificates(page) == {
        "101": ("Кастет", "Вася Кувалда"),
        "102": ("Катана", "Охотник Матвей"),
        "103": ("Автомат АК 30/30", "Шериф Громов"),
        "104": ("Пистолет ПМ 6/8", "Марго"),  # a shot in each fight
        "105": ("Дробовик 1/2", "Охотник Матвей"),
        "106": ("Граната 1/1", "Охотник Матвей"),
        "107": ("Кол", "Шериф Громов"),
        "108": ("Пистолет ПМ 7/8", "Охранник Семён"),
    }

    gm.click(gm.button("Time Passes…"))
    gm.click(gm.dialog().price)
    gm.press("Up")
    gm.click(gm.button("Let it pass"))
    # Each vampire pays 1 to rise, but for the one in torpor. The sheriff pays 1 more for his light wound.
    risen = {name: (0, 0, 0, blood - 1) for name, blood in full.items()} | hurt | {"Шериф Громов": (0, 0, 0, 9 - 1 - 1)}
    assert (standing(page), "Night 2" in gm.texts(gm.dialog())) == (risen, True)
    assert shown(page, "Коля Эстет", "State") == ("in torpor until night 4",)

    gm.start()
    open_cast(gm)
    start_fight(gm, "марго", "матвей")
    gm.press("Space")
    play_slot(gm, "Матвей граната Марго (8)")  # a miss, with a chance of 4 + 3 − 4 − 1
    play_slot(gm, "Марго пистолет Матвей (1)")  # 4 + 1 − 3 = 2 medium
    write_back(gm)

    page = open_cast(gm)
    assert standing(page) == risen | {"Охотник Матвей": (0, 6, 0, 0)}
    assert shown(page, "Марго", "Blood", "Certificates") == ("14/15", "Пистолет ПМ 5/8")
    assert shown(page, "Охотник Матвей", "Health", "Certificates") == ("1/7", "Катана, Дробовик 1/2")
    assert ("106" in certificates(page), member(page, "Коля Эстет").torpor_days) == (False, 2)
