from pathlib import Path

import pytest

from tests.orders.ordering import Fight, meant, words
from tracker.errors import InputError
from tracker.orders.draft import read_draft

ORDERS = (Path(__file__).parents[1] / "inputs" / "orders.txt").read_text("utf-8")
BOLT = ["Болт Melee Attack Резчик 1", "Болт Ranged Attack Плевун 2"]
SPARK = ["Искра Форсаж Резчик 2"]


def test_the_sample_round_reads_as_its_notes_say():
    fight = Fight(without=["Резчик 3"])
    lines = read_draft(fight.scene(), ORDERS).lines
    bolt, awl, spark, nut, update, cutters, overseer = (line.plan for line in lines)
    assert " ".join(line.standing for line in lines) == "ready doubtful ready replaced ready ready doubtful"

    assert meant(bolt) == ["Болт Melee Attack Резчик 1"] * 2 + ["Болт Melee Attack Резчик 2"]
    assert words(awl.state, awl.declared) == ["Шило Move Двор, air", "Шило Ranged Attack late"]
    assert [fix.label for fix in awl.doubts[0].fixes] == ["Плевун 1", "Плевун 2"]
    assert meant(spark) == ["Искра Форсаж Резчик 1", "Искра Ranged Attack Плевун 1"]
    assert [rolled.total for rolled in spark.dice.values()] == [6]
    assert (lines[3].replaced_by, nut.doubts[0].message) == (
        5,
        "Гайка, First Aid: A slow card and a move cannot share a round.",
    )
    assert meant(update) == ["Гайка Ranged Attack Плевун 1"] * 2 + ["Гайка Move Двор"]
    assert meant(cutters) == [f"Резчик {n} {x}" for n in (1, 2) for x in ("Move Болт", "Melee Attack Болт late")]
    assert overseer.doubts[0].message == "Ковш: at whom, or where?"
    assert overseer.doubts[0].fixes[-1].label == "Improvised action"


def test_a_draft_is_one_undo_step_and_takes_nothing_from_doubtful_lines():
    fight = Fight()
    before = fight.session.state
    fight.accept(read_draft(fight.scene(), ORDERS).plan)
    assert len(fight.declared) == 12
    assert not [each for each in fight.declared if each.startswith(("Шило", "Надзиратель"))]
    fight.session.undo()
    assert fight.session.state == before


def test_doubts_are_settled_line_by_line():
    fight = Fight()
    draft = read_draft(fight.scene(), ORDERS)
    for index in (1, 6):
        draft = read_draft(fight.scene(), draft.fixed(index, draft.lines[index].plan.doubts[0].fixes[-1]))
    fight.accept(draft.plan)
    assert {"Шило Ranged Attack Плевун 2 late", "Надзиратель опрокидывает ковш"} <= set(fight.declared)


@pytest.mark.parametrize(
    "text",
    [
        "[25.12.2026 21:03] Маша: Болт: {a}, {b}\n[25.12.2026 21:04] Петя Иванов: Искра: {c}",
        "Маша, [25.12.2026 21:03]\nБолт: {a}\nБолт: {b}\n\nПетя, [25.12.2026 21:04]\nИскра {c}",
        "25.12.2026, 21:03 - Маша: Болт {a}; {b}\r\n25.12.2026, 21:04 - Петя: Искра: {c} (ред.)",
        "Болт — Today at 9:03 PM\n{a}\n{b} (edited)\nПетя (Искра) — Сегодня, в 21:04\n{c}",
        "21:03 <masha> Болт: {a} и {b} :)\n21:04 <Искра> {c} 🔥🔥",
        "Маша (Болт): {a}, {b}))\n@Искра (Петя): {c} ((я отойду на час))",
        "[b]Ход 3[/b]\n[b]Болт:[/b]\n[list][*]{a}\n[*]{b}[/list]\n[color=red]Искра[/color]: [s]выхлоп[/s] {c}",
        "### Round 3\n**Болт**\n1. {a}\n2) {b}\n---\n- *Искра*: ~~выхлоп~~ {c} // если успею",
        "\ufeffБолт:\u00a0{a}\n  {b}\n\u200bИскра\t{c}",
        "Болт: {a}, {b}; Искра: {c}",
        "[quote=Шило]Шило: {a}\nШило: {b}[/quote]Болт: {a}, {b}\n&gt; Гайка: {b}\nИскра: {c}",
        "Болт: прыгаю\nИскра: {c}\nUPD: Болт: {a}, {b}",
        "Маша: Болт: прыгаю\nИскра: {c}\nМаша: upd. Болт: {a}, {b}",
        "Болт: прыгаю\nИскра: {c}\nUPD:\nБолт:\n- {a}\n- {b}",
        "Болт, [21:03]\nпрыгаю\nупд: {a}\n{b}\nИскра: {c}",
    ],
)
def test_orders_as_chats_and_forums_write_them(text):
    fight = Fight()
    text = text.format(a="бью Резчика 1", b="дальняя -> Плевун 2", c="Форсаж по Резчику 2")
    draft = read_draft(fight.scene(), text)
    assert [line.plan.text for line in draft.lines if line.standing == "doubtful"] == []
    tidied = [line.plan.text for line in draft.lines]
    assert [line.plan.text for line in read_draft(fight.scene(), "\n".join(tidied)).lines] == tidied
    fight.accept(draft.plan)
    assert sorted(fight.declared) == BOLT + SPARK


@pytest.mark.parametrize(
    "text",
    [
        "Маша: ближняя по Резчику 1",
        "Маша, [21:03]\nближняя по Резчику 1",
        "Болт: пас\nближняя по Резчику 1",
        "Болт, [21:02]\nпас\nМаша, [21:03]\nближняя по Резчику 1",
        "Болт: если Резчик 1 жив, бью его",
        "Болт: Шило, ближняя по Резчику 1",
        "Болт: Шило бьёт Резчика 1",
        "Отмена: Болт: ближняя по Резчику 1",
        "всем привет, когда играем?",
        "Болт: " + "бью " * 400,
    ],
)
def test_nothing_is_guessed_for_a_line_in_doubt(text):
    fight = Fight()
    draft = read_draft(fight.scene("Болт"), text)
    assert (draft.lines[-1].standing, draft.plan.commands) == ("doubtful", [])


def test_an_update_replaces_what_the_fighter_has_declared_and_a_plain_order_asks():
    fight = Fight()
    fight.give("Болт ближняя р1")
    draft = read_draft(fight.scene(), "Болт: дальняя п1")
    replaced, added = (read_draft(fight.scene(), fix.text).plan for fix in draft.lines[0].plan.doubts[0].fixes)
    assert (draft.plan.commands, len(added.state.declarations)) == ([], 2)
    fight.accept(replaced)
    assert fight.declared == ["Болт Ranged Attack Плевун 1"]


def test_an_update_for_one_of_a_group_leaves_the_others():
    fight = Fight()
    fight.accept(read_draft(fight.scene(), "Резчик 1-2: бьют Болта\nРезчик 2: UPD бьёт Шило").plan)
    assert fight.declared == ["Резчик 1 Melee Attack Болт", "Резчик 2 Melee Attack Шило"]


def test_a_line_pasted_twice_is_not_doubled():
    assert [line.standing for line in read_draft(Fight().scene(), "Болт: бл р1\n" * 2).lines] == ["ready", "doubtful"]


def test_later_lines_see_earlier_ones():
    fight = Fight()
    fight.accept(read_draft(fight.scene(), "добавить 2 крыса во Двор\nКрысы: кусают Болта").plan)
    assert fight.declared == ["Крыса 1 Melee Attack Болт", "Крыса 2 Melee Attack Болт"]


def test_orders_after_a_finished_round_begin_the_next():
    fight = Fight()
    fight.give("Болт дальняя в Надзирателя")
    fight.resolve()
    fight.accept(read_draft(fight.scene(), "Искра: форсаж р1").plan)
    assert (fight.session.state.clock.round, fight.declared) == (2, ["Искра Форсаж Резчик 1"])


def test_a_masquerade_round():
    fight = Fight("masquerade")
    fight.accept(read_draft(fight.scene(), "Лев: очередь по Дукту (2)\nДукт: вышибает дверь\nВася: пас").plan)
    assert fight.declared == ["Лев burst Автомат Дукт", "Вася pass"]


def test_too_long_a_paste_is_refused():
    with pytest.raises(InputError, match="at most 500 lines"):
        read_draft(Fight().scene(), "Болт: пас\n" * 501)
