from tests.orders.ordering import Fight, meant
from tracker.storage import encounter


def test_a_round_is_repeated_as_it_last_stood():
    fight = Fight()
    fight.give(
        "Болт дальняя х2 Надзиратель", "Шило дальняя п1", "Гайка дальняя п1", "Резчик 3 бежит за Болтом и бьёт его"
    )
    fight.give("Гайка отозвать", "Шило перенацелить Надзиратель")
    declared = fight.declared
    fight.finish_round()
    fight.session = encounter.decode(encounter.encode(fight.session).decode())
    assert meant(fight.read("Болт повторить")) == declared[:2]
    assert meant(fight.read("repeat Патруль")) == ["Резчик 3 Move Болт", "Резчик 3 Melee Attack Болт late"]
    fight.give("все: то же самое")
    assert sorted(fight.declared) == sorted(declared)


def test_those_who_have_declared_keep_their_orders():
    fight = Fight()
    fight.give("Болт, Шило: дальняя в Надзирателя")
    fight.finish_round()
    fight.give("Болт прыгает", "all repeat")
    assert fight.declared == ["Болт Move Двор, air", "Шило Ranged Attack Надзиратель"]
    assert fight.read("all repeat").doubts[0].message == "There is nothing to repeat."


def test_what_can_no_longer_be_done_is_left_out_with_a_note():
    fight = Fight()
    fight.give("Болт дальняя п1, дальняя р1", "Резчик 2 бьёт Шило", "Гайка дальняя р2", "Искра improvise поёт")
    fight.finish_round()
    fight.give("Плевун 1 -9", "Шило -20")
    plan = fight.read("все повторить")
    assert meant(plan) == ["Болт Ranged Attack Резчик 1", "Гайка Ranged Attack Резчик 2"]
    assert plan.notes == [
        "Болт does not repeat: Плевун 1 is out of the fight.",
        "Резчик 2 does not repeat: Шило is out of the fight.",
        "Искра does not repeat: “поёт” is not in the hand.",
    ]


def test_repeating_a_finished_round_begins_the_next():
    fight = Fight()
    fight.give("Болт дальняя в Надзирателя")
    fight.resolve()
    fight.give("Болт повторить")
    assert (fight.session.state.clock.round, fight.declared) == (2, ["Болт Ranged Attack Надзиратель"])


def test_a_masquerade_round_is_repeated_without_its_dice():
    fight = Fight("masquerade")
    fight.give("Коля пистолет Дукт (10)", "Рита, Лев, Вася, Шабаш: пас")
    declared = fight.declared
    fight.finish_round()
    fight.give("все повторить")
    assert sorted(fight.declared) == sorted(declared)
    assert not [key for key in fight.session.dice if key.startswith(tuple(fight.session.state.declarations))]


def test_the_fallen_and_a_move_already_made_are_left_out_without_a_note():
    fight = Fight()
    fight.give("Гайка идёт во Двор, дальняя в Надзирателя", "Плевун 1 дальняя в Болта")
    fight.finish_round()
    fight.give("Плевун 1 -9")
    plan = fight.read("Гайка, Плевун 1 повторить")
    assert (meant(plan), plan.notes) == (["Гайка Ranged Attack Надзиратель"], [])


def test_a_move_already_made_is_repeated_for_the_card_that_it_holds():
    fight = Fight()
    fight.give("Гайка идёт во Двор, потом дальняя в Надзирателя")
    declared = fight.declared
    fight.finish_round()
    assert meant(fight.read("Гайка повторить")) == declared
