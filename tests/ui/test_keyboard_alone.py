"""The counts that keep the program faster than a pencil, and whole rounds played through a real keyboard."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from tracker.engine.events import Moved

LATIN, CYRILLIC = "qwertyuiop[]asdfghjkl;'zxcvbnm,.", "йцукенгшщзхъфывапролджэячсмитьбю"
# X numbers the keys by their places, whatever the layout puts on them.
KEYCODES = {
    **dict(zip("1234567890-", range(10, 21), strict=True)),
    **dict(zip(LATIN, [*range(24, 36), *range(38, 49), *range(52, 61)], strict=True)),
    " ": 65,
}
ROUND = (
    "spark boost overseer, ranged overseer",
    "bolt, awl: ranged x3 overseer",
    "nut jump, ranged overseer late, ranged overseer",
    "overseer ladle bolt, ranged nut",
    "cutters: ranged x2 bolt",
    "spitters: ranged awl",
)


def give(gm, text):
    gm.press("Ctrl+K")
    gm.type(text)
    gm.press("Return")


@pytest.mark.parametrize("shortcut", ["Ctrl+K", "D"])
@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_seven_damage_to_the_selected_fighter_is_two_keys_after_the_shortcut(gm, game, shortcut):
    gm.load(game)
    if game == "masquerade":
        gm.press("Up")  # to a mortal, for whom no days of torpor are asked
    who = gm.model.fighter.id
    gm.press(shortcut, "7", "Return")
    fighter = gm.state.fighters[who]
    assert (fighter.max_hp - fighter.hp if game == "forged" else fighter.wounds.total) == 7


@pytest.mark.parametrize(("game", "name"), [("forged", "Cutter"), ("masquerade", "Thug")])
def test_five_enemies_are_one_order(gm, game, name):
    gm.load(game)
    give(gm, f"add 5 {name.lower()}")
    assert (len(gm.state.fighters), gm[f"{name} 8"].side) == (15, gm[f"{name} 1"].side)


@pytest.mark.parametrize("game", ["forged", "masquerade"])
def test_an_unchanged_round_of_ten_fighters_is_at_most_eight_inputs(gm, game):
    gm.load(game)
    gm.model.session.random = Random(1)
    if game == "forged":
        orders = ("all maximum hp = 99", "all hp = 99", *ROUND)
    else:
        orders = ("all health levels = 99", "rita claws seamstress", "kolya pistol dukt", "lev rifle dukt")
        orders += ("vasya punch dukt", "seamstress claws rita", "dukt axe lev", "gunman shoot lev", "thugs club vasya")
    for text in orders:
        give(gm, text)
    plays = len(gm.state.declarations)
    assert (plays, len({declaration.who for declaration in gm.state.declarations.values()})) == (
        21 if game == "forged" else 10,
        10,
    )
    gm.press("Ctrl+Return")

    first = len(gm.model.session.history.effective)
    gm.press("R", "Ctrl+Return")
    steps = gm.model.session.history.effective[first:]
    rolls = [key for step in steps for key in step.answers]
    moves = [event for step in steps for event in step.events if isinstance(event, Moved)]
    assert len(rolls) + len(moves) == plays
    assert (
        gm.model.session.pause,
        [declaration for declaration in gm.state.declarations.values() if not declaration.done],
    ) == (None, [])


class Keyboard:
    """Presses keys by their places, so that the layout decides what they mean."""

    def __init__(self, gm, layout, game):
        gm.start(language="ru" if layout == "ru" else "en")
        gm.load(game)
        gm.model.session.random = Random(1)
        gm.layout(layout)
        self.gm, self.russian = gm, layout == "ru"

    def press(self, *keys):
        self.gm.press(*("+".join(str(KEYCODES.get(part, part)) for part in key.split("+")) for key in keys))

    def order(self, english, russian):
        self.press("ctrl+k")
        text = russian if self.russian else english
        self.gm.xdotool(
            "key", "--delay", 4, *(KEYCODES[each] for each in text.translate(str.maketrans(CYRILLIC, LATIN)))
        )
        assert QApplication.focusWidget().text() == text
        self.press("Return")

    def fighter(self, english, russian):
        return self.gm[russian if self.russian else english]


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_a_forged_round_by_keyboard_alone(real_gm, layout):
    keys = Keyboard(real_gm, layout, "forged")
    keys.press("1", "Return")  # Bolt's first card, at the target that is proposed
    keys.order("bolt aim cutter 2", "болт нацелить резчик 2")
    keys.order("spark boost overseer", "искра форсаж по надзирателю")
    keys.order("nut move yard", "гайка перемещение во двор")
    keys.order("cutter 1-2 melee awl", "резчик 1-2 ближняя по шилу")
    keys.press("space", "6", "Return")
    keys.press("space", "4", "Return", "2", "Return", "3", "Return")
    keys.press("space")
    overseer, awl = ("Overseer", "Надзиратель"), ("Awl", "Шило")
    assert [keys.fighter(*names).hp for names in (overseer, awl, ("Cutter 2", "Резчик 2"))] == [10, 7, 2]
    assert keys.fighter("Nut", "Гайка").place == keys.fighter(*awl).place

    keys.press("r")
    assert (real_gm.state.clock.round, len(real_gm.state.declarations)) == (2, 4)  # Nut has arrived
    keys.press("ctrl+z")
    keys.order("awl", "шило")
    keys.press("d", "3", "Return")
    assert (real_gm.state.clock.round, keys.fighter(*awl).hp) == (1, 4)


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_a_masquerade_round_by_keyboard_alone(real_gm, layout):
    keys = Keyboard(real_gm, layout, "masquerade")
    keys.order("claws seamstress 1", "когтями швею 1")
    keys.press("p", "space", "Return")  # the Seamstress shares Rita's slot, and passes
    keys.order("pistol dukt", "пистолет в дукта")
    keys.press("1", "Return")
    keys.order("lev pass", "лев пас")
    keys.order("dukt axe vasya 10", "дукт топором васю 10")
    keys.order("vasya put office", "вася идет в контору")
    keys.press("ctrl+Return", "p", "p")
    keys.order("thugs pass", "громилы пас")
    keys.press("space")
    wounds = [
        keys.fighter(*names).wounds.total for names in (("Seamstress", "Швея"), ("Dukt", "Дукт"), ("Vasya", "Вася"))
    ]
    assert (real_gm.state.clock.round, wounds) == (2, [3, 2, 0])


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_pasting_by_keyboard_alone(real_gm, layout):
    keys = Keyboard(real_gm, layout, "forged")
    QApplication.clipboard().setText("Болт: прыжок\nШило: прыжок" if keys.russian else "Bolt: jump\nAwl: jump")
    keys.press("ctrl+k", "q", "ctrl+a", "ctrl+v")
    assert len(real_gm.dialog().draft.lines) == 2
    keys.press("Escape", "ctrl+shift+v", "ctrl+Return")
    assert len(real_gm.state.declarations) == 2
