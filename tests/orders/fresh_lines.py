"""Orders as other players might write them, each with what it means. Model-written, and model-labelled.

A meaning is the declarations without their fighter's name, or None for a line that must be held back.
"""

# These are held back, though a GM would know what they mean: the test only asks that none is misread.
BEYOND_THE_READER = ("трижды плюю", "кислотой", "у Ворот", "sit this one out", "рву Швею")

FOUNDRY = {
    "Бастион: встаю в Глухую Оборону и прикрываю Гайку Заслонить": "Глухая Оборона; Заслонить Гайка",
    "Бастион: цепляю второго клеща гарпуном, а потом дважды луплю кулаком": (
        "Гарпун Клещ 2; Тяжелый Кулак Клещ 2; Тяжелый Кулак Клещ 2"
    ),
    "Бастион: врубаю генератор, топаю на Конвейер": "use_slot Генератор Щита; Move Конвейер",
    "Искра: жгу огнеметом клещей, на сдачу плевок в прораба": "Огнемет Конвейер; Раскаленный Плевок Прораб",
    "Искра: швыряю осколочную на Конвейер и трижды плюю в Прораба": (
        "use_slot Осколочная Граната Конвейер" + "; Раскаленный Плевок Прораб" * 3
    ),
    "Искра: так, ладно, форсаж и все ОД в плевки по первому дрону": "Форсаж"
    + "; Раскаленный Плевок Дрон-Сварщик 1" * 4,
    "Шило: ухожу в Уклонение, кислотой в Клеща 1": "Уклонение; use_slot Кислотная Колба Клещ 1",
    "Шило: шквал по клещам 1, 2 и 3": "Шквал Лезвий Клещ 1+Клещ 2+Клещ 3",
    "Шило: Шквал Лезвий — 2 в первого клеща, 1 во второго": "Шквал Лезвий Клещ 1+Клещ 1+Клещ 2",
    "Гайка: вешаю Целеуказание на босса и разгоняю Искру": "Целеуказание Прораб; Разгон Искра",
    "Гайка: разворачиваю турель у Ворот, пиявкой сосу Клеща 4": "Турель; Пиявка Клещ 4",
    "Гайка: Пиявку на того, кто подойдет первым": None,
    "Прораб: Заклепочником по Искре и по Гайке, остальное в Бастиона": (
        "Заклепочник Искра; Заклепочник Гайка; Заклепочник Бастион; Заклепочник Бастион"
    ),
    "Оба дрона латают Прораба Заплаткой": "Заплатка Прораб; Заплатка Прораб",
}
FORGED = {
    "Bolt: I'm gonna smack Cutter 1 with a melee attack, twice": "Melee Attack Cutter 1; Melee Attack Cutter 1",
    "Bolt: pop a repair kit, then shoot the second spitter": "use_slot Repair kit; Ranged Attack Spitter 2",
    "Spark: unleash Boost on cutter #2 and take a shot at him": "Boost Cutter 2; Ranged Attack Cutter 2",
    "Nut: head over to the Yard and open fire on Spitter 1": "Move Yard; Ranged Attack Spitter 1",
    "Awl: one ranged attack at each spitter": "Ranged Attack Spitter 1; Ranged Attack Spitter 2",
    "Bolt: dump all my AP into melee on Cutter 2": "; ".join(["Melee Attack Cutter 2"] * 3),
    "Awl: I'll sit this one out": "",
    "Bolt: melee Cutter 1, and if he drops, Cutter 2": None,
}
MASQUERADE_RU = {
    "Рита: выпускаю когти и рву Швею": "Когти Швея",
    "Лев: высаживаю очередь в Дукта": "burst Автомат Дукт",
    "Коля: выхватываю пистолет и стреляю во второго громилу": "Пистолет Громила 2",
    "Коля: гранату пока не кидаю, жду": None,
}
MASQUERADE_EN = {
    "Rita slashes at Dukt with her claws": "Claws Dukt",
    "Lev: I let off a burst at the first thug": "burst Rifle Thug 1",
    "Vasya just waits this turn": "pass",
    "Lev: cover the door and shoot anyone who comes in": None,
}
