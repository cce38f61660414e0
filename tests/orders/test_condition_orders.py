import pytest
from msgspec.structs import replace

from tests.on_show import FORGED, MASQUERADE, named, put, session_of
from tests.orders.ordering import Fight, meant
from tracker.library.data import LibraryDataOf
from tracker.orders.completion import completions
from tracker.orders.draft import read_draft
from tracker.orders.reader import read_order


def fight_of(script=FORGED):
    fight = Fight()
    fight.session = session_of(script)
    return fight


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Boss stunned 1", ["Boss: Stunned, for 1 round"]),
        ("Boss is stunned", ["Boss: Stunned"]),
        ("boss stun 2", ["Boss: Stunned, for 2 rounds"]),
        ("Boss stunned for a round", ["Boss: Stunned, for 1 round"]),
        ("Шило оглушено", ["Шило: Оглушение"]),
        ("Болт оглушён на ход", ["Болт: Оглушение, for 1 round"]),
        ("Болт щит 6", ["Болт: Щит, level 6"]),
        ("Шило щит", ["Шило: Щит, level 1"]),
        ("Болту щит 6 на 2 хода", ["Болт: Щит, level 6, for 2 rounds"]),
        ("Болт: щит 6 2", ["Болт: Щит, level 6, for 2 rounds"]),
        ("Болт щит на 2", ["Болт: Щит, level 1, for 2 rounds"]),
        ("Boss marked level 2, 3 attacks, secretly", ["Boss: Marked, level 2, for 3 attacks, secret"]),
        ("Резчик 2 щит 1", ["Резчик 2: Щит, level 1"]),
        ("резчики кровотечение 2", ["Резчик 1: Кровотечение, level 2", "Резчик 2: Кровотечение, level 2"]),
        ("Болт и Шило щит 2", ["Болт: Щит, level 2", "Шило: Щит, level 2"]),
        ("Шило guarded от Болта", ["Шило: Guarded, source: Болт"]),
        ("Плавильня огонь 3 хода", ["Плавильня: Огонь, for 3 rounds"]),
        ("на Плавильне огонь", ["Плавильня: Огонь"]),
        ("Yard, Плавильня огонь 1", ["Yard: Огонь, for 1 round", "Плавильня: Огонь, for 1 round"]),
    ],
)
def test_applying(text, notes):
    plan = fight_of().read(text)
    assert (plan.notes, plan.doubts) == (notes, [])


def test_an_order_sets_what_its_preview_says():
    fight = fight_of()
    fight.give("Болт щит 6 на 2 хода", "Плавильня огонь 3 хода")
    fight.accept(fight.read("marked 2", "Шило"))
    tags = [named(fight.session.state, name).tags[0] for name in ("Болт", "Плавильня", "Шило")]
    assert [(tag.text, tag.level, tag.last_round) for tag in tags] == [
        ("Щит", 6, 2),
        ("Огонь", 1, 3),
        ("Marked", 2, None),
    ]
    assert all(tag.condition for tag in tags)


@pytest.mark.parametrize(
    ("bearer", "name", "text"),
    [
        ("Boss", "Stunned", "Boss not stunned"),
        ("Boss", "Stunned", "Boss is no longer stunned"),
        ("Boss", "Stunned", "remove stunned from Boss"),
        ("Boss", "on a rope", "Boss not on a rope"),
        ("Болт", "Щит", "Болт снять щит"),
        ("Болт", "Щит", "снять щит с Болта"),
        ("Болт", "Щит", "снять с Болта щит"),
        ("Болт", "Щит", "Болт без щита"),
        ("Резчик 2", "Щит", "резчики без щита"),
        ("Плавильня", "Огонь", "Плавильня убрать огонь"),
    ],
)
def test_taking_off(bearer, name, text):
    fight = fight_of()
    put(fight.session, bearer, name)
    fight.give(text)
    assert named(fight.session.state, bearer).tags == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Boss not stunned", "Boss: “Stunned” is not applied."),
        ("Болт щит 0", "Level: the value must be from 1 to 9999."),
        ("Boss stunned 1 2", "“2” is not understood."),
        ("Шило guarded", "Who guards?"),
        ("Резчик щит на 2 хода", "Which one is “Резчик”?"),
        ("stunned 1", "Whose order is this?"),
        ("Yard огонь 2 атаки", "A zone makes no attacks."),
        ("Boss dizzy 2", "No condition or card is called “dizzy”."),
        ("Boss hidden", "“hidden” is not understood."),  # which the order line takes to the Fighter menu
    ],
)
def test_doubts(text, message):
    assert fight_of().read(text).doubts[0].message == message


def test_a_card_of_the_same_name_is_played_and_withdrawn_first():
    fight = fight_of()
    put(fight.session, "Болт", "Щит")
    assert meant(fight.read("Болт щит")) == ["Болт Щит"]
    fight.give("Болт щит", "Болт снять щит")
    assert (fight.declared, len(fight["Болт"].tags)) == ([], 1)
    fight.give("Болт щит x3")
    assert fight.read("Болт щит").doubts  # it has no AP left, and is not given the condition instead


def test_a_changed_condition_stays_secret():
    fight = fight_of()
    fight.give("Boss marked тайно", "Boss marked 3")
    assert [(tag.level, tag.secret) for tag in fight["Boss"].tags] == [(3, True)]


def test_masquerade_counts_turns():
    fight = fight_of(MASQUERADE)
    fight.give("Thug dazed 2", "Thug might 3 на 1 ход")
    assert [(tag.level, tag.turns, tag.last_round) for tag in fight["Thug"].tags] == [(1, 2, None), (3, 1, None)]


def test_the_library_s_condition_is_brought_in_once():
    fight = fight_of()
    marked = next(card for card in fight.session.state.cards.values() if card.name == "Marked")
    library = LibraryDataOf(cards={"x": replace(marked, id="x", name="Exposed")})
    scene = fight.scene(data=lambda: library)
    assert [fix.text for fix in completions(scene, "Boss expo")] == ["Boss Exposed "]
    fight.accept(read_order(scene, "резчики exposed 2"))
    fight.accept(read_order(fight.scene(data=lambda: library), "Boss exposed 1"))
    (card,) = (card for card in fight.session.state.cards.values() if card.name == "Exposed")
    assert fight["Boss"].tags[0].condition == fight["Резчик 1"].tags[0].condition == card.id


@pytest.mark.parametrize(
    ("text", "completed"),
    [("Boss stu", "Boss Stunned "), ("Плавильня ого", "Плавильня Огонь "), ("Boss not ", "Boss not Marked ")],
)
def test_completion(text, completed):
    fight = fight_of()
    put(fight.session, "Boss", "Marked")
    assert [fix.text for fix in completions(fight.scene(), text)] == [completed]


def test_a_pasted_round_can_hold_them():
    draft = read_draft(fight_of().scene(), "Болт щит 6 на 2 хода\nПлавильня огонь 3 хода\nBoss stunned 1")
    assert [line.standing for line in draft.lines] == ["ready"] * 3
