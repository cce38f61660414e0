"""Fights with long hands and many copies, and a way to see which texts a panel had to cut."""

from pathlib import Path

from ui.widgets import painting

FIGHT = (Path(__file__).parents[1] / "inputs" / "campaign-fight.toml").read_text("utf-8")
_OWN = '"Полевой Ремонт", "Турель", "ЭМИ-Разряд", "Целеуказание", "Разгон", "Силовая Волна", "Пиявка"'
_MORE = ("Контратака", "Шквал Лезвий", "Сверхновая", "Глухая Оборона", "Магнитный Захват")
_MOST = (*_MORE, "Огнемет", "Напалм", "Форсаж", "Гарпун", "Заслонить", "Вскрытие", "Добивание", "Уклонение")
_RATINGS = ", strength = 2, dexterity = 2, stamina = 2, intuition = 2"
_POWERS = (
    "Стремительность", "Могущество", "Величие", "Затемнение", "Приказ", "Взгляд Ужаса",
    "Когти Зверя", "Кровавый Щит", "Зов", "Забвение", "Туманная Форма", "Чтение Ауры", "Вой",
)  # fmt: skip


def _with_cards(names):
    return FIGHT.replace(_OWN, ", ".join((_OWN, *(f'"{name}"' for name in names))))


# In each of these, Гайка has so many cards.
SIXTEEN, TWENTY_FOUR = _with_cards(_MORE), _with_cards(_MOST)
SIXTEEN_IN_MASQUERADE = f"""
    rules = "masquerade"
    conditions = [{{ name = "Сила", modifiers = {{ strength = 1 }} }}]
    powers = [{", ".join(f'{{ name = "{name}", blood = 1, effects = [{{ apply = "Сила" }}] }}' for name in _POWERS)}]
    fighters = [
        {{ name = "Гайка", side = "A", blood = 9, powers = {list(_POWERS)}{_RATINGS} }},
        {{ name = "Hans", side = "B"{_RATINGS} }},
    ]
"""


def gang(copies, rules="forged"):
    """Bolt and Awl against Cutter 1, a Boss, and then the other cutters."""
    numbers = ", max_hp = 8, ap = 1" if rules == "forged" else _RATINGS
    names = [("Bolt", "Patrol"), ("Awl", "Patrol"), ("Cutter 1", "Gang"), ("Boss", "Gang")]
    names += [(f"Cutter {number}", "Gang") for number in range(2, copies + 1)]
    fighters = ", ".join(f'{{ name = "{name}", side = "{side}"{numbers} }}' for name, side in names)
    return f"""
        rules = "{rules}"
        conditions = [{{ name = "Stunned", forbids = ["acting"] }}]
        fighters = [{fighters}]
    """


def watch_cuts(monkeypatch):
    """Return a set that fills with every text that is drawn shortened."""
    cut, shorten = set(), painting.shorten
    monkeypatch.setattr(
        painting, "shorten", lambda metrics, text, width: cut.add(text) or shorten(metrics, text, width)
    )
    return cut
