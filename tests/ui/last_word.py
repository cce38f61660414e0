"""Small fights in both games, and the GM's moves that the tests of the last word share."""

from PySide6.QtCore import Qt

FORGED = """
rules = "forged"
zones = ["Yard", "Shop", "Roof"]
links = [["Yard", "Shop"], ["Yard", "Roof"]]
conditions = [
  { name = "Shield", absorbs = "damage" },
  { name = "Dodge", absorbs = "hits" },
  { name = "Dazed", modifiers = { damage = -1 } },
  { name = "Smoke", modifiers = { range = -1 } },
  { name = "Thorns", when = "attacked", effects = [{ damage = "1d6" }] },
  { name = "Leak", when = "upkeep", text = "Leaves a puddle" },
]
templates = [{ name = "Turret", max_hp = 4, ap = 1 }]
cards = [
  { name = "Hook", phase = "fast", text = "<b>Drops</b> & swears", effects = [{ damage = "1d4" }] },
  { name = "Glare", phase = "fast", flavour = "A nasty look", effects = [{ damage = "1d4" }] },
  { name = "Club", effects = [{ damage = "1d4" }, { apply = "Dazed", rounds = 1 }] },
  { name = "Flurry", strikes = 3, effects = [{ damage = "1d4" }] },
  { name = "Jabs", strikes = 2, effects = [{ damage = 2 }] },
  { name = "Cover", phase = "instant", effects = [{ apply = "Shield", level = "2d4" }] },
  { name = "Fumes", effects = [{ apply = "Smoke", on = "zone", level = "1d4" }] },
  { name = "Shove", effects = [{ move = "push" }] },
  { name = "Deploy", phase = "slow", effects = [{ summon = "Turret" }] },
]

[[fighters]]
name = "Ann"
side = "a"
max_hp = 20
ap = 3
zone = "Yard"
cards = ["Hook", "Glare", "Club", "Flurry", "Jabs", "Cover", "Fumes", "Shove", "Deploy"]

[[fighters]]
name = "Ben"
side = "a"
max_hp = 20
ap = 3
zone = "Yard"

[[fighters]]
name = "Ogre"
side = "b"
max_hp = 20
ap = 3
zone = "Yard"
"""

MASQUERADE = """
rules = "masquerade"
conditions = [{ name = "Dodge", absorbs = "hits" }, { name = "Swift", modifiers = { defence = 1 } }]
weapons = [
  { name = "Hook", kind = "firearm", ability = "guns", table_damage = 3, text = "<b>Drops</b> & swears" },
  { name = "Club", kind = "firearm", ability = "guns", table_damage = 3, flavour = "A nasty look" },
]
powers = [{ name = "Blur", free = true, check = { add = ["dexterity"] }, effects = [{ apply = "Swift" }] }]

[[fighters]]
name = "Ann"
side = "a"
strength = 2
dexterity = 5
stamina = 1
intuition = 5
abilities = { guns = 4 }
weapons = ["Hook", "Club"]
powers = ["Blur"]

[[fighters]]
name = "Ben"
side = "a"
strength = 2
dexterity = 2
stamina = 1
intuition = 2

[[fighters]]
name = "Ogre"
side = "b"
strength = 2
dexterity = 1
stamina = 1
intuition = 1
"""

GAMES = {"forged": FORGED, "masquerade": MASQUERADE}


def order(gm, text):
    gm.press("Ctrl+K")
    gm.type(text)
    gm.press("Return")
    assert not gm.window.carried[0].field.text(), text


def ask_dice(gm, text="Ann Club Ogre"):
    """Declare, and open the question. A slot of Masquerade opens it by itself."""
    order(gm, text)
    if not gm.model.session.pause:
        gm.press("Space")
    assert gm.window.tray.questions.isVisible()


def roll(gm, *totals):
    for total in totals:
        gm.type(str(total))
        gm.press("Return")


def lost(gm):
    """The health that Ann, Ben and Ogre have lost."""
    fighters = (gm[name] for name in ("Ann", "Ben", "Ogre"))
    return [20 - fighter.hp if gm.model.rules.id == "forged" else fighter.wounds.total for fighter in fighters]


def held(bearer):
    return {tag.text: tag.level for tag in bearer.tags}


def pick(gm, combo, text):
    """Choose in a combo box with the arrows."""
    assert combo.findText(text) >= 0, [combo.itemText(index) for index in range(combo.count())]
    combo.setFocus(Qt.FocusReason.TabFocusReason)
    gm.press("Home", *["Down"] * combo.findText(text))


def correct(gm, start, nth=0):
    """Click the line of the log that starts so, and press F2."""
    log = gm.window.log
    index = [index for index, text in enumerate(gm.log()) if text.startswith(start)][nth]
    log.verticalScrollBar().setValue(index)
    gm.click(log.viewport().mapToGlobal(dict(log.visible())[index].center()))
    gm.press("F2")
    return gm.dialog()
